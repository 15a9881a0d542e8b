"""Run clang-tidy on a few folders' sources at a time, as one translation unit, and remember the results.

Matching over Qt's and the standard library's headers costs over ten times as much as a source file's own code, so
it is paid once a unit. The sources are pasted together, not included, because some checks only look at the main
file. Names that two files both define are renamed, and files that still do not compile together are parted.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONFIG = ROOT / ".clang-tidy"
FOLDERS = ("app", "core", "models", "ui", "tests")
UNIT_FILES = 32  # more would save little, and make one edit slow to lint again
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "memory-os-lint"

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)
MOC_OUTPUT = re.compile(r"\.moc$|^moc_.*\.cpp$")
REDEFINITION = re.compile(r"error: redefinition of (?:enumerator )?'(\w+)'")
RENAMED = "InLintedFile"
FINDING_START = re.compile(r"^(?=\S.*:\d+:\d+: (?:error|warning): )", re.MULTILINE)
# Without moc's output, a Q_OBJECT class in an anonymous namespace has members that nothing defines.
EXTRA_FLAGS = ("-Wno-undefined-internal", "-Wno-unknown-warning-option", "-ferror-limit=0")

Flags = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """A file, and the text that stands for it in a unit, line for line."""

    path: Path
    text: str

    @staticmethod
    def read(path: Path) -> "Source":
        """Load a file in a form that compiles from any folder, with nothing built."""

        def relocate(include: re.Match[str]) -> str:
            if MOC_OUTPUT.search(include[1]):
                return ""
            beside = path.parent / include[1]
            return f'#include "{beside}"' if beside.is_file() else include[0]

        if path.suffix == ".h":
            return Source(path, f'#include "{path}"\n')
        return Source(path, INCLUDE.sub(relocate, path.read_text(encoding="utf-8")).rstrip("\n") + "\n")


class Unit:
    """Sources pasted into one file."""

    def __init__(self, sources: list[Source], path: Path) -> None:
        self.path = path
        self._place = re.compile(re.escape(str(path)) + r":(\d+)")
        self._origins: list[tuple[int, Path, int]] = []
        text = ""
        for index, source in enumerate(sources):
            # Each test has a main(). A macro also makes readability-duplicate-include start afresh.
            head = f"#undef main\n#define main main{RENAMED}{index} // NOLINT\n" if index else ""
            text += head + source.text
            lines = range(1 - head.count("\n"), source.text.count("\n") + 1)
            self._origins += [(index, source.path, line) for line in lines]
        path.write_text(text, encoding="utf-8")

    def _origin(self, place: re.Match[str]) -> tuple[int, Path, int]:
        return self._origins[min(int(place[1]), len(self._origins)) - 1]

    def source_at(self, message: str) -> int | None:
        """Tell which source a compiler's message starts in."""
        place = self._place.match(message)
        return self._origin(place)[0] if place else None

    def translate(self, output: str) -> str:
        """Put the real files, lines and names back into a tool's output."""
        output = self._place.sub(lambda place: "{1}:{2}".format(*self._origin(place)), output)
        output = re.sub(r"^ *\d* \|", "    |", output, flags=re.MULTILINE)
        return re.sub(RENAMED + r"\d+", "", output).replace(f"{ROOT}/", "")


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    """Run a tool and collect what it prints."""
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)


def read_flags(build: Path) -> dict[Path, Flags]:
    """Find each source's compiler flags, without those that only set one target apart from the next."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        kept: list[str] = []
        for word in words[1 : words.index("-o")]:
            if "_autogen/include" not in word:
                kept.append(word)
            elif kept and kept[-1] == "-isystem":
                kept.pop()
        if "-Wno-template-body" in kept:  # Clang's way to say what that tells GCC
            kept += ["-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]
        flags[Path(entry["file"]).resolve()] = (*kept, *EXTRA_FLAGS)
    return flags


def with_headers(paths: list[Path], flags: Flags) -> set[Path]:
    """Add the project's headers that the files include, however indirectly."""
    folders = [Path(flag[2:]) for flag in flags if flag.startswith("-I")]
    found = set(paths)
    waiting = list(paths)
    while waiting:
        path = waiting.pop()
        for name in INCLUDE.findall(path.read_text(encoding="utf-8")):
            for folder in (path.parent, *folders):
                if (folder / name).is_file() and (header := (folder / name).resolve()) not in found:
                    found.add(header)
                    waiting.append(header)
    return found


def group(paths: list[Path], flags: dict[Path, Flags]) -> list[tuple[list[Path], Flags]]:
    """Sort files by folder and flags. A header that none of them includes borrows the nearest source's flags."""
    groups: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for path in paths:
        if path.suffix != ".h":
            if path not in flags:
                sys.exit(f"{path} is in no CMake target, so it cannot be linted.")
            groups[path.parent, flags[path]].append(path)
    covered = {path for (_, used), members in groups.items() for path in with_headers(members, used)}
    for path in paths:
        if path not in covered:
            nearest = next(source for folder in path.parents for source in flags if source.is_relative_to(folder))
            groups[path.parent, flags[nearest]].append(path)
    return [(members, used) for (_, used), members in groups.items()]


