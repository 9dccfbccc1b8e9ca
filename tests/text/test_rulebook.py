"""The rulebook as the program reads it, and its Spanish twin."""

import re
from collections import Counter

import pytest

from wartime_sim.text.rulebook import FOLDER, PAGES, Grid, rulebook


def facts(part):
    """All that a translation must keep."""
    spans = [span for each in part.spans for span in each]
    return (
        part.origin,
        [len(each.rows) if isinstance(each, Grid) else each.bullet for each in part.blocks],
        Counter(re.findall(r"[−+×]?\d+(?:\.\d+)?[%°]?", re.sub(r"(\d),(\d)", r"\1.\2", part.text))),
        Counter(span for span in spans if span.style in ("code", "link")),
    )


def test_both_languages_have_the_same_rules_parts_numbers_and_keys():
    english, spanish = (
        [rule for chapter in rulebook(code).chapters for rule in chapter.rules]
        for code in ("en", "es")
    )
    assert [rule.id for rule in english] == [rule.id for rule in spanish]
    for one, twin in zip(english, spanish, strict=True):
        assert list(map(facts, one.parts)) == list(map(facts, twin.parts)), one.id
        assert all(a.text != b.text for a, b in zip(one.parts, twin.parts, strict=True))


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_word_of_every_page_is_shown_and_every_link_leads_somewhere(language):
    book, paths = rulebook(language), list((FOLDER / language).glob("*.md"))
    assert sorted(path.stem for path in paths) == sorted(PAGES)
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    source = " ".join(line for line in lines if not line.startswith("#"))
    source = re.sub(r"\*(Our ruling|Author|Nuestro criterio|Autor):\*", "", source)
    rules = [rule for chapter in book.chapters for rule in chapter.rules]
    shown = [f"{rule.id} {rule.title}" for rule in rules if rule.id]
    shown += [part.text for rule in rules for part in rule.parts]
    assert Counter(re.findall(r"[^\W\d]+", source.lower())) == Counter(
        re.findall(r"[^\W\d]+", " ".join(shown).lower())
    )
    spans = [span for rule in rules for part in rule.parts for each in part.spans for span in each]
    assert {span.text for span in spans if span.style == "link"} <= set(book.rules)


def test_a_rule_is_cut_into_the_books_word_the_authors_and_ours():
    rules = rulebook("en").rules
    assert [part.origin for part in rules["COM-4"].parts] == ["book", "author", "ours"]
    assert [part.origin for part in rules["FRM-6"].parts] == ["book"]
    assert [part.origin for part in rules["TAB-1"].parts] == ["ours"]
    assert rules["COM-8"].title == "Long range"
    assert rules["COM-8"].parts[1].text == "No shot may go more than 30% past the weapon’s range."


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_scenarios_key_is_only_ever_given_in_brackets(language):
    for path in (FOLDER / language).glob("*.md"):
        assert "`" not in re.sub(r"\(`[^`]+`\)", "", path.read_text("utf-8")), path.name
