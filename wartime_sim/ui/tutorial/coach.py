"""The controls in a lesson: they take the order that is asked for, and turn down any other."""

import math

from msgspec.structs import replace

from wartime_sim.model import orders
from wartime_sim.model.measures import Point, angle_between
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS
from wartime_sim.text.language import language
from wartime_sim.ui.battle.controls import Controls, lead
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.prompt import Draft
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.tutorial.course import course
from wartime_sim.ui.tutorial.lesson import Facts, Give, Lesson, PointAt, Step, Task, Zoom
from wartime_sim.ui.tutorial.sparring import PUPIL, Sparring

_DWELL = 0.6  # seconds, so that a pointer on its way elsewhere ends no step
_FACING_SLACK = 50  # degrees


class Coach(Controls):
    def __init__(self, shell: Shell, number: int) -> None:
        self.number = number  # of the lesson, from 0
        self._course = (language(), course())
        self._sparring = Sparring(self.lesson)
        super().__init__(shell, self._sparring)
        self._begun: list[tuple[int, Facts]] = []  # for each step so far, the battle's steps then
        self._worded = ("", "")  # a language, and the step's text in it
        self._begin_step()

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        if self._course[0] != language():
            self._course = (language(), course())
        return self._course[1]

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.number]

    @property
    def index(self) -> int:
        return len(self._begun) - 1

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def task(self) -> Task | None:
        """What is still to be done."""
        return None if self.done else self.step.task

    @property
    def text(self) -> str:
        if self._worded[0] != language():
            self._worded = (language(), self.step.text(self._begun[-1][1]))
        return self._worded[1]

    def _begin_step(self) -> None:
        battle, since = self.session.battle, self._begun[-1][0] if self._begun else 0
        self._begun.append((len(battle.steps), Facts(battle.state, battle.steps[since:])))
        self._present()
        done = self.shell.settings.lessons_done
        if self.step.task is None and self.lesson.id not in done:
            self.shell.change(lessons_done=(*done, self.lesson.id))

    def _present(self) -> None:
        self.done = False  # the next step waits for the animation
        self.corrected = False  # something else has been tried
        self.age = 0.0  # seconds since the coach last pointed
        self._pointed = 0.0
        self._worded = ("", "")
        self._plain = Controls(self.shell, self.session)  # with nothing chosen and nobody coached
        if self.step.shows:  # it may be on the pupil's card
            self.inspected = next(each.id for each in self.table if each.side == PUPIL)
        self._show_target()

    def _show_target(self) -> None:
        target = self.target
        room = self.camera.viewport.scale_by(0.85)
        if target and not room.collidepoint(self.camera.view.to_screen(target)):
            self.camera.fit()

    @property
    def target(self) -> Point | None:
        on = self.task.on if isinstance(self.task, Give | PointAt) else None
        return lead(self.table, on).at if isinstance(on, str) else on

    @property
    def point(self) -> Point:
        """Anywhere in a ring is its middle, so each step begins on the table it was written for."""
        point, ring = super().point, self.ring
        if ring is None or self.mode == "measure":
            return point
        return ring[0] if math.dist(point, ring[0]) <= ring[1] + 0.5 else point

    @property
    def ring(self) -> tuple[Point, float] | None:
        """The middle and the radius of the ground that is marked."""
        task = self.task
        if isinstance(task, Give) and isinstance(task.on, tuple):
            return task.on, task.radius_cm
        return None

    def pressed(self, intent: Intent | None) -> None:
        """A click on what is marked always works, whatever was chosen before it."""
        if not isinstance(self.task, Give) or self.draft or self.mode == "measure":
            return
        on, under = self.task.on, self.miniature_at(self.point)
        dud = under and self.table.unit_of(under.id) == on and not (intent and intent.order)
        if dud or self.point == on:
            self._reset()

    def watch(self, seconds: float, intent: Intent | None) -> bool:
        """Go on if the task is done. True if anything has changed."""
        self.age += seconds
        match self.task:
            case Zoom(closer):
                self.done = closer == self._zoomed
            case PointAt(on) if intent and intent.about == on:
                speed = self.shell.settings.animation_speed
                self._pointed += seconds * speed
                self.done = self._pointed >= _DWELL or not speed
            case PointAt():
                self._pointed = 0
        if self.done and not self.stage.busy:
            self._begin_step()
            return True
        return self._pointed > 0

    @property
    def _zoomed(self) -> bool:
        scale, sides = self.camera.view.scale, self.table.scenario.size_cm
        return any(
            cm * scale > px + 1 for cm, px in zip(sides, self.camera.viewport.size, strict=True)
        )

    def do_it(self) -> None:
        """For a player who would rather watch, or skip the step."""
        match self.task:
            case Zoom(closer):
                self.camera.zoom(2) if closer else self.camera.fit()
            case PointAt():
                self.done = True
            case Give() as task if order := self._wanted(task):
                self._carry_out(order)

    def _wanted(self, task: Give) -> orders.Order | None:
        intent = self._plain_click(task.on) if task.on and not task.order else None
        return intent.order if intent else task.order

    def _plain_click(self, on: str | Point) -> Intent | None:
        if (pointing := self._plain.pointing) is None:
            return None
        if isinstance(on, str):
            return pointing.intent(lead(self.table, on).at, lead(self.table, on))
        return pointing.intent(on, None)

    @property
    def explained(self) -> Intent | None:
        """The card of whoever the previous step had the player point at."""
        before = self.lesson.steps[self.index - 1].task if self.index else None
        if isinstance(before, PointAt) and not self.done and self.mode != "measure":
            return self._plain_click(before.on)
        return None

    def _taken_for(self, order: orders.Order | None) -> orders.Order | None:
        """The order to carry out in its place, or None if it is not what was asked for."""
        wanted = self._wanted(self.task) if isinstance(self.task, Give) else None
        if isinstance(order, orders.Face) and isinstance(wanted, orders.Face):
            return order if angle_between(order.facing, wanted.facing) <= _FACING_SLACK else None
        return wanted if order and wanted and _gist(order) == _gist(wanted) else None

    def give(self, order: orders.Order) -> None:
        task = self.task
        if wanted := self._taken_for(order):
            self._carry_out(wanted)
        elif isinstance(task, PointAt) and getattr(order, "target", None) == task.on:
            self.done = True  # to click it is to have pointed at it
        else:
            self.turn_down()

    def _carry_out(self, order: orders.Order) -> None:
        self._give(order)
        self.done = len(self.session.battle.steps) > self._begun[-1][0]

    def start(self, draft: Draft) -> None:
        if draft.shown and self._taken_for(draft.shown.order):
            super().start(draft)
        else:
            self.turn_down()

    def turn_down(self) -> None:
        """Whatever was chosen on the way is dropped too, so that the right click now works."""
        self._reset()
        self.corrected, self.age = not self.done, 0
        self._show_target()

    def toggle_queue(self) -> None:
        self.turn_down()

    def back(self) -> None:
        self._return_to(self.index if self.done else self.index - 1)

    def undo_refusal(self) -> Refused | None:
        """The dice are set, so they are no bar."""
        return self.session.undo_refusal(agreed=True)

    def undo(self) -> None:
        given = len(self.session.battle.steps)
        earlier = [index for index, (steps, _) in enumerate(self._begun) if steps < given]
        if earlier:
            self._return_to(earlier[-1])

    def _return_to(self, index: int) -> None:
        if isinstance(self.lesson.steps[index].task, Zoom):  # zooming out needs zooming in first
            index = 0
            self.camera.fit()
        del self._begun[index + 1 :]
        self._sparring.rewind(self._begun[index][0])
        self.restage()
        self._present()


def _gist(order: orders.Order) -> object:
    """Without what a slip of the hand adds, or choosing the weapon first."""
    match order:
        case orders.Move():
            return replace(order, facing=None)
        case orders.Attack() | orders.Charge() if order.weapon != BARE_HANDS:
            return replace(order, weapon=None)
        case orders.Together():
            return [_gist(each) for each in order.orders]
        case orders.March(unit, legs):
            return (unit, [distance for distance, _ in legs])
        case orders.SpendFortune():
            return orders.SpendFortune()
    return order
