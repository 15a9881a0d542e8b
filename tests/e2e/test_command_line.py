"""memoryctl's usage, output and everyday commands."""

import json
import re
import shlex

import pytest

from memory_home import MEMORYCTL, MemoryHome
from sandbox import Sandbox, files_under

FACT = "My cat is called Biscuit."
QUESTION = "What is my cat called?"
SENDER = "telegram:101"
COMMANDS = "connect disconnect import recall search forget owner config status serve socket-path call"


def test_every_command_has_help_which_changes_nothing(sandbox: Sandbox) -> None:
    before = files_under(sandbox.root)
    overview = sandbox.run(MEMORYCTL, "--help")
    for command in COMMANDS.split():
        assert f"\n  {command} " in overview
        text = sandbox.run(MEMORYCTL, command, "--help")
        assert text.startswith(f"Usage: memoryctl {command}")
        assert "--home" in text
    assert files_under(sandbox.root) == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "command"),
        ("frobnicate", "frobnicate"),
        ("status --frobnicate", "frobnicate"),
        ("status now", "status"),
        ("status --limit 3", "--limit"),
        ("status --home", "--home"),
        ("status --home ''", "--home"),
        ("recall", "TEXT"),
        ("recall cat --budget lots", "--budget"),
        ("recall cat --user ''", "--user"),
        ("search cat --limit few", "--limit"),
        ("import", "PATH"),
        ("import ''", "path"),
        ("connect emacs", "emacs"),
        ("config set recall.budget_chars", "VALUE"),
        ("owner add", "ID"),
        ("owner promote telegram:1", "add"),
        ("forget --yes", "--session"),
        ("forget cat --session s --yes", "one of"),
        ("call status {", "JSON"),
        ("call status []", "object"),
    ],
)
def test_wrong_usage_exits_2_and_changes_nothing(sandbox: Sandbox, words: str, cause: str) -> None:
    before = files_under(sandbox.root)
    done = sandbox.attempt(MEMORYCTL, *shlex.split(words), status=2)
    assert done.stdout == ""
    assert cause in done.stderr
    assert files_under(sandbox.root) == before


def test_the_home_is_the_option_then_the_variable_then_the_data_folder(sandbox: Sandbox) -> None:
    def home(*words: str) -> str:
        return json.loads(sandbox.run(MEMORYCTL, *words, "--json"))["home"]

    assert home("status") == str(sandbox.root / "user/.local/share/memory-os")
    sandbox.environment["XDG_DATA_HOME"] = str(sandbox.root / "data")
    assert home("status") == str(sandbox.root / "data/memory-os")
    sandbox.environment["MEMORY_OS_HOME"] = str(sandbox.root / "variable")
    assert home("status") == str(sandbox.root / "variable")
    chosen = str(sandbox.workdir / "my memory")
    assert home("--home", chosen, "status") == home("status", "--home", "my memory/") == chosen
    assert home("status", "--home=~/tilde") == str(sandbox.root / "user/tilde")
    assert files_under(sandbox.hermes_home) == {}


def test_a_link_to_the_home_reaches_the_same_host(sandbox: Sandbox, served: MemoryHome) -> None:
    (sandbox.workdir / "link").symlink_to(served.path)
    assert sandbox.run(MEMORYCTL, "--home", "link", "socket-path").strip() == served.socket_path


def test_a_home_that_is_a_file_is_refused(sandbox: Sandbox) -> None:
    (sandbox.workdir / "notes.txt").write_text("mine")
    for words in (["status"], ["serve"], ["config", "set", "llm.model", "m"], ["search"]):
        assert "notes.txt" in sandbox.attempt(MEMORYCTL, "--home", "notes.txt", *words, status=1).stderr
    assert files_under(sandbox.workdir) == {"notes.txt": b"mine"}


def test_a_client_loads_no_model_runtime_and_nothing_from_its_working_folder(sandbox: Sandbox) -> None:
    (sandbox.workdir / "libQt6Core.so.6").write_text("a project's own file")
    assert not re.findall(r"lib(?:onnxruntime|hwy)\S*", sandbox.run("ldd", MEMORYCTL))
    assert sandbox.run(MEMORYCTL, "--version").startswith("memoryctl ")


def test_memoryctl_links_no_gui_library(sandbox: Sandbox) -> None:
    libraries = sandbox.run("ldd", MEMORYCTL)
    assert "libQt6Core" in libraries
    assert not re.findall(r"lib(?:Qt6(?:Gui|Widgets|Quick|Qml)|X11|xcb|wayland|E?GL)\S*", libraries)


def test_call_works_with_no_host(idle_memory: MemoryHome) -> None:
    turn = json.dumps({"session_id": "s", "user_message": FACT, "assistant_response": "Noted."})
    assert json.loads(idle_memory.attempt("call", "post_llm_call", "-", stdin=turn).stdout) == {"stored": True}
    prompt = json.dumps({"session_id": "other", "user_message": QUESTION})
    recalled = json.loads(idle_memory.run("call", "pre_llm_call", prompt))
    assert FACT in recalled["context"]
    trace = json.loads(idle_memory.run("call", "traces.get", json.dumps({"trace_id": recalled["trace_id"]})))
    assert trace["context"] == recalled["context"]
    assert idle_memory.json("status")["host"] == "command"
    assert "no.such" in idle_memory.refusal("call", "no.such")
    assert "session_id" in idle_memory.refusal("call", "pre_llm_call")


