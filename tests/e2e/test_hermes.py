import json

from history import export_line, write_export
from memory_home import MemoryHome
from model_server import ModelServer
from notes import DATA, SOFA
from real_hermes import Hermes
from real_models import MINILM_ONNX
from sandbox import Sandbox
from waiting import wait_until

FACT = "My cat is called Biscuit."
QUESTION = "What is my cat called?"
OWNER = {"platform": "cli"}


def test_a_new_session_gets_what_an_earlier_one_was_told_once(hermes: Hermes, memory: MemoryHome) -> None:
    told = hermes.new_session(FACT)
    assert told.recalled == ""
    standing_text = memory.call("on_session_start", session_id="probe", client="hermes")["context"].strip()
    assert standing_text
    assert standing_text in told.texts("system")[0]

    assert "Biscuit" in hermes.new_session(QUESTION).recalled
    for prompt in ("Remind me, what is my cat called?", "And once more: what is my cat called?"):
        request = hermes.resume(prompt)
        assert request.everything.count("Biscuit") == 1  # Hermes itself sends the first injection again
    assert len(request.texts("user")) == 3

    assert memory.count("messages") == 8
    memory.run("import", hermes.home)
    assert memory.count("messages") == 8


def test_the_built_in_model_recalls_by_meaning(hermes: Hermes, memory: MemoryHome, sandbox: Sandbox) -> None:
    MINILM_ONNX.link_into(sandbox.model_cache)
    memory.be_patient()
    memory.configure({"embedding.provider": "builtin"})
    hermes.new_session(SOFA.text)
    memory.wait_for_vectors()
    assert SOFA.text.rstrip(".") in hermes.new_session(SOFA.by_meaning).recalled


def test_an_allergy_said_in_passing_reaches_a_request_for_a_snack(
    hermes: Hermes, memory: MemoryHome, sandbox: Sandbox
) -> None:
    MINILM_ONNX.link_into(sandbox.model_cache)
    memory.be_patient()
    memory.configure({"embedding.provider": "builtin"})
    people = json.loads((DATA / "held-out.json").read_text(encoding="utf-8"))["people"]
    chats = [[text for _, text in chat] for person in people for chat in person["sessions"]]
    lines = [export_line(f"old-{n}", *chat) for n, chat in enumerate(chats) if "peanut" not in str(chat).lower()]
    memory.run("import", write_export(sandbox.root / "chats.jsonl", lines))
    allergy = "I can't have peanuts, they send me to hospital, so I skipped the office party"
    hermes.new_session(f"Long day. {allergy}. Anyway, how do I freeze the top row of a spreadsheet?")
    memory.wait_for_vectors()

    request = hermes.new_session("Suggest a snack for my flight")
    assert allergy in request.texts("system")[0]
    assert request.everything.count("peanuts") == 1

    # Out of the profile, it is left to recall.
    [line] = [each for each in memory.call("profile.get")["lines"] if "peanuts" in each["text"]]
    memory.run("profile", "hide", str(line["fact_id"]))
    recalled = hermes.new_session("Suggest a snack for my flight").recalled
    assert allergy in recalled
    assert "spreadsheet" not in recalled
    trace = memory.call("traces.get", trace_id=memory.call("traces.list")["traces"][0]["trace_id"])
    assert len(trace["context"]) < 1000  # eight made-up people, most with a diet of their own
    reasons = " ".join(each["reason"] for each in trace["candidates"] if allergy in each["text"])
    assert "It is a lasting preference, rule or personal detail that bears on this." in reasons


def test_the_model_can_search_and_import_adds_only_the_tool_rows(
    hermes: Hermes, memory: MemoryHome, model: ModelServer
) -> None:
    assert "memory_search" in hermes.new_session(FACT).tools
    model.call_tool_next("memory_search", {"query": "cat"})
    [output] = hermes.new_session("Please look that up.").texts("tool")
    assert "Biscuit" in json.dumps(json.loads(output)["results"])
    assert memory.count("messages") == 4

    memory.run("import", hermes.home)
    imported = memory.count("messages")
    # The tool's output, and the call as well if it is kept as a row of its own.
    assert imported in {5, 6}
    memory.run("import", hermes.home)
    assert memory.count("messages") == imported


def test_what_the_model_is_asked_to_forget_stays_away(hermes: Hermes, memory: MemoryHome, model: ModelServer) -> None:
    hermes.new_session(f"{FACT} My bicycle is green.")
    model.call_tool_next("memory_forget", {"text": "Biscuit"})
    [output] = hermes.new_session("Please forget that my cat is called Biscuit.").texts("tool")
    assert json.loads(output)["forgotten"]
    memory.run("import", hermes.home)
    assert "Biscuit" not in hermes.new_session(QUESTION).everything
    assert "green" in hermes.new_session("What colour is my bicycle?").everything

    [hidden] = memory.call("hidden.list")["items"]
    memory.call("hidden.undo", id=hidden["id"])
    assert "Biscuit" in hermes.new_session(QUESTION).everything


