"""The bots and their results in words, for the window and the terminal alike."""

from wartime_sim.model.scenario import Scenario
from wartime_sim.play.balance import Balance, Rate
from wartime_sim.play.worker import WorkerLost
from wartime_sim.text import terms
from wartime_sim.text.language import tr


def bot_name(name: str) -> str:
    return {"tactician": tr("Tactician"), "rusher": tr("Rusher"), "random": tr("Random")}[name]


def bot_manner(name: str) -> str:
    return {
        "tactician": tr("The computer weighs odds, cover and objectives"),
        "rusher": tr("The computer closes in and attacks"),
        "random": tr("The computer gives any legal order"),
    }[name]


def per_cent(share: float) -> str:
    return tr("{n}%", n=round(100 * share))


def likely(rate: Rate) -> str:
    low, high = rate.interval
    return tr("{low}–{high}%", low=round(100 * low), high=round(100 * high))


def verdict(balance: Balance, scenario: Scenario) -> str:
    return {
        "unsure": tr("Not clear yet: more battles would tell."),
        "fair": tr("It is fair between these players."),
        "favours": tr("It favours {team}.", team=terms.team_name(balance.leader, scenario)),
        "drawn": tr("It often ends in a draw."),
    }[balance.verdict]


def trouble(error: Exception) -> str:
    if isinstance(error, WorkerLost):
        return tr("The process in which the computer thinks has ended unexpectedly.")
    return tr("The program has failed: {error}", error=str(error))
