"""What an embedder may see, and what forgetting does to vectors."""

import pytest

from embedding_server import EmbeddingServer, mentions
from history import History
from memory_home import MemoryHome
from notes import BICYCLE, PILLS, finds, tell_others
from waiting import wait_until


def test_only_masked_and_recallable_text_is_sent(
    hybrid: MemoryHome, embedder: EmbeddingServer, history: History
) -> None:
    history.add("chat", PILLS.text, "Noted.")
    history.db.append_message("chat", role="tool", content="The listing shows a walrus.", tool_name="terminal")
    history.add("job", "Count the pelicans every night.", "There are nine pelicans.", source="cron")
    hybrid.run("import", history.path)
    hybrid.tell("errand", "Look for the narwhal.", platform="subagent")
    hybrid.tell("s", "The router is in the attic, and my wifi password is hunter2")
    hybrid.ask("Log in to the printer, where my password is swordfish9")
    hybrid.search("The scanner, where my password is tr0ub4dor")
    hybrid.settle()
    assert [word for word in ("walrus", "pelicans", "narwhal") if embedder.times_sent(word)] == []
    assert [word for word in ("hunter2", "swordfish9", "tr0ub4dor") if embedder.times_sent(word)] == []
    assert all(embedder.times_sent(word) for word in (PILLS.text, "attic", "printer", "scanner"))
    assert "walrus" in hybrid.search("walrus")
    assert hybrid.meaning()["waiting"] == 0


@pytest.mark.parametrize("provider", ["openai", "none"])
def test_forgetting_destroys_the_vector(hybrid: MemoryHome, provider: str) -> None:
    hybrid.tell("s", PILLS.text)
    tell_others(hybrid)
    hybrid.settle()
    assert finds(hybrid, PILLS)
    [(passage,), (statement,)] = hybrid.sql("SELECT id FROM passages WHERE text LIKE '%hypertension%'")
    piece = hybrid.codes()[statement][-64:]
    assert hybrid.files_holding(piece)

    hybrid.configure({"embedding.provider": provider})
    hybrid.call("forget", text="hypertension")
    assert not {passage, statement} & hybrid.codes().keys()
    assert hybrid.files_holding(piece) + hybrid.files_holding("hypertension") == []


def test_what_is_forgotten_while_it_is_being_embedded_gets_no_vector(
    hybrid: MemoryHome, embedder: EmbeddingServer
) -> None:
    with embedder.holding(lambda request: mentions(request, BICYCLE.text)) as held:
        hybrid.tell("s", BICYCLE.text)
        wait_until(lambda: held, "the passage is at the embedder")
        hybrid.call("forget", session_id="s")
    assert hybrid.wait_for_vectors()["meaning"]["embedded"] == 0
    assert hybrid.sql("SELECT count(*) FROM vectors") == [(0,)]
