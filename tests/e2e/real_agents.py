"""The real Codex, Gemini CLI and Claude Code, set up to talk to the loopback model only."""

import json
import os
import shutil
import subprocess
import threading
from pathlib import Path
from typing import Any

from agent_model_server import AgentModelServer, AgentRequest
from optional_parts import require
from sandbox import Sandbox, finish
from waiting import HANG_GUARD

_INSTALLED = Path(__file__).parents[2] / "build/agents"
_PROGRAMS = Path(os.environ.get("MEMORY_OS_TEST_AGENTS") or _INSTALLED / "node_modules/.bin").absolute()

_CODEX_CONFIG = """\
# A comment that connecting must keep.
model = "test-model"
model_provider = "loopback"
check_for_update_on_startup = false
web_search = "disabled"

[model_providers.loopback]
name = "Loopback"
base_url = "{url}/v1"
wire_api = "responses"

[analytics]
enabled = false

[feedback]
enabled = false

[features]
apps = false
daemon_auto_start = false
daemon_updates = false
plugins = false
remote_plugin = false
"""


class Agent:
    """Each way of talking returns the last request that the model got, after checking that its reply was shown."""

    name: str
    _program_name: str
    _transcript_pattern: str

    def __init__(self, sandbox: Sandbox, model: AgentModelServer) -> None:
        # Where the system's Node.js is too old, packaging/test has put conda-forge's here.
        sandbox.environment["PATH"] = f"{_INSTALLED.absolute()}/node/bin:{sandbox.environment['PATH']}"
        require(
            _node_version(sandbox) >= 20,
            "Node.js 20 or later is missing: put it and npm, or else micromamba, on PATH and run packaging/test",
        )
        self.program = _PROGRAMS / self._program_name
        require(self.program.is_file(), f"{self.program} is missing: run packaging/test, which installs it with npm")
        self.home = Path(sandbox.environment["HOME"]) / f".{self._program_name}"
        self.home.mkdir(exist_ok=True)
        self.output = ""  # both streams of the last turn
        self.approved_servers: list[str] = []  # MCP servers whose tools may all run without asking
        self._sandbox = sandbox
        self._model = model
        self._cwd = sandbox.workdir
        self._configure()

    def new_session(self, prompt: str, cwd: Path | None = None) -> AgentRequest:
        self._cwd = cwd or self._sandbox.workdir
        return self._turn(prompt, resume=False)

    def resume(self, prompt: str) -> AgentRequest:
        """Continue the newest session, in a new process."""
        return self._turn(prompt, resume=True)

    def tool_name(self, server: str, tool: str) -> str:
        """The name by which the model calls an MCP server's tool."""
        raise NotImplementedError

    def transcripts(self) -> list[Path]:
        return sorted(self.home.glob(self._transcript_pattern))

    def _configure(self) -> None:
        raise NotImplementedError

    def _approve(self) -> None:
        """Give the consent that hooks need before they run."""

    def _arguments(self, prompt: str, *, resume: bool) -> list[str]:
        raise NotImplementedError

    def _turn(self, prompt: str, *, resume: bool) -> AgentRequest:
        self._approve()
        before = len(self._model.turns)
        result = self._sandbox.attempt(self.program, *self._arguments(prompt, resume=resume), cwd=self._cwd)
        self.output = result.stdout + result.stderr
        assert result.stdout.strip().endswith(self._model.reply.strip()), self.output
        assert len(self._model.turns) > before, self.output
        return self._model.turns[-1]


