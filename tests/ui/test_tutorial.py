"""The lessons, played with the mouse: as asked, badly, and not at all."""

import random

import pytest

from tests.scenes import blue, orange
from tests.ui.hands import Hands, at_table
from wartime_sim.model import orders
from wartime_sim.play.library import saved_logs
from wartime_sim.text.rulebook import rulebook
from wartime_sim.ui import widgets
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.tutorial.course import course
from wartime_sim.ui.tutorial.first_battle import FirstBattle
from wartime_sim.ui.tutorial.lesson import Give, PointAt, Zoom
from wartime_sim.ui.tutorial.screen import open_tutorial

LESSONS = [each.id for each in course()]
SMALL = (711, 400)  # the layout of 1280×720, in a third of the pixels


def in_lesson(lesson, **settings):
    hands = Hands(size=SMALL, **settings)
    open_tutorial(hands.shell, LESSONS.index(lesson))
    hands.send()
    return hands


def obey(hands):
    """Do what the coach points at, a little off its middle as a hand would."""
    coach = hands.controls
    index, task = coach.index, coach.task
    match task:
        case Zoom():
            hands.click(task.button)
        case PointAt(on):
            hands.point(on)
        case Give(on, orders.Face(unit)):
            hands.drag(unit, (on[0], on[1] + 3))
        case Give(None):
            hands.click(task.button)
        case Give(str(on)):
            hands.click(on)
        case Give((x, y)):
            hands.click((x + 1, y - 1))
            if coach.draft:
                hands.click("go")
    hands.send()
    assert coach.index == index + 1, task


def play_through(hands):
    while hands.controls.task:
        obey(hands)


def test_a_newcomer_goes_from_the_menu_through_every_lesson_into_a_battle(monkeypatch):
    monkeypatch.setattr("wartime_sim.play.thinker.Thinker.wake", lambda self: None)
    monkeypatch.setattr("wartime_sim.play.thinker.Thinker.order", lambda *args: None)
    hands = Hands(language="es")
    assert hands.buttons[0] == "learn"
    hands.click("learn")
    for lesson in LESSONS:
        assert hands.controls.lesson.id == lesson
        play_through(hands)
        hands.click("coach:next")
    assert not hands.cut_short and not saved_logs()
    hands.click("play")
    assert hands.controls.session.bots == {hands.battle.scenario.sides[1].id: "rusher"}
    assert hands.battle.pending.kind == "deploy"


def test_the_opponent_chosen_after_the_lessons_is_kept_for_another_battle():
    hands = Hands()
    hands.shell.open(FirstBattle(hands.shell))
    hands.send()
    hands.click("opponent:tactician")
    hands.click("another")
    assert "Tactician" in hands.text


# Worked out from the rules and the tables. The words round each figure are written for it.
TOLD = {
    "moving": [
        *("both have REA 4", "That cost 4 ENE", "the 6 that remain", "the same 4 ENE"),
        *("gives 2 points", "scored 2 points, and round 2"),
    ],
    "sight": ["for Marta, 20 K"],
    "shooting": ["add 3 to", "only 18%", "is 30%", "rolled 8 and needed 5", "deals 4 wounds"],
    "melee": ["Nuño’s 2 beat the troll’s 4", "took 5 wounds", "rolled 8 and needed 6", "A 3, and"],
    "reactions": ["8 ENE for this shot", "needed 3 or less, and rolled 2"],
    "squads": ["has 6 ENE left", "5 shots", "Round 2 begins, and they have 10 ENE"],
    "formations": ["pivot costs 2", "your 12 men", "5 pikemen fall"],
}
DOWN = {"shooting": 1, "melee": 1, "reactions": 1, "squads": 2, "formations": 5}


