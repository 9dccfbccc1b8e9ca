"""What all parts of the editor share: the document, the camera and the tool in hand."""

from collections.abc import Callable, Hashable
from pathlib import Path

import pygame

from wartime_sim.editor import picking
from wartime_sim.editor.clipboard import Clip
from wartime_sim.editor.document import Document
from wartime_sim.editor.shapes import Shape
from wartime_sim.editor.tree import Change, Thing, Tree, put
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.problems import BadFile
from wartime_sim.storage import pictures
from wartime_sim.text.citations import cite_refusal, written
from wartime_sim.text.language import tr
from wartime_sim.ui.camera import Camera
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.dialogs import Message
from wartime_sim.ui.editor.tools import TOOLS
from wartime_sim.ui.editor.tools.base import Tool
from wartime_sim.ui.editor.tools.requests import AreaRequest, SpotRequest, ThingRequest
from wartime_sim.ui.file_dialogs import OpenFile, cause
from wartime_sim.ui.forms.notice import Notice
from wartime_sim.ui.forms.stock import stock_ids
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.shell import Shell

TABLE_TAB = "table"
_REACH_PX = 7


class Workbench:
    def __init__(self, shell: Shell, doc: Document) -> None:
        self.shell = shell
        self.switches = {"grid": False, "snap": True, "zones": True, "labels": True}
        self.clip: Clip | None = None
        self.preset = "woods"  # the palette's choice
        self._profile: str | None = None
        self.dragging = False
        self.draggable: dict[str, Action] = {}  # controls that can be dragged onto the table
        self.before_leaving: Action = lambda: None  # commits what is being typed
        self.load(doc)

    def load(self, doc: Document) -> None:
        self.doc, self.tab, self._side = doc, TABLE_TAB, ""
        self._size = doc.view.scenario.size_cm
        self._camera = Camera(self._size)
        self.notice: Notice | None = None
        self.tools = {each.id: each(self) for each in TOOLS}
        self.tool: Tool = self.tools["select"]

    @property
    def camera(self) -> Camera:
        if (size := self.doc.view.scenario.size_cm) != self._size:
            viewport = self._camera.viewport
            self._size, self._camera = size, Camera(size)
            self._camera.viewport = viewport
        return self._camera

    @property
    def side(self) -> str:
        """The one that new miniatures join."""
        known = [each.id for each in self.doc.view.scenario.sides]
        return self._side if self._side in known else next(iter(known), "")

    @side.setter
    def side(self, side: str) -> None:
        self._side = side

    @property
    def profile(self) -> str | None:
        """That of new miniatures, unless it has been deleted or was another scenario's."""
        return self._profile if self._profile in stock_ids(self.doc.tree, "profiles") else None

    def edit(self, make: Callable[[Tree], Tree | Change], run: Hashable | None = None) -> bool:
        """False if it was refused, and the user is then told why."""
        try:
            self.doc.apply(make(self.doc.tree), run)
        except Refused as refused:
            self.tell(written(cite_refusal(refused, self.doc.view.scenario)), harm=True)
            return False
        return True

    def tell(self, words: str, harm: bool = False) -> None:
        """It shows until the next click or key."""
        self.notice = Notice(words, harm)

    def undo(self) -> None:
        self.settle()
        self.doc.undo()

    def redo(self) -> None:
        self.settle()
        self.doc.redo()

    def settle(self) -> None:
        """Finish what is being typed, and drop what is half drawn."""
        self.before_leaving()
        self.tool.cancel()

    def select(self, *things: Thing) -> None:
        self.doc.selection = things

    def jump_to(self, thing: Thing, spot: Point | None = None) -> None:
        self.take("select")
        self.select(thing)
        if spot := spot or picking.centre(self.doc.tree, [thing]):
            self.camera.reveal(spot)

    def show_tab(self, tab: str) -> None:
        self.settle()
        if self.tool.id not in self.tools:
            self.tool = self.tools["select"]
        self.tab = tab

    def take(self, tool: str | Tool) -> None:
        self.show_tab(TABLE_TAB)
        self.tool = self.tools[tool] if isinstance(tool, str) else tool
        self.tool.taken()

    def place_unit(self, profile_id: str | None = None, side: str | None = None) -> None:
        self._profile, self.side = profile_id or self._profile, side or self.side
        self.take("unit")

    def pick_thing(
        self, prompt: str, done: Callable[[Thing], object], accept: Callable[[Thing], bool]
    ) -> None:
        self.take(ThingRequest(self, prompt, done, accept))

    def pick_spot(self, prompt: str, done: Callable[[Point], object]) -> None:
        self.take(SpotRequest(self, prompt, done))

    def pick_area(self, prompt: str, done: Callable[[Shape], object]) -> None:
        self.take(AreaRequest(self, prompt, done))

    def choose_picture(self) -> None:
        title = tr("Background picture")
        self.shell.open(OpenFile(self.shell, title, tuple(pictures.SUFFIXES), self.lay_picture))

    def lay_picture(self, path: Path) -> None:
        """It covers the table without being stretched."""
        try:
            across, down = pictures.picture_size(path)
            name = self.doc.add_picture(path)
        except BadFile as bad:
            explain(self.shell, bad)
        except OSError as error:
            self.shell.open(Message(self.shell, tr("This file cannot be opened"), cause(error)))
        else:
            width, depth = self.doc.view.scenario.size_cm
            scale = max(width / across, depth / down)
            size = [round(across * scale, 2), round(down * scale, 2)]
            tree = put(self.doc.tree, ("table", "picture"), name)
            tree = put(tree, ("table", "picture_size_cm"), size)
            self.doc.apply(Change(put(tree, ("table", "picture_at"), None)))

    @property
    def reach(self) -> float:
        """How near the pointer must be to touch something, in cm."""
        return _REACH_PX / self.camera.view.scale

    @property
    def step(self) -> float:
        """What positions snap to, or 0."""
        if not self.switches["snap"] or pygame.key.get_mods() & pygame.KMOD_ALT:
            return 0
        rules = self.doc.view.scenario.rules
        return rules.klik_cm if rules.grid else rules.klik_cm / 2

    def snapped(self, at: Point, ignore: tuple[Thing, ...] = (), corners: bool = True) -> Point:
        reach = self.reach if self.step and corners else 0
        return self.on_table(picking.snapped(self.doc.tree, at, self.step or 0.1, reach, ignore))

    def on_table(self, at: Point) -> Point:
        width, depth = self.doc.view.scenario.size_cm
        return (min(max(at[0], 0), width), min(max(at[1], 0), depth))

    def shows(self, thing: Thing) -> bool:
        return self.switches["zones"] or thing.section not in ("sides", "zones")

    def things_at(self, at: Point, inside: bool = False) -> list[Thing]:
        found = picking.things_at(self.doc.tree, at, self.reach * 0.7, inside=inside)
        return [each for each in found if self.shows(each)]
