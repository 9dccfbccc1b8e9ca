import codecs
import errno
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from tests.text.scene import SCENE
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.problems import BadFile
from wartime_sim.model.standing import StandingOrder
from wartime_sim.storage import log_format, log_reader
from wartime_sim.storage.battle_log import (
    FORMAT,
    Header,
    LogWriter,
    is_log,
    new_log_path,
    read_log,
    saved_logs,
)
from wartime_sim.storage.folders import battles_dir
from wartime_sim.storage.log_format import Record, Undo

HEADER = Header(FORMAT, 1, "Vado\u2028戦", 7, "2026-01-02T03:04:05+00:00", {"blue": 0, "orange": 1})
STEPS = [ev.Step(orders.Face("ana", n), (ev.Turned("ana", n),), n != 2) for n in range(4)]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTIME_HOME", str(tmp_path / "Íñigo Muñoz 戦"))


def begin(steps=STEPS[:3], scenario=SCENE):
    writer = LogWriter.create(new_log_path(scenario.name), HEADER, scenario)
    for step in steps:
        writer.add_step(step)
    return writer


def finish(writer):
    writer.close()
    return writer.path


@pytest.fixture
def log(home):
    return finish(begin())


def carry_on(saved):
    writer = LogWriter.reopen(saved)
    writer.add_step(STEPS[3])
    return read_log(finish(writer))


@contextmanager
def full_disk():
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        yield


def test_what_is_written_is_read_back_while_the_log_is_open():
    writer = begin()
    writer.add_standing("ana", StandingOrder(reaction="hold"))
    writer.add_standing("ana", StandingOrder(reaction="fire", fire_at=35))
    saved = read_log(writer.path)
    assert (saved.header, saved.scenario, saved.steps) == (HEADER, SCENE, STEPS[:3])
    assert saved.standing == {"ana": StandingOrder(reaction="fire", fire_at=35)}
    assert saved.damage is None
    assert all(json.loads(line)["sum"] for line in finish(writer).read_bytes().splitlines())


def test_undo_and_take_backs():
    writer = begin(STEPS)
    writer.add(Record(undo=Undo(3, agreed=True)))
    writer.add_step(STEPS[0])
    saved = read_log(writer.path)
    assert (saved.steps, saved.takebacks) == ([*STEPS[:3], STEPS[0]], [2])
    writer.add(Record(undo=Undo(2, agreed=False)))
    saved = read_log(finish(writer))
    assert (saved.steps, saved.takebacks) == (STEPS[:2], [1])


def test_a_log_cut_at_any_byte_opens_up_to_its_last_whole_step(log):
    content = log.read_bytes()
    ends = [found.start() for found in re.finditer(b"\n", content)]
    for cut in range(ends[1], len(content)):
        log.write_bytes(content[:cut])
        saved, whole = read_log(log), sum(end <= cut for end in ends)
        assert saved.steps == STEPS[: whole - 2]
        if cut in ends or cut - 1 in ends:
            assert saved.damage is None
        else:
            assert saved.damage.line == whole + 1
            assert "cut off" in str(saved.damage.cause)
    for cut in range(0, ends[1], 37):
        log.write_bytes(content[:cut])
        with pytest.raises(BadFile):
            read_log(log)


def test_any_changed_byte_or_lost_line_is_reported_by_its_line(log):
    lines = log.read_bytes().splitlines(keepends=True)
    changed = [lines[3][:n] + b"\xff" + lines[3][n + 1 :] for n in range(len(lines[3]))]
    for line in (b"", *changed):
        log.write_bytes(b"".join((*lines[:3], line, lines[4])))
        saved = read_log(log)
        assert (saved.steps, saved.damage.line) == (STEPS[:1], 4)


@pytest.mark.parametrize(
    "resave",
    [
        lambda content: codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n"),
        lambda content: content.rstrip(),
        lambda content: content + b"\r\n\r\n",
    ],
)
def test_a_log_saved_by_an_editor_opens_and_goes_on(log, resave):
    log.write_bytes(content := resave(log.read_bytes()))
    assert is_log(log)
    saved = read_log(log)
    assert log.read_bytes() == content
    after = carry_on(saved)
    assert (after.path, after.steps, after.damage) == (log, STEPS, None)


