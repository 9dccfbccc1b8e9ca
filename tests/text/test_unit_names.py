import pytest

from tests.scenes import blue, orange, scene, squad
from wartime_sim.model.orders import Join
from wartime_sim.text.language import set_language
from wartime_sim.text.terms import unit_name


@pytest.mark.parametrize(("language", "name"), [("en", "Bea’s squad"), ("es", "Escuadra de Bea")])
def test_two_who_join_go_by_the_one_who_was_joined(language, name):
    battle = scene(blue("ana", 20), blue("bea", 23), orange("bruno", 150))
    battle.do(Join("ana", "bea"))
    set_language(language)
    try:
        assert unit_name(battle.table.unit_of("ana"), battle.table) == name
    finally:
        set_language("en")


def test_an_author_s_squad_keeps_its_name_whatever_its_id():
    battle = scene(squad("ana+co", blue("ana", 20), blue("bea", 23)), orange("bruno", 150))
    assert unit_name("ana+co", battle.table) == "Ana+Co"
