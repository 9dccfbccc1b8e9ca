"""Searching the rulebook, with the help of each language's `search.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from wartime_sim.text.rulebook import FOLDER, Rule, rulebook

_TYPED_AS = str.maketrans("−–’×", "--'x")
_PUNCTUATION = '¿?¡!,;:"“”«»()'
_LEAST_STEM = 4  # shorter ones join words that have nothing in common
_WORD = re.compile(r"\w+")

Words = tuple[str, ...]


class _Vocabulary(NamedTuple):
    linking: frozenset[str]
    endings: Words  # the longest first
    leads: dict[str, list[str]]  # by a rule's id

    def meaningful(self, words: Words) -> Words:
        """Linking words count only alone, when they may be FOR, CON or the start of a word."""
        return tuple(word for word in words if word not in self.linking) or words

    def stem(self, word: str) -> str:
        stems = (word.removesuffix(each) for each in self.endings if word.endswith(each))
        return next((each for each in stems if len(each) >= _LEAST_STEM), word)

    def gist(self, words: Words) -> frozenset[str]:
        return frozenset(map(self.stem, self.meaningful(words)))

    def pattern(self, word: str) -> str:
        """The start of a word, or another form of it: "charge" finds "charging"."""
        body = re.escape(word) + r"(?!\d)" * word[-1].isdigit()
        if word.isalpha() and len(word) >= _LEAST_STEM:
            body = rf"(?:{self.stem(word)}(?:{'|'.join(self.endings)})?\b|{body})"
        return r"(?<!\w)" * word[0].isalnum() + body


class _Query(NamedTuple):
    typed: Words
    words: tuple[re.Pattern[str], ...]  # the meaningful ones
    phrase: re.Pattern[str]  # all of it, as it was typed
    gist: frozenset[str]


class _Entry(NamedTuple):
    """A rule, folded."""

    rule: Rule
    heading: str
    text: str
    title_gist: frozenset[str]
    leads: dict[frozenset[str], Words]  # by their gist


def fold(text: str) -> str:
    """Without case or accents, and letter for letter, so that a match can be pointed out."""
    return "".join(unicodedata.normalize("NFD", e)[0].lower() for e in text.translate(_TYPED_AS))


def search(query: str, language: str) -> list[Rule]:
    """The rules that have every meaningful word, in their text or their leads, best first."""
    sought = _query(query, language)
    if not sought.words:
        return []
    found = [each for each in _entries(language) if _has_all(each, sought)]
    return [each.rule for each in sorted(found, key=lambda each: _rank(each, sought))]


@lru_cache(maxsize=1024)
def matches(text: str, query: str, language: str) -> tuple[tuple[int, int], ...]:
    """What to point out, in order. A linking word is marked only as part of the whole phrase."""
    sought, folded = _query(query, language), fold(text)
    spans = [
        found.span()
        for word in sought.words
        for found in word.finditer(folded)
        if not _is_linking(text, found.start(), language)
    ]
    if len(query.split()) > 1 and sought.words:
        spans += (found.span() for found in sought.phrase.finditer(folded))
    return _joined(spans)


def _is_linking(text: str, start: int, language: str) -> bool:
    """Capitals tell FOR and CON from "for" and "con"."""
    found = _WORD.match(text, start)
    word = found.group() if found else ""
    return fold(word) in vocabulary(language).linking and not (word.isupper() and len(word) > 1)


def _joined(spans: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return tuple(joined)


def _has_all(entry: _Entry, sought: _Query) -> bool:
    # By its first word, so that "fire" alone does not call up "opportunity fire".
    begun = [e for e in entry.leads.values() if any(word.match(e[0]) for word in sought.words)]
    leads = " ".join(word for each in begun for word in each)
    return sought.gist in entry.leads or not _missing(sought.words, f"{entry.text} {leads}")


def _rank(entry: _Entry, sought: _Query) -> tuple[int, ...]:
    """Ties keep the book's order, which has the basic rules before their special cases."""
    if any(word.fullmatch(entry.rule.id.lower()) for word in sought.words):
        return (0,)
    # The very word goes before another form of it: "range" is not "ranged".
    if entry.leads.get(sought.gist) == sought.typed:
        return (1, 0)
    if _split(entry.rule.title) == sought.typed:
        return (1, 1)
    if sought.gist in entry.leads:
        return (1, 2)
    half_typed = any(
        len(lead) == len(sought.words) and not _missing(sought.words, " ".join(lead))
        for lead in entry.leads.values()
    )
    named = " ".join([entry.heading, *(lead[0] for lead in entry.leads.values() if len(lead) == 1)])
    return (
        2,
        not entry.rule.id,
        sought.gist != entry.title_gist,
        _missing(sought.words, named),
        not half_typed,
        _missing(sought.words, entry.heading),
        -len(sought.phrase.findall(entry.text)),
    )


def _missing(words: Iterable[re.Pattern[str]], text: str) -> int:
    return sum(not word.search(text) for word in words)


def _split(text: str) -> Words:
    return tuple(filter(None, (word.strip(_PUNCTUATION) for word in fold(text).split())))


@lru_cache(maxsize=8)
def _query(query: str, language: str) -> _Query:
    """Ids may be typed loosely: "com 4" and "com4" are COM-4, and not COM-14."""
    known = vocabulary(language)
    codes = "|".join(sorted({rule[:3].lower() for rule in rulebook(language).rules}))
    typed = _split(re.sub(rf"\b({codes})[ -]?(\d+)\b", r"\1-\2", fold(query)))
    words = known.meaningful(typed)
    phrase = (known.pattern(word) if word in words else rf"\b{word}\b" for word in typed)
    return _Query(
        typed,
        tuple(re.compile(known.pattern(word)) for word in words),
        re.compile(r"\w* ".join(phrase)),
        known.gist(typed),
    )


@cache
def vocabulary(language: str) -> _Vocabulary:
    data = tomllib.loads((FOLDER / language / "search.toml").read_text("utf-8"))
    return _Vocabulary(
        frozenset(_split(data["linking"])),
        tuple(sorted(data["endings"].split(), key=len, reverse=True)),
        {id: [lead.strip() for lead in leads.split(",")] for id, leads in data["leads"].items()},
    )


@cache
def _entries(language: str) -> list[_Entry]:
    known, chapters = vocabulary(language), rulebook(language).chapters
    entries = []
    for rule in (rule for chapter in chapters for rule in chapter.rules):
        heading = fold(f"{rule.id} {rule.title}")
        text = " ".join([heading, *(fold(part.text) for part in rule.parts)])
        name = "about" if rule is chapters[0].rules[0] else rule.id
        leads = {known.gist(e): known.meaningful(e) for e in map(_split, known.leads.get(name, []))}
        entries.append(_Entry(rule, heading, text, known.gist(_split(rule.title)), leads))
    return entries
