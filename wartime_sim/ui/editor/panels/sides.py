"""The sides: their colours, allies, exit edges, deployment zones and armies."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from wartime_sim.editor.naming import free_id
from wartime_sim.editor.sections import added, set_deployment, side_removed
from wartime_sim.editor.tree import Thing, entry_of, put, things_in
from wartime_sim.model.scenario import Side
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.scenario_lists import COLOURS
from wartime_sim.text.language import local, say, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.editor.panels.bench_desk import BenchDesk
from wartime_sim.ui.editor.panels.plan import show_plan
from wartime_sim.ui.editor.panels.things import show_shape, subject_of
from wartime_sim.ui.editor.recruiting import offer_armies
from wartime_sim.ui.forms import controls
from wartime_sim.ui.forms.definitions import show_id
from wartime_sim.ui.forms.fields import show_faults, show_keys, show_rest, show_strays
from wartime_sim.ui.forms.form import Form, show_panel, split
from wartime_sim.ui.forms.picker import Choice
from wartime_sim.ui.forms.subject import Subject


def draw_sides(canvas: Canvas, desk: BenchDesk, rect: FRect) -> None:
    sides = things_in(desk.tree, "sides")
    places = split(rect, *[1] * max(3, len(sides) + (len(sides) < len(COLOURS))))
    for side, place in zip(sides, places, strict=False):
        fill = partial(_column, desk=desk, side=side)
        show_panel(canvas, desk, f"side{side.position}", place, fill)
    if len(sides) < len(COLOURS):
        show_panel(canvas, desk, "sides", places[len(sides)], _another)


def _another(form: Form) -> None:
    add = partial(form.desk.edit, partial(added, section="sides"))
    form.buttons(Option("add", tr("Add a side"), add, "plus"))
    form.note(tr("A battle has two to four sides. Any of them may be allies."))
    for problem in form.desk.view.read_problems:
        if problem.address == ("sides",):
            form.note(say(problem.cause), harm=True)


def _column(form: Form, desk: BenchDesk, side: Thing) -> None:
    view, head = desk.view, form.take(34)
    if built := view.built(side):
        widgets.side_mark(form.canvas, built.colour, (head.left + 14, head.centery), 28)
    form.canvas.text(
        view.name_of(side), (head.left + 38, head.centery), 18, weight="bold", fit=head.width - 76
    )
    remove = partial(desk.edit, partial(side_removed, thing=side))
    spare = len(things_in(desk.tree, "sides")) > 2
    widgets.button(
        form.canvas, f"{form.id}:remove", FRect(head.right - 32, head.top, 32, 32), "",
        remove if spare else None, icon="trash",
        tip=tr("Remove this side and its miniatures") if spare else tr("A battle needs two sides."),
    )  # fmt: skip
    show_side(form, desk, side)
    form.take(4)
    show_plan(form, side)


def show_side(form: Form, desk: BenchDesk, side: Thing) -> None:
    view, bench = desk.view, desk.bench
    subject, side_id = subject_of(view, [side]), view.id_of(side) or ""
    subject.needs = ("colour",)
    show_strays(form, side, fields_of(Side))
    show_keys(form, subject, "name", "colour")
    _allies(form, subject, view.built(side))
    show_keys(form, subject, "exit_edge")
    dealt = ("id", "name", "colour", "team", "exit_edge", "deploy")
    if show_rest(form, subject, dealt, also=("id",)):
        show_shape(form, [side])
        show_id(form, subject, "sides", side_id)
    form.heading(tr("Deployment zone"))
    zoned = "deploy" in entry_of(desk.tree, side)
    if not zoned:
        form.note(tr("With no zone, you give each of its miniatures a place."))
    show_faults(form, subject, "deploy")
    draw = partial(
        bench.pick_area, tr("Draw where {side} deploys.", side=view.name_of(side)),
        lambda shape: bench.edit(partial(set_deployment, side_id=side_id, shape=shape)),
    )  # fmt: skip
    erase = partial(desk.edit, partial(put, address=(*side, "deploy"), value=None))
    form.buttons(
        Option("sides.deploy", tr("Draw"), draw, "pencil"),
        Option("no-zone", tr("Remove"), erase if zoned else None, "trash"),
    )
    strength = sum(each.side == side_id for each in view.scenario.miniatures)
    form.heading(tr("Army"), trn("{n} miniature", "{n} miniatures", strength))
    bring = partial(offer_armies, bench, form.take(0, 0), side_id)
    form.buttons(Option("bring", tr("Bring an army…"), bring, "flag"))
    form.buttons(
        Option("place", tr("Place miniatures"), partial(bench.place_unit, None, side_id), "plus")
    )


def _allies(form: Form, subject: Subject, side: Side | None) -> None:
    scenario, field = form.desk.view.scenario, subject.field(form, "team")
    teams: dict[str, list[str]] = {}
    for other in scenario.sides:
        if side and other.id != side.id:
            teams.setdefault(other.team, []).append(local(other.name, scenario))
    # Its allies may have named the team after it.
    alone = free_id(teams, side.id) if side and side.id in teams else None
    choices = [Choice(team, " + ".join(names)) for team, names in teams.items()]
    shown = replace(
        field, value=field.value if side and side.team in teams else None, reset=None,
        set=lambda team: field.set(team or alone), blank=tr("Nobody"),
    )  # fmt: skip
    controls.drop_down(form, shown, lambda: choices)
    show_faults(form, subject, "team")
