import json
import os
import socket
import threading
import time

import pytest

from fake_host import HANG_GUARD, Behaviour, FakeHost, HermesHome, answer, hang_up, stay_silent, take_turn, trickle

HERMES_PREFETCH_LIMIT = 8.0


@pytest.mark.parametrize("behaviour", [stay_silent, trickle, hang_up])
def test_a_hung_host_costs_one_recall_and_no_more(home: HermesHome, host: FakeHost, behaviour: Behaviour) -> None:
    provider = home.provider()
    host.behaviour = behaviour
    began = time.monotonic()
    assert "not answering" in provider.prefetch("Where is the key?")
    assert time.monotonic() - began < HERMES_PREFETCH_LIMIT
    host.behaviour = answer
    assert provider.prefetch("Where is the key?") == "recalled"


@pytest.mark.usefixtures("short_waits")
@pytest.mark.parametrize("state", ["no socket", "stale socket", "never reads"])
def test_every_call_returns_and_the_turn_is_kept(home: HermesHome, host: FakeHost, state: str) -> None:
    host.stop()
    if state != "stale socket":
        host.path.unlink()
    with socket.socket(socket.AF_UNIX) as deaf:
        if state == "never reads":
            deaf.bind(str(host.path))
            deaf.listen(2)  # so later calls also meet a full backlog
        began = time.monotonic()
        provider = home.provider()
        take_turn(provider, "more than a socket's buffer " * 50_000)
        assert provider.system_prompt_block() == ""
        assert "not answering" in provider.prefetch("Where is the key?")
        assert json.loads(provider.handle_tool_call("memory_search", {}))["error"]
        provider.on_session_end([])
        provider.shutdown()
        assert time.monotonic() - began < HANG_GUARD
    assert len(home.spool.entries()) == 1


def test_a_call_survives_one_host_handing_over_to_another(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    def hand_over(_link: socket.socket, _request: object) -> None:
        host.stop()
        threading.Timer(0.5, host.start).start()

    monkeypatch.setattr("memoryos.provider.TURN_WAIT", HANG_GUARD)
    host.script = [hand_over]
    take_turn(home.provider(), "hello")
    first, second = host.params("post_llm_call")
    assert first == second
    assert not home.spool_folder.exists()


def test_a_retry_tells_the_host_only_the_time_that_is_left(home: HermesHome, host: FakeHost) -> None:
    host.script = [hang_up]
    assert home.provider().prefetch("Where is the key?") == "recalled"
    first, second = (params["deadline_ms"] for params in host.params("pre_llm_call"))
    assert second < first


def test_nothing_is_sent_to_another_users_socket(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    somebody_else = os.geteuid() + 1
    monkeypatch.setattr(os, "geteuid", lambda: somebody_else)
    provider = home.provider()
    assert "not answering" in provider.prefetch("Where is the key?")
    take_turn(provider, "hello")
    assert host.requests == []
    assert len(home.spool.entries()) == 1
