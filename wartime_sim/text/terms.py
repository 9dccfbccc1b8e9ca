"""The game's words, in the player's language."""

from collections.abc import Iterable
from typing import Literal

from wartime_sim.model.checks import Modifier, Purpose
from wartime_sim.model.figures import Figure
from wartime_sim.model.profiles import Attribute, Item, Level, Protection, Weapon
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import (
    EndReason,
    Gear,
    Group,
    Miniature,
    Points,
    Status,
    Table,
    Way,
    WillCause,
)
from wartime_sim.text.language import local, tr


def attribute_name(attribute: Attribute | Literal["def"]) -> str:
    """The rulebook's abbreviations serve both languages."""
    return attribute.upper()


def purpose_name(purpose: Purpose) -> str:
    names: dict[Purpose, str] = {
        "hit": tr("To hit"),
        "defense": tr("Defence"),
        "aim": tr("Aim into melee"),
        "will": tr("Will"),
        "madness": tr("Madness"),
        "obstacle": tr("Obstacle"),
        "climb": tr("To climb"),
        "silent": tr("Stealth"),
        "heal": tr("To heal"),
        "repair": tr("To repair"),
        "force": tr("To force"),
        "leave_melee": tr("To break away"),
        "hold_melee": tr("To hold on"),
        "marker": tr("Task"),
        "cast": tr("To cast"),
        "resist": tr("To resist"),
        "read": tr("To wake the spell"),
        "resuscitate": tr("To revive"),
    }
    return names[purpose]


def modifier_reason(modifier: Modifier, scenario: Scenario | None) -> str:
    about = local(modifier.about, scenario)
    match modifier.reason:
        case "difficult":
            return tr("difficult")
        case "out_of_turn":
            return tr("out of turn")
        case "cover":
            return tr("cover: {what}", what=about) if about else tr("cover")
        case "numbers":
            return tr("greater numbers")
        case "charge":
            return tr("charge")
        case "long_range":
            return tr("long range")
        case "spotter":
            return tr("spotter: {name}", name=about) if about else tr("spotter")
        case "beyond_view":
            return tr("beyond view")
        case "armour":
            return tr("heavy armour")
        case "fast_target":
            return tr("target moved fast")
        case "larger_base":
            return tr("larger target")
        case "unbalanced":
            return tr("off balance")
        case "resolve":
            return tr("resolve")
        case "shaken":
            return tr("shaken")
        case "will_fumble":
            return tr("fumbled will")
        case "comrades":
            return tr("comrades")
        case "last_survivor":
            return tr("last survivor")
        case "softened":
            return tr("coordinated attack")
        case "outnumbers":
            return tr("two to one")
        case "helpers":
            return tr("helpers")
        case "at_once":
            return tr("several actions at once")
        case "spell_size":
            return tr("size of the spell")
        case "trait":
            return about or tr("a trait")
        case "wounds":
            return tr("wounds")
        case "arrest":
            return tr("time in arrest")
        case "fast_transport":
            return tr("transport moved fast")
        case "flank" | "rear":
            return side_struck(modifier.reason)


def figure_name(figure: Figure) -> str:
    names: dict[Figure, str] = {
        "rectangle": tr("Rectangle"),
        "diamond": tr("Diamond"),
        "circle": tr("Circle"),
    }
    return names[figure]


def way_name(way: Way) -> str:
    names: dict[Way, str] = {
        "energy": tr("By ENE"),
        "character": tr("By character"),
        "mixed": tr("Mixed"),
    }
    return names[way]


def side_struck(side: Literal["front", "flank", "rear"]) -> str:
    """In lower case, to go inside a line."""
    return {"front": tr("front"), "flank": tr("flank"), "rear": tr("rear")}[side]


def status_name(status: Status) -> str:
    names: dict[Status, str] = {
        "reserve": tr("In reserve"),
        "undeployed": tr("Not deployed"),
        "active": tr("Active"),
        "unconscious": tr("Unconscious"),
        "dead": tr("Dead"),
        "removed": tr("Obliterated"),
        "left": tr("Off the table"),
    }
    return names[status]


def level_name(level: Level) -> str:
    names: dict[Level, str] = {
        -1: tr("Below ground or water"),
        1: tr("On the ground"),
        2: tr("Low flight"),
        3: tr("High altitude"),
        4: tr("In space"),
    }
    return names[level]


def spell_name(spell_id: str, scenario: Scenario) -> str:
    return local(scenario.spells[spell_id].name, scenario)


