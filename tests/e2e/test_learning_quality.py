"""Floors under learning, projects and the feedback loop, on model-labelled data. The figures are the benchmarks'."""

import json
import sys
from pathlib import Path
from typing import Any

from memory_home import MEMORYCTL
from sandbox import Sandbox

BENCH = Path(__file__).parents[1] / "bench"


def figures(sandbox: Sandbox, script: str, *arguments: str) -> dict[str, Any]:
    sandbox.environment["MEMORYCTL"] = str(MEMORYCTL)
    return json.loads(sandbox.run(sys.executable, BENCH / script, "--json", *arguments))


def test_learning_finds_facts_and_retires_no_true_one(sandbox: Sandbox) -> None:
    results = figures(sandbox, "learning_eval.py")
    for half in ("development", "held_out"):
        statements, pairs = results[half]["statements"], results[half]["pairs"]
        assert statements["precision"] >= 0.9, half
        assert statements["recall"] >= 0.82, half
        corrections = pairs["replaces"]
        assert corrections["replaced"] >= 5, half
        assert corrections["replaced"] + corrections["review"] >= 0.67 * sum(corrections.values()), half
        assert pairs["both_true"]["both kept"] >= 1.7 * pairs["both_true"]["review"], half
        assert pairs["both_true"]["replaced"] == 0, half


def test_months_of_projects_keep_what_is_needed_in_view(sandbox: Sandbox) -> None:
    for name, result in figures(sandbox, "scenario_eval.py", "--no-model").items():
        assert result["needs met"] >= 0.62, name
        assert result["misleading"] <= 0.25, name
        assert result["opening's length"] <= 3200, name


def test_good_and_bad_facts_part_without_tool_feedback(sandbox: Sandbox) -> None:
    results = figures(sandbox, "trust_eval.py", "--facts", "15", "--half", "held_out")
    loop, baseline = results["held_out"], results["baseline"]
    assert (baseline["trust, good"], baseline["trust, bad"], baseline["highest, echoed"]) == (0.5, 0.5, 0.5)
    assert loop["AUC"] >= 0.88
    assert loop["trust, good"] >= 0.62
    assert loop["trust, bad"] <= 0.47
    assert loop["injected, good"] >= 0.93
    assert loop["injected, bad"] <= 0.75 < baseline["injected, bad"]
    assert 0.5 < loop["highest, echoed"] <= 0.6
