"""Ids and names that nothing has yet."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from wartime_sim.editor.tree import UNITS, Tree, entries, table_at
from wartime_sim.editor.view import view_of
from wartime_sim.model.profiles import BARE_HANDS, RULE_TRAITS
from wartime_sim.storage import catalogues
from wartime_sim.storage.definitions import SECTIONS

_LONGEST_STEM = 60


def unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", unaccented(name).lower())[:_LONGEST_STEM].strip("-")


def ids_in(tree: Tree, section: str) -> set[str]:
    """Those that a new entry of the section may not have."""
    if section in SECTIONS:
        return set(table_at(tree, (section,)))
    sections = UNITS if section in UNITS else (section,)
    taken = {str(entry.get("id")) for each in sections for entry in entries(tree, each)}
    if section in UNITS:
        taken |= view_of(tree).table.miniatures.keys()
    if section == "terrain":
        taken |= {piece.id for piece in view_of(tree).scenario.terrain}
    return taken


def fresh_id(tree: Tree, section: str, stem: str) -> str:
    taken = ids_in(tree, section)
    if section in SECTIONS:  # or it would replace that entry once its catalogue is added
        taken |= {*catalogues.combined(catalogues.catalogue_ids()).definitions[section]}
        taken |= {BARE_HANDS, *RULE_TRAITS}
    return free_id(taken, slug(stem) or section)


def free_id(taken: Collection[str], stem: str) -> str:
    """It begins no other id, so a group may number its members after it."""

    def free(word: str) -> bool:
        return word not in taken and f"{word}-1" not in taken

    if free(stem):
        return stem
    stem = re.sub(r"(-\d+)+$|-[a-z]$", "", stem)[:_LONGEST_STEM] or "x"
    # A group's members take "patrol-2", so a second patrol cannot have it.
    return next(word for n in count(2) if free(word := f"{stem}{n}"))


def names_in(tree: Tree, section: str) -> set[str]:
    scenario = view_of(tree).scenario
    built = (*scenario.miniatures, *scenario.groups) if section in UNITS else None
    found = built or getattr(scenario, section, ())
    names = {getattr(e, "name", "") for e in (found.values() if isinstance(found, dict) else found)}
    return names | {str(entry.get("name")) for entry in entries(tree, section)}


def fresh_name(tree: Tree, section: str, stem: str) -> str:
    return free_name(names_in(tree, section), stem)


def free_name(taken: Collection[str], name: str) -> str:
    if name not in taken:
        return name
    stem = re.sub(r" \d+$", "", name)[:_LONGEST_STEM]
    return next(each for n in count(2) if (each := f"{stem} {n}") not in taken)
