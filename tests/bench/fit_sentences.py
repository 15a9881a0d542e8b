#!/usr/bin/env python3
"""Fit the logistic models that tell kinds of sentences apart, and write resources/models/sentences.tsv."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from training_data import MODELS, fit_tool, is_held_out, rows

L2 = 0.3
MIN_COUNT = 2
MIN_WEIGHT = 0.12

# In the order of SentenceKind's members: the kinds of example that each model says yes to, and no.
PROMPTS = {"request", "general", "recollection", "vague", "keywords"}
HEADS = {
    "lasting": ({"statement"}, PROMPTS | {"passing"}),
    "advice": ({"general reply"}, {"specific reply", "statement", "memory"}),
    "general": ({"general"}, PROMPTS - {"general"}),
    "recollection": ({"recollection", "keywords"}, {"request", "general"} | {"statement", "passing"}),
    "vague": ({"vague"}, PROMPTS - {"vague"} | {"statement"}),
}


def examples() -> list[tuple[str, str, bool]]:
    """Return each text with its kind, and whether it is held out."""
    found: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    for _, statement, *requests in rows("pairs-*.tsv"):
        found["statement"].append((statement, is_held_out(statement)))
        found["request"] += [(request, is_held_out(statement)) for request in requests]
    for memory, question, task, keywords, other_question, _ in rows("memories.tsv"):
        kinds = ("memory", "recollection", "request", "keywords", "recollection")
        for kind, text in zip(kinds, (memory, question, task, keywords, other_question), strict=True):
            found[kind].append((text, is_held_out(memory, one_in=2)))
    labelled = [("passing", text) for _, text in rows("passing*.tsv")]
    labelled += [(f"{kind} reply", text) for kind, text in rows("replies.tsv")]
    labelled += [(row[-2], row[-1]) for row in rows("prompts*.tsv") + rows("languages.tsv")]
    for kind, text in labelled:
        # A prompt is judged whole and sentence by sentence.
        parts = {text, *re.split(r"(?<=[.?!]) ", text)} if kind == "general" else {text}
        found[kind] += [(part, is_held_out(text)) for part in sorted(parts)]
    return [(text, kind, held_out) for kind, texts in found.items() for text, held_out in texts]


def design_matrix(features: list[set[str]], names: list[str]) -> sparse.csr_array:
    """Column 0 is the bias. The scale is that of SentenceKind::of."""
    columns = {name: number for number, name in enumerate(names)}
    cells = [
        (row, columns[name], len(has) ** -0.25 if name else 1.0)
        for row, has in enumerate(features)
        for name in has | {""}
        if name in columns
    ]
    row_numbers, column_numbers, values = zip(*cells, strict=True)
    return sparse.csr_array((values, (row_numbers, column_numbers)), shape=(len(features), len(names)))


def fit(matrix: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """Both classes count the same, however many examples each has."""
    importance = np.where(labels, 0.5 / labels.mean(), 0.5 / (1 - labels.mean()))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = matrix @ weights
        value = importance @ (np.logaddexp(0, logits) - labels * logits) + L2 / 2 * weights @ weights
        return value, matrix.T @ (importance * (expit(logits) - labels)) + L2 * weights

    return minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x


def main() -> None:
    texts, kinds, held_out = (np.array(column) for column in zip(*examples(), strict=True))
    features = [set(each) for each in fit_tool(["sentences"], texts)]
    counts = Counter(name for has, out in zip(features, held_out, strict=True) if not out for name in has)
    names = ["", *sorted(name for name, count in counts.items() if count >= MIN_COUNT)]
    matrix = design_matrix(features, names)
    table = []
    print(f"{'Held out':14}examples  yes found  no found")
    for name, (yes, no) in HEADS.items():
        labels = np.isin(kinds, list(yes))
        used = labels | np.isin(kinds, list(no))
        weights = fit(matrix[used & ~held_out], labels[used & ~held_out])
        weights[np.abs(weights) < MIN_WEIGHT] = 0
        table.append(np.rint(weights * 100).astype(int))
        right = (matrix @ weights > 0) == labels
        test = used & held_out
        print(f"{name:14}{test.sum():8}{right[test & labels].mean():11.3f}{right[test & ~labels].mean():10.3f}")
    lines = [
        "\t".join([name, *map(str, row)]) for name, row in zip(names, np.transpose(table), strict=True) if row.any()
    ]
    (MODELS / "sentences.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
