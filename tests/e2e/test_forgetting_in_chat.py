"""What the user asks, in a conversation, not to be remembered or to be forgotten."""

import json
from typing import Any

import pytest

from chat_server import current_facts, teach
from fabric_files import Agent
from history import History
from memory_home import MemoryHome
from test_curation import BOREALIS, add_facts, curate
from vault_files import put

SALARY = "My salary is 83,500."
REPLY = "83,500 it is."
BEFORE, AFTER = ("My bike is green.", "Nice."), ("My car is red.", "Fine.")
TALKS = {
    "same turn": [(f"Don't remember this. {SALARY}", REPLY)],
    "at the end": [(f"{SALARY[:-1]}, but please don\u2019t remember that", REPLY)],
    "off the record": [(f"Off the record: {SALARY}", REPLY)],
    "next turn": [(SALARY, REPLY), ("Don't remember that.", "I won't.")],
    "what I said": [(SALARY, REPLY), ("Sorry, please don't save what I just said!", "I won't.")],
    "ahead": [("Don't remember what I'm about to say.", "Go on."), (SALARY, REPLY)],
    "tags": [(f"Plan my budget. <private>{SALARY}</private>", f"{REPLY} Rent comes first.")],
    "no comma": [(f"Off the record {SALARY}", REPLY)],
    "emoji": [(f"Don't remember this 🙏 {SALARY}", REPLY)],
    "run on": [(f"{SALARY[:-1]} but please don't remember that.", REPLY)],
    "that": [("Please don't remember that my salary is 83,500.", REPLY)],
    "asked": [(f"Can you not remember this? {SALARY}", REPLY)],
    "stretch": [
        ("Let's go off the record.", "Go on."),
        ("Hm.", "Yes?"),
        (SALARY, REPLY),
        ("Back on the record.", "OK."),
    ],
    "this chat": [(f"Don't save this chat. {SALARY}", REPLY), (SALARY, REPLY), ("Back on the record.", "OK.")],
    "German": [("Bitte nicht merken: mein Gehalt ist 83,500.", REPLY)],
}


def tool(home: MemoryHome, name: str, scope: dict[str, str] | None = None, **arguments: object) -> dict[str, Any]:
    return home.call("tools.call", name=name, arguments=arguments, session_id="chat", scope=scope or {})


@pytest.mark.parametrize("way", ["hooks", "import", "both"])
@pytest.mark.parametrize("talk", TALKS)
def test_it_is_not_kept(served: MemoryHome, history: History, talk: str, way: str) -> None:
    for said, reply in [BEFORE, *TALKS[talk], AFTER]:
        history.add("s", said, reply)
        if way != "import":
            served.call("pre_llm_call", session_id="s", user_message=said)
            teach(served, said, reply)
    if way != "hooks":
        served.run("import", history.path)
    served.settle()
    kept = served.transcript("s")
    assert (kept[:2], kept[-2:], len(set(kept))) == ([*BEFORE], [*AFTER], len(kept))
    assert talk != "tags" or kept[2:4] == ["Plan my budget.", "Rent comes first."]
    served.stop()
    assert served.files_holding("83,500") == []


@pytest.mark.parametrize(
    "said",
    [
        "I don't remember this function's name.",
        "Why don't you remember this?",
        "Don't store this in the database, use a file.",
        "What does off the record mean?",
        "Don't log this.",
        "Hmm, don't remember that.",
        "Don't save this, just show me the diff.",
        "Why does Javadoc hide <private> members? I work at Acme.",
        "Print the report, but don't save it.",
        "Mark the field `<private>` in the schema.",
    ],
)
def test_talk_of_remembering_is_kept(served: MemoryHome, said: str) -> None:
    served.tell("s", *BEFORE)
    served.tell("s", said)
    assert served.transcript("s") == [*BEFORE, said, "Noted."]


