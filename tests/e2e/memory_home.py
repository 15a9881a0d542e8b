"""A Memory OS home, driven through the real memoryctl and its socket."""

import contextlib
import json
import os
import signal
import socket
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sandbox import Sandbox
from waiting import HANG_GUARD, wait_until

MEMORYCTL = Path(os.environ.get("MEMORYCTL") or Path(__file__).parents[2] / "build/bin/memoryctl").absolute()


class MemoryHome:
    def __init__(self, sandbox: Sandbox) -> None:
        assert MEMORYCTL.is_file(), f"{MEMORYCTL} is missing: build it, or set MEMORYCTL"
        self.path = sandbox.root / "memory"
        self._sandbox = sandbox
        self._serve: subprocess.Popen[bytes] | None = None
        self.run("config", "set", "embedding.provider", "none")  # the default would download a model
        self.socket_path = self.run("socket-path").strip()

    def run(self, *arguments: str | Path) -> str:
        return self._sandbox.run(MEMORYCTL, "--home", self.path, *arguments)

    def call(self, method: str, **params: object) -> dict[str, Any]:
        """Return a method's result from the running host."""
        with self._connect() as link, link.makefile("rb") as stream:
            link.sendall(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n")
            reply = json.loads(stream.readline())
        assert "result" in reply, reply
        return reply["result"]

    def count(self, what: str) -> int:
        return self.call("status")["counts"][what]

    def search(self, query: str) -> str:
        """Return the owner's search results as one text."""
        return json.dumps(self.call("tools.call", name="memory_search", arguments={"query": query})["results"])

    def is_served(self) -> bool:
        try:
            with self._connect():
                return True
        except (FileNotFoundError, ConnectionRefusedError):
            return False

    def serve(self) -> None:
        serve = self._serve = subprocess.Popen(
            [MEMORYCTL, "--home", self.path, "serve"], env=self._sandbox.environment, stdin=subprocess.DEVNULL
        )
        wait_until(lambda: serve.poll() is not None or self.is_served(), "serve listens")
        assert serve.poll() is None, f"serve exited with {serve.returncode}"

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        """Suspend the host. Its socket still takes connections, and nothing answers."""
        assert self._serve
        self._serve.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._serve.send_signal(signal.SIGCONT)

    def stop(self) -> None:
        """End this home's host, whether a test or the plugin started it."""
        if serve := self._serve:
            self._serve = None
            serve.terminate()
            try:
                serve.wait(HANG_GUARD)
            finally:
                serve.kill()
        if self.is_served():
            pid = self.call("status")["pid"]
            os.kill(pid, signal.SIGTERM)
            try:
                wait_until(lambda: not _is_running(pid), "the host exits")
            except AssertionError:
                os.kill(pid, signal.SIGKILL)
                raise

    @contextlib.contextmanager
    def _connect(self) -> Iterator[socket.socket]:
        with socket.socket(socket.AF_UNIX) as link:
            link.settimeout(HANG_GUARD)
            link.connect(self.socket_path)
            yield link


def _is_running(pid: int) -> bool:
    # In a container there may be nobody to reap an orphan, so a zombie counts as gone.
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
