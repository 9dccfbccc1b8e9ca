"""Crowded random tables, random orders, and what must hold however they are played."""

import math
import random
import tomllib
from itertools import combinations

import msgspec
import shapely
from msgspec.structs import replace

from tests import scenes
from tests.scenes import POTION, VEST, box, figure, piece, side, weapon
from wartime_sim.engine.battle import Battle
from wartime_sim.model import orders
from wartime_sim.model.bundled import ASSETS
from wartime_sim.model.events import Step
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import heading, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import RULE_TRAITS, Item, Trait
from wartime_sim.model.scenario import Marker, Scoring, Zone
from wartime_sim.model.shapes import band, circle
from wartime_sim.model.table import set_out
from wartime_sim.rules.deployment import setup_problems
from wartime_sim.rules.traits import attribute

WIDTH, DEPTH = 54, 42
KINDS = tomllib.loads((ASSETS / "catalogues" / "terrain.toml").read_text("utf-8"))["kinds"]
MALUSES = tuple(
    Trait(id=f"low-{name}", name=name, attributes={name: -1}) for name in ("con", "agi", "rea")
)
KIT = (
    weapon("rifle", range_k=10, energy=4),
    weapon("pistol", 1, range_k=4, energy=2, arc=90, quality=1),
    weapon("cannon", 12, range_k=12, energy=5, requires={"con": 4}),
    weapon("grenade", 3, range_k=5, area=1.5),
    weapon("mortar", range_k=25, area=1, traits=("indirect", "magical")),
    weapon("flamer", range_k=3, area=1, traits=("dispersion",)),
    weapon("sword", 3, traits=("mortal",), quality=1),
    weapon("wand", energy=2, traits=("magical",)),
    VEST,
    POTION,
    Item(id="cloak", name="Cloak", traits=("invisible",)),
    Item(id="idol", name="Idol", traits=("low-con",)),
    Trait(id="jumpy", name="Jumpy", will_check=True),
)


def random_point(rng):
    return snap((rng.uniform(0, WIDTH), rng.uniform(0, DEPTH)))


def random_terrain(rng, count):
    pieces = []
    for index, kind in enumerate(rng.sample(sorted(KINDS), count)):
        keys, at = dict(KINDS[kind]), random_point(rng)
        del keys["name"]
        if width := keys.pop("width_cm", None):
            outline = band((at, heading(at, rng.uniform(0, 360), rng.uniform(4, 16))), width)
        else:
            outline = circle(at, rng.uniform(2, 7))[:: rng.choice((1, 3, 6))]
        if kind == "door":
            keys[rng.choice(("open", "locked", "barred", "label"))] = True
        elif keys.get("solid") and rng.random() < 0.25:
            keys["height_k"] = keys.get("bottom_k", 0) + rng.choice((0.3, 0.5, 0.8, 2.5))
        pieces.append(piece(f"{kind}-{index}", map(snap, outline), **keys))
    return pieces


def random_figure(rng, colour, name):
    return figure(
        colour,
        name,
        *random_point(rng),
        facing=rng.uniform(0, 360),
        leader=rng.random() < 0.2,
        kit=rng.sample(KIT, rng.randint(0, 4)),
        traits=[trait for trait in RULE_TRAITS if rng.random() < 0.12],
        base_cm=rng.choice((2, 2.5, 2.5, 4, 5)),
        height_k=rng.choice((0.6, 1, 1, 1, 1.6, 2.5)),
        defense=rng.randint(0, 4),
        fortune=rng.choice((0, 0, 3)),
        **{name: rng.randint(1, 7) for name in ("con", "agi", "rea", "vol", "intelligence")},
    )


def crowded(seed):
    rng = random.Random(seed)
    colours = scenes.COLOURS[: rng.randint(2, 4)]
    terrain = random_terrain(rng, rng.randint(4, 14))
    doors = [each.id for each in terrain if each.door]
    sides = [
        side(
            colour,
            team=rng.choice(colours[:2]) if index > 1 and rng.random() < 0.6 else colour,
            deploy=box(index * 12, index * 12 + 14, 0, rng.choice((6, DEPTH))),
            exit_edge=rng.choice((None, "left", "top")),
        )
        for index, colour in enumerate(colours)
    ]
    markers = [
        Marker(
            id=check,
            name=check,
            at=random_point(rng),
            check=check,
            points=1,
            opens=rng.choice([None, *doors]),
            will_check=rng.random() < 0.5,
            ends_battle=rng.random() < 0.05,
        )
        for check in ("simple", "complex", "difficult", "opposed", "force")
    ]
    zone = Zone(id="middle", name="Middle", polygon=box(20, 34, 14, 28))
    fixed = (*terrain, *sides, *markers, *MALUSES, zone)
    keys = {
        "size_cm": (WIDTH, DEPTH),
        "rounds": 3,
        "maluses": tuple(each.id for each in MALUSES),
        "scoring": Scoring(casualty=1, leader=2, exit=1, ends_at_points=rng.choice((None, 6))),
        "rules": {
            "klik_cm": rng.choice((2, 2.8, 3)),
            "charge_distance": rng.choice(("minimum", "maximum")),
        },
    }
    placed, waiting = [], []
    for index in range(rng.randint(8, 14)):
        new = random_figure(rng, colours[index % len(colours)], f"m{index}")
        if rng.random() < 0.2 or setup_problems(scenes.scenario(*fixed, *placed, new, **keys)):
            waiting.append(new._replace(placement=replace(new.placement, at=None)))
        else:
            placed.append(new)
    return scenes.scenario(*fixed, *placed, *waiting, **keys)


