#!/usr/bin/env python3
"""Sixteen clients recall, store and search in a large memory while upkeep runs. Reports errors, memory and p99."""

from __future__ import annotations

import argparse
import itertools
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from host import NO_MODEL, Connection, Host, RpcError
from synthetic import content_words, make_messages
from table import Table, progress, ratio, report

CLIENTS = 16
UPKEEP = ["decay", "dedup", "decay", "dedup", "backup"]
UPKEEP_RUNS = 20
SAMPLES_A_RUN = 10  # of memory, so that a job's own peak is seen
PAUSE = 0.5
ADDED = {"messages": "messages", "facts": "facts", "fabric_entries": "entries"}


def converse(path: str, number: int, messages: list[str], until: float, pause: float) -> dict[str, list[float]]:
    """Return the times in milliseconds, by method."""
    rng = random.Random(number)
    connection = Connection(path)
    times: dict[str, list[float]] = defaultdict(list)

    def call(method: str, **params: object) -> None:
        start = time.perf_counter()
        if error := connection.call(method, **params).get("error"):
            raise RpcError(error)
        times[str(params.get("name", method))].append((time.perf_counter() - start) * 1000)

    for turn in itertools.takewhile(lambda _: time.monotonic() < until, itertools.count()):
        session = f"client{number}-{turn // 10}"
        words = " ".join(rng.sample(content_words(rng.choice(messages)), 6))
        prompt = f"What did we say about {words}?"
        call("pre_llm_call", session_id=session, user_message=prompt)
        call("post_llm_call", session_id=session, user_message=prompt, assistant_response=rng.choice(messages))
        if turn % 10 == 9:
            call("tools.call", name="memory_search", arguments={"query": words})
            call("tools.call", name="fact_store", arguments={"action": "add", "content": f"The plan is {words}"})
            call("on_session_end", session_id=session)
        time.sleep(rng.uniform(0, 2 * pause))
    return times


def spread(times: list[float]) -> str:
    return f"median {median(times):.1f} ms, p99 {quantiles(times, n=100, method='inclusive')[-1]:,.0f} ms"


def table(count: int, seconds: float, pause: float = PAUSE) -> Table:
    messages = make_messages(count, random.Random(1))
    rows = [(("user", "assistant")[i % 2], text, 1.7e9 + 30 * i) for i, text in enumerate(messages)]
    with Host(NO_MODEL | {"backup.keep": "1"}) as host, ThreadPoolExecutor(CLIENTS) as pool:
        host.import_sessions(rows[i : i + 20] for i in range(0, len(rows), 20))
        host.start()
        before = host.settle()["counts"]
        memory = [host.megabytes("VmRSS")]
        until = time.monotonic() + seconds
        clients = [pool.submit(converse, host.socket_path, n, messages, until, pause) for n in range(CLIENTS)]
        for name in itertools.islice(itertools.cycle(UPKEEP), UPKEEP_RUNS):
            host.call("jobs.run", name=name)
            for _ in range(SAMPLES_A_RUN):
                time.sleep(seconds / UPKEEP_RUNS / SAMPLES_A_RUN)
                memory.append(host.megabytes("VmRSS"))
            progress(f"{name}: {memory[-1]:,.0f} MB, at most {max(memory[-SAMPLES_A_RUN:]):,.0f}")
        results = [client.result() for client in clients]
        status = host.settle()
        jobs = Counter(job["name"] for job in host.call("jobs.list", limit=100_000)["jobs"] if job["state"] == "done")
    times = {method: [each for result in results for each in result[method]] for method in results[0]}
    for method, values in times.items():
        progress(f"{method}: {len(values):,} calls, {spread(values)}, worst {max(values):,.0f} ms")

    result = Table(["Trial", "Result"], faults=[f"The host has a problem: {each}" for each in status["problems"]])
    length = f"{seconds / 60:.3g} minutes" if seconds >= 120 else f"{seconds:g} s"
    trial = (
        f"{CLIENTS} clients for {length} on {count:,} messages, "
        f"with decay, merging or a backup every {seconds / UPKEEP_RUNS:g} s"
    )
    calls = (
        f"No error in {sum(map(len, times.values())):,} calls. "  # a client's error has ended the run
        f"Recall: {spread(times['pre_llm_call'])}. Storing a turn: {spread(times['post_llm_call'])}"
    )
    result.rows.append([trial, calls])
    added = [f"{status['counts'][key] - before[key]:,} {name}" for key, name in ADDED.items()]
    growth = (
        f"{memory[0]:,.0f} MB at the start, {memory[len(memory) // 2]:,.0f} MB halfway, "
        f"{memory[-1]:,.0f} MB at the end and {max(memory):,.0f} MB at its highest, "
        f"which is {ratio(max(memory), memory[0], 2)} the start, "
        f"while {', '.join(added[:-1])} and {added[-1]} were added"
    )
    result.rows.append(["Memory in that run", growth])
    result.notes.append(f"Jobs finished: {', '.join(f'{name} {done:,}' for name, done in sorted(jobs.items()))}.")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--pause", type=float, default=PAUSE, help="a client's mean seconds between turns")
    args = parser.parse_args()
    report(table(args.messages, args.seconds, args.pause))


if __name__ == "__main__":
    main()
