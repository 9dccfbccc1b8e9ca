"""What the player at the mouse has chosen so far, and the commands that the screen offers."""

from collections.abc import Sequence

from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.events import Step
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS, LEVELS, Level, Weapon
from wartime_sim.model.standing import StandingOrder
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.play.session import Session
from wartime_sim.rules.driving import steered
from wartime_sim.rules.squads import has_finished
from wartime_sim.rules.weapons import usable
from wartime_sim.text.citations import cite_refusal, written
from wartime_sim.text.language import language, tr
from wartime_sim.ui.battle.drive_pointing import DrivePointing
from wartime_sim.ui.battle.group_pointing import (
    CrewPointing,
    FormationPointing,
    GroupPointing,
    SquadPointing,
)
from wartime_sim.ui.battle.intent import Intent, Mode
from wartime_sim.ui.battle.outlook import Outlook, Queue
from wartime_sim.ui.battle.picking import picked
from wartime_sim.ui.battle.pointing import Pointing
from wartime_sim.ui.battle.prompt import Draft
from wartime_sim.ui.battle.spell_pointing import Readied, SpellPointing
from wartime_sim.ui.battle.stage import Stage
from wartime_sim.ui.battle.undoing import offer_undo
from wartime_sim.ui.camera import Camera
from wartime_sim.ui.dialogs import Message
from wartime_sim.ui.shell import Shell

