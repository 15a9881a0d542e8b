#!/usr/bin/env python3
"""Report the figures that the test suites measure: how far a lesson reaches, and how well secrets are masked.

It needs build/venv's Python.
"""

from __future__ import annotations

import argparse
import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

from host import built
from table import Table, report

TESTS = Path(__file__).resolve().parents[1]


def lessons() -> Table:
    command = [str(built("memory-os-tests")), "steering_test", "aLessonReachesParaphrasesAndFewNearMisses"]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    counts = re.search(r"Of (\d+), similar: ([\d ]+); different: ([\d ]+)", done.stdout)
    if not counts:
        raise SystemExit(f"the test of lessons gave no figures:\n{done.stdout}{done.stderr}")
    rows = [
        ["The same need: reworded; in other words altogether; terse", "; ".join(counts[2].split())],
        ["Another need: nearly the same words; the same topic; unrelated", "; ".join(counts[3].split())],
    ]
    return Table(
        ["The other prompt", f"Reached, of {counts[1]}"], rows, faults=[done.stdout] if done.returncode else []
    )


def secrets() -> Table:
    sys.path.append(str(TESTS / "plugin"))
    rates = importlib.import_module("test_masking").rates
    halves = {"Training": "training", "Held out": "held-out"}
    rows = [[name, *(f"{rate:.3f}" for rate in rates(half))] for name, half in halves.items()]
    return Table(["Half", "Secrets masked", "Near misses untouched"], rows)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    report(lessons())
    report(secrets())


if __name__ == "__main__":
    main()
