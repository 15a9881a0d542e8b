import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

import pytest

from fake_host import FakeHost, HermesHome, wait_until

# Notes how it was started, then stays for as long as its .stay file does.
MEMORYCTL = """
import json, os, sys, time
open_files = [os.readlink(path) for fd in range(256) if os.path.lexists(path := f"/proc/self/fd/{fd}")]
report = dict(args=sys.argv[1:], cwd=os.getcwd(), pid=os.getpid(), session=os.getsid(0), files=open_files)
with open(sys.argv[0] + ".log", "a") as log:
    log.write(json.dumps(dict(report, env=dict(os.environ))) + "\\n")
while os.path.exists(sys.argv[0] + ".stay"):
    time.sleep(0.05)
"""


@pytest.fixture(autouse=True)
def memoryctl(home: HermesHome) -> None:
    home.memoryctl.write_text(f"#!{sys.executable}{MEMORYCTL}")
    home.memoryctl.chmod(0o700)
    home.memoryctl.with_suffix(".log").touch()


def starts(home: HermesHome) -> list[dict[str, Any]]:
    return [json.loads(line) for line in home.memoryctl.with_suffix(".log").read_text().splitlines()]


def test_the_host_is_detached_and_gets_no_keys(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    host.stop()
    monkeypatch.setenv("OPENROUTER_API_KEY", "made-up")
    monkeypatch.setenv("XDG_CACHE_HOME", str(home.path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with (home.path / "held-by-hermes").open("w") as file:
        os.set_inheritable(file.fileno(), True)
        home.provider()
    wait_until(lambda: starts(home))

    [start] = starts(home)
    assert start["args"] == ["--home", str(home.path / "memory"), "serve"]
    assert (start["cwd"], start["session"], start["files"]) == ("/", start["pid"], [os.devnull] * 3)
    assert "OPENROUTER_API_KEY" not in start["env"]
    assert start["env"]["XDG_CACHE_HOME"] == str(home.path)
    assert start["env"]["HF_HUB_OFFLINE"] == "1"
    wait_until(lambda: not Path(f"/proc/{start['pid']}").exists())  # a zombie would stay listed


def test_a_host_that_keeps_exiting_is_not_started_in_a_loop(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    host.stop()
    monkeypatch.setattr("memoryos.launcher.START_INTERVAL", 600)
    providers = [home.provider(session) for session in "abc"]
    providers[0].prefetch("Where is the key?")
    wait_until(lambda: starts(home))
    assert len(starts(home)) == 1

    monkeypatch.setattr("memoryos.launcher.START_INTERVAL", 0)
    home.provider()
    wait_until(lambda: len(starts(home)) == 2)


def test_a_running_host_is_left_alone(home: HermesHome) -> None:
    assert home.provider().prefetch("Where is the key?") == "recalled"
    assert starts(home) == []


def test_recall_waits_longer_for_a_host_that_is_starting(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch
) -> None:
    host.stop()
    monkeypatch.setattr("memoryos.provider.RECALL_WAIT", 0.1)
    home.memoryctl.with_suffix(".stay").touch()
    provider = home.provider()
    threading.Timer(0.5, host.start).start()
    assert provider.prefetch("Where is the key?") == "recalled"


@pytest.mark.parametrize(("manager", "scopes"), [('shift 5; echo "$1" >>"$0.log"; exec "$@"', 2), ("exit 1", 0)])
def test_under_a_service_the_host_gets_a_scope_of_its_own_if_it_can(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch, manager: str, scopes: int
) -> None:
    host.stop()
    stand_in = home.path / "systemd-run"
    stand_in.write_text(f"#!/bin/sh\n{manager}\n")
    stand_in.chmod(0o700)
    stand_in.with_suffix(".log").touch()
    monkeypatch.setenv("PATH", f"{home.path}:{os.environ['PATH']}")
    monkeypatch.setenv("INVOCATION_ID", "1")
    home.provider()
    wait_until(lambda: starts(home))
    assert stand_in.with_suffix(".log").read_text().split() == ["true", str(home.memoryctl)][:scopes]
