import json
import random
import re
import time

import pytest

from fake_host import HANG_GUARD, ROOT, RULES
from memoryos.masking import Masker

CASES = json.loads((ROOT / "tests/data/secret-cases.json").read_bytes())
RULE_LIST = json.loads(RULES.read_bytes())["rules"]
mask = Masker(RULES).mask


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case: dict[str, str]) -> None:
    assert mask(case["text"]) == case["masked"]
    assert mask(case["masked"]) == case["masked"]


@pytest.mark.parametrize("rule", RULE_LIST, ids=lambda rule: rule["name"])
def test_rule_is_well_formed_and_has_a_case(rule: dict) -> None:
    pattern = re.compile(rule["pattern"], re.ASCII)
    assert pattern.groups == 1
    assert all(hint and hint == hint.lower() for hint in rule["hints"])
    matching = [case["text"].lower() for case in CASES if pattern.search(case["text"])]
    assert matching
    assert all(any(hint in text for hint in rule["hints"]) for text in matching)


def test_masking_twice_changes_nothing_in_mixed_text() -> None:
    chance = random.Random(1)
    for _ in range(2000):
        once = mask(chance.choice([" ", "\n", ", "]).join(case["text"] for case in chance.sample(CASES, 3)))
        assert mask(once) == once


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        " ",
        "\\",
        "--a",
        "eyJ",
        "-eyJ",
        "-sk-",
        "://a:",
        "password=",
        "token:",
        "curl ",
        "-----BEGIN PRIVATE KEY-----",
    ],
)
def test_repetitive_text_does_not_take_quadratic_time(unit: str) -> None:
    every_hint = " ".join(hint for rule in RULE_LIST for hint in rule["hints"])
    began = time.monotonic()
    mask(f"{every_hint} token: {unit * (300_000 // len(unit))}")
    assert time.monotonic() - began < HANG_GUARD
