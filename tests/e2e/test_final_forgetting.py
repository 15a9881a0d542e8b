"""Nothing brings a forgotten thing back, and the home's own backups lose it too."""

import hashlib
import json
import shutil
import tarfile
from pathlib import Path

import pytest

from chat_server import current_facts, teach
from fabric_files import Agent
from history import History
from memory_home import MemoryHome
from sample_memory import HOMES
from sandbox import Sandbox, files_under
from vault_files import put

SAID = "My locker code word is pelican."
OTHER = "My bike is green."


def fill(home: MemoryHome) -> None:
    teach(home, OTHER, session="other")
    Agent(home, "s").write("The pelican locker", "It opens with pelican.")
    teach(home, SAID, author="Dana")
    home.ask("What is my locker code word?")
    home.settle()


def target_for(home: MemoryHome, by: str) -> dict[str, object]:
    [fact_id] = [number for content, number in current_facts(home).items() if "pelican" in content]
    turn = home.results(query="pelican", source="sessions")[0]["id"]
    return {
        "text": {"text": "pelican"},
        "session": {"session_id": "s"},
        "turn": {"source": "sessions", "id": turn},
        "fact": {"source": "facts", "id": fact_id},
        "person": {"person": "Dana"},
    }[by]


def restore(home: MemoryHome, backup: str | Path) -> None:
    home.stop()
    home.run("restore", backup, "--yes")
    home.serve()
    home.settle()


def is_verified(backup: Path) -> bool:
    digests = json.loads((backup / "backup.json").read_text())["sha256"]
    return "memory.db" in digests and all(
        hashlib.sha256((backup / name).read_bytes()).hexdigest() == digest for name, digest in digests.items()
    )


@pytest.mark.parametrize("by", ["text", "session", "turn", "fact", "person"])
def test_the_home_s_backups_are_scrubbed_and_one_from_elsewhere_brings_nothing_back(
    sandbox: Sandbox, served: MemoryHome, other_home: MemoryHome, by: str
) -> None:
    fill(served)
    own, outside = (Path(served.run("backup", *place).strip()) for place in ([], [sandbox.root / "stick"]))
    assert str(outside) in served.call("forget", **target_for(served, by))["remaining"]
    served.settle()
    assert served.files_holding("elican") == []
    assert is_verified(own)
    other_home.run("restore", own, "--yes")
    assert "green" in other_home.run("search", "bike")
    assert [
        path for path in other_home.json("forget", "bike", "--yes")["remaining"] if str(other_home.path) in path
    ] == []

    served.stop()
    served.run("restore", outside, "--yes")
    assert served.files_holding("elican") == []
    served.serve()
    served.settle()
    assert ("green" in served.search("bike"), served.status()["problems"]) == (True, [])


def test_also_when_the_present_database_is_damaged(sandbox: Sandbox, served: MemoryHome) -> None:
    fill(served)
    served.run("owner", "add", "telegram:7")
    backup = served.run("backup", sandbox.root / "stick").strip()
    served.run("owner", "remove", "telegram:7")
    served.call("forget", text="pelican")
    served.run("pause")
    served.stop()
    served.database.write_bytes(b"\xff" * 8192)
    restore(served, backup)
    assert served.files_holding("elican") == []
    assert "green" not in served.search("bike", user="telegram:7")
    assert served.status()["capture"]["paused"]


def test_a_database_that_is_put_back_by_hand_or_begun_anew(served: MemoryHome, history: History) -> None:
    history.add("s", SAID, "Noted.")
    served.tell("s", SAID)
    served.stop()
    old = served.database.read_bytes()
    served.run("forget", "--session", "s", "--yes")
    served.database.write_bytes(old)
    assert "pelican" not in served.run("search", "locker")
    served.database.unlink()
    served.run("import", history.path)
    assert served.files_holding("elican") == []


