"""The project's own model-written examples, and the tool that gives their features."""

from __future__ import annotations

import json
import os
import subprocess
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TRAINING = ROOT / "tests/data/recall/training"
MODELS = ROOT / "resources/models"
FIT_TOOL = Path(os.environ.get("MEMORYCTL") or ROOT / "build/bin/memoryctl").with_name("fit-tool")


def rows(pattern: str, folder: Path = TRAINING) -> list[list[str]]:
    paths = sorted(folder.glob(pattern))
    return [line.split("\t") for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def is_held_out(text: str, one_in: int = 5) -> bool:
    """Whether the text models never see it. The gate is fitted on these, so that it does not trust them too far."""
    return zlib.crc32(text.encode()) % one_in == 0


def fit_tool(arguments: list[str], texts: Iterable[str]) -> list[Any]:
    lines = "".join(json.dumps(text) + "\n" for text in texts)
    done = subprocess.run([FIT_TOOL, *arguments], input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return [json.loads(line) for line in done.stdout.split("\n") if line]
