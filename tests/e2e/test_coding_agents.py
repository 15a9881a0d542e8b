"""The real Codex, Gemini CLI and Claude Code, beside the real Hermes."""

import json
from collections.abc import Iterator

import pytest

from agent_model_server import AgentModelServer
from memory_home import MemoryHome
from real_agents import Agent, ClaudeCode, Codex, GeminiCli
from real_hermes import Hermes
from sandbox import Sandbox

FROM_AGENT = "The staging database of this project listens on port 6543."
FROM_HERMES = "The nightly export of this project is written to the bucket called marmalade."


@pytest.fixture
def agent_model() -> Iterator[AgentModelServer]:
    with AgentModelServer() as server:
        yield server


@pytest.fixture(params=[Codex, GeminiCli, ClaudeCode], ids=lambda kind: kind.name)
def agent(request: pytest.FixtureRequest, sandbox: Sandbox, agent_model: AgentModelServer) -> Agent:
    return request.param(sandbox, agent_model)


def test_what_one_agent_is_told_reaches_the_other(
    agent: Agent, hermes: Hermes, memory: MemoryHome, sandbox: Sandbox
) -> None:
    sandbox.workdir = sandbox.root / "orchard"
    (sandbox.workdir / ".git").mkdir(parents=True)
    memory.run("connect", agent.name, "--yes")

    first = agent.new_session(FROM_AGENT)
    assert first.everything.count("You have a long-term memory") == 1
    assert "6543" in hermes.new_session("Which port does the staging database listen on?").everything
    hermes.new_session(FROM_HERMES)
    assert "marmalade" in agent.new_session("Which bucket is the nightly export written to?").everything

    resumed = agent.resume("Thanks. Is the nightly export's bucket a good one?")
    assert resumed.everything.count("You have a long-term memory") == 1
    assert "Which bucket is the nightly export written to?" in resumed.everything

    assert memory.sql("SELECT client, sum(message_count) FROM sessions GROUP BY 1 ORDER BY 1") == [
        (agent.name, 6),
        ("hermes", 4),
    ]
    assert [(each["name"], each["sessions"]) for each in memory.call("projects.list")["projects"]] == [("orchard", 4)]
    assert memory.status()["problems"] == []
    if agent.name != "gemini-cli":
        report = memory.json("import", agent.home)
        assert (report["added"], report["known"], report["problems"]) == (0, 6, [])


def test_the_agent_calls_our_tools_and_its_transcript_brings_no_copy_back(
    agent: Agent, agent_model: AgentModelServer, served: MemoryHome
) -> None:
    served.tell("earlier", "The spare key is under the fern.")
    served.run("connect", agent.name, "--yes")
    if agent.name != "codex":  # which goes by the annotations
        agent.approved_servers.append("memory-os")
    agent_model.call_tool_next(agent.tool_name("memory-os", "memory_search"), {"query": "spare key"}, "Let me look.")
    request = agent.new_session("Hello there.")
    assert "under the fern" in request.everything
    assert agent.tool_name("memory-os", "memory_check") in request.tools
    assert agent.tool_name("memory-os", "fabric_write") not in request.tools

    if agent.name != "gemini-cli":
        served.run("import", agent.home)
        roles = served.sql("SELECT role FROM messages WHERE session_id = 2 ORDER BY position")
        assert [role for (role,) in roles] == ["user", "assistant", "tool_call", "assistant"]


def test_disconnecting_ends_it(agent: Agent, served: MemoryHome) -> None:
    served.run("connect", agent.name, "--yes")
    served.run("disconnect", agent.name)
    request = agent.new_session(FROM_AGENT)
    assert "long-term memory" not in json.dumps(request.body)
    assert served.count("messages") == 0


def test_the_doctor_knows_until_codex_trusts_the_hooks(
    sandbox: Sandbox, agent_model: AgentModelServer, served: MemoryHome
) -> None:
    codex = Codex(sandbox, agent_model)
    assert "/hooks" in served.attempt("connect", "codex", "--yes").stderr
    codex.trusts_hooks = False
    codex.new_session(FROM_AGENT)
    assert served.count("messages") == 0
    assert "/hooks" in served.attempt("doctor", status=1).stdout

    codex.trusts_hooks = True
    codex.new_session(FROM_AGENT)
    assert served.json("connect", "codex", "--yes")["changes"] == []
    assert served.status()["problems"] == []
    assert served.count("messages") == 4  # the first came by import
