"""Detailed wounds, on a miniature's card and on the aftermath sheet."""

from pygame import FRect

from wartime_sim.draw.injuries import SEVERITY_COLOURS, body_diagram, track_picture
from wartime_sim.draw.palette import BRUISE, DIM, GOLD, GOOD, HARM, TEXT, Rgb, lighter
from wartime_sim.model.injuries import Injury, Track
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import traits, wounds
from wartime_sim.text import wound_lines
from wartime_sim.text.aftermath import injury_counts, tally
from wartime_sim.text.language import signed, tr
from wartime_sim.ui.canvas import Canvas

HEIGHT = 130
_BODY = (54, 90)


def condition_ink(unit: Miniature) -> Rgb:
    if unit.track.fate == "saved":
        return GOOD
    return HARM if unit.casualty else GOLD if unit.track.touched else GOOD


def injury_ink(injury: Injury) -> Rgb:
    return lighter(SEVERITY_COLOURS[injury.severity], 0.35 * (injury.points > 2))


def draw_track(canvas: Canvas, rect: FRect, track: Track) -> None:
    canvas.sprite(track_picture(track, canvas.pixels(rect).size), rect.topleft, "topleft")


def draw_body(canvas: Canvas, rect: FRect, track: Track) -> None:
    canvas.sprite(body_diagram(track.injuries, canvas.pixels(rect).size), rect.topleft, "topleft")


def draw_wounds(canvas: Canvas, table: Table, unit: Miniature, rect: FRect) -> None:
    track, body = unit.track, FRect(rect.topleft, _BODY)
    injuries = [name for name, _ in injury_counts(track)]
    canvas.hit("wounds:body", body, tip="\n".join(injuries) or tr("No injuries"))
    draw_body(canvas, body, track)

    hurt, bruised = tally(track)
    stamina = tr("Endurance {n}", n=signed(wounds.endurance(table, unit)))
    about_stamina = tr(
        "Endurance is taken off a blunt blow’s damage, and half of it off any other’s. "
        "It is added to shock checks."
    )
    if level := traits.hard_to_kill(table, unit):
        about_stamina += "\n" + tr("{bonus} to shock checks", bonus=signed(2 * level))
    penalty = (
        tr("Checks {value}", value=signed(track.penalty)) if track.penalty else tr("No penalty")
    )
    rows = [
        ("wounds", hurt, HARM if track.wounds else DIM, ""),
        ("bruises", bruised, BRUISE if track.bruises else DIM, ""),
        ("penalty", penalty, GOLD if track.penalty else DIM, ""),
        ("endurance", stamina, TEXT, about_stamina),
    ]
    beside = FRect(body.right + 10, body.top, rect.right - body.right - 10, 0)
    state = canvas.wrap(wound_lines.condition(unit), beside.width, 13, "bold")
    beside.height = body.height / (len(state) + len(rows))
    for line in state:
        canvas.hit("wounds:state", beside, tip=_outlook(table, unit))
        canvas.text(line, beside.midleft, 13, condition_ink(unit), "bold")
        beside.y += beside.height
    for name, words, ink, tip in rows:
        canvas.hit(f"wounds:{name}", beside, tip=tip)
        canvas.text(words, beside.midleft, 12, ink, fit=beside.width)
        beside.y += beside.height

    boxes = FRect(rect.left, rect.bottom - 34, rect.width, 34)
    tip = tr("A wound fills a box, and a bruise its centre. The last marked box gives the penalty.")
    canvas.hit("wounds:track", boxes, tip=tip)
    draw_track(canvas, boxes, track)


def _outlook(table: Table, unit: Miniature) -> str:
    if not unit.has_base or table.result:
        return ""
    if unit.track.shock == "arrest":
        rounds = wounds.arrest_rounds(table, unit)
        return tr("Rounds in arrest: {n}. A friend in contact can try to revive it.", n=rounds)
    if unit.track.shock == "out_cold":
        return tr("A friend in contact can tend it.")
    return tr("It gets no ENE next round.") * unit.track.dazed
