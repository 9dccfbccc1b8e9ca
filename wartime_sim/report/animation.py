"""A battle as a GIF: each activation's moves, and then what came of it."""

import math
from collections.abc import Iterator
from typing import BinaryIO

from msgspec.structs import replace

from wartime_sim.draw.palette import BLOOD, DIM, GOLD, HARM, SIDES, TEXT, WHITE, WINDOW, lighter
from wartime_sim.draw.stills import Captions, Traces
from wartime_sim.model import events as ev
from wartime_sim.model.measures import length, stretch
from wartime_sim.model.table import Table
from wartime_sim.replay.recording import Recording
from wartime_sim.report import facts
from wartime_sim.report.gif import GifWriter
from wartime_sim.report.passages import Camera, Passage, passages
from wartime_sim.text import terms

_WIDTH = 960
_MOST_PASSAGES = 250  # a longer battle shows several activations at once
_MOVE_FRAMES = 4
_MOVE_MS, _REST_MS, _BLOW_MS, _OPENING_MS, _ENDING_MS = 70, 350, 1000, 1500, 4000


def write_animation(log: Recording, file: BinaryIO) -> Iterator[float]:
    yield 0
    camera = Camera(log.scenario, _WIDTH)
    activations = len(log.timeline.activations)
    every = max(1, math.ceil(activations / _MOST_PASSAGES))
    rims = [SIDES[side.colour].rim for side in log.scenario.sides]
    accents = (WINDOW, TEXT, DIM, GOLD, HARM, BLOOD, WHITE, *rims, *map(lighter, rims))
    samples = [log.timeline.round_ends[0], log.table]
    gif = GifWriter(
        file, [camera.take(t, Traces(), _captions(log, t, "Aa")) for t in samples], accents
    )
    for index, passage in enumerate(passages(log, ev.ActivationBegan, every)):
        for table, traces, captions, milliseconds in _frames(log, passage, opening=index == 0):
            gif.add(camera.take(table, traces, captions), milliseconds)
            yield (index + 1) / (activations / every + 3)
    ending = _captions(log, log.table, " · ".join(facts.verdict(log.table)))
    gif.add(camera.take(log.table, Traces(), ending), _ENDING_MS)
    gif.finish()


def _frames(
    log: Recording, passage: Passage, *, opening: bool
) -> Iterator[tuple[Table, Traces, Captions, int]]:
    before, after, traces = passage.before, passage.after, passage.traces
    if opening:
        yield after, Traces(), _captions(log, after, facts.title(log)), _OPENING_MS
        return
    actions = [entry for entry in passage.entries if entry.kind == "action"]
    if not actions:
        return
    words = " · ".join(dict.fromkeys(entry.title for entry in actions))
    captions = _captions(log, before, words, actions[0].side)
    for frame in range(1, _MOVE_FRAMES if traces.trails else 0):
        yield *_under_way(passage, frame / _MOVE_FRAMES), captions, _MOVE_MS
    # The table may already be in the next round, which this activation is no part of.
    captions = _captions(log, after, words, actions[0].side)._replace(heading=captions.heading)
    yield after, traces, captions, _BLOW_MS if traces.shots or traces.wounds else _REST_MS


def _under_way(passage: Passage, share: float) -> tuple[Table, Traces]:
    table, trails = passage.before, {}
    for unit, trail in passage.traces.trails.items():
        if unit in table.miniatures:
            trails[unit] = so_far = list(stretch(trail, 0, share * length(trail)))
            moving = replace(
                table[unit], at=so_far[-1], facing=passage.after[unit].facing, aboard=None
            )
            table = table.with_miniature(moving)
    return table, Traces(trails)


def _captions(log: Recording, table: Table, footing: str, side: str | None = None) -> Captions:
    scenario = log.scenario
    scores = [
        (terms.team_name(team, scenario), points, scenario.team_colour(team))
        for team, points in log.totals(table).items()
    ]
    return Captions(
        facts.stage(table), scores, footing, scenario.side(side).colour if side else None
    )
