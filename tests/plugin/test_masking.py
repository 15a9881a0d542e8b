import json
import random
import time

import pytest

from fake_host import HANG_GUARD, ROOT, RULES
from memoryos.masking import Masker, compile_pattern

CASES = json.loads((ROOT / "tests/data/secret-cases.json").read_bytes())
RULE_FILE = json.loads(RULES.read_bytes())
RULE_LIST = RULE_FILE["rules"]
masker = Masker(RULES)
mask = masker.mask


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case: dict[str, str]) -> None:
    for text in (case["text"], case["masked"]):
        assert masker.find_and_mask(text, case.get("after", ""), case.get("rules", "answers")).text == case["masked"]


@pytest.mark.parametrize("name", ["training", "held-out"])
def test_rates(name: str) -> None:
    # Only rates are shown: a held-out case that has been seen no longer measures anything.
    masked_rate, untouched_rate = rates(name)
    print(f"{name}: {masked_rate:.3f} of secrets masked, {untouched_rate:.3f} of near misses untouched")
    assert masked_rate >= 0.92
    assert untouched_rate >= 0.92


def rates(name: str) -> tuple[float, float]:
    masked, untouched = [], []
    for line in (ROOT / f"tests/data/secrets/{name}.jsonl").read_bytes().splitlines():
        case = json.loads(line.decode().replace("§§", ""))
        text = masker.find_and_mask(case["text"], case.get("after") or "").text
        if case["secrets"]:
            masked.append(not any(secret in text for secret in case["secrets"]))
        else:
            untouched.append(text == case["text"])
    return sum(masked) / len(masked), sum(untouched) / len(untouched)


def test_found_secrets_are_masked_where_they_recur() -> None:
    secrets = masker.find_and_mask("My password is Xk29pqLm, the PIN is 1234 and DB_PASSWORD=admin").secrets
    assert secrets == ["Xk29pqLm", "1234", "admin"]
    masked = masker.mask_recurrences("Xk29pqLm, not aXk29pqLm: 用Xk29pqLm登录 as admin on 1234", secrets)
    assert masked == "[secret], not aXk29pqLm: 用[secret]登录 as admin on 1234"


def test_policies_name_only_kinds_and_looks_that_exist() -> None:
    kinds, looks = ({entry["name"] for entry in RULE_FILE[name]} for name in ("labels", "looks"))
    for policy in RULE_FILE["policies"].values():
        assert set(" ".join(policy).split()) <= kinds
        assert set(" ".join(policy.values()).split()) <= looks


@pytest.mark.parametrize("name", ["labels", "looks", "syntaxes", "answers", "offers", "remarks", "tables"])
def test_patterns_compile(name: str) -> None:
    for entry in RULE_FILE[name]:
        for field in entry.keys() & {"pattern", "before", "after", "header"}:
            compile_pattern(entry[field], RULE_FILE["fragments"])


@pytest.mark.parametrize("rule", RULE_LIST, ids=lambda rule: rule["name"])
def test_rule_is_well_formed_and_has_a_case(rule: dict) -> None:
    pattern = compile_pattern(rule["pattern"], RULE_FILE["fragments"])
    assert pattern.groups >= 1
    assert all(len(hint) >= 2 and hint == hint.lower() for hint in rule["hints"])
    matching = [case["text"].lower() for case in CASES if pattern.search(case["text"])]
    assert matching
    # A rule with `before` may take its hints from there.
    if rule["hints"] and "before" not in rule:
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
        "password ",
        "password,user\n",
        "token:",
        "curl ",
        "-----BEGIN PRIVATE KEY-----",
    ],
)
def test_repetitive_text_does_not_take_quadratic_time(unit: str) -> None:
    every_hint = " ".join(hint for rule in RULE_LIST for hint in rule["hints"])
    began = time.monotonic()
    mask(f"{every_hint} token: {unit * (100_000 // len(unit))}")
    assert time.monotonic() - began < HANG_GUARD
