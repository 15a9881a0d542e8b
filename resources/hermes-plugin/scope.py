"""Whose memory an agent reads and writes."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

AUTOMATED_PLATFORMS = frozenset({"cron", "subagent", "kanban", "tool"})
_OWNER_PLATFORMS = AUTOMATED_PLATFORMS | {"cli", "tui", "desktop", "acp"}
_PRIVATE_CHATS = frozenset({"", "dm", "private", "direct"})
_AGENT_NAME = re.compile(r"""^[ \t]*(?:export[ \t]+)?HERMES_AGENT_NAME[ \t]*=[ \t]*["']?([^"'#\r\n]*)""", re.MULTILINE)


@dataclass(frozen=True)
class Speaker:
    """The other side of a conversation. `user` is None for the owner."""

    platform: str
    user: str | None
    author: str | None

    def scope(self, profile: str) -> dict[str, str]:
        """Return the `scope` parameter of a request."""
        return {"profile": profile} if self.user is None else {"profile": profile, "user": self.user}


def identify(details: Mapping[str, object], session_id: str = "") -> Speaker:
    """Work out the speaker from the arguments of `initialize`. Nobody is the owner for want of an id."""

    def text(key: str) -> str:
        value = details.get(key)
        return "" if value is None else str(value).strip()

    platform = text("platform").lower() or "unknown"
    # Hermes calls its own runs for a task or a tool "cli", and marks them only in their environment.
    if platform == "cli" and (source := os.environ.get("HERMES_SESSION_SOURCE", "").lower()) in AUTOMATED_PLATFORMS:
        platform = source
    group = text("chat_type").lower() not in _PRIVATE_CHATS
    # A web front end tells its users apart by the header X-Hermes-Session-Key. One that gives the session's id there
    # says nothing of who it is.
    key = text("gateway_session_key")
    nameless = f"key:{key}" if key and key != session_id else "unknown"
    if platform in _OWNER_PLATFORMS:
        user = None
    elif group:
        user = f"{platform}:chat:{text('chat_id')}" if text("chat_id") else f"{platform}:{nameless}"
    else:
        user = f"{platform}:{text('user_id') or nameless}"
    # A group's agent outlives the message that created it, so its user_name is only the first sender's.
    return Speaker(platform, user, None if group else text("user_name") or None)


def agent_name(hermes_home: Path) -> str:
    """Return the name that this agent has in the fabric, or "" for its profile's."""
    # The file comes first, since one process may serve several profiles.
    try:
        names = _AGENT_NAME.findall((hermes_home / ".env").read_text(encoding="utf-8-sig", errors="replace"))
    except OSError:
        names = []
    return str(names[-1] if names else os.environ.get("HERMES_AGENT_NAME", "")).strip()


def project_folder(speaker: Speaker, details: Mapping[str, object]) -> str:
    """Return the repository or folder that Hermes works in, or "" in a home folder or a gateway's chat."""
    if speaker.user is not None:
        return ""
    try:
        folder = Path(str(details.get("cwd") or os.environ.get("TERMINAL_CWD") or Path.cwd())).expanduser().resolve()
        home = Path.home().resolve()
        # A home that is itself a repository, as for dotfiles, makes no project of all that lies in it.
        inside = [each for each in (folder, *folder.parents) if each != home and each not in home.parents]
        root = next((each for each in inside if (each / ".git").exists()), None)
        return str(_main_worktree(root) if root else next(iter(inside), ""))
    except (OSError, RuntimeError):
        return ""


def _main_worktree(root: Path) -> Path:
    link = (root / ".git").read_text(encoding="utf-8", errors="replace") if (root / ".git").is_file() else ""
    main, is_worktree, _ = link.removeprefix("gitdir:").strip().partition("/.git/worktrees/")
    return (root / main).resolve() if is_worktree else root
