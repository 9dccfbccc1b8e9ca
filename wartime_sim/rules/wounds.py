"""WND: detailed wounds."""

from wartime_sim.model.table import Miniature, Table


def detailed(table: Table, miniature: Miniature) -> bool:
    """WND-9: for characters outside formations."""
    model = miniature.profile.wounds or table.scenario.rules.wounds
    return model == "detailed" and not miniature.transport and not table.formation(miniature.id)
