"""`memoryctl config` and the file behind it."""

import pytest

from memory_home import MemoryHome
from sandbox import finish

BUDGET = "recall.budget_chars"
VALUES = {
    "embedding.url": "http://models.example:8080/v1",
    "embedding.model": "nomic-embed-text",
    "llm.url": "https://models.example/v1",
    "llm.model": "vendor/modèle:7b",
    "llm.provider": "none",
    "vector.backend": "embedded",
    "qdrant.url": "http://vectors.example:6333",
    BUDGET: "900",
}


def test_settings_changed_at_the_same_time_are_all_kept(idle_memory: MemoryHome) -> None:
    assert idle_memory.run("config", "get", BUDGET) == "2400\n"
    for process in [idle_memory.start("config", "set", key, value) for key, value in VALUES.items()]:
        assert finish(process).stdout == ""
    assert idle_memory.json("config", "list").items() >= (VALUES | {BUDGET: 900}).items()
    assert idle_memory.json("config", "get", BUDGET) == {"key": BUDGET, "value": 900}


def test_a_bad_key_or_value_is_refused_with_what_would_do(idle_memory: MemoryHome) -> None:
    before = idle_memory.json("config", "list")
    assert BUDGET in idle_memory.refusal("config", "get", "recall.budget")
    for key, value, hint in (
        ("recall.budget", "900", BUDGET),
        (BUDGET, "lots", "whole number"),
        (BUDGET, "1.5", "whole number"),
        (BUDGET, "", "whole number"),
        (BUDGET, "99999999999", "whole number"),
        ("llm.provider", "false", "ollama"),
        ("llm.url", "models.example:8080", "http://"),
        ("wiki.path", str(idle_memory.path / "settings.json"), "folder"),
    ):
        message = idle_memory.refusal("config", "set", key, value)
        assert key in message
        assert hint in message
    assert idle_memory.json("config", "list") == before


def test_a_running_host_picks_a_change_up(served: MemoryHome) -> None:
    served.tell("s", "My cat is called Biscuit.")
    for budget, injects in (("0", False), ("900", True)):
        served.run("config", "set", BUDGET, budget)
        recalled = served.call("pre_llm_call", session_id=budget, user_message="What is my cat called?")
        assert bool(recalled["context"]) == injects


@pytest.mark.parametrize("text", ['{"recall.budget_chars": 900,', "[]"])
def test_a_broken_file_is_reported_and_kept_while_memory_works(served: MemoryHome, text: str) -> None:
    file = served.path / "settings.json"
    good = file.read_text()
    file.write_text(text)
    assert "settings.json" in served.refusal("config", "set", BUDGET, "100")
    assert "settings.json" in served.attempt("config", "get", BUDGET).stderr
    assert "settings.json" in served.run("status")
    served.tell("s", "My cat is called Biscuit.")
    assert "Biscuit" in served.run("recall", "What is my cat called?")
    assert file.read_text() == text

    file.write_text(good)
    assert served.call("status")["problems"] == []


def test_a_bad_value_in_the_file_gives_way_to_the_default_and_can_be_set_again(idle_memory: MemoryHome) -> None:
    (idle_memory.path / "settings.json").write_text('{"recall.budget_chars": "lots", "llm.model": "mine"}')
    done = idle_memory.attempt("config", "get", BUDGET)
    assert done.stdout == "2400\n"
    assert "lots" in done.stderr
    idle_memory.run("config", "set", BUDGET, "900")
    done = idle_memory.attempt("config", "get", "llm.model")
    assert (done.stdout, done.stderr) == ("mine\n", "")
