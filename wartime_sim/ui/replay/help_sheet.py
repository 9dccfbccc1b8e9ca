"""The replay viewer's mouse and hotkeys."""

from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.help_columns import draw_keys, draw_topics


def _mouse() -> list[tuple[str, str]]:
    return [
        (tr("Drag the timeline"), tr("Go to any moment; its wheel goes step by step")),
        (tr("Click a mark or a log entry"), tr("Go to that casualty, roll, note or action")),
        (tr("Click a miniature"), tr("Keep its card up; Esc follows the action again")),
        (tr("Point at another"), tr("See the odds or the line of sight between the two")),
        (tr("Click a weapon on the card"), tr("Ask for the odds with that weapon")),
        (tr("Wheel, and right-drag"), tr("Zoom, and pan")),
    ]


def _keys() -> list[tuple[str, str]]:
    return [
        (tr("Space"), tr("Play or pause")),
        ("← →", tr("A step back or on")),
        ("↑ ↓", tr("An activation back or on")),
        (tr("PgUp PgDn"), tr("A round back or on")),
        (tr("Home End"), tr("The start or the end")),
        (", .", tr("Slower, faster")),
        ("O S T", tr("Odds, sight, tape measure")),
        ("N", tr("Write a note on this step")),
        ("C", tr("Graphs")),
        ("P", tr("Play from here")),
        ("V R E G L", tr("View, range, reach, grid, labels")),
        ("+ − 0", tr("Zoom in, out, whole table")),
        ("Tab", tr("Hide or show the log")),
        ("Esc", tr("Cancel, or open the menu")),
        ("F1", tr("This sheet")),
        ("F2", tr("The rules of what is pointed at")),
    ]


class ReplayHelp(Dialog):
    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("Watching a replay"), 820, 460)
        mouse, keys = widgets.columns(room, 2, 32)
        draw_topics(canvas, mouse, tr("Mouse"), _mouse())
        draw_keys(canvas, keys, _keys(), 100)
