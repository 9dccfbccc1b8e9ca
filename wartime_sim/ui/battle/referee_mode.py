"""TAB-1: the mode in which the pointer is the referee's hand."""

from functools import partial

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.referee_dialogs import AddDialog, RollDialog, SetDialog
from wartime_sim.ui.battle.referee_tools import Add, Carry, Pick, Tool
from wartime_sim.ui.dialogs import Message, Option


class RefereeMode:
    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self.tool: Tool | None = None  # None while the mode is off
        steps = controls.session.battle.steps
        self._agreed = any(isinstance(step.order, orders.Refereeing) for step in steps)
        self._roll = orders.RefereeRoll()
        self._side: str | None = None  # that was last added to

    @property
    def why_not(self) -> str:
        battle = self.controls.session.battle
        if battle.result:
            return tr("The battle is over")
        return "" if battle.steps[-1].settled else tr("The referee waits until the action is over.")

    @property
    def rolled(self) -> ev.DiceRolled | None:
        """The free roll, if that was the last thing done."""
        events = self.controls.session.battle.steps[-1].events
        free = (e for e in events if isinstance(e, ev.DiceRolled) and e.purpose == "free")
        return next(free, None)

    def toggle(self) -> None:
        shell, title = self.controls.shell, tr("The referee’s hand")
        if self.tool:
            self.tool = self.controls.draft = None
            self.controls.refereeing = False
            self.controls.show_who_is_next()
        elif self.why_not:
            shell.open(Message(shell, title, self.why_not))
        elif self._agreed:
            self._enter()
        else:
            text = tr(
                "The referee can move, add or change any miniature, and roll any dice, at no cost. "
                "Use it to settle what the rules leave open, or to copy a real table. Every player "
                "should agree, and the log shows all that it does."
            )
            shell.open(Message(shell, title, text, Option("agree", tr("We agree"), self._enter)))

    def _enter(self) -> None:
        self._agreed = self.controls.refereeing = True
        self.controls.stage.close_tray()
        if self.controls.queue:
            self.controls.toggle_queue()
        self.carry()

    def _take_up(self, tool: Tool) -> None:
        self.tool = tool
        self.controls.set_mode("move")
        self.controls.via = ()
        self.keep_pointer()

    def keep_pointer(self) -> bool:
        """An order, an undo or a right click drops the draft. True if it was taken up again."""
        controls, tool = self.controls, self.tool
        if tool and controls.session.battle.result:
            self.tool = None
        elif (
            tool and controls.draft is not tool and controls.mode != "measure" and not self.why_not
        ):
            tool.let_go()
            controls.set_mode("move")
            controls.start(tool)
            return True
        return False

    def back(self) -> None:
        """Esc puts down the tape or what is held, and then leaves."""
        if self.controls.mode == "measure":
            self.controls.cancel()
        elif isinstance(self.tool, Add):
            self.carry()
        elif self.tool and not self.tool.let_go():
            self.toggle()

    def give(self, order: orders.Refereeing) -> None:
        if isinstance(order, orders.RefereeRoll):
            self._roll = order
        self.controls.give(order)
        self.keep_pointer()

    def carry(self) -> None:
        self._take_up(Carry(self.controls, self.give))

    def pick(self) -> None:
        self._take_up(Pick(self.controls, self.set_state))

    def set_state(self, unit: str) -> None:
        self.controls.inspected = unit
        self.controls.shell.open(SetDialog(self.controls, unit, self.give))

    def off_table(self) -> list[Option]:
        """Those who cannot be clicked, but could be brought back."""
        table = self.controls.table
        return [
            Option(
                f"gone:{each.id}",
                terms.unit_name(each.id, table),
                partial(self.set_state, each.id),
                note=terms.status_name(each.status),
            )
            for each in table
            if each.status in ("left", "removed") and each.side not in table.conceded
        ]

    def add(self) -> None:
        def chosen(profile: str, side: str) -> None:
            self._side = side
            self._take_up(Add(self.controls, self.give, profile, side))

        self.controls.shell.open(AddDialog(self.controls, self._side, chosen))

    def roll(self) -> None:
        self.controls.shell.open(RollDialog(self.controls, self._roll, self.give))

    def switch_dice(self) -> None:
        self.give(orders.RefereeDice(not self.controls.session.battle.table.real_dice))
