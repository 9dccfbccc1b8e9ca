"""`sight` and `odds`: questions about the table as a scenario sets it out."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from wartime_sim.cli.console import WRONG_CALL, Stop, show, show_json
from wartime_sim.cli.files import means_log
from wartime_sim.engine.forecast import Forecast
from wartime_sim.model.checks import Check
from wartime_sim.model.orders import Attack
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature, Table, set_out
from wartime_sim.play.loading import load_scenario
from wartime_sim.rules import areas
from wartime_sim.rules.actions import Plan, attacks_in, plan_action, require_energy
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.basics import fighter_of, nearest_first
from wartime_sim.rules.checks import defense_check
from wartime_sim.rules.melees import MeleePlan, melee_dice, usual_shares
from wartime_sim.rules.odds import Odds
from wartime_sim.rules.sight import Lines, apart, enclosed, facing, in_view, levels_meet, lines_to
from wartime_sim.rules.together import SquadFight
from wartime_sim.rules.traits import hidden
from wartime_sim.rules.volleys import Idle, VolleyPlan
from wartime_sim.rules.weapons import within_reach
from wartime_sim.storage.spelling import as_id, nearest, shown
from wartime_sim.text import terms
from wartime_sim.text.language import local, number, say, signed, tr, trn
from wartime_sim.text.wound_lines import severity_name

_MOST_LISTED = 20


def sight(scenario: str, viewer_id: str, target_id: str, as_json: bool) -> None:
    table, unit, other = _face_to_face(scenario, viewer_id, target_id)
    viewer, target, lines = _best_view(table, unit, other)
    viewed = any(in_view(table, *pair) for pair in _pairs(table, unit, other))
    grouped = unit in table.groups or other in table.groups
    if as_json:
        show_json(
            {
                "line_of_sight": lines.sight,
                "line_of_fire": lines.fire,
                "in_view": viewed,
                "cover": _cover(lines),
                "distance_k": _distance_k(table, unit, other),
                "crossed": lines.crossed,
                "blocks_sight": lines.blocks_sight or None,
                "blocks_fire": lines.blocks_fire or None,
                "invisible": hidden(table, target),
            }
            | ({"between": [viewer.id, target.id]} if grouped else {})
            | ({"enclosed": True} if enclosed(table, target) else {})
            | ({} if levels_meet(viewer, target) else {"levels_apart": True})
        )
        return

    def named(text: str) -> str:
        return local(text, table.scenario)

    def state(blocker: str) -> str:
        return tr("blocked by {name}", name=named(blocker)) if blocker else tr("unobstructed")

    told = [_heading(table, unit, other)]
    if grouped:
        ends = {"name": named(viewer.name), "target": named(target.name)}
        told.append(tr("The lines run from {name} to {target}.", **ends))
    told += [
        tr("Within the field of view") if viewed else tr("Outside the field of view"),
        tr("Line of sight: {state}", state=state(lines.blocks_sight)),
        tr("Line of fire: {state}", state=state(lines.blocks_fire)),
    ]
    if cover := lines.cover:
        told.append(tr("Cover {value}, from {name}", value=cover.value, name=named(cover.about)))
    if lines.crossed:
        names = {each.id: each.name for each in table} | {p.id: p.name for p in table.terrain}
        crossed = ", ".join(dict.fromkeys(named(names[each]) for each in lines.crossed))
        told.append(tr("The lines cross: {names}", names=crossed))
    if hidden(table, target):
        told.append(tr("{name} is invisible and cannot be targeted.", name=named(target.name)))
    if enclosed(table, target):
        told.append(tr("{name} is inside a closed transport.", name=named(target.name)))
    if not levels_meet(viewer, target):
        told.append(tr("Shots cross levels only between 1 and 2."))
    show(*told)


def _best_view(table: Table, unit: str, other: str) -> tuple[Miniature, Miniature, Lines]:
    """As a volley finds it: the clearest lines to the nearest member that can be shot at."""
    viewers, views = table.standing(unit), []
    for target in nearest_first(table.standing(other), viewers):
        found = [(e, target, lines_to(table, e, target)) for e in nearest_first(viewers, [target])]
        views.append(min(found, key=lambda view: (*_faults(view[2]), _cover(view[2]))))
    return min(views, key=lambda view: (hidden(table, view[1]), *_faults(view[2])))


def _faults(lines: Lines) -> tuple[bool, bool]:
    return not lines.fire, not lines.sight


def _cover(lines: Lines) -> int:
    return lines.cover.value if lines.cover else 0


class _Answer(NamedTuple):
    whom: str  # the miniature or group whose wounds are counted
    dice: Sequence[AttackPlan]  # the attacker's, against it
    opposed: Check | None
    energy: int
    idle: Sequence[Idle]
    odds: Odds


def odds(
    scenario: str, attacker_id: str, target_id: str, weapon: str | None, as_json: bool
) -> None:
    table, *ends = _face_to_face(scenario, attacker_id, target_id)
    # FRM-4 and FRM-8: a formation attacks, and is struck, as one.
    attacker, target = (table.unit_of(each) if table.formation(each) else each for each in ends)
    if weapon is not None:
        weapon = _weapon_id(table, attacker, weapon)
    heading = _heading(table, attacker, target)
    try:
        plan = plan_action(table, Attack(attacker, target, weapon))
        require_energy(table, plan)
    except Refused as refused:
        if as_json:
            show_json({"legal": False, "rule": refused.rule, "reason": str(refused.why)})
        else:
            why = say(refused.why, table.scenario)
            show(heading, tr("Not allowed ({rule}): {why}", rule=refused.rule, why=why))
        return
    answer = _answer(table, plan, target)
    if as_json:
        show_json(_odds_data(table, answer, _distance_k(table, attacker, target)))
    else:
        show(heading, *_attack_lines(table, answer), *_wound_lines(table, answer))


def _answer(table: Table, plan: Plan, target: str) -> _Answer:
    forecast = Forecast.of(table, plan)
    assert forecast and forecast.target
    whom = target if target in table.groups else forecast.target

    def aimed(die: AttackPlan, unit: str, at: str) -> bool:
        ends = ((unit, die.unit), (at, die.target or ""))
        return all(end in (one, table.unit_of(one)) for end, one in ends)

    if isinstance(plan, MeleePlan):
        shares = {each.unit: usual_shares(table, each) for each in plan.fighters}
        rolled, own = melee_dice(table, plan, shares), table.unit_of(plan.unit)
        dice = [die for die in rolled if aimed(die, own, whom)]
        opposed = next((die.hit for die in rolled if aimed(die, whom, own)), None)
    else:
        blows = plan.plans if isinstance(plan, SquadFight) else attacks_in(plan)
        dice = [each for each in blows if isinstance(each, AttackPlan)]
        opposed = dice[0].counter
    idle = plan.idle if isinstance(plan, VolleyPlan | SquadFight) else ()
    return _Answer(whom, dice, opposed, plan.energy, idle, forecast.settled(whom))


def _odds_data(table: Table, answer: _Answer, distance_k: float) -> dict[str, Any]:
    first, chances = answer.dice[0], answer.odds
    return {
        "legal": True,
        "hit_on": first.hit.target,
        "modifiers": [{"rule": each.rule, "value": each.value} for each in first.hit.modifiers],
        "wounds": {str(wounds): chance for wounds, chance in chances.wounds.items()},
        "down": chances.down,
        "weapon": first.weapon.id,
        "energy": answer.energy,
        "distance_k": distance_k,
        "defends_on": _defence(table, first).target,
        "opposed_on": answer.opposed.target if answer.opposed else None,
        "target": answer.whom,
        "exact": not chances.trials,
        "trials": chances.trials,
        "dice": len(answer.dice),
        "attacks": [
            {"id": e.unit, "target": e.target, "weapon": e.weapon.id, "hit_on": e.hit.target}
            for e in answer.dice
        ],
        "idle": [{"id": e.unit, "rule": e.rule, "reason": str(e.why)} for e in answer.idle],
    } | ({"severity": chances.severity} if chances.severity else {})


def _attack_lines(table: Table, answer: _Answer) -> list[str]:
    first, count = answer.dice[0], len(answer.dice)
    weapons = dict.fromkeys(terms.gear_name(e.weapon, table.scenario) for e in answer.dice)
    parts = [*weapons, f"{answer.energy} ENE"]
    if count > 1:
        parts.append(trn("{n} attack die", "{n} attack dice", count))
    # A formation's dice are all alike.
    dice = [first] if table.formation(first.unit) else answer.dice
    steady = [die.steady for die in dice]
    told = [", ".join(parts)]
    for check in (*(die.hit for die in dice), answer.opposed, *steady, _defence(table, first)):
        told += _check_lines(table, check) if check else []
    for each in answer.idle:
        name, why = terms.unit_name(each.unit, table), say(each.why, table.scenario)
        told.append(tr("{name} takes no part ({rule}): {why}", name=name, rule=each.rule, why=why))
    return told


def _wound_lines(table: Table, answer: _Answer) -> list[str]:
    chances, name = answer.odds, terms.unit_name(answer.whom, table)
    told = [
        trn("{n} wound: {chance}", "{n} wounds: {chance}", wounds, chance=_per_cent(chance))
        for wounds, chance in chances.wounds.items()
        if round(chance, 4)
    ]
    if chances.severity:
        told = [f"{severity_name(s)}: {_per_cent(c)}" for s, c in chances.severity.items() if c]
    down = _per_cent(chances.down)
    if answer.whom in table.groups:
        told.append(tr("{name} loses at least one member: {chance}", name=name, chance=down))
    else:
        told.append(tr("{name} goes down: {chance}", name=name, chance=down))
    if chances.trials:
        told.append(tr("These chances are sampled, from {n} trials.", n=chances.trials))
    return told


def _check_lines(table: Table, check: Check) -> list[str]:
    heading = tr(
        "{name}: {purpose} on {face} or less ({chance})",
        name=terms.unit_name(fighter_of(table, table[check.unit]), table),
        purpose=terms.purpose_name(check.purpose),
        face=check.passing_faces,
        chance=_per_cent(check.chance),
    )
    parts = [
        f"{signed(each.value)} {terms.modifier_reason(each, table.scenario)} ({each.rule})"
        for each in check.modifiers
    ]
    base = f"{terms.attribute_name(check.attribute)} {check.base}"
    return [heading, *(f"  {part}" for part in (base, *parts))]


def _defence(table: Table, plan: AttackPlan) -> Check:
    """Against an ordinary hit. Cover from a blast is reckoned from where it bursts."""
    target = table[plan.target or ""]
    if plan.weapon.ranged and plan.weapon.area:
        (under,) = areas.under(table, plan, only=target.id)
        return defense_check(table, target, under.cover, alone=True)
    return defense_check(table, target, plan.lines.cover if plan.lines else None)


def _per_cent(chance: float) -> str:
    return f"{number(100 * chance, 2)}%"


def _pairs(table: Table, unit: str, other: str) -> Iterator[tuple[Miniature, Miniature]]:
    return product(table.standing(unit), table.standing(other))


def _distance_k(table: Table, unit: str, other: str) -> float:
    nearest_cm = min(apart(table, *pair) for pair in _pairs(table, unit, other))
    return round(nearest_cm / table.klik, 2)


def _heading(table: Table, unit: str, other: str) -> str:
    return tr(
        "From {name} to {target}: {distance} K",
        name=terms.unit_name(unit, table),
        target=terms.unit_name(other, table),
        distance=number(_distance_k(table, unit, other), 2),
    )


def _face_to_face(name: str, viewer_id: str, target_id: str) -> tuple[Table, str, str]:
    """Members turn on the spot, so a formation's front stays where it is."""
    if means_log(name):
        raise Stop(WRONG_CALL, tr("This command takes a scenario, not a battle log."))
    table = set_out(load_scenario(name))
    unit, other = _unit_id(table, viewer_id), _unit_id(table, target_id)
    if unit in (other, table.unit_of(other)) or other == table.unit_of(unit):
        raise Stop(WRONG_CALL, tr("Name two different units."))
    for each in (unit, other):
        if table.members(each)[0].status == "reserve":
            raise Stop(WRONG_CALL, tr("“{id}” starts in reserve, off the table.", id=each))
        if not table.standing(each):
            message = tr(
                "The scenario leaves “{id}” to be deployed, so it is not on the table. "
                "To ask about it, give it an “at” position.",
                id=each,
            )
            raise Stop(WRONG_CALL, message)
    formation = table.formation(unit)
    for viewer in table.standing(formation.id if formation else unit):
        target = nearest_first(table.standing(other), [viewer])[0]
        table = table.with_miniature(facing(viewer, target.at))
    return table, unit, other


