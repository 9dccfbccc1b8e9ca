"""Dice that are rolled by the handful: a volley (FRM-11), a squad's fire, and a melee (FRM-14)."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.engine import combat
from wartime_sim.engine.rolling import AfterRolls, roll_checks
from wartime_sim.engine.turn import Question, Task, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Roll
from wartime_sim.model.orders import Divide, Order
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Table
from wartime_sim.rules import blows, melees, spell_weapons
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.blows import Blow
from wartime_sim.rules.melees import Fighter, MeleePlan, Shares
from wartime_sim.rules.volleys import VolleyPlan


class _Hit(Struct, frozen=True):
    attack: int  # the die that it comes from
    stage: ev.TrayStage
    blow: Blow


def _show(turn: Turn, stage: ev.TrayStage, dice: Iterable[tuple[int, Roll]]) -> None:
    shown = (ev.TrayDie(attack, roll.check.unit, roll.face, roll.passed) for attack, roll in dice)
    turn.emit(ev.TrayShown(stage, tuple(shown)))


def _sort_out(turn: Turn, dice: Sequence[AttackPlan], rolls: Sequence[Roll]) -> list[_Hit]:
    """Show the roll, drop the plain misses, and find what the fumbles do."""
    _show(turn, "roll", enumerate(rolls))
    _show(
        turn,
        "drop",
        [(i, roll) for i, roll in enumerate(rolls) if not (roll.passed or roll.fumble)],
    )
    hits = []
    for index, (die, roll) in enumerate(zip(dice, rolls, strict=True)):
        turn.emit(*blows.fumble_wear(turn.table, die, roll))
        hits += [_Hit(index, "fumbles", blow) for blow in blows.fumble_blows(turn.table, die, roll)]
    return hits


def _landed(index: int, roll: Roll, blow: Blow) -> _Hit:
    return _Hit(index, "criticals" if roll.critical else "hits", blow)


def volley(turn: Turn, plan: VolleyPlan) -> None:
    turn.emit(*(ev.EnergySpent(unit, cost) for unit, cost in plan.costs))
    for die in plan.dice:
        turn.emit(*spell_weapons.charge_used(turn.table, die.unit, die.weapon, die.slot))
        if plan.marks:  # a formation shoots as it stands
            combat.reveal(turn, die.unit)
        else:
            combat.take_aim(turn, die)
    roll_checks(turn, [die.hit for die in plan.dice], Loosed(plan))


class Loosed(AfterRolls, frozen=True):
    plan: VolleyPlan

    def run(self, turn: Turn) -> None:
        hits = _sort_out(turn, self.plan.dice, self.rolls)
        into_melee = [
            d.steady
            for d, roll in zip(self.plan.dice, self.rolls, strict=True)
            if d.steady and roll.passed
        ]
        roll_checks(turn, into_melee, Aimed(self.plan, self.rolls, tuple(hits)))


class Aimed(AfterRolls, frozen=True):
    """Its own rolls are COM-7's, for a squad's shots into a melee."""

    plan: VolleyPlan
    shots: tuple[Roll, ...]
    fumbles: tuple[_Hit, ...]

    def run(self, turn: Turn) -> None:
        plan, hits = self.plan, list(self.fumbles)
        steady, marks = iter(self.rolls), cycle(plan.marks)
        for index, (die, roll) in enumerate(zip(plan.dice, self.shots, strict=True)):
            struck = []
            if die.weapon.area:
                struck = combat.explode(turn, die, roll)
            elif roll.passed and plan.marks:
                mark = next(marks)
                mark = turn.draw("stray", die.unit, mark.melee) if mark.melee else mark
                blow = blows.weapon_blow(die, roll, turn.table[mark.victim], mark.cover)
                struck = [replace(blow, parryable=plan.ripostes)]
            elif roll.passed and die.steady:
                struck = [combat.blow_into_melee(turn, die, roll, next(steady))]
            elif roll.passed and die.target:
                struck = [blows.shot_blow(turn.table, die, roll, die.target)]
            hits += [_landed(index, roll, blow) for blow in struck]
        _defend(turn, hits, None)


def melee(turn: Turn, plan: MeleePlan) -> None:
    for unit, cost in plan.costs:
        turn.emit(ev.EnergySpent(unit, cost))
    first = plan.fighters[0]
    if first.unit not in turn.table.groups:
        combat.take_aim(turn, melees.die_against(turn.table, plan, first, first.foes[0]))
    turn.then(Dividing(plan))


class Dividing(Task, frozen=True):
    """FRM-15: each fighter's dice are given their targets before any is rolled."""

    plan: MeleePlan
    shares: tuple[Shares, ...] = ()  # of the fighters so far

    def run(self, turn: Turn) -> None:
        table, plan, shares = turn.table, self.plan, list(self.shares)
        for fighter in plan.fighters[len(shares) :]:
            if melees.has_choice(table, fighter):
                turn.then(DivideDice(table.unit(fighter.unit).side, Dividing(plan, tuple(shares))))
                return
            shares.append(melees.usual_shares(table, fighter))
        given = {fighter.unit: each for fighter, each in zip(plan.fighters, shares, strict=True)}
        turn.emit(*(ev.DiceDivided(unit, given[unit]) for unit in given if unit in table.groups))
        dice = melees.melee_dice(table, plan, given)
        roll_checks(turn, [die.hit for die in dice], Clashed(tuple(dice)))


