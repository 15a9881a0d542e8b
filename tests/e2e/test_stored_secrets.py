"""Secrets that only the conversation gives away, and those that earlier rules let through."""

import contextlib
import sqlite3

import pytest

from chat_server import teach
from fabric_files import Agent
from history import History
from memory_home import MemoryHome
from test_curation import add_facts, curate

SECRET = "Xk29pqLm7w"
TALKS = {
    "echoed": [(f"My password is {SECRET}", f"I logged in with `{SECRET}`."), (f"Try {SECRET} on the NAS too.", "Done.")],
    "an answer": [("Mount the share.", "What is the NAS password?"), (SECRET, f"Mounted with {SECRET}.")],
}


@pytest.mark.parametrize("talk", TALKS)
def test_a_secret_is_masked_wherever_it_recurs(served: MemoryHome, history: History, talk: str) -> None:
    for said, reply in TALKS[talk]:
        history.add("s", said, reply)
        served.call("pre_llm_call", session_id="s", user_message=said)
        arguments = {"action": "add", "content": f"The user once wrote {said}"}
        served.call("tools.call", name="fact_store", arguments=arguments, session_id="s")
        served.tell("s", said, reply)
        served.stop()
        served.serve()
    history.add("never hooked", *(text for turn in TALKS[talk] for text in turn))
    served.run("import", history.path)
    assert served.transcript("s") == served.transcript("never hooked")
    served.stop()
    assert (served.files_holding(SECRET), served.files_holding(SECRET.lower())) == ([], [])


def test_what_earlier_rules_let_through_is_masked_in_the_home_and_its_backups(served: MemoryHome) -> None:
    harmless, telling = "ADMIN_XX", "ADMIN_PW"
    teach(served, f"Remember that the NAS has {harmless}={SECRET}", f"Saved {SECRET} for you.")
    Agent(served, "s").write("The NAS", f"It has {harmless}={SECRET} set.")
    add_facts(served, ["Borealis builds satellites", "Borealis is old", f"Borealis has {harmless}={SECRET} set"])
    curate(served)
    served.ask("What does the NAS have?")
    served.stop()
    # As a version with other rules would have left it.
    for path in served.path.rglob("*.md"):
        path.write_text(path.read_text().replace(harmless, telling))
    with contextlib.closing(sqlite3.connect(served.database)) as database, database:
        for table, columns in {
            "messages": ["text"],
            "facts": ["content"],
            "entries": ["body"],
            "pages": ["text"],
            "wiki_changes": ["patch"],
            "fact_sources": ["quote"],
        }.items():
            for column in columns:
                database.execute(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", (harmless, telling))
    served.run("backup")
    with contextlib.closing(sqlite3.connect(served.database)) as database, database:
        database.execute("DELETE FROM meta WHERE name = 'masking_version'")
    served.serve()
    served.settle()
    assert served.transcript("s") == [f"Remember that the NAS has {telling}=[secret]", "Saved [secret] for you."]
    served.call("backup.remove", name=served.json("backup", "--list")["backups"][0]["name"])
    served.stop()
    assert (served.files_holding(SECRET), served.files_holding(SECRET.lower())) == ([], [])
