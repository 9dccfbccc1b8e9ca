"""Keeping the card and the camera on what a bot is doing."""

import math

from wartime_sim.model import events as ev
from wartime_sim.model.measures import Point
from wartime_sim.ui.battle.controls import Controls, lead

_MARGIN = 0.2  # of the viewport, kept round the action
_GLIDE = 7  # how fast it closes the gap
_PATIENCE = 0.9  # seconds, after which it leaves the camera to the player


class Following:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._acting: str | None = None
        self._following = False
        self._goal: Point | None = None
        self._left = 0.0

    @property
    def travelling(self) -> bool:
        return self._goal is not None

    def follow(self) -> None:
        """Until what is on the stage has played out."""
        self._following = True

    def update(self, seconds: float) -> bool:
        controls, table = self._controls, self._controls.table
        speed, focus = controls.shell.settings.animation_speed, None
        if table.acting != self._acting:
            self._acting = unit = table.acting
            if unit and table.unit(unit).side in controls.session.bots:
                controls.inspected, focus = lead(table, unit).id, table.centre(unit)
        self._following &= controls.stage.busy
        if focus := (self._following and self._focus()) or focus:
            self._goal, self._left = focus, _PATIENCE
        if self._goal is None:
            return False
        self._left -= seconds * speed
        arrived = self._glide(self._goal, 1 - math.exp(-_GLIDE * seconds * speed) if speed else 1)
        if (arrived and (seconds or not speed)) or self._left < 0:
            self._goal = None
        return True

    def _glide(self, goal: Point, share: float) -> bool:
        """True once it gets no nearer."""
        camera = self._controls.camera
        room, view = camera.viewport.scale_by(1 - 2 * _MARGIN), camera.view
        x, y = view.to_screen(goal)
        across = min(room.right, max(room.left, x)) - x
        down = min(room.bottom, max(room.top, y)) - y
        camera.pan((across * share, down * share))
        return camera.view == view

    def _focus(self) -> Point | None:
        stage, table = self._controls.stage, self._controls.table
        if poses := stage.poses():
            return next(iter(poses.values()))[0]
        for effect in reversed(stage.effects):
            match effect.event:
                case ev.Deployed(at=at):
                    return at
                case ev.ActionBegan(unit=unit, target=target, at=spot):
                    who = target or unit
                    return spot or (table.centre(who) if table.knows(who) else None)
        return None
