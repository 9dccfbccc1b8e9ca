"""A scenario as far as it is sound, with all that is wrong with it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from wartime_sim.model.problems import Problem
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.scenario_groups import GROUP_SECTIONS
from wartime_sim.storage.spelling import as_keyword
from wartime_sim.storage.toml_file import Place, TomlFile
from wartime_sim.storage.toml_scan import Address


@dataclass(frozen=True)
class Draft:
    file: TomlFile
    scenario: Scenario
    problems: list[Problem]
    sources: dict[Address, str]  # the id of each entry of a [[section]]

    @property
    def errors(self) -> list[Problem]:
        return [each for each in self.problems if not each.warning]

    def placed(self, problems: Iterable[Problem]) -> list[Problem]:
        """With an address and a line for each place such as `miniatures[ana].at`."""
        entries = {(at[0], name): at for at, name in reversed(self.sources.items())}
        found = []
        for problem in problems:
            address: Address = tuple(problem.place.split("."))
            if parts := re.fullmatch(r"(\w+)\[(.*)\](?:\.(\w+))?", problem.place):
                keys = [(parts[1], parts[2])]
                # A miniature that a group made is written where the group is.
                if parts[1] == "miniatures" and (made := re.fullmatch(r"(.+)-\d+", parts[2])):
                    keys += [(each, made[1]) for each in GROUP_SECTIONS]
                entry = next((entries[key] for key in keys if key in entries), ())
                address = (*entry, parts[3]) if entry and parts[3] else entry
            line = problem.line or self.file.line(Place("", address))
            found.append(replace(problem, address=address, line=line))
        return found


def as_written(address: Address, data: Any) -> Address:
    """A place's address has every word as a keyword, whereas an id may have hyphens."""
    steps = []
    for step in address:
        if isinstance(data, dict):
            if step not in data:
                step = next((key for key in data if as_keyword(key) == step), step)
            data = data.get(step)
        else:
            within = isinstance(data, list) and isinstance(step, int) and step < len(data)
            data = data[step] if within else None
        steps.append(step)
    return tuple(steps)
