"""The viewer and the reports, on battles that use every chapter of the rules."""

import pytest

from tests.engine.whole_book import whole_book
from tests.play.players import deployed, play_at_random
from tests.scenes import blue, orange
from tests.ui.hands import at_table
from tests.ui.watching import Watcher
from tests.wounded import DETAILED, gun
from wartime_sim.model import effects as fx
from wartime_sim.model.profiles import Profile
from wartime_sim.play.loading import load_log, load_scenario
from wartime_sim.play.session import Session
from wartime_sim.report.page import write_page


def watch_all(session):
    """Plays it out, and then looks through each kind of miniature's eyes at another."""
    session.close()
    hands = Watcher(session, animation_speed=1.0, language="es")
    hands.click("play")
    while hands.controls.playing:
        hands.send(seconds=1.3)
    assert hands.controls.table == session.battle.table
    kinds = {
        (each.level, each.transport, bool(each.aboard)): each.id
        for each in session.battle.table
        if each.active
    }
    for viewer, other in zip(kinds.values(), reversed(kinds.values()), strict=True):
        for tool in ("sight", "odds"):
            hands.click(viewer)
            hands.click(tool)
            hands.point(other)
    hands.click("graphs")
    assert not hands.cut_short


@pytest.mark.parametrize("name", ["convoy", "duel", "crypt", "street"])
def test_a_bundled_battle_is_watched(name):
    session = deployed(load_scenario(name), 3)
    play_at_random(session, 1, 15)
    watch_all(session)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_made_up_battle_is_watched(seed):
    session = Session.start(whole_book(seed), seed)
    play_at_random(session, seed, 30)
    watch_all(session)


def test_going_back_before_a_summoning_lets_go_of_the_summoned():
    call = fx.Spell(
        id="call", name="Call", size="larger", target="point", effects=(fx.Summon("imp"),)
    )
    mage = blue("ana", 20, kit=[call], energy=20, intelligence=10, rea=9)
    battle = at_table(mage, orange("far", 190, facing=0), Profile(id="imp", name="Imp"))
    battle.load_dice(1)
    battle.click("known:call:None")
    battle.click((28, 50))
    hands = Watcher(battle.controls.session)
    hands.key("end")
    hands.click((28, 50))
    assert hands.controls.table[hands.controls.inspected].profile.id == "imp"
    hands.key("home")
    assert len(hands.controls.table.miniatures) == 2 and not hands.controls.pinned


def test_the_report_has_the_aftermath(tmp_path):
    battle = at_table(blue("ana", 20, kit=[gun(10)]), orange("bruno", 50, facing=0), rules=DETAILED)
    battle.load_dice(2, 9, 5, *[1] * 9)
    battle.click("bruno")
    with (tmp_path / "page.html").open("wb") as file:
        list(write_page(load_log(battle.controls.session.log_path), file))
    sheet = (tmp_path / "page.html").read_text().split('id="aftermath"')[1].split("</section>")[0]
    assert (
        "Bruno" in sheet and "Killed" in sheet and "Mortal injury" in sheet and "Ana" not in sheet
    )
