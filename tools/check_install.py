"""Install the program afresh, away from this checkout, and see that it plays.

Usage: python tools/check_install.py [--git | --program FILE] [--window]

By default it builds a wheel and installs that. With --git it installs the last commit from this
repository's URL, and with --program it tries a stand-alone build. The battle is played unseen,
unless --window puts it on the display.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 180  # seconds
STEPS = 6  # the opening, and then orders that only a bot's process can have given
DUEL = """\
format = 1
name = "Duel"
rounds = 1
catalogues = ["modern"]
table = { size_cm = [30, 20] }
sides = [{ id = "blue", name = "Blue" }, { id = "orange", name = "Orange" }]
miniatures = [
    { id = "ana", side = "blue", profile = "rifleman", at = [5, 10], facing = 0 },
    { id = "bea", side = "orange", profile = "rifleman", at = [25, 10], facing = 180 },
]
"""


def install(work: Path, from_git: bool) -> Path:
    def pip(*arguments: str | Path) -> None:
        command = [sys.executable, "-m", "pip", "--quiet", *arguments]
        if subprocess.run(command, cwd=work, env=_apart()).returncode:
            sys.exit("FAILED: the installation")

    source: str | Path = f"git+{ROOT.as_uri()}"
    if not from_git:
        pip("wheel", "--no-deps", "--wheel-dir", work, ROOT)
        source = next(work.glob("*.whl"))
    venv.create(work / "venv", symlinks=os.name != "nt")
    scripts, suffix = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")
    python = work / "venv" / scripts / f"python{suffix}"
    pip("--python", python, "install", "--no-compile", source)
    return python.with_name(f"wartime{suffix}")


def _apart() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


class Player:
    """Someone whose system is in Spanish, and whose folder has an awkward name."""

    def __init__(self, program: Path, work: Path, window: bool) -> None:
        self.program, self.home = program, work / "Íñigo Muñoz 戦"
        self.home.mkdir()
        self.environment = _apart() | {
            "WARTIME_HOME": str(self.home), "WARTIME_DEBUG": "1", "LANGUAGE": "es",
            "SDL_AUDIODRIVER": "dummy", **({} if window else {"SDL_VIDEODRIVER": "dummy"}),
        }  # fmt: skip

    def run(self, *arguments: str | Path) -> bytes:
        ran = subprocess.run(
            [self.program, *arguments], cwd=self.home, env=self.environment,
            stdout=subprocess.PIPE, timeout=PATIENCE,
        )  # fmt: skip
        if ran.returncode:
            sys.exit(f"FAILED: wartime {arguments[0]} ended with status {ran.returncode}")
        return ran.stdout

    def watch_bots(self, scenario: str) -> Path | None:
        """The log, once it is long enough. None if the window closes or nothing happens."""
        command = [self.program, "play", scenario, "--seed=1", "--bot=blue", "--bot=orange=rusher"]
        deadline = time.monotonic() + PATIENCE
        with subprocess.Popen(command, cwd=self.home, env=self.environment) as window:
            try:
                while window.poll() is None and time.monotonic() < deadline:
                    for log in self.home.glob("battles/*.wartime"):
                        if log.read_bytes().count(b'"step":') >= STEPS:
                            return log
                    time.sleep(0.2)
            finally:
                window.terminate()
        return None


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def check(player: Player) -> None:
    listed = {each["id"] for each in json.loads(player.run("scenarios", "--json"))}
    expect("every scenario is there", listed == {e.stem for e in ROOT.glob("scenarios/*.toml")})
    expect("it speaks Spanish", player.run("--help").startswith(b"Uso: wartime"))
    expect("the window opens, and bots play a bundled scenario in it", player.watch_bots("ford"))
    (player.home / "duel.toml").write_text(DUEL, encoding="utf-8")
    told = json.loads(player.run("simulate", "duel.toml", "--games=2", "--logs=.", "--json"))
    expect("simulate plays its battles", sum(told["wins"].values()) + told["draws"] == 2)
    player.run("report", "battle-1.wartime", "--html", "report.html")
    page = (player.home / "report.html").read_text(encoding="utf-8")
    expect("a report is drawn, in Spanish", "data:image/" in page and 'lang="es"' in page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--git", action="store_true", help="install from this repository's URL")
    source.add_argument("--program", type=Path, help="try this program, and install nothing")
    parser.add_argument("--window", action="store_true", help="open the window on the display")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wartime-check-", ignore_cleanup_errors=True) as work:
        program = asked.program.resolve() if asked.program else install(Path(work), asked.git)
        check(Player(program, Path(work), asked.window))


if __name__ == "__main__":
    main()
