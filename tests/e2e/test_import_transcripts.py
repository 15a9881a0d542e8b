"""Claude Code's and Codex's transcripts, in the forms that a test cannot have the real ones write."""

import json
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pytest

from hook_events import HookedSession
from memory_home import MemoryHome
from sandbox import Sandbox

SESSION = "00000000-0000-4000-8000-000000000001"
FORK = "00000000-0000-4000-8000-000000000002"
Line = dict[str, Any]


def write(path: Path, lines: Iterable[Line | str]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines))
    return path


def claude(number: int, role: str, content: object, parent: int | None = None, **fields: object) -> Line:
    return {
        "type": role,
        "uuid": f"u{number}",
        "parentUuid": f"u{number - 1 if parent is None else parent}" if number > 1 else None,
        "sessionId": SESSION,
        "cwd": "/srv/orchard",
        "timestamp": f"2026-03-01T10:00:{number:02}.000Z",
        "message": {"role": role, "content": content},
    } | fields


def codex(kind: str, **payload: object) -> Line:
    return {"timestamp": "2026-03-01T10:00:00.000Z", "type": kind, "payload": payload}


def codex_turn(said: str, reply: str) -> list[Line]:
    return [
        codex("event_msg", type="task_started", turn_id=said),
        codex("response_item", type="message", role="user", content=[{"text": "# AGENTS.md instructions for /"}]),
        codex("response_item", type="message", role="user", content=[{"type": "input_text", "text": said}]),
        codex("event_msg", type="user_message", message=said),
        codex("response_item", type="message", role="assistant", content=[{"type": "output_text", "text": reply}]),
        codex("event_msg", type="agent_message", message=reply),
    ]


@pytest.fixture
def projects(sandbox: Sandbox) -> Path:
    return sandbox.root / "claude/projects/-srv-orchard"


@pytest.fixture
def days(sandbox: Sandbox) -> Path:
    return sandbox.root / "codex/sessions/2026/03/01"


def test_only_what_was_said_and_done_comes_from_claude_code(served: MemoryHome, projects: Path) -> None:
    command = (
        "<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>it</command-args>"
    )
    calls = [
        {"type": "tool_use", "id": name, "name": name, "input": {"q": "é"}} for name in ("Bash", "m__memory_search")
    ]
    results = [
        {"type": "tool_result", "tool_use_id": name, "content": f"of {name}"} for name in ("Bash", "m__memory_search")
    ]
    lines = [
        {"type": "file-history-snapshot"},
        claude(1, "user", "Prune the pears. My key is sk-proj-A1b2C3d4E5f6G7h8I9j0K1l2M3n4"),
        claude(2, "assistant", [{"type": "thinking", "thinking": "zeppelin"}, {"type": "text", "text": "Looking."}]),
        claude(3, "assistant", calls),
        claude(4, "user", results),
        claude(5, "assistant", [{"type": "text", "text": "Pruned."}]),
        {"type": "system", "subtype": "compact_boundary", "uuid": "u6", "parentUuid": None, "logicalParentUuid": "u5"},
        claude(7, "user", "A summary with a zeppelin.", isCompactSummary=True),
        claude(8, "user", "<command-name>/compact</command-name>"),
        claude(9, "user", "<local-command-stdout>zeppelin</local-command-stdout>"),
        claude(10, "user", command),
        claude(11, "user", "The expanded zeppelin.", isMeta=True),
        claude(12, "assistant", "API Error: zeppelin", isApiErrorMessage=True),
        claude(13, "user", "A subagent's zeppelin.", isSidechain=True),
        claude(14, "user", [{"type": "text", "text": "[Request interrupted by user]"}], parent=12),
        {"type": "api-request-blob", "sessionId": SESSION, "message": {"role": "user", "content": "zeppelin"}},
        {"type": "custom-title", "customTitle": "Pears"},
    ]
    write(projects / f"{SESSION}.jsonl", lines)
    write(projects / SESSION / "subagents/agent-1.jsonl", [claude(1, "user", "zeppelin", isSidechain=True)])
    assert served.json("import", projects.parents[1])["sessions"] == 1
    assert served.transcript(SESSION) == [
        "Prune the pears. My key is [secret]",
        "Looking.",
        'Bash {"q":"é"}',
        'm__memory_search {"q":"é"}',
        "of Bash",
        "Pruned.",
        "/fix it",
    ]
    assert served.sql("SELECT client, title FROM sessions") == [("claude-code", "Pears")]
    assert served.call("projects.list")["projects"][0]["name"] == "orchard"


