import os
import shutil

import pytest
from PIL import Image

from wartime_sim.editor import recovery, sections, shapes, terrain, transforms
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import Thing, put
from wartime_sim.model.bundled import ASSETS, SCENARIOS
from wartime_sim.model.problems import BadFile
from wartime_sim.play.loading import load_scenario

WRITTEN = """\
# Por Íñigo
format = 1
name   = 'El cañón'   # for now
catalogues = ["modern"]
rules.klik_cm = 3  # as in the book

[table]
size_cm = [90, 60]

[[sides]]
id = "blue"
[sides.deploy]  # by the road
rectangle = [[0, 0], [12, 60]]

[[miniatures]]
id = "ana"
side = "blue"
profile = "rifleman"

[[sides]]
id = "orange"

# The guard
[[miniatures]]
id = "ivo"
side = "orange"
profile = "sergeant"
at = [80, 30]  # behind the wall

# The farm
[[terrain]]
kind = "wall"  # north
line = [
  [40, 10],  # the gate
  [50, 10],
]

[[terrain]]
kind = "woods"  # oaks
circle = [30, 40]
radius_cm = 6.0
# The end
"""


def opened(tmp_path, text=WRITTEN, encoding="utf-8"):
    path = tmp_path / "cañón.toml"
    path.write_bytes(text.encode(encoding))
    return Document.open(path)


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_bundled_scenario_saves_unchanged_as_a_copy(path, home):
    document = Document.open(path)
    assert document.path is None and not document.changed and document.view.playable()
    assert document.view.scenario == load_scenario(path)
    saved = document.save()
    assert saved.parent == home / "scenarios" and saved.read_bytes() == path.read_bytes()
    assert Document.open(path).save() != saved


@pytest.mark.parametrize(
    ("address", "value", "old", "new"),
    [
        (("name",), "Otro", "'El cañón'", '"Otro"'),
        (("miniatures", 1, "at"), (81.5, 30.0), "[80, 30]", "[81.5, 30]"),
        (("rules", "grid"), True, "the book\n", "the book\nrules.grid = true\n"),
        (("rounds",), 4, "the book\n", "the book\nrounds = 4\n"),
        (("sides", 0, "deploy", "rectangle", 1, 0), 15, "[12, 60]", "[15, 60]"),
        (("sides", 0, "name"), "Azul", 'id = "blue"\n', 'id = "blue"\nname = "Azul"\n'),
        (("terrain", 1, "cover"), 2, "6.0\n", "6.0\ncover = 2\n"),
        (("scoring", "exit"), 1, "60]\n\n[[sides]]", "60]\n\n[scoring]\nexit = 1\n\n[[sides]]"),
    ],
)
def test_an_edit_changes_only_its_own_place(tmp_path, address, value, old, new):
    document = opened(tmp_path)
    document.apply(put(document.tree, address, value))
    assert document.save().read_text("utf-8") == WRITTEN.replace(old, new)


def test_comments_follow_what_is_moved_and_reordered(tmp_path):
    document, wall = opened(tmp_path), [Thing("terrain", 0)]
    document.apply(transforms.moved(document.tree, wall, (1, 0)))
    document.apply(sections.reordered(document.tree, wall, "front"))
    assert document.text().endswith(
        'radius_cm = 6.0\n\n# The farm\n[[terrain]]\nkind = "wall"  # north\n# the gate\n'
        "line = [[41, 10], [51, 10]]\n# The end\n"
    )


def test_the_comment_over_a_part_outlives_its_first_entry(tmp_path):
    document = opened(tmp_path)
    document.apply(sections.deleted(document.tree, [Thing("terrain", 0)]))
    document.apply(terrain.add_terrain(document.tree, "rocks", shapes.circle((9, 9), 2)))
    assert document.text().endswith(
        '# The farm\n\n[[terrain]]\nkind = "woods"  # oaks\ncircle = [30, 40]\nradius_cm = 6.0\n'
        '\n[[terrain]]\nkind = "rocks"\ncircle = [9, 9]\nradius_cm = 2\n# The end\n'
    )


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252", "utf-8-sig"])
def test_a_file_as_people_write_it_edits_like_a_clean_one(tmp_path, encoding):
    clean = opened(tmp_path).tree
    odd = WRITTEN
    for old, new in [
        ('[[terrain]]\nkind = "woods"', "[[Terrain]]\nKIND = “Woods”"),
        ("radius_cm = 6.0", '"Radius cm" = 6,0'),
        ('"ivo"', '" IVO"'),
        ('side = "orange"', 'Side = "Orange"'),
        ("[80, 30]", '["80", "30,0"]'),
        ("\n", "\r\n"),
    ]:
        odd = odd.replace(old, new)
    document = opened(tmp_path, odd, encoding)
    assert document.tree == clean
    assert document.save().read_bytes() == odd.encode(encoding)

    document.apply(put(put(document.tree, ("terrain", 1, "radius_cm"), 7), ("name",), "戦"))
    saved = document.save()
    assert saved.read_bytes().decode() == odd.replace("6,0", "7").replace("'El cañón'", '"戦"')
    assert load_scenario(saved).name == "戦"