AnyPointing = Pointing | GroupPointing | SpellPointing
_InHand = tuple[orders.Order, Mode, Weapon | None, str | None, str | None]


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
        self.levels: set[Level] = set(LEVELS)  # those that are shown
        self.refereeing = False
        self.paused = False  # the bots are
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
        self.readied: Readied | None = None  # the spell that a click would cast
        self.outlook = Outlook(self.session)
        self._pointing: tuple[object, AnyPointing] | None = None
        self._arrived = False
        self._in_hand: _InHand | None = None  # at the last order, while a bot answers it

    def update(self, seconds: float) -> bool:
        if self.stage.language != language():
            self.restage()
        speed, lively = self.shell.settings.animation_speed, self.stage.busy or self.stage.effects
        if speed:
            self.stage.update(seconds * speed)
            self.shell.speaker.accompany(self.stage.effects, self.shell.settings.volume)
        else:
            self.stage.skip()
        if not (self._arrived or self.stage.busy):
            self._arrived = True
            self.show_who_is_next()
            return True
        return bool(lively)

    def show_who_is_next(self) -> None:
        if not self.draft and (decision := self.decision):
            first = decision.actor or next(iter(decision.units), None)
            if shown := self.acting.id if self.acting else first:
                self.inspect(shown)

    @property
    def table(self) -> Table:
        return self.stage.table

    @property
    def decision(self) -> Decision | None:
        """None while events are still being played out, or it is a bot's."""
        return None if self.stage.busy or self.bot else self.session.battle.pending

    @property
    def bot(self) -> str | None:
        """The one that is to decide. Between actions it waits for the referee."""
        waits = self.refereeing and self.session.battle.steps[-1].settled
        return None if waits else self.session.bot_to_play

    @property
    def in_motion(self) -> bool:
        return self.stage.busy or bool(self.bot and not self.paused)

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
    def queue(self) -> Queue | None:
        return self.outlook if isinstance(self.outlook, Queue) else None

    @property
    def foreseen(self) -> Table:
        """The table, as any queued actions will leave it."""
        return self.queue.table if self.queue else self.table

    @property
    def pilot(self) -> Miniature | None:
        """Who would drive, if all that is commanded rides or flies high."""
        table = self.foreseen
        crew = table.standing(self.unit) if self.unit else []
        if not crew or not all(steered(table, each) for each in crew):
            return None
        return max(crew, key=lambda each: each.energy)

    @property
    def passenger(self) -> Miniature | None:
        """Who would get off next."""
        riders = [e for e in self.foreseen.standing(self.unit) if e.aboard] if self.unit else []
        return min(riders, key=lambda each: (not each.energy, each.spent), default=None)

    @property
    def pointing(self) -> AnyPointing | None:
        key = (self.unit, self.mode, self.weapon, self.via, self.readied, self.outlook)
        if self.unit and (self._pointing is None or self._pointing[0] != key):
            self._pointing = (key, self._new_pointing(self.unit))
        return self._pointing[1] if self.unit and self._pointing else None

    def _new_pointing(self, unit: str) -> AnyPointing:
        if self.readied:
            return SpellPointing(self.outlook, self.readied)
        group, pilot = self.group, self.passenger if self.mode == "alight" else self.pilot
        if pilot:
            driving = DrivePointing(self.outlook, pilot.id, self.mode, self.weapon)
            if group is None or self.mode in ("alight", "pivot"):
                return driving
            return CrewPointing(self.session, group, self.mode, self.weapon, driving)
        if group:
            kind = FormationPointing if group.figure else SquadPointing
            return kind(self.session, group, self.mode, self.weapon)
        return Pointing(self.outlook, unit, self.mode, self.weapon, self.via)

    def appraise(self, order: orders.Action) -> Intent:
        return self.outlook.recall(order)

    def shows(self, miniature: Miniature) -> bool:
        """Whoever is acting is shown whatever its level."""
        crew = self.table.members(self.table.acting) if self.table.acting else []
        return miniature.level in self.levels or any(miniature.id in (e.id, e.aboard) for e in crew)

    def toggle_level(self, level: Level) -> None:
        self.levels = self.levels ^ {level}

    @property
    def point(self) -> Point:
        """The place on the table that is being pointed at."""
        return self.camera.view.to_table(self.shell.pointer)

    def miniature_at(self, point: Point) -> Miniature | None:
        return picked(self.foreseen, point, self.camera.view.scale, self.levels)

    def why(self, refusal: Refused) -> str:
        return written(cite_refusal(refusal, self.table.scenario))

    def choose(self, unit: str | None) -> None:
        """None goes back to the whole squad."""
        self._chosen, self.via, self.draft = unit, (), None
        if self.acting:
            self.mode, self.weapon, self.readied = "move", None, None
        if self.queue:
            self.outlook = Outlook(self.session)
        self.inspect(unit or self.unit or self.inspected or "")

    def inspect(self, unit: str) -> None:
        shown = lead(self.table, unit)
        self.inspected = shown.id
        if shown.on_table:
            self.camera.reveal(shown.at)

    def start(self, draft: Draft) -> None:
        self.draft, self.tape = draft, None

    def weapons(self, mode: Mode) -> list[Weapon]:
        table = self.foreseen
        members = table.standing(self.unit) if self.acting and self.unit else []
        held = {w.id: w for each in members for w, _ in usable(table, each)}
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
        self.weapon, self.draft, self.tape, self.readied = weapon, None, None, None
        if mode in ("shoot", "charge"):
            self.via = ()
        if self.acting:
            self.inspected = self.acting.id

    def ready(self, spell: Readied) -> None:
        self.set_mode("cast")
        self.readied = spell

    def toggle_queue(self) -> None:
        unit = None if self.queue else self.unit
        self._look(Queue(self.session, unit) if unit else Outlook(self.session))

    def trim_queue(self, kept: int) -> None:
        if queue := self.queue:
            self._look(Queue(self.session, queue.unit, queue.lined[:kept]))

    def give_queue(self) -> None:
        if self.queue and (order := self.queue.order):
            self._give(order)

    def _look(self, outlook: Outlook) -> None:
        self.outlook, self.via = outlook, ()
        self.set_mode("move")

    def cancel(self) -> bool:
        """Drop the latest choice. False if there was none."""
        if self.draft:
            self.draft = None
        elif self.via:
            self.via = ()
        elif self.mode != "move":
            self.set_mode("move")
        elif self.queue:
            self.toggle_queue()
        elif self._chosen and self.decision and self.decision.kind != "deploy":
            self.choose(None)
        elif self.acting and self.inspected != self.acting.id:
            self.inspected = self.acting.id
        else:
            return False
        return True

    def give(self, order: orders.Order) -> None:
        """While there is a queue, an action joins it instead."""
        if (queue := self.queue) and isinstance(order, orders.Single):
            if queue.recall(order).order:
                self._look(Queue(self.session, queue.unit, (*queue.lined, order)))
        else:
            self._give(order)

    def _give(self, order: orders.Order) -> None:
        in_hand = (order, self.mode, self.weapon, self.unit, self.table.acting)
        try:
            self.play_steps(self.session.give(order))
        except Refused as refused:
            self.shell.open(Message(self.shell, tr("Not allowed"), self.why(refused)))
            return
        self._carry_on(in_hand)

    def give_for_bot(self, order: orders.Order) -> None:
        """Raises `Refused`."""
        in_hand = self._in_hand
        self.play_steps(self.session.give(order, by_bot=True))
        if in_hand:
            self._carry_on(in_hand)

    def _carry_on(self, in_hand: _InHand) -> None:
        order, mode, weapon, unit, acting = in_hand
        pending, table = self.session.battle.pending, self.session.battle.table
        if self.bot:
            own = acting and table.acting == acting and table.unit(acting).side
            self._in_hand = in_hand if own and own not in self.session.bots else None
            return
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
        if mode == "alight" and any(each.aboard for each in left):
            self.mode = mode  # for the rest of the squad
        armed = weapon and any(
            each.energy >= weapon.energy and weapon in [held for held, _ in usable(table, each)]
            for each in left
        )
        if armed and mode != "charge":
            self.mode, self.weapon = mode, weapon

    def deploy_for(self, side: str) -> None:
        self.play_steps(self.session.deploy_for(side))

    def set_standing(self, units: Sequence[str], order: StandingOrder) -> None:
        arrived, steps = self._arrived, self.session.set_standing(units, order)
        self.play_steps(steps)
        self._arrived = arrived and not steps  # if nothing happened, the same card stays up

    def play_steps(self, steps: list[Step]) -> None:
        self.stage.play(steps, len(self.session.battle.steps) - len(steps))
        self._reset()

    def undo_refusal(self) -> Refused | None:
        return self.session.undo_refusal()

    def undo(self) -> None:
        offer_undo(self.shell, self.session, self.restage)
