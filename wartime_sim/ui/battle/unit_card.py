"""The left panel: a miniature's card and its standing orders, over the table's switches."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOOD, HARM, LINE, PANEL, RAISED, SIDES, TEXT, mix
from wartime_sim.draw.portraits import portrait_of
from wartime_sim.model.profiles import ATTRIBUTES
from wartime_sim.model.table import Miniature
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules import driving, riding, traits
from wartime_sim.rules.basics import fighter_of
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import card_chips, card_wounds, table_switches
from wartime_sim.ui.battle.card_arms import Arms
from wartime_sim.ui.battle.card_chips import Chip, chip_block
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.deed_names import strength
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.odds_blocks import Block
from wartime_sim.ui.battle.standing_dialog import StandingDialog, summary
from wartime_sim.ui.canvas import Canvas

WIDTH = 224
_MARGIN, _GAP, _NAME, _CELL = 11, 5, 50, 42
_SMALLEST_PORTRAIT, _LARGEST_PORTRAIT = 60, 120


def _meanings() -> dict[str, str]:
    return {
        "CON": tr("Constitution: the wounds that it takes to put it down"),
        "AGI": tr("Agility: for most attacks, and for climbing"),
        "INT": tr("Intelligence: for healing, repairs and tasks"),
        "REA": tr("Reaction: the higher acts first, and it sees five times that many K"),
        "VOL": tr("Will: for will and madness checks"),
        "DEF": tr("Defence: its own and its protections’"),
        "FOR": tr("Fortune: each point re-rolls one failed die, and calls for a will check"),
        "MOV": tr("Movement: the K that it covers in each step, for 1 ENE of its driver’s"),
    }


class UnitCard:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._scroller = widgets.Scroller("card")
        self._shown = ""
        self._room, self._energy_at = FRect(), FRect()

    def draw(self, canvas: Canvas, rect: FRect, intent: Intent | None) -> None:
        controls, table = self._controls, self._controls.table
        unit = table.miniatures.get(controls.inspected or "") or next(iter(table))
        whole = partial(self._draw, canvas, rect, unit)
        controls.shell.panels.draw(canvas, "card", [rect], whole, (self, unit.id, table))
        paying = intent and intent.unit in (unit.id, unit.group or unit.id)
        card = _Card(canvas, controls, unit, intent.energy if intent and paying else 0)
        with canvas.clipped(self._room):
            if self._energy_at:  # it alone changes with what is pointed at
                card.energy(self._energy_at)

    def _draw(self, canvas: Canvas, rect: FRect, unit: Miniature) -> None:
        controls = self._controls
        widgets.panel(canvas, "left", rect)
        switches = table_switches.height(controls.table)
        room = FRect(rect.left + 1, rect.top + 1, rect.width - 2, rect.height - switches - 2)
        if unit.id != self._shown:
            self._shown, self._scroller.offset = unit.id, 0
        card = _Card(canvas, controls, unit, 0)
        self._scroller.show(canvas, room, partial(card.draw, room))
        self._room, self._energy_at = room, card.energy_at
        foot = FRect(rect.left + 12, room.bottom, rect.width - 24, switches)
        table_switches.draw_switches(canvas, controls, foot)


class _Card:
    def __init__(self, canvas: Canvas, controls: Controls, unit: Miniature, spending: int) -> None:
        self._canvas, self._controls, self._unit, self._spending = canvas, controls, unit, spending
        self._table = controls.table
        self.energy_at = FRect()  # the room that `draw` leaves for it

    def draw(self, room: FRect, y: float) -> float:
        """A full card gives up a row of attributes, then its portrait, and only then scrolls."""
        width = room.width - 2 * _MARGIN
        blocks, values = self._blocks(width), self._values()
        spare = room.height - _NAME - 12 - _CELL - sum(tall + _GAP for tall, _ in blocks)
        rows = [values]
        if len(values) > 4 and spare - _CELL - 4 >= _SMALLEST_PORTRAIT + 20:
            rows, spare = [values[:4], values[4:]], spare - _CELL - 4
        tall = min(_LARGEST_PORTRAIT, spare // 4 * 4) if spare >= _SMALLEST_PORTRAIT else 0
        y = self._heading(FRect(room.left, y, room.width, tall)) + 7
        for row in rows:
            self._attributes(FRect(room.left + _MARGIN, y, width, _CELL), row)
            y += _CELL + 4
        for tall, draw in blocks:
            draw(FRect(room.left + _MARGIN, y + 1, width, tall))
            y += tall + _GAP
        return y

    def _blocks(self, width: float) -> list[Block]:
        canvas, table, unit = self._canvas, self._table, self._unit
        blocks: list[Block] = []
        tracked = detailed(table, unit)
        if unit.wounds or not tracked:
            blocks.append((20, self._wounds_left))
        if tracked or unit.track.touched:
            blocks.append(
                (card_wounds.HEIGHT, partial(card_wounds.draw_wounds, canvas, table, unit))
            )
        blocks.append((38, self._steps if unit.transport else self.energy_at.update))
        if unit.transport and unit.profile.seats:
            blocks.append((16, self._seats))
        chips = [
            *self._company(),
            *card_chips.states(table, unit),
            *card_chips.belongings(table, unit),
        ]
        if chips:
            blocks.append(chip_block(canvas, chips, width))
        blocks += Arms(canvas, self._controls, unit).blocks()
        in_play = unit.has_base or unit.status in ("undeployed", "reserve")
        commanded = self._controls.live and unit.side not in self._controls.session.bots
        if commanded and in_play and not unit.transport:
            blocks.append((42, self._standing))
        return blocks

    def _heading(self, picture: FRect) -> float:
        canvas, table, unit = self._canvas, self._table, self._unit
        colour, scenario = widgets.colour_of(table, unit), table.scenario
        band = FRect(picture.bottomleft, (picture.width, _NAME - 2))
        canvas.box(band, mix(SIDES[colour].centre, PANEL, 0.5), radius=0)
        canvas.box(FRect(band.bottomleft, (band.width, 2)), SIDES[colour].rim, radius=0)
        left = band.left + _MARGIN
        if not picture.height:  # a small one goes beside the name
            picture, left = FRect(band.topleft, (52, band.height)), left + 50
        canvas.sprite(
            portrait_of(unit, colour, canvas.pixels(picture).size), picture.topleft, "topleft"
        )
        room = band.right - _MARGIN - left
        name = terms.unit_name(fighter_of(table, unit), table)
        canvas.text(name, (left, band.top + 16), 18, weight="bold", fit=room)
        side = terms.side_name(unit.side, scenario)
        profile = local(unit.profile.name, scenario)
        kind = f"{profile} · {side}"
        if profile == name:
            kind = side
        elif canvas.width(kind, 10) > room:
            kind = profile
        if group := table.groups.get(unit.group or ""):
            kind = strength(table, group) if group.figure else terms.unit_name(group.id, table)
        canvas.text(kind, (left, band.top + 36), 12, fit=room)
        return band.bottom + 2

    def _values(self) -> list[tuple[str, int]]:
        table, unit = self._table, self._unit
        mates = traits.block(table, unit)  # a formation shows what it acts with
        defense = ("DEF", min(traits.defense(table, each) for each in mates))
        if unit.transport:
            return [("CON", traits.worst(table, unit, "con")), defense, ("MOV", unit.profile.mov)]
        values = [(name.upper(), traits.worst(table, unit, name)) for name in ATTRIBUTES]
        return [*values, defense, ("FOR", sum(each.fortune for each in mates))]

    def _attributes(self, row: FRect, values: Sequence[tuple[str, int]]) -> None:
        canvas, meanings, tight = self._canvas, _meanings(), len(values) > 4
        cells = widgets.columns(row, len(values), 2 if tight else 4)
        for (name, value), cell in zip(values, cells, strict=True):
            canvas.hit(f"attribute:{name}", cell, tip=meanings[name])
            canvas.box(cell, RAISED)
            canvas.text(name, (cell.centerx, cell.top + 11), 11 - tight, DIM, "bold", "center")
            canvas.text(
                str(value), (cell.centerx, cell.top + 28), 19 - 2 * tight, TEXT, "bold", "center"
            )

    def _wounds_left(self, row: FRect) -> None:
        canvas, con = self._canvas, traits.attribute(self._table, self._unit, "con")
        widgets.section(canvas, tr("Wounds left"), row.midleft)
        wide = min(17, 76 / con)
        for box in range(con):
            place = FRect(row.right - wide * (con - box), row.centery - 7, wide - 2, 14)
            kept = box < con - self._unit.wounds
            canvas.box(place, TEXT if kept else mix(HARM, PANEL, 0.8), None if kept else HARM, 3)

    def energy(self, rect: FRect) -> None:
        unit = min(traits.block(self._table, self._unit), key=lambda each: each.energy)
        most = max(unit.energy, traits.full_energy(self._table, unit))
        self._gauge(rect, "ENE", unit.energy, most, self._spending)

    def _steps(self, rect: FRect) -> None:
        table, unit = self._table, self._unit
        left = 0 if unit.casualty else driving.steps_left(table, unit)
        self._canvas.hit("steps", rect, tip=tr("The steps that it can still be driven this round"))
        self._gauge(rect, tr("Steps left"), left, table.scenario.rules.transport_steps, 0)

    def _gauge(self, rect: FRect, label: str, held: int, most: int, spending: int) -> None:
        canvas, y = self._canvas, rect.top + 8
        widgets.section(canvas, label, (rect.left, y))
        words = tr("{left} of {most}", left=held, most=most)
        if spending and spending <= held:
            words = tr("spends {cost}, leaves {left}", cost=spending, left=held - spending)
        canvas.text(words, (rect.right, y), 12, GOLD if spending else TEXT, "bold", "midright")
        count = min(30, max(1, most))
        cells = widgets.columns(FRect(rect.left, y + 11, rect.width, 16), count, 3)
        for index, cell in enumerate(cells):
            point = index * max(1, most) // count
            fill = GOOD if point < held - spending else HARM if spending > held else GOLD
            canvas.box(cell, fill if point < held else PANEL, None if point < held else LINE, 3)

    def _seats(self, row: FRect) -> None:
        canvas, unit, seats = self._canvas, self._unit, self._unit.profile.seats
        is_open = unit.profile.open
        tip = (
            tr("Open: its riders can be shot at, with cover, and can fire their own weapons.")
            if is_open
            else tr("Closed: its riders cannot be seen, and fire only its mounted weapons.")
        )
        canvas.hit("seats", row, tip=tip)
        widgets.section(
            canvas, tr("Seats (open)") if is_open else tr("Seats (closed)"), row.midleft
        )
        coming = sum(e.status in ("reserve", "undeployed") for e in self._table.riders(unit.id))
        seated = seats - riding.free_seats(self._table, unit) + coming
        taken = tr("{left} of {most}", left=seated, most=seats)
        canvas.text(taken, row.midright, 12, TEXT, "bold", "midright")

    def _company(self) -> list[Chip]:
        """A transport's riders, or a rider's transport."""
        table, unit, tip = self._table, self._unit, tr("Click to see its card.")

        def chip(other: Miniature, words: str, icon: str) -> Chip:
            ink = HARM if other.casualty else SIDES[widgets.colour_of(table, other)].rim
            look = partial(self._controls.inspect, other.id)
            return Chip(f"company:{other.id}", words, ink, tip, icon, look)

        if unit.aboard:
            words = tr("Aboard: {name}", name=terms.unit_name(unit.aboard, table))
            return [chip(table[unit.aboard], words, "embark")]
        return [
            chip(
                each,
                terms.unit_name(each.id, table),
                "drive" if each.id == unit.driver else each.profile.role,
            )
            for each in table.riders(unit.id)
        ]

    def _standing(self, rect: FRect) -> None:
        controls, unit = self._controls, self._unit.id
        widgets.button(
            self._canvas, "standing", rect, tr("Standing orders"),
            lambda: controls.shell.open(StandingDialog(controls, unit)), icon="hourglass",
            note=summary(controls.session.standing(unit)), size=13,
            tip=tr("When you are asked whether it reacts, and whether it spends FOR."),
        )  # fmt: skip
