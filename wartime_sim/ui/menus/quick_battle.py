"""Two armies, a mission and a generated table, on one page."""

import random
from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim import bots
from wartime_sim.armies.army import is_army, load_army
from wartime_sim.armies.points import points_note
from wartime_sim.armies.quick import battlefield, missions, quick_battle
from wartime_sim.draw.palette import DIM, HARM
from wartime_sim.editor.document import Document
from wartime_sim.editor.generator import Setting
from wartime_sim.editor.tree import Tree, put
from wartime_sim.editor.view import View
from wartime_sim.play.session import Session
from wartime_sim.text.language import local, say, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.menus.page import Page
from wartime_sim.ui.menus.quick_battle_armies import ArmyCard
from wartime_sim.ui.menus.quick_battle_preview import TablePreview
from wartime_sim.ui.menus.quick_battle_rules import HouseRulesDialog, RulesDesk, changed_rules
from wartime_sim.ui.menus.seats import Seats
from wartime_sim.ui.shell import Shell

_CARD = 290
_LIMITS = (50, 75, 100, 125, 150, 175, 200, 250, 300, 400, 500, 750, 1000, None)
_USUAL_LIMIT = 250
_FIRST_ARMY = "rifle-platoon"
_FIRST_ENEMY = {"modern": "flying-column", "fantasy": "barrow-host"}


