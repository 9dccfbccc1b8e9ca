"""Draw the pictures of docs/editor.md, by making its scenario with the mouse.

python tools/editor_pictures.py
"""

import os
import tempfile
import time
from unittest.mock import patch

import pygame
from PIL import Image
from readme_picture import PICTURE, SIZE

from wartime_sim.model.measures import Point
from wartime_sim.ui.app import App
from wartime_sim.ui.editor.screen import EditorScreen

SEED = 7
SHOWN = (1024, 576)


class Author:
    def __init__(self) -> None:
        pygame.display.init()
        self.app, self.surface = App(), pygame.Surface(SIZE)
        self.app.shell.change(language="en")
        self.app.frame([], 0, self.surface)

    def point(self, where: str | Point) -> None:
        """At a control by its id, or at a spot on the table."""
        canvas, screen = self.app.shell.canvas, self.app.shell.screens[-1]
        assert canvas
        if isinstance(where, str):
            x, y = canvas.pixels(next(hit.rect for hit in canvas.hits if hit.id == where)).center
        else:
            assert isinstance(screen, EditorScreen)
            x, y = map(round, screen.bench.camera.view.to_screen(where))
        self.app.frame([pygame.Event(pygame.MOUSEMOTION, pos=(x, y), rel=(0, 0))], 0, self.surface)

    def click(self, *places: str | Point) -> None:
        for where in places:
            self.point(where)
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                event = pygame.Event(kind, pos=self.app.shell.pointer, button=pygame.BUTTON_LEFT)
                self.app.frame([event], 0, self.surface)

    def save(self, name: str) -> None:
        """Once the table is painted."""
        while any(self.app.frame([], 0.1, self.surface) for _ in range(2)):
            time.sleep(0.05)
        picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(self.surface, "RGB"))
        picture = picture.resize(SHOWN, Image.Resampling.LANCZOS)
        picture.save(PICTURE.with_name(f"editor-{name}.webp"), quality=82)


def _draw() -> None:
    author = Author()
    with patch("random.randrange", return_value=SEED):
        author.click("editor", "generate")
    author.click("tool:shape", "smooth", (24, 60), (36, 57), (41, 68), (33, 76), (23, 72), "finish")
    author.click("tool:select")
    author.save("terrain")
    author.click("tool:goal", (60, 40), "tool:unit", "shelf:vehicles", "profile:lorry", (12, 42))
    author.click("shelf:magic", "profile:adept", (14, 24), "shelf:modern", "profile:rifleman")
    author.click("grouping:squad", (12, 42), (11, 60), "side:orange", "shelf:fantasy")
    author.click("profile:archer", (110, 20), "profile:spearman", "grouping:formation", (108, 42))
    author.point((108, 63))
    author.save("units")
    author.click("tab:victory")
    author.save("victory")
    author.app.shell.show()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", WARTIME_HOME=home)
        _draw()


if __name__ == "__main__":
    main()