def test_a_key_given_twice_costs_neither_value_nor_any_comment(tmp_path):
    document = opened(tmp_path, WRITTEN.replace("6.0", '6\n"radius cm" = 8'))
    document.apply(put(document.tree, ("rounds",), 3))
    reopened = Document.open(document.save())
    assert reopened.tree == document.tree and "# oaks" in reopened.text()
    assert {6, 8} <= {each for each in reopened.tree["terrain"][1].values() if type(each) is int}


@pytest.mark.parametrize("text", ["name = ", "format = 2"])
def test_what_cannot_be_edited_safely_does_not_open(tmp_path, text):
    with pytest.raises(BadFile, match=r"cañón\.toml"):
        opened(tmp_path, text)


def test_an_interrupted_write_leaves_the_earlier_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    document = opened(tmp_path)
    document.apply(put(document.tree, ("rounds",), 3))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        document.save()
    assert list(tmp_path.iterdir()) == [document.path]
    assert document.path.read_bytes() == WRITTEN.encode() and document.changed
    document.keep_copy()  # nor does this fail


def test_a_crash_leaves_a_copy_and_a_clean_close_does_not(tmp_path):
    document = opened(tmp_path)
    document.apply(put(document.tree, ("rounds",), 3))
    document.keep_copy()
    assert recovery.left_behind() == []  # its editor is still running

    path, text = document.path, document.text()
    del document  # which lets go of its lock, as a crash does
    (left,) = recovery.left_behind()
    assert (left.name, left.original) == ("El cañón", path)
    recovered = Document.recover(left)
    assert recovered.changed and recovered.text() == text and recovery.left_behind() == []
    assert recovered.save() == path and load_scenario(path).rounds == 3
    recovered.close()
    assert list(left.file.parent.parent.iterdir()) == []


def test_saving_elsewhere_takes_the_pictures_and_overwrites_none(tmp_path, home):
    for folder, colour in ((tmp_path / "from", "red"), (home, "blue")):
        folder.mkdir()
        Image.new("RGB", (8, 8), colour).save(folder / "map.png")
    red, blue = ((each / "map.png").read_bytes() for each in (tmp_path / "from", home))
    document = opened(tmp_path)
    name = document.add_picture(tmp_path / "from" / "map.png")
    document.apply(put(document.tree, ("table", "picture"), name))
    shutil.rmtree(tmp_path / "from")
    assert document.view.scenario.pictures == {"map.png": red}

    for _ in range(2):
        saved = document.save_as(home / "copy.toml")
    document.close()
    assert load_scenario(saved).pictures == {"map-2.png": red}
    assert (home / "map.png").read_bytes() == blue and len(list(home.glob("*.png"))) == 2


def test_a_drag_is_one_step_and_can_be_called_off(tmp_path):
    document, ivo = opened(tmp_path), (Thing("miniatures", 1),)
    start = document.tree
    for finish in (document.cancel_run, document.undo):
        for step in range(1, 4):
            document.apply(transforms.moved(document.before_run, ivo, (step, 0)), run="drag")
        assert document.tree["miniatures"][1]["at"] == [83, 30] and document.changed
        finish()
        assert document.tree is start and not document.can_undo and not document.changed
    document.apply(transforms.moved(start, ivo, (0, 0)), run="drag")
    document.redo()
    assert document.tree["miniatures"][1]["at"] == [83, 30]


def test_undo_brings_back_the_selection(tmp_path):
    document = opened(tmp_path)
    document.selection = (Thing("terrain", 1),)
    document.apply(sections.deleted(document.tree, document.selection))
    assert document.selection == ()
    document.undo()
    assert document.selection == (Thing("terrain", 1),)


def test_an_army_is_not_taken_for_a_scenario():
    with pytest.raises(BadFile, match="an army"):
        Document.open(next((ASSETS / "armies").glob("*.toml")))
