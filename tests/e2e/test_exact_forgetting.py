"""Forgetting takes its target and what came only from it, and the preview is what happens."""

import json
import re
from typing import Any

import pytest

from chat_server import ChatServer, current_facts, note, teach
from fabric_files import Agent, entries_in, fields_of
from fabric_files import put as put_entry
from history import History
from memory_home import MemoryHome
from test_curation import BOREALIS, add_facts, curate
from vault_files import put

COUNTS = ("removed", "messages", "facts", "entries", "pages", "sessions")
GROUP = {"scope": {"user": "telegram:chat:9"}, "platform": "telegram"}


def forget(home: MemoryHome, **target: object) -> dict[str, Any]:
    home.settle()
    preview = home.call("forget", dry_run=True, **target)
    done = home.call("forget", **target)
    assert [done[name] for name in COUNTS] == [preview[name] for name in COUNTS]
    home.settle()
    return preview


def fact_with(home: MemoryHome, word: str) -> int:
    [number] = [number for content, number in current_facts(home).items() if word in content]
    return number


def test_a_text_goes_as_whole_words_with_its_sentence(served: MemoryHome, history: History) -> None:
    served.tell("s", "My cat is called Biscuit. Authentication is by passkey.\nThe bike is green.")
    preview = forget(served, text="cat")
    assert [each["text"] for each in preview["preview"]] == ["My cat is called Biscuit."]
    assert served.transcript("s") == ["Authentication is by passkey.\nThe bike is green.", "Noted."]

    put(served.path / "wiki/Vacation plans.md", "We go to Lofoten.\n")
    history.add("old", "The location is Bergen. The cat stays home.", "Noted.", at=1e9)
    served.run("import", history.path)
    served.settle()
    assert "Lofoten" in served.search("Lofoten")
    assert served.transcript("old") == ["The location is Bergen.", "Noted."]


@pytest.mark.parametrize(
    ("said", "text", "left"),
    [
        ("我住在東京。我喜欢茶。", "東京", "我喜欢茶。"),
        ("JR東京駅で会う。また明日。", "東京", "また明日。"),
        ("First. It ends here. It goes on. Last.", "ends here. It goes", "First. Last."),
        ("I take vitamin D. My GP is J. Smith.", "vitamin", "My GP is J. Smith."),
        ("- milk\n- cat food\n- bread", "cat", "- milk\n- bread"),
        ("One.\n\nThe cat sleeps. Two.", "cat", "One.\n\nTwo."),
    ],
)
def test_what_is_left_of_a_message(served: MemoryHome, said: str, text: str, left: str) -> None:
    served.tell("s", said)
    forget(served, text=text)
    assert served.transcript("s")[0] == left


@pytest.mark.parametrize("by", ["fact", "text"])
@pytest.mark.parametrize(
    "said",
    [
        "I live in Tromso. I am allergic to penicillin.",
        "I live in Tromso and I am allergic to penicillin.",
        "I am allergic to penicillin, and I live in Tromso.",
    ],
)
def test_what_else_a_turn_said_stays(served: MemoryHome, history: History, said: str, by: str) -> None:
    reply = "Tromso is lovely in winter. I will keep the allergy in mind."
    history.add("s", said, reply)
    teach(served, said, reply)
    forget(served, **{"source": "facts", "id": fact_with(served, "Tromso")} if by == "fact" else {"text": "Tromso"})
    served.run("import", history.path)
    served.settle()
    assert served.files_holding("romso") == []
    assert "penicillin" in " ".join(current_facts(served))
    user, assistant = served.transcript("s")
    assert ("I am allergic to penicillin." in user, assistant) == (True, "I will keep the allergy in mind.")


def test_one_of_two_decisions_leaves_the_other_its_entry_and_page(learner: MemoryHome, chat: ChatServer) -> None:
    decisions = {"Queue": "The job queue runs on RabbitMQ", "Cache": "The page cache runs on Valkey"}

    def pages(prompt: str) -> dict[str, Any] | None:
        source = prompt.partition("\nSource (")[2]
        made = [{"title": title, "summary": f"{text}.", "points": []} for title, text in decisions.items()]
        return {"pages": [page for page in made if page["summary"][:-1] in source]} if source else None

    chat.facts, chat.content = [], pages
    chat.notes = [note("decision", text, f"Remind me: {text}") for text in decisions.values()]
    learner.tell("s", f"Remind me: {decisions['Queue']}.")
    teach(learner, f"Remind me: {decisions['Cache']}.")
    curate(learner)
    [kept] = [path for path in entries_in(learner.path / "fabric") if "Valkey" in path.read_text()]
    page = learner.path / "wiki/concepts/Cache.md"
    assert "Valkey" in page.read_text()

    asked = len(chat.prompts)
    turn = learner.results(query="RabbitMQ", source="sessions")[0]["id"]
    preview = forget(learner, source="sessions", id=turn)
    assert [each["text"] for each in preview["preview"] if each["role"] == "page"] == ["concepts/Queue.md"]
    assert (preview["entries"], learner.files_holding("RabbitMQ")) == (1, [])
    assert "Valkey" in kept.read_text()
    assert "Valkey" in page.read_text()
    assert len(chat.prompts) == asked


def test_one_fact_takes_its_line_and_not_the_page(served: MemoryHome) -> None:
    first, *_ = add_facts(served, BOREALIS)
    curate(served)
    assert forget(served, source="facts", id=first)["pages"] == 1
    text = (served.path / "wiki/entities/Borealis.md").read_text()
    assert [content in text for content in BOREALIS] == [False, True, True]


