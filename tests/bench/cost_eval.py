#!/usr/bin/env python3
"""Time this build beside another on real text: all the working chats in one store, with their questions as prompts.

The recall hook is timed over the socket, in three passes over the prompts. The first is also given alone, since a cache
could serve the others. Whole processes are timed against the running host. The other build's `recall` command stands
in for its `hook` command, which version 0.1.0 does not have.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import time
import uuid
from functools import partial
from pathlib import Path

import histories
from host import Host, require_hybrid
from recall_eval import Sessions
from table import Table, progress, ratio, report
from timing import Ask, Timing, take_turns

PASSES = 3
PROCESSES = 30


def seconds_to_settle(host: Host, sessions: Sessions) -> float:
    export = host.write_export(sessions)
    start = time.perf_counter()
    host.run("import", str(export))
    host.start()
    require_hybrid({}, host.settle())
    return time.perf_counter() - start


def hook_process(host: Host, prompt: str) -> str:
    event = {
        "hook_event_name": "UserPromptSubmit",
        "session_id": str(uuid.uuid4()),
        "prompt_id": str(uuid.uuid4()),
        "cwd": str(host.scratch),
        "prompt": prompt,
    }
    output = json.loads(host.run("hook", "claude-code", stdin=json.dumps(event)))
    # It exits 0 whatever happens, and a hook that gives up is a quick one.
    if "systemMessage" in output:
        raise SystemExit(f"the hook failed: {output['systemMessage']}")
    return str(output.get("hookSpecificOutput", {}).get("additionalContext", ""))


def time_answers(systems: list[Ask], prompts: list[str]) -> list[Timing]:
    timings = take_turns(systems, prompts)
    if not all(any(timing.answers) for timing in timings):
        raise SystemExit("a build recalled nothing for any prompt")
    return timings


def table(folder: Path, released: Path | None) -> Table:
    chats = histories.working_chats(folder)
    sessions = [session for chat in chats for session in chat.sessions]
    prompts = [case.prompt for chat in chats for case in chat.cases]
    if len(prompts) < 2:
        raise SystemExit(f"{folder} has no working chats with questions")
    with Host() as host:  # or the first build alone would wait for the model's download and the disk
        host.start()
        require_hybrid({}, host.settle())

    with contextlib.ExitStack() as stack:
        hosts = [stack.enter_context(Host(program=program)) for program in ([None, released] if released else [None])]
        progress("importing and embedding")
        settled = [seconds_to_settle(host, sessions) for host in hosts]
        progress("timing")
        passes = time_answers([host.recall for host in hosts], prompts * PASSES)
        first = [Timing(timing.milliseconds[: len(prompts)]) for timing in passes]
        # Numbered, so that no cache of prompts can spare the host an embedding.
        numbered = [f"{number}: {prompt}" for number, prompt in enumerate(prompts[:PROCESSES] * 2)]
        half = len(numbered) // 2
        commands: list[Ask] = [partial(host.run, "recall") for host in hosts]
        recalls = time_answers(commands, numbered[:half])
        hooks = time_answers([partial(hook_process, hosts[0]), *commands[1:]], numbered[half:])
        peaks = [host.megabytes("VmHWM") for host in hosts]
        version = hosts[-1].run("--version").split()[-1]

    rows = [
        ("From the import's start until nothing is pending", "{:.1f} s", settled),
        ("Recall hook, first pass: median", "{:.1f} ms", [timing.p50 for timing in first]),
        ("Recall hook, first pass: p95", "{:.1f} ms", [timing.p95 for timing in first]),
        (f"Recall hook, {PASSES} passes: median", "{:.1f} ms", [timing.p50 for timing in passes]),
        (f"Recall hook, {PASSES} passes: p95", "{:.1f} ms", [timing.p95 for timing in passes]),
        ("A whole `memoryctl recall`: median", "{:.1f} ms", [timing.p50 for timing in recalls]),
        ("A whole `memoryctl hook claude-code`: median", "{:.1f} ms", [timing.p50 for timing in hooks]),
        ("The host's peak memory", "{:,.0f} MB", peaks),
    ]
    result = Table(["", "This build", *([f"Version {version}", "Ratio"] if released else [])])
    for name, form, values in rows:
        result.rows.append([name, *map(form.format, values), *(ratio(other, values[0], 2) for other in values[1:])])
    result.notes.append(f"{len(chats)} chats, {sum(map(len, sessions)):,} messages and {len(prompts)} prompts.")
    if released:
        result.notes.append("A ratio above 1 favours this build. Its `hook` is set beside the other's `recall`.")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("working_chats", type=Path, help="a folder of BEAM chats")
    parser.add_argument("--released", type=Path, metavar="MEMORYCTL", help="the other build")
    args = parser.parse_args()
    report(table(args.working_chats, args.released))


if __name__ == "__main__":
    main()
