"""A file's data with what the reader forgives put straight, so that a program can edit it.

Whatever the reader would refuse is left as it is.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec import inspect as types

from wartime_sim.model.problems import BadFile
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.reader import Reader, fields_of
from wartime_sim.storage.scenario_groups import GROUP_SECTIONS
from wartime_sim.storage.scenario_lists import LIST_SECTIONS
from wartime_sim.storage.shape_keys import Shape
from wartime_sim.storage.spelling import as_id, as_keyword
from wartime_sim.storage.toml_file import Place, TomlFile
from wartime_sim.storage.toml_scan import Address

Tree = dict[str, Any]
Owners = tuple[type[Struct], ...]


class _Unmodelled(Struct):
    """Keys that are gone once a file is read."""

    format: int
    catalogues: tuple[str, ...]
    like: str


def canonical(data: Tree) -> Tree:
    return _table(data, (), (Scenario,))


def canonical_key(parent: Address, written: str) -> str:
    if len(parent) == 1 and parent[0] in (*SECTIONS, "translations"):
        return as_id(written)
    return written if parent[:1] == ("translations",) else as_keyword(written)


def plain(value: Any) -> Any:
    """As a file holds it: lists for tuples, whole numbers without a point, and no None."""
    if isinstance(value, dict):
        inner = {key: plain(each) for key, each in value.items() if each is not None}
        kept = len(inner) == len(value) and all(inner[key] is value[key] for key in inner)
        return value if kept else inner
    if isinstance(value, list | tuple):
        items = [plain(each) for each in value if each is not None]
        kept = len(items) == len(value) and all(a is b for a, b in zip(items, value, strict=True))
        return value if kept and isinstance(value, list) else items
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return value


def same(a: Any, b: Any) -> bool:
    """Equality under which true is not 1, and nan is itself."""
    if a is b:
        return True
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    return isinstance(a, bool) == isinstance(b, bool) and bool(a == b or (a != a and b != b))


@cache
def owners_of(section: str) -> Owners:
    """The structs whose fields are the keys of that section's entries."""
    if section in GROUP_SECTIONS:
        return (GROUP_SECTIONS[section],)
    if section == "table":
        return (Scenario,)
    field = fields_of(Scenario).get(section)
    shaped = (Shape,) if section in ("terrain", "zones") else ()
    return (*structs_in(field.type), *shaped) if field else ()


def structs_in(kind: types.Type) -> Owners:
    match kind:
        case types.StructType():
            return (kind.cls,)
        case types.VarTupleType():
            return structs_in(kind.item_type)
        case types.DictType():
            return structs_in(kind.value_type)
        case types.UnionType():
            return tuple(each for option in kind.types for each in structs_in(option))
    return ()


def _table(raw: Tree, address: Address, owners: Owners) -> Tree:
    found: Tree = {}
    for written, value in raw.items():
        key = canonical_key(address, written)
        value = _value(value, (*address, key), owners)
        while key in found:  # given twice, which stays a problem
            key += " "
        found[key] = value
    return found


def _value(raw: Any, address: Address, owners: Owners) -> Any:
    key = str(address[-1])
    if address[0] == "translations" or (len(address) == 2 and address[0] in SECTIONS):
        return _inside(raw, address, owners)
    if len(address) == 1 and (inner := owners_of(key)):
        lone = key in LIST_SECTIONS and isinstance(raw, dict)
        return _inside([raw] if lone else raw, address, inner)
    if key == "deploy":
        return _inside({"polygon": raw} if isinstance(raw, list) else raw, address, (Shape,))
    if key in ("picture", "pictures"):  # reading one would load it
        return raw
    if key in ("kind", "effect") and isinstance(raw, str):
        return as_keyword(raw)
    owners = (*owners, _Unmodelled)
    for owner in owners:
        if field := fields_of(owner).get(key):
            if inner := structs_in(field.type):
                return _inside(raw, address, inner)
            rule = rule_for(owner, key)
            if isinstance(raw, str) and rule.text:
                return raw
            reader = Reader(TomlFile(Path(), {}, {}))
            with suppress(BadFile):  # too many problems
                value = reader.read(raw, field.type, Place(), rule)
                if not reader.problems:
                    return plain(value)
    return _inside(raw, address, ())


def _inside(raw: Any, address: Address, owners: Owners) -> Any:
    if isinstance(raw, dict):
        return _table(raw, address, owners)
    if isinstance(raw, list):
        return [_inside(each, (*address, n), owners) for n, each in enumerate(raw)]
    return raw