def off_list(rng, battle):
    """An order made up without a look at the rules. Most are refused."""
    table, pending = battle.table, battle.pending
    unit = table[rng.choice(pending.units if rng.random() < 0.9 else list(table.miniatures))]
    nearest = sorted(table, key=lambda each: math.dist(each.at, unit.at))
    other = rng.choice(nearest[:4])
    target = other.id if rng.random() < 0.95 else "nobody"
    gear = rng.choice([each.kit.id for each in (*unit.gear, *other.gear)] + ["bare-hands"])
    ground = rng.choice([each.id for each in table.terrain] + ["nothing"])
    marker = rng.choice([each.id for each in table.scenario.markers] + ["nothing"])

    def near():
        return heading(unit.at, rng.uniform(0, 360), rng.choice((0, 1, 3, 8, 15)) * rng.random())

    touching = heading(other.at, rng.uniform(0, 360), other.radius + unit.radius)
    return rng.choice(
        (
            *[orders.Move(unit.id, (near(), near())[: rng.randint(0, 2)], rng.choice((None, 9)))]
            * 4,
            *[orders.Move(unit.id, (near(), touching), silent=rng.random() < 0.3)] * 3,
            orders.Move(unit.id, ((1e300, -1e300),)),
            orders.Deploy(unit.id, random_point(rng)),
            orders.Activate(target),
            orders.Face(unit.id, rng.uniform(-720, 720)),
            orders.Attack(unit.id, target, rng.choice((None, gear))),
            orders.Attack(unit.id, at=near()),
            orders.Charge(unit.id, target, rng.choice((None, gear))),
            orders.FollowUp(unit.id, near()),
            orders.LeaveMelee(unit.id, near()),
            orders.Climb(unit.id, ground),
            orders.Heal(unit.id, target),
            orders.Repair(unit.id, target, gear),
            orders.UsePotion(unit.id, target),
            orders.Loot(unit.id, target, gear),
            orders.WorkDoor(unit.id, ground),
            orders.ForceDoor(unit.id, ground),
            orders.UseMarker(unit.id, marker),
            orders.Exit(unit.id),
            orders.GoOn(),
            orders.SpendFortune(),
            orders.Concede(unit.side if rng.random() < 0.08 else "nobody"),
        )
    )


def choose(rng, options):
    """Each kind of order is as likely as any other, so that the rare ones get played."""
    kind = rng.choice(list(dict.fromkeys(map(type, options))))
    if kind is orders.EndActivation and rng.random() < 0.7:
        return rng.choice(options)
    return rng.choice([each for each in options if type(each) is kind])


def refusal(call, order):
    try:
        call(order)
    except Refused as refused:
        return refused.rule, refused.why
    return None


def play(scenario, seed, *, every_option=0.05, watch=lambda battle: None):
    rng, battle = random.Random(seed), Battle(scenario, seed)
    while pending := battle.pending:
        assert len(battle.steps) < 5000, "the battle does not end"
        assert pending.options
        watch(battle)
        for option in pending.options if rng.random() < every_option else ():
            battle.preview(option)
        table, count, order = battle.table, len(battle.steps), off_list(rng, battle)
        foreseen = refusal(battle.preview, order)
        assert refusal(battle.apply, order) == foreseen
        if foreseen:
            assert (battle.table, len(battle.steps), battle.pending) == (table, count, pending)
            battle.apply(choose(rng, pending.options))
        assert_sound(battle.table)
        if battle.steps[-1].settled and not battle.result:
            assert not [unit for unit, _ in battle.table.will_owed if battle.table[unit].active]
    events = [event for step in through_json(battle.steps) for event in step.events]
    assert fold(set_out(scenario), events) == battle.table
    return battle


def through_json(steps):
    return msgspec.json.decode(msgspec.json.encode(steps), type=list[Step])


def assert_sound(table):
    """Worked out with plain shapely, apart from the rules' own geometry."""
    shapes = [(each, shapely.Polygon(each.polygon)) for each in table.terrain if not each.open]
    bases = [each for each in table if each.has_base]
    feet = {}
    for each in bases:
        centre = shapely.Point(each.at)
        gaps = [(ground, shape.distance(centre)) for ground, shape in shapes]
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
            assert apart or walled, (a.id, b.id)
    for each in table:
        assert each.energy >= 0 and each.fortune >= 0
        assert 0 <= each.mortal_wounds <= each.wounds
        assert all(gear.quality >= 0 for gear in each.gear)
        if each.active:
            assert each.wounds < attribute(table, each, "con")
            assert each.side not in table.conceded
        elif each.status != "undeployed":
            assert each.energy == 0
