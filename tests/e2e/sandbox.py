"""A temporary user account for child processes."""

import os
import subprocess
from pathlib import Path

from loopback import reserve_address
from waiting import HANG_GUARD

_INHERITED = ("PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS")
_NO_OLLAMA = f"http://127.0.0.1:{reserve_address()[1]}"


class Sandbox:
    """Programs run here see none of the developer's homes, API keys or Ollama."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.hermes_home = root / "hermes"
        self.workdir = root / "work"
        self.model_cache = root / "user/.cache/memory-os/models"
        for folder in (self.hermes_home, self.workdir, root / "user"):
            folder.mkdir()
        self.environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(root / "user"),
            "HERMES_HOME": str(self.hermes_home),
            "LANG": "C.UTF-8",
            "HF_HUB_OFFLINE": "1",
            "OLLAMA_HOST": _NO_OLLAMA,
        }
        self._started: list[subprocess.Popen[str]] = []

    def start(self, *command: str | Path, cwd: Path | None = None) -> subprocess.Popen[str]:
        """Start a command with pipes on all three streams. It does not outlive the test."""
        pipe = subprocess.PIPE
        cwd = cwd or self.workdir
        process = subprocess.Popen(
            command, env=self.environment, cwd=cwd, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8"
        )
        self._started.append(process)
        return process

    def attempt(
        self, *command: str | Path, stdin: str = "", status: int = 0, cwd: Path | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Run a command, which must exit with this status."""
        return finish(self.start(*command, cwd=cwd), stdin=stdin, status=status)

    def run(self, *command: str | Path, stdin: str = "", cwd: Path | None = None) -> str:
        """Return the standard output of a command, which must succeed."""
        return self.attempt(*command, stdin=stdin, cwd=cwd).stdout

    def close(self) -> None:
        for process in self._started:
            with process:
                process.kill()


def finish(process: subprocess.Popen[str], *, stdin: str = "", status: int = 0) -> subprocess.CompletedProcess[str]:
    """Wait for a started command, which must exit with this status."""
    stdout, stderr = process.communicate(stdin, timeout=HANG_GUARD)
    assert process.returncode == status, f"{process.args} exited with {process.returncode}:\n{stdout}\n{stderr}"
    return subprocess.CompletedProcess(process.args, status, stdout, stderr)


def files_under(folder: Path) -> dict[str, bytes | None]:
    """Everything in a folder, for comparing before and after."""
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}
