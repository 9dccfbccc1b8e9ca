import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.cli.test_window_commands import window  # noqa: F401
from tests.play.fixtures import EXAMPLE
from tests.play.logs import saved_duel

QUICK = ("simulate", EXAMPLE, "--bots", "rusher,random", "--seed", 1, "--jobs", 1)


def test_json_and_logs_that_verify(wartime, tmp_path):
    told = wartime(*QUICK, "--games", 2, "--json", "--logs", tmp_path / "new" / "logs").json
    assert told["games"] == 2 == sum(told["wins"].values()) + told["draws"]
    assert told["bots"] == {"blue": "rusher", "orange": "random"}
    logs = sorted((tmp_path / "new" / "logs").glob("*.wartime"))
    assert [each["log"] for each in told["battles"]] == list(map(str, logs))
    assert wartime("check", *logs).status == 0
    assert wartime("report", logs[1], "--json").json["winner"] == told["battles"][1]["winner"]


def test_in_words(wartime):
    ran = wartime(*QUICK, "--games", 1)
    assert (ran.status, ran.err) == (0, "")
    assert all(each in ran.out for each in ("1 battle, seed 1", "21–100%", "0–79%", "Survival"))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("--bots", "rusher,oracle"), 2, "no bot “oracle”"),
        (("--bots", "rusher,rusher,rusher"), 2, "blue, orange"),
        (("--games", 0), 2, "--games"),
        (("--jobs", 0), 2, "--jobs"),
        (("--logs", EXAMPLE), 1, "cannot be written"),
    ],
)
def test_wrong_calls(wartime, arguments, status, words):
    ran = wartime("simulate", EXAMPLE, *arguments)
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err


@pytest.mark.skipif(os.name == "nt", reason="it signals a process group")
def test_ctrl_c_gives_the_results_so_far(tmp_path):
    arguments = (*QUICK, "--games", 9999, "--json", "--logs", tmp_path / "logs")
    with subprocess.Popen(
        [sys.executable, "-m", "wartime_sim", *map(str, arguments)],
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True,
    ) as process:  # fmt: skip
        while process.poll() is None and not any(tmp_path.glob("logs/*.wartime")):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    played = json.loads(out)["games"]
    assert (process.returncode, err) == (130, f"Stopped after {played} of 9999 battles.\n")
    assert 0 < played == len(list(tmp_path.glob("logs/*.wartime")))


def test_play_seats_bots_in_a_new_battle_and_a_saved_one(wartime, window):  # noqa: F811
    path = saved_duel().log_path
    wartime("play", EXAMPLE, "--bot", "Blue", "--bot", "ORANGE=Random")
    wartime("play", path, "--bot", "orange")
    wartime("play", path)
    assert [each.bots for each in window.opened] == [
        {"blue": "tactician", "orange": "random"}, {"orange": "tactician"}, {"orange": "tactician"},
    ]  # fmt: skip
    wrong = wartime("play", EXAMPLE, "--bot", "pink")
    assert wrong.status == 2
    assert "blue, orange" in wrong.err
