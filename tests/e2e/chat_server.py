"""A chat model behind five providers' APIs. It complains of any request that the provider would refuse or misread."""

import json
import re
from collections.abc import Callable
from typing import Any

from loopback import Loopback, Reply, Request
from memory_home import MemoryHome

MODEL = "test-chat"
KEY = "damson-meadow-forty"  # in no form that the rules for secrets would know
READ, WRITTEN = 700, 41  # the tokens that each reply reports

# What llm.url ends in, and what follows it.
PATHS = {
    "openai": ("/v1", "/chat/completions"),
    "openrouter": ("/api/v1", "/chat/completions"),
    "anthropic": ("", "/v1/messages"),
    "ollama": ("", "/api/chat"),
    "llamacpp": ("", "/v1/chat/completions"),
}
# Reasoning models refuse a temperature, so OpenAI and Anthropic get none.
_FIELDS = {
    "openai": {"response_format", "max_completion_tokens", "max_tokens", "store", "reasoning_effort"},
    "openrouter": {"response_format", "max_tokens", "temperature", "provider", "reasoning"},
    "anthropic": {"system", "max_tokens", "output_config"},
    "ollama": {"format", "options", "think", "keep_alive"},
    "llamacpp": {"response_format", "max_tokens", "temperature", "seed", "chat_template_kwargs"},
}
_OLLAMA_OPTIONS = {"num_ctx", "num_predict", "temperature", "seed", "repeat_penalty", "top_k", "top_p"}

Content = str | dict[str, Any] | None


def fact(text: str, quote: str, **fields: object) -> dict[str, Any]:
    return {"text": text, "quote": quote, "category": "general", "entities": [], "replaces": 0, "sure": True} | fields


def note(kind: str, summary: str, quote: str, **fields: str) -> dict[str, str]:
    return {"kind": kind, "summary": summary, "context": "", "action": "", "outcome": "", "quote": quote} | fields


# Only a chat model learns from these, since we take nothing from an errand.
KAYAK_SAID = "Remind me to take my own kayak out on the fjord again, as every Sunday."
KAYAK = fact("The user takes their own kayak out on the fjord every Sunday", KAYAK_SAID)
CELLO_SAID = "Remind me to rest my left wrist after twenty years of playing the cello."
CELLO = fact("The user has been playing the cello for twenty years", "twenty years of playing the cello")


def prompt_of(request: Request) -> str:
    """Return the user message, which has the transcript and the known facts."""
    return request.json["messages"][-1]["content"]


def schema_of(request: Request) -> dict[str, Any] | None:
    body = request.json
    openai = body.get("response_format", {}).get("json_schema", {}).get("schema")
    return openai or body.get("output_config", {}).get("format", {}).get("schema") or body.get("format")


def error(status: int, message: str, retry_after: str | None = None, **fields: object) -> Reply:
    headers = {"Retry-After": retry_after} if retry_after else {}
    return Reply({"error": {"message": message} | fields}, status, headers)


class ChatServer(Loopback):
    """Answers with `content`, or else with those of `facts` and `notes` whose quotes it finds in the prompt."""

    def __init__(self) -> None:
        super().__init__()
        self.provider = "openai"
        self.key: str | None = None
        self.facts: list[dict[str, Any]] = [KAYAK, CELLO]
        self.notes: list[dict[str, str]] = []
        self.content: Content | Callable[[str], Content] = None
        self.script: list[Reply] = []  # given in turn, before any other answer
        self.installed: list[dict[str, Any]] = []  # what Ollama lists

    @property
    def base_url(self) -> str:
        return self.url + PATHS[self.provider][0]

    @property
    def prompts(self) -> list[str]:
        return [prompt_of(request) for request in self.requests if request.method == "POST"]

    def play(self, provider: str) -> dict[str, str]:
        """Become a provider, and return its settings. It comes last, so that its default address is never in force."""
        self.provider, self.key = provider, KEY if provider in {"openai", "openrouter", "anthropic"} else None
        return {"llm.url": self.base_url, "llm.model": MODEL, "llm.api_key": self.key or "", "llm.provider": provider}

    def times_sent(self, text: str) -> int:
        return sum(text in json.dumps(request.json, ensure_ascii=False) for request in self.requests if request.body)

    def answer(self, request: Request) -> Reply:
        if (self.provider, request.method, request.path) == ("ollama", "GET", "/api/tags"):
            return Reply({"models": self.installed})
        assert (request.method, request.path) == ("POST", "".join(PATHS[self.provider]))
        self._check(request)
        header, scheme = ("x-api-key", "") if self.provider == "anthropic" else ("Authorization", "Bearer ")
        given = request.headers.get(header, "")
        if self.key and given != scheme + self.key:
            return error(401, f"Incorrect API key provided: {given.removeprefix(scheme)}")
        if (name := request.json["model"]) not in {MODEL, f"{MODEL}:latest"} and self.provider != "llamacpp":
            message = f"model '{name}' not found"
            return Reply({"error": message}, 404) if self.provider == "ollama" else error(404, message)
        if self.script:
            return self.script.pop(0)
        prompt = prompt_of(request)
        content = self.content(prompt) if callable(self.content) else self.content
        if content is None:
            known = {"facts": self.facts, "notes": self.notes}
            content = {kind: [item for item in items if item["quote"] in prompt] for kind, items in known.items()}
        return self.completion(content if isinstance(content, str) else json.dumps(content))

    def completion(self, text: str | None, finish: str = "stop", **extra: object) -> Reply:
        """Wrap a text as the provider does. `extra` goes into the message."""
        message = {"role": "assistant", "content": text} | extra
        if self.provider == "ollama":
            counts = {"prompt_eval_count": READ, "eval_count": WRITTEN}
            return Reply({"model": MODEL, "message": message, "done": True, "done_reason": finish} | counts)
        if self.provider == "anthropic":
            thinking = {"type": "thinking", "thinking": '{"facts": []}', "signature": "c2ln"}
            cached = {"cache_read_input_tokens": 200, "cache_creation_input_tokens": None}
            message |= {
                "type": "message",
                "model": MODEL,
                "content": [thinking] if text is None else [thinking, {"type": "text", "text": text}],
                "stop_reason": {"stop": "end_turn", "length": "max_tokens"}.get(finish, finish),
                "usage": {"input_tokens": READ - 200, "output_tokens": WRITTEN} | cached,
            }
            return Reply(message)
        usage = {"prompt_tokens": READ, "completion_tokens": WRITTEN, "total_tokens": READ + WRITTEN}
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return Reply({"object": "chat.completion", "model": MODEL, "choices": [choice], "usage": usage})

    def _check(self, request: Request) -> None:
        body = request.json
        assert request.headers.get_content_type() == "application/json"
        assert set(body) <= {"model", "messages", "stream"} | _FIELDS[self.provider], set(body)
        assert body.get("stream", self.provider == "ollama") is False, "only Ollama streams unless told not to"
        assert all(set(message) == {"role", "content"} and message["content"].strip() for message in body["messages"])
        roles = [message["role"] for message in body["messages"]]
        assert roles == ["user"] or (roles == ["system", "user"] and self.provider != "anthropic"), roles
        {"anthropic": _check_anthropic, "ollama": _check_ollama}.get(self.provider, _check_chat_completion)(request)
        if schema := schema_of(request):
            assert schema["type"] == "object"
            _check_strict(schema)


