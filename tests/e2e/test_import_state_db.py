"""Importing a Hermes home or its state.db."""

import contextlib
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from history import MARCH_10_2024, SUMMARY, History, dialogue
from memory_home import MemoryHome
from sandbox import Sandbox

FACT = "My cat is called Biscuit."
OPENING = [FACT, "Noted."]
YES = ["yes", "Done."]


def turns(*topics: str) -> list[str]:
    return [text for topic in topics for text in (f"Tell me about {topic}.", f"Here is all about {topic}.")]


def tell_all(home: MemoryHome, session: str, texts: list[str]) -> None:
    for n in range(0, len(texts), 2):
        home.tell(session, texts[n], texts[n + 1], turn_id=f"turn {n}", platform="cli")


def test_history_keeps_its_date_and_is_stored_once(served: MemoryHome, history: History) -> None:
    """F6."""
    history.add("s", "Yesterday I moved the blog to Hugo.", "Noted.", at=MARCH_10_2024)
    assert [served.json("import", path)["added"] for path in (history.home, history.home, history.path)] == [2, 0, 0]
    assert served.count("messages") == 2
    assert served.results(query="Hugo")[0]["date"].startswith("2024-03-10")
    assert "2024-03-10" in served.run("recall", "When did I move the blog to Hugo?")


def test_a_later_import_adds_what_is_new(served: MemoryHome, history: History) -> None:
    history.add("s", *OPENING, *YES)
    served.run("import", history.home)
    history.add("s", *YES)
    history.db.set_session_title("s", "Pets")
    assert served.json("import", history.home)["added"] == 2
    assert served.transcript("s") == OPENING + YES + YES
    assert served.results()[0]["title"] == "Pets"


def test_hermes_files_are_left_as_they_are(served: MemoryHome, history: History) -> None:
    def files() -> dict[str, object]:
        # Not by content, as closing a file would drop the locks of Hermes's connection. Any reader writes to -shm.
        return {
            path.name: (path.stat().st_ino, path.stat().st_size, path.name.endswith("-shm") or path.stat().st_mtime_ns)
            for path in history.home.iterdir()
        }

    history.add("s", *OPENING)
    before = files()
    assert before.keys() == {"state.db", "state.db-wal", "state.db-shm"}
    served.run("import", history.home)
    assert served.transcript("s") == OPENING
    assert files() == before


def test_rows_that_a_crashed_hermes_left_in_the_log_are_read(
    sandbox: Sandbox, served: MemoryHome, history: History
) -> None:
    history.add("s", *OPENING)
    copy = shutil.copytree(history.home, sandbox.root / "it's 100% a copy? #1")
    files = [copy / "state.db", copy / "state.db-wal"]
    before = [file.read_bytes() for file in files]
    served.run("import", copy / "state.db")
    assert served.transcript("s") == OPENING
    assert [file.read_bytes() for file in files] == before


def test_import_while_hermes_writes(served: MemoryHome, history: History) -> None:
    """F30."""
    stopping = threading.Event()

    def write() -> int:
        count = 0
        while not stopping.wait(0.002):
            count += len(history.add(f"s{count % 14}", f"Parcel {count} has arrived.", "Noted."))
        return count

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        try:
            for _ in range(4):
                assert served.json("import", history.home)["problems"] == []
        finally:
            stopping.set()
    served.run("import", history.home)
    assert served.count("messages") == writer.result()


def test_an_older_layout_is_read(sandbox: Sandbox, served: MemoryHome, history: History) -> None:
    history.add("s", *OPENING)
    older = sandbox.workdir / "older.db"
    history.alter(f"""
        ATTACH '{older}' AS older;
        CREATE TABLE older.sessions AS SELECT started_at, source, id FROM sessions;
        CREATE TABLE older.messages AS SELECT id, timestamp, content, role, session_id FROM messages;
    """)
    served.run("import", older)
    assert served.transcript("s") == OPENING


def test_a_later_layout_is_read(served: MemoryHome, history: History) -> None:
    history.add("s", *OPENING)
    history.alter("""
        ALTER TABLE messages ADD COLUMN later_kind TEXT DEFAULT 'zeppelin';
        ALTER TABLE sessions ADD COLUMN pinned INTEGER;
        CREATE TABLE system_prompts (hash TEXT, prompt TEXT);
        UPDATE schema_version SET version = 99;
    """)
    served.run("import", history.home)
    assert served.transcript("s") == OPENING


def test_only_what_was_said_is_kept(served: MemoryHome, history: History) -> None:
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "zeppelin" * 100}}
    history.add("s", [{"type": "text", "text": FACT}, image], "Noted.", system_prompt="Be a zeppelin.")
    history.db.append_message("s", "system", "A zeppelin.")
    history.db.append_message("s", "session_meta", None)
    history.db.append_message("s", "user", "yes", api_content="yes\n\n<memory-context>zeppelin</memory-context>")
    history.db.append_message("s", "assistant", "Done.", reasoning="Perhaps a zeppelin.")
    history.add("s", "Use API_KEY=sk-test-0123456789abcdefghij from now on.")
    assert served.json("import", history.home)["problems"] == []
    said = served.transcript("s")
    assert FACT in said[0]
    assert said[1:4] == ["Noted.", *YES]
    served.stop()
    assert served.files_holding("zeppelin") == served.files_holding("0123456789abcdefghij") == []


