#!/usr/bin/env python3
"""Time the vector index beside FAISS's exact IndexFlatIP: the top 20, one query at a time, on one thread.

Real vectors are embeddings of the distinct sentences of the text files, shuffled with a fixed seed. The queries are 500
more, which the indexes do not hold.

Synthetic vectors are noisy, overlapping clusters. Each is the normalised sum of a direction that all share (7% of its
variance), one of 50 topics (8%), one of that topic's clusters (30%, with one cluster for every 100 vectors, in uneven
sizes) and noise of its own (55% on average, more for some vectors than for others). All four are Gaussian, with
variance that falls as 1 / (rank + 20) along randomly rotated axes, since embeddings fill few of their dimensions.
Queries are drawn in the same way. Each run prints the neighbours' cosines, to compare with those of real text.

It needs the packages in tests/bench/requirements.txt.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, quantiles

# Read once, when numpy and faiss load.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import faiss
import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vectors = NDArray[np.float32]
TOP = 20
QUERIES = 500
TOPICS = 50
CLUSTER_SIZE = 100
SHARED, TOPIC, CLUSTER, NOISE = 0.07, 0.08, 0.30, 0.55  # shares of a synthetic vector's variance
CACHE_HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


@dataclass
class Round:
    milliseconds: list[float]
    rows: list[list[int]]
    memory: int
    load_seconds: float


def sentences(text: str) -> Iterator[str]:
    """Those that look like prose, which leaves out code, tables and markup."""
    for paragraph in re.split(r"\n[\s%]*\n", text):  # fortune files part their entries with a % line
        for sentence in re.split(r"(?<=[.!?]) (?=[A-Z\"])", " ".join(paragraph.split())):
            letters = sum(character.isalpha() or character == " " for character in sentence)
            if 6 <= len(sentence.split()) <= 60 and letters >= 0.9 * len(sentence):
                yield sentence


def read_passages(paths: list[Path], by_line: bool, count: int) -> list[str]:
    distinct: dict[str, str] = {}
    for path in paths:
        text = path.read_text(encoding="utf-8", errors="replace")
        for passage in text.splitlines() if by_line else sentences(text):
            # Passages that differ only in case or punctuation would be ties.
            if key := " ".join(re.findall(r"\w+", passage.lower())):
                distinct[key] = min(passage, distinct.get(key, passage))
    if len(distinct) < count:
        raise SystemExit(f"the files hold {len(distinct)} distinct passages, and {count} are needed")
    print(f"embedding {count} of {len(distinct)} distinct passages", file=sys.stderr)
    return random.Random(1).sample(sorted(distinct.values()), count)


def normalised(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


def embed(passages: list[str], model: Path) -> Vectors:
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json")).compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model / "onnx" / "model_quantized.onnx", options)
    names = [item.name for item in session.get_inputs()]
    rows = []
    # One text a run: a quantised model scales by the whole batch, so a vector would depend on its neighbours.
    for number, passage in enumerate(passages, 1):
        ids = np.array([tokenizer.encode(passage, padding=None).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        rows.append(session.run(None, {name: inputs[name] for name in names})[0][0].mean(axis=0))
        if number % 10_000 == 0:
            print(f"  {number}", file=sys.stderr)
    return normalised(np.stack(rows))


def real(args: argparse.Namespace) -> Vectors:
    count = args.passages + QUERIES
    if args.cache and args.cache.exists():
        cached: Vectors = np.load(args.cache)
        if len(cached) < count:
            raise SystemExit(f"{args.cache} holds {len(cached)} vectors, and {count} are needed: delete it")
        return cached[:count]
    if not (args.model / "tokenizer.json").exists():
        raise SystemExit(f"no model in {args.model}: let Memory OS download it, or name a folder with --model")
    vectors = embed(read_passages(args.texts, args.lines, count), args.model)
    if args.cache:
        part = args.cache.with_suffix(".part.npy")
        np.save(part, vectors)
        part.replace(args.cache)
    return vectors


def synthetic(count: int, dimensions: int) -> Vectors:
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
    vectors = np.empty((count + QUERIES, dimensions), dtype=np.float32)
    for part in np.array_split(vectors, 1 + len(vectors) // 5000):
        noise = draw(len(part), NOISE) * rng.uniform(0.6, 1.35, size=(len(part), 1)).astype(np.float32)
        part[:] = normalised((centres[rng.choice(clusters, len(part), p=sizes / sizes.sum())] + noise) @ rotation)
    return vectors


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def run_faiss(vectors: Vectors, queries: Vectors) -> Round:
    before, start = resident_bytes(), time.perf_counter()
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    result = Round([], [], resident_bytes() - before, time.perf_counter() - start)
    for query in queries[:, np.newaxis]:
        start = time.perf_counter()
        _, rows = index.search(query, TOP)
        result.milliseconds.append((time.perf_counter() - start) * 1000)
        result.rows.append(rows[0].tolist())
    return result


def run_tool(command: list[str]) -> tuple[Round, str]:
    """Also gives the instruction set that the index chose."""
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise SystemExit(f"vector-tool exited {done.returncode}")
    answer = json.loads(done.stdout)
    return Round(answer["milliseconds"], answer["rows"], answer["bytes"], answer["load_seconds"]), answer["simd"]


def describe(vectors: Vectors, queries: Vectors, exact: list[list[int]]) -> None:
    neighbours = np.median(np.einsum("qkd,qd->qk", vectors[np.array(exact)], queries), axis=0)
    print(
        f"{len(vectors)} vectors of {vectors.shape[1]} dimensions, {len(queries)} queries. Median cosine to the "
        f"nearest {neighbours[0]:.2f}, the {TOP}th {neighbours[-1]:.2f}, "
        f"any {np.median(queries @ vectors[:2000].T):.2f}"
    )


def summarise(name: str, rounds: list[Round]) -> tuple[float, float]:
    """Prints one side's line, and gives its median time and memory."""
    times = [value for item in rounds for value in item.milliseconds]
    memory = median(item.memory for item in rounds)
    print(
        f"  {name:24} p50 {median(times):7.3f} ms  p95 {quantiles(times, n=20)[-1]:7.3f} ms  "
        f"memory {memory / 1e6:6.1f} MB  loaded in {median(item.load_seconds for item in rounds):.2f} s"
    )
    return median(times), memory


