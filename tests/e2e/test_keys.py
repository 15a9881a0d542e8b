"""API keys reach their own server and nothing else."""

import json
import stat

import pytest

from embedding_server import EmbeddingServer
from loopback import Reply
from memory_home import MemoryHome
from notes import PILLS, finds
from qdrant_server import QdrantServer, failure
from sandbox import Sandbox

# In no form that the rules for secrets would know.
KEY = "plum-orchard-seventeen"
QDRANT_KEY = "quince-harbour-eleven"


@pytest.mark.parametrize("name", ["embedding.api_key", "qdrant.api_key"])
def test_a_key_is_kept_apart_and_never_shown(idle_memory: MemoryHome, name: str) -> None:
    assert "(set)" not in idle_memory.run("config", "get", name)
    done = idle_memory.attempt("config", "set", name, "-", stdin=f"{KEY}\n")
    assert KEY not in done.stdout + done.stderr
    assert idle_memory.files_holding(KEY) == ["keys.json"]
    assert stat.S_IMODE((idle_memory.path / "keys.json").stat().st_mode) == 0o600
    assert idle_memory.run("config", "get", name) == "(set)\n"
    assert idle_memory.json("config", "list")[name] == "(set)"
    assert KEY not in idle_memory.run("config", "list")

    assert KEY not in idle_memory.refusal("config", "set", name, f"{KEY}\r\nX-Other: 1")
    idle_memory.run("config", "set", name, "")
    assert idle_memory.files_holding(KEY) == []


@pytest.mark.parametrize("name", ["embedding.url", "qdrant.url"])
def test_a_url_with_a_password_is_refused(idle_memory: MemoryHome, name: str) -> None:
    message = idle_memory.refusal("config", "set", name, f"https://me:{KEY}@models.example/v1")
    assert name in message
    assert KEY not in message
    assert idle_memory.files_holding(KEY) == []


def test_keys_come_from_the_environment_unless_set(
    embedder: EmbeddingServer, qdrant: QdrantServer, sandbox: Sandbox, idle_memory: MemoryHome
) -> None:
    embedder.key, qdrant.key = KEY, QDRANT_KEY
    sandbox.environment |= {"MEMORY_OS_EMBEDDING_API_KEY": KEY, "QDRANT_API_KEY": QDRANT_KEY}
    idle_memory.be_patient()
    idle_memory.configure(embedder.settings() | qdrant.settings())
    idle_memory.serve()
    idle_memory.tell("s", PILLS.text)
    idle_memory.wait_for_vectors()
    assert finds(idle_memory, PILLS)
    assert idle_memory.files_holding(KEY) + idle_memory.files_holding(QDRANT_KEY) == []
    assert not any(QDRANT_KEY in str(request.headers) for request in embedder.requests)
    assert not any(KEY in str(request.headers) for request in qdrant.requests)

    embedder.key, qdrant.key = "second-key", "third-key"
    assert "401" in idle_memory.refusal("call", "embedding.test")
    assert "401" in idle_memory.refusal("call", "qdrant.test")
    idle_memory.configure({"embedding.api_key": embedder.key, "qdrant.api_key": qdrant.key})
    idle_memory.wait_for_vectors()
    assert finds(idle_memory, PILLS)


def test_openai_s_key_goes_to_no_other_host(
    embedder: EmbeddingServer, sandbox: Sandbox, idle_memory: MemoryHome
) -> None:
    sandbox.environment["OPENAI_API_KEY"] = KEY
    idle_memory.configure(embedder.settings())
    idle_memory.run("call", "embedding.test")
    assert {request.headers["Authorization"] for request in embedder.requests} == {None}


def test_a_key_does_not_follow_a_redirect(embedder: EmbeddingServer, idle_memory: MemoryHome) -> None:
    idle_memory.configure({"embedding.api_key": KEY} | embedder.settings())
    with EmbeddingServer() as elsewhere:
        elsewhere.key = "another"
        with embedder.faulty(Reply(status=307, headers={"Location": f"{elsewhere.url}/v1/embeddings"})):
            idle_memory.refusal("call", "embedding.test")
        assert embedder.requests[0].headers["Authorization"] == f"Bearer {KEY}"
        assert not any(KEY in str(request.headers) for request in elsewhere.requests)


def traces_of_the_key(home: MemoryHome, test_method: str) -> list[str]:
    """Provoke the error in every way, and return whatever quotes the key."""
    home.tell("s", PILLS.text)
    home.wait_for_problem("Incorrect API key")
    shown = [json.dumps(home.ask(PILLS.by_keyword)), home.run("status"), home.refusal("call", test_method)]
    home.stop()
    return [text for text in shown if KEY in text] + home.files_holding(KEY)


def test_a_key_that_the_embedder_echoes_is_masked(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    hybrid.configure({"embedding.api_key": KEY})
    hybrid.settle()
    embedder.key = "another"
    assert traces_of_the_key(hybrid, "embedding.test") == ["keys.json"]


def test_a_key_that_qdrant_echoes_is_masked(hybrid: MemoryHome, qdrant: QdrantServer) -> None:
    with qdrant.faulty(lambda request: failure(403, f"Incorrect API key {request.headers['api-key']}")):
        hybrid.configure({"qdrant.api_key": KEY} | qdrant.settings())
        assert traces_of_the_key(hybrid, "qdrant.test") == ["keys.json"]


def test_a_key_goes_only_to_the_server_that_it_was_stored_for(embedder: EmbeddingServer, served: MemoryHome) -> None:
    embedder.key = KEY
    served.configure({"embedding.api_key": KEY} | embedder.settings())
    served.call("embedding.test")
    with EmbeddingServer() as other:
        warning = served.attempt("config", "set", "embedding.url", other.settings()["embedding.url"]).stderr
        served.call("embedding.test")
        assert {request.headers["Authorization"] for request in other.requests} == {None}
        assert all(f"was stored for {embedder.url}" in text for text in (warning, served.run("status")))
    served.configure(embedder.settings())
    served.call("embedding.test")


@pytest.mark.parametrize("part", ["llm", "embedding", "qdrant", "training"])
def test_a_key_of_an_earlier_version_is_bound_before_its_url_changes(idle_memory: MemoryHome, part: str) -> None:
    idle_memory.configure({f"{part}.url": "https://first.example/v1"})
    (idle_memory.path / "keys.json").write_text(json.dumps({f"{part}.api_key": KEY}))
    idle_memory.configure({f"{part}.url": "https://FIRST.example:443/other"})
    assert idle_memory.run("config", "get", f"{part}.api_key") == "(set)\n"
    idle_memory.configure({f"{part}.url": "http://first.example/v1"})
    assert idle_memory.run("config", "get", f"{part}.api_key") == "(set for https://first.example)\n"
