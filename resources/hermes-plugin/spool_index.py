"""The order and sizes of a spool folder's entries, kept in a file so that a turn need not list the folder.

The entries are the truth. The index is a cache, never synced, and rebuilt whenever it is in doubt.
"""

import contextlib
import fcntl
import io
import os
import re
import struct
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ENTRY_NAME = re.compile(r"[0-9]{20}-[0-9a-f]+\.json")
INDEX_NAME = "index"  # not *.json, which the host counts as waiting turns
LOCK_WAIT = 5.0

_LOCK_PAUSE = 0.002
_ABANDONED_AFTER = 3600.0
_RECORD = re.compile(rf"({ENTRY_NAME.pattern}) ([0-9]+)\n".encode())
_MAX_RECORD_BYTES = 512
_MAX_CONSUMED_BYTES = 32 * 1024 * 1024  # of delivered entries' records, in a spool that never quite empties
_FIELDS = struct.Struct("<5q20s")
_HEADER_BYTES = _FIELDS.size + 4
_COARSEST_MTIME_NS = 2_000_000_000
_NO_STAMP = -1


class _Header(NamedTuple):
    stamp: int  # the folder's mtime when this was true
    head: int  # offset of the oldest entry's record
    end: int
    entries: int
    size: int
    last: bytes  # the highest sequence number, as the 20 digits of a name


class SpoolIndex:
    """A header, then one line for each entry, oldest first. Get one from `locked_index`."""

    def __init__(self, folder: Path, file: io.FileIO | io.BytesIO) -> None:
        self._folder = folder
        self._file = file
        self._changed = False
        self._trusted = True
        self._header = _read_header(folder, file) or self._scan()

    @property
    def entries(self) -> int:
        """How many entries there are."""
        return self._header.entries

    @property
    def size(self) -> int:
        """The bytes in all entries."""
        return self._header.size

    @property
    def last(self) -> int:
        """The highest sequence number in use."""
        return int(self._header.last)

    def oldest(self) -> Path | None:
        """Return the first entry, if there is one."""
        record = self._first_record()
        if self.entries and not (record and os.path.lexists(self._folder / record[1].decode())):
            self._header = self._scan()
            record = self._first_record()
        return self._folder / record[1].decode() if record else None

    def note_added(self, name: str, size: int) -> None:
        """Record an entry that has just been put in the folder."""
        old, record = self._header, _record(name, size)
        self._trusted &= self._write(old.end, record)
        self._header = old._replace(
            end=old.end + len(record),
            entries=old.entries + 1,
            size=old.size + size,
            last=max(old.last, name[:20].encode()),
        )
        self._changed = True

    def note_removed(self, name: str) -> None:
        """Record that an entry has just left the folder."""
        old, record = self._header, self._first_record()
        # Only a listing may say that the folder is empty, so an entry that the index missed is never stranded.
        if record and record[1].decode() == name and old.entries > 1 and old.head < _MAX_CONSUMED_BYTES:
            self._header = old._replace(
                head=old.head + record.end(), entries=old.entries - 1, size=old.size - int(record[2])
            )
            self._changed = True
        else:
            self._header = self._scan()

    def note_other_change(self) -> None:
        """Record that a file which is no entry has just been written or removed."""
        self._changed = True

    def save(self) -> None:
        """Mark the index as matching the folder. An empty folder keeps none, so that `disconnect` can remove it."""
        with contextlib.suppress(OSError):
            if not self.entries:
                (self._folder / INDEX_NAME).unlink()
            elif self._changed:
                stamp = _stamp(self._folder) if self._trusted else _NO_STAMP
                fields = _FIELDS.pack(*self._header._replace(stamp=stamp))
                self._write(0, fields + _checksum(fields))

    def _first_record(self) -> re.Match[bytes] | None:
        self._file.seek(self._header.head)
        return _RECORD.match(self._file.read(_MAX_RECORD_BYTES))

    def _scan(self) -> _Header:
        temporaries: list[Path] = []
        stamp = _stamp(self._folder)
        sizes: dict[str, int] = {}
        with os.scandir(self._folder) as listing:
            for item in listing:
                with contextlib.suppress(FileNotFoundError):
                    if ENTRY_NAME.fullmatch(item.name):
                        sizes[item.name] = item.stat(follow_symlinks=False).st_size
                    elif item.name.endswith(".tmp"):
                        temporaries.append(Path(item))
        # Somebody may still be deleting entries, in which case the next use scans again.
        self._trusted = self._folder.stat().st_mtime_ns == stamp
        self._changed = True
        _remove_if_abandoned(temporaries)

        content = bytes(_HEADER_BYTES) + b"".join(_record(name, sizes[name]) for name in sorted(sizes))
        with contextlib.suppress(OSError):
            self._file.truncate(0)
        if not self._write(0, content):
            self._file = io.BytesIO(content)  # a full disk must not stop the replay that would free it
        last = max(sizes, default="0" * 20)[:20].encode()
        return _Header(_NO_STAMP, _HEADER_BYTES, len(content), len(sizes), sum(sizes.values()), last)

    def _write(self, offset: int, content: bytes) -> bool:
        try:
            self._file.seek(offset)
            return self._file.write(content) == len(content)
        except OSError:
            return False


