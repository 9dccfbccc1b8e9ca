"""Files just over and just under each limit, and deeply nested ones, under a 1 GB memory cap.

Each is given to the real command in a process of its own. The seed picks the case. POSIX only.
"""

import base64
import json
import math
import os
import resource
import struct
import subprocess
import sys
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tools.breaking.files import resealed
from tools.breaking.runs import ROOT, Tally, main

MB = 2**20
MEMORY = 1024 * MB
REFUSED_WITHIN, READ_WITHIN = 10, 120  # seconds of CPU
# The cap is on address space, of which numpy would reserve some for each of the machine's cores.
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1", "WARTIME_DEBUG": "1", "LANGUAGE": "en", "PYTHONUTF8": "1",
}  # fmt: skip
_LOG = (ROOT / "tests" / "samples" / "format-1" / "by-file.wartime").read_bytes().splitlines()


class Case(NamedTuple):
    name: str
    suffix: str
    content: Callable[[], bytes]
    refusal: str | None  # what it must say; None for a file within the limits


def _scenario(more: str = "", side: float = 2000, table: str = "") -> bytes:
    return (
        f'format = 1\nname = "Large"\n[table]\nsize_cm = [{side}, {side}]\n{table}\n'
        f'[[sides]]\nid = "blue"\n[[sides]]\nid = "orange"\n[profiles.man]\n{more}\n'
    ).encode()


