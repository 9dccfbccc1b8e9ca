"""The manual, the source and the tests speak of the same rules."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RULE = r"\b[A-Z]{3}-\d+\b"
NOT_RULES = {"UTF", "SHA", "ISO"}


def found(pattern, folder):
    texts = (path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py"))
    return [match for text in texts for match in re.findall(pattern, text)]


def documented():
    manual = (ROOT / "docs" / "rules.md").read_text("utf-8")
    return set(re.findall(rf"(?m)^- \*\*({RULE})\*\*", manual))


def test_the_rules_in_the_manual_are_those_that_tests_are_marked_with():
    marks = " ".join(found(r"pytest\.mark\.rule\(([^)]*)\)", "tests"))
    assert set(re.findall(RULE, marks)) == documented()


def test_every_rule_that_the_source_names_is_in_the_manual():
    named = {rule for rule in found(RULE, "wartime_sim") if rule[:3] not in NOT_RULES}
    assert named
    assert named <= documented()
