"""Forgetting across every layer (F14), forgetting a person, and pausing capture."""

import contextlib
import json
import sqlite3
import time

import pytest

from chat_server import ChatServer, current_facts, fact, note, teach
from embedding_server import EmbeddingServer
from fabric_files import Agent
from history import History
from memory_home import MemoryHome
from qdrant_server import QdrantServer
from vault_files import put

SAID = "My locker code word is pelican"
DANA = {"scope": {"user": "telegram:7"}, "platform": "telegram", "author": "Dana"}
GROUP = {"scope": {"user": "telegram:chat:9"}, "platform": "telegram"}


@pytest.mark.parametrize("target", ["text", "session", "fact"])
def test_a_code_word_is_gone_from_every_layer_and_stays_gone(
    chat: ChatServer,
    embedder: EmbeddingServer,
    qdrant: QdrantServer,
    history: History,
    idle_memory: MemoryHome,
    target: str,
) -> None:
    home = idle_memory
    chat.facts = [fact("The user's locker code word is pelican", SAID, entities=["Pelican"])]
    chat.notes = [note("decision", "The locker opens with pelican", SAID)]
    home.be_patient()
    home.configure(chat.play("openai") | embedder.settings() | qdrant.settings())
    home.serve()
    teach(home, "My bike is green", session="other")
    home.wait_for_vectors()
    vectors = len(home.codes())
    history.add("s", SAID, "Noted.")
    Agent(home, "s").write("The locker", "It opens with pelican.")
    teach(home, SAID)
    home.run("import", history.path)
    home.wait_for_vectors()
    assert "pelican" in home.ask("What is my locker code word?")["context"]
    backup = home.run("backup").strip()

    [fact_id] = [number for content, number in current_facts(home).items() if "pelican" in content]
    chosen = {"text": ["pelican"], "session": ["--session", "s"], "fact": ["--fact", str(fact_id)]}[target]
    assert "pelican" in home.run("forget", *chosen, "--dry-run")
    assert "pelican" in home.search("locker")
    remaining = home.json("forget", *chosen, "--yes")["remaining"]
    assert {str(history.path), backup} <= set(remaining)

    home.call("backup.remove", name=backup.rpartition("/")[2])
    assert home.files_holding("elican") == []
    home.run("import", history.path)
    home.call("jobs.run", name="reindex")
    home.wait_for_vectors()
    home.stop()
    assert home.files_holding("elican") == []
    assert len(home.codes()) <= vectors + (target == "text")  # the reply does not hold the text
    assert len(qdrant.points()) == len(home.codes())


@pytest.mark.parametrize("who", ["Dana", "telegram:7"])
def test_a_person_goes_with_what_they_said_and_nobody_else_does(served: MemoryHome, history: History, who: str) -> None:
    history.add_chat("direct", "My dog is called Rexford.", "Noted.", sender="7", name="Dana")
    teach(served, "My dog is called Rexford.", session="direct", **DANA)
    teach(served, "I live in Tromsø.", session="group", author="Dana", **GROUP)
    teach(served, "I live in Quito.", session="group", author="Eli", **GROUP)
    teach(served, "My sister is called Dana.", session="mine")
    teach(served, "I bought a bandana in Danang.", session="mine")

    assert "Rexford" in served.run("forget", "--person", who, "--dry-run")
    served.run("forget", "--person", who, "--yes")
    served.run("import", history.path)
    assert served.files_holding("Rexford") + served.files_holding("Tromsø") == []
    assert "Quito" in served.search("live", **GROUP["scope"])
    assert "bandana" in served.search("bandana")
    assert ("sister" in served.search("sister")) == (who != "Dana")


def test_only_the_owner_forgets_a_person(served: MemoryHome) -> None:
    teach(served, "My dog is called Rexford.", **DANA)
    assert "owner" in served.refusal("forget", "--person", "Dana", "--user", "telegram:8", "--yes")
    assert "Rexford" in served.search("dog", **DANA["scope"])


@pytest.mark.parametrize("method", ["owner.add", "owner.list", "import.start", "hermes.connect"])
def test_a_stranger_cannot_set_the_memory_up(served: MemoryHome, method: str) -> None:
    params = json.dumps({"scope": {"user": "telegram:8"}, "user": "telegram:8"})
    assert "Only the owner" in served.refusal("call", method, params)


def test_a_hand_written_page_is_listed_and_left(served: MemoryHome) -> None:
    page = put(served.path / "wiki/Gym.md", "# Gym\n\nThe code word is pelican.\n")
    served.call("jobs.run", name="rescan")
    served.settle()
    assert str(page) in served.call("forget", text="pelican")["remaining"]
    assert served.files_holding("pelican") == ["Gym.md"]


def test_nothing_of_a_pause_is_stored_then_or_later(served: MemoryHome, history: History) -> None:
    served.tell("s", "My cat is called Biscuit.")
    assert "paused" in served.attempt("pause").stderr
    served.stop()
    served.serve()
    assert "paused" in served.run("status")
    assert not served.tell("s", SAID)["stored"]
    during = time.time()
    history.add("s", SAID, "Noted.")
    assert "paused" in Agent(served).refusal("write", type="note", summary="Locker", content=SAID)
    recalled = served.call("pre_llm_call", session_id="new", user_message="What is my cat called? Not pelican.")
    assert "Biscuit" in recalled["context"]

    served.run("resume")
    assert not served.tell("s", SAID, timestamp=during)["stored"]  # as the plugin's spool would send it
    served.run("import", history.path)
    assert served.tell("s", "My bike is green.")["stored"]
    served.stop()
    assert served.files_holding("pelican") == []


def test_one_session_is_paused_with_its_branches(served: MemoryHome) -> None:
    served.run("pause", "--session", "private")
    served.call("on_session_start", session_id="branch", parent_session_id="private")
    assert [served.tell(session, SAID)["stored"] for session in ("private", "branch", "other")] == [False, False, True]
    assert "owner" in served.refusal("call", "capture.resume", json.dumps({"scope": DANA["scope"]}))
    served.run("resume", "--session", "private")
    assert all(served.tell(session, "My bike is green.")["stored"] for session in ("private", "branch"))


def test_a_name_that_several_have_forgets_nobody(served: MemoryHome) -> None:
    for user in ("telegram:1", "discord:2"):
        served.tell(user, "My dog is called Rexford.", author="Sam", scope={"user": user})
    assert "discord:2" in served.refusal("forget", "--person", "Sam", "--yes")
    assert served.status()["counts"]["sessions"] == 2


def test_a_title_made_in_a_pause_is_not_imported(served: MemoryHome, history: History) -> None:
    served.run("pause")
    history.add("s", SAID, "Noted.")
    served.run("resume")
    history.add("s", "My bike is green.", "Fine.")
    history.db.set_session_title("s", "The pelican locker")
    served.run("import", history.path)
    assert ("green" in served.search("bike"), served.files_holding("pelican")) == (True, [])


def test_a_log_that_a_reader_keeps_from_being_emptied_is_listed(served: MemoryHome) -> None:
    served.tell("s", SAID)
    with contextlib.closing(sqlite3.connect(served.database)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM messages")
        assert f"{served.database}-wal" in served.call("forget", text="pelican")["remaining"]
