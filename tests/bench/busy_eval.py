#!/usr/bin/env python3
"""Time the recall hook, over the socket, on an idle host, during an import, and while the import is embedded.

The store starts with speed_eval's messages and the memories of paraphrased.json, whose prompts are asked in turn, with
a pause of 20 ms after each. The import adds more of speed_eval's messages.
"""

from __future__ import annotations

import argparse
import itertools
import json
import random
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median, quantiles

from host import Host, Message, Settings, add_settings_options, chosen_settings, has_model, require_hybrid
from import_eval import write_export
from recall_eval import DATA
from synthetic import make_messages
from table import Table, ratio, report

STORED = 3000
PAUSE_SECONDS = 0.02
FEWEST_HOOKS = 20  # for a p95


@dataclass
class Phase:
    milliseconds: list[float] = field(default_factory=list)
    hybrid: list[bool] = field(default_factory=list)
    seconds: float = 0
    embedded: int = 0

    @property
    def p50(self) -> float:
        return median(self.milliseconds)

    @property
    def p95(self) -> float:
        return quantiles(self.milliseconds, n=20, method="inclusive")[-1]


def meaning(host: Host, count: str) -> int:
    """How many passages are `embedded`, or `waiting` to be."""
    return int(host.call("status").get("meaning", {}).get(count, 0))


def for_seconds(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def ask(host: Host, prompts: Iterator[tuple[int, str]], going_on: Callable[[], bool]) -> Phase:
    phase = Phase()
    embedded, began = meaning(host, "embedded"), time.perf_counter()
    while going_on():
        number, prompt = next(prompts)
        start = time.perf_counter()
        # Numbered, so that no cache of prompts can spare the host an embedding.
        reply = host.call("pre_llm_call", session_id=f"asking-{number}", user_message=f"{number}: {prompt}")
        phase.milliseconds.append((time.perf_counter() - start) * 1000)
        phase.hybrid.append(host.call("traces.get", trace_id=reply["trace_id"])["search_level"] == "hybrid")
        time.sleep(PAUSE_SECONDS)
    phase.seconds = time.perf_counter() - began
    phase.embedded = meaning(host, "embedded") - embedded
    return phase


def add_row(table: Table, name: str, phase: Phase, idle: Phase) -> None:
    if min(len(phase.milliseconds), len(idle.milliseconds)) < FEWEST_HOOKS:
        table.add(name, "too short to measure", "", "")
    else:
        table.add(
            name, f"{phase.p50:.1f} ms", f"{phase.p95:.1f} ms", "" if phase is idle else ratio(phase.p95, idle.p95)
        )


def table(settings: Settings, messages: int, seconds: float, stored: int = STORED) -> Table:
    result = Table(["", "Median", "p95", "Ratio to idle p95"])
    cases = json.loads((DATA / "paraphrased.json").read_text(encoding="utf-8"))["cases"]
    prompts = enumerate(itertools.cycle(case["prompt"] for case in cases), 1)
    texts = make_messages(stored + messages, random.Random(1))
    rows: list[Message] = [(("user", "assistant")[i % 2], texts[i], 1.6e9 + 30 * i) for i in range(stored)]
    told: list[list[Message]] = [[("user", case["memory"], 1.6e9)] for case in cases]

    with Host(settings) as host:
        host.import_sessions(told + [rows[i : i + 20] for i in range(0, len(rows), 20)])
        export = host.scratch / "more.jsonl"
        write_export(export, texts[stored:])
        host.start()
        require_hybrid(settings, host.settle())
        ask(host, prompts, for_seconds(1))  # a slow start would raise the idle figure, and flatter the ratios
        idle = ask(host, prompts, for_seconds(seconds))
        add_row(result, "Idle", idle, idle)

        with subprocess.Popen(host.command("import", str(export)), stderr=subprocess.DEVNULL) as process:
            importing = ask(host, prompts, lambda: process.poll() is None)
        if process.returncode:
            raise SystemExit("the import failed")
        add_row(result, "Importing and embedding" if has_model(settings) else "Importing", importing, idle)
        hybrid = idle.hybrid + importing.hybrid

        if meaning(host, "waiting"):
            embedding = ask(host, prompts, for_seconds(seconds))
            rate = embedding.embedded / embedding.seconds
            add_row(result, f"Embedding, {rate:,.0f} passages a second", embedding, idle)
            hybrid += embedding.hybrid
        if has_model(settings) and not meaning(host, "waiting"):
            result.notes.append("Embedding ended before its phase did: give more --messages or fewer --seconds.")
    result.notes.append(f"{sum(hybrid):,} of {len(hybrid):,} prompts were answered at the hybrid level.")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stored", type=int, default=STORED, help="messages in the idle store")
    parser.add_argument("--messages", type=int, default=100_000, help="messages to import")
    parser.add_argument("--seconds", type=float, default=20, help="the length of the first and the last phase")
    add_settings_options(parser)
    args = parser.parse_args()
    report(table(chosen_settings(args), args.messages, args.seconds, args.stored))


if __name__ == "__main__":
    main()
