"""What must hold of a battle, however it is played."""

import math
from collections import Counter
from itertools import combinations, product

import numpy as np
import shapely

from wartime_sim.model import events as ev
from wartime_sim.model.fold import apply
from wartime_sim.rules.basics import unparted
from wartime_sim.rules.traits import attribute


class Invariants:
    def __init__(self, table):
        self._table = table
        self._ranked = set()  # whoever has been in a formation
        self._steps = 0

    def check(self, battle):
        for step in battle.steps[self._steps :]:
            self._follow(step.events)
        self._steps, table = len(battle.steps), battle.table
        assert self._table == table
        self._ranked |= {m for g in table.groups.values() if g.figure for m in g.members}
        _assert_sound(table, self._ranked)
        _assert_one_unit_each(table)
        settled = battle.steps[-1].settled and not battle.result
        for group in table.groups.values():
            if group.figure:
                _assert_rigid(table, group, settled)
        if settled:
            assert not [unit for unit, _ in table.will_owed if table[unit].active]
            for each in table:
                assert not (each.at_once or each.prepaid), each.id
                assert not (each.active and each.aboard) or table[each.aboard].active, each.id

    def go_back(self, battle):
        """After an undo."""
        self._table, self._steps = battle.table, len(battle.steps)

    def _follow(self, events):
        for event, after in zip(events, [*events[1:], None], strict=False):
            self._table = table = apply(self._table, event)
            if isinstance(event, ev.Regrouped) and event.cause == "broke_up":
                ended = [group.id for group in event.groups]
            elif isinstance(event, ev.ActivationEnded) and not isinstance(after, ev.Regrouped):
                ended = [event.unit]
            elif isinstance(event, ev.ActivationEnded):
                ended = [] if after.about == event.unit else [event.unit]
            else:
                continue
            for unit in ended:
                assert not table.squad(unit) or in_structure(table, table.standing(unit)), unit


def in_structure(table, members):
    def step(each):
        if table.scenario.rules.grid:  # MOV-9
            return _across(table, each) * table.klik
        return max(1, math.floor(each.profile.height_k + 0.5)) * table.klik

    def gap(a, b):
        a, b = (table[each.aboard] if each.aboard else each for each in (a, b))
        if table.scenario.rules.grid:
            apart = max(abs(p - q) for p, q in zip(a.at, b.at, strict=True))
            return apart - (_across(table, a) + _across(table, b)) * table.klik / 2
        return math.dist(a.at, b.at) - a.radius - b.radius

    reached, left = members[:1], members[1:]
    for a in reached:
        for b in left[:]:
            if gap(a, b) <= min(step(a), step(b)) + 0.001:
                reached.append(b)
                left.remove(b)
    return not left


def _assert_one_unit_each(table):
    listed = Counter(member for group in table.groups.values() for member in group.members)
    assert set(listed.values()) <= {1}
    assert not table.groups.keys() & table.miniatures.keys()
    assert listed.keys() == {each.id for each in table if each.group}
    for group in table.groups.values():
        assert {(each.group, each.side) for each in table.members(group.id)} == {
            (group.id, group.side)
        }
    assert table.acting is None or table.unit_of(table.acting) == table.acting
    assert table.acting is None or table.knows(table.acting)


def _assert_rigid(table, formation, settled):
    turned = complex(*formation.at), np.exp(1j * math.radians(formation.facing))
    standing = table.standing(formation.id)
    # In mid-action the fallen may still hold a slot, and one who has woken may have none.
    assert not settled or not standing or formation.slots.keys() == {e.id for e in standing}
    for each in standing:
        if slot := formation.slots.get(each.id):
            assert abs(turned[0] + complex(*slot) * turned[1] - complex(*each.at)) < 0.003, each.id
            askew = (each.facing - formation.facing + 180) % 360 - 180
            assert formation.figure == "circle" or abs(askew) < 0.02, each.id


