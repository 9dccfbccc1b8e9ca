"""The heading of an action in the battle log panel."""

from wartime_sim.model.events import ActionBegan
from wartime_sim.model.table import Table
from wartime_sim.text.language import local, tr
from wartime_sim.text.terms import unit_name


def action_title(began: ActionBegan, table: Table, walked_k: float, *, resumed: bool) -> str:
    """`resumed` is for the rest of an action, after something else came between."""
    name = unit_name(began.unit, table)
    if began.action in ("move", "sneak"):
        return _move_title(name, walked_k, silent=began.action == "sneak", resumed=resumed)
    target = unit_name(began.target or began.unit, table)
    on_self = began.target in (None, began.unit)
    using = local(began.using, table.scenario)
    match began.action:
        case "shoot" if began.target is None:
            return tr("{name} shoots at a spot", name=name)
        case "shoot":
            return tr("{name} shoots {target}", name=name, target=target)
        case "fight":
            return tr("{name} fights {target}", name=name, target=target)
        case "charge" if resumed:
            return tr("{name} charges on at {target}", name=name, target=target)
        case "charge":
            return tr("{name} charges {target}", name=name, target=target)
        case "follow_up":
            return tr("{name} takes a free step", name=name)
        case "leave_melee":
            return tr("{name} tries to break away", name=name)
        case "climb":
            return tr("{name} climbs: {what}", name=name, what=using)
        case "heal" if on_self:
            return tr("{name} tends their own wounds", name=name)
        case "heal":
            return tr("{name} tends {target}", name=name, target=target)
        case "repair":
            return tr("{name} repairs: {what}", name=name, what=using)
        case "potion" if on_self:
            return tr("{name} takes a potion", name=name)
        case "potion":
            return tr("{name} gives {target} a potion", name=name, target=target)
        case "loot":
            return tr("{name} loots {target}", name=name, target=target)
        case "open_door":
            return tr("{name} opens a door", name=name)
        case "close_door":
            return tr("{name} closes a door", name=name)
        case "force_door":
            return tr("{name} tries to force a door", name=name)
        case "marker":
            return f"{name}: {using}"
        case "exit":
            return tr("{name} leaves the table", name=name)


def _move_title(name: str, k: float, *, silent: bool, resumed: bool) -> str:
    if not k:
        return tr("{name} sneaks", name=name) if silent else tr("{name} moves", name=name)
    k = max(k, 0.1)  # the shortest shuffle is still not "0 K"
    if resumed:
        return tr("{name} goes on {k} K", name=name, k=k)
    if silent:
        return tr("{name} sneaks {k} K", name=name, k=k)
    return tr("{name} moves {k} K", name=name, k=k)
