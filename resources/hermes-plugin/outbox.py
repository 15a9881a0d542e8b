"""Gets writes to the host in order: at once if it answers, otherwise through the spool."""

import functools
import logging
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from .client import Client, HostError, RefusedError, UnansweredError
from .masking import Masker
from .notices import WarningCallback, note_outage
from .spool import MIB, NEARLY_FULL_PERCENT, NotKeptError, Spool
from .wire import TEXT_FIELDS, Params, fit

logger = logging.getLogger(__name__)

REPLAY_WAIT = 10.0  # for one entry; nobody is held up by it
REPLAY_WAIT_PER_MIB = 4.0  # on top, or a huge turn could time out for ever and block all behind it
REPLAY_PATIENCE = 30.0  # without progress; the next call from Hermes starts it again
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0
_WARNING_STEP_PERCENT = 5
_REMEMBERED_SESSIONS = 1000
_QUESTION_CHARS = 600


@dataclass
class _Session:
    """What the spooled turns of a session have shown. It is never written down."""

    secrets: set[str] = field(default_factory=set)
    last_reply: str = ""


class Outbox:
    """Replay runs on a thread of its own, so a long backlog never holds up a turn."""

    def __init__(self, client: Client, spool: Spool, rules_file: Path) -> None:
        self._client = client
        self._spool = spool
        self._rules_file = rules_file
        self._state = threading.Condition()
        self._replaying = False
        self._nudged = threading.Event()
        self._warning_callback: WarningCallback | None = None
        self._warned_at_step = {False: 0, True: 0}  # for the queue, and for the entries set aside
        self._replay_loss_shown = False
        self._sessions: dict[object, _Session] = {}

    def warn_through(self, callback: WarningCallback) -> None:
        """Show warnings to the user with this from now on, besides logging them."""
        self._warning_callback = callback

    def send(self, method: str, params: Params, wait: float) -> None:
        """Deliver a write within `wait` seconds, or keep it for later, or tell the user that it is not kept."""
        params = self._fit(params)
        if not self._spool.is_empty():
            self._keep(method, params)  # it must not overtake them
        else:
            try:
                self._deliver(method, params, wait)
            except RefusedError as error:
                logger.warning("Memory OS refused %s, which is set aside: %s", method, error)
                self._keep(method, params, aside=True)
            except HostError as error:
                logger.info("Keeping %s for later: %s", method, error)
                self._keep(method, params)
                note_outage(self._spool.outage_notice, error)
        self.replay()

    @property
    def is_stuck(self) -> bool:
        """Whether turns wait because the host has not taken them."""
        return self._spool.outage_notice.exists() and not self._spool.is_empty()

    def warn_of_loss(self, problem: str) -> None:
        """Tell the user that Memory OS lacks a turn or a part of it, and how to bring it in."""
        command = self._spool.import_command
        self._warn(f"{problem} The whole turn is still in Hermes's own history, and {command} brings it in.")

    def replay(self, wait: float = 0.0) -> None:
        """Have the spool replayed in the background, and give that up to `wait` seconds to finish."""
        if self._spool.is_empty():
            self._spool.tidy()
            return
        with self._state:
            self._nudged.set()
            if not self._replaying:
                self._replay_loss_shown = False
                threading.Thread(target=self._replay_until_done, name="memoryos-replay", daemon=True).start()
                self._replaying = True
            self._state.wait_for(lambda: not self._replaying, wait)

    @functools.cached_property
    def _masker(self) -> Masker:
        return Masker(self._rules_file)

    def _fit(self, params: Params) -> Params:
        fitted = fit(params)
        if fitted != params:
            self.warn_of_loss("A turn was over 16 MiB, so Memory OS got only its start and its end.")
        return fitted

    def _masked_texts(self, params: Params) -> Params:
        # The host never sees these secrets, so it could not mask a reply that repeats one.
        session = self._sessions.pop(params.get("session_id"), _Session())
        self._sessions[params.get("session_id")] = session
        if len(self._sessions) > _REMEMBERED_SESSIONS:
            del self._sessions[next(iter(self._sessions))]
        texts: dict[str, str] = {}
        for name, rules in zip(TEXT_FIELDS, ("answers", "offers"), strict=True):
            if name in params:
                neighbour = session.last_reply if rules == "answers" else texts.get(TEXT_FIELDS[0], "")
                masked = self._masker.find_and_mask(params[name], neighbour, rules)
                session.secrets.update(masked.secrets)
                texts[name] = masked.text
        texts = {name: self._masker.mask_recurrences(text, session.secrets) for name, text in texts.items()}
        session.last_reply = texts.get(TEXT_FIELDS[1], "")[-_QUESTION_CHARS:]
        return texts

    def _keep(self, method: str, params: Params, *, aside: bool = False) -> None:
        try:
            masked = self._masked_texts(params)
        except Exception as error:  # noqa: BLE001 - whatever is wrong with the rules, no secret may reach the disk
            self.warn_of_loss(f"Memory OS did not keep a turn, because it cannot mask secrets ({error}).")
            return
        try:
            # Fitted again, since a mask can be longer than its secret.
            percent = self._spool.append(method, self._fit(params | masked), aside=aside)
        except NotKeptError as error:
            self._warn(str(error))
        else:
            self._warn_if_nearly_full(percent, aside=aside)

    def _warn_if_nearly_full(self, percent: int, *, aside: bool) -> None:
        step = percent // _WARNING_STEP_PERCENT
        if percent >= NEARLY_FULL_PERCENT and step > self._warned_at_step[aside]:
            self._warned_at_step[aside] = step
            self._warn(self._spool.nearly_full_message(percent, aside=aside))
        elif percent < NEARLY_FULL_PERCENT - _WARNING_STEP_PERCENT:  # not sooner, or hovering at 80% would nag
            self._warned_at_step[aside] = 0

    def _warn(self, message: str, *, show: bool = True) -> None:
        logger.warning("%s", message)
        if show and self._warning_callback:
            try:
                self._warning_callback(message)
            except Exception:
                logger.debug("Hermes could not show a warning", exc_info=True)

    def _deliver(self, method: str, params: Params, wait: float) -> None:
        # A rewind that names no turn would retract one more each time it arrived.
        repeatable = "turn_id" in params or not params.get("rewound")
        try:
            self._client.call(method, params, wait, repeatable=repeatable)
        except UnansweredError:
            if repeatable:
                raise
            logger.warning("Memory OS did not confirm an undo, which is not safe to send again")

    def _replay_until_done(self) -> None:
        progress_at, pause = time.monotonic(), _FIRST_PAUSE
        while True:
            self._nudged.clear()
            try:
                with self._spool.exclusive():
                    while entry := self._spool.oldest():
                        self._replay_entry(entry)
                        progress_at, pause = time.monotonic(), _FIRST_PAUSE
            except Exception as error:  # noqa: BLE001 - a traceback from this thread would land in the user's chat
                logger.debug("Replay has to wait: %s", error)
                if isinstance(error, HostError) and pause == _FIRST_PAUSE:
                    note_outage(self._spool.outage_notice, error)
                self._nudged.wait(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
            with self._state:
                tired = time.monotonic() - progress_at > REPLAY_PATIENCE and not self._nudged.is_set()
                if tired or self._spool.is_empty():
                    self._replaying = False
                    self._state.notify_all()
                    return

    def _replay_entry(self, entry: Path) -> None:
        try:
            method, params = self._spool.read(entry)
            wait = REPLAY_WAIT + REPLAY_WAIT_PER_MIB * entry.stat().st_size / MIB
            self._deliver(method, params | {"spooled": True}, wait)
        except (RefusedError, TypeError, ValueError) as error:
            logger.warning("Setting aside %s: %s", entry, error)
            self._set_aside(entry)
        else:
            self._spool.remove(entry)
            self._spool.outage_notice.unlink(missing_ok=True)

    def _set_aside(self, entry: Path) -> None:
        try:
            self._warn_if_nearly_full(self._spool.set_aside(entry), aside=True)
        except NotKeptError as error:
            # A host that refuses a whole backlog must not flood the chat. The log has every one.
            self._warn(str(error), show=not self._replay_loss_shown)
            self._replay_loss_shown = True
