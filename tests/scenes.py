"""Short scenes, set up in one call and played with given dice.

    battle = scene(blue("ana", 20), orange("bruno", 50), wall(40))
    battle.do(Attack("ana", "bruno"), 3, 7)  # hits on the 3; the 7 fails to defend
    assert battle["bruno"].wounds == 2

Unless told otherwise the table is 200 × 100 cm, 1 K is 3 cm, everyone stands on the line y = 50,
and a miniature is a human (every attribute 4, 10 ENE, no DEF, a 2.5 cm base) with a RIFLE.

    squad("reds", orange("bruno", 50), orange("carla", 54))
    abreast("reds", orange, 3, 50, odd={2: {"con": 2}})  # a squad of reds1 to reds3
    formation("pikes", blue, 8, 20, width=4, kit=[SWORD])  # pikes1 to pikes8, centred on x = 20
"""

from contextlib import contextmanager
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from wartime_sim.engine.battle import Battle
from wartime_sim.engine.dice import ScriptedDice
from wartime_sim.model import events as ev
from wartime_sim.model.effects import Spell
from wartime_sim.model.figures import lay_out, slot_facing, to_table, usual_width
from wartime_sim.model.orders import Activate, Decline, EndActivation
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Item, Profile, Protection, Trait, Weapon
from wartime_sim.model.scenario import (
    Grouping,
    HouseRules,
    Marker,
    Objective,
    Placement,
    Scenario,
    Side,
    Trigger,
    Zone,
)
from wartime_sim.model.shapes import rectangle
from wartime_sim.model.terrain import Terrain

K = 3
LINE = 50
PLACING = ("leader", "level", "aboard", "reserve", "arrives")
COLOURS = ("blue", "orange", "green", "violet")


def weapon(id, damage=2, **keys):
    return Weapon(id=id, name=id.title(), damage=damage, **keys)


RIFLE = weapon("rifle", range_k=20, energy=4)
SWORD = weapon("sword")
GRENADE = weapon("grenade", damage=3, range_k=20, area=2, energy=4)
VEST = Protection(id="vest", name="Vest", defense=3)
POTION = Item(id="potion", name="Potion", potion=True)


class Figure(NamedTuple):
    placement: Placement
    profile: Profile
    kit: tuple


def figure(side, id, x=None, y=LINE, *, facing=0, kit=(RIFLE,), **profile):
    """`kit` holds weapons, protections, items, traits and spells. Without `x` it must be deployed.

    Other keys go to its placement (leader, level, aboard, reserve, arrives) or to its profile.
    """
    placing = {key: profile.pop(key) for key in PLACING if key in profile}

    def ids(kind):
        return tuple(each.id for each in kit if isinstance(each, kind))

    at = None if x is None else (x, y)
    return Figure(
        Placement(id=id, name=id.title(), side=side, profile=id, at=at, facing=facing, **placing),
        Profile(
            id=id,
            name=id.title(),
            weapons=ids(Weapon),
            protections=ids(Protection),
            items=ids(Item),
            spells=ids(Spell),
            traits=(*profile.pop("traits", ()), *ids(Trait)),
            **profile,
        ),
        tuple(kit),
    )


def blue(id, x=None, y=LINE, **keys):
    """Faces right."""
    return figure("blue", id, x, y, **keys)


def orange(id, x=None, y=LINE, *, facing=180, **keys):
    """Faces left."""
    return figure("orange", id, x, y, facing=facing, **keys)


def green(id, x=None, y=LINE, *, facing=180, **keys):
    return figure("green", id, x, y, facing=facing, **keys)


class Band(NamedTuple):
    grouping: Grouping
    figures: tuple[Figure, ...]


def squad(id, *figures):
    members = tuple(one.placement.id for one in figures)
    return Band(Grouping(id=id, name=id.title(), members=members), figures)


def formation(id, make, count, x=None, y=LINE, *, figure="rectangle", width=None, odd=None, **keys):
    """`count` of `make` (such as `blue`) with their centroid at x, y, numbered from 1.

    A rectangle is numbered rank by rank, from its own left. `keys` go to every member, `facing`
    included; `odd` maps a member's number to keys for it alone.
    """
    model = make(id, **keys)
    facing = model.placement.facing
    width = (width or usual_width(count)) if figure == "rectangle" else 0
    figures = []
    for number, slot in enumerate(lay_out(figure, count, width, model.profile.base_cm), 1):
        at = (None, None) if x is None else to_table((x, y), facing, slot)
        own = {**keys, "facing": slot_facing(figure, facing, slot), **(odd or {}).get(number, {})}
        figures.append(make(f"{id}{number}", *at, **own))
    grouping = replace(squad(id, *figures).grouping, figure=figure, width=width, facing=facing)
    return Band(grouping, tuple(figures))


def abreast(id, make, count, x, y=LINE, *, odd=None, **keys):
    """A squad numbered from 1, in a line down the table from x, y, with 4 cm between centres."""
    own = [{**keys, **(odd or {}).get(n + 1, {})} for n in range(count)]
    return squad(id, *(make(f"{id}{n + 1}", x, y + 4 * n, **own[n]) for n in range(count)))


def box(left, right, top=0, bottom=100):
    return rectangle((left, top), (right, bottom))


