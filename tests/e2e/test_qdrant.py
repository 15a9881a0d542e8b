"""What is particular to Qdrant: its collection, switching, and outages."""

import pytest
from qdrant_client import models

from embedding_server import EmbeddingServer, Variant
from loopback import Reply
from memory_home import MemoryHome
from notes import BICYCLE, PILLS, SOFA, finds
from qdrant_server import VERSION, QdrantServer, failure
from sandbox import finish
from waiting import wait_until


@pytest.fixture
def home(qdrant: QdrantServer, hybrid: MemoryHome) -> MemoryHome:
    """A home whose vectors were made before it moved to Qdrant."""
    hybrid.tell("pills", PILLS.text)
    hybrid.tell("sofa", SOFA.text)
    hybrid.settle()
    hybrid.configure(qdrant.settings())
    hybrid.settle()
    return hybrid


def test_the_collection_has_both_vectors_and_no_text(home: MemoryHome, qdrant: QdrantServer) -> None:
    [name] = qdrant.collections()
    assert name.startswith("memory_os_")
    layout = qdrant.store.get_collection(name).config.params
    assert (layout.vectors["dense"].size, layout.vectors["dense"].distance) == (384, models.Distance.COSINE)
    assert (list(layout.sparse_vectors), qdrant.indexed[name]) == (["sparse"], ["shelf"])

    points = qdrant.points()
    assert points.keys() == home.codes().keys()
    shelves = dict(home.sql("SELECT id, shelf FROM passages"))
    assert all(point.payload == {"shelf": shelves[point.id]} for point in points.values())
    assert points[min(points)].vector["sparse"].indices

    assert PILLS.text in home.ask(PILLS.by_keyword)["context"]
    query = next(each.json for each in qdrant.requests if each.path.endswith("/query"))
    assert query["query"] == {"fusion": "rrf"}
    assert sorted(each["using"] for each in query["prefetch"] if each["filter"]) == ["dense", "sparse"]
    assert not any(b"physician" in request.body for request in qdrant.requests)


def test_switching_copies_the_vectors_and_leaves_nothing_behind(
    home: MemoryHome, qdrant: QdrantServer, embedder: EmbeddingServer
) -> None:
    assert finds(home, PILLS)
    home.tell("bicycle", BICYCLE.text)
    home.settle()
    with QdrantServer() as second:
        for settings, counts in ((second.settings(), [0, 1]), ({"vector.backend": "embedded"}, [0, 0])):
            home.configure(settings)
            home.settle()
            assert [len(qdrant.collections()), len(second.collections())] == counts
            assert [finds(home, PILLS), finds(home, BICYCLE)] == [True, True]
    assert [embedder.times_sent(PILLS.text), embedder.times_sent(BICYCLE.text)] == [1, 1]


def test_a_change_of_model_drops_the_old_collection(
    home: MemoryHome, qdrant: QdrantServer, embedder: EmbeddingServer
) -> None:
    embedder.models["wide"] = Variant(768, seed=1)
    home.configure({"embedding.model": "wide"})
    home.settle()
    assert [len(point.vector["dense"]) for point in qdrant.points().values()] == [768] * len(home.codes())


def test_other_collections_are_left_alone(
    home: MemoryHome, other_home: MemoryHome, qdrant: QdrantServer, embedder: EmbeddingServer
) -> None:
    [first] = qdrant.collections()
    with qdrant.lock:
        qdrant.store.create_collection("knowledge_base", models.VectorParams(size=4096, distance="Cosine"))
    before = qdrant.points(first)
    other_home.be_patient()
    other_home.configure(embedder.settings() | qdrant.settings())
    other_home.serve()
    other_home.tell("s", BICYCLE.text)
    other_home.settle()
    assert len(qdrant.collections()) == 3
    assert [finds(other_home, BICYCLE), finds(other_home, PILLS), finds(home, BICYCLE)] == [True, False, False]

    other_home.call("forget", session_id="s")
    other_home.call("jobs.run", name="reindex")
    other_home.configure({"vector.backend": "embedded"})
    other_home.settle()
    assert qdrant.collections() == ["knowledge_base", first]
    assert qdrant.points(first) == before
    assert not any("knowledge_base" in request.path for request in qdrant.requests)


def test_forget_deletes_the_points_before_it_returns(home: MemoryHome, qdrant: QdrantServer) -> None:
    before = qdrant.points().keys()
    home.call("forget", session_id="pills")
    assert qdrant.points().keys() == home.codes().keys() < before
    home.stop()
    home.run("forget", "--session", "sofa", "--yes")
    assert qdrant.points() == {}


