"""The house rules of a quick battle, in the editor's own form."""

import pygame
from pygame import FRect

from wartime_sim.editor.tree import Change, Tree
from wartime_sim.editor.view import View, view_of
from wartime_sim.model.scenario import HouseRules, Scenario
from wartime_sim.storage.reader import fields_of
from wartime_sim.text.language import number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.forms.desk import Desk, Edit
from wartime_sim.ui.forms.fields import show_keys
from wartime_sim.ui.forms.form import Form, show_form
from wartime_sim.ui.forms.labels import words_for
from wartime_sim.ui.forms.subject import Part, Subject, defaults_of
from wartime_sim.ui.forms.values import value_name
from wartime_sim.ui.shell import Shell

_FOREMOST = ("wounds", "grid", "real_dice", "charge_distance", "formation_losses")
_UNITS = {"_energy": " ENE", "_cm": " cm", "_seconds": " s"}


def changed_rules(rules: HouseRules) -> list[str]:
    """Those that are not the usual ones, each with its value."""
    found, usual = [], HouseRules()
    for key in fields_of(HouseRules):
        if (value := getattr(rules, key)) == getattr(usual, key):
            continue
        if isinstance(value, bool):
            words = tr("Yes") if value else tr("No")
        elif isinstance(value, int | float):
            words = number(value) + next((u for end, u in _UNITS.items() if key.endswith(end)), "")
        else:
            words = value_name(key, value) or str(value)
        found.append(f"{(words_for('rules', key) or (key,))[0]}: {words}")
    return found


class RulesDesk(Desk):
    """Only the `rules` and `rounds` of its tree are used."""

    def __init__(self, shell: Shell, tree: Tree) -> None:
        super().__init__(shell)
        self._tree = tree
        self.notice = ""

    @property
    def tree(self) -> Tree:
        return self._tree

    @property
    def view(self) -> View:
        return view_of(self._tree)

    def edit(self, make: Edit) -> bool:
        made = make(self._tree)
        self._tree, self.notice = made.tree if isinstance(made, Change) else made, ""
        return True

    def tell(self, words: str) -> None:
        self.notice = words


class HouseRulesDialog(Dialog):
    def __init__(self, shell: Shell, desk: RulesDesk) -> None:
        super().__init__(shell)
        self._desk = desk

    @property
    def takes_text(self) -> bool:  # type: ignore[override]
        return self._desk.focus.takes_text

    def key(self, event: pygame.Event) -> None:
        if self.takes_text:
            self._desk.focus.key(event)
        else:
            super().key(event)

    def typed(self, text: str) -> None:
        self._desk.focus.typed(text)

    def mouse(self, event: pygame.Event) -> None:
        self._desk.focus.mouse(event)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("House rules"), 760, 560)
        rows = FRect(room.topleft, (room.width + 10, room.height - 50))
        show_form(canvas, self._desk, "rules", rows, _fill)
        done = FRect(0, 0, 160, 40).move_to(bottomright=room.bottomright)
        canvas.text(self._desk.notice, (room.left, done.centery), 13, fit=room.width - 180)
        widgets.button(canvas, "done", done, tr("OK"), self.close, style="main")


def _fill(form: Form) -> None:
    game = Subject("scenario", Scenario, [Part((), defaults_of(Scenario))])
    rules = Subject("rules", HouseRules, [Part(("rules",), defaults_of(HouseRules))])
    # The missions and their tables are made for the usual scale.
    rest = [key for key in fields_of(HouseRules) if key not in (*_FOREMOST, "klik_cm")]
    show_keys(form, game, "rounds")
    show_keys(form, rules, *_FOREMOST)
    form.heading(tr("Other house rules"))
    with form.paired():
        show_keys(form, rules, *rest)
