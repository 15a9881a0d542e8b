"""The texts that the models of learning are fitted on, with what each stretch of them is."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from training_data import ROOT, fit_tool, is_held_out, rows

EXAMPLES = ROOT / "tests/data/learning/training"
SPAN = re.compile(r"⟦(\w+)\|(.*?)⟧", re.DOTALL)
SENTENCE_END = re.compile(r"(?<=[.?!]) |\n")

# The tags that each says yes to. They see only what is lasting.
KINDS = {"rule": "r", "vital": "v", "preference": "p", "setup": "s", "bound": "j", "change": "c"}
CUES = ["handover", "play", "unplay", "retract", "accept", "resume"]
REPLIES = ["choice", "open", "done"]
# In the order of the members of Tags, in core/text/tagger.h.
HEADS = ["lasting", "unfinished", *KINDS, *CUES, *REPLIES, "joins"]
PASSING = {"lasting": False, "unfinished": False}
NO_CUE = dict.fromkeys(CUES, False)


@dataclass
class Stretch:
    begin: int  # in UTF-16 units
    end: int
    labels: dict[str, bool]  # by head; one that is not named learns nothing here


@dataclass
class Example:
    text: str
    source: str  # what decides whether it is held out
    labels: dict[str, bool]  # of all that is in no span
    spans: list[Stretch] = field(default_factory=list)
    importance: float = 1.0


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def labels_of(tags: str) -> dict[str, bool]:
    if tags.startswith("o"):
        return {"lasting": False, "unfinished": True}
    return {"lasting": True, "unfinished": False} | {head: tag in tags for head, tag in KINDS.items()}


def marked(line: str, source: str, importance: float = 1.0) -> Example:
    line = line.replace("\\n", "\n")
    spans = []
    for match in SPAN.finditer(line):
        begin = units(SPAN.sub(r"\2", line[: match.start()]))
        spans.append(Stretch(begin, begin + units(match[2]), labels_of(match[1])))
    return Example(SPAN.sub(r"\2", line), source, PASSING, spans, importance)


def messages() -> list[Example]:
    return [marked(row[0], row[0]) for row in rows("messages-*.txt", EXAMPLES)]


def from_messages() -> list[Example]:
    found = messages()
    lines = [each.source for each in found]
    # A stored fact is read with no words around it, and a cue sentence by sentence.
    for line in lines:
        found += [Example(words, line, labels_of(tags) | NO_CUE, importance=0.5) for tags, words in SPAN.findall(line)]
    chance = random.Random(1)
    asked = [(part, line) for line in lines if "⟦" in line for part in SENTENCE_END.split(SPAN.sub(r"\2", line))[-1:]]
    found += [Example(part, line, NO_CUE, importance=0.5) for part, line in chance.sample(asked, len(asked) // 3)]
    # People say several things in one message.
    short = [line for line in lines if len(line) < 110]
    for line in chance.sample(short, len(short) // 3):
        other = chance.choice([each for each in chance.sample(short, 30) if is_alike(each, line)] or [line])
        found.append(
            marked(line + (" " if line[-1] in ".?!" else chance.choice([". ", ". ", "\\n"])) + other, line, 0.5)
        )
    return found


def is_alike(first: str, second: str) -> bool:
    return is_held_out(first) == is_held_out(second) and first.isascii() == second.isascii()


def from_pairs() -> list[Example]:
    found = []
    for label, first, second in rows("pairs-*.tsv", EXAMPLES):
        found.append(Example(first, first, {"lasting": True, "change": False}, importance=0.4))
        change = {} if label == "both_true" else {"change": label == "replaces"}
        found.append(Example(second, first, {"lasting": True} | change, importance=0.4))
    return found


def from_recall() -> list[Example]:
    """Recall's examples show ordinary requests, and the prose that people paste."""
    labelled = [(row[1], True) for row in rows("pairs-*.tsv")]
    labelled += [(request, False) for row in rows("pairs-*.tsv") for request in row[2:3]]
    labelled += [(row[-1], row[-2] == "statement") for row in rows("passing*.tsv") + rows("languages.tsv")]
    found = [Example(text, text, PASSING | {"lasting": lasts}, importance=0.5) for text, lasts in labelled]
    plain = [text for _, text in rows("prompts*.tsv")] + [
        text for kind, text in rows("replies.tsv") if kind == "general"
    ]
    no_cue = {cue: False for cue in CUES if cue not in {"accept", "handover", "resume"}}
    return found + [Example(text, text, PASSING | no_cue, importance=0.6) for text in plain]


def from_cues() -> list[Example]:
    found = [
        Example(text, text, {cue: kind == cue for cue in CUES} | ({} if kind == "other" else {"lasting": False}))
        for kind, text in rows("cues*.tsv", EXAMPLES)
    ]
    asked = [text for kind, text in rows("prompts*.tsv") if kind in {"general", "recollection"}]
    found += [Example(text, text, NO_CUE) for text in asked]
    replies = rows("replies*.tsv", EXAMPLES) + [row for row in rows("replies.tsv") if row[0] == "general"]
    return found + [Example(text, text, {head: kind == head for head in REPLIES}) for kind, text in replies]


def examples() -> list[Example]:
    return from_messages() + from_pairs() + from_recall() + from_cues()


def word_vectors(model: Path, dimensions: int) -> dict[str, np.ndarray]:
    """By term, so that what is learned of a word carries over to its like. The shortest form stands for a term."""
    texts = [(ROOT / "resources" / name).read_text("utf-8") for name in ("word-frequency/en.txt", "subjects.txt")]
    english = [each.text for each in examples() if each.text.isascii()]
    words = sorted(set(re.findall(r"\b[a-z]{3,}\b", " ".join(texts + english).lower())), key=lambda w: (-len(w), w))
    terms = {steps[0][2][0]: word for word, steps in zip(words, fit_tool(["steps"], words), strict=True)}
    vectors = np.array(fit_tool(["embed", str(model)], ["p" + word for word in terms.values()]))
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:dimensions].T
    return dict(zip(terms, vectors / np.linalg.norm(vectors, axis=1)[:, None], strict=True))