def compare(tool: Path, vectors: Vectors, queries: Vectors, rounds: int) -> None:
    ours, theirs = [], []
    with tempfile.TemporaryDirectory(prefix="mos-") as folder:
        files = [f"{folder}/vectors.f32", f"{folder}/queries.f32"]
        for rows, path in zip((vectors, queries), files, strict=True):
            rows.astype("<f4", copy=False).tofile(path)
        # The two take turns, so that a busy machine slows them alike.
        for _ in range(rounds):
            theirs.append(run_faiss(vectors, queries))
            result, simd = run_tool([str(tool), "search", str(vectors.shape[1]), *files, str(TOP)])
            ours.append(result)
    exact = theirs[0].rows
    describe(vectors, queries, exact)
    our_time, our_memory = summarise(f"Memory OS, {simd}", ours)
    their_time, their_memory = summarise(f"FAISS {faiss.__version__}, flat", theirs)
    recall = mean(
        len(set(rows[:TOP]) & set(best)) / TOP for item in ours for rows, best in zip(item.rows, exact, strict=True)
    )
    ratios = (median(a.milliseconds) / median(b.milliseconds) for a, b in zip(theirs, ours, strict=True))
    # A tiny index can fit in pages that the process already has.
    share = f"{our_memory / their_memory:.3f}" if their_memory > 0 else "an unknown share"
    print(
        f"  {their_time / our_time:.1f} times as fast at p50 (by round: {', '.join(f'{r:.1f}' for r in ratios)}), "
        f"recall@{TOP} {recall:.3f}, in {share} of the memory"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", type=Path, nargs="*", help="text files, which are split into sentences")
    parser.add_argument("--lines", action="store_true", help="take each line as a passage instead")
    parser.add_argument("--passages", type=int, default=100_000, help="how many of them the indexes hold")
    parser.add_argument(
        "--model", type=Path, default=CACHE_HOME / "memory-os/models/all-MiniLM-L6-v2", metavar="FOLDER"
    )
    parser.add_argument(
        "--cache", type=Path, metavar="FILE.npy", help="keeps the embeddings; if it exists, the texts are not read"
    )
    parser.add_argument("--synthetic", type=int, nargs=2, metavar=("COUNT", "DIMENSIONS"))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--tool", type=Path, default=Path("build/bin/vector-tool"))
    args = parser.parse_args()
    if bool(args.synthetic) == bool(args.texts or args.cache):
        parser.error("give either text files or --synthetic")
    count, dimensions = args.synthetic or (args.passages, 1)
    if count < TOP or dimensions < 1 or args.rounds < 1:
        parser.error(f"at least {TOP} vectors, one dimension and one round are needed")
    if not args.tool.exists():
        raise SystemExit(f"no {args.tool}: build the project and run from its root, or give --tool")
    vectors = synthetic(count, dimensions) if args.synthetic else real(args)
    compare(args.tool.resolve(), vectors[QUERIES:], vectors[:QUERIES], args.rounds)


if __name__ == "__main__":
    main()
