"""Which tools a connection is offered."""

import json
import tarfile

import pytest

from link import request_line
from memory_home import MemoryHome
from real_hermes import Hermes
from sample_memory import HOMES
from waiting import wait_until

EVERYDAY = {"memory_search", "memory_check", "memory_forget", "fact_store", "fact_feedback", "wiki_read"}


def plugin_tools(hermes: Hermes) -> set[str]:
    return {tool["name"] for tool in json.loads((hermes.home / "plugins/memoryos/tools.json").read_text())}


def mcp_tools(memory: MemoryHome, *options: str) -> dict[str, dict[str, object]]:
    reply = json.loads(memory.attempt("mcp", *options, stdin=request_line("tools/list").decode()).stdout)
    return {tool["name"]: tool for tool in reply["result"]["tools"]}


def test_a_new_connection_gets_the_everyday_tools(hermes: Hermes, memory: MemoryHome) -> None:
    ours = [tool for tool in hermes.new_session("Hello.").body["tools"] if tool["function"]["name"] != "memory"]
    assert {tool["function"]["name"] for tool in ours} == EVERYDAY
    assert len(json.dumps(ours)) < 4000
    assert set(mcp_tools(memory, "--hooked")) == EVERYDAY | {"memory_remember"}
    tools = mcp_tools(memory)
    assert set(tools) == EVERYDAY | {"memory_remember", "memory_recall"}
    assert len(json.dumps([tool | {"annotations": 0} for tool in tools.values()], separators=(",", ":"))) < 4000
    assert "error" not in memory.call("tools.call", name="fabric_brief")


@pytest.mark.parametrize(
    ("choice", "added"),
    [("wiki", {"wiki_write"}), ("fabric", {"fabric_write"}), ("all", {"wiki_write", "fabric_write"})],
)
def test_a_setting_adds_the_other_groups(hermes: Hermes, idle_memory: MemoryHome, choice: str, added: set[str]) -> None:
    idle_memory.run("connect", "hermes", "--yes")
    idle_memory.configure({"tools.groups": choice})
    assert plugin_tools(hermes) & {"wiki_write", "fabric_write"} == added


def test_a_hand_off_brings_the_fabrics_tools(hermes: Hermes, memory: MemoryHome) -> None:
    task = {"type": "task", "summary": "Prune", "content": "The pears.", "status": "open", "assigned_to": "default"}
    memory.call("tools.call", name="fabric_write", arguments=task, scope={"agent": "codex"})
    wait_until(lambda: "fabric_pending" in plugin_tools(hermes), "the plugin has them")
    assert "fabric_pending" in mcp_tools(memory, "--hooked")


def test_a_released_connection_keeps_its_tools(hermes: Hermes, idle_memory: MemoryHome) -> None:
    with tarfile.open(HOMES / "format-7.tar.gz") as archive:
        archive.extractall(idle_memory.path)
    idle_memory.sql(f"INSERT INTO hermes_homes VALUES ('{hermes.home}', 'default', 1)")
    idle_memory.serve()
    idle_memory.run("connect", "hermes", "--yes")
    assert plugin_tools(hermes) > EVERYDAY | {"wiki_write", "fabric_write"}
    assert "wiki_write" in mcp_tools(idle_memory)
    assert "wiki_write" not in mcp_tools(idle_memory, "--hooked")
    idle_memory.configure({"tools.groups": "everyday"})
    assert plugin_tools(hermes) == EVERYDAY


def test_annotations_say_what_a_tool_can_do(served: MemoryHome) -> None:
    served.configure({"training.enabled": "true"})
    hints = {name: tool["annotations"] for name, tool in mcp_tools(served).items()}
    assert hints["memory_search"] == {"readOnlyHint": True, "openWorldHint": False}
    assert hints["memory_remember"] == {"readOnlyHint": False, "destructiveHint": False, "openWorldHint": False}
    assert {name for name, hint in hints.items() if hint.get("destructiveHint")} > {"memory_forget", "fact_store"}
    assert {name for name, hint in hints.items() if hint["openWorldHint"]} == {
        "fabric_train",
        "fabric_train_status",
        "fabric_eval",
    }


def test_check_is_a_tool_that_keeps_to_its_scope(served: MemoryHome) -> None:
    served.tell("s1", "We decided to use Postgres for the ledger, not MongoDB.")
    call = {"name": "memory_check", "arguments": {"action": "Move the ledger to MongoDB"}}
    [found, *_] = served.call("tools.call", **call)["results"]
    assert (found["kind"], "Postgres" in found["text"]) == ("decision", True)
    assert served.call("tools.call", **call, scope={"user": "telegram:7"})["results"] == []
