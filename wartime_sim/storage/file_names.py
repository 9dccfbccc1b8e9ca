"""Names that every system takes, as a file made on one is sent to friends on others."""

import re

FORBIDDEN = '<>:"/\\|?*'
# Windows takes these for devices, whatever follows a dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def has_forbidden_signs(name: str) -> bool:
    return any(each in FORBIDDEN or each < " " for each in name)


def is_reserved(name: str) -> bool:
    return _DEVICE.match(name) is not None


def unreserved(stem: str) -> str:
    return f"_{stem}" if is_reserved(stem) else stem
