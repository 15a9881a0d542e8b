#!/usr/bin/env python3
"""Measure recall on requests, standing rules and long replies. docs/benchmarks.md defines each row."""

from __future__ import annotations

import argparse
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

import histories
from host import add_settings_options, chosen_settings
from recall_eval import BUDGET, DATA, System, memory_os, plain_bm25


def measure(system: System, stores: list[histories.History]) -> dict[str, tuple[float, float]]:
    """For each kind of prompt: the share found, or rightly silent, and the mean length of the block."""
    rows: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for store in stores:
        with system(store.sessions) as recall:
            for case in store.cases:
                block = recall(case.prompt, BUDGET)
                right = mean(histories.holds(block, text) for text in case.evidence) if case.evidence else not block
                rows[case.kind].append((right, len(block)))
    return {kind: tuple(map(mean, zip(*values, strict=True))) for kind, values in sorted(rows.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--preferences", type=Path, help="a folder of PrefEval topics")
    source.add_argument("--working-chats", type=Path, help="a folder of BEAM chats")
    source.add_argument("--people", type=Path, default=DATA / "held-out.json")
    parser.add_argument("--chats", type=Path, help="other conversations, to lie among those")
    parser.add_argument("--unrelated", type=Path, default=DATA / "unrelated.jsonl", help="for --preferences")
    add_settings_options(parser)
    args = parser.parse_args()
    chats = histories.read_chats(args.chats) if args.chats else []
    if args.preferences:
        stores = histories.preferences(args.preferences, chats, histories.read_prompts(args.unrelated))
    elif args.working_chats:
        stores = histories.working_chats(args.working_chats)
    else:
        stores = histories.people(args.people, chats)
    product = measure(partial(memory_os, chosen_settings(args), notes=False), stores)
    baseline = measure(plain_bm25, stores)
    print(f"{'':20}Memory OS  characters  plain BM25  characters")
    for kind, (right, size) in product.items():
        print(f"{kind:20}{right:9.3f}{size:12.0f}{baseline[kind][0]:12.3f}{baseline[kind][1]:12.0f}")


if __name__ == "__main__":
    main()
