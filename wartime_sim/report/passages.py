"""A battle cut into rounds or activations, each with its story and its traces on the table."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from PIL import Image

from wartime_sim.draw.stills import Captions, Stills, Traces
from wartime_sim.model import events as ev
from wartime_sim.model.fold import apply
from wartime_sim.model.harm import as_wounds
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table
from wartime_sim.replay.recording import Recording
from wartime_sim.text.language import local, number
from wartime_sim.text.story import Entry, Story


@dataclass
class Passage:
    before: Table
    after: Table
    traces: Traces = field(default_factory=Traces)
    entries: list[Entry] = field(default_factory=list)


def passages(log: Recording, opener: type[ev.Event], every: int = 1) -> Iterator[Passage]:
    """First the deployment. A passage then begins at each `every`th event of that kind."""
    story, table = Story(log.scenario), log.timeline.opening
    passage, told, openings = Passage(table, table), 0, 0
    for step_number, step in enumerate(log.steps):
        for event in step.events:
            if isinstance(event, opener):
                if openings % every == 0:
                    passage.after, passage.entries = table, story.entries[told:]
                    yield passage
                    passage, told = Passage(table, table), len(story.entries)
                openings += 1
            story.tell(event, table, step_number)
            _trace(passage.traces, event, table)
            table = apply(table, event)
    passage.after, passage.entries = table, story.entries[told:]
    yield passage


def _trace(traces: Traces, event: ev.Event, table: Table) -> None:
    match event:
        case ev.Moved(unit, path):
            traces.trails.setdefault(unit, [table[unit].at]).extend(path)
        case ev.Marched(poses=poses):
            for unit, (x, y, _) in poses.items():
                traces.trails.setdefault(unit, [table[unit].at]).append((x, y))
        case ev.ActionBegan(unit, "shoot" | "volley" | "cast", target) if table.knows(unit):
            aim = table.centre(target) if target and table.knows(target) else event.at
            if aim and aim != table.centre(unit):
                traces.shots.append((table.centre(unit), aim))
        case ev.Exploded(at, radius):
            traces.blasts.append((at, radius))
        case ev.Pushed(unit, to) | ev.Disembarked(unit, to):
            traces.trails.setdefault(unit, [table[unit].at]).append(to)
        case ev.Embarked(unit, transport):
            traces.trails.setdefault(unit, [table[unit].at]).append(table[transport].at)
        case ev.Placed(unit):
            traces.trails.pop(unit, None)  # it did not walk there
        case ev.Wounded(unit) | ev.Injured(unit) if wounds := as_wounds(event).wounds:
            traces.wounds[unit] = traces.wounds.get(unit, 0) + wounds


class Camera:
    """Pictures in the player's language."""

    def __init__(self, scenario: Scenario, width: int) -> None:
        self._stills = Stills(scenario, width, lambda text: local(text, scenario), number)

    def take(self, table: Table, traces: Traces, captions: Captions | None = None) -> Image.Image:
        return Image.frombytes("RGB", *self._stills.take(table, traces, captions))
