"""The pictures that a file names: found, checked, and made small enough to travel in a log."""

import base64
import math
import os
import warnings
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING, Any

from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.files import bad_file, read_bytes
from wartime_sim.storage.limits import MAX_BULKY_MEGABYTES, MAX_MEGAPIXELS, too_many_pixels
from wartime_sim.storage.spelling import as_id, as_keyword, as_text, shown
from wartime_sim.storage.toml_scan import Address

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
TABLE_PIXELS = 7_000_000  # as many as a table is ever painted with
MINIATURE_PIXELS = 384 * 384
EMBEDDED = "embedded"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_LONGEST_SIDE = 16_000  # WebP holds no more
_SMALL_BYTES = 40_000
_STRIP = 32  # rows
_UPRIGHT = 0x0112  # the tag in which a camera says how it was held


class BadPicture(Exception):
    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause)
        self.cause = cause


def picture_name(written: str) -> str:
    return as_text(written).replace("\\", "/")


def pictures_in(tree: dict[str, Any]) -> list[Address]:
    """Where the tree names a picture that is a file of its own."""
    inside = embedded_in(tree)
    return [address for address, name in named_in(tree) if name not in inside]


def named_in(data: Any, address: Address = ()) -> list[tuple[Address, str]]:
    found: list[tuple[Address, str]] = []
    if isinstance(data, dict):
        for key, value in data.items():
            if as_keyword(key) == "picture" and isinstance(value, str):
                found.append(((*address, key), picture_name(value)))
            elif address or as_keyword(key) not in ("translations", "terrain"):
                found += named_in(value, (*address, key))
    elif isinstance(data, list):
        for position, value in enumerate(data):
            found += named_in(value, (*address, position))
    return found


def embedded_in(tree: dict[str, Any]) -> dict[str, str]:
    """Each picture inside the file, in base 64, by its name."""
    entries = tree.get(EMBEDDED)
    return {
        picture_name(entry["file"]): entry["data"]
        for entry in (entries if isinstance(entries, list) else [entries])
        if isinstance(entry, dict)
        and isinstance(entry.get("file"), str)
        and isinstance(entry.get("data"), str)
    }


def load_picture(name: str, tree: dict[str, Any], folder: Path | None, pixels: int) -> bytes:
    """The picture, with at most that many pixels. Raises BadPicture."""
    if (text := embedded_in(tree).get(name)) is not None:
        return _from_text(text, pixels)
    try:
        path = find_picture(name, folder)
        status = path.stat()
        return _from_file(path, pixels, status.st_mtime_ns, status.st_size)
    except (OSError, ValueError, RuntimeError):
        raise _absent(name) from None
    except BadFile as bad:
        raise BadPicture(bad.problems[0].cause) from None


def picture_size(path: Path) -> tuple[int, int]:
    """In pixels, upright. Raises BadFile unless it is a picture that a scenario may use."""
    try:
        image = opened(read_bytes(path, MAX_BULKY_MEGABYTES))
    except BadPicture as bad:
        raise bad_file(path, bad.cause) from None
    sideways = image.format != "PNG" and image.getexif().get(_UPRIGHT, 1) in (5, 6, 7, 8)
    return (image.height, image.width) if sideways else image.size


def opened(data: bytes) -> "Image":
    """With only its header read. Raises BadPicture."""
    from PIL import Image  # late, as most scenarios have no pictures

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
        if image.width * image.height <= MAX_MEGAPIXELS * 10**6:
            return image
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError):
        raise BadPicture(phrase("This is not a PNG, JPEG, WebP, GIF or BMP picture.")) from None
    raise BadPicture(too_many_pixels())


def fitted(data: bytes, pixels: int) -> bytes:
    """Upright, compact and with at most that many pixels. Raises BadPicture."""
    from PIL import ImageOps

    image = opened(data)
    scale = min(math.sqrt(pixels / (image.width * image.height)), _LONGEST_SIDE / max(image.size))
    compact = len(data) <= _SMALL_BYTES or (
        image.format in ("JPEG", "WEBP") and len(data) <= image.width * image.height / 2
    )
    try:
        if scale >= 1 and compact and image.getexif().get(_UPRIGHT, 1) == 1:
            image.load()
            return data
        size = (max(1, int(image.width * scale)), max(1, int(image.height * scale)))
        image.draft(None, size)
        image = _roughly_reduced(image, size)
        image.thumbnail(size)
        ImageOps.exif_transpose(image, in_place=True)
        packed = BytesIO()
        if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
            image.save(packed, "WEBP", quality=88, method=0)
        else:
            image.convert("RGB").save(packed, "JPEG", quality=88)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise _damaged() from None
    except MemoryError:
        raise BadPicture(phrase("There is not enough memory to open this picture.")) from None
    return packed.getvalue()


def _roughly_reduced(image: "Image", size: tuple[int, int]) -> "Image":
    """In full colour. It goes strip by strip, as two copies of a large picture take a gigabyte."""
    from PIL import Image

    mode = "RGB" if image.mode == "RGB" else "RGBA"
    times = min(image.width // size[0], image.height // size[1])
    if times < 2:
        return image if image.mode == mode else image.convert(mode)
    small = Image.new(mode, (math.ceil(image.width / times), math.ceil(image.height / times)))
    for row in range(0, small.height, _STRIP):
        box = (0, row * times, image.width, min(image.height, (row + _STRIP) * times))
        small.paste(image.crop(box).convert(mode).reduce(times), (0, row))
    small.info = image.info  # which tells how the camera was held
    return small


def find_picture(name: str, folder: Path | None) -> Path:
    outside = BadPicture(
        phrase("A picture must be in this file’s own folder, or in a folder inside that.")
    )
    if PureWindowsPath(name).anchor or ".." in PurePosixPath(name).parts:
        raise outside
    if folder is None:
        raise _absent(name)
    path = folder
    for part in PurePosixPath(name).parts:
        # The file may come from a system that ignores letter case, or stores accents apart.
        if os.path.lexists(path / part):
            path /= part
        else:
            alike = (each for each in sorted(path.iterdir()) if as_id(each.name) == as_id(part))
            path = next(alike, path / part)
        if not path.resolve().is_relative_to(folder.resolve()):
            raise outside
    return path


@lru_cache(maxsize=256)
def _from_file(path: Path, pixels: int, *_version: int) -> bytes:
    return fitted(read_bytes(path, MAX_BULKY_MEGABYTES), pixels)


@lru_cache(maxsize=256)
def _from_text(text: str, pixels: int) -> bytes:
    try:
        return fitted(base64.b64decode(text), pixels)
    except ValueError:
        raise _damaged() from None


def _absent(name: str) -> BadPicture:
    return BadPicture(phrase('There is no picture "{name}" beside this file.', name=shown(name)))


def _damaged() -> BadPicture:
    return BadPicture(phrase("The picture is damaged."))
