"""The manual, the source and the tests speak of the same rules."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RULE = r"\b[A-Z]{3}-\d+\b"
NOT_RULES = {"UTF", "SHA", "ISO"}
PAGES = sorted((ROOT / "assets" / "rulebook" / "en").glob("*.md"))
CHAPTERS = {
    "BAS": 4, "SEE": 7, "CHK": 5, "RND": 4, "ACT": 5, "MOV": 10, "COM": 18, "PSY": 3, "MAG": 5,
    "SQD": 10, "FRM": 15, "WND": 9, "TAB": 2,
}  # fmt: skip


def found(pattern, folder):
    texts = (path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py"))
    return [match for text in texts for match in re.findall(pattern, text)]


def documented():
    pages = "\n".join(path.read_text("utf-8") for path in PAGES)
    return re.findall(rf"(?m)^- \*\*({RULE}) ", pages)


def marked():
    return set(re.findall(RULE, " ".join(found(r"(?:mark\.|@)rule\(([^)]*)\)", "tests"))))


def test_the_manual_has_every_rule_of_the_rulebook_once():
    ids = [f"{chapter}-{n + 1}" for chapter, count in CHAPTERS.items() for n in range(count)]
    assert sorted(documented()) == sorted(ids)


def test_every_rule_in_the_manual_has_a_marked_test():
    assert set(documented()) - marked() == set()


def test_every_mark_names_a_rule_in_the_manual():
    assert marked() - set(documented()) == set()


def test_the_index_leads_to_every_page():
    links = re.findall(r"rulebook/en/(\w+\.md)\)", (ROOT / "docs/rules.md").read_text("utf-8"))
    assert sorted(links) == [path.name for path in PAGES]


def test_every_rule_that_the_source_names_is_in_the_manual():
    named = {rule for rule in found(RULE, "wartime_sim") if rule[:3] not in NOT_RULES}
    assert named
    assert named <= set(documented())
