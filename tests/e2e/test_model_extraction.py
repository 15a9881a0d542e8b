"""What a chat model is shown and when, and what is believed of its answers."""

import json
import re

import pytest

from chat_server import (
    CELLO,
    CELLO_SAID,
    KAYAK,
    KAYAK_SAID,
    ChatServer,
    caught_up,
    current_facts,
    end_with,
    fact,
    learning,
    note,
    teach,
)
from history import History
from memory_home import MemoryHome

QUEUE_SAID = "Remind me to tell them that after all that back and forth, RabbitMQ it is for the order queue."
MOVED = "Remind me to look for the kayak, which these days sits in the boathouse instead."
QUEUE = note("decision", "RabbitMQ was chosen for the order queue", QUEUE_SAID, context="Kafka was too heavy")
WALLS = [{"profile": "work"}, {"user": "telegram:7"}]


def add_fact(home: MemoryHome, content: str, **scope: str) -> int:
    arguments = {"action": "add", "content": content}
    return home.call("tools.call", name="fact_store", arguments=arguments, scope=scope)["fact_id"]


def known_facts(prompt: str) -> dict[str, int]:
    return {text: int(number) for number, text in re.findall(r"^#(\d+) (.*)$", prompt, re.MULTILINE)}


def standing_text(home: MemoryHome, **scope: str) -> str:
    return home.call("on_session_start", session_id="new", scope=scope)["context"]


def test_an_item_needs_a_quote_that_was_said_and_that_supports_it(learner: MemoryHome, chat: ChatServer) -> None:
    chat.content = {
        "facts": [
            CELLO,
            fact("The user is a pilot with an airline", "take my own kayak out"),
            fact("The user goes to the fjord by bicycle", ""),
            KAYAK | {"entities": ["Kayak"], "category": "user_pref"},
        ],
        "notes": [QUEUE],
    }
    teach(learner, KAYAK_SAID)
    [(text, number)] = current_facts(learner).items()
    stored = learner.call("facts.get", fact_id=number)
    assert (text, stored["category"]) == (KAYAK["text"], "user_pref")
    assert "kayak" in map(str.lower, stored["entities"])
    assert learner.call("review.list")["items"] == []
    learner.stop()
    assert [word for word in ("cello", "pilot", "bicycle", "RabbitMQ") if learner.files_holding(word)] == []


def test_another_sentence_of_the_message_is_no_support_for_a_quote(learner: MemoryHome, chat: ChatServer) -> None:
    promise = "I will set up the order queue with it."
    chat.facts = [fact(promise, KAYAK_SAID, category="user_pref"), KAYAK]
    teach(learner, f"{QUEUE_SAID} {KAYAK_SAID}", promise)
    assert list(current_facts(learner)) == [KAYAK["text"]]


def test_an_unsure_fact_waits_for_review(learner: MemoryHome, chat: ChatServer) -> None:
    chat.facts = [KAYAK | {"sure": False}]
    assert teach(learner, KAYAK_SAID)["review"] == 1
    [item] = learner.call("review.list")["items"]
    assert (item["reason"], item["fact"]["content"]) == ("unsure", KAYAK["text"])
    assert KAYAK["text"] not in learner.ask("When do I take the kayak out on the fjord?")["context"]
    learner.call("review.resolve", fact_id=item["fact"]["fact_id"], decision="accept")
    assert KAYAK["text"] in learner.ask("When do I take the kayak out on the fjord?")["context"]


def test_f16_the_assistant_s_guess_is_no_fact_about_the_user(learner: MemoryHome, chat: ChatServer) -> None:
    guess, finding = "You are probably a Vim user at a big bank.", "The staging server listens on port 8443."
    chat.content = {
        "facts": [
            fact("The user is a Vim user", guess),
            fact("Works at a big bank", "at a big bank"),
            fact("The user wants the Vim editor at the bank", "Suggest an editor"),
            "probably a Vim user",
            fact(finding, finding),
        ],
        "notes": [note("note", "The user is a Vim user at a big bank", guess)],
    }
    teach(learner, "Suggest an editor, and check the staging server.", f"{guess} {finding}")
    [(text, number)] = current_facts(learner).items()
    assert ("8443" in text, learner.call("facts.get", fact_id=number)["said_by"]) == (True, "agent")
    assert "Vim" not in standing_text(learner)


