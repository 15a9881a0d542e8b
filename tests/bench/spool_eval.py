#!/usr/bin/env python3
"""Time the Hermes plugin's spool with a backlog, as a ratio to an empty spool in the same run.

The spools take turns, so that a busy disk slows all alike. Then one huge turn is cut, masked and spooled at several
sizes. Needs no host, and about 500 MB of temporary space.
"""

from __future__ import annotations

import argparse
import importlib
import sys
import tempfile
import time
import types
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from table import Table, report

RESOURCES = Path(__file__).absolute().parents[2] / "resources"
TURN = {"session_id": "s1", "user_message": "Where is the key? " * 10, "assistant_response": "Under the fern. " * 50}
PROSE = "The deploy failed again, so check the token cache and the password prompt at https://example.org/docs.\n"


def plugin_module(name: str) -> Any:
    """Import a part of the plugin without its __init__, which needs Hermes."""
    package = sys.modules.setdefault("memoryos", types.ModuleType("memoryos"))
    package.__path__ = [str(RESOURCES / "hermes-plugin")]
    return importlib.import_module(f"memoryos.{name}")


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def filled_spool(folder: Path, waiting: int) -> Any:
    folder.mkdir(parents=True)
    content = plugin_module("wire").encode({"method": "post_llm_call", "params": TURN})
    for number in range(waiting):
        (folder / f"{number:020d}-0123456789ab.json").write_bytes(content)
    return plugin_module("spool").Spool(folder)


def append(spool: Any) -> None:
    spool.is_empty()
    spool.append("post_llm_call", TURN)


def take(spool: Any) -> None:
    entry = spool.oldest()
    spool.read(entry)
    spool.remove(entry)


def time_backlogs(root: Path, backlogs: list[int], rounds: int) -> Table:
    spools = {waiting: filled_spool(root / str(waiting) / "spool", waiting) for waiting in [0, *backlogs]}
    rebuilds = {waiting: seconds(spool.oldest) for waiting, spool in spools.items()}
    times: dict[tuple[object, int], list[float]] = {(step, n): [] for step in (append, take) for n in spools}
    # In batches, since the first append to an empty spool also creates its index, which would flatter the ratio.
    for _ in range(rounds // 10):
        for step in (append, take):
            for _ in range(10):
                for waiting, spool in spools.items():
                    times[step, waiting].append(seconds(partial(step, spool)))
    table = Table(["Waiting", "Append, ms", "Ratio", "Take one, ms", "Ratio", "Rebuilding the index, ms"])
    for waiting in spools:
        cells = []
        for step in (append, take):
            took = median(times[step, waiting])
            cells += [f"{1000 * took:.2f}", f"{took / median(times[step, 0]):.2f}"]
        table.rows.append([f"{waiting:,}", *cells, f"{1000 * rebuilds[waiting]:.0f}"])
    return table


def time_huge_turns(root: Path) -> Table:
    wire, spool = plugin_module("wire"), filled_spool(root / "huge" / "spool", 0)
    masker = plugin_module("masking").Masker(RESOURCES / "secret-rules.json")

    def keep(text: str) -> None:
        fitted = wire.fit({"user_message": text})["user_message"]
        spool.append("post_llm_call", wire.fit({"user_message": masker.mask(fitted)}))

    took = {size: seconds(partial(keep, PROSE * (size * 10**6 // len(PROSE)))) for size in (1, 10, 50)}
    rows = [[str(size), f"{spent:.2f}", f"{spent / size / took[1]:.2f}"] for size, spent in took.items()]
    return Table(["One turn, MB", "Seconds", "Per MB, as a ratio to 1 MB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waiting", type=int, nargs="+", default=[10_000, 100_000], help="sizes of backlog")
    parser.add_argument("--rounds", type=int, default=300, help="appends to time at each size, at least 10")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="mos-spool-") as root:
        report(time_backlogs(Path(root), options.waiting, max(10, options.rounds)))
        report(time_huge_turns(Path(root)))


if __name__ == "__main__":
    main()
