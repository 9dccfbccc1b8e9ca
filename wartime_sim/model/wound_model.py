"""WND-9: whose wounds are detailed. The rules and the pictures both ask."""

from wartime_sim.model.table import Miniature, Table


def detailed(table: Table, miniature: Miniature) -> bool:
    """WND-9: for characters outside formations. The fallen keep the rules that felled them."""
    if miniature.track.shock != "none":
        return True
    if miniature.casualty and miniature.wounds:
        return False
    model = miniature.profile.wounds or table.scenario.rules.wounds
    return model == "detailed" and not miniature.transport and not table.formation(miniature.id)
