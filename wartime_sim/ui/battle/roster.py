"""The units to choose among, which take the place of the actions."""

from functools import partial

from pygame import FRect

from wartime_sim.model import orders
from wartime_sim.text import terms
from wartime_sim.text.language import local
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls, lead
from wartime_sim.ui.battle.deed_names import headcount, kind_of
from wartime_sim.ui.canvas import Action, Canvas


def draw_roster(canvas: Canvas, controls: Controls, room: FRect) -> None:
    table, decision = controls.table, controls.decision
    assert decision is not None
    units = decision.units[: int(room.width // 48)]
    room.width = min(room.width, 190 * len(units))
    for unit, rect in zip(units, widgets.columns(room, len(units), 5), strict=True):
        action: Action = partial(controls.give, orders.Activate(unit))
        if decision.kind == "deploy":
            action = partial(controls.choose, unit)
        name, shown, group = terms.unit_name(unit, table), lead(table, unit), table.groups.get(unit)
        hot = canvas.hit(f"unit:{unit}", rect, action, name if rect.width < 150 else "")
        if hot:
            controls.inspected = shown.id
        ink, lesser = widgets.face(
            canvas, rect, "chosen" if unit == controls.unit else "plain", True, hot
        )
        if rect.width < (max(110, 0.85 * canvas.width(name, 12, "bold") + 12) if group else 90):
            widgets.emblem(canvas, table, shown, rect.center, 30)
            continue
        widgets.emblem(canvas, table, shown, (rect.left + 19, rect.top + 19), 24)
        beside, under = (rect.left + 35, rect.top + 19), (rect.left + 8, rect.top + 42)
        if group:  # its name cannot be shortened, so it gets the longer line
            kind = f"{kind_of(group)} ×{headcount(table, unit)}"
            canvas.text(kind, beside, 11, lesser, fit=rect.width - 39)
            canvas.text(name, under, 12, ink, "bold", fit=rect.width - 12)
        else:
            name = name if rect.width >= 150 else name.split(" ")[0]
            canvas.text(name, beside, 13, ink, "bold", fit=rect.width - 39)
            kind = local(shown.profile.name, table.scenario)
            canvas.text(kind, under, 11, lesser, fit=rect.width - 12)
