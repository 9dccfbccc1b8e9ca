"""One side of a quick battle: its army, and which of its units come."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim.armies.army import Army, Unit, load_army
from wartime_sim.armies.library import Shelved, shelf
from wartime_sim.armies.points import points_note
from wartime_sim.armies.quick import Force, within
from wartime_sim.draw.miniatures import token
from wartime_sim.draw.palette import DIM, GOLD, HARM, LINE, SIDES, TEXT, WINDOW
from wartime_sim.draw.vehicles import emblem_of
from wartime_sim.model.problems import BadFile
from wartime_sim.model.scenario import Colour, Scoring
from wartime_sim.text.language import local, tr, trn
from wartime_sim.text.problems import describe
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option, Popup
from wartime_sim.ui.file_dialogs import OpenFile
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.menus.seats import Seats, seat_button
from wartime_sim.ui.shell import Shell

_ROW = 44
_EVEN_SHARE = 0.8  # of the enemy's points


class ArmyCard:
    def __init__(
        self, shell: Shell, colour: Colour, army: Army, limit: Callable[[], int | None]
    ) -> None:
        self._shell, self._colour, self._limit = shell, colour, limit
        self._scroller = widgets.Scroller(f"{colour}:units")
        self.take(army)

    def take(self, army: Army) -> None:
        self.force = within(army, self._limit())
        self._scroller.offset = 0

    def open(self, path: Path) -> None:
        try:
            self.take(load_army(path))
        except BadFile as bad:
            explain(self._shell, bad)

    @property
    def excess(self) -> int:
        return max(0, self.force.points - (self._limit() or self.force.points))

    def cautions(self, enemy: Force, scoring: Scoring) -> list[str]:
        """What makes the battle unfair, without stopping it."""
        army, left_out = self.force
        found, points = [], self.force.points
        if 0 < points < _EVEN_SHARE * enemy.points:
            found.append(
                tr("Uneven sides: {own} points against {other}.", own=points, other=enemy.points)
            )
        led = any(e.leader for unit in army.units if unit.id not in left_out for e in unit.members)
        if points and not led and (scoring.leader or scoring.ends_on_leader):
            found.append(tr("No leader comes, and this mission scores for bringing one down."))
        return found

    def _tick(self, unit: str) -> None:
        self.force = Force(self.force.army, {*self.force.left_out} ^ {unit})

    def _offer(self, under: FRect) -> None:
        browse = Option("browse", tr("From a file…"), self._browse, "folder")
        options = [*map(self._option, shelf()), browse]
        self._shell.open(Popup(self._shell, under.bottomleft, "topleft", options))

    def _option(self, shelved: Shelved) -> Option:
        army, choose = shelved.army, partial(self.open, shelved.path)
        id = f"army:{shelved.path.stem if shelved.bundled else shelved.path}"
        if army is None:
            return Option(id, shelved.name, choose, "warning", tr("It has problems"))
        count = trn("{n} miniature", "{n} miniatures", army.strength)
        note = f"{trn('{n} point', '{n} points', army.points)} · {count}"
        icon = "soldier" if army.setting == "modern" else "fighter"
        return Option(id, army.name, choose, icon, note, army.briefing)

    def _browse(self) -> None:
        def take(path: Path) -> str | None:
            try:
                self.take(load_army(path))
            except BadFile as bad:
                return describe(path.name, next(e for e in bad.problems if not e.warning))
            return None

        self._shell.open(OpenFile(self._shell, tr("Choose an army"), (".toml",), take))

    def draw(self, canvas: Canvas, rect: FRect, seats: Seats, cautions: list[str]) -> None:
        army = self.force.army
        widgets.panel(canvas, f"{self._colour}:card", rect, SIDES[self._colour].rim)
        head = FRect(rect.left + 10, rect.top + 10, rect.width - 20, 44)
        hot = canvas.hit(f"{self._colour}:army", head, partial(self._offer, head))
        widgets.face(canvas, head, "plain", True, hot)
        widgets.side_mark(canvas, self._colour, (head.left + 19, head.centery), 18)
        canvas.text(
            army.name, (head.left + 36, head.centery), 16, TEXT, "bold", fit=head.width - 68
        )
        canvas.icon("chevron_down", (head.right - 17, head.centery), 18, DIM)
        about = FRect(head.left + 4, head.bottom + 8, head.width - 8, 50)
        with canvas.clipped(about):
            canvas.paragraph(army.briefing, about.topleft, about.width, 12, DIM)
        units = army.units

        def rows(top: float) -> float:
            for number, unit in enumerate(units):
                self._row(canvas, FRect(head.left, top + _ROW * number, head.width, _ROW - 2), unit)
            return top + _ROW * len(units)

        room = FRect(head.left, about.bottom + 4, head.width + 8, rect.bottom - about.bottom - 70)
        top = room.bottom
        for words in reversed(cautions):
            top -= canvas.height(words, about.width - 22, 12) + 6
            canvas.icon("warning", (about.left + 7, top + 11), 14, GOLD)
            canvas.paragraph(words, (about.left + 22, top + 3), about.width - 22, 12, GOLD)
        self._scroller.show(canvas, FRect(room.topleft, (room.width, top - room.top)), rows)
        self._total(canvas, FRect(about.left, room.bottom + 4, about.width, 56))
        seat = FRect(head.right - 136, room.bottom + 10, 136, 28)
        seat_button(canvas, self._shell, seat, self._colour, seats)

    def _row(self, canvas: Canvas, rect: FRect, unit: Unit) -> None:
        comes, lead = unit.id not in self.force.left_out, unit.members[0]
        hot = canvas.hit(f"{self._colour}:unit:{unit.id}", rect, partial(self._tick, unit.id))
        ink, lesser = widgets.face(canvas, rect, "flat", True, hot)
        if not comes:
            ink = lesser = widgets.FAINT
        box = FRect(rect.left + 5, rect.centery - 9, 18, 18)
        canvas.box(box, GOLD if comes else WINDOW, None if comes else LINE, 4)
        if comes:
            canvas.icon("check", box.center, 14, WINDOW)
        role, px = emblem_of(lead.profile), canvas.px(28)
        emblem = token(role, self._colour, px, paint=lead.paint, picture=lead.picture)
        canvas.sprite(emblem, (rect.left + 45, rect.centery))
        if len(unit.members) > 1:
            widgets.count(canvas, len(unit.members), (rect.left + 54, rect.centery + 10))
        at = (rect.right - 6, rect.centery)
        room = canvas.text(str(unit.points), at, 14, ink, "bold", "midright").left - rect.left - 74
        canvas.text(unit.name, (rect.left + 68, rect.centery - 8), 13.5, ink, fit=room)
        note = self._note(unit) if comes else tr("Left out")
        canvas.text(note, (rect.left + 68, rect.centery + 9), 11, lesser, fit=room)

    def _note(self, unit: Unit) -> str:
        army, left_out = self.force
        if unit.aboard and unit.aboard not in left_out:
            name = local(army.view.table[unit.aboard].name, army.scenario)
            return tr("Rides {name}", name=name)
        names = ", ".join({local(each.profile.name, army.scenario): 0 for each in unit.members})
        return f"{tr('Formation')} · {names}" if unit.thing.section == "formations" else names

    def _total(self, canvas: Canvas, rect: FRect) -> None:
        points, out = self.force.points, len(self.force.left_out)
        canvas.rule(rect.left, rect.top, rect.width)
        canvas.hit(f"{self._colour}:points", rect, tip=points_note())
        total = trn("{n} point", "{n} points", points)
        canvas.text(
            total,
            (rect.left, rect.top + 20),
            18,
            HARM if self.excess else GOLD,
            "bold",
            fit=rect.width - 140,
        )
        if self.excess:
            note = tr("{points} over the limit", points=self.excess)
        elif out:
            note = trn("{n} unit is left out", "{n} units are left out", out)
        else:
            note = tr("The whole army comes")
        canvas.text(note, (rect.left, rect.top + 46), 12, HARM if self.excess else DIM)
