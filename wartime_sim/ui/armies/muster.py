"""The army builder's first page: what can be recruited, the army, and the chosen unit."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect

from wartime_sim.armies.army import SIDE
from wartime_sim.armies.points import points_note, price
from wartime_sim.editor import forces
from wartime_sim.editor.clipboard import duplicated
from wartime_sim.editor.groups import whole_units
from wartime_sim.editor.sections import deleted
from wartime_sim.editor.tree import GROUPS, Address, Thing, table_at
from wartime_sim.editor.view import Fault, View
from wartime_sim.model.scenario import Scenario
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.armies.army_desk import ArmyDesk
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.forms import stock
from wartime_sim.ui.forms.fields import show_keys
from wartime_sim.ui.forms.form import Form, show_form, show_panel, split
from wartime_sim.ui.forms.previews import show_profile
from wartime_sim.ui.forms.references import unit_picture
from wartime_sim.ui.forms.subject import Part, Subject, defaults_of
from wartime_sim.ui.forms.units import show_units
from wartime_sim.ui.forms.values import value_name
from wartime_sim.ui.forms.wording import plainly

_SQUAD, _FORMATION = 4, 12  # the members that a new one has


@lru_cache(maxsize=1)
def _prices(view: View) -> dict[str, int]:
    scenario = stock.stocked(view)
    return {key: price(each, scenario).total for key, each in scenario.profiles.items()}


class Muster:
    def __init__(self, desk: ArmyDesk, reveal: Callable[[Address], object]) -> None:
        self._desk, self._reveal = desk, reveal
        self._way = "miniatures"
        self._shelf = "modern" if desk.doc.army.setting == "modern" else "fantasy"

    def recruit(self, profile_id: str) -> None:
        """A transport is always alone."""
        desk, profile = self._desk, stock.stocked(self._desk.view).profiles.get(profile_id)
        if self._way == "miniatures" or not profile or profile.transport:
            desk.edit(lambda tree: forces.place(tree, SIDE, profile_id, None))
        elif self._way == "squads":
            desk.edit(lambda tree: forces.place_squad(tree, SIDE, [profile_id] * _SQUAD, None))
        else:
            desk.edit(lambda tree: forces.place_formation(tree, SIDE, profile_id, _FORMATION, None))

    def select(self, *things: Thing) -> None:
        self._desk.doc.selection = things

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        desk = self._desk
        left, middle, right, card = split(rect, 26, 27, 24, 23)
        widgets.panel(canvas, "recruits:panel", left)
        widgets.section(canvas, tr("Click a profile to add"), (left.left + 14, left.top + 20))
        ways = [
            ("miniatures", tr("Just one")),
            ("squads", tr("A squad")),
            ("formations", tr("A formation")),
        ]
        bar = FRect(left.left + 14, left.top + 36, left.width - 28, 32)
        widgets.choice(canvas, "way", bar, ways, self._way, partial(setattr, self, "_way"))
        bar = bar.move(0, 38)
        shelves = [(e, value_name("catalogues", e) or e) for e in stock.shelves()]
        widgets.choice(canvas, "shelf", bar, shelves, self._shelf, partial(setattr, self, "_shelf"))
        room = FRect(bar.left, bar.bottom + 8, left.width - 18, left.bottom - bar.bottom - 16)
        show_form(canvas, desk, "recruits", room, self._recruits, self._shelf)
        show_panel(canvas, desk, "army", middle, self._army)
        show_panel(canvas, desk, "unit", right, self._unit, desk.doc.selection)
        show_panel(canvas, desk, "card", card, self._card, desk.doc.selection)

    def _recruits(self, form: Form) -> None:
        desk, group = self._desk, ""
        prices = _prices(desk.view)
        own = table_at(desk.tree, ("profiles",))
        shelved = {
            key: home for key, home in stock.homes("profiles").items() if home == self._shelf
        }
        for profile_id in own | shelved:
            each = stock.stock_choice(desk.view, "profiles", profile_id, desk.colour)
            if each.group != group:
                form.heading(group := each.group, tr("points"))
            option = Option(
                each.value, each.label, partial(self.recruit, each.value), tip=each.note
            )
            form.item(
                option,
                False,
                each.picture,
                str(prices.get(each.value, "")),
                each.value not in prices,
            )

    def _army(self, form: Form) -> None:
        desk, army = self._desk, self._desk.doc.army
        subject = Subject("army", Scenario, [Part((), defaults_of(Scenario))], needs=("name",))
        show_keys(form, subject, "name")
        head = form.take(0, 0)
        form.heading(tr("Units"), trn("{n} point", "{n} points", army.points))
        form.canvas.hit("army:points", FRect(head.topleft, (head.width, 30)), tip=points_note())
        chosen = whole_units(desk.tree, desk.doc.selection)
        faulty = {each.thing for each in army.faults}
        for unit in army.units:
            names = [local(each.profile.name, army.scenario) for each in unit.members]
            kinds = [f"{names.count(e)} × {e}" if names[1:] else e for e in dict.fromkeys(names)]
            note = (
                ", ".join(kinds)
                if len(kinds) < 3
                else trn("{n} miniature", "{n} miniatures", len(names))
            )
            if unit.aboard and army.view.table.knows(unit.aboard):
                note = tr(
                    "Rides in {name}", name=local(army.view.table[unit.aboard].name, army.scenario)
                )
            option = Option(
                f"{unit.thing.section}{unit.thing.position}",
                unit.name + f" × {len(names)}" * bool(unit.aboard and names[1:]),
                partial(self.select, unit.thing),
                note=note,
            )
            form.item(
                option,
                unit.thing in chosen,
                unit_picture(army.view, unit.members),
                str(unit.points),
                unit.thing in faulty,
            )
        if not army.units:
            form.note(
                tr("Nobody yet. Click a profile at the left, or make your own under Profiles."),
                size=13,
            )
        if faults := [each for each in army.faults if each.address or not each.problem.warning]:
            form.heading(tr("Problems"))
        for number, fault in enumerate(faults):
            top = form.take(0, 0)
            form.note(
                ": ".join(filter(None, (fault.name, plainly(fault.problem, army.view)))),
                harm=True,
            )
            form.canvas.hit(
                f"fault:{number}",
                FRect(top.topleft, (top.width, form.top - top.top)),
                partial(self._go_to, fault),
            )
        form.take(6)
        show_keys(form, subject, "briefing")

    def _go_to(self, fault: Fault) -> None:
        if fault.thing:
            self.select(fault.thing)
        self._reveal(fault.address)

    def _unit(self, form: Form) -> None:
        desk, things = self._desk, self._desk.doc.selection
        form.heading(tr("Properties"))
        if not things:
            form.note(
                tr("Choose a unit to name it, change its members or give it a ride."), size=13
            )
            return
        show_units(form, things, self.select)
        form.take(4)
        form.buttons(
            Option(
                "duplicate",
                tr("Duplicate"),
                partial(desk.edit, partial(duplicated, things=things)),
                "plus",
            ),
            Option(
                "delete", tr("Delete"), partial(desk.edit, partial(deleted, things=things)), "trash"
            ),
        )
        if things[0].section in GROUPS:
            split_up = partial(desk.edit, partial(forces.ungrouped, things=things))
            form.buttons(Option("ungroup", tr("Split into lone miniatures"), split_up))

    def _card(self, form: Form) -> None:
        view = self._desk.view
        members = [each for thing in self._desk.doc.selection for each in view.members(thing)]
        for profile in {each.profile.id: each.profile for each in members}.values():
            form.title(local(profile.name, view.scenario))
            show_profile(form, profile, stock.stocked(view))
            edit = partial(self._reveal, ("profiles", profile.id))
            form.buttons(Option(f"edit:{profile.id}", tr("Change this profile"), edit, "pencil"))
            form.take(8)
        if not members:
            form.note(points_note())
