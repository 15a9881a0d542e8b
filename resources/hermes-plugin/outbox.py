"""Gets writes to the host in order: at once if it answers, otherwise through the spool."""

import functools
import logging
import threading
import time
from pathlib import Path

from .client import Client, HostError, RefusedError, UnansweredError
from .masking import Masker
from .spool import Spool
from .wire import TEXT_FIELDS, Params, fit

logger = logging.getLogger(__name__)

REPLAY_WAIT = 10.0  # for one entry; nobody is held up by it
REPLAY_PATIENCE = 30.0  # without progress; the next call from Hermes starts it again
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0


class Outbox:
    """Replay runs on a thread of its own, so a long backlog never holds up a turn."""

    def __init__(self, client: Client, spool: Spool, rules_file: Path) -> None:
        self._client = client
        self._spool = spool
        self._rules_file = rules_file
        self._state = threading.Condition()
        self._replaying = False
        self._nudged = threading.Event()

    def send(self, method: str, params: Params, wait: float) -> None:
        """Deliver a write within `wait` seconds, or keep it for later."""
        if self._spool.entries():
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
        self.replay()

    def replay(self, wait: float = 0.0) -> None:
        """Have the spool replayed in the background, and give that up to `wait` seconds to finish."""
        with self._state:
            if not self._spool.entries():
                return
            self._nudged.set()
            if not self._replaying:
                threading.Thread(target=self._replay_until_done, name="memoryos-replay", daemon=True).start()
                self._replaying = True
            self._state.wait_for(lambda: not self._replaying, wait)

    @functools.cached_property
    def _masker(self) -> Masker:
        return Masker(self._rules_file)

    def _keep(self, method: str, params: Params, *, aside: bool = False) -> None:
        # Without usable rules this raises. The turn is still in Hermes's history, where an import finds it.
        params = fit(params)
        masked = {field: self._masker.mask(params[field]) for field in TEXT_FIELDS if field in params}
        self._spool.append(method, params | masked, aside=aside)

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
                    for entry in self._spool.entries():
                        self._replay_entry(entry)
                        progress_at, pause = time.monotonic(), _FIRST_PAUSE
            except Exception as error:  # noqa: BLE001 - a traceback from this thread would land in the user's chat
                logger.debug("Replay has to wait: %s", error)
                self._nudged.wait(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
            with self._state:
                tired = time.monotonic() - progress_at > REPLAY_PATIENCE and not self._nudged.is_set()
                if tired or not self._spool.entries():
                    self._replaying = False
                    self._state.notify_all()
                    return

    def _replay_entry(self, entry: Path) -> None:
        try:
            self._deliver(*self._spool.read(entry), REPLAY_WAIT)
        except (RefusedError, TypeError, ValueError) as error:
            logger.warning("Setting aside %s: %s", entry, error)
            self._spool.set_aside(entry)
        else:
            self._spool.remove(entry)
