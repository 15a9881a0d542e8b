#!/usr/bin/env python3
"""Give a host awkward input at a size and at ten times that, while another client's hooks go on.

Linear work takes about ten times as long at the larger size. Each run has a fresh host, with recall by keyword.
"""

from __future__ import annotations

import base64
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from host import NO_MODEL, Connection, Host
from table import Table, ratio, report

Work = Callable[[], object]


@dataclass
class Run:
    seconds: float
    longest_hook: float
    peak_mb: float


def turn_of(make_text: Callable[[int], str]) -> Callable[[Host, int], Work]:
    def prepare(host: Host, size: int) -> Work:
        said = {"session_id": "huge", "user_message": make_text(size)}

        def work() -> None:
            host.call("pre_llm_call", **said)
            host.call("post_llm_call", **said, assistant_response="I have read it.")
            host.call("on_session_end", session_id="huge")
            host.settle()

        return work

    return prepare


def repeated(piece: str) -> Callable[[int], str]:
    return lambda size: piece * (size // len(piece))


def encoded(size: int) -> str:
    return base64.b64encode(random.Random(1).randbytes(size * 3 // 4)).decode()


def log(size: int) -> str:
    return "".join(f"step {number:07d} of the build went well\n" for number in range(size // 36))


def heading_links(host: Host, count: int) -> Work:
    wiki = host.home / "wiki"
    wiki.mkdir(exist_ok=True)
    (wiki / "Long.md").write_text("".join(f"## Part {number}\n\nText.\n\n" for number in range(count)))
    (wiki / "Links.md").write_text("".join(f"- [[Long#Part {number}]]\n" for number in range(count)))
    host.call("jobs.run", name="rescan")
    host.settle()
    return lambda: host.call("wiki.lint")


CASES = [
    ("A turn of base64", turn_of(encoded), 1_000_000, "1 MB"),
    ("A turn that is a log", turn_of(log), 1_000_000, "1 MB"),
    ("A turn of compaction markers", turn_of(repeated("x\n[CONTEXT SUMMARY] ")), 400_000, "400 KB"),
    ('A turn of the word "password"', turn_of(repeated("password ")), 400_000, "400 KB"),
    ("Lint of links to headings", heading_links, 3_000, "3,000"),
]


def timed(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def measure(prepare: Callable[[Host, int], Work], size: int) -> Run:
    with Host(NO_MODEL) as host, ThreadPoolExecutor(1) as pool:
        host.start()
        other = Connection(host.socket_path)
        said = {"session_id": "other", "user_message": "Where is the bicycle pump?"}
        running = pool.submit(timed, prepare(host, size))
        waits: list[float] = []
        while not waits or not running.done():
            waits.append(timed(lambda: other.call("pre_llm_call", **said)))
            waits.append(timed(lambda: other.call("post_llm_call", **said, assistant_response="In the shed.")))
            time.sleep(0.05)
        return Run(running.result(), max(waits), host.megabytes("VmHWM"))


def table() -> Table:
    result = Table(
        [
            "Input",
            "Size",
            "Time",
            "At ten times the size",
            "The other client's longest wait",
            "Peak memory at both sizes",
        ]
    )
    for name, prepare, size, shown_size in CASES:
        usual, large = measure(prepare, size), measure(prepare, size * 10)
        result.add(
            name,
            shown_size,
            f"{usual.seconds:.2f} s",
            ratio(large.seconds, usual.seconds),
            f"{large.longest_hook * 1000:,.0f} ms",
            f"{usual.peak_mb:,.0f}; {large.peak_mb:,.0f} MB",
        )
    return result


def main() -> None:
    report(table())


if __name__ == "__main__":
    main()
