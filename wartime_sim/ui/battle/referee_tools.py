"""TAB-1: what the referee's pointer does on the table."""

from collections.abc import Callable

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.profiles import Level
from wartime_sim.model.scenario import Placement
from wartime_sim.model.table import Miniature, new_miniature
from wartime_sim.rules import referee
from wartime_sim.rules.formations import poses
from wartime_sim.rules.spots import settled
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui.battle.command import refusal_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.prompt import Draft

Give = Callable[[orders.Refereeing], None]


class Tool(Draft):
    def __init__(self, controls: Controls) -> None:
        self.controls = controls

    def prompt(self) -> None:
        """The referee's bar says what to do."""

    def advice(self) -> str:
        raise NotImplementedError

    def let_go(self) -> bool:
        """False if nothing was held."""
        self.shown = None
        return False

    def offer(self, unit: str | None, note: str) -> None:
        self.shown = None
        if unit:
            name = terms.unit_name(unit, self.controls.table)
            self.shown = Intent(name, about=unit, notes=[(note, "dim")])


class Pick(Tool):
    """Choosing whose figures to set."""

    def __init__(self, controls: Controls, choose: Callable[[str], object]) -> None:
        super().__init__(controls)
        self._choose = choose

    def advice(self) -> str:
        return tr("Click a miniature to set its wounds, ENE, FOR, balance or status.")

    def point(self, point: Point, under: Miniature | None) -> None:
        self.offer(under.id if under else None, tr("Click to set its state."))

    def click(self, point: Point, under: Miniature | None) -> None:
        if under:
            self.shown = None
            self._choose(under.id)


class Placing(Tool):
    """A ghost follows the pointer. A click sets it down, and a drag gives it a facing."""

    def __init__(self, controls: Controls, give: Give) -> None:
        super().__init__(controls)
        self.give = give
        self.facing = 0.0
        self._at: Point | None = None

    def judged(self, at: Point) -> Intent:
        raise NotImplementedError

    def show(self, at: Point | None) -> None:
        self._at, self.shown = at, self.judged(at) if at else None

    def turn(self, degrees: float) -> None:
        self.facing = (self.facing + degrees) % 360
        self.show(self._at)

    def point(self, point: Point, under: Miniature | None) -> None:
        self.show(point)

    def drag(self, start: Point, point: Point) -> None:
        self.facing = bearing(start, point)
        self.show(start)

    def click(self, point: Point, under: Miniature | None) -> None:
        self.show(point)
        self.drop(point, under)

    def drop(self, point: Point, under: Miniature | None) -> None:
        if self.shown and isinstance(order := self.shown.order, orders.Refereeing):
            self.give(order)


class Carry(Placing):
    def __init__(self, controls: Controls, give: Give) -> None:
        super().__init__(controls, give)
        self.held: str | None = None
        self.level: Level = 1
        self._dragged_off = False  # picked up by the drag that is under way

    def advice(self) -> str:
        if self.held:
            return tr("Click to set it down, or drag to set its facing.")
        return tr("Click or drag any miniature or formation to move it.")

    def let_go(self) -> bool:
        held, self.held, self.picked = self.held, None, ()
        self._dragged_off = False
        self.show(None)
        return held is not None

    def set_level(self, level: Level) -> None:
        self.level = level
        self.show(self._at)

    def _whole(self, under: Miniature) -> str:
        formation = self.controls.table.formation(under.id)
        return formation.id if formation and under.active else under.id

    def _pick_up(self, under: Miniature) -> None:
        self.held = self._whole(under)
        self.picked, self.level = (self.held,), under.level
        self.facing = self.controls.table.unit(self.held).facing
        self.controls.inspected = under.id

    def judged(self, at: Point) -> Intent:
        table, held = self.controls.table, self.held or ""
        intent = Intent(tr("Put {name} here", name=terms.unit_name(held, table)))
        if formation := table.groups.get(held):
            order = orders.RefereePlace(held, at, self.facing)
            moved = ev.Marched(held, (at,), self.facing, poses(formation, at, self.facing))
            intent.unit, intent.after = held, fold(table, [moved])
        else:
            order = orders.RefereePlace(held, at, self.facing, self.level)
            there = settled(table, table[held], at)
            intent.ghosts = (
                replace(table[held], at=there, facing=self.facing, level=self.level, aboard=None),
            )
        return _ruled(intent, order, lambda: referee.place(table, order))

    def point(self, point: Point, under: Miniature | None) -> None:
        self._dragged_off = False
        if self.held:
            self.show(point)
        else:
            self.offer(self._whole(under) if under else None, tr("Click to pick it up."))

    def drag(self, start: Point, point: Point) -> None:
        if not self.held and (under := self.controls.miniature_at(start)):
            self._pick_up(under)
            self._dragged_off = True
        if self._dragged_off:
            self.show(point)
        elif self.held:
            super().drag(start, point)

    def click(self, point: Point, under: Miniature | None) -> None:
        if self.held:
            super().click(point, under)
        elif under:
            self._pick_up(under)
            self.show(point)


class Add(Placing):
    def __init__(self, controls: Controls, give: Give, profile: str, side: str) -> None:
        super().__init__(controls, give)
        self.profile, self.side = profile, side
        self.facing = next((each.facing for each in controls.table if each.side == side), 0)

    def advice(self) -> str:
        return tr("Click to set it down, or drag to set its facing.")

    def judged(self, at: Point) -> Intent:
        table = self.controls.table
        name = table.scenario.profiles[self.profile].name
        placement = Placement(
            id="", name=name, side=self.side, profile=self.profile, at=at, facing=self.facing
        )
        intent = Intent(
            tr("Put {name} here", name=local(name, table.scenario)),
            ghosts=(new_miniature(table.scenario, placement),),
        )
        order = orders.RefereeAdd(self.profile, self.side, at, self.facing)
        return _ruled(intent, order, lambda: referee.add(table, order))


def _ruled(intent: Intent, order: orders.Refereeing, rule: Callable[[], object]) -> Intent:
    intent.refusal = refusal_of(rule)
    intent.order = None if intent.refusal else order
    return intent
