"""Hermes's conversation history: a state.db written by Hermes's own code, and sessions exports."""

import contextlib
import itertools
import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hermes_state import SessionDB

MARCH_10_2024 = 1_710_072_000.0  # noon, UTC
SUMMARY = "[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns were compacted. They were about a zeppelin."


def dialogue(*texts: Any) -> list[dict[str, Any]]:
    """Messages in which the user and the assistant take turns."""
    return [{"role": role, "content": text} for role, text in zip(itertools.cycle(["user", "assistant"]), texts)]


def export_line(session: str, *texts: Any, **columns: object) -> str:
    messages = [message | {"timestamp": MARCH_10_2024 + n} for n, message in enumerate(dialogue(*texts))]
    return json.dumps({"id": session, "source": "cli", "started_at": MARCH_10_2024, "messages": messages} | columns)


def write_export(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


class History:
    def __init__(self, home: Path) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self.path = home / "state.db"
        self.db = SessionDB(self.path)

    def add(self, session: str, *texts: Any, source: str = "cli", at: float | None = None, **columns: Any) -> list[int]:
        """Add turns to a session, which is made if need be. Return the rows' ids."""
        self.db.create_session(session, source, **columns)
        return [self.db.append_message(session, **message, timestamp=at) for message in dialogue(*texts)]

    def add_chat(self, session: str, *texts: str, sender: str, name: str, group: str | None = None) -> None:
        """Add a Telegram session as the gateway records it."""
        self.add(session, *texts, source="telegram", user_id=sender)
        self.db.record_gateway_session_peer(
            session,
            source="telegram",
            user_id=sender,
            session_key=f"agent:main:telegram:{session}",
            chat_id=group or sender,
            chat_type="group" if group else "dm",
            display_name=name,
        )

    def compact(self, session: str, head: int, tail: int) -> None:
        """Compact in place: archive the live rows, and insert the first and the last again around a summary."""
        live = [{"role": row["role"], "content": row["content"]} for row in self.db.get_messages(session)]
        kept = [*live[:head], {"role": "user", "content": SUMMARY}, *live[len(live) - tail :]]
        self.db.archive_and_compact(session, kept)

    def alter(self, script: str) -> None:
        """Do to the file what Hermes's interface does not offer."""
        with contextlib.closing(sqlite3.connect(self.path)) as database:
            database.executescript(script)

    def close(self) -> None:
        self.db.close()