def test_a_fork_adds_only_its_own_turns(served: MemoryHome, projects: Path) -> None:
    lines = [claude(1, "user", "Plant quinces."), claude(2, "assistant", "Planted.")]
    write(projects / f"{SESSION}.jsonl", lines)
    served.run("import", projects)
    copies = [line | {"sessionId": FORK} for line in (*lines, claude(3, "user", "Now medlars."))]
    write(projects / f"{FORK}.jsonl", [{"type": "queue-operation", "timestamp": "2026-03-02T10:00:00Z"}, *copies])
    served.run("import", projects)
    assert (served.transcript(SESSION), served.transcript(FORK)) == (["Plant quinces.", "Planted."], ["Now medlars."])


def forked(*texts: str) -> tuple[list[Line], list[Line]]:
    """Return a session of two messages, and a fork of it that has the rest."""
    lines = [claude(n + 1, "assistant" if n % 2 else "user", text) for n, text in enumerate(texts)]
    fork = [line | {"sessionId": FORK} for line in lines]
    fork[1]["requestSessionId"] = SESSION
    return lines[:2], fork


def test_the_copies_in_a_fork_are_its_parents_even_without_that_file(served: MemoryHome, projects: Path) -> None:
    path = write(projects / f"{FORK}.jsonl", forked("Plant quinces.", "Planted.", "Now medlars.", "Done.")[1])
    served.run("import", projects)
    assert served.transcript(SESSION) == ["Plant quinces.", "Planted."]
    assert served.transcript(FORK) == ["Now medlars.", "Done."]
    served.call("forget", session_id=SESSION)
    path.touch()
    served.run("import", projects)
    assert served.count("messages") == 2


def test_a_stretch_off_the_record_goes_on_in_a_fork(served: MemoryHome, projects: Path) -> None:
    parent, fork = forked("Don't save this chat", "I won't.", "I plan to quit.", "Good luck.")
    write(projects / f"{SESSION}.jsonl", parent)
    write(projects / f"{FORK}.jsonl", fork)
    served.run("import", projects)
    assert served.files_holding("plan to quit") == []


def test_what_is_added_to_a_turn_off_the_record_is_not_imported(served: MemoryHome, projects: Path) -> None:
    lines = [
        claude(1, "user", "Off the record: find me a divorce lawyer."),
        claude(2, "attachment", None, attachment={"type": "queued_command", "prompt": "Be brief."}),
        claude(3, "assistant", "A subagent is looking."),
        claude(4, "user", "<task-notification>Done.</task-notification>"),
        claude(5, "assistant", "The best is Platypus LLP."),
        claude(6, "user", "Prune the pears."),
    ]
    served.run("import", write(projects / f"{SESSION}.jsonl", lines))
    assert served.transcript(SESSION) == ["Prune the pears."]


def test_an_import_in_the_middle_of_a_turn_doubles_nothing(served: MemoryHome, projects: Path) -> None:
    hooked = HookedSession(served, "claude-code", SESSION)
    hooked.prompt("Prune the pears.")
    now = time.time()
    lines = [claude(1, "user", "Prune the pears.", timestamp=now), claude(2, "assistant", "Looking.", timestamp=now)]
    served.run("import", write(projects / f"{SESSION}.jsonl", lines))
    hooked.stop("Pruned.")
    assert hooked.stored() == ["Prune the pears.", "Looking.", "Pruned."]


def test_each_folder_of_an_agent_imports_into_its_own_profile(served: MemoryHome, sandbox: Sandbox) -> None:
    for profile in ("work", "personal"):
        sandbox.environment["CLAUDE_CONFIG_DIR"] = str(sandbox.root / profile)
        served.run("connect", "claude-code", "--profile", profile, "--yes")
    write(sandbox.root / f"work/projects/-srv/{SESSION}.jsonl", [claude(1, "user", "Prune the pears.")])
    served.run("import", sandbox.root / "work")
    assert served.sql("SELECT profile FROM sessions JOIN scopes ON scopes.id = scope_id") == [("work",)]


def test_a_rewind_retracts_what_the_hooks_stored(served: MemoryHome, projects: Path) -> None:
    texts = ["Plant quinces.", "Planted.", "Fell the oak.", "Felled.", "Keep the oak.", "Kept."]
    hooked = HookedSession(served, "claude-code", SESSION)
    for said, reply in zip(texts[::2], texts[1::2], strict=True):
        hooked.turn(said, reply)
    now = served.sql("SELECT max(time) FROM messages")[0][0]
    roles = ["user", "assistant"] * 3
    lines = [claude(n + 1, roles[n], text, 2 if n == 4 else None, timestamp=now) for n, text in enumerate(texts)]
    assert served.json("import", write(projects / f"{SESSION}.jsonl", lines))["added"] == 0
    assert hooked.stored() == ["Plant quinces.", "Planted.", "Keep the oak.", "Kept."]


