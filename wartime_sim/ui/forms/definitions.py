"""The forms for a profile, a weapon, a protection, an item, a spell and a trait."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from wartime_sim.editor.sections import renamed
from wartime_sim.editor.tree import Entry, Tree, get, put, table_at, updated
from wartime_sim.model.profiles import ATTRIBUTES
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.reader import fields_of
from wartime_sim.text.language import tr
from wartime_sim.ui.forms import controls, stock
from wartime_sim.ui.forms.effects import show_effects
from wartime_sim.ui.forms.fields import show_faults, show_keys, show_rest, show_strays
from wartime_sim.ui.forms.form import Form
from wartime_sim.ui.forms.picker import Choice
from wartime_sim.ui.forms.subject import Part, Subject, data_of, defaults_of

_NUMBERS = (*ATTRIBUTES, "defense", "fortune", "energy")
_KIT = ("weapons", "protections", "items", "traits")
_ON_FOOT, _DRIVEN = ("spells", "wounds", "endurance"), ("seats", "open")
_COMMON = {
    "weapons": ("damage", "range_k", "energy", "area", "traits", "look"),
    "protections": ("defense", "quality"),
    "items": ("potion", "spell", "charges", "traits"),
    "spells": ("target", "size", "rounds"),
    "traits": ("attributes", "will_check"),
}
_SEATS = 4


def _along_with(section: str, now: Entry, key: str, value: Any) -> Entry:
    """The other keys that must change for the entry to stay sound."""
    match section, key:
        case "profiles", "mov" if value:
            return {
                "seats": now.get("seats") or _SEATS,
                "spells": [],
                "wounds": None,
                "endurance": None,
            }
        case "profiles", "mov":
            return {"seats": 0, "open": False}
        case "weapons", "range_k" if not value:
            return {"area": 0}
        case "weapons", "area" if value and not now.get("range_k"):
            return {"range_k": 5}
        case "items", "potion" if value:
            return {"spell": None, "charges": 1}
        case "items", "spell":
            return {"potion": False} if value else {"charges": 1}
    return {}


def _write(section: str, entry_id: str, tree: Tree, key: str, value: Any) -> Tree:
    usual, entry = stock.inherited(tree, section, entry_id), table_at(tree, (section, entry_id))
    others = _along_with(section, usual | entry, key, usual.get(key) if value is None else value)
    others = {name: None if each == usual.get(name) else each for name, each in others.items()}
    if key == "like" and value is None:  # it keeps what it had from the other
        bare = defaults_of(SECTIONS[section])
        others = {k: each for k, each in usual.items() if k not in entry and each != bare.get(k)}
    return put(tree, (section, entry_id), updated(entry, others | {key: value}))


def _based_on(form: Form, subject: Subject, section: str, entry_id: str) -> None:
    desk, field = form.desk, subject.field(form, "like")

    def choices() -> list[Choice]:
        found = stock.stock_choices(desk.view, section, desk.colour)
        return [e for e in found if entry_id not in stock.lineage(desk.tree, section, e.value)]

    def keep(like: str | None) -> None:
        ids = [like] if like else []
        desk.edit(lambda tree: subject.with_value(stock.at_hand(tree, section, ids), "like", like))

    like = field.value and stock.stock_choice(desk.view, section, str(field.value), desk.colour)
    shown = replace(field, set=keep, reset=None)
    controls.drop_down(form, shown, choices, like or Choice(None, field.blank))
    show_faults(form, subject, "like")


def show_id(
    form: Form,
    subject: Subject,
    section: str,
    now: str,
    then: Callable[[str], object] | None = None,
) -> None:
    """`then` is told once it has changed."""
    desk = form.desk

    def keep(text: str) -> None:
        if text and desk.edit(partial(renamed, section=section, old_id=now, new_id=text)) and then:
            then(text)

    field = replace(subject.field(form, "id"), value=now, set=keep, reset=None, usual=False)
    controls.text(form, field, 100)
    show_faults(form, subject, "id")


def show_definition(
    form: Form, section: str, entry_id: str, renamed_to: Callable[[str], object]
) -> None:
    tree, view, address = form.desk.tree, form.desk.view, (section, entry_id)
    usual, built = stock.inherited(tree, section, entry_id), getattr(view.scenario, section)
    found = {key: data_of(built.get(entry_id)).get(key, usual.get(key)) for key in ("name", "look")}
    part = Part(address, usual, found)
    subject = Subject(section, SECTIONS[section], [part], partial(_write, section, entry_id))
    subject.needs = ("name",)
    show_strays(form, address, (*fields_of(subject.owner), "like"))
    show_keys(form, subject, "name")
    if section == "profiles":
        shown = _profile(form, subject)
    else:
        shown = _COMMON[section]
        idle = (
            section == "items"
            and not subject.value(tree, "spell")
            and get(tree, (*address, "charges")) is None
        )
        with form.paired():
            show_keys(form, subject, *(key for key in shown if not (idle and key == "charges")))
    if "effects" in fields_of(subject.owner):
        show_effects(form, subject)
    if show_rest(form, subject, ("id", "name", "effects", *shown), also=("like",)):
        _based_on(form, subject, section, entry_id)
        show_id(form, subject, section, entry_id, renamed_to)


def _profile(form: Form, subject: Subject) -> tuple[str, ...]:
    """Returns the keys that it has dealt with."""
    tree = form.desk.tree
    driven = bool(subject.value(tree, "mov"))
    # A key that does not apply is still shown while it is set, so that it can be cleared.
    idle = [key for key in (_ON_FOOT if driven else _DRIVEN) if not subject.value(tree, key)]
    form.heading(tr("Attributes"))
    with form.paired():
        show_keys(form, subject, *_NUMBERS)
    form.heading(tr("Kit"))
    show_keys(form, subject, *_KIT, *(["spells"] * ("spells" not in idle)))
    form.heading(tr("Looks and size"))
    show_keys(form, subject, "role", "colour", "picture")
    with form.paired():
        show_keys(form, subject, "base_cm", "height_k", "mov")
        show_keys(form, subject, *(key for key in _DRIVEN if key not in idle))
    looks = ("role", "colour", "picture", "base_cm", "height_k", "mov")
    return (*_NUMBERS, *_KIT, "spells", *looks, *_DRIVEN, *idle)
