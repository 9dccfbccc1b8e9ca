"""The editor's workbench, as forms see it."""

from collections.abc import Callable
from pathlib import Path

from wartime_sim.editor.tree import Thing, Tree
from wartime_sim.editor.view import View
from wartime_sim.model.scenario import Colour
from wartime_sim.ui.editor.workbench import TABLE_TAB, Workbench
from wartime_sim.ui.forms.desk import Desk, Edit


class BenchDesk(Desk):
    has_table = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench.shell)
        self.bench = bench

    @property
    def tree(self) -> Tree:
        return self.bench.doc.tree

    @property
    def view(self) -> View:
        return self.bench.doc.view

    @property
    def colour(self) -> Colour:  # type: ignore[override]
        """That of the unit whose properties are shown."""
        shown = self.bench.doc.selection if self.bench.tab == TABLE_TAB else ()
        first = next((each for thing in shown for each in self.view.members(thing)), None)
        return self.view.scenario.side(first.side).colour if first else Desk.colour

    def edit(self, make: Edit) -> bool:
        return self.bench.edit(make)

    def tell(self, words: str) -> None:
        self.bench.tell(words, harm=True)

    def add_picture(self, source: Path) -> str:
        return self.bench.doc.add_picture(source)

    def pick(
        self, prompt: str, done: Callable[[Thing], object], accept: Callable[[Thing], bool]
    ) -> None:
        self.bench.pick_thing(prompt, done, accept)
