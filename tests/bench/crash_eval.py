#!/usr/bin/env python3
"""SIGKILL the host at random moments while four clients write and jobs run, then look for every acknowledged turn."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import random
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from host import NO_MODEL, Connection, Host, Json
from table import Table, progress, report

JOBS = ["extract", "reindex", "decay", "dedup", "backup", "curate", "rescan"]


def turns(client: int) -> Iterator[tuple[str, Json]]:
    for number in itertools.count():
        session = f"agent{client}-{number // 6}"
        said = f"We decided to send parcel p{client}x{number} to bay {number % 40}."
        yield (
            "post_llm_call",
            {"session_id": session, "turn_id": said, "user_message": said, "assistant_response": "Ok"},
        )
        if number % 6 == 5:
            yield "on_session_end", {"session_id": session}


def jobs(rng: random.Random) -> Iterator[tuple[str, Json]]:
    while True:
        time.sleep(0.1)
        yield "jobs.run", {"name": rng.choice(JOBS)}


def send(path: str, requests: Iterator[tuple[str, Json]], stop: threading.Event) -> list[str]:
    """Send each request until it is acknowledged, as the plugin does. Any error from the host ends the trial."""
    acknowledged = []
    method, params = next(requests)
    while not stop.is_set():
        try:
            connection = Connection(path)
            with connection.socket:
                connection.call(method, **params)
        except (OSError, ValueError):  # the latter for a reply that was cut short
            time.sleep(0.005)
            continue
        acknowledged.append(params.get("user_message"))
        method, params = next(requests)
        time.sleep(0.01)
    return [said for said in acknowledged if said]


def table(kills: int, seed: int = 1) -> Table:
    rng = random.Random(seed)
    stop = threading.Event()
    with Host(NO_MODEL) as host, ThreadPoolExecutor(5) as pool:
        host.start()
        sources = [*map(turns, range(4)), jobs(random.Random(seed))]
        clients = [pool.submit(send, host.socket_path, requests, stop) for requests in sources]
        try:
            for _ in range(kills):
                time.sleep(rng.uniform(0, 0.5))
                host.kill()
                host.start()
        finally:
            stop.set()
        acknowledged = [said for client in clients for said in client.result()]
        status = host.settle()
        sought = rng.sample(acknowledged, min(len(acknowledged), 200))
        unfound = [said for said in sought if not finds(host, said)]
        host.kill()
        with contextlib.closing(sqlite3.connect(host.home / "memory.db")) as db:
            stored = Counter(text for (text,) in db.execute("SELECT text FROM messages WHERE role = 'user'"))
            integrity = db.execute("PRAGMA integrity_check").fetchone()[0]
            finished = dict(db.execute("SELECT kind, count(*) FROM jobs WHERE state = 'done' GROUP BY kind"))
    lost = sum(said not in stored for said in acknowledged)
    repeated = sum(count > 1 for count in stored.values())
    progress(f"jobs finished: {finished}")
    checks = [
        (not acknowledged, "No turn was acknowledged"),
        (lost, f"{lost:,} of {len(acknowledged):,} acknowledged turns are lost"),
        (repeated, f"{repeated:,} turns are stored more than once"),
        (unfound, f"{len(unfound)} turns are not found by search"),
        (integrity != "ok", f"`integrity_check` says {integrity!r}"),
        (status["problems"], f"The host has problems: {status['problems']}"),
    ]
    faults = [fault for is_wrong, fault in checks if is_wrong]
    sound = (
        f"Each of {len(acknowledged):,} acknowledged turns is stored once, and all {len(sought)} that were searched "
        "for are found. `integrity_check` passes"
    )
    trial = f"{kills} SIGKILLs at random moments, while four clients write and jobs run"
    return Table(["Trial", "Result"], [[trial, ". ".join(faults) or sound]], faults=faults)


def finds(host: Host, said: str) -> bool:
    arguments = {"query": said.split()[5], "source": "sessions"}
    return said in [
        hit["text"] for hit in host.call("tools.call", name="memory_search", arguments=arguments)["results"]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    report(table(args.kills, args.seed))


if __name__ == "__main__":
    main()