@pytest.mark.parametrize(
    "event",
    [
        ev.Turned("nobody", 0),
        ev.DoorWorked("nowhere", True),
        ev.GearUsedUp("nobody", 9),
        ev.Moved("ana", (), 0),
        ev.Moved("ana", ((0, 0), (1e300, 0)), 0),
        ev.Wounded("ana", 10**9, "dead", 0),
        ev.ActionBegan("ana", "shoot", target="nobody"),
        ev.Scored("nobody", 1, "zone", "ford"),
        ev.InitiativeSet(()),
        ev.DiceRolled("free", "", (11,)),
        ev.Regrouped("split", "ana", queued=("nobody",)),
    ],
)
def test_events_that_make_no_sense_are_damage(event):
    writer = begin([*STEPS[:3], ev.Step(None, (event,)), STEPS[3]])
    writer.add_standing("ana", StandingOrder())
    saved = read_log(finish(writer))
    assert (saved.steps, saved.standing, saved.damage.line) == (STEPS[:3], {}, 6)
    assert carry_on(saved).steps == STEPS


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"size_cm": (2001, 80)}, "2000 cm"),
        ({"miniatures": SCENE.miniatures * 1667}, "5000 miniatures"),
        ({"rules": replace(SCENE.rules, klik_cm=0)}, '"klik_cm"'),
        ({"terrain": (replace(SCENE.terrain[0], polygon=((1, 1), (2, 2))),)}, '"polygon"'),
        ({"miniatures": SCENE.miniatures * 2}, "does not define"),
        ({"maluses": ("nothing",)}, "does not define"),
    ],
)
def test_a_scenario_that_no_file_could_hold_is_refused(changes, cause):
    with pytest.raises(BadFile, match=cause):
        read_log(finish(begin(scenario=replace(SCENE, **changes))))


def test_a_lack_of_memory_is_a_refusal(log, monkeypatch):
    def exhausted(line):
        raise MemoryError

    monkeypatch.setattr(log_reader, "decode", exhausted)
    with pytest.raises(BadFile, match="not enough memory"):
        read_log(log)


@pytest.mark.parametrize("surviving", [-1, 4])
def test_an_impossible_undo_is_damage(surviving):
    writer = begin()
    writer.add(Record(undo=Undo(surviving, agreed=True)))
    saved = read_log(finish(writer))
    assert (saved.steps, saved.takebacks, saved.damage.line) == (STEPS[:3], [], 6)


def append(log, body):
    content = log.read_bytes()
    log.write_bytes(content + log_format.sealed(body, content.splitlines()[-1]) + b"\n")


def test_a_later_versions_kind_of_line_is_kept_and_its_events_stop_the_reading(log):
    append(log, b'{"note":{"step":1,"text":"Nice shot"}')
    append(log, b'{"step":{"order":null,"events":[{"event":"Teleported"}]}')
    saved = read_log(log)
    assert (saved.damage.line, "newer version" in str(saved.damage.cause)) == (7, True)
    after = carry_on(saved)
    assert after.steps == STEPS
    assert b"Nice shot" in after.path.read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a battle log"),
        (b'format = 1\nname = "A scenario"', "not a battle log"),
        (b"\x89PNG\xff\x00", "not a battle log"),
        (b'{"wartime_log":{"format":2,"all":"new"}}', "newer version"),
    ],
)
def test_other_files_are_refused(log, content, cause):
    log.write_bytes(content)
    assert is_log(log) == (cause == "newer version")
    with pytest.raises(BadFile, match=cause):
        read_log(log)


