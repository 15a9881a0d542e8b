#!/usr/bin/env python3
"""Fit the gate's weights and thresholds, and write resources/models/relevance.json. See docs/fitting.md."""

from __future__ import annotations

import argparse
import json
import pickle
import re
import shutil
from collections import defaultdict
from pathlib import Path

import numpy as np
from gate_examples import Example, families, fill_home, ranked, write_notes
from gate_model import Candidates, fit_thresholds, fit_weights
from host import Host, Json
from training_data import MODELS, ROOT, fit_tool


def gather(args: argparse.Namespace, level: str) -> list[Example]:
    """The homes and their rankings are kept, since making them takes most of the time."""
    saved = args.cache / f"{level}.pickle"
    if not saved.exists():
        examples = []
        vaults = {"vault": args.vault, "notes": args.cache / "pages"}
        write_notes(vaults["notes"])
        for family, stores in families(args).items():
            home = args.cache / family
            if not home.exists():
                with Host({"wiki.path": str(vaults[family].resolve())} if family in vaults else {}) as host:
                    fill_home(host, stores)
                    shutil.copytree(host.home, home, ignore=shutil.ignore_patterns("*.sock"))
            examples += ranked(family, stores, home, level)
        saved.write_bytes(pickle.dumps(examples))
    return pickle.loads(saved.read_bytes())


def report(title: str, candidates: Candidates, weights: np.ndarray, thresholds: np.ndarray) -> None:
    rows = defaultdict(list)
    outcomes = candidates.outcomes(candidates.judge(weights), thresholds)
    for example, outcome in zip(candidates.examples, outcomes.T, strict=True):
        rows[f"{example.family}: {example.case.kind}"].append(outcome)
    print(f"\n{title:34}prompts  right  characters")
    for name, values in sorted(rows.items()):
        right, size = np.mean(values, axis=0)
        print(f"{name:34}{len(values):7}{right:7.3f}{size:12.0f}")


def stored(names: list[str], weights: np.ndarray, thresholds: np.ndarray) -> Json:
    model: Json = dict(zip(("gate", "floor"), thresholds.tolist(), strict=True))
    for head, (of_request, of_question) in zip(("rank", "evidence"), weights.tolist(), strict=True):
        pairs = zip(names, of_request, of_question, strict=True)
        model[head] = {name: a if a == b else [a, b] for name, a, b in pairs if a or b}
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("conversations", "working-chats", "preferences", "chats", "vault", "unrelated"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--cache", type=Path, default=ROOT / "build/fit", help="empty it after a change to recall")
    parser.add_argument(
        "--hold-out", action="store_true", help="fit on half the stores, report on the rest, write nothing"
    )
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    [names] = fit_tool(["features"], [""])
    models = {}
    for level, suffix in (("hybrid", ""), ("keyword", " by keyword")):
        examples = gather(args, level)
        held_out = [each for each in examples if each.store % 4 >= 2]
        fitted = Candidates([each for each in examples if each.store % 4 < 2] if args.hold_out else examples, names)
        weights = fit_weights(fitted, names)
        thresholds = fit_thresholds(fitted, weights)
        report(level, Candidates(held_out, names) if args.hold_out else fitted, weights, thresholds)
        for pool, name in enumerate(("excerpts", "statements")):
            models[name + suffix] = stored(names, weights[:, pool], thresholds[:, pool])
    if not args.hold_out:
        text = re.sub(r"\[\s+(\S+)\s+(\S+)\s+]", r"[\1 \2]", json.dumps(models, indent=2))
        (MODELS / "relevance.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
