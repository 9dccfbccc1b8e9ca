"""COM-3: a transport that blows up."""

from msgspec import Struct

from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import areas
from wartime_sim.rules.areas import Caught
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.blows import Blow, removes
from wartime_sim.rules.traits import defense

MOST_DAMAGE = 10


class Blast(Struct, frozen=True):
    transport: str
    by: str  # whoever set it off answers for all that it does
    damage: int
    radius_cm: float


def blast_of(table: Table, transport: Miniature, by: str) -> Blast | None:
    """Without DEF there is nothing to it."""
    damage = min(MOST_DAMAGE, defense(table, transport))
    radius = transport.profile.mov * table.klik
    return Blast(transport.id, by, damage, radius) if damage > 0 else None


def blew_up(before: Table, table: Table) -> bool:
    """Whether there has been a blast between the two."""
    gone = [e for e in before if e.transport and e.has_base and table[e.id].status == "removed"]
    return any(blast_of(before, each, each.id) for each in gone)


def at_risk(table: Table, plan: AttackPlan) -> list[str]:
    """The transports that an attack could blow up, given a critical and a fumbled defence."""
    most = (plan.damage + 2) * (1 + plan.doubled)
    return [
        each.id
        for each in table
        if each.transport
        and each.has_base
        and (plan.weapon.area or each.id in (plan.target, *plan.bystanders))
        and removes(table, Blow(victim=each.id, by=plan.unit, damage=most), each, most)
    ]


def caught(table: Table, blast: Blast) -> list[Caught]:
    """Its riders are wholly in it, with no cover."""
    wreck = table[blast.transport]
    riders = [Caught(each, True, False, None) for each in table.riders(wreck.id) if each.has_base]
    around = areas.caught(table, wreck.at, blast.radius_cm, level=wreck.level)
    return riders + [e for e in around if not e.sheltered and e.miniature.aboard != wreck.id]


def blast_blows(blast: Blast, under: list[Caught]) -> list[Blow]:
    return [
        Blow(
            victim=each.miniature.id,
            by=blast.by,
            damage=blast.damage,
            cover=each.cover,
            alone=True,
            half=not each.wholly,
            area=True,
            explosive=True,
        )
        for each in under
    ]
