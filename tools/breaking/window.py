"""A monkey that clicks, drags, types, drops files and resizes, on every screen."""

import base64
import importlib
import json
import pkgutil
import random
import shutil
import sys
import tomllib
from pathlib import Path

import pygame

from tests.cli.test_import import ROOM
from tests.engine.whole_book import skirmish
from tests.play.players import deployed, play_at_random
from tests.ui.hands import Hands
from tests.ui.test_forms_cover_the_format import SAMPLE
from tools.breaking.gestures import SIZES, Gestures
from tools.breaking.runs import ROOT, Findings, Tally, main, within
from tools.breaking.sandbox import sandbox
from wartime_sim import ui
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import ON_TABLE, things_in
from wartime_sim.play.loading import load_log, load_scenario
from wartime_sim.play.session import Session
from wartime_sim.storage.battle_log import saved_logs
from wartime_sim.storage.scenario_file import bundled_scenarios
from wartime_sim.text.language import language
from wartime_sim.ui.app import App
from wartime_sim.ui.armies.builder import ArmyBuilder
from wartime_sim.ui.balance.screen import BalanceScreen
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.editor.screen import EditorScreen
from wartime_sim.ui.menus.main_menu import MainMenu
from wartime_sim.ui.menus.opening import open_editor, watch
from wartime_sim.ui.replay.screen import ReplayScreen
from wartime_sim.ui.shell import Screen
from wartime_sim.ui.tutorial.course import course
from wartime_sim.ui.tutorial.screen import open_tutorial

EVENTS = 400  # for each seed
# Seeds take these in turn. A name that is no method of the monkey's is a button of the main menu.
STARTS = (
    "skirmish", "table", "lesson", "replay", "forms", "battle", "army", "referee", "library",
    "quick", "skirmish", "menu", "balance", "table", "new", "lesson", "against_a_bot", "forms",
    "rulebook",
)  # fmt: skip
_SAMPLES = ROOT / "tests" / "samples" / "format-1"
_PATIENCE = 25  # gestures away from where it started


def _stock(documents: Path) -> list[Path]:
    """One file of each kind, and some that are not what they seem."""
    for name in ("story.toml", "groups.wartime", "armies/every-key.toml", "armies/profiles.csv"):
        shutil.copy(_SAMPLES / name, documents)
    (documents / "torre.dd2vtt").write_text(json.dumps(ROOM))
    (documents / "suelo.png").write_bytes(base64.b64decode(ROOM["image"]))
    for suffix in (".toml", ".wartime", ".csv", ".uvtt", ".png"):
        (documents / f"roto{suffix}").write_bytes(b"\x89[[{")
    return [*sorted(documents.iterdir()), documents / "gone.toml"]


