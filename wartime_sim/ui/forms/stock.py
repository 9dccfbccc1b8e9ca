"""The profiles, weapons and the like that can be chosen: the file's own, and the bundled ones."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial
from typing import Any

from msgspec.structs import replace

from wartime_sim.draw.miniatures import token
from wartime_sim.draw.vehicles import emblem_of
from wartime_sim.editor.forces import with_catalogue
from wartime_sim.editor.tree import Entry, Tree, table_at
from wartime_sim.editor.view import View
from wartime_sim.model.effects import Spell
from wartime_sim.model.profiles import Item, Profile, Protection, Trait, Weapon
from wartime_sim.model.scenario import Colour, Scenario
from wartime_sim.storage import catalogues
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.spelling import readable
from wartime_sim.text import magic_lines, terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui.forms.form import Picture
from wartime_sim.ui.forms.picker import Choice
from wartime_sim.ui.forms.subject import data_of, defaults_of
from wartime_sim.ui.forms.values import value_name, weapon_sprite

ICONS = {
    "profiles": "soldier", "weapons": "shoot", "protections": "shield", "items": "potion",
    "spells": "cast", "traits": "clover",
}  # fmt: skip


@cache
def bundled() -> catalogues.Catalogue:
    return catalogues.combined(catalogues.catalogue_ids())


@cache
def shelves() -> list[str]:
    """The catalogues, each after the one that it adds to."""
    return sorted(catalogues.catalogue_ids(), key=lambda e: (*catalogues.catalogue(e).needs, e))


@cache
def homes(section: str) -> dict[str, str]:
    """The catalogue that each bundled entry is in. It is empty for those always at hand."""
    found = dict.fromkeys(catalogues.combined(()).definitions[section], "")
    for name in shelves():
        for each in catalogues.catalogue(name).definitions[section]:
            found.setdefault(each, name)
    return found


@lru_cache(maxsize=2)
def stocked(view: View) -> Scenario:
    """The scenario with every bundled entry in it, used or not."""
    scenario = view.scenario
    sections = {each: bundled().definitions[each] | getattr(scenario, each) for each in SECTIONS}
    words = catalogues.merged([bundled().translations, scenario.translations])
    return replace(scenario, translations=words, **sections)


def at_hand(tree: Tree, section: str, ids: Iterable[str]) -> Tree:
    """With the catalogues that those entries come from."""
    for each in ids:
        if each not in table_at(tree, (section,)) and (home := homes(section).get(each)):
            tree = with_catalogue(tree, home)
    return tree


def lineage(tree: Tree, section: str, entry_id: str) -> list[str]:
    """The entry, and those of the file's own that it is based on, nearest first."""
    own, chain = table_at(tree, (section,)), []
    link: Any = entry_id
    while isinstance(link, str) and link in own and link not in chain:
        chain.append(link)
        link = table_at(tree, (section, link)).get("like")
    return chain


def inherited(tree: Tree, section: str, entry_id: str) -> Entry:
    """What its keys come to where it says nothing, even while it has a problem."""
    chain = [table_at(tree, (section, each)) for each in lineage(tree, section, entry_id)]
    original = bundled().definitions[section].get(str(chain[-1].get("like"))) if chain else None
    usual = defaults_of(SECTIONS[section]) | data_of(original)
    if section == "weapons" and not original:
        del usual["look"]  # the reader guesses it
    for each in reversed(chain[1:]):
        usual |= each
    return {key: value for key, value in usual.items() if key not in ("id", "name", "like")}


def name_in(view: View, section: str, entry_id: str) -> str:
    built = getattr(stocked(view), section).get(entry_id)
    name = table_at(view.tree, (section, entry_id)).get("name") or getattr(built, "name", None)
    return local(str(name or readable(entry_id)), stocked(view))


def emblem(profile: Profile, scenario: Scenario, colour: Colour) -> Picture:
    own = scenario.pictures.get(profile.picture or "")
    return partial(token, emblem_of(profile), colour, paint=profile.colour, picture=own)


def summary(built: object, scenario: Scenario) -> str:
    """One line of what it does."""
    match built:
        case Profile():
            named = [scenario.weapons[each] for each in built.weapons if each in scenario.weapons]
            return ", ".join(local(each.name, scenario) for each in named) or tr("Bare hands")
        case Weapon():
            reach = tr("range {k} K", k=float(built.range_k)) if built.ranged else tr("in melee")
            return " · ".join((tr("Damage {n}", n=built.damage), reach, f"{built.energy} ENE"))
        case Protection():
            return f"DEF +{built.defense}"
        case Item():
            parts = [tr("Healing potion")] * built.potion
            if built.spell in scenario.spells:
                parts.append(f"{terms.spell_name(str(built.spell), scenario)} × {built.charges}")
            return ", ".join([*parts, *(terms.trait_name(each, scenario) for each in built.traits)])
        case Spell() if all(
            getattr(e, "profile", "") in ("", *scenario.profiles) for e in built.effects
        ):
            return magic_lines.spell_summary(built, scenario)
        case Trait():
            return magic_lines.trait_summary(built.id, scenario)
    return ""


def stock_choice(view: View, section: str, entry_id: str, colour: Colour) -> Choice:
    scenario = stocked(view)
    built = getattr(scenario, section).get(entry_id)
    picture: Picture | None = None
    if isinstance(built, Profile):
        picture = emblem(built, scenario, colour)
    elif isinstance(built, Weapon):
        picture = partial(weapon_sprite, built.look)
    own = entry_id in table_at(view.tree, (section,))
    home = value_name("catalogues", homes(section).get(entry_id)) or tr("Bundled")
    return Choice(
        entry_id, name_in(view, section, entry_id), summary(built, scenario), picture,
        ICONS[section], tr("Your own") if own else home,
    )  # fmt: skip


def stock_ids(tree: Tree, section: str) -> list[str]:
    """The file's own, then those of the catalogues that it uses, then the rest."""
    used, home = tree.get("catalogues"), homes(section)
    used = used if isinstance(used, list) else []
    ours = sorted(home, key=lambda each: bool(home[each]) and home[each] not in used)
    return list(table_at(tree, (section,)) | dict.fromkeys(ours))


def stock_choices(view: View, section: str, colour: Colour) -> list[Choice]:
    return [stock_choice(view, section, each, colour) for each in stock_ids(view.tree, section)]
