import pytest

from tests.play.fixtures import EXAMPLE
from tests.play.logs import cut_short, rewritten, saved_duel, with_step
from wartime_sim.model.orders import GoOn

PNG = b"\x89PNG"


def test_every_listed_scenario_is_valid(wartime):
    listed = wartime("scenarios", "--json").json
    assert {"id": "mill", "name": "The roofless mill"} in listed
    assert "mill        The roofless mill\n" in wartime("scenarios").out
    ran = wartime("check", *(each["id"] for each in listed))
    assert (ran.status, ran.out.count("a valid scenario"), ran.err) == (0, len(listed), "")


def test_check_goes_on_after_a_bad_file(wartime, variant, tmp_path):
    bad = variant("damage = 4", "damge = 4")
    ran = wartime("check", bad, tmp_path, "gone.wartime", "frod", EXAMPLE)
    assert ran.status == 1
    assert f"{bad}:23: " in ran.err
    for told in ('mean "damage"?', "a folder", "no such battle log", 'mean "ford"?'):
        assert told in ran.err
    assert ran.out == f"{EXAMPLE}: a valid scenario, “Across the wall”\n"


def test_a_log_is_known_whatever_its_name(wartime, tmp_path):
    session = saved_duel(seed=10**30)
    ran = wartime("check", session.log_path.rename(tmp_path / "mailed.txt"))
    assert ran.status == 0
    assert f"a verified log of {len(session.battle.steps) - 1} steps" in ran.out


@pytest.mark.parametrize(("header", "status"), [({}, 1), ({"rules": 0}, 0)])
def test_a_difference_is_an_error_only_under_the_same_rules(wartime, header, status):
    ran = wartime("check", rewritten(saved_duel().log_path, with_step(1, order=GoOn()), **header))
    assert (ran.status, ran.out) == (status, "")
    assert "step 1" in ran.err
    assert ("rules version 0" in ran.err) == bool(header)


def test_a_damaged_log_fails_its_check_but_is_drawn(wartime, tmp_path):
    path = cut_short(saved_duel().log_path)
    assert wartime("check", path).status == 1
    ran = wartime("render", path, "-o", tmp_path / "last.png")
    assert ran.status == 0
    assert "cut off" in ran.err
    assert wartime("render", path, "-o", tmp_path / "first.PNG", "--at", 0).status == 0
    first, last = ((tmp_path / name).read_bytes() for name in ("first.PNG", "last.png"))
    assert first.startswith(PNG)
    assert first != last


@pytest.mark.parametrize(
    ("is_log", "output", "more", "status", "told"),
    [
        (False, "a.gif", (), 2, "Only a battle log"),
        (False, "a.jpg", (), 2, "must end in .png"),
        (False, "a.png", ("--at", 1), 2, "Only a battle log"),
        (True, "a.png", ("--at", 999), 2, "no step 999"),
        (True, "a.png", ("--at", -1), 2, "no step -1"),
        (False, "nowhere/a.png", (), 1, "cannot be written"),
    ],
)
def test_pictures_that_are_refused(wartime, tmp_path, is_log, output, more, status, told):
    source = saved_duel().log_path if is_log else EXAMPLE
    ran = wartime("render", source, "-o", tmp_path / output, *more)
    assert ran.status == status
    assert told in ran.err
    assert not (tmp_path / output).exists()


def test_an_army_is_checked_but_not_played(wartime, tmp_path):
    path = tmp_path / "army.toml"
    text = 'format = 1\narmy = "Owls"\ncatalogues = "modern"\n[[miniatures]]\nid = "a"\nprofile = '
    path.write_text(text + '"rifleman"')
    assert wartime("check", path) == (0, f"{path}: a valid army, “Owls”\n", "")
    assert "not a scenario" in wartime("play", path).err
    path.write_text(text + '"riflemen"')
    checked = wartime("check", path)
    assert checked.status == 1 and f"{path}:6: miniatures[a].profile" in checked.err


def test_a_picture_never_replaces_a_log(wartime, tmp_path):
    log, before = tmp_path / "battle.png", saved_duel().log_path.read_bytes()
    log.write_bytes(before)
    assert wartime("render", log, "-o", log).status == 1
    assert log.read_bytes() == before


def test_check_lists_a_spreadsheets_problems(wartime, tmp_path):
    sheet = tmp_path / "tropas.CSV"
    sheet.write_text("Nombre;CON;Arma;DAÑ\nÍñigo;4;Garrote;3\nAna;5;;\n", encoding="cp1252")
    assert wartime("check", sheet) == (0, f"{sheet}: a valid spreadsheet of 2 profiles\n", "")
    sheet.write_text("Name,CON\nAna,11\nBruno,four\n")
    ran = wartime("check", sheet)
    assert ran.status == 1
    assert f"{sheet}:2: column B" in ran.err and f"{sheet}:3: column B" in ran.err
