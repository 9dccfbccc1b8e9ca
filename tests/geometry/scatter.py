"""The bundled tables with everyone strewn over them, and drawn patches as shapes."""

import random
from contextlib import suppress
from functools import cache

import shapely
from msgspec.structs import replace

from wartime_sim.model.measures import snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import set_out
from wartime_sim.rules.standing import require_clear
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario


def strewn(table, dice, corner, size):
    """Every miniature at a legal place in a rectangle, facing any way, with full ENE."""
    for each in tuple(table):
        while not table[each.id].active:
            at = snap([low + dice.uniform(0, side) for low, side in zip(corner, size, strict=True)])
            there = replace(each, at=at, facing=dice.randrange(360), status="active")
            with suppress(Refused):
                require_clear(table, there)
                table = table.with_miniature(there)
    return table


@cache
def scattered(name, seed):
    scenario = read_scenario(bundled_scenarios()[name])
    return strewn(set_out(scenario), random.Random(seed), (0, 0), scenario.size_cm)


def area(patches):
    return shapely.MultiPolygon([shapely.Polygon(patch[0], patch[1:]) for patch in patches])
