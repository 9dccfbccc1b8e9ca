"""The editor's table: what has been set out, the selection, the problems and the tool's marks."""

from collections.abc import Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import FRect

from wartime_sim.draw import fixtures, strokes
from wartime_sim.draw.backdrop import painted_facts
from wartime_sim.draw.frame import draw_frame
from wartime_sim.draw.live_backdrop import LiveBackdrop
from wartime_sim.draw.outlines import bounds, middle
from wartime_sim.draw.palette import GLOW, GOLD, HARM, SIDES, WINDOW
from wartime_sim.draw.picture import draw_fixtures, draw_labels
from wartime_sim.draw.troops import draw_miniatures
from wartime_sim.draw.view import View
from wartime_sim.editor.view import Fault
from wartime_sim.model.measures import Point
from wartime_sim.model.scenario import Scenario
from wartime_sim.text.language import language, local, number, tr
from wartime_sim.ui.battle import group_marks, shading
from wartime_sim.ui.battle.gestures import TABLE
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.battle.table_view import FRAME
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.tools.base import light
from wartime_sim.ui.editor.workbench import Workbench


class TableView:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._backdrop: LiveBackdrop | None = None  # not until there is a table to show
        self._ground: tuple[object, pygame.Surface] | None = None
        self._set_out: tuple[object, pygame.Surface] | None = None
        self.painting = True  # the last frame showed a backdrop that was not finished

    def draw(self, canvas: Canvas, outer: FRect, at: Point | None, faults: Sequence[Fault]) -> None:
        bench, thickness = self._bench, canvas.px(FRAME)
        camera, table = bench.camera, bench.doc.view.table
        camera.viewport = canvas.pixels(outer).inflate(-2 * thickness, -2 * thickness)
        view, size = camera.view, table.scenario.size_cm
        # The frame answers too, or a corner at the table's edge would be hard to take hold of.
        canvas.hit(TABLE, outer, wheel=lambda notches: camera.zoom(notches, bench.shell.pointer))
        cloth = pygame.Rect(view.origin, [round(side * view.scale) for side in size])
        cloth = cloth.clip(camera.viewport)
        with canvas.clipped(FRect([side / canvas.scale for side in cloth])):
            self._draw_set_out(canvas)
            bench.tool.shade(canvas.surface)
        frame = cloth.inflate(2 * thickness, 2 * thickness)
        draw_frame(canvas.surface, view, frame, size, table.klik, thickness)
        with canvas.clipped(outer):
            marks = Marks(canvas, view, table)
            for fault in () if bench.dragging else reversed(faults):
                if fault.spot and not (fault.problem.warning and fault.address[0] == "sides"):
                    x, y = (
                        each + sign * 2.2 * bench.reach
                        for each, sign in zip(fault.spot, (1, -1), strict=True)
                    )
                    icon, ink = ("warning", GOLD) if fault.problem.warning else ("cross", HARM)
                    marks.badge(icon, (x, y), ink)
            light(marks, bench.doc.tree, bench.doc.selection, GOLD)
            bench.tool.draw(canvas, marks, at)

    def _draw_set_out(self, canvas: Canvas) -> None:
        """Kept while only the pointer moves."""
        camera, model = self._bench.camera, self._bench.doc.view
        ground, table = self._ground_layer(canvas), model.table
        if self._set_out and self._set_out[0] == (ground, model):
            canvas.surface.blit(self._set_out[1], camera.viewport)
            return
        canvas.surface.blit(ground, camera.viewport)
        marks = Marks(canvas, camera.view, table)
        for each in table.scenario.miniatures:
            if each.at and table[each.id].status == "reserve":
                marks.ghost(table[each.id])
        draw_miniatures(canvas.surface, camera.view, table, pips=False)
        for group in table.groups.values():
            group_marks.draw_group(marks, table, group)
            if self._bench.switches["labels"]:
                group_marks.draw_name(marks, table, group)
        layer = pygame.Surface(camera.viewport.size, 0, canvas.surface)
        layer.blit(canvas.surface, (0, 0), camera.viewport)
        self._set_out = ((ground, model), layer)

    def _ground_layer(self, canvas: Canvas) -> pygame.Surface:
        """Kept while only miniatures move."""
        camera, table, switches = (
            self._bench.camera,
            self._bench.doc.view.table,
            self._bench.switches,
        )
        scenario = table.scenario
        self._backdrop = self._backdrop or LiveBackdrop(scenario)
        self._backdrop.show(scenario)
        was_painting, self.painting = self.painting, not self._backdrop.ready
        key = (
            camera.view, tuple(camera.viewport), dict(switches), language(), scenario.terrain,
            painted_facts(scenario), scenario.rules, scenario.sides, scenario.zones,
            scenario.markers, scenario.objectives, scenario.translations,
        )  # fmt: skip
        if self._ground and self._ground[0] == key and not (was_painting or self.painting):
            return self._ground[1]
        layer = pygame.Surface(camera.viewport.size, 0, canvas.surface)
        (x, y), scale = camera.view.origin, camera.view.scale
        view = View((x - camera.viewport.x, y - camera.viewport.y), scale)
        layer.fill(WINDOW)
        layer.set_clip((view.origin, [side * scale for side in scenario.size_cm]))
        self._backdrop.blit(layer, view, layer.get_rect())
        if switches["grid"] and not scenario.rules.grid:
            shading.draw_grid(layer, view, scenario.size_cm, table.klik)
        if not switches["zones"]:
            sides = tuple(replace(each, deploy=()) for each in scenario.sides)
            table = replace(table, scenario=replace(scenario, sides=sides, zones=()))
        draw_fixtures(layer, view, table)
        goals = {each.goal for each in scenario.objectives}
        for zone in table.scenario.zones:  # an author sees the secret ones too
            if not zone.points and zone.id not in goals:
                fixtures.draw_goal(layer, view, zone.polygon)
        if switches["labels"]:
            for piece in scenario.terrain if scenario.picture else ():
                if not piece.painted:  # or nothing would show where the rules take it to be
                    corners = [view.to_screen(each) for each in piece.polygon]
                    strokes.line(layer, GLOW, corners, 1.2, closed=True)
            px = canvas.px(11)
            draw_labels(layer, view, table, px, partial(local, scenario=scenario), number)
            _name_deployments(layer, view, table.scenario, px)
        self._ground = (key, layer)
        return layer


def _name_deployments(surface: pygame.Surface, view: View, scenario: Scenario, px: int) -> None:
    for side in (each for each in scenario.sides if each.deploy):
        words = tr("Deployment: {side}", side=local(side.name, scenario)[:30])
        plate = fixtures.plate(words, px, WINDOW, SIDES[side.colour].rim)
        x, y = view.to_screen((middle(side.deploy)[0], bounds(side.deploy)[1]))
        cloth = pygame.Rect(view.origin, [each * view.scale for each in scenario.size_cm])
        surface.blit(plate, plate.get_rect(center=(x, y + 2.4 * px)).clamp(cloth.inflate(-8, -8)))
