"""Time several systems on the same prompts."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median, quantiles

Ask = Callable[[str], str]


@dataclass
class Timing:
    milliseconds: list[float] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)

    @property
    def p50(self) -> float:
        return median(self.milliseconds)

    @property
    def p95(self) -> float:
        return quantiles(self.milliseconds, n=20)[-1]


def take_turns(systems: Sequence[Ask], prompts: list[str]) -> list[Timing]:
    """The systems take turns, ten prompts at a time, so that a busy machine slows them alike."""
    timings = [Timing() for _ in systems]
    for first in range(0, len(prompts), 10):
        for ask, timing in zip(systems, timings, strict=True):
            for prompt in prompts[first : first + 10]:
                start = time.perf_counter()
                answer = ask(prompt)
                timing.milliseconds.append((time.perf_counter() - start) * 1000)
                timing.answers.append(answer)
    return timings
