"""How the built-in model gets into the user's cache."""

import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from hub_server import GRAPH, HubServer
from loopback import Reply
from memory_home import MemoryHome
from notes import PILLS, finds
from real_models import MINILM_ONNX, MULTILINGUAL, Model
from sandbox import Sandbox, files_under
from waiting import wait_until

SOME = 5_000_000  # bytes of the graph


@pytest.fixture
def hub(sandbox: Sandbox) -> Iterator[HubServer]:
    with HubServer() as server:
        sandbox.environment["HF_ENDPOINT"] = server.url
        del sandbox.environment["HF_HUB_OFFLINE"]
        yield server


@pytest.fixture
def home(hub: HubServer, idle_memory: MemoryHome) -> MemoryHome:  # noqa: ARG001 - the hub must be in the environment
    """A home with the default settings, but for patience."""
    (idle_memory.path / "settings.json").unlink()
    idle_memory.be_patient()
    return idle_memory


@pytest.fixture
def part(sandbox: Sandbox) -> Path:
    return sandbox.model_cache / MINILM_ONNX.name / f"{GRAPH}.part"


@pytest.fixture
def go_on(hub: HubServer) -> Iterator[threading.Event]:
    """The hub pauses partway through the graph until this is set."""
    event = threading.Event()

    def with_a_pause(content: bytes) -> Iterator[bytes]:
        yield content[:SOME]
        event.wait()
        yield content[SOME:]

    hub.send_graph = with_a_pause
    yield event
    event.set()


def is_cached(cache: Path, model: Model = MINILM_ONNX) -> bool:
    folder = cache / model.name
    return not list(folder.rglob("*.part")) and all(
        (folder / name).read_bytes() == model.file(name).read_bytes() for name in model.files
    )


def test_recall_is_by_keyword_while_the_download_shows_its_progress(
    home: MemoryHome, hub: HubServer, sandbox: Sandbox, go_on: threading.Event
) -> None:
    home.serve()
    home.tell("s", PILLS.text)
    status = home.wait_for(lambda now: now["meaning"]["downloaded_bytes"] > SOME / 2, "the download has begun")
    total = sum(MINILM_ONNX.file(name).stat().st_size for name in MINILM_ONNX.files)
    assert status["meaning"]["downloaded_bytes"] < status["meaning"]["download_bytes"] == total
    assert status["jobs"]["pending"] > 0
    assert (status["search_level"], status["problems"]) == ("lexical", [])
    assert "download" in status["search_level_reason"].lower()
    assert PILLS.text in home.ask(PILLS.by_keyword)["context"]

    go_on.set()
    home.settle()
    assert finds(home, PILLS)
    assert MINILM_ONNX.name in home.meaning()["model"]
    assert is_cached(sandbox.model_cache)

    home.stop()
    hub.requests.clear()
    home.serve()
    home.settle()
    assert finds(home, PILLS)
    assert hub.requests == []


@pytest.mark.parametrize("leave", [MemoryHome.stop, MemoryHome.crash])
def test_the_next_host_resumes_a_download(
    home: MemoryHome, hub: HubServer, part: Path, go_on: threading.Event, leave: Callable[[MemoryHome], None]
) -> None:
    home.serve()
    wait_until(lambda: part.exists() and part.stat().st_size > SOME / 2, "some of the graph is on disk")
    leave(home)
    kept = part.stat().st_size
    go_on.set()
    home.serve()
    home.wait_for_vectors()
    assert hub.graph_ranges() == [None, f"bytes={kept}-"]


@pytest.mark.parametrize("honours_range", [True, False])
def test_a_cut_connection_is_taken_up_again(
    home: MemoryHome, hub: HubServer, sandbox: Sandbox, honours_range: bool
) -> None:
    hub.honours_range = honours_range
    hub.send_graph = lambda content: iter([content[:SOME] if len(hub.graph_ranges()) == 1 else content])
    home.serve()
    assert home.wait_for_vectors()["problems"] == []
    first, second = hub.graph_ranges()
    assert first is None
    assert second.startswith("bytes=")
    assert is_cached(sandbox.model_cache)


@pytest.mark.parametrize("left", ["wrong", "whole", "too long"])
def test_any_leftover_part_ends_in_the_right_file(home: MemoryHome, sandbox: Sandbox, left: str) -> None:
    good = MINILM_ONNX.file("tokenizer.json").read_bytes()
    part = sandbox.model_cache / MINILM_ONNX.name / "tokenizer.json.part"
    part.parent.mkdir(parents=True)
    part.write_bytes({"wrong": b"?" * 1000, "whole": good, "too long": good + b"?"}[left])
    home.serve()
    home.wait_for_vectors()
    assert is_cached(sandbox.model_cache)


