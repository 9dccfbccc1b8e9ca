"""What every tool answers to. Points are on the table, in cm."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

import pygame
from pygame import FRect

from wartime_sim.draw.palette import Rgb
from wartime_sim.editor import picking
from wartime_sim.editor.shapes import SHAPED
from wartime_sim.editor.tree import Thing, Tree
from wartime_sim.editor.view import View, view_of
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.table import Group
from wartime_sim.text.language import local
from wartime_sim.ui.battle.group_marks import draw_group
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import Command, Item, chosen_if

if TYPE_CHECKING:
    from wartime_sim.ui.editor.workbench import Workbench


class Tool:
    id: ClassVar[str] = ""
    icon: ClassVar[str] = ""
    key: ClassVar[str] = ""

    def __init__(self, bench: "Workbench") -> None:
        self.bench = bench

    def label(self) -> str:
        return ""

    def hint(self) -> str:
        raise NotImplementedError

    def options(self) -> list[Item]:
        return []

    def taken(self) -> None:
        """It has just been chosen."""

    def click(self, at: Point) -> None:
        """Also the end of a drag, unless `drop` says otherwise."""

    def double_click(self, at: Point) -> None:
        """Its first half has come as a click."""

    def right_click(self, at: Point) -> None:
        self.back()

    def grab(self, at: Point) -> None:
        """A drag begins."""

    def drag(self, at: Point) -> None:
        """It goes on."""

    def drop(self, at: Point) -> None:
        self.click(at)

    def cancel(self) -> bool:
        """Drop what is half done. True if there was anything."""
        return False

    def back(self) -> None:
        """What Esc does."""
        if not self.cancel():
            self.bench.take("select")

    def update(self) -> bool:
        """True if there is something new to draw."""
        return False

    def shade(self, surface: pygame.Surface) -> None:
        """Tint the table."""

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        """`at` is the pointer, if it is over the table."""

    def draw_card(self, canvas: Canvas, room: FRect) -> None:
        """Over everything else."""

    def setting(self, name: str, value: object, label: str, icon: str = "") -> Command:
        """A button that gives one of the tool's attributes that value."""

        def choose() -> None:
            self.cancel()
            setattr(self, name, value)

        style = chosen_if(getattr(self, name) == value)
        return Command(f"{name}:{value}", label, choose, icon, style)

    def sides(self, chosen: str | None, choose: Callable[[str], object]) -> list[Item]:
        scenario = self.bench.doc.view.scenario
        return [
            Command(
                f"side:{each.id}", local(each.name, scenario), partial(choose, each.id),
                style=chosen_if(each.id == chosen), colour=each.colour,
            )
            for each in scenario.sides
        ]  # fmt: skip


def shift_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)


def closed(outline: Outline) -> Outline:
    return (*outline, *outline[:1])


def _standing(view: View, thing: Thing) -> Group | None:
    group = view.table.groups.get(view.id_of(thing) or "")
    return group if group and group.slots and view.table.standing(group.id) else None


def light(marks: Marks, tree: Tree, things: Iterable[Thing], colour: Rgb, dash: float = 0) -> None:
    for thing in things:
        if thing.section == "formations" and (group := _standing(view_of(tree), thing)):
            draw_group(marks, view_of(tree).table, group, colour)
        elif thing.section in SHAPED:
            for outline in picking.outlines(tree, thing):
                marks.line(closed(outline), colour, 1.6, dash)
        else:
            for at, radius in picking.discs(tree, thing):
                marks.ring(at, radius, colour, dash, gap=1)
