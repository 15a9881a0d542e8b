#!/usr/bin/env python3
"""Time the wiki's scans on a vault of made-up pages. docs/benchmarks.md describes the data."""

from __future__ import annotations

import argparse
import random
import time
from pathlib import Path
from statistics import median

from host import NO_MODEL, Host
from synthetic import write_vault
from table import Table, report

SAVES = 20


def wait_until_settled(host: Host) -> float:
    start = time.perf_counter()
    while host.call("status")["jobs"]["pending"]:
        time.sleep(0.01)
    return time.perf_counter() - start


def save_and_recall(host: Host, page: Path, word: str) -> float:
    start = time.perf_counter()
    page.write_text(f"{page.read_text()}\n## Late\n\nThe rack is called {word}.\n")
    while word not in host.recall(f"Which rack is called {word}?"):
        if time.perf_counter() - start > 60:
            raise SystemExit("a save was never recalled")
    return time.perf_counter() - start


def table(count: int) -> Table:
    result = Table(["Measure", "Figure"])
    with Host(NO_MODEL) as host:
        vault = host.scratch / "vault"
        write_vault(vault, count, random.Random(1))
        pages = sorted(vault.rglob("*.md"))
        host.run("config", "set", "wiki.path", str(vault))
        start = time.perf_counter()
        host.start()
        wait_until_settled(host)
        first_scan = time.perf_counter() - start
        counts = host.call("status")["counts"]
        megabytes = sum(page.stat().st_size for page in pages) / 1e6
        result.notes.append(f"{counts['wiki_pages']:,} pages: {counts['passages']:,} passages and {megabytes:.0f} MB.")
        result.add("The first scan, until found by keyword", f"{first_scan:.1f} s")
        host.call("jobs.run", name="rescan")
        result.add("A rescan by hash, with no change", f"{wait_until_settled(host):.2f} s")
        waits = [1000 * save_and_recall(host, page, f"latecomer{number}") for number, page in enumerate(pages[:SAVES])]
        result.add(
            "From another program's save to its recall",
            f"median {median(waits):.0f} ms, worst of {len(waits)}: {max(waits):.0f} ms",
        )
        host.run("config", "set", "wiki.curate", "on")
        curations = []
        for _ in range(2):
            host.call("jobs.run", name="curate")
            curations.append(f"{wait_until_settled(host):.1f} s")
        result.add("Curating it: the first time, and with nothing new", ", ".join(curations))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=10_000)
    args = parser.parse_args()
    report(table(args.pages))


if __name__ == "__main__":
    main()