@pytest.mark.parametrize("way", ["hooks", "import", "both"])
@pytest.mark.parametrize("talk", ["off the record", "next turn", "tags", "stretch"])
def test_a_later_reply_does_not_give_it_away(served: MemoryHome, history: History, talk: str, way: str) -> None:
    later = [
        ("Can I afford a boat?", "Not on 83,500. Rent one."),
        ("For the record, I earn 83,500.", "83,500 is fair."),
    ]
    for turn in [*TALKS[talk], *later]:
        history.add("s", *turn)
        if way != "import":
            served.tell("s", *turn)
            served.stop()
            served.serve()
    for _ in range(0 if way == "hooks" else 2):
        served.run("import", history.path)
    assert served.transcript("s")[-4:] == ["Can I afford a boat?", "Rent one.", *later[1]]


@pytest.mark.parametrize(
    "said", ["Off the record: I did it.", "Off the record, I did it.", "Don't remember this: I did it."]
)
def test_a_secret_of_plain_words_is_the_turn_that_is_left_out(served: MemoryHome, said: str) -> None:
    for turn in [BEFORE, (said, "I see."), AFTER]:
        served.tell("s", *turn)
    assert served.transcript("s") == [*BEFORE, *AFTER]


@pytest.mark.parametrize("where", ["after a request to forget", "in a branch", "after a long message"])
def test_its_words_stay_out(served: MemoryHome, where: str) -> None:
    filler = "It went on. " * 400 if where == "after a long message" else ""
    served.tell("s", f"Off the record: {filler}I have lupus. {filler}", "I see.")
    session = "branch" if where == "in a branch" else "s"
    served.call("on_session_start", session_id=session, parent_session_id="s")
    if where == "after a request to forget":
        served.tell("s", "Please forget that I mentioned lupus.", "Done.")
    served.tell(session, "Should I run?", "With lupus you should rest. Walk first.")
    assert served.transcript(session)[-1] == "Walk first."
    served.stop()
    assert served.files_holding("lupus") == []


def test_a_stretch_goes_on_in_a_branch(served: MemoryHome) -> None:
    served.tell("s", "Let's go off the record.", "Go on.")
    served.call("on_session_start", session_id="branch", parent_session_id="s")
    for turn in [(SALARY, REPLY), ("Back on the record.", "OK."), AFTER]:
        served.call("pre_llm_call", session_id="branch", user_message=turn[0])
        served.tell("branch", *turn)
    assert served.transcript("branch") == ["Back on the record.", "OK.", *AFTER]
    served.stop()
    assert served.files_holding("83,500") == []


def test_the_agent_cannot_store_it_either(served: MemoryHome) -> None:
    served.call("pre_llm_call", session_id="chat", user_message=f"Don't remember this. {SALARY}")
    assert "not to be remembered" in tool(served, "fact_store", action="add", content=SALARY)["error"]
    served.call("pre_llm_call", session_id="chat", user_message=f"I cycle to work. <private>{SALARY}</private>")
    assert "error" in tool(served, "fact_store", action="add", content="The salary is 83,500")
    assert "fact_id" in tool(served, "fact_store", action="add", content="The user cycles to work")


def all_that_an_agent_reaches(home: MemoryHome) -> str:
    home.settle()
    return json.dumps(
        [
            home.ask("Where do I live, and where is Borealis based?")["context"],
            home.call("on_session_start", session_id="new", client="hermes"),
            tool(home, "memory_search", query="live based Borealis ferry Tromsø", limit=100),
            tool(home, "fact_store", action="list"),
            tool(home, "fabric_search", query="ferry"),
            [tool(home, "wiki_read", page=page) for page in ("Borealis", "Trips", "Ferries")],
            home.transcript("s"),
        ],
        ensure_ascii=False,
    )


def files_of(home: MemoryHome) -> list[str]:
    paths = [*home.path.glob("fabric/*.md"), *home.path.glob("wiki/*/*.md")]
    return sorted(path.read_text() for path in paths)


