"""Each side's fighters as the tactician sizes them up: their arms, and what they are worth."""

import math
from functools import cached_property

from wartime_sim.bots import harm, weights
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import objectives, scoring, sight, weapons
from wartime_sim.rules.attacks import immune
from wartime_sim.rules.basics import contacts, fighter_of
from wartime_sim.rules.checks import attribute_check, shot_check
from wartime_sim.rules.formations import can_fight
from wartime_sim.rules.traits import attribute, full_energy, hidden


def rounds_left(table: Table) -> int:
    """With the one under way."""
    return table.scenario.rounds - max(1, table.round) + 1


def worth(table: Table, miniature: Miniature) -> float:
    """What its fall is worth to the other team."""
    scenario = table.scenario
    total = weights.BODY + scenario.scoring.casualty
    if miniature.leader:
        total += scenario.scoring.leader + weights.VICTORY / 2 * scenario.scoring.ends_on_leader
    for trigger in scenario.triggers:
        if (
            trigger.downed in (miniature.id, miniature.group or "")
            and trigger.id not in table.fired
        ):
            prize = trigger.points + weights.VICTORY / 2 * trigger.ends_battle
            total += prize / len(table.members(trigger.downed))
    aboard = table.riders(miniature.id) if miniature.transport and scenario.objectives else []
    cargo = [e for each in (miniature, *aboard) for e in objectives.carried_by(table, each.id)]
    return total + weights.CARGO * sum(each.points for each in cargo)


class Troop:
    """A miniature, or a formation by its first member."""

    def __init__(self, table: Table, lead: Miniature) -> None:
        self._table, self.lead = table, lead
        self.id = fighter_of(table, lead)
        self.formation = table.groups.get(self.id)
        self.members = table.standing(self.id) if self.formation else [lead]
        self.at: Point = table.centre(self.id) if self.formation else lead.at
        self.radius = sight.outline(table, lead).radius * math.sqrt(len(self.members))
        self.frame = harm.frame_of(table, lead)
        self.worth = worth(table, lead)
        self.dice = len(self.members) * (not self.formation or can_fight(table, self.formation))

    @cached_property
    def _arms(self) -> list[Weapon]:
        if self.formation:
            both = (weapons.arms_of(self._table, self.id, ranged) for ranged in (True, False))
            return [each.weapon for each in both if each]
        return [] if self.lead.transport else [w for w, _ in weapons.usable(self._table, self.lead)]

    @cached_property
    def guns(self) -> list[tuple[Weapon, int]]:
        """Each with its hit check's value, before the situation's modifiers."""
        return [(w, shot_check(self._table, self.lead, w).target) for w in self._arms if w.ranged]

    @cached_property
    def blade(self) -> Weapon | None:
        blades = [each for each in self._arms if not each.ranged and not self.lead.aboard]
        return max(blades, key=lambda each: each.damage / max(1, each.energy), default=None)

    @cached_property
    def skill(self) -> int:
        """In melee."""
        return attribute_check(self._table, self.lead, "hit", "agi").target

    @cached_property
    def back_blow(self) -> int:
        """COM-4: its damage as a winning defender."""
        return max(1, attribute(self._table, self.lead, "con") - 4)

    @cached_property
    def engaged(self) -> list[str]:
        pairs = contacts(self._table)
        return [foe for each in self.members for foe in pairs.get(each.id, ())]

    @cached_property
    def exposed(self) -> bool:
        return not (hidden(self._table, self.lead) or sight.enclosed(self._table, self.lead))

    @cached_property
    def next_energy(self) -> int:
        """What it will have for its next activation, if there is one."""
        if not self.lead.activated:
            return self.lead.energy
        refill = full_energy(self._table, self.lead) - self.lead.wounds
        return refill if rounds_left(self._table) > 1 else 0

    @cached_property
    def _ghostly(self) -> bool:
        return immune(self._table, self.lead, False)

    def hurt_by(self, weapon: Weapon) -> bool:
        return "magical" in weapon.traits or not self._ghostly

    def gap(self, other: "Troop") -> float:
        """In K."""
        return (math.dist(self.at, other.at) - self.radius - other.radius) / self._table.klik


class Forces:
    """The table as one team sees it, worked out once for a decision."""

    def __init__(self, table: Table, side: str) -> None:
        self.table, self.team = table, table.scenario.side(side).team
        self._troops: dict[str, Troop] = {}
        leads = {fighter_of(table, each): each for each in table if each.active}.values()
        self.friends = [each for each in leads if each.team == self.team]
        self.enemies = [each for each in leads if each.team != self.team]

    def troop(self, miniature: Miniature) -> Troop:
        fighter = fighter_of(self.table, miniature)
        if fighter not in self._troops:
            self._troops[fighter] = Troop(self.table, miniature)
        return self._troops[fighter]

    def foes_near(self, at: Point) -> list[Troop]:
        nearest = sorted(self.enemies, key=lambda each: math.dist(each.at, at))
        return [self.troop(each) for each in nearest[: weights.MOST_FOES]]

    @cached_property
    def lead(self) -> int:
        """In points, over the best of the other teams."""
        totals = scoring.totals(self.table)
        return totals.pop(self.team) - max(totals.values(), default=0)

    @cached_property
    def caution(self) -> float:
        """Whoever is not winning must take more risks as the rounds run out."""
        gone = 1 - (rounds_left(self.table) - 1) / max(1, self.table.scenario.rounds - 1)
        return weights.CAUTION * (1 - weights.DARING * gone * (self.lead <= 0))
