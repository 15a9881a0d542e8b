"""Floors under the gate's behaviour on the project's own model-labelled prompts. The figures are the benchmarks'."""

import json
from pathlib import Path
from statistics import mean

from memory_home import MemoryHome

DATA = Path(__file__).parents[1] / "data/recall"


def test_tasks_get_their_memory_and_other_prompts_get_nothing(served: MemoryHome) -> None:
    tasks = json.loads((DATA / "tasks.json").read_text(encoding="utf-8"))
    lines = (DATA / "unrelated.jsonl").read_text(encoding="utf-8").splitlines()
    for number, case in enumerate(tasks["cases"]):
        served.tell(f"told-{number}", case["memory"])

    def recalled(prompt: str) -> str:
        return served.call("recall", text=prompt)["context"]

    assert mean(case["memory"] in recalled(case["prompt"]) for case in tasks["cases"]) >= 0.75
    assert mean(not recalled(json.loads(line)["turns"][0]) for line in lines) >= 0.9
    assert mean(not recalled(prompt) for prompt in tasks["follow_ups"]) >= 0.95
