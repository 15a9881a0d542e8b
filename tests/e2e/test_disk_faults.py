"""A disk that is full, read-only, or fails at each step of a write in turn. failing_disk.cpp stands in for it."""

import contextlib
import errno
import itertools
import json
import mmap
import re
import shutil
import sqlite3
import struct
from collections.abc import Callable, Iterator
from typing import Any

import pytest

from fabric_files import entries_in, put
from link import request_line
from memory_home import MEMORYCTL, MemoryHome
from sandbox import Sandbox
from test_upgrade import FORMAT_1
from waiting import HANG_GUARD

# Of a failure to open that is over at once, SQLite leaves no trace.
CAUSE = re.compile(r"full|No space|Input/output|I/O|[Rr]ead-?only|unable to open database file")
FAULTS = pytest.mark.parametrize(("error", "lasts"), [(errno.ENOSPC, True), (errno.EIO, False)], ids=["full", "once"])


class Disk:
    def __init__(self, sandbox: Sandbox) -> None:
        library = MEMORYCTL.with_name("libfailing-disk.so")
        assert library.is_file(), f"{library} is missing"
        path = sandbox.root / "control"
        path.write_bytes(bytes(32))
        with path.open("r+b") as file:
            self._control = mmap.mmap(file.fileno(), 0)
        sandbox.environment |= {
            "LD_PRELOAD": str(library),
            "FAILING_DISK": str(sandbox.root / "memory"),
            "FAILING_DISK_CONTROL": str(path),
        }

    @contextlib.contextmanager
    def failing(self, error: int, *, after: int = 0, lasts: bool = True) -> Iterator[None]:
        self._control[:24] = struct.pack("3q", after, lasts, 0)
        self._control[24:] = struct.pack("q", error)
        try:
            yield
        finally:
            self._control[24:] = bytes(8)

    def steps(self) -> Iterator[int]:
        """Count up, until an attempt has needed fewer steps than that."""
        for step in itertools.count():
            yield step
            if struct.unpack("4q", self._control)[2] == 0:
                assert step > 0, "nothing was written"
                return


@pytest.fixture
def disk(sandbox: Sandbox) -> Disk:
    return Disk(sandbox)


@pytest.fixture
def home(disk: Disk, idle_memory: MemoryHome) -> MemoryHome:  # noqa: ARG001 - the disk must be there first
    idle_memory.serve()
    idle_memory.tell("s", "My cat is called Biscuit.")
    idle_memory.settle()
    return idle_memory


def error_of(home: MemoryHome, method: str, params: dict[str, Any]) -> str:
    with home.link() as link:
        link.send(request_line(method, **params))
        reply = link.receive()
    return reply["error"]["message"] if "error" in reply else reply["result"].get("error", "")


def error_of_command(home: MemoryHome, *arguments: str) -> str:
    command = home.start(*arguments)
    stderr = command.communicate(timeout=HANG_GUARD)[1]
    assert command.returncode in {0, 1}, stderr
    return stderr if command.returncode else ""


def tool(name: str, **arguments: str) -> tuple[str, dict[str, Any]]:
    return "tools.call", {"name": name, "arguments": arguments}


WRITES: dict[str, Callable[[str], tuple[str, dict[str, Any]]]] = {
    "sessions": lambda word: (
        "post_llm_call",
        {"session_id": "s", "turn_id": word, "user_message": f"Crate {word} came.", "assistant_response": "Fine."},
    ),
    "facts": lambda word: tool("fact_store", action="add", content=f"Crate {word} came."),
    "fabric": lambda word: tool("fabric_write", type="note", summary="A crate", content=f"Crate {word} came."),
    "wiki": lambda word: tool("wiki_write", page=f"Page {word[::-1]}", text=f"Crate {word} came."),
}


@FAULTS
@pytest.mark.parametrize("source", WRITES)
def test_a_write_is_whole_or_refused_and_the_next_works(
    disk: Disk, home: MemoryHome, source: str, error: int, lasts: bool
) -> None:
    def stored(word: str) -> list[str]:
        home.call("jobs.run", name="rescan")
        home.settle()
        return [hit["text"] for hit in home.results(query=word, source=source) if word in hit["text"]]

    for step in disk.steps():
        word = f"k{step}q"
        with disk.failing(error, after=step, lasts=lasts):
            message = error_of(home, *WRITES[source](word))
        if message:
            assert CAUSE.search(message), (step, message)
            assert stored(word) == [], (step, message)
            assert error_of(home, *WRITES[source](word)) == ""
        assert [f"Crate {word} came." in text for text in stored(word)] == [True], step
    assert home.sql("PRAGMA integrity_check") == [("ok",)]


@FAULTS
def test_a_file_is_the_old_one_or_the_new_one(disk: Disk, home: MemoryHome, error: int, lasts: bool) -> None:
    for step in disk.steps():
        before = home.run("config", "get", "recall.budget_chars")
        with disk.failing(error, after=step, lasts=lasts):
            message = error_of_command(home, "config", "set", "recall.budget_chars", str(1000 + step))
        assert not message or CAUSE.search(message), message
        assert home.run("config", "get", "recall.budget_chars") == (before if message else f"{1000 + step}\n")
    assert home.status()["problems"] == []