class Monkey:
    """It calls `App.frame`, and not the frame that the crash guard watches over."""

    def __init__(self, seed: int, documents: Path, reached: Tally) -> None:
        self.seed, self.luck, self.reached = seed, random.Random(seed), reached
        speed, self.files = self.luck.choice((0.0, 0.0, 1.0)), _stock(documents)
        self.hands = Hands(None, SIZES[0], animation_speed=speed, language=language())
        self.gestures = Gestures(self.hands, self.luck, self.files)
        self.sessions: dict[Session, None] = {}
        self.documents: dict[Document, None] = {}

    def fidget(self, start: str, events: int) -> None:
        hands, away, home, held_up = self.hands, _PATIENCE, Screen, 0
        while events > 0:
            if away >= _PATIENCE or not hands.shell.screens:
                away, home = 0, self._begin(start)
            held_up = held_up + 1 if hands.screen.floats and type(hands.screen) is not home else 0
            stuck = self.luck.random() < (held_up - 8) / 20
            gesture = self.gestures.struck("escape") if stuck else self.gestures.next()
            events -= len(gesture)
            self.reached["events", type(hands.screen).__name__] += len(gesture)
            hands.app.frame(gesture, self.luck.choice((0.02, 0.3, 2)), hands.surface)
            self._work_backstage()
            away = 0 if any(isinstance(each, home) for each in hands.shell.screens) else away + 1
            self._look()

    def _work_backstage(self) -> None:
        """What the real window does between frames, and does not always finish in time."""
        backstage = self.hands.shell.backstage
        backstage.take_slice()
        backstage._may_start = self.luck.random() < 0.6
        while backstage._may_start and backstage._jobs:
            backstage._serve_one()

    def _begin(self, start: str) -> type[Screen]:
        hands = self.hands
        self._close()
        hands.app = App(smooth=self.luck.random() < 0.5)
        hands.shell = hands.app.shell
        hands.send()
        if hasattr(self, f"_{start}"):
            getattr(self, f"_{start}")()
        else:
            hands.click(start)
        hands.send()
        self._look()
        return type(
            next(
                e
                for e in reversed(hands.shell.screens)
                if start in ("menu", "rulebook") or not e.floats
            )
        )

    def _close(self) -> None:
        self.hands.shell.come_back()
        self.hands.close()

    def _look(self) -> None:
        for screen in self.hands.shell.screens[-1:]:
            if isinstance(screen, BattleScreen):
                controls = screen.controls
                self.sessions[controls.session] = None
                assert controls.stage.busy or controls.table == controls.session.battle.table
            elif isinstance(screen, ReplayScreen) and not screen.playback.stage.busy:
                assert screen.playback.table == screen.log.table_at(screen.playback.step)
            elif isinstance(screen, EditorScreen | ArmyBuilder):
                doc = screen.doc if isinstance(screen, ArmyBuilder) else screen.bench.doc
                self.documents[doc] = None

    def finish(self) -> None:
        """Every battle is on disk as it was left, and every edit can be saved and undone."""
        self._close()
        # The name of a log that was never written, or was deleted, may go to another battle.
        last = {(e.log_path, e.battle.seed): e.battle.table for e in self.sessions if e._log}
        for path in saved_logs():
            log = load_log(path)
            assert log.damage is None
            assert log.table == last.get((path, log.seed), log.table)
        for doc in self.documents:
            tomllib.loads(doc.text().encode().decode())
            while doc.can_undo:
                doc.undo()
            assert doc.tree == doc._opened

    def _bundled(self) -> str:
        return self.luck.choice(list(bundled_scenarios()))

    def _play(self, session: Session) -> None:
        self.hands.shell.open(BattleScreen(self.hands.shell, session))

    def _small(self) -> Session:
        number = self.luck.randrange(10**6)
        return Session.start(skirmish(number), number, by_file=self.luck.random() < 0.1)

    def _menu(self) -> None:
        """Whatever it offers, but for what has a start of its own."""
        assert isinstance(self.hands.screen, MainMenu)
        others = {"quit", "editor", *STARTS}
        offered = [e for e in self.hands.buttons if e not in others and ":" not in e]
        self.hands.click(self.luck.choice(offered))

    def _lesson(self) -> None:
        open_tutorial(self.hands.shell, self.luck.randrange(len(course())))

    def _skirmish(self) -> None:
        self._play(self._small())

    def _battle(self) -> None:
        scenario = load_scenario(self._bundled())
        start = self.luck.choice((Session.start, deployed, deployed))
        self._play(start(scenario, self.seed))

    def _against_a_bot(self) -> None:
        session = self._small()
        session.seat({session.battle.scenario.sides[0].id: "random"})
        self._play(session)

    def _referee(self) -> None:
        self._skirmish()
        self.hands.send()
        for button in ("read-on", "tool:referee", "agree"):
            if button in self.hands.buttons:
                self.hands.click(button)

    def _saved(self) -> Path:
        while not (session := self._small()).battle.pending:
            pass
        play_at_random(session, self.seed, 20)
        session.close()
        return session.log_path

    def _replay(self) -> None:
        watch(self.hands.shell, self._saved())

    def _library(self) -> None:
        self._saved()
        self.hands.click("load")

    def _table(self) -> None:
        a_map = next(each for each in self.files if each.suffix == ".dd2vtt")
        bundled = bundled_scenarios()[self._bundled()]
        open_editor(self.hands.shell, self.luck.choice((None, bundled, bundled, a_map)))

    def _forms(self) -> None:
        open_editor(self.hands.shell)
        bench = next(e for e in self.hands.shell.screens if isinstance(e, EditorScreen)).bench
        bench.doc.apply(bench.doc.tree | SAMPLE)
        bench.select(*self.luck.sample(things_in(bench.doc.tree, *ON_TABLE), 1 + self.seed % 2))
        self.hands.send()
        if tabs := [each for each in self.hands.buttons if each.startswith("tab:")]:
            self.hands.click(self.luck.choice(tabs))

    def _army(self) -> None:
        self.hands.click("armies")
        armies = [e for e in self.hands.buttons if e.startswith(("bundled:", "new-army"))]
        self.hands.click(self.luck.choice(armies or self.hands.buttons))

    def _balance(self) -> None:
        shell = self.hands.shell
        shell.open(BalanceScreen(shell, skirmish(self.luck.randrange(10**6))))


def monkey(seed: int, folder: Path, reached: Tally, events: int = EVENTS) -> None:
    with sandbox(folder, seed) as documents, within(60):
        one = Monkey(seed, documents, reached)
        try:
            one.fidget(STARTS[seed % len(STARTS)], events)
            one.finish()
        finally:
            pygame.key.set_mods(0)


def glance(path: Path, seed: int) -> None:
    """Drop a file on the window, and if it is a log, watch it to its end."""
    with sandbox(path.parent, seed):
        hands = Hands(None, SIZES[0], animation_speed=seed % 2, language=language())
        hands.drop(path)
        if isinstance(hands.screen, ReplayScreen):
            for key in ("home", *["right"] * 6, "end", "s"):
                hands.key(key)
                hands.send(seconds=0.3)
        hands.close()


def never_reached(found: Findings) -> set[str]:
    """The screens that no other is made from."""
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        importlib.import_module(module.name)

    def leaves(kind: type) -> set[str]:
        below = [e for e in kind.__subclasses__() if e.__module__.startswith("wartime_sim.")]
        return {name for each in below for name in leaves(each)} or {kind.__name__}

    return leaves(Screen) - found.of("events").keys()


if __name__ == "__main__":
    findings = main(monkey, __doc__, 100_000, "events", EVENTS)
    print("Never reached:", ", ".join(sorted(never_reached(findings))) or "nothing")
    sys.exit(bool(findings.seeds))
