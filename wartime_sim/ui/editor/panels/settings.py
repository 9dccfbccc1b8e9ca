"""The forms for the scenario as a whole: its name, its table, its house rules and its scoring."""

from dataclasses import replace
from functools import partial
from typing import Any

from wartime_sim.editor.squares import squared
from wartime_sim.editor.transforms import table_resized
from wartime_sim.editor.tree import Tree, put, size_of, table_at, updated, words_of
from wartime_sim.editor.view import view_of
from wartime_sim.model.scenario import HouseRules, Scenario, Scoring
from wartime_sim.storage import catalogues
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.scenario_file import TABLE_KEYS, TOP_KEYS
from wartime_sim.text.language import tr
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.editor.problem_list import subject as subject_of
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.forms import controls
from wartime_sim.ui.forms.controls import Range
from wartime_sim.ui.forms.desk import Desk
from wartime_sim.ui.forms.fields import pair, show_faults, show_keys, show_strays
from wartime_sim.ui.forms.form import Form
from wartime_sim.ui.forms.subject import Part, Subject, data_of, defaults_of
from wartime_sim.ui.forms.values import choice_of

_WAYS = ("real_dice", "grid", "wounds", "round_seconds")
_COSTS = tuple(key for key in fields_of(HouseRules) if key.endswith("_energy"))


def _top() -> Subject:
    maluses = list(catalogues.catalogue(catalogues.MALUSES).definitions["traits"])
    usual = defaults_of(Scenario) | {"maluses": maluses, "catalogues": []}
    return Subject("scenario", Scenario, [Part((), usual)], needs=("name",))


def _rules() -> Subject:
    plain = Subject("rules", HouseRules, [Part(("rules",), defaults_of(HouseRules))])

    def write(tree: Tree, key: str, value: Any) -> Tree:
        tree = plain.with_value(tree, key, value)
        return squared(tree) if key in ("grid", "klik_cm") else tree

    return replace(plain, write=write)


def _set_catalogues(desk: Desk, wanted: Any) -> None:
    """It asks first if that would take away something that is in use."""
    change = partial(_top().with_value, key="catalogues", value=wanted)
    before = {each.address for each in desk.view.problems}
    after = view_of(change(desk.tree), desk.view.folder)
    broken = [e for e in after.problems if not e.problem.warning and e.address not in before]
    if not broken or len(words_of(wanted)) > len(words_of(desk.tree.get("catalogues"))):
        desk.edit(change)
        return
    names = ", ".join(dict.fromkeys(subject_of(each, after) for each in broken))
    text = tr("Without it, these cannot be played: {names}.", names=names)
    anyway = Option("remove-anyway", tr("Remove it anyway"), partial(desk.edit, change))
    desk.shell.open(Message(desk.shell, tr("This catalogue is in use"), text, anyway))


def show_title(form: Form, *keys: str) -> None:
    show_strays(form, (), TOP_KEYS)
    show_keys(form, _top(), *keys)


def show_table(form: Form, bench: Workbench) -> None:
    desk = form.desk
    part = Part(("table",), defaults_of(Scenario), {"picture_size_cm": size_of(desk.tree)})
    subject, rule = Subject("table", Scenario, [part]), rule_for(Scenario, "size_cm")

    def resize(size: list[float]) -> None:
        desk.edit(partial(table_resized, size_cm=(size[0], size[1])))

    def bare(tree: Tree) -> Tree:
        gone = dict.fromkeys(("picture", "picture_at", "picture_size_cm"))
        return put(tree, ("table",), updated(table_at(tree, ("table",)), gone))

    show_strays(form, ("table",), TABLE_KEYS)
    size = replace(subject.field(form, "size_cm"), set=resize, value=size_of(desk.tree))
    pair(form, size, Range(rule.low, rule.high, 10, False, " cm"))
    show_faults(form, subject, "size_cm")
    show_keys(form, _rules(), "klik_cm")
    show_keys(form, subject, "ground")
    picture = subject.field(form, "picture")
    picture.reset = picture.reset and partial(desk.edit, bare)
    controls.picture(form, picture, bench.choose_picture)
    show_faults(form, subject, "picture")
    show_keys(
        form,
        subject,
        *(
            e
            for e in ("picture_at", "picture_size_cm")
            if picture.value or subject.written(desk.tree, e)
        ),
    )


def show_ways(form: Form, bench: Workbench) -> None:
    form.heading(tr("The table"))
    show_table(form, bench)
    form.heading(tr("Ways to play"))
    show_strays(form, ("rules",), fields_of(HouseRules))
    show_keys(form, _rules(), *_WAYS)


def show_costs(form: Form) -> None:
    form.heading(tr("What actions cost"))
    show_keys(form, _rules(), *_COSTS, "silent_move_factor")


def show_other_rules(form: Form) -> None:
    form.heading(tr("Other house rules"))
    dealt = (*_WAYS, *_COSTS, "silent_move_factor", "klik_cm")
    show_keys(form, _rules(), *(key for key in fields_of(HouseRules) if key not in dealt))
    top = _top()
    show_keys(form, top, "maluses")
    field, named = top.field(form, "catalogues"), partial(choice_of, "scenario", "catalogues")
    field = replace(
        field, value=words_of(field.value), reset=None, set=partial(_set_catalogues, form.desk)
    )
    controls.chips(form, field, named, lambda: [named(each) for each in catalogues.catalogue_ids()])
    show_faults(form, top, "catalogues")


def show_scoring(form: Form) -> None:
    view = form.desk.view
    now = data_of(view.scenario.scoring)

    def write(tree: Tree, key: str, value: Any) -> Tree:
        # Until the scenario says how it scores, casualties may count. They go on counting.
        usual = {"casualty": now["casualty"] or None}
        return put(tree, ("scoring",), updated(table_at(tree, ("scoring",)) or usual, {key: value}))

    subject = Subject("scoring", Scoring, [Part(("scoring",), defaults_of(Scoring), now)], write)
    ends = [key for key in fields_of(Scoring) if key.startswith("ends_")]
    form.heading(tr("Points"))
    show_strays(form, ("scoring",), fields_of(Scoring))
    show_keys(form, subject, *(key for key in fields_of(Scoring) if key not in ends))
    form.heading(tr("The battle ends"))
    show_keys(form, _top(), "rounds")
    show_keys(form, subject, *ends)
    form.note(
        tr("It also ends when only one team is left standing. Otherwise the most points win.")
    )
