"""The socket, as another program sees it."""

import contextlib
import json
import socket
import stat
from collections.abc import Iterator
from pathlib import Path

import pytest

from history import MARCH_10_2024
from link import request_line
from memory_home import MemoryHome
from sandbox import Sandbox

FACT = "My cat is called Biscuit."
QUESTION = "What is my cat called?"
TURN = {"session_id": "s", "user_message": FACT, "assistant_response": "Noted."}
PROMPT = {"session_id": "other", "user_message": QUESTION}
LONGEST_LINE = 16 * 1024 * 1024
PARSE_ERROR, INVALID_REQUEST, NO_SUCH_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602


@pytest.fixture(scope="module")
def empty(tmp_path_factory: pytest.TempPathFactory) -> Iterator[MemoryHome]:
    """One host for all the tests that store nothing."""
    with contextlib.closing(Sandbox(tmp_path_factory.mktemp("empty"))) as sandbox:
        home = MemoryHome(sandbox)
        home.serve()
        yield home
        home.stop()


def test_status(served: MemoryHome) -> None:
    served.tell("s", FACT)
    served.settle()
    status = served.call("status")
    assert served.run("--version").split()[-1] == status["version"]
    assert (status["protocol"], status["host"], status["search_level"]) == (1, "serve", "lexical")
    assert status["jobs"].items() >= {"pending": 0, "failed": 0}.items()
    counts = {"sessions": 1, "messages": 2, "facts": 0, "fabric_entries": 0, "wiki_pages": 0}
    assert status["counts"].items() >= counts.items()
    assert status["counts"]["passages"] > 0


def test_the_hooks_and_the_trace_of_an_injection(served: MemoryHome) -> None:
    assert served.call("post_llm_call", **TURN, timestamp=MARCH_10_2024) == {"stored": True}
    assert served.call("on_session_end", session_id="s") == {}
    assert isinstance(served.call("on_session_start", session_id="other", client="hermes")["context"], str)

    recalled = served.call("pre_llm_call", **PROMPT)
    assert FACT in recalled["context"]
    assert "2024-03-10" in recalled["context"]
    item = recalled["items"][0]
    assert (item["source"], item["text"]) == ("sessions", FACT)
    assert item["score"] > 0

    trace = served.call("traces.get", trace_id=recalled["trace_id"])
    assert trace["context"] == recalled["context"]
    assert trace["search_level"] in {"lexical", "sqlite"}
    assert trace["timings_ms"]
    assert all(each.keys() >= {"source", "id", "text", "score", "injected", "reason"} for each in trace["candidates"])
    assert [each["id"] for each in trace["candidates"] if each["injected"]] == [i["id"] for i in recalled["items"]]


def test_nothing_relevant_is_an_empty_context_with_a_trace(empty: MemoryHome) -> None:
    recalled = empty.call("pre_llm_call", **PROMPT)
    assert (recalled["context"], recalled["items"]) == ("", [])
    assert empty.call("traces.get", trace_id=recalled["trace_id"])["candidates"] == []


def test_the_budget_is_in_code_points(served: MemoryHome) -> None:
    served.tell("s", f"{FACT} {'🐈 ' * 150}")
    for budget in (0, 1, 60, 150, 300, 600):
        recalled = served.call("pre_llm_call", session_id=f"b{budget}", user_message=QUESTION, budget_chars=budget)
        assert len(recalled["context"]) <= budget
    assert "Biscuit" in recalled["context"]


def test_past_the_deadline_nothing_counts_as_injected(served: MemoryHome) -> None:
    served.tell("s", FACT)
    assert served.call("pre_llm_call", **PROMPT, deadline_ms=0)["context"] == ""
    assert FACT in served.call("pre_llm_call", **PROMPT)["context"]


