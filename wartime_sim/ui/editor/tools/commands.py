"""What can be done to the selection. Buttons, the right-click list and hotkeys come from here."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from wartime_sim.editor import clipboard, forces, picking, sections, terrain, transforms
from wartime_sim.editor.tree import GROUPS, UNITS, Change, Tree
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.gestures import TABLE
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.editor.option_bar import Command, Item

if TYPE_CHECKING:
    from wartime_sim.ui.editor.workbench import Workbench

_TURN = 15


def _on(bench: "Workbench", edit: Callable[..., Tree | Change], *more: Any) -> Action | None:
    things = bench.doc.selection
    return partial(bench.edit, lambda tree: edit(tree, things, *more)) if things else None


def _copy(bench: "Workbench") -> None:
    bench.clip = clipboard.copy(bench.doc.tree, bench.doc.selection)


def _cut(bench: "Workbench") -> None:
    _copy(bench)
    bench.edit(lambda tree: sections.deleted(tree, bench.doc.selection))


def _paste(bench: "Workbench") -> None:
    """At the pointer, if that is on the table."""
    shell, clip = bench.shell, bench.clip
    there = shell.hot is not None and shell.hot.id == TABLE
    at = bench.snapped(bench.camera.view.to_table(shell.pointer), corners=False) if there else None
    if clip:
        bench.edit(lambda tree: clipboard.pasted(tree, clip, at))


def _select_all(bench: "Workbench") -> None:
    bench.select(*(each for each in picking.everything(bench.doc.tree) if each.section != "sides"))


def commands(bench: "Workbench") -> list[Item]:
    on, things = partial(_on, bench), bench.doc.selection

    def brief(id: str, label: str, action: Action | None, icon: str, key: str = "") -> Command:
        return Command(id, label, action, icon, key=key, brief=True)

    items: list[Item] = [
        brief("copy", tr("Copy"), partial(_copy, bench) if things else None, "copy", "Ctrl+C"),
        brief(
            "paste", tr("Paste"), partial(_paste, bench) if bench.clip else None, "paste", "Ctrl+V"
        ),
        brief("duplicate", tr("Duplicate"), on(clipboard.duplicated), "duplicate", "Ctrl+D"),
        brief("delete", tr("Delete"), on(sections.deleted), "trash", "Del"),
        None,
        brief("turn-left", tr("Turn left"), on(transforms.rotated, -_TURN), "turn_back", "Q"),
        brief("turn-right", tr("Turn right"), on(transforms.rotated, _TURN), "turn", "E"),
        brief("mirror", tr("Mirror left to right"), on(transforms.mirrored, "x"), "mirror", "M"),
        brief("flip", tr("Mirror top to bottom"), on(transforms.mirrored, "y"), "flip", "Shift+M"),
        brief("across", tr("Copy to the other half"), on(clipboard.mirrored_across), "across"),
        None,
    ]
    if not things:
        everything = partial(_select_all, bench)
        return [*items, Command("select-all", tr("Select all"), everything, "fit", key="Ctrl+A")]
    if any(each.section == "terrain" for each in things):
        items += [
            brief("front", tr("Bring to the front"), on(sections.reordered, "front"), "raise"),
            brief("back", tr("Send to the back"), on(sections.reordered, "back"), "lower"),
        ]
    if len(things) == 1 and (opening := terrain.is_opening(bench.doc.tree, things[0])):
        switch = partial(bench.edit, lambda tree: terrain.switch_opening(tree, things[0]))
        label = tr("Make it a window") if opening == "door" else tr("Make it a door")
        items.append(Command("switch", label, switch, "window" if opening == "door" else "door"))
    return items + _for_units(bench)


def _for_units(bench: "Workbench") -> list[Item]:
    on, view = partial(_on, bench), bench.doc.view
    units = [each for each in bench.doc.selection if each.section in UNITS]
    members = [each for unit in units for each in view.members(unit)]
    only = units[0].section if len(units) == 1 else None
    found: list[Item] = []
    if len(members) > 1 and only != "squads":
        found.append(
            Command("squad", tr("Make a squad"), on(forces.as_squad), "group", key="Ctrl+G")
        )
    if len(members) > 1 and only != "formations":
        found.append(Command("formation", tr("Make a formation"), on(forces.as_formation), "ranks"))
    if any(each.section in GROUPS for each in units):
        ungroup = on(forces.ungrouped)
        found.append(Command("ungroup", tr("Ungroup"), ungroup, "ungroup", key="Ctrl+Shift+G"))
    if any(view.bases(each) for each in units):
        found.append(Command("lift", tr("Deploy in play"), on(forces.left_to_deploy), "zone"))
    elif members:
        found.append(Command("set-down", tr("Put on the table"), on(forces.set_down), "disembark"))
    return found


def hotkeys(bench: "Workbench") -> dict[str, Action | None]:
    """Those of the commands, and a few that have no button."""
    keys = {each.key: each.action for each in commands(bench) if isinstance(each, Command)}
    step = bench.step or 0.1
    arrows = {"Left": (-step, 0), "Right": (step, 0), "Up": (0, -step), "Down": (0, step)}
    keys |= {name: _on(bench, transforms.moved, by) for name, by in arrows.items()}
    cut = partial(_cut, bench) if bench.doc.selection else None
    return keys | {"Ctrl+X": cut, "Ctrl+A": partial(_select_all, bench)}
