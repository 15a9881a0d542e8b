import errno
import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from fake_host import FakeHost, HermesHome, answer, fail, take_turn, wait_until
from memoryos import spool, spool_index
from memoryos.spool import Limit, NotKeptError, Spool

pytestmark = pytest.mark.usefixtures("short_waits")

# Dies before its Nth call into the operating system or a file.
CRASHING = """
import io, os, sys
from pathlib import Path
from memoryos.spool import Spool
queue, left = Spool(Path(sys.argv[1])), int(sys.argv[2])
def count(_frame, event, function):
    global left
    if event == "c_call" and function.__name__ in {"open", "write", "fsync", "rename", "unlink", "utime", "flock"}:
        left -= 1
        if left == 0:
            os._exit(9)
sys.setprofile(count)
queue.append("post_llm_call", {"user_message": "c"})
queue.remove(queue.oldest())
"""

APPENDING = """
import contextlib, sys
from pathlib import Path
from memoryos import spool
spool.QUEUE_LIMIT = spool.Limit(100, spool.MIB)
kept = 0
for _ in range(60):
    with contextlib.suppress(spool.NotKeptError):
        spool.Spool(Path(sys.argv[1])).append("post_llm_call", {})
        kept += 1
print(kept)
"""


def add(queue: Spool, *texts: str) -> list[int]:
    return [queue.append("post_llm_call", {"user_message": text}) for text in texts]


def add_without_index(folder: Path, number: int, text: str) -> None:
    """As the plugins before the index do."""
    folder.mkdir(parents=True, exist_ok=True)
    request = {"method": "post_llm_call", "params": {"user_message": text}}
    (folder / f"{number:020d}-0123456789ab.json").write_text(json.dumps(request))


def drain(queue: Spool) -> str:
    texts = ""
    while entry := queue.oldest():
        texts += queue.read(entry)[1]["user_message"]
        queue.remove(entry)
    return texts


@pytest.fixture
def hundred_entries(monkeypatch: pytest.MonkeyPatch) -> None:
    """Make the percentage that `append` returns a count of entries."""
    monkeypatch.setattr(spool, "QUEUE_LIMIT", Limit(100, spool.MIB))


@pytest.fixture
def names_listed(home: HermesHome, monkeypatch: pytest.MonkeyPatch) -> list[int]:
    """For each listing of the spool's folder, the number of entries in it."""
    counts: list[int] = []
    listdir = os.listdir

    def counting(original: Callable[..., Any]) -> Callable[..., Any]:
        def listing(path: Any = ".") -> Any:
            # A peek that stops at the first entry is not a listing.
            if str(path) == str(home.spool_folder) and sys._getframe(1).f_code.co_name != "has_entries":  # noqa: SLF001
                counts.append(sum(name.endswith(".json") for name in listdir(path)))
            return original(path)

        return listing

    monkeypatch.setattr(os, "listdir", counting(os.listdir))
    monkeypatch.setattr(os, "scandir", counting(os.scandir))
    return counts


@pytest.mark.parametrize("limit", [1000, 310], ids=["room", "full"])
def test_a_backlog_is_listed_once_from_first_turn_to_last_delivery(
    home: HermesHome, host: FakeHost, names_listed: list[int], monkeypatch: pytest.MonkeyPatch, limit: int
) -> None:
    monkeypatch.setattr(spool, "QUEUE_LIMIT", Limit(limit, spool.MIB))
    monkeypatch.setattr("memoryos.provider.BACKLOG_WAIT", 0)
    for number in range(300):
        add_without_index(home.spool_folder, number, "old")
    host.behaviour = fail(-32603)
    provider = home.provider()
    for _ in range(20):
        provider.prefetch("Where is the key?")
        take_turn(provider, "new")
    host.behaviour = answer
    provider.on_session_end([])
    wait_until(home.spool.is_empty)
    assert [count for count in names_listed if count] == [300]


def test_a_new_process_lists_nothing(home: HermesHome, names_listed: list[int]) -> None:
    add(home.spool, "a", "b")
    names_listed.clear()
    other = Spool(home.spool_folder)
    add(other, "c")
    other.remove(other.oldest())
    assert not other.is_empty()
    assert names_listed == []


