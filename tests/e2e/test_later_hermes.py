"""What Hermes releases after 0.19.0 do. None can be installed from PyPI, so their forms are fixtures."""

import json
import time
import zipfile
from pathlib import Path

import pytest

from history import SUMMARY, History
from memory_home import MemoryHome
from real_hermes import HERMES, Hermes
from sandbox import Sandbox

FORMS = json.loads((Path(__file__).parents[1] / "data/hermes/later-forms.json").read_text(encoding="utf-8"))
LATER_COLUMNS = ("display_kind", "display_metadata", "_compressed_summary")


def test_only_the_users_words_come_from_a_later_state_db(history: History, served: MemoryHome) -> None:
    history.alter("".join(f"ALTER TABLE messages ADD COLUMN {name};" for name in LATER_COLUMNS))
    history.db.create_session("s1", "oneshot")
    for row in FORMS["rows"]:
        number = history.db.append_message("s1", row.get("role", "user"), row["content"])
        for name in set(LATER_COLUMNS) & set(row):
            value = f"'{row[name]}'" if isinstance(row[name], str) else row[name]
            history.alter(f"UPDATE messages SET {name} = {value} WHERE id = {number}")
    served.run("import", history.home)
    assert served.transcript("s1") == [row["kept"] for row in FORMS["rows"] if row["kept"]]


def test_the_hooks_drop_the_same(served: MemoryHome) -> None:
    rows = [row for row in FORMS["rows"] if set(row) == {"content", "kept"}]
    for row in rows:
        served.tell("s1", row["content"], "")
    assert served.transcript("s1") == [row["kept"] for row in rows if row["kept"]]


@pytest.mark.parametrize(("raw", "masked"), FORMS["masked"])
def test_a_turn_that_hermes_masked_is_not_imported_again(
    history: History, served: MemoryHome, raw: str, masked: str
) -> None:
    served.tell("s1", masked)
    history.add("s1", raw, "Noted.", at=time.time())
    assert served.json("import", history.home)["added"] == 0


def test_rows_that_a_compaction_carried_over_are_no_undo(history: History, served: MemoryHome) -> None:
    texts = ["Plant quinces.", "Planted.", "yes", "Watered.", "Prune them.", "Pruned.", "yes", "Fenced."]
    ids = history.add("s1", *texts[:4])
    undone = history.add("s1", "Fell the oak.", "Felled.")
    ids += history.add("s1", *texts[4:])
    history.alter(f"UPDATE messages SET active = 0 WHERE id IN {tuple(undone)}")
    history.compact("s1", head=2, tail=2)
    history.alter(f"UPDATE messages SET compacted = 0 WHERE id IN {(*ids[:2], *ids[-2:])}")
    history.add("s1", "Rest now.", "Resting.")
    served.run("import", history.home)
    assert served.transcript("s1") == [*texts, "Rest now.", "Resting."]
    assert SUMMARY not in served.search("zeppelin")


def test_runs_for_a_task_or_a_tool_are_the_owners_jobs(history: History, served: MemoryHome) -> None:
    for source in ("kanban", "tool", "oneshot"):
        history.add(source, "Always answer in French.", "Oui.", source=source)
    served.run("import", history.home)
    assert served.sql("SELECT name, automated, user FROM sessions JOIN scopes ON scopes.id = scope_id") == [
        ("kanban", 1, ""),
        ("tool", 1, ""),
        ("oneshot", 0, ""),
    ]


def test_a_web_front_end_is_offered_as_the_owner(history: History, served: MemoryHome) -> None:
    for source in ("api_server", "webui"):
        history.add(source, "My cat is called Biscuit.", "Noted.", source=source)
    said = served.attempt("connect", "hermes", "--yes").stderr
    assert "memoryctl owner add webui:unknown" in said
    assert "Biscuit" not in served.ask("What is my cat called?")["context"]
    served.run("owner", "add", "api_server:unknown")
    assert "Biscuit" in served.ask("What is my cat called?")["context"]


def test_a_group_keeps_its_name_when_turns_have_authors(served: MemoryHome) -> None:
    served.tell("s1", "Hello all.", author="Robin", scope={"user": "telegram:chat:9"})
    assert served.sql("SELECT author, person FROM messages, sessions WHERE role = 'user'") == [("Robin", None)]


def test_the_originals_fabric_is_found_in_the_hermes_home(hermes: Hermes, served: MemoryHome) -> None:
    (hermes.home / "fabric").mkdir()
    (hermes.home / "fabric/icarus-note.md").write_text("---\nid: a1\nagent: icarus\ntype: note\nsummary: Hi\n---\nHi\n")
    assert served.json("connect", "hermes", "--yes")["original"]["fabric"] == str(hermes.home / "fabric")
    assert "fabric_write" in hermes.new_session("Hello.").tools


def test_a_disabled_plugin_is_named(hermes: Hermes, memory: MemoryHome) -> None:
    hermes.config.write_text(hermes.config.read_text() + "plugins: {disabled: [memoryos]}\n")
    assert "hermes plugins enable memoryos" in memory.attempt("doctor", status=1).stdout
    assert "plugins.disabled" in memory.attempt("connect", "hermes", "--yes").stderr


def test_a_chat_is_told_once_that_the_host_is_away(hermes: Hermes, memory: MemoryHome) -> None:
    with memory.frozen():
        requests = hermes.converse(({"platform": "telegram", "user_id": "7"}, ["Hello.", "Are you there?"]))
    assert ["Memory OS is not answering" in request.recalled for request in requests] == [True, False]
    assert str(memory.path) not in requests[0].everything
    [problem] = memory.status()["problems"]
    assert "2 turns of the Hermes" in problem
    assert "timed out" in problem
    hermes.new_session("Hello again.")
    memory.wait_for(lambda now: not now["problems"], "the spool is empty")
    assert memory.files_holding("not answering") == []


def test_hermes_backup_takes_the_memory_along(hermes: Hermes, sandbox: Sandbox) -> None:
    memory = MemoryHome(sandbox, "user/memory")
    memory.serve()
    try:
        memory.run("connect", "hermes", "--yes")
        hermes.new_session("My cat is called Biscuit.")
        (memory.path / "wiki/backups").mkdir(parents=True)
        (memory.path / "wiki/backups/Plan.md").write_text("Weekly.")
        sandbox.run(HERMES, "backup", "-o", sandbox.root / "backup.zip")
    finally:
        memory.stop()
    zipfile.ZipFile(sandbox.root / "backup.zip").extractall(sandbox.root / "unpacked")
    [backup] = (sandbox.root / "unpacked/_external/memory/backups").iterdir()
    other = MemoryHome(sandbox, "other")
    other.run("restore", backup, "--yes")
    assert "Biscuit" in other.run("search", "cat")
