"""An embedder that is away, busy or slow loses nothing and stalls nobody."""

import pytest

from embedding_server import MODEL, EmbeddingServer, error, mentions
from loopback import Reply, Request
from memory_home import MemoryHome
from notes import BICYCLE, PILLS, finds
from waiting import wait_until


def test_what_is_said_in_an_outage_is_found_at_once_and_embedded_later(
    hybrid: MemoryHome, embedder: EmbeddingServer
) -> None:
    said = "The spare key is under the fern"
    with embedder.down():
        assert hybrid.tell("s", said) == {"stored": True}
        trace = hybrid.ask("Where is the spare key?")
        assert said in trace["context"]
        assert trace["search_level"] == "lexical"
        assert trace["search_level_reason"]
        status = hybrid.wait_for_problem()
        assert (status["search_level"], status["meaning"]["embedded"]) == ("lexical", 0)
        assert status["meaning"]["waiting"] > 0

    status = hybrid.wait_for_vectors()
    assert (status["problems"], status["jobs"]["failed"]) == ([], 0)
    trace = hybrid.ask("Where is the spare key?")
    assert trace["search_level"] == "hybrid"
    assert next(each for each in trace["candidates"] if each["text"] == said)["scores"]["meaning"] > 0


def test_the_warning_clears_though_nothing_waits_to_be_embedded(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    with embedder.faulty(error(503, "Loading model")):
        assert hybrid.ask(PILLS.by_keyword)["search_level"] == "lexical"
        hybrid.wait_for_problem("Loading model")
    assert hybrid.wait_for_vectors()["problems"] == []


def test_a_host_that_starts_in_an_outage_keeps_its_vectors(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    hybrid.stop()
    with embedder.down():
        hybrid.serve()
        hybrid.tell("t", BICYCLE.text)
        hybrid.wait_for_problem()
    hybrid.wait_for_vectors()
    assert [finds(hybrid, PILLS), finds(hybrid, BICYCLE)] == [True, True]
    assert embedder.times_sent(PILLS.text) == 1


def test_a_hook_answers_by_keyword_while_the_embedder_hangs_and_the_next_tries_again(
    hybrid: MemoryHome, embedder: EmbeddingServer
) -> None:
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    hybrid.configure({"recall.meaning_wait_ms": "250"})
    with embedder.holding() as held:
        for prompt in (PILLS.by_keyword, "Who prescribed my hypertension tablets?"):
            trace = hybrid.ask(prompt)
            assert PILLS.text in trace["context"]
            assert trace["search_level"] == "lexical"
            assert trace["search_level_reason"]
        wait_until(lambda: held, "the embedder has been asked")
        assert hybrid.tell("t", BICYCLE.text) == {"stored": True}
        assert BICYCLE.text in hybrid.ask(BICYCLE.by_keyword)["context"]
    hybrid.be_patient()
    assert finds(hybrid, PILLS)
    hybrid.wait_for_vectors()
    assert finds(hybrid, BICYCLE)


def test_a_hanging_batch_holds_up_neither_hooks_nor_the_exit(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    hybrid.stop()
    host = hybrid.serve()
    with embedder.holding(lambda request: mentions(request, BICYCLE.text)) as held:
        hybrid.settle()
        hybrid.tell("t", BICYCLE.text)
        wait_until(lambda: held, "the batch has arrived")
        assert hybrid.status()["jobs"]["pending"] > 0
        assert finds(hybrid, PILLS)
        hybrid.stop()
        assert host.returncode == 0


def test_retry_after_is_honoured_by_the_background_and_by_hooks(
    hybrid: MemoryHome, other_home: MemoryHome, embedder: EmbeddingServer
) -> None:
    with embedder.faulty(error(429, "Rate limit reached", retry_after="120")):
        hybrid.tell("s", PILLS.text)
        hybrid.wait_for_problem("Rate limit reached")
    embedder.requests.clear()
    assert PILLS.text in hybrid.ask(PILLS.by_keyword)["context"]

    # A second home is the clock: by its third try, the first would have tried again too.
    other_home.configure(embedder.settings(model="absent"))
    other_home.serve()
    other_home.tell("s", BICYCLE.text)
    wait_until(lambda: len(embedder.requests) >= 3, "the second home has backed off twice")
    assert MODEL not in {request.json["model"] for request in embedder.requests}
    assert hybrid.status()["search_level"] == "lexical"


def test_work_goes_on_when_retry_after_has_passed(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    with embedder.faulty(error(429, "Rate limit reached", retry_after="1")):
        hybrid.tell("s", PILLS.text)
        hybrid.wait_for_problem("Rate limit reached")
    assert hybrid.wait_for_vectors()["problems"] == []
    assert finds(hybrid, PILLS)


@pytest.mark.parametrize("fault", ["forbidden", "not a number"])
def test_one_bad_text_holds_up_no_other(hybrid: MemoryHome, embedder: EmbeddingServer, fault: str) -> None:
    def spoil(request: Request) -> Reply | None:
        if not mentions(request, BICYCLE.text):
            return None
        if fault == "forbidden":
            return error(403, "Blocked by the firewall")
        reply = embedder.answer(request)
        for item in reply.body["data"]:
            if request.json["input"][item["index"]] == BICYCLE.text:
                item["embedding"] = [None] * len(item["embedding"])
        return reply

    with embedder.faulty(spoil):
        hybrid.tell("s", PILLS.text, reply=BICYCLE.text)
        hybrid.settle()
        assert (hybrid.meaning()["embedded"], hybrid.meaning()["refused"]) == (2, 1)  # a turn and its statement
        assert finds(hybrid, PILLS)


def test_a_callers_short_deadline_is_not_held_against_the_embedder(
    hybrid: MemoryHome, embedder: EmbeddingServer
) -> None:
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    with embedder.holding():
        hybrid.call("pre_llm_call", session_id="t", user_message=PILLS.by_keyword, deadline_ms=20)
        assert (hybrid.status()["search_level"], hybrid.status()["problems"]) == ("hybrid", [])
