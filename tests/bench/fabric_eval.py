#!/usr/bin/env python3
"""Time the fabric's tools and its scans on a small and a large folder of made-up entries, served side by side.

docs/benchmarks.md describes the data.
"""

from __future__ import annotations

import argparse
import contextlib
import ctypes
import itertools
import os
import random
import struct
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from host import NO_MODEL, Host, Json, Settings, add_settings_options, chosen_settings, has_model, require_hybrid
from synthetic import AGENTS, content_words, make_entries, write_entry
from table import Table, progress, ratio, report

CALLS = 200
OUTSIDE_WRITES = 10
IN_OPEN, IN_Q_OVERFLOW = 0x20, 0x4000


class Opens:
    """Counts the times that any process opens an entry."""

    def __init__(self, folder: Path) -> None:
        libc = ctypes.CDLL(None, use_errno=True)
        self._queue = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        for watched in (folder, folder / "cold"):
            if libc.inotify_add_watch(self._queue, bytes(watched), IN_OPEN) < 0:
                raise OSError(ctypes.get_errno(), f"cannot watch {watched}")

    def take(self) -> str:
        """The count since the last time, with a plus if the kernel's queue was too short for all."""
        count, more = 0, ""
        with contextlib.suppress(BlockingIOError):
            while events := os.read(self._queue, 1 << 16):
                while events:
                    _, mask, _, length = struct.unpack_from("iIII", events)
                    count += events[16 : 16 + length].rstrip(b"\0").endswith(b".md")
                    more = "+" if mask & IN_Q_OVERFLOW else more
                    events = events[16 + length :]
        return f"{count}{more}"

    def close(self) -> None:
        os.close(self._queue)


def seconds(action: Callable[..., object], *args: object) -> float:
    start = time.perf_counter()
    action(*args)
    return time.perf_counter() - start


class Fabric:
    """A host with a folder of entries, and the figures taken on it."""

    def __init__(self, host: Host, count: int, calls: int) -> None:
        self.host = host
        self.count = count
        self.folder = host.scratch / "fabric"
        self.figures: dict[str, str] = {}
        self.opens: dict[str, str] = {}
        self.times: dict[str, list[float]] = {"fabric_recall": [], "fabric_pending": [], "fabric_brief": []}
        self.found: list[bool] = []
        rng = random.Random(1)
        self.entries = list(make_entries(count, rng))
        (self.folder / "cold").mkdir(parents=True)
        for fields, body in self.entries:
            write_entry(self.folder, fields, body)
        self.cases = [
            (" ".join(rng.sample(content_words(body.splitlines()[-1]), 6)), fields["id"])
            for fields, body in rng.choices(self.entries, k=calls)
        ]
        host.run("config", "set", "fabric.path", str(self.folder))

    def first_scan(self, settings: Settings) -> None:
        start = time.perf_counter()
        self.host.start()
        while (status := self.host.call("status"))["counts"]["fabric_entries"] < self.count:
            if time.perf_counter() - start > 600:
                raise SystemExit(f"the scan does not end: {status}")
            time.sleep(0.02)
        self.figures["The first scan, until found by keyword"] = f"{time.perf_counter() - start:.1f} s"
        require_hybrid(settings, self.host.settle())
        progress(f"{self.count:,} entries: settled after {time.perf_counter() - start:.1f} s")

    def tool(self, name: str, agent: str = "mason", **arguments: object) -> Json:
        reply = self.host.call("tools.call", name=name, arguments=arguments, scope={"agent": agent}, session_id="s")
        if "error" in reply:
            raise SystemExit(f"{name}: {reply['error']}")
        return reply

    def time_calls(self, first: int, last: int) -> None:
        for (query, entry_id), agent in zip(self.cases[first:last], itertools.cycle(list(AGENTS)[:2])):
            for name, times in self.times.items():
                arguments = {"query": query} if name == "fabric_recall" else {}
                start = time.perf_counter()
                reply = self.tool(name, agent, **arguments)
                times.append((time.perf_counter() - start) * 1000)
                if arguments:
                    self.found.append(any(entry["id"] == entry_id for entry in reply["entries"]))

    def rescan(self) -> None:
        self.host.call("jobs.run", name="rescan")
        while self.host.call("status")["jobs"]["pending"]:
            time.sleep(0.002)

    def write_and_recall(self, number: int) -> None:
        word = f"latecomer{number}"
        write_entry(self.folder, self.entries[-1][0] | {"id": f"{number:08}", "summary": word}, f"About {word}.")
        deadline = time.monotonic() + 60
        while not any(entry["summary"] == word for entry in self.tool("fabric_recall", query=word)["entries"]):
            if time.monotonic() > deadline:
                raise SystemExit("an outside write was never recalled")


