import math
from itertools import combinations
from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from tests.draw.test_sprites import all_differ
from tests.scenes import blue, box, piece, scenario, weapon
from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.icons import ICONS, effect_icon
from wartime_sim.draw.injuries import body_diagram, track_picture
from wartime_sim.draw.picture import draw_fixtures
from wartime_sim.draw.portraits import portrait_of
from wartime_sim.draw.seating import place_of, pointed_at, seats
from wartime_sim.draw.squares import squares_under, tint_squares
from wartime_sim.draw.troops import draw_miniatures
from wartime_sim.draw.vehicles import Body
from wartime_sim.draw.view import View
from wartime_sim.model import effects
from wartime_sim.model.injuries import Injury, Location, Track
from wartime_sim.model.profiles import LEVELS
from wartime_sim.model.scenario import Ground, Objective
from wartime_sim.model.table import Whereabouts, set_out

SCALES = pytest.mark.parametrize("scale", [6, 18])


def laid(*things, **keys):
    return set_out(scenario(*things, size_cm=(18, 18), **keys))


def ana(**keys):
    return blue("ana", 9, 9, **keys)


def van(**keys):
    return blue("van", 9, 9, **{"mov": 3, "base_cm": 7, "seats": 20, "role": "truck", **keys})


def riders(count):
    return [blue(f"rider{n}", aboard="van") for n in range(count)]


def drawn(table, scale=10, draw=draw_miniatures, **options):
    surface = pygame.Surface((18 * scale, 18 * scale), pygame.SRCALPHA)
    draw(surface, View((0, 0), scale), table, **options)
    return surface


def same(*surfaces):
    return not all_differ(surfaces)


@SCALES
def test_every_transport_looks_different_open_and_closed(scale):
    roles = ["soldier" if each == "transport" else each for each in get_args(Body)]
    tables = [laid(van(role=role, open=is_open)) for role in roles for is_open in (False, True)]
    assert all_differ(drawn(each, scale) for each in tables)


@SCALES
def test_a_transport_shows_its_guns_and_its_state(scale):
    guns = [weapon("gun", damage=3, range_k=9, mount=mount) for mount in (0, 90, 180)]
    tables = [laid(van(kit=kit)) for kit in ((), *zip(guns), guns)]
    changes = {"facing": 90}, {"wounds": 2}, {"status": "unconscious"}, {"status": "dead"}
    tables += [tables[0].changing("van", **change) for change in changes]
    assert all_differ(drawn(each, scale) for each in tables)


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 9, 20])
def test_riders_sit_apart_on_their_transport_and_each_can_be_picked(count, is_open):
    table = laid(van(open=is_open, facing=40), *riders(count))
    places = seats(table, table["van"])
    assert len(places) == count
    for a, b in combinations(places.values(), 2):
        assert math.dist(a.at, b.at) > a.radius + b.radius - 0.01
    for rider, place in places.items():
        assert math.dist(place.at, (9, 9)) < 3.5
        assert place_of(table, table[rider]) == place
        assert pointed_at(table, place.at).id == rider
    assert pointed_at(table, (10.5, 10.3)).id == "van"


def test_riders_follow_a_transport_in_motion():
    table = laid(van(), *riders(2))
    moved = table.with_miniatures(replace(each, at=(7, 8), facing=90) for each in table)
    assert same(drawn(table, poses={"van": ((7, 8), 90)}), drawn(moved))
    assert not same(drawn(table), drawn(laid(van())))


def test_reserves_are_neither_drawn_nor_picked():
    table = laid(van(reserve=True), *riders(1))
    assert not drawn(table).get_bounding_rect()
    assert pointed_at(table, (9, 9), 50) is None


@SCALES
def test_the_levels_differ(scale):
    assert all_differ(drawn(laid(ana(level=each, levels=LEVELS)), scale) for each in LEVELS)


def test_the_higher_is_on_top_unless_it_is_filtered_out():
    high, low = ana(level=2, levels=(2,), role="drone"), blue("bo", 9, 9)
    table, middle = laid(high, low), (84, 84, 12, 12)
    assert same(drawn(table).subsurface(middle), drawn(laid(high)).subsurface(middle))
    assert pointed_at(table, (9, 9)).id == "ana"
    assert pointed_at(table, (9, 9), levels={1}).id == "bo"
    assert 0 < pygame.surfarray.array_alpha(drawn(laid(high), levels={1})).max() < 50


def test_the_pointer_has_its_slack():
    table = laid(ana())
    assert pointed_at(table, (11, 9)) is None
    assert pointed_at(table, (11, 9), 1).id == "ana"


