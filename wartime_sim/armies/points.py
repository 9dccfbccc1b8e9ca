"""What a miniature is worth. The rulebook has no points: this formula is ours (docs/armies.md).

Two miniatures are even in a duel when what each deals, times what it withstands, is the same.
Forces count by the square of their numbers, so points go by the root of that product.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wartime_sim.model import effects as fx
from wartime_sim.model.measures import round_half_up
from wartime_sim.model.profiles import ATTRIBUTES, Attribute, Profile, Weapon
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.spells import SIZES, damage_of, energy_of
from wartime_sim.storage import catalogues
from wartime_sim.text.language import local, tr

_SCALE = 2.4  # makes a rifleman about 20
_UNARMED = 0.4
_SPARE = 0.15  # of each attack but the best
_CREW_SKILL, _CREW_ENERGY = 5, 5  # half a round's ENE, since a crew gives up its own attacks
_WEAPON_TRAITS = {"mortal": 0.1, "magical": 0.1, "indirect": 0.15}
_TRAITS = {"horror": 0.15, "invisible": 0.3, "incorporeal": 0.5, "communicator": 0.03}
_KIT = ("protections", "weapons", "spells", "items", "traits")


class Price(NamedTuple):
    total: int
    items: list[tuple[str, int]]  # what each part adds to those before it


def points_note() -> str:
    return tr(
        "Points are this program’s own estimate, from what a miniature deals and withstands. "
        "The rulebook has none."
    )


def price(profile: Profile, scenario: Scenario) -> Price:
    items, total = [], 0
    for label, so_far in _built_up(profile, scenario):
        worth = max(1, round_half_up(_Figures(so_far, scenario).worth()))
        items.append((label, worth - total))
        total = worth
    return Price(total, items)


def points_of(profile_id: str, catalogue: str | None, scenario: Scenario) -> int:
    """Of one of the scenario's profiles, or of one that a catalogue would bring to it."""
    library = catalogues.combined([catalogue] if catalogue else []).definitions
    both = replace(scenario, **{k: each | getattr(scenario, k) for k, each in library.items()})
    return price(both.profiles[profile_id], both).total


def _built_up(profile: Profile, scenario: Scenario) -> Iterator[tuple[str, Profile]]:
    so_far = replace(profile, fortune=0, **dict.fromkeys(_KIT, ()))
    yield tr("Hull, speed and seats") if profile.transport else tr("Attributes"), so_far
    for section in _KIT:
        for key in getattr(profile, section):
            if part := getattr(scenario, section).get(key):
                so_far = replace(so_far, **{section: (*getattr(so_far, section), key)})
                yield local(part.name, scenario), so_far
    if profile.fortune:
        yield tr("Fortune"), replace(so_far, fortune=profile.fortune)


def _chance(value: float) -> float:
    return min(9, max(1, value)) / 10  # CHK-2


