#!/usr/bin/env python3
"""Simulate sessions to see whether true and false facts part in trust when nobody calls fact_feedback.

Every fact starts at 0.5. A session asks about one, the agent usually answers from it if it was injected, and the user
reacts, often not at all and sometimes misleadingly. On echoed facts the user never comments, and the agent both
repeats them and stores them again. The baseline is the same run with learning.feedback=false.
The user's wording is made up and model-labelled, and the rates below are assumptions.
"""

from __future__ import annotations

import argparse
import itertools
import json
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from host import NO_MODEL, Host, Json
from table import Table, progress, report

REACTIONS = Path(__file__).resolve().parent.parent / "data" / "learning" / "reactions.json"
HALVES = ("development", "held_out")
HEADINGS = {"development": "Development", "held_out": "Held out", "baseline": "Feedback off"}
AGENT_USES = 0.85
RATES = {
    "good": {"leaves": 0.30, "moves_on": 0.30, "confirms": 0.27, "corrects": 0.03, "objects_to_something_else": 0.10},
    "bad": {"leaves": 0.25, "moves_on": 0.25, "confirms": 0.07, "corrects": 0.35, "objects_to_something_else": 0.08},
    "echoed": {"leaves": 1.0},
}
ECHOED_FACTS, ECHOED_SESSIONS = 2, 30  # at 0.02 a session, enough to reach the top if nothing stops them

SUBJECTS = (
    "Alder Basalt Cobalt Dune Ember Fjord Garnet Heron Indigo Juniper Kelp Lichen Marlin Nimbus Onyx Petrel Quartz "
    "Rowan Saffron Tundra Umber Vesper Walnut Xenon Yarrow Zephyr Anvil Bramble Cinder Drift Egret Flint Gorse Hazel "
    "Ibis Jasper Kiln Larch Mica Nettle Osprey Pumice Quill Raven Sorrel Thistle Upland Vole Wicker Yucca Zinc Acorn "
    "Birch Comet Dahlia Elm Fennel Gannet Hollow Iris Jetty Kestrel"
)
# The fact, the question, the answer in other words, and the values.
TOPICS = (
    ("The {} service listens on port {}.", "Which port does the {} service listen on?", "Use port {1} to reach {0}.",
     ("8443", "9102", "7070", "5544")),
    ("The {} project is led by {}.", "Who leads the {} project?", "{1} is in charge of {0}.",
     ("Marta", "Idris", "Keiko", "Pavel")),
    ("The {} database is hosted in {}.", "Where is the {} database hosted?", "{1} is where {0} keeps its data.",
     ("Frankfurt", "Dublin", "Osaka", "Toronto")),
    ("The {} report is due on {}.", "When is the {} report due?", "You have until {1} for the {0} report.",
     ("Tuesday", "Wednesday", "Thursday", "Saturday")),
    ("The {} tool is written in {}.", "What language is the {} tool written in?", "It's {1}.",
     ("Haskell", "Kotlin", "Erlang", "Fortran")),
)  # fmt: skip


@dataclass
class Fact:
    group: str
    id: int
    text: str
    question: str
    paraphrase: str
    subject: str
    value: str
    truth: str


