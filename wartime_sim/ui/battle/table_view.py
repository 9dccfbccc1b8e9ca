"""The framed table, with everything that stands and is drawn on it."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import FRect

from wartime_sim.draw.fixtures import draw_deployment
from wartime_sim.draw.frame import draw_frame
from wartime_sim.draw.palette import DIM, GOLD, HARM, TEXT, WINDOW, Rgb
from wartime_sim.draw.picture import crowd_by_labels, draw_fixtures, draw_labels
from wartime_sim.draw.seating import place_of
from wartime_sim.draw.troops import draw_miniatures
from wartime_sim.draw.view import View
from wartime_sim.geometry.regions import Patch
from wartime_sim.model import orders
from wartime_sim.model.measures import Outline
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.scoring import holder
from wartime_sim.rules.traits import hidden
from wartime_sim.rules.view_field import view_field
from wartime_sim.rules.weapons import usable
from wartime_sim.text import terms
from wartime_sim.text.language import language, local, number
from wartime_sim.ui.battle import group_marks, shading
from wartime_sim.ui.battle.appraisal import paths_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.effects import draw_effects
from wartime_sim.ui.battle.gestures import TABLE
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.intent_marks import draw_intent, draw_pending
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas

FRAME = 24


class TableView:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._ground: tuple[object, pygame.Surface] | None = None
        self._labels: list[pygame.Rect] = []  # on the ground layer
        self._kept: tuple[object, pygame.Surface, list[FRect]] | None = None
        self._sight: tuple[Table, Miniature, tuple[list[Patch], list[Patch]]] | None = None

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
        with canvas.clipped(room):
            marks.plates = list(self._standing(canvas, cloth, intent))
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
        frame = cloth.clip(camera.viewport).inflate(2 * canvas.px(FRAME), 2 * canvas.px(FRAME))
        draw_frame(canvas.surface, view, frame, scenario.size_cm, table.klik, canvas.px(FRAME))

    def _standing(self, canvas: Canvas, cloth: pygame.Rect, intent: Intent | None) -> list[FRect]:
        """The ground and all who stand on it, kept while only the pointer moves.

        Returns the places that their names take.
        """
        controls, viewer = self._controls, self._viewer(intent)
        table, camera = controls.table, controls.camera
        ground, with_sides = self._ground_layer(canvas, viewer), self._with_sides(intent)
        about = intent.about if intent and intent.about in table.groups else None
        key = (
            ground, table, viewer, controls.weapon, self._lit(), with_sides, about,
            controls.stage.poses(), frozenset(controls.levels), controls.readied is None,
        )  # fmt: skip
        if self._kept is None or self._kept[0] != key:
            marks = Marks(canvas, camera.view, table)
            canvas.surface.blit(ground, camera.viewport)
            if viewer and controls.shell.settings.show_range:
                with canvas.clipped(FRect([side / canvas.scale for side in cloth])):
                    self._fields_of_fire(marks, viewer)
            marks.plates += [FRect(each).move(camera.viewport.topleft) for each in self._labels]

            def mark_out() -> list[str]:
                self._groups(marks, with_sides, about)
                return self._rings(marks)

            self._miniatures(canvas, camera.view, mark_out)
            layer = pygame.Surface(camera.viewport.size, 0, canvas.surface)
            layer.blit(canvas.surface, (0, 0), camera.viewport)
            self._kept = (key, layer, marks.plates)
        else:
            canvas.surface.blit(self._kept[1], camera.viewport)
        return self._kept[2]

    def _fields_of_fire(self, marks: Marks, viewer: Miniature) -> None:
        """Of the weapon in hand, or else the first; of a transport, all that it mounts."""
        controls, table = self._controls, self._controls.table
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

    def _ground_layer(self, canvas: Canvas, viewer: Miniature | None) -> pygame.Surface:
        """Everything under the miniatures, which changes far less often than the frame."""
        controls = self._controls
        table, settings, camera = controls.table, controls.shell.settings, controls.camera
        scenario = table.scenario
        backdrop = controls.shell.backdrop(scenario)
        holders = {
            zone.id: scenario.side(side).colour
            for zone in scenario.zones
            if zone.points and (side := holder(table, zone))
        }
        looking = settings.show_view and not (viewer and viewer.transport)  # it has no eyes
        sight = self._view_field(viewer) if viewer and looking else None
        decision = controls.decision
        arriving = decision.side if decision and decision.kind == "deploy" and table.round else None
        reach = self._reach() if settings.show_reach else []
        key = (
            camera.view, tuple(camera.viewport), backdrop.coats, settings, language(), sight, reach,
            holders, table.terrain, table.used_markers, table.round == 0, table.objectives,
            arriving, crowd_by_labels(table),
        )  # fmt: skip
        if self._ground is None or self._ground[0] != key:
            layer = pygame.Surface(camera.viewport.size, 0, canvas.surface)
            (x, y), scale = camera.view.origin, camera.view.scale
            view = View((x - camera.viewport.x, y - camera.viewport.y), scale)
            layer.fill(WINDOW)
            layer.set_clip((view.origin, [side * scale for side in scenario.size_cm]))
            backdrop.blit(layer, view, layer.get_rect())
            if sight:
                shading.shade_view(layer, view, *sight)
            if settings.show_grid and not scenario.rules.grid:
                shading.draw_grid(layer, view, scenario.size_cm, table.klik)
            draw_fixtures(layer, view, table, holders)
            if arriving and (reserves := scenario.side(arriving)).deploy:
                draw_deployment(layer, view, reserves.deploy, reserves.colour)
            shading.shade_reach(layer, view, reach, filled=scenario.rules.grid)
            self._labels = []
            if settings.show_labels:
                name = partial(local, scenario=scenario)
                self._labels = draw_labels(layer, view, table, canvas.px(11), name, number)
            self._ground = (key, layer)
        return self._ground[1]

    def _reach(self) -> list[Patch]:
        pointing = self._controls.pointing
        return pointing.reach if pointing else []

    def _view_field(self, viewer: Miniature) -> tuple[list[Patch], list[Patch]]:
        table = self._controls.table
        if self._sight is None or self._sight[0] is not table or self._sight[1] != viewer:
            self._sight = (table, viewer, view_field(table.with_miniature(viewer), viewer))
        return self._sight[2]

    def _lit(self) -> dict[str, tuple[Rgb, float]]:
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

    def _groups(self, marks: Marks, with_sides: str | None, about: str | None) -> None:
        controls = self._controls
        table, moving, lit = controls.table, controls.stage.poses(), self._lit()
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

    def _rings(self, marks: Marks) -> list[str]:
        """Returns who has one."""
        table, ringed = self._controls.table, []
        for unit, (colour, dash) in self._lit().items():
            if not table.knows(unit):  # the adding of it was taken back
                continue
            # A formation has its outline instead.
            for each in (
                () if unit in table.groups and table.formation(unit) else table.members(unit)
            ):
                if each.active or (each.on_table and each.id == unit):
                    marks.ring(*place_of(table, each), colour, dash, gap=1 if each.aboard else 3)
                    ringed.append(each.id)
        return ringed

    def _miniatures(self, canvas: Canvas, view: View, ring: Callable[[], list[str]]) -> None:
        controls, table = self._controls, self._controls.table
        standing = [each for each in table if each.active]
        spent = {
            each.id
            for each in standing
            if each.activated
            and table.unit_of(each.id) != table.acting
            and not table.formation(each.id)
        }
        draw_miniatures(
            canvas.surface, view, table, poses=controls.stage.poses(), levels=controls.levels,
            always={e.id for e in table if e.level not in controls.levels and controls.shows(e)},
            ghosts={each.id for each in standing if hidden(table, each)}, spent=spent, ring=ring,
        )  # fmt: skip
