"""The round, whose decision it is, the order of activation and the score."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, LINE, PANEL, SIDES, TEXT, WINDOW, mix
from wartime_sim.model import orders
from wartime_sim.model.events import Scored
from wartime_sim.model.memory import by_identity
from wartime_sim.model.table import Points, Table
from wartime_sim.play.session import Session
from wartime_sim.play.telling import bot_name
from wartime_sim.rules import objectives, rounds, scoring, triggers
from wartime_sim.text import terms
from wartime_sim.text.language import local, signed, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.card_chips import arrival
from wartime_sim.ui.battle.controls import Controls, lead
from wartime_sim.ui.battle.deed_names import headcount
from wartime_sim.ui.canvas import Action, Canvas

HEIGHT = 54
BANNER = FRect(240, 7, 236, 40)
_NARROW, _WIDE = 46, 88  # a unit in the order of play, without and with the shortest name
_WIDEST = 220
_MOST_SHOWN = 80  # more than the widest window has room for
# Each takes a look at every miniature, and an animation draws many frames of one table.
_totals, _expected = by_identity(2)(scoring.totals), by_identity(2)(triggers.expected)


def draw_top_bar(canvas: Canvas, controls: Controls, open_menu: Action) -> None:
    table, scenario = controls.table, controls.table.scenario
    bar = FRect(0, 0, canvas.rect.width, HEIGHT)
    canvas.box(bar, PANEL, radius=0)
    canvas.rule(0, HEIGHT - 1, bar.width)
    widgets.button(
        canvas,
        "menu",
        FRect(8, 9, 36, 36),
        "",
        open_menu,
        icon="menu",
        style="flat",
        tip=tr("Menu"),
    )
    canvas.text(local(scenario.name, scenario), (52, 16), 12, DIM, fit=180)
    title = tr("Round {round} of {rounds}", round=table.round, rounds=scenario.rounds)
    canvas.text(title if table.round else tr("Deployment"), (52, 36), 18, weight="bold", fit=180)
    if controls.live:
        _banner(canvas, controls, BANNER)
    left = _reserves(canvas, controls, _score(canvas, table, bar.right - 12))
    _order(canvas, controls, FRect(486, 7, left - 496, 40))


def _lone_player(session: Session) -> bool:
    return len(session.players) - len(session.bots) == 1


def player_name(session: Session, side: str) -> str:
    if bot := session.bots.get(side):
        return bot_name(bot)
    return tr("You") if _lone_player(session) else tr("Player {n}", n=session.players[side])


def _banner(canvas: Canvas, controls: Controls, rect: FRect) -> None:
    table, decision = controls.table, controls.decision
    pending = controls.session.battle.pending
    side_id = (
        table.unit(table.acting).side if table.acting and not decision else pending and pending.side
    )
    if not side_id:
        canvas.box(rect, WINDOW, LINE)
        canvas.text(tr("The battle is over"), rect.center, 15, GOLD, "bold", "center")
        return
    side = table.scenario.side(side_id)
    colours = SIDES[side.colour]
    canvas.box(rect, mix(colours.centre, colours.rim, 0.22), colours.rim)
    widgets.side_mark(canvas, side.colour, (rect.left + 21, rect.centery), 24)
    tasks = {
        "deploy": tr("deploy a unit"),
        "divide": tr("divide the dice"),
        "activate": tr("choose who acts"),
        "act": tr("act"),
        "react": tr("react?"),
        "continue": tr("go on?"),
        "fortune": tr("spend FOR?"),
        "roll": tr("roll the dice"),
    }
    yours = decision and _lone_player(controls.session)
    player = tr("Your turn") if yours else player_name(controls.session, side.id)
    left, room = rect.left + 41, rect.width - 47
    canvas.text(
        local(side.name, table.scenario), (left, rect.top + 12), 15, weight="bold", fit=room
    )
    canvas.text(
        f"{player}: {tasks[decision.kind]}" if decision else player,
        (left, rect.top + 29),
        12,
        fit=room,
    )


@by_identity(2)
def _due(table: Table) -> list[Scored]:
    return [*scoring.casualty_points(table), *objectives.kept_points(table)]


def itemised(table: Table, team: str) -> list[tuple[str, int]]:
    """What a team has scored, with what would count if the battle ended now.

    The casualties of a group that the scenario set up share a line, even once it is gone.
    """
    pending = [] if table.result else _due(table)
    items = [
        *table.score,
        *(Points(e.side, e.points, e.reason, e.about, table.round) for e in pending),
    ]
    groups = {member: group for group in table.scenario.groups for member in group.members}
    lines: dict[int | str, list[Points]] = {}
    for number, each in enumerate(items):
        if table.scenario.side(each.side).team == team:
            group = groups.get(each.about) if each.reason == "casualty" else None
            lines.setdefault(group.id if group else number, []).append(each)

    def why(alike: list[Points]) -> str:
        if len(alike) == 1:
            return terms.score_reason(alike[0], table)
        name = f"{local(groups[alike[0].about].name, table.scenario)} ×{len(alike)}"
        return tr("Enemy down: {name}", name=name)

    return [(why(alike), sum(each.points for each in alike)) for alike in lines.values()]


def _may_lose_casualties(table: Table, team: str) -> bool:
    return not table.result and any(
        each.reason == "casualty" and table.scenario.side(each.side).team == team
        for each in _due(table)
    )


def _score(canvas: Canvas, table: Table, right: float) -> float:
    """Returns its left edge."""
    for team, points in reversed(_totals(table).items()):
        allies = [side for side in table.scenario.sides if side.team == team]
        marks = 13 * (len(allies) - 1)
        rect = FRect(right - 40 - marks - canvas.width(str(points), 20, "bold"), 9, 0, 36)
        rect.width = right - rect.left
        items = [f"{signed(gained)}  {why}" for why, gained in itemised(table, team)]
        if _may_lose_casualties(table, team):
            items.append(tr("A casualty counts only if it is still down at the end."))
        tip = "\n".join(
            [terms.team_name(team, table.scenario), *(items[-24:] or [tr("No points yet")])]
        )
        canvas.hit(f"score:{team}", rect, tip=tip)
        for index, side in reversed(list(enumerate(allies))):
            widgets.side_mark(canvas, side.colour, (rect.left + 14 + 13 * index, rect.centery), 18)
        canvas.text(str(points), (rect.left + 29 + marks, rect.centery), 20, weight="bold")
        right = rect.left
    return canvas.text(tr("Points"), (right - 2, HEIGHT / 2), 12, DIM, anchor="midright").left


def _reserves(canvas: Canvas, controls: Controls, right: float) -> float:
    """Who is still to come. Each click shows the next one's card. Returns its left edge."""
    table = controls.table
    coming = [] if table.result else _expected(table)
    units = [lead(table, e) for e in rounds.units_of(each for each in coming if not each.aboard)]
    if not units:
        return right
    tip = [tr("Still to come")] + [
        f"{terms.unit_name(table.unit_of(each.id), table)} "
        f"({terms.side_name(each.side, table.scenario)}): {arrival(table, each)}"
        for each in units[:16]
    ]
    ids = [each.id for each in units]
    after = ids.index(controls.inspected) + 1 if controls.inspected in ids else 0
    rect = FRect(right - 64, 11, 52, 32)
    hot = canvas.hit(
        "reserves", rect, partial(controls.inspect, ids[after % len(ids)]), "\n".join(tip)
    )
    widgets.face(canvas, rect, "plain", True, hot)
    canvas.icon("reserve", (rect.left + 17, rect.centery), 18, GOLD)
    canvas.text(str(len(units)), (rect.right - 14, rect.centery), 14, TEXT, "bold", "center")
    return rect.left


