"""Searching the rulebook: what comes first, what is found at all, and what is pointed out."""

import pytest

from wartime_sim.model.checks import Modifier
from wartime_sim.text import terms
from wartime_sim.text.language import set_language
from wartime_sim.text.rule_search import matches, search, vocabulary
from wartime_sim.text.rulebook import rulebook

LANGUAGES = ["en", "es"]
OBVIOUS = [
    ("COM-6", "charge, charges, charg, How do I charge?", "carga, cargas, carg, ¿Cómo cargar?"),
    ("SQD-6", "squad charge", "carga de escuadra"),
    ("MOV-1", "move, movement, run", "mover, movimiento, correr"),
    ("COM-7", "shoot, shooting, fire", "disparar, disparo, tiro"),
    ("COM-4", "melee, close combat", "cuerpo a cuerpo, cac, melé"),
    ("COM-1", "attack, damage, save, defense", "atacar, daño, salvación, defensa"),
    ("COM-2", "wound, wounds", "herida, heridas"),
    ("COM-8", "range", "alcance"),
    ("COM-12", "grenade, blast", "granada, plantilla"),
    ("COM-14", "armour, armor", "armadura"),
    ("COM-18", "mortal", "mortal"),
    ("SEE-1", "field of view, fov", "campo de vision, cdv"),
    ("SEE-3", "line of sight, sight, los", "linea de vision, vision, ldv"),
    ("SEE-6", "cover", "cobertura"),
    ("ACT-2", "reaction, overwatch, overw", "reaccion, reacciones, overwatch, fuera de turno"),
    ("ACT-5", "heal, climb, disengage", "curar, trepar, destrabarse"),
    ("PSY-1", "morale, moral, will, panic", "moral, voluntad, panico"),
    ("SQD-8", "squad morale", "moral de la escuadra"),
    ("RND-1", "initiative, energy", "iniciativa, energia"),
    ("RND-2", "turn, round", "turno, ronda"),
    ("RND-4", "win, deployment, objectives", "ganar, despliegue, objetivos"),
    ("CHK-2", "critical, fumble", "critico, pifia"),
    ("CHK-5", "reroll, FOR", "repetir, FOR"),
    ("MOV-10", "vehicle", "vehiculo"),
    ("MAG-1", "magic, spell", "magia, hechizo"),
    ("SQD-1", "squad, coherency", "escuadra, coherencia"),
    ("FRM-1", "formation", "formacion, formaciones"),
    ("", "glossary, AGI, CON", "glosario, AGI, CON"),
]


def found(query, language="en"):
    return [rule.id for rule in search(query, language)]


def marked(text, query, language="en"):
    return [text[start:end] for start, end in matches(text, query, language)]


@pytest.mark.parametrize(("rule", "english", "spanish"), OBVIOUS)
def test_the_basic_rule_for_a_word_comes_first(rule, english, spanish):
    for language, queries in zip(LANGUAGES, (english, spanish), strict=True):
        for query in queries.split(", "):
            assert found(query, language)[:1] == [rule], query


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_title_finds_its_own_rule_first(language):
    firsts = {id: found(rule.title, language)[0] for id, rule in rulebook(language).rules.items()}
    # WND-1 is "Damage", but most players mean the ordinary kind.
    assert {id: first for id, first in firsts.items() if first != id} == {"WND-1": "COM-1"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_lead_names_a_rule_and_finds_it(language):
    for id, leads in vocabulary(language).leads.items():
        for lead in leads:
            assert ("" if id == "about" else id) in found(lead, language)[:4], lead


def test_a_wargamers_word_finds_every_rule_on_its_subject():
    assert found("morale") == found("moral", "es") == ["PSY-1", "PSY-2", "PSY-3", "SQD-8"]


def test_the_tail_of_a_lead_does_not_find_its_rule():
    assert found("opportunity") == ["ACT-2"] and "ACT-2" not in found("fire")


@pytest.mark.parametrize("query", ["COM-1", "com-1", "com 1", " Com1 ", "(COM-1)"])
def test_an_id_finds_its_own_rule_and_not_those_that_only_start_alike(query):
    assert found(query) == ["COM-1"]


def test_an_id_finds_its_rule_before_those_that_mention_it():
    assert found("SEE-6") == ["SEE-6", "MOV-7", ""]


def test_case_accents_and_linking_words_do_not_matter():
    assert found("LINEA DE VISION", "es") == found("línea de visión", "es")
    assert found("a diamond with the ring") == ["FRM-1"]


def test_every_word_must_start_a_word_of_the_rule():
    assert found("diamond ring") == ["FRM-1"]
    assert found("iamond") == found("diamond potion") == found(".* [") == found("¿ ?") == []
    assert "COM-10" in found("-3")  # the keyboard has no minus sign


def test_a_match_is_pointed_out_in_the_text_as_written():
    assert marked("La línea de visión", "VISION linea", "es") == ["línea", "visión"]
    assert marked("Charging is no discharge", "charge") == ["Charging"]
    assert marked("Anything", "¿ ?") == []


def test_a_linking_word_is_pointed_out_only_inside_the_phrase():
    text = "La línea de visión debe partir desde los ojos de la línea del frente"
    assert marked(text, "linea de vision", "es") == ["línea de visión", "línea"]
    assert marked(text, "linea de", "es") == ["línea de", "línea"]
    assert marked("Pay 1 FOR for it", "for") == ["FOR"]


MODIFIERS = {
    "ACT-1": "difficult", "ACT-2": "out_of_turn", "ACT-3": "helpers", "ACT-4": "at_once",
    "SEE-6": "cover", "COM-5": "numbers", "COM-6": "charge", "COM-8": "long_range",
    "COM-9": "spotter", "COM-10": "beyond_view", "COM-14": "armour",
    "COM-15": "fast_target fast_transport", "COM-16": "larger_base", "COM-17": "unbalanced",
    "PSY-1": "resolve shaken will_fumble", "MAG-3": "spell_size", "SQD-7": "softened",
    "SQD-8": "comrades last_survivor", "FRM-9": "outnumbers", "FRM-13": "flank rear",
    "WND-8": "arrest",
}  # fmt: skip


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_modifier_is_found_by_the_words_on_its_card(language):
    set_language(language)
    for rule, reasons in MODIFIERS.items():
        for reason in reasons.split():
            words = terms.modifier_reason(Modifier(rule, 1, reason), None)
            assert found(words, language)[:1] == [rule], words
