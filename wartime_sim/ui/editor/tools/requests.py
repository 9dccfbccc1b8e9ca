"""A form asks for something to be pointed out on the table, and waits."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from wartime_sim.draw.palette import GOLD, TEXT
from wartime_sim.editor.shapes import Shape
from wartime_sim.editor.tree import ON_TABLE, Thing, things_in
from wartime_sim.model.measures import Point
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import Command, Item
from wartime_sim.ui.editor.tools.base import Tool, light
from wartime_sim.ui.editor.tools.drawing import Drawing

if TYPE_CHECKING:
    from wartime_sim.ui.editor.workbench import Workbench

T = TypeVar("T")


class Request(Tool, Generic[T]):
    def __init__(self, bench: "Workbench", prompt: str, done: Callable[[T], object]) -> None:
        super().__init__(bench)
        self.prompt, self._done, self._tab = prompt, done, bench.tab

    def hint(self) -> str:
        return self.prompt

    def taken(self) -> None:
        self.bench.tell(self.prompt)

    def options(self) -> list[Item]:
        return [Command("stop", tr("Cancel"), self._leave, "cross")]

    def back(self) -> None:
        if not self.cancel():
            self._leave()

    def _leave(self) -> None:
        self.bench.show_tab(self._tab)

    def answer(self, value: T) -> None:
        self._leave()
        self._done(value)


class SpotRequest(Request[Point]):
    def click(self, at: Point) -> None:
        self.answer(self.bench.snapped(at))

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        if at:
            marks.ring(self.bench.snapped(at), 0, GOLD, gap=7)


class AreaRequest(Request[Shape], Drawing):
    form = "rectangle"

    def hint(self) -> str:
        return f"{self.prompt} {Drawing.hint(self)}"

    def options(self) -> list[Item]:
        return [*self.forms(), None, *super().options(), *self.progress()]

    def made(self, shape: Shape) -> None:
        self.answer(shape)


class ThingRequest(Request[Thing]):
    def __init__(
        self, bench: "Workbench", prompt: str, done: Callable[[Thing], object],
        accept: Callable[[Thing], bool],
    ) -> None:  # fmt: skip
        super().__init__(bench, prompt, done)
        self._accept = accept

    def _under(self, at: Point) -> list[Thing]:
        return [each for each in self.bench.things_at(at, inside=True) if self._accept(each)][:1]

    def click(self, at: Point) -> None:
        if under := self._under(at):
            self.answer(under[0])
        else:
            self.bench.tell(self.prompt)

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        tree = self.bench.doc.tree
        light(marks, tree, filter(self._accept, things_in(tree, *ON_TABLE)), TEXT, dash=5)
        light(marks, tree, self._under(at) if at else (), GOLD)
