"""The editor's mouse and hotkeys."""

from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.help_columns import draw_keys, draw_topics


def _mouse() -> list[tuple[str, str]]:
    return [
        (tr("Drag from the left panel"), tr("Place terrain or a miniature")),
        (tr("Drag on empty ground"), tr("Select all in the box; with Shift, add to the selection")),
        (tr("Double-click"), tr("One member of a group, or one piece of a building")),
        (tr("Right-click"), tr("All that can be done with it")),
        (tr("Wheel, and right-drag"), tr("Zoom, and pan")),
    ]


def _keys() -> list[tuple[str, str]]:
    return [
        ("Alt", tr("Hold it to drag without snapping")),
        ("← → ↑ ↓", tr("Nudge the selection")),
        ("Q  E  M", tr("Turn left, turn right, mirror")),
        ("Ctrl + C  X  V  D", tr("Copy, cut, paste, duplicate")),
        (tr("Del"), tr("Delete")),
        ("Ctrl + A", tr("Select all")),
        ("Ctrl + G", tr("Make a squad")),
        ("Ctrl + Z  Y", tr("Undo, redo")),
        ("Ctrl + N  O  S", tr("New, open, save")),
        ("G  N  L", tr("Grid, snapping, labels")),
        ("+ − 0", tr("Zoom in, out, whole table")),
        ("F2", tr("The rules of what is pointed at")),
        ("F5", tr("Test play, and back to the editor")),
    ]


class EditorHelp(Dialog):
    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("Mouse and keys"), 820, 28 + 27 * len(_keys()))
        mouse, keys = widgets.columns(room, 2, 32)
        draw_topics(canvas, mouse, tr("Mouse"), _mouse())
        draw_keys(canvas, keys, _keys(), 110)
