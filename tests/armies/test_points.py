"""The points formula, with figures worked out by hand from docs/armies.md."""

import pytest
from msgspec.structs import replace

from tests.armies.armies import army_of
from wartime_sim.armies.enlisting import known_in
from wartime_sim.armies.points import points_of, price

ARMY = army_of('catalogues = ["magic", "vehicles"]')
ALL = replace(ARMY.scenario, **known_in(ARMY.tree))


def points(profile, **changes):
    return price(replace(ALL.profiles[profile], **changes), ALL).total


def test_a_rifleman_item_by_item():
    # 2.4 × √(0.4 × 6/0.9) = 3.9; DEF 3: 4.4; DEF 4: 4.8; the rifle deals 7: 20.1; the knife: 20.4.
    assert price(ALL.profiles["rifleman"], ALL) == (
        20, [("Attributes", 4), ("Armoured vest", 0), ("Helmet", 1), ("Rifle", 15), ("Knife", 0)]
    )  # fmt: skip


def test_a_transport_pays_for_its_seats():
    # 2.4 × √(0.4 × 12/0.4) = 8.3, and 6 seats × MOV 2 / 2.
    assert points_of("lorry", "vehicles", army_of("").scenario) == 14


@pytest.mark.parametrize(
    "better",
    [
        {"con": 6}, {"agi": 7}, {"energy": 14}, {"fortune": 2}, {"vol": 8}, {"levels": (1, 2)},
        {"traits": ("sharpshooter",)}, {"items": ("medkit",)}, {"spells": ("mend",)},
    ],
)  # fmt: skip
def test_what_helps_costs_more(better):
    assert points("rifleman", **better) > points("rifleman")


def test_what_cannot_be_used_is_free_and_a_malus_pays_back():
    assert points("rifleman", spells=("call-golem",)) == points("rifleman")  # 15 ENE
    assert points("medic", weapons=("machine-gun",)) == points("medic", weapons=())  # CON 5
    assert points("rifleman", traits=("short-sighted",)) < points("rifleman")


def test_every_bundled_profile_s_items_add_up():
    for profile in ALL.profiles.values():
        total, items = price(profile, ALL)
        assert 1 <= total == sum(each for _, each in items) < 70
