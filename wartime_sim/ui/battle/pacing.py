"""How long each event holds up the next, and how long it stays in sight, in seconds."""

import math

from wartime_sim.model import events as ev
from wartime_sim.model.measures import length
from wartime_sim.model.table import Table

STRIKE_SECONDS = 0.3
_SECONDS_PER_K = 0.08
_TRAY_SECONDS: dict[ev.TrayStage, float] = {
    "roll": 0.8, "drop": 0.45, "fumbles": 0.4, "criticals": 0.4, "cancel": 0.45, "hits": 0.6,
    "ripostes": 0.4,
}  # fmt: skip
_SECONDS_PER_K_DRIVEN = 0.05
_SHOWN_DICE: tuple[ev.DicePurpose, ...] = ("shock", "location", "explosive", "harm", "free")
_FIXED: dict[type[ev.Event], tuple[float, float]] = {
    ev.Embarked: (0.35, 0.35), ev.Disembarked: (0.0, 0.35), ev.LevelChanged: (0.5, 1.5),
    ev.Pushed: (0.4, 0.4), ev.Enchanted: (0.35, 1.6), ev.SpellEnded: (0.2, 1.4),
    ev.TerrainRaised: (0.3, 1.0), ev.TerrainFell: (0.3, 1.0), ev.Summoned: (0.5, 1.2),
    ev.BlewUp: (0.3, 1.5), ev.Injured: (0.5, 1.9), ev.Shocked: (0.5, 1.9), ev.Tended: (0.35, 1.5),
    ev.Worsened: (0.5, 1.9), ev.HarmSettled: (0.4, 1.6), ev.AftermathBegan: (0.9, 1.3),
    ev.ObjectiveMoved: (0.3, 1.6), ev.Placed: (0.3, 0.3),
    ev.Added: (0.2, 1.0), ev.Adjusted: (0.0, 1.0),
}  # fmt: skip


def timing(event: ev.Event, table: Table) -> tuple[float, float]:
    match event:
        case ev.Moved(unit, path):
            pace = _SECONDS_PER_K_DRIVEN if table[unit].transport else _SECONDS_PER_K
            walking = length(path) / table.klik * pace
            return walking, walking
        case ev.Turned(unit) if table[unit].transport:
            return 0.25, 0.25
        case ev.Marched(path=path, poses=poses):
            strides = [math.dist(table[unit].at, pose[:2]) for unit, pose in poses.items()]
            walking = max([length(path), *strides]) / table.klik * _SECONDS_PER_K
            gliding = walking if len(path) > 1 else max(walking, 0.3)
            return gliding, gliding
        case ev.ActionBegan(action="shoot" | "fight" | "cast"):
            return STRIKE_SECONDS, 0.9
        case ev.Checked(check=check) if check.purpose in ("obstacle", "silent"):
            mover = table.actors[-1] if table.actors else check.unit
            return 0.6 / max(1, len(table.standing(mover))), 1.8
        case ev.Checked():
            return 0.6, 1.8
        case ev.TrayShown(stage, dice) if dice:
            return _TRAY_SECONDS[stage], _TRAY_SECONDS[stage]
        case ev.Exploded():
            return 0.45, 1.4
        case ev.Wounded() | ev.Healed() | ev.Softened():
            return 0.35, 1.5
        case ev.RoundBegan():
            return 0.6, 1.3
        case ev.Deployed(unit) if table.round:
            return 0.3 / len(table.members(table.unit_of(unit))), 0.9
        case ev.Deployed(unit):
            return 0.06 / len(table.members(table.unit_of(unit))), 0.4
        case ev.ActivationBegan():
            return 0.0, 0.5
        case ev.DiceRolled(purpose) if purpose in _SHOWN_DICE:
            return 0.6, 1.8
        case ev.EnergyLost(rule=rule) if rule.startswith("MAG"):
            return 0.35, 1.5
        case ev.Enchanted(unit) | ev.SpellEnded(unit) if table.formation(unit):
            return 0.35 / max(1, len(table.standing(table.unit_of(unit)))), 1.6
    return _FIXED.get(type(event), (0.0, 0.0))


def pooled_timing(event: ev.Event, table: Table, following: ev.Event | None) -> tuple[float, float]:
    """Shots, blasts and wounds come all at once: only the last of a run holds up the next event."""
    last = type(following) is not type(event)
    match event:
        case ev.Checked(check=check, reroll=False) if check.purpose == "hit":
            return STRIKE_SECONDS * last, 0.9
        case ev.Checked(check=check) if check.purpose != "obstacle":
            return 0.0, 0.0
        case ev.Exploded():
            return 0.3 * last, 1.4
        case ev.DiceRolled():
            return 0.0, 0.0
        case ev.Wounded() | ev.Injured():
            return 0.5 * last, 1.8
    return timing(event, table)
