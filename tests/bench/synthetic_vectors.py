"""Made-up vectors that lie as embeddings do: in noisy, overlapping clusters.

Each is the normalised sum of a direction that all share (7% of its variance), one of 50 topics (8%), one of that
topic's clusters (30%, with one cluster for every 100 vectors, in uneven sizes) and noise of its own (55% on average,
more for some vectors than for others). All four are Gaussian, with variance that falls as 1 / (rank + 20) along
randomly rotated axes, since embeddings fill few of their dimensions.
"""

from __future__ import annotations

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
TOPICS = 50
CLUSTER_SIZE = 100
SHARED, TOPIC, CLUSTER, NOISE = 0.07, 0.08, 0.30, 0.55  # shares of a synthetic vector's variance


def normalised(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


def clustered(count: int, dimensions: int, queries: int = 0) -> Vectors:
    """The queries are further vectors from the same clusters."""
    rng = np.random.default_rng(1)
    variance = 1 / (np.arange(dimensions) + 20)
    spread = np.sqrt(variance / variance.sum()).astype(np.float32)
    rotation = np.linalg.qr(rng.standard_normal((dimensions, dimensions), dtype=np.float32))[0]

    def draw(rows: int, share: float) -> Vectors:
        values: Vectors = rng.standard_normal((rows, dimensions), dtype=np.float32)
        values *= spread * share**0.5
        return values

    clusters = max(1, count // CLUSTER_SIZE)
    centres = draw(1, SHARED) + draw(TOPICS, TOPIC)[rng.integers(TOPICS, size=clusters)] + draw(clusters, CLUSTER)
    sizes = rng.lognormal(sigma=1, size=clusters)
    vectors = np.empty((count + queries, dimensions), dtype=np.float32)
    for part in np.array_split(vectors, 1 + len(vectors) // 5000):
        noise = draw(len(part), NOISE) * rng.uniform(0.6, 1.35, size=(len(part), 1)).astype(np.float32)
        part[:] = normalised((centres[rng.choice(clusters, len(part), p=sizes / sizes.sum())] + noise) @ rotation)
    return vectors


def quantised(vectors: Vectors) -> Iterator[tuple[float, bytes]]:
    """The scale and the code of each, as core/search/quantised.cpp makes them."""
    for part in np.array_split(vectors, 1 + len(vectors) // 5000):
        levels = np.round(part / np.abs(part).max(axis=1, keepdims=True) * 127)
        scales = 1 / np.linalg.norm(levels, axis=1)
        yield from zip(scales.tolist(), map(bytes, levels.astype(np.int8)), strict=True)


def give_vectors(database: Path) -> int:
    """Give one to each passage that has none and could be injected, and return their number. No host may be running."""
    with contextlib.closing(sqlite3.connect(database)) as db, db:
        space, calibration = db.execute("SELECT id, calibration FROM vector_spaces ORDER BY epoch DESC").fetchone()
        passages = db.execute(
            "SELECT id, shelf FROM passages WHERE shelf % 2 = 0 AND id NOT IN (SELECT passage_id FROM vectors)"
        ).fetchall()
        codes = quantised(clustered(len(passages), len(json.loads(calibration)["fingerprint"])))
        db.executemany(
            "INSERT INTO vectors (passage_id, shelf, space, scale, code) VALUES (?, ?, ?, ?, ?)",
            ((*passage, space, *code) for passage, code in zip(passages, codes, strict=True)),
        )
        db.execute("DELETE FROM embedding_queue")
        db.execute("INSERT OR REPLACE INTO meta SELECT 'embedding_queued_through', max(id) FROM passages")
    return len(passages)
