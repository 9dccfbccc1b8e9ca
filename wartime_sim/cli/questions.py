"""`sight` and `odds`: questions about the table as a scenario sets it out."""

from collections.abc import Collection
from typing import Any

from wartime_sim.cli.console import WRONG_CALL, Stop, show, show_json
from wartime_sim.cli.files import means_log
from wartime_sim.model.checks import Check
from wartime_sim.model.orders import Attack
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS
from wartime_sim.model.table import Miniature, Table, set_out
from wartime_sim.play.loading import load_scenario
from wartime_sim.rules import areas
from wartime_sim.rules.actions import require_energy
from wartime_sim.rules.attacks import AttackPlan, plan_attack
from wartime_sim.rules.basics import gap
from wartime_sim.rules.checks import defense_check
from wartime_sim.rules.odds import Odds
from wartime_sim.rules.odds import odds as odds_of
from wartime_sim.rules.sight import facing, in_view, lines_to
from wartime_sim.rules.traits import hidden
from wartime_sim.storage.spelling import as_id, nearest, shown
from wartime_sim.text import terms
from wartime_sim.text.language import local, number, say, signed, tr, trn

_MOST_LISTED = 20


def sight(scenario: str, viewer_id: str, target_id: str, as_json: bool) -> None:
    table, viewer, target = _face_to_face(scenario, viewer_id, target_id)
    lines = lines_to(table, viewer, target)
    viewed = in_view(table, viewer, target)
    distance_k = _in_k(table, gap(viewer, target))
    if as_json:
        show_json(
            {
                "line_of_sight": lines.sight,
                "line_of_fire": lines.fire,
                "in_view": viewed,
                "cover": lines.cover.value if lines.cover else 0,
                "distance_k": distance_k,
                "crossed": lines.crossed,
                "blocks_sight": lines.blocks_sight or None,
                "blocks_fire": lines.blocks_fire or None,
                "invisible": hidden(table, target),
            }
        )
        return

    def named(text: str) -> str:
        return local(text, table.scenario)

    def state(blocker: str) -> str:
        return tr("blocked by {name}", name=named(blocker)) if blocker else tr("unobstructed")

    told = [
        _heading(table, viewer, target),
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
    show(*told)


def odds(
    scenario: str, attacker_id: str, target_id: str, weapon: str | None, as_json: bool
) -> None:
    table, attacker, target = _face_to_face(scenario, attacker_id, target_id)
    if weapon is not None:
        weapon = _weapon_id(table, attacker, weapon)
    heading = _heading(table, attacker, target)
    try:
        plan = plan_attack(table, Attack(attacker.id, target.id, weapon))
        require_energy(table, plan)
    except Refused as refused:
        if as_json:
            show_json({"legal": False, "rule": refused.rule, "reason": str(refused.why)})
        else:
            why = say(refused.why, table.scenario)
            show(heading, tr("Not allowed ({rule}): {why}", rule=refused.rule, why=why))
        return
    chances = odds_of(table, plan, target.id)
    if as_json:
        show_json(_odds_data(table, plan, target, chances))
    else:
        show(heading, *_odds_lines(table, plan, target, chances))


def _odds_data(table: Table, plan: AttackPlan, target: Miniature, chances: Odds) -> dict[str, Any]:
    return {
        "legal": True,
        "hit_on": plan.hit.target,
        "modifiers": [{"rule": each.rule, "value": each.value} for each in plan.hit.modifiers],
        "wounds": {str(wounds): chance for wounds, chance in chances.wounds.items()},
        "down": chances.down,
        "weapon": plan.weapon.id,
        "energy": plan.energy,
        "distance_k": _in_k(table, plan.distance_cm),
        "defends_on": _defence(table, plan, target).target,
        "opposed_on": plan.counter.target if plan.counter else None,
    }


def _odds_lines(table: Table, plan: AttackPlan, target: Miniature, chances: Odds) -> list[str]:
    weapon = terms.gear_name(plan.weapon, table.scenario)
    told = [f"{weapon}, {plan.energy} ENE"]
    for check in filter(None, (plan.hit, plan.counter, plan.steady, _defence(table, plan, target))):
        told += _check_lines(table, check)
    for wounds, chance in chances.wounds.items():
        told.append(
            trn("{n} wound: {chance}", "{n} wounds: {chance}", wounds, chance=_per_cent(chance))
        )
    name = local(target.name, table.scenario)
    return [*told, tr("{name} goes down: {chance}", name=name, chance=_per_cent(chances.down))]


def _check_lines(table: Table, check: Check) -> list[str]:
    heading = tr(
        "{name}: {purpose} on {face} or less ({chance})",
        name=terms.unit_name(check.unit, table),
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


def _defence(table: Table, plan: AttackPlan, target: Miniature) -> Check:
    """Against an ordinary hit. Cover from a blast is reckoned from where it bursts."""
    if plan.weapon.ranged and plan.weapon.area:
        (under,) = areas.caught(table, plan.aim, areas.radius_cm(table, plan), target.id)
        return defense_check(table, target, under.cover)
    return defense_check(table, target, plan.lines.cover if plan.lines else None)


def _per_cent(chance: float) -> str:
    return f"{number(100 * chance, 2)}%"


def _in_k(table: Table, distance_cm: float) -> float:
    return round(max(0.0, distance_cm) / table.klik, 2)


def _heading(table: Table, viewer: Miniature, target: Miniature) -> str:
    return tr(
        "From {name} to {target}: {distance} K",
        name=local(viewer.name, table.scenario),
        target=local(target.name, table.scenario),
        distance=number(_in_k(table, gap(viewer, target)), 2),
    )


def _face_to_face(name: str, viewer_id: str, target_id: str) -> tuple[Table, Miniature, Miniature]:
    if means_log(name):
        raise Stop(WRONG_CALL, tr("This command takes a scenario, not a battle log."))
    table = set_out(load_scenario(name))
    viewer, target = _miniature(table, viewer_id), _miniature(table, target_id)
    if viewer.id == target.id:
        raise Stop(WRONG_CALL, tr("Name two different miniatures."))
    for each in (viewer, target):
        if not each.on_table:
            message = tr(
                "The scenario leaves “{id}” to be deployed, so it is not on the table. "
                "To ask about it, give it an “at” position.",
                id=each.id,
            )
            raise Stop(WRONG_CALL, message)
    viewer = facing(viewer, target.at)
    return table.with_miniature(viewer), viewer, target


def _miniature(table: Table, word: str) -> Miniature:
    if as_id(word) not in table.miniatures:
        raise _unknown(tr("There is no miniature “{id}”.", id=shown(word)), word, table.miniatures)
    return table[as_id(word)]


def _weapon_id(table: Table, attacker: Miniature, word: str) -> str:
    """Somebody else's weapon is known, and it is for the rules to refuse it."""
    if as_id(word) not in (*table.scenario.weapons, BARE_HANDS):
        carried = dict.fromkeys((*(each.id for each in attacker.weapons), BARE_HANDS))
        name = local(attacker.name, table.scenario)
        raise _unknown(tr("{name} has no weapon “{id}”.", name=name, id=shown(word)), word, carried)
    return as_id(word)


def _unknown(message: str, word: str, choices: Collection[str]) -> Stop:
    if meant := nearest(word, choices):
        message += " " + tr('Did you mean "{word}"?', word=meant)
    listed = list(choices)[:_MOST_LISTED] + ["…"] * (len(choices) > _MOST_LISTED)
    return Stop(WRONG_CALL, message, tr("Choose from: {ids}", ids=", ".join(listed)))
