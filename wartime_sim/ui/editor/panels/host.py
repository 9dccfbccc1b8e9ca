"""All of the editor's forms, as its screen sees them."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wartime_sim.editor.tree import UNITS, Address, Thing
from wartime_sim.text.language import tr
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.editor.panels import settings
from wartime_sim.ui.editor.panels.bench_desk import BenchDesk
from wartime_sim.ui.editor.panels.sides import draw_sides, show_side
from wartime_sim.ui.editor.panels.story import Story
from wartime_sim.ui.editor.panels.things import show_things
from wartime_sim.ui.editor.panels.triggers import show_trigger
from wartime_sim.ui.editor.panels.victory import Victory
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.forms import sheets
from wartime_sim.ui.forms.form import Form, show_form, show_panel, split
from wartime_sim.ui.forms.units import show_units
from wartime_sim.ui.forms.workshop import Workshop

_TABS = {
    "sides": "sides", "scoring": "victory",
    **dict.fromkeys(("zones", "markers", "objectives"), "victory"),
    **dict.fromkeys(("rules", "table", "maluses", "catalogues"), "rules"),
}  # fmt: skip


class Panels:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._desk = desk = BenchDesk(bench)
        self._workshop = Workshop(desk, self._use)
        self._victory, self._story = Victory(desk), Story(desk)

    def _use(self, profile_id: str) -> Option:
        return Option(
            "use", tr("Place on the table"), partial(self._bench.place_unit, profile_id), "plus"
        )

    def tabs(self) -> list[tuple[str, str]]:
        return [
            ("sides", tr("Sides")),
            ("profiles", tr("Profiles")),
            ("rules", tr("Rules")),
            ("victory", tr("Victory")),
            ("story", tr("Story")),
        ]

    def draw_tab(self, canvas: Canvas, tab: str, rect: FRect) -> None:
        desk = self._desk
        if tab == "sides":
            draw_sides(canvas, desk, rect)
        elif tab == "rules":
            left, middle, right = split(rect, 1, 1, 1)
            show_panel(canvas, desk, "ways", left, partial(settings.show_ways, bench=self._bench))
            show_panel(canvas, desk, "costs", middle, settings.show_costs)
            show_panel(canvas, desk, "others", right, settings.show_other_rules)
        else:
            pages: dict[str, Workshop | Victory | Story] = {
                "profiles": self._workshop,
                "victory": self._victory,
                "story": self._story,
            }
            pages[tab].draw(canvas, rect)

    def draw_properties(self, canvas: Canvas, rect: FRect) -> None:
        room = FRect(rect.topleft, (rect.width + 10, rect.height))  # the bar goes in the margin
        show_form(canvas, self._desk, "props", room, self._properties, self._bench.doc.selection)

    def _properties(self, form: Form) -> None:
        things = self._bench.doc.selection
        sections = {each.section for each in things}
        if not things:
            settings.show_title(form, "name")
            settings.show_table(form, self._bench)
        elif sections <= set(UNITS):
            show_units(form, things, self._bench.select)
        elif len(sections) == 1 and sections.isdisjoint(("sides", "triggers")):
            show_things(form, things)
        elif things[1:]:
            self._narrow(form)
        elif sections == {"sides"}:
            show_side(form, self._desk, things[0])
        else:
            show_trigger(form, things[0])

    def _narrow(self, form: Form) -> None:
        """Things of several sorts have no keys in common."""
        names = {
            "terrain": tr("Terrain"), "zones": tr("Zones"), "markers": tr("Markers"),
            "objectives": tr("Objectives"), **dict.fromkeys(UNITS, tr("Units")),
        }  # fmt: skip
        sorts: dict[str, list[Thing]] = {}
        for thing in self._bench.doc.selection:
            sorts.setdefault(names.get(thing.section) or self._desk.view.name_of(thing), []).append(
                thing
            )
        form.note(tr("Choose one sort to see its properties."))
        for name, things in sorts.items():
            option = Option(
                f"only:{things[0].section}{things[0].position}",
                name,
                partial(self._bench.select, *things),
                "chevron_right",
            )
            form.item(option, figure=f"× {len(things)}")

    @property
    def takes_text(self) -> bool:
        return self._desk.focus.takes_text

    def key(self, event: pygame.Event) -> None:
        self._desk.focus.key(event)

    def typed(self, text: str) -> None:
        self._desk.focus.typed(text)

    def mouse(self, event: pygame.Event) -> None:
        self._desk.focus.mouse(event)

    def blur(self) -> None:
        self._desk.focus.blur()

    def import_sheet(self, path: Path) -> None:
        self._bench.show_tab("profiles")
        sheets.import_sheet(self._desk, path)

    def reveal(self, address: Address) -> None:
        self._desk.sought = address
        tab = (
            "profiles"
            if self._workshop.reveal(address)
            else _TABS.get(str(address[0]) if address else "", "story")
        )
        self._story.reveal(address)
        match address:
            case (str(section), int(position), *_) if tab == "victory":
                self._victory.choose(Thing(section, position))
        self._bench.show_tab(tab)
