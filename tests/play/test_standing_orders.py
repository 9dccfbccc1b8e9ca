import pytest

from tests.scenes import (
    GRENADE,
    RIFLE,
    SWORD,
    VEST,
    blue,
    formation,
    of,
    orange,
    scenario,
    scene,
    squad,
    weapon,
)
from wartime_sim.model import events as ev
from wartime_sim.model.effects import Drain, Spell
from wartime_sim.model.orders import Attack, Decline, EndActivation, March, Move, SpendFortune
from wartime_sim.model.standing import StandingOrder
from wartime_sim.model.terrain import Terrain
from wartime_sim.play.session import Session

pytestmark = pytest.mark.rule("ACT-2")

# Out of turn, AGI 4 hits on 2, and DEF 0 saves on a 1: an 18% chance to wound.
ANA = blue("ana", 20, rea=6)
BRUNO = orange("bruno", 50)
BOG = ((40, 40), (60, 40), (60, 60), (40, 60))
DRAIN = Spell(id="drain", name="Drain", target="enemy", effects=(Drain(2),))


def start(*things, **policies):
    session = Session.start(scenario(*things), seed=1)
    for unit, policy in policies.items():
        order = StandingOrder(reaction=policy) if isinstance(policy, str) else policy
        session.set_standing([unit], order)
    return session


def fire_at(per_cent):
    return StandingOrder(reaction="fire", fire_at=per_cent)


def forward(session):
    x, y = session.battle.table["ana"].at
    return Move("ana", ((x + 3, y),))


def step(session):
    """Ana takes a step. Returns the kind of decision that follows."""
    session.give(forward(session))
    return session.battle.pending.kind


def reactions(session):
    events = [event for each in session.battle.steps for event in each.events]
    return [(e.unit, e.using) for e in of(ev.ActionBegan, events) if e.reaction]


@pytest.mark.parametrize(
    ("policy", "kit", "asked"),
    [
        ("ask", RIFLE, True),
        ("ask", SWORD, False),
        ("ask", DRAIN, True),
        (fire_at(0), DRAIN, False),
        ("always", SWORD, True),
        ("hold", RIFLE, False),
        (fire_at(0), SWORD, False),
    ],
)
def test_who_is_asked(policy, kit, asked):
    session = start(ANA, orange("bruno", 50, kit=[kit], intelligence=10), bruno=policy)
    assert session.threats(session.battle.preview(forward(session))) == ["bruno"] * asked
    assert step(session) == ("react" if asked else "act")
    assert reactions(session) == []


@pytest.mark.parametrize(("per_cent", "fires"), [(17, True), (18, True), (19, False)])
def test_fire_when_the_odds_are_reached(per_cent, fires):
    session = start(ANA, BRUNO, bruno=fire_at(per_cent))
    assert session.threats(session.battle.preview(forward(session))) == ["bruno"] * fires
    assert step(session) != "react"
    assert reactions(session) == [("bruno", "Rifle")] * fires


def test_the_best_shot_of_the_side_is_the_one_fired():
    bow = weapon("bow", range_k=20, attribute="con")
    carla = orange("carla", 50, 60, con=7, kit=[RIFLE, bow])
    session = start(ANA, BRUNO, carla, bruno=fire_at(10), carla=fire_at(10))
    step(session)
    assert reactions(session) == [("carla", "Bow")]


@pytest.mark.parametrize(
    ("thrower_x", "friend_y", "thrown"), [(50, 90, True), (50, 56.6, False), (29.6, 90, False)]
)
def test_no_area_is_fired_onto_its_own_team(thrower_x, friend_y, thrown):
    thrower, friend = orange("bruno", thrower_x, kit=[GRENADE]), orange("carla", 23, friend_y)
    session = start(ANA, thrower, friend, bruno=fire_at(1), carla="hold")
    step(session)
    assert reactions(session) == [("bruno", "Grenade")] * thrown


def test_one_prompt_lists_everyone_and_nobody_fires_first():
    session = start(ANA, BRUNO, orange("carla", 50, 60), carla=fire_at(1))
    assert step(session) == "react"
    assert session.battle.pending.units == ("bruno", "carla")
    assert reactions(session) == []


def test_a_declined_prompt_is_not_repeated_until_the_next_activation():
    session = start(ANA, BRUNO)
    assert step(session) == "react"
    session.give(Decline())
    assert session.threats(session.battle.preview(forward(session))) == []
    assert step(session) == "act"
    session.set_standing(["ana"], StandingOrder(reaction="hold"))
    session.give(EndActivation())
    session.give(EndActivation())
    assert step(session) == "react"


def test_one_that_keeps_its_ene_for_its_own_activation_is_asked_once_until_then():
    later, last = blue("dora", 20, 56, rea=5), blue("eva", 20, 44, rea=1)
    session, kinds = start(ANA, later, last, orange("bruno", 50, rea=3)), []
    session.set_standing(["ana", "dora", "eva"], StandingOrder(reaction="hold"))
    for unit in ("ana", "dora", "bruno", "eva"):
        if unit != "bruno":
            x, y = session.battle.table[unit].at
            session.give(Move(unit, ((x + 3, y),)))
            kinds.append(session.battle.pending.kind)
        if session.battle.pending.kind == "react":
            session.give(Decline())
        session.give(EndActivation())
    assert kinds == ["react", "act", "react"]


