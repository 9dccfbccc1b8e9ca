"""The player's language, and wording a template in it."""

from collections.abc import Mapping
from functools import cache

from wartime_sim.model.bundled import ASSETS
from wartime_sim.model.phrase import Phrase, Value
from wartime_sim.model.profiles import BARE_HANDS_NAME
from wartime_sim.model.scenario import Scenario
from wartime_sim.text.system_language import preferred_languages

LANGUAGES = {"en": "English", "es": "Español"}
CATALOGUES = ASSETS / "locale"

_language = "en"


def set_language(code: str) -> None:
    global _language
    if code not in LANGUAGES:
        raise ValueError(f"no language {code!r}: choose from {', '.join(LANGUAGES)}")
    _language = code


def language() -> str:
    return _language


def system_language() -> str:
    """The first of the user's preferred languages that we have, or else English."""
    return next((code for code in preferred_languages() if code in LANGUAGES), "en")


def tr(template: str, /, **values: Value) -> str:
    return _fill(_translated(template), values)


def trn(singular: str, plural: str, n: int, /, **values: Value) -> str:
    forms = _catalogue(_language).get((singular, plural), (singular, plural))
    return _fill(forms[n != 1], {"n": n, **values})


def local(text: str, scenario: Scenario | None) -> str:
    """An author's own words, as the author translated them. They are never a template."""
    translations = scenario.translations.get(_language, {}) if scenario else {}
    stem = text
    while not translations.get(stem):
        stem, _, last = stem.rpartition(" ")  # "Pikeman 3" goes by "Pikeman"
        if not last.isdecimal():
            break
    else:
        return translations[stem] + text[len(stem) :]
    # The one name on the table that is ours and not the author's.
    return tr("Bare hands") if text == BARE_HANDS_NAME else text


def say(phrase: Phrase, scenario: Scenario | None = None) -> str:
    def word(value: Value) -> Value:
        if isinstance(value, Phrase):
            return say(value, scenario)
        if isinstance(value, float):
            # A phrase often sets a figure against a limit, and 1.04 must not read as 1.
            return number(value, 2)
        return local(value, scenario) if isinstance(value, str) else value

    values = {key: word(value) for key, value in phrase.values.items()}
    return _fill(_translated(phrase.template), values)


def number(value: float, places: int = 1) -> str:
    text = f"{value:z.{places}f}"
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", "−").replace(".", "," if _language == "es" else ".")


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def _fill(template: str, values: Mapping[str, Value]) -> str:
    return template.format_map({key: _shown(value) for key, value in values.items()})


def _shown(value: Value) -> str:
    if isinstance(value, Phrase):
        return say(value)
    return number(value) if isinstance(value, float) else str(value)


def _translated(template: str) -> str:
    return _catalogue(_language).get((template,), (template,))[0]


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A catalogue entry's one form, or its singular and plural."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


@cache
def _catalogue(code: str) -> dict[tuple[str, ...], tuple[str, ...]]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po  # slow to import, and English never needs it

    entries = {}
    for path in sorted((CATALOGUES / code).glob("*.po")):
        with path.open(encoding="utf-8-sig") as file:
            for message in read_po(file):
                if message.id and all(forms_of(message.string)):
                    entries[forms_of(message.id)] = forms_of(message.string)
    return entries