class _Figures:
    """A profile with its kit and traits counted in."""

    def __init__(self, profile: Profile, scenario: Scenario) -> None:
        self._profile, self._scenario = profile, scenario
        self._stats: dict[str, int] = {each: profile.attribute(each) for each in ATTRIBUTES}
        self._stats["ene"] = profile.energy
        self._stats["def"] = profile.defense + sum(
            scenario.protections[each].defense for each in profile.protections
        )
        carried = (scenario.items[each] for each in profile.items)
        self._items = [each for each in carried if self._meets(each.requires)]
        lent = (trait for item in self._items for trait in item.traits)
        self._effects: list[fx.TraitEffect] = []
        self._haunted = False
        for trait in filter(None, map(scenario.traits.get, {*profile.traits, *lent})):
            self._effects += [*trait.effects, *(fx.Change(*e) for e in trait.attributes.items())]
            self._haunted |= trait.will_check
        for effect in self._effects:
            if isinstance(effect, fx.Change):
                self._stats[effect.attribute] += effect.by
        if profile.transport:
            self._stats |= dict.fromkeys(("agi", "int", "rea", "vol"), _CREW_SKILL)
            self._stats["ene"] = _CREW_ENERGY

    def worth(self) -> float:
        fighting = _SCALE * math.sqrt(self._deals() * self._withstands())
        return fighting * self._edge() + self._support()

    def _meets(self, requires: dict[Attribute, int]) -> bool:
        return all(self._stats[name] >= least for name, least in requires.items())

    def _bonus(self, *checks: str) -> int:
        return sum(e.by for e in self._effects if isinstance(e, fx.Bonus) and e.check in checks)

    def _withstands(self) -> float:
        return max(1, self._stats["con"] + 2) / (1 - _chance(self._stats["def"]))

    def _deals(self) -> float:
        weapons = (self._scenario.weapons[each] for each in self._profile.weapons)
        attacks = [self._attack(e, "shoot" if e.ranged else "melee") for e in weapons]
        for spell, share in self._spells():
            if bolt := damage_of(spell):
                weapon = Weapon(
                    id=spell.id, name=spell.name, damage=bolt.damage, attribute="int",
                    range_k=max(1, self._stats["int"]), energy=bolt.energy, area=bolt.area,
                    traits=(*bolt.traits, "magical"),
                )  # fmt: skip
                attacks.append(share * self._attack(weapon, "cast"))
        best = max(attacks, default=0)
        return max(_UNARMED, best + _SPARE * (sum(attacks) - best))

    def _attack(self, weapon: Weapon, check: str) -> float:
        stats, crewed = self._stats, self._profile.transport
        if not crewed and (weapon.energy > stats["ene"] or not self._meets(weapon.requires)):
            return 0
        burden = 0 if crewed else max(0, stats["def"] - stats["con"])  # COM-14
        hit = _chance(stats[weapon.attribute] + self._bonus(check) - burden)
        # Few miniatures have the CON to feel more than 6.
        damage = min(weapon.damage, 6) + min(max(0, weapon.damage - 6), 20) / 4
        reach = 0.6 + min(weapon.range_k, 40) / 20 if weapon.ranged else 0.5
        extra = weapon.area / 2 + sum(_WEAPON_TRAITS.get(each, 0) for each in {*weapon.traits})
        return hit * damage * stats["ene"] / weapon.energy * reach * (1 + extra)

    def _spells(self) -> Iterator[tuple[fx.Spell, float]]:
        """Those that it can cast, and the share of a battle for which it has each."""
        held = [(each.spell, min(1, each.charges / 5)) for each in self._items if each.spell]
        for key, share in [*((each, 1) for each in self._profile.spells), *held]:
            spell = self._scenario.spells.get(key)
            if spell and self._meets(spell.requires) and energy_of(spell) <= self._stats["ene"]:
                yield spell, share

    def _edge(self) -> float:
        profile, stats = self._profile, self._stats
        edge = 1 + 0.05 * min(profile.fortune, 10) + 0.2 * (profile.levels != (1,))
        if not profile.transport:
            edge += 0.03 * (stats["rea"] + stats["vol"] - 8)
            edge += 0.1 * (max(1, round_half_up(profile.height_k)) - 1)  # MOV-1
        edge += 0.02 * self._bonus("move", "silent", "heal", "will", "task") - 0.1 * self._haunted
        edge += sum(map(_TRAITS.__getitem__, self._granted()))
        edge += sum(0.05 * each.level for each in self._effects if isinstance(each, fx.HardToKill))
        return max(0.5, edge)

    def _granted(self) -> set[str]:
        return {each.trait for each in self._effects if isinstance(each, fx.Grant)}

    def _support(self) -> float:
        points = 2.0 * sum(each.potion for each in self._items)
        points += self._profile.seats * self._profile.mov / 2
        for spell, share in self._spells():
            if spell.effects and not damage_of(spell):
                summons = any(isinstance(each, fx.Summon) for each in spell.effects)
                hardship = 0 if spell.target == "enemy" else SIZES[spell.size][1]
                cast = _chance(self._stats["int"] + self._bonus("cast") + hardship)
                points += share * cast * (20 if summons else 4)
        return points
