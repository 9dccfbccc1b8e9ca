"""The editor's top bar, and the switches and the hint under its table."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, PANEL, WINDOW
from wartime_sim.text.citations import written_in
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option, Popup
from wartime_sim.ui.editor.filing import Filing
from wartime_sim.ui.editor.help_sheet import EditorHelp
from wartime_sim.ui.editor.trials import Trials
from wartime_sim.ui.editor.workbench import TABLE_TAB, Workbench
from wartime_sim.ui.menus.settings import SettingsDialog

TOP, FOOT = 54, 62


def _open_menu(bench: Workbench, filing: Filing) -> None:
    shell = bench.shell
    options = [
        *_saving(filing),
        Option("import", tr("Import a map") + "…", filing.import_map, "map"),
        Option("picture", tr("Background picture") + "…", bench.choose_picture, "picture"),
        Option("help", tr("Mouse and keys"), lambda: shell.open(EditorHelp(shell)), "help"),
        Option("rulebook", tr("Rulebook"), shell.open_rules, "book"),
        Option("settings", tr("Settings"), lambda: shell.open(SettingsDialog(shell)), "gear"),
        Option(
            "main-menu",
            tr("Main menu"),
            shell.asking(partial(shell.show, shell.screens[0])),
            "menu",
        ),
        Option("quit", tr("Quit"), shell.asking(shell.show), "exit"),
    ]
    shell.open(Popup(shell, (8, TOP + 2), "topleft", options))


def _saving(filing: Filing) -> list[Option]:
    return [
        Option("save-as", tr("Save as") + "…", filing.save_as, "save"),
        Option(
            "export", tr("Export") + "…", filing.export, "send", tr("One file to send to a friend")
        ),
    ]


def draw_top_bar(
    canvas: Canvas,
    bench: Workbench,
    filing: Filing,
    tabs: Sequence[tuple[str, str]],
    trials: Trials,
) -> None:
    shell, doc, width = bench.shell, bench.doc, canvas.rect.width
    canvas.box(FRect(0, 0, width, TOP), PANEL, radius=0)
    canvas.rule(0, TOP - 1, width)
    widgets.button(
        canvas, "menu", FRect(8, 9, 36, 36), "", partial(_open_menu, bench, filing), icon="menu",
        style="flat", tip=tr("Menu"),
    )  # fmt: skip
    named = 170 + min(160, max(0, width - 1422) / 2)
    if doc.changed:
        canvas.box(FRect(52, 12, 8, 8), GOLD, radius=4)
        canvas.text(tr("Unsaved changes"), (65, 16), 12, GOLD)
    else:
        canvas.text(tr("Scenario editor"), (52, 16), 12, DIM)
    canvas.text(local(doc.name, doc.view.scenario), (52, 36), 17, weight="bold", fit=named)
    left = 60 + named
    more = partial(shell.open, Popup(shell, (left + 132, TOP - 4), "topleft", _saving(filing)))
    buttons: tuple[tuple[str, str, str, int, Action | None, str], ...] = (
        ("new", tr("New"), "", 64, filing.new, ""),
        ("open", tr("Open"), "", 60, partial(filing.choose, (left + 68, TOP - 4)), ""),
        ("save", tr("Save"), "", 74, filing.save, ""),
        ("save-more", "", "chevron_down", 24, more, tr("Save as") + " · " + tr("Export")),
        ("undo", "", "undo", 36, bench.undo if doc.can_undo else None, tr("Undo") + " (Ctrl+Z)"),
        ("redo", "", "redo", 36, bench.redo if doc.can_redo else None, tr("Redo") + " (Ctrl+Y)"),
    )
    for id, label, icon, wide, action, tip in buttons:
        widgets.button(
            canvas, id, FRect(left, 10, wide, 34), label, action, icon=icon, tip=tip, size=13
        )
        left += wide + {"save": 1, "save-more": 10}.get(id, 4)
    room = FRect(left + 4, 8, trials.draw(canvas, width - 8) - left - 12, 38)
    tabs = [(TABLE_TAB, tr("Table")), *tabs]
    room = room.inflate(min(0, 100 * len(tabs) - room.width), 0)
    canvas.box(room, WINDOW, radius=8)
    for (tab, label), place in zip(
        tabs, widgets.columns(room.inflate(-6, -6), len(tabs), 2), strict=True
    ):
        widgets.button(
            canvas, f"tab:{tab}", place, label, partial(bench.show_tab, tab),
            style="chosen" if tab == bench.tab else "flat", size=13,
        )  # fmt: skip


def draw_foot(canvas: Canvas, bench: Workbench, rect: FRect) -> None:
    widgets.panel(canvas, "foot", rect)
    camera, left, switches = bench.camera, rect.left + 14, bench.switches
    canvas.text(bench.tool.hint(), (left, rect.bottom - 15), 12.5, DIM, fit=rect.width - 28)
    labels = {
        "grid": tr("Klik grid"), "snap": tr("Snap"), "zones": tr("Zones"), "labels": tr("Labels"),
    }  # fmt: skip
    for name, label in labels.items():
        place = FRect(left, rect.top + 7, canvas.width(label, 13) + 40, 26)
        flip = partial(switches.update, {name: not switches[name]})
        widgets.switch(canvas, f"switch:{name}", place, label, switches[name], flip)
        left = place.right + 24
    zooms: tuple[tuple[str, Action, str], ...] = (
        ("fit", camera.fit, tr("The whole table") + " (0)"),
        ("plus", partial(camera.zoom, 2), tr("Zoom in") + " (+)"),
        ("minus", partial(camera.zoom, -2), tr("Zoom out") + " (−)"),
    )
    for number, (icon, action, tip) in enumerate(zooms, 1):
        place = FRect(rect.right - 4 - 31 * number, rect.top + 6, 28, 28)
        widgets.button(canvas, f"zoom:{icon}", place, "", action, icon=icon, tip=tip)
    width, depth = bench.doc.view.scenario.size_cm
    size = tr("{width} × {depth} cm", width=float(width), depth=float(depth))
    canvas.text(size, (place.left - 12, place.centery), 12, DIM, anchor="midright")


def draw_notice(canvas: Canvas, bench: Workbench, room: FRect) -> None:
    if bench.notice:
        words, harm = bench.notice
        width = min(room.width - 120, canvas.width(words, 14) + 2)
        rect = FRect(0, 0, width + 56, canvas.height(words, width, 14) + 18)
        rect.midbottom = (room.centerx, room.bottom - 34)
        icon, ink = ("warning", HARM) if harm else ("note", GOLD)
        if written_in(words):
            canvas.hit("notice", rect, cites=partial(written_in, words))
        widgets.floating(canvas, rect, ink)
        canvas.icon(icon, (rect.left + 21, rect.top + 19), 18, ink)
        canvas.paragraph(words, (rect.left + 40, rect.top + 9), width, 14)
