"""Which sound goes with an event as it starts to play."""

from wartime_sim.model import events as ev
from wartime_sim.model.profiles import Weapon, WeaponLook
from wartime_sim.model.table import Table
from wartime_sim.ui.sound.synthesis import Name

# Any other is a shot at a distance, and a clash in melee.
_RANGED: dict[WeaponLook, Name] = {
    "machine_gun": "burst", "launcher": "cannon", "cannon": "cannon", "spell": "spell",
    **dict.fromkeys(("bow", "crossbow", "grenade", "flask", "knife", "axe", "spear"), "arrow"),
}  # fmt: skip
_BLUNT: tuple[WeaponLook, ...] = ("fist", "club")
_MASSED: dict[Name, Name] = {"shot": "burst", "clash": "melee"}


def cue(event: ev.Event, table: Table, pooled: ev.ActionBegan | None) -> Name | None:
    """`pooled` is the volley, melee or coordinated attack that the event is part of."""
    match event:
        case ev.ActionBegan(action="shoot" | "fight"):
            return _attack(event, table, event.unit)
        case ev.ActionBegan(action="cast"):
            return "spell"
        case ev.Checked(check=check, reroll=False) if pooled and check.purpose == "hit":
            one = _attack(pooled, table, check.unit)
            return _MASSED.get(one, one)
        case ev.Checked() if not pooled:
            return "die"
        case ev.DiceRolled(faces=faces) if not pooled:
            return "dice" if len(faces) > 1 else "die"
        case ev.TrayShown(stage="roll" | "hits", dice=dice) if dice:
            return "dice" if len(dice) > 1 else "die"
        case ev.Exploded() | ev.BlewUp():
            return "blast"
        case ev.Wounded() | ev.Injured():
            return "wound"
    return None


def _attack(action: ev.ActionBegan, table: Table, striker: str) -> Name:
    ranged = action.action not in ("fight", "melee", "charge")
    known = [gear.kit for each in table.members(striker) for gear in each.gear]
    weapons = [each for each in known if isinstance(each, Weapon) and each.ranged == ranged]
    if action.using:
        weapons = [
            e for e in (*weapons, *table.scenario.weapons.values()) if e.name == action.using
        ]
    if not weapons:  # a spell that does damage is no one's gear, and neither are bare hands
        cast = any(each.name == action.using for each in table.scenario.spells.values())
        return "spell" if cast else "shot" if ranged else "punch"
    if ranged or weapons[0].look == "spell":
        return _RANGED.get(weapons[0].look, "shot")
    return "punch" if weapons[0].look in _BLUNT else "clash"
