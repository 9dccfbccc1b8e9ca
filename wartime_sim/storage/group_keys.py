"""The keys of [[squads]] and [[formations]]. Both become a scenario's groups and miniatures."""

from msgspec import Struct

from wartime_sim.model.figures import Figure
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Level


class WrittenSquad(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    members: tuple[str, ...] = ()
    side: str | None = None
    profile: str | None = None
    count: int = 0
    profiles: tuple[str, ...] = ()
    at: Point | None = None
    facing: float | None = None
    level: Level | None = None
    aboard: str | None = None
    reserve: bool = False
    arrives: int | None = None


class WrittenFormation(WrittenSquad, frozen=True, kw_only=True):
    figure: Figure = "rectangle"
    width: int | None = None
