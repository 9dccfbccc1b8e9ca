"""The settings dialog. Each change takes effect and is saved at once."""

from functools import partial

from pygame import FRect

from wartime_sim.text.language import LANGUAGES, language, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog


class SettingsDialog(Dialog):
    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, tr("Settings"), 460, 232)
        settings, change = self.shell.settings, self.shell.change
        widgets.section(canvas, tr("Language"), (room.left, room.top + 8))
        widgets.choice(
            canvas, "language", FRect(room.left, room.top + 22, room.width, 36),
            list(LANGUAGES.items()), language(), lambda code: change(language=code),
        )  # fmt: skip
        widgets.section(canvas, tr("Animation"), (room.left, room.top + 86))
        speeds = [(0.5, tr("Slow")), (1.0, tr("Normal")), (2.5, tr("Fast")), (0.0, tr("None"))]
        widgets.choice(
            canvas, "speed", FRect(room.left, room.top + 100, room.width, 36), speeds,
            settings.animation_speed, lambda speed: change(animation_speed=speed),
        )  # fmt: skip
        switches = (
            ("warn_before_risk", tr("Confirm moves that risk a roll or a reaction")),
            ("dock_odds", tr("Keep the odds card in a corner")),
        )
        for row, (name, label) in enumerate(switches):
            on = getattr(settings, name)
            place = FRect(room.left, room.top + 160 + 36 * row, room.width, 30)
            widgets.switch(canvas, name, place, label, on, partial(change, **{name: not on}))
