"""Random tables with transports, levels, magic, grids, detailed wounds and a story."""

import random

from msgspec.structs import replace

from tests import scenes
from tests.engine.tables import (
    KIT,
    Huddle,
    random_clash,
    random_field,
    random_figure,
    random_formation,
    random_point,
    random_squad,
)
from tests.scenes import figure, weapon
from wartime_sim.model import effects as fx
from wartime_sim.model.grid import on_squares
from wartime_sim.model.profiles import LEVELS, Item, Profile, Trait
from wartime_sim.model.scenario import Objective, Trigger
from wartime_sim.model.table import set_out
from wartime_sim.rules.deployment import setup_problems
from wartime_sim.rules.scoring import early_end


def spell(id, target, *effects, size="hand", **keys):
    return fx.Spell(id=id, name=id.title(), target=target, effects=effects, size=size, **keys)


SPELLS = (
    spell("spark", "self", size="finger"),
    spell("bolt", "enemy", fx.Damage(3, energy=3)),
    spell("burst", "enemy", fx.Damage(5, area=1)),
    spell("wither", "enemy", fx.Change("con", -2), fx.Change("def", -2), fx.Drain(3)),
    spell("gust", "enemy", fx.Push(3)),
    spell("vigour", "friend", fx.Change("con", 3), fx.Change("ene", 2), fx.Bonus("melee", 1)),
    spell("mend", "friend", fx.Heal(2)),
    spell("veil", "friend", fx.Hide(), size="child"),
    spell("ghost", "self", fx.Grant("incorporeal"), rounds=0),
    spell("knock", "door", fx.Door(), size="adult"),
    spell("rampart", "point", fx.Raise(), size="child"),
    spell("call", "point", fx.Summon("wolf"), size="larger"),
)
SCROLLS = [Item(id=f"{id}-scroll", name=id, spell=id, charges=2) for id in ("bolt", "gust", "mend")]
TOUGH = Trait(id="tough", name="Tough", effects=(fx.HardToKill(1), fx.Change("def", 1)))
WOLF = Profile(id="wolf", name="Wolf", base_cm=3)
GUNS = (
    weapon("turret", 4, range_k=12, arc=360, barrel_k=1.2),
    weapon("tail-gun", 9, range_k=8, area=1, arc=90, mount=180),
)


def random_levels(rng):
    return rng.choice(((1,), (1,), (1,), (1, 2), (2,), (-1, 1), (1, 2, 3), LEVELS))


def random_character(rng, colour, name):
    one = random_figure(rng, colour, name)
    known = rng.sample(SPELLS, rng.choice((0, 0, 5)))
    extra = [*rng.sample(SCROLLS, rng.random() < 0.3), *[TOUGH] * (rng.random() < 0.3)]
    levels = random_levels(rng)
    profile = replace(
        one.profile,
        spells=tuple(each.id for each in known),
        energy=16 if known else 10,
        items=(*one.profile.items, *(each.id for each in extra if each is not TOUGH)),
        traits=(*one.profile.traits, *("tough" for each in extra if each is TOUGH)),
        levels=levels,
        wounds=rng.choice((None, None, None, "classic", "detailed")),
    )
    placement = replace(one.placement, level=rng.choice(levels))
    return [scenes.Figure(placement, profile, (*one.kit, *extra))]


def random_transport(rng, colour, name):
    vehicle = figure(
        colour,
        name,
        *random_point(rng),
        facing=45 * rng.randrange(8),
        kit=rng.sample(GUNS, rng.randint(0, 2)),
        mov=rng.randint(1, 3),
        seats=3,
        open=rng.random() < 0.5,
        levels=random_levels(rng),
        base_cm=rng.choice((5, 6)),
        height_k=1.3,
        con=rng.randint(1, 6),
        defense=rng.randint(0, 4),
    )
    riders = [
        figure(colour, f"{name}r{number}", aboard=name, kit=rng.sample(KIT, 2))
        for number in range(rng.randint(0, 2))
    ]
    crew = len(riders) == 2 and rng.random() < 0.5
    return [vehicle, *([scenes.squad(f"{name}crew", *riders)] if crew else riders)]


def _changed(thing, change):
    """Each placement of a figure or a band."""
    if isinstance(thing, scenes.Band):
        return thing._replace(figures=tuple(_changed(one, change) for one in thing.figures))
    return thing._replace(placement=change(thing))


def whole_book(seed):
    return _table(random.Random(seed), pieces=(2, 9), units=(7, 10))