def test_a_turn_id_is_stored_once_in_each_session(served: MemoryHome) -> None:
    turns = [("a", "1"), ("a", "1"), ("a", "2"), ("b", "1")]
    assert [served.tell(name, FACT, turn_id=turn)["stored"] for name, turn in turns] == [True, False, True, True]
    assert served.count("messages") == 6


def test_rewound_retracts_the_last_turn(served: MemoryHome) -> None:
    served.tell("s", FACT)
    served.tell("s", "My dog is called Waffle.")
    assert served.call("on_session_end", session_id="s", rewound=True) == {}
    assert served.transcript("s") == [FACT, "Noted."]
    assert served.results(query="Waffle") == []


def test_no_hook_needs_an_earlier_one(empty: MemoryHome) -> None:
    for flags in ({}, {"compacted": True}, {"rewound": True}):
        assert empty.call("on_session_end", session_id="never seen", **flags) == {}


def test_the_search_tool(served: MemoryHome) -> None:
    tools = {tool["name"]: tool for tool in served.call("tools.list")["tools"]}
    assert all(tool.keys() >= {"description", "parameters", "group"} for tool in tools.values())
    assert tools["memory_search"]["parameters"]["properties"].keys() >= {"query", "source", "limit", "around"}

    served.tell("old", FACT, timestamp=MARCH_10_2024)
    served.tell("new", "My dog is called Waffle.")
    found = served.call("tools.call", name="memory_search", arguments={"query": "Biscuit"}, session_id="other")
    assert found["count"] == len(found["results"])
    assert found["results"][0].items() >= {"source": "sessions", "text": FACT, "session_id": "old"}.items()
    assert [each["text"] for each in served.results(around=found["results"][0]["id"])] == [FACT, "Noted."]
    assert [each["session_id"] for each in served.results()] == ["new", "old"]
    assert len(served.results(query="cat dog", limit=1)) == 1
    assert served.results(query="Biscuit", source="wiki") == []


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("no_such_tool", {}, "no_such_tool"),
        ("memory_search", {"query": ["cat"]}, "query"),
        ("memory_search", {"query": "cat", "source": "diary"}, "source"),
        ("memory_search", {"query": "cat", "limit": -1}, "limit"),
        ("memory_search", {"around": 987654}, "987654"),
    ],
)
def test_a_tools_failure_is_in_its_result(empty: MemoryHome, name: str, arguments: dict, cause: str) -> None:
    assert cause in empty.call("tools.call", name=name, arguments=arguments)["error"]


def test_the_search_tool_takes_the_blanks_that_models_fill_in(empty: MemoryHome) -> None:
    blanks = {"query": "cat", "source": "", "platform": "", "around": 0, "limit": "", "offset": ""}
    assert empty.call("tools.call", name="memory_search", arguments=blanks) == {"results": [], "count": 0}


def test_forget_and_reindex(served: MemoryHome) -> None:
    served.tell("s", FACT)
    served.tell("s", "My dog is called Waffle.")
    assert served.call("forget", text="biscuit", dry_run=True)["removed"] == 1
    found = served.results(query="Biscuit")[0]
    assert served.call("forget", source=found["source"], id=found["id"])["removed"] == 2

    assert served.call("jobs.run", name="reindex") == {}
    served.settle()
    assert served.results(query="Biscuit") == []
    assert "Waffle" in served.search("dog")


def test_content_parts(served: MemoryHome) -> None:
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "iVBORw0KGgo" * 500}}
    served.call("post_llm_call", **TURN | {"user_message": [image, {"type": "text", "text": FACT}]})
    question = [{"type": "text", "text": QUESTION}, image]
    assert FACT in served.call("pre_llm_call", session_id="a", user_message=question)["context"]
    assert served.call("pre_llm_call", session_id="b", user_message=[image])["context"] == ""
    served.stop()
    assert served.files_holding("iVBORw0KGgo") == []


