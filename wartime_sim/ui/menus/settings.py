"""The settings dialog. Each change takes effect and is saved at once."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, Rgb
from wartime_sim.text.language import LANGUAGES, language, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas, percent_of
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.file_dialogs import cause

_SCALES = (100, 125, 150, 175, 200)
_VOLUMES = (20, 40, 60, 80, 100)
_WIDTH, _BLOCK, _NOTE, _SWITCH = 580, 76, 22, 34


def _percent(value: int) -> str:
    return tr("{n}%", n=value)


def speeds() -> list[tuple[float, str]]:
    return [(0.5, tr("Slow")), (1.0, tr("Normal")), (2.5, tr("Fast")), (0.0, tr("None"))]


class SettingsDialog(Dialog):
    def draw(self, canvas: Canvas) -> None:
        height = 4 * _BLOCK + 3 * _NOTE + 3 * _SWITCH + 10
        room = self.frame(canvas, tr("Settings"), _WIDTH, height)
        settings, change, top = self.shell.settings, self.shell.change, room.top

        def block(title: str) -> FRect:
            nonlocal top
            widgets.section(canvas, title, (room.left, top + 8))
            top += _BLOCK
            return FRect(room.left, top - _BLOCK + 22, room.width, 36)

        def note(words: str, colour: Rgb = DIM) -> None:
            nonlocal top
            canvas.text(words, (room.left, top - 3), 12, colour, fit=room.width)
            top += _NOTE

        def switch(name: str, label: str, key: str = "") -> None:
            nonlocal top
            on, place = getattr(settings, name), FRect(room.left, top - 10, room.width, 30)
            widgets.switch(canvas, name, place, label, on, partial(change, **{name: not on}), key)
            top += _SWITCH

        widgets.choice(
            canvas, "language", block(tr("Language")), list(LANGUAGES.items()), language(),
            lambda code: change(language=code),
        )  # fmt: skip
        scales = [(0, tr("Automatic")), *((each, _percent(each)) for each in _SCALES)]
        widgets.choice(
            canvas, "scale", block(tr("Interface scale")), scales, settings.scale,
            lambda scale: change(scale=scale),
        )  # fmt: skip
        note(*self._about_scale(percent_of(canvas.scale)))
        switch("full_screen", tr("Full screen"), "F11")
        volumes = [(0, tr("Silent")), *((each, _percent(each)) for each in _VOLUMES)]
        widgets.choice(
            canvas, "volume", block(tr("Volume")), volumes, settings.volume, self._set_volume
        )
        note(*self._about_sound())
        widgets.choice(
            canvas, "speed", block(tr("Animation speed")), speeds(), settings.animation_speed,
            lambda speed: change(animation_speed=speed),
        )  # fmt: skip
        top += 6
        switch("warn_before_risk", tr("Confirm moves that risk a roll or a reaction"))
        switch("dock_odds", tr("Keep the odds card in a corner"))
        top += 14
        if error := self.shell.settings_error:
            words = tr("They hold for now, but could not be saved ({cause}).", cause=cause(error))
            note(words, HARM)
        else:
            note(tr("Each change is saved at once."))

    def _set_volume(self, volume: int) -> None:
        self.shell.change(volume=volume)
        self.shell.speaker.play("dice", volume)

    def _about_scale(self, shown: int) -> tuple[str, Rgb]:
        settings = self.shell.settings
        if not settings.scale:
            return tr("It follows the size of the window, and is now {n}%.", n=shown), DIM
        if shown >= settings.scale:
            return tr("A smaller scale leaves more room for the table."), DIM
        if settings.full_screen:
            return tr("Limited to {n}%, the most that fits on this screen.", n=shown), GOLD
        return tr("Limited to {n}% by this window. Enlarge it, or try full screen.", n=shown), GOLD

    def _about_sound(self) -> tuple[str, Rgb]:
        if self.shell.speaker.missing:
            return tr("No sound device was found."), GOLD
        if self.shell.settings.volume and not self.shell.settings.animation_speed:
            return tr("Sounds go with the animation, which is switched off."), GOLD
        return tr("Dice, shots and blows, in battles and replays."), DIM
