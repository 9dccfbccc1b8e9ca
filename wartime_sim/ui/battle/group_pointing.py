"""What pointing at the table means for a whole squad or formation."""

import math
from functools import cached_property, partial

from wartime_sim.engine.forecast import Forecast
from wartime_sim.geometry.regions import Patch
from wartime_sim.model import orders
from wartime_sim.model.fold import apply, fold
from wartime_sim.model.measures import Point, bearing, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Group, Miniature
from wartime_sim.play.session import Session
from wartime_sim.rules import deployment, marching, steering
from wartime_sim.rules.actions import plan_action
from wartime_sim.rules.basics import fighter_of, foes_of
from wartime_sim.rules.movement import step_price
from wartime_sim.rules.squad_routing import Paths, SquadNavigator
from wartime_sim.rules.weapons import usable
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.appraisal import appraise, stand_group
from wartime_sim.ui.battle.intent import Intent, Mode, Note
from wartime_sim.ui.battle.pointing import Pointing

_BEHIND = 75  # degrees off its front, past which a formation pivots rather than wheels


class GroupPointing:
    """It lasts for one decision and one mode."""

    def __init__(self, session: Session, group: Group, mode: Mode, weapon: Weapon | None) -> None:
        self._session, self._table = session, session.battle.table
        self._group, self._mode, self._weapon = group, mode, weapon
        self._deploying = bool(session.battle.pending and session.battle.pending.kind == "deploy")
        self._known: dict[str, Intent] = {}

    @cached_property
    def reach(self) -> list[Patch]:
        return []

    def intent(self, point: Point, under: Miniature | None) -> Intent | None:
        if self._deploying:
            return self._deploy(snap(point), None)
        if under and under.active and under.team != self._group.team:
            # With a weapon chosen, a squad picks out one miniature; otherwise it spreads its fire.
            single = self._weapon is not None and self._group.figure is None
            target = fighter_of(self._table, under) if single else self._table.unit_of(under.id)
            if target not in self._known:
                self._known[target] = self._attack(target)
                self._known[target].about = target
            return self._known[target]
        if under and under.active and under.group == self._group.id:
            return self._on_member(under)
        if self._mode in ("move", "sneak") and not (under and under.active):
            return self._on_ground(snap(point))
        if self._mode == "shoot" and self._weapon and self._weapon.area:
            return self._lob(self._weapon, snap(point))
        return None

    def _lob(self, weapon: Weapon, at: Point) -> Intent | None:
        """A point is aimed at by one member: the nearest who can."""
        table, first = self._table, None
        for each in sorted(table.standing(self._group.id), key=lambda e: math.dist(e.at, at)):
            if any(held.id == weapon.id for held, _ in usable(table, each)):
                intent = appraise(self._session, orders.Attack(each.id, None, weapon.id, at))
                if intent.order:
                    intent.notes.append((terms.unit_name(each.id, table), "gold"))
                    return intent
                first = first or intent
        return first

    def _deploy(self, at: Point, facing: float | None) -> Intent:
        group, table = self._group, self._table
        intent = Intent(tr("Deploy {name}", name=terms.unit_name(group.id, table)), group.id)
        intent.dragged = lambda point: self._deploy(at, bearing(at, point))
        order = orders.Deploy(group.id, at, facing)
        try:
            stand_group(intent, fold(table, deployment.deploy(table, order)), group.id)
            intent.order = order
        except Refused as refused:
            intent.refusal = refused
        return intent

    def _attack(self, target: str) -> Intent:
        table, unit, weapon = self._table, self._group.id, self._weapon
        weapon_id = weapon.id if weapon else None
        touching = {each.id for each in foes_of(table, unit)} & {
            e.id for e in table.members(target)
        }
        guns = any(w.ranged for each in table.standing(unit) for w, _ in usable(table, each))
        if self._mode == "shoot" or (self._mode != "charge" and touching) or (guns and not weapon):
            intent = appraise(self._session, orders.Attack(unit, target, weapon_id))
            if not weapon and not self._group.figure and table.squad(target) and intent.order:
                intent.notes.append(
                    (tr("To aim them all at one miniature, press Shoot or Fight first."), "dim")
                )
            return intent
        if self._mode != "fight":
            charge = appraise(self._session, orders.Charge(unit, target, weapon_id))
            if charge.order or self._mode == "charge":
                return charge
        intent = self._engage(target)
        if intent.order and intent.after and foes_of(intent.after, unit):
            try:
                blow = plan_action(intent.after, orders.Attack(unit, target, weapon_id))
                intent.forecast = Forecast.of(intent.after, blow)
                intent.notes.append((tr("This click engages; the next one fights."), "gold"))
            except Refused:
                pass
        return intent

    def _refused(self, refusal: Refused) -> Intent:
        return Intent(tr("Move"), self._group.id, refusal=refusal)

    def _engage(self, target: str) -> Intent:
        raise NotImplementedError

    def _on_member(self, member: Miniature) -> Intent:
        raise NotImplementedError

    def _on_ground(self, point: Point) -> Intent:
        raise NotImplementedError


