"""The player's armies and the bundled ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim.armies.document import ArmyDocument
from wartime_sim.armies.library import Shelved, shelf
from wartime_sim.armies.points import points_note
from wartime_sim.draw.palette import DIM, GOLD, HARM
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.folders import armies_dir
from wartime_sim.text.language import say, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.armies.builder import ArmyBuilder
from wartime_sim.ui.armies.choosing import size_of_army
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.file_dialogs import OpenFile
from wartime_sim.ui.forms.references import unit_picture
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.menus.page import Page
from wartime_sim.ui.safekeeping import offer_recovery
from wartime_sim.ui.shell import Shell

_ACROSS, _CARD = 3, 176


class ArmyLibrary(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shelf: list[Shelved] | None = None

    def _build(self, doc: ArmyDocument) -> None:
        self._shelf = None  # read again on coming back
        self.shell.open(ArmyBuilder(self.shell, doc))

    def offer_recovery(self) -> None:
        offer_recovery(
            self.shell, lambda e: self._load(partial(ArmyDocument.recover, e)), army=True
        )

    def _open(self, path: Path) -> None:
        self._load(partial(ArmyDocument.open, path))

    def _load(self, read: Callable[[], ArmyDocument]) -> None:
        try:
            self._build(read())
        except BadFile as bad:
            explain(self.shell, bad)

    def _browse(self) -> None:
        self.shell.open(OpenFile(self.shell, tr("Open an army"), (".toml",), self._open))

    def draw(self, canvas: Canvas) -> None:
        where = tr("Your armies are kept in {folder}", folder=str(armies_dir()))
        room = self.frame(canvas, tr("Armies"), f"{points_note()}\n{where}")
        new = FRect(room.right - 190, 32, 190, 40)
        widgets.button(
            canvas, "new-army", new, tr("New army"), lambda: self._build(ArmyDocument.new()),
            icon="plus", style="main",
        )  # fmt: skip
        widgets.button(
            canvas,
            "browse",
            new.move(-198, 0),
            tr("Open a file") + "…",
            self._browse,
            icon="folder",
        )
        if self._shelf is None:
            self._shelf = shelf()
        found = self._shelf

        def rows(top: float) -> float:
            for bundled, heading in (
                (False, tr("Your own")),
                (True, tr("Bundled: it saves as a copy")),
            ):
                armies = [each for each in found if each.bundled == bundled]
                if armies:
                    widgets.section(canvas, heading, (room.left, top + 12))
                    top += 28
                for first in range(0, len(armies), _ACROSS):
                    places = widgets.columns(
                        FRect(room.left, top, room.width - 12, _CARD), _ACROSS, 10
                    )
                    for each, place in zip(armies[first:], places, strict=False):
                        self._card(canvas, each, place)
                    top += _CARD + 10
            return top

        self.scroller.show(canvas, room, rows)

    def _card(self, canvas: Canvas, shelved: Shelved, rect: FRect) -> None:
        id = f"{'bundled' if shelved.bundled else 'own'}:{shelved.path.stem}"
        widgets.face(
            canvas, rect, "plain", True, canvas.hit(id, rect, partial(self._open, shelved.path))
        )
        room, army = rect.inflate(-32, -24), shelved.army
        canvas.text(shelved.name, (room.left, room.top + 12), 18, weight="bold", fit=room.width)
        about = army.briefing if army else say(shelved.problem.cause) if shelved.problem else ""
        lines = canvas.wrap(about, room.width - 10, 12.5)
        for row, line in enumerate(lines[:3]):
            line += "…" * (row == 2 and len(lines) > 3)
            canvas.text(line, (room.left, room.top + 62 + 17 * row), 12.5, DIM if army else HARM)
        if army is None:
            canvas.text(tr("Open it to put it right"), (room.left, room.top + 37), 13, GOLD)
            return
        canvas.text(size_of_army(army), (room.left, room.top + 37), 13, GOLD)
        for number, unit in enumerate(army.units[: int(room.width // 40)]):
            at = (room.left + 17 + 40 * number, room.bottom - 18)
            if picture := unit_picture(army.view, unit.members):
                canvas.sprite(picture(canvas.px(34)), at)
            if len(unit.members) > 1:
                widgets.count(canvas, len(unit.members), (at[0] + 11, at[1] + 13))
