"""Ready-made orders as choices in a list, each with its cost and check, or why not."""

from collections.abc import Sequence
from functools import partial

from wartime_sim.draw.icons import effect_icon
from wartime_sim.model import orders
from wartime_sim.model.orders import Helpable
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature
from wartime_sim.rules.spellbook import Casting, castings
from wartime_sim.text import terms
from wartime_sim.text.citations import ruled
from wartime_sim.text.language import tr, trn
from wartime_sim.text.magic_lines import spell_summary
from wartime_sim.ui.battle.check_rows import check_summary
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.deed_names import deed_name
from wartime_sim.ui.battle.help_draft import HelpDraft
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.spell_pointing import Readied
from wartime_sim.ui.canvas import Spot
from wartime_sim.ui.dialogs import Option, Popup


def attempt(controls: Controls, order: orders.Order) -> None:
    """Give the order, first asking who helps if anyone could."""
    if isinstance(order, Helpable) and controls.appraise(order).helpers:
        controls.start(HelpDraft(controls, order))
    else:
        controls.give(order)


def facts(controls: Controls, intent: Intent) -> str:
    if intent.refusal:
        return controls.why(intent.refusal)
    parts = [tr("{cost} ENE", cost=intent.energy)]
    parts += filter(None, [intent.cure])
    parts += [check_summary(check, controls.table) for check in intent.checks]
    return " · ".join(parts + [tr("friends can help")] * bool(intent.helpers))


def option(controls: Controls, deed: orders.Action) -> Option:
    intent, (label, icon) = controls.appraise(deed), deed_name(deed, controls.foreseen)
    action = partial(attempt, controls, deed) if intent.order else None
    return Option(f"deed:{deed}", label, action, icon, facts(controls, intent))


def show(controls: Controls, choices: Sequence[Option], at: Spot | None, anchor: str) -> None:
    """With no spot, at the pointer."""
    if canvas := controls.shell.canvas:
        controls.shell.open(Popup(controls.shell, at or canvas.mouse, anchor, choices))


def at_hand(controls: Controls) -> list[Option]:
    """For a group, what any of it could do; each thing is listed once, for one who can."""
    found: dict[str, Option] = {}
    for deed in (
        controls.outlook.at_hand(controls.unit) if controls.acting and controls.unit else ()
    ):
        label = deed_name(deed, controls.foreseen)[0]
        own_button = isinstance(deed, orders.ChangeLevel | orders.Disembark)
        if not own_button and (label not in found or found[label].action is None):
            found[label] = option(controls, deed)
    return list(found.values())


def spells(controls: Controls) -> list[Option]:
    """Every way of casting that the commanded unit has."""
    table = controls.foreseen
    members = table.standing(controls.unit) if controls.acting and controls.unit else []
    return [_spell(controls, each, way) for each in members for way in castings(table, each)]


def _spell(controls: Controls, caster: Miniature, way: Casting) -> Option:
    table, spell = controls.foreseen, way.spell
    id = f"spell:{caster.id}:{way.item_id or spell.id}"
    name = terms.spell_name(spell.id, table.scenario)
    if way.item and way.charges is not None:
        item = terms.gear_name(way.item, table.scenario)
        name = trn("{item}, {n} charge", "{item}, {n} charges", way.charges, item=item)
    if caster.id != controls.unit:
        name = f"{terms.unit_name(caster.id, table)}: {name}"
    icon = "scroll" if way.item else effect_icon(spell.effects[0]) if spell.effects else "cast"
    summary = spell_summary(spell, table.scenario)
    check = f"{terms.attribute_name(way.check.attribute)} ≤ {way.check.passing_faces}"
    parts = [name, tr("{cost} ENE", cost=way.energy), tr("opposed VOL") if way.opposed else check]
    parts += [f"{round(way.reach_cm / table.klik)} K"] * (spell.target != "self")
    label = " · ".join(parts)
    if way.barred:
        return Option(id, label, None, icon, controls.why(way.barred), summary)
    if way.energy > caster.energy:
        return Option(
            id, label, None, icon, ruled(tr("Needs {cost} ENE", cost=way.energy), "RND-3"), summary
        )
    if spell.target == "self" and not damage_of(spell):
        ready = option(controls, orders.Cast(caster.id, spell.id, item=way.item_id))
        note, tip = (summary, ready.note) if ready.action else (ready.note, summary)
        return Option(id, label, ready.action, icon, note, tip)
    return Option(id, label, partial(controls.ready, Readied(caster.id, way)), icon, summary)
