#!/usr/bin/env python3
"""Measure learning with no chat model: which messages become facts, and what a later statement does to an earlier fact.

Each case has a profile of its own. The data is made up and model-labelled.
"""

from __future__ import annotations

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from host import NO_MODEL, Host, Json
from table import Table, report

DATA = Path(__file__).resolve().parent.parent / "data" / "learning"
HALVES = {"development": "Development", "held_out": "Held out"}
EXPECTED = {"replaces": "replaced", "doubtful": "review", "both_true": "both kept"}
OUTCOMES = (*EXPECTED.values(), "second missed", "first missed")
DAY = 86_400


def load(name: str, half: str) -> list[Json]:
    return list(json.loads((DATA / name).read_text(encoding="utf-8"))[half])


def say(host: Host, texts: dict[str, str], days_ago: int) -> dict[str, list[Json]]:
    """Say each text in a new session of its profile, and return each profile's current facts."""
    for profile, text in texts.items():
        session = {"session_id": f"{profile}-{days_ago}", "scope": {"profile": profile}}
        when = int(time.time()) - days_ago * DAY
        host.call("post_llm_call", **session, user_message=text, assistant_response="Understood.", timestamp=when)
        host.call("on_session_end", **session)
    host.settle()
    listing = {"name": "fact_store", "arguments": {"action": "list"}}
    return {profile: host.call("tools.call", **listing, scope={"profile": profile})["facts"] for profile in texts}


def measure_statements(host: Host, cases: list[Json], misses: list[str]) -> Json:
    learned = say(host, {f"statement-{n}": case["text"] for n, case in enumerate(cases)}, days_ago=1)
    right = found = 0
    for case, facts in zip(cases, learned.values(), strict=True):
        texts = [fact["content"] for fact in facts]
        hits = sum(case["key"].casefold() in text.casefold() for text in texts) if case["key"] else 0
        right += hits
        found += bool(hits)
        if hits < len(texts):
            misses.append(f"wrongly learned ({case['kind']}): {case['text']!r} gave {texts}")
        elif case["key"] and not hits:
            misses.append(f"not learned ({case['kind']}): {case['text']!r}")
    made = sum(map(len, learned.values()))
    stated = sum(bool(case["key"]) for case in cases)
    counts = {"messages": len(cases), "made": made, "stated": stated}
    return {"precision": right / max(made, 1), "recall": found / stated} | counts


def outcome(host: Host, profile: str, before: list[Json], after: list[Json]) -> str:
    if not before:
        return "first missed"
    earlier, current = ({fact["fact_id"] for fact in facts} for facts in (before, after))
    if earlier - current:
        return "replaced"
    if any(item["rival"] for item in host.call("review.list", scope={"profile": profile})["items"]):
        return "review"
    return "both kept" if current - earlier else "second missed"


def measure_pairs(host: Host, cases: list[Json], misses: list[str]) -> Json:
    pairs = {f"pair-{n}": case for n, case in enumerate(cases)}
    before = say(host, {profile: case["first"] for profile, case in pairs.items()}, days_ago=30)
    after = say(host, {profile: case["second"] for profile, case in pairs.items()}, days_ago=1)
    counts: Counter[tuple[str, str]] = Counter()
    for profile, case in pairs.items():
        got = outcome(host, profile, before[profile], after[profile])
        counts[case["label"], got] += 1
        if got != EXPECTED[case["label"]]:
            misses.append(f"{case['label']}, but {got}: {case['first']!r} then {case['second']!r}")
    return {label: {got: counts[label, got] for got in OUTCOMES} for label in EXPECTED}


def measure(half: str, misses: list[str]) -> Json:
    with Host(NO_MODEL) as host:
        host.start()
        return {
            "statements": measure_statements(host, load("statements.json", half), misses),
            "pairs": measure_pairs(host, load("changes.json", half), misses),
        }


def cells(figures: Json) -> dict[str, str]:
    statements, pairs = figures["statements"], figures["pairs"]

    def outcomes(label: str, first: str, second: str) -> str:
        return f"{pairs[label][first]}; {pairs[label][second]} of {sum(pairs[label].values())}"

    return {
        "Messages; pairs": f"{statements['messages']}; {sum(sum(row.values()) for row in pairs.values())}",
        "Precision: facts made that were stated": "{precision:.2f} of {made}".format(**statements),
        "Recall: stated facts that were made": "{recall:.2f} of {stated}".format(**statements),
        "Corrections that supersede; that go to Review": outcomes("replaces", "replaced", "review"),
        "Doubtful pairs that go to Review; that supersede instead": outcomes("doubtful", "review", "replaced"),
        "Pairs that are both true and lose a fact; that go to Review": outcomes("both_true", "replaced", "review"),
    }


def table(misses: list[str] | None = None) -> Table:
    """`misses` gets those of the development half."""
    results = {half: measure(half, misses if half == "development" and misses is not None else []) for half in HALVES}
    result = Table.of_columns({HALVES[half]: cells(figures) for half, figures in results.items()})
    corrections = results["held_out"]["pairs"]["replaces"]
    missed, kept = corrections["first missed"] + corrections["second missed"], corrections["both kept"]
    result.notes.append(
        f"Of the {missed + kept} other held-out corrections, {missed} have a statement that is not learned, "
        f"and {kept} leave both facts standing."
    )
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--show", action="store_true", help="also list the misses of the development half")
    output.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args()
    if args.json:
        print(json.dumps({half: measure(half, []) for half in HALVES}))
        return
    misses: list[str] = []
    report(table(misses))
    if args.show:
        print(*misses, sep="\n")


if __name__ == "__main__":
    main()