def _check_chat_completion(request: Request) -> None:
    body = request.json
    assert "x-api-key" not in request.headers
    assert not {"max_tokens", "max_completion_tokens"} <= set(body)
    match body.get("response_format"):
        case {"type": "json_schema", "json_schema": {"name": name, "schema": dict(), "strict": True}}:
            assert re.fullmatch(r"[\w-]{1,64}", name, re.ASCII)
        case {"type": "json_object"}:
            assert "json" in json.dumps(body["messages"]).lower(), "JSON mode must be asked for in words too"
        case other:
            assert other is None, other


def _check_anthropic(request: Request) -> None:
    assert request.headers["anthropic-version"] == "2023-06-01"
    assert "Authorization" not in request.headers
    assert request.json["max_tokens"] > 0
    if config := request.json.get("output_config"):
        assert config["format"] == {"type": "json_schema", "schema": schema_of(request)}


def _check_ollama(request: Request) -> None:
    options = request.json["options"]
    assert set(options) <= _OLLAMA_OPTIONS, options
    assert options["num_predict"] > 0
    needed = len(json.dumps(request.json["messages"], ensure_ascii=False).encode()) / 4 + options["num_predict"]
    assert options.get("num_ctx", 4096) >= needed, "Ollama cuts what does not fit, without a word"


def _check_strict(schema: dict[str, Any]) -> None:
    """The part of JSON Schema that both OpenAI and Anthropic enforce."""
    assert set(schema) <= {"type", "description", "enum", "items", "properties", "required", "additionalProperties"}
    if schema["type"] == "array":
        _check_strict(schema["items"])
    elif schema["type"] == "object":
        assert schema["additionalProperties"] is False
        assert sorted(schema["required"]) == sorted(schema["properties"])
        for part in schema["properties"].values():
            _check_strict(part)


def learning(home: MemoryHome) -> dict[str, Any]:
    return home.status()["learning"]


def wait_for_learning(home: MemoryHome, condition: Callable[[dict[str, Any]], object], what: str) -> dict[str, Any]:
    """Return the learning part of the first settled status in which it meets the condition."""
    return home.wait_for(lambda now: condition(now["learning"]) and not now["jobs"]["pending"], what)["learning"]


def caught_up(home: MemoryHome) -> dict[str, Any]:
    return wait_for_learning(home, lambda now: not now["waiting_messages"], "the model has read everything")


def end_with(home: MemoryHome, said: str, reply: str = "Noted.", session: str = "s", **params: object) -> None:
    """Have a turn, and hint that it is time to learn."""
    home.tell(session, said, reply, **params)
    home.call("on_session_end", session_id=session, **params)


def teach(home: MemoryHome, said: str, reply: str = "Noted.", session: str = "s", **params: object) -> dict[str, Any]:
    end_with(home, said, reply, session, **params)
    return caught_up(home)


def current_facts(home: MemoryHome, **scope: str) -> dict[str, int]:
    """Return the facts' ids by their texts."""
    listed = home.call("tools.call", name="fact_store", arguments={"action": "list", "limit": 100}, scope=scope)
    return {each["content"]: each["fact_id"] for each in listed["facts"]}
