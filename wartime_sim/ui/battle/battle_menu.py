"""The menu in a battle."""

from functools import partial

from wartime_sim.model import orders
from wartime_sim.text import terms
from wartime_sim.text.language import local, tr
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.referee_mode import RefereeMode
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.dialogs import Message, Option, Popup
from wartime_sim.ui.menus.help_sheet import HelpSheet
from wartime_sim.ui.menus.opening import replay_of
from wartime_sim.ui.menus.settings import SettingsDialog
from wartime_sim.ui.saving import by_file_explained, save_as, show_file


def open_battle_menu(
    controls: Controls, show_result: Action, referee: RefereeMode, change_seats: Action
) -> None:
    shell, table = controls.shell, controls.session.battle.table
    scenario = table.scenario

    def confirm(title: str, text: str, order: orders.Order) -> Action:
        yes = Option("confirm", title, partial(controls.give, order))
        return lambda: shell.open(Message(shell, title, text, yes))

    briefing = Message(shell, local(scenario.name, scenario), local(scenario.briefing, scenario))
    options = [
        Option(
            "briefing",
            tr("Briefing"),
            partial(shell.open, briefing) if scenario.briefing else None,
            "flag",
        ),
        Option("help", tr("How to play"), lambda: shell.open(HelpSheet(shell)), "help"),
        Option("rulebook", tr("Rulebook"), shell.open_rules, "book"),
        Option("settings", tr("Settings"), lambda: shell.open(SettingsDialog(shell)), "gear"),
    ]
    if table.result:
        options.append(Option("result", tr("Result"), show_result, "crown"))
    else:
        note = tr("Hand a side to the computer, or take it over")
        options.append(Option("seats", tr("Who plays") + "…", change_seats, "helpers", note))
        label = tr("Back to play") if referee.tool else tr("The referee’s hand")
        barred = "" if referee.tool else referee.why_not
        note = barred or tr("Move or change anything, or roll real dice") + " (H)"
        options.append(
            Option("referee", label, None if barred else referee.toggle, "referee", note)
        )
        text = tr(
            "The battle ends here, and the points as they stand decide it. Every player should "
            "agree."
        )
        end = confirm(tr("End and score now"), text, orders.EndBattle())
        options.append(Option("end-battle", tr("End and score now"), end, "end"))
        for side in scenario.sides:
            if side.id not in (*table.conceded, *controls.session.bots):
                name = terms.side_name(side.id, scenario)
                text = tr("{side} leaves the table and cannot win.", side=name)
                concede = confirm(tr("Concede"), text, orders.Concede(side.id))
                options.append(
                    Option(f"concede:{side.id}", tr("Concede: {side}", side=name), concede, "skull")
                )
    shell.open(Popup(shell, (8, 56), "topleft", [*options, *_file_options(controls)]))


def _file_options(controls: Controls) -> list[Option]:
    shell, session = controls.shell, controls.session
    saved = tr("The battle could not be saved") if session.save_error else tr("The battle is saved")
    replay = replay_of(shell, session)
    send = partial(show_file, shell, session.log_path) if replay else None
    why_not = "" if replay else saved if session.save_error else tr("Nothing has been played yet")
    menu, home = shell.asking(partial(shell.show, shell.screens[0])), tr("Main menu")
    if shell.aside:
        home, saved = tr("Back to the editor"), tr("A test battle is not among the saved ones")
    by_file = Option(
        "by-file", tr("Play by passing the file"),
        partial(session.set_by_file, not session.by_file), "check" if session.by_file else "dice",
        tr("Switched on") if session.by_file else tr("Switched off"), by_file_explained(),
    )  # fmt: skip
    elsewhere = Option("save-as", tr("Save as") + "…", partial(save_as, shell, session), "folder")
    return [
        Option("replay", tr("Watch the replay"), replay, "film", why_not),
        Option("send", tr("Send the file"), send, "send", why_not),
        *[by_file] * (session.battle.result is None),
        *[elsewhere] * (session.save_error is not None),
        Option("main-menu", home, menu, "menu", saved),
        Option("quit", tr("Quit"), shell.asking(shell.show), "exit", saved),
    ]
