"""The list of effects of a spell or a trait."""

from functools import partial
from typing import Any

from msgspec import Struct
from pygame import FRect

from wartime_sim.draw.palette import GOLD, RAISED
from wartime_sim.editor.tree import Entry, Tree, updated
from wartime_sim.model.spells import targets_of
from wartime_sim.storage.canonical import structs_in
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.reader import fields_of
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.forms import stock
from wartime_sim.ui.forms.fields import show_faults, show_keys
from wartime_sim.ui.forms.form import Form
from wartime_sim.ui.forms.picker import Choice, Picker
from wartime_sim.ui.forms.subject import Part, Subject, defaults_of
from wartime_sim.ui.forms.values import in_order, value_name

# What a new effect starts with, for the keys that have no default.
_STARTS: dict[str, Any] = {
    "damage": 2, "attribute": "agi", "by": 1, "energy": 3, "distance_k": 2, "wounds": 1,
    "check": "shoot", "trait": "invisible",
}  # fmt: skip
_SIZES = {"door": "adult", "summon": "larger"}  # MAG-3


def kinds_of(owner: type[Struct]) -> dict[str, type[Struct]]:
    found = structs_in(fields_of(owner)["effects"].type)
    return {str(each.__struct_config__.tag): each for each in found}


def _choice(name: str) -> Choice:
    icon = "heart" if name == "hard_to_kill" else f"spell_{name}"
    return Choice(name, value_name("effect", name) or name, icon=icon)


def _listed(subject: Subject, tree: Tree) -> list[Entry]:
    found = subject.value(tree, "effects")
    items = found if isinstance(found, list) else [found]
    return [each if isinstance(each, dict) else {"effect": each} for each in items]


def _added(subject: Subject, name: str, tree: Tree) -> Tree:
    """A spell's first effect gives it a target and a size that suit."""
    kind, effects = kinds_of(subject.owner)[name], _listed(subject, tree)
    keys = {key: _STARTS.get(key) for key, each in fields_of(kind).items() if each.required}
    if name == "summon":
        profiles = stock.bundled().definitions["profiles"]
        keys["profile"] = next(key for key, each in profiles.items() if each.role == "spirit")
        tree = stock.at_hand(tree, "profiles", [str(keys["profile"])])
    if subject.context == "spells" and not effects:
        effect: Any = kind(**keys)
        if subject.value(tree, "target") not in targets_of(effect):
            tree = subject.with_value(tree, "target", targets_of(effect)[0])
        if name in _SIZES or subject.value(tree, "size") == "finger":
            tree = subject.with_value(tree, "size", _SIZES.get(name, "hand"))
    return subject.with_value(tree, "effects", [*effects, {"effect": name, **keys}])


def _written(subject: Subject, position: int, tree: Tree, key: str, value: Any) -> Tree:
    effects = _listed(subject, tree)
    effects[position] = updated(effects[position], {key: value})
    return subject.with_value(tree, "effects", effects)


def show_effects(form: Form, subject: Subject) -> None:
    desk, canvas, field = form.desk, form.canvas, subject.field(form, "effects")
    kinds, effects = kinds_of(subject.owner), _listed(subject, desk.tree)
    form.heading(field.label)
    for position, effect in enumerate(effects):
        name = str(effect.get("effect"))
        rect, choice = form.take(30), _choice(name)
        canvas.box(rect, RAISED)
        if name in kinds:
            canvas.icon(choice.icon, (rect.left + 17, rect.centery), 18, GOLD)
        canvas.text(
            choice.label, (rect.left + 34, rect.centery), 13.5, weight="bold", fit=rect.width - 70
        )
        widgets.button(
            canvas, f"{field.id}:{position}:remove", FRect(rect.right - 30, rect.top, 30, 30), "",
            partial(field.set, [*effects[:position], *effects[position + 1 :]]),
            icon="trash", style="flat", tip=tr("Remove"),
        )  # fmt: skip
        if name in kinds:
            address = (*subject.parts[0].address, "effects", position)
            part = Part(address, defaults_of(kinds[name]), effect)
            one = Subject(
                name, kinds[name], [part], partial(_written, subject, position), str(position)
            )
            with form.paired():
                show_keys(form, one, *fields_of(kinds[name]))
    show_faults(form, subject, "effects")
    rect = form.take(32)
    choices = [_choice(each) for each in in_order("effect", list(kinds))]

    def choose() -> None:
        add = Picker(desk.shell, rect, choices, lambda e: desk.edit(partial(_added, subject, e)))
        desk.shell.open(add)

    room = len(effects) < rule_for(subject.owner, "effects").most
    widgets.button(
        canvas, field.id, rect, tr("Add an effect"), choose if room else None, icon="plus", size=13
    )
