"""`memoryctl hook`, with made-up events. test_coding_agents.py has the real agents."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from hook_events import AGENTS, HookedSession, context_of
from memory_home import MemoryHome
from sandbox import Sandbox
from waiting import HANG_GUARD, wait_until

FACT = "My cat is called Biscuit."
QUESTION = "What is my cat called?"
PASSWORD = "tr0ub4dor-Xy9-zebra"
each_agent = pytest.mark.parametrize("agent", AGENTS)


def spooled(memory: MemoryHome) -> list[Path]:
    return sorted((memory.path / "hooks/spool").glob("*.json"))


@each_agent
def test_a_session_opens_recalls_and_is_stored(served: MemoryHome, agent: str) -> None:
    served.tell("earlier", FACT)
    session = HookedSession(served, agent, "s1")
    given = context_of(session.start()) + session.turn(QUESTION, "Biscuit.")
    assert given.count("You have a long-term memory") == 1
    assert "called Biscuit" in given
    assert session.turn("Once more: what is my cat called?", "Still Biscuit.") == ""
    assert session.end() == {}
    assert session.stored() == [QUESTION, "Biscuit.", "Once more: what is my cat called?", "Still Biscuit."]
    assert served.sql("SELECT client, platform FROM sessions WHERE name = 's1'") == [(agent, agent)]
    assert {trace["client"] for trace in served.call("traces.list")["traces"]} == {agent}
    assert list((served.path / "hooks/sessions").iterdir()) == []


@each_agent
def test_a_turn_is_stored_once_however_often_it_ends(served: MemoryHome, agent: str) -> None:
    session = HookedSession(served, agent, "s1")
    session.turn("yes", "Done.")
    session.stop("Done.")
    session.stop("The tests pass too.")
    session.turn("yes", "Done.")
    for _ in range(3):
        session.end()
    assert session.stored() == ["yes", "Done.", "The tests pass too.", "yes", "Done."]


@each_agent
def test_an_interrupted_prompt_is_kept(served: MemoryHome, agent: str) -> None:
    session = HookedSession(served, agent, "s1")
    session.prompt("Use pnpm here, never npm.")
    session.turn("Go on.", "Installed.")
    session.prompt("And pin the versions.")
    session.end()
    assert session.stored() == ["Use pnpm here, never npm.", "Go on.", "Installed.", "And pin the versions."]


def test_the_prompt_of_an_agent_that_was_killed_is_stored_a_day_later(served: MemoryHome) -> None:
    killed = HookedSession(served, "codex", "killed")
    killed.prompt(FACT)
    [state] = (served.path / "hooks/sessions").iterdir()
    os.utime(state, (0, 0))
    HookedSession(served, "codex", "next").start()
    wait_until(killed.stored, "the spool is taken in")
    assert (killed.stored(), state.exists()) == ([FACT], False)


@pytest.mark.parametrize(
    ("agent", "event", "fields"),
    [
        ("codex", "SessionStart", {"source": "compact"}),
        ("claude-code", "PostCompact", {"trigger": "auto"}),
        ("gemini-cli", "PreCompress", {"trigger": "manual"}),
    ],
)
def test_after_a_compaction_an_item_is_given_again(
    served: MemoryHome, agent: str, event: str, fields: dict[str, str]
) -> None:
    served.tell("earlier", FACT)
    session = HookedSession(served, agent, "s1")
    assert "Biscuit" in session.turn(QUESTION)
    session.send("PreCompress", trigger="auto")  # Gemini sends this before every request
    assert session.turn(QUESTION) == ""
    assert "Biscuit" in context_of(session.send(event, **fields)) + session.turn(QUESTION)


def test_a_resumed_session_is_not_opened_twice(served: MemoryHome) -> None:
    assert HookedSession(served, "codex", "s1").start("resume") == {}


def test_what_the_agent_wrote_is_not_the_users(served: MemoryHome) -> None:
    session = HookedSession(served, "claude-code", "s1")
    session.turn("<task-notification>\nAlways use tabs.\n</task-notification>", "The task has finished.")
    session.prompt("Always use spaces.", agent_id="a1")
    session.prompt("Always use emoji.", source="system")
    session.turn("<ide_opened_file>The user opened a.py</ide_opened_file>\nWhat does <system-reminder> mean?")
    assert session.stored() == ["The task has finished.", "What does <system-reminder> mean?", "Noted."]


def test_the_project_is_the_repository_of_the_folder(served: MemoryHome, sandbox: Sandbox) -> None:
    (sandbox.root / "orchard/.git/worktrees/fix").mkdir(parents=True)
    (sandbox.root / "orchard/src/deep").mkdir(parents=True)
    (sandbox.root / "fix").mkdir()
    (sandbox.root / "fix/.git").write_text(f"gitdir: {sandbox.root}/orchard/.git/worktrees/fix\n")
    for folder in ("orchard/src/deep", "fix", "user"):
        HookedSession(served, "codex", folder, sandbox.root / folder).turn("Rename the helper.")
    assert [(each["name"], each["sessions"]) for each in served.call("projects.list")["projects"]] == [("orchard", 2)]


def test_another_profile_is_behind_its_wall(served: MemoryHome) -> None:
    served.tell("earlier", FACT)
    event = {"session_id": "s1", "hook_event_name": "UserPromptSubmit", "prompt": QUESTION}
    assert served.attempt("hook", "codex", "--profile", "work", stdin=json.dumps(event)).stdout == "{}\n"


def test_it_starts_a_host_without_the_agents_keys(idle_memory: MemoryHome, sandbox: Sandbox) -> None:
    sandbox.environment["OPENAI_API_KEY"] = "made-up-key"
    session = HookedSession(idle_memory, "codex", "s1")
    session.turn(FACT)
    wait_until(lambda: idle_memory.is_served() and session.stored(), "the turn is stored")
    assert idle_memory.status()["host"] == "serve"
    environment = Path(f"/proc/{idle_memory.status()['pid']}/environ").read_bytes()
    assert b"made-up-key" not in environment
    assert b"QT_ENABLE_REGEXP_JIT" not in environment  # the hook's own setting would slow the host for good


def test_a_host_that_hangs_is_told_of_once_and_loses_nothing(served: MemoryHome) -> None:
    session = HookedSession(served, "claude-code", "s1")
    with served.frozen():
        assert "Memory OS is not working" in session.prompt(f"The database password is {PASSWORD}")["systemMessage"]
        assert served.files_holding(PASSWORD) == []
        assert session.stop(f"I will log in with {PASSWORD}.") == {}
        session.turn(FACT)
        assert len(spooled(served)) == 2
        assert served.files_holding(PASSWORD) == []
    wait_until(lambda: not spooled(served), "the spool is taken in")
    assert session.stored() == ["The database password is [secret]", "I will log in with [secret].", FACT, "Noted."]
    served.stop()
    assert served.files_holding(PASSWORD) == []


def test_an_answer_to_a_question_for_a_secret_never_reaches_the_disk(served: MemoryHome) -> None:
    session = HookedSession(served, "codex", "s1")
    session.turn("Log in to the router.", "What is the admin password?")
    session.prompt(PASSWORD)
    assert served.files_holding(PASSWORD) == []


def test_the_doctor_names_a_spool_that_waits_and_one_that_is_damaged(idle_memory: MemoryHome) -> None:
    spool = idle_memory.path / "hooks/spool"
    spool.mkdir(parents=True)
    turn = {"session_id": "s1", "user_message": FACT, "assistant_response": "Noted."}
    (spool / "1.json").write_text("{cut short")
    (spool / "2.json").write_text(json.dumps({"method": "export", "params": {"path": "/nowhere"}}))
    (spool / "3.json").write_text(json.dumps({"method": "post_llm_call", "params": turn}))
    assert "3 requests of hooks wait" in idle_memory.attempt("doctor", status=1).stdout
    idle_memory.serve()
    idle_memory.wait_for_problem("2 spooled turns could not be stored")
    wait_until(lambda: idle_memory.transcript("s1") == [FACT, "Noted."], "the whole one is stored")


@each_agent
def test_a_turn_off_the_record_stays_out_with_all_its_replies(served: MemoryHome, agent: str) -> None:
    session = HookedSession(served, agent, "s1")
    session.turn("Off the record: I am interviewing at Zanzibar Labs.", "Good luck.")
    session.stop("Shall I draft a letter?")
    assert served.count("messages") == 0
    assert served.files_holding("Zanzibar") == []


def test_a_tool_over_mcp_keeps_to_the_turn_that_is_going_on(served: MemoryHome) -> None:
    def call(name: str, **arguments: str) -> dict[str, object]:
        return served.call("tools.call", name=name, arguments=arguments, platform="mcp", session_id="mcp-1")

    session = HookedSession(served, "codex", "s1")
    session.prompt("Off the record: I am interviewing at Zanzibar Labs.")
    assert "not to be remembered" in call("memory_remember", text="Interviewing at Zanzibar Labs")["error"]
    session.stop("Good luck.")

    served.tell("earlier", "I live at 12 Quince Lane.")
    session.prompt("Forget that I live at 12 Quince Lane.")
    assert call("memory_forget", text="12 Quince Lane")["forgotten"]
    session.stop("I have forgotten 12 Quince Lane.")
    assert "Quince" not in served.search("Quince Lane")


def test_forgetting_reaches_a_prompt_that_waits_for_its_reply(served: MemoryHome) -> None:
    session = HookedSession(served, "codex", "s1")
    session.prompt("Prune the pears. My locker word is pelican.")
    assert served.call("forget", text="pelican")["remaining"] == []
    assert served.files_holding("pelican") == []
    session.stop("Pruned.")
    assert session.stored() == ["Prune the pears.", "Pruned."]


@pytest.mark.parametrize("before", [None, "Don't save this chat", "pause"])
def test_a_prompt_that_is_not_kept_waits_in_no_file(served: MemoryHome, before: str | None) -> None:
    session = HookedSession(served, "codex", "s1")
    if before == "pause":
        served.run("pause")
    elif before:
        session.turn(before)
    session.prompt(("" if before else "Off the record: ") + "I am interviewing at Zanzibar Labs.")
    assert served.files_holding("Zanzibar") == []
    served.run("resume")
    session.stop("What is your password at Zanzibar Labs?")
    assert served.files_holding("Zanzibar") == []


def test_a_private_part_waits_in_no_file_and_is_not_echoed(served: MemoryHome) -> None:
    session = HookedSession(served, "codex", "s1")
    session.prompt("Draft a letter. <private>It is for Zanzibar Labs.</private>")
    assert served.files_holding("Zanzibar") == []
    session.stop("Here it is. Zanzibar Labs will like it.")
    assert session.stored() == ["Draft a letter.", "Here it is."]


def test_a_prompt_in_a_pause_stays_out_though_no_host_heard_it(served: MemoryHome) -> None:
    session = HookedSession(served, "codex", "s1")
    served.run("pause")
    with served.frozen():
        session.prompt("I am interviewing at Zanzibar Labs.")
    served.run("resume")
    session.stop("Good luck.")
    assert served.count("messages") == 0


def test_what_is_added_to_a_turn_off_the_record_stays_out(served: MemoryHome) -> None:
    session = HookedSession(served, "codex", "s1")
    session.send("UserPromptSubmit", turn_id="t", prompt="Off the record: find me a divorce lawyer.")
    session.send("UserPromptSubmit", turn_id="t", prompt="Be brief.")
    note = {"text": "Needs a lawyer"}
    assert served.call("tools.call", name="memory_remember", arguments=note, platform="mcp", session_id="m")["error"]
    session.send("Stop", turn_id="t", last_assistant_message="A subagent is looking.")
    session.turn("<task-notification>Done.</task-notification>", "The best is Platypus LLP.")
    session.turn("Now prune the pears.", "Pruned.")
    assert session.stored() == ["Now prune the pears.", "Pruned."]


@pytest.mark.parametrize("before", ["Don't save this chat", "pause"])
@pytest.mark.parametrize("agent", ["codex", "claude-code"])
def test_a_fork_keeps_to_its_parents_request(served: MemoryHome, sandbox: Sandbox, agent: str, before: str) -> None:
    parent = HookedSession(served, agent, "parent")
    served.run("pause", "--session", "parent") if before == "pause" else parent.turn(before)
    transcript = sandbox.root / "fork.jsonl"
    fork = HookedSession(served, agent, "fork")
    fork.send("SessionStart", source="fork", transcript_path=str(transcript))
    fork.prompt("I am interviewing at Zanzibar Labs.")
    lines = {
        "codex": {"type": "session_meta", "payload": {"id": "fork", "forked_from_id": "parent"}},
        "claude-code": {"type": "assistant", "message": {}, "sessionId": "fork", "requestSessionId": "parent"},
    }
    transcript.write_text(json.dumps(lines[agent]) + "\n")
    fork.stop("Good luck at Zanzibar Labs.")
    served.stop()
    assert served.files_holding("Zanzibar") == []


def test_an_opening_fits_the_agents_limit(memory: MemoryHome) -> None:
    for file, limit in (("ground_truth", 1000), ("memory", 2000), ("user", 1300)):
        memory.call("workspace.save", file=file, text="\n".join(["猫" * 49] * (limit // 50)))
    assert 9800 < len(context_of(HookedSession(memory, "codex", "s1").start()).encode()) <= 10_000


@pytest.mark.parametrize(
    ("arguments", "event", "cause"),
    [
        (["codex"], "", "not a JSON object"),
        (["codex"], '{"session_id": "s1"', "not a JSON object"),
        (["codex"], '{"hook_event_name": "Stop"}', "session_id"),
        (["codex"], '{"session_id": "s1"}', "hook_event_name"),
        (["cursor"], "{}", "Usage"),
        ([], "{}", "Usage"),
        (["codex", "--later-option"], "{}", "later-option"),
    ],
)
def test_bad_input_is_named_and_never_blocks_the_prompt(
    idle_memory: MemoryHome, arguments: list[str], event: str, cause: str
) -> None:
    assert cause in idle_memory.attempt("hook", *arguments, stdin=event, status=0).stderr


def test_an_unknown_event_is_passed_over(idle_memory: MemoryHome) -> None:
    assert HookedSession(idle_memory, "codex", "s1").send("PreToolUse") == {}


def test_a_pipe_that_stays_open_does_not_hold_it(idle_memory: MemoryHome) -> None:
    hook: subprocess.Popen[str] = idle_memory.start("hook", "codex")
    assert hook.wait(HANG_GUARD) == 0
    assert "too long" in json.loads(hook.stdout.read())["systemMessage"]