def _unit_id(table: Table, word: str) -> str:
    if not table.knows(as_id(word)):
        message = tr("There is no miniature, squad or formation “{id}”.", id=shown(word))
        raise _unknown(message, word, [*table.groups, *table.miniatures])
    return as_id(word)


def _weapon_id(table: Table, attacker: str, word: str) -> str:
    """Somebody else's weapon is known, and it is for the rules to refuse it."""
    scenario, wanted = table.scenario, as_id(word)
    weapons = [e.id for member in table.members(attacker) for e in within_reach(table, member)]
    if wanted not in weapons and wanted in scenario.items:
        wanted = scenario.items[wanted].spell or wanted
    if wanted in scenario.spells and not damage_of(scenario.spells[wanted]):
        raise Stop(WRONG_CALL, tr("The spell “{id}” does no damage.", id=wanted))
    if wanted not in (*weapons, *scenario.weapons, *scenario.spells, BARE_HANDS):
        name = terms.unit_name(attacker, table)
        message = tr("{name} has no weapon “{id}”.", name=name, id=shown(word))
        raise _unknown(message, word, dict.fromkeys((*weapons, BARE_HANDS)))
    return wanted


def _unknown(message: str, word: str, choices: Collection[str]) -> Stop:
    if meant := nearest(word, choices):
        message += " " + tr('Did you mean "{word}"?', word=meant)
    listed = list(choices)[:_MOST_LISTED] + ["…"] * (len(choices) > _MOST_LISTED)
    return Stop(WRONG_CALL, message, tr("Choose from: {ids}", ids=", ".join(listed)))
