"""A Memory OS home, driven through the real memoryctl and its socket."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from link import Link, connect
from sandbox import Sandbox
from waiting import HANG_GUARD, wait_until

MEMORYCTL = Path(os.environ.get("MEMORYCTL") or Path(__file__).parents[2] / "build/bin/memoryctl").absolute()


class MemoryHome:
    def __init__(self, sandbox: Sandbox, name: str = "memory") -> None:
        assert MEMORYCTL.is_file(), f"{MEMORYCTL} is missing: build it, or set MEMORYCTL"
        self.path = sandbox.root / name
        self.database = self.path / "memory.db"
        self._sandbox = sandbox
        self._serve: subprocess.Popen[bytes] | None = None
        self.run("config", "set", "embedding.provider", "none")  # the default would download a model
        self.socket_path = self.run("socket-path").strip()

    def start(self, *arguments: str | Path) -> subprocess.Popen[str]:
        return self._sandbox.start(MEMORYCTL, "--home", self.path, *arguments)

    def attempt(self, *arguments: str | Path, stdin: str = "", status: int = 0) -> subprocess.CompletedProcess[str]:
        return self._sandbox.attempt(MEMORYCTL, "--home", self.path, *arguments, stdin=stdin, status=status)

    def run(self, *arguments: str | Path) -> str:
        return self.attempt(*arguments).stdout

    def json(self, *arguments: str | Path) -> dict[str, Any]:
        return json.loads(self.run(*arguments, "--json"))

    def refusal(self, *arguments: str | Path, stdin: str = "", status: int = 1) -> str:
        """Return the message of a command that must fail and print no data."""
        done = self.attempt(*arguments, stdin=stdin, status=status)
        assert done.stdout == ""
        return done.stderr

    def link(self) -> contextlib.AbstractContextManager[Link]:
        return connect(self.socket_path)

    def call(self, method: str, **params: object) -> dict[str, Any]:
        """Return a method's result from the running host."""
        with self.link() as link:
            return link.call(method, **params)

    def tell(self, session: str, said: str, reply: str = "Noted.", **params: object) -> dict[str, Any]:
        return self.call("post_llm_call", session_id=session, user_message=said, assistant_response=reply, **params)

    def count(self, what: str) -> int:
        return self.call("status")["counts"][what]

    def results(self, scope: dict[str, str] | None = None, **arguments: object) -> list[dict[str, Any]]:
        """Return what memory_search finds."""
        return self.call("tools.call", name="memory_search", arguments=arguments, scope=scope or {})["results"]

    def search(self, query: str, **scope: str) -> str:
        """Return the search results as one text."""
        return json.dumps(self.results(scope, query=query), ensure_ascii=False)

    def transcript(self, session: str, **scope: str) -> list[str]:
        """Return the texts of a short session, in order."""
        for outline in self.results(scope, limit=100):
            if outline["session_id"] == session:
                return [message["text"] for message in self.results(scope, around=outline["id"], limit=100)]
        return []

    def files_holding(self, text: str) -> list[str]:
        return [path.name for path in self.path.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        with contextlib.closing(sqlite3.connect(self.database, timeout=HANG_GUARD)) as database:
            return database.execute(statement).fetchall()

    def is_served(self) -> bool:
        try:
            with self.link():
                return True
        except (FileNotFoundError, ConnectionError):
            return False

    def serve(self) -> subprocess.Popen[bytes]:
        serve = self._serve = subprocess.Popen(
            [MEMORYCTL, "--home", self.path, "serve"], env=self._sandbox.environment, stdin=subprocess.DEVNULL
        )
        wait_until(lambda: serve.poll() is not None or self.is_served(), "serve listens")
        assert serve.poll() is None, f"serve exited with {serve.returncode}"
        return serve

    def settle(self) -> None:
        wait_until(lambda: self.call("status")["jobs"]["pending"] == 0, "no work is pending")

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        """Suspend the host. Its socket still takes connections, and nothing answers."""
        assert self._serve
        self._serve.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._serve.send_signal(signal.SIGCONT)

    def crash(self) -> None:
        assert self._serve
        self._serve.kill()
        self._serve.wait(HANG_GUARD)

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


def _is_running(pid: int) -> bool:
    # In a container there may be nobody to reap an orphan, so a zombie counts as gone.
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
