"""Embedders behind a URL: what they are sent, and which replies are believed."""

import pytest

from embedding_server import MODEL, EmbeddingServer, Variant, error, mentions
from history import MARCH_10_2024
from loopback import Reply, Request
from memory_home import MemoryHome
from notes import BICYCLE, NOTES, PILLS, SOFA, finds, silence, tell_others


@pytest.mark.parametrize(
    ("provider", "variant"),
    [
        ("openai", Variant(4096)),
        ("openai", Variant(301, length=25)),
        ("ollama", Variant(768, offset=2)),
    ],
    ids=["openai-4096", "openai-301-not-unit", "ollama-768-narrow-cone"],
)
def test_any_dimension_in_either_dialect(
    served: MemoryHome, embedder: EmbeddingServer, provider: str, variant: Variant
) -> None:
    embedder.models[MODEL] = variant
    tell_others(served)
    for note in NOTES:
        served.tell(note.text, note.text)
    assert [served.ask(note.by_meaning)["context"] for note in NOTES] == ["", "", ""]

    served.be_patient()
    served.configure(embedder.settings(provider))
    served.settle()
    assert served.meaning().items() >= {"dimensions": variant.dimensions, "waiting": 0, "refused": 0}.items()
    assert [finds(served, note) for note in NOTES] == [True, True, True]
    assert silence(served) >= 0.9
    report = served.call("embedding.test")
    assert (report["model"], report["dimensions"]) == (MODEL, variant.dimensions)
    assert report["milliseconds"] >= 0

    path, extra = {
        "openai": ("/v1/embeddings", {"encoding_format": "float"}),
        "ollama": ("/api/embed", {"truncate": True}),
    }[provider]
    for request in embedder.requests:
        assert (request.path, request.headers["Authorization"]) == (path, None)
        assert request.json.items() >= (extra | {"model": MODEL}).items()


def test_passages_go_in_batches_newest_first(served: MemoryHome, embedder: EmbeddingServer) -> None:
    days = [number * 37 % 100 for number in range(100)]  # stored out of order
    for day in days:
        served.tell(f"s{day}", f"Diary entry {day:02}.", "", timestamp=MARCH_10_2024 + day * 86_400)
    served.configure(embedder.settings())
    served.settle()
    batches = [[text for text in each.json["input"] if "Diary entry" in text] for each in embedder.requests]
    batches = [sorted(batch, reverse=True) for batch in batches if batch]
    assert [text for batch in batches for text in batch] == [f"Diary entry {day:02}." for day in range(99, -1, -1)]
    assert 1 < max(map(len, batches)) <= 32


@pytest.mark.parametrize("status", [400, 413, 422, 500])
def test_a_refused_text_holds_up_no_other_and_reindex_tries_it_again(
    hybrid: MemoryHome, embedder: EmbeddingServer, status: int
) -> None:
    with embedder.faulty(lambda request: error(status, "bad input") if mentions(request, "My bicycle") else None):
        with embedder.down():  # so that they make one batch
            for note in NOTES:
                hybrid.tell(note.text, note.text)
        settled = hybrid.wait_for_vectors()
        assert settled["meaning"]["refused"] == 2  # the turn and its statement
        assert len(settled["problems"]) == 1
        assert [finds(hybrid, PILLS), finds(hybrid, SOFA)] == [True, True]
        assert BICYCLE.text in hybrid.ask(BICYCLE.by_keyword)["context"]

    hybrid.call("jobs.run", name="reindex")
    settled = hybrid.wait_for_vectors()
    assert (settled["meaning"]["refused"], settled["problems"]) == (0, [])
    assert finds(hybrid, BICYCLE)


def test_a_refused_prompt_is_answered_by_keyword_and_spoils_no_other(
    hybrid: MemoryHome, embedder: EmbeddingServer
) -> None:
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    with embedder.faulty(lambda request: error(400, "bad input") if mentions(request, "§") else None):
        trace = hybrid.ask(f"§ {PILLS.by_keyword}")
        assert (trace["search_level"], PILLS.text in trace["context"]) == ("lexical", True)
        assert finds(hybrid, PILLS)
        assert hybrid.wait_for_vectors()["problems"] == []


def test_a_server_with_small_limits_gets_small_batches_and_shortened_texts(
    served: MemoryHome, embedder: EmbeddingServer
) -> None:
    def limits(request: Request) -> Reply | None:
        texts = request.json["input"]
        return error(413, "too large") if len(texts) > 8 or max(map(len, texts)) > 450 else None

    tell_others(served)
    served.tell("s", PILLS.text)
    served.tell("long", "The tide is low at dawn. " * 30)
    served.be_patient()
    with embedder.faulty(limits):
        served.configure(embedder.settings())
        settled = served.wait_for_vectors()
        assert (settled["meaning"]["embedded"], settled["problems"]) == (served.count("passages"), [])
        assert finds(served, PILLS)


def test_a_server_that_refuses_everything_is_an_outage_and_costs_no_passage(
    hybrid: MemoryHome, embedder: EmbeddingServer
) -> None:
    with embedder.faulty(error(500, "the runner has crashed")):
        hybrid.tell("s", PILLS.text)
        assert hybrid.wait_for_problem("the runner has crashed")["search_level"] == "lexical"
    assert hybrid.wait_for_vectors()["meaning"]["refused"] == 0
    assert finds(hybrid, PILLS)


SPOILED = {
    "not JSON": lambda _: b"<html>Sign in to this network</html>",
    "an error as a success": lambda _: {"error": {"message": "No endpoints found"}},
    "one too few": lambda data: {"data": data[1:]},
    "one index for all": lambda data: {"data": [each | {"index": 0} for each in data]},
    "ragged": lambda data: {"data": [data[0] | {"embedding": data[0]["embedding"][1:]}, *data[1:]]},
    "nulls": lambda data: {"data": [each | {"embedding": [None] * 384} for each in data]},
    "zeros": lambda data: {"data": [each | {"embedding": [0] * 384} for each in data]},
}


@pytest.mark.parametrize("how", SPOILED)
def test_nothing_of_a_malformed_reply_is_kept(hybrid: MemoryHome, embedder: EmbeddingServer, how: str) -> None:
    with embedder.faulty(lambda request: Reply(SPOILED[how](embedder.answer(request).body["data"]))):
        hybrid.tell("s", PILLS.text)
        assert hybrid.wait_for_problem()["search_level"] == "lexical"
        assert hybrid.codes() == {}
    assert hybrid.wait_for_vectors()["problems"] == []
    assert finds(hybrid, PILLS)


def test_the_connection_test_names_the_cause(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    with embedder.down():
        assert "connect" in hybrid.refusal("call", "embedding.test")
    with embedder.faulty(error(503, "Loading model")):
        assert "Loading model" in hybrid.refusal("call", "embedding.test")
    hybrid.configure({"embedding.model": "absent"})
    assert "`absent` does not exist" in hybrid.refusal("call", "embedding.test")
    hybrid.configure({"embedding.model": MODEL, "embedding.url": f"{embedder.url}/wrong"})
    assert "404" in hybrid.refusal("call", "embedding.test")
    hybrid.configure({"embedding.provider": "none"})
    assert hybrid.refusal("call", "embedding.test")
