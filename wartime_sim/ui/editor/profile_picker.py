"""The profiles that can be placed: the scenario's own, and then each catalogue's."""

from functools import partial
from itertools import groupby

from pygame import FRect

from wartime_sim.armies.points import points_of
from wartime_sim.draw.miniatures import token
from wartime_sim.draw.palette import DIM, GOLD
from wartime_sim.draw.vehicles import emblem_of
from wartime_sim.editor.forces import Choice, profile_choices
from wartime_sim.model.profiles import Attribute
from wartime_sim.model.scenario import Colour
from wartime_sim.text import terms
from wartime_sim.text.language import language, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import chosen_if
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.forms.values import value_name

_ROW, _TAB = 32, 30
_SHOWN: tuple[Attribute, ...] = ("con", "agi", "int", "rea", "vol")


def _shelf_name(catalogue: str | None) -> str:
    if catalogue is None:
        return tr("Your own")
    return value_name("catalogues", catalogue) or catalogue.capitalize()


class ProfilePicker:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._scroller = widgets.Scroller("profiles")
        self._kept: tuple[object, dict[str | None, list[tuple[Choice, int]]]] | None = None
        self._open: str | None = ""  # the shelf that shows
        self._followed: str | None = None

    def _shelves(self) -> dict[str | None, list[tuple[Choice, int]]]:
        """Each profile with its points."""
        doc = self._bench.doc
        scenario = doc.view.scenario
        key = (language(), scenario.profiles, scenario.weapons, scenario.spells, scenario.traits,
               scenario.protections, scenario.items)  # fmt: skip
        if self._kept is None or self._kept[0] != key:
            shelves: dict[str | None, list[tuple[Choice, int]]] = {}
            for shelf, choices in groupby(profile_choices(doc.tree), lambda each: each.catalogue):
                priced = [(each, points_of(each.id, shelf, scenario)) for each in choices]
                shelves.setdefault(shelf, []).extend(priced)
            self._kept = (key, shelves)
        return self._kept[1]

    def _turn_to(self, shelf: str | None) -> None:
        self._open, self._scroller.offset = shelf, 0

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        bench, shelves = self._bench, self._shelves()
        if self._open not in shelves or self._followed != bench.profile:
            holding = (s for s in shelves if any(e.id == bench.profile for e, _ in shelves[s]))
            self._open, self._followed = next(holding, next(iter(shelves))), bench.profile
        widgets.section(canvas, tr("Profiles: drag or click"), (rect.left + 2, rect.top + 12))
        for place, shelf in enumerate(shelves):
            row = FRect(rect.left, rect.top + 27 + _TAB * (place // 2), rect.width, _TAB - 4)
            widgets.button(
                canvas, f"shelf:{shelf}", widgets.columns(row, 2, 4)[place % 2], _shelf_name(shelf),
                partial(self._turn_to, shelf), style=chosen_if(shelf == self._open), size=12,
            )  # fmt: skip
        top = rect.top + 31 + _TAB * ((len(shelves) + 1) // 2)
        room = FRect(rect.left, top, rect.width + 9, rect.bottom - top)
        sides = bench.doc.view.scenario.sides
        colour: Colour = next((each.colour for each in sides if each.id == bench.side), "blue")

        def rows(top: float) -> float:
            for choice, points in shelves[self._open]:
                if (row := FRect(rect.left, top, rect.width, _ROW)).colliderect(room):
                    self._row(canvas, row, choice, points, colour)
                top += _ROW
            return top

        self._scroller.show(canvas, room, rows)

    def _row(
        self, canvas: Canvas, rect: FRect, choice: Choice, points: int, colour: Colour
    ) -> None:
        bench, profile, id = self._bench, choice.profile, f"profile:{choice.id}"
        bench.draggable[id] = choose = partial(bench.place_unit, choice.id)
        tip = " · ".join(f"{terms.attribute_name(e)} {profile.attribute(e)}" for e in _SHOWN)
        if profile.transport:
            tip = tr("A transport. Seats: {n}", n=profile.seats)
        chosen = choice.id == bench.profile
        widgets.face(
            canvas, rect, "chosen" if chosen else "flat", True, canvas.hit(id, rect, choose, tip)
        )
        picture = bench.doc.view.scenario.pictures.get(profile.picture or "")
        emblem = token(emblem_of(profile), colour, canvas.px(24), None, profile.colour, picture)
        canvas.sprite(emblem, (rect.left + 17, rect.centery))
        at = (rect.right - 8, rect.centery)
        right = canvas.text(str(points), at, 12, GOLD if chosen else DIM, anchor="midright").left
        canvas.text(choice.name, (rect.left + 36, rect.centery), 13, fit=right - rect.left - 42)
