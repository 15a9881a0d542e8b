"""What `connect` and `disconnect` do to the settings of Claude Code, Codex and Gemini CLI."""

import json
import shlex
import tomllib
from pathlib import Path

import pytest

from hook_events import AGENTS
from memory_home import MEMORYCTL, MemoryHome
from sandbox import Sandbox, files_under

OWN_HOOK = {"hooks": [{"type": "command", "command": "notify-send done"}]}
SETTINGS = {"zebra": 1.50, "hooks": {"Stop": [OWN_HOOK], "AfterAgent": []}, "mcpServers": {"x": {"command": "é"}}}
FORMS = {
    "two spaces": json.dumps(SETTINGS, indent=2) + "\n",
    "tabs and CRLF": json.dumps(SETTINGS, indent="\t").replace("\n", "\r\n"),
    "one line": json.dumps(SETTINGS),
    "a mark": "\ufeff" + json.dumps(SETTINGS, indent=4, ensure_ascii=False),
    "empty object": "{}\n",
    "empty hooks": '{\n  "hooks": {}\n}\n',
    "comments": '// Mine\n{\n  "a": "//", // why\n  /* , } */\n  "hooks": {\n    // none yet\n  } // last\n}\n// end',
}
TOML = '# Mine\nmodel = "x" # why\n\n[mcp_servers.x]\ncommand = "x"\n'


@pytest.fixture
def user(sandbox: Sandbox) -> Path:
    for folder in (".claude", ".codex", ".gemini"):
        (sandbox.root / "user" / folder).mkdir()
    return sandbox.root / "user"


@pytest.mark.parametrize("form", FORMS)
def test_only_our_entries_come_and_go(served: MemoryHome, user: Path, form: str) -> None:
    path = user / ".gemini/settings.json"
    path.write_bytes(before := FORMS[form].encode())
    path.chmod(0o640)
    served.run("connect", "gemini-cli", "--yes")
    after = path.read_bytes()
    rest = iter(after)
    assert all(byte in rest for byte in before)
    assert (after.count(b" hook gemini-cli"), after.count(b'"memory-os"')) == (5, 1)
    assert after.count(b"\r") in {0, after.count(b"\n")}
    if form != "comments":
        settings = json.loads(after)
        assert settings["hooks"]["AfterAgent"][-1]["hooks"][0]["timeout"] == 30_000

    assert served.json("connect", "gemini-cli", "--yes")["changes"] == []
    served.run("disconnect", "gemini-cli")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (before, 0o640)


@pytest.mark.parametrize("agent", AGENTS)
def test_files_that_it_made_go_again(served: MemoryHome, user: Path, agent: str) -> None:
    before = files_under(user)
    shown = served.attempt("connect", agent, "--dry-run").stderr
    assert f"hook {agent}" in shown
    assert "--hooked" in shown
    assert "Pass --yes" in served.refusal("connect", agent)
    assert files_under(user) == before
    served.run("connect", agent, "--yes")
    assert files_under(user) != before
    assert f"hook {agent}" in served.attempt("disconnect", agent, "--dry-run").stderr
    assert f"hook {agent}" in served.attempt("disconnect", agent).stderr
    assert files_under(user) == before


@pytest.mark.parametrize("config", [TOML, TOML.rstrip(), TOML.replace("\n", "\r\n"), "\ufeff" + TOML])
def test_codex_keeps_its_comments(served: MemoryHome, user: Path, config: str) -> None:
    path = user / ".codex/config.toml"
    path.write_bytes(config.encode())
    served.run("connect", "codex", "--yes")
    assert path.read_bytes().startswith(config.encode())
    assert tomllib.loads(path.read_text("utf-8-sig"))["mcp_servers"]["memory-os"]["command"] == str(MEMORYCTL)
    served.run("disconnect", "codex")
    assert path.read_bytes().rstrip() == config.encode().rstrip()


def test_what_the_user_added_since_stays(served: MemoryHome, user: Path) -> None:
    served.run("connect", "codex", "--yes")
    hooks, config = user / ".codex/hooks.json", user / ".codex/config.toml"
    settings = json.loads(hooks.read_text())
    settings["hooks"]["Stop"].append(OWN_HOOK)
    settings["hooks"]["SessionEnd"][0]["hooks"] += OWN_HOOK["hooks"]
    hooks.write_text(json.dumps(settings, indent=2))
    mine = '\n# About x\n[mcp_servers.x]\ncommand = "x"\n'
    config.write_text(config.read_text() + '\n[mcp_servers.memory-os.tools.memory_forget]\napproval = "ask"\n' + mine)
    served.run("disconnect", "codex")
    assert json.loads(hooks.read_text()) == {"hooks": {"Stop": [OWN_HOOK], "SessionEnd": [OWN_HOOK]}}
    assert config.read_text() == mine


