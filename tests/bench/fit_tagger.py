#!/usr/bin/env python3
"""Fit the network that core/text/tagger.cpp applies, and write resources/models/tagger.bin. See docs/fitting.md."""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from learning_examples import HEADS, Example, examples, word_vectors
from linear_models import report
from training_data import MODELS, fit_tool, is_held_out

WIDTH = 48  # of a feature's vector
HIDDEN = 64  # of each direction's state
LIKENESS = 128  # dimensions of the embedding model's word vectors
FEATURES_PER_STEP = 10
MIN_COUNT = 4
LENGTHS = [8, 14, 22, 34, 50, 70]  # to which texts are padded
STEPS_PER_BATCH = 2400
EPOCHS = 14
DROPOUT = 0.4
FEATURE_DROPOUT = 0.3

Weights = dict[str, Any]


@dataclass
class Texts:
    """Of one padded length."""

    features: np.ndarray  # text, step, feature; 0 is none
    labels: np.ndarray  # text, step, head
    importance: np.ndarray
    held_out: np.ndarray


def targets(example: Example, steps: list[Any]) -> tuple[np.ndarray, np.ndarray]:
    """Return the labels and their importance, by step and head."""
    labels, importance = np.zeros((2, len(steps), len(HEADS)), np.float32)
    owners = [next((span for span in example.spans if span.begin <= begin < span.end), None) for begin, _, _ in steps]
    for at, owner in enumerate(owners):
        for head, label in (owner or example).labels.items():
            labels[at, HEADS.index(head)] = label
            importance[at, HEADS.index(head)] = 1 / np.sqrt(sum(other is owner for other in owners))
        if at > 0 and (owner or owners[at - 1]):
            labels[at, -1] = owner is owners[at - 1]
            is_cut = any(name.startswith("<after>") or name == "and" for name in steps[at][2])
            importance[at, -1] = 1 if is_cut or not labels[at, -1] else 0.2
    importance[:, 0] *= 2
    return labels, importance * example.importance


def padded(found: list[tuple[Example, list[Any]]], length: int, numbers: dict[str, int]) -> Texts:
    features = np.zeros((len(found), length, FEATURES_PER_STEP), np.int32)
    labels, importance = np.zeros((2, len(found), length, len(HEADS)), np.float32)
    for row, (example, steps) in enumerate(found):
        labels[row, : len(steps)], importance[row, : len(steps)] = targets(example, steps)
        for at, (_, _, names) in enumerate(steps):
            known = [numbers[name] for name in names if name in numbers][:FEATURES_PER_STEP]
            features[row, at, : len(known)] = known
    return Texts(features, labels, importance, np.array([is_held_out(example.source) for example, _ in found]))


def first_weights(count: int) -> Weights:
    chance = np.random.default_rng(1)

    def matrix(inputs: int, outputs: int) -> np.ndarray:
        return chance.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)

    def layer() -> Weights:
        return {"input": matrix(WIDTH, 3 * HIDDEN), "state": matrix(HIDDEN, 3 * HIDDEN), "bias": jnp.zeros(3 * HIDDEN)}

    return {
        "own": jnp.zeros((count, WIDTH)),
        "like": matrix(LIKENESS, WIDTH) * 6,
        "forward": layer(),
        "backward": layer(),
        "output": matrix(2 * HIDDEN, len(HEADS)),
        "bias": jnp.zeros(len(HEADS)),
    }


def states(layer: Weights, inputs: jax.Array, present: jax.Array, *, reverse: bool) -> jax.Array:
    """A gated recurrent unit."""

    def step(state: jax.Array, given: tuple[jax.Array, jax.Array]) -> tuple[jax.Array, jax.Array]:
        (reset, keep, new), (by_reset, by_keep, by_new) = (
            jnp.split(given[0], 3, -1),
            jnp.split(state @ layer["state"], 3, -1),
        )
        kept = jax.nn.sigmoid(keep + by_keep)
        state = given[1] * (kept * state + (1 - kept) * jnp.tanh(new + jax.nn.sigmoid(reset + by_reset) * by_new))
        return state, state

    start = jnp.zeros((inputs.shape[1], HIDDEN))
    return jax.lax.scan(step, start, (inputs @ layer["input"] + layer["bias"], present), reverse=reverse)[1]


