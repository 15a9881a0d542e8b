"""`memoryctl mcp`, through the official client and line by line."""

import contextlib
import json
import os
import subprocess
from collections.abc import AsyncIterator, Callable
from typing import Any

import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS

from chat_server import teach
from link import request_line
from memory_home import MEMORYCTL, MemoryHome
from sandbox import Sandbox
from together_server import TogetherServer
from waiting import HANG_GUARD

FACT = "My cat is called Biscuit."
QUESTION = "What is my cat called?"
PING = request_line("ping", "last")

Connect = Callable[..., contextlib.AbstractAsyncContextManager[Client]]


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


@pytest.fixture
def connect(sandbox: Sandbox, idle_memory: MemoryHome) -> Connect:
    """Opens a client. The home's own fixture ends any host that the server starts."""

    @contextlib.asynccontextmanager
    async def open_client(*options: str, mode: str = "auto") -> AsyncIterator[Client]:
        arguments = ["--home", str(idle_memory.path), "mcp", *options]
        server = StdioServerParameters(command=str(MEMORYCTL), args=arguments, env=sandbox.environment)
        async with Client(server, mode=mode, read_timeout_seconds=HANG_GUARD) as client:
            yield client

    return open_client


async def call(client: Client, tool: str, **arguments: object) -> dict[str, Any]:
    """Return a tool's result, after checking that its forms agree."""
    result = await client.call_tool(tool, arguments)
    [content] = result.content
    assert json.loads(content.text) == result.structured_content
    assert result.is_error is ("error" in result.structured_content)
    return result.structured_content


async def recalled(client: Client, query: str = QUESTION) -> str:
    return (await call(client, "memory_recall", query=query))["context"]


async def names(client: Client) -> set[str]:
    return {tool.name for tool in (await client.list_tools()).tools}


def exchange(sandbox: Sandbox, home: MemoryHome, lines: bytes) -> list[dict[str, Any]]:
    """Return all that the server prints before it exits. A host that kept its pipes open would hang this."""
    command = [MEMORYCTL, "--home", home.path, "mcp"]
    printed = subprocess.check_output(command, input=lines, env=sandbox.environment, timeout=HANG_GUARD)
    replies = [json.loads(line) for line in printed.splitlines()]
    assert all(reply["jsonrpc"] == "2.0" for reply in replies)
    return replies


