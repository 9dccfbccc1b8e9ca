"""ACT-4 and MOV-10: a weapon serves once in an order, but its owner may have several alike."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.attacks import AttackPlan


def _owner(plan: AttackPlan) -> str:
    return plan.mounted_on or plan.unit


def _slots(owner: Miniature, weapon: Weapon) -> list[int]:
    return [slot for slot, gear in enumerate(owner.gear) if gear.kit == weapon and not gear.broken]


def _uses(plans: Iterable[object], owner: str, weapon: Weapon) -> int:
    attacks = (each for each in plans if isinstance(each, AttackPlan))
    return sum((_owner(each), each.weapon.id) == (owner, weapon.id) for each in attacks)


def all_in_use(owner: Miniature, weapon: Weapon, earlier: Iterable[object]) -> bool:
    """By the plans that come earlier in the order. Of a spell or bare hands there is one."""
    return _uses(earlier, owner.id, weapon) >= max(1, len(_slots(owner, weapon)))


def with_next(table: Table, plan: AttackPlan, earlier: Iterable[object]) -> AttackPlan:
    """Made with the next of those weapons, which is the one that a fumble wears."""
    slots = _slots(table[_owner(plan)], plan.weapon)
    used = _uses(earlier, _owner(plan), plan.weapon)
    return replace(plan, slot=slots[min(used, len(slots) - 1)]) if slots else plan


def manned(table: Table, shots: Sequence[AttackPlan]) -> tuple[AttackPlan, ...]:
    """One shot for each shooter, and each from a weapon of its own."""
    for index, shot in enumerate(shots):
        if all_in_use(table[_owner(shot)], shot.weapon, shots[:index]):
            raise Refused("MOV-10", "One gunner at a time: {name}.", name=shot.weapon.name)
    return tuple(with_next(table, shot, shots[:index]) for index, shot in enumerate(shots))
