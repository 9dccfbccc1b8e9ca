"""The framed table, with everything that stands and is drawn on it."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import FRect

from wartime_sim.draw.fixtures import draw_deployment
from wartime_sim.draw.frame import draw_frame
from wartime_sim.draw.palette import DIM, GOLD, HARM, TEXT, WINDOW, Rgb
from wartime_sim.draw.picture import crowd_by_labels, draw_labels, laying_fixtures
from wartime_sim.draw.seating import place_of
from wartime_sim.draw.strokes import beyond
from wartime_sim.draw.troops import Troops
from wartime_sim.draw.view import View
from wartime_sim.geometry.regions import Patch
from wartime_sim.model import orders
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.memory import by_identity
from wartime_sim.model.scenario import Colour
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.scoring import holder
from wartime_sim.rules.traits import hidden
from wartime_sim.rules.view_field import view_field
from wartime_sim.rules.weapons import usable
from wartime_sim.storage.settings import Settings
from wartime_sim.text import terms
from wartime_sim.text.language import language, local, number
from wartime_sim.ui.backstage import Reckoning, Steps
from wartime_sim.ui.battle import group_marks, shading
from wartime_sim.ui.battle.appraisal import paths_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.effects import draw_effects
from wartime_sim.ui.battle.gestures import TABLE
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.intent_marks import draw_intent, draw_pending
from wartime_sim.ui.battle.layers import Layers, Scene
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas

FRAME = 24


_Sight = tuple[list[Patch], list[Patch]]
_Lit = dict[str, tuple[Rgb, float]]


class _Facts(NamedTuple):
    """What takes a look at every miniature, and so is worked out once for each table."""

    holders: dict[str, Colour]
    crowd: list[tuple[Point, float]]
    ghosts: frozenset[str]
    spent: frozenset[str]


@by_identity(2)
def _facts(table: Table) -> _Facts:
    scenario, standing = table.scenario, [each for each in table if each.active]
    holders = {
        zone.id: scenario.side(side).colour
        for zone in scenario.zones
        if zone.points and (side := holder(table, zone))
    }
    spent = frozenset(
        each.id
        for each in standing
        if each.activated
        and table.unit_of(each.id) != table.acting
        and not table.formation(each.id)
    )
    ghosts = frozenset(each.id for each in standing if hidden(table, each))
    return _Facts(holders, crowd_by_labels(table), ghosts, spent)


class TableView:
    def __init__(self, controls: Controls) -> None:
        self._controls, backstage = controls, controls.shell.backstage
        self._layers = Layers(backstage)
        self._labels: list[FRect] = []  # of the ground, from the table's corner
        self._troops: tuple[object, Troops] | None = None
        self._sight = Reckoning[_Sight](backstage)
        self._reached = Reckoning[list[Patch]](backstage)

    def place(self, canvas: Canvas, outer: FRect) -> FRect:
        """Fit the camera to the frame, and return the room inside it."""
        thickness = canvas.px(FRAME)
        self._controls.camera.viewport = canvas.pixels(outer).inflate(
            -2 * thickness, -2 * thickness
        )
        return FRect([side / canvas.scale for side in self._controls.camera.viewport])

    def draw(self, canvas: Canvas, outer: FRect, intent: Intent | None, recalled: Outline) -> None:
        """`recalled` is the way of a log entry that is being pointed at."""
        controls, room = self._controls, self.place(canvas, outer)
        camera, table = controls.camera, controls.table
        view, marks = camera.view, Marks(canvas, camera.view, table)
        canvas.hit(TABLE, room, wheel=lambda notches: camera.zoom(notches, controls.shell.pointer))
        scenario = table.scenario
        cloth = pygame.Rect(view.origin, [round(side * view.scale) for side in scenario.size_cm])
        panels = controls.shell.panels
        panels.cover("table", [camera.viewport])
        for part in beyond(camera.viewport, cloth.inflate(-4, -4)):
            canvas.surface.fill(WINDOW, part)
        with canvas.clipped(room):
            scene = self._scene(canvas, intent)
            marks.plates = self._layers.draw(canvas.surface, view, camera.viewport, scene)
            marks.line(recalled, TEXT, dash=5)
            decision = controls.decision
            for path in paths_of(decision.rest) if decision and decision.rest else [controls.via]:
                marks.line(path, GOLD, dash=5)
            draw_pending(marks, controls)
            if intent:
                draw_intent(marks, table, intent)
            if controls.tape:
                marks.tape(controls.tape, [controls.miniature_at(end) for end in controls.tape])
            draw_effects(canvas, view, room, controls.stage.effects)
        # The frame hugs the table, and grows with the zoom until it fills its room.
        inner, thickness = cloth.clip(camera.viewport), canvas.px(FRAME)
        frame = inner.inflate(2 * thickness, 2 * thickness)
        planks = [FRect([side / canvas.scale for side in each]) for each in beyond(frame, inner)]
        rulers = (canvas.surface, view, frame, scenario.size_cm, table.klik, thickness)
        panels.draw(canvas, "frame", planks, partial(draw_frame, *rulers), view, fixed=False)

    def _scene(self, canvas: Canvas, intent: Intent | None) -> Scene:
        """Its painters may run over several frames, so they are handed all that may change."""
        controls, viewer = self._controls, self._viewer(intent)
        table, settings, decision = controls.table, controls.shell.settings, controls.decision
        troops, facts, lit = self._standing(), _facts(table), self._lit()
        looking = settings.show_view and viewer and not viewer.transport  # it has no eyes
        sight = self._view_field(viewer if looking else None)
        reach = self._reach() if settings.show_reach else []
        arriving = decision.side if decision and decision.kind == "deploy" and table.round else None
        with_sides = self._with_sides(intent)
        about = intent.about if intent and intent.about in table.groups else None
        look = (settings, language(), canvas.scale)
        ground_key = (
            look, sight, reach, facts.holders, table.terrain, table.used_markers, table.round == 0,
            table.objectives, arriving, facts.crowd,
        )  # fmt: skip
        marks_key = (viewer, controls.weapon, lit, with_sides, about, controls.readied is None)

        def mark_out(
            surface: pygame.Surface, view: View, room: pygame.Rect,
            lay_troops: Callable[[], object], plates: list[FRect],
        ) -> Steps:  # fmt: skip
            sheet = copy(canvas)
            sheet.surface = surface
            marks = Marks(sheet, view, table, room)
            marks.plates = plates
            if viewer and settings.show_range:
                self._fields_of_fire(marks, table, viewer)
                yield None
            plates += [each.move(view.origin) for each in self._labels]
            lay_troops()
            yield None
            yield from self._groups(marks, troops, lit, with_sides, about)
            troops.draw_badges(surface, view, _rings(marks, table, lit))

        return Scene(
            (troops, look), controls.shell.backdrop(table.scenario), ground_key,
            partial(self._ground, table, settings, canvas.px(11), sight, reach, arriving),
            troops, marks_key, mark_out,
        )  # fmt: skip

    def _fields_of_fire(self, marks: Marks, table: Table, viewer: Miniature) -> None:
        """Of the weapon in hand, or else the first; of a transport, all that it mounts."""
        controls = self._controls
        if viewer.transport:
            for gun in (each for each in viewer.weapons if each.ranged):
                reach, name = (
                    viewer.radius + gun.range_k * table.klik,
                    terms.gear_name(gun, table.scenario),
                )
                marks.reach(viewer.at, reach, viewer.facing + gun.mount, gun.arc, name, gun.range_k)
        elif not controls.readied:
            held = controls.weapon if table.unit_of(viewer.id) == table.acting else None
            arms = [held] if held else [each for each, _ in usable(table, viewer)]
            if gun_in_hand := next((each for each in arms if each.ranged), None):
                marks.field_of_fire(viewer, gun_in_hand)

    def _with_sides(self, intent: Intent | None) -> str | None:
        """The unit being looked at, unless a ghost or an animation needs the room."""
        controls = self._controls
        if controls.in_motion or (intent and intent.after):
            return None
        return controls.table.unit_of(controls.inspected or "")

    def _viewer(self, intent: Intent | None) -> Miniature | None:
        """Whose view is shown: the inspected miniature's, or its ghost's while a facing is set."""
        controls = self._controls
        if controls.in_motion or controls.table.result:
            return None
        order = intent.order if intent else None
        if (
            isinstance(order, orders.Face | orders.Move | orders.Deploy)
            and order.facing is not None
            and intent
            and intent.ghost
        ):
            unit = controls.table[order.unit]
            return replace(unit, at=intent.ghost, facing=order.facing, status="active")
        viewer = controls.table.miniatures.get(controls.inspected or "")
        return viewer if viewer and viewer.active else None

    def _ground(
        self, table: Table, settings: Settings, px: int, sight: _Sight | None, reach: list[Patch],
        arriving: str | None, surface: pygame.Surface, view: View,
    ) -> Steps:  # fmt: skip
        """Everything between the painted table and the miniatures."""
        scenario = table.scenario
        if sight:
            yield from shading.shading_view(surface, view, *sight)
        if settings.show_grid and not scenario.rules.grid:
            shading.draw_grid(surface, view, scenario.size_cm, table.klik)
            yield None
        yield from laying_fixtures(surface, view, table, _facts(table).holders)
        if arriving and (reserves := scenario.side(arriving)).deploy:
            draw_deployment(surface, view, reserves.deploy, reserves.colour)
        yield from shading.shading_reach(surface, view, reach, filled=scenario.rules.grid)
        name, (x, y) = partial(local, scenario=scenario), view.origin
        labels = draw_labels(surface, view, table, px, name, number) if settings.show_labels else []
        self._labels = [FRect(each).move(-x, -y) for each in labels]

    def _reach(self) -> list[Patch]:
        pointing = self._controls.pointing
        return self._reach_of(pointing, lambda: pointing.reach if pointing else [])

    def _reach_of(self, key: object, work: Callable[[], list[Patch]]) -> list[Patch]:
        if key is None:
            self._reached.forget()
            return []
        return self._reached.latest(key, work) or []

    def _view_field(self, viewer: Miniature | None) -> _Sight | None:
        table = self._controls.table
        if viewer is None:
            self._sight.forget()
            return None
        return self._sight.latest(
            (table, viewer), lambda: view_field(table.with_miniature(viewer), viewer)
        )

    def _lit(self) -> _Lit:
        """The miniatures and groups to pick out, with the colour and dash of each."""
        controls = self._controls
        decision, table = controls.decision, controls.table
        if decision is None:
            return {}
        lit: dict[str | None, tuple[Rgb, float]] = {controls.inspected: (DIM, 5)}
        if controls.inspected and table.formation(controls.inspected):
            lit = {}
        lit |= {
            controls.unit if controls.acting else table.acting: (GOLD, 0),
            decision.actor: (HARM, 0),
        }
        if decision.kind != "act":
            lit |= dict.fromkeys(decision.units, (GOLD, 0))
        if controls.draft and controls.draft.picked:
            lit = dict.fromkeys(controls.draft.picked, (TEXT, 0))
        return {unit: look for unit, look in lit.items() if unit}

    def _groups(
        self, marks: Marks, troops: Troops, lit: _Lit, with_sides: str | None, about: str | None
    ) -> Steps:
        controls, table, moving = self._controls, troops.table, troops.poses
        for group in table.groups.values():
            members = table.standing(group.id)
            in_motion = any(each.id in moving or each.aboard in moving for each in members)
            if not in_motion and any(map(controls.shows, members)):
                named = group.id == with_sides
                colour = lit[group.id][0] if group.id in lit else None
                group_marks.draw_group(marks, table, group, colour, named)
                # Its name would clash with the names of its sides.
                sides_named = group.figure and group.id in (with_sides, about)
                if controls.shell.settings.show_labels and not sides_named:
                    group_marks.draw_name(marks, table, group)
                yield None

    def _standing(self) -> Troops:
        """The very same for as long as nothing about them changes."""
        controls, table = self._controls, self._controls.table
        poses, levels = controls.stage.poses(), frozenset(controls.levels)
        if self._troops is None or self._troops[0] != (table, poses, levels):
            always = {e.id for e in table if e.level not in levels and controls.shows(e)}
            facts = _facts(table)
            troops = Troops(table, poses, levels, always, facts.ghosts, facts.spent)
            self._troops = ((table, poses, levels), troops)
        return self._troops[1]


def _rings(marks: Marks, table: Table, lit: _Lit) -> list[str]:
    """Returns who has one."""
    ringed = []
    for unit, (colour, dash) in lit.items():
        if not table.knows(unit):  # the adding of it was taken back
            continue
        # A formation has its outline instead.
        for each in () if unit in table.groups and table.formation(unit) else table.members(unit):
            if each.active or (each.on_table and each.id == unit):
                marks.ring(*place_of(table, each), colour, dash, gap=1 if each.aboard else 3)
                ringed.append(each.id)
    return ringed
