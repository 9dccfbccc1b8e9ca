"""The editor's mouse and hotkeys."""

from wartime_sim.draw.palette import DIM
from wartime_sim.text.language import tr
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog


def _rows() -> list[tuple[str, str]]:
    return [
        (tr("Drag from the left panel"), tr("Place terrain or a miniature")),
        (tr("Drag on empty ground"), tr("Select all in the box; with Shift, add to the selection")),
        (tr("Double-click"), tr("One member of a group, or one piece of a building")),
        (tr("Right-click"), tr("All that can be done with it")),
        (tr("Wheel, and right-drag"), tr("Zoom, and pan")),
        ("Alt", tr("Hold it to drag without snapping")),
        ("← → ↑ ↓", tr("Nudge the selection")),
        ("Q  E  M", tr("Turn left, turn right, mirror")),
        ("Ctrl + C  X  V  D", tr("Copy, cut, paste, duplicate")),
        ("Ctrl + Z  Y", tr("Undo, redo")),
        ("Ctrl + N  O  S", tr("New, open, save")),
        ("G  N  L", tr("Grid, snapping, labels")),
        ("F2", tr("The rules of what is pointed at")),
        ("F5", tr("Test play, and back to the editor")),
    ]


class EditorHelp(Dialog):
    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("Mouse and keys"), 700, 30 * len(_rows()))
        for row, (gesture, meaning) in enumerate(_rows()):
            y = room.top + 12 + 30 * row
            canvas.text(gesture, (room.left, y), 14, weight="bold", fit=250)
            canvas.text(meaning, (room.left + 260, y), 14, DIM, fit=room.width - 260)
