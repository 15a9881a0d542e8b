"""Turns Hermes's provider calls into requests to the host."""

import functools
import json
import logging
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from agent.memory_provider import MemoryProvider

from .client import Client, HostError
from .connection import Connection, read_connection, read_timeout, read_tools
from .launcher import GuestLauncher, Launcher
from .notices import NOT_ANSWERING, NOT_CONNECTED, NOT_STORING, Notices
from .outbox import Outbox
from .scope import AUTOMATED_PLATFORMS, agent_name, identify, project_folder
from .spool import Spool
from .turns import TurnLog
from .wire import Params

logger = logging.getLogger(__name__)

NAME = "memoryos"

# Seconds. Hermes puts no limit on most calls, so these are all that stands between a hung host and the user.
RECALL_WAIT = 1.5
BACKLOG_WAIT = 0.4  # the part of RECALL_WAIT that spooled turns may take
PROMPT_WAIT = 1.5
TURN_WAIT = 2.0
NOTICE_WAIT = 0.5
TOOL_WAIT = 5.0
SHUTDOWN_WAIT = 1.0
BACKUP_WAIT = 600.0
SAVE_WAIT = 30.0  # at shutdown; only masking a turn of many megabytes takes more than TURN_WAIT

_P = ParamSpec("_P")
_R = TypeVar("_R")


def _never_raises(fallback: Callable[[Exception], _R]) -> Callable[[Callable[_P, _R]], Callable[_P, _R]]:
    def decorate(method: Callable[_P, _R]) -> Callable[_P, _R]:
        @functools.wraps(method)
        def guarded(*args: _P.args, **kwargs: _P.kwargs) -> _R:
            try:
                return method(*args, **kwargs)
            except Exception as error:
                logger.warning("%s failed: %s", method.__name__, error, exc_info=not isinstance(error, HostError))
                return fallback(error)

        return guarded

    return decorate


@dataclass(frozen=True)
class _Host:
    profile: str
    client: Client
    outbox: Outbox


@dataclass(frozen=True)
class RecallStatus:
    """From which Hermes prints "recalled 3 memories". Version 0.19 has no such class to import."""

    count: int
    provider_label: str = "Memory OS"
    glyph: str = "🧠"


def _plugin_folder(hermes_home: Path) -> Path:
    return hermes_home / "plugins" / NAME


@functools.cache
def _shared_host(hermes_home: Path, connection: Connection, *, is_guest: bool) -> _Host:
    # A gateway builds many agents; between them they need one launcher and one replay thread.
    guest_socket = hermes_home / NAME / ".cache/host.sock"
    if is_guest:
        client = Client(str(guest_socket), GuestLauncher(guest_socket))
    else:
        client = Client(connection.socket, Launcher(connection))
    spool = Spool(hermes_home / NAME / "spool")
    return _Host(connection.profile, client, Outbox(client, spool, _plugin_folder(hermes_home) / "secret-rules.json"))


