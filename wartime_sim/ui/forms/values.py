"""What the fixed values of a key are called, and what it means to have none."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, get_args

import pygame

from wartime_sim.draw.miniatures import token
from wartime_sim.draw.weapons import weapon_picture
from wartime_sim.model.effects import RuleTrait, Stat, WeaponTrait
from wartime_sim.model.figures import Figure
from wartime_sim.model.profiles import LEVELS, WeaponLook
from wartime_sim.model.scenario import Colour
from wartime_sim.model.spells import SIZES
from wartime_sim.storage.spelling import readable
from wartime_sim.text import terms
from wartime_sim.text.language import language, tr
from wartime_sim.ui.forms.picker import Choice


@cache
def weapon_sprite(look: WeaponLook, px: int) -> pygame.Surface:
    return weapon_picture(look, (round(2.4 * px), px))


def value_name(key: str, value: Any) -> str | None:
    names = _names(language())
    return names.get(f"{key}.{value}") or names.get(str(value))


def choice_of(context: str, key: str, value: Any, colour: Colour = "blue") -> Choice:
    choice = Choice(value, value_name(key, value) or readable(str(value)))
    if key == "role":
        return choice._replace(picture=partial(token, value, colour))
    if (context, key) == ("sides", "colour"):
        return choice._replace(picture=partial(token, None, value))
    if (context, key) == ("weapons", "look"):
        return choice._replace(picture=partial(weapon_sprite, value))
    if (context, key) == ("spells", "size"):
        return choice._replace(figure=f"{SIZES[value][0]} ENE")
    return choice


def in_order(key: str, values: Sequence[Any]) -> list[Any]:
    """Kindred values together, where their type has them sorted by their English."""
    ranks = {name: rank for rank, name in enumerate(_names(language()))}
    return sorted(values, key=lambda each: ranks.get(f"{key}.{each}", ranks.get(str(each), 0)))


def blank_of(context: str, key: str) -> str:
    names = {
        "triggers.side": tr("Whoever set it off"),
        "profiles.wounds": tr("As the house rule says"),
        "winner": tr("Points decide"),
        "carrier": tr("Nobody"),
        "endurance": "CON − 4",
        "colour": tr("Its side’s"),
        **dict.fromkeys(("sides", "by"), tr("Every side")),
        **dict.fromkeys(("level", "width", "facing", "barrel_k"), tr("Auto")),
    }
    return names.get(f"{context}.{key}") or names.get(key, "—")


@cache
def _names(_language: str) -> dict[str, str]:
    traits = (*get_args(RuleTrait), *get_args(WeaponTrait))
    return {
        **{each: each.upper() for each in get_args(Stat)},
        **{each: terms.trait_name(each, None) for each in traits},
        **{each: terms.figure_name(each) for each in get_args(Figure)},
        **{str(each): terms.level_name(each) for each in LEVELS},
        "blue": tr("Blue"), "orange": tr("Orange"), "green": tr("Green"), "violet": tr("Violet"),
        "left": tr("Left edge"), "right": tr("Right edge"), "top": tr("Top edge"),
        "bottom": tr("Bottom edge"),
        "grass": tr("Grass"), "dry": tr("Dry earth"), "stone": tr("Stone"), "paved": tr("Paving"),
        "minimum": tr("Least run-up"), "maximum": tr("Most run-up"),
        "dead": tr("Until dead"), "casualty": tr("Until a casualty"),
        "classic": tr("Classic wounds"), "detailed": tr("Detailed wounds"),
        "simple": tr("No roll"), "complex": tr("Ordinary"), "difficult": tr("Difficult, at −2"),
        "opposed": tr("Opposed"), "force": tr("Brute force"),
        "shoot": tr("Shooting"), "melee": tr("Melee"), "move": tr("Moving"),
        "silent": tr("Stealth"), "check.heal": tr("Healing"), "cast": tr("Casting"),
        "will": tr("Will"), "task": tr("Task"),
        "finger": tr("A finger"), "hand": tr("A hand"), "child": tr("A child"),
        "adult": tr("An adult"), "larger": tr("Larger"),
        "enemy": tr("An enemy"), "friend": tr("A friend"), "self": tr("The caster"),
        "point": tr("A point"), "target.door": tr("A door"),
        "modern": tr("Modern"), "fantasy": tr("Fantasy"), "magic": tr("Magic"),
        "vehicles": tr("Vehicles"),
        "damage": tr("Do damage"), "drain": tr("Drain ENE"), "push": tr("Push away"),
        "heal": tr("Heal wounds"), "change": tr("Change an attribute"),
        "bonus": tr("Help or hinder a check"), "grant": tr("Give a trait"),
        "hide": tr("Make invisible"), "effect.door": tr("Open or close a door"),
        "raise": tr("Raise terrain"), "summon": tr("Summon a being"),
        "hard_to_kill": tr("Hard to kill"),
        "soldier": tr("Soldier"), "leader": tr("Leader"), "marksman": tr("Marksman"),
        "gunner": tr("Gunner"), "grenadier": tr("Grenadier"), "medic": tr("Medic"),
        "scout": tr("Scout"), "fighter": tr("Fighter"), "spearman": tr("Spearman"),
        "archer": tr("Archer"), "mage": tr("Mage"), "brute": tr("Brute"), "spirit": tr("Spirit"),
        "beast": tr("Beast"), "flyer": tr("Flyer"), "drone": tr("Drone"), "car": tr("Car"),
        "truck": tr("Truck"), "tank": tr("Tank"), "helicopter": tr("Helicopter"),
        "boat": tr("Boat"), "cart": tr("Cart"),
        "rifle": tr("Rifle"), "sniper": tr("Sniper rifle"), "pistol": tr("Pistol"),
        "machine_gun": tr("Machine gun"), "shotgun": tr("Shotgun"), "grenade": tr("Grenade"),
        "launcher": tr("Launcher"), "knife": tr("Knife"), "sword": tr("Sword"), "axe": tr("Axe"),
        "spear": tr("Spear"), "club": tr("Club"), "bow": tr("Bow"), "crossbow": tr("Crossbow"),
        "flask": tr("Flask"), "fist": tr("Fist"), "cannon": tr("Cannon"), "spell": tr("Spell"),
        "wall": tr("Wall"), "ruin": tr("Ruin"), "house": tr("House"), "window": tr("Window"),
        "lintel": tr("Lintel"), "door": tr("Door"), "floor": tr("Floor"), "roof": tr("Roof"),
        "woods": tr("Woods"), "bushes": tr("Bushes"), "hedge": tr("Hedge"), "river": tr("River"),
        "ford": tr("Ford"), "bridge": tr("Bridge"), "road": tr("Road"), "field": tr("Field"),
        "marsh": tr("Marsh"), "hill": tr("Hill"), "rocks": tr("Rocks"), "rubble": tr("Rubble"),
        "crates": tr("Crates"), "sandbags": tr("Sandbags"), "ladder": tr("Ladder"),
    }  # fmt: skip
