"""Gives turns the ids that Hermes does not, so that an undo can name the one it takes back."""

import threading
import uuid
from collections import deque
from dataclasses import dataclass, field

_REMEMBERED_TURNS = 1000


@dataclass
class Turn:
    """One user message. `stored_in` is its session once it has been synced, which an interrupted turn never is."""

    text_hash: int
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    stored_in: str | None = None
    undone: bool = False


class TurnLog:
    """The turns of the current conversation. Hermes syncs on a worker, which can lag behind starts and undos."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turns: deque[Turn] = deque(maxlen=_REMEMBERED_TURNS)

    def begin(self, text: str) -> None:
        """Note that a turn has started."""
        with self._lock:
            self._turns.append(Turn(hash(text)))

    def finish(self, text: str, session_id: str) -> Turn:
        """Return the turn that a sync belongs to."""
        with self._lock:
            waiting: list[Turn] = []
            for turn in reversed(self._turns):
                if turn.stored_in is not None:
                    break
                waiting.append(turn)
            # Hermes rewords image and skill turns before the sync, so those match by position alone.
            candidates = [turn for turn in waiting if turn.text_hash == hash(text)]
            candidates += [turn for turn in waiting if not turn.undone]
            if not candidates:
                candidates.append(Turn(hash(text)))
                self._turns.append(candidates[0])
            candidates[0].stored_in = session_id
            return candidates[0]

    def undo(self) -> Turn | None:
        """Mark and return the latest turn that still stands, or None if it came before this log."""
        with self._lock:
            turn = next((turn for turn in reversed(self._turns) if not turn.undone), None)
            if turn is not None:
                turn.undone = True
            return turn

    def clear(self) -> None:
        """Start on another conversation."""
        with self._lock:
            self._turns.clear()
