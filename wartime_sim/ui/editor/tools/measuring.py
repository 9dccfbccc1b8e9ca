"""The ruler, and asking who sees what and at what odds."""

import pygame
from msgspec.structs import replace
from pygame import FRect

from wartime_sim.draw.palette import GOLD
from wartime_sim.draw.view import View
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import LEVELS, Weapon
from wartime_sim.model.table import Table
from wartime_sim.rules.view_field import view_field
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle import shading
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.intent_marks import draw_intent
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.battle.picking import picked
from wartime_sim.ui.battle.pointer_card import draw_pointer_card
from wartime_sim.ui.battle.stage import Stage
from wartime_sim.ui.camera import Camera
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import Item
from wartime_sim.ui.editor.tools.base import Tool
from wartime_sim.ui.replay.asking import Asking, refine_odds
from wartime_sim.ui.replay.playback import Playback
from wartime_sim.ui.shell import Shell


class RulerTool(Tool):
    id, icon, key = "ruler", "ruler", "R"
    _ends: tuple[Point, Point] | None = None

    def label(self) -> str:
        return tr("Ruler")

    def hint(self) -> str:
        return tr("Drag to measure. From a miniature, it measures from the edge of its base.")

    def grab(self, at: Point) -> None:
        self._ends = (at, at)

    def drag(self, at: Point) -> None:
        self._ends = self._ends and (self._ends[0], self.bench.on_table(at))

    def drop(self, at: Point) -> None:
        self.drag(at)

    def click(self, at: Point) -> None:
        self.cancel()

    def cancel(self) -> bool:
        ends, self._ends = self._ends, None
        return ends is not None

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        table, scale = self.bench.doc.view.table, self.bench.camera.view.scale
        if self._ends:
            marks.tape(self._ends, [picked(table, end, scale, LEVELS) for end in self._ends])


class _Still(Playback):
    """A replay of one moment, the table as it is set out, so that a replay's questions serve."""

    def __init__(self, shell: Shell, camera: Camera, table: Table) -> None:
        self.shell, self.camera, self.set_out = shell, camera, table
        self.playing = self.scrubbing = self.sighting = False
        self.inspected, self.weapon, self.mode, self.levels = None, None, "move", set(LEVELS)
        self.stage = Stage(table.scenario)
        rested = {each.id: replace(each, energy=each.profile.energy) for each in table}
        self.stage.table = replace(table, miniatures=rested)
        self.asking = Asking(self)

    @property
    def queue(self) -> None:
        return None


class SightTool(Tool):
    id, icon, key = "sight", "eye", "S"
    sighting = False
    _viewer: str | None = None
    weapon: str | None = None
    _kept: _Still | None = None
    _intent: Intent | None = None
    _tint: tuple[object, pygame.Surface] | None = None

    def label(self) -> str:
        return tr("Sight")

    def hint(self) -> str:
        if self._still.agent is None:
            return tr("Click a miniature to see what it sees.")
        if self.sighting:
            return tr("Point anywhere for the line of sight.")
        return tr("Point at an enemy for the odds of an attack.")

    def _weapons(self, still: _Still) -> list[Weapon]:
        return [*still.weapons("shoot"), *still.weapons("fight")][:4]

    def options(self) -> list[Item]:
        still = self._still
        return [
            self.setting("sighting", False, tr("Odds"), "dice"),
            self.setting("sighting", True, tr("Line of sight"), "eye"),
            None,
            *(
                self.setting("weapon", each.id, terms.gear_name(each, still.table.scenario))
                for each in ([] if self.sighting else self._weapons(still))
            ),
        ]

    @property
    def _still(self) -> _Still:
        bench, still = self.bench, self._kept
        if still is None or still.set_out is not bench.doc.view.table:
            still = self._kept = _Still(bench.shell, bench.camera, bench.doc.view.table)
        still.inspected, still.sighting = self._viewer, self.sighting
        still.weapon = next((e for e in self._weapons(still) if e.id == self.weapon), None)
        return still

    def taken(self) -> None:
        doc = self.bench.doc
        members = (each.id for thing in doc.selection for each in doc.view.members(thing))
        self._viewer, self.weapon, self._intent = next(members, None), None, None

    def click(self, at: Point) -> None:
        under = self._still.miniature_at(at)
        self._viewer, self.weapon = under.id if under else None, None

    def update(self) -> bool:
        return refine_odds(self._intent)

    def shade(self, surface: pygame.Surface) -> None:
        still, view, area = self._still, self.bench.camera.view, surface.get_clip()
        if viewer := still.agent:
            key = (still, viewer.id, view, tuple(area))
            if self._tint is None or self._tint[0] != key:
                tint = pygame.Surface(area.size, pygame.SRCALPHA)
                shifted = View((view.origin[0] - area.x, view.origin[1] - area.y), view.scale)
                shading.shade_view(tint, shifted, *view_field(still.table, viewer))
                self._tint = (key, tint)
            surface.blit(self._tint[1], area)

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        still = self._still
        self._intent = still.asking.intent() if at and still.agent else None
        if self._intent and self._intent.aim is None:
            self._intent = None  # a friend, whose card only a replay can show
        if viewer := still.asker:
            marks.ring(viewer.at, viewer.radius, GOLD)
        if self._intent:
            draw_intent(marks, still.table, self._intent)

    def draw_card(self, canvas: Canvas, room: FRect) -> None:
        if self._intent:
            draw_pointer_card(canvas, self._still, room, self._intent, [])
