#!/usr/bin/env python3
"""Fill a home with made-up messages and facts, and time the window on it. It needs a display, such as xvfb-run's.

docs/benchmarks.md describes the figures.
"""

import argparse
import itertools
import random
import subprocess
import time
from pathlib import Path

from host import NO_MODEL, Host, Message, memoryctl
from synthetic import content_words, fill_layers, make_messages

LONG_SESSION = 5000
REPLY = "## {0}\n\n{0} **{0}**\n\n- {0}\n- `{0}`\n\n```python\nfor item in items:  # {0}\n    print(item, 42)\n```"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--facts", type=int, default=100_000)
    parser.add_argument("--entries", type=int, default=20_000)
    parser.add_argument("--pages", type=int, default=10_000)
    args = parser.parse_args()
    count = args.messages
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
        fill_layers(host, rng, facts=args.facts, entries=args.entries, pages=args.pages)
        if args.pages:
            (host.home / "wiki/index.md").write_text("\n\n".join(REPLY.format(text) for text in texts[:500])[:200_000])
        host.start()  # the first scans and curation, which a memory that grew over years has behind it
        host.settle()
        host.call("jobs.run", name="curate")
        host.settle()
        host.kill()
        bench = Path(memoryctl()).with_name("window-bench")
        subprocess.run([bench, host.home, str(time.time()), *phrases], check=True)


if __name__ == "__main__":
    main()
