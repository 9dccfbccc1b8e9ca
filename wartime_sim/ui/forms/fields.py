"""A control for any key, chosen by the key's type and held to the reader's rule for it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import inspect as types
from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.editor.references import refers_to
from wartime_sim.editor.tree import Address, Tree, get, point_of, put, size_of, table_at
from wartime_sim.model.attributes import ATTRIBUTES
from wartime_sim.model.problems import BadFile
from wartime_sim.storage import pictures
from wartime_sim.storage.field_rules import Rule, rule_for
from wartime_sim.storage.reader import fields_of
from wartime_sim.text.language import language, local, say, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.file_dialogs import OpenFile, cause
from wartime_sim.ui.forms import controls
from wartime_sim.ui.forms.controls import Range
from wartime_sim.ui.forms.form import ROW, Field, Form
from wartime_sim.ui.forms.references import reference
from wartime_sim.ui.forms.stock import stocked
from wartime_sim.ui.forms.subject import Subject
from wartime_sim.ui.forms.values import choice_of, in_order
from wartime_sim.ui.forms.wording import plainly

_UNITS = {
    **dict.fromkeys(("facing", "arc", "mount"), "°"),
    **dict.fromkeys(("area", "mov"), " K"),
    "round_seconds": " s",
    "silent_move_factor": " ×",
}
_ENDINGS = {"_cm": " cm", "_k": " K", "energy": " ENE"}
_STEPS = {"facing": 15, "mount": 15, "arc": 15, "height_k": 0.1, "bottom_k": 0.1, "range_k": 1}
_STARTS = {"arrives": 2, "ends_at_points": 10, "see_depth_k": 2, "barrel_k": 1}


def range_of(subject: Subject, key: str, rule: Rule, whole: bool) -> Range:
    unit = _UNITS.get(key) or next((u for end, u in _ENDINGS.items() if key.endswith(end)), "")
    if key == "energy" and subject.context in ("profiles", "drain"):
        unit = ""  # it is the label
    step = _STEPS.get(key, 1 if whole else 0.5)
    return Range(rule.low, rule.high, step, whole, unit, _STARTS.get(key))


def show_keys(form: Form, subject: Subject, *keys: str) -> None:
    for key in keys:
        _control(form, subject, key)
        show_faults(form, subject, key)


def show_rest(
    form: Form, subject: Subject, apart: Collection[str], also: Sequence[str] = ()
) -> bool:
    """Every other key of its type, under "More". True if that is open."""
    rest = [key for key in fields_of(subject.owner) if key not in apart]
    keys = [(*part.address, key) for part in subject.parts for key in (*rest, *also)]
    wanted = [form.desk.sought, *(each.address for each in form.desk.view.read_problems)]
    forced = any(each[: len(key)] == key for key in keys for each in wanted)
    if is_open := form.fold(subject.context, forced):
        show_keys(form, subject, *rest)
    return is_open


def show_faults(form: Form, subject: Subject, key: str) -> None:
    desk = form.desk
    for part in subject.parts:
        address = (*part.address, key)
        if desk.sought[: len(address)] == address:
            desk.sought = ()
            form.scroll_to(form.take(0, 0).inflate(0, 60))
        for problem in desk.view.read_problems:
            if problem.address[: len(address)] == address:
                form.note(plainly(problem, desk.view), harm=True)


def show_strays(form: Form, address: Address, known: Collection[str]) -> None:
    """What is wrong with an entry as a whole, and any key that no control stands for."""
    desk = form.desk
    for problem in desk.view.read_problems:
        key = problem.address[len(address) : len(address) + 1]
        if problem.address[: len(address)] != address or (key and key[0] in known):
            continue
        form.note(plainly(problem, desk.view), harm=not problem.warning)
        if key and get(desk.tree, stray := (*address, *key)) is not None:
            drop = partial(desk.edit, partial(put, address=stray, value=None))
            form.buttons(Option(f"drop:{key[0]}", tr("Remove “{key}”", key=key[0]), drop, "trash"))


def _control(form: Form, subject: Subject, key: str) -> None:
    kind, rule = fields_of(subject.owner)[key].type, rule_for(subject.owner, key)
    if isinstance(kind, types.UnionType):
        kind = next(each for each in kind.types if not isinstance(each, types.NoneType))
    if section := refers_to(subject.owner, key):
        reference(form, subject, key, section, isinstance(kind, types.VarTupleType))
        return
    field, named = subject.field(form, key), partial(choice_of, subject.context, key)
    match kind:
        case types.BoolType():
            controls.switch(form, field)
        case types.IntType() | types.FloatType():
            controls.stepper(
                form, field, range_of(subject, key, rule, isinstance(kind, types.IntType))
            )
        case types.LiteralType(values):
            controls.drop_down(form, field, lambda: [named(each) for each in in_order(key, values)])
        case types.VarTupleType(types.LiteralType(values)):
            field.value = [each for each in _items(field.value) if each in values]
            controls.chips(form, field, named, lambda: [named(each) for each in values])
        case types.TupleType():
            pair(form, field, Range(rule.low, rule.high, 1, False, " cm"))
        case types.DictType():
            _attributes(form, field, rule)
        case types.StrType() if rule.colour:
            controls.colour(form, field)
        case types.StrType() if rule.picture:
            controls.picture(form, field, partial(_choose_picture, form, field))
        case types.StrType():
            _words(form, subject, key, field, rule)
        case _:
            raise TypeError(f"no control for {subject.context}.{key}")


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def pair(form: Form, field: Field, limits: Range) -> None:
    """A size or a position."""
    form.caption(field)
    point = point_of(field.value)
    for axis, rect in enumerate(widgets.columns(form.take(ROW), 2)):

        def keep(value: float, axis: int = axis) -> None:
            both = list(point or (each / 2 for each in size_of(form.desk.tree)))
            both[axis] = value
            field.set(both)

        one = replace(field, id=f"{field.id}:{'xy'[axis]}", set=keep, value=point and point[axis])
        controls.stepper(form, one, limits, rect)


def _attributes(form: Form, field: Field, rule: Rule) -> None:
    """A number for any of the five."""
    now = field.value if isinstance(field.value, dict) and not field.mixed else {}
    form.caption(field)
    across = 3 if form.width > 420 else 2
    places: list[FRect] = []
    for name in ATTRIBUTES:
        places = places or widgets.columns(form.take(ROW), across, 10)
        rect = places.pop(0)

        def keep(value: float | None, name: str = name) -> None:
            field.set({key: each for key, each in (now | {name: value}).items() if each})

        one = Field(f"{field.id}:{name}", name.upper(), now.get(name), keep, field.tip, field.usual)
        one.reset, one.blank = partial(keep, None), "—" if rule.low > 0 else ""
        one.value = now.get(name, None if rule.low > 0 else 0)
        one.usual = field.usual or name not in now
        form.canvas.text(one.label, rect.midleft, 12, DIM)
        box = FRect(rect.left + 32, rect.top, rect.width - 32, ROW)
        controls.stepper(form, one, Range(rule.low, rule.high, start=5), box)


def _words(form: Form, subject: Subject, key: str, field: Field, rule: Rule) -> None:
    """An author's own text, which is shown as it is translated."""
    desk, before = form.desk, str(field.value or "")

    def reworded(text: str, tree: Tree) -> Tree:
        translated = ("translations", language(), before)
        if rule.lines and text and get(tree, translated):
            return put(tree, translated, text)  # it is what was on the screen
        for code in table_at(tree, ("translations",)) if text else ():
            kept = get(tree, ("translations", code, before))
            if kept and code != language() and rule.lines:
                tree = put(
                    put(tree, ("translations", code, before), None),
                    ("translations", code, text),
                    kept,
                )
        return subject.with_value(tree, key, text or None)

    def keep(text: str) -> None:
        if text or key not in subject.needs:
            desk.edit(partial(reworded, text))
        else:
            desk.tell(tr("It needs a name."))

    shown = replace(field, set=keep, value=local(before, stocked(desk.view)), reset=None, blank="")
    controls.text(
        form,
        shown,
        rule.longest,
        16 if (subject.context, key) == ("scenario", "briefing") else 5 if rule.lines else 1,
    )


def _choose_picture(form: Form, field: Field) -> None:
    desk = form.desk

    def take(path: Path) -> str | None:
        try:
            pictures.picture_size(path)
            field.set(desk.add_picture(path))
        except BadFile as bad:
            return say(bad.problems[0].cause)
        except OSError as error:
            return tr("The picture could not be copied ({cause}).", cause=cause(error))
        return None

    desk.shell.open(OpenFile(desk.shell, tr("Choose a picture"), pictures.SUFFIXES, take))
