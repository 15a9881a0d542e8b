"""Connecting offers the chat model that Hermes uses, or one of a local Ollama."""

import json
from collections.abc import Iterator
from typing import Any

import pytest
import yaml

from chat_server import KAYAK, KAYAK_SAID, KEY, MODEL, ChatServer, current_facts, teach
from loopback import Reply
from memory_home import MemoryHome
from sandbox import Sandbox

CONNECT = ("connect", "hermes", "--yes")


def listed(name: str, family: str = "llama", **fields: object) -> dict[str, Any]:
    return {"name": name, "model": name, "size": 2_000_000_000, "details": {"family": family}} | fields


EMBEDDER = listed("all-minilm:latest", "bert")
CLOUD = listed("giant:cloud", remote_host="https://models.example", size=384)


@pytest.fixture
def ollama(sandbox: Sandbox) -> Iterator[ChatServer]:
    with ChatServer() as server:
        server.play("ollama")
        server.installed = [EMBEDDER, CLOUD, listed(f"{MODEL}:latest")]
        sandbox.environment["OLLAMA_HOST"] = server.url
        yield server


def set_up_hermes(sandbox: Sandbox, model: object, dotenv: str = "") -> None:
    (sandbox.hermes_home / "config.yaml").write_text(yaml.safe_dump({"model": model}))
    (sandbox.hermes_home / ".env").write_text(dotenv)


def custom(chat: ChatServer, **fields: str) -> dict[str, str]:
    chat.play("openai")
    return {"provider": "custom", "default": MODEL, "base_url": chat.base_url} | fields


def offers(sandbox: Sandbox, home: MemoryHome) -> dict[str, dict[str, Any]]:
    shown = home.run("call", "llm.offers", json.dumps({"hermes_home": str(sandbox.hermes_home)}))
    assert KEY not in shown
    return {offer["id"]: offer for offer in json.loads(shown)["offers"]}


def test_yes_alone_picks_no_model(
    sandbox: Sandbox, ollama: ChatServer, chat: ChatServer, idle_memory: MemoryHome
) -> None:
    set_up_hermes(sandbox, custom(chat, api_key=KEY))
    assert list(offers(sandbox, idle_memory)) == ["hermes", "ollama"]
    said = idle_memory.attempt(*CONNECT).stderr
    assert "--llm" in said
    assert KEY not in said
    assert idle_memory.json("status")["learning"]["mode"] == "rules"
    assert (chat.requests, ollama.prompts, idle_memory.files_holding(KEY)) == ([], [], [])


@pytest.mark.parametrize(
    ("provider", "fields", "dotenv"),
    [
        ("openai", {"provider": "custom", "api_key": KEY}, ""),
        ("openai", {"provider": "custom", "api_key": "${RELAY_KEY}"}, f"RELAY_KEY={KEY}\n"),
        ("openai", {"provider": "custom", "api_key": "${env:RELAY_KEY}"}, f"RELAY_KEY={KEY}\n"),
        ("openai", {"provider": "custom", "key_env": "RELAY_KEY"}, f"RELAY_KEY={KEY}\n"),
        ("anthropic", {"provider": "custom", "api_key": KEY, "api_mode": "anthropic_messages"}, ""),
    ],
    ids=["a key in config.yaml", "a variable", "with env:", "key_env", "Anthropic's dialect"],
)
def test_hermes_s_model_is_taken_with_its_key(
    sandbox: Sandbox, chat: ChatServer, served: MemoryHome, provider: str, fields: dict[str, str], dotenv: str
) -> None:
    chat.play(provider)
    set_up_hermes(sandbox, {"default": MODEL, "base_url": chat.base_url} | fields, dotenv)
    offer = offers(sandbox, served)["hermes"]
    assert (offer["provider"], offer["url"], offer["model"]) == (provider, chat.base_url, MODEL)
    done = served.attempt(*CONNECT, "--llm", "hermes")
    assert KEY not in done.stdout + done.stderr
    teach(served, KAYAK_SAID)
    assert list(current_facts(served)) == [KAYAK["text"]]
    assert served.files_holding(KEY) == ["keys.json"]