def test_a_server_that_the_user_set_up_is_left_alone(served: MemoryHome, user: Path) -> None:
    mine = json.dumps({"mcpServers": {"memory-os": {"command": "memoryctl", "args": ["mcp"]}}})
    (user / ".claude.json").write_text(mine)
    for command in ("connect", "disconnect"):
        served.run(command, "claude-code", "--yes")
        assert (user / ".claude.json").read_text() == mine


@pytest.mark.parametrize(
    ("agent", "file", "content", "cause"),
    [
        ("claude-code", ".claude.json", b'{\n  "a": 1,\n}', "line 3"),
        ("claude-code", ".claude/settings.json", "{}".encode("utf-16"), "UTF-16"),
        ("gemini-cli", ".gemini/settings.json", b'{"hooks": []}', "hooks"),
        ("gemini-cli", ".gemini/settings.json", b"[" * 100_000, "not valid JSON"),
        ("codex", ".codex/config.toml", b'a = 1\nb = "', "line 2"),
        ("codex", ".codex/config.toml", b'mcp_servers = {x = {command = "x"}}', "by hand"),
    ],
    ids=range(6),
)
def test_settings_that_cannot_be_edited_stay_as_they_are(
    served: MemoryHome, user: Path, agent: str, file: str, content: bytes, cause: str
) -> None:
    (user / file).write_bytes(content)
    before = files_under(user)
    message = served.refusal("connect", agent, "--yes")
    assert cause in message
    assert str(user / file) in message
    assert files_under(user) == before


def test_a_home_of_any_name_stays_one_word(sandbox: Sandbox, user: Path) -> None:
    memory = MemoryHome(sandbox, 'it\'s $(my) "home"')
    memory.run("connect", "claude-code", "--yes", "--profile", "work")
    [group] = json.loads((user / ".claude/settings.json").read_text())["hooks"]["Stop"]
    words = [str(MEMORYCTL), "--home", str(memory.path), "hook", "claude-code", "--profile", "work"]
    assert shlex.split(group["hooks"][0]["command"]) == words
    assert memory.json("status")["problems"] == []


def test_the_agents_own_variable_moves_its_settings(served: MemoryHome, sandbox: Sandbox) -> None:
    for variable, agent, file in (
        ("CODEX_HOME", "codex", "hooks.json"),
        ("CLAUDE_CONFIG_DIR", "claude-code", ".claude.json"),
        ("GEMINI_CLI_HOME", "gemini-cli", ".gemini/settings.json"),
    ):
        sandbox.environment[variable] = str(sandbox.root / agent)
        served.run("connect", agent, "--yes")
        assert (sandbox.root / agent / file).is_file()
        served.run("disconnect", agent)
        assert not (sandbox.root / agent / file).parent.exists()


def test_with_no_name_all_that_are_found_are_offered(served: MemoryHome, user: Path, sandbox: Sandbox) -> None:
    (sandbox.hermes_home / "config.yaml").touch()
    (user / ".codex").rmdir()
    served.run("connect", "--yes")
    assert "memoryos" in (sandbox.hermes_home / "config.yaml").read_text()
    assert served.sql("SELECT client FROM agent_homes") == [("claude-code",), ("gemini-cli",)]


def test_hooks_that_are_gone_or_off_are_a_problem(served: MemoryHome, user: Path) -> None:
    served.run("connect", "claude-code", "--yes")
    path = user / ".claude/settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"disableAllHooks": True}))
    assert "turned off" in served.status()["problems"][0]
    path.write_text("{}")
    assert "Claude Code is not using this memory" in served.attempt("doctor", status=1).stdout


def test_connecting_again_keeps_what_the_user_added_to_our_server(served: MemoryHome, user: Path) -> None:
    codex, gemini = user / ".codex/config.toml", user / ".gemini/settings.json"
    codex.write_text("# é\n")
    served.run("connect", "--yes")
    codex.write_text(codex.read_text() + "enabled = false\n[mcp_servers.memory-os.tools.memory_forget]\nx = 1\n")
    gemini.write_text(gemini.read_text().replace('"args"', '"trust": true, "args"'))
    served.run("connect", "--profile", "work", "--yes")
    server = tomllib.loads(codex.read_text())["mcp_servers"]["memory-os"]
    assert (server["enabled"], server["tools"], server["args"][-1]) == (False, {"memory_forget": {"x": 1}}, "work")
    server = json.loads(gemini.read_text())["mcpServers"]["memory-os"]
    assert (server["trust"], server["args"][-1]) == (True, "work")


def test_comments_that_would_make_the_agent_ignore_the_file_are_named(served: MemoryHome, user: Path) -> None:
    (user / ".claude/settings.json").write_text("// Mine\n{}")
    assert "has comments" in served.refusal("connect", "claude-code", "--yes")


@pytest.mark.parametrize("agent", AGENTS)
def test_disconnecting_leaves_another_memorys_entries(
    served: MemoryHome, sandbox: Sandbox, user: Path, agent: str
) -> None:
    served.run("connect", agent, "--yes")
    before = files_under(user)
    MemoryHome(sandbox, "other").run("disconnect", agent)
    assert files_under(user) == before
