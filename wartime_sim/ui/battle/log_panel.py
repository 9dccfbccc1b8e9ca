"""The right panel: the battle log, a hint at what to do next, and the table's tools."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOLD_DARK, RAISED, TEXT, lighter
from wartime_sim.model.measures import Outline
from wartime_sim.text.language import tr
from wartime_sim.text.story import Entry, Story
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.hints import hint
from wartime_sim.ui.battle.log_entry import draw_entry, refereed
from wartime_sim.ui.battle.referee_mode import RefereeMode
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.menus.help_sheet import HelpSheet

_OPEN, _SHUT = 232, 48


def hot_entry(canvas: Canvas, story: Story) -> Entry | None:
    kind, _, index = (canvas.hot or "").removeprefix("rule:").partition(":")
    number = int(index.partition(":")[0]) if kind == "entry" else len(story.entries)
    return story.entries[number] if number < len(story.entries) else None


class LogPanel:
    def __init__(self, controls: Controls, referee: RefereeMode | None = None) -> None:
        self._controls, self._referee = controls, referee
        self.open = True
        self._scroller = widgets.Scroller("log")  # counted up from the newest entry
        self._heights: list[float] = []
        self._measured: tuple[Story, float] | None = None

    @property
    def width(self) -> float:
        return _OPEN if self.open else _SHUT

    def toggle(self) -> None:
        self.open = not self.open

    def pointed_at(self, canvas: Canvas) -> Outline:
        entry = hot_entry(canvas, self._controls.stage.story)
        return entry.path if entry else ()

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        widgets.panel(canvas, "right", rect)
        widgets.button(
            canvas,
            "log",
            FRect(rect.right - 39, rect.top + 8, 30, 30),
            "",
            self.toggle,
            icon="chevron_right" if self.open else "chevron_left",
            tip=tr("Hide or show the log") + " (Tab)",
        )
        self._tools(canvas, rect)
        if not self.open:
            return
        canvas.text(
            tr("Battle log"),
            (rect.left + 12, rect.top + 23),
            16,
            weight="bold",
            fit=rect.width - 60,
        )
        canvas.rule(rect.left + 12, rect.top + 45, rect.width - 24)
        words, inner = self._hint(), rect.width - 36
        tall = max(84, canvas.height(words, inner, 12) + 8)
        advice = FRect(rect.left + 8, rect.bottom - 52 - tall, rect.width - 16, tall)
        canvas.box(advice, GOLD_DARK, GOLD)
        top = advice.centery - canvas.height(words, inner, 12) / 2
        canvas.paragraph(words, (advice.left + 10, top), inner, 12, TEXT)
        bottom = self._last_card(canvas, advice) - 6
        self._entries(
            canvas, FRect(rect.left + 1, rect.top + 50, rect.width - 2, bottom - rect.top - 50)
        )

    def _last_card(self, canvas: Canvas, advice: FRect) -> float:
        """The way to the rulebook, and to the rules of the pointer's card. Returns its top."""
        shell = self._controls.shell
        kept = shell.last_card.kept
        place = FRect(advice.left, advice.top - 48, advice.width, 42)
        hot = canvas.hit("rules", place, partial(shell.open_rules, kept))
        ink, lesser = widgets.face(canvas, place, "plain", True, hot)
        canvas.icon("book", (place.left + 19, place.centery), 20, ink)
        label = tr("Last card: its rules") if kept else tr("Rulebook")
        note = kept[0].about if kept else tr("Every rule, and our rulings")
        left, room = place.left + 36, place.width - 42
        canvas.text(label, (left, place.top + 13), 13, ink, "bold", fit=room)
        first, *rest = canvas.wrap(note, room - 10, 11) or ("",)
        canvas.text(first + "…" * bool(rest), (left, place.top + 30), 11, lesser)
        return place.top

    def _hint(self) -> str:
        return hint(self._controls)

    def _help(self) -> None:
        self._controls.shell.open(HelpSheet(self._controls.shell))

    def _tools(self, canvas: Canvas, rect: FRect) -> None:
        controls, camera = self._controls, self._controls.camera
        tools: list[tuple[str, Action, str]] = [
            ("ruler", partial(controls.set_mode, "measure"), tr("Tape measure") + " (T)"),
            ("plus", partial(camera.zoom, 2), tr("Zoom in") + " (+)"),
            ("minus", partial(camera.zoom, -2), tr("Zoom out") + " (−)"),
            ("fit", camera.fit, tr("Whole table") + " (0)"),
            ("help", self._help, tr("How to play") + " (F1)"),
        ]
        lit = {"ruler": controls.mode == "measure"}
        if referee := self._referee:
            tools.insert(0, ("referee", referee.toggle, tr("The referee’s hand") + " (H)"))
            lit["referee"] = referee.tool is not None
        row = FRect(rect.left + 8, rect.bottom - 44, rect.width - 16, 36)
        places = widgets.columns(row, len(tools), 4)
        if not self.open:
            places = [
                FRect(rect.left + 7, rect.bottom - 42 - 39 * up, 34, 34) for up in range(len(tools))
            ][::-1]
        for (icon, action, tip), place in zip(tools, places, strict=True):
            style: widgets.Style = "main" if lit.get(icon) else "plain"
            widgets.button(
                canvas, f"tool:{icon}", place, "", action, icon=icon, tip=tip, style=style
            )

    def _entries(self, canvas: Canvas, room: FRect) -> None:
        story, width = self._controls.stage.story, room.width - 16
        if self._measured != (story, canvas.scale):
            self._measured, self._heights = (story, canvas.scale), []
        if len(story.entries) != len(self._heights):
            self._scroller.offset = 0
        del self._heights[-1:]  # the last entry may have grown
        with canvas.clipped(FRect(0, 0, 0, 0)):
            for entry in story.entries[len(self._heights) :]:
                self._heights.append(
                    draw_entry(canvas, story.scenario, entry, FRect(0, 0, width, 0)) + 5
                )
        total = sum(self._heights)
        canvas.hit("entries", room, wheel=lambda notches: self._scroller.scroll(60 * notches))
        with canvas.clipped(room):
            y = room.top + min(total, room.height) + self._scroller.offset
            for index in reversed(range(len(self._heights))):
                y -= self._heights[index]
                if y < room.bottom:
                    self._card(
                        canvas, index, FRect(room.left + 7, y, width, self._heights[index] - 5)
                    )
                if y < room.top:
                    break
            self._scroller.measure(canvas, room, total, upwards=True)

    def _card(self, canvas: Canvas, index: int, rect: FRect) -> None:
        entry = self._controls.stage.story.entries[index]
        id = f"entry:{index}"
        if entry.kind != "round":
            cites = partial(entry.citations, self._controls.table.scenario)
            hot = canvas.hit(id, rect, cites=cites)
            canvas.box(
                rect, lighter(RAISED, 0.06) if hot else RAISED, DIM if refereed(entry) else None
            )
        draw_entry(canvas, self._controls.table.scenario, entry, rect, id)