def skirmish(seed):
    """A few units at close quarters, for a battle that is soon over."""
    rng = Huddle(seed)
    while True:
        made = _table(rng, pieces=(0, 4), units=(3, 4), clash=rng.random() < 0.12)
        if not early_end(set_out(made)):  # as when a side is all underground
            break
    rules = replace(
        made.rules,
        formation_losses=rng.choice(("dead", "casualty")),
        volley_ripostes=rng.random() < 0.5,
    )
    made = replace(made, rules=rules, rounds=rng.choice((1, 1, 2, 2, 3)))
    # One unit is left for its player to deploy.
    unit = rng.choice(made.miniatures).id
    unit = next((each.members for each in made.groups if unit in each.members), (unit,))
    cast = tuple(replace(e, at=None) if e.id in unit else e for e in made.miniatures)
    waiting = replace(made, miniatures=cast)
    return waiting if rng.random() < 0.25 and not setup_problems(waiting) else made


def _table(rng, pieces, units, clash=False):
    colours = scenes.COLOURS[: rng.choice((2, 2, 3))]
    fixed, keys = random_field(rng, colours, rng.randint(*pieces))
    if isinstance(rng, Huddle) and rng.random() < 0.3:
        x, y = random_point(rng)
        fastened = {rng.choice(("open", "locked", "barred", "label")): True}
        fixed = (*fixed, scenes.door(x, top=y - 3, bottom=y + 3, **fastened))
    grid, klik = rng.random() < 0.3, keys["rules"]["klik_cm"]
    keys["rules"] |= {
        "grid": grid,
        "wounds": rng.choice(("classic", "detailed")),
        "round_seconds": rng.choice((10, 60)),
        "transport_steps": rng.choice((3, 10)),
        "real_dice": rng.random() < 0.15,
    }
    fixed = (*fixed, *SPELLS, WOLF)

    def squared(one):
        at = one.placement.at
        return replace(one.placement, at=at and on_squares(at, one.profile.base_cm, klik))

    def a_squad(rng, colour, name):
        return [random_squad(rng, colour, name, random_point(rng))]

    def a_formation(rng, colour, name):
        return [random_formation(rng, colour, name, random_point(rng))]

    makers = [
        *[random_character] * 4,
        *[random_transport] * 2,
        a_squad,
        *[a_formation] * (not grid),
    ]
    forces, reserves = [], []
    if clash and not grid:
        clashes = (random_clash(rng, colours) for _ in range(9))
        fit = (e for e in clashes if not setup_problems(scenes.scenario(*fixed, *e, **keys)))
        forces += next(fit, [])
    for index in range(len(colours) if forces else rng.randint(*units)):
        colour, name = colours[index % len(colours)], f"u{index}"
        any_kind = index >= len(colours) or (isinstance(rng, Huddle) and rng.random() < 0.4)
        first_choice = rng.choice(makers) if any_kind else random_character
        # No side may be left empty.
        for make in [first_choice] * 9 + [random_character] * 200 * (index < len(colours)):
            new = [_changed(each, squared) if grid else each for each in make(rng, colour, name)]
            if not setup_problems(scenes.scenario(*fixed, *forces, *new, **keys)):
                break
        else:
            continue
        if index >= len(colours) and rng.random() < 0.25:
            when = rng.choice(({"arrives": 2}, {"reserve": True}))
            new = [_changed(e, lambda one, when=when: replace(one.placement, **when)) for e in new]
            reserves.append(name)
        forces += new
    story = random_story(rng, scenes.scenario(*fixed, *forces, **keys), reserves)
    return scenes.scenario(*fixed, *forces, *story, **keys)


def random_story(rng, scenario, reserves):
    doors = tuple(each.id for each in scenario.terrain if each.door)
    cast = [each for each in scenario.miniatures if not scenario.profiles[each.profile].transport]
    if not cast:
        return []
    placed = [each.at for each in cast if each.at] or [(9, 9)]
    return [
        Objective(id="case", name="Case", at=rng.choice(placed), goal=rng.choice((None, "middle"))),
        Objective(id="map", name="Map", carrier=rng.choice(cast).id, ends_battle=True),
        Trigger(id="dusk", round=2, text="Dusk", closes=doors),
        Trigger(id="wire", entered="middle", points=1, brings=tuple(reserves)),
        Trigger(id="fall", downed=cast[0].id, points=2, ends_battle=rng.random() < 0.2),
        Trigger(id="lever", used="simple", opens=doors),
    ]