@SCALES
def test_tracks_shock_spells_and_objectives_show(scale):
    table = laid(ana(wounds="detailed"))
    tracks = Track(wounds=1), Track(bruises=1), Track(shock="out_cold"), Track(shock="arrest")
    tables = [laid(ana()), table, *(table.changing("ana", track=each) for each in tracks)]
    tables.append(table.changing("ana", enchantments=(effects.Enchantment("ward", (), 1),)))
    tables += [
        laid(ana(), Objective(id="o", name="O", **where))
        for where in ({"at": (3, 3)}, {"carrier": "ana"})
    ]
    assert all_differ(drawn(each, scale) for each in tables)
    assert same(drawn(replace(tables[-1], objectives={"o": Whereabouts()})), drawn(tables[0]))


@pytest.mark.parametrize("scale", [0.05, 400])
def test_everything_can_be_drawn_at_any_zoom(scale):
    table = laid(van(level=3, levels=(3,)), *riders(3), rules={"grid": True})
    table = replace(table, terrain=(piece("wall", box(4, 14, 8, 10), solid=True),))
    surface = pygame.Surface((100, 100), pygame.SRCALPHA)
    for draw in (draw_fixtures, draw_miniatures):
        draw(surface, View((50 - 9 * scale, 50 - 9 * scale), scale), table)
    assert surface.get_at((50, 50)).a


@pytest.mark.parametrize("conjured", [(), (("wall", 2),)])
def test_raised_terrain_is_drawn_over_the_backdrop_and_other_terrain_is_not(conjured):
    wall = piece("wall", box(4, 14, 8, 10), solid=True)
    raised = replace(laid(ana()), terrain=(wall,), conjured=conjured)
    assert drawn(raised, draw=draw_fixtures).get_at((90, 90)).a == 255
    assert not drawn(laid(ana(), wall), draw=draw_fixtures).get_bounding_rect()


def test_a_grid_has_a_line_at_every_klik():
    surface = drawn(laid(ana(), rules={"grid": True}), draw=draw_fixtures)
    lines = [x for x in range(0, 180, 5) if surface.get_at((x, 15)).a]
    assert lines == [30, 60, 90, 120, 150]


def test_the_squares_under_a_base_can_be_tinted():
    assert squares_under((4.5, 7.5), 2.5, 3) == [(1, 2)]
    assert sorted(squares_under((6, 6), 6, 3)) == [(1, 1), (1, 2), (2, 1), (2, 2)]
    surface = pygame.Surface((180, 180), pygame.SRCALPHA)
    tint_squares(surface, View((0, 0), 10), 3, [(1, 2)], (0, 255, 0))
    assert surface.get_bounding_rect() == (31, 61, 28, 28)


def test_each_ground_is_painted_in_its_own_way():
    tables = (laid(ana(), ground=each).scenario for each in get_args(Ground))
    assert all_differ(Backdrop(each, wait=True).thumbnail((40, 40)) for each in tables)


def test_a_leader_is_dressed_for_its_weapons():
    def portrait(*looks):
        kit = [weapon(look, damage=1, look=look) for look in looks]
        return portrait_of(laid(ana(role="leader", kit=kit))["ana"], "blue", (111, 60))

    assert same(portrait("pistol"), portrait("pistol", "sword"))
    assert not same(portrait("pistol"), portrait("sword"))


def test_an_axeman_has_its_axe_and_a_burrowing_beast_is_no_wolf():
    def portrait(**keys):
        return portrait_of(laid(ana(**keys))["ana"], "blue", (111, 60))

    arms = ([weapon(look, damage=1, look=look)] for look in ("sword", "axe"))
    assert all_differ(portrait(role="fighter", kit=kit) for kit in arms)
    assert all_differ(portrait(role="beast", levels=levels) for levels in ((1,), (-1, 1)))


def test_the_body_shows_each_injury_and_the_track_each_box():
    injuries = [
        Injury(points, blunt, place)
        for place in get_args(Location)
        for points in (1, 2, 3, 4)
        for blunt in (False, True)
    ]
    cases = [(), *zip(injuries), tuple(injuries), (injuries[0],) * 2]
    assert all_differ(body_diagram(each, (54, 90)) for each in cases)
    tracks = [Track(wounds=n, bruises=bruises) for n in range(12) for bruises in (0, 1)]
    assert all_differ(track_picture(each, (200, 34)) for each in tracks)


def test_every_spell_effect_has_an_icon():
    kinds = get_args(effects.SpellEffect)
    assert {f"spell_{kind.__struct_config__.tag}" for kind in kinds} <= set(ICONS)
    assert effect_icon(effects.Push(2)) == "spell_push"
