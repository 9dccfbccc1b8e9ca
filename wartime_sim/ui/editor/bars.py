"""The editor's top bar, and the switches and the hint under its table."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option, Popup
from wartime_sim.ui.editor.filing import Filing
from wartime_sim.ui.editor.help_sheet import EditorHelp
from wartime_sim.ui.editor.trials import Trials
from wartime_sim.ui.editor.workbench import TABLE_TAB, Workbench
from wartime_sim.ui.forms import document_bar
from wartime_sim.ui.menus.settings import SettingsDialog

TOP, FOOT = document_bar.HEIGHT, 62


def _open_menu(bench: Workbench, filing: Filing) -> None:
    shell = bench.shell
    options = [
        *filing.other_ways(),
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


def draw_top_bar(
    canvas: Canvas,
    bench: Workbench,
    filing: Filing,
    tabs: Sequence[tuple[str, str]],
    trials: Trials,
) -> None:
    shell, doc, width = bench.shell, bench.doc, canvas.rect.width
    named = 170 + min(160, max(0, width - 1422) / 2)
    document_bar.draw_title(canvas, doc, tr("Scenario editor"), 52, named)
    widgets.button(
        canvas, "menu", FRect(8, 9, 36, 36), "", partial(_open_menu, bench, filing), icon="menu",
        style="flat", tip=tr("Menu"),
    )  # fmt: skip
    left = 60 + named
    widgets.button(canvas, "new", FRect(left, 10, 64, 34), tr("New"), filing.new, size=13)
    choose = partial(filing.choose, (left + 68, TOP - 4))
    widgets.button(canvas, "open", FRect(left + 68, 10, 60, 34), tr("Open"), choose, size=13)
    more = partial(shell.open, Popup(shell, (left + 132, TOP - 4), "topleft", filing.other_ways()))
    left = document_bar.draw_buttons(
        canvas, doc, left + 132, save=filing.save, more=more, undo=bench.undo, redo=bench.redo
    )
    right, tabs = trials.draw(canvas, width - 8), [(TABLE_TAB, tr("Table")), *tabs]
    document_bar.draw_tabs(canvas, left + 8, right - 8, tabs, bench.tab, bench.show_tab)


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