def measure(sizes: list[int], calls: int, settings: Settings) -> list[Fabric]:
    with contextlib.ExitStack() as stack:
        fabrics = [Fabric(stack.enter_context(Host(settings)), count, calls) for count in sizes]
        watches = [stack.enter_context(contextlib.closing(Opens(fabric.folder))) for fabric in fabrics]

        def note_opens(cause: str) -> None:
            for fabric, watch in zip(fabrics, watches, strict=True):
                fabric.opens[cause] = watch.take()

        for fabric in fabrics:
            fabric.first_scan(settings)
        note_opens("the first scan")
        # The hosts take turns, ten rounds at a time, so that a busy machine slows them alike.
        for first, fabric in itertools.product(range(0, calls, 10), fabrics):
            fabric.time_calls(first, first + 10)
        note_opens("the calls")
        for fabric in fabrics:
            progress(f"{fabric.count:,} entries: {fabric.tool('fabric_pending')['total']} items pending")
            fabric.figures["A rescan with no change"] = f"{1000 * seconds(fabric.rescan):.0f} ms"
        note_opens("the rescan")
        for fabric in fabrics:
            waits = [seconds(fabric.write_and_recall, number) for number in range(OUTSIDE_WRITES)]
            fabric.figures["From another program's write to its recall"] = f"{1000 * median(waits):.0f} ms"
    return fabrics


def table(sizes: list[int], settings: Settings, calls: int = CALLS) -> Table:
    """Only the first row is with the model, if the settings have one."""
    result = Table(["", *(f"{count:,} entries" for count in sizes), "Ratio"])

    def add_times(name: str, fabrics: list[Fabric], tool: str, decimals: int) -> None:
        few, many = (median(fabric.times[tool]) for fabric in fabrics)
        result.add(name, f"{few:.{decimals}f} ms", f"{many:.{decimals}f} ms", ratio(many, few))

    small, large = keyword = measure(sizes, calls, settings | NO_MODEL)
    hybrid = measure(sizes, calls, settings) if has_model(settings) else []
    if hybrid:
        add_times("`fabric_recall`, hybrid", hybrid, "fabric_recall", 1)
    for tool in small.times:
        add_times(f"`{tool}`, keyword" if tool == "fabric_recall" else f"`{tool}`", keyword, tool, 2)
    result.rows += [[name, figure, large.figures[name], ""] for name, figure in small.figures.items()]
    for level, fabrics in (("By keyword", keyword), ("With the model", hybrid)):
        if fabrics:
            found = " and ".join(f"{mean(fabric.found):.2f}" for fabric in fabrics)
            opens = (f"{' and '.join(fabric.opens[cause] for fabric in fabrics)} by {cause}" for cause in small.opens)
            result.notes.append(f"{level}, recall found {found} of the entries. Files opened: {', '.join(opens)}.")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--entries", type=int, nargs=2, default=[2000, 20_000], metavar=("FEW", "MANY"))
    parser.add_argument("--calls", type=int, default=CALLS, help="of each tool, on each folder")
    add_settings_options(parser)
    args = parser.parse_args()
    report(table(args.entries, chosen_settings(args), args.calls))


if __name__ == "__main__":
    main()