def trait_name(trait_id: str, scenario: Scenario | None) -> str:
    if scenario and trait_id in scenario.traits:
        return local(scenario.traits[trait_id].name, scenario)
    names = {
        "communicator": tr("Communicator"),
        "horror": tr("Horror"),
        "incorporeal": tr("Incorporeal"),
        "invisible": tr("Invisible"),
        "blunt": tr("Blunt"),
        "dispersion": tr("Dispersion"),
        "indirect": tr("Indirect fire"),
        "magical": tr("Magical"),
        "mortal": tr("Mortal wounds"),
    }
    return names.get(trait_id, trait_id)


def will_cause(cause: WillCause) -> str:
    names: dict[WillCause, str] = {
        "fortune": tr("Spent FOR"),
        "outnumbered": tr("Outnumbered five to one"),
        "horror": tr("Facing a horror"),
        "friend_removed": tr("Saw a friend obliterated"),
        "action": tr("The action demands it"),
        "trait": tr("A trait demands it"),
        "heavy_losses": tr("Lost more than half at once"),
        "last_survivor": tr("The last one standing"),
        "in_pieces": tr("The formation is in pieces"),
    }
    return names[cause]


def will_rule(cause: WillCause) -> str:
    rules = {"heavy_losses": "SQD-8", "last_survivor": "SQD-8", "in_pieces": "FRM-10"}
    return rules.get(cause, "PSY-3")


def score_reason(points: Points, table: Table, others: Iterable[str] = ()) -> str:
    """`others` are further miniatures that scored for the same reason."""
    scenario, name = table.scenario, roll_call([points.about, *others], table)
    match points.reason:
        case "casualty":
            return tr("Enemy down: {name}", name=name)
        case "leader":
            return tr("Leader down: {name}", name=name)
        case "exit":
            return tr("Got away: {name}", name=name)
        case "zone":
            names = {zone.id: zone.name for zone in scenario.zones}
            zone = local(names.get(points.about, points.about), scenario)
            return tr("{zone}, held in round {round}", zone=zone, round=points.round)
        case "marker":
            return marker_name(points.about, scenario)
        case "objective":
            return local(scenario.objective(points.about).name, scenario)
        case "trigger":
            return local(scenario.trigger(points.about).text, scenario) or tr("The story")


def end_reason(reason: EndReason) -> str:
    names: dict[EndReason, str] = {
        "rounds": tr("The last round is over"),
        "last_standing": tr("No enemy is left standing"),
        "condition": tr("The scenario’s condition was met"),
        "conceded": tr("The battle was conceded"),
        "agreed": tr("Ended by agreement"),
    }
    return names[reason]


def team_name(team: str, scenario: Scenario) -> str:
    """A team goes by the names of its sides."""
    sides = [local(side.name, scenario) for side in scenario.sides if side.team == team]
    return " + ".join(sides) or team


def side_name(side_id: str, scenario: Scenario) -> str:
    names = {side.id: side.name for side in scenario.sides}
    return local(names.get(side_id, side_id), scenario)


def marker_name(marker_id: str, scenario: Scenario) -> str:
    names = {marker.id: marker.name for marker in scenario.markers}
    return local(names.get(marker_id, marker_id), scenario)


def unit_name(unit: str, table: Table) -> str:
    """Of a miniature or a group, even one that is no more."""
    if table.knows(unit):
        return local_name(table.unit(unit), table)
    return next(
        (local(e.name, table.scenario) for e in table.scenario.groups if e.id == unit), unit
    )


def local_name(unit: Miniature | Group, table: Table) -> str:
    """A squad that gathered round a lone miniature goes by that one's name."""
    founder, made, _ = unit.id.partition("+")
    gathered = made and founder in table.miniatures
    authored = gathered and any(each.id == unit.id for each in table.scenario.groups)
    if isinstance(unit, Group) and gathered and not authored:
        head = table[founder if founder in unit.members else unit.members[0]]
        return tr("{name}’s squad", name=local(head.name, table.scenario))
    return local(unit.name, table.scenario)


def band_of(miniature: str, table: Table) -> str:
    """Its unit. The fallen of a group that is no more are still counted under that group."""
    fallen = table.miniatures.get(miniature)
    if fallen and fallen.casualty and not fallen.group:
        return next((e.id for e in table.scenario.groups if miniature in e.members), miniature)
    return table.unit_of(miniature)


def roll_call(miniatures: Iterable[str], table: Table) -> str:
    """Their names, with several of one group counted: "Ogre, Pikes ×6"."""
    units: dict[str, list[str]] = {}
    for each in miniatures:
        units.setdefault(band_of(each, table), []).append(each)
    return ", ".join(
        f"{unit_name(unit, table)} ×{len(ids)}" if len(ids) > 1 else unit_name(ids[0], table)
        for unit, ids in units.items()
    )


def gear_name(gear: Gear | Weapon | Protection | Item | str, scenario: Scenario | None) -> str:
    kit = gear.kit if isinstance(gear, Gear) else gear
    return local(kit if isinstance(kit, str) else kit.name, scenario)