DAMAGE: dict[str, Callable[[Path], object]] = {
    "missing": Path.unlink,
    "empty": lambda index: index.write_bytes(b""),
    "zeroed": lambda index: index.write_bytes(bytes(index.stat().st_size)),
    "cut short": lambda index: index.write_bytes(index.read_bytes()[:-9]),
    "wrong count": lambda index: index.write_bytes(index.read_bytes()[:24] + b"\x63" + index.read_bytes()[25:]),
    "bad record": lambda index: index.write_bytes(index.read_bytes().replace(b".json", b"\0" * 5)),
    "a folder": lambda index: (index.unlink(), index.mkdir()),
}


@pytest.mark.usefixtures("hundred_entries")
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_costs_neither_count_nor_order(
    home: HermesHome, monkeypatch: pytest.MonkeyPatch, damage: str
) -> None:
    add(home.spool, *"abc")
    DAMAGE[damage](home.spool_folder / "index")
    monkeypatch.setattr(time, "time_ns", lambda: 5)
    assert add(home.spool, *"de") == [4, 5]
    assert drain(home.spool) == "abcde"


@pytest.mark.usefixtures("hundred_entries")
def test_changes_by_a_person_or_an_older_plugin_are_noticed(home: HermesHome) -> None:
    add(home.spool, *"abc")
    home.spool.entries()[1].unlink()
    assert add(home.spool, "d") == [3]
    add_without_index(home.spool_folder, 10**19, "e")
    assert add(home.spool, "f") == [5]
    assert [home.spool.read(entry)[1]["user_message"] for entry in home.spool.entries()] == list("acdef")
    assert drain(home.spool) == "acdef"
    assert list(home.spool_folder.iterdir()) == []


def test_an_entry_that_the_index_missed_is_still_delivered(home: HermesHome) -> None:
    add(home.spool, *"ab")
    before = home.spool_folder.stat()
    add_without_index(home.spool_folder, 10**19, "c")
    os.utime(home.spool_folder, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert drain(home.spool) == "abc"


def test_a_suspended_process_does_not_block_the_others(home: HermesHome, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(spool_index, "LOCK_WAIT", 0.05)
    add(home.spool, "a")
    with spool_index.locked_index(home.spool_folder):
        add(home.spool, *"bc")
    add(home.spool, "d")
    assert drain(home.spool) == "abcd"


def test_a_full_disk_does_not_stop_the_replay(home: HermesHome, monkeypatch: pytest.MonkeyPatch) -> None:
    class Unwritable(io.FileIO):
        def write(self, _content: object) -> int:
            raise OSError(errno.ENOSPC, "No space left on device")

    add(home.spool, *"abc")
    monkeypatch.setattr(io, "FileIO", Unwritable)
    assert drain(home.spool) == "abc"


@pytest.mark.usefixtures("hundred_entries")
def test_a_crash_at_any_step_leaves_count_and_order_right(folder: Path) -> None:
    outcomes = set()
    for step in range(1, 100):
        path = folder / str(step) / "spool"
        queue = Spool(path)
        add(queue, *"ab")
        code = subprocess.call([sys.executable, "-c", CRASHING, path, str(step)], cwd=Path(__file__).parent, timeout=60)
        [count] = add(queue, "d")
        texts = drain(queue)
        assert count == len(texts)
        outcomes.add(texts)
        if code != 9:
            break
    assert (code, outcomes) == (0, {"abd", "abcd", "bcd"})


@pytest.mark.usefixtures("hundred_entries")
def test_several_processes_share_one_limit(home: HermesHome) -> None:
    command = [sys.executable, "-c", APPENDING, home.spool_folder]
    processes = [subprocess.Popen(command, cwd=Path(__file__).parent, stdout=subprocess.PIPE) for _ in range(3)]
    assert sum(int(process.communicate(timeout=60)[0]) for process in processes) == len(home.spool.entries()) == 100
    with pytest.raises(NotKeptError):
        add(home.spool, "one more")
