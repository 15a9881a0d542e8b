#!/usr/bin/env python3
"""Fit the logistic models that tell kinds of sentences apart, and write resources/models/sentences.tsv."""

from __future__ import annotations

import re
from collections import defaultdict

import numpy as np
from linear_models import balanced, common_names, design_matrix, fit, report, write
from training_data import fit_tool, is_held_out, rows

L2 = 0.3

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


def main() -> None:
    texts, kinds, held_out = (np.array(column) for column in zip(*examples(), strict=True))
    features = [set(each) for each in fit_tool(["sentences"], texts)]
    names = common_names((has for has, out in zip(features, held_out, strict=True) if not out), min_count=2)
    matrix = design_matrix(features, names)
    heads = []
    print(f"{'Held out':14}examples  yes found  no found")
    for name, (yes, no) in HEADS.items():
        labels = np.isin(kinds, list(yes))
        used = labels | np.isin(kinds, list(no))
        seen, unseen = used & ~held_out, used & held_out
        heads.append(fit(matrix[seen], labels[seen], balanced(labels[seen]), L2))
        report(name, matrix[unseen] @ heads[-1] > 0, labels[unseen])
    write("sentences.tsv", names, heads)


if __name__ == "__main__":
    main()