def test_text_cut_inside_an_emoji_or_holding_a_nul_is_stored(served: MemoryHome) -> None:
    turn = TURN | {"user_message": f"\ud83d \x00 {FACT}"}
    with served.link() as link:
        link.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "post_llm_call", "params": turn}).encode() + b"\n")
        assert link.receive()["result"] == {"stored": True}
    assert FACT in served.call("pre_llm_call", **PROMPT)["context"]


def test_unknown_parameters_are_ignored(served: MemoryHome) -> None:
    extra = {"from_the_future": {"a": [1]}, "scope": {"project": "p", "agent": "a", "galaxy": 7}}
    assert served.call("post_llm_call", **TURN, **extra)["stored"]
    assert FACT in served.call("pre_llm_call", **PROMPT, **extra)["context"]
    for method in ("status", "tools.list", "on_session_start", "on_session_end"):
        served.call(method, session_id="s", **extra)


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (b"hello", PARSE_ERROR, "JSON"),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "sta', PARSE_ERROR, "JSON"),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "\xff\xfe"}', PARSE_ERROR, "UTF"),
        pytest.param(b"[" * 100_000, PARSE_ERROR, "nested", id="deep"),
        (b"[]", INVALID_REQUEST, "object"),
        (b'{"id": 1, "method": "status"}', INVALID_REQUEST, "jsonrpc"),
        (b'{"jsonrpc": "2.0", "id": 1}', INVALID_REQUEST, "method"),
        (b'{"jsonrpc": "2.0", "id": {}, "method": "status"}', INVALID_REQUEST, "id"),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "no.such"}', NO_SUCH_METHOD, "no.such"),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "status", "params": [1]}', INVALID_PARAMS, "params"),
    ],
)
def test_a_bad_line_is_named_and_the_connection_goes_on(empty: MemoryHome, line: bytes, code: int, cause: str) -> None:
    with empty.link() as link:
        link.send(line + b"\n")
        reply = link.receive()
        assert reply.keys() == {"jsonrpc", "id", "error"}
        assert reply["error"]["code"] == code
        assert cause in reply["error"]["message"]
        assert link.call("status")["protocol"] == 1


@pytest.mark.parametrize(
    ("method", "params", "cause"),
    [
        ("on_session_start", {}, "session_id"),
        ("on_session_end", {"session_id": " "}, "session_id"),
        ("on_session_end", {"session_id": "s", "rewound": "false"}, "rewound"),
        ("pre_llm_call", {"session_id": "s"}, "user_message"),
        ("pre_llm_call", PROMPT | {"user_message": 5}, "user_message"),
        ("pre_llm_call", PROMPT | {"budget_chars": -1}, "budget_chars"),
        ("pre_llm_call", PROMPT | {"deadline_ms": "soon"}, "deadline_ms"),
        ("post_llm_call", PROMPT, "assistant_response"),
        ("post_llm_call", TURN | {"timestamp": "yesterday"}, "timestamp"),
        ("post_llm_call", TURN | {"timestamp": MARCH_10_2024 * 1000}, "timestamp"),
        ("post_llm_call", TURN | {"turn_id": []}, "turn_id"),
        ("post_llm_call", TURN | {"scope": "work"}, "scope"),
        ("post_llm_call", TURN | {"scope": {"user": ""}}, "scope.user"),
        ("post_llm_call", TURN | {"scope": {"profile": ["work"]}}, "scope.profile"),
        ("tools.call", {"arguments": {}}, "name"),
        ("tools.call", {"name": "memory_search", "arguments": "cat"}, "arguments"),
        ("traces.get", {}, "trace_id"),
        ("traces.get", {"trace_id": 987654}, "987654"),
        ("forget", {}, "text"),
        ("forget", {"text": " "}, "text"),
        ("forget", {"id": 1}, "source"),
        ("forget", {"source": "sessions", "id": 987654}, "987654"),
        ("forget", {"text": "cat", "dry_run": "yes"}, "dry_run"),
        ("jobs.run", {"name": "polish"}, "polish"),
        ("import.start", {"path": "state.db"}, "absolute"),
    ],
)
def test_a_bad_parameter_is_named_and_nothing_stored(empty: MemoryHome, method: str, params: dict, cause: str) -> None:
    with empty.link() as link:
        link.send(request_line(method, "mine", **params))
        reply = link.receive()
        assert (reply["id"], reply["error"]["code"]) == ("mine", INVALID_PARAMS)
        assert cause in reply["error"]["message"]
        assert link.call("status")["counts"]["messages"] == 0