def test_a_bad_row_is_named_and_the_rest_imported(served: MemoryHome, history: History) -> None:
    *_, bad = history.add("s", *OPENING, "This row is damaged.")
    history.alter(f"UPDATE messages SET timestamp = 'never' WHERE id = {bad}")
    assert f"Message {bad} of session s" in served.attempt("import", history.home).stderr
    assert served.transcript("s") == OPENING


@pytest.mark.parametrize("imported_before", [False, True], ids=["first import", "second import"])
def test_an_undone_turn_is_left_out(served: MemoryHome, history: History, imported_before: bool) -> None:
    rows = history.add("s", *OPENING, *turns("zeppelins"))
    if imported_before:
        served.run("import", history.home)
    history.db.rewind_to_message("s", rows[2])
    history.add("s", *turns("kites"))
    served.run("import", history.home)
    assert served.transcript("s") == OPENING + turns("kites")
    assert served.results(query="zeppelins") == []


def test_a_retried_turn_keeps_only_the_new_answer(served: MemoryHome, history: History) -> None:
    rows = history.add("s", *OPENING, "Name a colour.", "Vermilion.")
    served.run("import", history.home)
    history.db.rewind_to_message("s", rows[2])
    history.add("s", "Name a colour.", "Turquoise.")
    served.run("import", history.home)
    assert served.transcript("s") == [*OPENING, "Name a colour.", "Turquoise."]


@pytest.mark.parametrize("first", ["hooks", "import"])
def test_a_turn_seen_by_the_hooks_and_the_import_is_stored_once(
    served: MemoryHome, history: History, first: str
) -> None:
    texts = [*OPENING, *YES, *YES, "  Use API_KEY=sk-test-0123456789abcdefghij\r\nfrom now on.\n", "I will."]
    history.add("s", *texts)
    if first == "import":
        served.run("import", history.home)
    tell_all(served, "s", texts)
    served.run("import", history.home)
    assert served.count("messages") == len(texts)

    served.tell("s", *YES, turn_id="one more", platform="cli")
    assert served.count("messages") == len(texts) + 2


def test_import_puts_what_the_hooks_missed_in_its_place(served: MemoryHome, history: History) -> None:
    history.add("s", *OPENING, "Is the disk full?")
    call = {"id": "c1", "type": "function", "function": {"name": "terminal", "arguments": '{"command": "df"}'}}
    history.db.append_message("s", "assistant", None, tool_calls=[call])
    history.db.append_message("s", "tool", "sda1 41%", tool_call_id="c1", tool_name="terminal")
    history.db.append_message("s", "assistant", "No.")
    served.tell("s", "Is the disk full?", "No.", platform="cli")
    served.run("import", history.home)
    assert served.transcript("s") == [*OPENING, "Is the disk full?", 'terminal {"command":"df"}', "sda1 41%", "No."]


@pytest.mark.parametrize("import_each_time", [False, True], ids=["one import", "an import each time"])
@pytest.mark.parametrize(
    ("head", "tail", "stretches"),
    [
        pytest.param(2, 2, [OPENING + YES + turns("oak") + YES, YES], id="once"),
        pytest.param(2, 4, [OPENING + turns("oak") + YES * 2, YES + turns("elm") + YES, YES * 3, YES], id="thrice"),
        pytest.param(0, 2, [OPENING + turns("oak") + YES, turns("elm") + YES, YES], id="no head"),
        pytest.param(2, 2, [YES + turns("oak") + YES, turns("elm") + YES, turns("ash")], id="yes at both ends"),
        pytest.param(2, 2, [OPENING + turns("oak") + YES, YES + YES, YES], id="only yes between"),
    ],
)
def test_compaction_makes_no_copies_and_loses_no_yes(
    served: MemoryHome, history: History, head: int, tail: int, stretches: list[list[str]], import_each_time: bool
) -> None:
    said: list[str] = []
    for stretch in stretches:
        if said:
            history.compact("s", head, tail)
        history.add("s", *stretch)
        said += stretch
        if import_each_time:
            served.run("import", history.home)
    served.run("import", history.home)
    assert served.transcript("s") == said


def test_rows_that_hermes_rewrote_are_not_stored_again(served: MemoryHome, history: History) -> None:
    history.add("s", *OPENING, *YES)
    served.run("import", history.home)
    history.db.replace_messages("s", dialogue(*OPENING, *YES, *YES))
    served.run("import", history.home)
    assert served.transcript("s") == OPENING + YES + YES


