"""Ways to spoil a file: in its bytes, in its lines, or in the data that it holds."""

import copy
import random
import re
from datetime import date
from typing import Any

_NUMBERS = (
    0,
    0,
    -1,
    1,
    2,
    3,
    11,
    360,
    999,
    5001,
    -0.0,
    0.5,
    1e-9,
    1e9,
    2**31,
    2**63,
    10**30,
    1e300,
)
_NOT_FINITE = (float("nan"), float("inf"), float("-inf"))
_WORDS = (
    "",
    " ",
    "nobody",
    "{x} %s",
    "<b>",
    "戦😀",
    "a\nb",
    "\x00",
    "²",
    "../up",
    "con",
    "w" * 6000,
)
_SHAPES = (True, False, None, [], {}, [[]], [[0, 0]], [0, 0], [{}], {"x": 1}, date(2020, 2, 29))
_SCRAPS = (
    *b"[ ] [[ ]] { } = , ; . : \" ' ''' \"\"\" \\ \\ud800 # - nan 1e999 2020-02-30 null".split(),
    b"\n", b"\r", b"\t", b"\x00", b"\xff\xfe", b"\xef\xbb\xbf", "“".encode(), "²".encode(),
    b"9" * 5000, b"[" * 3000, b'{"a":' * 3000,
)  # fmt: skip
_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "utf-8-sig", "shift_jis")

Slot = tuple[Any, Any]  # a dict or a list, and a key or a position in it


def in_bytes(luck: random.Random, content: bytes) -> bytes:
    at = luck.randrange(len(content) + 1)
    lines, words = content.split(b"\n"), list(re.finditer(rb"[\w.-]+", content))
    line, other = (luck.randrange(len(lines)) for _ in range(2))
    match luck.randrange(10):
        case 0:
            return content[:at]
        case 1:
            return content[:at] + luck.randbytes(1) + content[at + 1 :]
        case 2:
            return content[:at] + content[at + luck.choice((1, 1, 8, 200)) :]
        case 3:
            return content[:at] + luck.choice(_SCRAPS) + content[at:]
        case 4:
            del lines[line]
        case 5:
            lines.insert(other, lines[line])
        case 6:
            return content.decode(errors="replace").encode(luck.choice(_ENCODINGS), "replace")
        case _ if words:
            word, odd = luck.choice(words), str(luck.choice(_NUMBERS)).encode()
            new = luck.choice((luck.choice(words)[0], luck.choice(_SCRAPS), odd))
            return content[: word.start()] + new + content[word.end() :]
    return b"\n".join(lines)


def _slots(data: Any, found: dict[str, list[Slot]], name: str = "") -> dict[str, list[Slot]]:
    """By the key that each is under, so that a thousand points count for no more than one name."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            under = key if isinstance(key, str) else f"{name}[]"
            found.setdefault(under, []).append((data, key))
            _slots(value, found, under)
    return found


def in_data(luck: random.Random, data: Any, finite: bool = False) -> None:
    """One change, in place. Most keep the value's type, to get past the first checks."""
    kinds = list(_slots(data, {}).values())
    if not kinds:
        return
    kin = luck.choice(kinds)
    (holder, key), (other, other_key) = luck.choice(kin), luck.choice(luck.choice(kinds))
    value, numbers = holder[key], _NUMBERS + _NOT_FINITE * (not finite)
    match luck.randrange(12), value:
        case 0, _:
            del holder[key]
        case 1, _:
            holder[key] = copy.deepcopy(luck.choice((*_SHAPES, *_WORDS, *numbers)))
        case 2, _ if isinstance(holder, dict) and isinstance(other_key, str):
            holder[other_key] = copy.deepcopy(other[other_key])
        case 2, _ if isinstance(holder, list):
            holder.insert(luck.randrange(len(holder)), copy.deepcopy(value))
        case 3, _ if isinstance(holder, dict):
            holder[luck.choice((*_WORDS, key.upper(), str(other_key)))] = holder.pop(key)
        case 4 | 5, _:
            twin, twin_key = luck.choice(kin)
            holder[key] = copy.deepcopy(twin[twin_key])
        case _, bool():
            holder[key] = not value
        case _, int() | float():
            holder[key] = luck.choice((luck.choice(numbers), -value, value + 1, value * 10))
        case _, str():
            strings = [h[k] for each in kinds for h, k in each[:3] if isinstance(h[k], str)]
            holder[key] = luck.choice(luck.choice((_WORDS, strings or _WORDS)))
        case _, list():
            holder[key] = copy.deepcopy(
                luck.choice(([], value[:1], value[1:], value[::-1], value * 2))
            )
        case _:
            holder[key] = copy.deepcopy(luck.choice((other[other_key], {})))
