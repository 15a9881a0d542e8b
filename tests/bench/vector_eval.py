#!/usr/bin/env python3
"""Time the vector index beside FAISS's exact IndexFlatIP: the top 20, one query at a time, on one thread.

Real vectors are embeddings of the distinct sentences of the text files, shuffled with a fixed seed. The queries are 500
more, which the indexes do not hold.

Synthetic vectors are noisy, overlapping clusters, which synthetic_vectors.py describes. Queries are drawn in the same
way. Each run prints the neighbours' cosines, to compare with those of real text.

It needs the packages in tests/bench/requirements.txt.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

# Read once, when numpy and faiss load.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import faiss
import numpy as np
import onnxruntime
from host import built
from synthetic_vectors import Vectors, clustered, normalised
from table import TIMES, Table, progress, ratio, report
from tokenizers import Tokenizer

Source = tuple[str, Callable[[], Vectors]]  # their kind, and what makes the queries and then the indexed vectors
TOP = 20
QUERIES = 500
CACHE_HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
MODEL = CACHE_HOME / "memory-os/models/all-MiniLM-L6-v2"
ROUNDS = 3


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
    progress(f"embedding {count} of {len(distinct)} distinct passages")
    return random.Random(1).sample(sorted(distinct.values()), count)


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
            progress(f"  {number}")
    return normalised(np.stack(rows))


def real_source(
    texts: list[Path], passages: int, *, by_line: bool = False, model: Path = MODEL, cache: Path | None = None
) -> Source:
    count = passages + QUERIES

    def make() -> Vectors:
        if cache and cache.exists():
            cached: Vectors = np.load(cache)
            if len(cached) < count:
                raise SystemExit(f"{cache} holds {len(cached)} vectors, and {count} are needed: delete it")
            return cached[:count]
        if not (model / "tokenizer.json").exists():
            raise SystemExit(f"no model in {model}: let Memory OS download it, or name a folder with --model")
        vectors = embed(read_passages(texts, by_line, count), model)
        if cache:
            part = cache.with_suffix(".part.npy")
            np.save(part, vectors)
            part.replace(cache)
        return vectors

    return "real", make


def synthetic_source(count: int, dimensions: int) -> Source:
    return "synthetic", lambda: clustered(count, dimensions, QUERIES)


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
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]  # as FAISS has
    done = subprocess.run([*one_core, *command], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise SystemExit(f"vector-tool exited {done.returncode}")
    answer = json.loads(done.stdout)
    return Round(answer["milliseconds"], answer["rows"], answer["bytes"], answer["load_seconds"]), answer["simd"]


def cosines(vectors: Vectors, queries: Vectors, exact: list[list[int]]) -> str:
    neighbours = np.median(np.einsum("qkd,qd->qk", vectors[np.array(exact)], queries), axis=0)
    return (
        f"the median cosine to the nearest is {neighbours[0]:.2f}, to the {TOP}th {neighbours[-1]:.2f}, "
        f"and to any {np.median(queries @ vectors[:2000].T):.2f}"
    )


def figure(value: float) -> str:
    """Two digits, or all that are before the point."""
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}" if value >= 0.995 else f"{value:.2f}"


def compare(tool: Path, source: Source, rounds: int, table: Table) -> None:
    kind, make = source
    queries, vectors = np.split(make(), [QUERIES])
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
    our_time, their_time = (median(ms for item in side for ms in item.milliseconds) for side in (ours, theirs))
    recall = mean(
        len(set(rows[:TOP]) & set(best)) / TOP for item in ours for rows, best in zip(item.rows, exact, strict=True)
    )
    name = f"{len(vectors):,} {TIMES} {vectors.shape[1]}, {kind}"
    table.add(
        name,
        f"{figure(our_time)} ms",
        f"{figure(their_time)} ms",
        figure(their_time / our_time) + TIMES,
        f"{recall:.3f}",
        *(f"{median(item.memory for item in side) / 1e6:,.0f} MB" for side in (ours, theirs)),
        f"{figure(median(item.load_seconds for item in ours))} s",
    )
    ratios = (ratio(median(a.milliseconds), median(b.milliseconds)) for a, b in zip(theirs, ours, strict=True))
    progress(f"  by round: {', '.join(ratios)}")
    table.notes.append(f"At {name}, with {simd}, {cosines(vectors, queries, exact)}.")


def table(sources: list[Source], rounds: int = ROUNDS, tool: Path | None = None) -> Table:
    program = tool.resolve() if tool else built("vector-tool")
    header = ["Vectors", "Median", "FAISS median", "Ratio", "Recall", "Memory", "FAISS memory", "Built in"]
    result = Table(header, notes=[f"FAISS is version {faiss.__version__}."])
    for source in sources:
        compare(program, source, rounds, result)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", type=Path, nargs="*", help="text files, which are split into sentences")
    parser.add_argument("--lines", action="store_true", help="take each line as a passage instead")
    parser.add_argument("--passages", type=int, default=100_000, help="how many of them the indexes hold")
    parser.add_argument("--model", type=Path, default=MODEL, metavar="FOLDER")
    parser.add_argument(
        "--cache", type=Path, metavar="FILE.npy", help="keeps the embeddings; if it exists, the texts are not read"
    )
    parser.add_argument("--synthetic", type=int, nargs=2, metavar=("COUNT", "DIMENSIONS"))
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--tool", type=Path, help="by default the vector-tool beside memoryctl")
    args = parser.parse_args()
    if bool(args.synthetic) == bool(args.texts or args.cache):
        parser.error("give either text files or --synthetic")
    count, dimensions = args.synthetic or (args.passages, 1)
    if count < TOP or dimensions < 1 or args.rounds < 1:
        parser.error(f"at least {TOP} vectors, one dimension and one round are needed")
    if args.tool and not args.tool.exists():
        parser.error(f"there is no {args.tool}")
    if args.synthetic:
        source = synthetic_source(count, dimensions)
    else:
        source = real_source(args.texts, count, by_line=args.lines, model=args.model, cache=args.cache)
    report(table([source], args.rounds, args.tool))


if __name__ == "__main__":
    main()
