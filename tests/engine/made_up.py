"""Orders made up without a look at the rules. Most are refused."""

import math

from msgspec.structs import replace

from wartime_sim.model import orders
from wartime_sim.model.measures import heading, snap


def off_list(rng, battle):
    table, pending = battle.table, battle.pending
    anyone = [*table.miniatures, *table.groups]
    unit = rng.choice((rng.random() < 0.9 and pending.units) or anyone)
    if throw := pending.throw:
        count = throw.count + (rng.random() < 0.05)
        return orders.Rolled(tuple(rng.randint(1, throw.sides + 1) for _ in range(count)))
    if pending.kind in ("fortune", "divide") and rng.random() < 0.6:
        return _about_dice(rng, pending)
    if pending.kind == "act" and table.scenario.spells and rng.random() < 0.1:
        # Two that are each allowed stand a fair chance together.
        singles = [each for each in pending.options if isinstance(each, orders.Single)]
        if len(singles) > 1:
            pair = tuple(rng.sample(singles, 2))
            return orders.AtOnce(pair[0].unit, pair)
    if rng.random() < (0.65 if unit in table.groups else 0.1):
        order = _for_a_group(rng, table, unit)
    elif table.scenario.spells and rng.random() < 0.6:
        order = _from_the_whole_book(rng, table, rng.choice(table.members(unit)))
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


def _from_the_whole_book(rng, table, unit):
    others = sorted(table, key=lambda each: math.dist(each.at, unit.at))
    other = rng.choice([each.id for each in others[:5]] * 4 + [*table.groups, "nobody"])
    anyone = rng.choice([*table.miniatures, *table.groups, "nobody"])
    spot = heading(unit.at, rng.uniform(0, 360), rng.choice((3, 10, 30)) * rng.random())
    level = rng.choice((-1, 1, 1, 2, 3, 4))
    door = rng.choice([each.id for each in table.terrain if each.door] + ["nothing"])
    held = [(g.kit.spell, g.kit.id) for g in unit.gear if getattr(g.kit, "spell", None)]
    spell, item = rng.choice([(e, None) for e in (*unit.profile.spells, "bolt", "none")] + held)
    aim = rng.choice(({"target": other}, {"target": other}, {"at": spot}, {"door": door}, {}))
    cast = orders.Cast(unit.id, spell, item=item, **aim)
    step = table.klik * (table[unit.aboard].profile.mov if unit.aboard else 1)
    legs = [(step * rng.choice((1, 1, 2, 0.4, -1)), rng.choice((0, 45, -20, 90))) for _ in "ab"]
    objective = rng.choice([*table.objectives, "nothing"])
    singles = (
        *[cast] * 3,
        *[orders.Drive(unit.id, tuple(legs[: rng.randint(0, 2)]))] * 2,
        orders.Move(unit.id, (spot,)),
        orders.Attack(unit.id, other, rng.choice((None, "turret", "tail-gun", "bolt"))),
        orders.Embark(unit.id, other),
        orders.Disembark(unit.id, rng.choice((None, spot))),
        orders.ChangeLevel(unit.id, level),
        orders.PickUp(unit.id, objective),
        orders.PutDown(unit.id, objective),
        orders.Heal(unit.id, other),
    )
    status = rng.choice((None, None, "active", "active", "unconscious", "dead", "left"))
    amounts = [rng.choice((None, None, 0, 2, 11, -1)) for _ in range(3)]
    profile = rng.choice([*table.scenario.profiles, "none"])
    refereeing = (
        orders.RefereePlace(anyone, spot, rng.choice((None, 33)), rng.choice((None, level))),
        orders.RefereeAdd(profile, rng.choice((unit.side, unit.side, "none")), spot),
        orders.RefereeSet(anyone, *amounts, status),
        orders.RefereeRoll(rng.randint(0, 3), rng.choice((1, 6, 10))),
    )
    return rng.choice(
        (
            *singles,
            *[orders.AtOnce(unit.id, tuple(rng.sample(singles, 2)))] * 6,
            orders.Helped(unit.id, rng.choice((cast, singles[-1])), (others[1].id,)),
            orders.Pivot(unit.id, rng.choice((90, rng.uniform(0, 360)))),
            *rng.sample(refereeing, 2),
        )
    )