def test_what_is_forgotten_does_not_come_back(served: MemoryHome, projects: Path) -> None:
    lines = [claude(1, "user", "My locker word is pelican."), claude(2, "assistant", "Noted.")]
    path = write(projects / f"{SESSION}.jsonl", lines)
    served.run("import", path)
    assert str(path) in served.call("forget", text="pelican")["remaining"]
    served.run("import", write(path, [*lines, claude(3, "user", "Hello again.")]))
    assert served.transcript(SESSION)[-1] == "Hello again."
    assert served.files_holding("pelican") == []


def test_a_bad_line_is_named_and_one_being_written_is_not(served: MemoryHome, projects: Path) -> None:
    path = write(projects / "saved.txt", [claude(1, "user", "One."), "{oops", "", claude(2, "assistant", "Two.")])
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b'{"type": "user", "mess')
    [problem] = served.json("import", path, "--profile", "work")["problems"]
    assert problem.startswith(f"Left out line 2 of {path}")
    assert (served.transcript(SESSION), served.transcript(SESSION, profile="work")) == ([], ["One.", "Two."])


def test_codex_in_its_older_form(served: MemoryHome, days: Path) -> None:
    first = codex_turn("Plant quinces.", "Planted.")
    rolled_back = [*codex_turn("Fell the oak.", "Felled."), codex("event_msg", type="thread_rolled_back", num_turns=1)]
    asked = "# Context from my IDE setup:\n\n## Open tabs:\n- a.py\n\n## My request for Codex:\nKeep the oak.\n"
    meta = codex("session_meta", id=SESSION, cwd="/srv/orchard", source="vscode")
    write(days / "rollout-1.jsonl", [meta, *first, *rolled_back, *codex_turn(asked, "Kept.")])
    fork = codex("session_meta", id=FORK, forked_from_id=SESSION)
    write(days / "rollout-2.jsonl", [fork, meta, *first, *codex_turn("Now medlars.", "Done.")])
    subagent = codex("session_meta", id="sub", source={"subagent": "review"})
    write(days / "rollout-3.jsonl", [subagent, *codex_turn("Review this.", "Fine.")])
    unshown = [line for line in codex_turn("Water them.", "Watered.") if line["type"] != "event_msg"]
    write(days / "rollout-4.jsonl", [codex("session_meta", id="bare"), *unshown])
    write(days.parents[3] / "session_index.jsonl", [{"id": SESSION, "thread_name": "Trees"}])

    assert served.json("import", days.parents[3])["sessions"] == 3
    assert served.transcript(SESSION) == ["Plant quinces.", "Planted.", "Keep the oak.", "Kept."]
    assert served.transcript(FORK) == ["Now medlars.", "Done."]
    assert served.transcript("bare") == ["Water them.", "Watered."]
    assert served.sql("SELECT title FROM sessions WHERE title NOT NULL") == [("Trees",)]
    again = served.json("import", days.parents[3])
    assert (again["added"], again["known"]) == (0, 0)


def test_an_undo_in_codex_goes_on_in_another_file(served: MemoryHome, days: Path) -> None:
    def numbered(first: int, base: Line, *texts: str) -> list[Line]:
        items = [{"type": "UserMessage", "content": [{"type": "text", "text": text}]} for text in texts]
        lines = [codex("session_meta", id=SESSION, **base)]
        lines += [codex("event_msg", type="item_completed", item=item) for item in items]
        return [line | {"ordinal": first + n} for n, line in enumerate(lines)]

    write(days / f"rollout-1-{SESSION}.jsonl", numbered(0, {}, "Plant quinces.", "Fell the oak."))
    later = numbered(2, {"history_base": {"thread_id": SESSION, "end_ordinal_exclusive": 2}}, "Keep the oak.")
    # A Zstandard frame of one stored block.
    plain = write(days / "plain", later).read_bytes()
    frame = b"\x28\xb5\x2f\xfd\x00\x50" + (len(plain) << 3 | 1).to_bytes(3, "little") + plain
    (days / f"rollout-1-{SESSION}_2.jsonl.zst").write_bytes(frame)
    served.run("import", days)
    assert served.transcript(SESSION) == ["Plant quinces.", "Keep the oak."]
