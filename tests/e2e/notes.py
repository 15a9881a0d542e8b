"""Things to remember, for the tests of recall by meaning."""

import json
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from history import MARCH_10_2024
from memory_home import MemoryHome

DATA = Path(__file__).parents[1] / "data/recall"
TASKS = json.loads((DATA / "tasks.json").read_text(encoding="utf-8"))
UNRELATED = [json.loads(line)["turns"][0] for line in (DATA / "unrelated.jsonl").read_text("utf-8").splitlines()]


class Note(NamedTuple):
    text: str
    by_meaning: str  # shares no word with the text but grammar
    by_keyword: str


PILLS = Note(
    "My physician prescribed tablets for hypertension.",
    "Which medicine did the doctor give me for high blood pressure?",
    "Which tablets did my physician prescribe?",
)
BICYCLE = Note(
    "My bicycle was stolen outside the railway terminal.",
    "Did a thief take my pushbike at the train station?",
    "Where was my bicycle stolen?",
)
SOFA = Note(
    "I purchased a crimson sofa for the lounge.",
    "Did I buy a red couch for my living room?",
    "Which sofa did I purchase for the lounge?",
)
NOTES = (PILLS, BICYCLE, SOFA)


def tell_others(home: MemoryHome, count: int = 12) -> list[str]:
    """Store notes on other subjects, each a day after the last, and return them oldest first."""
    texts = [case["memory"] for case in TASKS["cases"][:count]]
    assert len(texts) == count
    for day, text in enumerate(texts):
        home.tell(f"other-{day}", text, timestamp=MARCH_10_2024 + day * 86_400)
    return texts


def finds(home: MemoryHome, note: Note, **scope: str) -> bool:
    """Whether a hook that has only the meaning to go by injects the note."""
    return note.text.rstrip(".") in home.ask(note.by_meaning, **scope)["context"]  # a fact has no full stop


def silence(home: MemoryHome) -> float:
    """The share of some unrelated prompts for which nothing is recalled."""
    return mean(not home.call("recall", text=prompt)["context"] for prompt in UNRELATED[::3])
