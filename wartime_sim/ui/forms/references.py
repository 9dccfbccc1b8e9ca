"""Keys that name something else. They are shown and chosen by name, never by id."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from wartime_sim.draw.miniatures import token
from wartime_sim.editor.references import id_set, pinned
from wartime_sim.editor.tree import Thing, Tree, things_in, words_of
from wartime_sim.editor.view import View
from wartime_sim.model.table import Miniature
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.spelling import readable
from wartime_sim.text.language import local, tr
from wartime_sim.ui.forms import controls, stock
from wartime_sim.ui.forms.desk import Desk
from wartime_sim.ui.forms.form import Field, Form, Picture
from wartime_sim.ui.forms.picker import Choice
from wartime_sim.ui.forms.subject import Subject

_ICONS = {"zones": "flag", "markers": "gear", "terrain": "door"}
_REPEATED = ("weapons", "items", "profiles")


def unit_picture(view: View, members: list[Miniature]) -> Picture | None:
    if not members:
        return None
    first = members[0]
    own = {"paint": first.paint, "picture": first.picture}
    emblem = stock.emblem(first.profile, view.scenario, view.scenario.side(first.side).colour)
    return partial(emblem, **own)


def side_choices(view: View) -> list[Choice]:
    return [
        Choice(each.id, local(each.name, view.scenario), picture=partial(token, None, each.colour))
        for each in view.scenario.sides
    ]


def _unit_choices(view: View, subject: Subject, key: str) -> list[Choice]:
    scenario, table = view.scenario, view.table
    units = [(each.id, each.name, [table[each.id]]) for each in scenario.miniatures]
    if key in ("downed", "brings"):
        grouped = {m for each in scenario.groups for m in each.members} if key == "brings" else ()
        groups = [(e.id, e.name, [table[m] for m in e.members]) for e in scenario.groups]
        units = groups + [each for each in units if each[0] not in grouped]
    else:
        units = [each for each in units if each[2][0].transport == (key == "aboard")]
    if key in ("aboard", "members"):
        teams = {
            each.team for each in scenario.sides if each.id == subject.value(view.tree, "side")
        }
        units = [each for each in units if each[2][0].team in (teams or [each[2][0].team])]
    if key == "members":
        free = {view.id_of(each) for each in view.units()}
        units = [each for each in units if each[0] in free]
    return [
        Choice(
            id, local(name, scenario), picture=unit_picture(view, members),
            group=local(side.name, scenario),
        )
        for side in scenario.sides
        for id, name, members in units
        if members and members[0].side == side.id
    ]  # fmt: skip


def _place_choices(view: View, section: str) -> list[Choice]:
    """Doors are seldom named, so those with one name are numbered."""
    built = [e for e in getattr(view.scenario, section) if section != "terrain" or e.door]
    total = Counter(each.name for each in built)
    seen: Counter[str] = Counter()
    choices = []
    for each in built:
        seen[each.name] += 1
        number = f" {seen[each.name]}" if total[each.name] > 1 else ""
        label = local(each.name, view.scenario) + number
        choices.append(Choice(each.id, label, icon=_ICONS[section]))
    return choices


def choices_for(desk: Desk, subject: Subject, key: str, section: str) -> list[Choice]:
    view = desk.view
    if section in SECTIONS:
        found = stock.stock_choices(view, section, desk.colour)
        if section == "profiles" and subject.context != "miniatures" and key != "like":
            profiles = stock.stocked(view).profiles
            found = [e for e in found if e.value in profiles and not profiles[e.value].transport]
        return found
    if section == "sides":
        return side_choices(view)
    return (
        _unit_choices(view, subject, key) if section == "units" else _place_choices(view, section)
    )


def _named(desk: Desk, section: str, wanted: Any) -> Choice:
    view = desk.view
    if section in SECTIONS:
        return stock.stock_choice(view, section, str(wanted), desk.colour)
    if section == "units":
        known = view.table.knows(str(wanted))
        name = view.table.unit(wanted).name if known else readable(str(wanted))
        return Choice(wanted, local(name, view.scenario))
    found = side_choices(view) if section == "sides" else _place_choices(view, section)
    return next((e for e in found if e.value == wanted), Choice(wanted, readable(str(wanted))))


def _on_the_table(
    desk: Desk, section: str, choices: list[Choice], take: Callable[[str], object]
) -> list[Choice]:
    """With a first choice that asks for a click there instead."""
    if not (desk.has_table and choices and section in ("units", *_ICONS)):
        return choices
    ids = {each.value for each in choices}
    sections = ("miniatures", "squads", "formations") if section == "units" else (section,)
    fit = {each for each in things_in(desk.tree, *sections) if desk.view.id_of(each) in ids}

    def done(thing: Thing) -> None:
        take(str(desk.view.id_of(thing)))

    ask = partial(desk.pick, tr("Click the one that you mean."), done, fit.__contains__)
    return [Choice("table", tr("Point at it on the table"), icon="eye", action=ask), *choices]


def reference(form: Form, subject: Subject, key: str, refers_to: str, many: bool) -> None:
    desk, section, field = form.desk, id_set(refers_to), subject.field(form, key)

    def written(value: Any, tree: Tree) -> Tree:
        if section in SECTIONS:
            tree = stock.at_hand(tree, section, words_of(value))
        tree = subject.with_value(tree, key, value)
        return pinned(tree) if section == "terrain" else tree

    def keep(value: Any) -> None:
        desk.edit(partial(written, value))

    def choices() -> list[Choice]:
        before = words_of(field.value)
        found = choices_for(desk, subject, key, section)
        if many and key not in _REPEATED:
            found = [each for each in found if field.mixed or each.value not in before]
        return _on_the_table(desk, section, found, lambda e: keep([*before, e] if many else e))

    shown: Field = replace(field, set=keep)
    if many:
        shown.value = words_of(field.value)
        controls.chips(form, shown, partial(_named, desk, section), choices, key in _REPEATED)
    else:
        now = (
            Choice(None, field.blank) if field.value is None else _named(desk, section, field.value)
        )
        controls.drop_down(form, shown, choices, now)
