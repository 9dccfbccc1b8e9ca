"""Mutated scenarios, armies, spreadsheets, logs and maps: each is read, or refused by its name."""

import csv
import io
import json
import random
import sys
import tempfile
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tests.cli.test_import import ROOM
from tests.engine.whole_book import skirmish
from tests.play.players import play_at_random
from tools.breaking.mutations import in_bytes, in_data
from tools.breaking.runs import ROOT, Tally, main, within
from wartime_sim.armies.army import BUNDLED, check_army, is_army
from wartime_sim.armies.document import ArmyDocument
from wartime_sim.armies.quick import Force, missions, quick_battle
from wartime_sim.armies.spreadsheet import check_sheet
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import put
from wartime_sim.model.bundled import SCENARIOS
from wartime_sim.model.phrase import Refused
from wartime_sim.model.problems import BadFile
from wartime_sim.model.scenario import Scenario
from wartime_sim.play.loading import check_scenario, load_log
from wartime_sim.play.session import Session
from wartime_sim.play.verify import verify
from wartime_sim.report.facts import as_json
from wartime_sim.storage.canonical import plain
from wartime_sim.storage.log_format import sealed
from wartime_sim.storage.map_import import import_map
from wartime_sim.storage.toml_writer import dumps
from wartime_sim.text.problems import describe

_SAMPLES = ROOT / "tests" / "samples" / "format-1"
_OPENED, _SHOWN = 0.06, 0.003  # shares of the files that are read


@cache
def _contents(folder: Path, pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.glob(pattern))]


def _sample(luck: random.Random, samples: Path, bundled: Path) -> bytes:
    """The samples are short and have every key, so most are taken from those."""
    return luck.choice(_contents(samples if luck.random() < 0.9 else bundled, "*.toml"))


def _a_few(luck: random.Random) -> range:
    return range(luck.choice((1, 1, 1, 2, 4)))


def _garbled(luck: random.Random, content: bytes) -> bytes:
    for _ in _a_few(luck):
        content = in_bytes(luck, content)
    return content


def _toml(luck: random.Random, content: bytes) -> bytes:
    if luck.random() < 0.5:
        return _garbled(luck, content)
    data = tomllib.loads(content.decode("utf-8-sig"))
    for _ in _a_few(luck):
        in_data(luck, data)
    return dumps(plain(data)).encode()


def _csv(luck: random.Random) -> bytes:
    (content,) = _contents(_SAMPLES / "armies", "*.csv")
    if luck.random() < 0.5:
        return _garbled(luck, content)
    text, out = content.decode("utf-8-sig"), io.StringIO()
    rows = list(csv.reader(text.splitlines(), delimiter=max(",;", key=text.splitlines()[0].count)))
    for _ in _a_few(luck):
        in_data(luck, rows)
    writer = csv.writer(out, delimiter=luck.choice(",;\t"), escapechar="\\")
    writer.writerows(each if isinstance(each, list) else [each] for each in rows)
    return out.getvalue().encode()


def _map(luck: random.Random) -> bytes:
    if luck.random() < 0.4:
        return _garbled(luck, json.dumps(ROOM, indent=1).encode())
    data = json.loads(json.dumps(ROOM))
    for _ in _a_few(luck):
        in_data(luck, data)
    return json.dumps(data, default=str).encode()


@lru_cache(maxsize=4)
def _played(seed: int) -> bytes:
    """A log with whatever that seed's table has, from transports to spells."""
    session = Session.start(skirmish(seed), seed)
    play_at_random(session, seed, 20)
    with tempfile.TemporaryDirectory() as folder:
        session.save_as(Path(folder, "played.wartime"))
        session.close()
        header, *rest = session.log_path.read_bytes().splitlines()
    first = json.loads(header)
    first["wartime_log"]["started"] = "2024-05-06T07:08:09+02:00"
    return resealed([json.dumps(first).encode(), *rest])


def resealed(lines: list[bytes]) -> bytes:
    chain = [b""]
    for line in lines:
        body = line.rpartition(b'"sum"')[0].rstrip(b", ") or line.removesuffix(b"}")
        chain.append(sealed(body, chain[-1]))
    return b"\n".join(chain[1:]) + b"\n"