@pytest.mark.parametrize("lesson", LESSONS)
def test_what_the_coach_says_is_what_happens_also_when_it_does_the_steps_itself(lesson):
    hands = in_lesson(lesson)
    coach, said = hands.controls, [hands.controls.text]
    for _ in coach.lesson.steps[1:]:
        coach.do_it()
        hands.shell.update(0)
        said.append(coach.text)
    assert coach.step.task is None
    assert [each for each in TOLD[lesson] if each not in " ".join(said)] == []
    table = hands.battle.table
    assert sum(each.casualty for each in table) == DOWN.get(lesson, 0)
    assert not any(each.wounds for each in table if each.side == "blue")


def test_the_lookout_is_hidden_until_marta_has_gone_round_the_ruin():
    hands = in_lesson("sight")
    obey(hands)
    obey(hands)
    assert hands.intent.refusal.rule in ("SEE-3", "SEE-4")
    obey(hands)
    hands.point("lookout")
    assert hands.intent.order == orders.Attack("marta", "lookout", "rifle")


def test_a_wrong_order_is_turned_down_and_the_right_one_then_works():
    hands = in_lesson("shooting")
    before = hands.battle.table
    for wrong in ((20, 30), "end", "suggest", "standing", "at-once"):
        hands.click(wrong)
        assert hands.battle.table == before and hands.screen is hands.battle_screen
    assert "Not that, for now." in hands.text
    hands.click("lookout")  # as good as pointing at him, and no shot
    obey(hands)
    hands.click("lookout")
    assert hands.battle.table == before
    hands.click("shoot")
    obey(hands)
    assert hands.unit("marta").energy == 6 and "Not that" not in hands.text


def test_a_slip_of_the_hand_neither_turns_marta_away_nor_stops_her():
    hands = in_lesson("sight")
    hands.drag("marta", (21, 10))
    assert hands.controls.index == 0 and hands.unit("marta").facing == 180
    obey(hands)
    hands.click("coach:do")
    hands.click("shoot")  # with which a click on the ground would do nothing
    hands.drag((34, 11), (20, 5))
    assert hands.unit("marta").at == (34, 11) and hands.unit("marta").facing == 315


@pytest.mark.parametrize("lesson", ["melee", "reactions"])
def test_no_clicking_about_can_spoil_a_lesson(lesson):
    hands, luck = in_lesson(lesson), random.Random(lesson)
    coach = hands.controls
    for _ in range(10):
        buttons = [each for each in hands.buttons if not each.startswith(("coach", "menu"))]
        spot = (luck.uniform(5, 60), luck.uniform(5, 33))
        hands.click(luck.choice([spot, luck.choice(buttons), luck.choice(list(coach.table)).id]))
        while hands.screen is not hands.battle_screen:
            hands.key("escape")
    while coach.task:
        hands.click("coach:do")
    assert sum(each.casualty for each in hands.battle.table) == DOWN[lesson]


def test_undo_takes_the_coach_back_too_even_past_dice_and_a_question():
    hands = in_lesson("melee")
    coach, start = hands.controls, hands.battle.table
    play_through(hands)
    end = hands.battle.table
    hands.click("coach:back")
    assert coach.index == 2 and "spend" in hands.buttons
    hands.click("undo")
    hands.click("undo")
    assert coach.index == 0 and hands.battle.table == start
    play_through(hands)
    assert hands.battle.table == end


def test_a_step_waits_for_the_dice_and_for_a_pointer_that_rests():
    hands = in_lesson("shooting", animation_speed=1.0)
    coach = hands.controls
    hands.point("lookout")
    hands.send(seconds=0.2)
    assert coach.index == 0
    hands.send(seconds=0.5)
    hands.click("coach:do")
    hands.click("raider")
    assert coach.index == 2 and coach.stage.busy
    hands.send(seconds=5)
    hands.send(seconds=5)
    assert coach.index == 3


def test_lessons_can_be_chosen_repeated_and_left_without_displacing_a_battle():
    hands = at_table(blue("ana", 20), orange("bruno", 190, facing=0), size=SMALL)
    hands.click((30, 50))
    own = hands.battle.table
    for button in ("menu", "main-menu"):
        hands.click(button)
    assert hands.buttons[0] == "continue"
    for button in ("learn", "coach:lessons", "lesson:reactions", "end", "coach:again"):
        hands.click(button)
    assert (hands.controls.lesson.id, hands.controls.index) == ("reactions", 0)
    for button in ("coach:do", "coach:do", "coach:leave", "continue"):
        hands.click(button)
    assert hands.battle.table == own and hands.shell.settings.lessons_done == ("reactions",)


