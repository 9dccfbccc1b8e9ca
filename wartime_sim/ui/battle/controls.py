"""What the player at the mouse has chosen so far, and the commands that the screen offers."""

import math
from collections.abc import Sequence
from functools import partial

from wartime_sim.engine.decision import Decision
from wartime_sim.engine.options import deeds_at_hand
from wartime_sim.model import orders
from wartime_sim.model.events import Step
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS, Weapon
from wartime_sim.model.standing import StandingOrder
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.play.session import Session
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.squads import has_finished
from wartime_sim.rules.weapons import usable
from wartime_sim.text.language import language, say, tr
from wartime_sim.ui.battle.appraisal import appraise
from wartime_sim.ui.battle.check_rows import check_summary
from wartime_sim.ui.battle.deed_names import deed_name
from wartime_sim.ui.battle.group_pointing import FormationPointing, GroupPointing, SquadPointing
from wartime_sim.ui.battle.intent import Intent, Mode
from wartime_sim.ui.battle.pointing import Pointing
from wartime_sim.ui.battle.prompt import Draft
from wartime_sim.ui.battle.stage import Stage
from wartime_sim.ui.camera import Camera
from wartime_sim.ui.canvas import Spot
from wartime_sim.ui.dialogs import Message, Option, Popup
from wartime_sim.ui.saving import by_file_take_back
from wartime_sim.ui.shell import Shell

_BETWEEN_BASES = 1.5  # radii: the gaps in a formation's ranks count as part of it


def lead(table: Table, unit: str) -> Miniature:
    """The miniature that stands for a unit: for a formation, the middle of its front rank."""
    members = table.standing(unit) or table.members(unit)
    slots = formation.slots if (formation := table.groups.get(unit)) else {}
    ahead = {each: (-round(x, 1), abs(y)) for each, (x, y) in slots.items()}
    return min(members, key=lambda each: ahead.get(each.id, (0, 0)))


