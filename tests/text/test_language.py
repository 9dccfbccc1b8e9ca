import locale

import pytest

from tests.text.scene import SCENE
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import Problem
from wartime_sim.model.profiles import BARE_HANDS_NAME
from wartime_sim.text.language import (
    local,
    number,
    say,
    set_language,
    signed,
    system_language,
    tr,
    trn,
)
from wartime_sim.text.problems import describe


def test_numbers():
    values = (3.0, 12.83, -0.5, -0.01, 100)
    assert [number(each) for each in values] == ["3", "12.8", "−0.5", "0", "100"]
    assert number(120, 0) == "120"
    assert (signed(1), signed(-2)) == ("+1", "−2")
    set_language("es")
    assert number(-12.83, 2) == "−12,83"
    assert tr("{name} moves {k} K", name="Ana", k=2.5) == "Ana se mueve 2,5 K"


def test_plurals():
    def wounds(n):
        return trn("{name} takes {n} wound", "{name} takes {n} wounds", n, name="Ana")

    assert (wounds(1), wounds(0)) == ("Ana takes 1 wound", "Ana takes 0 wounds")
    set_language("es")
    assert (wounds(1), wounds(2)) == ("Ana sufre 1 herida", "Ana sufre 2 heridas")


def test_braces_in_values_stay_text():
    assert tr("{name} dies", name="{name} {0} }{") == "{name} {0} }{ dies"
    assert say(phrase("{a}!", a=phrase("{b}", b="{a}"))) == "{a}!"


def test_an_authors_text_goes_through_their_own_translations_only():
    assert local("Rifle", SCENE) == "Rifle"
    set_language("es")
    assert local("Rifle", SCENE) == "Fusil"
    assert local("Critical", SCENE) == "Critical"
    assert local("Rifle", None) == "Rifle"


def test_a_numbered_name_goes_by_its_stem():
    set_language("es")
    names = ["Rifle 3", "Rifle 2 12", "Rifle3", "Rifle B", "Pike 3", "3", ""]
    assert [local(name, SCENE) for name in names] == ["Fusil 3", "Fusil 2 12", *names[2:]]


def test_a_phrase_is_translated_all_the_way_down():
    set_language("es")
    owned = phrase("{name}’s {gear}", name="Ana", gear="Rifle")
    assert say(phrase("{gear} breaks", gear=owned), SCENE) == "Se rompe: Fusil de Ana"
    assert say(phrase("{a}, {k}", a=BARE_HANDS_NAME, k=1.04)) == "Manos desnudas, 1,04"


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'fr'"):
        set_language("fr")


@pytest.mark.parametrize(
    ("variables", "system", "expected"),
    [
        ({"LANG": "es_MX.UTF-8"}, None, "es"),
        ({"LANGUAGE": "ca:es:en", "LANG": "en_GB"}, None, "es"),
        ({"LC_ALL": "C", "LANG": "es_ES"}, None, "en"),
        ({}, "Spanish_Spain", "es"),
        ({}, "Estonian_Estonia", "en"),
        ({}, None, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, system, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(locale, "getlocale", lambda: (system, None))
    assert system_language() == expected


def test_a_problem_is_one_line_with_file_place_cause_and_hint():
    problem = Problem("sides[0]", phrase("No {id} here", id="a\nb\x1b"), 7, "blue", warning=True)
    assert describe("戦.toml", problem) == (
        '戦.toml:7: warning: sides[0]: No a\\nb\\x1b here. Did you mean "blue"?'
    )
    set_language("es")
    assert describe("a", Problem("", phrase("This is not a battle log."))) == (
        "a: Esto no es un registro de batalla."
    )
