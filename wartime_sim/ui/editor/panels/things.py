"""The forms for what lies on the table, other than miniatures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from wartime_sim.editor import shapes
from wartime_sim.editor.keys import DOOR_FIXED, DOOR_STATES
from wartime_sim.editor.presets import presets
from wartime_sim.editor.sections import set_key
from wartime_sim.editor.tree import Thing, Tree, entry_of, get, put_keys, updated
from wartime_sim.editor.view import View
from wartime_sim.storage.canonical import owners_of
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.shape_keys import SHAPE_KEYS, Shape
from wartime_sim.text.language import language, tr
from wartime_sim.ui.forms import controls, stock
from wartime_sim.ui.forms.definitions import show_id
from wartime_sim.ui.forms.fields import show_faults, show_keys, show_rest, show_strays
from wartime_sim.ui.forms.form import Form
from wartime_sim.ui.forms.picker import Choice
from wartime_sim.ui.forms.subject import Part, Subject, data_of, defaults_of

_COMMON = {
    "zones": ("points",),
    "markers": ("points", "energy", "check", "attribute", "opens", "ends_battle"),
    "objectives": ("points", "carrier", "goal", "sides", "ends_battle"),
}


def subject_of(view: View, things: Sequence[Thing]) -> Subject:
    """They are all of one section."""
    section = things[0].section
    owner = owners_of(section)[0]

    def part(thing: Thing) -> Part:
        usual = dict(defaults_of(owner))
        if section == "terrain":
            preset = shapes.kinds().get(str(entry_of(view.tree, thing).get("kind")))
            usual |= preset or {"look": None}  # a piece of no kind must say how it looks
        if section == "sides":
            del usual["colour"]  # it depends on the others'
        return Part(thing, usual, data_of(view.built(thing)))

    def write(tree: Tree, key: str, value: Any) -> Tree:
        return set_key(tree, things, key, value)

    kindless = any("kind" not in entry_of(view.tree, each) for each in things)
    needs = ("at", *["look"] * kindless)
    return Subject(section, owner, [part(each) for each in things], write, needs=needs)


def show_shape(form: Form, things: Sequence[Thing]) -> None:
    """The keys of a shape that are not points."""
    tree = form.desk.tree
    forms = {shapes.form_of(shapes.shape_of(tree, each)) for each in things}

    def part(thing: Thing) -> Part:
        width = shapes.kinds().get(str(entry_of(tree, thing).get("kind")), {}).get("width_cm")
        address = (*thing, "deploy") if thing.section == "sides" else thing
        return Part(address, {"smooth": False, "width_cm": width})

    def write(tree: Tree, key: str, value: Any) -> Tree:
        for each in things:
            tree = shapes.with_shape(tree, each, updated(shapes.shape_of(tree, each), {key: value}))
        return tree

    subject = Subject(
        "shape", Shape, [part(each) for each in things], write, str(things[0].position)
    )
    subject.needs = (
        "radius_cm",
        *(["width_cm"] * any(not e.usual["width_cm"] for e in subject.parts)),
    )
    if forms == {"circle"}:
        show_keys(form, subject, "radius_cm")
    if forms == {"line"}:
        show_keys(form, subject, "width_cm")
    if forms.isdisjoint({"circle", None}):
        show_keys(form, subject, "smooth")


def _kind_choice(kind: str) -> Choice:
    name = str(shapes.kinds().get(kind, {}).get("name", kind))
    return Choice(kind, stock.bundled().translations.get(language(), {}).get(name, name))


def _kind(form: Form, subject: Subject, things: Sequence[Thing]) -> None:
    desk, field = form.desk, subject.field(form, "kind")

    def plain_piece(tree: Tree) -> Tree:
        """It keeps what its kind gave it."""
        for thing in things:
            entry = entry_of(tree, thing)
            preset = dict(shapes.kinds().get(str(entry.get("kind")), {"look": "wall"}))
            if shapes.form_of(entry) != "line":
                preset.pop("width_cm", None)
            tree = put_keys(
                set_key(tree, [thing], "kind", None), thing, **preset | entry | {"kind": None}
            )
        return tree

    def keep(kind: str | None) -> None:
        desk.edit(partial(set_key, things=things, key="kind", value=kind) if kind else plain_piece)

    def choices() -> list[Choice]:
        return [_kind_choice(each.kind) for each in presets() if each.kind]

    field = replace(field, set=keep, reset=None, blank=tr("Of my own"))
    now = _kind_choice(str(field.value)) if field.value else Choice(None, field.blank)
    controls.drop_down(form, field, choices, now)
    show_faults(form, subject, "kind")


def show_things(form: Form, things: Sequence[Thing]) -> None:
    """Terrain, zones, markers or objectives."""
    view, tree, first = form.desk.view, form.desk.tree, things[0]
    subject, alone = subject_of(view, things), not things[1:]
    idle = {"id", "name", "polygon", *([] if alone else ["at"])}
    if alone:
        drawn = {"polygon", "rectangle", "circle", "line"}
        shown = {*fields_of(subject.owner), "kind", *SHAPE_KEYS} - drawn
        show_strays(form, first, shown)
        show_keys(form, subject, "name")
    if first.section == "terrain":
        _kind(form, subject, things)
        doors = all(subject.values(tree, "door"))
        common: Sequence[str] = (*DOOR_STATES * doors, "height_k", "difficulty", "cover")
        common = (*common, *("opaque", "solid") * (not doors))
        spare = [
            *(DOOR_FIXED if doors else DOOR_STATES),
            *["painted"] * (not get(tree, ("table", "picture"))),
        ]
        idle |= {key for key in spare if not subject.written(tree, key)}
    else:
        common = _COMMON[first.section]
        if first.section == "markers":
            checks = subject.values(tree, "check")
            idle |= {"attribute"} if all(each in ("simple", "force") for each in checks) else set()
        if first.section == "objectives" and not subject.written(tree, "at"):
            idle.add("at")
    show_keys(form, subject, *(key for key in common if key not in idle))
    if first.section in shapes.SHAPED:
        show_shape(form, things)
    if show_rest(form, subject, {*idle, *common}, also=("id",)) and alone:
        show_id(form, subject, first.section, view.id_of(first) or "")
