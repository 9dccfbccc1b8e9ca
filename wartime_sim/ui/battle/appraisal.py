"""Turning an order into an intent, by asking the engine what it would do."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartime_sim.engine.forecast import Forecast
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.grid import kliks_along
from wartime_sim.model.measures import Outline, Point, shown_kliks
from wartime_sim.model.phrase import Refused
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature, Table, new_miniature
from wartime_sim.play.session import Session
from wartime_sim.rules import actions, driving, helping, marching, squads
from wartime_sim.rules.actions import Plan
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import enemies, fighter_of, foes_of, nearest_first, placed
from wartime_sim.rules.deeds import Deed
from wartime_sim.rules.driving import DrivePlan
from wartime_sim.rules.formations import side_struck
from wartime_sim.rules.marching import MarchPlan
from wartime_sim.rules.melees import MeleePlan
from wartime_sim.rules.movement import MovePlan, facing_after, hurdle_check
from wartime_sim.rules.sight import notices
from wartime_sim.rules.together import SquadFight, SquadMove
from wartime_sim.rules.volleys import VolleyPlan
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.text.magic_lines import spell_summary
from wartime_sim.text.wound_lines import cure_summary
from wartime_sim.ui.battle.deed_names import deed_name
from wartime_sim.ui.battle.intent import Intent, Note
from wartime_sim.ui.battle.undoing import undoes_at_will

_MOST_NAMED = 8
_DRILL = ("pivot", "form_up", "name_front", "leave_melee")


def opening(order: orders.Action, table: Table) -> Intent:
    """What can be said of an order before it is planned."""
    intent = Intent(deed_name(order, table)[0], order.unit)
    if isinstance(order, orders.Attack | orders.Charge | orders.Coordinate | orders.Cast):
        intent.about = order.target
        intent.aim = table.centre(order.target) if order.target else getattr(order, "at", None)
    if isinstance(order, orders.Cast) and not damage_of(
        spell := table.scenario.spells[order.spell]
    ):
        intent.notes.append((spell_summary(spell, table.scenario), "plain"))
    return intent


def appraise(session: Session, order: orders.Action, risks: bool = True) -> Intent:
    """An order that costs too much is still described, though it is refused.

    Its `risks` take a rehearsal of every step, which for a group is too slow under the pointer.
    """
    table, decision = session.battle.table, session.battle.pending
    assert decision is not None
    intent = opening(order, table)
    try:
        plan = decision.plan(order)
        assert plan is not None
        describe_plan(intent, table, plan)
        actions.require_energy(table, plan)
    except Refused as refused:
        intent.refusal = refused
        return intent
    intent.order = order
    if isinstance(order, orders.Helpable) and isinstance(plan, Deed):
        intent.helpers = helping.able_to_help(table, order, plan)
    if intent.helpers:
        intent.notes.append((tr("Could help: {names}", names=names(table, intent.helpers)), "good"))
    if lost := max((each.energy for each in actions.waiting_for(table, plan)), default=0):
        intent.notes.append(
            (tr("Acting by ENE, the others wait and lose up to {n} ENE.", n=lost), "harm")
        )
    if risks and isinstance(plan, MovePlan | SquadMove | MarchPlan | DrivePlan):
        preview = session.battle.preview(order)
        if threats := session.threats(preview):
            intent.notes.append((tr("May react: {names}", names=names(table, threats)), "harm"))
        # A charge is asked for to roll dice, so its dice need no warning.
        intent.risky = bool(threats) or (preview.rolls_dice and not intent.forecast)
        if intent.risky and not undoes_at_will(session):
            intent.notes.append((tr("A roll or a reaction cannot be undone."), "gold"))
    return intent


def names(table: Table, miniatures: Iterable[str]) -> str:
    """A group is named once for all its members."""
    units = list(dict.fromkeys(map(table.unit_of, miniatures)))
    named = units if len(units) <= _MOST_NAMED + 1 else units[:_MOST_NAMED]
    words = ", ".join(terms.unit_name(unit, table) for unit in named)
    if unnamed := len(units) - len(named):
        return tr("{names} and {n} more", names=words, n=unnamed)
    return words


def paths_of(move: MovePlan | SquadMove | MarchPlan | DrivePlan) -> list[Outline]:
    return [each.path for each in (move.moves if isinstance(move, SquadMove) else [move])]


def stand_ghost(intent: Intent, table: Table, unit: Miniature, at: Point) -> None:
    there = replace(placed(unit, at), status="active")
    intent.ghost = at
    arrived = table.with_miniature(there)
    _watch(intent, arrived, [there])
    if table.squad(unit.id):
        stand_group(intent, arrived, table.unit_of(unit.id), watched=False)


def out_of_structure() -> Note:
    return tr("Out of structure: the squad will break up if it ends like this."), "harm"


def stand_group(intent: Intent, after: Table, group: str, watched: bool = True) -> None:
    intent.after, members = after, after.standing(group)
    if watched:
        _watch(intent, after, members)
    if after.squad(group) and len(squads.parts(after, members)) > 1:
        intent.notes.append(out_of_structure())
    struck = dict.fromkeys(fighter_of(after, each) for each in foes_of(after, group))
    for enemy in (each for each in struck if each in after.groups and after.formation(group)):
        side = terms.side_struck(side_struck(after, group, enemy))
        words = tr("Strikes {name}: {side}", name=terms.unit_name(enemy, after), side=side)
        intent.notes.insert(0, (words, "gold"))


def _watch(intent: Intent, table: Table, members: list[Miniature]) -> None:
    """One watcher stands for each enemy group."""
    watchers: dict[str, str] = {}
    for enemy in enemies(table, members[0]):
        unit = table.unit_of(enemy.id)
        # Of a whole group, the two nearest stand for the rest, which keeps the pointer quick.
        if not (enemy.transport or unit in watchers) and any(
            notices(table, enemy, e) for e in nearest_first(members, [enemy])[:2]
        ):
            watchers[unit] = enemy.id
    intent.watchers = tuple(watchers.values())
    if watchers:
        intent.notes.append(
            (tr("Seen there by: {names}", names=names(table, intent.watchers)), "plain")
        )
    else:
        intent.notes.append((tr("No enemy sees that spot."), "good"))


def _distance(table: Table, path: Outline) -> str:
    cm = kliks_along(path, table.klik, table.scenario.rules.grid) * table.klik
    return " " + tr("{k} K · {cm} cm", k=shown_kliks(cm, table.klik), cm=cm)


def describe_plan(intent: Intent, table: Table, plan: Plan) -> None:
    intent.energy = plan.energy
    intent.forecast = Forecast.of(table, plan)
    if isinstance(plan, VolleyPlan | SquadFight):
        intent.idle = plan.idle
    match plan:
        case MovePlan():
            intent.title += _distance(table, plan.path)
            intent.path, intent.facing = plan.path, facing_after(table, plan, plan.path)
            intent.steps = tuple((e.path[-1], e.difficulty * plan.price) for e in plan.strides)
            stealth = [plan.stealth] if plan.stealth else []
            intent.checks = (*stealth, *[hurdle_check(table, plan)] * plan.hurdles)
            stand_ghost(intent, table, table[plan.unit], plan.path[-1])
        case SquadMove(moves=moves) | SquadFight(plans=(MovePlan(), *_) as moves):
            after = table
            for move in (each for each in moves if isinstance(each, MovePlan)):
                facing = facing_after(table, move, move.path)
                after = after.with_miniature(
                    replace(table[move.unit], at=move.path[-1], facing=facing)
                )
                intent.paths += (move.path,)
                intent.checks = intent.checks or (hurdle_check(table, move),) * bool(move.hurdles)
            stand_group(intent, after, plan.unit)
        case MarchPlan():
            intent.title += _distance(table, plan.path)
            intent.path = plan.path
            intent.steps = tuple((pace.at, pace.difficulty) for pace in plan.paces)
            stand_group(intent, marching.arrived(table, plan), plan.unit)
        case DrivePlan():
            _describe_drive(intent, table, plan)
        case AttackPlan() | MeleePlan():
            intent.title = terms.gear_name(plan.weapon, table.scenario)
        case Deed():
            _describe_deed(intent, table, plan)


def _describe_drive(intent: Intent, table: Table, plan: DrivePlan) -> None:
    mover = table[plan.mover]
    intent.title += _distance(table, plan.path)
    intent.path, intent.mover, intent.flies_off = plan.path, mover.id, plan.flies_off
    intent.steps = tuple((pace.at, pace.difficulty * plan.price) for pace in plan.paces)
    intent.ghost, intent.facing = plan.path[-1], plan.facing
    if mover.transport:
        words = tr(
            "It takes {n} of the {left} steps left this round.",
            n=len(plan.paces), left=driving.steps_left(table, mover),
        )  # fmt: skip
        intent.notes.append((words, "plain"))
    if plan.flies_off:
        intent.notes.insert(0, (tr("Whoever flies off the table is out of the battle."), "harm"))
    else:
        arrived = driving.arrived(table, plan)
        _watch(intent, arrived, [arrived[mover.id]])


def _describe_deed(intent: Intent, table: Table, deed: Deed) -> None:
    action = deed.began.action
    intent.checks, intent.chance = (*filter(None, [deed.first]), *deed.checks), deed.chance
    if deed.against or deed.helpers or action in ("cast", "resuscitate"):
        words = tr("{percent}% to succeed", percent=round(100 * deed.chance))
        intent.notes.append((words, "gold"))
    if deed.unit in table.groups:
        if action in _DRILL:
            stand_group(intent, fold(table, deed.success), deed.unit, watched=False)
    elif action == "cast":
        _describe_spell(intent, table, deed)
    elif action == "potion":
        cures = (each for each in deed.success if isinstance(each, ev.Healed | ev.Tended))
        intent.cure = ", ".join(cure_summary(each, table) for each in cures)
        intent.notes.append((intent.cure[:1].upper() + intent.cure[1:], "good"))
    elif action == "pivot" and deed.began.target:
        turned = fold(table, deed.success)[deed.began.target]
        intent.mover, intent.ghost, intent.facing = turned.id, turned.at, turned.facing
    elif deed.began.at and action not in ("marker", "pick_up"):
        intent.path = (table[deed.unit].at, deed.began.at)
        stand_ghost(intent, table, replace(table[deed.unit], aboard=None), deed.began.at)


def _describe_spell(intent: Intent, table: Table, deed: Deed) -> None:
    intent.aim = intent.aim or deed.began.at
    for event in deed.success:
        match event:
            case ev.Pushed(unit, to):
                intent.ghosts += (placed(table[unit], to),)
            case ev.Summoned(placement, profile):
                intent.ghosts += (new_miniature(table.scenario, placement, profile),)
            case ev.TerrainRaised(piece):
                intent.pieces += (piece,)
            case ev.DoorWorked(door):
                intent.pieces += (table.piece(door),)
