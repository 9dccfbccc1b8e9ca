"""What pointing at the table means for a rider, or for a flyer at level 3."""

import math
from functools import cached_property, partial

from wartime_sim.geometry.regions import Patch
from wartime_sim.model import orders
from wartime_sim.model.measures import Point, bearing, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature
from wartime_sim.rules import driving, piloting
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.pointing import Pointing


class DrivePointing(Pointing):
    @cached_property
    def reach(self) -> list[Patch]:
        return []

    @cached_property
    def _mover(self) -> Miniature:
        return driving.steered(self._table, self._unit) or self._unit

    def intent(self, point: Point, under: Miniature | None) -> Intent | None:
        if self._kind == "react":
            return self._drive(point)
        if self._mode == "pivot":
            return self._pivot(point)
        if self._mode == "alight":
            return self._outlook.appraise(orders.Disembark(self._unit.id, snap(point)))
        return super().intent(point, under)

    def _underfoot(self, point: Point) -> Intent | None:
        return None

    def _on_miniature(self, other: Miniature) -> Intent | None:
        if other.id != self._mover.id:
            return super()._on_miniature(other)
        name = terms.unit_name(other.id, self._table)
        intent = super()._on_miniature(other) if other.transport else None
        intent = intent or Intent(name, self._unit.id, choices=self._deeds(other))
        intent.notes.append((tr("Drag from here to pivot."), "dim"))
        intent.dragged = self._pivot
        return intent

    def _attack(self, enemy: Miniature) -> Intent:
        if self._weapon:
            return self._outlook.appraise(orders.Attack(self._unit.id, enemy.id, self._weapon.id))
        return self._shot(enemy) or self._outlook.appraise(orders.Attack(self._unit.id, enemy.id))

    def _go_to(self, other: Miniature, deed: orders.Action) -> Intent:
        return self._outlook.appraise(deed)  # whose refusal says what it takes

    def _on_ground(self, point: Point) -> Intent:
        size = self._table.scenario.size_cm
        if not all(0 <= at <= extent for at, extent in zip(point, size, strict=True)):
            leaving = self._outlook.appraise(orders.Exit(self._unit.id))
            if leaving.order:
                return leaving
        return self._drive(point)

    def _pivot(self, point: Point) -> Intent:
        return self._outlook.appraise(orders.Pivot(self._unit.id, bearing(self._mover.at, point)))

    def _drive(self, goal: Point, facing: float | None = None) -> Intent:
        try:
            order = piloting.towards(
                self._table, self._unit.id, goal, facing, self._kind == "react"
            )
        except Refused as refused:
            return Intent(tr("Drive"), self._unit.id, refusal=refused)
        intent = self._outlook.appraise(order)
        if intent.order and intent.ghost:
            if math.dist(intent.ghost, goal) > self._mover.radius + self._table.klik:
                intent.beyond = (intent.ghost, goal)
            intent.dragged = partial(self._turned, goal, intent.ghost)
            turn = tr(
                "Turns {degrees}° at the end; 45° is the most.",
                degrees=round(abs(order.legs[-1][1])),
            )
            hint = tr("Drag to set its last turn.")
            intent.notes.append((hint, "dim") if facing is None else (turn, "gold"))
        return intent

    def _turned(self, goal: Point, end: Point, point: Point) -> Intent:
        return self._drive(goal, bearing(end, point))
