"""Players have logs like this one. If it stops opening, mend the program, not the sample."""

from pathlib import Path

from wartime_sim import load_log
from wartime_sim.play.verify import verify
from wartime_sim.replay.timeline import Timeline
from wartime_sim.storage.battle_log import read_log

SAMPLE = (
    b'{"wartime_log":{"format":1,"rules":1,"name":"Duel","seed":7,"started":"2026-01-02T03:04:'
    b'05+00:00","players":{"blue":0}},"sum":"0efc6d7fbd621bc0"}\n'
    b'{"scenario":{"name":"Duel","size_cm":[60,40],"sides":[{"id":"blue","name":"Blue","team":'
    b'"blue"}],"weapons":{"bow":{"id":"bow","name":"Bow","damage":3}},"profiles":{"p":{"id":"p'
    b'","name":"Archer","weapons":["bow"]}},"miniatures":[{"id":"ana","name":"Ana","side":"blu'
    b'e","profile":"p","at":[5,5]}]},"sum":"2d593640dd13f388"}\n'
    b'{"step":{"order":null,"events":[{"event":"RoundBegan","round":1,"energy":{"ana":10},"pha'
    b'ses":{"ana":4}}]},"sum":"368d7fba0698630e"}\n'
    b'{"step":{"order":{"order":"Face","unit":"ana","facing":90},"events":[{"event":"Turned","'
    b'unit":"ana","facing":90}]},"sum":"183194ae6c4d0558"}\n'
    b'{"undo":{"surviving":1,"agreed":true},"sum":"fd8c5b53f4351e91"}\n'
    b'{"standing":{"unit":"ana","order":{"reaction":"hold"}},"sum":"a7be2b312b9b117c"}\n'
    b'{"step":{"order":{"order":"Move","unit":"ana","path":[[8,5]]},"events":[{"event":"Action'
    b'Began","unit":"ana","action":"move"},{"event":"EnergySpent","unit":"ana","energy":1},{"e'
    b'vent":"Moved","unit":"ana","path":[[5,5],[8,5]],"facing":0}],"settled":false},"sum":"720'
    b'1836991203781"}\n'
)


def test_a_log_of_the_first_format_opens(tmp_path):
    (tmp_path / "old.wartime").write_bytes(SAMPLE)
    saved = read_log(tmp_path / "old.wartime")
    assert (saved.damage, saved.header.seed, saved.takebacks) == (None, 7, [0])
    assert [step.settled for step in saved.steps] == [True, False]
    assert saved.standing["ana"].reaction == "hold"
    ana = Timeline(saved.scenario, saved.steps).final["ana"]
    assert (ana.at, ana.energy, ana.weapons[0].damage) == ((8, 5), 9, 3)


def test_a_log_with_squads_and_formations_opens_and_verifies():
    log = load_log(Path(__file__).parents[1] / "samples" / "format-1" / "groups.wartime")
    assert (log.damage, len(log.steps)) == (None, 13)
    # If the rules change how it plays, a new rules version makes that only a warning.
    assert [problem for problem in verify(log) if not problem.warning] == []
    table = log.table
    assert (table.formation("pikes").at, table["pikes1"].at) == ((103, 20), (103, 16.25))
    assert [(each.at[0], each.wounds) for each in table.members("scouts")] == [(47, 3)] * 3
    assert [each.wounds for each in table.members("orcs")] == [3, 0, 1, 0]
