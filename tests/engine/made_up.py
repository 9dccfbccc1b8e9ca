"""Orders made up without a look at the rules. Most are refused."""

import math

from msgspec.structs import replace

from wartime_sim.model import orders
from wartime_sim.model.measures import heading, snap


def off_list(rng, battle):
    table, pending = battle.table, battle.pending
    unit = rng.choice(pending.units if rng.random() < 0.9 else [*table.miniatures, *table.groups])
    if pending.kind in ("fortune", "divide") and rng.random() < 0.6:
        return _about_dice(rng, pending)
    if rng.random() < (0.65 if unit in table.groups else 0.1):
        order = _for_a_group(rng, table, unit)
    else:
        order = _for_one(rng, table, rng.choice(table.members(unit)))
    if hasattr(order, "unit") and rng.random() < 0.1:
        return replace(order, unit=rng.choice((table.unit_of(unit), "nobody")))
    return order


def _about_dice(rng, pending):
    if pending.kind == "fortune":
        places = range(-(rng.random() < 0.1), len(pending.rolls) + (rng.random() < 0.1))
        return orders.SpendFortune(tuple(rng.choices(places, k=rng.randint(1, 3))))
    shares = dict(pending.options[0].dice)
    giver, taker = rng.choice(list(shares)), rng.choice([*shares, *shares, "nobody"])
    moved = rng.choice((1, 1, 2, -1, 10**12))
    shares[giver] -= moved
    shares[taker] = shares.get(taker, 0) + moved * (rng.random() < 0.9)
    return orders.Divide(tuple(shares.items()) * rng.choice((0, 1, 1, 1, 1, 2)))


def _for_a_group(rng, table, unit):
    own, centre = table.unit(unit), table.centre(unit)
    others = sorted(table, key=lambda each: (not each.active, math.dist(each.at, centre)))
    members = [each.id for each in table.standing(unit) or table.members(unit)]
    kit = [weapon.id for each in table.members(unit) for weapon in each.weapons]

    def or_else(usual, *odd):
        return usual if rng.random() < 0.93 else rng.choice(odd)

    def anybody():
        return rng.choice([*table.miniatures, *table.groups, "nobody", ""])

    def near(friend):
        some = [e for e in others if (e.team == own.team) == friend and e.id not in members]
        one = rng.choice(some[:5] or others)
        return or_else(rng.choice((one.id, table.unit_of(one.id))), anybody())

    def number(most):
        return or_else(rng.uniform(0, most), 0, -most, 1e-9, 1e300, math.nan, math.inf)

    def weapon():
        return or_else(rng.choice([None, None, *kit[:3]]), "bare-hands", "nothing", "grenade")

    def step(member):
        if member not in table.miniatures:
            return orders.Move(member, (centre,))
        swapped = table[rng.choice(members)].at
        ahead = heading(table[member].at, way + rng.uniform(-spread, spread), 1)
        x, y = (a + (b - a) * far for a, b in zip(table[member].at, ahead, strict=True))
        return orders.Move(member, (swapped if spread == 180 else (x, y),), silent=silent)

    some = rng.sample(members, rng.choice((len(members), rng.randint(1, len(members)))))
    some = or_else(some, [], [*some, some[0]], [*some, anybody()])
    way, far, spread = rng.uniform(0, 360), number(12), rng.choice((0, 0, 30, 180))
    silent, foe = rng.random() < 0.2, near(False)
    legs = [(number(9), rng.choice((0, number(100) - 50))) for _ in range(rng.randint(1, 3))]
    figure = rng.choice(("rectangle", "diamond", "circle"))
    width = rng.choice((None, rng.randint(-1, len(members) + 1)))
    either = (
        orders.Attack(unit, foe, weapon()),
        orders.Attack(rng.choice(members), foe, weapon()),
        orders.Charge(unit, foe, weapon()),
        orders.FormUp(unit, figure, width, rng.choice((None, number(720)))),
        orders.Deploy(unit, heading(centre, way, rng.uniform(0, 50)), number(360)),
    )
    squad = (
        *[orders.Together(unit, tuple(map(step, some)))] * 3,
        orders.Together(unit, tuple(orders.Attack(m, near(False), weapon()) for m in some)),
        orders.Together(unit, tuple(orders.Attack(m, at=others[-1].at) for m in some)),
        orders.Together(unit, tuple(orders.Charge(m, foe) for m in some)),
        orders.Together(unit, (step(members[0]), orders.Attack(members[-1], foe))),
        orders.Coordinate(unit, foe, (some or members)[0], tuple(some[1:]), weapon()),
        orders.Split(unit, tuple(some)),
        orders.Join(unit, near(True)),
        orders.ActByCharacter(unit),
    )
    formation = (
        *[orders.March(unit, tuple(or_else(legs, [], legs * 200)))] * 3,
        orders.Pivot(unit, number(720)),
        orders.NameFront(unit, rng.choice((-1, 0, 1, 2, 3, 4, 10**12 + 1))),
        orders.LeaveMelee(unit),
        orders.Dissolve(unit),
        orders.Divide(((foe, 3),)),
    )
    suits = bool(table.formation(unit)) == (rng.random() < 0.9)
    return rng.choice((*either, *(formation if suits else squad)))


def _for_one(rng, table, unit):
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
            orders.Deploy(unit.id, snap([rng.uniform(0, size) for size in table.scenario.size_cm])),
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