class SquadPointing(GroupPointing):
    @cached_property
    def navigator(self) -> SquadNavigator:
        price = step_price(self._table, self._mode == "sneak", reaction=False)
        return SquadNavigator(self._table, self._group.id, max(1, price))

    @cached_property
    def reach(self) -> list[Patch]:
        """Of the member in the middle, whom the others keep their places round."""
        if self._deploying or self._mode != "move" or not self.navigator.movers:
            return []
        middle = self._table.centre(self._group.id)
        guide = min(self.navigator.movers, key=lambda each: math.dist(each.at, middle))
        return self.navigator.navigators[guide.id].reach(guide.energy)

    def moving(self, paths: Paths, facing: float | None, risks: bool = False) -> Intent:
        silent = self._mode == "sneak"
        moves = tuple(orders.Move(unit, path[1:], facing, silent) for unit, path in paths.items())
        intent = appraise(self._session, orders.Together(self._group.id, moves), risks)
        if intent.after:
            middle = intent.after.centre(self._group.id)
            intent.dragged = lambda point: self.moving(paths, bearing(middle, point))
        return intent

    def _on_ground(self, point: Point) -> Intent:
        try:
            return self.moving(self.navigator.to_point(point), None)
        except Refused as refused:
            return self._refused(refused)

    def _engage(self, target: str) -> Intent:
        try:
            return self.moving(self.navigator.to_contact(self._table.standing(target)), None)
        except Refused as refused:
            return self._refused(refused)

    def _on_member(self, member: Miniature) -> Intent:
        return Intent(
            terms.unit_name(member.id, self._table),
            chooses=member.id,
            about=member.id,
            notes=[(tr("Click to command it alone, or drag to move the whole squad."), "dim")],
            dragged=self._on_ground,
        )


class CrewPointing(SquadPointing):
    """A squad that rides, or flies high. It shoots as one, and one of it steers."""

    def __init__(
        self, session: Session, group: Group, mode: Mode, weapon: Weapon | None, pilot: Pointing
    ) -> None:
        super().__init__(session, group, mode, weapon)
        self._pilot = pilot

    @cached_property
    def reach(self) -> list[Patch]:
        return []

    def intent(self, point: Point, under: Miniature | None) -> Intent | None:
        if under and under.active and under.group == self._group.id:
            notes: list[Note] = [(tr("Click to command it."), "dim")]
            name = terms.unit_name(under.id, self._table)
            return Intent(name, chooses=under.id, about=under.id, notes=notes)
        hostile = under and under.active and under.team != self._group.team
        if hostile or self._mode == "shoot":
            return super().intent(point, under)
        return self._pilot.intent(point, under)


class FormationPointing(GroupPointing):
    def _on_member(self, member: Miniature) -> Intent:
        return Intent(
            terms.unit_name(self._group.id, self._table),
            about=member.id,
            notes=[(tr("Drag from here to pivot."), "dim")],
            dragged=self.pivot,
        )

    def pivot(self, point: Point) -> Intent:
        group = self._group
        facing = bearing(group.at, point)
        return self._shown(
            appraise(self._session, orders.Pivot(group.id, facing)), group.at, facing
        )

    def _shown(self, intent: Intent, at: Point, facing: float) -> Intent:
        """A refused move still shows its ghost, which is what explains the refusal."""
        if intent.after is None and self._group.figure != "circle":
            intent.after = apply(self._table, marching.marched(self._group, (snap(at),), facing))
        return intent

    def _on_ground(self, point: Point) -> Intent:
        group, table = self._group, self._table
        if foes_of(table, group.id):
            return appraise(self._session, orders.LeaveMelee(group.id))
        legs = steering.towards(table, group, point)
        if not legs or abs(steering.off_course(group.facing, bearing(group.at, point))) > _BEHIND:
            return self.pivot(point)
        return self._march(legs)

    def _engage(self, target: str) -> Intent:
        if foes_of(self._table, self._group.id):
            return appraise(self._session, orders.Attack(self._group.id, target))
        return self._march(steering.into_contact(self._table, self._group, target))

    def _march(self, whole: steering.Legs) -> Intent:
        table, group = self._table, self._group
        way = sum(distance for distance, _ in whole)
        reach = marching.step_cm(table, group) * min(e.energy for e in table.standing(group.id))
        # Cutting a march short plans it a second time, so first try it whole.
        legs, intent = whole, self._along(whole) if way <= reach else None
        if intent is None or intent.refusal:
            legs = steering.within_means(table, group, whole)
            intent = intent if intent and legs == whole else self._along(legs)
        if way > sum(distance for distance, _ in legs) + 0.1:
            intent.beyond = tuple(steering.pose_after(self._group, e)[0] for e in (legs, whole))
        if legs:
            intent.dragged = partial(self._wheeled, legs)
        return intent

    def _along(self, legs: steering.Legs) -> Intent:
        intent = appraise(self._session, orders.March(self._group.id, legs), risks=False)
        return self._shown(intent, *steering.pose_after(self._group, legs))

    def _wheeled(self, legs: steering.Legs, point: Point) -> Intent:
        straight = (*legs[:-1], (legs[-1][0], 0.0))
        at, facing = steering.pose_after(self._group, straight)
        turn = steering.wheel(facing, bearing(at, point))
        intent = self._along((*legs[:-1], (legs[-1][0], turn)))
        intent.notes.insert(
            0,
            (tr("Turns {degrees}° at the end; 45° is the most.", degrees=round(abs(turn))), "gold"),
        )
        return intent
