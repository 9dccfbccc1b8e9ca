"""What can be wrong with a profile, an item or a spell whose keys are each right."""

from collections.abc import Iterator

from msgspec import Struct

from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.profiles import Item, Profile
from wartime_sim.model.spells import spell_faults
from wartime_sim.storage.reader import Reader, Values
from wartime_sim.storage.toml_file import Place

_Faults = Iterator[tuple[str, Phrase]]  # the key at fault, and why


def is_sound(reader: Reader, entry: Struct, place: Place) -> bool:
    """Reports whatever makes it not so."""
    faults = list(_faults(entry))
    for key, cause in faults:
        reader.report(place.key(key), cause)
    return not faults


def check_magic(reader: Reader, own: dict[str, Values], usable: dict[str, Values]) -> None:
    """A file's own entries, against all that it can use."""
    profiles = {key: each for key, each in usable["profiles"].items() if each}
    for spell in filter(None, own["spells"].values()):
        for cause in spell_faults(spell, profiles):
            reader.report(Place().key("spells").key(spell.id).key("effects"), cause)
    # An attack names its weapon, its spell or its scroll by the id alone.
    scrolls = {key for key, each in usable["items"].items() if each and each.spell}
    for section, ids in (("spells", usable["spells"]), ("items", scrolls)):
        for shared in sorted(usable["weapons"].keys() & ids):
            cause = phrase(
                'A weapon cannot share the id "{id}" with a spell or its item.', id=shared
            )
            reader.report(
                Place().key(section if shared in own[section] else "weapons").key(shared), cause
            )


def _faults(entry: Struct) -> _Faults:
    match entry:
        case Profile():
            yield from _profile_faults(entry)
        case Item() if entry.charges > 1 and not entry.spell:
            yield "charges", phrase('This goes only with "{key}".', key="spell")
        case Item() if entry.potion and entry.spell:
            yield "spell", phrase("An item is a potion or holds a spell, but not both.")


def _profile_faults(profile: Profile) -> _Faults:
    if not profile.levels:
        yield "levels", phrase("This cannot be empty.")
    if not profile.transport:
        for key in ("seats", "open"):
            if getattr(profile, key):
                yield key, phrase('This goes only with "{key}".', key="mov")
        return
    if not profile.seats:
        yield "seats", phrase("A transport needs a seat for its driver.")
    for key in ("spells", "wounds", "endurance"):
        if getattr(profile, key) not in (None, ()):
            yield key, phrase('A transport cannot have "{key}".', key=key)
