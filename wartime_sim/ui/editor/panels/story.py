"""The Story tab: the briefing, the triggers and the reserves."""

from functools import partial

from pygame import FRect

from wartime_sim.editor.sections import added, set_key
from wartime_sim.editor.tree import UNITS, Address, Thing, entry_of, things_in
from wartime_sim.editor.view import View
from wartime_sim.text.language import local, tr
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.editor.panels import settings
from wartime_sim.ui.editor.panels.bench_desk import BenchDesk
from wartime_sim.ui.editor.panels.listing import SHARES, Listing
from wartime_sim.ui.editor.panels.translations import Translations
from wartime_sim.ui.editor.panels.triggers import occasion, show_trigger
from wartime_sim.ui.forms.fields import show_keys
from wartime_sim.ui.forms.form import Form, show_panel, split
from wartime_sim.ui.forms.picker import Choice, Picker
from wartime_sim.ui.forms.references import unit_picture
from wartime_sim.ui.forms.units import unit_subject


def _waiting(view: View) -> dict[Thing, int | None]:
    """The units in reserve, each with the round that it arrives in."""
    placed = {each.id: each for each in view.scenario.miniatures}
    firsts = {unit: placed[m.id] for unit in view.units() for m in view.members(unit)[:1]}
    return {unit: each.arrives for unit, each in firsts.items() if each.reserve or each.arrives}


class Story(Listing):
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
        left, middle, right = split(rect, *SHARES)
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
