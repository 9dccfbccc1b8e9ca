"""The rulebook in the window, and each way that leads to a rule."""

import subprocess
import sys

import pygame
import pytest

from tests.scenes import RIFLE, SWORD, blue, formation, orange, wall
from tests.ui.editing import EditorHands
from tests.ui.hands import Hands, at_table
from tests.ui.watching import Watcher, skirmish
from wartime_sim.model.phrase import Refused
from wartime_sim.text.citations import Citation
from wartime_sim.text.language import set_language
from wartime_sim.text.rulebook import rulebook
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.rulebook import leads
from wartime_sim.ui.rulebook.typesetting import set_rule


def shown(hands):
    return [rule.id for rule in hands.screen.rules]


def places(hands, start):
    return [hit.id for hit in hands.shell.canvas.hits if hit.id.startswith(start)]


def type_in(hands, text):
    hands.send(pygame.Event(pygame.TEXTINPUT, text=text))


def behind_a_wall(height):
    things = blue("ana", 20, kit=[RIFLE]), orange("bruno", 50), wall(47, height, cover=2)
    return at_table(*things, orange("cai", 90, 10))


def test_searching_following_a_link_and_going_back():
    hands = Hands(language="es")
    menu = hands.screen
    hands.click("rulebook")
    hands.click("chapter:MOV")
    type_in(hands, "CINTURA")
    assert shown(hands) == ["MOV-8"] and "1 resultado" in hands.text
    hands.click(next(id for id in places(hands, "link:") if id.endswith("COM-17")))
    assert "Un atacante desequilibrado" in hands.text and "Ataque y defensa" not in hands.text
    hands.click("back")
    assert shown(hands) == ["MOV-8"]
    type_in(hands, "zzz")
    assert "No se ha encontrado ninguna regla" in hands.text
    hands.key("escape")
    assert shown(hands)[0] == "MOV-1"
    hands.click("close")
    assert hands.screen is menu and not hands.cut_short


def test_back_returns_to_the_same_scrolled_place():
    hands = Hands()
    hands.shell.open_rules("SQD-5")
    hands.send()
    assert "After a melee" in hands.text
    hands.point("rules")
    hands.wheel(1)
    before = hands.text
    hands.click(places(hands, "link:SQD-5")[0])
    assert hands.text != before
    hands.click("back")
    assert hands.text == before


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_rule_fits_its_card(language):
    set_language(language)
    canvas = Canvas(pygame.Surface((1280, 720)), (0, 0), None)
    for rule in rulebook(language).rules.values():
        done, ends = set_rule(canvas, rule, 902), {}
        for (text, style), x, y, size in done.runs:
            assert x >= ends.get(y, 0) - 0.1 and y < done.height, (rule.id, text)
            ends[y] = x + canvas.width(text.rstrip(), size, "bold" if style == "bold" else "medium")
        assert max(ends.values()) <= done.width - 8, rule.id


def test_a_modifier_on_the_odds_card_opens_by_key_and_nothing_changes():
    hands = behind_a_wall(0.5)
    hands.click("shoot")
    hands.point("bruno")
    table = hands.battle.table
    hands.key("f2")
    assert shown(hands) == ["SEE-6", "COM-1"] and "Cover: Wall +2" in hands.text
    type_in(hands, "m")
    hands.key("m")  # not the hotkey
    hands.key("f2")
    assert (hands.battle.table, hands.controls.mode) == (table, "shoot")
    assert hands.intent.forecast


def test_the_card_that_the_pointer_rested_on_is_kept_and_not_one_that_it_crossed(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(leads, "monotonic", lambda: now[0])
    hands = behind_a_wall(0.5)
    hands.click("shoot")
    hands.point("bruno")
    now[0] += 1
    hands.point("cai")
    assert hands.shell.canvas.cited[0].rule != "SEE-6"
    assert "Last card: its rules cover: Wall +2" in hands.text
    hands.click("rules")
    assert shown(hands)[0] == "SEE-6"


def test_a_refusal_that_was_clicked_is_kept_for_the_mouse():
    hands = behind_a_wall(3)
    hands.click("bruno")
    hands.click("rules")
    assert shown(hands) == ["SEE-3"] and "No line of sight. In the way: Wall." in hands.text


def test_a_log_line_leads_to_its_rule_and_those_of_its_modifiers():
    hands = behind_a_wall(0.5)
    hands.load_dice(2, 9)
    hands.click("bruno")
    entry = len(hands.controls.stage.story.entries) - 1
    hands.point(f"rule:entry:{entry}:3")
    assert "cover: Wall +2 (SEE-6, our ruling) Defence: Failed (COM-1, book)" in hands.text
    hands.click(f"rule:entry:{entry}:3")
    assert shown(hands) == ["SEE-6", "COM-1"]
    hands.click("back")
    assert hands.screen is hands.battle_screen


def test_a_greyed_out_action_leads_to_the_rule_of_its_refusal():
    ana = blue("ana", 20, kit=[SWORD], energy=1)
    hands = at_table(ana, orange("bruno", 22.5), orange("cai", 90))
    hands.click("more")
    leave = places(hands, "deed:LeaveMelee")[0]
    assert leave not in hands.buttons
    hands.click(leave)
    assert shown(hands) == ["RND-3"] and "Needs 2 ENE, with 1 left." in hands.text


def test_a_step_of_the_dice_tray_leads_to_its_rule():
    hands = at_table(
        formation("line", blue, 4, 20, width=4, kit=[RIFLE]), orange("bruno", 50),
        orange("cai", 90), settings={"animation_speed": 1.0},
    )  # fmt: skip
    hands.load_dice(*[9] * 4)
    hands.click("bruno")
    for _ in range(20):
        if not places(hands, "tray:"):
            hands.send(seconds=0.2)
    hands.click("tray:fumbles")
    assert shown(hands) == ["FRM-11", "COM-11"]
    hands.click("close")
    hands.click("tray:rules")
    assert shown(hands)[-1] == "FRM-11"


def test_a_replays_log_leads_to_a_rule_without_moving_the_moment():
    hands = Watcher(skirmish(6))
    step = hands.controls.step
    hands.click(places(hands, "rule:entry:")[-1])
    assert shown(hands)
    hands.click("close")
    hands.click("menu")
    hands.click("rulebook")
    hands.key("escape")
    assert (hands.screen, hands.controls.step) == (hands.viewer, step)


def test_the_editor_has_the_rulebook_and_its_refusals_lead_there():
    def refuse(tree):
        raise Refused("FRM-3", "A formation needs four miniatures or more.")

    hands = EditorHands()
    hands.clicks("menu", "rulebook", "close")
    hands.editor.bench.edit(refuse)
    hands.send()
    hands.click("notice")
    assert shown(hands) == ["FRM-3"]
    hands.clicks("close", "tab:rules")
    hands.point(next(hit.id for hit in hands.shell.canvas.hits if "COM-6" in hit.tip))
    hands.key("f2")
    assert shown(hands) == ["COM-6"]


def test_a_rule_that_this_version_lacks_is_not_found():
    hands = Hands()
    for at in ("ZZZ-1", [Citation("ZZZ-1", "book", "from a later version")]):
        hands.shell.open_rules(at)
        assert "No rule found" in hands.text
        hands.click("close")


def test_the_window_starts_without_the_parser():
    code = "import sys, wartime_sim.ui.app; sys.exit('wartime_sim.text.rulebook' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
