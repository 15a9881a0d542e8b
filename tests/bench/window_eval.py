#!/usr/bin/env python3
"""Fill a home with made-up messages and facts, and time the window on it. It needs a display, such as xvfb-run's.

docs/benchmarks.md describes the figures.
"""

import argparse
import itertools
import random
import re
import subprocess
import time
from dataclasses import dataclass

from host import NO_MODEL, Host, Message, built
from synthetic import content_words, fill_layers, make_messages
from table import Table, progress, report

LONG_SESSION = 5000
REPLY = "## {0}\n\n{0} **{0}**\n\n- {0}\n- `{0}`\n\n```python\nfor item in items:  # {0}\n    print(item, 42)\n```"

XVFB = ["xvfb-run", "--auto-servernum", "-s", "-screen 0 1280x720x24", "env", "QT_QPA_PLATFORM=xcb"]
# The start is timed from when the window manager is up.
UNDER_OPENBOX = 'openbox >&2 & sleep 2; bench=$1 home=$2; shift 2; exec "$bench" "$home" "$(date +%s.%N)" "$@"'
# A row has the longest of these stalls, as window-bench names them.
STALLS = {
    "Stall while opening, paging and jumping through the long session": "opening a session|paging and jumping",
    "Stall while scrolling, deleting and restoring all facts": r"opening the facts|scrolling \S+ facts|deleting all",
    "Stall while filtering and sorting them": "filtering and sorting",
    "Stall while going through entities": "listing the entities",
    "Stall on the Work Notes page": "opening the fabric|scrolling its timeline|searching it",
    "Stall while opening a wiki page of 200 KB": "opening the wiki",
    "Stall while typing in it": "typing in it",
    "Stall in the wiki's graph": "the graph",
    "Stall while going through the pages": "going through the pages",
    "Stall while 300 turns and recalls arrive": "300 turns",
}


@dataclass(frozen=True)
class Contents:
    messages: int = 1_000_000
    facts: int = 100_000
    entries: int = 20_000
    pages: int = 10_000


def measure(contents: Contents, *, own_display: bool) -> dict[str, str]:
    """window-bench's figures, by its names for them."""
    bench = str(built("window-bench"))
    count = contents.messages
    rng = random.Random(1)
    texts = make_messages(count, rng)
    first = time.time() - 30 * count
    rows: list[Message] = [(("user", "assistant")[i % 2], text, first + 30 * i) for i, text in enumerate(texts)]
    long = [
        (role, REPLY.format(text) if role == "assistant" else text, when) for role, text, when in rows[:LONG_SESSION]
    ]
    phrases = [" ".join(rng.sample(content_words(text), 2)) for text in rng.sample(texts, 8)]
    with Host(NO_MODEL) as host:
        short = (rows[i : i + 20] for i in range(LONG_SESSION, count, 20))
        host.import_sessions(itertools.chain([long], short), first_name="marathon")
        fill_layers(host, rng, facts=contents.facts, entries=contents.entries, pages=contents.pages)
        if contents.pages:
            (host.home / "wiki/index.md").write_text("\n\n".join(REPLY.format(text) for text in texts[:500])[:200_000])
        host.start()  # the first scans and curation, which a memory that grew over years has behind it
        host.settle()
        host.call("jobs.run", name="curate")
        host.settle()
        host.kill()
        if own_display:
            command = [*XVFB, "sh", "-c", UNDER_OPENBOX, "sh", bench, str(host.home), *phrases]
        else:
            command = [bench, str(host.home), str(time.time()), *phrases]
        figures = {}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout or []:
                progress(line.rstrip())
                name, _, figure = line.strip().rpartition("  ")
                figures[name.strip()] = figure
        if process.returncode:
            raise SystemExit(f"window-bench exited {process.returncode}")
        return figures


def table(contents: Contents, *, own_display: bool = False) -> Table:
    figures = measure(contents, own_display=own_display)

    def take(pattern: str) -> list[str]:
        return [figures.pop(name) for name in list(figures) if re.match(pattern, name)]

    def keys(pattern: str) -> str:
        return "".join(re.sub(r"median |p95 |worst ", "", figure) for figure in take(pattern))

    cells = {
        "From process start to a conversation on screen": "".join(take("from process start")),
        "Key to results: median, p95, worst": keys("key to results, with the index"),
        "The same while the index loads": keys("key to results, while the index"),
        "Key to facts": keys("key to facts"),
        "Stall while typing a search": "{}; {} while the index loads".format(
            *take("longest stall: typing with"), *take("longest stall: typing while")
        ),
    }
    for name, pattern in STALLS.items():
        cells[name] = max(take(f"longest stall: ({pattern})"), key=lambda figure: int(figure.split()[0]), default="")
    idle = " and ".join(figure.split()[0] for figure in take("idle on"))
    cells["Idle for two minutes, on Overview and on Sessions"] = f"{idle} of a core"
    # An empty layer has no figures, and one that has no row here keeps its own name.
    return Table(["Measure", "Figure"], [[name, figure] for name, figure in (cells | figures).items() if figure])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--messages", type=int, default=Contents.messages)
    parser.add_argument("--facts", type=int, default=Contents.facts)
    parser.add_argument("--entries", type=int, default=Contents.entries)
    parser.add_argument("--pages", type=int, default=Contents.pages)
    args = parser.parse_args()
    report(table(Contents(args.messages, args.facts, args.entries, args.pages)))


if __name__ == "__main__":
    main()
