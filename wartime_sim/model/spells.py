"""What a spell costs (MAG-2, MAG-3), and whether its definition makes sense."""

from collections.abc import Iterator, Mapping

from wartime_sim.model import effects as fx
from wartime_sim.model.effects import Spell, SpellEffect, SpellSize
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.profiles import Profile

COMBAT_ENERGY = 3  # MAG-2
# MAG-3: the ENE, and the modifier to the INT check.
SIZES: dict[SpellSize, tuple[int, int]] = {
    "finger": (1, 0),
    "hand": (3, 0),
    "child": (6, -1),
    "adult": (10, -2),
    "larger": (15, -3),
}


def damage_of(spell: Spell) -> fx.Damage | None:
    return next((each for each in spell.effects if isinstance(each, fx.Damage)), None)


def energy_of(spell: Spell) -> int:
    """In its caster's own activation."""
    if damage := damage_of(spell):
        return damage.energy
    return COMBAT_ENERGY if spell.target == "enemy" else SIZES[spell.size][0]


def spell_faults(spell: Spell, profiles: Mapping[str, Profile] | None = None) -> list[Phrase]:
    """With `profiles`, what it summons is looked at too."""
    faults = [fault for each in spell.effects for fault in _faults(spell, each, profiles or {})]
    trifle = spell.size == "finger" and spell.target != "enemy" and not damage_of(spell)
    if trifle and spell.effects:
        faults.append(phrase("A spell of size “finger” has no effect on play (MAG-3)."))
    if not trifle and not spell.effects:
        faults.append(
            phrase("A spell needs an effect, unless it is of size “finger” and not for an enemy.")
        )
    return list({str(each): each for each in faults}.values())


def targets_of(effect: SpellEffect) -> tuple[str, ...]:
    match effect:
        case fx.Damage():
            return ("enemy", "point") if effect.area else ("enemy",)
        case fx.Drain():
            return ("enemy",)
        case fx.Push():
            return ("enemy", "friend")
        case fx.Heal():
            return ("friend", "self")
        case fx.Door():
            return ("door",)
        case fx.Raise() | fx.Summon():
            return ("point",)
    return ("enemy", "friend", "self")


def _faults(spell: Spell, effect: SpellEffect, profiles: Mapping[str, Profile]) -> Iterator[Phrase]:
    name = type(effect).__name__.lower()
    if spell.target not in targets_of(effect):
        yield phrase(
            "The effect “{effect}” cannot have the target “{target}”. It takes: {targets}.",
            effect=name, target=spell.target, targets=", ".join(targets_of(effect)),
        )  # fmt: skip
    if isinstance(effect, fx.Damage | fx.Door | fx.Raise | fx.Summon) and len(spell.effects) > 1:
        yield phrase("The effect “{effect}” must be its spell’s only one.", effect=name)
    if isinstance(effect, fx.Door) and spell.size != "adult":
        yield phrase("A spell that works a door is of size “adult” (MAG-3).")
    if isinstance(effect, fx.Summon):
        if spell.size != "larger":
            yield phrase("A spell that summons is of size “larger” (MAG-3).")
        if effect.profile in profiles and profiles[effect.profile].transport:
            yield phrase("A spell summons a being, and “{id}” is a transport.", id=effect.profile)
