"""The editor's forms, by mouse and keys."""

import pytest
from PIL import Image

from tests.ui.filling import FormHands
from wartime_sim.editor.tree import Thing
from wartime_sim.model import effects as fx
from wartime_sim.model.bundled import SCENARIOS
from wartime_sim.ui.forms.controls import parsed


@pytest.fixture
def hands():
    return FormHands()


def holding(hands, **sections):
    hands.doc.apply(hands.doc.tree | sections)
    hands.send()


def piece(kind, x=30):
    return {"kind": kind, "line": [[x, 10], [x, 20]], "width_cm": 1}


@pytest.mark.parametrize(
    ("typed", "number"),
    [("1,5", 1.5), (" 2.25 K", 2.25), ("−3", -3), (",5", 0.5), ("90°", 90), ("nan", None),
     ("1e9", None), ("1,2,3", None), ("", None)],
)  # fmt: skip
def test_numbers_as_people_type_them(typed, number):
    assert parsed(typed) == number


def test_a_number_is_stepped_typed_held_to_its_range_and_reset(hands):
    holding(hands, terrain=[piece("low_wall")])
    hands.click((30, 15))
    assert "props:terrain.cover:reset" not in hands.buttons
    hands.press("props:terrain.cover:plus")
    assert hands.scenario.terrain[0].cover == 3
    hands.fill("props:terrain.height_k", "1,25")
    assert hands.scenario.terrain[0].height_k == 1.25
    hands.fill("props:terrain.cover", "99")
    assert hands.scenario.terrain[0].cover == 10
    assert "Cover goes from 0 to 10." in hands.text
    hands.fill("props:terrain.cover", "lots")
    assert hands.scenario.terrain[0].cover == 10
    hands.press("props:terrain.cover:reset", "props:terrain.height_k:reset")
    assert hands.doc.tree["terrain"] == [piece("low_wall")]


def test_typing_fires_no_hotkey_and_is_one_step_to_undo(hands):
    holding(hands, terrain=[piece("wall")])
    hands.click((30, 15))
    hands.press("props:terrain.name")
    for letter in "pux":
        hands.key(letter)
        hands.write(letter)
    hands.key("delete")
    hands.click("tab:rules")
    assert (hands.scenario.terrain[0].name, hands.editor.bench.tool.id) == ("pux", "select")
    hands.click("undo")
    assert hands.scenario.terrain[0].name == "Wall"


def test_tab_goes_on_to_the_next_field_and_escape_drops_what_was_typed(hands):
    hands.press("props:scenario.name")
    for text in ("Ñandú", "100"):
        hands.write(text)
        hands.key("tab")
    hands.write("55")
    hands.key("escape")
    assert (hands.scenario.name, hands.scenario.size_cm) == ("Ñandú", (100, 80))
    assert not hands.editor.takes_text


def test_tab_scrolls_to_the_field(hands):
    hands.press("tab:profiles", "stock:new", "kit:more", "kit:profiles.name")
    for _ in range(15):
        hands.key("tab")
        assert "typing" in [hit.id for hit in hands.shell.canvas.hits]


def test_several_things_are_set_at_once(hands):
    holding(hands, terrain=[piece("wall"), piece("sandbags", 40)])
    hands.select(Thing("terrain", 0), Thing("terrain", 1))
    assert "Various" in hands.text
    hands.fill("props:terrain.cover", "2")
    hands.press("props:terrain.opaque")
    assert [(e.cover, e.opaque) for e in hands.scenario.terrain] == [(2, False)] * 2


def test_a_briefing_keeps_its_lines_and_can_be_translated(hands):
    hands.press("tab:story", "story:scenario.briefing")
    hands.write("Hold.")
    hands.key("return")
    hands.write("Then run.")
    hands.press("story:translations")
    hands.fill("event:scenario.translations:1", "Aguanta y corre.")
    hands.press("story:scenario.briefing")
    hands.write("!")
    hands.click("tab:table")
    assert hands.scenario.briefing == "Hold.\nThen run.!"
    assert hands.doc.tree["translations"]["es"] == {"Hold.\nThen run.!": "Aguanta y corre."}


def test_sides_rules_and_scoring(hands):
    hands.press("tab:sides", "sides:add")
    hands.pick("side2:sides.team", "blue")
    hands.pick("side0:sides.exit_edge", "left")
    hands.pick("side0:sides.colour", "orange")
    sides = [(e.team, e.colour, e.exit_edge) for e in hands.scenario.sides]
    assert sides == [("blue", "orange", "left"), ("orange", "blue", None), ("blue", "green", None)]
    hands.pick("side0:sides.team", None)
    assert len({each.team for each in hands.scenario.sides}) == 3
    hands.press("tab:rules", "costs:rules.heal_energy:plus", "ways:rules.real_dice")
    assert hands.doc.tree["rules"] == {"heal_energy": 4, "real_dice": True}
    hands.press("tab:victory", "scoring:scoring.leader:plus")
    assert (hands.scenario.scoring.casualty, hands.scenario.scoring.leader) == (1, 1)
    hands.press("scoring:scoring.casualty:minus", "scoring:scoring.leader:minus")
    assert (hands.scenario.scoring.casualty, hands.scenario.scoring.leader) == (0, 0)
    assert hands.errors == []


