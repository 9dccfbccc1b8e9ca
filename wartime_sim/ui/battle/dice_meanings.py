"""TAB-2: what the faces mean, for dice that are not a check."""

from itertools import groupby

from wartime_sim.engine.turn import Throw
from wartime_sim.model.table import Table
from wartime_sim.rules import wounds
from wartime_sim.text import terms
from wartime_sim.text.group_lines import span
from wartime_sim.text.language import signed, tr
from wartime_sim.text.wound_lines import location_name


def meaning(throw: Throw, table: Table) -> str:
    match throw.purpose:
        case "initiative":
            return tr("The lowest roll goes first, and those who tie roll again.")
        case "scatter":
            return tr("The shot lands 1 K off for each pip.")
        case "direction":
            return tr("A 1 is straight on, and each pip more is 36° clockwise: a 6 falls short.")
        case "stray":
            return tr("Each face stands for one of the {n} who could be struck.", n=throw.sides)
        case "malus":
            return _faces([terms.trait_name(e, table.scenario) for e in table.scenario.maluses])
        case "location":
            return _faces([location_name(each) for each in wounds.LOCATIONS])
        case "shock":
            bonus = wounds.shock(table, table[throw.by], (1, 1)).total  # equal dice cancel out
            return tr(
                "The first die minus the second, {bonus}: on 0 or more it withstands the shock, on "
                "−1 or −2 it is out cold, and on −3 or less its heart stops.",
                bonus=signed(bonus),
            )
        case "explosive":
            return tr("The first die minus the second is added to the damage.")
        case "harm":
            rounds = table.round - table[throw.by].track.stopped
            return tr("On {n} or less, the cardiac arrest leaves lasting harm.", n=rounds)
        case "free":
            return tr("No rule reads this roll: it only goes in the log.")
        case None:
            return ""


def _faces(outcomes: list[str]) -> str:
    runs = groupby(range(1, len(outcomes) + 1), key=lambda face: outcomes[face - 1])
    return ", ".join(f"{span(faces)}: {outcome}" for outcome, faces in runs) + "."