def _assert_sound(table, ranked):
    """Worked out with plain shapely, apart from the rules' own geometry."""
    shapes = [(each, shapely.Polygon(each.polygon)) for each in table.terrain if not each.open]
    everywhere = [each for each in table if each.has_base and not each.aboard]
    bases = [each for each in everywhere if each.level == 1]
    _assert_travel_sound(table, everywhere)
    if table.scenario.rules.grid:
        _assert_on_squares(table, everywhere)
        bases = []
    feet = {}
    centres = shapely.points([each.at for each in bases] or np.empty((0, 2)))
    distances = shapely.distance(centres[:, None], [shape for _, shape in shapes]).tolist()
    for each, row in zip(bases, distances, strict=True):
        gaps = [(g, gap) for (g, _), gap in zip(shapes, row, strict=True) if gap < each.radius]
        level = max((g.height_k for g, gap in gaps if g.standable and gap < 2e-4), default=0)
        feet[each.id], tall = level, each.profile.height_k
        for ground, gap in gaps:
            if gap < each.radius - 0.011 and not ground.slope:
                share = round((ground.height_k - level) / tall, 6)
                if ground.standable:
                    assert share < 0.9, (each.id, ground.id)
                elif ground.solid and ground.bottom_k < level + tall:
                    assert share < 0.4, (each.id, ground.id)
        for at, size in zip(each.at, table.scenario.size_cm, strict=True):
            assert each.radius - 0.011 <= at <= size - each.radius + 0.011
    for a, b in combinations(bases, 2):
        if math.dist(a.at, b.at) < a.radius + b.radius - 0.011:
            lower = min(a, b, key=lambda each: feet[each.id])
            apart = abs(feet[a.id] - feet[b.id]) >= lower.profile.height_k - 1e-9
            line, top = shapely.LineString((a.at, b.at)), max(feet[a.id], feet[b.id])
            walled = any(g.solid and g.height_k > top and line.crosses(s) for g, s in shapes)
            # A formation treads on the fallen, and may end with them underfoot.
            trodden = not (a.active and b.active) and {a.id, b.id} & ranked
            assert apart or walled or trodden, (a.id, b.id)
    for each in table:
        assert each.energy >= 0 and not (each.transport and each.energy) and each.fortune >= 0
        assert 0 <= each.mortal_wounds <= each.wounds
        assert all(gear.quality >= 0 for gear in each.gear)
        if each.active:
            assert each.wounds < attribute(table, each, "con")
            assert each.side not in table.conceded
        elif each.status != "undeployed":
            assert each.energy == 0


def _assert_travel_sound(table, bases):
    for a, b in combinations([each for each in bases if each.level != 1], 2):
        if a.level == b.level and not table.scenario.rules.grid:
            assert math.dist(a.at, b.at) >= a.radius + b.radius - 0.011, (a.id, b.id)
    for each in table:
        assert each.track.wounds + each.track.bruises <= 12
        assert not (each.active and each.track.shock != "none"), each.id
        if each.transport:
            assert each.driven <= table.scenario.rules.transport_steps or each.level == 3
            assert sum(rider.has_base for rider in table.riders(each.id)) <= each.profile.seats
        elif each.aboard and each.on_table:
            assert (each.at, each.level) == (table[each.aboard].at, table[each.aboard].level)


def _across(table, miniature):
    return max(1, math.floor(miniature.profile.base_cm / table.klik + 0.5))


def _assert_on_squares(table, bases):
    """Each is on whole squares of the table, and only something to stand on lets two share one."""
    taken = {}
    for each in bases:
        across = _across(table, each)
        corner = [axis / table.klik - across / 2 for axis in each.at]
        for low, size in zip(corner, table.scenario.size_cm, strict=True):
            assert abs(low - round(low)) < 0.001, each.id
            assert 0 <= round(low) <= size / table.klik - across + 0.001, each.id
        for right, down in product(range(across), repeat=2):
            square = (each.level, round(corner[0]) + right, round(corner[1]) + down)
            other = taken.setdefault(square, each)
            assert other is each or not unparted(table, each, other), (each.id, other.id)