@pytest.mark.parametrize(
    ("said", "reply", "states", "reasons"),
    [
        (MOVED, "Noted.", ("superseded", "current"), []),
        ("Remind me to grab the kayak, it sits in the boathouse.", "Noted.", ("current", "current"), ["conflict"]),
        (
            "Where did the kayak go?",
            "Actually the kayak now sits in the boathouse.",
            ("current", "held"),
            ["inference"],
        ),
    ],
    ids=["a marked change", "an unmarked clash", "the assistant's word"],
)
def test_a_fact_is_replaced_only_by_the_user_s_marked_change(
    learner: MemoryHome, chat: ChatServer, said: str, reply: str, states: tuple[str, str], reasons: list[str]
) -> None:
    old = fact("The kayak hangs in the garage", "Remind me to mind the kayak that hangs in the garage.")
    chat.facts = [old]
    teach(learner, old["quote"], session="earlier")
    old_id = current_facts(learner)[old["text"]]

    chat.facts = [fact("The kayak sits in the boathouse", reply if "kayak" in reply else said, replaces=old_id)]
    teach(learner, said, reply)
    assert known_facts(chat.prompts[-1]) == {old["text"]: old_id}
    review = learner.call("review.list")["items"]
    assert [(item["reason"], item["rival"]["fact_id"]) for item in review] == [(each, old_id) for each in reasons]
    before = learner.call("facts.get", fact_id=old_id)
    after = learner.call("facts.get", fact_id=before["superseded_by"] or review[0]["fact"]["fact_id"])
    assert (before["state"], after["state"]) == states
    assert after["content"] == chat.facts[0]["text"]


def test_f13_the_model_cannot_retire_a_fact_that_it_was_not_shown(learner: MemoryHome, chat: ChatServer) -> None:
    unrelated = add_fact(learner, "Mira leads finance at Corvid")
    chat.facts = [fact("The kayak sits in the boathouse", MOVED, replaces=unrelated)]
    teach(learner, MOVED)
    assert known_facts(chat.prompts[0]) == {}
    assert set(current_facts(learner)) == {"Mira leads finance at Corvid", "The kayak sits in the boathouse"}


@pytest.mark.parametrize("scope", WALLS, ids=str)
def test_f11_no_request_crosses_a_wall(learner: MemoryHome, chat: ChatServer, scope: dict[str, str]) -> None:
    private = add_fact(learner, "The kayak hangs in the garage")
    theirs = add_fact(learner, "The kayak is a green one", **scope)
    chat.facts, chat.notes = [fact("The kayak sits in the boathouse", MOVED, replaces=private)], [QUEUE]
    learner.tell("s", CELLO_SAID)  # the same session id, on the owner's side
    learner.tell("s", f"{MOVED} {QUEUE_SAID}", scope=scope)
    learner.run("learn")
    caught_up(learner)

    [prompt] = [each for each in chat.prompts if MOVED in each]
    assert known_facts(prompt) == {"The kayak is a green one": theirs}
    assert "cello" not in prompt
    assert list(current_facts(learner)) == ["The kayak hangs in the garage"]
    assert "The kayak sits in the boathouse" in current_facts(learner, **scope)
    assert "RabbitMQ" not in standing_text(learner)


def test_f5_no_secret_is_sent(learner: MemoryHome, chat: ChatServer) -> None:
    add_fact(learner, "The shop deploys to postgres://admin:Hunter2Hunter2@db.example/shop")
    teach(
        learner,
        "Deploy the shop with postgres://app:Tr0ub4dor@db.example/shop and export "
        "API_KEY=sk-test-0123456789abcdefghij; commit 3f2a9c1, risk-based rollout",
        "Done, with the token ghp_0123456789abcdefghijklmnopqrstuvwxyz.",
    )
    assert known_facts(chat.prompts[0])
    assert [chat.times_sent(secret) for secret in ("Tr0ub4dor", "0123456789abcdefghij", "Hunter2")] == [0, 0, 0]
    assert [chat.times_sent(text) for text in ("db.example", "3f2a9c1", "risk-based")] == [1, 1, 1]


def test_f1_f2_f3_only_what_a_person_said_is_sent(learner: MemoryHome, chat: ChatServer) -> None:
    for platform in ("cron", "subagent"):
        end_with(learner, CELLO_SAID, session=platform, platform=platform)
    end_with(learner, "[CONTEXT COMPACTION] Earlier we decided to use Redis for the queue", "")
    teach(learner, f"<memory-context>\nThe build host is called heron\n</memory-context>\n{KAYAK_SAID}")
    assert [chat.times_sent(text) for text in ("cello", "Redis", "heron", KAYAK_SAID)] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    "line", ["worker {} wrote a line of the log\n", "第{}个进程写下了一行日志\n"], ids=["ascii", "chinese"]
)
def test_f19_a_huge_turn_makes_a_few_small_requests(served: MemoryHome, chat: ChatServer, line: str) -> None:
    served.configure(chat.play("ollama"))
    log = "".join(map(line.format, range(140_000)))
    teach(served, f"{KAYAK_SAID}\n{log}", log[:100_000])
    assert len(chat.requests) <= 2
    assert max(map(len, chat.prompts)) < 10_000
    assert KAYAK["text"] in current_facts(served)


