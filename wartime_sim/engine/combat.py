"""Resolving an attack, from the hit check to the last wound."""

from wartime_sim.engine import shock
from wartime_sim.engine.rolling import AfterRolls, roll_checks
from wartime_sim.engine.turn import Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Roll
from wartime_sim.model.measures import Point
from wartime_sim.rules import areas, blows, psychology, spell_weapons, wounds, wrecks
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import contacts, fighter_of
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.crowd import crowd
from wartime_sim.rules.traits import hidden


def reveal(turn: Turn, unit: str) -> None:
    if hidden(turn.table, turn.table[unit]):
        turn.emit(ev.Revealed(unit))


def expose(turn: Turn) -> None:
    """SEE-2: enemy contact gives the invisible away."""
    for unit in contacts(turn.table) if crowd(turn.table).any_invisible else ():
        reveal(turn, unit)


def announce(turn: Turn, plan: AttackPlan) -> None:
    name: ev.ActionName = "shoot" if plan.weapon.ranged else "fight"
    turn.emit(
        ev.ActionBegan(plan.unit, name, plan.target, plan.weapon.name, plan.aim, plan.reaction)
    )


def take_aim(turn: Turn, plan: AttackPlan) -> None:
    if plan.facing != turn.table[plan.unit].facing:
        turn.emit(ev.Turned(plan.unit, plan.facing))
    reveal(turn, plan.unit)
    if transport := turn.table[plan.unit].aboard:
        reveal(turn, transport)


def attack(turn: Turn, plan: AttackPlan) -> None:
    turn.emit(ev.EnergySpent(fighter_of(turn.table, turn.table[plan.unit]), plan.energy))
    turn.emit(*spell_weapons.charge_used(turn.table, plan.unit, plan.weapon, plan.slot))
    take_aim(turn, plan)
    checks = [check for check in (plan.hit, plan.counter) if check]
    roll_checks(turn, checks, Fired(plan) if plan.weapon.ranged else Fought(plan))


class Fired(AfterRolls, frozen=True):
    plan: AttackPlan

    def run(self, turn: Turn) -> None:
        plan, (hit,) = self.plan, self.rolls
        turn.emit(*blows.fumble_wear(turn.table, plan, hit))
        struck = blows.fumble_blows(turn.table, plan, hit)
        if plan.weapon.area:
            struck += explode(turn, plan, hit)
        elif hit.passed and plan.steady:
            roll_checks(turn, [plan.steady], FiredIntoMelee(plan, hit))
        elif hit.passed and plan.target:
            struck.append(blows.shot_blow(turn.table, plan, hit, plan.target))
        turn.then(*map(Land, struck))


def explode(turn: Turn, plan: AttackPlan, hit: Roll) -> list[Blow]:
    centre = plan.aim
    if not hit.passed:
        dice = areas.scatter_dice(turn.table, plan)
        if not dice:
            return []
        kliks = turn.roll("scatter", plan.unit, dice)
        centre = areas.landing(turn.table, plan, kliks, turn.roll("direction", plan.unit))
    radius = areas.radius_cm(turn.table, plan)
    under = [each for each in areas.under(turn.table, plan, centre) if not each.sheltered]
    _show_area(turn, centre, radius, under)
    return areas.blast_blows(plan, hit, under)


def _show_area(turn: Turn, centre: Point, radius: float, under: list[areas.Caught]) -> None:
    wholly = tuple(each.miniature.id for each in under if each.wholly)
    partly = tuple(each.miniature.id for each in under if not each.wholly)
    turn.emit(ev.Exploded(centre, radius, wholly, partly))


class BlowUp(Task, frozen=True):
    """COM-3."""

    blast: wrecks.Blast

    def run(self, turn: Turn) -> None:
        blast = self.blast
        under = wrecks.caught(turn.table, blast)
        turn.emit(ev.BlewUp(blast.transport, blast.damage))
        _show_area(turn, turn.table[blast.transport].at, blast.radius_cm, under)
        turn.then(*map(Land, wrecks.blast_blows(blast, under)))


class FiredIntoMelee(AfterRolls, frozen=True):
    """COM-7."""

    plan: AttackPlan
    hit: Roll

    def run(self, turn: Turn) -> None:
        turn.then(Land(blow_into_melee(turn, self.plan, self.hit, self.rolls[0])))


def blow_into_melee(turn: Turn, plan: AttackPlan, hit: Roll, steady: Roll) -> Blow:
    victim = plan.target
    if not steady.passed:
        victim = turn.draw("stray", plan.unit, plan.bystanders)
        turn.emit(ev.ShotStrayed(victim))
    assert victim is not None
    return blows.shot_blow(turn.table, plan, hit, victim)


class Fought(AfterRolls, frozen=True):
    plan: AttackPlan

    def run(self, turn: Turn) -> None:
        plan = self.plan
        if plan.reaction and wounds.on_last_legs(turn.table, turn.table[plan.unit]):
            turn.then(shock.Strain(plan.unit))  # in its own turn, `shock.after_action` sees to it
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
        inflict(turn, self.blow, saving)
        if back := blows.riposte(before, self.blow, saving):
            turn.then(Land(back))


def inflict(turn: Turn, blow: Blow, saving: Roll) -> None:
    before = turn.table
    if blows.injures(before, blow, saving):
        shock.injure(turn, blow, saving)
    for event in blows.harm(before, blow, saving):
        turn.emit(event)
        if not (isinstance(event, ev.Wounded) and event.status == "removed"):
            continue
        if before[event.unit].transport:
            if blast := wrecks.blast_of(before, before[event.unit], blow.by):
                turn.then(BlowUp(blast))
        else:
            for friend in psychology.witnesses(before, before[event.unit]):
                turn.emit(*psychology.owe(turn.table, friend, "friend_removed"))
    if before.groups:
        turn.emit(*blows.succumbing(turn.table))
