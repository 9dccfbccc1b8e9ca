"""Every way that the dice can fall in a real battle."""

from collections import Counter
from fractions import Fraction

from msgspec.structs import replace

from tests.scenes import Band, Figure, blue, orange, scene
from wartime_sim.model import events as ev

# Keeps the battle going whoever falls.
RESERVES = (blue("bea", 5, 95, facing=180), orange("far", 195, 5, facing=0))


def every_ending(battle, order, alike=False):
    """Each table that the order can lead to, with its chance.

    With `alike`, one face stands for all of a check's plain passes and one for its plain failures,
    which is sound where no dice are compared. Will checks, which follow the last wound, then pass.
    """
    start, real, sides_of = battle.table.dice_rolled, battle.dice.roll, {}

    def roll(first, count, sides):
        sides_of.update(dict.fromkeys(range(first - start, first - start + count), sides))
        battle.dice.faces += [1] * (first + count - len(battle.dice.faces))
        return real(first, count, sides)

    battle.dice.roll = roll
    waiting = [()]
    while waiting:
        given = waiting.pop()
        battle.dice.faces[start:] = given
        rolls = [e for e in battle.apply(order) if isinstance(e, ev.Checked | ev.DiceRolled)]
        checks = [getattr(e, "check", None) for e in rolls for _ in getattr(e, "faces", [0])]
        faces, chance = battle.dice.faces[start:], Fraction(1)
        for die, (face, check) in enumerate(zip(faces, checks, strict=True)):
            counts = _faces_of(check) if alike and check else Counter(range(1, sides_of[die] + 1))
            chance *= Fraction(counts[face], counts.total())
            waiting += [(*faces[:die], e) for e in counts if e != 1 and die >= len(given)]
        yield battle.table, chance
        battle.undo(agreed=True)


def _faces_of(check):
    if check.purpose == "will":
        return Counter([1])
    return Counter([1, 10, *(2 if face <= check.target else 9 for face in range(2, 10))])


def calm(first, *others, **keys):
    """Only the first unit has the ENE to do anything, so its order runs straight through."""

    def tired(thing):
        if isinstance(thing, Band):
            return thing._replace(figures=tuple(map(tired, thing.figures)))
        if isinstance(thing, Figure):
            return thing._replace(profile=replace(thing.profile, energy=1, rea=3))
        return thing

    return scene(first, *map(tired, (*others, *RESERVES)), **keys)