def test_a_branch_adds_only_its_own_turns(served: MemoryHome, history: History) -> None:
    shared = OPENING + YES
    history.add("trunk", *shared)
    history.add("branch", *shared, *turns("elm"), parent_session_id="trunk", model_config={"_branched_from": "trunk"})
    history.add("trunk", *turns("oak"))
    served.run("import", history.home)
    assert served.transcript("trunk") == shared + turns("oak")
    assert served.transcript("branch") == turns("elm")


def test_a_branch_is_still_no_copy_after_its_parent_was_compacted(served: MemoryHome, history: History) -> None:
    shared = OPENING + turns("oak", "ash")
    history.add("trunk", *shared)
    history.add("branch", *shared, *turns("elm"), parent_session_id="trunk", model_config={"_branched_from": "trunk"})
    history.add("trunk", *turns("fir"))
    history.compact("trunk", 2, 2)
    served.run("import", history.home)
    assert served.transcript("branch") == turns("elm")


def test_a_continuation_adds_only_its_own_turns(served: MemoryHome, history: History) -> None:
    history.add("first", *OPENING, *turns("oak"), *YES)
    history.db.end_session("first", "compression")
    history.add("second", *OPENING, SUMMARY, parent_session_id="first")
    history.add("second", *YES, *YES, *turns("elm"))
    served.run("import", history.home)
    assert served.transcript("second") == YES + turns("elm")


def test_senders_and_groups_go_behind_their_walls(served: MemoryHome, history: History) -> None:
    """F11."""
    history.add("owner", "My salary is in francs.")
    history.add_chat("ana", "My salary is in crowns.", sender="101", name="Ana")
    history.add_chat("club", "My salary is in pesos.", sender="101", name="Chess club", group="-303")
    history.add("nameless", "My salary is in rupees.", source="telegram")
    history.add("novel", "My salary is in dinars.", source="carrier-pigeon", user_id="7")
    served.run("import", history.home)

    def sessions(**scope: str) -> set[str]:
        return {each["session_id"] for each in served.results(scope, query="salary") if "session_id" in each}

    assert sessions(user="telegram:chat:-303") == {"club"}
    assert sessions(user="telegram:unknown") == {"nameless"}
    assert sessions(user="carrier-pigeon:7") == {"novel"}
    assert sessions(user="telegram:101") == {"ana"}
    assert sessions() == {"owner"}


def test_each_hermes_profile_gets_its_own(served: MemoryHome, history: History) -> None:
    history.add("s", *OPENING)
    with contextlib.closing(History(history.home / "profiles/work")) as work:
        work.add("s", *turns("invoices"))
    served.run("import", work.home)
    served.run("import", history.home)
    served.run("import", work.path)
    assert served.transcript("s") == OPENING
    assert served.transcript("s", profile="work") == turns("invoices")
    assert served.count("messages") == 4


def test_a_repeated_job_prompt_is_stored_and_indexed_once(served: MemoryHome, history: History) -> None:
    """F3, F30."""
    prompt = "\n".join(f"Step {n}: check the backup of volume v{n}." for n in range(1000))
    runs = 60
    history.add("chat", "The backup disk is the blue one.")
    history.add("cron_0", prompt, "All is well.", source="cron")
    served.run("import", history.home)
    passages = served.count("passages")
    for run in range(1, runs):
        history.add(f"cron_{run}", prompt, "All is well.", source="cron")
    served.run("import", history.home)

    assert served.count("sessions") == runs + 1
    assert served.count("passages") < passages + runs
    assert served.results(query="backup")[0]["session_id"] == "chat"
    assert len(served.results(platform="cron", limit=100)) == runs
    served.stop()
    assert served.database.stat().st_size < runs * len(prompt) / 3


@pytest.mark.parametrize("what", ["text", "turn", "session"])
def test_what_was_forgotten_does_not_come_back(served: MemoryHome, history: History, what: str) -> None:
    """F14."""
    secret = ["My locker code word is pelican.", "Noted: pelican."]
    history.add("s", *secret, *turns("oak"))
    history.db.set_session_title("s", "The pelican locker")
    history.add("other", *OPENING)
    served.run("import", history.home)
    assert "pelican" in served.call("pre_llm_call", session_id="x", user_message="What is my locker code?")["context"]

    turn = str(served.results(query="locker code word")[0]["id"])
    target = {"text": ["Pelican"], "turn": ["--turn", turn], "session": ["--session", "s"]}[what]
    assert str(history.path) in served.attempt("forget", *target, "--yes").stderr
    assert served.files_holding("pelican") == []

    history.compact("s", 2, 2)  # the session is read again, now with copies
    served.run("import", history.home)
    served.call("jobs.run", name="reindex")
    served.settle()
    assert served.transcript("s") == ([] if what == "session" else turns("oak"))
    assert served.transcript("other") == OPENING
    assert served.files_holding("pelican") == []
