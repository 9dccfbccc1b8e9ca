"""What the player at the mouse has chosen so far, and the commands that the screen offers."""

import math
from collections.abc import Sequence
from functools import partial

from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.events import Step
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.standing import StandingOrder
from wartime_sim.model.table import Miniature, Table
from wartime_sim.play.session import Session
from wartime_sim.rules.routing import Navigator
from wartime_sim.rules.weapons import usable
from wartime_sim.text.language import language, say, tr
from wartime_sim.ui.battle.appraisal import appraise
from wartime_sim.ui.battle.check_rows import check_summary
from wartime_sim.ui.battle.deed_names import deed_name
from wartime_sim.ui.battle.intent import Intent, Mode
from wartime_sim.ui.battle.pointing import Pointing
from wartime_sim.ui.battle.stage import Stage
from wartime_sim.ui.camera import Camera
from wartime_sim.ui.canvas import Spot
from wartime_sim.ui.dialogs import Message, Option, Popup
from wartime_sim.ui.shell import Shell


class Controls:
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
        self.pinned: Intent | None = None  # a risky move that waits to be confirmed
        self._chosen: str | None = None  # who to deploy, or who steps out of turn
        self._pointing: tuple[object, Pointing] | None = None
        self._navigator: tuple[str, Navigator] | None = None
        self._appraised: dict[orders.Action, Intent] = {}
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
                first = self.table[decision.actor or decision.units[0]]
                self.inspected = first.id
                if first.on_table:
                    self.camera.reveal(first.at)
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
    def acting(self) -> Miniature | None:
        """The miniature whose player is choosing its next action."""
        decision = self.decision
        return self.table[decision.units[0]] if decision and decision.kind == "act" else None

    @property
    def commanded(self) -> Miniature | None:
        """The miniature that a click on the table would place or move."""
        decision = self.decision
        if decision and decision.kind in ("act", "deploy"):
            return self.table[self._chosen or decision.units[0]]
        return self.table[self._chosen] if decision and self._chosen else None

    @property
    def pointing(self) -> Pointing | None:
        unit = self.commanded
        if unit is None:
            return None
        if self._navigator is None or self._navigator[0] != unit.id:
            self._navigator = (unit.id, Navigator(self.table, unit))
        key = (unit.id, self.mode, self.weapon, self.via)
        if self._pointing is None or self._pointing[0] != key:
            made = Pointing(
                self.session, self._navigator[1], unit, self.mode, self.weapon, self.via
            )
            self._pointing = (key, made)
        return self._pointing[1]

    def appraise(self, order: orders.Action) -> Intent:
        if order not in self._appraised:
            self._appraised[order] = appraise(self.session, order)
        return self._appraised[order]

    def miniature_at(self, point: Point) -> Miniature | None:
        slack = 3 / self.camera.view.scale
        near = [e for e in self.table if e.on_table and math.dist(e.at, point) <= e.radius + slack]
        return min(near, key=lambda e: (not e.active, math.dist(e.at, point)), default=None)

    def why(self, refusal: Refused) -> str:
        return f"{say(refusal.why, self.table.scenario)} ({refusal.rule})"

    def choose(self, unit: str | None) -> None:
        self._chosen, self.inspected = unit, unit or self.inspected

    def inspect(self, unit: str) -> None:
        self.inspected = unit
        if self.table[unit].on_table:
            self.camera.reveal(self.table[unit].at)

    def weapons(self, mode: Mode) -> list[Weapon]:
        if self.acting is None:
            return []
        return [w for w, _ in usable(self.table, self.acting) if w.ranged == (mode == "shoot")]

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
        self.weapon, self.pinned, self.tape = weapon, None, None
        if mode in ("shoot", "charge"):
            self.via = ()
        if self.acting:
            self.inspected = self.acting.id

    def cancel(self) -> bool:
        """Drop the latest choice. False if there was none."""
        if self.pinned:
            self.pinned = None
        elif self.via:
            self.via = ()
        elif self.mode != "move":
            self.set_mode("move")
        elif self._chosen and self.decision and self.decision.kind == "react":
            self._chosen = None
        elif self.acting and self.inspected != self.acting.id:
            self.inspected = self.acting.id
        else:
            return False
        return True

    def commit(self, intent: Intent, at: Spot) -> None:
        if intent.choices:
            self.offer(intent.choices, at, "topleft")
        elif intent.order and intent.risky and self.shell.settings.warn_before_risk:
            self.pinned = intent
        elif intent.order:
            self.give(intent.order)

    def offer(self, deeds: Sequence[orders.Action], at: Spot, anchor: str) -> None:
        self.shell.open(Popup(self.shell, at, anchor, [self.option(deed) for deed in deeds]))

    def option(self, deed: orders.Action) -> Option:
        intent, (label, icon) = self.appraise(deed), deed_name(deed, self.table)
        if intent.refusal:
            return Option(f"deed:{deed}", label, None, icon, self.why(intent.refusal))
        facts = [tr("{cost} ENE", cost=intent.energy)]
        facts += [check_summary(check, self.table) for check in intent.checks]
        return Option(f"deed:{deed}", label, partial(self.give, deed), icon, " · ".join(facts))

    def give(self, order: orders.Order) -> None:
        mode, weapon = self.mode, self.weapon
        try:
            self._play(self.session.give(order))
        except Refused as refused:
            self.shell.open(Message(self.shell, tr("Not allowed"), self.why(refused)))
            return
        pending = self.session.battle.pending
        # The weapon stays in hand for a second attack, if there is ENE for one.
        if weapon and mode != "charge" and pending and pending.kind == "act":
            unit = self.session.battle.table[pending.units[0]]
            ready = weapon in [each for each, _ in usable(self.session.battle.table, unit)]
            if unit.id == getattr(order, "unit", None) and ready and unit.energy >= weapon.energy:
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
            agree = Option("agree", tr("We agree"), partial(self._take_back, agreed=True))
            self.shell.open(Message(self.shell, tr("Take it back?"), text, agree))

    def _take_back(self, agreed: bool) -> None:
        self.session.undo(agreed)
        self.restage()
