"""Entries in the life of a session: notes taken from it, hand-offs and recall into it, and forgetting."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from chat_server import ChatServer, caught_up, end_with, note, teach
from fabric_files import ALWAYS, Agent, body_of, entries_in, fields_of, put, replace_in
from history import History
from memory_home import MemoryHome
from model_server import ModelServer
from real_hermes import Hermes
from sandbox import files_under
from waiting import wait_until

# The rules draw no fact from these, so what comes back is a turn or a note.
TURNS = [
    (
        "The nightly invoice export keeps timing out against the warehouse database, can you find the cause?",
        "The export scans the whole ledger table because the customer column lacks an index.",
    ),
    (
        "Add that index on the ledger table and batch the invoice export by month.",
        "I added the index and batched the export. It finishes in forty seconds instead of timing out.",
    ),
    (
        "Next, compress the invoice archives with zstd before they reach the pelican bucket.",
        "The archives are compressed with zstd, which shrank the pelican bucket by two thirds.",
    ),
    (
        "Also alert the accounting channel whenever the invoice export fails twice.",
        "The accounting channel gets a webhook alert after a second failure of the export.",
    ),
]
ASK_EXPORT = "Why did the nightly invoice export keep timing out?"
QUEUE_SAID = "After all that back and forth, RabbitMQ it is for the order queue."
QUEUE = note("decision", "RabbitMQ was chosen for the order queue", QUEUE_SAID, context="After some back and forth")
LEAK_SAID = "Closing the cursor cured the memory leak in the importer."
LEAK = note("resolution", "Closing the cursor cured the importer's memory leak", LEAK_SAID)
LOCKER = "The locker code word is pelican"
FOR_ME = {"type": "task", "status": "open", "assigned_to": "default"}


@pytest.fixture
def folder(idle_memory: MemoryHome) -> Path:
    return idle_memory.path / "fabric"


def talk(home: MemoryHome, turns: list[tuple[str, str]], session: str = "s", **params: object) -> None:
    for said, reply in turns:
        end_with(home, said, reply, session, **params)
        home.settle()


def only_entry(folder: Path) -> Path:
    [path] = entries_in(folder)
    return path


def injected(home: MemoryHome, prompt: str, session: str) -> str:
    return home.call("pre_llm_call", session_id=session, user_message=prompt)["context"]


def test_f27_a_session_gets_one_note_that_grows_with_it(served: MemoryHome, folder: Path) -> None:
    scope = {"agent": "mason", "project": "billing"}
    talk(served, TURNS[:1], scope=scope)
    assert entries_in(folder) == []
    talk(served, TURNS[1:2], scope=scope)
    path = only_entry(folder)
    fields = fields_of(path)
    expected = {"type": "note", "training_value": "low", "session_id": "s", "profile": "default"}
    expected |= {"agent": "mason", "project_id": "billing"}
    assert set(fields) >= ALWAYS
    assert {key: fields[key] for key in expected} == expected
    assert re.findall(r"^## (.*)", body_of(path), re.MULTILINE) == ["Context", "Action/Decision", "Outcome"]
    assert "nightly invoice export" in body_of(path)

    served.stop()
    served.serve()
    talk(served, TURNS[2:], scope=scope)
    assert (only_entry(folder), fields_of(path)["id"]) == (path, fields["id"])
    assert "accounting channel" in body_of(path)
    written = path.stat().st_mtime_ns
    served.call("on_session_end", session_id="s")
    served.run("learn")
    served.settle()
    assert path.stat().st_mtime_ns == written


def test_chatter_scheduled_jobs_and_the_setting_give_no_note(served: MemoryHome, folder: Path) -> None:
    talk(served, [("Hello!", "Hi, how can I help?"), ("Thanks, that is all.", "You are welcome!")] * 3, "chatter")
    talk(served, TURNS, "job", platform="cron")
    talk(served, [(f"[SYSTEM: {said}]", reply) for said, reply in TURNS], "orchestrated")
    served.configure({"fabric.notes": "false"})
    talk(served, TURNS, "unwanted")
    assert entries_in(folder) == []


def test_imported_history_gets_notes_only_when_asked(served: MemoryHome, folder: Path, history: History) -> None:
    history.add("old", *TURNS[0], *TURNS[1], at=1_710_072_000.0)
    served.run("import", history.home)
    served.run("learn")
    served.settle()
    assert entries_in(folder) == []
    for _ in range(2):
        served.run("learn", "--notes")
        served.settle()
        assert fields_of(only_entry(folder))["timestamp"].startswith("2024-03-10")


@pytest.mark.parametrize("scope", [{}, {"profile": "work"}, {"user": "telegram:7"}], ids=str)
def test_a_note_stays_in_its_session_s_scope(served: MemoryHome, folder: Path, scope: dict[str, str]) -> None:
    talk(served, TURNS[:2], scope=scope)
    fields = fields_of(only_entry(served.path / "fabric-private" if scope else folder))
    assert (fields["profile"], fields.get("user")) == (scope.get("profile", "default"), scope.get("user"))
    assert served.count("fabric_entries") == 1
    for asker in ({}, {"profile": "work"}, {"user": "telegram:7"}):
        agent = Agent(served, **asker)
        assert bool(agent.recall(ASK_EXPORT)) == (asker == scope), asker
        assert "invoice" not in agent.opening()


def test_a_person_s_changes_to_a_note_stand(served: MemoryHome, folder: Path) -> None:
    for session in ("edited", "deleted", "curated", "aged"):
        talk(served, TURNS[:2], session)
    paths = {fields_of(path)["session_id"]: path for path in entries_in(folder)}
    edited = paths["edited"].read_text() + "\nMy own remark.\n"
    paths["edited"].write_text(edited)
    paths["deleted"].unlink()
    (folder / "cold").mkdir()
    paths["aged"].rename(folder / "cold" / paths["aged"].name)
    Agent(served).call("curate", entry_id=fields_of(paths["curated"])["id"], training_value="high")
    for session in paths:
        talk(served, TURNS[3:], session)
    assert set(entries_in(folder)) == {paths["edited"], paths["curated"]}
    assert paths["edited"].read_text() == edited
    assert fields_of(paths["curated"])["training_value"] == "high"
    assert "accounting channel" in body_of(paths["curated"])


def test_a_rewound_turn_is_taken_out_of_the_note(served: MemoryHome, folder: Path) -> None:
    talk(served, TURNS[:3])
    assert "zstd" in body_of(only_entry(folder))
    served.call("on_session_end", session_id="s", rewound=True)
    served.settle()
    assert "zstd" not in only_entry(folder).read_text()


def test_a_model_s_decisions_and_resolutions_are_entries(learner: MemoryHome, chat: ChatServer, folder: Path) -> None:
    remarks = ["The staging cluster is rebuilt each Monday.", "The vendor's sandbox throttles bulk uploads."]
    question = "Should the audit log move to cheaper storage?"
    chat.notes = [QUEUE, LEAK, note("question", question, question), *(note("note", text, text) for text in remarks)]
    for said in (QUEUE_SAID, LEAK_SAID, *remarks, question):
        teach(learner, said)
    for said, reply in TURNS[:2]:
        teach(learner, said, reply)
    paths = {fields_of(path)["type"]: path for path in entries_in(folder)}
    assert (sorted(paths), len(entries_in(folder))) == (["decision", "note", "resolution"], 3)
    assert [fields_of(paths[item["kind"]])["summary"] for item in (QUEUE, LEAK)] == [QUEUE["summary"], LEAK["summary"]]
    assert QUEUE["context"] in body_of(paths["decision"])
    assert all(text in body_of(paths["note"]) for text in remarks)
    assert Agent(learner).search("audit log") == Agent(learner).search("invoice") == []
    assert question in learner.call("workspace.get", file="creative")["text"]


def test_a_model_s_later_word_updates_the_same_file(learner: MemoryHome, chat: ChatServer, folder: Path) -> None:
    again = "So RabbitMQ is chosen for the order queue, with quorum queues."
    chat.notes = [QUEUE, note("decision", "RabbitMQ was chosen for the order queue, with quorum queues", again)]
    teach(learner, QUEUE_SAID)
    path = only_entry(folder)
    teach(learner, again)
    assert "quorum" in fields_of(only_entry(folder))["summary"]

    def overturn(prompt: str) -> dict[str, object]:
        [number] = re.findall(r"^#(\d+) RabbitMQ", prompt.partition("Known notes:")[2], re.MULTILINE)
        changed = note("decision", "Kafka will carry purchases", "Kafka will carry purchases")
        return {"facts": [], "notes": [changed | {"replaces": int(number)}]}

    chat.content = overturn
    teach(learner, "Scrap that, Kafka will carry purchases.")
    assert (only_entry(folder), fields_of(path)["summary"]) == (path, "Kafka will carry purchases")


def test_a_model_cannot_replace_the_note_of_another_scope(learner: MemoryHome, chat: ChatServer, folder: Path) -> None:
    chat.notes = [QUEUE]
    teach(learner, QUEUE_SAID)
    before = files_under(folder)
    chat.notes = [LEAK | {"replaces": 1}]
    teach(learner, LEAK_SAID, scope={"user": "telegram:7"})
    assert "RabbitMQ" not in chat.prompts[-1]
    assert files_under(folder) == before
    assert fields_of(only_entry(learner.path / "fabric-private"))["summary"] == LEAK["summary"]


def test_entries_are_injected_once_and_not_into_their_own_session(served: MemoryHome) -> None:
    entry = Agent(served, "writing", agent="mason").write("Edge proxy port", "The edge proxy listens on port 8443.")
    prompt = "Which port does the edge proxy listen on?"
    assert injected(served, prompt, "writing") == ""
    reply = served.call("pre_llm_call", session_id="asking", user_message=prompt)
    assert reply["context"].startswith("[fabric]\n")
    assert entry.ref in reply["context"]
    assert [(item["source"], type(item["id"])) for item in reply["items"]] == [("fabric", int)]
    assert injected(served, prompt, "asking") == ""
    assert "8443" in json.dumps(served.results(query="proxy", source="fabric"))
    assert served.results(query="proxy", source="sessions") == []

    replace_in(entry.path, "8443", "9443")
    assert Agent(served).search("9443")
    assert "9443" in injected(served, prompt, "asking")


def test_superseded_entries_stay_out_and_revised_ones_are_marked(served: MemoryHome, folder: Path) -> None:
    put(folder, "The edge proxy listens on port 7443", status="superseded")
    old = put(folder, "The edge proxy listens on port 8443")
    new = put(folder, "The edge proxy listens on port 9443", revises=old.ref, timestamp="2024-03-11T12:00:00Z")
    assert len(Agent(served).search("edge proxy")) == 3
    context = served.ask("Which port does the edge proxy listen on?")["context"]
    assert "7443" not in context
    marked = {
        ref: "(earlier)" in line for ref in (old.ref, new.ref) for line in context.splitlines() if ref in line[:40]
    }
    assert marked == {old.ref: True, new.ref: False}


def test_a_session_never_gets_both_a_note_and_a_turn_that_it_quotes(served: MemoryHome, folder: Path) -> None:
    talk(served, TURNS[:2])
    quoted = [text for turn in TURNS[:2] for text in turn if text in body_of(only_entry(folder))]
    assert quoted
    prompts = [ASK_EXPORT, "What did we do about the ledger table index?", "How fast does the batched export finish?"]
    for session, order in enumerate((prompts, prompts[::-1])):
        given = [served.call("pre_llm_call", session_id=f"asking-{session}", user_message=each) for each in order]
        items = [item for reply in given for item in reply["items"]]
        assert items
        turns = [item for item in items if item["source"] == "sessions" and item["text"] in quoted]
        assert not (turns and any(item["source"] == "fabric" for item in items)), items
    assert injected(served, ASK_EXPORT, "s") == ""


def test_a_session_opens_with_its_agent_s_hand_offs(served: MemoryHome, folder: Path) -> None:
    me = Agent(served)
    bare = me.opening()
    work = put(folder, "Rate limiter", agent="default", timestamp="2024-01-01T12:00:00Z")
    mended = put(folder, "Parser", agent="default", timestamp="2024-01-01T12:00:00Z")
    lately = (datetime.now(UTC) - timedelta(days=20)).strftime("%Y-%m-%dT%H:%M:%SZ")
    review = put(folder, "The limiter leaks", type="review", review_of=work.ref, timestamp=lately)
    put(folder, "The limiter is slow", type="review", review_of=work.ref, timestamp="2024-01-02T12:00:00Z")
    put(folder, "The parser hangs", type="review", review_of=mended.ref, timestamp="2024-01-02T12:00:00Z")
    put(folder, "Hang mended", agent="default", revises=mended.ref, timestamp="2024-01-03T12:00:00Z")
    for n in range(1, 8):
        put(folder, f"Chore {n}", timestamp=f"2024-02-0{n}T12:00:00Z", **FOR_ME)
        put(folder, f"News {n}", timestamp=f"2024-03-0{n}T12:00:00Z")
    assert me.call("report")["total_entries"] == 20
    opening = me.opening()
    assert sorted(re.findall(r"Chore (\d)", opening)) == sorted(re.findall(r"News (\d)", opening)) == list("34567")
    assert review.ref in opening
    assert "The parser hangs" not in opening
    assert "The limiter is slow" not in opening
    assert "Chore" not in Agent(served, agent="smith").opening()

    served.configure({"fabric.handoff_chars": "300"})
    assert "Chore 7" in me.opening()
    assert len(me.opening().strip()) <= len(bare.strip()) + len("\n\n") + 300
    served.configure({"fabric.handoff_chars": "0"})
    assert me.opening() == bare


def test_hermes_is_handed_its_work_and_writes_an_entry(
    hermes: Hermes, memory: MemoryHome, model: ModelServer, folder: Path
) -> None:
    (hermes.home / ".env").write_text("HERMES_AGENT_NAME=mason\n")
    task = put(folder, "Rotate the certificates", **FOR_ME | {"assigned_to": "mason"})
    assert Agent(memory, agent="mason").call("pending")["total"] == 1
    wait_until(lambda: "fabric_write" in (hermes.home / "plugins/memoryos/tools.json").read_text(), "they are offered")
    arguments = {"type": "review", "summary": "Rotated", "content": "All four are new.", "review_of": task.ref}
    model.call_tool_next("fabric_write", arguments)
    request = hermes.new_session("Please do what is waiting.")
    assert "Rotate the certificates" in request.texts("system")[0]
    assert task.ref in request.texts("system")[0]
    assert sum(name.startswith("fabric_") for name in request.tools) == 10
    [output] = request.texts("tool")
    fields = fields_of(Path(json.loads(output)["path"]))
    assert [fields[key] for key in ("agent", "platform", "session_id")] == ["mason", "cli", hermes.session_id]


def test_f14_forgetting_a_text_leaves_no_copy_of_ours(served: MemoryHome, folder: Path) -> None:
    me = Agent(served)
    source = served.path.with_name("source")
    put(source, "Gym", f"{LOCKER}, they say.")
    served.run("import", source)
    me.call("init_obsidian")
    kept, secret = me.write("Lunch menu"), me.write(LOCKER, f"{LOCKER}, since the lock was changed in March.")
    me.write("Sound", type="review", review_of=secret.ref)
    assert me.recall("locker code word")
    assert "pelican" in served.ask("What is the locker code word?")["context"]
    assert "pelican" in Path(me.call("export", mode="high-volume")["files"]["openai"]).read_text()

    before = files_under(folder)
    assert served.call("forget", text="Pelican", dry_run=True)["entries"] >= 2
    assert files_under(folder) == before
    served.call("forget", text="Pelican")
    assert served.files_holding("pelican") == []
    assert kept.path.exists()
    served.run("import", source)
    assert (me.search("pelican"), served.files_holding("pelican")) == ([], [])


def test_another_s_file_is_named_left_alone_and_no_longer_served(served: MemoryHome, folder: Path) -> None:
    me = Agent(served)
    theirs = put(folder, "Gym", f"{LOCKER}.", **FOR_ME)
    before = theirs.path.read_bytes()
    assert me.recall("locker") == [theirs.ref]
    assert theirs.path.name in json.dumps(served.call("forget", text="pelican")["remaining"])
    assert (theirs.path.read_bytes(), served.files_holding("pelican")) == (before, [theirs.path.name])

    served.stop()
    served.serve()
    (folder / "cold").mkdir()
    theirs.path.rename(folder / "cold/moved.md")
    served.call("jobs.run", name="rescan")
    served.settle()
    assert (me.search("pelican"), me.recall("locker"), me.call("pending")["total"]) == ([], [], 0)
    served.stop()
    assert served.files_holding("pelican") == ["moved.md"]


def test_a_note_is_written_anew_without_a_forgotten_turn(served: MemoryHome, folder: Path) -> None:
    talk(served, TURNS[:3])
    assert "pelican" in body_of(only_entry(folder))
    turn = served.results(query="pelican", source="sessions")[0]["id"]
    assert served.call("forget", source="sessions", id=turn)["entries"] == 1
    served.settle()
    assert served.files_holding("pelican") == []
    assert "ledger" in body_of(only_entry(folder))

    served.call("forget", session_id="s")
    served.settle()
    assert (entries_in(folder), served.files_holding("ledger table")) == ([], [])


def test_a_model_s_entry_goes_with_its_turn(learner: MemoryHome, chat: ChatServer, folder: Path) -> None:
    chat.notes = [QUEUE, LEAK]
    teach(learner, QUEUE_SAID)
    teach(learner, LEAK_SAID)
    assert len(entries_in(folder)) == 2
    learner.call("forget", text="it is for the order")
    caught_up(learner)
    assert fields_of(only_entry(folder))["type"] == "resolution"
    assert learner.files_holding("RabbitMQ") == []


def test_an_entry_is_forgotten_by_any_of_its_ids_whoever_wrote_it(served: MemoryHome, folder: Path) -> None:
    put(folder, "Rack alder")
    put(folder, "Rack birch", id="12345678")
    by_ref, by_command, kept = (put(folder, f"Rack {tree}") for tree in ("cedar", "damson", "elm"))
    assert len(Agent(served).search("rack")) == 5
    [numbered] = served.results(query="alder", source="fabric")
    for name in (numbered["id"], "12345678", by_ref.ref):
        assert served.call("forget", source="fabric", id=name)["entries"] == 1
    served.run("forget", "--entry", by_command.id, "--yes")
    assert only_entry(folder) == kept.path
    assert [tree for tree in ("alder", "birch", "cedar", "damson") if served.files_holding(f"Rack {tree}")] == []


def test_a_file_that_only_shares_an_id_is_not_forgotten(served: MemoryHome, folder: Path) -> None:
    me = Agent(served)
    template = me.write(LOCKER)
    copy = folder / "my own.md"
    copy.write_text(template.path.read_text().replace(LOCKER, "Lunch menu"))
    assert served.call("forget", text="pelican")["entries"] == 1
    copy.write_text(copy.read_text() + "Soup.\n")
    assert (only_entry(folder), me.search("soup")) == (copy, [copy.name])


def test_what_an_agent_wrote_goes_with_its_fact_and_only_in_its_scope(served: MemoryHome, folder: Path) -> None:
    Agent(served, "s").write("No walnut dishes")
    elsewhere = Agent(served, "s", profile="work").write("Lunch menu")
    talk(served, [("I am allergic to walnuts.", "Noted.")])
    [fact] = served.results(query="walnuts", source="facts")
    served.call("forget", source="facts", id=fact["fact_id"])
    assert only_entry(folder) == elsewhere.path


def test_a_forgotten_text_leaves_the_names_of_files_and_the_links_to_them(served: MemoryHome, folder: Path) -> None:
    me = Agent(served)
    me.call("init_obsidian")
    deleted, reworded = me.write(LOCKER), me.write(LOCKER)
    deleted.path.unlink()
    replace_in(reworded.path, LOCKER, "The locker has a new lock")
    served.call("forget", text="word is pelican")
    assert fields_of(only_entry(folder))["id"] == reworded.id
    assert "pelican" not in only_entry(folder).name
    assert served.files_holding("pelican") == []


def test_a_note_has_the_last_word_and_no_sign_off(served: MemoryHome, folder: Path) -> None:
    turns = [
        ("Which broker should carry the order queue for the shop?", "Redis streams would cope with that volume."),
        ("Let's use Redis for the order queue then.", "I added a Redis container to the compose file."),
        ("Actually, finance insists on RabbitMQ for orders.", "The compose file now starts a RabbitMQ broker."),
        ("Thanks, that is all.", "Feel free to reach out whenever the warehouse deployment needs further attention."),
    ]
    talk(served, turns)
    actions, _, outcome = body_of(only_entry(folder)).partition("## Outcome")
    assert actions.index("Redis") < actions.index("finance insists on RabbitMQ")
    assert outcome.strip() == "- Assistant: The compose file now starts a RabbitMQ broker."
