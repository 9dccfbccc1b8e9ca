"""Turns a file's data into the model's structs, guided by their types, and gathers every problem.

A value that cannot be read becomes BAD once its problem is noted. Reading goes on without it,
and nothing more is said about it.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any, Final, TypeVar

from msgspec import Struct
from msgspec import inspect as types

from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.storage.field_rules import Rule, rule_for
from wartime_sim.storage.limits import too_many_entries
from wartime_sim.storage.pictures import BadPicture, load_picture, picture_name
from wartime_sim.storage.spelling import as_id, as_keyword, as_text, nearest, shown
from wartime_sim.storage.toml_file import Place, TomlFile
from wartime_sim.storage.toml_scan import Address

S = TypeVar("S", bound=Struct)
Values = dict[str, Any]

BAD: Final = object()
MAX_PROBLEMS = 100
_TAG = "effect"
_TRUTH = {
    **dict.fromkeys(("true", "yes", "on", "1", "sí", "si", "verdadero"), True),
    **dict.fromkeys(("false", "no", "off", "0", "falso"), False),
}


@cache
def fields_of(struct: type[Struct]) -> dict[str, types.Field]:
    """A struct's fields, by their keys in a file."""
    info = types.type_info(struct)
    assert isinstance(info, types.StructType)
    return {field.encode_name: field for field in info.fields}


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.line or math.inf)


def salvaged(struct: type[S], values: Values) -> S | None:
    """The struct with defaults in place of bad values, unless one of those has none."""
    sound = {name: value for name, value in values.items() if value is not BAD}
    try:
        return struct(**sound)
    except TypeError:
        return None