def test_a_trigger_opens_a_door_and_brings_on_a_reserve(hands):
    hands.duel()
    holding(hands, terrain=[piece("door"), piece("door", 60)])
    hands.press("tab:victory", "aims:add-markers")
    hands.click((60, 60))
    hands.press("tab:story", "events:add-trigger")
    hands.pick("event:cause", "used")
    hands.pick("event:triggers.opens", "table")
    hands.click((60, 15))
    late = hands.scenario.miniatures[1].id
    hands.pick("event:triggers.brings", late)
    (trigger,), scenario = hands.scenario.triggers, hands.scenario
    assert (trigger.round, trigger.used) == (None, scenario.markers[0].id)
    assert (trigger.opens, trigger.brings) == ((scenario.terrain[1].id,), (late,))
    assert scenario.miniatures[1].reserve
    assert hands.doc.view.playable()
    hands.press(f"event:triggers.brings:{late}:remove")
    assert not hands.scenario.miniatures[1].reserve


def test_a_mage_of_ones_own_with_a_new_spell_and_a_picture(hands, documents):
    Image.new("RGB", (20, 20), "red").save(documents / "cara.png")
    (documents / "rota.png").write_text("no picture")
    hands.press("tab:profiles", "section:spells", "stock:new")
    hands.pick("kit:spells.effects", "push")
    hands.press("kit:push0.distance_k:plus")
    hands.press("section:profiles", "stock:captain", "kit:derive")
    hands.fill("kit:profiles.name", "Witch")
    hands.press("kit:profiles.int:plus", "kit:profiles.spells")
    hands.write("new sp")
    hands.key("return")
    hands.pick("kit:profiles.role", "mage")
    hands.press("kit:profiles.colour:#7b52a8", "kit:profiles.picture", "file:rota.png")
    assert "This is not a PNG" in hands.text
    hands.press("file:cara.png", "preview:use")
    hands.click((10, 40))
    (witch,) = hands.doc.view.table
    profile, spell = witch.profile, hands.scenario.spells[witch.profile.spells[0]]
    assert (profile.name, profile.role, profile.colour) == ("Witch", "mage", "#7b52a8")
    assert witch.picture == (documents / "cara.png").read_bytes()
    assert profile.weapons
    assert (spell.target, spell.effects) == ("friend", (fx.Push(2.5),))
    assert hands.errors == []


def test_every_effect_starts_sound(hands):
    hands.press("tab:profiles")
    for section in ("spells", "traits"):
        hands.press(f"section:{section}", "stock:new", f"kit:{section}.effects")
        names = [id for id in hands.buttons if id.startswith("pick:")]
        hands.key("escape")
        for name in names:
            hands.press(f"kit:{section}.effects", name)
            assert hands.errors == [], name
            hands.click("undo")


def test_an_army_is_brought_to_a_side(hands):
    hands.press("tab:sides", "side0:bring", "pick:rifle-platoon")
    strength = len(hands.scenario.miniatures)
    hands.press("side0:bring", "pick:rifle-platoon", "besides")
    assert len(hands.scenario.miniatures) == 2 * strength > 0
    hands.press("side0:bring", "pick:rifle-platoon", "instead")
    assert [each.side for each in hands.scenario.miniatures] == ["blue"] * strength


def test_a_misspelt_key_is_shown_where_it_is_and_can_be_removed(hands):
    holding(hands, weapons={"sling": {"damage": 1, "rnage_k": 4}})
    hands.editor.panels.reveal(("weapons", "sling", "rnage_k"))
    hands.send()
    hands.press("kit:drop:rnage_k")
    assert hands.doc.tree["weapons"] == {"sling": {"damage": 1}}


def test_a_translated_briefing_is_edited_in_the_language_shown():
    hands = FormHands(language="es")
    hands.drop(SCENARIOS / "crypt.toml")
    english = hands.scenario.briefing
    hands.press("tab:story")
    hands.fill("story:scenario.briefing", "Coge la corona.")
    assert hands.scenario.translations["es"][english] == "Coge la corona."
    assert hands.scenario.briefing == english


def test_problems_are_told_in_the_words_of_the_forms(hands):
    hands.duel()
    hands.press("tab:story", "events:add-trigger")
    hands.fill("event:triggers.text", "")
    assert "This trigger does nothing yet." in hands.text
    hands.click("tab:table")
    hands.click((45, 39))
    hands.press("props:more", "props:miniatures.reserve", "props:down")
    assert "Nothing brings Rifleman 1 on. Give it a round" in hands.text
    hands.press("tab:profiles", "section:spells", "stock:new")
    hands.pick("kit:spells.effects", "heal")
    hands.pick("kit:spells.target", "door")
    assert "“Heal wounds” cannot have the target “A door”. It takes: A friend /" in hands.text
