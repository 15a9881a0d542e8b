#!/usr/bin/env python3
"""Measure the rate and the peak memory of `memoryctl import`, on each kind of history.

docs/benchmarks.md describes the data.
"""

import contextlib
import json
import random
import sqlite3
import subprocess
import time
import zipfile
from pathlib import Path

from host import NO_MODEL, Host
from synthetic import make_messages

JOB_RUNS = 5000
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
    prompt = " ".join(texts[:1000])[:JOB_PROMPT_BYTES]
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT)")
        db.execute(
            "CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT, timestamp)"
        )
        add = "INSERT INTO messages VALUES (NULL, ?, ?, ?, 1.7e9)"
        db.executemany("INSERT INTO sessions VALUES (?, 'cron')", ((f"job{i}",) for i in range(JOB_RUNS)))
        db.executemany(add, ((f"job{i}", "user", prompt) for i in range(JOB_RUNS)))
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


def measure(host: Host, path: Path, count: int) -> None:
    start = time.perf_counter()
    peak = "?"
    with subprocess.Popen(host.command("import", str(path)), stderr=subprocess.DEVNULL) as process:
        # From /proc, since a child's rusage starts at the size of the Python that forked it.
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = next((line.split(":")[1].strip() for line in status if line.startswith("VmHWM")), peak)
            time.sleep(0.05)
    if process.returncode:
        raise SystemExit("the import failed")
    seconds = time.perf_counter() - start
    stored = (host.home / "memory.db").stat().st_size
    print(
        f"{path.name}: {count} messages, {path.stat().st_size / 1e6:.0f} MB, in {seconds:.1f} s: "
        f"{count / seconds:.0f} a second, peak memory {peak}, stored in {stored / 1e6:.0f} MB"
    )


def main() -> None:
    texts = make_messages(400_000, random.Random(1))
    for count in (100_000, len(texts)):
        with Host(NO_MODEL) as host:
            write_export(host.scratch / "export.jsonl", texts[:count])
            measure(host, host.scratch / "export.jsonl", count)
    with Host(NO_MODEL) as host:
        write_state_db(host.scratch / "state.db", texts[:155_000])
        measure(host, host.scratch / "state.db", 155_000 + JOB_RUNS)
    with Host(NO_MODEL) as host:
        write_chatgpt_zip(host.scratch / "chatgpt.zip", texts)
        measure(host, host.scratch / "chatgpt.zip", len(texts))
    with Host(NO_MODEL) as host:
        write_claude_code_transcript(host.scratch / "claude-code.jsonl", texts[:100_000])
        measure(host, host.scratch / "claude-code.jsonl", 100_000)


if __name__ == "__main__":
    main()
