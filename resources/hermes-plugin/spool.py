"""A queue of requests on disk, one file each, shared by every process of a Hermes home."""

import contextlib
import fcntl
import json
import os
import re
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from .wire import Params, encode

_ENTRY_NAME = re.compile(r"[0-9]{20}-[0-9a-f]+\.json")
_ABANDONED_AFTER = 3600.0


class Spool:
    """Writers need no lock, since an entry appears whole under a name of its own. Readers take `exclusive`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._aside = folder / "set-aside"

    def entries(self) -> list[Path]:
        """Return the waiting entries, oldest first."""
        try:
            return sorted(path for path in self._folder.iterdir() if _ENTRY_NAME.fullmatch(path.name))
        except OSError:
            return []

    def append(self, method: str, params: Params, *, aside: bool = False) -> None:
        """Add a request durably, to the queue or straight to the entries set aside."""
        folder = self._aside if aside else self._folder
        self._create(folder)
        # The clock can step back; the order must not.
        last = max((int(path.name[:20]) for path in self.entries()), default=0)
        name = f"{max(time.time_ns(), last + 1):020d}-{uuid.uuid4().hex[:12]}.json"
        descriptor, temporary = tempfile.mkstemp(dir=self._folder, suffix=".tmp")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(encode({"method": method, "params": params}))
                file.flush()
                os.fsync(descriptor)
            Path(temporary).rename(folder / name)
        finally:
            Path(temporary).unlink(missing_ok=True)
        _sync(folder)
        self._remove_abandoned_files()

    @staticmethod
    def read(entry: Path) -> tuple[str, Params]:
        """Return an entry's method and parameters. Raises ValueError for a damaged one."""
        try:
            content = json.loads(entry.read_bytes())
        except (PermissionError, IsADirectoryError, RecursionError) as error:
            raise ValueError(error) from error
        match content:
            case {"method": str(method), "params": dict(params)}:
                return method, params
            case _:
                raise ValueError("not a request")

    def remove(self, entry: Path) -> None:
        """Drop a delivered entry, durably: not every request is harmless a second time."""
        entry.unlink()
        _sync(self._folder)

    def set_aside(self, entry: Path) -> None:
        """Take an entry out of the queue, but keep it for a person to look at."""
        self._create(self._aside)
        entry.rename(self._aside / entry.name)

    @contextlib.contextmanager
    def exclusive(self) -> Iterator[None]:
        """Be the only reader, or raise BlockingIOError. The lock ends with its process."""
        with _opened(self._folder) as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                yield
            finally:
                # Closing is not enough if Hermes has forked meanwhile.
                fcntl.flock(descriptor, fcntl.LOCK_UN)

    def _create(self, folder: Path) -> None:
        for level in (self._folder.parent, self._folder, folder):
            if not level.is_dir():
                level.mkdir(mode=0o700, exist_ok=True)
                _sync(level.parent)

    def _remove_abandoned_files(self) -> None:
        for path in self._folder.glob("*.tmp"):
            with contextlib.suppress(OSError):
                if time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                    path.unlink()


@contextlib.contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _sync(folder: Path) -> None:
    with _opened(folder) as descriptor:
        os.fsync(descriptor)
