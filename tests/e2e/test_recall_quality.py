"""Floors under the gate's behaviour on the project's own model-labelled prompts. The figures are the benchmarks'."""

from pathlib import Path
from statistics import mean

import pytest

from memory_home import MemoryHome
from notes import NOTES, TASKS, UNRELATED, finds
from real_models import E5, MINILM_ONNX, Model


def assert_floors(home: MemoryHome, *, found: float, silent: float) -> None:
    for number, case in enumerate(TASKS["cases"]):
        home.tell(f"told-{number}", case["memory"])
    home.settle()

    def recalled(prompt: str) -> str:
        return home.call("recall", text=prompt)["context"]

    assert mean(case["memory"] in recalled(case["prompt"]) for case in TASKS["cases"]) >= found
    assert mean(not recalled(prompt) for prompt in UNRELATED) >= silent
    assert mean(not recalled(prompt) for prompt in TASKS["follow_ups"]) >= 0.95


def test_tasks_get_their_memory_and_other_prompts_get_nothing(served: MemoryHome) -> None:
    assert_floors(served, found=0.75, silent=0.9)


# To e5, any two texts have a cosine of 0.7 or more, which to MiniLM is a paraphrase.
@pytest.mark.parametrize("encoder", [MINILM_ONNX, E5], ids=lambda encoder: encoder.name)
def test_the_gate_holds_whatever_the_range_of_cosines(served: MemoryHome, tmp_path: Path, encoder: Model) -> None:
    served.be_patient()
    served.configure({"embedding.model": str(encoder.link_into(tmp_path)), "embedding.provider": "builtin"})
    for note in NOTES:
        served.tell(note.text, note.text)
    assert_floors(served, found=0.8, silent=0.85)
    assert [finds(served, note) for note in NOTES] == [True, True, True]