class QuickBattle(Page):
    def __init__(self, shell: Shell, army: Path | None = None) -> None:
        super().__init__(shell)
        self._limit: int | None = _USUAL_LIMIT
        first = load_army(_FIRST_ARMY)
        second = load_army(_FIRST_ENEMY[first.setting])
        self._cards = [
            ArmyCard(shell, "blue", first, lambda: self._limit),
            ArmyCard(shell, "orange", second, lambda: self._limit),
        ]
        self._brought = army  # opened once this page is up, so that a message lies over it
        self._mission = next(iter(missions()))
        self._setting: Setting | None = None  # until it is touched, the first army's
        self._seed = random.randrange(10**6)
        self._rules = RulesDesk(shell, missions()[self._mission].tree)
        self._deploy = True
        self._seats: Seats = {"orange": bots.DEFAULT}
        self._preview = TablePreview()

    def takes_file(self, path: Path) -> bool:
        """An army that is dropped here takes the side under the mouse, or else the first."""
        if not is_army(path):
            return False
        hot = self.shell.hot
        self._cards[bool(hot and hot.id.startswith("orange:"))].open(path)
        return True

    def update(self, seconds: float) -> bool:
        if self._brought:
            path, self._brought = self._brought, None
            self._bring(path)
            return True
        return self._preview.update()

    def _bring(self, path: Path) -> None:
        """Whole, and against an enemy of its own kind."""
        self._cards[0].open(path)
        army = self._cards[0].force.army
        self._cards[1].take(load_army(_FIRST_ENEMY[army.setting]))
        self._set_limit(next(each for each in _LIMITS if each is None or each >= army.points))

    def _set_limit(self, limit: int | None) -> None:
        self._limit = limit
        for card in self._cards:
            card.take(card.force.army)

    @property
    def _landscape(self) -> Setting:
        return self._setting or self._cards[0].force.army.setting

    @property
    def _field(self) -> View:
        return battlefield(self._mission, self._landscape, self._seed)

    def _tree(self) -> Tree:
        chosen = self._rules.tree
        field = put(self._field.tree, ("rounds",), chosen.get("rounds"))
        return quick_battle(field, [each.force for each in self._cards], chosen.get("rules"))

    def _hindrance(self) -> str:
        if any(not each.force.points for each in self._cards):
            return tr("Each side needs at least one unit.")
        if any(each.excess for each in self._cards):
            return tr("Leave a unit out, or raise the limit.")
        return ""

    def _start(self) -> None:
        view = View(self._tree())
        if errors := [e.problem for e in view.all_problems() if not e.problem.warning]:
            causes = "\n".join(say(each.cause, view.scenario) for each in errors)
            mend = Option("edit", tr("Open it in the editor"), self._edit)
            self.shell.open(Message(self.shell, tr("This battle cannot start"), causes, mend))
            return
        session = Session.start(view.scenario, bots=self._seats)
        for side in view.scenario.sides if self._deploy else ():
            if side.id not in self._seats:  # a bot deploys its own way
                session.deploy_for(side.id)
        self.shell.show(self.shell.screens[0])
        self.shell.open(BattleScreen(self.shell, session))

    def _edit(self) -> None:
        from wartime_sim.ui.editor.screen import EditorScreen  # late: it leads back here

        self.shell.show(self.shell.screens[0], EditorScreen(self.shell, Document.of(self._tree())))

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("Quick battle"), points_note())
        self._draw_limit(canvas, FRect(room.right - 190, 32, 190, 40))
        for number, card in enumerate(self._cards):
            place = FRect(room.left + number * (_CARD + 8), room.top, _CARD, room.height)
            cautions = card.cautions(self._cards[1 - number].force, self._field.scenario.scoring)
            card.draw(canvas, place, self._seats, cautions)
        left = room.left + 2 * (_CARD + 8)
        panel = FRect(left, room.top, room.right - left, room.height)
        widgets.panel(canvas, "table", panel)
        inside = panel.inflate(-24, -20)
        self._draw_buttons(canvas, FRect(inside.left, inside.bottom - 78, inside.width, 78))
        self._draw_table(canvas, FRect(inside.topleft, (inside.width, inside.height - 84)))

    def _draw_limit(self, canvas: Canvas, rect: FRect) -> None:
        at = _LIMITS.index(self._limit)
        less, more = (
            partial(self._set_limit, _LIMITS[each]) if 0 <= each < len(_LIMITS) else None
            for each in (at - 1, at + 1)
        )
        label = tr("Points for each side")
        canvas.text(label, (rect.left - 14, rect.centery), 14, DIM, anchor="midright")
        widgets.stepper(canvas, "limit", rect, str(self._limit or tr("No limit")), less, more)

    def _draw_table(self, canvas: Canvas, rect: FRect) -> None:
        names = [(key, local(e.scenario.name, e.scenario)) for key, e in missions().items()]
        row = FRect(rect.topleft, (rect.width, 36))
        widgets.choice(
            canvas, "mission", row, names, self._mission, partial(setattr, self, "_mission")
        )
        scenario = self._field.scenario
        briefing = local(scenario.briefing, scenario)
        canvas.paragraph(briefing, (rect.left + 2, row.bottom + 8), rect.width - 4, 13)
        top = row.bottom + 64
        picture = FRect(rect.left, top, rect.width, rect.bottom - top - 42)
        self._preview.draw(canvas, picture, self._field.table)
        settings: list[tuple[Setting, str]] = [("modern", tr("Modern")), ("fantasy", tr("Fantasy"))]
        left, right = widgets.columns(FRect(rect.left, rect.bottom - 34, rect.width, 34), 2)
        widgets.choice(
            canvas, "setting", left, settings, self._landscape, partial(setattr, self, "_setting")
        )
        another = partial(setattr, self, "_seed", self._seed + 1)
        widgets.button(canvas, "another", right, tr("Another table"), another, icon="dice")

    def _draw_buttons(self, canvas: Canvas, rect: FRect) -> None:
        canvas.rule(rect.left, rect.top, rect.width)
        hindrance = self._hindrance()
        rules, edit, start = widgets.columns(FRect(rect.left, rect.bottom - 46, rect.width, 46), 3)
        widgets.switch(
            canvas, "deploy", FRect(start.left + 4, rect.top + 3, start.width - 6, 28),
            tr("Deploy for me"), self._deploy, partial(setattr, self, "_deploy", not self._deploy),
        )  # fmt: skip
        canvas.text(hindrance, (rect.left, rect.top + 17), 13, HARM, fit=start.left - rect.left - 8)
        scenario = self._rules.view.scenario
        changed = len(changed_rules(scenario.rules))
        note = trn("{n} round", "{n} rounds", scenario.rounds)
        if changed:
            note += " · " + trn("{n} change", "{n} changes", changed)
        widgets.button(
            canvas, "house-rules", rules, tr("House rules"),
            lambda: self.shell.open(HouseRulesDialog(self.shell, self._rules)),
            icon="gear", note=note,
        )  # fmt: skip
        widgets.button(
            canvas, "to-editor", edit, tr("Open in the editor"), self._edit, icon="pencil"
        )
        widgets.button(
            canvas, "start", start, tr("Start"), None if hindrance else self._start, icon="play",
            style="main", size=16, tip=hindrance,
        )  # fmt: skip
