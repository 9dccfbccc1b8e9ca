"""The left panel: the tools, and under them the terrain palette or the profiles."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import WINDOW
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import chosen_if
from wartime_sim.ui.editor.palette import Palette
from wartime_sim.ui.editor.profile_picker import ProfilePicker
from wartime_sim.ui.editor.tools.base import Tool
from wartime_sim.ui.editor.workbench import Workbench

WIDTH = 240
_ROW = 37


class Toolbox:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.palette, self._profiles = Palette(bench), ProfilePicker(bench)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        bench, room = self._bench, rect.inflate(-20, -20)
        widgets.panel(canvas, "toolbox", rect)
        widgets.section(canvas, tr("Tools"), (room.left + 2, room.top + 8))
        tools = [each for each in bench.tools.values() if each.key]
        for place, tool in enumerate(tools):
            row = FRect(room.left, room.top + 24 + _ROW * (place // 2), room.width, _ROW - 4)
            self._button(canvas, widgets.columns(row, 2, 4)[place % 2], tool)
        top = room.top + 30 + _ROW * ((len(tools) + 1) // 2)
        canvas.rule(room.left, top, room.width)
        below = FRect(room.left, top + 6, room.width, room.bottom - top - 6)
        if bench.tool.id == "unit":
            self._profiles.draw(canvas, below)
            return
        below.height -= 42
        self.palette.draw(canvas, below)
        generate = FRect(room.left, room.bottom - 34, room.width - 38, 34)
        widgets.button(
            canvas, "generate", generate, tr("Generate terrain"), partial(bench.take, "generate"),
            icon="dice", style=chosen_if(bench.tool.id == "generate"), size=13,
        )  # fmt: skip
        widgets.button(
            canvas, "background", FRect(generate.right + 4, generate.top, 34, 34), "",
            bench.choose_picture, icon="picture", tip=tr("Background picture"),
        )  # fmt: skip

    def _button(self, canvas: Canvas, rect: FRect, tool: Tool) -> None:
        hot = canvas.hit(f"tool:{tool.id}", rect, partial(self._bench.take, tool.id))
        style: widgets.Style = "main" if tool is self._bench.tool else "plain"
        ink, _ = widgets.face(canvas, rect, style, True, hot)
        canvas.icon(tool.icon, (rect.left + 15, rect.centery), 17, ink)
        cap = widgets.keycap(
            canvas, tool.key, (rect.right - 4, rect.centery), "midright", ink == WINDOW
        )
        left = rect.left + 28
        canvas.text(tool.label(), (left, rect.centery), 13, ink, "bold", fit=cap.left - left - 2)
