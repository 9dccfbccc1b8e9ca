"""Placing miniatures, squads and formations."""

from functools import partial
from typing import Literal

from wartime_sim.draw.palette import GOLD, HARM
from wartime_sim.editor import forces
from wartime_sim.editor.tree import Change, Tree
from wartime_sim.editor.view import view_of
from wartime_sim.model.figures import FEWEST, Figure, usual_width
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.text import terms
from wartime_sim.text.language import say, tr
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import Amount, Command, Item
from wartime_sim.ui.editor.tools.base import Tool

_MOST = 60
_FIGURES: dict[Figure, str] = {"rectangle": "square", "diamond": "diamond", "circle": "circle"}


class UnitTool(Tool):
    id, icon, key = "unit", "miniature", "U"
    grouping: Literal["alone", "squad", "formation"] = "alone"
    figure: Figure = "rectangle"
    squad_size, formation_size, width = 5, 12, usual_width(12)
    _foreseen: tuple[Tree, object, Change | Refused] | None = None

    def label(self) -> str:
        return tr("Unit")

    def hint(self) -> str:
        if self.bench.profile is None:
            return tr("Choose a profile on the left, or drag it onto the table.")
        return tr("Click the table to place it. Placed on a transport, it rides.")

    def options(self) -> list[Item]:
        def amount(name: str, label: str, least: int, most: int) -> Amount:
            value = min(most, getattr(self, name))
            return Amount(name, label, value, range(least, most + 1), partial(setattr, self, name))

        items: list[Item] = [
            self.setting("grouping", "alone", tr("Alone"), "miniature"),
            self.setting("grouping", "squad", tr("Squad"), "group"),
            self.setting("grouping", "formation", tr("Formation"), "ranks"),
            None,
            *self.sides(self.bench.side, partial(setattr, self.bench, "side")),
            None,
        ]
        if self.grouping == "squad":
            items.append(amount("squad_size", "×", 2, _MOST))
        if self.grouping == "formation":
            items.append(amount("formation_size", "×", FEWEST, _MOST))
            for figure, icon in _FIGURES.items():
                name = terms.figure_name(figure).capitalize()
                items.append(self.setting("figure", figure, name, icon)._replace(brief=True))
            if self.figure == "rectangle":
                items.append(amount("width", tr("Width"), 1, self.formation_size))
        later = partial(self._place, None) if self.bench.profile else None
        label, brief = tr("Add it to deploy later"), self.grouping == "formation"
        return [*items, Command("undeployed", label, later, "zone", brief=brief)]

    def _placed(self, tree: Tree, at: Point | None) -> Change:
        side, profile = self.bench.side, self.bench.profile
        if not side:
            raise Refused("", "Add a side first.")
        if not profile:
            raise Refused("", "Choose a profile first.")
        if forces.with_profiles(tree, [profile])[1][0].transport:
            return forces.place(tree, side, profile, at)
        if self.grouping == "squad":
            return forces.place_squad(tree, side, [profile] * self.squad_size, at)
        if self.grouping == "formation":
            count = self.formation_size
            return forces.place_formation(tree, side, profile, count, at, self.figure, self.width)
        return forces.place(tree, side, profile, at)

    def _place(self, at: Point | None) -> None:
        self.bench.edit(lambda tree: self._placed(tree, at))

    def click(self, at: Point) -> None:
        self._place(self.bench.snapped(at, corners=False))

    def _foresee(self, at: Point) -> Change | Refused:
        bench = self.bench
        tree, spot = bench.doc.tree, bench.snapped(at, corners=False)
        sizes = (self.squad_size, self.formation_size, self.width)
        key = (spot, bench.side, bench.profile, self.grouping, self.figure, sizes)
        if self._foreseen is None or self._foreseen[0] is not tree or self._foreseen[1] != key:
            try:
                self._foreseen = (tree, key, self._placed(tree, spot))
            except Refused as refused:
                self._foreseen = (tree, key, refused)
        return self._foreseen[2]

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        if not (at and self.bench.profile):
            return
        foreseen = self._foresee(at)
        if isinstance(foreseen, Refused):
            marks.beside(say(foreseen.why, self.bench.doc.view.scenario), at, 270, HARM)
            return
        view = view_of(foreseen.tree, self.bench.doc.folder)
        for member in (each for thing in foreseen.things for each in view.members(thing)):
            if member.aboard:
                marks.ring(member.at, view.table[member.aboard].radius, GOLD)
                marks.badge("embark", member.at, GOLD)
            else:
                marks.ghost(member)
