"""The Hermes that is installed beside this Python, set up to talk to the loopback model only."""

import contextlib
import json
import sqlite3
import sys
import time
from pathlib import Path

from model_server import REPLY, ModelRequest, ModelServer
from sandbox import Sandbox

HERMES = Path(sys.executable).with_name("hermes")

_CONFIG = """\
# A comment that connecting must keep.
model:
  provider: custom
  default: test-model
  base_url: {url}
  api_key: test-key
  context_length: 64000  # the least that Hermes accepts
memory:
  memory_enabled: true  # and one inside the section that changes
compression: {{protect_last_n: 2}}
auxiliary: {{title_generation: {{enabled: false}}}}
model_catalog: {{enabled: false}}
security: {{tirith_enabled: false, allow_lazy_installs: false}}
"""


class Hermes:
    """Each way of talking returns the request that the model got, after checking that Hermes showed its reply."""

    def __init__(self, sandbox: Sandbox, model: ModelServer) -> None:
        assert HERMES.is_file(), f"{HERMES} is missing: install tests/requirements.txt"
        self.home = sandbox.hermes_home
        self.config = self.home / "config.yaml"
        self.session_id = ""
        self._sandbox = sandbox
        self._model = model
        self.config.write_text(_CONFIG.format(url=model.url))
        # A fresh answer on file keeps `hermes chat` from looking online for updates.
        update_check = {"ts": time.time(), "behind": 0, "rev": None, "ver": "0.19.0"}
        (self.home / ".update_check").write_text(json.dumps(update_check))

    def new_session(self, prompt: str) -> ModelRequest:
        usage = self._sandbox.root / "usage.json"
        request = self._turn("-z", prompt, "--usage-file", usage)
        self.session_id = json.loads(usage.read_text())["session_id"]
        return request

    def resume(self, prompt: str) -> ModelRequest:
        return self._turn("chat", "-Q", "-q", prompt, "--resume", self.session_id)

    def converse(self, *conversations: tuple[dict[str, str], list[str]]) -> list[ModelRequest]:
        """Run one agent for each (AIAgent arguments, prompts), all in one process as the gateway does."""
        before = len(self._model.requests)
        job = {"url": self._model.url, "reply": REPLY, "conversations": conversations}
        self._sandbox.run(sys.executable, Path(__file__).with_name("agent_driver.py"), stdin=json.dumps(job))
        return self._model.requests[before:]

    def count_rows(self, condition: str = "1") -> int:
        """Count messages in Hermes's own history."""
        with contextlib.closing(sqlite3.connect(f"{(self.home / 'state.db').as_uri()}?mode=ro", uri=True)) as database:
            return database.execute(f"SELECT count(*) FROM messages WHERE {condition}").fetchone()[0]

    def spooled(self) -> list[Path]:
        return sorted((self.home / "memoryos/spool").glob("*.json"))

    def _turn(self, *arguments: str | Path) -> ModelRequest:
        # Hermes exits 0 after a failed model call too, and approves every tool that it is given.
        output = self._sandbox.run(HERMES, *arguments, "-t", "memory")
        assert output.strip().endswith(REPLY), output
        return self._model.requests[-1]
