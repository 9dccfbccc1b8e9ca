"""Each side's fighters as the tactician sizes them up: their arms, and what they are worth."""

import math
from functools import cached_property

from wartime_sim.bots import harm, weights
from wartime_sim.bots.memo import Memo
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import objectives, scoring, sight, weapons
from wartime_sim.rules.attacks import immune
from wartime_sim.rules.basics import carrier, contacts, fighter_of
from wartime_sim.rules.checks import attribute_check, shot_check
from wartime_sim.rules.formations import can_fight
from wartime_sim.rules.traits import attribute, full_energy, hidden
from wartime_sim.rules.walking import step_cm


def rounds_left(table: Table) -> int:
    """With the one under way."""
    return table.scenario.rounds - max(1, table.round) + 1


def worth(table: Table, miniature: Miniature, might: float = 1.0) -> float:
    """What its fall is worth to the other team."""
    scenario = table.scenario
    total = weights.BODY * might * min(rounds_left(table) + 1, 10) / 5 + scenario.scoring.casualty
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


def has_errands(table: Table) -> bool:
    """There is more to the scenario than the fight."""
    return bool(table.scenario.zones or table.scenario.objectives or table.scenario.markers)


def is_prized(table: Table, miniature: Miniature) -> bool:
    """A leader whose fall scores, or ends the battle."""
    rules = table.scenario.scoring
    return miniature.leader and (rules.leader > 2 * rules.casualty or rules.ends_on_leader)


class Kit:
    """What a fighter brings to a fight, which is slow to work out and seldom changes."""

    def __init__(self, table: Table, fighter: str, members: list[Miniature]) -> None:
        lead, formation = members[0], table.groups.get(fighter)
        if formation:
            both = (weapons.arms_of(table, fighter, ranged) for ranged in (True, False))
            arms = [each.weapon for each in both if each]
        else:
            arms = [] if lead.transport else [each for each, _ in weapons.usable(table, lead)]
        blades = [each for each in arms if not (each.ranged or lead.aboard)]
        self.blade = max(blades, key=lambda each: each.damage / max(1, each.energy), default=None)
        # Each with its hit check's value, before the situation's modifiers.
        self.guns = [(e, shot_check(table, lead, e).target) for e in arms if e.ranged]
        self.skill = attribute_check(table, lead, "hit", "agi").target
        self.back_blow = max(1, attribute(table, lead, "con") - 4)  # COM-4
        self.frame = harm.frame_of(table, lead)
        self.refill = full_energy(table, lead) - max(each.wounds for each in members)
        self.pace = step_cm(table, carrier(table, lead)) / table.klik  # K for each step
        self.might = 1.0
        lone_fighter = lead.active and not (self.guns or formation or lead.profile.spells)
        if self.blade and lone_fighter and self.frame.endurance is None:
            whole = harm.Frame(self.frame.defense, self.frame.left + self.frame.taken)
            attacks = full_energy(table, lead) // max(1, self.blade.energy)
            self.might = harm.might(whole, self.blade.damage, attacks, self.skill)
        self.ghostly = immune(table, lead, False)
        self.exposed = not (hidden(table, lead) or sight.enclosed(table, lead))


_kits = Memo[tuple[Kit, object]](512)


def _kit(table: Table, fighter: str, members: list[Miniature]) -> Kit:
    """Parts are immutable, so identity will do for a key while the memo keeps them alive."""
    lead = members[0]
    basis: tuple[object, ...] = (table.scenario, carrier(table, lead), *members)
    plain: tuple[object, ...] = ()
    if not (lead.aboard or lead.transport or fighter in table.groups):  # walking changes nothing
        basis = (table.scenario, lead.profile, lead.gear, lead.attributes, lead.track)
        plain = (lead.status, lead.wounds, lead.maluses, lead.moods, lead.enchantments)
        plain += (lead.revealed, lead.level, lead.at_once)
    key = (fighter, min(3, rounds_left(table)), *map(id, basis), *plain)
    return _kits.get(key, lambda: (Kit(table, fighter, members), basis))[0]


