"""A battle as one web page that needs no other file."""

import base64
import math
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import BinaryIO

import jinja2
from babel.dates import format_date
from PIL import Image

from wartime_sim.draw.palette import SIDES
from wartime_sim.draw.stills import Traces
from wartime_sim.model import events as ev
from wartime_sim.model.bundled import ASSETS
from wartime_sim.replay.recording import Recording
from wartime_sim.report import charts, facts
from wartime_sim.report.passages import Camera, Passage, passages
from wartime_sim.text import aftermath, terms
from wartime_sim.text.language import language, local, number, tr, trn
from wartime_sim.text.problems import describe
from wartime_sim.text.story import Entry
from wartime_sim.text.wound_lines import condition

_WIDTH = 1500
_MOST_PICTURES = 40  # a longer battle has one for every few rounds


@dataclass
class _Chapter:
    title: str
    picture: tuple[str, int, int] | None  # its data, width and height
    fallen: str
    entries: list[Entry]
    notes: list[tuple[str, str]]


def write_page(log: Recording, file: BinaryIO) -> Iterator[float]:
    yield 0
    camera, rounds = Camera(log.scenario, _WIDTH), len(log.timeline.rounds)
    every, chapters = max(1, math.ceil(rounds / _MOST_PICTURES)), []
    notes: dict[int, list[tuple[str, str]]] = {}
    for step, text in sorted(log.notes.items()):
        # An order belongs to the round in which it was given, though it may end that round.
        given_in = log.timeline.round_at(max(0, step - 1)) if step else 0
        notes.setdefault(given_in, []).append((facts.note_heading(step), text))
    for index, passage in enumerate(passages(log, ev.RoundBegan)):
        picture = None
        if index % every == 0 or index == rounds:
            traces = Traces(passage.traces.trails, wounds=passage.traces.wounds)
            picture = _embedded(camera.take(passage.after, traces))
        title = tr("Round {round}", round=index) if index else tr("Deployment")
        entries = [entry for entry in passage.entries if entry.kind != "round"]
        chapters.append(_Chapter(title, picture, _fallen(passage), entries, notes.get(index, [])))
        yield (index + 1) / (rounds + 2)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html").render(
        chapters=chapters, words=_words(), **_heading(log), **_figures(log)
    )
    file.write(page.encode(errors="replace"))


def _embedded(picture: Image.Image) -> tuple[str, int, int]:
    encoded = BytesIO()
    picture.save(encoded, "JPEG", quality=80, subsampling=0, optimize=True)
    return base64.b64encode(encoded.getvalue()).decode(), picture.width, picture.height


def _fallen(passage: Passage) -> str:
    already = {each.id for each in passage.before if each.casualty}
    fallen = [each.id for each in passage.after if each.casualty and each.id not in already]
    return tr("Fallen: {names}", names=terms.roll_call(fallen, passage.after)) if fallen else ""


def _heading(log: Recording) -> dict[str, object]:
    scenario, result = log.scenario, log.table.result
    about = [
        local(scenario.name, scenario) if log.title else "",
        format_date(log.started, "long", locale=language()) if log.started else "",
        trn("{n} step", "{n} steps", log.timeline.last),
        trn("{n} take-back", "{n} take-backs", len(log.takebacks)) if log.takebacks else "",
    ]
    return {
        "language": language(),
        "title": facts.title(log),
        "about": " · ".join(filter(None, about)),
        "briefing": local(scenario.briefing, scenario),
        "verdict": facts.verdict(log.table),
        "damage": describe(log.path.name, log.damage) if log.damage else "",
        "palette": SIDES,
        "colours": {side.id: side.colour for side in scenario.sides},
        "sides": [
            {
                "name": local(side.name, scenario),
                "colour": side.colour,
                "won": result is not None and result.winner == side.team,
                "standing": facts.standing(log, side),
                "luck": log.statistics.luck[side.id],
            }
            for side in scenario.sides
        ],
    }


def _figures(log: Recording) -> dict[str, object]:
    scenario, figures = log.scenario, log.statistics
    return {
        "frame": charts,
        "charts": [
            charts.by_round(tr("Score after each round"), charts.score(log), tr("Outset")),
            charts.by_round(tr("Miniatures standing"), charts.strength(log), tr("Outset")),
        ],
        "units": [(local(unit.name, scenario), unit) for unit in figures.units],
        "most_wounds": max([1, *(max(unit.dealt, unit.taken) for unit in figures.units)]),
        "most_passed": max([1, *(max(e.passed, e.expected) for e in figures.luck.values())]),
        "number": number,
        "patients": [
            {
                "name": terms.unit_name(each.id, log.table),
                "side": each.side,
                "condition": " · ".join([condition(each), *aftermath.remarks(each)]),
                "track": ", ".join(aftermath.tally(each.track)),
                "injuries": [name for name, _ in aftermath.injury_counts(each.track)],
            }
            for each in aftermath.patients(log.table)
        ],
    }


def _words() -> dict[str, str]:
    return {
        "report": tr("Battle report"),
        "figures": tr("The battle in figures"),
        "wounds": tr("Wounds by unit"),
        "dealt": tr("Wounds dealt"),
        "taken": tr("Wounds taken"),
        "luck": tr("Luck with the dice"),
        "passed": tr("Checks passed"),
        "expected": tr("Checks expected"),
        "checks": tr("Checks rolled"),
        "criticals": tr("Criticals rolled"),
        "fumbles": tr("Fumbles rolled"),
        "aftermath": tr("The aftermath"),
        "story": tr("Blow by blow"),
        "key": tr("Lines are the round’s moves, and red figures its wounds."),
        "footer": tr("Played with Wartime Sim, an unofficial table for the WARTIME game."),
    }