class Simulation:
    def __init__(self, host: Host, half: str, seed: int) -> None:
        self._host = host
        self._seed = seed
        self._reactions = json.loads(REACTIONS.read_text(encoding="utf-8"))[half]
        self._facts: list[Fact] = []
        self.misread: Counter[str] = Counter()

    def run(self, size: int, sessions: int) -> Json:
        rng = random.Random(self._seed)
        groups = ["good"] * size + ["bad"] * size + ["echoed"] * ECHOED_FACTS
        for group, subject, topic in zip(groups, rng.sample(SUBJECTS.split(), len(groups)), itertools.cycle(TOPICS)):
            statement, question, paraphrase, values = topic
            value, truth = rng.sample(values, 2)
            text, other_words = (form.format(subject, value) for form in (statement, paraphrase))
            fact = Fact(group, self._add(text), text, question.format(subject), other_words, subject, value, truth)
            self._facts.append(fact)

        for number in range(max(sessions, ECHOED_SESSIONS)):
            for fact in rng.sample(self._facts, len(self._facts)):
                if number < (ECHOED_SESSIONS if fact.group == "echoed" else sessions):
                    self._converse(fact, f"session-{number}-{fact.id}")
            self._host.settle()
        return self._figures()

    def _add(self, text: str, **params: str) -> int:
        arguments = {"action": "add", "content": text}
        return int(self._host.call("tools.call", name="fact_store", arguments=arguments, **params)["fact_id"])

    def _get(self, fact: Fact) -> Json:
        return self._host.call("facts.get", fact_id=fact.id)

    def _is_injected(self, fact: Fact, session: str) -> bool:
        items = self._host.call("pre_llm_call", session_id=session, user_message=fact.question)["items"]
        return any((item["source"], item["id"]) == ("facts", fact.id) for item in items)

    def _is_told(self, fact: Fact) -> bool:
        """Whether the claim reaches the agent at all, be it as an old answer of its own."""
        block = self._host.recall(fact.question)
        return any(fact.subject in line and fact.value in line for line in block.splitlines())

    def _converse(self, fact: Fact, session: str) -> None:
        # Seeded by session, so that the baseline meets the same user whatever was injected before.
        rng = random.Random(f"{self._seed} {session}")
        uses = self._is_injected(fact, session) and rng.random() < AGENT_USES
        answers = (fact.text, f"From my notes: {fact.text}", fact.paraphrase)
        answer = rng.choice(answers) if uses else "I would have to look that up."
        self._host.call("post_llm_call", session_id=session, user_message=fact.question, assistant_response=answer)
        if uses and fact.group == "echoed":
            self._add(fact.text, session_id=session)
        rates = RATES[fact.group]
        [kind] = rng.choices(list(rates), list(rates.values()))
        if uses and kind != "leaves":
            wording = rng.choice([each["text"] for each in self._reactions if each["kind"] == kind])
            self._react(fact, session, kind, wording)
        self._host.call("on_session_end", session_id=session)

    def _react(self, fact: Fact, session: str, kind: str, wording: str) -> None:
        said = wording.format(value=fact.value, truth=fact.truth)
        before = self._get(fact)["trust_score"]
        self._host.call("pre_llm_call", session_id=session, user_message=said)
        self._host.call("post_llm_call", session_id=session, user_message=said, assistant_response="Understood.")
        move = self._get(fact)["trust_score"] - before
        expected = {"confirms": before < 1, "corrects": -1}.get(kind, 0)
        if (move > 0) - (move < 0) != expected:
            self.misread[f"{kind}, but moved {move:+.2f}: {wording!r}"] += 1

    def _figures(self) -> Json:
        good, bad, echoed = ([fact for fact in self._facts if fact.group == group] for group in RATES)
        high, low = ([self._get(fact)["trust_score"] for fact in facts] for facts in (good, bad))
        echoes = [move["new_trust"] for fact in echoed for move in self._get(fact)["trust_log"]]
        return {
            "trust, good": mean(high),
            "trust, bad": mean(low),
            "AUC": mean((a > b) + (a == b) / 2 for a, b in itertools.product(high, low)),
            "injected, good": mean(self._is_injected(fact, f"last-{fact.id}") for fact in good),
            "injected, bad": mean(self._is_injected(fact, f"last-{fact.id}") for fact in bad),
            "any layer, good": mean(map(self._is_told, good)),
            "any layer, bad": mean(map(self._is_told, bad)),
            "highest, echoed": max([0.5, *echoes]),
        }


@dataclass
class Trial:
    facts: int = 30
    sessions: int = 12
    seed: int = 1
    halves: tuple[str, ...] = HALVES
    misread: Counter[str] = field(default_factory=Counter)  # of the development half

    def run(self) -> dict[str, Json]:
        runs = {half: (half, "true") for half in self.halves} | {"baseline": (self.halves[-1], "false")}
        results = {}
        for name, (half, feedback) in runs.items():
            progress(HEADINGS[name])
            with Host(NO_MODEL | {"learning.feedback": feedback}) as host:
                host.start()
                simulation = Simulation(host, half, self.seed)
                results[name] = simulation.run(self.facts, self.sessions)
                if name == "development":
                    self.misread = simulation.misread
        return results


def table(trial: Trial | None = None) -> Table:
    rows = {
        "Mean trust: true, false": ["trust, good", "trust, bad"],
        "Chance that a true fact is above a false one (AUC)": ["AUC"],
        "Still injected as a fact: true, false": ["injected, good", "injected, bad"],
        "Still in the block, from any layer: true, false": ["any layer, good", "any layer, bad"],
        f"Highest trust of a fact that only the agent repeats, for {ECHOED_SESSIONS} sessions": ["highest, echoed"],
    }
    return Table.of_columns(
        {
            HEADINGS[name]: {row: ", ".join(f"{figures[key]:.2f}" for key in keys) for row, keys in rows.items()}
            for name, figures in (trial or Trial()).run().items()
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--facts", type=int, default=Trial.facts, choices=range(1, 31), metavar="1-30", help="in each group"
    )
    parser.add_argument("--sessions", type=int, default=Trial.sessions, help="that ask about each fact")
    parser.add_argument("--seed", type=int, default=Trial.seed)
    parser.add_argument("--half", choices=HALVES, help="only this half of the user's wording")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--show", action="store_true", help="also list the misread wording of the development half")
    output.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args()
    trial = Trial(args.facts, args.sessions, args.seed, (args.half,) if args.half else HALVES)
    if args.json:
        print(json.dumps(trial.run()))
        return
    report(table(trial))
    if args.show:
        print(*(f"{n:3} times {what}" for what, n in sorted(trial.misread.items())), sep="\n")


if __name__ == "__main__":
    main()
