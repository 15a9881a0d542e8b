"""Fitting the logistic models that core/text/linear_models.h applies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from training_data import MODELS

MIN_WEIGHT = 0.12


def common_names(features: Iterable[set[str]], min_count: int, further: Iterable[str] = ()) -> list[str]:
    """The bias, which has no name, comes first."""
    counts = Counter(name for has in features for name in has)
    return ["", *sorted({name for name, count in counts.items() if count >= min_count} | set(further))]


def design_matrix(features: Sequence[set[str]], names: list[str]) -> sparse.csr_array:
    columns = {name: number for number, name in enumerate(names)}
    cells = [
        (row, columns[name], len(has) ** -0.25 if name else 1.0)
        for row, has in enumerate(features)
        for name in has | {""}
        if name in columns
    ]
    row_numbers, column_numbers, values = zip(*cells, strict=True)
    return sparse.csr_array((values, (row_numbers, column_numbers)), shape=(len(features), len(names)))


def balanced(labels: np.ndarray, importance: np.ndarray | float = 1.0) -> np.ndarray:
    """Both classes count the same, however many examples each has."""
    weights = np.ones(len(labels)) * importance
    return weights * np.where(labels, 0.5 / weights[labels].sum(), 0.5 / weights[~labels].sum()) * weights.sum()


def fit(
    matrix: sparse.csr_array,
    labels: np.ndarray,
    importance: np.ndarray,
    l2: float,
    likeness: sparse.csr_array | None = None,
) -> np.ndarray:
    """`likeness` has a vector for each word's feature, so that what is learned of a word carries over to its like."""
    count = matrix.shape[1]

    def folded(parameters: np.ndarray) -> np.ndarray:
        return parameters if likeness is None else parameters[:count] + likeness @ parameters[count:]

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        logits = matrix @ folded(parameters)
        value = importance @ (np.logaddexp(0, logits) - labels * logits) + l2 / 2 * parameters @ parameters
        gradient = matrix.T @ (importance * (expit(logits) - labels))
        return value, (gradient if likeness is None else np.append(gradient, likeness.T @ gradient)) + l2 * parameters

    start = np.zeros(count + (0 if likeness is None else likeness.shape[1]))
    weights = folded(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200, "ftol": 1e-6}).x)
    weights[np.abs(weights) < MIN_WEIGHT] = 0
    return weights


def report(name: str, said_yes: np.ndarray, labels: np.ndarray) -> None:
    if labels.any():
        print(f"{name:14}{len(labels):8}{said_yes[labels].mean():11.3f}{1 - said_yes[~labels].mean():10.3f}")


def write(file: str, names: list[str], heads: list[np.ndarray]) -> None:
    table = np.rint(np.transpose(heads) * 100).astype(int)
    lines = ["\t".join([name, *map(str, row)]) for name, row in zip(names, table, strict=True) if row.any()]
    (MODELS / file).write_text("\n".join(lines) + "\n", encoding="utf-8")
