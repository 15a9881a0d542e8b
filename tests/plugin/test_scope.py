from pathlib import Path

import pytest

from memoryos.scope import identify, project_folder


@pytest.mark.parametrize("platform", ["cli", "tui", "desktop", "acp", "cron", "subagent"])
def test_the_owners_platforms_have_no_user(platform: str) -> None:
    assert identify({"platform": platform, "user_id": "7"}).scope("work") == {"profile": "work"}


@pytest.mark.parametrize(
    ("details", "user"),
    [
        ({"user_id": "7"}, "telegram:7"),
        ({"user_id": 7, "chat_type": "dm", "chat_id": "9"}, "telegram:7"),
        ({"user_id": "7", "chat_type": "private"}, "telegram:7"),
        ({"user_id": "7", "chat_type": "direct"}, "telegram:7"),
        ({"user_id": "7", "chat_type": "group", "chat_id": "-9"}, "telegram:chat:-9"),
        ({"user_id": "7", "chat_type": "something-new", "chat_id": "9"}, "telegram:chat:9"),
        ({"user_id": "7", "chat_type": "group"}, "telegram:unknown"),
        ({"user_id": None, "chat_type": "dm", "chat_id": "9"}, "telegram:unknown"),
        ({"platform": "api_server"}, "api_server:unknown"),
        ({"platform": "api_server", "gateway_session_key": "webui:ana"}, "api_server:key:webui:ana"),
        ({"user_id": "7", "gateway_session_key": "agent:main:telegram:dm:9"}, "telegram:7"),
        ({"platform": None}, "unknown:unknown"),
    ],
)
def test_nobody_else_is_taken_for_the_owner(details: dict[str, object], user: str) -> None:
    assert identify({"platform": "telegram", **details}).scope("work") == {"profile": "work", "user": user}


def test_a_groups_first_sender_is_not_the_author_of_every_turn() -> None:
    sender = {"platform": "telegram", "user_id": "7", "user_name": "Ana", "chat_id": "9"}
    assert identify(sender).author == "Ana"
    assert identify(sender | {"chat_type": "group"}).author is None


@pytest.fixture
def home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """A home that is a repository, with another in it and a worktree of that one."""
    for folder in (".git", "shop/.git/worktrees/fix", "shop/src", "fix", "thesis"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "fix/.git").write_text(f"gitdir: {tmp_path}/shop/.git/worktrees/fix\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("TERMINAL_CWD", raising=False)
    return tmp_path.resolve()


@pytest.mark.parametrize(
    ("folder", "project"), [("shop/src", "shop"), ("fix", "shop"), ("thesis", "thesis"), (".", "")]
)
def test_the_project_is_the_repository_or_else_the_folder(
    home: Path, monkeypatch: pytest.MonkeyPatch, folder: str, project: str
) -> None:
    owner, expected = identify({"platform": "cli"}), str(home / project) if project else ""
    assert project_folder(owner, {"cwd": home / folder}) == expected
    monkeypatch.chdir(home / folder)
    assert project_folder(owner, {}) == expected
    assert project_folder(identify({"platform": "telegram", "user_id": "7"}), {}) == ""
