"""A tab that lists things to choose from."""

from collections.abc import Callable
from functools import partial

from wartime_sim.editor.sections import deleted
from wartime_sim.editor.tree import Change, Thing, Tree
from wartime_sim.text.language import tr
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.editor.panels.bench_desk import BenchDesk
from wartime_sim.ui.forms.form import Form
from wartime_sim.ui.forms.references import unit_picture

SHARES = (33, 32, 35)


class Listing:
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
