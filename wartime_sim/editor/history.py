"""Undo and redo. Trees share what an edit leaves alone, so keeping them all is cheap."""

from collections.abc import Hashable

from wartime_sim.editor.tree import Change, Thing, Tree, entries
from wartime_sim.storage.canonical import same


class History:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._selection: tuple[Thing, ...] = ()
        self._past: list[Change] = []
        self._future: list[Change] = []
        self._run: Hashable | None = None
        self._future_before_run: list[Change] = []

    @property
    def selection(self) -> tuple[Thing, ...]:
        return self._selection

    @selection.setter
    def selection(self, things: tuple[Thing, ...]) -> None:
        counts = {name: len(entries(self.tree, name)) for name in {each.section for each in things}}
        self._selection = tuple(
            each for each in dict.fromkeys(things) if each.position < counts[each.section]
        )

    def apply(self, edit: Tree | Change, run: Hashable | None = None) -> None:
        """Edits in a row that name the same `run`, such as a drag, are one step."""
        change = edit if isinstance(edit, Change) else Change(edit, self.selection)
        if run is None or run != self._run:
            self.end_run()
            if same(change.tree, self.tree):
                self.selection = change.things
                return
            self._past.append(self._now())
            self._run, self._future_before_run, self._future = run, self._future, []
        self._show(change)

    @property
    def before_run(self) -> Tree:
        return self.tree if self._run is None else self._past[-1].tree

    def end_run(self) -> None:
        if self._run is not None and same(self.tree, self.before_run):
            selection = self.selection
            self.cancel_run()
            self.selection = selection
        self._run = None

    def cancel_run(self) -> None:
        if self._run is not None:
            self._show(self._past.pop())
            self._run, self._future = None, self._future_before_run

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self.end_run()
        if self._past:
            self._future.append(self._now())
            self._show(self._past.pop())

    def redo(self) -> None:
        self.end_run()
        if self._future:
            self._past.append(self._now())
            self._show(self._future.pop())

    def trees(self) -> list[Tree]:
        """All that undo and redo can reach."""
        return [self.tree, *(each.tree for each in (*self._past, *self._future))]

    def _now(self) -> Change:
        return Change(self.tree, self.selection)

    def _show(self, change: Change) -> None:
        self.tree = change.tree
        self.selection = change.things
