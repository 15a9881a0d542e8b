import os
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fake_host import FakeHost, HermesHome, answer, fail, hang_up, stay_silent, take_turn, wait_until

pytestmark = pytest.mark.usefixtures("short_waits")

ANOTHER_HERMES = """
import sys
from memoryos.provider import MemoryOSProvider
provider = MemoryOSProvider()
provider.initialize(sys.argv[2], hermes_home=sys.argv[1], platform="cli")
for number in range(int(sys.argv[3])):
    provider.sync_turn(str(number), "Noted.")
provider.shutdown()
"""


def spool_turns(home: HermesHome, *texts: str) -> None:
    for text in texts:
        home.spool.append("post_llm_call", {"user_message": text})


def test_a_secret_that_is_answered_or_echoed_waits_masked(home: HermesHome, host: FakeHost) -> None:
    host.stop()
    provider = home.provider()
    provider.sync_turn("Mount the share.", "What is the NAS password?")
    provider.sync_turn("Xk29pqLm7w", "Mounted with Xk29pqLm7w.")
    provider.sync_turn("Try Xk29pqLm7w on the router.", "Done.")
    assert [entry.read_text().count("[secret]") for entry in home.spool.entries()] == [0, 2, 1]


def test_turns_and_undos_wait_masked_and_arrive_in_order(home: HermesHome, host: FakeHost) -> None:
    host.stop()
    provider = home.provider()
    provider.sync_turn("my wifi password is hunter2", "Set WIFI_PASSWORD=hunter2 then.")
    take_turn(provider, "oops")
    provider.on_session_switch("s1", rewound=True)

    entries = home.spool.entries()
    assert len(entries) == 3
    assert not any(word in entry.read_text() for entry in entries for word in ("hunter2", "spooled"))
    assert {stat.S_IMODE(entry.stat().st_mode) for entry in entries} == {0o600}
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home.spool_folder, home.spool_folder.parent)} == {0o700}

    host.start()
    take_turn(provider, "back again")
    home.wait_for_replay()
    sent = [request["params"] for request in host.requests]
    said = [params.get("user_message") for params in sent]
    assert said == ["my wifi password is [secret]", "oops", None, "back again"]
    assert sent[2]["turn_id"] == sent[1]["turn_id"]
    assert all(params["spooled"] is True for params in sent[:3])


def test_a_new_session_replays_before_it_recalls(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("memoryos.provider.BACKLOG_WAIT", 10)
    monkeypatch.setattr("memoryos.provider.RECALL_WAIT", 20)
    spool_turns(home, "one", "two")
    home.provider().prefetch("What did I say?")
    assert [request["method"] for request in host.requests] == ["post_llm_call", "post_llm_call", "pre_llm_call"]


def test_a_stuck_replay_does_not_hold_up_recall(home: HermesHome, host: FakeHost) -> None:
    spool_turns(home, "one")
    host.script = [stay_silent]
    provider = home.provider()
    wait_until(lambda: host.requests and not host.script)
    assert provider.prefetch("Where is the key?") == "recalled"
    assert home.spool.entries()


@pytest.mark.parametrize("behaviour", [fail(-32603), fail(-32000), stay_silent], ids=["internal", "busy", "silent"])
def test_a_retryable_failure_is_replayed_marked_as_spooled(home: HermesHome, host: FakeHost, behaviour: object) -> None:
    host.script = [behaviour]
    take_turn(home.provider(), "hello")
    home.wait_for_replay()
    first, second = host.params("post_llm_call")
    assert "spooled" not in first
    assert second == first | {"spooled": True}


@pytest.mark.parametrize("code", [-32700, -32600, -32601, -32602])
def test_a_refused_entry_does_not_block_the_rest(home: HermesHome, host: FakeHost, code: int) -> None:
    spool_turns(home, "refused", "fine")
    host.script = [fail(code)]
    home.provider()
    home.wait_for_replay()
    assert host.said() == ["refused", "fine"]
    assert ["refused" in entry.read_text() for entry in home.set_aside()] == [True]


def test_a_turn_refused_at_once_is_set_aside_masked(home: HermesHome, host: FakeHost) -> None:
    host.behaviour = fail(-32602)
    take_turn(home.provider(), "my wifi password is hunter2")
    assert ["is [secret]" in entry.read_text() for entry in home.set_aside()] == [True]
    assert not home.spool.entries()


@pytest.mark.parametrize(
    "damage", [b"", b'{"method": "post', b"\xff\x00", b"[]", b'{"method": "m", "params": {"user_message": 7}}']
)
def test_a_damaged_entry_does_not_block_the_rest(home: HermesHome, host: FakeHost, damage: bytes) -> None:
    spool_turns(home, "one", "two", "three")
    home.spool.entries()[1].write_bytes(damage)
    home.provider()
    home.wait_for_replay()
    assert host.said() == ["one", "three"]
    assert len(home.set_aside()) == 1


def test_an_undo_that_names_no_turn_is_never_sent_twice(home: HermesHome, host: FakeHost) -> None:
    host.script = [hang_up]
    home.provider().on_session_switch("s1", rewound=True)
    assert len(host.requests) == 1
    assert not home.spool.entries()


def test_an_undo_that_names_no_turn_waits_for_an_absent_host(home: HermesHome, host: FakeHost) -> None:
    host.stop()
    home.provider().on_session_switch("s1", rewound=True)
    host.start()
    home.wait_for_replay()
    assert len(host.params("on_session_end")) == 1


def test_nothing_is_written_without_the_masking_rules(home: HermesHome, host: FakeHost) -> None:
    host.stop()
    (home.plugin / "secret-rules.json").unlink()
    take_turn(home.provider(), "my wifi password is hunter2")
    assert not home.spool_folder.exists()


def test_order_survives_the_clock_stepping_back(home: HermesHome, monkeypatch: pytest.MonkeyPatch) -> None:
    spool_turns(home, "one")
    monkeypatch.setattr(time, "time_ns", lambda: 5)
    spool_turns(home, "two", "three")
    assert [home.spool.read(entry)[1]["user_message"] for entry in home.spool.entries()] == ["one", "two", "three"]


def test_a_write_cut_short_by_a_crash_is_cleared_away(home: HermesHome) -> None:
    spool_turns(home, "one")
    abandoned, in_use = home.spool_folder / "a.tmp", home.spool_folder / "b.tmp"
    abandoned.touch()
    in_use.touch()
    os.utime(abandoned, (0, 0))
    spool_turns(home, "two")
    assert (abandoned.exists(), in_use.exists(), len(home.spool.entries())) == (False, True, 2)


def test_several_processes_lose_repeat_and_reorder_nothing(home: HermesHome, host: FakeHost) -> None:
    def run_together(turns: int) -> None:
        commands = [[sys.executable, "-c", ANOTHER_HERMES, home.path, session, str(turns)] for session in "abc"]
        processes = [subprocess.Popen(command, cwd=Path(__file__).parent) for command in commands]
        assert [process.wait(60) for process in processes] == [0, 0, 0]

    host.behaviour = fail(-32603)
    run_together(turns=20)
    assert len(home.spool.entries()) == 60

    host.stop()
    host.behaviour, host.requests = answer, []
    host.start()
    run_together(turns=0)
    home.provider()
    home.wait_for_replay()
    for session in "abc":
        said = [params["user_message"] for params in host.params("post_llm_call") if params["session_id"] == session]
        assert said == [str(number) for number in range(20)]
