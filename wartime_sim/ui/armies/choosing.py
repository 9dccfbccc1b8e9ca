"""Picking an army from the shelf, or from any file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim.armies.army import Army, load_army
from wartime_sim.armies.library import shelf
from wartime_sim.model.problems import BadFile
from wartime_sim.text.language import tr, trn
from wartime_sim.ui.file_dialogs import OpenFile
from wartime_sim.ui.forms.picker import Choice, Picker
from wartime_sim.ui.forms.references import unit_picture
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.shell import Shell


def size_of_army(army: Army) -> str:
    strength = trn("{n} miniature", "{n} miniatures", army.strength)
    return f"{trn('{n} point', '{n} points', army.points)} · {strength}"


def choose_army(shell: Shell, beside: FRect, take: Callable[[Army], object]) -> None:
    def load(path: Path) -> None:
        try:
            army = load_army(path)
        except BadFile as bad:
            explain(shell, bad)
        else:
            take(army)

    choices = [
        Choice(
            each.path.stem,
            each.name,
            size_of_army(each.army),
            unit_picture(each.army.view, each.army.units[0].members),
            group=tr("Bundled") if each.bundled else tr("Your own"),
            action=partial(take, each.army),
        )
        for each in shelf()
        if each.army and each.army.units
    ]
    browse = partial(shell.open, OpenFile(shell, tr("Open an army"), (".toml",), load))
    other = Choice("browse", tr("A file on this PC") + "…", icon="folder", action=browse)
    shell.open(Picker(shell, beside, [other, *choices], lambda _: None))
