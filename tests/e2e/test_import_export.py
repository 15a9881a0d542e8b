"""Importing a sessions export, and refusing what is neither that nor a state.db."""

import contextlib
import gzip
import json
import os
import re
import sqlite3

import pytest

from history import History, export_line, write_export
from memory_home import MemoryHome
from real_hermes import HERMES, Hermes
from sandbox import Sandbox, files_under

OPENING = ["My cat is called Biscuit.", "Noted."]
YES = ["yes", "Done."]


def test_hermes_own_export_matches_its_state_db(
    sandbox: Sandbox, served: MemoryHome, hermes: Hermes, history: History
) -> None:
    said = [*OPENING, *YES, *YES, "A reunião é em São Paulo\u2028或者杭州 🐈", "Certo."]
    history.add("s", *said)
    history.add("parts", [{"type": "text", "text": "Look at this kite."}])
    call = {"id": "c1", "type": "function", "function": {"name": "terminal", "arguments": '{"command": "ls é"}'}}
    history.db.append_message("parts", "assistant", "", tool_calls=[call])
    history.db.append_message("parts", "tool", '{"output": "kite.png"}', tool_call_id="c1", tool_name="terminal")
    history.add_chat("ana", "My salary is in crowns.", sender="101", name="Ana")
    history.add("empty")
    sandbox.run(HERMES, "sessions", "export", "sessions.jsonl")

    assert served.json("import", "sessions.jsonl")["problems"] == []
    assert served.transcript("s") == said
    assert len(served.transcript("parts")) == 3
    assert served.transcript("ana") == []
    assert served.transcript("ana", user="telegram:101") == ["My salary is in crowns."]
    assert [served.json("import", path)["added"] for path in (hermes.home, "sessions.jsonl")] == [0, 0]


def test_a_state_db_adds_the_compacted_history_that_an_export_lacks(
    sandbox: Sandbox, served: MemoryHome, history: History
) -> None:
    said = [*OPENING, "Tell me about oaks.", "They are trees.", "And elms?", "Those too."]
    history.add("s", *said)
    history.compact("s", 2, 2)
    served.run("import", write_export(sandbox.workdir / "s.jsonl", map(json.dumps, history.db.export_all())))
    assert served.transcript("s") == said[:2] + said[4:]
    served.run("import", history.home)
    assert served.transcript("s") == said


def test_an_exported_branch_adds_only_its_own_turns(sandbox: Sandbox, served: MemoryHome, history: History) -> None:
    history.add("trunk", *OPENING)
    history.add("branch", *OPENING, *YES, parent_session_id="trunk", model_config={"_branched_from": "trunk"})
    served.run("import", history.home)
    served.run("import", write_export(sandbox.workdir / "s.jsonl", map(json.dumps, history.db.export_all())))
    assert served.transcript("branch") == YES


def test_a_subagent_stays_behind_its_wall_when_ids_are_numbers(sandbox: Sandbox, served: MemoryHome) -> None:
    parent = export_line("", *YES, id=1, source="telegram", user_id=101, chat_type="dm")
    child = export_line("", *OPENING, id=2, source="subagent", parent_session_id=1)
    served.run("import", write_export(sandbox.workdir / "sessions.jsonl", [parent, child]))
    walls = served.sql("SELECT name, user FROM sessions JOIN scopes ON scopes.id = scope_id ORDER BY name")
    assert walls == [("1", "telegram:101"), ("2", "telegram:101")]


def test_bad_lines_are_reported_by_number_and_the_rest_imported(sandbox: Sandbox, served: MemoryHome) -> None:
    lines = [
        "Exported 3 sessions",
        export_line("a", *OPENING),
        "",
        export_line("cut", *OPENING)[:-30],
        "[1, 2]",
        export_line("", *OPENING),
        export_line("no list", messages="none"),
        export_line("b", "Before the bad message.", 5, "After the bad message."),
        export_line("c", *YES),
    ]
    file = write_export(sandbox.workdir / "sessions.jsonl", lines)
    for _ in range(2):
        assert re.findall(r"line (\d+)", served.attempt("import", file).stderr) == ["1", "4", "5", "6", "7", "8"]
        assert (served.count("sessions"), served.count("messages")) == (3, 6)

    lines[3] = export_line("cut", *OPENING)
    assert served.json("import", write_export(file, lines))["added"] == 2


@pytest.mark.parametrize("value", ["None", "NaN", "1e999", "1,", '"a" "b"', r'"\x]}"'])
def test_a_message_that_is_not_json_costs_only_itself(sandbox: Sandbox, served: MemoryHome, value: str) -> None:
    line = export_line("s", 'Before "]}\\', "BAD", "After.").replace('"BAD"', value)
    served.attempt("import", write_export(sandbox.workdir / "sessions.jsonl", [line]))
    kept = served.transcript("s")
    assert (kept[0], kept[-1]) == ('Before "]}\\', "After.")


def test_a_file_saved_on_windows_is_told_by_its_content(sandbox: Sandbox, served: MemoryHome) -> None:
    file = sandbox.workdir / "state.db"
    file.write_bytes(f"\ufeff{export_line('a', *OPENING)}\r\n{export_line('b', *YES)}".encode())
    assert served.json("import", file).items() >= {"added": 4, "problems": []}.items()


def test_the_profile_is_the_options_or_else_the_sessions_own(sandbox: Sandbox, served: MemoryHome) -> None:
    served.run("import", write_export(sandbox.workdir / "a", [export_line("a", *OPENING, profile_name="work")]))
    served.run("import", write_export(sandbox.workdir / "b", [export_line("b", *YES)]), "--profile", "play")
    assert served.results() == []
    assert served.transcript("a", profile="work") == OPENING
    assert served.transcript("b", profile="play") == YES


def test_a_wrong_kind_is_refused_by_name_with_nothing_changed(sandbox: Sandbox, served: MemoryHome) -> None:
    folder = sandbox.workdir
    export = export_line("s", *OPENING)
    contents = {
        "empty.jsonl": b"",
        "blank.jsonl": b"\n\n",
        "notes.md": b"# Notes\n\nBuy milk.\n",
        "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(200),
        "log.jsonl": b'{"level": "info", "id": "1"}\n',
        "chat.jsonl": b'{"role": "user", "content": "hello"}\n',
        "pretty.json": json.dumps(json.loads(export), indent=2).encode(),
        "packed.jsonl.gz": gzip.compress(export.encode()),
        "wide.jsonl": export.encode("utf-16"),
        "cut.db": b"SQLite format 3\0" + bytes(50),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    with contextlib.closing(sqlite3.connect(folder / "other.db")) as other:
        other.execute("CREATE TABLE messages (body)")
    (folder / "pictures").mkdir()
    os.mkfifo(folder / "pipe")
    before = files_under(folder), served.sql("SELECT count(*) FROM jobs")

    for name in [*contents, "other.db", "pictures", "pipe", "missing.jsonl", str(served.database)]:
        assert name in served.refusal("import", name)
    assert served.count("sessions") == 0
    assert (files_under(folder), served.sql("SELECT count(*) FROM jobs")) == before
