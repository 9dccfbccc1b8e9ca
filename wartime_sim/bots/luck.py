"""CHK-5: which failed dice are worth a point of FOR."""

from wartime_sim.bots import harm, weights
from wartime_sim.bots.troops import Forces, rounds_left
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.checks import Roll
from wartime_sim.rules import checks
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.blows import Blow

_HEAVY_BLOW = 4  # the damage that a point is kept for


def fortune(decision: Decision, forces: Forces) -> orders.Order:
    wanted = [n for n, roll in enumerate(decision.rolls) if _wanted(decision, forces, roll)]
    dice = checks.affordable(decision.table, decision.rolls, wanted)
    return orders.SpendFortune(dice) if dice else orders.Decline()


def _wanted(decision: Decision, forces: Forces, roll: Roll) -> bool:
    """It is kept for a heavy blow or the scenario's actions, until there is no more use for it."""
    table, check = decision.table, roll.check
    unit = table[check.unit]
    spare = len(checks.fortune_purse(table, unit)) > 1
    if (gain := _gain(decision, forces, roll)) is not None:
        own = forces.troop(unit)
        kept = harm.share(own.frame, _HEAVY_BLOW) * min(9, max(1, own.frame.defense)) / 10
        chance_of_need = weights.FORTUNE_KEPT * min(1, rounds_left(table) / 3)
        return gain > kept * own.worth * chance_of_need ** (1 + spare)
    if check.purpose in ("defense", "marker", "resuscitate"):
        return check.chance >= 0.2
    telling = check.purpose in ("hit", "cast", "heal", "leave_melee")
    if rounds_left(table) == 1 and table.unit_of(unit.id) == table.acting:
        return telling
    return telling and spare and check.chance >= weights.SPARE_FORTUNE


def _gain(decision: Decision, forces: Forces, roll: Roll) -> float | None:
    """Of rolling again, where one miniature attacks another with classic wounds."""
    table, check, stake = decision.table, roll.check, decision.at_stake
    own = forces.troop(table[check.unit])
    if own.formation or own.frame.endurance is not None:
        return None
    if isinstance(stake, Blow):
        return check.chance * harm.share(own.frame, stake.damage) * own.worth * own.lead.active
    if not (isinstance(stake, AttackPlan) and stake.target and check.purpose == "hit"):
        return None
    attacking = check.unit == stake.unit
    foe = forces.troop(table[stake.target if attacking else stake.unit])
    cover = stake.lines.cover.value if stake.lines and stake.lines.cover else 0
    dealt = harm.landed(foe.frame, stake.damage if attacking else own.back_blow, cover) * foe.worth
    dealt *= 1 if foe.lead.active else weights.FINISH
    beaten_by = next((each.face for each in decision.batch if each.passed), None)
    if beaten_by is None:
        return check.chance * dealt
    spared = harm.landed(own.frame, foe.back_blow if attacking else stake.damage) * own.worth
    wins, holds = (min(check.passing_faces, face) / 10 for face in (beaten_by - 1, beaten_by))
    return wins * dealt + holds * spared
