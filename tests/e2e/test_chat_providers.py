"""Each chat provider's dialect, its key, the tally and the daily budget."""

import json

import pytest

from chat_server import (
    CELLO,
    CELLO_SAID,
    KAYAK,
    KAYAK_SAID,
    KEY,
    MODEL,
    PATHS,
    READ,
    WRITTEN,
    ChatServer,
    caught_up,
    current_facts,
    end_with,
    error,
    learning,
    schema_of,
    teach,
    wait_for_learning,
)
from link import request_line
from loopback import Reply, Request
from memory_home import MemoryHome
from sandbox import Sandbox
from waiting import wait_until


@pytest.mark.parametrize("provider", PATHS)
def test_a_provider_teaches_a_fact_and_is_tallied(served: MemoryHome, chat: ChatServer, provider: str) -> None:
    assert learning(served)["mode"] == "rules"
    served.configure(chat.play(provider))
    status = teach(served, KAYAK_SAID)
    assert (status["mode"], status["error"], status["paused"]) == ("model", "", False)
    assert status["model"] == f"{MODEL} ({provider})"
    assert (status["requests_today"], status["tokens_today"], status["daily_tokens"]) == (1, READ + WRITTEN, 200_000)
    assert status["last_success"] > 0

    [request] = chat.requests
    assert set(schema_of(request)["properties"]) == {"facts", "notes"}
    fields = request.json.get("options", request.json)
    assert max(fields.get(limit, 0) for limit in ("max_tokens", "max_completion_tokens", "num_predict")) >= 1000
    assert ("Authorization" in request.headers) == (provider in {"openai", "openrouter"})

    stored = served.call("facts.get", fact_id=current_facts(served)[KAYAK["text"]])
    assert (stored["origin"], stored["said_by"], stored["state"]) == ("model", "user", "current")
    assert [(source["session_id"], source["quote"]) for source in stored["sources"]] == [("s", KAYAK_SAID)]
    assert KAYAK["text"] in served.ask("When do I take the kayak out on the fjord?")["context"]


@pytest.mark.parametrize("provider", PATHS)
def test_the_connection_can_be_tested_without_a_host(idle_memory: MemoryHome, chat: ChatServer, provider: str) -> None:
    idle_memory.configure(chat.play(provider))
    assert json.loads(idle_memory.run("call", "llm.test"))["model"] == f"{MODEL} ({provider})"
    with chat.down():
        assert chat.url.removeprefix("http://") in idle_memory.refusal("call", "llm.test")
    if provider != "llamacpp":  # which has one model, by any name
        idle_memory.configure({"llm.model": "absent"})
        assert "model 'absent' not found" in idle_memory.refusal("call", "llm.test")


def test_quitting_ends_a_test_of_the_connection(served: MemoryHome, chat: ChatServer) -> None:
    served.configure(chat.play("openai"))
    with chat.holding() as held, served.link() as link:
        link.send(request_line("llm.test"))
        wait_until(lambda: held, "the model has been asked")
        served.stop()
        assert "interrupted" in link.receive()["error"]["message"]


@pytest.mark.parametrize(
    ("provider", "unknown"),
    [
        ("openai", ["max_tokens"]),
        ("openai", ["max_completion_tokens", "response_format"]),
        ("openrouter", ["response_format"]),
        ("anthropic", ["output_config"]),
    ],
)
def test_a_field_that_the_server_refuses_is_done_without(
    served: MemoryHome, chat: ChatServer, provider: str, unknown: list[str]
) -> None:
    def refuse(request: Request) -> Reply | None:
        return next((error(400, f"Unsupported parameter: '{name}'") for name in unknown if name in request.json), None)

    served.configure(chat.play(provider))
    with chat.faulty(refuse):
        teach(served, KAYAK_SAID)
    assert list(current_facts(served)) == [KAYAK["text"]]
    plain = chat.requests[-1].json
    assert {"max_tokens", "max_completion_tokens"} & set(plain)
    instructions = plain.get("system") or plain["messages"][0]["content"]
    assert all(f'"{field}"' in instructions for field in ("facts", "notes", "text", "quote"))


def test_the_key_comes_from_our_variable_and_no_provider_s_own_goes_elsewhere(
    sandbox: Sandbox, idle_memory: MemoryHome, chat: ChatServer
) -> None:
    sandbox.environment |= dict.fromkeys(["OPENAI_API_KEY", "OPENROUTER_API_KEY", "ANTHROPIC_API_KEY"], "for-its-host")
    for provider in ("openai", "openrouter", "anthropic"):
        idle_memory.configure(chat.play(provider) | {"llm.api_key": ""})
        idle_memory.refusal("call", "llm.test")
    assert chat.requests
    assert not any("for-its-host" in str(request.headers) for request in chat.requests)

    sandbox.environment["MEMORY_OS_LLM_API_KEY"] = KEY
    idle_memory.run("call", "llm.test")
    assert idle_memory.files_holding(KEY) == []