@FAULTS
@pytest.mark.parametrize("method", ["backup.create", "export"])
def test_a_copy_is_whole_or_absent(disk: Disk, home: MemoryHome, method: str, error: int, lasts: bool) -> None:
    folder = home.path / "copies"
    folder.mkdir()
    for step in disk.steps():
        with disk.failing(error, after=step, lasts=lasts):
            message = error_of(home, method, {"folder": str(folder), "path": str(folder / "export")})
        assert not message or CAUSE.search(message), (step, message)
        assert len(list(folder.iterdir())) == (0 if message else 1), (step, message)
        for copy in folder.iterdir():
            assert b"Biscuit" in next(copy.glob("memory.*")).read_bytes()
            shutil.rmtree(copy)


def test_a_fabric_import_that_fails_says_why_and_can_be_repeated(disk: Disk, home: MemoryHome) -> None:
    folder = home.path / "fabric"
    messages = []
    for step in disk.steps():
        source = home.path.with_name(f"source{step}")
        entry = put(source, f"Crate {step} came")
        with disk.failing(errno.EIO, after=step, lasts=False):
            messages.append(error_of_command(home, "import", str(source)))
        if messages[-1]:
            assert CAUSE.search(messages[-1]), (step, messages[-1])
            home.run("import", source)
        assert (folder / entry.path.name).read_bytes() == entry.path.read_bytes()
        assert len(entries_in(folder)) == step + 1
    assert any(f"Cannot write {folder}:" in message for message in messages), "a failed flush went unnoticed"


def test_a_forget_that_fails_says_so_and_can_be_repeated(disk: Disk, home: MemoryHome) -> None:
    for step in disk.steps():
        word = f"pelican{step}q"
        home.tell(word[::-1], f"My locker code word is {word}.")
        with disk.failing(errno.ENOSPC, after=step):
            message = error_of(home, "forget", {"text": word})
        assert not message or CAUSE.search(message), message
        if message:
            home.call("forget", text=word)
        assert home.results(query=word) == []
    home.call("forget", text="Biscuit")  # which does the scrubbing that the full disk put off
    assert home.files_holding("pelican") == []


@FAULTS
def test_a_migration_is_whole_or_not_begun(disk: Disk, idle_memory: MemoryHome, error: int, lasts: bool) -> None:
    with contextlib.closing(sqlite3.connect(idle_memory.database)) as database:
        database.executescript(FORMAT_1 + "PRAGMA journal_mode = WAL;")
    old = idle_memory.database.read_bytes()
    formats = set()
    for step in disk.steps():
        for path in idle_memory.path.glob("memory.db*"):
            path.unlink()
        idle_memory.database.write_bytes(old)
        with disk.failing(error, after=step, lasts=lasts):
            message = error_of_command(idle_memory, "owner", "list")
        assert not message or CAUSE.search(message), (step, message)
        assert idle_memory.sql("SELECT count(*) FROM messages") == [(2,)]
        assert idle_memory.sql("PRAGMA integrity_check") == [("ok",)]
        formats.add(idle_memory.sql("SELECT user_version, count(*) FROM pragma_user_version, sqlite_master")[0])
    assert len(formats) == 2, formats


def test_a_restore_leaves_the_one_memory_or_the_other(disk: Disk, home: MemoryHome) -> None:
    backup = home.run("backup").strip()
    home.stop()
    for step in disk.steps():
        turn = {"session_id": f"s{step}", "user_message": "A walrus came by.", "assistant_response": "Oh."}
        home.run("call", "post_llm_call", json.dumps(turn))
        with disk.failing(errno.ENOSPC, after=step):
            message = error_of_command(home, "restore", backup, "--yes")
        assert not message or CAUSE.search(message), (step, message)
        restored = "came by" not in home.run("search", "walrus")
        assert restored == (not message or "goes on at the next start" in message), (step, message)
        assert "Biscuit" in home.run("search", "cat")


def test_a_read_only_home_still_recalls_and_recovers_without_a_restart(disk: Disk, home: MemoryHome) -> None:
    with disk.failing(errno.EROFS):
        assert "Read-only file system" in error_of(home, *WRITES["sessions"]("first"))
        assert "Biscuit" in home.ask("What is my cat called?")["context"]
        assert "Read-only file system" in home.status()["problems"][0]
        checks = {check["name"]: check for check in home.call("doctor")["checks"]}
        assert (checks["disk"]["result"], checks["self_test"]["result"]) == ("failed", "failed")
        assert "writable" in checks["disk"]["remedy"]
    assert error_of(home, *WRITES["sessions"]("first")) == ""
    home.wait_for(lambda now: not now["problems"], "the problem is over")

    home.stop()
    with disk.failing(errno.EROFS):
        assert "Read-only file system" in home.refusal("serve")
        assert "writable" in home.attempt("doctor", status=1).stdout
