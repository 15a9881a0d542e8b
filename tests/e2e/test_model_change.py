"""Vectors of different models never meet."""

from embedding_server import MODEL, EmbeddingServer, Variant, mentions
from loopback import Request
from memory_home import MemoryHome
from notes import BICYCLE, PILLS, finds, tell_others
from waiting import wait_until


def test_each_change_is_named_and_embedded_again_across_a_crash(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    embedder.models |= {"wide": Variant(768, seed=1), "narrow": Variant(384, seed=2)}
    hybrid.tell("oldest", PILLS.text, timestamp=1_000_000_000)
    tell_others(hybrid, 48)
    hybrid.tell("newest", BICYCLE.text)
    total = hybrid.wait_for_vectors()["meaning"]["embedded"]

    for before, after in ((MODEL, "wide"), ("wide", "narrow")):
        old_codes = set(hybrid.codes().values())
        embedder.requests.clear()
        with embedder.holding(lambda request: mentions(request, PILLS.text)) as held:
            hybrid.configure({"embedding.model": after})
            assert hybrid.status()["jobs"]["pending"] > 0
            wait_until(lambda: held, "the last batch has arrived")
            status = hybrid.wait_for(lambda now: now["meaning"]["embedded"], "the first batch is stored")
            meaning = status["meaning"]
            assert (meaning["replaced"], meaning["model"]) == (before, after)
            assert meaning["dimensions"] == embedder.models[after].dimensions
            assert 0 < meaning["waiting"] == total - meaning["embedded"]
            assert PILLS.text in hybrid.ask(PILLS.by_keyword)["context"]
            assert [finds(hybrid, BICYCLE), finds(hybrid, PILLS)] == [True, False]
            hybrid.crash()

        hybrid.serve()
        meaning = hybrid.wait_for_vectors()["meaning"]
        assert meaning["embedded"] == total
        assert not meaning.get("replaced")
        assert embedder.times_sent(BICYCLE.text) == 1
        assert [finds(hybrid, BICYCLE), finds(hybrid, PILLS)] == [True, True]
        assert not old_codes & set(hybrid.codes().values())


def test_another_model_behind_the_same_name_is_noticed(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    tell_others(hybrid)
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    for times, variant in enumerate([Variant(384, seed=1), Variant(768, seed=2)], start=2):
        with embedder.holding(lambda request: mentions(request, PILLS.text)) as held:
            embedder.models[MODEL] = variant
            trace = hybrid.ask(PILLS.by_meaning)
            assert (trace["search_level"], trace["context"]) == ("lexical", "")
            wait_until(lambda: held, "the passages are sent again")
            assert MODEL in hybrid.meaning()["replaced"]
        assert hybrid.wait_for_vectors()["meaning"]["dimensions"] == variant.dimensions
        assert finds(hybrid, PILLS)
        assert embedder.times_sent(PILLS.text) == times


def test_the_vectors_outlast_a_mistyped_name_a_pause_and_a_move(hybrid: MemoryHome, embedder: EmbeddingServer) -> None:
    hybrid.tell("s", PILLS.text)
    hybrid.settle()
    hybrid.configure({"embedding.model": "mistyped"})
    assert hybrid.wait_for_problem("mistyped")["search_level"] == "lexical"
    hybrid.configure({"embedding.provider": "none"})
    hybrid.settle()
    assert (hybrid.status()["problems"], finds(hybrid, PILLS)) == ([], False)

    with EmbeddingServer() as moved:
        hybrid.configure(moved.settings())
        hybrid.wait_for_vectors()
        assert finds(hybrid, PILLS)
        assert (embedder.times_sent(PILLS.text), moved.times_sent(PILLS.text)) == (1, 0)


def test_two_models_that_take_turns_are_a_problem_and_not_endless_work(
    hybrid: MemoryHome, embedder: EmbeddingServer
) -> None:
    def swap_for_each_batch(request: Request) -> None:
        if mentions(request, PILLS.text):
            embedder.models[MODEL] = Variant(seed=embedder.times_sent(PILLS.text) % 2)

    with embedder.faulty(swap_for_each_batch):
        hybrid.tell("s", PILLS.text)
        assert hybrid.wait_for_problem("Different models")["search_level"] == "lexical"