def test_pipelined_requests_are_answered_in_order_under_their_ids(empty: MemoryHome) -> None:
    ids = [0, -1, "", "é", 2**53 + 1, *range(1, 50)]
    with empty.link() as link:
        link.send(b"".join(request_line("status", each) for each in ids))
        assert [link.receive()["id"] for _ in ids] == ids


def test_blank_lines_and_notifications_get_no_reply(empty: MemoryHome) -> None:
    with empty.link() as link:
        link.send(b'\n\r\n{"jsonrpc": "2.0", "method": "status"}\n{"jsonrpc": "2.0", "id": 7, "method": "status"}\r\n')
        assert link.receive()["id"] == 7


def test_a_line_split_inside_a_character_holds_up_nobody(served: MemoryHome) -> None:
    line = request_line("post_llm_call", **TURN | {"user_message": "Сервер стоит в Казани"})
    cut = line.index("Казани".encode()) + 1
    with served.link() as link:
        link.send(line[:cut])
        assert served.count("messages") == 0
        link.send(line[cut:])
        assert link.receive()["result"] == {"stored": True}
    assert served.transcript("s")[0] == "Сервер стоит в Казани"


@pytest.mark.parametrize("ending", [b"\n", b""], ids=["newline", "no newline"])
def test_a_client_that_has_finished_sending_gets_its_replies(empty: MemoryHome, ending: bytes) -> None:
    with empty.link() as link:
        link.send(request_line("status", 1) + request_line("status", 2).rstrip() + ending)
        link.socket.shutdown(socket.SHUT_WR)
        assert [link.receive()["id"], link.receive()["id"]] == [1, 2]


def test_clients_that_leave_early_do_no_harm(empty: MemoryHome) -> None:
    for data in (b"", request_line("post_llm_call", **TURN)[:-10], request_line("tools.list") * 100):
        with empty.link() as link:
            link.send(data)
    assert empty.count("messages") == 0


def test_a_line_over_16_mib_is_dropped(empty: MemoryHome) -> None:
    with empty.link() as link:
        link.send(request_line("status").rstrip().ljust(LONGEST_LINE) + b"\n")
        assert "result" in link.receive()
        for size in (LONGEST_LINE + 1, 2 * LONGEST_LINE):
            link.send(request_line("post_llm_call", **TURN).rstrip().ljust(size) + b"\n")
            assert "16 MiB" in link.receive()["error"]["message"]
            assert link.call("status")["counts"]["messages"] == 0


@pytest.mark.parametrize("name", ["memory", "a long path/" * 15 + "память"], ids=["short", "long"])
def test_the_socket_is_private_and_placed_by_the_home_alone(sandbox: Sandbox, name: str) -> None:
    home = MemoryHome(sandbox, name)
    assert MemoryHome(sandbox, name + "2").socket_path != home.socket_path
    for variable in ("HOME", "TMPDIR", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "MEMORY_OS_HOME"):
        sandbox.environment[variable] = str(sandbox.workdir)
    sandbox.environment["LANG"] = "C"
    assert home.run("socket-path").strip() == home.socket_path

    home.path.chmod(0o755)
    try:
        home.serve()
        assert home.tell("s", FACT)["stored"]
        socket_file = Path(home.socket_path)
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (home.path, socket_file.parent, socket_file)]
        assert modes == [0o700, 0o700, 0o600]
    finally:
        home.stop()
