import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fake_host import TOOL, FakeHost, HermesHome, fail, reply, take_turn
from memoryos.wire import MAX_LINE_BYTES

LOAD_AS_HERMES_DOES = """
import json
from plugins.memory import load_memory_provider
provider = load_memory_provider("memoryos")
print(json.dumps([provider.name, provider.is_available(), provider.get_tool_schemas()]))
"""


def test_hermes_loads_it_while_the_host_is_down(home: HermesHome, host: FakeHost) -> None:
    host.stop()
    environment = {"PATH": os.environ["PATH"], "HOME": str(home.path), "HERMES_HOME": str(home.path)}
    output = subprocess.check_output([sys.executable, "-c", LOAD_AS_HERMES_DOES], env=environment, cwd="/", timeout=60)
    assert json.loads(output) == ["memoryos", True, [TOOL]]


def test_every_request_says_who_and_where(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider(platform="telegram", user_id="7", user_name="Ana", chat_type="dm")
    assert provider.system_prompt_block() == "recalled"
    assert provider.prefetch("Where is the key?", session_id="") == "recalled"
    provider.sync_turn("Where is the key?", "Under the fern.", session_id="s1", messages=[], later_addition=1)
    assert json.loads(provider.handle_tool_call("memory_search", {"query": "key"})) == {"context": "recalled"}
    provider.on_session_end([])

    methods = [request["method"] for request in host.requests]
    assert methods == ["on_session_start", "pre_llm_call", "post_llm_call", "tools.call", "on_session_end"]
    start, recall, turn, tool, end = (request["params"] for request in host.requests)
    common = {"session_id": "s1", "platform": "telegram", "scope": {"profile": "default", "user": "telegram:7"}}
    common |= {"client": "hermes"}
    assert start == common
    assert 0 < recall.pop("deadline_ms") < 1500
    assert recall == common | {"user_message": "Where is the key?"}
    assert turn.pop("turn_id")
    assert turn.pop("timestamp")
    assert turn == common | {
        "user_message": "Where is the key?",
        "assistant_response": "Under the fern.",
        "author": "Ana",
    }
    assert tool == common | {"name": "memory_search", "arguments": {"query": "key"}}
    assert end == common


def test_profiles_in_one_process_keep_their_own_connection(folder: Path, home: HermesHome, host: FakeHost) -> None:
    for provider in [home.provider(), HermesHome(folder / "work", host.path, "work").provider()]:
        provider.prefetch("What is my salary?")
    assert [params["scope"]["profile"] for params in host.params("pre_llm_call")] == ["default", "work"]


def test_a_second_yes_is_a_new_turn(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    take_turn(provider, "yes")
    take_turn(provider, "yes")
    take_turn(home.provider(), "yes")
    assert len({params["turn_id"] for params in host.params("post_llm_call")}) == 3


@pytest.mark.parametrize(("reason", "parents"), [("new_session", []), ("resume", []), ("branch", ["s1"])])
def test_only_a_branch_names_its_parent(home: HermesHome, host: FakeHost, reason: str, parents: list[str]) -> None:
    provider = home.provider()
    provider.on_session_switch("s2", parent_session_id="s1", reset=reason == "new_session", reason=reason)
    provider.prefetch("Where is the key?")
    assert [params["parent_session_id"] for params in host.params("on_session_start")] == parents
    assert {request["params"]["session_id"] for request in host.requests} == {"s2"}


@pytest.mark.parametrize("new_id", ["s1", "s2"])
def test_compaction_is_reported_for_the_compacted_session(home: HermesHome, host: FakeHost, new_id: str) -> None:
    provider = home.provider()
    provider.on_session_switch(new_id, parent_session_id="s1", reason="compression")
    take_turn(provider, "Go on.")
    notice, turn = (request["params"] for request in host.requests)
    assert (notice["session_id"], notice["compacted"], turn["session_id"]) == ("s1", True, new_id)


def test_undos_walk_back_through_stored_and_interrupted_turns(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    take_turn(provider, "first")
    provider.on_turn_start(2, "second")  # interrupted, then typed again
    take_turn(provider, "second")
    for _ in range(4):
        provider.on_session_switch("s1", rewound=True)

    first, second = (params["turn_id"] for params in host.params("post_llm_call"))
    undone = [params.get("turn_id") for params in host.params("on_session_end") if params["rewound"]]
    assert undone[1] not in {first, second, None}
    assert undone == [second, undone[1], first, None]


def test_a_bot_s_turn_is_marked(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    for is_bot in (True, False):
        provider.sync_turn("I live in Graz", "Noted.", turn_author={"is_bot": is_bot})
    assert [turn.get("bot") for turn in host.params("post_llm_call")] == [True, None]


def test_a_turn_undone_before_its_sync_is_not_stored(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    provider.on_turn_start(1, "oops")
    provider.on_session_switch("s1", rewound=True)
    provider.sync_turn("oops", "Noted.")
    take_turn(provider, "oops")
    assert host.said() == ["oops"]


def test_a_late_sync_is_not_taken_for_the_turn_after_it(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    provider.on_turn_start(1, "finished")
    provider.on_turn_start(2, "interrupted")
    provider.sync_turn("finished", "Noted.")
    provider.on_session_switch("s1", rewound=True)
    assert host.params("on_session_end")[0]["turn_id"] != host.params("post_llm_call")[0]["turn_id"]


def test_an_image_turn_can_be_undone(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    provider.on_turn_start(1, "")
    provider.sync_turn("[1 image] look", "A fern.")
    provider.on_session_switch("s1", rewound=True)
    assert host.params("on_session_end")[0]["turn_id"] == host.params("post_llm_call")[0]["turn_id"]


def test_an_undo_after_resume_does_not_reach_into_the_session_before(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    take_turn(provider, "first")
    provider.on_session_switch("s2", parent_session_id="s1", reason="resume")
    provider.sync_turn("late", "Noted.", session_id="s1")
    provider.on_session_switch("s2", rewound=True)
    [undo] = host.params("on_session_end")
    assert (undo["session_id"], undo.get("turn_id")) == ("s2", None)


@pytest.mark.parametrize("unit", ["word ", "\x01", "杭州"])
def test_a_huge_turn_keeps_both_ends_and_fits_the_line(
    home: HermesHome, host: FakeHost, unit: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("memoryos.provider.TURN_WAIT", 30)
    take_turn(home.provider(), f"start {unit * 4_000_000} end")
    [turn] = host.params("post_llm_call")
    assert MAX_LINE_BYTES / 2 < host.longest_line < MAX_LINE_BYTES
    assert (turn["user_message"][:5], turn["user_message"][-3:]) == ("start", "end")
    assert turn["assistant_response"] == "Noted."


def test_a_lone_surrogate_does_not_cost_the_turn(home: HermesHome, host: FakeHost) -> None:
    take_turn(home.provider(), "caf\udce9 at nine")
    assert host.said() == ["caf? at nine"]


def test_a_failed_tool_call_is_an_error_object(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    host.behaviour = fail(-32602)
    assert json.loads(provider.handle_tool_call("memory_search", {})) == {"error": "made-up failure"}
    for query in (float("nan"), "x" * MAX_LINE_BYTES):
        assert json.loads(provider.handle_tool_call("memory_search", {"query": query}))["error"]
    assert len(host.requests) == 1


@pytest.mark.parametrize("body", [{}, {"result": None}, {"result": {"context": 7}}, {"error": "no"}])
def test_a_malformed_reply_injects_nothing(home: HermesHome, host: FakeHost, body: dict[str, object]) -> None:
    host.behaviour = reply(**body)
    given = home.provider().prefetch("Where is the key?")
    assert given == "" or given.startswith("Notice, to be passed on")


def test_a_damaged_installation_never_raises_and_recovers(home: HermesHome) -> None:
    connection = home.plugin / "connection.json"
    intact = connection.read_text()
    connection.write_text("{}")
    (home.plugin / "tools.json").unlink()
    provider = home.provider()
    assert provider.is_available()
    assert provider.get_tool_schemas() == []
    assert provider.system_prompt_block() == ""
    assert "damaged" in provider.prefetch("Where is the key?")
    assert json.loads(provider.handle_tool_call("memory_search", {}))["error"]
    take_turn(provider, "hello")
    provider.on_session_switch("s1", rewound=True)
    provider.on_session_end([])
    provider.shutdown()

    connection.write_text(intact)
    assert provider.prefetch("Where is the key?") == "recalled"
