"""The weapons and spells on a miniature's card. A click takes one up."""

from functools import partial

from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.icons import effect_icon
from wartime_sim.draw.palette import ARCANE, DIM, GOLD, HARM, WINDOW, mix
from wartime_sim.draw.weapons import weapon_picture
from wartime_sim.model.measures import heading
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Gear, Miniature
from wartime_sim.rules.spellbook import Casting, castings
from wartime_sim.text import magic_lines, terms
from wartime_sim.text.language import number, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.card_chips import wear
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Mode
from wartime_sim.ui.battle.odds_blocks import Block
from wartime_sim.ui.battle.spell_pointing import Readied
from wartime_sim.ui.canvas import Canvas

_WEAPON, _SPELL = 46, 24


class Arms:
    def __init__(self, canvas: Canvas, controls: Controls, unit: Miniature) -> None:
        self._canvas, self._controls, self._unit = canvas, controls, unit
        self._table = controls.table

    def blocks(self) -> list[Block]:
        """A rider has its transport's guns first."""
        unit = self._unit
        bearers = [self._table[unit.aboard], unit] if unit.aboard else [unit]
        blocks: list[Block] = [
            (_WEAPON, partial(self._weapon, bearer, slot, gear, gear.kit))
            for bearer in bearers
            for slot, gear in enumerate(bearer.gear)
            if isinstance(gear.kit, Weapon)
        ]
        if ways := castings(self._table, unit):
            blocks.append((len(ways) * (_SPELL + 2) - 2, partial(self._spells, ways)))
        return blocks

    def _weapon(
        self, bearer: Miniature, slot: int, gear: Gear, weapon: Weapon, rect: FRect
    ) -> None:
        canvas, controls, scenario = self._canvas, self._controls, self._table.scenario
        mode: Mode = "shoot" if weapon.ranged else "fight"
        users = self._table.riders(bearer.id) if bearer.transport else [bearer]
        in_hand = any(controls.unit in (each.id, each.group or each.id) for each in users)
        ready = in_hand and weapon in controls.weapons(mode)
        details = [terms.trait_name(each, scenario) for each in weapon.traits]
        details += [tr("Area {k} K", k=weapon.area)] * bool(weapon.area)
        details += [
            tr("Needs {attribute} {least}", attribute=a.upper(), least=n)
            for a, n in weapon.requires.items()
        ]
        details.append(tr("Quality {left} of {most}", left=gear.quality, most=weapon.quality))
        if bearer.transport:
            details.insert(0, _mounting(weapon))
        action = partial(controls.set_mode, mode, weapon) if ready else None
        name = f"{'mounted' if bearer.transport else 'weapon'}:{slot}"
        hot = canvas.hit(name, rect, action, "\n".join(details))
        chosen = ready and weapon == controls.weapon
        widgets.face(canvas, rect, "chosen" if chosen else "plain", True, hot and ready)
        worn = wear(gear, weapon.quality)
        if bearer.transport:
            self._arc(weapon, (rect.right - 22, rect.centery))
            upper = lower = rect.width - 50
        elif worn:  # a long name leaves no room for both this and the picture
            upper = lower = rect.width - 14
        else:
            picture = weapon_picture(weapon.look, (canvas.px(64), canvas.px(20)))
            canvas.sprite(picture, (rect.right - 6, rect.top + 15), "midright")
            upper, lower = rect.width - 80, rect.width - 14
        left = rect.left + 8
        title = terms.gear_name(gear, scenario) + worn
        canvas.text(title, (left, rect.top + 14), 13, weight="bold", fit=upper)
        reach = f"{number(weapon.range_k)} K" if weapon.ranged else tr("melee")
        if weapon.area:
            reach += " · " + tr("area")
        facts = tr(
            "DAM {damage} · {reach} · {cost} ENE",
            damage=weapon.damage,
            reach=reach,
            cost=weapon.energy,
        )
        facts, ink = (tr("Broken"), HARM) if gear.broken else (facts, DIM)
        canvas.text(facts, (left, rect.top + 34), 12, ink, fit=lower)

    def _arc(self, weapon: Weapon, at: tuple[float, float]) -> None:
        """From above, with the transport's nose upwards."""
        canvas = self._canvas
        canvas.box(FRect(0, 0, 36, 36).move_to(center=at), WINDOW, radius=18)
        centre = (canvas.px(at[0]), canvas.px(at[1]))
        angles = [weapon.mount - 90 + weapon.arc * (step / 24 - 0.5) for step in range(25)]
        rim = [heading(centre, angle, canvas.px(16)) for angle in angles]
        strokes.polygon(canvas.surface, mix(GOLD, WINDOW, 0.6), [centre, *rim])
        strokes.line(canvas.surface, GOLD, rim, 1.4)
        nose = (centre[0], centre[1] - canvas.px(6))
        strokes.arrow_head(canvas.surface, widgets.TONES["plain"], nose, 270, canvas.px(10))

    def _spells(self, ways: list[Casting], rect: FRect) -> None:
        for index, way in enumerate(ways):
            self._spell(way, FRect(rect.left, rect.top + index * (_SPELL + 2), rect.width, _SPELL))

    def _spell(self, way: Casting, rect: FRect) -> None:
        canvas, controls, unit = self._canvas, self._controls, self._unit
        scenario, spell = self._table.scenario, way.spell
        name = terms.spell_name(spell.id, scenario)
        tip = [
            f"{name} ({magic_lines.spell_cost(spell)})",
            magic_lines.spell_summary(spell, scenario),
        ]
        if way.item and way.charges is not None:
            item = terms.gear_name(way.item, scenario)
            left = trn(
                "{item}: {n} charge left", "{item}: {n} charges left", way.charges, item=item
            )
            tip.append(left)
            name = f"{name} ×{way.charges}"
        if way.barred:
            tip.append(controls.why(way.barred))
        acting = controls.acting is not None and controls.unit in (unit.id, unit.group)
        ready = acting and unit.active and not way.barred and way.energy <= unit.energy
        readied = Readied(unit.id, way)
        action = partial(controls.ready, readied) if ready else None
        hot = canvas.hit(f"known:{spell.id}:{way.slot}", rect, action, "\n".join(tip))
        held = controls.readied
        chosen = held and (held.caster, held.way.spell, held.way.slot) == (unit.id, spell, way.slot)
        ink, lesser = widgets.face(
            canvas, rect, "chosen" if chosen else "plain", not way.barred, hot and ready
        )
        icon = "scroll" if way.item else effect_icon(spell.effects[0]) if spell.effects else "cast"
        canvas.icon(icon, (rect.left + 14, rect.centery), 16, ink if way.barred else ARCANE)
        cost = tr("{cost} ENE", cost=way.energy)
        edge = canvas.text(cost, (rect.right - 7, rect.centery), 11, lesser, anchor="midright").left
        canvas.text(
            name, (rect.left + 28, rect.centery), 12, ink, "bold", fit=edge - rect.left - 32
        )


def _mounting(weapon: Weapon) -> str:
    if weapon.arc >= 360:
        return tr("Mounted: fires all round")
    ways = (tr("ahead"), tr("to the right"), tr("behind"), tr("to the left"))
    way = ways[round(weapon.mount / 90) % 4]
    return tr("Mounted: fires in an arc of {arc}°, {way}", arc=round(weapon.arc), way=way)
