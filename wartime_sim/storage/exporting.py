"""One file to send to a friend: a scenario or an army with its pictures inside."""

import base64
import json
from pathlib import Path

from wartime_sim.storage.files import bad_file
from wartime_sim.storage.limits import MAX_MEGABYTES, too_large
from wartime_sim.storage.pictures import (
    EMBEDDED,
    MINIATURE_PIXELS,
    TABLE_PIXELS,
    BadPicture,
    embedded_in,
    load_picture,
    named_in,
)
from wartime_sim.storage.spelling import as_keyword
from wartime_sim.storage.toml_file import parse_toml


def exported(text: str, folder: Path | None) -> str:
    """The file's text, followed by the pictures that it takes from the folder. Raises BadFile."""
    data = parse_toml(folder or Path(), text).data
    inside, wanted = embedded_in(data), dict[str, int]()
    for address, name in named_in(data):
        pixels = TABLE_PIXELS if as_keyword(str(address[0])) == "table" else MINIATURE_PIXELS
        if name not in inside:
            wanted[name] = max(pixels, wanted.get(name, 0))
    for name, pixels in wanted.items():
        try:
            packed = base64.b64encode(load_picture(name, data, folder, pixels)).decode()
        except BadPicture as bad:
            raise bad_file(name, bad.cause) from None
        quoted = json.dumps(name, ensure_ascii=False)
        text = f"{text.rstrip()}\n\n[[{EMBEDDED}]]\nfile = {quoted}\ndata = '{packed}'\n"
    if len(text.encode()) > MAX_MEGABYTES * 2**20:
        raise bad_file(str(data.get("name", "")), too_large(MAX_MEGABYTES))
    return text