def test_other_refusals(log, monkeypatch):
    assert not is_log(log.parent)
    for path, cause in (
        (log.parent, "not a battle log"),
        (log.with_name("absent"), "no such"),
        (finish(begin(scenario=replace(SCENE, profiles={}))), "does not define"),
    ):
        with pytest.raises(BadFile, match=cause):
            read_log(path)
    monkeypatch.setattr(log_reader, "MAX_BULKY_MEGABYTES", 0)
    with pytest.raises(BadFile, match="at most 0 MB"):
        read_log(log)


def test_a_damaged_log_goes_on_in_a_copy(log):
    log.write_bytes(content := log.read_bytes()[:-9])
    after = carry_on(read_log(log))
    assert (after.steps, after.damage) == ([*STEPS[:2], STEPS[3]], None)
    assert after.path.parent == battles_dir()
    assert log.read_bytes() == content


def test_a_log_that_grew_since_it_was_read_goes_on_in_a_copy(log):
    saved = read_log(log)
    assert carry_on(saved).path == log
    assert carry_on(saved).path != log
    assert read_log(log).steps == STEPS


def test_a_log_is_another_windows_until_that_window_dies(log):
    script = (
        "import sys; from wartime_sim.storage.battle_log import *;"
        "writer = LogWriter.reopen(read_log(sys.argv[1])); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, log], **pipes) as window:
        window.stdout.readline()
        copy = carry_on(read_log(log))
        window.kill()
    assert (copy.path != log, copy.steps) == (True, STEPS)
    assert carry_on(read_log(log)).path == log


def test_nothing_is_overwritten(log):
    content = log.read_bytes()
    writer = LogWriter.create(log, HEADER, SCENE)
    writer.save_as(log)
    assert read_log(finish(writer)).steps == []
    assert log.read_bytes() == content


def test_a_full_disk_loses_nothing():
    writer = begin(STEPS[:1])
    with full_disk():
        writer.add_step(STEPS[1])
        writer.add_step(STEPS[2])
    assert writer.error.errno == errno.ENOSPC
    assert read_log(writer.path).steps == STEPS[:1]
    writer.add_step(STEPS[3])
    assert writer.error is None
    assert read_log(finish(writer)).steps == STEPS


def test_closing_tries_once_more_and_leaves_no_empty_file():
    with full_disk():
        finish(begin())
        writer = begin()
    assert read_log(finish(writer)).steps == STEPS[:3]
    assert saved_logs() == [writer.path]


def test_save_as_rescues_a_log_that_could_not_be_created(tmp_path):
    (tmp_path / "Íñigo Muñoz 戦").write_bytes(b"a file where the folder should be")
    writer = begin()
    assert isinstance(writer.error, OSError)
    writer.save_as(tmp_path / "rescued.wartime")
    writer.add_step(STEPS[3])
    assert (writer.error, finish(writer).name) == (None, "rescued.wartime")
    assert read_log(writer.path).steps == STEPS


def test_a_failed_save_as_keeps_the_old_file(log):
    writer = LogWriter.reopen(read_log(log))
    writer.save_as(log / "under a file")
    assert isinstance(writer.error, OSError)
    writer.add_step(STEPS[3])
    assert (finish(writer), read_log(log).steps) == (log, STEPS)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_log_deleted_in_mid_battle_is_written_again():
    writer = begin()
    writer.path.unlink()
    writer.add_step(STEPS[3])
    assert read_log(finish(writer)).steps == STEPS


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("El Cañón: ¿2?", "el-canon-2"),
        ("../..\\CON", "con"),
        ("戦", "battle"),
        ("a" * 300, "a" * 40),
    ],
)
def test_names_are_portable(name, ending):
    path = new_log_path(name)
    assert path.parent == battles_dir()
    assert re.fullmatch(rf"[\d-]{{16}}{ending}\.wartime", path.name)


def test_saved_logs_come_newest_first():
    assert saved_logs() == []
    paths = [finish(begin()) for _ in range(3)]
    for path, played in zip(paths, (2000, 3000, 1000), strict=True):
        os.utime(path, (played, played))
    assert saved_logs() == [paths[1], paths[0], paths[2]]
