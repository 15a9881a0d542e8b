"""A stand-in for the host on a unix socket, and a Hermes home that is connected to it."""

import contextlib
import json
import shutil
import socket
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from memoryos.provider import MemoryOSProvider
from memoryos.spool import Spool

ROOT = Path(__file__).absolute().parents[2]
RULES = ROOT / "resources/secret-rules.json"
TOOL = {"name": "memory_search", "description": "Search.", "parameters": {"type": "object", "properties": {}}}
HANG_GUARD = 20.0

Behaviour = Callable[[socket.socket, dict[str, Any]], None]


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + HANG_GUARD
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


def reply(**body: object) -> Behaviour:
    return lambda link, request: link.sendall(
        json.dumps({"jsonrpc": "2.0", "id": request["id"], **body}).encode() + b"\n"
    )


def fail(code: int) -> Behaviour:
    return reply(error={"code": code, "message": "made-up failure"})


answer = reply(result={"context": "recalled"})


def hang_up(_link: socket.socket, _request: object) -> None:
    pass


def stay_silent(link: socket.socket, _request: object) -> None:
    link.recv(1)


def trickle(link: socket.socket, _request: object) -> None:
    while True:
        link.sendall(b" ")
        time.sleep(0.02)


class FakeHost:
    """Records requests, and treats each by the next behaviour in `script`, or else by `behaviour`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.behaviour: Behaviour = answer
        self.script: list[Behaviour] = []
        self.requests: list[dict[str, Any]] = []
        self.longest_line = 0
        self._listener: socket.socket | None = None

    def start(self) -> None:
        self.path.unlink(missing_ok=True)
        self._listener = socket.create_server(str(self.path), family=socket.AF_UNIX)
        threading.Thread(target=self._accept, args=[self._listener], daemon=True).start()

    def stop(self) -> None:
        """Leave the socket's file behind, as a killed host does."""
        if listener := self._listener:
            self._listener = None
            listener.shutdown(socket.SHUT_RDWR)
            listener.close()

    def params(self, method: str) -> list[dict[str, Any]]:
        return [request["params"] for request in self.requests if request["method"] == method]

    def said(self) -> list[str]:
        return [params["user_message"] for params in self.params("post_llm_call")]

    def _accept(self, listener: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[listener.accept()[0]], daemon=True).start()

    def _serve(self, link: socket.socket) -> None:
        with contextlib.suppress(OSError), link, link.makefile("rb") as stream:
            line = stream.readline()
            if line.endswith(b"\n"):
                self.longest_line = max(self.longest_line, len(line))
                request = json.loads(line.decode())
                self.requests.append(request)
                (self.script.pop(0) if self.script else self.behaviour)(link, request)


class HermesHome:
    """What `memoryctl connect hermes` leaves. There is no memoryctl unless a test writes one."""

    def __init__(self, path: Path, socket_path: Path, profile: str = "default") -> None:
        self.path = path
        self.plugin = path / "plugins/memoryos"
        self.memoryctl = path / "memoryctl"
        self.spool_folder = path / "memoryos/spool"
        self.spool = Spool(self.spool_folder)
        shutil.copytree(ROOT / "resources/hermes-plugin", self.plugin, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(RULES, self.plugin)
        connection = {"memoryctl": self.memoryctl, "home": path / "memory", "socket": socket_path, "profile": profile}
        (self.plugin / "connection.json").write_text(json.dumps(connection, default=str))
        (self.plugin / "tools.json").write_text(json.dumps([TOOL]))

    def provider(self, session_id: str = "s1", **details: object) -> MemoryOSProvider:
        provider = MemoryOSProvider()
        provider.initialize(session_id, hermes_home=str(self.path), **{"platform": "cli", **details})
        return provider

    def wait_for_replay(self) -> None:
        wait_until(lambda: not self.spool.entries())

    def set_aside(self) -> list[Path]:
        return sorted((self.spool_folder / "set-aside").glob("*.json"))


def take_turn(provider: MemoryOSProvider, text: str) -> None:
    provider.on_turn_start(1, text)
    provider.sync_turn(text, "Noted.", messages=[])
