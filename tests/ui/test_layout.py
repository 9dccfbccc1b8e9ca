"""Every screen fits its window, in both languages."""

import random
from itertools import product

import pytest
from msgspec.structs import replace

from tests.scenes import GRENADE, RIFLE, SWORD, blue, door, orange, wall
from tests.ui.hands import RIGHT, Hands, at_table, decide
from wartime_sim.model.scenario import Trigger
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.storage.scenario_file import bundled_scenarios
from wartime_sim.ui.canvas import Canvas

SCROLLED = ("entry:", "scenario:", "saved:")


def menus(size, language):
    hands = Hands(size=size, language=language)
    yield "menu", hands
    for page, back in ("new", "back"), ("load", "back"), ("settings", "close"), ("help", "close"):
        hands.click(page)
        yield page, hands
        hands.click(back)


def bundled(size, language):
    for name in ("ford", "mill"):
        hands = Hands(Session.start(load_scenario(name), seed=1), size, language=language)
        for _ in range(2):
            yield f"{name}-deployment", hands
            hands.click("deploy")
        yield f"{name}-activate", hands
        hands.click(f"unit:{hands.battle.pending.units[0]}")
        for each in hands.battle.table:
            hands.click(each.id, RIGHT)
        hands.point((60, 40))
        yield f"{name}-act", hands
        hands.click("menu")
        yield f"{name}-battle-menu", hands
        hands.click("end-battle")
        yield f"{name}-confirm", hands
        hands.click("confirm")
        yield f"{name}-result", hands
        hands.click("main-menu")
    hands.click("load")
    yield "saved", hands


def groups(size, language):
    hands = Hands(Session.start(load_scenario("plain"), seed=1), size, language=language)
    seen = set()
    while len(seen) < 2:
        table = hands.battle.table
        if table.acting is None:
            yield "activate", hands
            hands.click(f"unit:{hands.battle.pending.units[0]}")
            continue
        group = table.groups.get(table.acting)
        if group and bool(group.figure) not in seen:
            seen.add(bool(group.figure))
            hands.point(next(e.at for e in table if e.team != group.team and e.group))
            yield group.id, hands
            for draft in ("form", "pivot") if group.figure else ("split", "coordinate"):
                hands.click(draft)
                yield draft, hands
                hands.click("cancel")
        hands.click("end")


def fighting(size, language):
    kit = [RIFLE, GRENADE, SWORD]
    hands = at_table(
        blue("ana", 20, kit=kit, fortune=2), orange("bruno", 70, kit=kit), orange("cai", 70, 56),
        wall(66), door(16), size=size, settings={"language": language, "warn_before_risk": True},
    )  # fmt: skip
    steps = [
        ("others", "more"), ("", "outside"), ("", "shoot"), ("", "shoot"), ("", "move"),
        ("warning", (32, 50)), ("reaction", "go"), ("standing", "orders"),
        ("fire", "reaction:fire"), ("", "close"), ("step", "step:cai"), ("", "back"),
        ("fortune", "react:bruno:rifle"), ("", "decline"),
    ]  # fmt: skip
    hands.point("bruno")
    yield "odds", hands
    hands.click("weapon:1")
    hands.point("bruno")
    yield "area", hands
    hands.load_dice(2, 9, 9, 9)
    for name, where in steps:
        hands.click(where)
        if name:
            yield name, hands
    yield "after", hands
    hands.key("z")
    yield "take-back", hands


def scenarios(size, language):
    hands = Hands(size=size, language=language)
    hands.click("new")
    for name in bundled_scenarios():
        hands.click(f"scenario:{name}")
        yield name, hands


def specialists(size, language):
    """Each scenario that has them, with a card of every profile."""
    for name in ("convoy", "duel", "crypt", "street"):
        hands = Hands(Session.start(load_scenario(name), seed=1), size, language=language)
        while not hands.controls.acting or "read-on" in hands.buttons:
            yield name, hands
            decide(hands, random.Random(1))
        for each in {e.profile.id: e for e in hands.battle.table if e.on_table}.values():
            hands.controls.inspect(each.id)
            yield f"{name}-{each.id}", hands
        for button in ("tool:referee", "agree", "hand:add"):
            hands.click(button)
        yield f"{name}-add", hands


def refereeing(size, language):
    trap = Trigger(id="trap", downed="cai", text="It is a trap! " * 20, brings=("wolf",))
    hands = at_table(
        blue("ana", 20), orange("bruno", 50, facing=0, levels=(-1, 1, 2, 3, 4)),
        orange("cai", 90, 70), orange("wolf", 150, reserve=True), triggers=(trap,),
        size=size, settings={"language": language},
    )  # fmt: skip
    for where in (
        "menu", "referee", "agree", "bruno", "hand:set", "cai", "status:dead", "go", "read-on",
        "hand:dice", "hand:roll", "sides:100", "count:more", "go", "digit:7", "next-die", "digit:9",
        "rolled", "hand:done", "bruno", "face:3", "rolled",
    ):  # fmt: skip
        hands.click(where)
        yield where, hands


SMALL, LARGE = (1280, 720), (1920, 1080)
# The later tours are long, so they take only the tightest fit and the roomiest.
TOURS = [
    *product([SMALL, LARGE], ["en", "es"], [menus, bundled, groups, fighting]),
    *product([SMALL], ["es"], [scenarios, specialists, refereeing]),
    *product([LARGE], ["en"], [scenarios, refereeing]),
]


@pytest.mark.parametrize(("size", "language", "tour"), TOURS)
def test_no_text_is_cut_short_and_every_control_is_in_the_window(size, language, tour):
    for name, hands in tour(size, language):
        window = hands.shell.canvas.rect.inflate(1, 1)
        outside = [id for id, rect, *_ in hands.calls(Canvas, "hit") if not window.contains(rect)]
        assert not [id for id in outside if not id.startswith(SCROLLED)], name
        assert not hands.cut_short, name


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_name_that_looks_like_markup_stays_text(language):
    name, boss = "<b>{Boss}</b>", orange("boss", 50, facing=0)
    boss = boss._replace(placement=replace(boss.placement, name=name))
    hands = at_table(blue("ana", 20), boss, settings={"language": language})
    hands.load_dice(3, 7)
    hands.click("boss")
    hands.click("boss", RIGHT)
    hands.click("standing")
    assert f": {name}" in hands.text
    assert f"{name} {'takes' if language == 'en' else 'sufre'} 2" in hands.text
