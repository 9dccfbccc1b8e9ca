"""Colour is never all that tells legal from illegal. tests/draw/test_sprites.py has the sides."""

from dataclasses import replace

import pygame
import pytest

from tests.scenes import blue, orange
from tests.ui.hands import at_table
from wartime_sim.draw.palette import GOLD
from wartime_sim.model.phrase import Refused
from wartime_sim.ui.battle import intent_marks
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas


@pytest.mark.parametrize("pointed_at", [(35, 50), "bruno"], ids=["move", "shot"])
def test_a_refused_action_is_drawn_with_a_broken_line(pointed_at, monkeypatch):
    hands = at_table(blue("ana", 20), orange("bruno", 50))
    hands.point(pointed_at)
    table, view = hands.battle.table, hands.controls.camera.view
    legal = replace(hands.intent, steps=())
    assert legal.refusal is None
    monkeypatch.setattr(intent_marks, "HARM", GOLD)

    def gaps(intent):
        """Along the line's first few cm."""
        surface = pygame.Surface(hands.surface.size)
        intent_marks.draw_intent(Marks(Canvas(surface, (0, 0), None), view, table), table, intent)
        grey, y = pygame.transform.grayscale(surface), table["ana"].at[1]
        (start, row), (end, _) = (hands.pixel((x, y)) for x in (22, 28))
        return sum(grey.get_at((x, row)).r < 100 for x in range(start, end))

    assert gaps(replace(legal, refusal=Refused("", "No."))) >= gaps(legal) + 4
