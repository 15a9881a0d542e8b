"""A bounded queue of requests on disk, one file each, shared by every process of a Hermes home."""

import contextlib
import fcntl
import json
import os
import shlex
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .spool_index import ENTRY_NAME, INDEX_NAME, SpoolIndex, has_entries, locked_index
from .wire import Params, encode

MIB = 1024 * 1024
NEARLY_FULL_PERCENT = 80
# The host shows both. It removes FULL_FILE after an import.
FULL_FILE = "FULL.txt"
NEARLY_FULL_FILE = "NEARLY-FULL.txt"


class Limit(NamedTuple):
    """The most that a folder may hold."""

    entries: int
    size: int

    def __str__(self) -> str:
        """Name the limit for the user."""
        return f"{self.entries:,} turns or {self.size // MIB:,} MiB"

    def admits(self, index: SpoolIndex, size: int) -> bool:
        """Tell whether one more entry of this size fits."""
        return index.entries < self.entries and index.size + size <= self.size

    def percent_used(self, index: SpoolIndex) -> int:
        """Return the fuller of the two measures."""
        return max(100 * index.entries // self.entries, 100 * index.size // self.size)


QUEUE_LIMIT = Limit(entries=200_000, size=2048 * MIB)
ASIDE_LIMIT = Limit(entries=10_000, size=256 * MIB)


class NotKeptError(Exception):
    """There was no room for a request. The message is for the user."""


class Spool:
    """An entry appears whole, under a name that gives its place in the order. Readers take `exclusive`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._aside = folder / "set-aside"
        self.outage_notice = folder.parent / "unreachable.txt"

    @property
    def import_command(self) -> str:
        """The command that brings in, from Hermes's history, what the spool did not keep."""
        return f"`memoryctl import {shlex.quote(str(self._folder.parent.parent))}`"

    def entries(self) -> list[Path]:
        """Return the waiting entries, oldest first. This lists the folder, so it is not for use on each turn."""
        try:
            return sorted(path for path in self._folder.iterdir() if ENTRY_NAME.fullmatch(path.name))
        except OSError:
            return []

    def is_empty(self) -> bool:
        """Tell whether nothing waits."""
        return not has_entries(self._folder)

    def oldest(self) -> Path | None:
        """Return the entry to deliver next."""
        with self._queue() as queue:
            return queue.oldest()

    def append(self, method: str, params: Params, *, aside: bool = False) -> int:
        """Add a request durably, to the queue or straight to the entries set aside.

        Returns how full that folder now is, in percent. Raises NotKeptError if the request is not there.
        """
        content = encode({"method": method, "params": params})
        folder, limit = (self._aside, ASIDE_LIMIT) if aside else (self._folder, QUEUE_LIMIT)
        try:
            self._create(folder)
            with locked_index(folder) if aside else self._queue() as index:
                if admitted := limit.admits(index, len(content)):
                    # The clock can step back; the order must not.
                    name = f"{max(time.time_ns(), index.last + 1):020d}-{uuid.uuid4().hex[:12]}.json"
                    _write_whole(folder / name, content)
                    index.note_added(name, len(content))
            _sync(folder)
        except OSError as error:
            problem = f"it cannot write to {folder} ({error.strerror or error}). Fix that, and start Memory OS."
            raise self._refuse(problem) from error
        if not admitted:
            raise self._refuse_as_full(aside=aside)
        return limit.percent_used(index)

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
        with self._queue() as queue:
            entry.unlink(missing_ok=True)
            queue.note_removed(entry.name)
        _sync(self._folder)

    def set_aside(self, entry: Path) -> int:
        """Take an entry out of the queue, but keep it for a person to look at.

        Returns how full the set-aside folder now is, in percent. With no room there, drops the entry, which would
        otherwise block all behind it, and raises NotKeptError.
        """
        self._create(self._aside)
        size = entry.lstat().st_size
        with self._queue() as queue, locked_index(self._aside) as aside:
            if ASIDE_LIMIT.admits(aside, size):
                entry.rename(self._aside / entry.name)
                aside.note_added(entry.name, size)
                queue.note_removed(entry.name)
                return ASIDE_LIMIT.percent_used(aside)
        error = self._refuse_as_full(aside=True)  # first, so that a crash cannot make the loss a silent one
        self.remove(entry)
        raise error

    def tidy(self) -> None:
        """Remove the index and the warning that are left when a person empties the spool."""
        with contextlib.suppress(OSError):
            if any((self._folder / name).exists() for name in (INDEX_NAME, NEARLY_FULL_FILE)):
                self.oldest()

    def nearly_full_message(self, percent: int, *, aside: bool = False) -> str:
        """Return the warning for a folder that is this full."""
        if aside:
            state = f"Memory OS's folder of turns that it could not store, {self._aside}, is {percent}% full"
            limit, remedy = ASIDE_LIMIT, "Look at the files there and delete them."
        else:
            state = f"Turns are waiting for Memory OS, and their spool, {self._folder}, is {percent}% full"
            limit, remedy = QUEUE_LIMIT, "Start Memory OS so that it can take them."
        return f"{state}. Past {limit}, new ones are not kept. {remedy} {self._recovery}"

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

    @property
    def _recovery(self) -> str:
        return f"Turns that were not kept are still in Hermes's own history, and {self.import_command} brings them in."

    @contextlib.contextmanager
    def _queue(self) -> Iterator[SpoolIndex]:
        with locked_index(self._folder) as queue:
            yield queue
            percent = QUEUE_LIMIT.percent_used(queue)
            with contextlib.suppress(OSError):
                if percent >= NEARLY_FULL_PERCENT:
                    self._write_notice(queue, NEARLY_FULL_FILE, self.nearly_full_message(percent))
                else:
                    (self._folder / NEARLY_FULL_FILE).unlink()
                    queue.note_other_change()

    def _refuse_as_full(self, *, aside: bool) -> NotKeptError:
        if aside:
            return self._refuse(
                f"the turn was damaged or refused, and the folder for those, {self._aside}, is full ({ASIDE_LIMIT}). "
                "Look at the files there and delete them."
            )
        return self._refuse(
            f"its spool, {self._folder}, is full ({QUEUE_LIMIT}). Start Memory OS so that it can take what waits there."
        )

    def _refuse(self, problem: str) -> NotKeptError:
        message = f"Memory OS did not keep a turn: {problem} {self._recovery}"
        with contextlib.suppress(OSError), self._queue() as queue:
            self._write_notice(queue, FULL_FILE, message)
        return NotKeptError(message)

    def _write_notice(self, queue: SpoolIndex, name: str, message: str) -> None:
        path, content = self._folder / name, f"{message}\n".encode(errors="replace")
        with contextlib.suppress(OSError):
            if path.read_bytes() == content:
                return
        _write_whole(path, content)
        _sync(self._folder)
        queue.note_other_change()

    def _create(self, folder: Path) -> None:
        for level in (self._folder.parent, self._folder, folder):
            if not level.is_dir():
                level.mkdir(mode=0o700, exist_ok=True)
                _sync(level.parent)


def _write_whole(path: Path, content: bytes) -> None:
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(temporary).rename(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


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
