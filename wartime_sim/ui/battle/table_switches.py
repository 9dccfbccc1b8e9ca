"""The foot of the left panel: what the table shows, and which levels."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.levels import level_badge
from wartime_sim.draw.palette import PANEL, TEXT
from wartime_sim.model.profiles import LEVELS
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.canvas import Canvas

# A setting, and its hotkey.
OVERLAYS = {
    "show_view": "V",
    "show_range": "R",
    "show_reach": "E",
    "show_grid": "G",
    "show_labels": "L",
}
_ROW, _LEVELS = 24, 32


def _uses_levels(table: Table) -> bool:
    return any(each.level != 1 or each.profile.levels != (1,) for each in table)


def _labels(table: Table) -> dict[str, str]:
    labels = {
        "show_view": tr("Field of view"),
        "show_range": tr("Field of fire"),
        "show_reach": tr("Reach of its ENE"),
        "show_grid": tr("Klik grid"),
        "show_labels": tr("Labels"),
    }
    if table.scenario.rules.grid:  # its squares always show
        del labels["show_grid"]
    return labels


def height(table: Table) -> float:
    return 34 + _ROW * len(_labels(table)) + _LEVELS * _uses_levels(table)


def draw_switches(canvas: Canvas, controls: Controls, rect: FRect) -> None:
    shell, y = controls.shell, rect.top + 28
    canvas.rule(rect.left, rect.top, rect.width)
    widgets.section(canvas, tr("Show on table"), (rect.left, rect.top + 16))
    if _uses_levels(controls.table):
        _levels(canvas, controls, FRect(rect.left, y + 1, rect.width, _LEVELS - 5))
        y += _LEVELS
    for row, (name, label) in enumerate(_labels(controls.table).items()):
        on = getattr(shell.settings, name)
        place = FRect(rect.left, y + _ROW * row, rect.width, _ROW)
        flip = partial(shell.change, **{name: not on})
        widgets.switch(canvas, name, place, label, on, flip, OVERLAYS[name])


def _levels(canvas: Canvas, controls: Controls, row: FRect) -> None:
    """Each level's badge, with how many are there."""
    table = controls.table
    for level, cell in zip(LEVELS, widgets.columns(row, len(LEVELS), 2), strict=True):
        there = [each.id for each in table if each.active and each.level == level]
        on = level in controls.levels
        tip = [
            tr("Level {n}: {where}", n=level, where=terms.level_name(level)),
            terms.roll_call(there, table) or tr("Nobody is there."),
            tr("Click to fade this level.") if on else tr("Click to show this level."),
        ]
        hot = canvas.hit(
            f"level:{level}", cell, partial(controls.toggle_level, level), "\n".join(tip)
        )
        widgets.face(canvas, cell, "plain" if on else "flat", True, hot)
        canvas.sprite(level_badge(level, canvas.px(17)), (cell.left + 11, cell.centery))
        ink = TEXT if there else widgets.FAINT
        at = (cell.right - 10, cell.centery)
        canvas.text(str(len(there) or "–"), at, 11, ink, "bold", "center")
        if not on:
            canvas.box(cell, PANEL, alpha=170)
