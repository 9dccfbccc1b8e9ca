"""How the words that people type are compared with the words that the format expects."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LONGEST_QUOTED = 60


def as_text(word: str) -> str:
    return unicodedata.normalize("NFC", word).strip()


def as_id(word: str) -> str:
    return as_text(word).lower()


@lru_cache(maxsize=4096)
def as_keyword(word: str) -> str:
    """The format's own words may also be joined by spaces or hyphens."""
    return re.sub(r"[\s_-]+", "_", as_id(unicodedata.normalize("NFKC", word)))


def readable(identifier: str) -> str:
    """The name of something that was given none: "low-wall" is "Low wall"."""
    return re.sub(r"[_-]+", " ", identifier).strip().capitalize() or identifier


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    word = as_id(word)[:_LONGEST_QUOTED]
    ordered = sorted(choices)
    # A unit left off ("range") or a word spelt out ("agility") is far by letters alone.
    begun = [
        each
        for each in ordered
        if each.startswith(f"{word}_") or (len(each) > 2 and word.startswith(each))
    ]
    for cutoff in (0.8, 0.6):
        if found := difflib.get_close_matches(word, ordered, 1, cutoff) or begun:
            return found[0]
    return None


def shown(word: str) -> str:
    """A word from a file, made short and safe enough to quote in a message."""
    if len(word) <= _LONGEST_QUOTED and word.isprintable():
        return word
    safe = "".join(each if each.isprintable() else "?" for each in word[:_LONGEST_QUOTED])
    return safe + "…" if len(word) > _LONGEST_QUOTED else safe