@by_identity(2)
def _unplaced(table: Table) -> list[str]:
    return rounds.units_of(e for e in table if e.status == "undeployed" and not e.aboard)


@by_identity(2)
def _in_order(table: Table) -> tuple[list[str], list[str]]:
    """The units that have acted, and those that are to."""
    ahead = [*filter(None, [table.acting]), *rounds.order_of_play(table, _MOST_SHOWN)]
    acted = rounds.units_of(
        each for each in table if each.active and each.activated and not each.transport
    )
    done = sorted((e for e in acted if e not in ahead), key=lambda e: -rounds.phase_of(table, e))
    return done, ahead


def _order(canvas: Canvas, controls: Controls, room: FRect) -> None:
    table = controls.table
    deploying = table.round == 0 or (controls.decision and controls.decision.kind == "deploy")
    done, ahead = ([], _unplaced(table)) if deploying else _in_order(table)

    def in_full(unit: str) -> float:
        return min(_WIDEST, max(_WIDE, canvas.width(terms.unit_name(unit, table), 13, "bold") + 46))

    acting = in_full(table.acting) if table.acting else _WIDE
    fits = int((room.width - acting + _NARROW) // (_NARROW + 3))
    # Those still to act matter most.
    shown = [*done[max(0, len(done) + len(ahead) - fits) :], *ahead][:fits]
    widths: dict[str, float] = {each: acting if each == table.acting else _NARROW for each in shown}
    # A name shows whole or not at all.
    for each in sorted(shown, key=lambda each: each in done):
        if sum((widths | {each: in_full(each)}).values()) + 3 * len(shown) > room.width:
            break
        widths[each] = in_full(each)
    x = room.left
    for each, width in widths.items():
        _chip(canvas, controls, FRect(x, room.top, width, room.height), each, each in done)
        x += width + 3


def _chip(canvas: Canvas, controls: Controls, rect: FRect, unit: str, done: bool) -> None:
    table, decision = controls.table, controls.decision
    offered = (
        decision is not None and decision.kind in ("activate", "deploy") and unit in decision.units
    )
    action: Action = partial(controls.inspect, unit)
    if decision and offered:
        activate = partial(controls.give, orders.Activate(unit))
        action = activate if decision.kind == "activate" else partial(controls.choose, unit)
    shown, rea = lead(table, unit), rounds.phase_of(table, unit)
    name = terms.unit_name(unit, table)
    phase = f"REA {rea}" if rea else ""
    hot = canvas.hit(f"order:{unit}", rect, action, f"{name}\n{phase}".strip())
    if hot and offered:
        controls.inspected = shown.id
    style: widgets.Style = "chosen" if offered or unit == table.acting else "plain"
    ink, lesser = widgets.face(canvas, rect, style, not done, hot)
    if rect.width > _NARROW:
        widgets.emblem(canvas, table, shown, (rect.left + 19, rect.centery), 26)
        canvas.text(name, (rect.left + 37, rect.top + 13), 13, ink, "bold", fit=rect.width - 42)
        canvas.text(phase, (rect.left + 37, rect.top + 28), 11, lesser)
    else:
        widgets.emblem(canvas, table, shown, (rect.centerx - 6 * bool(phase), rect.centery), 26)
        canvas.text(str(rea or ""), (rect.right - 8, rect.centery), 12, lesser, "bold", "center")
    if shown.id != unit:
        widgets.count(canvas, headcount(table, unit), (rect.left + 9, rect.bottom - 9))
    if done:
        canvas.box(rect, PANEL, alpha=150)
        canvas.icon("check", (rect.left + 26, rect.bottom - 10), 13, TEXT)