# These are only listed, as taking one would put a provider's real address in force.
@pytest.mark.parametrize(
    ("model", "dotenv", "expected"),
    [
        ({"provider": "openrouter", "default": "a/b"}, f"OPENROUTER_API_KEY={KEY}", [("openrouter", "a/b", True)]),
        ({"provider": "anthropic", "default": "c"}, f'export ANTHROPIC_API_KEY="{KEY}"', [("anthropic", "c", True)]),
        ("a/b", f"OPENROUTER_API_KEY={KEY}", [("openrouter", "a/b", True)]),
        ({"provider": "openrouter", "default": "a/b"}, f"# OPENROUTER_API_KEY={KEY}", []),
        ({"provider": "openai-codex", "default": "d"}, "", []),
        ([1, 2], "", []),
    ],
    ids=["OpenRouter", "Anthropic", "a name alone", "no key", "a login", "nonsense"],
)
def test_a_hosted_model_is_offered_as_paid_if_its_key_is_there(
    sandbox: Sandbox, idle_memory: MemoryHome, model: object, dotenv: str, expected: list[tuple[str, str, bool]]
) -> None:
    set_up_hermes(sandbox, model, dotenv)
    found = offers(sandbox, idle_memory).values()
    assert [(offer["provider"], offer["model"], offer["paid"]) for offer in found] == expected


def test_a_key_for_one_provider_is_not_lent_to_a_custom_server(
    sandbox: Sandbox, chat: ChatServer, idle_memory: MemoryHome
) -> None:
    set_up_hermes(sandbox, custom(chat), f"OPENROUTER_API_KEY={KEY}\nANTHROPIC_API_KEY={KEY}\nOPENAI_API_KEY={KEY}\n")
    chat.key = None
    assert offers(sandbox, idle_memory)["hermes"]["url"] == chat.base_url
    idle_memory.run(*CONNECT, "--llm", "hermes")
    idle_memory.run("call", "llm.test")
    assert {request.headers["Authorization"] for request in chat.requests} == {None}


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_ollama_s_local_chat_model_is_taken_without_the_last_key(
    sandbox: Sandbox, ollama: ChatServer, chat: ChatServer, idle_memory: MemoryHome, scheme: str
) -> None:
    sandbox.environment["OLLAMA_HOST"] = ollama.url.replace("http://", scheme)
    set_up_hermes(sandbox, "")
    idle_memory.configure(chat.play("openai"))
    idle_memory.serve()
    expected = {"id": "ollama", "provider": "ollama", "url": ollama.url, "model": f"{MODEL}:latest", "paid": False}
    assert offers(sandbox, idle_memory) == {"ollama": expected}
    idle_memory.run(*CONNECT, "--llm", "ollama")
    teach(idle_memory, KAYAK_SAID)
    assert list(current_facts(idle_memory)) == [KAYAK["text"]]
    assert not any(KEY in str(request.headers) for request in ollama.requests)


@pytest.mark.parametrize(
    "tags",
    [Reply({"models": [EMBEDDER, CLOUD]}), Reply({"models": None}), Reply(b"<html>"), Reply(status=500)],
    ids=["no local chat model", "no model", "another server", "an error"],
)
def test_what_is_not_on_offer_cannot_be_taken(
    sandbox: Sandbox, ollama: ChatServer, idle_memory: MemoryHome, tags: Reply
) -> None:
    set_up_hermes(sandbox, "")
    with ollama.faulty(tags):
        assert offers(sandbox, idle_memory) == {}
        assert "ollama" in idle_memory.refusal("call", "llm.use", '{"id": "ollama"}').lower()
        idle_memory.run(*CONNECT)
    assert idle_memory.run("config", "get", "llm.provider") == "none\n"


def test_a_named_provider_has_its_details_under_providers(
    sandbox: Sandbox, chat: ChatServer, idle_memory: MemoryHome
) -> None:
    chat.play("openai")
    set_up_hermes(sandbox, {}, f"RELAY_KEY={KEY}\n")
    config = {
        "model": {"provider": "custom:relay", "default": MODEL},
        "providers": {"relay": {"base_url": chat.base_url, "key_env": "RELAY_KEY"}},
    }
    (sandbox.hermes_home / "config.yaml").write_text(yaml.safe_dump(config))
    idle_memory.run(*CONNECT, "--llm", "hermes")
    assert MODEL in idle_memory.run("call", "llm.test")
