#!/usr/bin/env python3
"""Fit the map that moves a request's vector towards the statements that bear on it, for one embedding model."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from training_data import MODELS, fit_tool, is_held_out, rows

RANK = 64
L2 = 100
SHARPNESS = 15  # of the softmax over cosines
UNIT = 8192  # as core/search/association.cpp reads it


def fit(requests: np.ndarray, statements: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Return W such that `request + request @ W` is nearest to the request's own statement."""
    size = requests.shape[1]
    own = (np.arange(len(answers)), answers)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        moved = requests + requests @ flat.reshape(size, size).astype(np.float32)
        log_shares = log_softmax(SHARPNESS * moved @ statements.T, axis=1)
        errors = np.exp(log_shares)
        errors[own] -= 1
        gradient = SHARPNESS * requests.T @ (errors @ statements)
        return L2 / 2 * flat @ flat - float(log_shares[own].sum()), gradient.ravel() + L2 * flat

    best = minimize(loss, np.zeros(size * size), jac=True, method="L-BFGS-B", options={"maxiter": 30})
    return best.x.reshape(size, size)


def share_in_top_five(requests: np.ndarray, statements: np.ndarray, answers: np.ndarray) -> float:
    cosines = requests @ statements.T
    return float(((cosines > cosines[np.arange(len(answers)), answers, None]).sum(axis=1) < 5).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the model's folder")
    model = parser.parse_args().model

    def embed(texts: list[str]) -> np.ndarray:
        return np.array(fit_tool(["embed", str(model)], texts), dtype=np.float32)

    def vectors(*, held_out: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        pairs = [row for row in rows("pairs-*.tsv") if is_held_out(row[1]) == held_out]
        # Recall embeds a prompt without its question marks.
        requests = embed(["q" + request.replace("?", " ") for row in pairs for request in row[2:]])
        return requests, embed(["p" + row[1] for row in pairs]), np.repeat(np.arange(len(pairs)), 2)

    left, scales, right = np.linalg.svd(fit(*vectors(held_out=False)))
    sources, targets = left.T[:RANK], scales[:RANK, None] * right[:RANK]
    requests, statements, answers = vectors(held_out=True)
    before = share_in_top_five(requests, statements, answers)
    after = share_in_top_five(requests + requests @ sources.T @ targets, statements, answers)
    print(f"Among the five nearest of {len(statements)} held-out statements: {before:.3f} without, {after:.3f} with")

    directions = np.stack([sources, targets], axis=1).ravel()
    numbers = np.rint(UNIT * np.concatenate([embed([""])[0], directions]))
    assert np.abs(numbers).max() < 2**15
    (MODELS / f"{model.name}.association").write_bytes(np.append(requests.shape[1], numbers).astype(">i2").tobytes())


if __name__ == "__main__":
    main()
