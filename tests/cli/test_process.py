"""The program as a shell sees it."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.play.fixtures import EXAMPLE


def run(*arguments, encoding="utf-8"):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    environment.pop("PYGAME_HIDE_SUPPORT_PROMPT", None)
    command = [sys.executable, "-m", "wartime_sim", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding=encoding)


def test_version():
    assert re.fullmatch(r"wartime \d+\.\d+\.\d+\n", run("--version").stdout)


def test_rendering_prints_nothing(tmp_path):
    ran = run("render", EXAMPLE, "-o", tmp_path / "Muñoz 戦.png")
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "", "")
    assert (tmp_path / "Muñoz 戦.png").stat().st_size > 10_000


@pytest.mark.parametrize(
    ("encoding", "shown"), [("ascii", r"Inigo \u6226"), ("cp1252", r"Íñigo \u6226")]
)
def test_a_console_that_is_not_utf_8(variant, encoding, shown):
    path = variant('kind = "wall"', 'kind = "wall"\nname = "Íñigo 戦"')
    assert f"Cover 2, from {shown}" in run("sight", path, "ana", "bruno", encoding=encoding).stdout
    path = variant("low-wall", "muro-ñ")
    ran = run("sight", path, "ana", "bruno", "--json", encoding=encoding)
    assert json.loads(ran.stdout)["crossed"] == ["muro-ñ"]


def test_control_codes_do_not_reach_the_terminal(wartime):
    assert "\x1b" not in wartime("check", "\x1b[2J.toml").err
    assert "\x1b" not in wartime("render", EXAMPLE, "-o", "\x1b[2J/a.png").err
