"""ACT-2: who may react to an order, and how."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from wartime_sim.model.orders import Attack, Cast
from wartime_sim.model.phrase import Refused
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import driving
from wartime_sim.rules.attacks import AttackPlan, first_allowed, plan_attack
from wartime_sim.rules.basics import engaged_with, nearest_first
from wartime_sim.rules.magic import plan_cast
from wartime_sim.rules.sight import enclosed, notices
from wartime_sim.rules.spellbook import Casting, castings
from wartime_sim.rules.traits import hidden
from wartime_sim.rules.weapons import usable

_MOST_TRIED = 6  # of a crowd of actors, the nearest that a ready attack is sought against


class Reactor(NamedTuple):
    miniature: Miniature
    attacks: tuple[AttackPlan, ...]  # for each weapon, on the nearest actor that it can reach
    may_step: bool
    spells: tuple[Cast, ...] = ()  # likewise, for each that does no damage
    may_drive: bool = False  # its step is a `Drive`


def _able(table: Table, side: str) -> list[Miniature]:
    """FRM-6: formations take no out-of-turn actions. Nor do transports, but their riders do."""
    own = [each for each in table if each.side == side and each.active]
    return [each for each in own if not (each.transport or table.formation(each.id))]


def noticed(
    table: Table, watcher: Miniature, actors: Sequence[str], silent: Collection[str]
) -> Iterator[Miniature]:
    """Nearest first."""
    for actor in nearest_first([table[each] for each in actors], [watcher]):
        exposed = actor.active and not hidden(table, actor) and not enclosed(table, actor)
        if exposed and notices(table, watcher, actor, actor.id in silent):
            yield actor


def reactors(
    table: Table, side: str, actors: Sequence[str], silent: Collection[str] = ()
) -> Iterator[Reactor]:
    """Those of a side who notice an actor and can afford to do something about it."""
    for each in _able(table, side):
        weapons = [weapon for weapon, _ in usable(table, each) if 2 * weapon.energy <= each.energy]
        if not weapons and each.energy < 2:
            continue
        seen = list(islice(noticed(table, each, actors, silent), _MOST_TRIED))
        attacks = []
        for weapon in weapons if seen else ():
            with suppress(Refused):
                attacks.append(first_allowed(seen, partial(_attack, table, each.id, weapon.id)))
        spells = []
        for way in castings(table, each, reaction=True) if seen else ():
            if not (way.barred or damage_of(way.spell)) and way.energy <= each.energy:
                with suppress(Refused):
                    spells.append(first_allowed(seen, partial(_cast, table, each.id, way)))
        may_move, steers = bool(seen) and each.energy >= 2, driving.steered(table, each) is not None
        may_step = may_move and not steers and not engaged_with(table, each)
        may_drive = may_move and steers and any(driving.steps(table, each))
        if attacks or spells or may_step or may_drive:
            yield Reactor(each, tuple(attacks), may_step, tuple(spells), may_drive)


def _cast(table: Table, unit: str, way: Casting, actor: Miniature) -> Cast:
    order = Cast(unit, way.spell.id, actor.id, item=way.item_id)
    plan_cast(table, order, reaction=True)
    return order


def _attack(table: Table, unit: str, weapon: str, actor: Miniature) -> AttackPlan:
    return plan_attack(table, Attack(unit, actor.id, weapon), reaction=True)


def enemy_sides(table: Table, team: str) -> tuple[str, ...]:
    """In initiative order."""
    return tuple(side for side in table.initiative if table.scenario.side(side).team != team)
