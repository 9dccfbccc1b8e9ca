"""Every modifier, refusal and log line has a rule, and the part of it that it claims."""

import ast
import random
from pathlib import Path
from typing import get_args

import pytest

from tests.engine.whole_book import whole_book
from wartime_sim.engine.battle import Battle
from wartime_sim.model.checks import Modifier
from wartime_sim.model.events import ActionName
from wartime_sim.model.fold import apply
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import set_out
from wartime_sim.text import citations
from wartime_sim.text.citations import Citation, cite_refusal, written, written_in
from wartime_sim.text.language import set_language
from wartime_sim.text.rulebook import rulebook
from wartime_sim.text.story import Story
from wartime_sim.text.titles import action_rule

SOURCE = Path(__file__).resolve().parents[2] / "wartime_sim"


def calls(name, *rooms):
    texts = (path.read_text("utf-8") for room in rooms for path in (SOURCE / room).rglob("*.py"))
    return [
        node
        for text in texts
        if f"{name}(" in text
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name
    ]


def constant(node):
    return node.value if isinstance(node, ast.Constant) else None


def has_part(rule, origin):
    return origin in [part.origin for part in rulebook("en").rules[rule].parts]


def test_every_line_that_the_log_can_write_names_a_rule_and_a_part_that_it_has():
    lines = calls("Line", "text")
    assert len(lines) > 80
    for line in lines:
        keys = {each.arg: each.value for each in line.keywords}
        assert "rule" in keys or len(line.args) > 6, ast.unparse(line)
        if rule := constant(keys.get("rule")):
            origin = constant(keys.get("origin")) or citations.told_origin(rule)
            assert has_part(rule, origin), ast.unparse(line)


def test_every_action_has_a_rule():
    for rule, origin in map(action_rule, get_args(ActionName)):
        assert has_part(rule, origin or citations.told_origin(rule))


def test_every_refusal_and_modifier_claims_a_part_that_its_rule_has():
    rooms = ("rules", "engine", "editor", "play")
    refusals = {tuple(map(constant, each.args[:2])) for each in calls("Refused", *rooms)}
    assert {template for _, template in refusals} >= citations.BOOK_REFUSALS
    for rule, template in filter(all, refusals):
        assert has_part(rule, citations.refusal_origin(rule, template)), template
    for call in calls("Modifier", "rules"):
        rule, _, reason = map(constant, call.args[:3])
        if rule and reason:
            assert has_part(rule, citations.modifier_origin(Modifier(rule, 1, reason))), reason


@pytest.mark.parametrize("seed", [1, 2])
def test_all_that_a_battle_tells_leads_to_a_rule(seed):
    battle, luck = Battle(whole_book(seed), seed=seed), random.Random(seed)
    while battle.pending and len(battle.steps) < 60:
        battle.apply(luck.choice(battle.pending.options))
    story, table = Story(battle.scenario), set_out(battle.scenario)
    for event in (event for step in battle.steps for event in step.events):
        story.tell(event, table, 0)
        table = apply(table, event)
    assert len(story.entries) > 5
    for entry in story.entries:
        cited = entry.citations(battle.scenario)
        assert cited and all(line.rule for line in entry.lines), entry
        assert all(has_part(each.rule, each.origin) for each in cited), cited


def test_two_refusals_under_one_rule_may_be_the_books_and_ours():
    book = Refused("FRM-7", "A formation turns 45° at most after a step.")
    ours = Refused("FRM-7", "An engaged formation cannot move or pivot.")
    assert written(cite_refusal(book, None)).endswith("after a step. (FRM-7, book)")
    set_language("es")
    text = "Una formación trabada no puede moverse ni pivotar."
    assert written(cite_refusal(ours, None)) == f"{text} (FRM-7, nuestro criterio)"
    tip = f"Pivotar (P)\n{text} (FRM-7, nuestro criterio)"
    assert written_in(tip) == [Citation("FRM-7", "ours", text)]
    assert written_in("Sergeant (COM-4, retired)") == []
