"""What holds for every vector back end. With QDRANT_URL and QDRANT_API_KEY, Qdrant is that server."""

import os
from collections.abc import Iterator

import pytest

from embedding_server import EmbeddingServer, Variant
from memory_home import MemoryHome
from notes import BICYCLE, NOTES, PILLS, SOFA, finds, silence, tell_others
from qdrant_server import QdrantServer

ANA = "telegram:101"


@pytest.fixture(params=["embedded", "qdrant"])
def home(request: pytest.FixtureRequest, qdrant: QdrantServer, hybrid: MemoryHome) -> Iterator[MemoryHome]:
    """A home that has PILLS among other notes."""
    hybrid.configure(
        {
            "qdrant.url": os.environ.get("QDRANT_URL") or qdrant.url,
            "qdrant.api_key": os.environ.get("QDRANT_API_KEY", ""),
            "vector.backend": request.param,
        }
    )
    tell_others(hybrid)
    hybrid.tell("pills", PILLS.text)
    assert hybrid.wait_for_vectors()["meaning"]["backend"] == request.param
    yield hybrid
    hybrid.configure({"vector.backend": "embedded"})  # which drops the collection
    if hybrid.is_served():
        hybrid.settle()


def test_recall_and_search_need_no_shared_word(home: MemoryHome) -> None:
    trace = home.ask(PILLS.by_meaning)
    best = trace["candidates"][0]
    assert (trace["search_level"], best["text"], best["injected"]) == ("hybrid", PILLS.text, True)
    assert best["scores"]["meaning"] > best["scores"]["keyword"] == 0
    assert trace["timings_ms"]["embed"] >= 0
    assert home.results(query=PILLS.by_meaning)[0]["text"] == PILLS.text
    assert PILLS.text in home.run("search", PILLS.by_meaning)
    assert silence(home) >= 0.9


def test_a_rare_word_is_still_found_by_keyword(home: MemoryHome) -> None:
    home.tell("s", "After a long and rainy afternoon of gardening I finally closed ticket ZXQ-4471.")
    home.settle()
    assert "gardening" in home.ask("What was ZXQ-4471?")["context"]


def test_a_prompt_of_grammar_or_symbols_alone_is_no_error(home: MemoryHome) -> None:
    for prompt in ("What is it that I was?", "🐈 ???", "\0"):
        assert home.ask(prompt)["search_level"] == "hybrid"
        assert PILLS.text not in home.search(prompt)
    assert home.status()["problems"] == []


def test_scopes_are_walls_and_an_alias_can_be_taken_back(home: MemoryHome) -> None:
    home.tell("ana", BICYCLE.text, scope={"user": ANA})
    home.tell("work", SOFA.text, scope={"profile": "work"})
    home.settle()

    def seen(**scope: str) -> list[str]:
        """Anything that the scope is shown, though it be only as a rejected candidate."""
        shown = str([(home.ask(note.by_meaning, **scope), home.search(note.by_meaning, **scope)) for note in NOTES])
        return [note.text for note in NOTES if note.text in shown]

    assert [seen(), seen(user=ANA), seen(profile="work")] == [[PILLS.text], [BICYCLE.text], [SOFA.text]]
    assert seen(user="telegram:202") == seen(profile="work", user=ANA) == []
    home.run("owner", "add", ANA)
    assert seen() == seen(user=ANA) == [PILLS.text, BICYCLE.text]
    home.run("owner", "remove", ANA)
    assert [seen(), seen(user=ANA)] == [[PILLS.text], [BICYCLE.text]]


def test_closer_matches_behind_a_wall_crowd_nothing_out(home: MemoryHome) -> None:
    for number in range(150):
        home.tell("ana", f"{PILLS.by_meaning} {number}", "", scope={"user": ANA})
    home.settle()
    assert finds(home, PILLS)


def test_inserts_are_taken_while_serving(home: MemoryHome) -> None:
    for note in (BICYCLE, SOFA):
        assert not finds(home, note)
        home.tell(note.text, note.text)
        assert finds(home, PILLS)
        home.settle()
        assert finds(home, note)


def test_what_is_forgotten_or_undone_is_gone_for_good(home: MemoryHome) -> None:
    home.tell("s", SOFA.text)
    home.tell("s", BICYCLE.text)
    embedded = home.wait_for_vectors()["meaning"]["embedded"]
    # Qdrant frees the bytes of a deleted point in its own time.
    servers = [home.run("config", "get", "qdrant.url").strip()] * (home.status()["meaning"]["backend"] == "qdrant")
    assert home.call("forget", text="hypertension")["remaining"] == servers
    home.call("on_session_end", session_id="s", rewound=True)
    for _ in ("at once", "after a restart"):
        assert [note for note in NOTES if note.text in home.search(note.by_meaning)] == [SOFA]
        assert [finds(home, note) for note in NOTES] == [False, False, True]
        home.stop()
        home.serve()
        assert home.wait_for_vectors()["meaning"]["embedded"] < embedded


def test_a_restart_and_a_reindex_embed_nothing_again(home: MemoryHome, embedder: EmbeddingServer) -> None:
    before = home.meaning()
    home.crash()
    home.serve()
    home.settle()
    assert finds(home, PILLS)
    home.call("jobs.run", name="reindex")
    home.settle()
    assert finds(home, PILLS)
    assert home.meaning() == before
    assert embedder.times_sent(PILLS.text) == 1


def test_a_change_of_model(home: MemoryHome, embedder: EmbeddingServer) -> None:
    embedder.models["wide"] = Variant(768, seed=1)
    embedded = home.meaning()["embedded"]
    home.configure({"embedding.model": "wide"})
    home.settle()
    assert home.meaning().items() >= {"model": "wide", "dimensions": 768, "embedded": embedded}.items()
    assert finds(home, PILLS)
