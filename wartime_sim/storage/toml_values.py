"""Keys and values as TOML writes them."""

import json
import re
from datetime import date, time
from typing import Any

from wartime_sim.storage.toml_scan import Address

_WIDTH = 100


def dotted(address: Address) -> str:
    words = (step for step in address if isinstance(step, str))
    return ".".join(each if re.fullmatch(r"[a-z0-9_-]+", each) else _quoted(each) for each in words)


def value_text(value: Any, column: int = 0) -> str:
    """A list too long for its line is wrapped, and text keeps its line breaks."""
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_quoted(line)[1:-1] for line in value.split("\n")) + '"""'
    text = _inline(value)
    if not isinstance(value, list) or column + len(text) <= _WIDTH:
        return text
    rows = [" "]
    for item in map(_inline, value):
        if len(rows[-1]) + len(item) + 2 > _WIDTH and rows[-1].strip():
            rows.append(" ")
        rows[-1] += f" {item},"
    return "\n".join(("[", *rows, "]"))


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted((key,))} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value).lower()


def _quoted(text: str) -> str:
    """TOML's escapes are JSON's, but for a few characters that may not stand bare in a file."""
    quoted = json.dumps(re.sub("[\ud800-\udfff]", "\ufffd", text), ensure_ascii=False)
    return re.sub("[\x7f\ufeff]", lambda match: f"\\u{ord(match[0]):04x}", quoted)
