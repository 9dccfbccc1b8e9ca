"""Resolving an attack, from the hit check to the last wound."""

from wartime_sim.engine.rolling import AfterRolls, roll_checks
from wartime_sim.engine.turn import Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Roll
from wartime_sim.rules import areas, blows, psychology
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.traits import hidden


def reveal(turn: Turn, unit: str) -> None:
    if hidden(turn.table[unit]):
        turn.emit(ev.Revealed(unit))


def attack(turn: Turn, plan: AttackPlan) -> None:
    turn.emit(ev.EnergySpent(plan.unit, plan.energy))
    if plan.facing != turn.table[plan.unit].facing:
        turn.emit(ev.Turned(plan.unit, plan.facing))
    reveal(turn, plan.unit)
    checks = [check for check in (plan.hit, plan.counter) if check]
    roll_checks(turn, checks, Fired(plan) if plan.weapon.ranged else Fought(plan))


class Fired(AfterRolls, frozen=True):
    plan: AttackPlan

    def run(self, turn: Turn) -> None:
        plan, (hit,) = self.plan, self.rolls
        turn.emit(*blows.fumble_wear(turn.table, plan, hit))
        struck = blows.fumble_blows(hit)
        if plan.weapon.area:
            struck += _explode(turn, plan, hit)
        elif hit.passed and plan.steady:
            roll_checks(turn, [plan.steady], FiredIntoMelee(plan, hit))
        elif hit.passed and plan.target:
            struck.append(blows.shot_blow(turn.table, plan, hit, plan.target))
        turn.then(*map(Land, struck))


def _explode(turn: Turn, plan: AttackPlan, hit: Roll) -> list[Blow]:
    centre = plan.aim
    if not hit.passed:
        dice = areas.scatter_dice(turn.table, plan)
        if not dice:
            return []
        kliks = turn.roll("scatter", plan.unit, dice)
        centre = areas.landing(turn.table, plan, kliks, turn.roll("direction", plan.unit))
    radius = areas.radius_cm(turn.table, plan)
    under = [each for each in areas.caught(turn.table, centre, radius) if not each.sheltered]
    wholly = tuple(each.miniature.id for each in under if each.wholly)
    partly = tuple(each.miniature.id for each in under if not each.wholly)
    turn.emit(ev.Exploded(centre, radius, wholly, partly))
    return areas.blast_blows(plan, hit, under)


class FiredIntoMelee(AfterRolls, frozen=True):
    """COM-7."""

    plan: AttackPlan
    hit: Roll

    def run(self, turn: Turn) -> None:
        victim = self.plan.target
        if not self.rolls[0].passed:
            victim = turn.draw("stray", self.plan.unit, self.plan.bystanders)
            turn.emit(ev.ShotStrayed(victim))
        assert victim is not None
        turn.then(Land(blows.shot_blow(turn.table, self.plan, self.hit, victim)))


class Fought(AfterRolls, frozen=True):
    plan: AttackPlan

    def run(self, turn: Turn) -> None:
        plan = self.plan
        if plan.counter:
            winner = blows.melee_winner(self.rolls)
            turn.emit(ev.OpposedSettled(winner.check.unit if winner else None))
            turn.then(EarnFreeStep(plan))
        turn.then(*map(Land, blows.melee_blows(turn.table, plan, self.rolls)))
        turn.emit(*blows.fumble_wear(turn.table, plan, *self.rolls))


class EarnFreeStep(Task, frozen=True):
    """COM-5."""

    plan: AttackPlan

    def run(self, turn: Turn) -> None:
        plan, table = self.plan, turn.table
        downed = plan.target is not None and table[plan.target].casualty
        if downed and not plan.reaction and table[plan.unit].active:
            turn.emit(ev.FreeStepEarned(plan.unit))


class Land(Task, frozen=True):
    blow: Blow

    def run(self, turn: Turn) -> None:
        blow = self.blow
        if check := blows.defense_against(turn.table, blow):
            if blow.automatic:
                turn.emit(ev.HitAutomatically(blow.victim, blow.automatic, blow.damage))
            roll_checks(turn, [check], Defended(blow))


class Defended(AfterRolls, frozen=True):
    blow: Blow

    def run(self, turn: Turn) -> None:
        before, (saving,) = turn.table, self.rolls
        victim = before[self.blow.victim]
        turn.emit(*blows.harm(before, self.blow, saving))
        if turn.table[victim.id].status == "removed":
            for friend in psychology.witnesses(before, victim):
                turn.emit(*psychology.owe(turn.table, friend, "friend_removed"))
        if back := blows.riposte(before, self.blow, saving):
            turn.then(Land(back))
