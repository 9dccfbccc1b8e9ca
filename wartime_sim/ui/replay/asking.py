"""The mouse on a replay's table: who sees what, and at what odds, at the moment shown."""

import time

from wartime_sim.engine.forecast import TRIALS
from wartime_sim.model import orders
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import actions, sight
from wartime_sim.rules.basics import fighter_of
from wartime_sim.rules.traits import hidden
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.appraisal import describe_plan
from wartime_sim.ui.battle.deed_names import deed_name
from wartime_sim.ui.battle.gestures import Gestures
from wartime_sim.ui.battle.intent import Intent, Note
from wartime_sim.ui.replay.playback import Playback

_SAMPLING_SECONDS = 0.03


class Asking(Gestures):
    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback = playback
        self._asked: tuple[Table, object, Intent | None] | None = None

    def intent(self) -> Intent | None:
        playback = self._playback
        if not (playback.still and self._on_table) or playback.mode == "measure":
            return None
        under = playback.miniature_at(self._point)
        key = (playback.inspected, playback.weapon, playback.sighting, under or self._point)
        if self._asked is None or self._asked[0] is not playback.table or self._asked[1] != key:
            self._asked = (playback.table, key, self._answer(under))
        return self._asked[2]

    def _click(self, intent: Intent | None, press: object) -> None:
        if under := self._playback.miniature_at(self._point):
            self._playback.inspect(under.id)

    def _answer(self, under: Miniature | None) -> Intent | None:
        playback = self._playback
        table, asker = playback.table, playback.agent
        if asker and playback.sighting and under is not asker:
            return _sight(table, asker, under, self._point)
        if under is None:
            return None
        if asker and under.has_base and under.team != asker.team:
            return self._odds(asker, under)
        notes: list[Note] = [(tr("Click to see its card."), "dim")]
        return Intent(terms.unit_name(under.id, table), about=under.id, notes=notes)

    def _odds(self, asker: Miniature, target: Miniature) -> Intent:
        """Of the first attack that the rules allow, whoever's turn it is and whatever its ENE."""
        playback, table = self._playback, self._playback.table
        unit, about = fighter_of(table, asker), fighter_of(table, target)
        intent = Intent("", unit, about=about, aim=table.centre(about))
        held = [*playback.weapons("shoot"), *playback.weapons("fight")[:1]]
        held = [playback.weapon] if playback.weapon else held
        tries: list[orders.Action] = [orders.Attack(unit, about, each.id) for each in held]
        # For one with a gun, why it cannot fire says more than a charge across the table.
        tries += [orders.Charge(unit, about, each.id) for each in held[:1] if not each.ranged]
        for order in tries:
            try:
                plan = actions.plan_action(table, order)
            except Refused as refused:
                intent.refusal = intent.refusal or refused
                continue
            intent.refusal, intent.title = None, deed_name(order, table)[0]
            describe_plan(intent, table, plan)
            try:
                actions.require_energy(table, plan)
            except Refused:
                intent.notes.append((tr("It has too little ENE at this moment."), "gold"))
            break
        return intent


def _sight(table: Table, viewer: Miniature, target: Miniature | None, point: Point) -> Intent:
    name = terms.unit_name(viewer.id, table)
    if target:
        sees, lines = sight.sees(table, viewer, target), sight.lines_to(table, viewer, target)
    else:
        sees = sight.sees_point(table, viewer, point)
        lines = sight.lines_to_point(table, viewer, point)
    notes: list[Note] = [
        (tr("{name} sees it.", name=name), "good")
        if sees
        else (tr("{name} does not see it.", name=name), "harm")
    ]
    if target and hidden(table, target):
        notes.append((tr("It is invisible."), "dim"))
    elif lines.sight and not sees:
        notes.append((tr("Outside the field of view"), "dim"))
    return Intent(
        tr("Line of sight"), viewer.id, notes=notes, about=target.id if target else None,
        aim=target.at if target else point, shows_lines=True,
    )  # fmt: skip


def refine_odds(intent: Intent | None) -> bool:
    """Sampled odds settle a slice of each frame at a time. True if they have changed."""
    forecast = intent.forecast if intent else None
    until, sampled = time.monotonic() + _SAMPLING_SECONDS, False
    while forecast and 0 < forecast.trials < TRIALS and time.monotonic() < until:
        forecast.sample()
        sampled = True
    return sampled
