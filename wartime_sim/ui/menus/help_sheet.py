"""The game in a few lines, with the mouse and the hotkeys."""

from pygame import FRect

from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.help_columns import draw_keys, draw_topics

_KEYS_WIDTH = 320


def _game() -> list[tuple[str, str]]:
    return [
        (
            tr("Rounds"),
            tr("Each unit acts once a round, highest REA first, and the sides take turns."),
        ),
        (
            tr("ENE"),
            tr(
                "A step of 1 K costs 1 ENE on open ground; attacks cost more. ENE that is left "
                "over pays for reactions, at double the price."
            ),
        ),
        (
            tr("Checks"),
            tr(
                "Roll a D10: at or under the number passes. A 1 is a critical and a 10 is a fumble."
            ),
        ),
        (
            tr("Attacks"),
            tr(
                "A hit check, then the target’s defence check, which cover helps. At CON wounds a "
                "miniature is down."
            ),
        ),
        (
            tr("Winning"),
            tr(
                "The briefing, in the menu, says what scores. Point at the score to see it "
                "itemised."
            ),
        ),
    ]


def _mouse() -> list[tuple[str, str]]:
    return [
        (tr("Point"), tr("See the cost, the odds, or why not")),
        (tr("Click the ground"), tr("Move there; hold and drag to set the facing")),
        (tr("Click an enemy"), tr("Shoot, fight or charge")),
        (tr("Click a door, marker or friend"), tr("Go to it; click again to use it or to help")),
        (tr("Drag from the active miniature"), tr("Turn on the spot")),
        (tr("Right-click the ground"), tr("Add a waypoint")),
        (tr("Right-click a miniature"), tr("See its card, its view and its standing orders")),
        (tr("Wheel, and right-drag"), tr("Zoom, and pan")),
    ]


def _groups() -> list[tuple[str, str]]:
    return [
        (tr("Drag a squad"), tr("Move them all; drag a ghost to adjust it, then Go")),
        (tr("Click a member"), tr("Command it alone; Esc goes back to the squad")),
        (tr("Links"), tr("With a red one at the end of its activation, a squad breaks up")),
        (tr("Click ahead of a formation"), tr("March; hold and drag to turn up to 45°")),
        (
            tr("Front, flanks and rear"),
            tr("It fights with its barbed edge. +2 to hit a flank; the rear also doubles damage."),
        ),
        (tr("The strip over the actions"), tr("Split, join, coordinate, form up or pivot")),
    ]


def _specialists() -> list[tuple[str, str]]:
    return [
        (tr("Transports"), tr("Click one to get on. Any rider drives it and fires its weapons.")),
        (tr("Levels"), tr("Up and Down, over the actions, are for whoever flies or burrows.")),
        (tr("Magic"), tr("Press Cast, choose a spell and click its target.")),
        (tr("At once"), tr("Queue actions to draw one reaction, at −1 for each to every check.")),
        (tr("The referee’s hand"), tr("By agreement, move, add or change any miniature.")),
        (tr("Real dice"), tr("Roll your own, and type the faces. The referee switches them on.")),
    ]


def _keys() -> list[tuple[str, str]]:
    return [
        ("M", tr("Move")),
        ("N", tr("Sneak")),
        ("S", tr("Shoot; again for the next weapon")),
        ("F", tr("Fight; again for the next weapon")),
        ("C", tr("Charge")),
        ("K", tr("Cast")),
        ("P O", tr("Pivot a transport (or pause); get off")),
        ("U J", tr("Up or down a level")),
        ("Q", tr("Several actions at once")),
        ("A", tr("Other actions")),
        ("I", tr("Suggest a move")),
        ("Z", tr("Undo")),
        (tr("Space"), tr("End the activation; skip an animation")),
        (tr("Enter"), tr("A prompt’s gold button")),
        ("Esc", tr("Cancel, or open the menu")),
        ("H", tr("The referee’s hand")),
        ("T", tr("Tape measure")),
        ("V R E G L", tr("View, range, reach, grid, labels")),
        ("+ − 0", tr("Zoom in, out, whole table")),
        ("← ↑ ↓ →", tr("Pan")),
        ("Tab", tr("Hide or show the log")),
        ("F1", tr("This sheet")),
        ("F2", tr("The rules of what is pointed at")),
        ("F11", tr("Full screen")),
    ]


class HelpSheet(Dialog):
    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("How to play"), 1330, 640)
        place = FRect(room.right - 200, room.top - 50, 164, 36)
        widgets.button(
            canvas, "rulebook", place, tr("Rulebook"), self.shell.open_rules, icon="book"
        )
        room.width -= _KEYS_WIDTH + 24
        game, mouse, groups, more = widgets.columns(room, 4, 22)
        keys = FRect(room.right + 24, room.top, _KEYS_WIDTH, room.height)
        draw_topics(canvas, game, tr("The game"), _game())
        draw_topics(canvas, mouse, tr("Mouse"), _mouse())
        draw_topics(canvas, groups, tr("Squads and formations"), _groups())
        draw_topics(canvas, more, tr("And more"), _specialists())
        draw_keys(canvas, keys, _keys(), 76)
