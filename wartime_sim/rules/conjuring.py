"""MAG-1 and MAG-4: the terrain and the beings that spells make."""

from collections.abc import Container
from itertools import count

from msgspec.structs import replace

from wartime_sim.geometry.discs import reaches_into
from wartime_sim.model import events as ev
from wartime_sim.model.effects import Raise, Spell, Summon
from wartime_sim.model.grid import squares_across
from wartime_sim.model.measures import (
    OVERLAP_CM,
    Outline,
    Point,
    bearing,
    heading,
    round_half_up,
    snap,
)
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Attribute
from wartime_sim.model.scenario import Placement
from wartime_sim.model.shapes import band, rectangle
from wartime_sim.model.table import Miniature, Table, new_miniature
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules.basics import board, feet, holds, on_grid
from wartime_sim.rules.spots import settled
from wartime_sim.rules.standing import require_clear
from wartime_sim.rules.traits import attribute, defense


def last_round(table: Table, spell: Spell) -> int | None:
    return table.round + spell.rounds if spell.rounds else None


def _free_number(stem: str, taken: Container[str]) -> int:
    return next(number for number in count(1) if f"{stem}-{number}" not in taken)


def raised(
    table: Table, caster: Miniature, spell: Spell, effect: Raise, at: Point
) -> ev.TerrainRaised:
    outline = _footprint(table, effect, at, bearing(caster.at, at))
    if not all(holds(table, corner) for corner in outline):
        raise Refused("MAG-1", "All of it must be on the table.")
    taken = {each.id for each in (*table.terrain, *table)}
    piece = Terrain(
        id=f"{spell.id}-{_free_number(spell.id, taken)}",
        name=spell.name,
        polygon=outline,
        look=effect.look,
        height_k=board(table).surface(at) + effect.height_k,
        solid=effect.solid,
        opaque=effect.opaque,
        cover=effect.cover,
        difficulty=effect.difficulty,
    )
    if piece.solid:
        _require_vacant(table, piece)
    return ev.TerrainRaised(piece, last_round(table, spell))


def _footprint(table: Table, effect: Raise, at: Point, direction: float) -> Outline:
    klik = table.klik
    if not on_grid(table):
        ends = [heading(at, direction + turn, effect.length_k * klik / 2) for turn in (-90, 90)]
        return tuple(map(snap, band(ends, effect.width_k * klik)))
    sides = [squares_across(each * klik, klik) for each in (effect.width_k, effect.length_k)]
    across, down = reversed(sides) if round_half_up(direction / 90) % 2 else sides
    left, top = round_half_up(at[0] / klik - across / 2), round_half_up(at[1] / klik - down / 2)
    corner, opposite = (left * klik, top * klik), ((left + across) * klik, (top + down) * klik)
    return rectangle(snap(corner), snap(opposite))


def _require_vacant(table: Table, piece: Terrain) -> None:
    """Nobody is walled in, and nothing that the scenario is played for is buried."""
    scenario = table.scenario
    things = [
        (each.name, each.at, each.radius - OVERLAP_CM)
        for each in table
        if each.has_base and not each.aboard and 0 <= feet(table, each) < piece.height_k
    ]
    things += [(e.name, e.at, 0) for e in scenario.markers if e.id not in table.used_markers]
    things += [(scenario.objective(id).name, e.at, 0) for id, e in table.objectives.items() if e.at]
    for name, at, radius in things:
        if reaches_into(piece.polygon, at, radius):
            raise Refused("MAG-1", "It cannot rise under {name}.", name=name)


def summoned(table: Table, mage: Miniature, effect: Summon, at: Point) -> ev.Summoned:
    """MAG-4. Protections would add to its DEF, so it has none."""

    def half(name: Attribute) -> int:
        return round_half_up(attribute(table, mage, name) / 2)

    profile = replace(
        table.scenario.profiles[effect.profile],
        con=half("con"),
        agi=half("agi"),
        intelligence=half("int"),
        rea=half("rea"),
        vol=half("vol"),
        defense=round_half_up(defense(table, mage) / 2),
        protections=(),
    )
    taken = {*table.miniatures, *table.groups, *(each.id for each in table.terrain)}
    number = _free_number(profile.id, taken)
    placement = Placement(
        id=f"{profile.id}-{number}",
        name=f"{profile.name} {number}",
        side=mage.side,
        profile=profile.id,
        at=at,
        facing=bearing(mage.at, at),
    )
    being = new_miniature(table.scenario, placement, profile)
    being = replace(being, at=settled(table, being, at))
    require_clear(table, being)
    return ev.Summoned(replace(placement, at=being.at), profile)
