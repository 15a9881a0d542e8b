"""A Memory OS home, driven through the real memoryctl and its socket."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import uuid
from collections.abc import Callable, Iterator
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

    def configure(self, settings: dict[str, str]) -> None:
        for key, value in settings.items():
            self.run("config", "set", key, value)

    def be_patient(self) -> None:
        """Have hooks wait for the search by meaning however busy the machine is."""
        self.configure({"recall.meaning_wait_ms": "20000"})

    def link(self) -> contextlib.AbstractContextManager[Link]:
        return connect(self.socket_path)

    def call(self, method: str, **params: object) -> dict[str, Any]:
        """Return a method's result from the running host."""
        with self.link() as link:
            return link.call(method, **params)

    def tell(self, session: str, said: str, reply: str = "Noted.", **params: object) -> dict[str, Any]:
        return self.call("post_llm_call", session_id=session, user_message=said, assistant_response=reply, **params)

    def ask(self, prompt: str, **scope: str) -> dict[str, Any]:
        """Return the trace of a new session's first prompt."""
        recalled = self.call("pre_llm_call", session_id=uuid.uuid4().hex, user_message=prompt, scope=scope)
        return self.call("traces.get", trace_id=recalled["trace_id"])

    def status(self) -> dict[str, Any]:
        return self.call("status")

    def meaning(self) -> dict[str, Any]:
        return self.status()["meaning"]

    def codes(self) -> dict[int, bytes]:
        """Return the stored vectors by passage."""
        return dict(self.sql("SELECT passage_id, code FROM vectors WHERE length(code) > 0"))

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

    def files_holding(self, content: str | bytes) -> list[str]:
        wanted = content.encode() if isinstance(content, str) else content
        return [path.name for path in self.path.rglob("*") if path.is_file() and wanted in path.read_bytes()]

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        with contextlib.closing(sqlite3.connect(self.database, timeout=HANG_GUARD)) as database, database:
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

    def wait_for(self, condition: Callable[[dict[str, Any]], object], what: str) -> dict[str, Any]:
        """Return the first status that meets the condition."""
        status: dict[str, Any] = {}

        def is_met() -> object:
            nonlocal status
            return condition(status := self.status())

        try:
            wait_until(is_met, what)
        except AssertionError as error:
            error.add_note(f"The last status: {status}")
            raise
        return status

    def wait_for_vectors(self) -> dict[str, Any]:
        """Wait, through any retries, until every passage that can be is found by meaning."""
        return self.wait_for(
            lambda now: (now["search_level"], now["jobs"]["pending"], now["meaning"]["waiting"]) == ("hybrid", 0, 0),
            "the passages are embedded",
        )

    def wait_for_problem(self, cause: str = "") -> dict[str, Any]:
        return self.wait_for(
            lambda now: any(cause in problem for problem in now["problems"]) and not now["jobs"]["pending"],
            f"a problem names {cause!r}",
        )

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
