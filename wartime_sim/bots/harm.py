"""The share of a miniature that an attack is expected to take, summed over every die."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from wartime_sim.bots import weights
from wartime_sim.bots.vision import MOST_COVER
from wartime_sim.geometry.arrays import Floats
from wartime_sim.model.checks import Check, Roll
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules import wounds
from wartime_sim.rules.blows import Blow, wounds_from
from wartime_sim.rules.checks import defense_check, opposed_winner
from wartime_sim.rules.traits import attribute

FACES = range(1, 11)


class Frame(NamedTuple):
    """All of a miniature that decides what a hit does to it."""

    defense: int
    left: int  # the wounds that would fell it, or kill it if it is down
    ranked: bool = False  # FRM-8: no wound is wasted on a formation
    endurance: int | None = None  # with detailed wounds
    taken: int = 0  # the wounds that it has already
    wear: float = weights.WOUND


def frame_of(table: Table, victim: Miniature) -> Frame:
    defense, con = defense_check(table, victim).target, attribute(table, victim, "con")
    if victim.active and table.formation(victim.id):
        return Frame(defense, con * (1 + (table.scenario.rules.formation_losses == "dead")), True)
    if detailed(table, victim):
        return Frame(defense, con, endurance=wounds.endurance(table, victim))
    if not victim.active:
        return Frame(defense, max(1, 2 * con - victim.wounds))
    to_come = table.scenario.rounds - max(1, table.round)
    wear = (*weights.LATE_WOUND, weights.WOUND)[max(0, min(to_come, len(weights.LATE_WOUND)))]
    return Frame(defense, max(1, con - victim.wounds), taken=victim.wounds, wear=wear)


@cache
def _rolls(target: int) -> list[Roll]:
    return [Roll(Check("", "hit", "agi", target), face) for face in FACES]


def share(victim: Frame, taken: int) -> float:
    """Of so many classic wounds."""
    if victim.ranked:
        return taken / victim.left
    worn = min(taken, victim.left) / (victim.left + victim.taken)
    return victim.wear * worn + (1 - victim.wear) * (taken >= victim.left)


@cache
def landed(victim: Frame, damage: int, cover: int = 0, hit: tuple[int, int] | None = None) -> float:
    """Of a hit that has yet to be defended against."""
    blow, total = Blow(victim="", by="", damage=damage), 0.0
    for saving in _rolls(victim.defense + cover):
        taken = wounds_from(blow, saving)
        if taken and victim.endurance is not None:
            points = wounds.reckon(victim.endurance, taken, False, hit, None).wounds
            total += weights.INJURIES[min(points, len(weights.INJURIES) - 1)]
        else:
            total += share(victim, taken)
    return total / len(FACES)


def _struck(victim: Frame, damage: int, cover: int, hit: Roll) -> float:
    """COM-11."""
    cover = 0 if hit.critical else cover
    margin = None if victim.endurance is None else (hit.check.target, hit.face)  # WND-9
    return landed(victim, damage + hit.critical, cover, margin)


@cache
def shot(victim: Frame, damage: int, hit: int, cover: int = 0) -> float:
    """Also of any other die that nobody opposes."""
    return sum(_struck(victim, damage, cover, e) for e in _rolls(hit) if e.passed) / len(FACES)


@cache
def shots(victim: Frame, damage: int) -> Floats:
    """By the hit check's value up to 9, and then by cover."""
    return np.array(
        [[shot(victim, damage, h, c) for c in range(MOST_COVER + 1)] for h in range(10)]
    )


@cache
def _winning(hit: int, counter: int) -> list[tuple[Roll, int]]:
    """Each roll that can win an opposed check, and how many of the other's it beats."""
    others = _rolls(counter)
    passed = (each for each in _rolls(hit) if each.passed)
    return [(own, sum(opposed_winner(own, each) is own for each in others)) for own in passed]


@cache
def blow(victim: Frame, damage: int, hit: int, counter: int) -> float:
    """COM-4: of one side of an opposed check."""
    total = sum(ways * _struck(victim, damage, 0, own) for own, ways in _winning(hit, counter))
    return total / len(FACES) ** 2


@cache
def bout(own: Frame, foe: Frame, damage: int, back: int, hit: int, counter: int) -> Floats:
    """COM-4 and COM-11: what one attack in melee takes from its target, and from its maker."""

    def parried(first: int, second: int) -> float:
        return sum(ways for _, ways in _winning(first, second)) / len(FACES) ** 2

    dealt = blow(foe, damage, hit, counter) + fumble(foe) * (1 + parried(counter, hit))
    suffered = blow(own, back, counter, hit) + fumble(own) * (1 + parried(hit, counter))
    return np.array([dealt, suffered])


@cache
def might(frame: Frame, damage: int, attacks: int, skill: int) -> float:
    """How much of a fighter it is, from what it deals and what it stands: a soldier is about 1."""
    soldier = Frame(4, 4)
    dealt = attacks * blow(soldier, damage, skill, 5) / (2 * blow(soldier, 4, 5, 5))
    stood = sum(landed(soldier, each) / landed(frame, each) for each in (3, 4)) / 2
    return min(1.8, max(0.5, math.sqrt(dealt * stood)))


def fumble(striker: Frame) -> float:
    """What each attack may cost whoever makes it."""
    return landed(striker, 1) / len(FACES)


def repeated(count: Floats | int) -> Floats:
    """How many first attacks so many in a row are worth."""
    return np.asarray((1 - weights.REPEAT ** np.maximum(count, 0)) / (1 - weights.REPEAT))
