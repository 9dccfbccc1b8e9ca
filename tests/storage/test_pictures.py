import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.play.fixtures import data_folder  # noqa: F401
from wartime_sim import BadFile, load_log, load_scenario
from wartime_sim.play.session import Session
from wartime_sim.storage.exporting import exported
from wartime_sim.storage.pictures import fitted, pictures_in
from wartime_sim.storage.toml_file import read_toml

SAMPLE = Path(__file__).parent.parent / "samples" / "format-1" / "pictures.toml"
BARE = SAMPLE.read_text(encoding="utf-8").partition("[[embedded]]")[0]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Íñigo Muñoz 戦"
    (folder / "art").mkdir(parents=True)
    for name in ("yard.png", "ana.png", "art/Año 戦.png", "../outside.png"):
        Image.new("RGB", (6, 4), "red").save(folder / name)
    return folder


def naming(folder, name="ana.png"):
    (folder / "a.toml").write_text(BARE.replace('"ana.png"', f"'{name}'"), encoding="utf-8")
    return folder / "a.toml"


def test_a_log_carries_the_pictures_once():
    scenario = load_scenario(SAMPLE)
    session = Session.start(scenario, 1)
    session.give(session.battle.pending.options[0])
    session.close()
    table = load_log(session.log_path).table
    assert table.scenario == scenario
    assert (table["ana"].paint, table["ivo"].paint) == ("#b03a2e", "#2e8b57")
    assert (table["ana"].picture, table["ivo"].picture) == (scenario.pictures["ana.png"], None)
    assert session.log_path.read_bytes().count(b"iVBOR") == 2


@pytest.mark.parametrize("name", ["art/Año 戦.png", "art\\Año 戦.png", "ART/año 戦.PNG"])
def test_an_export_is_the_same_scenario_in_another_folder(folder, tmp_path, name):
    path = naming(folder, name)
    sent = tmp_path / "sent.toml"
    sent.write_text(exported(path.read_text(encoding="utf-8"), folder), encoding="utf-8")
    assert load_scenario(sent) == load_scenario(path)
    assert pictures_in(read_toml(path).data) == [("table", "picture"), ("miniatures", 0, "picture")]
    assert pictures_in(read_toml(sent).data) == []


def test_a_picture_outside_the_folder_is_refused(folder):
    outside = folder.parent / "outside.png"
    (folder / "link.png").symlink_to(outside)
    for name in ("../outside.png", "art\\..\\..\\outside.png", outside, "C:\\a.png", "link.png"):
        with pytest.raises(BadFile, match=r"a.toml:26: miniatures\[ana\].picture: .* own folder"):
            load_scenario(naming(folder, name))


def claiming(width, height):
    """A PNG's header with no pixels after it, so that decoding would call it damaged."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (claiming(10_001, 10_000), "100 megapixels"),
        (claiming(60_000, 60_000), "100 megapixels"),
        (claiming(10, 10), "damaged"),
        (b"words", "not a PNG"),
        (None, "no picture"),
    ],
    ids=range(5),
)
def test_a_bad_picture_is_named(folder, content, cause):
    if content:
        (folder / "bad.png").write_bytes(content)
    with pytest.raises(BadFile, match=cause):
        load_scenario(naming(folder, "bad.png"))


def test_a_photograph_is_kept_small_and_upright(folder):
    photo = Image.fromarray(np.random.default_rng(1).integers(256, size=(600, 900, 3), dtype="u1"))
    held = Image.Exif()
    held[0x0112] = 6
    photo.save(folder / "photo.jpg", exif=held)
    kept = Image.open(BytesIO(load_scenario(naming(folder, "photo.jpg")).pictures["photo.jpg"]))
    assert kept.width < kept.height and kept.width * kept.height <= 384 * 384


def test_a_colour_is_hexadecimal(folder):
    path = naming(folder)
    path.write_text(BARE.replace("#b03a2e", " F0a "))
    assert load_scenario(path).miniatures[0].colour == "#ff00aa"
    path.write_text(BARE.replace("#b03a2e", "reddish"))
    with pytest.raises(BadFile, match="colour such as"):
        load_scenario(path)


def test_a_large_picture_is_reduced_in_strips_that_join_and_is_set_upright():
    image, packed, held = Image.new("RGB", (400, 1000), "red"), BytesIO(), Image.Exif()
    image.paste("blue", (0, 500, 400, 1000))
    held[0x0112] = 3  # upside down
    image.save(packed, "PNG", exif=held)
    small = Image.open(BytesIO(fitted(packed.getvalue(), 40 * 100)))
    assert small.size == (40, 100)
    assert [small.getpixel((20, y))[2] > 200 for y in range(2, 100, 5)] == [True] * 10 + [
        False
    ] * 10