def test_writes_and_deletes_in_an_outage_catch_up_even_after_a_crash(home: MemoryHome, qdrant: QdrantServer) -> None:
    with qdrant.down():
        home.tell("bicycle", BICYCLE.text)
        assert qdrant.url in str(home.call("forget", session_id="pills")["remaining"])
        home.call("on_session_end", session_id="sofa", rewound=True)
        trace = home.ask(BICYCLE.by_keyword)
        assert (trace["search_level"], BICYCLE.text in trace["context"]) == ("lexical", True)
        assert "Qdrant" in trace["search_level_reason"]
        assert home.wait_for_problem("Qdrant")["search_level"] == "lexical"
        home.crash()
    home.serve()
    assert home.wait_for_vectors()["problems"] == []
    assert qdrant.points().keys() == home.codes().keys()
    assert [finds(home, note) for note in (BICYCLE, PILLS, SOFA)] == [True, False, False]


def test_a_failed_write_is_sent_again(home: MemoryHome, qdrant: QdrantServer) -> None:
    with qdrant.faulty(lambda request: failure(500, "No space left on device") if request.method == "PUT" else None):
        home.tell("bicycle", BICYCLE.text)
        home.wait_for_problem("No space left on device")
    assert home.wait_for_vectors()["problems"] == []
    assert finds(home, BICYCLE)


def test_what_is_forgotten_on_its_way_to_qdrant_does_not_stay(home: MemoryHome, qdrant: QdrantServer) -> None:
    before = qdrant.points().keys()
    with qdrant.holding(lambda request: request.method == "PUT") as held:
        home.tell("bicycle", BICYCLE.text)
        wait_until(lambda: held, "the points are on their way")
        forgetting = home.start("forget", "--session", "bicycle", "--yes")
        wait_until(lambda: home.count("sessions") == 2, "the session is gone")
    finish(forgetting)
    home.wait_for_vectors()
    assert qdrant.points().keys() == before


def test_leaving_in_an_outage_drops_the_collection_afterwards(home: MemoryHome, qdrant: QdrantServer) -> None:
    with qdrant.down():
        home.configure({"vector.backend": "embedded"})
        home.wait_for_vectors()
        assert finds(home, PILLS)
        assert qdrant.url in str(home.call("forget", session_id="sofa")["remaining"])
        home.stop()
    home.serve()  # a running host would try again only after a minute
    wait_until(lambda: not qdrant.collections(), "the collection is dropped")


@pytest.mark.parametrize("lost", ["the collection", "its points"])
def test_a_wiped_collection_is_filled_again(
    home: MemoryHome, qdrant: QdrantServer, embedder: EmbeddingServer, lost: str
) -> None:
    [name] = qdrant.collections()
    if lost == "the collection":
        with qdrant.lock:
            qdrant.store.delete_collection(name)
        assert home.ask(PILLS.by_keyword)["search_level"] == "lexical"
    else:
        home.stop()
        qdrant.store.delete(name, list(qdrant.points()))
        home.serve()
    assert home.wait_for_vectors()["problems"] == []
    assert qdrant.points().keys() == home.codes().keys()
    assert finds(home, PILLS)
    assert embedder.times_sent(PILLS.text) == 1


def test_a_hook_answers_by_keyword_while_qdrant_hangs(home: MemoryHome, qdrant: QdrantServer) -> None:
    home.configure({"recall.meaning_wait_ms": "250"})
    with qdrant.holding():
        trace = home.ask(PILLS.by_keyword)
        assert (trace["search_level"], PILLS.text in trace["context"]) == ("lexical", True)
    home.be_patient()
    assert finds(home, PILLS)


def test_the_connection_test_changes_nothing_and_names_a_cause(served: MemoryHome, qdrant: QdrantServer) -> None:
    served.configure({"qdrant.url": qdrant.url})
    report = served.call("qdrant.test")
    assert report["version"] == VERSION
    assert report["milliseconds"] >= 0
    assert {request.method for request in qdrant.requests} == {"GET"}
    qdrant.key = "needed"
    assert "API key" in served.refusal("call", "qdrant.test")
    with qdrant.down():
        assert "connect" in served.refusal("call", "qdrant.test")
    with qdrant.faulty(Reply(b"<html>It works!</html>")):
        assert qdrant.url in served.refusal("call", "qdrant.test")


def test_a_collection_that_is_being_filled_again_is_pending_and_not_searched(
    home: MemoryHome, qdrant: QdrantServer
) -> None:
    with qdrant.holding(lambda request: request.path.endswith("/points")) as held:
        qdrant.store.delete_collection(qdrant.collections()[0])
        home.ask(PILLS.by_keyword)
        wait_until(lambda: held, "the points are on their way")
        assert home.status()["jobs"]["pending"] > 0
        assert home.ask(PILLS.by_keyword)["search_level"] == "lexical"
    home.settle()
    assert finds(home, PILLS)


def test_the_old_server_is_cleared_with_its_own_key(home: MemoryHome, qdrant: QdrantServer) -> None:
    home.configure({"qdrant.api_key": "first"})
    qdrant.key = "first"
    home.wait_for_vectors()
    with QdrantServer() as second:
        second.key = "second"
        home.configure(second.settings() | {"qdrant.api_key": "second"})
        home.wait_for_vectors()
        assert [len(qdrant.collections()), len(second.collections())] == [0, 1]