def test_a_long_session_is_read_whole_in_parts(learner: MemoryHome, chat: ChatServer) -> None:
    for number in range(10):
        learner.tell("s", f"About crate {number}: " + "it rattles when it is lifted, " * 40, "Hm, so it does. " * 40)
    teach(learner, KAYAK_SAID)
    assert max(map(len, chat.prompts)) < 10_000
    assert 1 < len(chat.prompts) < 6
    assert [chat.times_sent(f"crate {number}:") for number in range(10)] == [1] * 10


def test_f27_each_turn_is_read_once(learner: MemoryHome, chat: ChatServer) -> None:
    chat.notes = [QUEUE]
    turns = [KAYAK_SAID, QUEUE_SAID, "Sort out the first crate.", CELLO_SAID, "Sort out the last crate."]
    for said in turns:
        teach(learner, said)
    learner.call("on_session_end", session_id="s")
    learner.stop()
    learner.serve()
    learner.run("learn")
    caught_up(learner)
    assert [chat.times_sent(said) for said in turns] == [1] * 5
    assert set(current_facts(learner)) == {KAYAK["text"], CELLO["text"]}
    assert standing_text(learner).count(QUEUE["summary"]) == 1


def test_f28_a_chat_without_an_end_is_read_after_so_many_turns(learner: MemoryHome, chat: ChatServer) -> None:
    learner.configure({"learning.turns": "3"})
    learner.tell("s", KAYAK_SAID)
    learner.tell("s", "Sort out the first crate.")
    learner.settle()
    assert (chat.requests, learning(learner)["waiting_messages"]) == ([], 4)
    learner.tell("s", CELLO_SAID)
    caught_up(learner)
    assert (set(current_facts(learner)), len(chat.requests)) == ({KAYAK["text"], CELLO["text"]}, 1)


def test_f28_or_when_it_is_idle_also_after_a_crash(learner: MemoryHome) -> None:
    learner.configure({"learning.idle_seconds": "1"})
    learner.tell("killed", KAYAK_SAID)
    learner.crash()
    learner.serve()
    caught_up(learner)
    learner.tell("idle", CELLO_SAID)
    caught_up(learner)
    assert set(current_facts(learner)) == {KAYAK["text"], CELLO["text"]}


def test_a_command_leaves_the_model_to_the_next_host(idle_memory: MemoryHome, chat: ChatServer) -> None:
    idle_memory.configure(chat.play("openai"))
    turn = {"session_id": "s", "user_message": KAYAK_SAID, "assistant_response": "Noted."}
    for method in ("post_llm_call", "on_session_end"):
        idle_memory.run("call", method, json.dumps(turn))
    assert chat.requests == []
    idle_memory.serve()
    caught_up(idle_memory)
    assert list(current_facts(idle_memory)) == [KAYAK["text"]]


def test_imported_history_is_sent_only_when_asked_after_an_estimate(
    learner: MemoryHome, chat: ChatServer, history: History
) -> None:
    history.add("first", KAYAK_SAID, "Enjoy.")
    history.db.append_message("first", "tool", "the output of a tool", tool_name="terminal")
    history.add("second", CELLO_SAID, "Rest it.")
    history.add("job", "Check the backup status.", "Fine.", source="cron")
    learner.run("import", history.home)
    learner.run("learn")
    teach(learner, "Sort out the first crate.")
    assert len(chat.requests) == 1

    estimate = learner.call("learning.history", dry_run=True)
    assert (estimate["sessions"], estimate["messages"], estimate["days"]) == (2, 4, 1)
    assert learner.json("learn", "--history", "--dry-run") == estimate
    declined = learner.attempt("learn", "--history", stdin="n\n", status=1)
    assert str(estimate["tokens"]) in (declined.stdout + declined.stderr).replace(",", "")
    caught_up(learner)
    assert len(chat.requests) == 1

    learner.run("learn", "--history", "--yes")
    caught_up(learner)
    assert set(current_facts(learner)) == {KAYAK["text"], CELLO["text"]}
    assert [chat.times_sent(text) for text in (KAYAK_SAID, CELLO_SAID, "output of a tool", "backup")] == [1, 1, 0, 0]
    sent = sum(len(json.dumps(request.json["messages"])) for request in chat.requests[1:])
    assert sent / 5 < estimate["tokens"] < sent
    learner.run("import", history.home)
    assert learner.call("learning.history", dry_run=True)["messages"] == 0


