"""The heading of an action in the battle log panel."""

from wartime_sim.model.events import ActionBegan, ActionName
from wartime_sim.model.table import Table
from wartime_sim.text.citations import Origin
from wartime_sim.text.language import local, number, tr
from wartime_sim.text.terms import unit_name

# Any other is in the list of ACT-5.
_RULES: dict[ActionName, str] = {
    "move": "MOV-1", "shoot": "COM-7", "fight": "COM-4", "charge": "COM-6", "follow_up": "COM-5",
    "exit": "RND-4", "volley": "FRM-11", "melee": "FRM-14", "coordinate": "SQD-7", "march": "FRM-7",
    "form_up": "FRM-1", "name_front": "FRM-7", "drive": "MOV-10", "change_level": "MOV-4",
    "cast": "MAG-1", "pick_up": "RND-4", "put_down": "RND-4", "resuscitate": "WND-8",
}  # fmt: skip


def action_rule(action: ActionName) -> tuple[str, Origin | None]:
    ours = action in ("follow_up", "form_up", "name_front")
    return _RULES.get(action, "ACT-5"), "ours" if ours else None


def action_title(began: ActionBegan, table: Table, k: float, *, resumed: bool) -> str:
    """It has gone `k` so far. `resumed` is for the rest of an action that was interrupted."""
    name = unit_name(began.unit, table)
    # A group's name may be singular or plural, so it takes no verb.
    group = began.unit in table.groups
    target = unit_name(began.target or began.unit, table)
    on_self = began.target in (None, began.unit)
    using = local(began.using, table.scenario)
    match began.action:
        case "move" | "sneak" | "march":
            if group:
                return _group_move_title(name, k, began.action, resumed=resumed)
            return _move_title(name, k, silent=began.action == "sneak", resumed=resumed)
        case "volley" if began.target is None:
            return tr("{name}: volley at a spot", name=name)
        case "volley":
            return tr("{name}: volley at {target}", name=name, target=target)
        case "melee":
            return tr("{name}: melee with {target}", name=name, target=target)
        case "coordinate":
            return tr("{name}: coordinated attack on {target}", name=name, target=target)
        case "drive" if began.unit in table.miniatures and not table[began.unit].aboard:
            return _move_title(name, k, silent=False, resumed=resumed)
        case "drive" if not k:
            return tr("{name} drives", name=name)
        case "drive":
            return tr("{name} drives {k} K", name=name, k=k)
        case "embark":
            return tr("{name} boards: {what}", name=name, what=target)
        case "disembark":
            return tr("{name} gets off", name=name)
        case "change_level":
            return tr("{name} changes level", name=name)
        case "cast" if on_self:
            return tr("{name} casts {spell}", name=name, spell=using)
        case "cast":
            return tr("{name} casts {spell} on {target}", name=name, spell=using, target=target)
        case "pick_up":
            return tr("{name} picks up: {what}", name=name, what=using)
        case "put_down":
            return tr("{name} puts down: {what}", name=name, what=using)
        case "resuscitate":
            return tr("{name} tries to revive {target}", name=name, target=target)
        case "pivot":
            return tr("{name}: pivot", name=name)
        case "form_up":
            return tr("{name}: forming up", name=name)
        case "name_front":
            return tr("{name}: new front", name=name)
        case "charge" if group:
            return tr("{name}: charge at {target}", name=name, target=target)
        case "leave_melee" if group:
            return tr("{name}: attempt to break away", name=name)
        case "exit" if group:
            return tr("{name}: leaving the table", name=name)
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
            return tr("{name} uses: {what}", name=name, what=using)
        case "potion":
            return tr("{name} treats {target}: {what}", name=name, target=target, what=using)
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


def _group_move_title(name: str, k: float, action: ActionName, *, resumed: bool) -> str:
    if k and resumed:
        return tr("{name}: {k} K more", name=name, k=k)
    if action == "march":
        title = tr("{name}: march", name=name)
    elif action == "sneak":
        title = tr("{name}: silent move", name=name)
    else:
        title = tr("{name}: move", name=name)
    return f"{title}, {number(k)} K" if k else title


def _move_title(name: str, k: float, *, silent: bool, resumed: bool) -> str:
    if not k:
        return tr("{name} sneaks", name=name) if silent else tr("{name} moves", name=name)
    if resumed:
        return tr("{name} goes on {k} K", name=name, k=k)
    if silent:
        return tr("{name} sneaks {k} K", name=name, k=k)
    return tr("{name} moves {k} K", name=name, k=k)
