"""Who wins, and how long a battle lasts."""

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOOD, LINE, OUTLINE, RAISED, SIDES, TEXT, Rgb, mix
from wartime_sim.model.scenario import Scenario
from wartime_sim.play import telling
from wartime_sim.play.balance import Balance, Rate
from wartime_sim.text import terms
from wartime_sim.text.language import number, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas

_ROW = 46


def card(canvas: Canvas, id: str, rect: FRect, title: str, aside: str = "") -> FRect:
    """Returns the room under its title."""
    widgets.panel(canvas, id, rect)
    words = canvas.text(title, (rect.left + 14, rect.top + 22), 15, weight="bold")
    at, room = (rect.right - 14, rect.top + 23), rect.right - words.right - 24
    canvas.text(aside, at, 12, DIM, anchor="midright", fit=room)
    return FRect(rect.left + 14, rect.top + 44, rect.width - 28, rect.height - 58)


def bar(canvas: Canvas, rect: FRect, share: float, colour: Rgb) -> None:
    canvas.box(rect, RAISED, radius=3)
    canvas.box(rect.move_to(width=rect.width * share), colour, radius=3)


def wins_height(balance: Balance) -> float:
    return 104 + _row_height(balance) * (len(balance.wins) + 1)


def _row_height(balance: Balance) -> float:
    return _ROW if len(balance.wins) < 3 else _ROW - 8


def draw_wins(canvas: Canvas, rect: FRect, scenario: Scenario, balance: Balance) -> None:
    room = card(canvas, "wins", rect, tr("Who wins"), tr("with 95% intervals"))
    rows = [
        (terms.team_name(team, scenario), SIDES[scenario.team_colour(team)].rim, rate)
        for team, rate in balance.wins.items()
    ]
    tall = _row_height(balance)
    for index, (name, colour, rate) in enumerate([*rows, (tr("Draws"), DIM, balance.draws)]):
        place = FRect(room.left, room.top + tall * index, room.width, tall - 6)
        _rate(canvas, place, name, colour, rate)
        tip = tr(
            "{hits} of {all} battles. Over very many, the rate would probably lie in {interval}.",
            hits=rate.hits, all=rate.out_of, interval=telling.likely(rate),
        )  # fmt: skip
        canvas.hit(f"rate:{index}", place, tip=tip)
    plate, verdict = FRect(room.left, room.bottom - 42, room.width, 42), balance.verdict
    ink = {"fair": GOOD, "unsure": DIM}.get(verdict, GOLD)
    canvas.box(plate, mix(RAISED, ink, 0.1), mix(LINE, ink, 0.5))
    icon = {"fair": "check", "unsure": "hourglass"}.get(verdict, "warning")
    canvas.icon(icon, (plate.left + 19, plate.centery), 18, ink)
    words = (
        telling.verdict(balance, scenario) if balance.games else tr("Nothing has been played yet")
    )
    lines = canvas.wrap(words, plate.width - 46, 13, "bold")
    for row, line in enumerate([*lines[:1], *[" ".join(lines[1:])] * (len(lines) > 1)]):
        y = plate.centery + 16 * row - 8 * (len(lines) > 1)
        canvas.text(line, (plate.left + 38, y), 13, TEXT, "bold", fit=plate.width - 46)


def _rate(canvas: Canvas, rect: FRect, name: str, colour: Rgb, rate: Rate) -> None:
    y, track = rect.top + 9, FRect(rect.left, rect.top + 21, rect.width, rect.height - 24)
    canvas.text(name, (rect.left, y), 13, colour, "bold", fit=rect.width - 130)
    bar(canvas, track, rate.share, mix(RAISED, colour, 0.85))
    if not rate.out_of:
        return
    canvas.text(telling.per_cent(rate.share), (rect.right, y), 16, TEXT, "black", "midright")
    canvas.text(telling.likely(rate), (rect.right - 58, y + 1), 12, DIM, anchor="midright")
    low, high = (track.left + (track.width - 2) * each for each in rate.interval)
    whiskers = [FRect(x, track.centery - 5, 2, 10) for x in (low, high)]
    whiskers.append(FRect(low, track.centery - 1, high - low, 2))
    for part in whiskers:
        canvas.box(part.inflate(2, 2), OUTLINE, radius=0)
    for part in whiskers:
        canvas.box(part, TEXT, radius=0)


def draw_lengths(canvas: Canvas, rect: FRect, scenario: Scenario, balance: Balance) -> None:
    mean = tr("{n} rounds on average", n=number(balance.rounds)) if balance.games else ""
    room = card(canvas, "lengths", rect, tr("Battle length"), mean)
    rounds, most = scenario.rounds, max(balance.lengths.values(), default=1)
    base, width = room.bottom - 18, room.width / rounds
    canvas.rule(room.left, base, room.width)
    for index in range(rounds):
        count = balance.lengths.get(index + 1, 0)
        column = FRect(room.left + width * index, room.top, width, base - room.top)
        tall = max(2, (column.height - 18) * count / most) if count else 0
        place = FRect(0, 0, min(44, width * 0.76), tall).move_to(midbottom=column.midbottom)
        canvas.box(place, mix(RAISED, GOLD, 0.8), radius=3)
        if count and width > 24:
            canvas.text(str(count), (place.centerx, place.top - 9), 12, TEXT, "bold", "center")
        if (index + 1) % (1 + rounds // 16) == 0:
            canvas.text(str(index + 1), (column.centerx, base + 12), 12, DIM, anchor="center")
        tip = trn(
            "{n} battle ended in round {round}", "{n} battles ended in round {round}", count,
            round=index + 1,
        )  # fmt: skip
        canvas.hit(f"length:{index + 1}", column, tip=tip)
