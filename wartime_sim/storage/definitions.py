"""The sections that define things by id, such as [weapons.rifle], in scenarios and catalogues."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from msgspec import Struct
from msgspec import inspect as types
from msgspec.structs import asdict

from wartime_sim.model.phrase import phrase
from wartime_sim.model.profiles import BARE_HANDS, RULE_TRAITS, Weapon, WeaponLook
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.definition_checks import check_magic, is_sound
from wartime_sim.storage.field_rules import Rule, rule_for
from wartime_sim.storage.reader import BAD, Reader, Values, fields_of
from wartime_sim.storage.spelling import as_keyword, readable
from wartime_sim.storage.toml_file import Place

# Section, then id, then its struct; None for an entry with a problem.
Definitions = dict[str, dict[str, Any]]

SECTIONS: dict[str, type[Struct]] = {
    key: field.type.value_type.cls
    for key, field in fields_of(Scenario).items()
    if isinstance(field.type, types.DictType)
    and isinstance(field.type.value_type, types.StructType)
}


def read_definitions(reader: Reader, top: Values, known: Definitions | None) -> Definitions:
    """The file's own entries. They may refer to those `known` from catalogues, and so may
    whatever the reader meets afterwards. None stands for a catalogue that was not found."""
    written = {section: _entries(reader, section, top.get(section, {})) for section in SECTIONS}
    if known is not None:
        reader.ids |= {section: {*known[section], *written[section]} for section in SECTIONS}
        reader.ids["any trait"] = {*reader.ids["traits"], *RULE_TRAITS}
    own = {
        section: _resolve(reader, section, written[section], known[section] if known else {})
        for section in SECTIONS
    }
    check_magic(reader, own, {each: (known or own)[each] | own[each] for each in SECTIONS})
    return own


def with_those_used(own: Definitions, known: Definitions, users: Iterable[Struct]) -> Definitions:
    """The file's own entries, and the catalogues' that they or `users` lead to."""
    kept = {section: dict(entries) for section, entries in own.items()}
    waiting = [*users, *(entry for entries in own.values() for entry in entries.values())]
    for user in waiting:
        for section, entry_id in _references(user):
            if entry_id in known.get(section, {}) and entry_id not in kept[section]:
                kept[section][entry_id] = known[section][entry_id]
                waiting.append(known[section][entry_id])
    return kept


def _references(user: Struct) -> Iterator[tuple[str, str]]:
    for key, field in fields_of(type(user)).items():
        value = getattr(user, field.name)
        if section := rule_for(type(user), key).refers_to:
            for entry_id in value if isinstance(value, tuple) else (value,):
                yield "traits" if section == "any trait" else section, entry_id
        elif key == "effects":
            for effect in value:
                yield from _references(effect)


def _entries(reader: Reader, section: str, raw: Any) -> Values:
    found: Values = {}
    for written, entry in reader.table(raw, Place().key(section)).items():
        place = Place().key(section).key(written)
        entry_id = reader.word(written, place, Rule())
        if entry_id in found:
            reader.twice(place, entry_id)
        elif section == "weapons" and entry_id == BARE_HANDS:
            reader.report(place, phrase('The id "{id}" is kept for the rules.', id=entry_id))
        elif entry_id is not BAD:
            found[entry_id] = entry
    return found


def _resolve(reader: Reader, section: str, written: Values, known: Values) -> Values:
    struct, heading = SECTIONS[section], Place().key(section)
    allowed = {*fields_of(struct), "like"} - {"id"}
    stated: dict[str, Values] = {}
    likes: Values = {}
    for entry_id, raw in written.items():
        place = heading.key(entry_id)
        keys = reader.keys(raw, place, allowed)
        stated[entry_id] = reader.values(struct, keys, place)
        if "like" in keys:
            likes[entry_id] = reader.word(keys["like"], place.key("like"), Rule(refers_to=section))

    done: Values = {}
    for start in written:
        for entry_id in _originals_first(reader, start, likes, written, done, known, heading):
            values = {"id": entry_id, "name": readable(entry_id)}
            if entry_id in likes:
                like = likes[entry_id]
                original = (known if like == entry_id else ChainMap(done, known)).get(like)
                if original is None:
                    done[entry_id] = None
                    continue
                # Only a catalogue entry that is being adjusted keeps its name.
                values = asdict(original) | ({} if like == entry_id else values)
            done[entry_id] = _finish(
                reader, struct, values | stated[entry_id], heading.key(entry_id)
            )
    return {entry_id: done[entry_id] for entry_id in written}


def _originals_first(
    reader: Reader, start: str, likes: Values, own: Values, done: Values, known: Values, at: Place
) -> Iterator[str]:
    """The unfinished entries that `start` is like, from the furthest back to `start` itself."""
    chain: dict[str, None] = {}
    link: Any = start
    while link in own and link not in done:
        if link in chain:
            cause = phrase('"like" leads round in a circle, back to "{id}".', id=link)
            reader.report(at.key(link).key("like"), cause)
            break
        chain[link] = None
        link = None if likes.get(link) == link and link in known else likes.get(link)
    return reversed(chain)


def _finish(reader: Reader, struct: type[Struct], values: Values, place: Place) -> Struct | None:
    if struct is Weapon and BAD not in values.values():
        values.setdefault("look", _weapon_look(values))
        if values.get("area") and not values.get("range_k"):
            reader.report(place.key("area"), phrase('This goes only with "{key}".', key="range_k"))
    reader.sources[place.address] = values
    entry = reader.build(struct, values, place)
    return entry if entry and is_sound(reader, entry, place) else None


def _weapon_look(values: Values) -> str:
    if as_keyword(values["id"]) in get_args(WeaponLook):
        return as_keyword(values["id"])
    if values.get("range_k"):
        return "grenade" if values.get("area") else "rifle"
    return "club" if "blunt" in values.get("traits", ()) else "sword"
