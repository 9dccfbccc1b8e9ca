"""The stack of screens, and what they share."""

from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace

from wartime_sim.draw.backdrop import Backdrop, painted_facts
from wartime_sim.draw.view import Pixel
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.folders import cache_dir
from wartime_sim.storage.settings import read_settings, write_settings
from wartime_sim.text.citations import Citations
from wartime_sim.text.language import set_language, system_language
from wartime_sim.ui.backstage import Backstage
from wartime_sim.ui.canvas import Action, Canvas, Hit
from wartime_sim.ui.panels import Panels
from wartime_sim.ui.rulebook.leads import LastCard, cited_by, named_by, tip_of
from wartime_sim.ui.sound.speaker import Speaker
from wartime_sim.ui.widgets import tooltip

_KEPT_BACKDROPS = 6


class Screen:
    floats = False  # drawn over the screen beneath, which waits
    takes_text = False
    has_way_back = False  # of its own, so that of a screen that stepped aside is not drawn

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key(self, event: pygame.Event) -> None:
        if event.key == pygame.K_ESCAPE:
            self.close()

    def typed(self, text: str) -> None:
        """Finished characters: an accent and its letter come as one."""

    def mouse(self, event: pygame.Event) -> None:
        """Every mouse event, whether or not a control took it."""

    def update(self, seconds: float) -> bool:
        """Let time pass. True if there is something new to draw."""
        return False

    def close(self) -> None:
        self.shell.screens.remove(self)

    def objects(self, go: Action) -> bool:
        """If leaving would lose something, ask whether to `go` all the same, and return True."""
        return False

    def leave(self) -> None:
        """The screen is being replaced, or the program is ending."""

    def takes_file(self, path: Path) -> bool:
        """True if it deals with that dropped file in its own way."""
        return False

    def draw_way_back(self, canvas: Canvas) -> None:
        """Over whatever it has stepped aside for."""


class Shell:
    """All of the program but the window itself, so that tests can drive it."""

    def __init__(self) -> None:
        self.screens: list[Screen] = []
        self.settings = read_settings()
        self.settings_error: OSError | None = None  # they still hold until the window closes
        self.speaker = Speaker()
        self.pointer: Pixel = (-1, -1)
        self.canvas: Canvas | None = None  # the last frame
        self.dropped: list[Path] = []
        self.aside: Screen | None = None  # it comes back when the others are left
        self.last_card = LastCard()
        self._pressed: str | None = None
        self._backdrops: dict[object, Backdrop] = {}
        self._coats: list[int] = []
        self._in_use: set[Backdrop] = set()
        self.backstage, self.panels = Backstage(), Panels()
        set_language(self.settings.language or system_language())

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        set_language(self.settings.language or system_language())
        self.settings_error = write_settings(self.settings)

    def backdrop(self, scenario: Scenario) -> Backdrop:
        key = painted_facts(scenario)
        found = self._backdrops.pop(key, None) or Backdrop(scenario, cache_dir())
        self._backdrops[key] = found
        self._in_use.add(found)
        if len(self._backdrops) > _KEPT_BACKDROPS:
            del self._backdrops[next(iter(self._backdrops))]
        return found

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def open_rules(self, at: str | Citations = ()) -> None:
        """The rulebook: at its start, at a rule's id, or with the rules that something cites."""
        from wartime_sim.ui.rulebook.sheet import RulebookSheet  # its parser is slow to import

        if isinstance(self.screens[-1], RulebookSheet):
            self.screens[-1].close()
        else:
            self.open(RulebookSheet(self, at))

    def show(self, *screens: Screen) -> None:
        """Replace every screen. With none, the program ends."""
        for screen in self.screens:
            screen.leave()
        self.last_card = LastCard()
        home, self.screens = self.screens[:1], list(screens)
        if self.aside and not screens:  # it has its say before the program ends
            self.screens, self.aside = [*home, self.aside], None
            self.asking(self.show)()

    def step_aside(self, screen: Screen, other: Screen) -> None:
        self.screens.remove(screen)
        self.show(self.screens[0], other)
        self.aside = screen

    def come_back(self) -> None:
        if screen := self.aside:
            self.show(self.screens[0], screen)
            self.aside = None

    def asking(self, go: Action) -> Action:
        """The same way out of the screens that are open, which any of them may query first."""
        return lambda: any(screen.objects(go) for screen in list(self.screens)) or go()

    @property
    def hot(self) -> Hit | None:
        hits = self.canvas.hits_at(self.pointer) if self.canvas else []
        return hits[0] if hits else None

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.asking(self.show)()
        elif event.type == pygame.DROPFILE:
            self.dropped.append(Path(event.file))
        elif event.type == pygame.WINDOWLEAVE and not any(pygame.mouse.get_pressed()):
            self.pointer = (-1, -1)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F5 and self.aside:
            self.come_back()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.change(full_screen=not self.settings.full_screen)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F2:
            self.open_rules((self.canvas and self.canvas.cited) or named_by(self.hot))
        elif event.type == pygame.KEYDOWN:
            self.screens[-1].key(event)
        elif event.type == pygame.TEXTINPUT:
            self.screens[-1].typed(event.text)
        elif event.type == pygame.MOUSEWHEEL:
            hits = self.canvas.hits_at(self.pointer) if self.canvas else []
            if wheel := next((hit.wheel for hit in hits if hit.wheel), None):
                wheel(event.y)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = event.pos
            hot = self.hot
            self.screens[-1].mouse(event)
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._pressed = hot.id if hot else None
                self.last_card.keep()
            elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
                pressed, self._pressed = self._pressed, None
                if hot and hot.action and hot.id == pressed:
                    hot.action()
                elif hot and hot.id == pressed and (cited := cited_by(hot)):
                    self.open_rules(cited)

    def update(self, seconds: float) -> bool:
        if self.aside and len(self.screens) == 1:
            self.come_back()
            return True
        coats = [backdrop.coats for backdrop in self._backdrops.values()]
        painted, self._coats = coats != self._coats, coats
        return self.screens[-1].update(seconds) or painted

    def draw(self, surface: pygame.Surface) -> None:
        self.last_card.keep_if_rested()
        # What is under the mouse is known only from a frame, so a new layout is drawn twice.
        for _ in range(2):
            hot = self.hot
            canvas = Canvas(surface, self.pointer, hot.id if hot else None, self.settings.scale)
            self.panels.clear(surface)
            first = max(i for i, screen in enumerate(self.screens) if i == 0 or not screen.floats)
            for screen in self.screens[first:]:
                canvas.hits.clear()
                screen.draw(canvas)
                if self.aside and not (screen.floats or screen.has_way_back):
                    self.aside.draw_way_back(canvas)
            self.canvas = canvas
            hot = self.hot
            if (hot.id if hot else None) == canvas.hot:
                break
        for backdrop in self._backdrops.values() if self._in_use else ():
            if backdrop not in self._in_use:
                backdrop.shed()
        self._in_use.clear()
        self.last_card.see(canvas.cited, self.pointer)
        if hot and (tip := tip_of(hot)):
            tooltip(canvas, tip)
