"""The form for miniatures, squads and formations, in a scenario or in an army."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import Struct

from wartime_sim.editor import forces
from wartime_sim.editor.groups import SHARED
from wartime_sim.editor.picking import listed
from wartime_sim.editor.sections import set_key
from wartime_sim.editor.tree import GROUPS, Thing, Tree, entry_of, words_of
from wartime_sim.editor.view import View
from wartime_sim.model.figures import FEWEST
from wartime_sim.model.scenario import Placement
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.scenario_groups import GROUP_SECTIONS
from wartime_sim.text.language import tr
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.forms import controls
from wartime_sim.ui.forms.controls import Range
from wartime_sim.ui.forms.definitions import show_id
from wartime_sim.ui.forms.fields import show_faults, show_keys, show_rest, show_strays
from wartime_sim.ui.forms.form import Form
from wartime_sim.ui.forms.references import unit_picture
from wartime_sim.ui.forms.subject import Part, Subject, data_of, defaults_of
from wartime_sim.ui.forms.values import choice_of

_OWNERS: dict[str, type[Struct]] = {"miniatures": Placement, **GROUP_SECTIONS}
_MAKE_UP = ("profile", "count", "profiles", "members")
_ON_A_TABLE = ("side", "at", "facing", "reserve", "arrives")
_FROM_ITS_TRANSPORT = ("at", "facing", "level", "reserve", "arrives")


def _part(view: View, thing: Thing) -> Part:
    found = {key: each for key, each in data_of(view.built(thing)).items() if each is not None}
    if thing.section in GROUPS and (members := view.members(thing)):
        first = data_of(next(e for e in view.scenario.miniatures if e.id == members[0].id))
        found |= {key: first[key] for key in ("side", *SHARED)}
        if thing.section == "squads":
            found["facing"] = first["facing"]
    return Part(thing, defaults_of(_OWNERS[thing.section]), found)


def unit_subject(view: View, things: Sequence[Thing]) -> Subject:
    def write(tree: Tree, key: str, value: Any) -> Tree:
        return set_key(tree, things, key, value)

    section = things[0].section
    parts = [_part(view, each) for each in things]
    return Subject(section, _OWNERS[section], parts, write, needs=("side", *_MAKE_UP))


def show_units(form: Form, things: Sequence[Thing], select: Callable[[Thing], object]) -> None:
    desk, view, first = form.desk, form.desk.view, things[0]
    subject, tree = unit_subject(view, things), desk.tree
    sections, members = (
        {each.section for each in things},
        [m for e in things for m in view.members(e)],
    )
    keys = [
        key
        for key in fields_of(subject.owner)
        if all(key in fields_of(_OWNERS[e]) for e in sections)
    ]
    idle = {"id", *(["name", "at"] if things[1:] else []), *(() if desk.has_table else _ON_A_TABLE)}
    if any(subject.values(tree, "aboard")):
        idle |= {key for key in _FROM_ITS_TRANSPORT if not subject.written(tree, key)}
    elif "formations" in sections or any(each.transport for each in members):
        idle.add("aboard")
    if subject.value(tree, "figure") != "rectangle" and not subject.written(tree, "width"):
        idle.add("width")
    if sections != {"miniatures"}:
        idle |= {key for key in _MAKE_UP if not all(key in entry_of(tree, each) for each in things)}
    if any(each.transport for each in members) and not subject.written(tree, "leader"):
        idle.add("leader")
    keys = [key for key in keys if key not in idle]
    common = ("name", "side", *_MAKE_UP, "figure", "width", "leader", "facing", "aboard", "arrives")
    if not things[1:]:
        show_strays(form, first, fields_of(subject.owner))
    for key in (each for each in common if each in keys):
        if key in ("count", "width"):
            _number_of_members(form, subject, key, len(view.members(first)))
        else:
            show_keys(form, subject, key)
    if first.section in GROUPS and not things[1:]:
        _members(form, subject, first, select)
    rest = {key for key in keys if key not in (*common, "level")}
    if show_rest(form, subject, set(fields_of(subject.owner)) - rest, also=("level", "id")):
        if "level" in keys:
            levels = (
                sorted(set.intersection(*({*each.profile.levels} for each in members)))
                if members
                else []
            )
            choices = [choice_of(subject.context, "level", each) for each in levels]
            controls.drop_down(form, subject.field(form, "level"), lambda: choices)
            show_faults(form, subject, "level")
        if not things[1:]:
            show_id(form, subject, first.section, view.id_of(first) or "")
    if not things[1:] and "at" not in keys:
        show_faults(form, subject, "at")


def _number_of_members(form: Form, subject: Subject, key: str, members: int) -> None:
    least = FEWEST if subject.context == "formations" else 2
    most = rule_for(subject.owner, key).high
    limits = Range(least, most) if key == "count" else Range(1, members or most)
    controls.stepper(form, replace(subject.field(form, key), blank=""), limits)
    show_faults(form, subject, key)


def _members(form: Form, subject: Subject, group: Thing, select: Callable[[Thing], object]) -> None:
    desk, view = form.desk, form.desk.view
    entry = entry_of(desk.tree, group)
    for member in listed(desk.tree, group):
        option = Option(f"member:{member.position}", view.name_of(member), partial(select, member))
        form.item(option, picture=unit_picture(view, view.members(member)))
    if "profile" in entry and (count := len(view.members(group))):
        mixed = words_of(entry["profile"]) * count
        mix = partial(desk.edit, lambda tree: subject.with_value(tree, "profiles", mixed))
        form.buttons(
            Option(
                "mix", tr("Mix profiles"), mix, tip=tr("So that the members need not all be alike.")
            )
        )
    if "members" not in entry:
        itemise = partial(desk.edit, partial(forces.itemised, group=group))
        tip = tr("Then each can have a name and a picture, or be a leader.")
        form.buttons(Option("itemise", tr("Edit members one by one"), itemise, tip=tip))
