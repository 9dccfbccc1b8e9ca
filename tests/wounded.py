"""Props for scenes with detailed wounds."""

from msgspec.structs import replace

from tests.engine.endings import RESERVES
from tests.scenes import blue, orange, scene, weapon
from wartime_sim.model.effects import HardToKill
from wartime_sim.model.injuries import Track
from wartime_sim.model.profiles import Trait

DETAILED = {"wounds": "detailed"}
# Shock dice for Endurance 0. The second is for a track at −1.
PASS, OUT_COLD = (6, 1), (3, 3)
TOUGH = Trait(id="tough", name="Hard to Kill", effects=(HardToKill(1),))


def gun(damage, *traits):
    return weapon("gun", damage, range_k=20, traits=traits)


def shot(kit, rules, **bruno):
    return scene(blue("ana", 20, kit=[kit]), orange("bruno", 50, **bruno), *RESERVES, rules=rules)


def hanks():
    """The source's example."""
    grenade = weapon("grenade", 4, range_k=20, area=2)
    victim = orange("hanks", 50, endurance=1, kit=[TOUGH])
    return scene(blue("ana", 20, kit=[grenade]), victim, rules=DETAILED)


def with_track(battle, unit, *, classic=0, **track):
    """Put a miniature straight into a state that would take many blows to reach."""
    changes = {"track": Track(**track), "wounds": classic}
    if "shock" in track:
        changes |= {"status": "unconscious", "energy": 0}
    state = battle._states[-1]
    battle._states[-1] = replace(state, table=state.table.changing(unit, **changes))
    battle._pending = None
    return battle