def test_what_an_agent_forgets_is_hidden_at_once_and_can_be_taken_back(served: MemoryHome, history: History) -> None:
    said = "I live in Tromsø. I am allergic to penicillin."
    history.add("s", said, "Noted.")
    teach(served, said)
    teach(served, "The ferry to Tromsø is slow.", "Yes, to Tromsø it is.")
    add_facts(served, BOREALIS)
    Agent(served).write("The ferry to Tromsø", "It leaves at nine.")
    Agent(served).write("Ferry prices", "To Tromsø it costs 90. Bikes are free.")
    tool(served, "wiki_write", page="Ferries", text="One goes to Tromsø.\nOne goes to Bodø.")
    put(served.path / "wiki/Trips.md", "We took the ferry to Tromsø.\nIt rained.\n")
    curate(served)
    before = sorted(current_facts(served)), served.transcript("s"), files_of(served)
    backup = served.run("backup").strip()

    assert tool(served, "memory_forget", text="Tromsø")["forgotten"] > 5
    served.tell("chat", "Please forget that I live in Tromsø. And book a table.", "Tromsø is forgotten. Booked.")
    history.add("chat", "Please forget that I live in Tromsø. And book a table.", "Tromsø is forgotten. Booked.")
    served.run("import", history.path)
    reached = all_that_an_agent_reaches(served)
    assert ("Tromsø" in reached, "penicillin" in reached, "It rained" in reached) == (False, True, True)
    assert served.transcript("chat") == ["And book a table.", "Booked."]
    served.call("forget", text="unicorn")
    served.settle()
    assert "Tromsø".encode() in (served.path / backup / "memory.db").read_bytes(), "the backups wait for the week"

    [hidden] = served.call("hidden.list")["items"]
    served.call("hidden.undo", id=hidden["id"])
    served.settle()
    assert (sorted(current_facts(served)), served.transcript("s")) == before[:2]
    assert [text for text in before[2] if text not in files_of(served) and "(fact " not in text] == []
    assert "took the ferry to Tromsø" in all_that_an_agent_reaches(served)
    assert served.call("hidden.list")["items"] == []


def test_an_agent_forgets_only_within_its_scope(served: MemoryHome) -> None:
    teach(served, "I live in Tromsø.")
    [fact_id] = current_facts(served).values()
    sender = {"user": "telegram:8"}
    assert tool(served, "memory_forget", sender, text="Tromsø")["forgotten"] == 0
    assert "error" in tool(served, "memory_forget", sender, fact_id=fact_id)
    assert ("Tromsø" in served.search("live"), served.call("hidden.list")["items"]) == (True, [])
    assert "Give one of" in tool(served, "memory_forget", text="", fact_id=0)["error"]


def test_an_agent_cannot_forget_everything_at_once(served: MemoryHome) -> None:
    for number in range(201):
        served.tell("s", f"The parcel {number} has come.", "")
    assert "200 at once" in tool(served, "memory_forget", text="the")["error"]
    assert served.count("messages") == 201


def test_the_owner_s_forgetting_reaches_what_is_hidden(served: MemoryHome) -> None:
    teach(served, "I live in Tromsø.")
    tool(served, "memory_forget", fact_id=next(iter(current_facts(served).values())))
    served.call("forget", text="tromso")
    assert (served.files_holding("Tromsø"), served.call("hidden.list")["items"]) == ([], [])


def test_a_removed_fact_s_sentence_is_not_found_by_an_agent(served: MemoryHome) -> None:
    teach(served, "I live in Tromsø. I am allergic to penicillin.")
    [fact_id] = [number for content, number in current_facts(served).items() if "Tromsø" in content]
    tool(served, "fact_store", action="remove", fact_id=fact_id)
    assert "Tromsø" not in served.search("Tromsø")
    assert served.transcript("s")[0] == "I am allergic to penicillin."
