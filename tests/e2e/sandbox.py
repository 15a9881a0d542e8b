"""A temporary user account for child processes."""

import os
import subprocess
from pathlib import Path

from waiting import HANG_GUARD

_INHERITED = ("PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS")


class Sandbox:
    """Programs run here see neither the developer's homes nor their API keys."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.hermes_home = root / "hermes"
        self.workdir = root / "work"
        for folder in (self.hermes_home, self.workdir, root / "user"):
            folder.mkdir()
        self.environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(root / "user"),
            "HERMES_HOME": str(self.hermes_home),
            "LANG": "C.UTF-8",
        }

    def run(self, *command: str | Path, stdin: str = "") -> str:
        """Return the standard output of a command, which must succeed."""
        done = subprocess.run(
            command,
            env=self.environment,
            cwd=self.workdir,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=HANG_GUARD,
            check=False,
        )
        assert done.returncode == 0, f"{command} exited with {done.returncode}:\n{done.stdout}\n{done.stderr}"
        return done.stdout