class Reader:
    def __init__(self, file: TomlFile, most_problems: int = MAX_PROBLEMS) -> None:
        self.file = file
        self.most_problems = most_problems
        self.warnings: list[Problem] = []
        self.pictures: dict[str, bytes] = {}
        self.sources: dict[Address, Values] = {}  # what was read from each entry
        self.problems: list[Problem] = []
        self.ids: dict[str, Collection[str]] = {}  # what a reference may name, by section

    def report(self, place: Place, cause: Phrase, suggestion: str | None = None) -> Any:
        if len(self.problems) == self.most_problems:
            more = phrase("There are more problems. Put these right first.")
            self.problems.append(Problem("", more))
            self.raise_problems()
        line = self.file.line(place)
        problem = Problem(place.label, cause, line, suggestion, address=place.address)
        if self.problems[-1:] != [problem]:  # as when both numbers of a pair are wrong
            self.problems.append(problem)
        return BAD

    def warn(self, place: Place, cause: Phrase) -> None:
        line = self.file.line(place)
        self.warnings.append(Problem(place.label, cause, line, warning=True, address=place.address))

    def raise_problems(self) -> None:
        if self.problems:
            raise BadFile(str(self.file.path), in_order([*self.problems, *self.warnings]))

    def misspelt(self, place: Place, key: str) -> bool:
        """Whether an unknown key has been reported there, with this one as its suggestion."""
        return any(
            problem.suggestion == key and problem.place.rpartition(".")[0] == place.label
            for problem in self.problems
        )

    def missing(self, place: Place, key: str) -> None:
        if not self.misspelt(place, key):
            self.report(place.key(key), phrase('The key "{key}" is missing.', key=key))

    def table(self, raw: Any, place: Place) -> Values:
        if isinstance(raw, dict):
            return raw
        self.report(place, phrase("This must be a table of keys, not {found}.", found=_kind(raw)))
        return {}

    def keys(self, raw: Any, place: Place, allowed: Collection[str]) -> Values:
        """A table's entries under their proper keys, with their values still unread."""
        found: Values = {}
        for written, value in self.table(raw, place).items():
            key = as_keyword(written)
            if key not in allowed:
                cause = phrase('There is no key "{key}" here.', key=shown(written))
                self.report(place.key(written), cause, nearest(key, allowed))
            elif key in found:
                self.twice(place.key(key), key)
            else:
                found[key] = value
        return found

    def twice(self, place: Place, word: str) -> None:
        self.report(place, phrase('"{word}" is given twice.', word=shown(word)))

    def values(self, struct: type[Struct], keys: Values, place: Place) -> Values:
        """Those of the keys that are the struct's, read, by field name."""
        fields = fields_of(struct)
        return {
            fields[key].name: self.read(
                raw, fields[key].type, place.key(key), rule_for(struct, key)
            )
            for key, raw in keys.items()
            if key in fields
        }

    def build(self, struct: type[S], values: Values, place: Place) -> S | None:
        """The struct, unless something that it needs is missing or bad."""
        absent = [
            key
            for key, field in fields_of(struct).items()
            if field.required and field.name not in values
        ]
        for key in absent:
            self.missing(place, key)
        return None if absent or BAD in values.values() else struct(**values)

    def read(self, raw: Any, kind: types.Type, place: Place, rule: Rule) -> Any:
        match kind:
            case types.BoolType():
                return self._truth(raw, place)
            case types.IntType() | types.FloatType():
                return self._number(raw, place, rule, whole=isinstance(kind, types.IntType))
            case types.StrType():
                return self.word(raw, place, rule)
            case types.LiteralType():
                return self._literal(raw, kind, place)
            case types.UnionType() if isinstance(kind.types[0], types.StructType):
                return self._effect(raw, kind, place)
            case types.UnionType():  # with None, which TOML writes by leaving the key out
                return self.read(raw, kind.types[0], place, rule)
            case types.TupleType():
                return self._fixed_list(raw, kind, place, rule)
            case types.VarTupleType():
                return self._list(raw, kind, place, rule)
            case types.DictType():
                return self._mapping(raw, kind, place, rule)
            case types.StructType():
                keys = self.keys(raw, place, fields_of(kind.cls))
                return self.build(kind.cls, self.values(kind.cls, keys, place), place) or BAD
        raise NotImplementedError(kind)

    def _literal(self, raw: Any, kind: types.LiteralType, place: Place) -> Any:
        spelt = {str(value): value for value in kind.values}
        if isinstance(kind.values[0], int):
            raw = self._number(raw, place, Rule(low=-1000), whole=True)
        return BAD if raw is BAD else spelt.get(self.choice(raw, place, spelt), BAD)

    def _effect(self, raw: Any, kind: types.UnionType, place: Place) -> Any:
        """Its "effect" says which other keys it has. One that needs none may be just that word."""
        structs = {str(e.tag): e.cls for e in kind.types if isinstance(e, types.StructType)}
        written = {_TAG: raw} if isinstance(raw, str) else raw
        if not isinstance(written, dict):
            self.table(written, place)
            return BAD
        tags = [value for key, value in written.items() if as_keyword(key) == _TAG]
        if not tags:
            self.missing(place, _TAG)
            return BAD
        if (tag := self.choice(tags[0], place.key(_TAG), structs)) is BAD:
            return BAD
        struct = structs[tag]
        keys = self.keys(written, place, (_TAG, *fields_of(struct)))
        return self.build(struct, self.values(struct, keys, place), place) or BAD

    def word(self, raw: Any, place: Place, rule: Rule) -> Any:
        if type(raw) is int and abs(raw) < 10**18:
            raw = str(raw)
        if not isinstance(raw, str):
            cause = phrase("This must be text in quotes, not {found}.", found=_kind(raw))
            return self.report(place, cause)
        if rule.picture:
            return self._picture(picture_name(raw), place, rule.picture)
        if rule.colour:
            return self._colour(raw, place)
        word = as_text(raw) if rule.text else as_id(raw)
        if len(word) > rule.longest:
            cause = phrase("This is over the limit of {limit} characters.", limit=rule.longest)
            return self.report(place, cause)
        word = re.sub(r"[^\S\n]+" if rule.lines else r"\s+", " ", word)
        if any(each != "\n" and unicodedata.category(each) == "Cc" for each in word):
            return self.report(place, phrase("This holds a control character."))
        if not word and not rule.lines:
            return self.report(place, phrase("This cannot be empty."))
        if rule.refers_to in self.ids:
            return self.reference(word, place, self.ids[rule.refers_to])
        return word

    def _picture(self, name: str, place: Place, pixels: int) -> Any:
        folder = self.file.path.parent if self.file.on_disk else None
        try:
            data = load_picture(name, self.file.data, folder, pixels)
        except BadPicture as bad:
            return self.report(place, bad.cause)
        # A table and a miniature may share a picture, which the table needs larger.
        self.pictures[name] = max(data, self.pictures.get(name, b""), key=len)
        return name

    def _colour(self, raw: str, place: Place) -> Any:
        digits = as_id(raw).removeprefix("#")
        if re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", digits):
            return "#" + "".join(each * (6 // len(digits)) for each in digits)
        return self.report(place, phrase('This must be a colour such as "#b03a2e".'))

    def reference(self, word: str, place: Place, ids: Collection[str]) -> Any:
        if word in ids:
            return word
        cause = phrase('Nothing of this kind has the id "{id}".', id=shown(word))
        return self.report(place, cause, nearest(word, ids))

    def choice(self, raw: Any, place: Place, choices: Collection[str]) -> Any:
        word = self.word(raw, place, Rule(text=True))
        if word is BAD:
            return BAD
        for choice in choices:
            if as_keyword(choice) == as_keyword(word):
                return choice
        cause = phrase(
            '"{word}" is not one of: {choices}.', word=shown(word), choices=", ".join(choices)
        )
        return self.report(place, cause, nearest(word, choices))

    def _truth(self, raw: Any, place: Place) -> Any:
        word = as_id(str(raw)) if isinstance(raw, str) or raw in (0, 1) else ""
        if word in _TRUTH:
            return _TRUTH[word]
        cause = phrase("This must be true or false, not {found}.", found=_kind(raw))
        return self.report(place, cause, nearest(word, ("true", "false")))

    def _number(self, raw: Any, place: Place, rule: Rule, *, whole: bool) -> Any:
        if isinstance(raw, str):
            text = raw.strip().replace("−", "-")
            if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
                cause = phrase(
                    '"{number}" could be thousands or a decimal. Write it without the comma.',
                    number=text,
                )
                return self.report(place, cause)
            if re.fullmatch(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?", text):
                raw = float(text.replace(",", "."))
        if type(raw) not in (int, float):
            return self.report(
                place, phrase("This must be a number, not {found}.", found=_kind(raw))
            )
        if isinstance(raw, float) and not math.isfinite(raw):
            cause = phrase(
                "This must be a number from {low} to {high}, not {found}.",
                low=rule.low,
                high=rule.high,
                found=phrase("NaN (not a number)") if math.isnan(raw) else phrase("infinity"),
            )
            return self.report(place, cause)
        if raw < 0 <= rule.low:
            cause = phrase(
                "This cannot be negative: it must be from {low} to {high}.",
                low=rule.low,
                high=rule.high,
            )
            return self.report(place, cause)
        if not rule.low <= raw <= rule.high:
            cause = phrase("This must be from {low} to {high}.", low=rule.low, high=rule.high)
            return self.report(place, cause)
        if whole and raw != int(raw):
            return self.report(place, phrase("This must be a whole number."))
        return int(raw) if whole else float(raw)

    def _fixed_list(self, raw: Any, kind: types.TupleType, place: Place, rule: Rule) -> Any:
        if not isinstance(raw, list) or len(raw) != len(kind.item_types):
            if isinstance(kind.item_types[0], types.TupleType):
                cause = phrase("This must be two opposite corners, such as [[10, 5], [30, 20]].")
            else:
                cause = phrase("This must be two numbers, such as [20, 40.5].")
            return self.report(place, cause)
        return _whole(
            [
                self.read(each, sort, place, rule)
                for each, sort in zip(raw, kind.item_types, strict=True)
            ]
        )

    def _list(self, raw: Any, kind: types.VarTupleType, place: Place, rule: Rule) -> Any:
        lone = {types.LiteralType: int, types.UnionType: dict}.get(type(kind.item_type), str)
        if type(raw) in (str, lone):
            raw = [raw]
        if not isinstance(raw, list):
            cause = phrase("This must be a list in square brackets, not {found}.", found=_kind(raw))
            return self.report(place, cause)
        if len(raw) > rule.most:
            return self.too_many(place, rule.most)
        return _whole(
            [self.read(each, kind.item_type, place.entry(n), rule) for n, each in enumerate(raw)]
        )

    def too_many(self, place: Place, limit: int) -> Any:
        return self.report(place, too_many_entries(limit))

    def _mapping(self, raw: Any, kind: types.DictType, place: Place, rule: Rule) -> Any:
        found: Values = {}
        # The keys of a table of tables are ids, such as a translation's language.
        key_rule = Rule() if isinstance(kind.value_type, types.DictType) else rule
        for written, value in self.table(raw, place).items():
            inside = place.key(written)
            key = self.read(written, kind.key_type, inside, key_rule)
            if key in found:
                self.twice(inside, written)
            elif key is not BAD:
                found[key] = self.read(value, kind.value_type, inside, rule)
        return BAD if BAD in found.values() else found


def _whole(entries: list[Any]) -> Any:
    return BAD if BAD in entries else tuple(entries)


def _kind(raw: Any) -> Phrase:
    if isinstance(raw, str):
        return phrase('the text "{text}"', text=shown(raw))
    if isinstance(raw, bool):
        return phrase("a true or false value")
    if isinstance(raw, int | float):
        return phrase("a number")
    if isinstance(raw, list):
        return phrase("a list")
    return phrase("a table of keys") if isinstance(raw, Mapping) else phrase("a date or a time")
