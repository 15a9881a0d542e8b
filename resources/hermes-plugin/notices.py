"""Tells Hermes's user when they are without their memory."""

import contextlib
import logging
import math
import time
from collections.abc import Callable
from pathlib import Path

logger = logging.getLogger(__name__)

WarningCallback = Callable[[str], object]

NOT_ANSWERING = "Memory OS is not answering, so nothing is recalled. Turns are kept, and stored once it is back."
NOT_STORING = "Memory OS has not taken the latest turns yet. They are kept, and stored once it can."
NOT_CONNECTED = "The Memory OS plugin is damaged, so nothing is recalled or stored. Run `memoryctl connect hermes`."

_REMINDER_SECONDS = 3600.0


class Notices:
    """Says each trouble once in a conversation, and again every hour while it lasts."""

    def __init__(self) -> None:
        self.callback: WarningCallback | None = None
        self._told = ("", -math.inf)

    def tell(self, trouble: str, cause: object = None) -> str:
        """Return what to add to the prompt. Only Hermes's command line lets us speak, so elsewhere the model must."""
        told, when = self._told
        if trouble == told and time.monotonic() - when < _REMINDER_SECONDS:
            return ""
        self._told = (trouble, time.monotonic())
        advice = "`memoryctl doctor` says more."
        if self.callback and self._show(f"{trouble} {advice}" + (f" ({cause})" if cause else "")):
            return ""
        # Without the cause, which may name paths: this chat may be a stranger's.
        return f"Notice, to be passed on to the user in one sentence before you answer: {trouble}"

    def all_is_well(self) -> None:
        """Take back what was said."""
        if self._told[0] and self.callback:
            self._show("Memory OS is working again.")
        self._told = ("", -math.inf)

    def _show(self, message: str) -> bool:
        try:
            if self.callback:
                self.callback(message)
        except Exception:
            logger.debug("Hermes could not show a warning", exc_info=True)
            return False
        return True


def note_outage(path: Path, cause: object) -> None:
    """Leave the cause where `memoryctl doctor` finds it."""
    text = f"At {time.strftime('%Y-%m-%d %H:%M')}: {str(cause).rstrip('.')}.\n"
    with contextlib.suppress(OSError):
        path.write_text(text, encoding="utf-8", errors="replace")
