"""What pointing at a spot on the table means for the miniature that is being commanded."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from wartime_sim.engine.forecast import Forecast
from wartime_sim.engine.options import deeds_at_hand, deeds_on
from wartime_sim.geometry.regions import Patch
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import OVERLAP_CM, Outline, Point, length, snap, stretch
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules import deployment
from wartime_sim.rules.actions import plan_action
from wartime_sim.rules.basics import (
    afoot,
    board,
    carrier,
    engaged_with,
    feet,
    fighter_of,
    in_contact,
    placed,
    touches_piece,
)
from wartime_sim.rules.deeds import require_contact
from wartime_sim.rules.movement import require_free, step_price
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.spell_weapons import SpellWeapon
from wartime_sim.rules.spots import settled
from wartime_sim.rules.standing import Height, obstacle
from wartime_sim.rules.walking import affordable, last_pause, walk
from wartime_sim.rules.weapons import melee_weapon, usable
from wartime_sim.text import terms
from wartime_sim.text.language import local, say, tr
from wartime_sim.ui.battle.appraisal import stand_ghost
from wartime_sim.ui.battle.deed_names import deed_name
from wartime_sim.ui.battle.intent import Intent, Mode, Note
from wartime_sim.ui.battle.outlook import Outlook

_MARKER_CM = 1.6


class Pointing:
    """It lasts for one decision, one miniature, one mode and one set of waypoints."""

    def __init__(
        self, outlook: Outlook, unit: str, mode: Mode, weapon: Weapon | None, via: Outline = ()
    ) -> None:
        self._outlook, self._table, self._kind = outlook, outlook.table, outlook.kind
        self._unit, self._via = outlook.table[unit], via
        self._mode, self._weapon = mode, weapon
        self._price = step_price(self._table, mode == "sneak", self._kind == "react")
        self._known: dict[str, Intent] = {}

    @property
    def _navigator(self) -> Navigator:
        return self._outlook.navigator(self._unit.id)

    @cached_property
    def reach(self) -> list[Patch]:
        if self._kind != "act" or self._mode not in ("move", "sneak") or self._engaged:
            return []
        if self._outlook.has_moved:
            return []
        return self._navigator.reach(self._unit.energy // max(1, self._price))

    @cached_property
    def _engaged(self) -> bool:
        return bool(engaged_with(self._table, self._unit))

    def intent(self, point: Point, under: Miniature | None) -> Intent | None:
        if self._kind == "deploy":
            return self._deploy(point)
        if self._kind == "react":
            return self._walk(lambda: self._navigator.to_point(point))
        if under and under.id == self._unit.id and (deed := self._underfoot(point)):
            return deed
        if under and not under.active and (lying := self._dropped(point)):
            return lying
        if under and self._mode != "measure":
            if under.id not in self._known and (found := self._on_miniature(under)):
                found.about = (
                    fighter_of(self._table, under) if found.aim or found.forecast else under.id
                )
                self._known[under.id] = found
            if under.id in self._known:
                return self._known[under.id]
        if self._mode == "shoot" and self._weapon and self._weapon.area:
            order = orders.Attack(self._unit.id, None, self._weapon.id, snap(point))
            return self._outlook.appraise(order)
        if self._mode in ("move", "sneak") and not self._in_the_way(under):
            return self._on_ground(point)
        return None

    def _in_the_way(self, other: Miniature | None) -> bool:
        return other is not None and other.active and other.level == self._unit.level

    def _dropped(self, point: Point) -> Intent | None:
        """An objective comes before the fallen carrier that it lies on."""
        walking = self._mode in ("move", "sneak") and afoot(self._unit)
        return self._on_objective(point) if walking else None

    def _deploy(self, point: Point) -> Intent:
        unit, point = self._unit, settled(self._table, self._unit, point)
        name = terms.unit_name(unit.id, self._table)
        intent = Intent(tr("Deploy {name}", name=name), unit.id, ghost=point)
        order = orders.Deploy(unit.id, snap(point))
        try:
            intent.facing = fold(self._table, deployment.deploy(self._table, order))[unit.id].facing
        except Refused as refused:
            intent.refusal = refused
        else:
            intent.order = order
            stand_ghost(intent, self._table, unit, order.at)
        return intent

    def _on_miniature(self, other: Miniature) -> Intent | None:
        unit, table = self._unit, self._table
        attacking = self._mode in ("shoot", "fight", "charge")
        if other.team != unit.team and (other.active or (attacking and other.has_base)):
            return self._attack(other)
        if other.aboard and not unit.aboard and not self._deeds(other):
            other = carrier(table, other)  # its riders' tokens cover much of it
        deeds = self._deeds(other)
        if other.id == unit.id:
            intent = Intent(terms.unit_name(unit.id, table), unit.id, choices=deeds)
            intent.notes.append((tr("Drag from here to turn, which is free."), "dim"))
            if deeds:
                intent.notes.append((tr("Click to heal or repair."), "dim"))
            return intent
        if not deeds or attacking:
            return None
        if other.active and other.group and other.group == unit.group:
            return None  # a click picks the squadmate out; Other has what can be done for it
        try:
            require_contact(table, unit, other)
        except Refused:
            # The dead are only markers, and can be walked on to.
            return None if other.status == "dead" else self._go_to(other, deeds[0])
        if len(deeds) == 1:
            return self._outlook.appraise(deeds[0])
        notes: list[Note] = [(deed_name(deed, table)[0], "dim") for deed in deeds]
        return Intent(tr("Click to choose"), unit.id, choices=deeds, notes=notes)

    def _deeds(self, other: Miniature) -> tuple[orders.Action, ...]:
        unit, deeds = self._unit, list(deeds_on(self._table, self._unit, other))
        if other.team == unit.team and other.has_base:
            if other.transport and other.active and not unit.aboard:
                deeds.insert(0, orders.Embark(unit.id, other.id))
            if other.track.wounds and not deeds and other.id != unit.id:
                deeds.append(orders.Heal(unit.id, other.id))  # to be told why it is no use
        return tuple(dict.fromkeys(deeds))

    def _go_to(self, other: Miniature, deed: orders.Action) -> Intent:
        return self._approach(deed, lambda: self._navigator.to_contact(other, self._via))

    def _shot(self, enemy: Miniature) -> Intent | None:
        """With the first weapon that can make it, or else why the first cannot."""
        first = None
        for gun in (each for each, _ in usable(self._table, self._unit) if each.ranged):
            intent = self._outlook.appraise(orders.Attack(self._unit.id, enemy.id, gun.id))
            # A click that names no weapon spends no grenade and no scroll.
            if intent.order and (first is None or self._ordinary(gun)):
                return intent
            first = first or intent
        return first

    def _ordinary(self, gun: Weapon) -> bool:
        return not (gun.area or isinstance(gun, SpellWeapon))

    def _attack(self, enemy: Miniature) -> Intent:
        unit, table, weapon, mode = self._unit, self._table, self._weapon, self._mode
        if weapon is None:  # a bare click on an enemy does the obvious thing
            if not (self._engaged or self._via) and (shot := self._shot(enemy)):
                return shot
            weapon = melee_weapon(table, unit)[0]
        attack = orders.Attack(unit.id, enemy.id, weapon.id)
        if mode == "shoot" or (mode != "charge" and in_contact(table, unit, enemy)):
            return self._outlook.appraise(attack)
        if mode in ("charge", "move") and not self._via:
            charge = self._outlook.appraise(orders.Charge(unit.id, enemy.id, weapon.id))
            if mode == "charge" or charge.order:
                return charge
        intent = self._walk(lambda: self._navigator.to_contact(enemy, self._via))
        if intent.ghost and not intent.beyond:
            arrived = table.with_miniature(placed(unit, intent.ghost))
            with suppress(Refused):
                intent.forecast = Forecast.of(arrived, plan_action(arrived, attack))
            if intent.energy + weapon.energy > unit.energy:
                intent.notes.insert(0, (tr("Too little ENE would be left to fight."), "harm"))
            else:
                intent.notes.insert(0, (tr("This click engages; the next one fights."), "gold"))
        return intent

    def _underfoot(self, point: Point) -> Intent | None:
        """A second click on a marker or a door lands on the base that has just gone to it."""
        if self._mode not in ("move", "sneak") or self._via or self._engaged:
            return None
        intent = self._on_fixture(point)
        if intent is None or intent.order is None or isinstance(intent.order, orders.Move):
            return None
        intent.about = self._unit.id  # so that a drag still turns it
        return intent

    def _on_objective(self, point: Point) -> Intent | None:
        for objective, now in self._table.objectives.items():
            if now.at and math.dist(point, now.at) < _MARKER_CM:
                return self._use(orders.PickUp(self._unit.id, objective), now.at)
        return None

    def _use(self, deed: orders.Action, at: Point) -> Intent:
        """From here if it can be done from here, and otherwise the way there."""
        ready = self._outlook.appraise(deed)
        if ready.energy or math.dist(self._unit.at, at) < self._unit.radius:
            return ready
        return self._approach(deed, partial(self._navigator.to_point, at, self._via))

    def _on_fixture(self, point: Point) -> Intent | None:
        unit, table, navigator = self._unit, self._table, self._navigator
        if not afoot(unit):
            return None
        if lying := self._on_objective(point):
            return lying
        for marker in table.scenario.markers:
            if marker.id not in table.used_markers and math.dist(point, marker.at) < _MARKER_CM:
                return self._use(orders.UseMarker(unit.id, marker.id), marker.at)
        if found := self._barrier(point):
            piece, deed = found
            if self._via or not touches_piece(table, unit, piece):
                return self._approach(deed, lambda: navigator.to_piece(piece, self._via))
            return self._outlook.appraise(deed)
        return None

    def _on_ground(self, point: Point) -> Intent:
        unit, table, navigator = self._unit, self._table, self._navigator
        if self._engaged:
            step = self._free_step((unit.at, snap(point)))
            return step or self._outlook.appraise(orders.LeaveMelee(unit.id, snap(point)))
        if fixture := self._on_fixture(point):
            return fixture
        level = feet(table, unit)
        if afoot(unit) and board(table).surface(point) <= level - 0.9 * unit.profile.height_k:
            for down in deeds_at_hand(table, unit):
                if isinstance(down, orders.Climb) and table.piece(down.terrain).height_k == level:
                    intent = self._outlook.appraise(down)
                    if intent.ghost and math.dist(intent.ghost, point) < 2 * table.klik:
                        return intent
        intent = self._walk(lambda: navigator.to_point(point, self._via))
        ground = [
            piece for piece in board(table).under(point) if piece.cover or piece.difficulty > 1
        ]
        for piece in ground[-1:] if afoot(unit) else ():
            words = tr(
                "{name}: cover {cover}, difficulty {difficulty}",
                name=local(piece.name, table.scenario),
                cover=piece.cover,
                difficulty=piece.difficulty,
            )
            intent.notes.append((words, "dim"))
        return intent

    def _barrier(self, point: Point) -> tuple[Terrain, orders.Action] | None:
        """A closed door or something to climb at that spot, and the way past it."""
        unit, table = self._unit, self._table
        for piece in board(table).near(point, 0.5):
            if piece.door:
                return piece, (orders.ForceDoor if piece.barred else orders.WorkDoor)(
                    unit.id, piece.id
                )
        for piece in board(table).under(point):
            # Whatever it stands on is its floor: the way to it may well be up a slope.
            floor = max(feet(table, unit), 0 if piece.standable else board(table).surface(point))
            if (
                piece.climbable
                and piece.bottom_k == 0
                and obstacle(piece, unit, floor) == Height.TALL
            ):
                return piece, orders.Climb(unit.id, piece.id)
        return None

    def _approach(self, deed: orders.Action, route: Callable[[], Outline]) -> Intent:
        intent = self._walk(route)
        if intent.order and intent.ghost and not intent.beyond:
            action = deed_name(deed, self._table)[0]
            note: Note = (tr("Then click again: {action}", action=action), "gold")
            try:
                plan_action(self._table.with_miniature(placed(self._unit, intent.ghost)), deed)
            except Refused as refused:
                note = (f"{action}: {say(refused.why, self._table.scenario)}", "harm")
            intent.notes.insert(0, note)
        return intent

    def _free_step(self, path: Outline) -> Intent | None:
        if self._unit.id in self._table.free_steps and self._kind == "act" and len(path) == 2:
            intent = self._outlook.appraise(orders.FollowUp(self._unit.id, path[-1]))
            if intent.order:
                return intent
        return None

    def _walk(self, route: Callable[[], Outline]) -> Intent:
        """A move along the route, as far as the ENE goes."""
        unit, table, silent = self._unit, self._table, self._mode == "sneak"
        try:
            path = route()
            if step := self._free_step(path):
                return step
            require_free(table, unit)
            strides = walk(table, unit, path)
        except Refused as refused:
            return Intent(tr("Move"), unit.id, refusal=refused)
        part = path
        with suppress(Refused):
            if self._kind == "react" and len(strides) > 1:
                reached = last_pause(table, unit, path, strides[1].start + OVERLAP_CM)
                part = stretch(path, 0, reached) if reached else path
            else:
                part = affordable(table, unit, path, self._price)
        intent = self._outlook.appraise(orders.Move(unit.id, part[1:], silent=silent))
        if length(part) < length(path) - OVERLAP_CM:
            intent.beyond = stretch(path, length(part), length(path))
            if self._kind != "react":
                whole = tr(
                    "The whole way takes {cost} ENE: this is as far as it gets.",
                    cost=self._price * sum(each.difficulty for each in strides),
                )
                intent.notes.insert(0, (whole, "dim"))
        return intent
