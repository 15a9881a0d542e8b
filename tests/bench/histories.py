"""Histories with the prompts that are put to them, from public data sets and from the project's made-up people."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host import Json
from recall_eval import Sessions, triples, words

DAY = 86400
Talk = list[tuple[str, str]]  # roles and texts


@dataclass
class Case:
    kind: str
    prompt: str
    evidence: list[str]  # empty if it needs nothing
    project: str = ""


@dataclass
class History:
    sessions: Sessions
    cases: list[Case]
    scenario: Json | None = None  # to be lived through, among the sessions


def holds(block: str, text: str) -> bool:
    return len(triples(text) & triples(block)) >= 0.8 * len(triples(text))


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def read_prompts(path: Path) -> list[str]:
    return [json.loads(line)["turns"][0] for line in path.read_text(encoding="utf-8").splitlines()]


def read_chats(path: Path) -> list[Talk]:
    return [[(message["role"], message["content"]) for message in chat] for chat in read_json(path)]


def one_a_day(*groups: list[Talk]) -> Sessions:
    """Spread each group's sessions evenly over the same weeks."""
    placed = sorted(((i / len(group), talk) for group in groups for i, talk in enumerate(group)), key=lambda at: at[0])
    return [
        [(role, text, 1.7e9 + day * DAY + i) for i, (role, text) in enumerate(talk)]
        for day, (_, talk) in enumerate(placed)
    ]


def told(statement: str) -> Talk:
    return [("user", statement), ("assistant", "Understood.")]


def working_chats(folder: Path) -> list[History]:
    """One file a chat: `sessions` of [role, text], and `questions` with `kind`, `prompt` and `evidence`."""
    return [
        History(one_a_day(chat["sessions"]), [Case(q["kind"], q["prompt"], q["evidence"]) for q in chat["questions"]])
        for chat in map(read_json, sorted(folder.glob("*.json")))
    ]


def _said_in_passing(case: Json) -> list[str]:
    """The user's sentence that has most of the preference's longer words, if it has two fifths of them."""
    wanted = {word[:6] for word in words(case["preference"]) if len(word) > 3}
    sentences = [each for turn in case["conversation"] for each in re.split(r"(?<=[.!?])\s+", turn["user"])]
    shared, best = max((len(wanted & {word[:6] for word in words(each)}), each) for each in sentences)
    return [best] if shared >= 0.4 * len(wanted) else []


def preferences(folder: Path, chats: list[Talk], unrelated: list[str]) -> list[History]:
    """One file a topic, of `preference`, `question` and `conversation`. A person has three of each topic."""
    topics = [read_json(path) for path in sorted(folder.glob("*.json"))]
    histories = []
    for person in range(min(map(len, topics)) // 3):
        own = [topic[3 * person + i] for i in range(3) for topic in topics]
        cases = [Case("stated", case["question"], [case["preference"]]) for case in own]
        cases += [Case("unrelated", prompt, []) for prompt in unrelated]
        histories.append(History(one_a_day([told(case["preference"]) for case in own], chats), cases))
        talks = [[(role, turn[role]) for turn in c["conversation"] for role in ("user", "assistant")] for c in own]
        cases = [Case("in passing", case["question"], said) for case in own if (said := _said_in_passing(case))]
        histories.append(History(one_a_day(talks, chats), cases))
    return histories


def people(path: Path, chats: list[Talk]) -> list[History]:
    """The form of tests/data/recall/held-out.json."""
    return [
        History(
            one_a_day(person["sessions"], chats),
            [Case(request["kind"], request["prompt"], [request["needs"]]) for request in person["requests"]]
            + [Case("unrelated", prompt, []) for prompt in person["unrelated"]],
        )
        for person in read_json(path)["people"]
    ]
