#!/usr/bin/env python3
"""Fit the logistic models that learning uses, and write them to resources/models/. See docs/fitting.md."""

from __future__ import annotations

import argparse
import random
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import learning_examples
import numpy as np
from learning_examples import CUES, EXAMPLES, KINDS, PASSING, REPLIES, Stretch
from linear_models import balanced, common_names, design_matrix, fit, report, write
from scipy import sparse
from training_data import fit_tool, is_held_out, rows

L2 = 0.25
MIN_COUNT = 3
LIKENESS = 1.2  # the length of a word's vector, beside the 1 of its own feature
DIMENSIONS = 96


@dataclass
class Row:
    features: set[str]
    labels: dict[str, bool]  # by head; one that is not named does not see it
    source: str  # what decides whether it is held out
    importance: float = 1.0


@dataclass
class Fitter:
    holds_out: bool

    def fit(
        self, file: str, heads: list[str], given: list[Row], even: set[str], vectors: dict[str, np.ndarray]
    ) -> None:
        """The heads in `even` take both classes to be more alike in number than they come."""
        given = [each for each in given if each.labels.keys() & heads]
        unseen = np.array([self.holds_out and is_held_out(each.source) for each in given])
        seen = [each.features for each, out in zip(given, unseen, strict=True) if not out]
        names = common_names(seen, MIN_COUNT, vectors)
        matrix = design_matrix([each.features for each in given], names)
        zero = np.zeros(DIMENSIONS)
        likeness = sparse.csr_array([LIKENESS * vectors.get(name, zero) for name in names]) if vectors else None
        weights = []
        for head in heads:
            used = np.array([head in each.labels for each in given])
            labels = np.array([each.labels.get(head, False) for each in given])
            importance = np.array([each.importance for each in given])[used & ~unseen]
            if head in even:
                importance = np.sqrt(importance * balanced(labels[used & ~unseen], importance))
            weights.append(fit(matrix[used & ~unseen], labels[used & ~unseen], importance, L2, likeness))
            tested = used & unseen & [each.importance >= 0.5 for each in given]
            report(head, matrix[tested] @ weights[-1] > 0, labels[tested])
        write(file, names, weights)


def span_of(clause: dict[str, int], spans: list[Stretch]) -> int | None:
    for number, span in enumerate(spans):
        shared = min(span.end, clause["end"]) - max(span.begin, clause["begin"])
        if shared > 0.4 * min(span.end - span.begin, clause["end"] - clause["begin"]):
            return number
    return None


def runs_and_joints() -> tuple[list[Row], list[Row]]:
    """Return the runs of clauses in the messages, and the joints between clauses."""
    messages = learning_examples.messages()
    runs, joints = [], []
    for message, clauses in zip(messages, fit_tool(["clauses"], [each.text for each in messages]), strict=True):
        owners = [span_of(clause, message.spans) for clause in clauses]
        for first, clause in enumerate(clauses):
            if first > 0 and (owners[first - 1], owners[first]) != (None, None):
                joints.append(Row(set(clause["joint"]), {"joins": owners[first - 1] == owners[first]}, message.source))
            for count, features in enumerate(clause["runs"], 1):
                inside = [owner for owner in owners[first : first + count] if owner is not None]
                if not inside:
                    runs.append(Row(set(features), PASSING, message.source, max(2 / (len(clauses) + 1), 0.4)))
                elif len(set(inside)) == 1 and len(inside) == owners.count(inside[0]) and count <= len(inside) + 1:
                    labels = message.spans[inside[0]].labels
                    runs.append(Row(set(features), labels, message.source, 1 if count == len(inside) else 0.3))
    return runs, joints


def of_whole(examples: list[learning_examples.Example]) -> list[Row]:
    features = fit_tool(["words"], [each.text for each in examples])
    return [
        Row(set(has), each.labels, each.source, each.importance) for has, each in zip(features, examples, strict=True)
    ]


def from_histories() -> list[tuple[str, str, str, str]]:
    """Each statement against all the earlier ones of its history, as in a store: label, earlier, later and history."""
    said: dict[str, dict[str, str]] = defaultdict(dict)
    pairs = []
    for history, number, relation, text in rows("histories-*.tsv", EXAMPLES):
        labels = {relation: "replaces", relation.removeprefix("?") if "?" in relation else "": "doubtful"}
        pairs += [(labels.get(place, "neighbour"), earlier, text, history) for place, earlier in said[history].items()]
        said[history][number] = text
    return pairs


def of_pairs() -> list[Row]:
    pairs = rows("pairs-*.tsv", EXAMPLES)
    # In a real store, most of what shares a word with a statement has nothing to do with it.
    chance = random.Random(1)
    holders: dict[str, list[str]] = {}
    for _, first, _ in pairs:
        for word in re.findall(r"\w{5,}", first.lower()):
            holders.setdefault(word, []).append(first)
    strangers = []
    for _, first, second in pairs:
        near = [
            text for word in re.findall(r"\w{5,}", second.lower()) for text in holders.get(word, []) if text != first
        ]
        strangers += [
            ["stranger", other, second] for other in (chance.choice(near or pairs[0][1:2]), chance.choice(pairs)[1])
        ]
    labelled = [(label, first, second, first) for label, first, second in pairs + strangers] + from_histories()
    features = fit_tool(["pairs"], [f"{first}\t{second}" for _, first, second, _ in labelled])
    return [
        Row(
            set(has),
            {"replaces": label == "replaces", "clashes": label in {"replaces", "doubtful"}},
            source,
            {"stranger": 0.3, "neighbour": 0.5}.get(label, 1),
        )
        for has, (label, _, _, source) in zip(features, labelled, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("model", nargs="?", type=Path, help="the default embedding model's folder")
    what.add_argument("--pairs", action="store_true", help="fit the model of pairs, which reads the others' verdicts")
    parser.add_argument("--hold-out", action="store_true", help="leave a fifth of the examples out, and report on it")
    args = parser.parse_args()
    fitter = Fitter(args.hold_out)
    if args.hold_out:
        print(f"{'Held out':14}examples  yes found  no found")
    if args.pairs:
        fitter.fit("pairs.tsv", ["replaces", "clashes"], of_pairs(), set(), {})
        return
    runs, joints = runs_and_joints()
    whole = of_whole([each for each in learning_examples.examples() if not each.spans and each.labels is not PASSING])
    heads = [*PASSING, *KINDS]
    vectors = learning_examples.word_vectors(args.model, DIMENSIONS)
    fitter.fit("statements.tsv", heads, runs + whole, set(heads[1:]), vectors)
    fitter.fit("joints.tsv", ["joins"], joints, set(), {})
    fitter.fit("cues.tsv", CUES, whole, set(CUES), {})
    fitter.fit("replies.tsv", REPLIES, whole, set(REPLIES), {})


if __name__ == "__main__":
    main()