def pack(groups: list[tuple[list[Path], Flags]]) -> list[tuple[list[Path], Flags]]:
    """Join small folders that have the same flags, the largest result first so that no core idles at the end."""
    units: list[tuple[list[Path], Flags]] = []
    for paths, flags in groups:
        for members, used in units:
            if used == flags and len(members) + len(paths) <= UNIT_FILES:
                members.extend(paths)
                break
        else:
            units.append((list(paths), flags))
    return sorted(units, key=lambda unit: -len(unit[0]))


class Linter:
    """clang-tidy behind a cache."""

    def __init__(self, llvm: str) -> None:
        self._tidy = f"clang-tidy-{llvm}"
        self._clang = f"clang-{llvm}"
        self._setup = [
            run(self._clang, "-v").stderr,  # also names the GCC whose standard library it uses
            CONFIG.read_text(encoding="utf-8"),
            Path(__file__).read_text(encoding="utf-8"),
        ]

    def findings(self, paths: list[Path], flags: Flags) -> str:
        """Lint files that share their flags. Empty when all is well."""
        entry = CACHE / self._key(paths, flags)
        if entry.is_file():
            return entry.read_text(encoding="utf-8")
        with tempfile.TemporaryDirectory() as scratch:
            output = self._lint([Source.read(path) for path in paths], flags, Path(scratch) / "unit.cpp")
        # A compiler error may come from outside the key, such as a missing package; and files change during a run.
        if "[clang-diagnostic-error]" not in output and entry.name == self._key(paths, flags):
            CACHE.mkdir(parents=True, exist_ok=True)
            draft = entry.with_suffix(f".{os.getpid()}")
            draft.write_text(output, encoding="utf-8")
            draft.replace(entry)
        return output

    def _key(self, paths: list[Path], flags: Flags) -> str:
        qt_versions = [path for flag in flags if flag.endswith("/QtCore") for path in Path(flag).glob("qconfig.h")]
        parts = [*self._setup, *flags, *map(str, paths)]
        for path in [*sorted(with_headers(paths, flags)), *qt_versions]:
            parts += [str(path), path.read_text(encoding="utf-8")]
        portable = [re.sub(re.escape(str(ROOT)) + r'(?=[/"]|$)', "", part) for part in parts]
        return hashlib.sha256("\0".join(portable).encode()).hexdigest()

    def _errors(self, unit: Unit, flags: Flags) -> list[str]:
        compiled = run(self._clang, "--driver-mode=g++", "-fsyntax-only", "-w", *flags, unit.path)
        return [line for line in compiled.stderr.splitlines() if "error: " in line]

    def _lint(self, sources: list[Source], flags: Flags, path: Path) -> str:
        unit = Unit(sources, path)
        errors = self._errors(unit, flags) if len(sources) > 1 else []
        if (renamed := rename_clashes(sources, unit, errors)) != sources:
            unit = Unit(renamed, path)
            errors = self._errors(unit, flags)
        if errors:
            apart = {unit.source_at(error) for error in errors} - {None}
            if len(apart) in {0, len(sources)}:
                apart = set(range(len(sources) // 2))
            first = [source for index, source in enumerate(sources) if index not in apart]
            second = [source for index, source in enumerate(sources) if index in apart]
            return self._lint(first, flags, path) + self._lint(second, flags, path)

        result = run(self._tidy, "--quiet", f"--config-file={CONFIG}", path, "--", *flags)
        if result.returncode != 0 and (result.returncode != 1 or not result.stdout):
            sys.exit(f"{self._tidy} failed in {sources[0].path.parent}:\n{result.stdout}{result.stderr}")
        return unit.translate(result.stdout)


def rename_clashes(sources: list[Source], unit: Unit, errors: list[str]) -> list[Source]:
    """Give each later file its own name for what an earlier file defines too."""
    renamed = list(sources)
    clashes = {(unit.source_at(error), clash[1]) for error in errors if (clash := REDEFINITION.search(error))}
    for index, name in clashes:
        if index is not None:
            # Not on an #include line, and not as a member of something else.
            use = re.compile(rf"(?<![.\w])(?<!->){name}\b")
            lines = renamed[index].text.split("\n")
            lines = [line if INCLUDE.match(line) else use.sub(f"{name}{RENAMED}{index}", line) for line in lines]
            renamed[index] = replace(renamed[index], text="\n".join(lines))
    return renamed


def main() -> int:
    """Lint the given files, or all, and print each finding once."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm", required=True, help="the major version of clang-tidy")
    parser.add_argument("--build", required=True, type=Path, help="configured without precompiled headers")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", nargs="*", type=Path, help="files or folders")
    arguments = parser.parse_args()

    paths: set[Path] = set()
    for given in arguments.files or [ROOT / folder for folder in FOLDERS]:
        if not given.exists():
            sys.exit(f"{given} does not exist.")
        inside = given.rglob("*") if given.is_dir() else [given]
        paths.update(path.resolve() for path in inside if path.suffix in {".cpp", ".h"})
    if not paths:
        sys.exit("There are no C++ files to lint.")

    units = pack(group(sorted(paths), read_flags(arguments.build)))
    linter = Linter(arguments.llvm)
    seen: set[str] = set()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for output in pool.map(lambda each: linter.findings(*each), units):
            for finding in filter(None, FINDING_START.split(output)):
                if (headline := finding.partition("\n")[0]) not in seen:
                    seen.add(headline)
                    print(finding, end="", flush=True)
    print(f"{len(seen)} findings in {len(paths)} files.")
    return 1 if seen else 0


if __name__ == "__main__":
    sys.exit(main())
