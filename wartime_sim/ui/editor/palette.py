"""The terrain presets, each with its picture."""

import time
from functools import cache, partial

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, TEXT, WINDOW
from wartime_sim.draw.thumbnails import thumbnail
from wartime_sim.editor.presets import Preset, presets
from wartime_sim.editor.terrain import sample
from wartime_sim.text.language import language, number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import chosen_if
from wartime_sim.ui.editor.tools.drawing import TerrainDrawing
from wartime_sim.ui.editor.workbench import Workbench

_ROW = 92
_PAINTING_SECONDS = 0.02  # of a frame, so that scrolling does not wait for the pictures


@cache
def _presets(_language: str) -> list[Preset]:
    return presets()


class Palette:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._scrollers: dict[str, widgets.Scroller] = {}
        self._pictures: dict[tuple[str, tuple[int, int]], pygame.Surface] = {}
        self._wanted: list[tuple[str, tuple[int, int]]] = []

    def paint(self) -> bool:
        """True if pictures that the last frame lacked have been made."""
        until, wanted, self._wanted = time.monotonic() + _PAINTING_SECONDS, self._wanted, []
        for preset, size in wanted:
            self._pictures[preset, size] = thumbnail(sample(preset), size)
            if time.monotonic() > until:
                break
        return bool(wanted)

    def _stamp(self, preset: Preset) -> None:
        self._bench.take("stamp")
        self._bench.preset = preset.id

    def _choose(self, preset: Preset) -> None:
        if isinstance(tool := self._bench.tool, TerrainDrawing):
            tool.kind = preset.id
        else:
            self._stamp(preset)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        tool, offered, self._wanted = self._bench.tool, _presets(language()), []
        form, chosen = "", self._bench.preset if tool.id == "stamp" else ""
        if isinstance(tool, TerrainDrawing):
            form, chosen = "line" if tool.form == "line" else "area", tool.kind
            offered = [each for each in offered if each.form == form]
        title = tr("What to draw") if form else tr("Terrain: drag or click")
        widgets.section(canvas, title, (rect.left + 2, rect.top + 12))
        room = FRect(rect.left, rect.top + 27, rect.width + 9, rect.height - 27)

        def rows(top: float) -> float:
            for place, preset in enumerate(offered):
                row = FRect(rect.left, top + _ROW * (place // 2), rect.width, _ROW - 4)
                if row.colliderect(room):
                    cell = widgets.columns(row, 2, 4)[place % 2]
                    self._card(canvas, cell, preset, preset.id == chosen)
            return top + _ROW * ((len(offered) + 1) // 2) - 4

        self._scrollers.setdefault(form, widgets.Scroller("palette")).show(canvas, room, rows)

    def _card(self, canvas: Canvas, rect: FRect, preset: Preset, chosen: bool) -> None:
        id = f"preset:{preset.id}"
        self._bench.draggable[id] = partial(self._stamp, preset)
        hot = canvas.hit(id, rect, partial(self._choose, preset))
        widgets.face(canvas, rect, chosen_if(chosen), True, hot)
        place = FRect(rect.left + 4, rect.top + 4, rect.width - 8, rect.height - 27)
        key = (preset.id, (canvas.px(place.width), canvas.px(place.height)))
        if key in self._pictures:
            canvas.sprite(self._pictures[key], place.topleft, "topleft")
        else:
            canvas.box(place, WINDOW, radius=2)
            self._wanted.append(key)
        if preset.height_k >= 0.25:
            words = f"{number(preset.height_k, 2)} K"
            tag = FRect(0, 0, canvas.width(words, 10) + 8, 15).move_to(
                bottomright=place.bottomright
            )
            canvas.box(tag, WINDOW, radius=3, alpha=215)
            canvas.text(words, tag.center, 10, DIM, anchor="center")
        at, ink = (rect.left + 6, rect.bottom - 12), GOLD if chosen else TEXT
        canvas.text(preset.name, at, 12, ink, "bold", fit=rect.width - 10)
