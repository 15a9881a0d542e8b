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
    assert (status["counts"]["messages"], status["meaning"]["embedded"], status["problems"]) == (2, 2, [])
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


@pytest.mark.parametrize("saved", sorted(HOMES.glob("*.tar.gz")), ids=lambda path: path.name)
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


def test_the_current_format_has_a_saved_home(idle_memory: MemoryHome) -> None:
    idle_memory.run("status")
    [(version,)] = idle_memory.sql("PRAGMA user_version")
    assert (HOMES / f"format-{version}.tar.gz").is_file(), "run tests/e2e/sample_memory.py"
