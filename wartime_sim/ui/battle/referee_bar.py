"""The referee's buttons, which take the place of the actions, and the stripes of its mode."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, OUTLINE, TEXT, WINDOW
from wartime_sim.model.events import DiceRolled
from wartime_sim.text import terms
from wartime_sim.text.language import number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import action_bar, top_bar
from wartime_sim.ui.battle.command import Command
from wartime_sim.ui.battle.referee_mode import RefereeMode
from wartime_sim.ui.battle.referee_tools import Add, Carry, Pick, Placing
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Popup
from wartime_sim.ui.menus.opening import real_dice_explained

_STRIPE, _EDGE = 18, 5
_MOST_FACES = 12


def commands(mode: RefereeMode) -> list[Command]:
    controls, real = mode.controls, mode.controls.table.real_dice

    def tool(
        id: str, label: str, icon: str, key: str, action: Action, note: str, on: bool = False
    ) -> Command:
        allowed = None if mode.why_not else action
        return Command(f"hand:{id}", label, icon, key, allowed, note, "", "main" if on else "plain")

    held = type(mode.tool)
    switched = tr("Switched on") if real else tr("Switched off")
    dice = tool(
        "dice", tr("Real dice"), "check" if real else "dice", "", mode.switch_dice, switched
    )
    return [
        tool("move", tr("Move"), "move", "M", mode.carry, tr("Anyone"), held is Carry),
        tool("add", tr("Add"), "plus", "A", mode.add, tr("From a profile"), held is Add),
        tool("set", tr("Set"), "heart", "S", mode.pick, tr("Wounds, ENE…"), held is Pick),
        tool("roll", tr("Roll"), "dice", "D", mode.roll, tr("Free roll")),
        dice._replace(tip=real_dice_explained(), style="chosen" if real else "plain"),
        action_bar.undo_command(controls),
        Command("hand:done", tr("Done"), "referee", "H", mode.toggle, tr("Back to play")),
    ]


def draw_referee_bar(canvas: Canvas, mode: RefereeMode, bar: FRect, strip: FRect) -> None:
    row = commands(mode)
    for each, place in zip(row, widgets.columns(bar, len(row), 5), strict=True):
        each.draw(canvas, place)
    if not mode.why_not:
        _strip(canvas, mode, strip)


def _strip(canvas: Canvas, mode: RefereeMode, room: FRect) -> None:
    tool, table, right = mode.tool, mode.controls.table, room.right
    assert tool is not None

    def take(width: float) -> FRect:
        nonlocal right
        right -= width + 4
        return FRect(right + 4, room.top, width, room.height)

    if isinstance(tool, Placing) and (not isinstance(tool, Carry) or tool.held):
        for id, label, degrees in (("right", "+45°", 45), ("left", "−45°", -45)):
            turn = partial(tool.turn, degrees)
            widgets.button(canvas, f"turn:{id}", take(56), label, turn, tip=tr("Turn"), size=13)
    elif rolled := mode.rolled:
        _faces(canvas, rolled, take(110 + 30 * min(_MOST_FACES, len(rolled.faces))))
    if isinstance(tool, Carry) and tool.held in table.miniatures:
        levels = table[tool.held].profile.levels
        for level in sorted(levels, reverse=True) if len(levels) > 1 else ():
            widgets.button(
                canvas, f"hand-level:{level}", take(76), tr("Level {n}", n=number(level)),
                partial(tool.set_level, level), tip=terms.level_name(level), size=13,
                style="chosen" if level == tool.level else "plain",
            )  # fmt: skip
    if isinstance(tool, Pick) and (gone := mode.off_table()):
        place, shell = take(170), mode.controls.shell
        offer = partial(shell.open, Popup(shell, place.topright, "bottomright", gone))
        widgets.button(canvas, "gone", place, tr("Off the table") + "…", offer, size=13)
    if canvas.width(tool.advice(), 13) < right - room.left - 8:  # the log panel has it too
        canvas.text(tool.advice(), (room.left + 4, room.centery), 13, DIM)


def _faces(canvas: Canvas, rolled: DiceRolled, rect: FRect) -> None:
    faces = rolled.faces
    canvas.hit("free-roll", rect, tip=" ".join(map(str, faces)))
    for index, face in enumerate(faces[:_MOST_FACES]):
        widgets.rolled(
            canvas, face, rolled.sides, "blue", (rect.left + 15 + 30 * index, rect.centery), 30
        )
    total = "… " * (len(faces) > _MOST_FACES) + tr("Total {n}", n=sum(faces))
    canvas.text(total, (rect.right - 104, rect.centery), 15, weight="bold", fit=104)


def draw_stripes(canvas: Canvas, mode: RefereeMode, rect: FRect) -> None:
    """Black and white, which no side wears: round the table, and in place of the banner."""
    for edge in (rect, rect.move_to(top=rect.bottom - _EDGE)):
        _striped(canvas, FRect(edge.topleft, (rect.width, _EDGE)))
    for edge in (rect, rect.move_to(left=rect.right - _EDGE)):
        _striped(canvas, FRect(edge.topleft, (_EDGE, rect.height)))
    banner = top_bar.BANNER
    canvas.box(banner, TEXT)
    canvas.icon("referee", (banner.left + 22, banner.centery), 24, WINDOW)
    words, at = tr("The referee’s hand"), (banner.left + 42, banner.centery)
    canvas.text(words, at, 16, WINDOW, "bold", fit=banner.width - 48)
    # The order of play only shows cards now: nobody is activated or deployed.
    for index, hit in enumerate(canvas.hits):
        kind, _, unit = hit.id.partition(":")
        if kind == "order":
            canvas.hits[index] = replace(hit, action=partial(mode.controls.inspect, unit))


def _striped(canvas: Canvas, rect: FRect) -> None:
    canvas.surface.fill(OUTLINE, canvas.pixels(rect))
    across = rect.width > rect.height
    for start in range(0, round(max(rect.size)), 2 * _STRIPE):
        stripe = FRect(
            rect.left + start * across, rect.top + start * (not across), _STRIPE, _STRIPE
        )
        canvas.surface.fill(TEXT, canvas.pixels(stripe.clip(rect)))