def handshake(version: str = HANDSHAKE_PROTOCOL_VERSIONS[-1]) -> bytes:
    about = {"protocolVersion": version, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    return request_line("initialize", 0, **about) + b'{"jsonrpc": "2.0", "method": "notifications/initialized"}\n'


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy", *MODERN_PROTOCOL_VERSIONS])
async def test_a_client_gets_the_table_and_shares_the_memory(connect: Connect, served: MemoryHome, mode: str) -> None:
    served.tell("s", "The spare key hangs behind the boiler.")
    async with connect(mode=mode) as client:
        tools = {tool.name: (tool.description, tool.input_schema) for tool in (await client.list_tools()).tools}
        assert tools.pop("memory_recall")[1]["required"] == ["query"]
        assert tools.pop("memory_remember")[1]["required"] == ["text"]
        table = served.call("tools.list")["tools"]
        assert tools == {tool["name"]: (tool["description"], tool["parameters"]) for tool in table}

        assert "behind the boiler" in await recalled(client, "Where does the spare key hang?")
        remembered = await call(client, "memory_remember", text=FACT)
        assert remembered["status"] == "remembered"
        assert "summary" in (await call(client, "fabric_write", type="note", content="No title."))["error"]
        with pytest.raises(MCPError, match="no_such_tool") as unknown:
            await client.call_tool("no_such_tool", {})
        assert unknown.value.code == -32602
    injected = [(item["source"], item["id"]) for item in served.ask(QUESTION)["candidates"] if item["injected"]]
    assert injected == [("facts", remembered["fact_id"])]


@pytest.mark.anyio
async def test_f51_the_reply_says_that_a_fact_is_held(connect: Connect, served: MemoryHome) -> None:
    teach(served, "We use Celery for background jobs.")
    async with connect() as client:
        text = "We use Procrastinate for background jobs now, instead of Celery"
        reply = await call(client, "memory_remember", text=text)
    assert reply["status"] == served.call("facts.get", fact_id=reply["fact_id"])["state"] == "held"
    assert "disagrees with fact 1" in reply["note"]


@pytest.mark.anyio
async def test_recall_repeats_itself_and_keeps_to_its_budget(connect: Connect, served: MemoryHome) -> None:
    served.tell("s", FACT)
    async with connect() as client:
        first = await call(client, "memory_recall", query=QUESTION)
        assert any("Biscuit" in item["text"] for item in first["items"])
        assert await recalled(client) == first["context"]
        budget = len(first["context"]) - 1
        assert len((await call(client, "memory_recall", query=QUESTION, budget_chars=budget))["context"]) <= budget
        assert await recalled(client, "Which tide table covers Brest?") == ""
        assert "query" in (await call(client, "memory_recall"))["error"]
        assert "text" in (await call(client, "memory_remember", text=" "))["error"]
    assert QUESTION in json.dumps(served.call("traces.list"))


@pytest.mark.anyio
async def test_a_long_text_is_remembered_whole_and_masked(connect: Connect, served: MemoryHome) -> None:
    secret = "sk-test-0123456789abcdefghij"
    steps = "\n".join(f"Step {number}: tighten bolt {number} of the gantry." for number in range(300))
    async with connect() as client:
        result = await call(client, "memory_remember", text=f"{steps}\nAPI_KEY={secret}\nZoë's périscope 🐈 goes last.")
        assert result["ref"].startswith("default:")
        assert "Zoë's périscope 🐈" in await recalled(client, "When does Zoë's périscope go on?")
    [entry] = (served.path / "fabric").glob("*.md")
    assert steps in entry.read_text()
    assert served.files_holding(secret) == []


@pytest.mark.anyio
async def test_the_options_set_the_scope(connect: Connect, served: MemoryHome) -> None:
    task = {"type": "task", "summary": "Oil the hinges", "content": "All four.", "status": "open", "assigned_to": "bo"}
    async with connect("--agent", "ada", "--project", "gate") as ada, connect("--agent", "bo") as bo:
        await call(ada, "fabric_write", **task)
        [pending] = (await call(bo, "fabric_pending"))["open_tasks"]
        assert (pending["agent"], pending["project_id"]) == ("ada", "gate")
        await call(ada, "memory_remember", text=FACT)
        assert "Biscuit" in await recalled(bo)
    for option, value in (("--profile", "work"), ("--user", "telegram:42")):
        async with connect(option, value) as client:
            assert await recalled(client) == ""
            await call(client, "memory_remember", text="My parrot is called Admiral.")
        assert "Admiral" in served.ask("What is my parrot called?", **{option.lstrip("-"): value})["context"]
    async with connect("--profile", "work") as client:
        assert "ref" in await call(client, "memory_remember", text="My parrot is called Admiral. " * 30)
    assert "Admiral" not in served.ask("What is my parrot called?")["context"]


@pytest.mark.anyio
async def test_the_training_group_appears_once_it_is_on(connect: Connect, served: MemoryHome) -> None:
    with TogetherServer() as together:
        served.configure({"training.url": together.base_url})
        async with connect() as client:
            assert "fabric_train" not in await names(client)
            assert "training.enabled" in (await call(client, "fabric_train"))["error"]
            served.configure(together.settings())
            assert "fabric_train" in await names(client)
            assert (await call(client, "fabric_models"))["models"] == []


@pytest.mark.anyio
async def test_it_starts_one_host_that_outlives_it(connect: Connect, idle_memory: MemoryHome) -> None:
    async with connect() as first, connect() as second:
        await call(first, "memory_remember", text=FACT)
        assert "Biscuit" in await recalled(second)
        pid = idle_memory.status()["pid"]
    assert idle_memory.status().items() >= {"host": "serve", "pid": pid}.items()


@pytest.mark.anyio
async def test_it_follows_a_restart_and_replaces_a_dead_host(connect: Connect, served: MemoryHome) -> None:
    async with connect() as client:
        await call(client, "memory_remember", text=FACT)
        served.stop()
        restarted = served.serve()
        assert "Biscuit" in await recalled(client)
        assert served.status()["pid"] == restarted.pid
        served.crash()
        assert "Biscuit" in await recalled(client)


def test_the_host_is_detached_from_the_client(sandbox: Sandbox, idle_memory: MemoryHome) -> None:
    remember = request_line("tools/call", name="memory_remember", arguments={"text": FACT})
    _, reply = exchange(sandbox, idle_memory, handshake() + remember)
    assert reply["result"]["structuredContent"]["status"] == "remembered"
    assert os.getsid(idle_memory.status()["pid"]) != os.getsid(0), "clients kill their server's whole group"


def test_the_handshake_agrees_on_a_version(sandbox: Sandbox, served: MemoryHome) -> None:
    for version in (*HANDSHAKE_PROTOCOL_VERSIONS, "1999-01-01"):
        [reply] = exchange(sandbox, served, handshake(version))
        agreed = version if version in HANDSHAKE_PROTOCOL_VERSIONS else HANDSHAKE_PROTOCOL_VERSIONS[-1]
        assert reply["result"]["protocolVersion"] == agreed
        assert "tools" in reply["result"]["capabilities"]
        assert reply["result"]["serverInfo"].keys() >= {"name", "version"}


def test_a_bad_line_gets_an_error_and_the_next_its_answer(sandbox: Sandbox, served: MemoryHome) -> None:
    bad = [
        (b"not json\n", None, -32700),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "pi\n', None, -32700),
        (b'"\xff\xfe"\n', None, -32700),
        (b"[]\n", None, -32600),
        (b'{"jsonrpc": "2.0", "id": 2, "method": 7}\n', 2, -32600),
        (request_line("resources/subscribe", "three"), "three", -32601),
        (request_line("forget", 4, text="cat"), 4, -32601),  # the socket's methods are not on offer
        (request_line("tools/call", 5), 5, -32602),
        (request_line("tools/call", 6, name="memory_recall", arguments="cat"), 6, -32602),
    ]
    _, *errors, last = exchange(sandbox, served, handshake() + b"".join(line for line, _, _ in bad) + PING)
    assert [(reply.get("id"), reply["error"]["code"]) for reply in errors] == [(key, code) for _, key, code in bad]
    assert (last["id"], "result" in last) == ("last", True)


def test_an_endless_line_is_dropped(sandbox: Sandbox, served: MemoryHome) -> None:
    huge = request_line("tools/call", name="memory_remember", arguments={"text": "cat " * (5 << 20)})
    _, refused, last = exchange(sandbox, served, handshake() + huge + PING)
    assert "error" in refused or refused["result"]["isError"]
    assert (last["id"], "result" in last) == ("last", True)


def test_only_requests_are_answered_however_their_lines_end(sandbox: Sandbox, served: MemoryHome) -> None:
    quiet = (
        b'{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 9}}\n'
        b'{"jsonrpc": "2.0", "method": "notifications/unheard_of"}\n'
        b'{"jsonrpc": "2.0", "id": 9, "result": {}}\n\n'
    )
    windows = request_line("ping", 2**53 - 1).replace(b"\n", b"\r\n")
    replies = exchange(sandbox, served, handshake() + quiet + windows + PING.rstrip())
    assert [(reply["id"], "result" in reply) for reply in replies] == [(0, True), (2**53 - 1, True), ("last", True)]