def _log(luck: random.Random, seed: int) -> bytes:
    frozen = luck.random() < 0.3
    return luck.choice(_contents(_SAMPLES, "*.wartime")) if frozen else _played(seed // 500)


def _forged_log(luck: random.Random, seed: int) -> bytes:
    lines = _log(luck, seed).splitlines()
    for _ in _a_few(luck):
        number = 1 if luck.random() < 0.4 else luck.randrange(len(lines))
        if luck.random() < 0.1:
            return resealed(in_bytes(luck, b"\n".join(lines)).splitlines())
        record = json.loads(lines[number])
        record.pop("sum", None)
        in_data(luck, record, finite=True)
        lines[number] = json.dumps(record, default=str, separators=(",", ":")).encode()
    return resealed(lines)


def _play_on(session: Session) -> None:
    luck = random.Random(1)
    try:
        for _ in range(8):
            if pending := session.battle.pending:
                session.give(next(pending.shuffled(luck)))
    finally:
        session.close()


def _edit(doc: Document) -> None:
    try:
        assert isinstance(doc.view.problems, list)
        doc.apply(put(doc.tree, ("briefing",), "Edited"))
        saved = doc.save()
        assert type(doc).open(saved).tree["briefing"] == "Edited"
    finally:
        doc.close()


def _open_scenario(path: Path, scenario: Scenario | None) -> None:
    with suppress(BadFile):
        doc = Document.open(path)
        doc.path = None  # the file itself is still to be played
        _edit(doc)
    if scenario:
        with suppress(BadFile):  # a side with nobody in it
            _play_on(Session.start(scenario, 1))


def _open_army(path: Path, read: object) -> None:
    with suppress(BadFile):
        doc = ArmyDocument.open(path)
        doc.path = None
        assert doc.army.points >= 0
        _edit(doc)
    if read:
        with suppress(Refused):
            quick_battle(missions()["clash"].tree, [Force(check_army(path)[0])] * 2)


def _open_log(path: Path, read: object) -> None:
    log = load_log(path)
    json.dumps(as_json(log, len(log.steps)))
    assert log.statistics
    for problem in verify(log):
        describe(str(path), problem)
    with suppress(BadFile):
        _play_on(Session.resume(path))


def _open_map(path: Path, read: object) -> None:
    _edit(Document.of_map(path))


def _read_scenario(path: Path) -> object:
    is_army(path)  # as `wartime check` and the window ask first
    return check_scenario(path)[0]


class Kind(NamedTuple):
    suffix: str
    make: Callable[[random.Random, int], bytes]
    read: Callable[[Path], object]
    open: Callable[..., None] | None = None  # given the path, and what was read if anything was


KINDS = {
    "scenario": Kind(
        ".toml", lambda luck, _: _toml(luck, _sample(luck, _SAMPLES, SCENARIOS)),
        _read_scenario, _open_scenario,
    ),
    "army": Kind(
        ".toml", lambda luck, _: _toml(luck, _sample(luck, _SAMPLES / "armies", BUNDLED)),
        check_army, _open_army,
    ),
    "spreadsheet": Kind(".csv", lambda luck, _: _csv(luck), check_sheet),
    "log": Kind(".wartime", lambda luck, n: _garbled(luck, _log(luck, n)), load_log, _open_log),
    "log with sound checksums": Kind(".wartime", _forged_log, load_log, _open_log),
    "map": Kind(".uvtt", lambda luck, _: _map(luck), lambda e: import_map(e, e.parent), _open_map),
}  # fmt: skip
_SHARES = (25, 10, 10, 10, 25, 20)


def _show(path: Path, seed: int) -> None:
    """Dropped on the window, and looked at for a moment."""
    from tools.breaking.window import glance  # only now is pygame needed

    glance(path, seed)


def mutant(seed: int, folder: Path, reached: Tally) -> None:
    luck = random.Random(seed)
    (name,) = luck.choices(list(KINDS), _SHARES)
    kind, read = KINDS[name], None
    path = folder / f"mutant{kind.suffix}"
    path.write_bytes(kind.make(luck, seed))
    with within(20), patch("secrets.randbits", luck.getrandbits):
        try:
            read = kind.read(path)
        except BadFile as bad:
            errors = [describe(bad.path, e) for e in bad.problems if not e.warning]
            assert errors and all(each.startswith(f"{path}:") for each in errors), errors
        reached["read" if read else "refused", name] += 1
        # The editor opens faulty files too, though fewer of those are tried.
        chance = luck.random() * (1 if read else 5)
        chance /= 3 if kind.make is _forged_log else 1  # these get furthest with their faults
        if chance < _OPENED and kind.open and (read or kind.suffix == ".toml"):
            kind.open(path, read)
            reached["opened", name] += 1
        if chance < _SHOWN:
            _show(path, seed)
            reached["shown in the window", name] += 1


if __name__ == "__main__":
    sys.exit(bool(main(mutant, __doc__, 100_000, "files").seeds))
