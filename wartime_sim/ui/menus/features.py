"""Which parts of the rules a scenario uses, for someone who is choosing one."""

from typing import NamedTuple

from pygame import FRect

from wartime_sim.draw.palette import GOLD, GOLD_DARK
from wartime_sim.model.scenario import Scenario
from wartime_sim.text.language import tr
from wartime_sim.ui.canvas import Canvas, Spot

_HEIGHT, _GAP = 28, 6


class Feature(NamedTuple):
    icon: str
    name: str
    meaning: str


def features(scenario: Scenario) -> list[Feature]:
    profiles = [scenario.profiles[each.profile] for each in scenario.miniatures]
    used = {
        "group": any(not each.figure for each in scenario.groups),
        "ranks": any(each.figure for each in scenario.groups),
        "transport": any(each.transport for each in profiles),
        "flyer": any(max(each.levels) > 1 for each in profiles),
        "cast": any(each.spells for each in profiles),
        "square": scenario.rules.grid,
        "heart": scenario.rules.wounds != "classic",
    }
    used["soldier"] = not any(used.values())
    return [each for each in _all() if used[each.icon]]


def _all() -> list[Feature]:
    return [
        Feature("soldier", tr("lone miniatures"), tr("Each acts by itself. A good first battle.")),
        Feature("group", tr("squads"), tr("Miniatures that keep together and fire in volleys.")),
        Feature("ranks", tr("formations"), tr("Blocks in ranks, with a front, flanks and a rear.")),
        Feature("transport", tr("transports"), tr("Miniatures ride in them and drive them.")),
        Feature("flyer", tr("flight"), tr("Some can rise above the terrain.")),
        Feature("cast", tr("magic"), tr("Some can cast spells.")),
        Feature("square", tr("grid"), tr("Miniatures move from square to square.")),
        Feature("heart", tr("detailed wounds"), tr("Each wound has a place, and may cause shock.")),
    ]


def draw_features(canvas: Canvas, scenario: Scenario, at: Spot, width: float) -> float:
    """As chips that explain themselves when pointed at. Returns where they end."""
    x, y = at
    for each in features(scenario):
        label = each.name.capitalize()
        wide = canvas.width(label, 13, "bold") + 44
        if x + wide > at[0] + width:
            x, y = at[0], y + _HEIGHT + _GAP
        chip = FRect(x, y, wide, _HEIGHT)
        canvas.hit(f"feature:{each.icon}", chip, tip=each.meaning)
        canvas.box(chip, GOLD_DARK, radius=_HEIGHT / 2)
        canvas.icon(each.icon, (x + 18, chip.centery), 16, GOLD)
        canvas.text(label, (x + 32, chip.centery), 13, GOLD, "bold")
        x += wide + _GAP
    return y + _HEIGHT
