"""What Hermes's user is told, and what later releases ask of a provider."""

import pytest

from fake_host import FakeHost, HermesHome, answer, fail, reply, take_turn, wait_until
from memoryos.provider import MemoryOSProvider

BUSY = -32000


def test_the_command_line_is_told_of_an_outage_and_of_its_end(home: HermesHome, host: FakeHost) -> None:
    warnings: list[str] = []
    provider = home.provider(warning_callback=warnings.append)
    host.behaviour = fail(BUSY)
    assert [provider.prefetch("Hello?") for _ in range(2)] == ["", ""]
    host.behaviour = answer
    assert [provider.prefetch("Hello?") for _ in range(2)] == ["recalled", "recalled"]
    lost, back = warnings
    assert ("not answering" in lost, "made-up failure" in lost, "working again" in back) == (True, True, True)


def test_elsewhere_the_model_passes_it_on(home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch) -> None:
    host.behaviour = fail(BUSY)
    provider = home.provider(platform="telegram", user_id="7")
    notice = provider.prefetch("Hello?")
    assert ("not answering" in notice, "made-up failure" in notice) == (True, False)
    assert (provider.recall_status(), provider.prefetch("Hello?")) == (None, "")
    monkeypatch.setattr("memoryos.notices._REMINDER_SECONDS", 0)
    assert provider.prefetch("Hello?") == notice
    assert home.provider(platform="cron").prefetch("Hello?") == ""


def test_turns_that_wait_are_told_of_while_recall_works(home: HermesHome, host: FakeHost) -> None:
    host.behaviour = lambda link, request: (fail(BUSY) if request["method"] == "post_llm_call" else answer)(
        link, request
    )
    provider = home.provider(platform="tui")
    take_turn(provider, "Hello.")
    assert provider.prefetch("Hello?").startswith("recalled\n\nNotice")
    assert "made-up failure" in home.spool.outage_notice.read_text()
    host.behaviour = answer
    wait_until(lambda: not home.spool.outage_notice.exists())
    assert provider.prefetch("Hello?") == "recalled"


def test_a_damaged_plugin_says_so(home: HermesHome) -> None:
    (home.plugin / "connection.json").write_text("{}")
    provider = home.provider(platform="tui")
    assert provider.is_available()
    assert "memoryctl connect hermes" in provider.prefetch("Hello?")
    (home.plugin / "connection.json").unlink()
    assert (provider.is_available(), "memoryctl connect hermes" in provider.unavailable_reason()) == (False, True)


def test_recall_status_counts_the_last_prefetch_alone(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider()
    host.script = [reply(result={"context": "x", "items": [{}, {}, {}]}), reply(result={"context": "", "items": []})]
    provider.prefetch("Hello?")
    status = provider.recall_status()
    assert (status.provider_label, status.count, bool(status.glyph)) == ("Memory OS", 3, True)
    provider.prefetch("Hello?")
    assert provider.recall_status() is None


def test_each_turn_has_its_own_author(home: HermesHome, host: FakeHost) -> None:
    provider = home.provider(platform="discord", chat_type="group", chat_id="9", user_name="First")
    provider.sync_turn("Hi.", "Hi.", turn_author={"id": "2", "name": "Robin", "is_bot": False})
    provider.sync_turn("Beep.", "Hi.", turn_author={"id": "bot:x", "name": None, "is_bot": True})
    assert [(turn.get("author"), turn.get("bot")) for turn in host.params("post_llm_call")] == [
        ("Robin", None),
        (None, True),
    ]


def test_a_turn_that_hermes_opened_has_no_words_of_the_users(home: HermesHome, host: FakeHost) -> None:
    own = {"role": "user", "content": "A job ended.", "display_kind": "process_complete"}
    typed = {"role": "user", "content": "Run it."}
    said, calling = {"role": "assistant", "content": "Good."}, {"role": "assistant", "tool_calls": [{}]}
    provider = home.provider()
    provider.sync_turn("A job ended.", "Good.", messages=[typed, said, own, said])
    provider.sync_turn("Run it.", "Good.", messages=[typed, calling, own, said])
    assert host.said() == ["", "Run it."]


@pytest.mark.parametrize(("source", "platform"), [("kanban", "kanban"), ("tool", "tool"), ("oneshot", "cli")])
def test_a_run_for_a_task_is_marked_by_its_environment(
    home: HermesHome, host: FakeHost, monkeypatch: pytest.MonkeyPatch, source: str, platform: str
) -> None:
    monkeypatch.setenv("HERMES_SESSION_SOURCE", source)
    take_turn(home.provider(), "Hello.")
    [turn] = host.params("post_llm_call")
    assert (turn["platform"], "user" in turn["scope"]) == (platform, False)


def test_a_web_front_ends_sessions_are_one_sender(home: HermesHome, host: FakeHost) -> None:
    take_turn(home.provider("s7", platform="webui", gateway_session_key="s7"), "Hello.")
    assert host.params("post_llm_call")[0]["scope"]["user"] == "webui:unknown"


def test_a_backup_that_cannot_be_made_names_nothing() -> None:
    assert MemoryOSProvider().backup_paths() == []
