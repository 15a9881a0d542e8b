#!/usr/bin/env python3
"""Run the benchmarks, and print the tables of docs/benchmarks.md as Markdown. Progress goes to standard error.

Run it from the project's root after packaging/test, or name the build in MEMORYCTL. It uses build/venv's Python unless
it is started in another virtual environment. After a benchmark fails the rest go on, and the exit status is 1.

Some need public data, which is not included. Those whose data is not in --data FOLDER are named as left out.

  locomo/                   LoCoMo's conversations, one JSON file each
  working-chats/            BEAM's chats, one JSON file each, in the form that histories.py gives
  preferences/              PrefEval's topics, one JSON file each, in the form that histories.py gives
  real-chats.json           PrefEval's filler conversations: lists of messages with `role` and `content`
  off-topic-prompts.jsonl   The Vicuna benchmark's prompts, one object with `turns` a line
  vault/                    Foam's user guide
  tasks.json                Optional: takes the place of tests/data/recall/tasks.json
  sentences/                Optional: text files with over 100,000 sentences, for the index's row of real vectors
"""

from __future__ import annotations

import argparse
import importlib.util
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import busy_eval
import cost_eval
import crash_eval
import fabric_eval
import import_eval
import learning_eval
import limits_eval
import page_recall_eval
import recall_eval
import scenario_eval
import soak_eval
import speed_eval
import suite_eval
import trust_eval
import wiki_eval
import window_eval
import work_eval
from host import BOTH_LEVELS, NO_MODEL, Settings, memoryctl
from speed_eval import Store
from table import Table, progress, report

VENV_PYTHON = Path(__file__).resolve().parents[2] / "build/venv/bin/python"


@dataclass(frozen=True)
class Sizes:
    speed: list[Store]
    busy_messages: int
    busy_seconds: float
    fabric_entries: list[int]
    fabric_settings: Settings
    wiki_pages: int
    real_vectors: int
    synthetic_vectors: list[tuple[int, int]]  # count and dimensions
    import_messages: int
    window: window_eval.Contents
    kills: int
    soak_messages: int
    soak_seconds: float


FULL = Sizes(
    speed=[
        Store(100_000, NO_MODEL),
        Store(100_000, synthetic_vectors=True),
        Store(100_000, NO_MODEL, all_layers=True),
        Store(100_000, all_layers=True, synthetic_vectors=True),
        Store(1_000_000, synthetic_vectors=True),
    ],
    busy_messages=100_000,
    busy_seconds=20,
    fabric_entries=[2000, 20_000],
    fabric_settings={},
    wiki_pages=10_000,
    real_vectors=100_000,
    synthetic_vectors=[(1_000_000, 384), (100_000, 4096)],
    import_messages=400_000,
    window=window_eval.Contents(),
    kills=200,
    soak_messages=1_000_000,
    soak_seconds=600,
)
QUICK = Sizes(
    speed=[Store(100_000, NO_MODEL), Store(100_000, synthetic_vectors=True)],
    busy_messages=50_000,
    busy_seconds=5,
    fabric_entries=[2000, 20_000],
    fabric_settings=NO_MODEL,
    wiki_pages=10_000,
    real_vectors=10_000,
    synthetic_vectors=[(100_000, 384)],
    import_messages=40_000,
    window=window_eval.Contents(messages=100_000, facts=10_000, entries=2000, pages=1000),
    kills=25,
    soak_messages=100_000,
    soak_seconds=60,
)
QUICK_SET = "held-out projects learning trust lessons secrets speed busy fabric wiki import crash soak"


@dataclass(frozen=True)
class Benchmark:
    headings: list[str]
    measure: Callable[[], Table]
    data: list[Path] = field(default_factory=list)
    programs: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)

    def lacks(self, *, has_data: bool) -> list[str]:
        return [
            *(f"`{path.name}` in `--data FOLDER`" for path in self.data if not (has_data and path.exists())),
            *(f"`{name}` on PATH" for name in self.programs if not shutil.which(name)),
            *(
                f"Python's `{name}` (`build/venv/bin/pip install -r tests/bench/requirements.txt`)"
                for name in self.modules
                if not importlib.util.find_spec(name)
            ),
        ]


def vector_index(sizes: Sizes, texts: Path | None) -> Table:
    import vector_eval  # noqa: PLC0415 - its packages may be missing, and it limits their threads

    files = sorted(path for path in texts.rglob("*") if path.is_file()) if texts else []
    sources = [vector_eval.real_source(files, sizes.real_vectors)] if files else []
    table = vector_eval.table([*sources, *(vector_eval.synthetic_source(*size) for size in sizes.synthetic_vectors)])
    if not files:
        table.notes.append("The row of real vectors is left out: it needs `sentences` in `--data FOLDER`.")
    return table


