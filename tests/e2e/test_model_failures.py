"""A chat model that rambles, refuses, runs out of credit or goes away."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Callable

import pytest

from chat_server import (
    CELLO,
    CELLO_SAID,
    KAYAK,
    KAYAK_SAID,
    KEY,
    READ,
    WRITTEN,
    ChatServer,
    caught_up,
    current_facts,
    end_with,
    error,
    learning,
    prompt_of,
    schema_of,
    teach,
    wait_for_learning,
)
from loopback import Reply
from memory_home import MemoryHome
from waiting import wait_until

WHOLE = json.dumps({"facts": [KAYAK], "notes": []})
BOTH = json.dumps({"facts": [KAYAK, CELLO]})
UNTIDY = {
    "thinking and a fence": f"<think>{{hm}}</think>\n```json\n{WHOLE}\n```",
    "a draft in the thinking": f"<think>{json.dumps({'facts': [CELLO]})} No.</think>{WHOLE}",
    "braces in the prose": f"About {{travel}}: {WHOLE} Anything else :-}}",
    "cut in a quote": BOTH[: BOTH.index(CELLO["quote"]) + 20],
    "items of the wrong type": json.dumps({"facts": [None, 7, [], {"text": 1}, KAYAK], "notes": "none"}),
    "fields left out": json.dumps({"facts": [{"text": KAYAK["text"], "quote": KAYAK_SAID}]}),
}


@pytest.mark.parametrize("content", UNTIDY.values(), ids=UNTIDY)
def test_f18_whole_items_of_an_untidy_reply_are_kept(learner: MemoryHome, chat: ChatServer, content: str) -> None:
    chat.content = content
    status = teach(learner, f"{KAYAK_SAID} {CELLO_SAID}")
    assert list(current_facts(learner)) == [KAYAK["text"]]
    assert (status["failed_messages"], status["error"]) == (0, "")


@pytest.mark.parametrize(
    ("said", "content", "kept"),
    [
        ("Likes trains, that is me all over.", 'About {travel}: {"facts":["likes trains","hates boats"]}', "trains"),
        ("Guess who owns a kayak and lives in Oslo.", '{"facts":["owns a kayak","lives in Os', "owns a kayak"),
    ],
)
def test_f18_a_bare_string_needs_the_user_s_words(
    learner: MemoryHome, chat: ChatServer, said: str, content: str, kept: str
) -> None:
    chat.content = content
    teach(learner, said)
    [text] = current_facts(learner)
    assert kept in text
    assert "Os" not in text


def test_f18_no_facts_is_a_success(learner: MemoryHome, chat: ChatServer) -> None:
    chat.content = '{"facts":[]}'
    status = teach(learner, KAYAK_SAID)
    assert (len(chat.requests), status["failed_messages"], status["error"]) == (1, 0, "")
    assert current_facts(learner) == {}


def test_f18_a_useless_reply_is_a_failure_that_is_shown_paid_for_and_can_be_retried(
    learner: MemoryHome, chat: ChatServer
) -> None:
    useless = [
        chat.completion("I could not find any {facts} here."),
        chat.completion(None, refusal="I cannot help with that."),
        chat.completion('{"facts":[{"text":"The user takes', finish="length"),
    ]
    with chat.faulty(lambda _: useless[len(chat.requests) - 1]):
        status = teach(learner, KAYAK_SAID)
    assert (len(chat.requests), status["failed_messages"], status["last_success"]) == (3, 2, 0)
    assert status["tokens_today"] == 3 * (READ + WRITTEN)
    assert status["error"]
    assert any(status["error"] in problem for problem in learner.status()["problems"])

    assert teach(learner, CELLO_SAID)["failed_messages"] == 2
    assert list(current_facts(learner)) == [CELLO["text"]]
    learner.run("learn")
    wait_for_learning(learner, lambda now: not now["failed_messages"] + now["waiting_messages"], "it is tried again")
    assert set(current_facts(learner)) == {KAYAK["text"], CELLO["text"]}
    assert (chat.times_sent(CELLO_SAID), learner.status()["problems"]) == (1, [])


SPEND_CAP = {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}
HOPELESS = {
    "402": ("openrouter", error(402, "Insufficient credits", code=402)),
    "402 inside a 200": ("openrouter", error(200, "Insufficient credits", code=402)),
    "403": ("openai", error(403, "Not available in this region")),
    "404": ("ollama", Reply({"error": "no such model"}, 404)),
    "quota": ("openai", error(429, "Nothing left", type="insufficient_quota", code="project_spend_limit_exceeded")),
    "balance": ("anthropic", error(400, "Your credit balance is too low", type="invalid_request_error")),
    "own limit": ("anthropic", error(400, "You have reached your specified API usage limits")),
    "spend cap": ("anthropic", error(429, "No more this month", **SPEND_CAP)),
}


@pytest.mark.parametrize(("provider", "refusal"), HOPELESS.values(), ids=HOPELESS)
def test_f19_what_waiting_cannot_mend_pauses_at_once(
    served: MemoryHome, chat: ChatServer, provider: str, refusal: Reply
) -> None:
    served.configure(chat.play(provider))
    cause = refusal.body["error"] if provider == "ollama" else refusal.body["error"]["message"]
    with chat.faulty(refusal):
        end_with(served, KAYAK_SAID)
        assert served.wait_for_problem(cause)["learning"]["paused"]
        end_with(served, CELLO_SAID, session="later")
        served.settle()
        assert (len(chat.requests), learning(served)["waiting_messages"]) == (1, 4)

    served.run("learn")
    assert not caught_up(served)["paused"]
    assert set(current_facts(served)) == {KAYAK["text"], CELLO["text"]}


def test_f32_a_pause_shows_its_cause_outlives_a_restart_and_ends_with_a_new_key(
    learner: MemoryHome, chat: ChatServer
) -> None:
    success = teach(learner, KAYAK_SAID)["last_success"]
    chat.key = f"{KEY}-renewed"
    end_with(learner, f"{CELLO_SAID} I am allergic to walnuts.")
    learner.wait_for_problem("Incorrect API key")
    assert any("walnuts" in text for text in current_facts(learner)), "the rules go on"

    learner.stop()
    learner.serve()
    status = learner.wait_for_problem("Incorrect API key")["learning"]
    assert (status["paused"], status["waiting_messages"], status["last_success"]) == (True, 2, success)
    assert "Incorrect API key" in learner.run("status")
    assert len(chat.requests) == 2

    learner.configure({"llm.api_key": chat.key})
    caught_up(learner)
    assert CELLO["text"] in current_facts(learner)
    assert learner.status()["problems"] == []


def skip_the_wait(home: MemoryHome, attempts: int) -> float:
    """Restart with the retry that follows so many attempts due. Return the time for which it was set."""
    query = f"SELECT due_at FROM jobs WHERE kind = 'extract-model' AND state = 'pending' AND attempts >= {attempts}"
    wait_until(lambda: home.sql(query), "a retry is set")
    home.stop()
    [(due,)] = home.sql(query)
    with contextlib.closing(sqlite3.connect(home.database)) as database, database:
        database.execute("UPDATE jobs SET due_at = 0")
    home.serve()
    return due


def test_f19_a_failing_provider_is_tried_a_few_times_and_nothing_is_lost(learner: MemoryHome, chat: ChatServer) -> None:
    with chat.faulty(lambda _: error(500, "The hamster fell off", "600" if len(chat.requests) == 1 else None)):
        start = time.time()
        end_with(learner, KAYAK_SAID)
        waits = [skip_the_wait(learner, attempts) - start for attempts in range(1, 5)]
        status = wait_for_learning(learner, lambda now: now["paused"], "it gives up")
    assert all(wait >= least for wait, least in zip(waits, [600, 8, 32, 128], strict=True))
    assert len(chat.requests) == 5
    assert "The hamster fell off" in status["error"]
    assert status["tokens_today"] == 0

    learner.run("learn")
    wait_for_learning(learner, lambda now: now["last_success"], "it is tried again")
    assert list(current_facts(learner)) == [KAYAK["text"]]


MIDWAY = {"index": 0, "message": {"content": ""}, "finish_reason": "error", "error": {"code": 502, "message": "Gone"}}
PASSING = {
    "rate limit": ("openai", error(429, "Too fast. See your billing page.", code="rate_limit_exceeded")),
    "overloaded": ("anthropic", error(529, "Overloaded", type="overloaded_error")),
    "timeout": ("openrouter", error(408, "Timed out", code=408)),
    "inside a choice": ("openrouter", Reply({"choices": [MIDWAY]})),
    "loading": ("llamacpp", error(503, "Loading model", type="unavailable_error")),
}


@pytest.mark.parametrize(("provider", "trouble"), PASSING.values(), ids=PASSING)
def test_passing_trouble_mends_itself(served: MemoryHome, chat: ChatServer, provider: str, trouble: Reply) -> None:
    served.configure(chat.play(provider))
    with chat.faulty(lambda _: trouble if len(chat.requests) == 1 else None):
        end_with(served, KAYAK_SAID)
        status = wait_for_learning(served, lambda now: now["paused"] or not now["waiting_messages"], "it is over")
    assert (list(current_facts(served)), status["error"], len(chat.requests)) == ([KAYAK["text"]], "", 2)


def test_an_outage_is_shown_and_mends_itself(learner: MemoryHome, chat: ChatServer) -> None:
    with chat.down():
        end_with(learner, KAYAK_SAID)
        status = learner.wait_for_problem(chat.url.removeprefix("http://"))["learning"]
        assert (status["paused"], status["waiting_messages"]) == (False, 2)
    caught_up(learner)
    assert (list(current_facts(learner)), learner.status()["problems"]) == ([KAYAK["text"]], [])


REFUSED_TEXT = {
    "too long": (
        "llamacpp",
        error(400, "Too long. See the log for more information.", type="exceed_context_size_error"),
    ),
    "flagged": ("openrouter", error(403, "Flagged", metadata={"reasons": ["violence"], "flagged_input": "kayak"})),
}


@pytest.mark.parametrize(("provider", "refusal"), REFUSED_TEXT.values(), ids=REFUSED_TEXT)
def test_a_refused_text_does_not_hold_up_the_others(
    served: MemoryHome, chat: ChatServer, provider: str, refusal: Reply
) -> None:
    served.configure(chat.play(provider))
    with chat.faulty(lambda request: refusal if KAYAK_SAID in prompt_of(request) else None):
        end_with(served, KAYAK_SAID)
        end_with(served, CELLO_SAID, session="later")
        status = wait_for_learning(served, lambda now: now["paused"] or not now["waiting_messages"], "both are tried")
    assert (list(current_facts(served)), status["failed_messages"]) == ([CELLO["text"]], 2)
    assert chat.times_sent(KAYAK_SAID) <= 3
    assert all(map(schema_of, chat.requests)), "the schema was not to blame"


@pytest.mark.parametrize("leave", [MemoryHome.stop, MemoryHome.crash])
def test_a_silent_model_holds_up_neither_hooks_nor_an_exit(
    learner: MemoryHome, chat: ChatServer, leave: Callable[[MemoryHome], None]
) -> None:
    with chat.holding() as held:
        end_with(learner, KAYAK_SAID)
        learner.wait_for(lambda _: held, "the model is asked")
        end_with(learner, "I am allergic to walnuts.", session="later")
        learner.wait_for(lambda now: now["counts"]["facts"], "the rules have run")
        assert "walnuts" in learner.ask("Am I allergic to walnuts?")["context"]
        leave(learner)
    learner.serve()
    caught_up(learner)
    assert KAYAK["text"] in current_facts(learner)


@pytest.mark.parametrize("value", ["false", "off", "no", "0"])
def test_f32_off_means_off(learner: MemoryHome, chat: ChatServer, value: str) -> None:
    learner.configure({"learning.extract": value})
    assert "learning.extract" in learner.refusal("config", "set", "learning.extract", "never")
    end_with(learner, f"{KAYAK_SAID} I am allergic to walnuts.")
    learner.settle()
    assert (learning(learner)["mode"], current_facts(learner), chat.requests) == ("off", {}, [])
