"""A check that is yet to be rolled, with each modifier and its reason."""

from wartime_sim.draw.palette import DIM, GOOD, HARM
from wartime_sim.model.checks import Check
from wartime_sim.model.table import Table
from wartime_sim.text import terms
from wartime_sim.text.citations import Origin, always, modifier_origin
from wartime_sim.text.language import signed, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas, Spot
from wartime_sim.ui.rulebook import marks

_ROW = 15


def check_summary(check: Check, table: Table) -> str:
    return tr(
        "{purpose}: {n} or less", purpose=terms.purpose_name(check.purpose), n=check.passing_faces
    )


def check_height(check: Check) -> float:
    clamped = check.passing_faces != check.target
    return 40 + _ROW * (len(check.modifiers) + clamped)


def draw_check(
    canvas: Canvas, table: Table, check: Check, at: Spot, width: float, title: str = ""
) -> float:
    """From its top left corner. Returns the height used."""
    x, y = at
    colour = widgets.colour_of(table, table[check.unit])
    widgets.d10(canvas, check.passing_faces, colour, (x + 15, y + 17))
    left, right = x + 38, x + width
    canvas.text(
        title or check_summary(check, table), (left, y + 9), 14, weight="bold", fit=right - left
    )
    y += 26
    canvas.text(f"{terms.attribute_name(check.attribute)} {check.base}", (left, y), 12, DIM)
    for modifier in check.modifiers:
        y += _ROW
        canvas.text(
            signed(modifier.value), (left, y), 12, GOOD if modifier.value > 0 else HARM, "bold"
        )
        reason = terms.modifier_reason(modifier, table.scenario)
        # A long reason takes the room of its rule's id.
        roomy = canvas.width(reason, 11) + canvas.width(modifier.rule, 10) < right - left - 38
        end = _rule(canvas, modifier.rule * roomy, modifier_origin(modifier), (right, y))
        canvas.text(reason, (left + 21, y), 12, DIM, fit=end - left - 25)
    if check.passing_faces != check.target:
        end = _rule(canvas, "CHK-2", "book", (right, y + _ROW))
        canvas.text(always(check), (left, y + _ROW), 12, DIM, fit=end - left - 4)
    return check_height(check)


def _rule(canvas: Canvas, rule: str, origin: Origin, right: Spot) -> float:
    """Its id and whose it is. Returns where that starts."""
    x, y = right
    marks.mark(canvas, origin, (x - 5, y), 11)
    return canvas.text(rule, (x - 13, y), 10, widgets.FAINT, anchor="midright").left
