"""What a squad or a formation can do besides move and attack."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wartime_sim.engine.group_options import friends_to_join
from wartime_sim.model import orders
from wartime_sim.model.figures import FEWEST
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Way
from wartime_sim.rules import marching, squads
from wartime_sim.rules.basics import on_grid
from wartime_sim.rules.formations import no_ranks_on_a_grid
from wartime_sim.text import terms
from wartime_sim.text.citations import Origin, ruled
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import formation_drafts, offers, squad_drafts
from wartime_sim.ui.battle.command import refusal_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.prompt import Draft
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option


def _checked(controls: Controls, option: Option, check: Callable[[], object]) -> Option:
    """Greyed out, with the reason as its tip, if the check is refused."""
    return _barred(controls, option, refusal_of(check))


def _barred(controls: Controls, option: Option, refusal: Refused | None) -> Option:
    if refusal is None:
        return option
    return option._replace(action=None, tip=f"{option.tip}\n{controls.why(refusal)}")


def _under(rule: str, option: Option, origin: Origin = "book") -> Option:
    """For one whose tip already says when it is allowed."""
    return option if option.action else option._replace(tip=ruled(option.tip, rule, origin))


def _regrouping(
    controls: Controls, id: str, label: str, tip: str, order: orders.Regrouping
) -> Option:
    option = Option(id, label, partial(controls.give, order), tip=tip)
    return _checked(controls, option, lambda: squads.regroup(controls.table, order))


def _deed(controls: Controls, id: str, label: str, tip: str, order: orders.Action) -> Option:
    option = Option(id, label, partial(controls.give, order), tip=tip)
    return _barred(controls, option, controls.appraise(order).refusal)


def joins(controls: Controls, unit: str) -> list[Option]:
    tip = tr(
        "Ends this activation. If they have not acted yet, it acts again with them, and its ENE "
        "is then everyone’s most."
    )
    return [
        _regrouping(
            controls, f"join:{order.squad}",
            tr("Join {name}", name=terms.unit_name(order.squad, controls.table)), tip, order,
        )._replace(icon="plus")
        for order in friends_to_join(controls.table, unit)
    ]  # fmt: skip


def _join(controls: Controls, unit: str) -> Option:
    choices = joins(controls, unit)
    if len(choices) == 1:
        return choices[0]._replace(
            id="join", label=tr("Join"), tip=f"{choices[0].label}\n{choices[0].tip}"
        )
    tip = tr("Move to within one step of a friendly squad or miniature, and join it.")
    return _under("SQD-9", Option("join", tr("Join"), _menu(controls, choices), tip=tip))


def _menu(controls: Controls, choices: list[Option]) -> Action | None:
    return partial(offers.show, controls, choices, None, "midbottom") if choices else None


def _form_up(controls: Controls, group: Group, label: str) -> Option:
    tip = tr("Take a rectangle, a diamond or a circle. It needs four members.")
    option = Option(
        "form", label, _drafting(controls, formation_drafts.FormUpDraft, group), tip=tip
    )
    if on_grid(controls.table):
        return _barred(controls, option, no_ranks_on_a_grid())
    enough = len(controls.table.standing(group.id)) >= FEWEST
    return option if enough else _under("FRM-3", option._replace(action=None))


def _drafting(
    controls: Controls, draft: Callable[[Controls, Group], Draft], group: Group
) -> Action:
    return lambda: controls.start(draft(controls, group))


def _ways(controls: Controls, squad: Group) -> list[Option]:
    table = controls.table
    begun = any(each.spent for each in table.standing(squad.id))
    switch = (
        partial(controls.give, orders.ActByCharacter(squad.id)) if table.way == "energy" else None
    )
    just_chosen = isinstance(controls.session.battle.steps[-1].order, orders.ActByCharacter)
    tips: dict[Way, str] = {
        "energy": tr(
            "All act together, point by point. Whoever falls behind waits, and loses those points."
        ),
        "character": tr(
            "One member spends its ENE, then the next. Choose it before anyone spends any."
        ),
        "mixed": tr(
            "After starting by ENE, all wait until they have spent alike, and go on by character."
        ),
    }
    actions: dict[Way, Action | None] = {
        "energy": controls.undo if just_chosen and not controls.undo_refusal() else None,
        "character": None if begun else switch,
        "mixed": switch if begun else None,
    }
    return [
        Option(
            f"way:{way}",
            terms.way_name(way),
            (lambda: None) if way == table.way else actions[way],
            tip=tips[way],
        )
        for way in tips
    ]


def _next_member(controls: Controls) -> Option:
    waiting = squad_drafts.yet_to_act(controls.table)
    after = waiting.index(controls.unit) + 1 if controls.unit in waiting else 0
    others = [each for each in (*waiting[after:], *waiting[:after]) if each != controls.unit]
    return Option(
        "next-member", tr("Next member"), partial(controls.choose, others[0]) if others else None,
        tip=tr("Once another member acts, this one’s turn is over. You can also click one."),
    )  # fmt: skip


def _for_squad(controls: Controls, squad: Group) -> list[list[Option]]:
    table = controls.table
    together = table.way == "energy"
    whole = Option(
        "whole", tr("Whole squad"), partial(controls.choose, None) if together else None,
        tip=tr("Command them all at once. Click a member on the table to command it alone."),
    )  # fmt: skip
    if not together:
        whole = _next_member(controls)
    coordinate = Option(
        "coordinate",
        tr("Coordinate"),
        _drafting(controls, squad_drafts.CoordinateDraft, squad),
        tip=tr("Coordinated attack: the others wear down one enemy’s DEF for a finisher."),
    )
    coordinate = _checked(controls, coordinate, lambda: squads.require_turn(table, squad.id))
    split = Option(
        "split",
        tr("Split"),
        _drafting(controls, squad_drafts.SplitDraft, squad),
        tip=tr("Make two units of it, which act one after the other."),
    )
    trial = orders.Split(squad.id, (table.standing(squad.id)[0].id,))
    split = _checked(controls, split, lambda: squads.regroup(table, trial))
    others = [
        coordinate,
        split,
        _join(controls, squad.id),
        _form_up(controls, squad, tr("Form up")),
    ]
    ways = [_under("SQD-4", each) for each in _ways(controls, squad)]
    return [[_under("SQD-4", whole)], ways, others]


def _for_formation(controls: Controls, formation: Group) -> list[list[Option]]:
    unit = formation.id
    pivot = Option(
        "pivot",
        tr("Pivot"),
        _drafting(controls, formation_drafts.PivotDraft, formation),
        tip=tr("Turn to any facing, about its centre."),
    )
    pivot = _checked(controls, pivot, lambda: marching.require_mobile(controls.table, unit))
    fronts = [offers.option(controls, orders.NameFront(unit, quarters)) for quarters in (3, 1, 2)]
    front = _deed(
        controls,
        "front",
        tr("New front"),
        tr("In a melee, make another side its front."),
        orders.NameFront(unit, 1),
    )
    back = _deed(
        controls,
        "back",
        tr("Fall back"),
        tr("Leave the melee, 1 K straight back, on an opposed AGI check."),
        orders.LeaveMelee(unit),
    )
    dissolve = _regrouping(
        controls, "dissolve", tr("Dissolve"), tr("Become a squad."), orders.Dissolve(unit)
    )
    front = front._replace(action=_menu(controls, fronts) if front.action else None)
    return [[pivot, _form_up(controls, formation, tr("Reform"))], [front, back], [dissolve]]


def draw_group_buttons(canvas: Canvas, controls: Controls, room: FRect) -> None:
    table = controls.table
    if not (controls.acting and table.acting):
        return
    group = table.groups.get(table.acting)
    if group is None:
        sections = [[_join(controls, table.acting)]]
    else:
        sections = (_for_formation if group.figure else _for_squad)(controls, group)
    # Each button has room for its label, and an equal share of what is over.
    labels = {e.id: canvas.width(e.label, 13, "bold") for section in sections for e in section}
    free = room.width - 10 * (len(sections) - 1) - 4 * (len(labels) - 1) - sum(labels.values())
    margin = min(70, free / len(labels))
    lit, x = {f"way:{table.way}", "whole" if controls.group else ""}, room.left
    for section in sections:
        for each in section:
            style: widgets.Style = "chosen" if each.id in lit else "plain"
            width = labels[each.id] + margin
            place = FRect(x, room.top, width, room.height)
            tip = "" if controls.draft and each.action else each.tip  # it would cover the prompt
            widgets.button(
                canvas, each.id, place, each.label, each.action, tip=tip, style=style, size=13
            )
            x += width + 4
        x += 10
