#!/usr/bin/env python3
"""Measure recall on requests, standing rules and long replies. docs/benchmarks.md defines each row."""

from __future__ import annotations

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean

import histories
from host import Levels, add_settings_options, chosen_level
from recall_eval import BASELINE, BUDGET, DATA, System, systems
from table import Table, report

Figures = dict[str, tuple[float, float]]
PEOPLE = DATA / "held-out.json"
ROWS = {
    "stated": "Stated",
    "in passing": "In passing",
    "lasting": "A request gets the lasting statement that bears on it",
    "task": "A task gets the detail that it needs",
    "question": "A question gets its answer",
    "changed": "A question gets a value that has changed",
    "unrelated": "Silent on unrelated prompts",
}


def measure(system: System, stores: list[histories.History]) -> Figures:
    """For each kind of prompt: the share found, or rightly silent, and the mean length of the block."""
    rows: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for store in stores:
        with system(store.sessions) as recall:
            for case in store.cases:
                block = recall(case.prompt, BUDGET)
                right = mean(histories.holds(block, text) for text in case.evidence) if case.evidence else not block
                rows[case.kind].append((right, len(block)))
    kinds = [*(kind for kind in ROWS if kind in rows), *sorted(rows.keys() - ROWS)]
    return {kind: (mean(right for right, _ in rows[kind]), mean(size for _, size in rows[kind])) for kind in kinds}


def compare(levels: Levels, stores: list[histories.History]) -> dict[str, Figures]:
    if not stores:
        raise SystemExit("there are no histories in that data")
    return {heading: measure(system, stores) for heading, system in systems(levels)}


def cells(figures: Figures, *, lengths: bool) -> dict[str, str]:
    return {
        ROWS.get(kind, kind.capitalize()): f"{right:.2f} ({size:,.0f})" if lengths else f"{right:.2f}"
        for kind, (right, size) in figures.items()
    }


def preferences_table(levels: Levels, folder: Path, chats: Path | None, unrelated: Path) -> Table:
    others = histories.read_chats(chats) if chats else []
    results = compare(levels, histories.preferences(folder, others, histories.read_prompts(unrelated)))
    return Table.of_columns({heading: cells(figures, lengths=True) for heading, figures in results.items()})


def working_chats_table(levels: Levels, folder: Path) -> Table:
    columns, lengths = {}, []
    for heading, figures in compare(levels, histories.working_chats(folder)).items():
        right, size = map(mean, zip(*figures.values(), strict=True))
        columns[heading] = cells(figures, lengths=False) | {"The mean of these": f"{right:.2f}"}
        lengths.append(f"{size:,.0f}")
    table = Table.of_columns(columns, corner="Found")
    table.notes.append(f"Characters in a block, by column: {'; '.join(lengths)}.")
    return table


def people_table(levels: Levels, path: Path = PEOPLE, chats: Path | None = None) -> Table:
    results = compare(levels, histories.people(path, histories.read_chats(chats) if chats else []))
    table = Table.of_columns({name: cells(figures, lengths=name != BASELINE) for name, figures in results.items()})
    least = min(size for _, size in results[BASELINE].values())
    table.notes.append(f"{BASELINE} takes at least {int(least):,} characters in every row.")
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--preferences", type=Path, help="a folder of PrefEval topics")
    source.add_argument("--working-chats", type=Path, help="a folder of BEAM chats")
    source.add_argument("--people", type=Path, default=PEOPLE)
    parser.add_argument("--chats", type=Path, help="other conversations, to lie among those")
    parser.add_argument("--unrelated", type=Path, default=DATA / "unrelated.jsonl", help="for --preferences")
    add_settings_options(parser)
    args = parser.parse_args()
    levels = chosen_level(args)
    if args.preferences:
        report(preferences_table(levels, args.preferences, args.chats, args.unrelated))
    elif args.working_chats:
        report(working_chats_table(levels, args.working_chats))
    else:
        report(people_table(levels, args.people, args.chats))


if __name__ == "__main__":
    main()
