"""One host a home, and nothing lost when it changes or dies (F31)."""

import contextlib
import fcntl
import json
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from history import export_line, write_export
from memory_home import MemoryHome
from sandbox import finish
from waiting import HANG_GUARD, wait_until

FACT = "My cat is called Biscuit."
SESSIONS, MESSAGES_EACH = 1000, 20


@pytest.fixture(scope="module")
def long_export(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """An export that takes many transactions, so that something can happen between two of them."""
    lines = (
        export_line(f"s{session}", *(f"Crate c{session}x{n} went to bay {n}." for n in range(MESSAGES_EACH)))
        for session in range(SESSIONS)
    )
    return write_export(tmp_path_factory.mktemp("export") / "sessions.jsonl", lines)


def wait_for_first_batch(home: MemoryHome) -> None:
    wait_until(lambda: home.is_served() and home.count("messages") > 0, "the import has stored something")


def assert_imported_once(home: MemoryHome) -> None:
    assert (home.count("sessions"), home.count("messages")) == (SESSIONS, SESSIONS * MESSAGES_EACH)
    for word in ("c0x0", f"c{SESSIONS - 1}x{MESSAGES_EACH - 1}"):
        assert len(home.results(query=word, source="sessions")) == 1


@contextlib.contextmanager
def window_opening(home: MemoryHome) -> Iterator[None]:
    """Do what a window does before it hosts: take its lock and ask the host to stand by."""
    with (home.path / "window.lock").open("w") as window, (home.path / "host.lock").open() as host:
        fcntl.flock(window, fcntl.LOCK_EX)
        assert home.call("host.stand_by", version=home.call("status")["version"]) == {}

        def host_lock_is_ours() -> bool:
            try:
                fcntl.flock(host, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
            return True

        wait_until(host_lock_is_ours, "the host lets go of its lock")
        fcntl.flock(host, fcntl.LOCK_UN)
        yield


class Agents:
    """Several writers. Each sends a turn until it is acknowledged, and never after, as the plugin does."""

    def __init__(self, home: MemoryHome) -> None:
        self.acknowledged: list[str] = []
        self._home = home
        self._stopping = threading.Event()

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        with ThreadPoolExecutor(4) as pool:
            self._writers = [pool.submit(self._write, f"agent{n}") for n in range(4)]
            try:
                yield
            finally:
                self._stopping.set()
        for writer in self._writers:
            writer.result()

    def wait_for_more(self) -> None:
        goal = len(self.acknowledged) + 20
        wait_until(lambda: len(self.acknowledged) >= goal or any(w.done() for w in self._writers), "turns are stored")

    def _write(self, session: str) -> None:
        number = 0
        while not self._stopping.is_set():
            number += 1
            said = f"Parcel {session}x{number} has arrived."
            wait_until(lambda said=said: self._send(session, said), "a turn is acknowledged")
            self.acknowledged.append(said)

    def _send(self, session: str, said: str) -> bool:
        try:
            self._home.tell(session, said, turn_id=said)
        except (FileNotFoundError, ConnectionError):
            return False
        return True


def test_a_second_serve_exits_0_and_leaves_the_first(idle_memory: MemoryHome) -> None:
    first = idle_memory.serve()
    assert "already running" in idle_memory.attempt("serve").stderr
    assert idle_memory.call("status")["pid"] == first.pid


def test_a_waiting_serve_takes_over_from_the_first(idle_memory: MemoryHome) -> None:
    first = idle_memory.serve()
    second = idle_memory.start("serve", "--wait")
    assert "Standing by" in second.stderr.readline()
    first.terminate()
    assert "Serving on" in second.stderr.readline()
    assert idle_memory.call("status")["pid"] == second.pid


def test_of_serves_started_together_one_stays(idle_memory: MemoryHome) -> None:
    serves = [idle_memory.start("serve") for _ in range(4)]
    wait_until(lambda: sum(serve.poll() is None for serve in serves) <= 1, "all but one have left")
    wait_until(idle_memory.is_served, "one listens")
    host = idle_memory.call("status")["pid"]
    assert [serve.poll() for serve in serves if serve.pid != host] == [0, 0, 0]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_a_signal_ends_serve_cleanly_with_a_client_connected(idle_memory: MemoryHome, stop: signal.Signals) -> None:
    serve = idle_memory.serve()
    idle_memory.tell("s", FACT)
    trace = idle_memory.call("pre_llm_call", session_id="other", user_message="What is my cat called?")["trace_id"]
    with idle_memory.link() as link:
        link.send(b'{"jsonrpc": ')
        serve.send_signal(stop)
        assert serve.wait(HANG_GUARD) == 0
    assert not Path(idle_memory.socket_path).exists()
    assert FACT in idle_memory.json("call", "traces.get", json.dumps({"trace_id": trace}))["context"]


def test_every_acknowledged_turn_is_there_once_after_crashes_and_hand_overs(served: MemoryHome) -> None:
    agents = Agents(served)
    with agents.writing():
        for _ in range(3):
            agents.wait_for_more()
            served.crash()
            assert Path(served.socket_path).is_socket()
            served.serve()
        agents.wait_for_more()
        with window_opening(served):
            pass
        agents.wait_for_more()

    assert served.count("messages") == 2 * len(agents.acknowledged)
    for said in agents.acknowledged:
        assert [hit["text"] for hit in served.results(query=said.split()[1], source="sessions")].count(said) == 1
    served.stop()
    assert served.sql("PRAGMA integrity_check") == [("ok",)]
    assert served.sql("PRAGMA foreign_key_check") == []


def test_a_command_works_over_a_stale_socket(served: MemoryHome) -> None:
    served.tell("s", FACT)
    served.crash()
    assert FACT in served.run("search", "cat")


def test_commands_at_once_with_no_host_store_each_turn_once(idle_memory: MemoryHome) -> None:
    turns = [{"session_id": "s", "user_message": f"Parcel {n} is here.", "assistant_response": "Ok"} for n in range(12)]
    for process in [idle_memory.start("call", "post_llm_call", json.dumps(turn)) for turn in turns]:
        assert json.loads(finish(process).stdout) == {"stored": True}
    assert not idle_memory.is_served()
    assert idle_memory.json("status")["counts"]["messages"] == 2 * len(turns)


def test_serve_stands_by_for_a_window_and_takes_over_again(idle_memory: MemoryHome) -> None:
    serve = idle_memory.serve()
    idle_memory.tell("s", FACT)
    with window_opening(idle_memory):
        idle_memory.run("serve")  # a second one leaves even now
        assert not idle_memory.is_served()
        assert serve.poll() is None
    wait_until(idle_memory.is_served, "serve takes over")
    assert idle_memory.call("status")["pid"] == serve.pid
    assert FACT in idle_memory.search("cat")


def test_serve_leaves_for_a_newer_version_only(idle_memory: MemoryHome) -> None:
    serve = idle_memory.serve()
    with idle_memory.link() as link:
        link.call("host.stand_by", version="0.0.1")
        with pytest.raises(ConnectionError):
            link.receive()
    wait_until(idle_memory.is_served, "serve takes over")
    assert idle_memory.call("host.stand_by", version="999.0.0") == {}
    assert serve.wait(HANG_GUARD) == 0
    assert not idle_memory.is_served()


def test_an_import_carries_on_when_its_host_is_killed(served: MemoryHome, long_export: Path) -> None:
    command = served.start("import", long_export, "--json")
    wait_for_first_batch(served)
    served.crash()
    report = json.loads(finish(command).stdout)
    assert (report["sessions"], report["added"]) == (SESSIONS, SESSIONS * MESSAGES_EACH)
    served.serve()
    assert_imported_once(served)


def test_an_import_carries_on_when_a_window_comes_and_goes(idle_memory: MemoryHome, long_export: Path) -> None:
    command = idle_memory.start("import", long_export)
    wait_for_first_batch(idle_memory)
    with window_opening(idle_memory):
        assert not idle_memory.is_served()
    finish(command)
    idle_memory.serve()
    assert_imported_once(idle_memory)


def test_the_next_host_finishes_the_import_of_a_killed_command(idle_memory: MemoryHome, long_export: Path) -> None:
    command = idle_memory.start("import", long_export)
    wait_for_first_batch(idle_memory)
    command.kill()
    command.wait(HANG_GUARD)
    idle_memory.serve()
    idle_memory.settle()
    assert_imported_once(idle_memory)


def test_ctrl_c_stops_an_import_and_the_next_goes_on(served: MemoryHome, long_export: Path) -> None:
    command = served.start("import", long_export)
    wait_for_first_batch(served)
    command.send_signal(signal.SIGINT)
    assert "import again" in finish(command, status=1).stderr
    served.settle()
    kept = served.count("messages")
    assert 0 < kept < SESSIONS * MESSAGES_EACH
    assert served.json("import", long_export)["added"] == SESSIONS * MESSAGES_EACH - kept
    assert_imported_once(served)


def test_a_database_from_a_newer_version_is_refused_untouched(idle_memory: MemoryHome) -> None:
    idle_memory.run("status")
    idle_memory.sql("PRAGMA user_version = 9999")
    before = idle_memory.database.read_bytes()
    for command in ("status", "serve"):
        assert "newer" in idle_memory.refusal(command)
    assert idle_memory.database.read_bytes() == before


@pytest.mark.parametrize("kind", ["text", "another program's"])
def test_a_file_that_is_not_our_database_is_refused_untouched(idle_memory: MemoryHome, kind: str) -> None:
    if kind == "text":
        idle_memory.database.write_text("These are my notes.\n" * 100)
    else:
        idle_memory.sql("CREATE TABLE notes (text)")
    before = idle_memory.database.read_bytes()
    assert "memory.db" in idle_memory.refusal("status")
    assert idle_memory.database.read_bytes() == before
