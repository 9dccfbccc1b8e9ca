import pytest

from tests.play.players import deployed, play_at_random
from tests.scenes import GRENADE, POTION, RIFLE, SWORD, VEST, blue, orange, scenario
from wartime_sim.model import events as ev
from wartime_sim.model.fold import apply
from wartime_sim.model.table import set_out
from wartime_sim.text.language import set_language, tr
from wartime_sim.text.story import Story


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_story_of_a_real_battle_shows_every_die_under_its_action(language):
    keys = {"kit": (RIFLE, GRENADE, SWORD, VEST, POTION), "fortune": 2, "con": 7}
    brawl = scenario(
        blue("ana", 20, **keys),
        blue("abel", 20, 40, **keys),
        orange("bruno", 22.5, **keys),
        orange("berta", 40, 40, **keys),
    )
    session = deployed(brawl, 5)
    play_at_random(session, 5, 300)
    set_language(language)
    story, table, faces = Story(brawl), set_out(brawl), []
    for number, step in enumerate(session.battle.steps):
        for event in step.events:
            story.tell(event, table, number)
            table = apply(table, event)
            faces += [event.face] if isinstance(event, ev.Checked) else getattr(event, "faces", ())
    assert len(faces) > 40
    assert [line.face for entry in story.entries for line in entry.lines if line.face] == faces
    assert tr("Meanwhile") not in [entry.title for entry in story.entries]
