"""Writing a GIF frame by frame. Pillow's own writer keeps every frame in memory."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from wartime_sim.draw.palette import Rgb

_CLEAR = 255  # the palette's last place stands for "as in the frame before"
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


class GifWriter:
    """All frames share one palette: the accents exactly, and the best colours for the samples."""

    def __init__(
        self, file: BinaryIO, samples: Sequence[Image.Image], accents: Sequence[Rgb]
    ) -> None:
        self._file = file
        sheet = Image.fromarray(np.concatenate([np.asarray(each) for each in samples]))
        # Median cut serves the wide ground, and the octree the small bright miniatures.
        ground = sheet.quantize(_CLEAR - len(accents) - 96, Image.Quantize.MEDIANCUT)
        details = sheet.quantize(96, Image.Quantize.FASTOCTREE)
        colours = [value for accent in accents for value in accent]
        colours += (details.getpalette() or [])[: 3 * 96] + (ground.getpalette() or [])
        self._colours = (colours + [0] * 3 * _CLEAR)[: 3 * _CLEAR]
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(self._colours)
        self._shown: np.ndarray | None = None

    def add(self, picture: Image.Image, milliseconds: int) -> None:
        # Dithering would change every pixel of every frame.
        pixels = np.asarray(picture.quantize(palette=self._palette, dither=Image.Dither.NONE))
        if self._shown is None:
            frame = self._frame(pixels)
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0})
            self._file.writelines(header)
            left = top = 0
        else:
            changes = pixels != self._shown
            left, top, right, bottom = Image.fromarray(changes).getbbox() or (0, 0, 1, 1)
            part = np.s_[top:bottom, left:right]
            frame = self._frame(np.where(changes[part], pixels[part], _CLEAR))
        self._shown = pixels
        self._file.writelines(
            GifImagePlugin.getdata(
                frame,
                (left, top),
                duration=milliseconds,
                transparency=_CLEAR,
                disposal=_LEAVE_IN_PLACE,
            )
        )

    def finish(self) -> None:
        self._file.write(_TRAILER)

    def _frame(self, pixels: np.ndarray) -> Image.Image:
        frame = Image.fromarray(pixels.astype(np.uint8))
        frame.putpalette([*self._colours, 0, 0, 0])
        return frame
