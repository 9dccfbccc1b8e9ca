"""What to call an order, or a group, where it has no button of its own."""

from wartime_sim.model import orders
from wartime_sim.model.table import Group, Table
from wartime_sim.rules.care import is_potion
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr


def deed_name(order: orders.Action, table: Table) -> tuple[str, str]:
    """Its label and its icon."""
    scenario = table.scenario

    def gear(owner: str, gear_id: str | None) -> str:
        """Only a potion may go unnamed, and is then the first that is carried."""
        held = table[owner].gear
        found = next(
            each for each in held if (each.kit.id == gear_id if gear_id else is_potion(each))
        )
        return terms.gear_name(found, scenario)

    match order:
        case orders.Heal(target=target) if table[target].transport:
            return tr("Repair: {item}", item=terms.unit_name(target, table)), "repair"
        case orders.Heal(target=target) if table[target].track.shock == "arrest":
            return tr("Resuscitate {name}", name=terms.unit_name(target, table)), "heart"
        case orders.Heal(target=target):
            return tr("Heal {name}", name=terms.unit_name(target, table)), "heal"
        case orders.UsePotion(unit, target, item):
            name = terms.unit_name(target, table)
            return tr("{item} for {name}", item=gear(unit, item), name=name), "potion"
        case orders.Repair(target=target, gear=gear_id):
            return tr("Repair: {item}", item=gear(target, gear_id)), "repair"
        case orders.Loot(target=target, gear=gear_id):
            return tr("Loot: {item}", item=gear(target, gear_id)), "loot"
        case orders.WorkDoor(door=door):
            return tr("Close the door") if table.piece(door).open else tr("Open the door"), "door"
        case orders.ForceDoor():
            return tr("Force the door"), "force"
        case orders.Climb(terrain=terrain):
            return tr("Climb: {what}", what=local(table.piece(terrain).name, scenario)), "climb"
        case orders.UseMarker(marker=marker):
            return terms.marker_name(marker, scenario), "flag"
        case orders.LeaveMelee():
            return tr("Leave the melee"), "leave"
        case orders.Exit():
            return tr("Leave the table"), "exit"
        case orders.FollowUp():
            return tr("Free step"), "move"
        case orders.Charge():
            return tr("Charge"), "charge"
        case orders.Attack():
            return tr("Attack"), "fight"
        case orders.Together():
            return tr("Move the squad"), "move"
        case orders.Coordinate():
            return tr("Coordinated attack"), "shoot"
        case orders.FormUp():
            return tr("Form up"), "shield"
        case orders.March():
            return tr("March"), "move"
        case orders.Pivot():
            return tr("Pivot"), "turn"
        case orders.NameFront(quarters=quarters):
            names = {
                1: tr("Face the right flank"),
                2: tr("Face the rear"),
                3: tr("Face the left flank"),
            }
            return names[quarters], "turn"
        case orders.Drive(unit):
            return (tr("Drive") if table[unit].aboard else tr("Fly")), "drive"
        case orders.Embark(transport=transport):
            return tr("Get on: {name}", name=terms.unit_name(transport, table)), "embark"
        case orders.Disembark():
            return tr("Get off"), "disembark"
        case orders.ChangeLevel(unit, level):
            icon = "level_up" if level > table[unit].level else "level_down"
            return tr("To level {n}: {name}", n=level, name=terms.level_name(level)), icon
        case orders.Cast(spell=spell):
            return terms.spell_name(spell, scenario), "cast"
        case orders.PickUp(objective=objective):
            what = local(scenario.objective(objective).name, scenario)
            if carrier := table.objectives[objective].carrier:
                name = terms.unit_name(carrier, table)
                return tr("Take from {name}: {what}", name=name, what=what), "objective"
            return tr("Pick up: {what}", what=what), "objective"
        case orders.PutDown(objective=objective):
            what = local(scenario.objective(objective).name, scenario)
            return tr("Put down: {what}", what=what), "objective"
        case orders.Helped(deed=deed):
            return deed_name(deed, table)
        case orders.AtOnce():
            return tr("At once"), "at_once"
        case orders.Move(silent=silent):
            return (tr("Sneak"), "sneak") if silent else (tr("Move"), "move")


def kind_of(group: Group) -> str:
    return terms.figure_name(group.figure) if group.figure else tr("Squad")


def headcount(table: Table, unit: str) -> int:
    return sum(each.status in ("active", "undeployed") for each in table.members(unit))


def strength(table: Table, group: Group) -> str:
    left = headcount(table, group.id)
    return f"{kind_of(group)} · " + tr("{left} of {most}", left=left, most=len(group.members))