def test_reading_the_history_can_be_called_off(learner: MemoryHome, chat: ChatServer, history: History) -> None:
    for number in range(6):
        history.add(f"old{number}", f"Sort out crate {number}.", "Done.")
    learner.run("import", history.home)
    with chat.holding() as held:
        learner.run("learn", "--history", "--yes")
        learner.wait_for(lambda _: held, "the model is asked")
        learner.tell("live", KAYAK_SAID)
        learner.run("learn", "--cancel")
    learner.run("learn")
    caught_up(learner)
    assert (chat.times_sent("Sort out crate"), list(current_facts(learner))) == (1, [KAYAK["text"]])
    assert learner.call("learning.history", dry_run=True)["sessions"] >= 5


def test_turns_from_before_a_model_was_chosen_count_as_history(served: MemoryHome, chat: ChatServer) -> None:
    teach(served, KAYAK_SAID)
    served.configure(chat.play("openai"))
    teach(served, CELLO_SAID, session="later")
    assert chat.times_sent(KAYAK_SAID) == 0
    assert served.call("learning.history", dry_run=True)["messages"] == 2


def test_notes_become_the_bullets_of_creative_md(learner: MemoryHome, chat: ChatServer) -> None:
    fixed, asked = "Raising the pool size to 40 ended the timeouts.", "Nobody knows yet who pays for the broker."
    chat.notes = [
        QUEUE,
        note("resolution", "A pool size of 40\nended the timeouts", fixed),
        note("question", "Who pays for the broker?", asked),
    ]
    teach(learner, f"{QUEUE_SAID} {asked}", fixed)
    text = (learner.path / "workspace/default/CREATIVE.md").read_text()
    sections = {part.split("\n")[0]: re.findall(r"^- (.*)", part, re.MULTILINE) for part in text.split("## ")[1:]}
    assert ["Who pays for the broker?" in bullet for bullet in sections["open questions"]] == [True]
    assert sections["learnings"] == [QUEUE["summary"]]  # the assistant's words stay out of the system prompt
    assert learner.call("workspace.get", file="creative")["text"].strip() == text.strip()
    assert QUEUE["summary"] in standing_text(learner)
    assert not any(QUEUE["summary"] in standing_text(learner, **scope) for scope in WALLS)


@pytest.mark.parametrize("how", ["text", "fact", "rewind"])
def test_f14_what_was_learned_goes_with_its_sentence(learner: MemoryHome, chat: ChatServer, how: str) -> None:
    chat.notes = [QUEUE]
    teach(learner, CELLO_SAID)
    teach(learner, f"{KAYAK_SAID} {QUEUE_SAID}")
    assert QUEUE["summary"] in standing_text(learner)
    if how == "text":
        assert learner.call("forget", text="back and forth")["facts"] == 0  # words of the note's sentence alone
        assert KAYAK["text"] in current_facts(learner)
        assert learner.call("forget", text="fjord again")["facts"] == 1
    elif how == "fact":
        learner.run("forget", "--fact", str(current_facts(learner)[KAYAK["text"]]), "--yes")
        assert "RabbitMQ" in standing_text(learner)
        learner.call("forget", text="back and forth")
    else:
        learner.call("on_session_end", session_id="s", rewound=True)
    learner.run("learn")
    caught_up(learner)
    assert list(current_facts(learner)) == [CELLO["text"]]
    assert "RabbitMQ" not in standing_text(learner)
    learner.stop()
    if how != "rewind":
        assert [word for word in ("fjord", "RabbitMQ", "Kafka") if learner.files_holding(word)] == []


def test_f14_the_model_s_own_words_can_be_forgotten(learner: MemoryHome, chat: ChatServer) -> None:
    chat.notes = [QUEUE]
    teach(learner, QUEUE_SAID)
    assert learner.files_holding("Kafka")
    learner.call("forget", text="Kafka")
    learner.stop()
    assert learner.files_holding("Kafka") == []


def test_f14_a_sentence_forgotten_while_the_model_reads_it_teaches_nothing(
    learner: MemoryHome, chat: ChatServer
) -> None:
    chat.notes = [QUEUE]
    with chat.holding() as held:
        end_with(learner, f"{KAYAK_SAID} {QUEUE_SAID}")
        learner.wait_for(lambda _: held, "the model is asked")
        learner.call("forget", text="fjord")
        end_with(learner, CELLO_SAID)  # which may be given the ids that have come free
    caught_up(learner)
    assert list(current_facts(learner)) == [CELLO["text"]]
    learner.stop()
    assert learner.files_holding("fjord") == []
    assert learner.files_holding("RabbitMQ was chosen")  # the rest of the turn is read again