def test_a_key_that_the_provider_echoes_is_masked(learner: MemoryHome, chat: ChatServer) -> None:
    chat.key = "another"
    end_with(learner, KAYAK_SAID)
    status = learner.wait_for_problem("Incorrect API key")
    shown = [json.dumps(status), learner.run("status"), learner.run("config", "list")]
    assert not any(KEY in text for text in [*shown, learner.refusal("call", "llm.test")])
    learner.stop()
    assert learner.files_holding(KEY) == ["keys.json"]


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_key_does_not_follow_a_redirect(idle_memory: MemoryHome, chat: ChatServer, provider: str) -> None:
    idle_memory.configure(chat.play(provider))
    with ChatServer() as elsewhere:
        elsewhere.play(provider)
        with chat.faulty(lambda request: Reply(status=307, headers={"Location": elsewhere.url + request.path})):
            idle_memory.refusal("call", "llm.test")
        assert KEY in str(chat.requests[0].headers)
        assert elsewhere.requests == []


def test_a_reply_without_counts_is_tallied_by_its_size(learner: MemoryHome, chat: ChatServer) -> None:
    with chat.faulty(lambda request: Reply(chat.answer(request).body | {"usage": None})):
        status = teach(learner, KAYAK_SAID)
    size = len(chat.requests[0].body)
    assert size / 10 < status["tokens_today"] < size


def test_f19_the_budget_stops_the_work_outlives_a_restart_and_can_be_raised(
    learner: MemoryHome, chat: ChatServer
) -> None:
    budget = 12_000
    learner.configure({"llm.daily_tokens": str(budget)})
    chat.facts = [CELLO]
    for number in range(20):
        end_with(learner, f"Sort out crate {number} of the shipment.", session=f"s{number}")
    end_with(learner, CELLO_SAID)
    status = wait_for_learning(learner, lambda now: "budget" in now["error"], "the budget is used up")
    assert budget / 3 < status["tokens_today"] == len(chat.requests) * (READ + WRITTEN) <= budget
    assert status["waiting_messages"] > 0
    assert any("budget" in problem for problem in learner.status()["problems"])

    learner.stop()
    learner.serve()
    learner.run("learn")
    learner.settle()
    assert learning(learner)["requests_today"] == status["requests_today"] == len(chat.requests)

    learner.configure({"llm.daily_tokens": "100000"})
    assert caught_up(learner)["error"] == ""
    assert list(current_facts(learner)) == [CELLO["text"]]
    assert [chat.times_sent(f"crate {number} ") for number in range(20)] == [1] * 20


def room_of(request: Request) -> int:
    fields = request.json.get("options", request.json)
    return max(fields.get(limit, 0) for limit in ("max_tokens", "max_completion_tokens", "num_predict"))


@pytest.mark.parametrize(
    ("provider", "asked"),
    [
        ("openai", {"reasoning_effort": "low", "store": False}),
        ("openrouter", {"reasoning": {"effort": "low"}}),
        ("ollama", {"think": False}),
        ("llamacpp", {"chat_template_kwargs": {"enable_thinking": False}}),
        ("anthropic", {}),
    ],
)
def test_a_model_that_reasons_its_room_away_gets_more(
    served: MemoryHome, chat: ChatServer, provider: str, asked: dict[str, object]
) -> None:
    served.configure(chat.play(provider))
    chat.script.append(chat.completion(None if provider == "anthropic" else "", "length"))
    status = teach(served, KAYAK_SAID)
    first, second = chat.requests
    assert asked.items() <= first.json.items()
    assert room_of(second) >= 2 * room_of(first)
    assert (status["error"], status["tokens_today"]) == ("", 2 * (READ + WRITTEN))
    assert KAYAK["text"] in current_facts(served)


def test_a_field_that_the_server_does_not_know_is_dropped(served: MemoryHome, chat: ChatServer) -> None:
    served.configure(chat.play("openai"))
    chat.script.append(error(400, "Unsupported parameter: 'reasoning_effort' is not supported with this model."))
    assert teach(served, KAYAK_SAID)["error"] == ""
    assert {"reasoning_effort", "store"} & set(chat.requests[-1].json) == {"store"}


@pytest.mark.parametrize(("finish", "cause"), [("stop", "empty answer"), ("length", "on reasoning")])
def test_the_connection_test_fails_on_an_empty_answer(
    idle_memory: MemoryHome, chat: ChatServer, finish: str, cause: str
) -> None:
    idle_memory.configure(chat.play("openai"))
    chat.script.extend([chat.completion("<think>Hm.</think>", finish)] * 2)
    assert cause in idle_memory.refusal("call", "llm.test")


def test_a_402_with_retry_after_passes(served: MemoryHome, chat: ChatServer) -> None:
    served.configure(chat.play("openrouter"))
    chat.script.append(error(402, "Too much is in flight", retry_after="1", code=402))
    assert teach(served, KAYAK_SAID)["paused"] is False
    assert KAYAK["text"] in current_facts(served)
