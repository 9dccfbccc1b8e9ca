"""The two tabs that list things to choose from: the victory conditions, and the story."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wartime_sim.editor.sections import add_marker, add_objective, add_zone, added, deleted, set_key
from wartime_sim.editor.tree import UNITS, Address, Change, Thing, Tree, entry_of, things_in
from wartime_sim.editor.view import View
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.editor.panels import settings
from wartime_sim.ui.editor.panels.bench_desk import BenchDesk
from wartime_sim.ui.editor.panels.plan import show_plan
from wartime_sim.ui.editor.panels.things import show_things
from wartime_sim.ui.editor.panels.translations import Translations
from wartime_sim.ui.editor.panels.triggers import occasion, show_trigger
from wartime_sim.ui.forms.fields import show_keys
from wartime_sim.ui.forms.form import Form, show_panel, split
from wartime_sim.ui.forms.picker import Choice, Picker
from wartime_sim.ui.forms.references import unit_picture
from wartime_sim.ui.forms.units import unit_subject

_SHARES = (33, 32, 35)


class _Listing:
    """Settings at the left, a list in the middle, and the form of what is chosen in it."""

    def __init__(self, desk: BenchDesk) -> None:
        self._desk = desk
        self._chosen: Thing | None = None

    def choose(self, thing: Thing | None) -> None:
        self._chosen = thing

    def _among(self, things: list[Thing]) -> Thing | None:
        return self._chosen if self._chosen in things else next(iter(things), None)

    def _add(self, make: Callable[[Tree], Change]) -> None:
        def edit(tree: Tree) -> Tree:
            change = make(tree)
            self.choose(change.things[0])
            return change.tree

        self._desk.edit(edit)

    def _item(
        self, form: Form, thing: Thing, chosen: Thing | None, option: Option, figure: str = ""
    ) -> None:
        view = self._desk.view
        faulty = any(each.address[:2] == thing for each in view.read_problems)
        option = option._replace(
            id=f"{thing.section}{thing.position}", action=partial(self.choose, thing)
        )
        form.item(option, thing == chosen, unit_picture(view, view.members(thing)), figure, faulty)

    def _delete(self, thing: Thing) -> Option:
        drop = partial(self._desk.edit, partial(deleted, things=[thing]))
        return Option("delete", tr("Delete"), drop, "trash")


class Victory(_Listing):
    def draw(self, canvas: Canvas, rect: FRect) -> None:
        left, middle, right = split(rect, *_SHARES)
        chosen = self._among(things_in(self._desk.tree, "zones", "markers", "objectives"))
        show_panel(canvas, self._desk, "scoring", left, settings.show_scoring)
        show_panel(canvas, self._desk, "aims", middle, partial(self._list, chosen=chosen))
        show_panel(canvas, self._desk, "aim", right, partial(self._form, chosen=chosen), chosen)

    def _list(self, form: Form, chosen: Thing | None) -> None:
        bench, view = self._desk.bench, self._desk.view
        where = tr("Click where it goes.")
        zone = partial(
            bench.pick_area, tr("Draw the zone."), lambda e: self._add(partial(add_zone, shape=e))
        )
        marker = partial(bench.pick_spot, where, lambda e: self._add(partial(add_marker, at=e)))
        prize = partial(bench.pick_spot, where, lambda e: self._add(partial(add_objective, at=e)))
        sections = (
            (
                "zones",
                "flag",
                tr("Zones"),
                tr("Ground to hold, which scores every round."),
                tr("Add a zone"),
                zone,
            ),
            (
                "markers",
                "gear",
                tr("Markers"),
                tr("Something to do there: a lever, a radio, a chest."),
                tr("Add a marker"),
                marker,
            ),
            (
                "objectives",
                "objective",
                tr("Objectives"),
                tr("Something to pick up and carry."),
                tr("Add an objective"),
                prize,
            ),
        )
        for section, icon, heading, about, label, add in sections:
            form.heading(heading)
            form.note(about)
            for thing in things_in(view.tree, section):
                worth = getattr(view.built(thing), "points", 0)
                points = trn("{n} point", "{n} points", worth) if worth else ""
                self._item(form, thing, chosen, Option("", view.name_of(thing), None, icon), points)
            form.buttons(Option(f"add-{section}", label, add, "plus"))

    def _form(self, form: Form, chosen: Thing | None) -> None:
        if chosen is None:
            form.note(
                tr("Add a zone, a marker or an objective to give the battle an aim."), size=13
            )
            return
        show_things(form, [chosen])
        show = Option("show", tr("Show it"), partial(self._desk.bench.jump_to, chosen), "eye")
        form.buttons(show, self._delete(chosen))
        form.take(4)
        show_plan(form, chosen)


def _waiting(view: View) -> dict[Thing, int | None]:
    """The units in reserve, each with the round that it arrives in."""
    placed = {each.id: each for each in view.scenario.miniatures}
    firsts = {unit: placed[m.id] for unit in view.units() for m in view.members(unit)[:1]}
    return {unit: each.arrives for unit, each in firsts.items() if each.reserve or each.arrives}


class Story(_Listing):
    def __init__(self, desk: BenchDesk) -> None:
        super().__init__(desk)
        self._translations, self._translating = Translations(), False

    def choose(self, thing: Thing | None) -> None:
        self._chosen, self._translating = thing, thing is None

    def reveal(self, address: Address) -> None:
        match address:
            case ("triggers", int(position), *_):
                self.choose(Thing("triggers", position))
            case ("translations", *_):
                self.choose(None)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        left, middle, right = split(rect, *_SHARES)
        things = [*things_in(self._desk.tree, "triggers"), *_waiting(self._desk.view)]
        chosen = None if self._translating else self._among(things)
        show_panel(canvas, self._desk, "story", left, self._title)
        show_panel(canvas, self._desk, "events", middle, partial(self._list, chosen=chosen))
        show_panel(canvas, self._desk, "event", right, partial(self._form, chosen=chosen), chosen)

    def _title(self, form: Form) -> None:
        form.heading(tr("The scenario"))
        settings.show_title(form, "name", "briefing", "rounds")
        option = Option("translations", tr("Translations"), partial(self.choose, None), "page")
        form.buttons(option)

    def _list(self, form: Form, chosen: Thing | None) -> None:
        view = self._desk.view
        form.heading(tr("Triggers"))
        form.note(tr("Turns of the story: news, doors that open, help that arrives."))
        for thing in things_in(view.tree, "triggers"):
            text = " ".join(
                local(str(entry_of(view.tree, thing).get("text", "")), view.scenario).split()
            )
            note = text if len(text) < 44 else f"{text[:42]}…"
            self._item(form, thing, chosen, Option("", occasion(view, thing), None, "note", note))
        form.buttons(
            Option(
                "add-trigger",
                tr("Add a trigger"),
                partial(self._add, partial(added, section="triggers")),
                "plus",
            )
        )
        form.heading(tr("Reserves"))
        form.note(tr("Units that come on later."))
        for unit, arrives in _waiting(view).items():
            when = tr("As round {n} begins", n=arrives) if arrives else tr("Waits for a trigger")
            self._item(form, unit, chosen, Option("", view.name_of(unit), None, note=when))
        form.buttons(
            Option(
                "add-reserve",
                tr("Hold a unit back"),
                partial(self._hold_back, form.take(0, 0)),
                "plus",
            )
        )

    def _hold_back(self, beside: FRect) -> None:
        view, shell = self._desk.view, self._desk.shell
        waiting = _waiting(view)
        choices = [
            Choice(
                unit,
                view.name_of(unit),
                picture=unit_picture(view, members),
                group=local(side.name, view.scenario),
            )
            for side in view.scenario.sides
            for unit in view.units(side.id)
            if unit not in waiting and (members := view.members(unit)) and not members[0].aboard
        ]

        def hold(unit: Thing) -> None:
            self._desk.edit(
                partial(set_key, things=[unit], key="arrives", value=min(2, view.scenario.rounds))
            )
            self.choose(unit)

        shell.open(Picker(shell, beside, choices, hold))

    def _form(self, form: Form, chosen: Thing | None) -> None:
        desk = self._desk
        if self._translating:
            self._translations.show(form)
        elif chosen is None:
            form.note(
                tr("A battle needs no triggers or reserves, but they make a story of it."), size=13
            )
        elif chosen.section in UNITS:
            form.title(desk.view.name_of(chosen))
            show_keys(form, unit_subject(desk.view, [chosen]), "arrives", "reserve")
            release = partial(
                desk.edit,
                lambda tree: set_key(
                    set_key(tree, [chosen], "arrives", None), [chosen], "reserve", None
                ),
            )
            form.buttons(Option("release", tr("Have it there from the start"), release))
        else:
            show_trigger(form, chosen)
            form.buttons(self._delete(chosen))
