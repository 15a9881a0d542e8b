#!/usr/bin/env python3
"""Measure the rate and the peak memory of `memoryctl import`, on each kind of history.

docs/benchmarks.md describes the data.
"""

import argparse
import contextlib
import json
import random
import sqlite3
import subprocess
import time
import zipfile
from pathlib import Path

from host import NO_MODEL, Host, megabytes
from synthetic import make_messages
from table import Table, report

MESSAGES_A_JOB_RUN = 31
JOB_PROMPT_BYTES = 170_000


def write_export(path: Path, texts: list[str]) -> None:
    with path.open("w", encoding="utf-8") as out:
        for first in range(0, len(texts), 20):
            rows = [
                {"role": ("user", "assistant")[i % 2], "content": text, "timestamp": 1.7e9 + first + i}
                for i, text in enumerate(texts[first : first + 20])
            ]
            print(json.dumps({"id": f"s{first}", "source": "cli", "messages": rows}), file=out)


def write_state_db(path: Path, texts: list[str]) -> None:
    runs = len(texts) // MESSAGES_A_JOB_RUN
    prompt = " ".join(texts[:1000])[:JOB_PROMPT_BYTES]
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT)")
        db.execute(
            "CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT, timestamp)"
        )
        add = "INSERT INTO messages VALUES (NULL, ?, ?, ?, 1.7e9)"
        db.executemany("INSERT INTO sessions VALUES (?, 'cron')", ((f"job{i}",) for i in range(runs)))
        db.executemany(add, ((f"job{i}", "user", prompt) for i in range(runs)))
        db.executemany("INSERT INTO sessions VALUES (?, 'cli')", ((f"s{i}",) for i in range(len(texts) // 20)))
        db.executemany(add, ((f"s{i // 20}", ("user", "assistant")[i % 2], text) for i, text in enumerate(texts)))


def write_chatgpt_zip(path: Path, texts: list[str]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("conversations.json", "w") as out:
        for first in range(0, len(texts), 20):
            mapping = {
                str(i): {
                    "parent": str(i - 1),
                    "message": {
                        "author": {"role": ("user", "assistant")[i % 2]},
                        "create_time": 1.7e9 + first + i,
                        "content": {"content_type": "text", "parts": [text]},
                        "metadata": {"search_results": [{"snippet": text}] * 8},
                    },
                }
                for i, text in enumerate(texts[first : first + 20])
            }
            chat = {"id": f"c{first}", "current_node": "19", "mapping": mapping}
            out.write((b"," if first else b"[") + json.dumps(chat).encode())
        out.write(b"]")


def write_claude_code_transcript(path: Path, texts: list[str]) -> None:
    with path.open("w", encoding="utf-8") as out:
        for i, text in enumerate(texts):
            result = [{"type": "tool_result", "content": " ".join(texts[max(i - 60, 0) : i])}]
            role, content = (("user", text), ("user", result), ("assistant", text))[i % 3]
            line = {"type": role, "uuid": f"u{i}", "parentUuid": f"u{i - 1}", "sessionId": "s", "timestamp": 1.7e9 + i}
            print(json.dumps(line | {"message": {"content": content}, "toolUseResult": content}), file=out)


def size_of(path: Path) -> str:
    if path.suffix != ".zip":
        return f"{path.stat().st_size / 1e6:,.0f} MB"
    with zipfile.ZipFile(path) as archive:
        return f"{sum(member.file_size for member in archive.infolist()) / 1e6:,.0f} MB unpacked"


def measure(host: Host, path: Path, count: int) -> list[str]:
    start = time.perf_counter()
    peak = 0.0
    with subprocess.Popen(
        host.command("import", str(path)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        # From /proc, since a child's rusage starts at the size of the Python that forked it.
        while process.poll() is None:
            peak = megabytes(process.pid, "VmHWM") or peak
            time.sleep(0.05)
    if process.returncode:
        raise SystemExit("the import failed")
    seconds = time.perf_counter() - start
    stored = (host.home / "memory.db").stat().st_size / 1e6
    return [
        f"{count:,}",
        f"{seconds:.1f} s",
        f"{round(count / seconds, -2):,.0f}",
        f"{peak:,.0f} MB",
        f"{stored:,.0f} MB",
    ]


def table(most: int) -> Table:
    """The largest files have `most` messages, and the others are in proportion."""
    texts = make_messages(most, random.Random(1))
    in_state_db = most // 1600 * 20 * MESSAGES_A_JOB_RUN  # in whole sessions
    files = [
        ("Export", "export.jsonl", write_export, most // 4, 0),
        ("Export", "export.jsonl", write_export, most, 0),
        ("`state.db`", "state.db", write_state_db, in_state_db, in_state_db // MESSAGES_A_JOB_RUN),
        ("ChatGPT's zip", "chatgpt.zip", write_chatgpt_zip, most, 0),
        ("A Claude Code transcript", "claude-code.jsonl", write_claude_code_transcript, most // 4, 0),
    ]
    result = Table(["File", "Messages", "Time", "Messages a second", "Peak memory", "Stored in"])
    for kind, name, write, count, job_runs in files:
        with Host(NO_MODEL) as host:
            path = host.scratch / name
            write(path, texts[:count])
            result.add(f"{kind}, {size_of(path)}", *measure(host, path, count + job_runs))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--messages", type=int, default=400_000, help="in the largest files")
    args = parser.parse_args()
    if args.messages < 1600 or args.messages % 20:
        parser.error("--messages must be a multiple of 20, and at least 1600")
    report(table(args.messages))


if __name__ == "__main__":
    main()
