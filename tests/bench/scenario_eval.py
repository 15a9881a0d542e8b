#!/usr/bin/env python3
"""Play months of one person's projects through the hooks, then measure what each prompt has in view."""

from __future__ import annotations

import argparse
import json
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

import histories
from histories import DAY
from host import Host, Json, Levels, Settings, add_settings_options, chosen_level, chosen_settings, require_hybrid
from recall_eval import DATA
from table import Table, progress, report

SCENARIOS = sorted(DATA.glob("scenario-*.json"))
SHARES = {
    "needs met": "Needs met",
    "direct": "A direct question",
    "implicit_rule": "A rule that the request does not name",
    "project": "This project's value",
    "changed": "A value that has changed",
    "other_language": "In the second language",
    "followup": "A follow-up",
    "resume": "Where the work was left",
    "time": "A day or a span",
    "misleading": "Misled",
    "silent": "Silent where nothing is needed",
}
LENGTHS = {"block's length": "Characters in a block", "opening's length": "Characters in the opening"}
Scores = dict[str, list[float]]  # for each row, one for each prompt that counts in it
ITEM = re.compile(r"^(?P<label>[^\n“]*)“(?P<text>.*(?:\n .*)*)", re.MULTILINE)


class Session:
    """One of an agent's sessions, and all that it has been given."""

    def __init__(self, host: Host, name: str, project: str | None, profile: str = "default") -> None:
        self._host = host
        self._params = {"session_id": name, "platform": "cli", "scope": {"profile": profile, "project": project or ""}}
        self.given: list[str] = [host.call("on_session_start", client="hermes", **self._params)["context"]]

    def ask(self, prompt: str) -> str:
        self.given.append(self._host.call("pre_llm_call", user_message=prompt, **self._params)["context"])
        return self.given[-1]

    def play(self, turns: list[Json], start: float) -> None:
        for second, turn in enumerate(turns):
            self.ask(turn["user"])
            said = {"user_message": turn["user"], "assistant_response": turn["assistant"]}
            self._host.call("post_llm_call", timestamp=start + second, **said, **self._params)

    def end(self) -> None:
        self._host.call("on_session_end", **self._params)


def live_through(host: Host, scenario: Json, chats: list[histories.Talk], profile: str = "default") -> None:
    now = time.time()
    if chats:
        spread = [now - 90 * DAY * (1 - number / len(chats)) - DAY / 2 for number in range(len(chats))]
        timed = [[(*said, start + i) for i, said in enumerate(chat)] for start, chat in zip(spread, chats, strict=True)]
        host.import_sessions(timed, profile=profile)
    for each in scenario["sessions"]:
        session = Session(host, each["id"], each["project"], profile)
        session.play(each["turns"], now - each["days_ago"] * DAY)
        session.end()
        host.settle()


def has_all(text: str, wanted: list[str]) -> bool:
    return all(each.lower() in text.lower() for each in wanted)


def misleads(text: str, case: Json) -> bool:
    """Whether an item holds a trap, and neither a warning in its label nor the right value beside it."""
    return any(
        any(has_all(item["text"], [trap]) for trap in case["never"])
        and not re.search(r"\(earlier\)|\(disputed\)|, in |, quoting ", item["label"])
        and not any(has_all(item["text"], [need]) for need in case["needs"])
        for item in ITEM.finditer(text)
    )


def measure(host: Host, scenario: Json, misses: list[str]) -> Scores:
    rows: Scores = defaultdict(list)
    for number, case in enumerate(scenario["prompts"]):
        session = Session(host, f"new-{number}", case["project"])
        session.play(case["earlier_turns"], time.time())
        block = session.ask(case["prompt"])
        in_view = "\n".join(session.given)
        is_right = has_all(in_view, case["needs"]) if case["needs"] else not block
        rows[case["kind"]].append(is_right)
        rows["opening's length"].append(len(session.given[0]))
        if case["needs"]:
            rows["needs met"].append(is_right)
            rows["block's length"].append(len(block))
        if case["never"]:
            rows["misleading"].append(misleads(in_view, case))
        if not is_right or misleads(in_view, case):
            misses.append(f"--- {'misled' if is_right else 'missed'}: {json.dumps(case, ensure_ascii=False)}\n{block}")
        if case["earlier_turns"]:
            host.call("forget", session_id=f"new-{number}")
    return dict(sorted(rows.items()))


def play(settings: Settings, path: Path, chats: Path | None, misses: list[str]) -> Scores:
    progress(path.name)
    scenario = histories.read_json(path)
    with Host(settings) as host:
        host.start()
        live_through(host, scenario, histories.read_chats(chats) if chats else [])
        require_hybrid(settings, host.settle())
        return measure(host, scenario, misses)


def table(
    levels: Levels, paths: list[Path] = SCENARIOS, chats: Path | None = None, misses: list[str] | None = None
) -> Table:
    """A cell has a figure for each scenario."""
    misses = [] if misses is None else misses
    columns = [[play(settings, path, chats, misses) for path in paths] for settings in levels.values()]
    result = Table(["", "Prompts each", *levels])
    kinds = dict.fromkeys(key for scores in columns[0] for key in scores)
    names = SHARES | {key: key for key in kinds if key not in SHARES | LENGTHS} | LENGTHS
    for key in filter(kinds.__contains__, names):
        counts = [str(len(scores.get(key, []))) for scores in columns[0]]
        prompts = "" if key in LENGTHS else ", ".join(counts if len(set(counts)) > 1 else counts[:1])
        form = "{:,.0f}" if key in LENGTHS else "{:.2f}"
        cells = [", ".join(form.format(mean(s[key])) if key in s else "none" for s in column) for column in columns]
        result.rows.append([names[key], prompts, *cells])
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", type=Path, default=SCENARIOS)
    parser.add_argument("--chats", type=Path, help="other conversations, to lie among those")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--show", action="store_true", help="also print each miss")
    output.add_argument("--json", action="store_true", help="print the figures as JSON")
    add_settings_options(parser)
    args = parser.parse_args()
    misses: list[str] = []
    if args.json:
        results = {path.stem: play(chosen_settings(args), path, args.chats, misses) for path in args.scenarios}
        print(json.dumps({name: {row: mean(each) for row, each in scores.items()} for name, scores in results.items()}))
        return
    result = table(chosen_level(args), args.scenarios, args.chats, misses)
    if args.show:
        print(*misses, "", sep="\n")
    report(result)


if __name__ == "__main__":
    main()
