"""Bringing a whole army to a side."""

from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim.armies.army import Army, load_army
from wartime_sim.armies.enlisting import enlisted
from wartime_sim.model.problems import BadFile
from wartime_sim.text.language import local, tr
from wartime_sim.ui.armies.choosing import choose_army
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.menus.opening import explain


def offer_armies(bench: Workbench, beside: FRect, side_id: str) -> None:
    """Ask which army joins that side."""
    choose_army(bench.shell, beside, partial(_bring, bench, side_id))


def offer_sides(bench: Workbench, path: Path) -> None:
    """Ask which side the army in that file joins."""
    shell, scenario = bench.shell, bench.doc.view.scenario
    try:
        army = load_army(path)
    except BadFile as bad:
        explain(shell, bad)
        return
    sides = (
        Option(f"join:{each.id}", local(each.name, scenario), partial(_bring, bench, each.id, army))
        for each in scenario.sides
    )
    shell.open(Message(shell, army.name, tr("Which side does this army join?"), *sides))


def _bring(bench: Workbench, side_id: str, army: Army) -> None:
    def enlist(instead: bool) -> None:
        if bench.edit(partial(enlisted, side_id=side_id, army=army, replace=instead)):
            bench.tell(
                tr("{army} has joined. Its player deploys it, unless you place it.", army=army.name)
            )

    if not bench.doc.view.units(side_id):
        enlist(False)
        return
    instead = Option("instead", tr("Replace them"), partial(enlist, True))
    besides = Option("besides", tr("Add to them"), partial(enlist, False))
    text = tr("This side already has miniatures.")
    bench.shell.open(Message(bench.shell, army.name, text, instead, besides))
