import pytest

from memoryos.scope import identify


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
        ({"platform": None}, "unknown:unknown"),
    ],
)
def test_nobody_else_is_taken_for_the_owner(details: dict[str, object], user: str) -> None:
    assert identify({"platform": "telegram", **details}).scope("work") == {"profile": "work", "user": user}


def test_a_groups_first_sender_is_not_the_author_of_every_turn() -> None:
    sender = {"platform": "telegram", "user_id": "7", "user_name": "Ana", "chat_id": "9"}
    assert identify(sender).author == "Ana"
    assert identify(sender | {"chat_type": "group"}).author is None
