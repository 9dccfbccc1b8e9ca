"""ACT-2: who may react to an order, and how."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from wartime_sim.model.orders import Attack, Cast
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import driving
from wartime_sim.rules.attacks import AttackPlan, first_allowed, plan_attack
from wartime_sim.rules.basics import engaged_with, nearest_first
from wartime_sim.rules.magic import plan_cast
from wartime_sim.rules.sight import could_notice, enclosed, notices
from wartime_sim.rules.spellbook import Casting, castings
from wartime_sim.rules.weapons import usable

_LEAST_ENERGY = 2  # nothing costs less than 1, and out of turn it costs double
_MOST_TRIED = 6  # of a crowd of actors, the nearest that a ready attack is sought against


class Reactor(NamedTuple):
    miniature: Miniature
    attacks: tuple[AttackPlan, ...]  # for each weapon, on the nearest actor that it can reach
    may_step: bool
    spells: tuple[Cast, ...] = ()  # likewise, for each that does no damage
    may_drive: bool = False  # its step is a `Drive`


def _able(table: Table, miniature: Miniature) -> bool:
    """FRM-6: formations take no out-of-turn actions. Nor do transports, but their riders do."""
    ready = miniature.active and miniature.energy >= _LEAST_ENERGY
    return ready and not (miniature.transport or table.formation(miniature.id))


def noticed(
    table: Table, watcher: Miniature, actors: Sequence[str], silent: Collection[str]
) -> Iterator[Miniature]:
    """Nearest first."""
    acting = [table[each] for each in actors]
    for actor in nearest_first(acting, [watcher]) if len(acting) > 1 else acting:
        exposed = actor.active and not enclosed(table, actor)
        if exposed and notices(table, watcher, actor, actor.id in silent):
            yield actor


def reactors(
    table: Table, side: str, actors: Sequence[str], silent: Collection[str] = ()
) -> Iterator[Reactor]:
    """Those of a side who notice an actor and can afford to do something about it."""
    for each in _watchers(table, side, actors):
        if found := reactor(table, side, each, actors, silent):
            yield found


def anyone_may_react(
    table: Table, side: str, actors: Sequence[str], silent: Collection[str]
) -> bool:
    """Whether there are any `reactors`. One who may step need only notice a single actor."""
    return any(
        any(noticed(table, each, actors, silent))
        and (_may_step(table, each) or reactor(table, side, each, actors, silent))
        for each in _watchers(table, side, actors)
    )


def _watchers(table: Table, side: str, actors: Sequence[str]) -> Iterator[Miniature]:
    near = could_notice(table, table[actors[0]]) if len(actors) == 1 else table
    return (each for each in near if each.side == side and _able(table, each))


def _may_step(table: Table, watcher: Miniature) -> bool:
    return not (driving.steered(table, watcher) or engaged_with(table, watcher))


def reactor(
    table: Table, side: str, watcher: Miniature, actors: Sequence[str], silent: Collection[str]
) -> Reactor | None:
    """What it can do, if it is one of those."""
    if watcher.side != side or not _able(table, watcher):
        return None
    if not (seen := list(islice(noticed(table, watcher, actors, silent), _MOST_TRIED))):
        return None
    attacks, spells = [], []
    for weapon in _ready(table, watcher):
        with suppress(Refused):
            attacks.append(first_allowed(seen, partial(_attack, table, watcher.id, weapon.id)))
    for way in castings(table, watcher, reaction=True):
        if not (way.barred or damage_of(way.spell)) and way.energy <= watcher.energy:
            with suppress(Refused):
                spells.append(first_allowed(seen, partial(_cast, table, watcher.id, way)))
    may_step = _may_step(table, watcher)
    steers = driving.steered(table, watcher) is not None
    may_drive = steers and any(driving.steps(table, watcher))
    if attacks or spells or may_step or may_drive:
        return Reactor(watcher, tuple(attacks), may_step, tuple(spells), may_drive)
    return None


def _ready(table: Table, watcher: Miniature) -> list[Weapon]:
    return [weapon for weapon, _ in usable(table, watcher) if 2 * weapon.energy <= watcher.energy]


def _cast(table: Table, unit: str, way: Casting, actor: Miniature) -> Cast:
    order = Cast(unit, way.spell.id, actor.id, item=way.item_id)
    plan_cast(table, order, reaction=True)
    return order


def _attack(table: Table, unit: str, weapon: str, actor: Miniature) -> AttackPlan:
    return plan_attack(table, Attack(unit, actor.id, weapon), reaction=True)


def enemy_sides(table: Table, team: str) -> tuple[str, ...]:
    """In initiative order."""
    return tuple(side for side in table.initiative if table.scenario.side(side).team != team)