@pytest.mark.parametrize(("gone", "left"), [("first", ["Feed it rye."]), ("second", ["Keep it warm.", "Stir it."])])
def test_a_contributor_takes_their_own_lines(served: MemoryHome, gone: str, left: list[str]) -> None:
    for session, arguments in {
        "first": {"heading": "Care", "text": "Keep it warm.\nStir it."},
        "second": {"replaces": "Stir it.", "text": "Stir it.\nFeed it rye."},
    }.items():
        served.tell(session, "Write that down.")
        served.call("tools.call", name="wiki_write", arguments={"page": "Starter"} | arguments, session_id=session)
    assert forget(served, session_id=gone)["pages"] == 1
    text = (served.path / "wiki/concepts/Starter.md").read_text()
    assert re.findall(r"^(?:Keep|Stir|Feed) it.*", text, re.MULTILINE) == left


def test_a_name_that_is_a_word_too(served: MemoryHome, history: History) -> None:
    kept = "The plumber will come on Monday. Will you remind me?"
    served.tell("s", f"Will is my neighbour. {kept} I lent the ladder to Will.")
    forget(served, person="Will")
    history.add("old", "It will rain. Ask Will.", "Noted.", at=1e9)
    served.run("import", history.path)
    assert (served.transcript("s")[0], served.transcript("old")[0]) == (kept, "It will rain.")


def test_a_first_name_that_several_have_is_refused(served: MemoryHome) -> None:
    served.tell("s", "Mark Jensen is my dentist. Mark Olsen is my landlord.")
    assert "Mark Jensen, Mark Olsen" in served.refusal("forget", "--person", "Mark", "--yes")
    forget(served, person="Mark Jensen")
    assert served.transcript("s")[0] == "Mark Olsen is my landlord."


ABOUT_MAREN = ["My therapist is Maren Holt.", "Ask Maren about sleep.", "Dr. Holt is right."]


@pytest.mark.parametrize(
    ("other", "session", "left", "shared"),
    [
        ("My bike is green.", "s", [], []),
        ("My cousin Maren Lee sails.", "s", ABOUT_MAREN[1:2], ["Maren"]),
        ("My daughter Maren sails.", "s", ABOUT_MAREN[1:2], ["Maren"]),
        ("I live on Holt Street.", "s", ABOUT_MAREN[2:], ["Holt"]),
        ("Maren is my daughter.", "other", [], ["Maren"]),
        ("Our CI runs on Holt.", "other", [], ["Holt"]),
    ],
)
def test_a_full_name_takes_its_parts_unless_another_may_have_them(
    served: MemoryHome, history: History, other: str, session: str, left: list[str], shared: list[str]
) -> None:
    said = " ".join([*ABOUT_MAREN, "See https://example.org/a.", "I sleep badly."])
    served.tell("s", said)
    history.add("s", said, "Noted.")
    served.tell(session, other)
    assert forget(served, person="Maren Holt")["shared_names"] == shared
    served.run("import", history.path)
    assert served.transcript("s")[:2] == [" ".join([*left, "See https://example.org/a. I sleep badly."]), "Noted."]
    assert served.transcript(session)[-2] == other


def test_a_surname_that_is_a_word_too(served: MemoryHome) -> None:
    served.tell("s", "Ada Green is my dentist. Ada is kind. My tooth hurts.")
    served.tell("other", "Green tea keeps me awake.")
    assert forget(served, person="Ada Green")["shared_names"] == ["Green"]
    assert (served.transcript("s")[0], served.transcript("other")[0]) == (
        "My tooth hurts.",
        "Green tea keeps me awake.",
    )


def test_a_sender_goes_with_their_id_and_a_namesake_stays(served: MemoryHome, history: History) -> None:
    for session, user, city in (("a", "telegram:4711", "Tromsø"), ("b", "telegram:4712", "Quito")):
        served.tell(session, f"I live in {city}.", author="Alex", scope={"user": user})
    history.add_chat("a", "I live in Tromsø.", "Noted.", sender="4711", name="Alex")
    served.tell("group", "I bake bread.", author="Alex", **GROUP)
    assert forget(served, person="telegram:4711")["shared_names"] == ["alex"]
    served.run("import", history.path)
    assert served.files_holding("Tromsø") + served.files_holding("telegram:4711") == []
    assert "Quito" in served.search("live", user="telegram:4712")
    assert "bread" in served.search("bake", **GROUP["scope"])

    assert served.tell("new", "I am back.", scope={"user": "telegram:4711"})["stored"]
    assert "back" in served.search("back", user="telegram:4711")


def test_our_entry_loses_the_sentence_and_the_labels(served: MemoryHome) -> None:
    agent = Agent(served, project="pelican")
    agent.write("Gym notes", "The locker word is pelican. Towels are free.", source_tool="pelican-sync")
    assert forget(served, text="pelican")["entries"] == 1
    [path] = entries_in(served.path / "fabric")
    assert (fields_of(path)["summary"], served.files_holding("elican")) == ("Gym notes", [])
    assert "Towels are free." in served.search("towels")


def test_another_s_entry_that_is_named_after_it_is_listed_and_not_held(served: MemoryHome) -> None:
    entry = put_entry(served.path / "fabric", "Gym notes", "Towels are free.")
    path = entry.path.rename(entry.path.with_name("salary-83-500.md"))
    served.settle()
    assert str(path) in served.call("forget", text="salary 83,500")["remaining"]
    assert served.files_holding("83-500") == []


def test_a_forgotten_page_does_not_return_with_an_edit(served: MemoryHome) -> None:
    page = put(served.path / "wiki/Gym.md", "The locker word is pelican.\n")
    served.settle()
    forget(served, source="wiki", id=served.results(query="locker")[0]["id"])
    put(page, "The locker word is pelican.\nTowels are free.\n")
    served.settle()
    found = json.dumps(served.results(query="towels locker"))
    assert ("Towels" in found, "pelican" in found) == (True, False)