class Codex(Agent):
    name = "codex"
    _program_name = "codex"
    _transcript_pattern = "sessions/**/rollout-*"

    trusts_hooks = True  # False is a user who has not reviewed them yet

    def tool_name(self, server: str, tool: str) -> str:
        return f"mcp__{server.replace('-', '_')}.{tool}"

    def _configure(self) -> None:
        (self.home / "config.toml").write_text(_CODEX_CONFIG.format(url=self._model.url))

    def _approve(self) -> None:
        """Have Codex store the hash of each hook, as its review screen does."""
        if not self.trusts_hooks or not (self.home / "hooks.json").exists():
            return
        server = self._sandbox.start(self.program, "app-server", cwd=self._cwd)
        guard = threading.Timer(HANG_GUARD, server.terminate)
        guard.start()
        try:
            _ask(server, "initialize", {"clientInfo": {"name": "tests", "version": "1"}})
            [listing] = _ask(server, "hooks/list", {"cwds": [str(self._cwd)]})["data"]
            assert not listing["errors"], listing
            state = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in listing["hooks"]}
            edit = {"keyPath": "hooks.state", "value": state, "mergeStrategy": "upsert"}
            _ask(server, "config/batchWrite", {"edits": [edit]})
        finally:
            guard.cancel()
        finish(server)

    def _arguments(self, prompt: str, *, resume: bool) -> list[str]:
        approval = '--config=mcp_servers.{}.default_tools_approval_mode="approve"'
        approvals = map(approval.format, self.approved_servers)
        return ["exec", "--skip-git-repo-check", *approvals, *(["resume", "--last"] if resume else []), "--", prompt]


class GeminiCli(Agent):
    name = "gemini-cli"
    _program_name = "gemini"
    _transcript_pattern = "tmp/*/chats/**/*.json*"

    def tool_name(self, server: str, tool: str) -> str:
        return f"mcp_{server}_{tool}"

    def _configure(self) -> None:
        settings = {
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "model": {"name": "test-model"},
            "privacy": {"usageStatisticsEnabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "telemetry": {"enabled": False},
        }
        _write_json(self.home / "settings.json", settings)
        self._sandbox.environment |= {
            "GEMINI_API_KEY": "test-key",
            "GOOGLE_GEMINI_BASE_URL": self._model.url,
            "GEMINI_CLI_NO_RELAUNCH": "true",  # or it starts a second Node, which outlives a kill of the first
        }

    def _approve(self) -> None:
        _write_json(self.home / "trustedFolders.json", {str(self._cwd): "TRUST_FOLDER"})

    def _arguments(self, prompt: str, *, resume: bool) -> list[str]:
        approvals = [f"--allowed-tools={self.tool_name(server, '*')}" for server in self.approved_servers]
        return [*approvals, *(["--resume", "latest"] if resume else []), f"--prompt={prompt}"]


class ClaudeCode(Agent):
    name = "claude-code"
    _program_name = "claude"
    _transcript_pattern = "projects/**/*.jsonl"

    def tool_name(self, server: str, tool: str) -> str:
        return f"mcp__{server}__{tool}"

    def _configure(self) -> None:
        _write_json(self.home / "settings.json", {"permissions": {"defaultMode": "default"}})
        self._sandbox.environment |= {
            "ANTHROPIC_API_KEY": "test-key",
            "ANTHROPIC_BASE_URL": self._model.url,
            "CLAUDE_CODE_TMPDIR": str(self._sandbox.root),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_ERROR_REPORTING": "1",
            "DISABLE_TELEMETRY": "1",
            "ENABLE_TOOL_SEARCH": "false",  # or MCP tools are offered only once the model has searched for them
        }

    def _arguments(self, prompt: str, *, resume: bool) -> list[str]:
        approvals = [f"--allowedTools=mcp__{server}" for server in self.approved_servers]
        return ["--print", *approvals, *(["--continue"] if resume else []), "--", prompt]


def _node_version(sandbox: Sandbox) -> int:
    """The major version, or 0 if there is no Node.js."""
    node = shutil.which("node", path=sandbox.environment["PATH"])
    return int(sandbox.run(node, "--version").removeprefix("v").partition(".")[0]) if node else 0


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n")


def _ask(server: subprocess.Popen[str], method: str, parameters: dict[str, Any]) -> Any:
    """Make one call to Codex's app server."""
    print(json.dumps({"id": method, "method": method, "params": parameters}), file=server.stdin, flush=True)
    for line in server.stdout:
        message = json.loads(line)
        if message.get("id") == method:
            assert "result" in message, message
            return message["result"]
    raise AssertionError(f"Codex did not answer {method}:\n{server.stderr.read()}")