class MemoryOSProvider(MemoryProvider):  # type: ignore[misc]
    """One agent's link to Memory OS. Every method takes further keywords, which later Hermes releases add."""

    def __init__(self) -> None:
        self._hermes_home = Path(__file__).absolute().parents[2]
        self._speaker = identify({})
        self._agent = ""
        self._project = ""
        self._session_id = ""
        self._turns = TurnLog()
        self._notices = Notices()
        self._recalled = 0
        self._writing = threading.Lock()  # keeps an undo behind the sync of its turn

    @property
    def name(self) -> str:
        """The value of `memory.provider` in Hermes's configuration."""
        return NAME

    @_never_raises(lambda _error: False)
    def is_available(self, **_kwargs: object) -> bool:
        """Say yes even to a host that is down or a damaged file: a no lasts for the agent's life, and is silent."""
        return (_plugin_folder(self._hermes_home) / "connection.json").exists()

    def unavailable_reason(self, **_kwargs: object) -> str:
        """Say what to do about a no from `is_available`."""
        return "The plugin is not connected to a memory. Run `memoryctl connect hermes`."

    @_never_raises(lambda _error: list[dict[str, Any]]())
    def get_tool_schemas(self, **_kwargs: object) -> list[dict[str, Any]]:
        """List the host's tools."""
        return read_tools(_plugin_folder(self._hermes_home))

    @_never_raises(lambda _error: None)
    def initialize(self, session_id: str, **kwargs: object) -> None:
        """Learn who is talking, and get the host and the spool going before the first turn."""
        self._session_id = session_id
        if callable(callback := kwargs.get("warning_callback")):
            self._notices.callback = callback
        self._speaker = identify(kwargs, session_id)
        self._project = project_folder(self._speaker, kwargs)
        # A process imports the plugin once for all its profiles, so __file__ may lie in another one's home.
        if hermes_home := kwargs.get("hermes_home"):
            self._hermes_home = Path(str(hermes_home))
        self._agent = agent_name(self._hermes_home)
        self._host.client.wake()
        self._host.outbox.replay()

    @_never_raises(lambda _error: "")
    def system_prompt_block(self, **_kwargs: object) -> str:
        """Return the standing text for the system prompt."""
        return _context(self._host.client.call("on_session_start", self._params(), PROMPT_WAIT))

    @_never_raises(lambda _error: None)
    def on_turn_start(self, turn_number: int, message: str, **_kwargs: object) -> None:  # noqa: ARG002
        """Count the turn even if it never finishes, since an undo counts it too."""
        self._turns.begin(message)

    @_never_raises(lambda _error: "")
    def prefetch(self, query: str, *, session_id: str = "", **_kwargs: object) -> str:
        """Return what is worth recalling for this message, or a word on why there is nothing."""
        began = time.monotonic()
        self._recalled = 0
        try:
            self._host.outbox.replay(BACKLOG_WAIT)
            params = self._params(session_id, user_message=query)
            wait = RECALL_WAIT - (time.monotonic() - began)
            result = self._host.client.call("pre_llm_call", params, wait, tell_deadline=True)
        except (HostError, ValueError) as error:
            logger.warning("prefetch failed: %s", error)
            return self._tell(NOT_ANSWERING if isinstance(error, HostError) else NOT_CONNECTED, error)
        self._recalled = len(result.get("items") or ()) if _context(result) else 0
        if self._host.outbox.is_stuck:
            return f"{_context(result)}\n\n{self._tell(NOT_STORING)}".strip()
        self._notices.all_is_well()
        return _context(result)

    def recall_status(self, **_kwargs: object) -> RecallStatus | None:
        """Count what the last prefetch gave."""
        return RecallStatus(self._recalled) if self._recalled else None

    @_never_raises(lambda _error: None)
    def sync_turn(self, user_content: str, assistant_content: str, *, session_id: str = "", **kwargs: object) -> None:
        """Store a finished turn."""
        said = "" if _is_hermes_own(kwargs.get("messages")) else user_content
        params = self._params(
            session_id, user_message=said, assistant_response=assistant_content, timestamp=time.time()
        )
        author = given if isinstance(given := kwargs.get("turn_author"), dict) else {}
        if name := author.get("name") or self._speaker.author:
            params["author"] = str(name)
        if author.get("is_bot"):
            params["bot"] = True
        with self._writing:
            if params["session_id"] == self._session_id:
                turn = self._turns.finish(user_content, self._session_id)
                if turn.undone:
                    return
                params["turn_id"] = turn.id
            else:  # a late turn of a session that the user has left
                params["turn_id"] = uuid.uuid4().hex
            self._host.outbox.send("post_llm_call", params, TURN_WAIT)

    @_never_raises(lambda error: json.dumps({"error": str(error)}))
    def handle_tool_call(self, tool_name: str, args: dict[str, Any], **_kwargs: object) -> str:
        """Run one of the host's tools for the model."""
        self._host.outbox.replay(BACKLOG_WAIT)
        wait = read_timeout(_plugin_folder(self._hermes_home), tool_name) or TOOL_WAIT
        params = self._params(name=tool_name, arguments=args or {})
        result = self._host.client.call("tools.call", params, wait, reach_within=TOOL_WAIT)
        return json.dumps(result, ensure_ascii=False)

    @_never_raises(lambda _error: None)
    def on_session_end(self, messages: object = None, **_kwargs: object) -> None:  # noqa: ARG002
        """Pass on the hint. It is not kept for later, because the host also learns without it."""
        self._host.outbox.replay()
        self._host.client.call("on_session_end", self._params(), NOTICE_WAIT)

    @_never_raises(lambda _error: None)
    def on_session_switch(
        self, new_session_id: str, *, parent_session_id: str = "", rewound: bool = False, **kwargs: object
    ) -> None:
        """Follow the session's id, and report an undo, a compaction or a branch."""
        reason = kwargs.get("reason")
        with self._writing:
            previous = self._session_id
            self._session_id = new_session_id or previous
            if self._session_id != previous and reason != "compression":
                self._turns.clear()
            if rewound:
                self._host.outbox.send("on_session_end", self._rewind_params(), NOTICE_WAIT)
            elif reason == "compression":
                params = self._params(parent_session_id or previous, compacted=True)
                self._host.outbox.send("on_session_end", params, NOTICE_WAIT)
            elif reason == "branch":
                # /new and /resume name a parent too, but only a branch still holds its injected text.
                params = self._params(parent_session_id=parent_session_id or previous)
                self._host.outbox.send("on_session_start", params, NOTICE_WAIT)

    @_never_raises(lambda _error: None)
    def shutdown(self, **_kwargs: object) -> None:
        """Give the spool a last moment. What is left goes out with the next Hermes process."""
        # Hermes does not always wait for a turn that is on its way, which is spooled only once its wait is over.
        if self._writing.acquire(timeout=SAVE_WAIT):
            self._writing.release()
        else:
            self._host.outbox.warn_of_loss("Hermes is closing while Memory OS saves a turn, which may not be kept.")
        self._host.outbox.replay(SHUTDOWN_WAIT)

    @_never_raises(lambda _error: list[str]())
    def backup_paths(self, **_kwargs: object) -> list[str]:
        """Have a backup made for `hermes backup` to take along: a plain copy of the live database could be torn."""
        made = self._host.client.call("backup.create", {"scheduled": True}, BACKUP_WAIT, reach_within=TOOL_WAIT)
        # File by file, since Hermes leaves some names out of a folder, and the backup would then fail its check.
        return [str(path) for path in Path(made["path"]).rglob("*") if path.is_file()]

    def _tell(self, trouble: str, cause: object = None) -> str:
        return "" if self._speaker.platform in AUTOMATED_PLATFORMS else self._notices.tell(trouble, cause)

    @property
    def _host(self) -> _Host:
        # Read on each use, so that a running gateway follows a new `connect` and stops after `disconnect`.
        connection = read_connection(_plugin_folder(self._hermes_home))
        host = _shared_host(self._hermes_home, connection, is_guest=connection.is_out_of_reach(self._hermes_home))
        if self._notices.callback:
            host.outbox.warn_through(self._notices.callback)
        return host

    def _params(self, session_id: str = "", **more: object) -> Params:
        where = {name: value for name, value in (("agent", self._agent), ("project", self._project)) if value}
        return {
            "session_id": session_id or self._session_id,
            "client": "hermes",
            "platform": self._speaker.platform,
            "scope": self._speaker.scope(self._host.profile) | where,
            **more,
        }

    def _rewind_params(self) -> Params:
        turn = self._turns.undo()
        if turn is None:
            return self._params(rewound=True)
        # The host has never seen an interrupted turn's id, and then retracts only the injection.
        return self._params(turn.stored_in or "", rewound=True, turn_id=turn.id)


def _is_hermes_own(messages: object) -> bool:
    """Tell whether Hermes wrote the user's message that opened the last turn, by the kind that it shows it as."""
    rows = [row for row in messages if isinstance(row, dict)] if isinstance(messages, list) else []
    kinds = []
    for row in reversed(rows[:-1]):
        if row.get("role") == "assistant" and not row.get("tool_calls"):
            break
        if row.get("role") == "user":
            kinds.append(row.get("display_kind"))
    return bool(kinds) and all(kind and kind not in {"steer", "skill_invocation"} for kind in kinds)


def _context(result: Params) -> str:
    context = result.get("context")
    return context if isinstance(context, str) else ""