def log_odds(weights: Weights, likeness: jax.Array, features: jax.Array, key: jax.Array | None = None) -> jax.Array:
    def dropped(values: jax.Array, shape: tuple[int, ...], rate: float, salt: int) -> jax.Array:
        return (
            values
            if key is None
            else values * jax.random.bernoulli(jax.random.fold_in(key, salt), 1 - rate, shape) / (1 - rate)
        )

    features = features.swapaxes(0, 1)
    present = (features > 0)[..., None]
    own = dropped(weights["own"][features] * present, present.shape, FEATURE_DROPOUT, 0).sum(2)
    inputs = own + likeness[features[..., 0]] @ weights["like"]
    inputs = dropped(inputs, (1, *inputs.shape[1:]), DROPOUT, 1)
    both = [
        states(weights[name], inputs, present[:, :, 0], reverse=name == "backward") for name in ("forward", "backward")
    ]
    hidden = dropped(jnp.concatenate(both, -1), (1, inputs.shape[1], 2 * HIDDEN), DROPOUT, 2)
    return (hidden @ weights["output"] + weights["bias"]).swapaxes(0, 1)


def fitted(groups: list[Texts], likeness: jax.Array, *, holds_out: bool) -> Weights:
    chance = np.random.default_rng(1)
    batches = []
    for _ in range(EPOCHS):
        epoch = []
        for texts in groups:
            size = STEPS_PER_BATCH // texts.features.shape[1]
            rows = chance.permutation(np.flatnonzero(~(texts.held_out & holds_out)))
            epoch += [(texts, part) for part in np.resize(rows, (-(-len(rows) // size), size))]
        batches += [epoch[number] for number in chance.permutation(len(epoch))]
    rate = optax.warmup_cosine_decay_schedule(0, 8e-3, 60, len(batches))
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(rate, weight_decay=0.08, eps=1e-6))

    def loss(
        weights: Weights, features: jax.Array, labels: jax.Array, importance: jax.Array, key: jax.Array
    ) -> jax.Array:
        errors = optax.sigmoid_binary_cross_entropy(log_odds(weights, likeness, features, key), labels)
        return jnp.sum(errors * importance) / 1000

    @jax.jit
    def improve(weights: Weights, state: Any, *batch: Any) -> tuple[Weights, Any]:
        updates, state = optimiser.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    weights = first_weights(len(likeness))
    state = optimiser.init(weights)
    for number, (texts, rows) in enumerate(batches):
        batch = texts.features[rows], texts.labels[rows], texts.importance[rows]
        weights, state = improve(weights, state, *batch, jax.random.key(number))
    return weights


def write(weights: Weights, names: list[str], likeness: jax.Array) -> None:
    vectors = np.array(weights["own"] + likeness @ weights["like"])
    scale = np.quantile(np.abs(vectors), 0.9999) / 127
    parts = []
    for name, output in zip(("forward", "backward"), np.split(weights["output"], 2), strict=True):
        parts += [weights[name]["input"], weights[name]["state"], weights[name]["bias"], output]
    data = [np.asarray(part, "<f4").tobytes() for part in [*parts, weights["bias"], scale]]
    table = np.rint(vectors / scale).clip(-127, 127).astype(np.int8)
    data += [name.encode() + b"\n" + row.tobytes() for name, row in zip(names[1:], table[1:], strict=True)]
    (MODELS / "tagger.bin").write_bytes(b"".join(data))


def report_held_out(weights: Weights, likeness: jax.Array, groups: list[Texts]) -> None:
    def flat(parts: list[Any]) -> np.ndarray:
        return np.concatenate([np.reshape(part, (-1, len(HEADS))) for part in parts]).T

    said = flat([log_odds(weights, likeness, texts.features[texts.held_out]) for texts in groups])
    labels = flat([texts.labels[texts.held_out] for texts in groups])
    importance = flat([texts.importance[texts.held_out] for texts in groups])
    print(f"{'Held out':14}   words  yes found  no found")
    for head, odds, right, weight in zip(HEADS, said, labels, importance, strict=True):
        report(head, odds[weight > 0] > 0, right[weight > 0] > 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the default embedding model's folder")
    parser.add_argument("--hold-out", action="store_true", help="leave a fifth of the examples out, and report on it")
    args = parser.parse_args()
    found = examples()
    stepped = list(zip(found, fit_tool(["steps"], [each.text for each in found]), strict=True))
    vectors = word_vectors(args.model, LIKENESS)
    counts = Counter(name for _, steps in stepped for _, _, names in steps for name in names)
    names = ["", *sorted({name for name, count in counts.items() if count >= MIN_COUNT} | set(vectors))]
    numbers = {name: number for number, name in enumerate(names)}
    likeness = jnp.array(np.array([vectors.get(name, np.zeros(LIKENESS)) for name in names], np.float32))
    groups = [
        padded([(each, steps) for each, steps in stepped if shorter < len(steps) <= length], length, numbers)
        for shorter, length in zip([0, *LENGTHS], LENGTHS, strict=False)
    ]
    weights = fitted(groups, likeness, holds_out=args.hold_out)
    if args.hold_out:
        report_held_out(weights, likeness, groups)
    write(weights, names, likeness)


if __name__ == "__main__":
    main()