def test_another_memory_s_backup_and_export(sandbox: Sandbox, served: MemoryHome, other_home: MemoryHome) -> None:
    other_home.serve()
    for home, word in ((served, "pelican"), (other_home, "okapi")):
        home.tell("pelican", SAID)
        home.tell("okapi", "The okapi is fed at noon.")
        home.tell("kept", OTHER)
        home.run("owner", "add", "telegram:7")
        home.call("forget", source="sessions", id=home.results(query=word)[0]["id"])
    served.run("owner", "remove", "telegram:7")
    export = other_home.run("export", sandbox.root / "export").strip()
    restore(served, other_home.run("backup", sandbox.root / "stick").strip())
    served.run("import", export)
    assert served.results(query="locker fed noon") == []
    assert ("green" in served.search("bike"), served.search("bike", user="telegram:7")) == (True, "[]")


def test_what_is_said_anew_outlasts_a_restore(served: MemoryHome) -> None:
    served.tell("s", SAID)
    served.call("forget", text="pelican")
    served.tell("later", "We saw a pelican at the coast.")
    backup = served.run("backup").strip()
    served.call("forget", text="unicorn")
    served.settle()
    restore(served, backup)
    assert "coast" in served.search("pelican")


def test_scrubbing_touches_no_folder_outside_the_backup(sandbox: Sandbox, served: MemoryHome) -> None:
    vault, fabric = sandbox.root / "vault", sandbox.root / "shared"
    put(vault / "Gym.md", "The word is pelican.\nTowels are free.\n")
    fabric.mkdir()
    served.configure({"wiki.path": str(vault), "fabric.path": str(fabric)})
    fill(served)
    Agent(served, "other").write("Brakes", "The brakes were serviced.")
    backup = Path(served.run("backup").strip())
    settings = (backup / "settings.json").read_bytes()
    served.stop()
    served.run("forget", "pelican", "--yes")  # with no host, the command sees to the backups itself
    assert (served.files_holding("elican"), (backup / "settings.json").read_bytes()) == ([], settings)
    outside = files_under(vault), files_under(fabric)
    restore(served, backup)
    assert (files_under(vault), files_under(fabric)) == outside
    assert all(word in served.search(word) for word in ("Towels", "serviced"))


def test_a_backup_of_an_older_format_is_changed_only_if_it_has_the_text(idle_memory: MemoryHome) -> None:
    with tarfile.open(HOMES / "format-7.tar.gz") as archive:
        archive.extractall(idle_memory.path)
    (idle_memory.path / "view.json").unlink()
    idle_memory.run("status")
    [backup] = (idle_memory.path / "backups").iterdir()
    before = (backup / "memory.db").read_bytes()
    idle_memory.run("forget", "unicorn", "--yes")
    assert (backup / "memory.db").read_bytes() == before
    idle_memory.run("forget", "Biscuit", "--yes")
    assert (idle_memory.files_holding("Biscuit"), is_verified(backup)) == ([], True)


def test_a_damaged_backup_is_left_and_listed(served: MemoryHome) -> None:
    fill(served)
    backup = Path(served.run("backup").strip())
    shutil.rmtree(backup / "fabric")
    served.stop()
    assert str(backup) in served.json("forget", "pelican", "--yes")["remaining"]


@pytest.mark.parametrize("imported_first", [False, True])
def test_a_turn_that_hermes_masked_is_one_turn_and_stays_forgotten(
    served: MemoryHome, history: History, imported_first: bool
) -> None:
    turns = {"okapi": "Ring the okapi keeper on {}, he is in.", "lemur": "The lemur vet is on {} today."}
    for said in turns.values():
        history.add("s", said.format("+14155550123"), "I will.", source="oneshot")
    if imported_first:
        served.run("import", history.path)
    for said in turns.values():
        served.tell("s", said.format("+141****0123"), "I will.", platform="cli")
    served.call("forget", source="sessions", id=served.results(query="okapi")[0]["id"])
    history.add("s", OTHER, "Fine.")
    served.run("import", history.path)
    assert (served.files_holding("okapi"), served.count("messages"), served.count("sessions")) == ([], 4, 1)


def test_a_turn_that_the_released_rules_masked_is_known_again(served: MemoryHome, history: History) -> None:
    history.add("s", "Set MAX_TOKEN=4096 for the okapi job", "Done.")
    served.tell("s", "Set MAX_TOKEN=[secret] for the okapi job", "Done.")
    served.run("import", history.path)
    assert served.count("messages") == 2