class Troop:
    """A miniature, or a whole formation."""

    def __init__(self, table: Table, lead: Miniature) -> None:
        self._table, self.id = table, fighter_of(table, lead)
        self.formation = table.groups.get(self.id)
        self.members = table.standing(self.id) if self.formation else [lead]
        self.lead = lead = self.members[0]
        self.at: Point = table.centre(self.id) if self.formation else lead.at
        self.radius = carrier(table, lead).radius * math.sqrt(len(self.members))
        self._kit = kit = _kit(table, self.id, self.members)
        self.worth = worth(table, lead, kit.might)
        if lead.active and lead.energy and not (lead.activated or self.formation):
            self.worth += weights.FRESH
        self.dice = len(self.members) * (not self.formation or can_fight(table, self.formation))
        self.frame, self.guns, self.blade = kit.frame, kit.guns, kit.blade
        self.skill, self.back_blow, self.exposed = kit.skill, kit.back_blow, kit.exposed
        self.refill, self.pace = kit.refill, kit.pace

    @cached_property
    def engaged(self) -> list[str]:
        pairs = contacts(self._table)
        return [foe for each in self.members for foe in pairs.get(each.id, ())]

    @cached_property
    def next_energy(self) -> int:
        """What it will have for its next activation, if there is one."""
        if not self.lead.activated:
            return min(each.energy for each in self.members)
        return self.refill if rounds_left(self._table) > 1 else 0

    def hurt_by(self, weapon: Weapon) -> bool:
        return "magical" in weapon.traits or not self._kit.ghostly

    def gap(self, other: "Troop") -> float:
        """In K."""
        return (math.dist(self.at, other.at) - self.radius - other.radius) / self._table.klik


class Forces:
    """The table as one team sees it, worked out once for a decision."""

    def __init__(self, table: Table, side: str) -> None:
        self.table, self.team = table, table.scenario.side(side).team
        self._troops: dict[str, Troop] = {}
        leads = {fighter_of(table, e) if e.group else e.id: e for e in table if e.active}.values()
        self.friends = [each for each in leads if each.team == self.team]
        self.enemies = [each for each in leads if each.team != self.team]

    def troop(self, miniature: Miniature) -> Troop:
        fighter = fighter_of(self.table, miniature) if miniature.group else miniature.id
        if fighter not in self._troops:
            self._troops[fighter] = troop = Troop(self.table, miniature)
            if miniature.team == self.team and not troop.formation:
                troop.worth *= self.prudence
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
    def prudence(self) -> float:
        """Where only the fight scores, a loss weighs more than a kill for a team that is ahead,
        and less for one that is behind, and the more so as the end nears."""
        scenario = self.table.scenario
        if has_errands(self.table) or not scenario.scoring.casualty or self.table.round < 2:
            return 1.0
        doubt, most = weights.DOUBT * rounds_left(self.table) ** 1.5, weights.MOST_PRUDENCE
        if rounds_left(self.table) == 1:  # the fewer are left to act, the less can change
            waiting = sum(each.active and not each.activated for each in self.table)
            doubt, most = doubt * min(1, (waiting + 1) / weights.FULL_ROUND), weights.LAST_PRUDENCE
        ahead = self.lead / scenario.scoring.casualty - 0.5
        return max(0.7, math.exp(min(math.log(most), ahead / doubt)))

    @cached_property
    def back_blow(self) -> float:
        """The weight of what its own attack in melee may cost one of them."""
        casualty = self.table.scenario.scoring.casualty
        if rounds_left(self.table) > 1 or self.lead > 0 or (casualty and not self.lead):
            return weights.BACK_BLOW
        return weights.LAST_STAND * (casualty / max(1, casualty, -self.lead)) ** 2

    @cached_property
    def caution(self) -> float:
        """Whoever is not winning must take more risks as the rounds run out."""
        gone = 1 - (rounds_left(self.table) - 1) / max(1, self.table.scenario.rounds - 1)
        return weights.CAUTION * (1 - weights.DARING * gone * (self.lead <= 0))
