"""Backups, restoring, and a damaged database."""

import contextlib
import json
import sqlite3
import time
from pathlib import Path

import pytest

from memory_home import MemoryHome
from sample_memory import fill, view
from sandbox import Sandbox, files_under
from test_hosting import Agents
from test_upgrade import FORMAT_1
from waiting import wait_until


def backups(home: MemoryHome) -> list[tuple[str, Path]]:
    return [(each["reason"], Path(each["path"])) for each in home.json("backup", "--list")["backups"]]


def test_restore_goes_back_and_can_itself_be_taken_back(served: MemoryHome) -> None:
    fill(served)
    before = view(served)
    served.run("backup")
    served.tell("later", "My bike is green.")
    (served.path / "wiki/concepts/Sourdough.md").unlink()
    assert "--yes" in served.refusal("restore")

    aside = served.json("restore", "--yes")["set_aside"]
    wait_until(served.is_served, "serve takes over again")
    assert view(served) == before

    served.run("restore", aside, "--yes")
    assert "green" in served.run("search", "bike")


def test_a_backup_elsewhere_moves_the_memory_without_its_keys(
    sandbox: Sandbox, served: MemoryHome, other_home: MemoryHome
) -> None:
    fill(served)
    served.configure({"llm.api_key": "damson-meadow-forty"})
    backup = Path(served.run("backup", sandbox.root / "stick").strip())
    assert not any(b"damson" in content for content in files_under(backup).values() if content)
    other_home.run("restore", backup, "--yes")
    other_home.serve()
    assert view(other_home) == view(served)


def test_one_taken_while_agents_write_has_all_that_was_acknowledged(served: MemoryHome) -> None:
    agents = Agents(served)
    with agents.writing():
        agents.wait_for_more()
        earlier = set(agents.acknowledged)
        backup = Path(served.call("backup.create")["path"])
        agents.wait_for_more()
    with contextlib.closing(sqlite3.connect(backup / "memory.db")) as copy:
        assert earlier <= {text for (text,) in copy.execute("SELECT text FROM messages")}
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_rotation_keeps_the_newest_of_each_kind(served: MemoryHome) -> None:
    served.configure({"backup.keep": "2"})
    served.call("jobs.run", name="backup")
    served.settle()
    made = [Path(served.call("backup.create")["path"]) for _ in range(3)]
    assert backups(served)[:2] == [("manual", made[2]), ("manual", made[1])]
    assert [reason for reason, _ in backups(served)[2:]] == ["scheduled"]


def test_a_migration_is_preceded_by_a_backup(idle_memory: MemoryHome) -> None:
    with contextlib.closing(sqlite3.connect(idle_memory.database)) as database:
        database.executescript(FORMAT_1)
    idle_memory.run("status")
    idle_memory.run("status")
    [(reason, path)] = backups(idle_memory)
    with contextlib.closing(sqlite3.connect(path / "memory.db")) as copy:
        assert (reason, copy.execute("PRAGMA user_version").fetchone()) == ("upgrade", (1,))


@pytest.mark.parametrize("damage", ["header", "pages", "cut short", "emptied"])
def test_damage_is_detected_kept_and_mended_from_the_last_good_backup(served: MemoryHome, damage: str) -> None:
    served.tell("s", "My cat is called Biscuit.")
    served.run("backup")
    newest = Path(served.run("backup").strip()) / "memory.db"
    newest.write_bytes(newest.read_bytes().replace(b"Biscuit", b"Mittens"))
    served.stop()
    whole = served.database.read_bytes()
    broken = {
        "header": bytes(100) + whole[100:],
        "pages": whole[:8192] + b"\xff" * 40960 + whole[49152:],
        "cut short": whole[: len(whole) // 2],
        "emptied": b"",
    }[damage]
    served.database.write_bytes(broken)

    for command in ("status", "serve", "backup"):
        message = served.refusal(command)
        assert "damaged" in message
        assert "memoryctl restore" in message
    assert "memoryctl restore" in served.attempt("doctor", status=1).stdout
    assert "backup is damaged" in served.refusal("restore", newest.parent, "--yes")
    assert served.database.read_bytes() == broken

    aside = Path(served.json("restore", "--yes")["set_aside"])
    assert (aside / "memory.db").read_bytes() == broken
    assert "Biscuit" in served.run("search", "cat")


def test_damage_that_comes_while_serving_stops_writes_and_spoils_no_backup(served: MemoryHome) -> None:
    served.tell("s", "My cat is called Biscuit.")
    good = served.run("backup").strip()
    served.stop()
    [(page,)] = served.sql("SELECT rootpage FROM sqlite_master WHERE name = 'owner_aliases'")
    served.serve()
    served.settle()
    with served.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)

    turn = {"session_id": "s", "user_message": "My car is red.", "assistant_response": "Ok"}
    assert "damaged" in served.refusal("call", "post_llm_call", json.dumps(turn))
    assert "damaged" in served.refusal("backup")
    assert backups(served) == [("manual", Path(good))]


def test_what_a_newer_version_wrote_is_refused_untouched(served: MemoryHome, other_home: MemoryHome) -> None:
    served.stop()
    served.sql("PRAGMA user_version = 9999")
    before = files_under(served.path)
    for command in (["backup"], ["export", str(other_home.path / "out")], ["upkeep"]):
        assert "newer" in served.refusal(*command)
    after = files_under(served.path)
    assert {name for name in after if after[name] != before.get(name)} <= {"memory-os.log", "window.lock"}


def test_a_restore_keeps_pauses_and_the_list_of_copies(sandbox: Sandbox, served: MemoryHome) -> None:
    served.tell("s", "My cat is called Biscuit.")
    copies = [served.run("backup", sandbox.root / "backup").strip(), str(sandbox.root / "export")]
    served.run("export", copies[1])
    served.run("pause")
    served.run("restore", copies[0], "--yes")
    wait_until(served.is_served, "serve takes over again")
    assert not served.tell("s", "My bike is green.")["stored"]
    assert set(copies) <= set(served.call("forget", text="Biscuit")["remaining"])


def test_a_restore_sets_off_no_rotation(served: MemoryHome) -> None:
    served.call("jobs.run", name="backup")
    served.settle()
    served.run("restore", "--yes")
    [(last_run,)] = served.sql("SELECT value FROM meta WHERE name = 'last_run_backup'")
    assert last_run > time.time() - 3600
    wait_until(served.is_served, "serve takes over again")
    served.settle()
    assert len(list((served.path / "backups").glob("*-scheduled"))) == 1


def test_a_missing_database_is_not_taken_for_a_new_memory(served: MemoryHome) -> None:
    served.tell("s", "My cat is called Biscuit.")
    served.run("backup")
    served.stop()
    served.database.unlink()
    assert "memoryctl restore" in served.refusal("status")
    served.run("restore", "--yes")
    assert "Biscuit" in served.run("search", "cat")