def benchmarks(sizes: Sizes, folder: Path | None, released: Path | None) -> dict[str, Benchmark]:
    """In the page's order."""
    locomo, working_chats, preferences, chats, unrelated, vault, tasks, sentences = (
        (folder or Path()) / name
        for name in (
            *("locomo", "working-chats", "preferences", "real-chats.json", "off-topic-prompts.jsonl", "vault"),
            *("tasks.json", "sentences"),
        )
    )
    if not tasks.exists():
        tasks = recall_eval.DATA / "tasks.json"
    quality, speed, wiki, losing = "## Recall quality", "## Recall speed", "## The wiki", "## Losing nothing"
    return {
        "preferences": Benchmark(
            [quality, "### Preferences"],
            lambda: work_eval.preferences_table(BOTH_LEVELS, preferences, chats, unrelated),
            data=[preferences, chats, unrelated],
        ),
        "working-chats": Benchmark(
            [quality, "### Working chats"],
            lambda: work_eval.working_chats_table(BOTH_LEVELS, working_chats),
            data=[working_chats],
        ),
        "friendly-chat": Benchmark(
            [quality, "### Friendly chat"],
            lambda: recall_eval.table(BOTH_LEVELS, locomo, unrelated, tasks),
            data=[locomo, unrelated],
        ),
        "held-out": Benchmark([quality, "### Held-out people"], lambda: work_eval.people_table(BOTH_LEVELS)),
        "projects": Benchmark([quality, "### Months of projects"], lambda: scenario_eval.table(BOTH_LEVELS)),
        "learning": Benchmark(["## Learning"], learning_eval.table),
        "trust": Benchmark(["## Trust"], trust_eval.table),
        "lessons": Benchmark(["## Lessons"], suite_eval.lessons),
        "secrets": Benchmark(["## Secrets"], suite_eval.secrets),
        "speed": Benchmark([speed], lambda: speed_eval.table(sizes.speed), modules=["numpy"]),
        "cost": Benchmark(
            [speed, "### On real chats"], lambda: cost_eval.table(working_chats, released), data=[working_chats]
        ),
        "busy": Benchmark(
            [speed, "### While importing"], lambda: busy_eval.table({}, sizes.busy_messages, sizes.busy_seconds)
        ),
        "fabric": Benchmark(["## The fabric"], lambda: fabric_eval.table(sizes.fabric_entries, sizes.fabric_settings)),
        "wiki": Benchmark([wiki], lambda: wiki_eval.table(sizes.wiki_pages)),
        "pages": Benchmark([wiki], lambda: page_recall_eval.table(BOTH_LEVELS, vault), data=[vault]),
        "vectors": Benchmark(
            ["## The vector index"],
            lambda: vector_index(sizes, sentences if folder else None),
            modules=["faiss", "numpy", "onnxruntime", "tokenizers"],
        ),
        "import": Benchmark(["## Import"], lambda: import_eval.table(sizes.import_messages)),
        "limits": Benchmark(["## Limits"], limits_eval.table),
        "window": Benchmark(
            ["## The window"],
            lambda: window_eval.table(sizes.window, own_display=True),
            programs=["xvfb-run", "openbox"],
        ),
        "crash": Benchmark([losing], lambda: crash_eval.table(sizes.kills)),
        "soak": Benchmark([losing], lambda: soak_eval.table(sizes.soak_messages, sizes.soak_seconds)),
    }


def machine() -> str:
    processor = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    version = subprocess.run([memoryctl(), "--version"], capture_output=True, text=True, check=True).stdout.strip()
    cores = len(os.sched_getaffinity(0))
    return f"{processor[1] if processor else os.uname().machine}, {cores} cores, {gigabytes:.0f} GB, {version}."


def passes(benchmark: Benchmark) -> bool:
    """Run it in a process of its own, so that neither its crash nor its memory and environment reach the next."""
    process = multiprocessing.get_context("fork").Process(target=lambda: report(benchmark.measure()))
    process.start()
    process.join()
    return process.exitcode == 0


def parse_arguments() -> argparse.Namespace:
    names = list(benchmarks(FULL, None, None))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(names)}")
    parser.add_argument("--quick", action="store_true", help=f"smaller sizes and, with no NAME, only: {QUICK_SET}")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the public data sets")
    parser.add_argument("--released", type=Path, metavar="MEMORYCTL", help="another build, for `cost` to compare with")
    args = parser.parse_intermixed_args()
    if unknown := [name for name in args.names if name not in names]:
        parser.error(f"there is no benchmark {unknown[0]!r}. There are: {', '.join(names)}")
    if args.data and not args.data.is_dir():
        parser.error(f"{args.data} is not a folder")
    if args.released and not shutil.which(args.released.absolute()):
        parser.error(f"{args.released} is not a program")
    return args


def main() -> None:
    if sys.prefix == sys.base_prefix and VENV_PYTHON.exists():
        os.execv(VENV_PYTHON, [str(VENV_PYTHON), *sys.argv])
    args = parse_arguments()
    known = benchmarks(QUICK if args.quick else FULL, args.data, args.released)
    wanted = args.names or (QUICK_SET.split() if args.quick else known)
    print(machine(), end="\n\n", flush=True)
    printed: list[str] = []
    failed = []
    for name in sorted(set(wanted), key=list(known).index):
        benchmark = known[name]
        for heading in benchmark.headings:
            if heading not in printed:
                printed.append(heading)
                print(heading, end="\n\n", flush=True)
        if lacking := benchmark.lacks(has_data=bool(args.data)):
            print(f"`{name}` is left out: it needs {', '.join(lacking)}.", end="\n\n", flush=True)
            if args.names:
                failed.append(name)
            continue
        progress(f"== {name}")
        start = time.monotonic()
        if not passes(benchmark):
            failed.append(name)
            print(f"**`{name}` failed.** Standard error says why.", end="\n\n", flush=True)
        progress(f"== {name} took {time.monotonic() - start:.0f} s")
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