def test_the_card_being_explained_stays_up_and_clear_of_the_next_target():
    hands = in_lesson("shooting")
    hands.click("coach:do")
    assert hands.intent.about == "lookout" and hands.controls.index == 1
    hands.point((20, 30))
    cards = [rect for rect, _ in hands.calls(widgets, "floating")]
    assert hands.intent.about == "lookout" and len(cards) == 1
    assert not hands.shell.canvas.pixels(cards[0]).collidepoint(hands.pixel("raider"))


def place(hands, id):
    canvas = hands.shell.canvas
    return next((canvas.pixels(hit.rect) for hit in canvas.hits if hit.id == id), None)


def hidden_by(hands, id, points):
    """Those at which a base would be under that card, even in part."""
    view = hands.controls.camera.view
    card = place(hands, id).inflate(3 * view.scale, 3 * view.scale)
    return [at for at in points if card.collidepoint(view.to_screen(at))]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(("lesson", "steps"), [("squads", 2), ("formations", 3)])
def test_the_dice_tray_hides_nobody(lesson, steps, language):
    hands = in_lesson(lesson, language=language)
    for _ in range(steps):
        obey(hands)
    assert hidden_by(hands, "tray", [each.at for each in hands.battle.table]) == []


def test_the_question_about_the_squads_move_hides_no_ghost():
    hands = in_lesson("squads", language="es")
    hands.click(hands.controls.target)
    ghosts = [path[-1] for path in hands.controls.draft.shown.paths]
    assert len(ghosts) == 5
    assert hidden_by(hands, "prompt", [*ghosts, *(each.at for each in hands.battle.table)]) == []


@pytest.mark.parametrize(("lesson", "steps"), [("melee", 2), ("reactions", 1)])
def test_no_gold_button_competes_with_the_one_that_is_asked_for(lesson, steps):
    hands = in_lesson(lesson)
    for _ in range(steps):
        obey(hands)
    assert place(hands, "decline") and "decline" not in hands.buttons
    obey(hands)
    assert "undo" in hands.buttons and "show-result" not in hands.buttons


@pytest.mark.parametrize("lesson", ["moving", "squads"])
def test_the_control_that_a_lesson_ends_on_is_on_the_screen(lesson):
    hands = in_lesson(lesson)
    play_through(hands)
    assert place(hands, hands.controls.step.shows)
    hands.click("coach:back")
    obey(hands)


def test_each_step_leads_to_a_rule_of_the_book():
    hands = in_lesson("reactions")
    (opened,) = hands.calls(Shell, "open_rules", lambda: hands.click("coach:rule"))
    assert opened == ("RND-3",) and hands.screen is not hands.battle_screen
    cited = {step.rule for lesson in course() for step in lesson.steps}
    assert cited - set(rulebook("en").rules) == {""}


def test_learning_goes_on_from_the_first_lesson_not_done():
    hands = Hands(size=SMALL, lessons_done=("moving", "sight", "melee"))
    assert "Lesson 3 of 7" in hands.text
    hands.click("learn")
    assert hands.controls.lesson.id == "shooting"


def test_the_card_is_clear_of_the_table_and_a_target_out_of_view_is_brought_back():
    hands = in_lesson("shooting")
    card = next(hit.rect for hit in hands.shell.canvas.hits if hit.id == "coach")
    viewport = hands.controls.camera.viewport
    assert not hands.shell.canvas.pixels(card).colliderect(viewport)
    hands.point((3, 35))
    hands.wheel(6)
    assert not viewport.collidepoint(hands.pixel("lookout"))
    hands.click("end")
    assert viewport.collidepoint(hands.pixel("lookout"))
