"""The left panel: a miniature's card, its standing orders, and what the table shows."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import (
    DIM,
    GOLD,
    GOOD,
    HARM,
    LINE,
    PANEL,
    RAISED,
    SIDES,
    TEXT,
    Rgb,
    mix,
)
from wartime_sim.draw.portraits import portrait
from wartime_sim.draw.weapons import weapon_picture
from wartime_sim.model.profiles import ATTRIBUTES, Protection, Weapon
from wartime_sim.model.table import Gear, Miniature
from wartime_sim.rules import traits
from wartime_sim.rules.basics import engaged_with, feet, fighter_of
from wartime_sim.text import terms
from wartime_sim.text.language import local, number, signed, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.deed_names import strength
from wartime_sim.ui.battle.intent import Intent, Mode
from wartime_sim.ui.battle.standing_dialog import StandingDialog, summary
from wartime_sim.ui.canvas import Canvas

WIDTH = 224
# A setting, and its hotkey.
OVERLAYS = {
    "show_view": "V",
    "show_range": "R",
    "show_reach": "E",
    "show_grid": "G",
    "show_labels": "L",
}


def _meanings() -> dict[str, str]:
    return {
        "CON": tr("Constitution: the wounds that it takes to put it down"),
        "AGI": tr("Agility: for most attacks, and for climbing"),
        "INT": tr("Intelligence: for healing, repairs and tasks"),
        "REA": tr("Reaction: the higher acts first, and it sees five times that many K"),
        "VOL": tr("Will: for will and madness checks"),
        "DEF": tr("Defence: its own and its protections’"),
        "FOR": tr("Fortune: each point re-rolls one failed die, and calls for a will check"),
    }


class UnitCard:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._scroller = widgets.Scroller("card")

    def draw(self, canvas: Canvas, rect: FRect, intent: Intent | None) -> None:
        controls = self._controls
        widgets.panel(canvas, "left", rect)
        switches = 34 + 24 * len(OVERLAYS)
        room = FRect(rect.left + 1, rect.top + 1, rect.width - 2, rect.height - switches - 2)
        shown = controls.inspected or next(iter(controls.table.miniatures))
        unit = controls.table[shown]
        spending = (
            intent.energy if intent and intent.unit in (unit.id, unit.group or unit.id) else 0
        )
        self._scroller.show(canvas, room, partial(self._column, canvas, room, unit, spending))
        self._switches(canvas, FRect(rect.left + 12, room.bottom, rect.width - 24, switches))

    def _switches(self, canvas: Canvas, rect: FRect) -> None:
        shell = self._controls.shell
        canvas.rule(rect.left, rect.top, rect.width)
        widgets.section(canvas, tr("Show on table"), (rect.left, rect.top + 16))
        labels = (
            tr("Field of view"),
            tr("Field of fire"),
            tr("Reach of its ENE"),
            tr("Klik grid"),
            tr("Labels"),
        )
        for row, ((name, key), label) in enumerate(zip(OVERLAYS.items(), labels, strict=True)):
            on, place = (
                getattr(shell.settings, name),
                FRect(rect.left, rect.top + 28 + 24 * row, rect.width, 24),
            )
            widgets.switch(
                canvas, name, place, label, on, partial(shell.change, **{name: not on}), key
            )

    def _column(
        self, canvas: Canvas, room: FRect, unit: Miniature, spending: int, y: float
    ) -> float:
        table, scenario = self._controls.table, self._controls.table.scenario
        colour = widgets.colour_of(table, unit)
        tall = 120 if room.height > 640 else 92
        size = (canvas.px(room.width), canvas.px(tall))
        canvas.sprite(portrait(unit.profile.role, colour, size, unit.id), (room.left, y), "topleft")
        y += tall
        canvas.box(
            FRect(room.left, y, room.width, 48), mix(SIDES[colour].centre, PANEL, 0.5), radius=0
        )
        canvas.box(FRect(room.left, y + 48, room.width, 2), SIDES[colour].rim, radius=0)
        row = FRect(room.left + 11, y, room.width - 22, 0)
        canvas.text(
            terms.unit_name(fighter_of(table, unit), table),
            (row.left, y + 16),
            18,
            weight="bold",
            fit=row.width,
        )
        kind = f"{local(unit.profile.name, scenario)} · {terms.side_name(unit.side, scenario)}"
        group = table.groups.get(unit.group or "")
        if group:
            kind = strength(table, group) if group.figure else terms.unit_name(group.id, table)
        canvas.text(kind, (row.left, y + 36), 12, fit=row.width)
        y = self._attributes(canvas, row.move(0, 58), unit)
        y = self._gauges(canvas, row.move_to(top=y), unit, spending)
        for slot, gear in enumerate(unit.gear):
            if isinstance(gear.kit, Weapon):
                y = (
                    self._weapon(canvas, FRect(row.left, y, row.width, 46), unit, slot, gear.kit)
                    + 4
                )
        for words, ink in self._facts(unit):
            y += canvas.paragraph(words, (row.left, y + 2), row.width, 12, ink) + 2
        if self._controls.live and (unit.has_base or unit.status == "undeployed"):
            shell = self._controls.shell
            widgets.button(
                canvas, "standing", FRect(row.left, y + 8, row.width, 46), tr("Standing orders"),
                lambda: shell.open(StandingDialog(self._controls, unit.id)), icon="hourglass",
                note=summary(self._controls.session.standing(unit.id)), size=13,
            )  # fmt: skip
            y += 54
        return y + 8

    def _attributes(self, canvas: Canvas, row: FRect, unit: Miniature) -> float:
        table, meanings = self._controls.table, _meanings()
        mates = traits.block(table, unit)  # a formation shows what it acts with
        values = [(name.upper(), traits.worst(table, unit, name)) for name in ATTRIBUTES]
        values += [
            ("DEF", min(traits.defense(table, e) for e in mates)),
            ("FOR", sum(e.fortune for e in mates)),
        ]
        upper, lower = (
            FRect(row.topleft, (row.width, 42)),
            FRect(row.left, row.top + 46, row.width, 42),
        )
        cells = [*widgets.columns(upper, 4, 4), *widgets.columns(lower, 3, 4)]
        for (name, value), cell in zip(values, cells, strict=True):
            canvas.hit(f"attribute:{name}", cell, tip=meanings[name])
            canvas.box(cell, RAISED)
            canvas.text(name, (cell.centerx, cell.top + 11), 11, DIM, "bold", "center")
            canvas.text(str(value), (cell.centerx, cell.top + 28), 19, TEXT, "bold", "center")
        return lower.bottom + 6

    def _gauges(self, canvas: Canvas, row: FRect, unit: Miniature, spending: int) -> float:
        y, con = row.top + 10, traits.attribute(self._controls.table, unit, "con")
        widgets.section(canvas, tr("Wounds left"), (row.left, y))
        wide = min(17, 76 / con)
        for box in range(con):
            place = FRect(row.right - wide * (con - box), y - 7, wide - 2, 14)
            kept = box < con - unit.wounds
            canvas.box(place, TEXT if kept else mix(HARM, PANEL, 0.8), None if kept else HARM, 3)
        y += 23
        widgets.section(canvas, "ENE", (row.left, y))
        unit = min(traits.block(self._controls.table, unit), key=lambda each: each.energy)
        left = tr("{left} of {most}", left=unit.energy, most=unit.profile.energy)
        if spending and spending <= unit.energy:
            left = tr("spends {cost}, leaves {left}", cost=spending, left=unit.energy - spending)
        canvas.text(left, (row.right, y), 12, GOLD if spending else TEXT, "bold", "midright")
        most = min(30, max(1, unit.profile.energy))
        for index, cell in enumerate(
            widgets.columns(FRect(row.left, y + 11, row.width, 16), most, 3)
        ):
            point = index * max(1, unit.profile.energy) // most
            fill = (
                GOOD if point < unit.energy - spending else HARM if spending > unit.energy else GOLD
            )
            held = point < unit.energy
            canvas.box(cell, fill if held else PANEL, None if held else LINE, 3)
        return y + 37

    def _weapon(
        self, canvas: Canvas, rect: FRect, unit: Miniature, slot: int, weapon: Weapon
    ) -> float:
        controls, scenario, gear = self._controls, self._controls.table.scenario, unit.gear[slot]
        mode: Mode = "shoot" if weapon.ranged else "fight"
        ready = controls.unit in (unit.id, unit.group) and weapon in controls.weapons(mode)
        details = [terms.trait_name(each, scenario) for each in weapon.traits]
        details += [tr("Area {k} K", k=weapon.area)] * bool(weapon.area)
        details += [
            tr("Needs {attribute} {least}", attribute=a.upper(), least=n)
            for a, n in weapon.requires.items()
        ]
        details.append(tr("Quality {left} of {most}", left=gear.quality, most=weapon.quality))
        action = partial(controls.set_mode, mode, weapon) if ready else None
        hot = canvas.hit(f"weapon:{slot}", rect, action, "\n".join(details))
        widgets.face(
            canvas,
            rect,
            "chosen" if ready and weapon == controls.weapon else "plain",
            True,
            hot and ready,
        )
        picture = weapon_picture(weapon.look, (canvas.px(64), canvas.px(20)))
        canvas.sprite(picture, (rect.right - 6, rect.top + 15), "midright")
        canvas.text(
            terms.gear_name(gear, scenario),
            (rect.left + 8, rect.top + 14),
            13,
            weight="bold",
            fit=rect.width - 80,
        )
        reach = f"{number(weapon.range_k)} K" if weapon.ranged else tr("melee")
        facts = tr(
            "DAM {damage} · {reach} · {cost} ENE",
            damage=weapon.damage,
            reach=reach,
            cost=weapon.energy,
        )
        facts = tr("Broken") if gear.broken else facts
        canvas.text(
            facts,
            (rect.left + 8, rect.top + 34),
            12,
            HARM if gear.broken else DIM,
            fit=rect.width - 14,
        )
        return rect.bottom

    def _facts(self, unit: Miniature) -> list[tuple[str, Rgb]]:
        table, scenario = self._controls.table, self._controls.table.scenario
        carried = [self._carried(gear) for gear in unit.gear if not isinstance(gear.kit, Weapon)]
        carried += [terms.trait_name(each, scenario) for each in traits.trait_ids(table, unit)]
        states = [tr("Leader")] * unit.leader + [terms.status_name(unit.status)] * (not unit.active)
        states += [tr("In melee")] * bool(engaged_with(table, unit))
        states += [tr("Off balance")] * unit.unbalanced
        states += [tr("Checks {value}", value=signed(mood.value)) for mood in unit.moods]
        states += [tr("Mortal wounds: {n}", n=unit.mortal_wounds)] * bool(unit.mortal_wounds)
        if unit.on_table and (level := feet(table, unit)) >= 0.25:
            states.append(tr("{k} K up", k=level))
        return [
            (" · ".join(words), ink) for words, ink in ((carried, DIM), (states, GOLD)) if words
        ]

    def _carried(self, gear: Gear) -> str:
        name = terms.gear_name(gear, self._controls.table.scenario)
        if not isinstance(gear.kit, Protection):
            return name
        worn = f" ({gear.quality}/{gear.kit.quality})" * (gear.quality < gear.kit.quality)
        return f"{name} {signed(0 if gear.broken else gear.kit.defense)}{worn}"
