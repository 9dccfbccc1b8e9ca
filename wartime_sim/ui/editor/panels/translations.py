"""The author's own words, in the game's other languages."""

from functools import partial

from wartime_sim.editor.tree import Tree, get, put, table_at, things_in
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.scenario_lists import LIST_SECTIONS
from wartime_sim.text.language import LANGUAGES, language, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.forms import controls
from wartime_sim.ui.forms.fields import show_strays
from wartime_sim.ui.forms.form import Field, Form


def own_words(tree: Tree) -> list[str]:
    found = [tree.get("name"), tree.get("briefing")]
    found += [
        get(tree, (*each, key))
        for each in things_in(tree, *LIST_SECTIONS)
        for key in ("name", "text")
    ]
    found += [
        get(tree, (each, key, "name")) for each in SECTIONS for key in table_at(tree, (each,))
    ]
    return list(dict.fromkeys(each for each in found if isinstance(each, str) and each))


def _translated(code: str, original: str, text: str, tree: Tree) -> Tree:
    tree = put(tree, ("translations", code, original), text or None)
    for address in (("translations", code), ("translations",)):
        tree = tree if get(tree, address) else put(tree, address, None)
    return tree


class Translations:
    def __init__(self) -> None:
        self._code: str | None = None

    def show(self, form: Form) -> None:
        desk = form.desk
        written = [each for each in table_at(desk.tree, ("translations",)) if each in LANGUAGES]
        code = self._code or [*written, *(each for each in LANGUAGES if each != language())][0]
        form.title(tr("Translations"))
        form.note(
            tr(
                "Players who use this language see these words in place of yours. "
                "Bundled names are already translated."
            )
        )
        choose = partial(setattr, self, "_code")
        widgets.choice(
            form.canvas,
            f"{form.id}:language",
            form.take(32, 12),
            list(LANGUAGES.items()),
            code,
            choose,
        )
        show_strays(form, ("translations",), LANGUAGES)
        known = table_at(desk.tree, ("translations", code))
        for number, original in enumerate(dict.fromkeys([*own_words(desk.tree), *known])):

            def keep(text: str, original: str = original) -> None:
                desk.edit(partial(_translated, code, original, text))

            field = Field(
                f"{form.id}:scenario.translations:{number}",
                original,
                known.get(original),
                keep,
                blank="—",
            )
            lines = len(form.canvas.wrap(original, form.width, 12))
            form.note(original)
            rows = 1 if lines == 1 and len(original) < 50 else min(8, lines + 1)
            rect = form.take(20 * rows + 10, 12)
            controls.text(form, field, rule_for(None, "translations").longest, rows, rect)