@contextlib.contextmanager
def locked_index(folder: Path) -> Iterator[SpoolIndex]:
    """Be the only one to change the folder. After an exception or a crash, the next use rebuilds the index."""
    with _locked_file(folder / INDEX_NAME) as file:
        index = SpoolIndex(folder, file)
        yield index
        index.save()


def has_entries(folder: Path) -> bool:
    """Tell whether anything waits, without taking the lock or reading the whole folder."""
    with contextlib.suppress(OSError), io.FileIO(folder / INDEX_NAME) as file:
        if _read_header(folder, file):
            return True
    try:
        with os.scandir(folder) as listing:
            return any(ENTRY_NAME.fullmatch(item.name) for item in listing)
    except OSError:
        return False


def _read_header(folder: Path, file: io.FileIO | io.BytesIO) -> _Header | None:
    content = file.read(_HEADER_BYTES)
    fields = content[: _FIELDS.size]
    if len(content) != _HEADER_BYTES or content[_FIELDS.size :] != _checksum(fields):
        return None
    header = _Header(*_FIELDS.unpack(fields))
    current = header.stamp == folder.stat().st_mtime_ns and header.end == file.seek(0, os.SEEK_END)
    return header if current else None


def _stamp(folder: Path) -> int:
    # A change by anyone else (a person, an older plugin, a process that then crashed) shows in the folder's mtime.
    # That moves in ticks, so it is set back: otherwise a change within the tick of ours would leave it as it was.
    with contextlib.suppress(OSError):
        earlier = time.time_ns() - _COARSEST_MTIME_NS
        os.utime(folder, ns=(earlier, earlier))
    return folder.stat().st_mtime_ns


def _record(name: str, size: int) -> bytes:
    return f"{name} {size}\n".encode()


def _checksum(fields: bytes) -> bytes:
    return zlib.crc32(fields).to_bytes(4, "little")


def _remove_if_abandoned(temporaries: list[Path]) -> None:
    for path in temporaries:
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                path.unlink()


@contextlib.contextmanager
def _locked_file(path: Path) -> Iterator[io.FileIO | io.BytesIO]:
    try:
        file = _acquire(path)
    except OSError:
        # Held by a suspended Hermes, or unusable. Work from a listing this once, and let the next use start afresh.
        with contextlib.suppress(OSError):
            path.unlink()
    else:
        with file:
            try:
                yield file
            finally:
                # Closing is not enough if Hermes has forked meanwhile.
                fcntl.flock(file, fcntl.LOCK_UN)
        return
    yield io.BytesIO()


def _acquire(path: Path) -> io.FileIO:
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        with contextlib.ExitStack() as unless_locked, contextlib.suppress(BlockingIOError):
            file = unless_locked.enter_context(io.FileIO(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+"))
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.fstat(file.fileno()).st_nlink:  # else its last holder removed it
                unless_locked.pop_all()
                return file
        if time.monotonic() > deadline:
            raise TimeoutError(f"{path} is locked")
        time.sleep(_LOCK_PAUSE)