@pytest.mark.parametrize(("difficulty", "asked"), [(5, True), (6, False)])
def test_nobody_is_asked_whose_only_answer_is_to_decline(difficulty, asked):
    """Out of turn a step costs double its difficulty, and Bruno has 10 ENE."""
    bog = Terrain(id="bog", name="Bog", polygon=BOG, difficulty=difficulty)
    session = start(ANA, orange("bruno", 50, kit=[SWORD]), bog, bruno="always")
    assert step(session) == ("react" if asked else "act")


def test_always_asks_again():
    session = start(ANA, BRUNO, bruno="always")
    step(session)
    session.give(Decline())
    assert step(session) == "react"


def closing_range():
    """Each of Ana's first steps is worth 9 points more to Bruno, from 18%."""
    pistol = weapon("pistol", range_k=10)
    return start(ANA, orange("bruno", 63, agi=7, kit=[pistol]))


@pytest.mark.parametrize("resuming", [False, True])
def test_odds_ten_points_better_than_those_declined_ask_again(resuming):
    session, kinds = closing_range(), []
    for _ in range(4):
        kinds.append(step(session))
        if kinds[-1] == "react":
            session.give(Decline())
        if resuming:
            session.close()
            session = Session.resume(session.log_path)
    # The 27% that passed without a prompt does not raise the bar for 36%.
    assert kinds == ["react", "act", "react", "act"]


def test_undoing_a_declined_prompt_forgets_it_and_undoing_less_does_not():
    session = start(ANA, BRUNO)
    step(session)
    session.give(Decline())
    step(session)
    session.undo()
    assert step(session) == "act"
    session.undo()
    session.undo()
    assert session.battle.table["ana"].at == (20, 50)
    assert step(session) == "react"


def test_a_new_standing_order_settles_the_prompt():
    session = start(ANA, BRUNO)
    step(session)
    steps = session.set_standing(["bruno"], StandingOrder(reaction="hold"))
    assert [each.order for each in steps] == [Decline()]
    assert session.battle.pending.kind == "act"


@pytest.mark.rule("CHK-5")
@pytest.mark.parametrize(
    ("policy", "dice", "asked", "spent"),
    [
        ("ask", (9,), "blue", []),
        ("never", (9,), None, []),
        ("defend", (9,), None, []),
        ("ask", (2, 9), "orange", []),
        ("never", (2, 9), None, []),
        ("defend", (2, 9, 2, 2), None, ["bruno"]),
    ],
)
def test_fortune(policy, dice, asked, spent):
    battle = scene(blue("ana", 20, fortune=1), orange("bruno", 50, fortune=1, kit=[VEST]))
    battle.dice.faces += dice
    session = Session(battle)
    session.set_standing(["ana", "bruno"], StandingOrder(fortune=policy))
    events = [event for each in session.give(Attack("ana", "bruno")) for event in each.events]
    assert [event.unit for event in of(ev.FortuneSpent, events)] == spent
    assert (battle.pending.side if battle.pending.kind == "fortune" else None) == asked


def test_a_squad_takes_one_standing_order_and_reacts_once_to_a_formation():
    watchers = squad("pair", BRUNO, orange("carla", 50, 54))
    session = start(formation("pikes", blue, 4, 20, rea=6), watchers, pair=fire_at(1))
    assert [session.standing(each) for each in ("pair", "bruno", "carla")] == [fire_at(1)] * 3
    march = March("pikes", ((3, 0),))
    assert session.threats(session.battle.preview(march)) == ["bruno", "carla"]
    session.give(march)
    assert len(reactions(session)) == 1


def under_fire(target, dice, **policies):
    """Four archers hit with every die."""
    battle = scene(formation("archers", blue, 4, 20, kit=[weapon("bow", 1, range_k=20)]), target)
    battle.dice.faces += (2, 2, 2, 2, *dice)
    session = Session(battle)
    for unit, policy in policies.items():
        session.set_standing([unit], StandingOrder(fortune=policy, reaction="hold"))
    steps = session.give(Attack("archers", target.grouping.id))
    held_fire = ev.ReactionDeclined("orange")
    return battle, [each.order for each in steps[1:] if held_fire not in each.events]


@pytest.mark.rule("CHK-5", "FRM-5")
def test_a_formation_defends_with_as_much_pooled_fortune_as_it_has():
    lucky = {3: {"fortune": 1}, 4: {"fortune": 1}}
    pikes = formation("pikes", orange, 4, 50, defense=3, odd=lucky)
    battle, answers = under_fire(pikes, (9, 2, 9, 9, 2, 2, 2), pikes="defend")
    assert answers == [SpendFortune((0, 1))]
    assert [sum(getattr(e, key) for e in battle.table) for key in ("fortune", "wounds")] == [0, 1]


@pytest.mark.rule("CHK-5")
@pytest.mark.parametrize(("carla", "answers"), [("never", [SpendFortune((0,))]), ("ask", [])])
def test_in_a_squad_each_members_order_holds_and_one_who_asks_puts_all_dice(carla, answers):
    keys = {"fortune": 1, "defense": 3}
    pair = squad("pair", orange("bruno", 50, **keys), orange("carla", 51, 54, **keys))
    battle, given = under_fire(pair, (9, 9, 2, 2, 2, 2), bruno="defend", carla=carla)
    assert given == answers
    assert len(battle.pending.rolls) == (0 if answers else 2)
