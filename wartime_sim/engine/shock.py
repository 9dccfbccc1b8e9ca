"""WND: rolling for injuries, for shock, and for the hearts that have stopped."""

from wartime_sim.engine.rolling import roll_now
from wartime_sim.engine.turn import Task, Throw, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Roll
from wartime_sim.model.injuries import Location, ShockCause
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import blows, wounds
from wartime_sim.rules.basics import engaged_with
from wartime_sim.rules.blows import Blow


def _two_dice(turn: Turn, purpose: ev.DicePurpose, unit: str) -> wounds.Pair:
    first, second = turn.faces(Throw(2, 6, purpose=purpose, by=unit))
    turn.emit(ev.DiceRolled(purpose, unit, (first, second), 6))
    return first, second


def injure(turn: Turn, blow: Blow, saving: Roll) -> None:
    """WND-9: what follows a failed defence."""
    victim = turn.table[blow.victim]
    dice = _two_dice(turn, "explosive", victim.id) if blow.explosive else None
    hurt = blows.hurt_from(turn.table, blow, saving, dice)
    location: Location = "body"
    if hurt.wounds and not blow.area:
        location = turn.draw("location", victim.id, wounds.LOCATIONS)
    turn.emit(wounds.injure(victim, hurt, location, blows.enemy_behind(turn.table, blow, victim)))
    if cause := wounds.shock_cause(victim.track, hurt):
        _check(turn, victim.id, cause)


def _check(turn: Turn, unit: str, cause: ShockCause) -> None:
    turn.emit(ev.ShockDue(unit, cause))
    dice = _two_dice(turn, "shock", unit)
    turn.emit(wounds.shock(turn.table, turn.table[unit], dice))


class Strain(Task, frozen=True):
    """WND-7: after a hard effort that it began with the track full."""

    unit: str

    def run(self, turn: Turn) -> None:
        if wounds.on_last_legs(turn.table, turn.table[self.unit]):
            _check(turn, self.unit, "effort")


def _exerted(before: Table, was: Miniature, now: Miniature) -> bool:
    done = set(now.done[len(was.done) :])
    # A squad's exchange is noted for every member, and fought by those in contact.
    fought = "melee" in done and bool(engaged_with(before, was))
    return fought or not done.isdisjoint(("charge", "climb", "fight"))


def after_action(turn: Turn, before: Table, actor: str) -> None:
    """WND-7's effort and reaching safety by leaving the table, and WND-8's lasting harm."""
    for was in before:
        if was.track.shock == "arrest" and turn.table[was.id].track.shock != "arrest":
            _roll_for_harm(turn, was.id, wounds.arrest_rounds(before, was))
    for was in before.members(actor):
        if wounds.on_last_legs(before, was) and _exerted(before, was, turn.table[was.id]):
            Strain(was.id).run(turn)
    turn.emit(*wounds.decline(turn.table))


def _roll_for_harm(turn: Turn, unit: str, rounds: int) -> None:
    if rounds:
        turn.emit(ev.HarmSettled(unit, rounds, turn.roll("harm", unit) <= rounds))


def at_round_start(turn: Turn) -> None:
    """WND-7: each minute. It comes after the refill."""
    turn.emit(*wounds.decline(turn.table))
    for _ in range(wounds.minutes_begun(turn.table)):
        for unit in [each.id for each in turn.table if wounds.on_last_legs(turn.table, each)]:
            _check(turn, unit, "minute")


def at_battle_end(turn: Turn) -> None:
    """WND-8. It comes before the casualties are counted, and asks no questions."""
    patients = wounds.patients(turn.table)
    if patients:
        turn.emit(ev.AftermathBegan())
    for each in patients:
        turn.emit(*wounds.collapse(turn.table, each))
    for patient in wounds.patients(turn.table):
        check = wounds.last_care(turn.table, patient)
        if check and roll_now(turn, check)[0].passed:
            turn.emit(wounds.saved(patient))
            _roll_for_harm(turn, patient.id, wounds.arrest_rounds(turn.table, patient))
        else:
            turn.emit(wounds.death(patient, tended=check is not None))