def test_a_file_with_the_wrong_checksum_is_not_used(home: MemoryHome, hub: HubServer, sandbox: Sandbox) -> None:
    altered = Reply(MINILM_ONNX.file("tokenizer.json").read_bytes().replace(b'"tablet"', b'"tablex"'))
    with hub.faulty(lambda request: altered if request.path.endswith("tokenizer.json") else None):
        home.serve()
        assert home.wait_for_problem("checksum")["search_level"] == "lexical"
        assert list(sandbox.model_cache.rglob("tokenizer.json")) == []
    assert home.wait_for_vectors()["problems"] == []
    assert is_cached(sandbox.model_cache)


def test_a_model_that_is_damaged_in_the_cache_is_fetched_again(home: MemoryHome, sandbox: Sandbox, part: Path) -> None:
    part.parent.mkdir(parents=True)
    part.with_suffix("").write_bytes(bytes(MINILM_ONNX.file(GRAPH).stat().st_size))
    home.serve()
    assert home.wait_for_vectors()["problems"] == []
    assert is_cached(sandbox.model_cache)


def test_a_missing_file_is_reported_and_asked_for_again(home: MemoryHome, hub: HubServer) -> None:
    with hub.faulty(Reply(b"Entry not found", 404)):
        home.serve()
        assert home.wait_for_problem("404")["search_level"] == "lexical"
    assert home.wait_for_vectors()["problems"] == []


def test_offline_nothing_is_fetched_and_the_status_says_why(home: MemoryHome, hub: HubServer, sandbox: Sandbox) -> None:
    sandbox.environment["HF_HUB_OFFLINE"] = "1"
    home.serve()
    home.settle()
    assert home.status()["search_level"] == "lexical"
    assert "HF_HUB_OFFLINE" in home.status()["search_level_reason"]
    assert hub.requests == []


def test_a_command_does_not_download(home: MemoryHome, hub: HubServer) -> None:
    home.run("call", "post_llm_call", f'{{"session_id":"s", "user_message":"{PILLS.text}", "assistant_response":""}}')
    assert PILLS.text in home.run("recall", PILLS.by_keyword)
    assert PILLS.text in home.run("search", "tablets")
    assert home.json("status")["search_level_reason"]
    assert hub.requests == []


def test_two_homes_share_one_download_in_the_xdg_cache(
    home: MemoryHome, other_home: MemoryHome, hub: HubServer, sandbox: Sandbox, go_on: threading.Event
) -> None:
    sandbox.environment["XDG_CACHE_HOME"] = str(sandbox.root / "cache")
    other_home.configure({"embedding.provider": "builtin"})
    home.serve()
    wait_until(hub.graph_ranges, "the first home is downloading")
    other_home.serve()
    other_home.wait_for(lambda now: now["search_level"] == "lexical", "the second home has started")
    go_on.set()
    assert [each.wait_for_vectors()["problems"] for each in (home, other_home)] == [[], []]
    assert hub.graph_ranges() == [None]
    assert is_cached(sandbox.root / "cache/memory-os/models")
    assert files_under(sandbox.model_cache) == {}


def test_the_multilingual_model_is_fetched_and_recalls_across_languages(home: MemoryHome, sandbox: Sandbox) -> None:
    home.configure({"embedding.model": "multilingual"})
    home.serve()
    home.tell("s", PILLS.text)
    home.tell("t", "Мой велосипед украли возле вокзала.")
    home.wait_for_vectors()
    assert [each.name for each in sandbox.model_cache.iterdir() if each.is_dir()] == [MULTILINGUAL.name]
    assert home.call("embedding.test")["multilingual"] is True
    for prompt in ("Welche Tabletten hat mein Arzt gegen Bluthochdruck verschrieben?", "医生给我开了什么高血压的药"):
        assert [each["text"] for each in home.call("recall", text=prompt)["items"]][:1] == [PILLS.text]
    assert "велосипед" in home.ask("Where was my bicycle stolen?")["context"]
    assert home.ask("Wie viele Monde hat der Jupiter?")["context"] == ""
    home.stop()
    for name in MULTILINGUAL.files:
        (sandbox.model_cache / MULTILINGUAL.name / name).unlink()  # half a gigabyte that pytest would keep