def test_status_names_the_host_and_the_counts(served: MemoryHome) -> None:
    served.tell("s", FACT)
    assert re.search(r"Host: +serve.*\nSessions: +1\nMessages: +2\n", served.run("status"))
    assert served.json("socket-path") == {"socket": served.socket_path}


def test_recall_prints_the_agents_block_without_counting_as_a_use(served: MemoryHome) -> None:
    served.tell("s", FACT)
    block = served.run("recall", QUESTION)
    assert served.run("recall", *QUESTION.split()) == block
    assert served.json("recall", QUESTION)["context"] + "\n" == block
    assert served.call("traces.list")["traces"] == []
    assert served.call("pre_llm_call", session_id="other", user_message=QUESTION)["context"] + "\n" == block

    silent = served.attempt("recall", "why is the linker failing?")
    assert silent.stdout == ""
    assert silent.stderr


def test_search_lists_matches_or_sessions(served: MemoryHome) -> None:
    served.tell("pets", FACT)
    served.tell("build", "Compile the firmware with --no-cache.")
    assert FACT in served.run("search", "biscuit")
    assert "firmware" in served.run("search", "--", "--no-cache")
    assert served.json("search", "cat firmware", "--limit", "1")["count"] == 1
    assert {each["session_id"] for each in served.json("search")["results"]} == {"pets", "build"}
    assert served.run("search", "NOT (") == ""
    assert served.json("search", "zeppelin") == {"results": [], "count": 0}


@pytest.mark.parametrize("command", ["search", "recall"])
def test_stored_escape_sequences_do_not_reach_the_terminal(served: MemoryHome, command: str) -> None:
    served.tell("s", f"{FACT} \x1b[2J\x1b[31mFAILED\x1b[0m")
    output = served.run(command, "cat Biscuit")
    assert FACT in output
    assert "\x1b" not in output


@pytest.mark.parametrize("command", ["search", "recall"])
def test_profile_and_user_choose_the_scope(served: MemoryHome, command: str) -> None:
    served.tell("s", FACT, scope={"profile": "work", "user": SENDER})
    assert FACT in served.run(command, QUESTION, "--profile", "work", "--user", SENDER)
    assert served.run(command, QUESTION, "--profile", "work") == ""
    assert served.run(command, QUESTION, "--user", SENDER) == ""


def test_owner_add_can_be_taken_back(served: MemoryHome) -> None:
    served.tell("chat", FACT, scope={"user": SENDER})
    served.tell("desk", "My dog is called Waffle.")
    served.run("owner", "add", SENDER)
    served.run("owner", "add", SENDER)
    assert f"{SENDER}\towner" in served.run("owner", "list")
    assert FACT in served.run("search", "cat")
    assert "Waffle" in served.run("search", "dog", "--user", SENDER)

    served.run("owner", "remove", SENDER)
    assert [(each["user"], each["owner"]) for each in served.json("owner", "list")["senders"]] == [(SENDER, False)]
    assert served.run("search", "cat") == served.run("search", "dog", "--user", SENDER) == ""


def test_owner_refuses_what_is_no_sender(served: MemoryHome) -> None:
    assert "101" in served.refusal("owner", "add", "101")
    assert "telegram:999" in served.refusal("owner", "remove", "telegram:999")
    assert served.json("owner", "list")["senders"] == []


def test_forget_shows_what_would_go_and_needs_a_yes(served: MemoryHome) -> None:
    served.tell("s", FACT)
    for answer in ("", "\n", "n\n", "perhaps\nno\n"):
        assert FACT in served.refusal("forget", "biscuit", stdin=answer)
    assert FACT in served.run("forget", "biscuit", "--dry-run", "--yes")
    assert served.count("messages") == 2

    served.attempt("forget", "biscuit", stdin="Y\n")
    assert "Biscuit" not in served.search("cat Biscuit")


def test_forget_a_turn_or_a_session(served: MemoryHome) -> None:
    for session, said in (("a", FACT), ("a", "My dog is called Waffle."), ("b", "My fish is called Bubbles.")):
        served.tell(session, said)
    assert served.json("forget", "--turn", str(served.results(query="Biscuit")[0]["id"]), "--yes")["removed"] == 2
    assert served.transcript("a") == ["My dog is called Waffle.", "Noted."]
    assert served.json("forget", "--session", "a", "--yes")["removed"] == 2
    assert [each["session_id"] for each in served.results()] == ["b"]
    assert "987654" in served.refusal("forget", "--turn", "987654", "--yes")
    assert "nowhere" in served.refusal("forget", "--session", "nowhere", "--yes")


def test_forget_says_when_another_scope_still_has_the_text(served: MemoryHome) -> None:
    served.tell("a", FACT)
    served.tell("b", FACT, scope={"profile": "work"})
    assert "--everywhere" in served.attempt("forget", "biscuit", "--yes").stderr
    assert FACT in served.search("cat", profile="work")
    served.run("forget", "biscuit", "--everywhere", "--yes")
    assert FACT not in served.search("cat", profile="work")
