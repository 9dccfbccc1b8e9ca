"""The Victory tab: the scoring, and the zones, markers and objectives."""

from functools import partial

from pygame import FRect

from wartime_sim.editor.sections import add_marker, add_objective, add_zone
from wartime_sim.editor.tree import Thing, things_in
from wartime_sim.text.language import tr, trn
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.editor.panels import settings
from wartime_sim.ui.editor.panels.listing import SHARES, Listing
from wartime_sim.ui.editor.panels.plan import show_plan
from wartime_sim.ui.editor.panels.things import show_things
from wartime_sim.ui.forms.form import Form, show_panel, split


class Victory(Listing):
    def draw(self, canvas: Canvas, rect: FRect) -> None:
        left, middle, right = split(rect, *SHARES)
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

        def part(
            section: str, icon: str, heading: str, about: str, add: tuple[str, Action]
        ) -> None:
            form.heading(heading)
            form.note(about)
            for thing in things_in(view.tree, section):
                worth = getattr(view.built(thing), "points", 0)
                points = trn("{n} point", "{n} points", worth) if worth else ""
                self._item(form, thing, chosen, Option("", view.name_of(thing), None, icon), points)
            form.buttons(Option(f"add-{section}", *add, "plus"))

        about = tr("Ground to hold, which scores every round.")
        part("zones", "flag", tr("Zones"), about, (tr("Add a zone"), zone))
        about = tr("Something to do there: a lever, a radio, a chest.")
        part("markers", "gear", tr("Markers"), about, (tr("Add a marker"), marker))
        about = tr("Something to pick up and carry.")
        part("objectives", "objective", tr("Objectives"), about, (tr("Add an objective"), prize))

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
