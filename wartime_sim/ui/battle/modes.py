"""The five buttons that say what a click on the table does, each greyed out with its rule."""

from functools import partial

from wartime_sim.model.phrase import Refused
from wartime_sim.rules import driving, weapons
from wartime_sim.rules.basics import contacts
from wartime_sim.rules.movement import require_free, step_price
from wartime_sim.rules.routing import walks
from wartime_sim.rules.together import require_pool
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui.battle.command import Command, cast_command, casts_in_bar, refusal_of
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Mode
from wartime_sim.ui.canvas import Spot

_ICONS = {"pivot": "turn", "alight": "disembark"}


class Modes:
    def __init__(self, controls: Controls, unit: str) -> None:
        self._controls, self._unit = controls, unit
        self._table = table = controls.foreseen
        self._members = members = table.standing(unit) or table.members(unit)
        self._in_ranks = table.formation(unit) is not None
        # A squad is free for as long as any of it is, and a formation only if all of it is.
        held = [each for each in members if each.id in contacts(table)]
        self._engaged = held[0] if held and (self._in_ranks or held == list(members)) else None
        self._payer = (min if self._in_ranks else max)(members, key=lambda each: each.energy)
        movers = [driving.steered(table, each) for each in members]
        self._steered = movers[0] if all(movers) else None

    def commands(self, spells_at: Spot) -> list[Command]:
        controls, mover = self._controls, self._steered
        cast = cast_command(controls, self._unit, spells_at) if casts_in_bar(controls) else None
        strike = tr("Move into contact, then strike. Click again for the next weapon.")
        return [
            self._move(),
            self._pivot() if mover and mover.transport else self._sneak(),
            cast or self._attack("shoot", tr("Shoot"), "S", tr("Click again for the next weapon.")),
            self._attack("fight", tr("Fight"), "F", strike),
            self._alight() if any(each.aboard for each in self._members) else self._charge(),
        ]

    def _mode(self, id: Mode, label: str, key: str, note: str, tip: str) -> Command:
        action = partial(self._controls.set_mode, id)
        command = Command(id, label, _ICONS.get(id, id), key, action, note, tip)
        return command._replace(style="main") if self._controls.mode == id else command

    def _barred(self, command: Command, note: str, refusal: Refused | None) -> Command:
        """Unchanged, if there is no refusal or an earlier one stands."""
        if refusal is None or command.action is None:
            return command
        tip = f"{command.tip}\n{self._controls.why(refusal)}"
        return command._replace(action=None, note=note, tip=tip)

    def _costing(self, command: Command, cost: int) -> Command:
        short = refusal_of(partial(require_pool, self._payer, cost))
        return self._barred(command, tr("Needs {cost} ENE", cost=cost), short)

    def _on_foot(self, command: Command) -> Command:
        """For what takes a free run over the ground."""
        if self._engaged:
            held = refusal_of(partial(require_free, self._table, self._engaged))
            return self._barred(command, tr("In melee"), held)
        if self._steered:
            high = Refused("MOV-5", "At level 3 it flies straight ahead, in full steps.")
            return self._barred(command, tr("Too high"), high)
        return command

    def _move(self) -> Command:
        table, mover = self._table, self._steered
        free = any(each.id in table.free_steps for each in self._members)
        note = tr("Break away") if self._engaged else tr("Pick a spot")
        note = tr("Free step") if self._unit in table.free_steps else note
        tip = tr("Click the ground to move, or an enemy to attack it.")
        command = self._mode("move", tr("Move"), "M", note, tip)
        if mover:
            tip = tr("Click the ground to go there, and drag to set the last turn.")
            command = command._replace(label=tr("Fly"), note=tr("Full steps"), tip=tip)
        if mover and mover.transport:
            left = trn("{n} step left", "{n} steps left", driving.steps_left(table, mover))
            command = command._replace(label=tr("Drive"), note=left, icon="drive")
        # From another mode it is also the way back.
        return command if free or self._controls.mode != "move" else self._costing(command, 1)

    def _sneak(self) -> Command:
        price = step_price(self._table, silent=True, reaction=False)
        tip = tr(
            "Move silently: with an AGI check, enemies within 1 K do not detect it unless "
            "they see it."
        )
        command = self._mode("sneak", tr("Sneak"), "N", tr("ENE ×{n}", n=price), tip)
        if self._in_ranks:
            block = Refused("FRM-7", "A formation moves only as a block.")
            command = self._barred(command, tr("In ranks"), block)
        return self._costing(self._on_foot(command), price)

    def _attack(self, id: Mode, label: str, key: str, tip: str) -> Command:
        controls, arms = self._controls, self._controls.weapons(id)
        command = self._mode(id, label, key, "", tip)
        if id != "shoot" and all(each.aboard for each in self._members):
            riding = Refused("MOV-10", "Riders neither strike nor are struck in melee.")
            return self._barred(command, tr("Aboard"), riding)
        if not arms:
            none = refusal_of(partial(weapons.ranged_weapon, self._table, self._payer))
            return self._barred(command, tr("No weapon"), none)
        weapon = controls.weapon if controls.mode == id and controls.weapon else arms[0]
        facts = tr("DAM {damage} · {cost} ENE", damage=weapon.damage, cost=weapon.energy)
        facts = facts.replace(" · ", "·") if weapon.damage > 9 else facts  # to fit its button
        name = local(weapon.name, self._table.scenario)
        command = command._replace(note=facts, tip=f"{name}\n{tip}")
        cheapest = min(each.energy for each in arms)
        if id == "shoot" and self._engaged:
            held = Refused("COM-4", "{name} is engaged and cannot shoot.", name=self._engaged.name)
            command = self._barred(command, tr("In melee"), held)
        elif id == "charge":
            command = self._on_foot(command)
        elif id == "fight" and 0 < self._payer.energy < cheapest and self._may_engage():
            return command._replace(note=tr("Engage only"))
        return self._costing(command, cheapest)

    def _may_engage(self) -> bool:
        return not self._engaged and any(map(walks, self._members))

    def _charge(self) -> Command:
        run = tr("A straight run of 4 steps or more into contact: +2 to hit and +2 damage.")
        if self._table.scenario.rules.charge_distance == "maximum":
            run = tr("A straight run of up to 4 steps into contact: +2 to hit and +2 damage.")
        return self._attack("charge", tr("Charge"), "C", run)

    def _paid(self, id: Mode, label: str, key: str, cost: int, tip: str) -> Command:
        return self._costing(self._mode(id, label, key, tr("{cost} ENE", cost=cost), tip), cost)

    def _pivot(self) -> Command:
        tip = tr("Turn the transport on the spot: click the way that it should face.")
        return self._paid("pivot", tr("Pivot"), "P", self._table.scenario.rules.pivot_energy, tip)

    def _alight(self) -> Command:
        tip, rules = (
            tr("Click the side of the transport to get off at."),
            self._table.scenario.rules,
        )
        return self._paid("alight", tr("Get off"), "O", rules.embark_energy, tip)
