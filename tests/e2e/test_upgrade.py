"""A home that an earlier version wrote."""

import contextlib
import json
import sqlite3
import tarfile
from pathlib import Path

import pytest

from chat_server import ChatServer, caught_up, current_facts
from embedding_server import EmbeddingServer
from memory_home import MemoryHome
from notes import PILLS, finds
from sample_memory import HOMES, view

FORMAT_1 = f"""
{(Path(__file__).parents[2] / "resources/migrations/0001-initial.sql").read_text()}
PRAGMA application_id = {int.from_bytes(b"MeOS")};
PRAGMA user_version = 1;
INSERT INTO scopes VALUES (1, 'default', '');
INSERT INTO sessions VALUES (1, 1, 'chat', 'cli', 0, NULL, NULL, 1e9, 1e9, 2, NULL);
INSERT INTO messages (session_id, position, role, opens_turn, time, match_key, hooked, text)
    VALUES (1, 1, 'user', 1, 1e9, 1, 1, '{PILLS.text}'), (1, 2, 'tool', 0, 1e9, 2, 0, 'The listing shows a walrus.');
INSERT INTO passages SELECT id, 3, id, 0, 1, iif(role = 'user', 2, 3), iif(role = 'user', 1, 3), NULL, time, id, text
    FROM messages;
INSERT INTO shelves VALUES (2, 1), (3, 1);
"""


def test_the_passages_of_format_1_get_vectors(embedder: EmbeddingServer, idle_memory: MemoryHome) -> None:
    assert not idle_memory.database.exists()
    with contextlib.closing(sqlite3.connect(idle_memory.database)) as database:
        database.executescript(FORMAT_1)
    idle_memory.be_patient()
    idle_memory.configure(embedder.settings())
    idle_memory.serve()
    status = idle_memory.wait_for_vectors()
    assert (status["counts"]["messages"], status["meaning"]["embedded"], status["problems"]) == (
        2,
        4,
        [],
    )  # with their facts
    assert finds(idle_memory, PILLS)
    assert embedder.times_sent("walrus") == 0


def test_earlier_turns_are_read_by_the_rules_and_sent_to_no_model(chat: ChatServer, idle_memory: MemoryHome) -> None:
    with contextlib.closing(sqlite3.connect(idle_memory.database)) as database:
        database.executescript(FORMAT_1.replace(PILLS.text, "I am allergic to walnuts"))
    idle_memory.configure(chat.play("openai"))
    idle_memory.serve()
    assert caught_up(idle_memory)["mode"] == "model"
    assert list(current_facts(idle_memory)) == ["I am allergic to walnuts"]
    assert chat.prompts == []


@pytest.mark.parametrize("saved", sorted(HOMES.glob("format-*.tar.gz")), ids=lambda path: path.name)
def test_a_saved_home_opens_whole(idle_memory: MemoryHome, saved: Path) -> None:
    with tarfile.open(saved) as archive:
        archive.extractall(idle_memory.path)
    idle_memory.serve()
    now, then = view(idle_memory), json.loads((idle_memory.path / "view.json").read_text())
    # What comes beside an answer may differ between versions.
    for found, found_then in zip(now.pop("recalled"), then.pop("recalled"), strict=True):
        assert any(item in found_then for item in found), found
    assert now == then
    assert idle_memory.status()["problems"] == []
    idle_memory.tell("locker", "My locker code word is pelican.", timestamp=1e9)
    assert idle_memory.files_holding("pelican") == []


def test_an_older_home_gains_its_statements_in_the_background(idle_memory: MemoryHome) -> None:
    with tarfile.open(HOMES / "format-7.tar.gz") as archive:
        archive.extractall(idle_memory.path)
    assert idle_memory.sql("SELECT count(*) FROM passages WHERE shelf < 0") == [(0,)]
    idle_memory.serve()
    assert "Biscuit" in idle_memory.ask("What is my cat called?")["context"]
    idle_memory.settle()
    assert ("My cat is called Biscuit.",) in idle_memory.sql("SELECT text FROM passages WHERE shelf < 0")
    assert idle_memory.sql("SELECT sum(value) FROM meta WHERE name LIKE 'recut%'") == [(0,)]


def test_a_search_answers_as_soon_as_an_older_home_is_served(idle_memory: MemoryHome) -> None:
    with tarfile.open(HOMES / "format-7.tar.gz") as archive:
        archive.extractall(idle_memory.path)
    idle_memory.serve()
    assert "Biscuit" in idle_memory.search("cat")


def test_the_current_format_has_a_saved_home(idle_memory: MemoryHome) -> None:
    idle_memory.run("status")
    [(version,)] = idle_memory.sql("PRAGMA user_version")
    assert (HOMES / f"format-{version}.tar.gz").is_file(), "run tests/e2e/sample_memory.py"


def test_history_is_learned_again_as_one_change_that_spares_the_owners_work(idle_memory: MemoryHome) -> None:
    with tarfile.open(HOMES / "format-7.tar.gz") as archive:
        archive.extractall(idle_memory.path)
    # What the released version would have stored: a missed rule, a fact that was cut short, and two that the owner
    # has since deleted and edited.
    said = {
        "never use var in this repo, const or let": None,
        "Remember that my locker is no. 42": ("my locker is no", "current"),
        "My editor is Helix, the modal one": ("My editor is Helix", "deleted"),
        "I am allergic to kiwi": ("I am allergic to lychee", "current"),
    }
    with contextlib.closing(sqlite3.connect(idle_memory.database)) as database, database:
        for number, (text, fact) in enumerate(said.items(), 900):
            message = (number, number << 20, number, text)
            database.execute(
                "INSERT INTO messages VALUES (?, 1, ?, 'user', 1, NULL, 1e9, ?, NULL, 1, NULL, NULL, ?)", message
            )
            if fact:
                reworded = 2e9 if "lychee" in fact[0] else 0
                database.execute(
                    "INSERT INTO facts SELECT ?1, 1, ?3, 'general', 0.5, 0, 0, 'user', NULL, 'rules', 1e9, 1.1e9, ?4,"
                    " 0, NULL, 0, ?1, ?1, ?1, ?1, lower(?2), ?2, '', 0, 1e9",
                    (number, *fact, reworded),
                )
                database.execute("INSERT INTO fact_sources VALUES (?1, ?1, 'pets', 1e9, ?2)", (number, text))
        database.execute("UPDATE lessons SET read_through = 999 WHERE session_id = 1")
    idle_memory.serve()
    idle_memory.settle()
    facts = " | ".join(current_facts(idle_memory))
    assert all(words in facts for words in ("never use var", "my locker is no. 42", "lychee"))
    assert not any(words in facts for words in ("Helix", "kiwi", "pelican"))

    [change] = [each for each in idle_memory.call("changes.list")["changes"] if each["kind"] == "relearned"]
    idle_memory.call("changes.undo", change_id=change["change_id"])
    assert "never use var" not in " | ".join(current_facts(idle_memory))
    assert "never use var" in idle_memory.ask("What did I say about var and const?")["context"]
