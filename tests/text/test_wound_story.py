import pytest

from tests.scenes import blue, orange, scene
from tests.text.test_group_story import story_of, told
from tests.wounded import DETAILED, gun, hanks
from wartime_sim.model.orders import Attack, EndBattle, Heal
from wartime_sim.text import wound_lines
from wartime_sim.text.language import set_language


def example():
    battle = hanks()
    battle.do(Attack("ana", "hanks"), 3, 7, 4, 3, 3, 5)
    return battle


@pytest.mark.rule("WND-1", "WND-6")
def test_every_number_of_the_worked_example_is_explained():
    details = {line.text: line.detail for line in story_of(example())[-1].lines}
    assert details["Hanks: lethal damage 4"] == (
        "Attack +4, dice +1 (4 − 3), Endurance −1 (half of +1)"
    )
    assert "per 3 damage" in details["2 damage levels: 2 wound points, 1 bruise"]
    assert "Serious injury (whole body, lethal)" in details
    assert "Hanks: 3 of 12 boxes, −1 to checks" in details
    assert details["Hanks stays up, but loses this round’s ENE"] == (
        "Total 0 (0 or more): dice −2 (3 − 5), Endurance +1, Hard to Kill +2, track −1"
    )


def test_it_is_told_in_the_books_spanish():
    set_language("es")
    ((_, lines),) = told(example())
    assert "Herida seria (todo el cuerpo, daño letal)" in lines
    assert "2 niveles de daño: 2 puntos de herida, 1 contusión" in lines


@pytest.mark.parametrize(
    ("faces", "last", "condition"),
    [
        ((3, 1), "Bruno is left with lasting harm", "Pulled through, with lasting harm"),
        ((9,), "Bruno dies", "Died despite care"),
    ],
)
def test_the_aftermath_has_an_entry_of_its_own(faces, last, condition):
    things = (blue("ana", 20, kit=[gun(4)]), orange("bruno", 50), orange("cai", 150))
    battle = scene(*things, rules=DETAILED)
    battle.do(Attack("ana", "bruno"), 4, 7, 2, 1, 6)
    assert told(battle)[0][1][-1] == "Bruno’s heart stops"
    assert wound_lines.condition(battle["bruno"]) == "In cardiac arrest"
    battle.next_round().do(EndBattle(), *faces)
    assert dict(told(battle, 3))["After the battle"][-1] == last
    assert wound_lines.condition(battle["bruno"]) == condition


def test_a_transport_is_put_out_of_action_and_repaired():
    truck = orange("truck", 50, con=3, mov=3, seats=1)
    battle = scene(blue("ana", 20, kit=[gun(3)]), truck, orange("bruno", 52.5))
    battle.do(Attack("ana", "truck"), 3, 7)
    assert told(battle)[0][1][-2:] == ["Truck takes 3 wounds", "Truck is out of action"]
    battle.turn_of("bruno").do(Heal("bruno", "truck"), 3)
    ((title, lines),) = told(battle)
    assert title == "Bruno repairs: Truck"
    assert lines[-2:] == ["Truck: 1 wound repaired", "Truck runs again"]