def test_a_second_yes_is_neither_lost_nor_imported_again(hermes: Hermes, memory: MemoryHome) -> None:
    hermes.converse((OWNER, [FACT, "yes", "yes"]))
    assert memory.count("messages") == 6
    memory.run("import", hermes.home)
    assert memory.count("messages") == 6


def test_import_after_compaction_stores_no_copy_and_no_summary(hermes: Hermes, memory: MemoryHome) -> None:
    logs = [f"Log {log}:\n" + "\n".join(f"step {log}.{step} finished" for step in range(1800)) for log in range(8)]
    prompts = [FACT, *logs, "That was the last log."]
    hermes.converse((OWNER, prompts))
    assert hermes.count_rows("compacted = 1"), "Hermes did not compact"
    assert hermes.count_rows("content LIKE '%zeppelin%'"), "Hermes wrote no summary"
    assert hermes.count_rows(f"content = '{FACT}'") > 1, "Hermes made no copies"

    assert memory.count("messages") == 2 * len(prompts)
    memory.run("import", hermes.home)
    assert memory.count("messages") == 2 * len(prompts)
    assert "zeppelin" not in memory.search("zeppelin")


def test_connect_imports_the_history_from_before(hermes: Hermes, idle_memory: MemoryHome) -> None:
    hermes.new_session(FACT)
    idle_memory.run("connect", "hermes", "--yes")
    idle_memory.serve()
    assert idle_memory.count("messages") == 2
    assert "Biscuit" in hermes.new_session(QUESTION).recalled


def test_the_plugin_starts_a_host_that_outlives_hermes(hermes: Hermes, idle_memory: MemoryHome) -> None:
    idle_memory.run("connect", "hermes", "--yes")
    assert not idle_memory.is_served()
    hermes.new_session(FACT)
    wait_until(idle_memory.is_served, "the plugin's host listens")
    assert idle_memory.call("status")["host"] == "serve"
    assert "Biscuit" in hermes.new_session(QUESTION).recalled


def test_hermes_answers_while_the_host_hangs_and_the_turn_arrives_later(hermes: Hermes, memory: MemoryHome) -> None:
    with memory.frozen():
        hermes.new_session(f"{FACT} My wifi password is hunter2")
        [entry] = hermes.spooled()
        assert "hunter2" not in entry.read_text()

    # On waking the host also reads the first attempt, which is still in its socket.
    recalled = hermes.new_session(QUESTION).recalled
    assert "Biscuit" in recalled
    assert "hunter2" not in recalled
    assert hermes.spooled() == []
    assert memory.count("messages") == 4


def test_gateway_senders_are_walled_off(hermes: Hermes, memory: MemoryHome) -> None:
    ana = {"platform": "telegram", "user_id": "101", "user_name": "Ana", "chat_id": "101", "chat_type": "dm"}
    bo = ana | {"user_id": "202", "user_name": "Bo", "chat_id": "202"}
    ana_in_a_group = ana | {"chat_id": "-303", "chat_type": "group"}
    nameless = {"platform": "telegram"}
    question = ["What is my salary?"]

    _, _, for_ana, for_owner, *for_others = hermes.converse(
        (ana, ["My salary is 71,000 crowns."]),
        (OWNER, ["My salary is 52,000 francs."]),
        *((who, question) for who in (ana, OWNER, bo, ana_in_a_group, nameless)),
    )
    assert "crowns" in for_ana.recalled
    assert "francs" not in for_ana.everything
    assert "francs" in for_owner.recalled
    assert "crowns" not in for_owner.everything
    assert [request.recalled for request in for_others] == ["", "", ""]

    # Hermes's history has no sender ids for these sessions, which must not put copies behind another wall.
    stored = memory.count("messages")
    memory.run("import", hermes.home)
    assert memory.count("messages") == stored
    assert "crowns" not in memory.search("salary")


def test_disconnect_restores_the_configuration(hermes: Hermes, idle_memory: MemoryHome) -> None:
    before = hermes.config.read_bytes()
    idle_memory.run("connect", "hermes", "--yes")
    connected = hermes.config.read_bytes().splitlines()
    assert any(b"memoryos" in line for line in connected)
    assert set(before.splitlines()) <= set(connected)

    idle_memory.run("disconnect", "hermes", "--yes")
    assert hermes.config.read_bytes() == before
    assert "memory_search" not in hermes.new_session(FACT).tools
    assert not idle_memory.is_served()