def piece(id, polygon, **keys):
    return Terrain(id=id, name=id.title(), polygon=tuple(polygon), **keys)


def wall(x, height_k=0.5, *, id="wall", width=1, top=0, bottom=100, **keys):
    """From x to x + width, right across the table."""
    keys = {"solid": True, "opaque": True, "cover": 2, **keys}
    return piece(id, box(x, x + width, top, bottom), height_k=height_k, **keys)


def door(x, **keys):
    return wall(x, 1.5, **{"id": "door", "look": "door", "door": True, "climbable": False, **keys})


def woods(left, right, *, id="woods", **keys):
    keys = {"opaque": True, "see_depth_k": 2, "cover": 1, "difficulty": 2, **keys}
    return piece(id, box(left, right), look="woods", height_k=3, **keys)


def platform(left, right, height_k, *, id="platform", **keys):
    keys = {"look": "roof", "standable": True, "cover": 1, **keys}
    return wall(left, height_k, id=id, width=right - left, **keys)


def side(id, **keys):
    return Side(**{"id": id, "name": id.title(), "team": id, "colour": id, **keys})


def _figures(things):
    spread = (each.figures if isinstance(each, Band) else [each] for each in things)
    return [one for some in spread for one in some if isinstance(one, Figure)]


def scenario(*things, rules=None, **keys):
    """From figures, groups and any other parts of a scenario. `rules` is a dict."""

    def all_of(kind, among=things):
        return tuple(each for each in among if isinstance(each, kind))

    figures = _figures(things)
    kit = [*things, *(each for one in figures for each in one.kit)]
    sides = {one.placement.side: side(one.placement.side) for one in figures}
    sides |= {each.id: each for each in all_of(Side)}
    made = Scenario(
        name="Scene",
        size_cm=(200, 100),
        sides=tuple(sides[colour] for colour in COLOURS if colour in sides),
        rules=HouseRules(**rules or {}),
        terrain=all_of(Terrain),
        weapons={each.id: each for each in all_of(Weapon, kit)},
        protections={each.id: each for each in all_of(Protection, kit)},
        items={each.id: each for each in all_of(Item, kit)},
        traits={each.id: each for each in all_of(Trait, kit)},
        spells={each.id: each for each in all_of(Spell, kit)},
        profiles={each.id: each for each in (*(one.profile for one in figures), *all_of(Profile))},
        miniatures=tuple(one.placement for one in figures),
        groups=tuple(band.grouping for band in all_of(Band)),
        zones=all_of(Zone),
        markers=all_of(Marker),
        objectives=all_of(Objective),
        triggers=all_of(Trigger),
    )
    return replace(made, **keys)


class Scene(Battle):
    """A battle whose dice are given order by order."""

    def __init__(self, scenario, initiative=None, reactions=False):
        self.reactions = reactions
        self.usual_initiative = range(1, len(scenario.sides) + 1)
        self.dice = ScriptedDice(initiative or self.usual_initiative)
        super().__init__(scenario, 0, dice=self.dice)

    def __getitem__(self, unit):
        return self.table[unit]

    def do(self, order, *faces):
        """Give an order that rolls exactly these dice, and return its events."""
        self.dice.faces[self.table.dice_rolled :] = faces
        events = list(self.apply(order))
        while not self.reactions and self.pending and self.pending.kind == "react":
            events += self.apply(Decline())
        assert self.table.dice_rolled == len(self.dice.faces), "some dice were not rolled"
        return events

    def turn_of(self, unit):
        """Pass until that unit is acting, with the sides in their usual order in any new round."""
        while self.table.acting != unit:
            mine = self.pending.kind == "activate" and unit in self.pending.units
            self._pass(Activate(unit) if mine else self.pending.options[0])
        return self

    def next_round(self):
        """Pass until the next round has begun or the battle is over."""
        number = self.table.round
        while self.pending and self.table.round == number:
            self._pass(self.pending.options[0])
        return self

    def again(self, unit):
        """End this activation and pass until that unit's next."""
        self._pass(EndActivation())
        return self.turn_of(unit)

    def _pass(self, order):
        self.dice.faces[self.table.dice_rolled :] = self.usual_initiative
        self.apply(order)

    def each(self, unit, key):
        """That field of every member, the fallen too."""
        return [getattr(member, key) for member in self.table.members(unit)]

    def plan(self, order):
        return self.preview(order).plan


def scene(*things, reactions=False, **keys):
    """Round 1, with the first unit acting. Reactions are declined unless `reactions` is set."""
    battle = Scene(scenario(*things, **keys), reactions=reactions)
    return battle.turn_of(battle.table.unit_of(_figures(things)[0].placement.id))


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def checks(events):
    """Who rolled what for, and against which number."""
    return [(e.check.unit, e.check.purpose, e.target) for e in of(ev.Checked, events)]


def tray(events):
    """Each stage of a volley or a melee in turn, with its faces."""
    return [(e.stage, [die.face for die in e.dice]) for e in of(ev.TrayShown, events)]


def modifiers(check):
    """The sum for each rule."""
    rules = dict.fromkeys(each.rule for each in check.modifiers)
    return {rule: sum(m.value for m in check.modifiers if m.rule == rule) for rule in rules}


@contextmanager
def refused(rule, saying=""):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.rule == rule, caught.value
    assert saying in str(caught.value)
