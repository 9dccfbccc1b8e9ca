"""Crowded random tables, and random play on them."""

import random
import tomllib
from functools import partial

import msgspec
from msgspec.structs import replace

from tests import scenes
from tests.engine.invariants import Invariants
from tests.engine.made_up import off_list
from tests.scenes import POTION, VEST, box, figure, piece, side, weapon
from wartime_sim.engine.battle import Battle
from wartime_sim.model import orders
from wartime_sim.model.bundled import ASSETS
from wartime_sim.model.events import Step
from wartime_sim.model.figures import lay_out, to_table
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import bearing, heading, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import RULE_TRAITS, Item, Trait
from wartime_sim.model.scenario import Marker, Scoring, Zone
from wartime_sim.model.shapes import band, circle
from wartime_sim.model.table import set_out
from wartime_sim.rules.deployment import setup_problems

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


class Huddle(random.Random):
    """Luck that sets everything down close together, in the middle or against an edge."""

    def __init__(self, seed):
        super().__init__(seed)
        self.span = self.choice((12, 16, 22))
        self.corner = [
            (side - self.span) * self.choice((0, 0.5, 0.5, 1)) for side in (WIDTH, DEPTH)
        ]


def random_point(rng):
    if isinstance(rng, Huddle):
        return snap([low + rng.uniform(0, rng.span) for low in rng.corner])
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


def random_field(rng, colours, pieces):
    """All of a scenario but its forces: the things, and the keys."""
    terrain = random_terrain(rng, pieces)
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
    return fixed, keys


def crowded(seed):
    rng = random.Random(seed)
    colours = scenes.COLOURS[: rng.randint(2, 4)]
    fixed, keys = random_field(rng, colours, rng.randint(4, 14))
    placed, waiting = [], []
    for index in range(rng.randint(8, 14)):
        new = random_figure(rng, colours[index % len(colours)], f"m{index}")
        if rng.random() < 0.2 or setup_problems(scenes.scenario(*fixed, *placed, new, **keys)):
            waiting.append(new._replace(placement=replace(new.placement, at=None)))
        else:
            placed.append(new)
    return scenes.scenario(*fixed, *placed, *waiting, **keys)


def random_keys(rng):
    """What a group's members have in common."""
    return {
        "kit": [rng.choice(KIT[:2] + KIT[6:8]), *rng.sample(KIT[2:6] + KIT[8:], rng.randint(0, 2))],
        "traits": [trait for trait in RULE_TRAITS if rng.random() < 0.04],
        "base_cm": rng.choice((2, 2.5, 2.5, 3)),
        "height_k": rng.choice((0.6, 1, 1, 1, 1.6)),
        "defense": rng.randint(0, 4),
        "fortune": rng.choice((0, 0, 1)),
        **{name: rng.randint(2, 7) for name in ("con", "agi", "rea", "vol")},
    }


def random_squad(rng, colour, name, at):
    keys, members = random_keys(rng), []
    for number in range(rng.randint(2, 5)):
        own = random_keys(rng) if rng.random() < 0.2 else keys
        members.append(figure(colour, f"{name}m{number}", *at, facing=rng.uniform(0, 360), **own))
        if at[0] is not None:
            at = snap(heading(at, rng.uniform(0, 360), rng.uniform(3, 3.9)))
    return scenes.squad(name, *members)


def random_formation(rng, colour, name, at, **keys):
    keys = {
        "figure": rng.choice(("rectangle", "rectangle", "diamond", "circle")),
        "facing": bearing(at, (WIDTH / 2, DEPTH / 2)) if at[0] else 0,
        "odd": {2: {"kit": rng.sample(KIT, 3), "con": 2, "fortune": 2}},
        **random_keys(rng),
        **keys,
    }
    return scenes.formation(name, partial(figure, colour), rng.randint(4, 9), *at, **keys)


def random_clash(rng, colours):
    """A formation with an enemy at each end of its front, and at times one at its back."""
    (x, y), facing = (rng.uniform(20, 34), rng.uniform(15, 27)), rng.uniform(0, 360)
    shape = {"figure": "rectangle", "base_cm": 2.5}
    block = random_formation(rng, colours[0], "held", (x, y), facing=facing, width=4, **shape)
    ranks = [one.placement.at for one in block.figures]
    clash = [block]
    for name, touched, turn in (("one", 0, 0), ("two", 3, 0), ("three", -1, 180)):
        spot = snap(heading(ranks[touched], facing + turn, 2.5))
        colour, back = rng.choice(colours[1:]), facing + turn + 180
        if rng.random() < 0.4:
            clash.append(figure(colour, name, *spot, **{**random_keys(rng), "base_cm": 2.5}))
            continue
        count = rng.randint(4, 6)
        ahead, right = lay_out("rectangle", count, 2, 2.5)[touched == 0]
        centre = to_table(spot, back, (-ahead, -right))
        keys = {**random_keys(rng), **shape, "facing": back % 360, "width": 2}
        clash.append(scenes.formation(name, partial(figure, colour), count, *centre, **keys))
    return clash[: rng.choice((3, 3, 4))]


def crowded_with_groups(seed):
    rng = random.Random(seed)
    colours = scenes.COLOURS[: rng.choice((2, 2, 3))]
    fixed, keys = random_field(rng, colours, rng.randint(0, 7))
    keys["rules"]["formation_losses"] = rng.choice(("dead", "casualty"))
    keys["rules"]["volley_ripostes"] = rng.random() < 0.5
    placed, waiting = [], []

    def fits(*new):
        return not setup_problems(scenes.scenario(*fixed, *placed, *new, **keys))

    if rng.random() < 0.5:
        clashes = (random_clash(rng, colours) for _ in range(9))
        placed += next((each for each in clashes if fits(*each)), [])
    for index in range(rng.randint(4, 6) - len(placed) // 2):
        colour, name = colours[index % len(colours)], f"u{index}"
        make = rng.choice((random_squad, random_formation))
        tries = (
            make(rng, colour, name, random_point(rng)) for _ in range(9 * (rng.random() < 0.9))
        )
        if new := next(filter(fits, tries), None):
            placed.append(new)
        else:
            waiting.append(make(rng, colour, name, (None, None)))
    for colour in colours:
        placed += filter(fits, [random_figure(rng, colour, f"lone-{colour}")])
    return scenes.scenario(*fixed, *placed, *waiting, **keys)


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


def taken(battle, order, give):
    """Whether it was. The preview must have foreseen a refusal, which must change nothing."""
    before = (battle.table, len(battle.steps), battle.pending)
    foreseen = refusal(battle.preview, order)
    assert refusal(give, order) == foreseen, order
    assert not foreseen or (battle.table, len(battle.steps), battle.pending) == before
    return not foreseen


def play(scenario, seed, *, every_option=0.05, watch=lambda battle: None):
    rng, battle = random.Random(seed), Battle(scenario, seed)
    invariants = Invariants(set_out(scenario))
    while pending := battle.pending:
        assert len(battle.steps) < 5000, "the battle does not end"
        assert pending.options
        watch(battle)
        if pending.kind == "act":
            battle.preview(orders.EndActivation())
        for option in pending.options if rng.random() < every_option else ():
            battle.preview(option)
        if not taken(battle, off_list(rng, battle), battle.apply):
            battle.apply(choose(rng, pending.options))
        invariants.check(battle)
    events = [event for step in through_json(battle.steps) for event in step.events]
    assert fold(set_out(scenario), events) == battle.table
    return battle


def through_json(steps):
    return msgspec.json.decode(msgspec.json.encode(steps), type=list[Step])
