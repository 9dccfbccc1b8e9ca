"""The form for a trigger: when it happens, and what it does."""

from dataclasses import replace
from functools import partial
from typing import Any

from wartime_sim.editor.sections import set_key
from wartime_sim.editor.tree import Thing, Tree, entry_of, words_of
from wartime_sim.editor.view import View, view_of
from wartime_sim.model.scenario import Trigger
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.spelling import readable
from wartime_sim.text.language import local, tr
from wartime_sim.ui.editor.panels.things import subject_of
from wartime_sim.ui.forms import controls
from wartime_sim.ui.forms.definitions import show_id
from wartime_sim.ui.forms.fields import show_keys, show_strays
from wartime_sim.ui.forms.form import Field, Form
from wartime_sim.ui.forms.picker import Choice
from wartime_sim.ui.forms.references import choices_for

_CAUSES = {"round": "", "entered": "zones", "downed": "units", "used": "markers"}
_NEEDS = {"by": ("entered", "used"), "side": ("points",), "winner": ("ends_battle",)}


def occasion(view: View, thing: Thing) -> str:
    """When it happens, in a few words."""
    entry = entry_of(view.tree, thing)
    cause = next((key for key in _CAUSES if key in entry), None)
    if cause is None:
        return tr("Never")
    if cause == "round":
        return tr("As round {n} begins", n=str(entry[cause]))
    wanted = str(entry[cause])
    if cause == "downed" and view.table.knows(wanted):
        name = local(view.table.unit(wanted).name, view.scenario)
    else:
        other = view.thing_of(_CAUSES[cause], wanted) if cause != "downed" else None
        name = view.name_of(other) if other else readable(wanted)
    return {
        "entered": tr("On entering {name}", name=name),
        "downed": tr("When {name} is down", name=name),
        "used": tr("When {name} is used", name=name),
    }[cause]


def _written(thing: Thing, tree: Tree, key: str, value: Any) -> Tree:
    """What it brings on is put in reserve, and points for a round go to somebody."""
    view, before = view_of(tree), words_of(entry_of(tree, thing).get("brings"))
    tree = set_key(tree, [thing], key, value)
    if key == "brings":
        wanted = {
            each for t in view.scenario.triggers if t.id != view.id_of(thing) for each in t.brings
        }
        for unit_id in {*before} ^ {*words_of(value)}:
            unit = view.thing_of("miniatures", unit_id)
            members = view.members(unit) if unit else []
            if unit and members and not members[0].aboard and unit_id not in wanted:
                tree = set_key(tree, [unit], "reserve", unit_id not in before or None)
    entry = entry_of(tree, thing)
    if "round" in entry and entry.get("points") and "side" not in entry and view.scenario.sides:
        tree = set_key(tree, [thing], "side", view.scenario.sides[0].id)
    return tree


def show_trigger(form: Form, thing: Thing) -> None:
    desk, entry = form.desk, entry_of(form.desk.tree, thing)
    subject = subject_of(desk.view, [thing])
    subject.write, subject.needs = partial(_written, thing), tuple(_CAUSES)
    causes = [key for key in _CAUSES if key in entry]

    def choose(cause: str) -> None:
        others = (
            choices_for(desk, subject, cause, _CAUSES[cause]) if _CAUSES[cause] else [Choice(1, "")]
        )
        if causes == [cause]:
            return
        if others:
            desk.edit(lambda tree: subject.with_value(tree, cause, others[0].value))
        else:
            desk.tell(tr("There is none of those on the table yet. Add one first."))

    choices = [
        Choice("round", tr("A round begins"), icon="hourglass"),
        Choice("entered", tr("Someone enters a zone"), icon="flag"),
        Choice("downed", tr("A unit is down"), icon="skull"),
        Choice("used", tr("A marker is used"), icon="gear"),
    ]
    show_strays(form, thing, fields_of(Trigger))
    form.heading(tr("When"))
    field = Field(f"{form.id}:cause", tr("It happens when"), next(iter(causes), None), choose)
    controls.drop_down(
        form, replace(field, tip=tr("A trigger happens only once.")), lambda: choices
    )
    idle = [
        key for key, needs in _NEEDS.items() if key not in entry and not any(map(entry.get, needs))
    ]
    show_keys(form, subject, *causes, *["by"] * ("by" not in idle))
    form.heading(tr("What happens"))
    show_keys(
        form, subject, *(e for e in fields_of(Trigger) if e not in (*_CAUSES, "id", "by", *idle))
    )
    if form.fold("triggers"):
        show_id(form, subject, "triggers", desk.view.id_of(thing) or "")
