"""From fabric entries to training files, a fine-tune and its scores."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest

from loopback import Fault, Reply
from memory_home import MemoryHome
from real_hermes import Hermes
from sandbox import Sandbox
from together_server import (
    BASE,
    KEY,
    LESSONS,
    TUNED,
    TogetherServer,
    conversations,
    error,
    recite,
    refusal,
    use,
    write_lessons,
)
from waiting import wait_until

# The group's tools, each with arguments that would do.
GROUP: dict[str, dict[str, Any]] = {
    "fabric_train": {"min_pairs": 1},
    "fabric_train_status": {"job_id": "ft-1"},
    "fabric_models": {},
    "fabric_eval": {"candidate_model": TUNED},
    "fabric_switch_model": {"model_id": TUNED},
    "fabric_rollback_model": {},
}
STRANGER = {"user": "telegram:42"}
PERFECT = {"task_completion": 1, "format_compliance": 1, "style_match": 1}


@pytest.fixture
def trainer(together: TogetherServer, idle_memory: MemoryHome) -> MemoryHome:
    """A served home with training turned on, and three high-value entries."""
    idle_memory.configure(together.settings())
    idle_memory.serve()
    write_lessons(idle_memory)
    return idle_memory


def write(home: MemoryHome, word: str, scope: dict[str, str] | None = None, **fields: str) -> dict[str, Any]:
    entry = {"type": "decision", "summary": f"About the {word}", "content": f"The {word} moves to the north shed."}
    return use(home, "fabric_write", scope, **entry | fields)


def exported(home: MemoryHome, scope: dict[str, str] | None = None, **arguments: str) -> list[tuple[str, str]]:
    return conversations(Path(use(home, "fabric_export", scope, **arguments)["files"]["together"]).read_bytes())


def train(home: MemoryHome, **arguments: object) -> dict[str, Any]:
    return use(home, "fabric_train", **{"min_pairs": 3} | arguments)


def models(home: MemoryHome) -> list[dict[str, Any]]:
    return use(home, "fabric_models")["models"]


def at(path: str, reply: Reply) -> Fault:
    return lambda request: reply if request.path == f"/v1{path}" else None


def test_three_formats_hold_the_same_pairs_of_all_three_kinds(served: MemoryHome) -> None:
    draft, fixed = 'Say "héllo" 🐈\n\n\tto C:\\new and wait.', "Greet the visitor and wait ten seconds at most."
    first = write(served, "greeting", content=draft, outcome="Visitors now feel welcome.")
    write(served, "review", {"agent": "critic"}, type="review", review_of=first["ref"], content="It waits for ever.")
    write(served, "second greeting", content=fixed, revises=first["ref"])

    export = use(served, "fabric_export")
    assert (export["mode"], export["pairs"]) == ("normal", 5)
    assert export["pair_types"] == {"basic": 3, "outcome": 1, "review-correction": 1}
    assert export["estimated_tokens"] > 0
    assert use(served, "fabric_report")["trainable_pairs"]["normal"] == 5
    files = {name: Path(path) for name, path in export["files"].items()}
    assert {path.parent for path in files.values()} == {served.path / "training"}

    pairs = conversations(files["together"].read_bytes())
    assert len(pairs) == 5
    assert conversations(files["openai"].read_bytes()) == pairs
    rows = [json.loads(line) for line in files["huggingface"].read_bytes().splitlines()]
    assert all(set(row) == {"instruction", "output", "metadata"} for row in rows)
    assert [(row["instruction"], row["output"]) for row in rows] == pairs
    assert any("About the greeting" in prompt and answer == draft for prompt, answer in pairs)
    assert any("About the greeting" in prompt and answer == "Visitors now feel welcome." for prompt, answer in pairs)
    assert any(draft in prompt and "It waits for ever." in prompt and answer == fixed for prompt, answer in pairs)


def test_each_mode_keeps_its_own_entries(served: MemoryHome) -> None:
    original = write(served, "anvil", training_value="high")
    write(served, "bellows", verified="true")
    write(served, "chisel", evidence="The tests pass.")
    write(served, "drill", revises=original["ref"])
    write(served, "easel")
    write(served, "funnel", training_value="low")
    write(served, "gimlet", type="session")
    words = ["anvil", "bellows", "chisel", "drill", "easel", "funnel", "gimlet"]
    for mode, kept in (("high-volume", 7), ("normal", 5), ("high-precision", 4)):
        text = str(exported(served, mode=mode))
        assert [word for word in words if word in text] == words[:kept], mode
    assert "high-precision" in refusal(served, "fabric_export", mode="everything")


def test_an_export_holds_only_what_this_profile_of_the_owner_may_read(served: MemoryHome) -> None:
    write(served, "anvil")
    write(served, "bellows", {"profile": "work"})  # written on purpose, so shared
    write(served, "chisel", STRANGER, training_value="high")
    (served.path / "fabric/broken.md").write_text(
        '---\nsummary: "About the drill\ntype: [note\n\nThe drill is blunt.\n'
    )
    for profile, word in (("default", "easel"), ("work", "funnel")):
        front = f'id: "{word}"\nagent: "a"\ntype: "note"\nsummary: "About the {word}"\nprofile: "{profile}"'
        folder = "fabric" if profile == "default" else "fabric-private"
        (served.path / folder / f"{word}.md").write_text(f"---\n{front}\n---\n\nThe {word} moves to the south shed.\n")
    served.call("jobs.run", name="rescan")
    served.settle()

    words = ["anvil", "bellows", "chisel", "drill", "easel", "funnel"]
    for profile, own in (("default", "easel"), ("work", "funnel")):
        text = str(exported(served, {"profile": profile}, mode="high-volume"))
        assert [word for word in words if word in text] == ["anvil", "bellows", own]
    assert "owner" in refusal(served, "fabric_export", STRANGER)


def test_secrets_in_another_agent_s_file_are_not_sent(trainer: MemoryHome, together: TogetherServer) -> None:
    token, password = "sk-test-0123456789abcdefghij", "Tr0ub4dor"
    path = trainer.path / "fabric/other-note-deploy-0001.md"
    path.write_text(
        f'---\nid: "0badf00d"\nagent: "other"\ntype: "note"\ntraining_value: "high"\nsummary: "Deploy with {token}"\n'
        f'outcome: "Deployed with API_KEY={token}"\n---\n\nUse postgres://app:{password}@db.example/shop to deploy.\n'
    )
    together.models[TUNED] = together.models[BASE]
    use(trainer, "fabric_export")
    train(trainer)
    use(trainer, "fabric_eval", candidate_model=TUNED)
    sent = b"".join(request.body for request in together.requests).decode()
    assert "db.example/shop" in sent
    for secret in (token, password):
        assert secret not in sent
        assert trainer.files_holding(secret) == [path.name]


def test_forgetting_clears_the_exports_and_names_the_uploads(trainer: MemoryHome) -> None:
    job = train(trainer)
    use(trainer, "fabric_export")
    assert job["file_id"] in json.dumps(trainer.call("forget", text="iced water")["uploads"])
    assert trainer.files_holding("iced water") == []
    assert len(exported(trainer)) == 2


def test_the_group_is_off_until_the_owner_turns_it_on(served: MemoryHome, together: TogetherServer) -> None:
    def listed() -> set[str]:
        return {tool["name"] for tool in served.call("tools.list")["tools"]}

    served.configure({key: value for key, value in together.settings().items() if key != "training.enabled"})
    served.configure({"tools.groups": "all"})
    write_lessons(served)
    by_default = listed()
    assert "fabric_export" in by_default
    table = served.call("tools.list", all=True)["tools"]
    assert (
        {tool["name"] for tool in table if not tool["enabled"]} == set(GROUP) == {t["name"] for t in table} - listed()
    )
    for tool, arguments in GROUP.items():
        assert "training.enabled" in refusal(served, tool, **arguments)

    served.configure({"training.enabled": "true"})
    assert listed() == by_default | set(GROUP)
    for tool, arguments in GROUP.items():
        assert "owner" in refusal(served, tool, STRANGER, **arguments)
    assert together.requests == []


def test_hermes_offers_the_group_only_while_it_is_on(
    hermes: Hermes, memory: MemoryHome, together: TogetherServer
) -> None:
    def offers(tool: str) -> bool:
        return tool in (hermes.home / "plugins/memoryos/tools.json").read_text()

    memory.configure({"tools.groups": "fabric"})
    wait_until(lambda: offers("fabric_export"), "the plugin has the list")
    before = hermes.new_session("Hello.")
    assert "fabric_export" in before.tools
    assert [tool for tool in GROUP if tool in json.dumps(before.body)] == []
    memory.configure(together.settings())
    wait_until(lambda: offers("fabric_train"), "the plugin has the list")
    assert set(hermes.new_session("Hello.").tools) == {*before.tools, *GROUP}
    memory.stop()
    memory.configure({"training.enabled": "false"})
    assert hermes.new_session("Hello.").tools == before.tools


def test_training_uploads_the_export_and_starts_a_job(trainer: MemoryHome, together: TogetherServer) -> None:
    job = train(trainer)
    assert job.items() >= {"job_id": "ft-1", "file_id": "file-1", "model": BASE, "epochs": 3, "pairs": 3}.items()
    assert conversations(together.files["file-1"]) == exported(trainer, mode=job["mode"])
    assert together.jobs["ft-1"].items() >= {"model": BASE, "n_epochs": 3, "learning_rate": 1e-5}.items()
    assert together.jobs["ft-1"].get("batch_size", "max") == "max", "the sizes that are allowed depend on the model"

    chosen = {"model": TUNED, "suffix": "shed-v2", "batch_size": 16, "learning_rate": 2e-4, "n_checkpoints": 2}
    assert train(trainer, epochs=5, **chosen).items() >= (chosen | {"job_id": "ft-2", "epochs": 5}).items()
    assert together.jobs["ft-2"].items() >= (chosen | {"n_epochs": 5}).items()


def test_training_takes_the_strictest_mode_with_enough_pairs(trainer: MemoryHome) -> None:
    write(trainer, "easel")
    write(trainer, "funnel", training_value="low")
    assert "10" in refusal(trainer, "fabric_train")
    assert "4" in refusal(trainer, "fabric_train", mode="high-precision", min_pairs=4)
    for pairs, mode in ((3, "high-precision"), (4, "normal"), (5, "high-volume")):
        assert train(trainer, min_pairs=pairs).items() >= {"mode": mode, "pairs": pairs}.items()


def test_a_bad_argument_is_named_before_anything_is_sent(trainer: MemoryHome, together: TogetherServer) -> None:
    bad = {
        "epochs": [0, -1, 2.5, "many"],
        "batch_size": [0, -8],
        "learning_rate": [0, -1e-5, "fast"],
        "n_checkpoints": [-1],
        "suffix": ["x" * 41],
        "mode": ["everything"],
    }
    for name, values in bad.items():
        for value in values:
            assert name in refusal(trainer, "fabric_train", min_pairs=1, **{name: value}), value
    assert "candidate_model" in refusal(trainer, "fabric_eval")
    assert "sample_count" in refusal(trainer, "fabric_eval", candidate_model=TUNED, sample_count=0)
    assert "job_id" in refusal(trainer, "fabric_train_status", job_id="../files?x=1")
    assert refusal(trainer, "fabric_train_status")
    assert together.requests == []


def test_an_unfinished_job_is_not_paid_for_twice(trainer: MemoryHome, together: TogetherServer) -> None:
    first = train(trainer)
    trainer.stop()
    trainer.serve()
    assert train(trainer) == first | {"already_started": True}
    assert (len(together.files), len(together.jobs)) == (1, 1)

    together.end("ft-1", "cancelled")
    use(trainer, "fabric_train_status")
    assert train(trainer)["job_id"] == "ft-2"
    write(trainer, "anvil", training_value="high")
    assert train(trainer)["job_id"] == "ft-3"


def test_a_slow_service_holds_up_nothing_else(trainer: MemoryHome, together: TogetherServer) -> None:
    with ThreadPoolExecutor() as pool, together.holding() as held:
        first = pool.submit(train, trainer)
        wait_until(lambda: held, "the upload arrives")
        pool.submit(trainer.call, "tools.call", name="fabric_train", arguments={"min_pairs": 3})  # an agent's retry
        trainer.tell("s", "My cat is called Biscuit.")
        assert "Biscuit" in trainer.ask("What is my cat called?")["context"]
        assert use(trainer, "fabric_search", query="iced water")["count"] == 1
    assert list(together.jobs) == [first.result()["job_id"]]


def test_a_finished_job_enters_the_registry_once(trainer: MemoryHome, together: TogetherServer) -> None:
    train(trainer)
    train(trainer, epochs=1)
    together.end("ft-1", "running")
    running = use(trainer, "fabric_train_status", job_id="ft-1")
    assert running["status"] == "running"
    assert "model_id" not in running

    together.end("ft-2", "completed")
    name = together.jobs["ft-2"]["model_output_name"]
    for _ in range(2):
        done = use(trainer, "fabric_train_status")
        assert done.items() >= {"job_id": "ft-2", "status": "completed", "model_id": name}.items()
    assert together.jobs["ft-2"]["model_object_id"] in json.dumps(done), "deploying takes this id"
    trainer.stop()
    trainer.serve()
    [model] = [model for model in models(trainer) if model["status"] == "completed"]
    assert model.items() >= {"job_id": "ft-2", "base_model": BASE, "output_model": name, "pair_count": 3}.items()
    assert (model["export_mode"], model["eval_scores"], model["active"]) == ("high-precision", None, False)
    assert "404" in refusal(trainer, "fabric_train_status", job_id="ft-9")


@pytest.mark.parametrize("status", ["error", "user_error"])
def test_a_failed_job_gives_its_cause(trainer: MemoryHome, together: TogetherServer, status: str) -> None:
    together.end(train(trainer)["job_id"], status, "The account ran out of credit")
    state = trainer.call("tools.call", name="fabric_train_status", arguments={})
    assert state["status"] == status
    assert "ran out of credit" in state["error"]
    assert "model_id" not in state
    assert train(trainer)["job_id"] == "ft-2"


def test_a_failure_of_the_service_starts_no_job_and_is_not_retried(
    trainer: MemoryHome, together: TogetherServer
) -> None:
    invalid = {"id": "file-1", "processing_status": "INVALID_FORMAT", "validation_report": {"error": "Line 2 is odd"}}
    faults = [
        (at("/files/upload", error(413, "The file is too large")), "too large"),
        (at("/files/upload", Reply(b"<html>Sign in</html>")), ""),
        (at("/files/upload", Reply({"object": "file"})), ""),
        (at("/files/file-1", Reply(invalid)), "Line 2 is odd"),
        (at("/fine-tunes", error(402, "Add credit first")), "Add credit first"),
        (at("/fine-tunes", Reply(b"Bad gateway", 502)), "502"),
        (at("/fine-tunes", Reply({"status": "pending"})), ""),
    ]
    for fault, cause in faults:
        with together.faulty(fault):
            assert cause in refusal(trainer, "fabric_train", min_pairs=3)
    assert len(together.posted("/fine-tunes")) == 3, "each request may be billed as a job"
    with together.down():
        assert "127.0.0.1" in refusal(trainer, "fabric_train", min_pairs=3)
    assert models(trainer) == []
    assert "already_started" not in train(trainer)


def test_a_file_that_the_service_already_has_is_used(trainer: MemoryHome, together: TogetherServer) -> None:
    train(trainer)
    with together.faulty(at("/files/upload", Reply({"file_id": "file-1"}, 409))):
        assert train(trainer, epochs=1).items() >= {"job_id": "ft-2", "file_id": "file-1"}.items()


def test_both_models_answer_the_same_high_value_prompts(trainer: MemoryHome, together: TogetherServer) -> None:
    write(trainer, "easel", verified="true")
    write(trainer, "chisel", STRANGER, training_value="high")
    result = use(trainer, "fabric_eval", candidate_model=TUNED)
    assert result.items() >= {"candidate_model": TUNED, "base_model": BASE, "sample_count": 3}.items()
    assert result["candidate_scores"] == PERFECT
    assert result["base_scores"].keys() == PERFECT.keys()
    assert all(0 <= score <= 1 for score in result["base_scores"].values())
    assert sum(result["base_scores"].values()) / 3 < 0.7, "an excuse must not be good enough to switch to"

    asked = [request.json for request in together.posted("/chat/completions")]
    trained_on = sorted(prompt for prompt, answer in exported(trainer) if answer in LESSONS.values())
    for name in (TUNED, BASE):
        assert sorted(body["messages"][-1]["content"] for body in asked if body["model"] == name) == trained_on
    assert [model["eval_scores"] for model in models(trainer) if model["output_model"] == TUNED] == [PERFECT]

    together.models |= {TUNED: lambda _: None, "other": recite}  # a model that only thinks has no content
    result = use(trainer, "fabric_eval", candidate_model=TUNED, base_model="other", sample_count=2)
    assert (result["sample_count"], result["base_scores"]) == (2, PERFECT)
    assert [model["eval_scores"] for model in models(trainer)] == [dict.fromkeys(PERFECT, 0)]


def test_an_evaluation_that_fails_stores_nothing(trainer: MemoryHome, together: TogetherServer) -> None:
    assert "non-serverless" in refusal(trainer, "fabric_eval", candidate_model="me/not-deployed")
    assert "non-serverless" in refusal(trainer, "fabric_eval", candidate_model=TUNED, base_model="me/not-deployed")
    for reply in (error(400, "Refused"), Reply({"choices": []}), Reply(b"<html>")):
        with together.faulty(lambda request, reply=reply: reply if b"invoice" in request.body else None):
            assert refusal(trainer, "fabric_eval", candidate_model=TUNED)
    assert models(trainer) == []


def test_an_evaluation_needs_high_value_entries(served: MemoryHome, together: TogetherServer) -> None:
    served.configure(together.settings())
    write(served, "easel")
    assert "high" in refusal(served, "fabric_eval", candidate_model=TUNED)
    assert together.requests == []


def test_the_key_is_in_no_message_and_follows_no_redirect(trainer: MemoryHome, together: TogetherServer) -> None:
    together.end(train(trainer)["job_id"], "error", f"The key {KEY} was revoked")
    assert KEY not in refusal(trainer, "fabric_train_status")
    with TogetherServer() as elsewhere:
        for reply in (error(401, f"Bad key {KEY}"), Reply(status=307, headers={"Location": elsewhere.base_url})):
            with together.faulty(reply):
                assert KEY not in refusal(trainer, "fabric_train", min_pairs=3)
                assert KEY not in refusal(trainer, "fabric_eval", candidate_model=TUNED)
        assert not any(KEY in str(request.headers) for request in elsewhere.requests)
    assert KEY not in json.dumps([trainer.status(), models(trainer), trainer.json("config", "list")])
    assert trainer.files_holding(KEY) == ["keys.json"]


@pytest.mark.parametrize(("variable", "sent"), [("MEMORY_OS_TRAINING_API_KEY", True), ("TOGETHER_API_KEY", False)])
def test_only_our_own_variable_gives_a_key_to_another_host(
    sandbox: Sandbox, idle_memory: MemoryHome, together: TogetherServer, variable: str, sent: bool
) -> None:
    sandbox.environment[variable] = KEY
    idle_memory.configure(together.settings() | {"training.api_key": ""})
    idle_memory.serve()
    write_lessons(idle_memory)
    result = idle_memory.call("tools.call", name="fabric_train", arguments={"min_pairs": 3})
    assert ("job_id" in result) is sent, result
    assert any(KEY in str(request.headers) for request in together.requests) is sent
    assert idle_memory.files_holding(KEY) == []