class DivideDice(Question, frozen=True):
    kind = "divide"
    paused: Dividing

    @property
    def fighter(self) -> Fighter:
        return self.paused.plan.fighters[len(self.paused.shares)]

    def options(self, table: Table) -> Iterable[Order]:
        fighter = self.fighter
        leaning = [
            replace(fighter, foes=fighter.foes[n:] + fighter.foes[:n])
            for n in range(len(fighter.foes))
        ]
        found = [
            melees.checked_shares(table, fighter, melees.usual_shares(table, e)) for e in leaning
        ]
        return map(Divide, dict.fromkeys(found))

    def answer(self, turn: Turn, order: Order) -> None:
        if not isinstance(order, Divide):
            raise Refused("FRM-15", "First divide the dice.")
        shares = melees.checked_shares(turn.table, self.fighter, order.dice)
        turn.then(replace(self.paused, shares=(*self.paused.shares, shares)))


class Clashed(AfterRolls, frozen=True):
    dice: tuple[AttackPlan, ...]

    def run(self, turn: Turn) -> None:
        hits = _sort_out(turn, self.dice, self.rolls)
        table = turn.table
        gone = melees.cancelled(table, self.dice, self.rolls)
        for index, (die, roll) in enumerate(zip(self.dice, self.rolls, strict=True)):
            if roll.passed and index not in gone and die.target:
                hits.append(
                    _landed(index, roll, blows.weapon_blow(die, roll, table[die.target], None))
                )
        _defend(turn, hits, tuple((index, self.rolls[index]) for index in sorted(gone)))


_STAGES: tuple[ev.TrayStage, ...] = ("fumbles", "criticals", "hits")
_Cancelled = tuple[tuple[int, Roll], ...] | None


def _roll_defences(turn: Turn, hits: Iterable[_Hit], after: "Parried | Riposted") -> None:
    checked = [
        (hit, check) for hit in hits if (check := blows.defense_against(turn.table, hit.blow))
    ]
    after = replace(after, hits=tuple(hit for hit, _ in checked))
    roll_checks(turn, [check for _, check in checked], after)


def _defend(turn: Turn, hits: Sequence[_Hit], cancelled: _Cancelled) -> None:
    """Nothing is wounded until the last step, so one batch, and one FOR prompt, serves three."""
    _roll_defences(turn, sorted(hits, key=lambda hit: _STAGES.index(hit.stage)), Parried(cancelled))


class Parried(AfterRolls, frozen=True):
    cancelled: _Cancelled
    hits: tuple[_Hit, ...] = ()

    def run(self, turn: Turn) -> None:
        defended = tuple(zip(self.hits, self.rolls, strict=True))
        for stage in _STAGES:
            if stage == "hits" and self.cancelled is not None:
                _show(turn, "cancel", self.cancelled)
            _show(turn, stage, [(hit.attack, roll) for hit, roll in defended if hit.stage == stage])
        back = [
            _Hit(hit.attack, "ripostes", blow)
            for hit, roll in defended
            if (blow := blows.riposte(turn.table, hit.blow, roll))
        ]
        _roll_defences(turn, back, Riposted(defended))


class Riposted(AfterRolls, frozen=True):
    defended: tuple[tuple[_Hit, Roll], ...]
    hits: tuple[_Hit, ...] = ()

    def run(self, turn: Turn) -> None:
        ripostes = list(zip(self.hits, self.rolls, strict=True))
        _show(turn, "ripostes", [(hit.attack, roll) for hit, roll in ripostes])
        _show(turn, "wounds", ())
        for hit, roll in (*sorted(self.defended, key=lambda each: each[0].attack), *ripostes):
            combat.inflict(turn, hit.blow, roll)