class Controls:
    live = True  # False in a replay, where no order can be given

    def __init__(self, shell: Shell, session: Session) -> None:
        self.shell, self.session = shell, session
        self.camera = Camera(session.battle.scenario.size_cm)
        self.inspected: str | None = None  # whose card is shown
        self.tape: tuple[Point, Point] | None = None
        self.restage()

    def restage(self) -> None:
        battle = self.session.battle
        self.stage = Stage.after(battle.scenario, battle.steps, self.session.takebacks)
        self._reset()

    def _reset(self) -> None:
        self.mode: Mode = "move"
        self.weapon: Weapon | None = None
        self.via: Outline = ()  # the way to the last waypoint
        self.draft: Draft | None = None  # an order that is being put together
        self.answer: Draft | None = None  # the same, for a question that cannot be called off
        self._chosen: str | None = None  # who to deploy, or the member who acts or steps alone
        self._pointing: tuple[object, Pointing | GroupPointing] | None = None
        self._navigator: tuple[str, Navigator] | None = None
        self._appraised: dict[orders.Action, Intent] = {}
        self._at_hand: tuple[str, list[Option]] | None = None
        self._arrived = False

    def update(self, seconds: float) -> bool:
        if self.stage.language != language():
            self.restage()
        speed, lively = self.shell.settings.animation_speed, self.stage.busy or self.stage.effects
        if speed:
            self.stage.update(seconds * speed)
        else:
            self.stage.skip()
        if not (self._arrived or self.stage.busy):
            self._arrived = True
            if decision := self.decision:
                self.inspect(self.acting.id if self.acting else decision.actor or decision.units[0])
            return True
        return bool(lively)

    @property
    def table(self) -> Table:
        return self.stage.table

    @property
    def decision(self) -> Decision | None:
        """None while events are still being played out."""
        return None if self.stage.busy else self.session.battle.pending

    @property
    def unit(self) -> str | None:
        """The miniature or the whole group that a click on the table would place or move."""
        decision, table = self.decision, self.table
        if decision is None or self._chosen or decision.kind not in ("act", "deploy"):
            return self._chosen if decision else None
        unit = decision.units[0]
        if decision.kind == "deploy" or table.way == "energy" or not table.squad(unit):
            return unit
        able = [each for each in table.standing(unit) if not has_finished(table, each.id)]
        latest = table.actors[-1:]
        return min(
            able or table.standing(unit), key=lambda e: (not e.energy, e.id not in latest)
        ).id

    @property
    def group(self) -> Group | None:
        return self.table.groups.get(self.unit or "")

    @property
    def commanded(self) -> Miniature | None:
        """That miniature, or the one who stands for that group."""
        return lead(self.table, self.unit) if self.unit else None

    @property
    def acting(self) -> Miniature | None:
        """The same, while its player is choosing an action."""
        return self.commanded if self.decision and self.decision.kind == "act" else None

    @property
    def pointing(self) -> Pointing | GroupPointing | None:
        key = (self.unit, self.mode, self.weapon, self.via)
        if self.unit and (self._pointing is None or self._pointing[0] != key):
            self._pointing = (key, self._new_pointing(self.unit))
        return self._pointing[1] if self.unit and self._pointing else None

    def _new_pointing(self, unit: str) -> Pointing | GroupPointing:
        if group := self.group:
            kind = FormationPointing if group.figure else SquadPointing
            return kind(self.session, group, self.mode, self.weapon)
        if self._navigator is None or self._navigator[0] != unit:
            self._navigator = (unit, Navigator(self.table, self.table[unit]))
        navigator, miniature = self._navigator[1], self.table[unit]
        return Pointing(self.session, navigator, miniature, self.mode, self.weapon, self.via)

    def appraise(self, order: orders.Action) -> Intent:
        if order not in self._appraised:
            self._appraised[order] = appraise(self.session, order)
        return self._appraised[order]

    def miniature_at(self, point: Point) -> Miniature | None:
        slack = 3 / self.camera.view.scale
        near = [e for e in self.table if e.on_table and math.dist(e.at, point) <= e.radius + slack]
        near = near or [
            each
            for each in self.table
            if each.active
            and math.dist(each.at, point) <= each.radius * _BETWEEN_BASES
            and self.table.formation(each.id)
        ]
        return min(near, key=lambda e: (not e.active, math.dist(e.at, point)), default=None)

    def why(self, refusal: Refused) -> str:
        return f"{say(refusal.why, self.table.scenario)} ({refusal.rule})"

    def choose(self, unit: str | None) -> None:
        """None goes back to the whole squad."""
        self._chosen, self.via, self.draft = unit, (), None
        if self.acting:
            self.mode, self.weapon = "move", None
        self.inspect(unit or self.unit or self.inspected or "")

    def inspect(self, unit: str) -> None:
        shown = lead(self.table, unit)
        self.inspected = shown.id
        if shown.on_table:
            self.camera.reveal(shown.at)

    def start(self, draft: Draft) -> None:
        self.draft, self.tape = draft, None

    def weapons(self, mode: Mode) -> list[Weapon]:
        members = self.table.standing(self.unit) if self.acting and self.unit else []
        held = {w.id: w for each in members for w, _ in usable(self.table, each)}
        kind = [weapon for weapon in held.values() if weapon.ranged == (mode == "shoot")]
        return sorted(kind, key=lambda weapon: weapon.id == BARE_HANDS)

    def set_mode(self, mode: Mode, weapon: Weapon | None = None) -> None:
        """Choosing an attack again takes up the next weapon."""
        if weapon is None and mode in ("shoot", "fight", "charge"):
            weapons = self.weapons(mode)
            if not weapons:
                return
            again = mode == self.mode and self.weapon in weapons
            weapon = weapons[
                (weapons.index(self.weapon) + 1) % len(weapons) if again and self.weapon else 0
            ]
        self.mode = "move" if mode == self.mode == "measure" else mode
        self.weapon, self.draft, self.tape = weapon, None, None
        if mode in ("shoot", "charge"):
            self.via = ()
        if self.acting:
            self.inspected = self.acting.id

    def cancel(self) -> bool:
        """Drop the latest choice. False if there was none."""
        if self.draft:
            self.draft = None
        elif self.via:
            self.via = ()
        elif self.mode != "move":
            self.set_mode("move")
        elif self._chosen and self.decision and self.decision.kind != "deploy":
            self.choose(None)
        elif self.acting and self.inspected != self.acting.id:
            self.inspected = self.acting.id
        else:
            return False
        return True

    def offer(self, deeds: Sequence[orders.Action], at: Spot, anchor: str) -> None:
        self.shell.open(Popup(self.shell, at, anchor, [self.option(deed) for deed in deeds]))

    def deeds_at_hand(self) -> list[Option]:
        """For a group, what any of it could do; each thing is listed once, for one who can."""
        if not (self.acting and self.unit):
            return []
        if self._at_hand is None or self._at_hand[0] != self.unit:
            found: dict[str, Option] = {}
            for member in self.table.standing(self.unit):
                for deed in deeds_at_hand(self.table, member):
                    label = deed_name(deed, self.table)[0]
                    if label not in found or found[label].action is None:
                        found[label] = self.option(deed)
            self._at_hand = (self.unit, list(found.values()))
        return list(self._at_hand[1])

    def option(self, deed: orders.Action) -> Option:
        intent, (label, icon) = self.appraise(deed), deed_name(deed, self.table)
        if intent.refusal:
            return Option(f"deed:{deed}", label, None, icon, self.why(intent.refusal))
        facts = [tr("{cost} ENE", cost=intent.energy)]
        facts += [check_summary(check, self.table) for check in intent.checks]
        return Option(f"deed:{deed}", label, partial(self.give, deed), icon, " · ".join(facts))

    def give(self, order: orders.Order) -> None:
        mode, weapon, unit, acting = self.mode, self.weapon, self.unit, self.table.acting
        try:
            self._play(self.session.give(order))
        except Refused as refused:
            self.shell.open(Message(self.shell, tr("Not allowed"), self.why(refused)))
            return
        pending, table = self.session.battle.pending, self.session.battle.table
        if not (unit and pending and pending.kind == "act" and table.acting == acting):
            return
        # The same member stays in command, and the weapon in hand, while there is ENE for more.
        left = [each for each in table.standing(unit) if each.energy or each.id in table.free_steps]
        if (
            left
            and table.squad(unit)
            and unit not in table.groups
            and getattr(order, "unit", unit) == unit
        ):
            self._chosen = unit
        armed = weapon and any(
            each.energy >= weapon.energy and weapon in [held for held, _ in usable(table, each)]
            for each in left
        )
        if armed and mode != "charge":
            self.mode, self.weapon = mode, weapon

    def deploy_for(self, side: str) -> None:
        self._play(self.session.deploy_for(side))

    def set_standing(self, units: Sequence[str], order: StandingOrder) -> None:
        arrived, steps = self._arrived, self.session.set_standing(units, order)
        self._play(steps)
        self._arrived = arrived and not steps  # if nothing happened, the same card stays up

    def _play(self, steps: list[Step]) -> None:
        self.stage.play(steps, len(self.session.battle.steps) - len(steps))
        self._reset()

    def undo_refusal(self) -> Refused | None:
        try:
            self.session.battle.steps_after_undo()
        except Refused as refused:
            return refused
        return None

    def undo(self) -> None:
        refusal = self.undo_refusal()
        if refusal is None:
            self._take_back(agreed=False)
        elif len(self.session.battle.steps) > 1:
            text = (
                say(refusal.why)
                + " "
                + tr(
                    "If every player agrees, the whole action can still be taken back. "
                    "The log will say so, and the same dice will come up again."
                )
            )
            if self.session.by_file:
                text = f"{say(refusal.why)} {by_file_take_back()}"
            agree = Option("agree", tr("We agree"), partial(self._take_back, agreed=True))
            self.shell.open(Message(self.shell, tr("Take it back?"), text, agree))

    def _take_back(self, agreed: bool) -> None:
        self.session.undo(agreed)
        self.restage()
