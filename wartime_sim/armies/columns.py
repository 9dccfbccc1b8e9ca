"""The columns of a spreadsheet of profiles, and the headings that people give them."""

import re
from typing import NamedTuple

from wartime_sim.editor.naming import slug
from wartime_sim.text.language import language

# A key, then its English heading, its Spanish one, and others that are understood. A sheet is
# read in either language whatever the player's is, so these are not in the catalogues.
PROFILE = {
    "name": ("Name", "Nombre", "profile", "perfil", "unit", "unidad", "miniature", "miniatura",
             "character", "personaje", "model", "tropa"),
    "con": ("CON", "CON", "constitution", "constitución"),
    "agi": ("AGI", "AGI", "agility", "agilidad"),
    "int": ("INT", "INT", "intelligence", "inteligencia"),
    "rea": ("REA", "REA", "reaction", "reacción"),
    "vol": ("VOL", "VOL", "will", "willpower", "voluntad"),
    "defense": ("DEF", "DEF", "defence", "defensa"),
    "energy": ("ENE", "ENE", "energía"),
    "fortune": ("FOR", "FOR", "fortuna"),
    "points": ("Points", "Puntos", "pts", "cost", "coste"),
    "role": ("Emblem", "Emblema", "rol"),
    "protections": ("Protections", "Protecciones", "protection", "protección", "armour", "armor",
                    "armadura"),
    "items": ("Items", "Objetos", "gear", "equipment", "equipo"),
    "traits": ("Traits", "Rasgos", "bonuses", "habilidades", "ventajas"),
    "spells": ("Spells", "Hechizos", "conjuros"),
    "base_cm": ("Base (cm)", "Peana (cm)", "base", "peana"),
    "height_k": ("Height (K)", "Altura (K)", "height", "altura"),
    "levels": ("Levels", "Niveles"),
    "mov": ("MOV", "MOV", "movement", "movimiento"),
    "seats": ("Seats", "Plazas", "asientos"),
    "open": ("Open", "Abierto", "descubierto"),
    "colour": ("Colour", "Color"),
    "wounds": ("Wound rules", "Reglas de heridas"),
    "endurance": ("Endurance", "Aguante"),
}  # fmt: skip
WEAPON = {
    "name": ("Weapon", "Arma", "weapons", "armas", "weapon name", "nombre del arma"),
    "damage": ("Damage", "DAÑ", "daño", "dmg", "dam"),
    "range_k": ("Range", "ALC", "alcance", "rng", "range (K)", "ALC (K)", "alcance (K)"),
    "energy": ("Weapon ENE", "ENE del arma", "ENE arma", "weapon energy"),
    "attribute": ("Attribute", "Atributo"),
    "area": ("Area", "Área"),
    "arc": ("Arc", "Ángulo"),
    "quality": ("Quality", "CAL", "calidad"),
    "traits": ("Weapon traits", "Rasgos del arma"),
    "look": ("Look", "Aspecto"),
    "mount": ("Mount", "Montaje"),
    "barrel_k": ("Barrel (K)", "Cañón (K)"),
}
_NOTES = ("notes", "notas", "note", "nota", "comments", "comentarios", "description", "descripcion")
WEAPON_TRAITS = {
    "contundente": "blunt", "dispersion": "dispersion", "indirecta": "indirect",
    "indirecto": "indirect", "magica": "magical", "magico": "magical",
}  # fmt: skip


class Column(NamedTuple):
    key: str
    weapon: int | None = None  # which of the row's weapons; 0 where the heading has no number


def heading(column: Column) -> str:
    word = (PROFILE if column.weapon is None else WEAPON)[column.key][language() == "es"]
    return f"{word} {column.weapon}" if (column.weapon or 0) > 1 else word


_MEANINGS = {
    **{slug(word): Column(key, 0) for key, words in WEAPON.items() for word in (key, *words)},
    **{slug(word): Column(key) for key, words in PROFILE.items() for word in (key, *words)},
    **dict.fromkeys(_NOTES, Column("points")),  # neither is read
}
del _MEANINGS["wounds"]  # on a player's sheet, these are wounds taken


def meaning(written: str) -> Column | None:
    word = slug(written)
    if numbered := re.fullmatch(r"(.*?)-?([1-9]\d?)", word):
        column = _MEANINGS.get(numbered[1])
        if column and (column.weapon == 0 or column.key in ("energy", "traits")):
            return Column(column.key, int(numbered[2]))
    return _MEANINGS.get(word)
