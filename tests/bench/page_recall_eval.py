#!/usr/bin/env python3
"""Measure whether a vault's pages come up when asked about, and only then. docs/benchmarks.md defines each row."""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from statistics import mean

from histories import read_prompts
from host import Host, Levels, add_settings_options, chosen_level, require_hybrid
from recall_eval import DATA
from table import Table, report

QUESTIONS = DATA / "pages.json"
UNRELATED = DATA / "unrelated.jsonl"


def table(levels: Levels, vault: Path, questions: Path = QUESTIONS, unrelated: Path = UNRELATED) -> Table:
    cases = json.loads(questions.read_text(encoding="utf-8"))["cases"]
    source = unrelated.relative_to(DATA.parents[2]) if unrelated == UNRELATED else unrelated.name
    columns = {}
    for heading, settings in levels.items():
        with Host(settings | {"wiki.path": str(vault.resolve())}) as host:
            host.start()
            require_hybrid(settings, host.settle())
            found = mean(case["page"] + ": “" in host.recall(case["prompt"]) for case in cases)
            silent = mean(not host.recall(prompt) for prompt in read_prompts(unrelated))
        columns[heading] = {"The page is in the block": f"{found:.3f}", f"Silent on `{source}`": f"{silent:.3f}"}
    return Table.of_columns(columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vault", type=Path)
    parser.add_argument("--questions", type=Path, default=QUESTIONS)
    parser.add_argument("--unrelated", type=Path, default=UNRELATED)
    add_settings_options(parser)
    args = parser.parse_args()
    report(table(chosen_level(args), args.vault, args.questions, args.unrelated))


if __name__ == "__main__":
    main()
