#!/usr/bin/env python3
"""Time the whole recall hook, over the socket, beside an FTS5 keyword query alone.

docs/benchmarks.md describes the data and the baseline. With --synthetic-vectors, which needs numpy, the imported
passages get made-up vectors in place of the model's. The prompts still go through the model, so the work of a recall
is the same, but only keywords can find the message.
"""

from __future__ import annotations

import argparse
import random
import sqlite3
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from host import Host, Message, Settings, add_settings_options, chosen_settings, has_model, require_hybrid
from synthetic import content_words, fill_layers, make_messages
from table import Table, progress, ratio, report
from timing import Ask, take_turns

PROMPTS = 200


@dataclass(frozen=True)
class Store:
    messages: int
    settings: Settings = field(default_factory=dict)
    all_layers: bool = False
    synthetic_vectors: bool = False

    def __str__(self) -> str:
        level = "hybrid" if has_model(self.settings) else "keyword"
        extras = ", all layers" * self.all_layers + ", synthetic vectors" * self.synthetic_vectors
        return f"{self.messages:,}, {level}{extras}"


def fts5_baseline(path: Path, messages: list[str]) -> Ask:
    db = sqlite3.connect(path)
    with db:
        db.execute("CREATE VIRTUAL TABLE messages USING fts5(text)")
        db.executemany("INSERT INTO messages VALUES (?)", zip(messages))
    sql = "SELECT text FROM messages WHERE messages MATCH ? ORDER BY rank LIMIT 20"
    return lambda prompt: "\n".join(row[0] for row in db.execute(sql, (" OR ".join(content_words(prompt)[:8]),)))


def fill(host: Host, store: Store, messages: list[str], rng: random.Random) -> int:
    """Fill a home that is not being served, and return how many synthetic vectors it got."""
    if store.synthetic_vectors:
        host.start()  # only a host that has met the model makes its vector space
        require_hybrid(store.settings, host.settle())
        host.kill()
    count = store.messages
    rows: list[Message] = [(("user", "assistant")[i % 2], m, 1.7e9 + 30 * i) for i, m in enumerate(messages)]
    host.import_sessions(rows[i : i + 20] for i in range(0, count, 20))
    if store.all_layers:
        fill_layers(host, rng, facts=count // 10, entries=count // 50, pages=count // 100)
    if not store.synthetic_vectors:
        return 0
    from synthetic_vectors import give_vectors  # noqa: PLC0415 - the other runs need no numpy

    return give_vectors(host.home / "memory.db")


def measure(store: Store, table: Table) -> None:
    progress(f"{store}: importing")
    rng = random.Random(1)
    messages = make_messages(store.messages, rng)
    wanted = rng.sample(messages, PROMPTS)
    prompts = [f"What did we say about {' '.join(rng.sample(content_words(m), 6))}?" for m in wanted]
    with Host(store.settings) as host:
        given = fill(host, store, messages, rng)
        progress(f"{store}: settling")
        start = time.perf_counter()
        host.start()
        answered = wanted[0] in host.recall(prompts[0])
        first = time.perf_counter() - start
        status = host.settle()
        settled = time.perf_counter() - start
        require_hybrid(store.settings, status)
        if has_model(store.settings) and status["meaning"]["waiting"]:
            raise SystemExit(f"passages are still waiting for a vector: {status['meaning']}")
        if given:
            progress(f"{given:,} synthetic vectors, and {status['meaning']['embedded'] - given:,} from the model")
        ours, theirs = take_turns([host.recall, fts5_baseline(host.scratch / "baseline.db", messages)], prompts)
        peak = host.megabytes("VmHWM")
    times = (f"{value:.1f} ms" for value in (ours.p50, ours.p95, theirs.p50))
    table.add(str(store), *times, ratio(theirs.p50, ours.p50), f"{first:.1f} s", f"{settled:.1f} s", f"{peak:,.0f} MB")
    found = [mean(m in block for m, block in zip(wanted, t.answers, strict=True)) for t in (ours, theirs)]
    if min(found) < 1:
        table.notes.append(f"At {store}, Memory OS found {found[0]:.3f} of the messages, and FTS5 {found[1]:.3f}.")
    if not answered:
        table.notes.append(f"At {store}, the first answer missed its message.")


def table(stores: list[Store]) -> Table:
    result = Table(
        [
            "Messages",
            "Median",
            "p95",
            "FTS5 median",
            "Ratio",
            "First answer after start",
            "Settled after",
            "Peak memory",
        ]
    )
    for store in stores:
        measure(store, result)
    result.notes = result.notes or ["Both found every message."]
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--messages", type=int, default=100_000)
    parser.add_argument("--all-layers", action="store_true", help="add facts, entries and pages in proportion")
    parser.add_argument("--synthetic-vectors", action="store_true", help="write vectors instead of waiting for them")
    add_settings_options(parser)
    args = parser.parse_args()
    settings = chosen_settings(args)
    if args.synthetic_vectors and not has_model(settings):
        parser.error("--synthetic-vectors needs a model, for the prompts")
    if args.messages < PROMPTS:
        parser.error(f"at least {PROMPTS} messages are needed")
    report(table([Store(args.messages, settings, args.all_layers, args.synthetic_vectors)]))


if __name__ == "__main__":
    main()