def _filled(start: bytes, filler: bytes, size: int, end: bytes = b"") -> bytes:
    """Of exactly that size."""
    room = size - len(start) - len(end)
    return b"".join((start, filler * (room // len(filler)), b" " * (room % len(filler)), end))


def _miniatures(count: int) -> bytes:
    one = '[[miniatures]]\nid = "m{}"\nside = "{}"\nprofile = "man"\nat = [{}, {}]\n'
    places = (
        (n, ("blue", "orange")[n % 2], 9 + n % 80 * 20, 9 + n // 80 * 20) for n in range(count)
    )
    return _scenario("".join(one.format(*each) for each in places))


def _rings(corners: int) -> list[list[list[float]]]:
    """Of a hundred corners each."""
    turns = [math.tau * each / 100 for each in range(100)]
    centres = [(20 + n % 60 * 30, 20 + n // 60 * 30) for n in range(corners // 100)]
    return [
        [[round(x + 9 * math.cos(e), 2), round(y + 9 * math.sin(e), 2)] for e in turns]
        for x, y in centres
    ]


def _terrain(corners: int) -> bytes:
    return _scenario(
        "".join(f'[[terrain]]\nkind = "rocks"\npolygon = {e}\n' for e in _rings(corners))
    )


def _png(width: int, height: int) -> bytes:
    """Black, in full colour, and a few hundred kilobytes at any size."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    packer, row = zlib.compressobj(1), bytes(1 + 4 * width)
    pixels = b"".join([*(packer.compress(row) for _ in range(height)), packer.flush()])
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def _picture(height: int) -> str:
    return base64.b64encode(_png(10_000, height)).decode()


def _pictured(height: int) -> bytes:
    inside = f'[[embedded]]\nfile = "a.png"\ndata = "{_picture(height)}"'
    return _scenario(inside, table='picture = "a.png"')


def _map(squares: int = 600, **keys: Any) -> bytes:
    return json.dumps({"resolution": {"map_size": {"x": squares, "y": 600}}, **keys}).encode()


def _walled_map(corners: int) -> bytes:
    """A wall has two corners for each of its points."""
    walls = [[{"x": x / 3, "y": y / 3} for x, y in ring[:50]] for ring in _rings(corners)]
    return _map(line_of_sight=walls)


def _long_map(filler: bytes, size: int) -> bytes:
    return _filled(_map()[:-1] + b', "line_of_sight": [[', filler, size, b'{"x":1,"y":1}]]}')


def _log_of(key: str, value: Callable[[Any], Any]) -> bytes:
    record = json.loads(_LOG[1])
    record["scenario"][key] = value(record["scenario"].get(key))
    return resealed([_LOG[0], json.dumps(record).encode()])


def _padded_log(size: int) -> bytes:
    return _filled(resealed(_LOG), b"\n", size)


def _long_log(size: int) -> bytes:
    """Somebody turns on the spot, again and again."""
    unit = json.loads(_LOG[1])["scenario"]["miniatures"][0]["id"]
    step = {"order": None, "events": [{"event": "Turned", "unit": unit, "facing": 1.5}] * 40}
    line = json.dumps({"step": step}, separators=(",", ":")).encode()
    return _filled(resealed([*_LOG, *[line] * (size // (len(line) + 27) - 9)]), b" ", size)


def _nested(start: bytes, opening: bytes) -> bytes:
    return start + opening * 200_000


_A_COMMENT = b"# " + b"-" * 70 + b"\n"
_A_POINT = b'{"x":1,"y":2},{"x":2,"y":1},'
_CORNERS = "limit of 200000 corners"
OVER = [
    Case("scenario of 20 MB", ".toml", lambda: _filled(_scenario(), b"#\n", 20 * MB + 1), "20 MB"),
    Case("5,001 miniatures", ".toml", partial(_miniatures, 5001), "limit of 5000"),
    Case("table of 2,001 cm", ".toml", partial(_scenario, side=2001), "2000"),
    Case("nested lists", ".toml", partial(_nested, b"a = ", b"["), "more than 20 deep"),
    Case("nested map", ".uvtt", partial(_nested, b"", b'{"a":['), "more than 20 deep"),
    Case("nested log", ".wartime", lambda: resealed([_LOG[0], _nested(b'{"a":', b"[")]), "damaged"),
    Case("nested tables", ".toml", partial(_nested, b"a = ", b"{a = "), "more than 20 deep"),
    Case("nested keys", ".toml", partial(_nested, b"[", b"a."), "more than 20 deep"),
    Case("nested army", ".toml", partial(_nested, b'army = "A"\na = ', b"["), "more than 20 deep"),
    Case("20 MB of miniatures", ".toml", partial(_miniatures, 250_000), "limit of 5000"),
    Case("20 MB of lists", ".toml", lambda: _filled(b"a = [", b"[],\n", 20 * MB, b"]"), "limit of"),
    Case("200,100 corners", ".toml", partial(_terrain, 200_100), _CORNERS),
    Case(
        "20 MB of corners", ".toml",
        lambda: _filled(_scenario("[[terrain]]\npolygon = ["), b"[1,2],", 20 * MB, b"]"), _CORNERS,
    ),
    Case("picture of 100.01 megapixels", ".toml", partial(_pictured, 10_001), "100 megapixels"),
    Case("log of 200 MB", ".wartime", partial(_padded_log, 200 * MB + 1), "200 MB"),
    Case(
        "log of 5,001 miniatures", ".wartime",
        partial(_log_of, "miniatures", lambda e: [e[0] | {"id": f"m{n}"} for n in range(5001)]),
        "limit of 5000",
    ),
    Case(
        "log of 200,100 corners", ".wartime",
        partial(_log_of, "terrain", lambda _: [
            {"id": f"t{n}", "name": "T", "polygon": e} for n, e in enumerate(_rings(200_100))
        ]),
        _CORNERS,
    ),
    Case("log of 2,001 cm", ".wartime", partial(_log_of, "size_cm", lambda _: [2001, 99]), "2000"),
    Case(
        "log with 100.01 megapixels", ".wartime",
        partial(_log_of, "pictures", lambda _: {"a.png": _picture(10_001)}), "100 megapixels",
    ),
    Case("map of 200 MB", ".uvtt", lambda: _filled(_map(), b" ", 200 * MB + 1), "200 MB"),
    Case("map of 2,001 cm", ".uvtt", partial(_map, 667), "2000"),
    Case("map of 200,100 corners", ".uvtt", partial(_walled_map, 200_100), _CORNERS),
    Case("map with 200 MB of corners", ".uvtt", partial(_long_map, _A_POINT, 200 * MB), _CORNERS),
    Case("map with 100.01 megapixels", ".uvtt", lambda: _map(image=_picture(10_001)), "100 megap"),
]  # fmt: skip
UNDER = [
    Case("20 MB of comments", ".toml", lambda: _filled(_scenario(), _A_COMMENT, 20 * MB), None),
    Case("5,000 miniatures on 2,000 cm", ".toml", partial(_miniatures, 5000), None),
    Case("200,000 corners", ".toml", partial(_terrain, 200_000), None),
    Case("100 megapixels", ".toml", partial(_pictured, 10_000), None),
    Case("200 MB of steps", ".wartime", partial(_long_log, 200 * MB), None),
    Case("200 MB of line ends", ".wartime", partial(_padded_log, 200 * MB), None),
    Case("map with 200 MB of spaces", ".uvtt", lambda: _filled(_map(), b" ", 200 * MB), None),
    Case("map with 200,000 corners", ".uvtt", partial(_walled_map, 200_000), None),
    Case("map with 100 megapixels", ".uvtt", lambda: _map(image=_picture(10_000)), None),
]  # fmt: skip
CASES = OVER + UNDER


def _cap(seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def limit(seed: int, folder: Path, reached: Tally) -> None:
    case = CASES[seed % len(CASES)]
    path = folder / f"large{case.suffix}"
    path.write_bytes(case.content())
    command = (
        ["import", path, "-o", folder / "out.toml"] if case.suffix == ".uvtt" else ["check", path]
    )
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-m", "wartime_sim", *command],
        cwd=ROOT,
        env=os.environ | _ENVIRONMENT,
        preexec_fn=partial(_cap, REFUSED_WITHIN if case.refusal else READ_WITHIN),
        capture_output=True,
        encoding="utf-8",
    )
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    said = done.stderr.replace(str(path), path.name)
    print(f"{seed:2} {case.name}: status {done.returncode} in {seconds:.1f} s. {said[:130]!r}")
    assert done.returncode in (0, 1) and "Traceback" not in said, said[-600:]
    assert done.returncode == 0 or said.startswith(path.name)
    if case.refusal:
        assert done.returncode == 1 and case.refusal in said
    else:
        assert "over the limit" not in said
    reached["over a limit" if case.refusal else "within", ("read", "refused")[done.returncode]] += 1


if __name__ == "__main__":
    sys.exit(bool(main(limit, __doc__, len(CASES), "cases").seeds))
