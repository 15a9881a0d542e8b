import errno
import os
import threading

import pytest

from fake_host import HANG_GUARD, FakeHost, HermesHome, answer, fail, take_turn, wait_until
from memoryos import spool, wire
from memoryos.masking import Masker
from memoryos.spool import MIB, Limit

pytestmark = pytest.mark.usefixtures("short_waits")


@pytest.fixture
def shown() -> list[str]:
    """What Hermes's `warning_callback` was given."""
    return []


def names_the_import(home: HermesHome, message: str) -> bool:
    return "Hermes's own history" in message and f"`memoryctl import {home.path}`" in message


def test_the_user_is_told_before_the_limit_and_of_each_turn_past_it(
    home: HermesHome,
    host: FakeHost,
    shown: list[str],
    monkeypatch: pytest.MonkeyPatch,
    caplog: pytest.LogCaptureFixture,
) -> None:
    monkeypatch.setattr(spool, "QUEUE_LIMIT", Limit(100, MIB))
    nearly_full, full = home.spool_folder / "NEARLY-FULL.txt", home.spool_folder / "FULL.txt"
    host.behaviour = fail(-32603)
    provider = home.provider(warning_callback=shown.append)

    def take_turns(start: int, stop: int) -> None:
        for number in range(start, stop):
            take_turn(provider, str(number))

    take_turns(0, 79)
    assert (shown, nearly_full.exists()) == ([], False)
    take_turns(79, 80)
    assert shown == nearly_full.read_text().splitlines()
    assert "80% full" in shown[0]
    take_turns(80, 100)
    assert (len(shown), full.exists()) == (5, False)
    take_turns(100, 103)
    assert shown[5:] == full.read_text().splitlines() * 3
    assert all("Start Memory OS" in message and names_the_import(home, message) for message in shown)
    assert [message for message in caplog.messages if str(home.path) in message] == shown

    host.behaviour = answer
    provider.on_session_end([])
    wait_until(lambda: list(home.spool_folder.iterdir()) == [full])
    assert list(dict.fromkeys(host.said())) == [str(number) for number in range(100)]


def test_bytes_count_too(home: HermesHome, host: FakeHost, shown: list[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(spool, "QUEUE_LIMIT", Limit(100, MIB))
    host.behaviour = fail(-32603)
    provider = home.provider(warning_callback=shown.append)
    for text in ("word " * 170_000, "word " * 50_000, "small"):
        take_turn(provider, text)
    assert ["81% full" in shown[0], "did not keep" in shown[1], len(shown)] == [True, True, 2]
    assert len(home.spool.entries()) == 2


def test_emptying_the_spool_by_hand_ends_the_warning(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(spool, "QUEUE_LIMIT", Limit(1, MIB))
    home.spool.append("post_llm_call", {})
    assert (home.spool_folder / "NEARLY-FULL.txt").exists()
    home.spool.entries()[0].unlink()
    take_turn(home.provider(), "live")
    assert ["spooled" in params for params in host.params("post_llm_call")] == [False]
    assert list(home.spool_folder.iterdir()) == []


@pytest.mark.parametrize(("spooled", "losses_shown"), [(False, 3), (True, 1)])
def test_the_set_aside_folder_is_bounded_loudly(
    home: HermesHome,
    host: FakeHost,
    shown: list[str],
    monkeypatch: pytest.MonkeyPatch,
    caplog: pytest.LogCaptureFixture,
    spooled: bool,
    losses_shown: int,
) -> None:
    monkeypatch.setattr(spool, "ASIDE_LIMIT", Limit(5, MIB))
    host.behaviour = fail(-32602)
    for _ in range(8 if spooled else 0):
        home.spool.append("post_llm_call", {})
    provider = home.provider(warning_callback=shown.append)
    for _ in range(0 if spooled else 8):
        take_turn(provider, "refused")
    wait_until(lambda: sum("did not keep" in message for message in caplog.messages) == 3)
    assert (len(home.set_aside()), home.spool.entries()) == (5, [])
    assert "80% full" in shown[0]
    assert shown[2:] == (home.spool_folder / "FULL.txt").read_text().splitlines() * losses_shown
    assert all(names_the_import(home, message) for message in shown)


@pytest.mark.parametrize("fault", ["full disk", "no masking rules"])
def test_a_turn_that_cannot_be_written_is_reported(
    home: HermesHome, host: FakeHost, shown: list[str], monkeypatch: pytest.MonkeyPatch, fault: str
) -> None:
    def no_space(_descriptor: int) -> None:
        raise OSError(errno.ENOSPC, "No space left on device")

    host.behaviour = fail(-32603)
    if fault == "full disk":
        home.spool_folder.mkdir(parents=True)
        monkeypatch.setattr(os, "fsync", no_space)
    else:
        (home.plugin / "secret-rules.json").unlink()
    take_turn(home.provider(warning_callback=shown.append), "hello")
    assert [names_the_import(home, message) for message in shown] == [True]


def test_a_failing_callback_does_not_stop_the_replay(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(spool, "QUEUE_LIMIT", Limit(1, MIB))
    host.script = [fail(-32603)]
    take_turn(home.provider(warning_callback=lambda _message: 1 / 0), "hello")
    home.wait_for_replay()


@pytest.mark.parametrize(("megabytes", "cut"), [(10, False), (50, True)])
def test_a_huge_turn_is_spooled_and_any_cut_is_reported(
    home: HermesHome, host: FakeHost, shown: list[str], megabytes: int, cut: bool
) -> None:
    text = f"start {'word ' * (megabytes * 200_000)} end"
    host.stop()
    provider = home.provider(warning_callback=shown.append)
    take_turn(provider, text)
    host.start()
    provider.on_session_end([])
    home.wait_for_replay()
    [said] = host.said()
    assert (said[:5], said[-3:], len(said) < len(text)) == ("start", "end", cut)
    assert [names_the_import(home, message) for message in shown] == [True] * cut


@pytest.mark.parametrize("unit", ["word ", "\x01", "杭州"])
def test_cutting_a_turn_encodes_it_only_a_few_times(monkeypatch: pytest.MonkeyPatch, unit: str) -> None:
    lengths: list[int] = []
    encode = wire.encode
    monkeypatch.setattr(wire, "_MAX_TEXT_BYTES", 100_000)
    monkeypatch.setattr(wire, "encode", lambda text: (lengths.append(len(text)), encode(text))[1])
    text = unit * 1_000_000
    wire.fit({"user_message": text, "assistant_response": text})
    assert sum(lengths) < 3 * 2 * len(text)


def test_closing_while_a_turn_is_saved_is_reported(
    home: HermesHome, host: FakeHost, shown: list[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("memoryos.provider.SAVE_WAIT", 0.05)
    masking, closed = threading.Event(), threading.Event()
    monkeypatch.setattr(
        Masker, "mask_recurrences", lambda _self, text, _: (masking.set(), closed.wait(HANG_GUARD), text)[2]
    )
    host.script = [fail(-32603)]
    provider = home.provider(warning_callback=shown.append)
    worker = threading.Thread(target=take_turn, args=[provider, "slow"])
    worker.start()
    assert masking.wait(HANG_GUARD)
    provider.shutdown()
    closed.set()
    worker.join()
    assert [names_the_import(home, message) for message in shown] == [True]
