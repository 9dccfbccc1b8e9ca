import base64
import json
import math
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from wartime_sim import load_scenario
from wartime_sim.model.measures import bearing, heading
from wartime_sim.model.profiles import Profile
from wartime_sim.model.scenario import Placement
from wartime_sim.model.table import set_out
from wartime_sim.rules import sight
from wartime_sim.rules.routing import Navigator


def xy(*points):
    """In a canvas of which the map is the part from (2, 12)."""
    return [{"x": x + 2, "y": y + 12} for x, y in points]


def image(kind="PNG"):
    packed = BytesIO()
    Image.new("RGB", (100, 80), "teal").save(packed, kind)
    return base64.b64encode(packed.getvalue()).decode()


# A room with a narrow door in its left wall, a hairline gap and a leg of no length.
ROOM = {
    "format": 0.3,
    "resolution": {"map_origin": {"x": 2, "y": 12}, "map_size": {"x": 10, "y": 8}},
    "line_of_sight": [
        xy((3, 3.6), (3, 2), (3, 2), (4.995, 2)),
        xy((5.005, 2), (7, 2), (7, 6), (3, 6), (3, 4.4)),
        xy((40, 40), (50, 40)),
        xy((9, 7), (900, 7)),
        xy((1, 1), (1, 1)),
        [],
    ],
    "objects_line_of_sight": [xy((8.5, 0.5), (9.5, 0.5), (9.5, 1), (8.5, 0.5))],
    "portals": [
        {"bounds": xy((3, 3.6), (3, 4.4)), "closed": True},
        {"bounds": xy((44, 40), (45, 40)), "closed": True},
    ],
    "image": image(),
}


@pytest.fixture
def imported(wartime, tmp_path):
    def run(*options, **changes):
        source = tmp_path / "Torre ñ.dd2vtt"
        data = {key: each for key, each in (ROOM | changes).items() if each is not None}
        source.write_text(json.dumps(data), encoding="utf-8-sig")
        return wartime("import", source, "-o", run.path, *options)

    run.path = tmp_path / "out" / "tower.toml"
    return run


def two_at(scenario, a, b, doors_open=False):
    pair = tuple(
        Placement(id=id, name=id, side="blue", profile="p", at=at, facing=bearing(a, b))
        for id, at in (("a", a), ("b", b))
    )
    terrain = tuple(replace(each, open=each.door and doors_open) for each in scenario.terrain)
    human = Profile(id="p", name="p", intelligence=10)
    return set_out(replace(scenario, terrain=terrain, miniatures=pair, profiles={"p": human}))


def sees(*arguments):
    table = two_at(*arguments)
    return sight.sees(table, table["a"], table["b"])


def test_a_cropped_map_lines_up_and_has_only_warnings(wartime, imported):
    assert imported().status == 0
    scenario = load_scenario(imported.path)
    assert scenario.size_cm == scenario.picture_size_cm == (30, 24)
    assert (scenario.name, list(scenario.pictures)) == ("Torre ñ", ["tower.png"])
    assert [each.look for each in scenario.terrain] == ["wall"] * 4 + ["door"]
    assert not any(each.painted for each in scenario.terrain)
    assert max(x for each in scenario.terrain for x, _ in each.polygon) < 30.2
    assert scenario.terrain[3].polygon == ((25.5, 1.5), (28.5, 1.5), (28.5, 3))
    checked = wartime("check", imported.path)
    assert checked.status == 0 and checked.err.count("warning") == 2
    played = wartime("play", imported.path)
    assert played.status == 1 and "Blue has no miniatures" in played.err


@pytest.mark.parametrize(
    "walls",
    [ROOM["line_of_sight"], [xy((3, 2), (7, 2), (7, 6), (3, 6), (3, 2))]],
    ids=["with a gap", "unbroken under the door"],
)
def test_walls_stop_sight_and_the_door_lets_a_human_through(imported, walls):
    imported(line_of_sight=walls)
    scenario, middle, outside = load_scenario(imported.path), (15, 12), (4, 12)
    assert not any(sees(scenario, middle, heading(middle, way, 10.5)) for way in range(0, 360, 15))
    assert sees(scenario, middle, outside, True)
    table = two_at(scenario, outside, (28, 12), True)
    path = Navigator(table, table["a"]).to_point(middle)
    assert path[-1] == middle and sum(map(math.dist, path, path[1:])) == pytest.approx(11)


@pytest.mark.parametrize(
    ("picture", "names"),
    [
        (image("WEBP"), ["tower.webp"]),
        ("data:image/jpeg;base64," + image("JPEG"), ["tower.jpg"]),
        ("", []),
        (None, []),
        ("beside.png", []),
    ],
    ids=range(5),
)
def test_each_kind_of_image(imported, tmp_path, picture, names):
    Image.new("RGB", (4, 4)).save(tmp_path / "beside.png")
    imported("--square-cm", "4,5", image=picture, objects_line_of_sight=None, format=0.2)
    scenario = load_scenario(imported.path)
    assert (list(scenario.pictures), scenario.size_cm) == (names, (45, 36))
    assert scenario.terrain[0].painted == (not names)


def test_an_open_portal_and_a_map_with_no_walls(imported):
    imported(line_of_sight=None, portals=[{"bounds": xy((1, 1), (2, 1)), "closed": False}])
    assert [each.open for each in load_scenario(imported.path).terrain] == [False, True]


def test_nothing_is_written_over_unasked(imported):
    imported.path.parent.mkdir()
    mine = [imported.path, imported.path.with_suffix(".png")]
    for each in mine:
        each.write_text("mine")
    assert "--force" in imported().err
    assert [each.read_text() for each in mine] == ["mine", "mine"]
    assert imported("--force").status == 0
    assert load_scenario(imported.path).picture == "tower-2.png"
    assert mine[1].read_text() == "mine"


@pytest.mark.parametrize("name", ["tower.png", "friday.wartime", "log.toml", "map.json"])
def test_not_even_force_replaces_a_picture_a_log_or_the_map(wartime, tmp_path, name):
    source, output = tmp_path / "map.json", tmp_path / name
    output.write_text('{"wartime_log":{"format":1')
    source.write_text(json.dumps(ROOM))
    before = output.read_bytes()
    assert wartime("import", source, "-o", output, "--force").status == 2
    assert output.read_bytes() == before


def test_drawing_an_imported_map_spares_its_picture(wartime, imported):
    imported()
    picture = imported.path.with_suffix(".png")
    before = picture.read_bytes()
    ran = wartime("render", imported.path, "-o", picture)
    assert ran.status == 1 and "would be lost" in ran.err
    assert picture.read_bytes() == before


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"resolution": None}, "not a Universal VTT map"),
        ({"resolution": {"map_size": {"x": -1, "y": 3}}}, "above zero"),
        ({"resolution": {"map_size": {"x": 700, "y": 3}}}, "2000"),
        ({"line_of_sight": [[{"x": math.nan, "y": 1}]]}, "line_of_sight[#1][#1]"),
        ({"line_of_sight": 3}, "a list"),
        ({"portals": [{}]}, "two ends"),
        ({"image": image()[:120]}, "damaged"),
    ],
)
def test_a_bad_map_is_named_and_nothing_is_written(imported, changes, cause):
    ran = imported(**changes)
    assert ran.status == 1 and "Torre ñ.dd2vtt" in ran.err and cause in ran.err
    assert not imported.path.parent.exists()


@pytest.mark.parametrize("square", ["0", "-3", "nan", "inf", "wide"])
def test_a_square_has_a_sensible_size(imported, square):
    assert imported("--square-cm", square).status == 2
