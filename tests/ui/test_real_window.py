import os
import shutil

import pytest

from tests.ui.real_window import RealHands, virtual_screen
from wartime_sim import load_scenario, orders
from wartime_sim.play.session import Session

CAN_RUN = shutil.which("Xvfb") and shutil.which("xdotool")


@pytest.mark.window
@pytest.mark.skipif(
    not (CAN_RUN or os.environ.get("WARTIME_REQUIRE_WINDOW")), reason="needs Xvfb and xdotool"
)
def test_an_activation_is_played_with_a_real_mouse_and_keys(tmp_path):
    scenario = "tests/samples/across-the-wall.toml"
    twin = Session.start(load_scenario(scenario), seed=3)
    with virtual_screen((1280, 720)) as display:
        hands = RealHands(display, tmp_path / "real", ["play", scenario, "--seed", "3"], twin)
        try:
            first = hands.controls.acting
            target = "bruno" if first.id == "ana" else "ana"
            hands.click((first.at[0], first.at[1] + 5))
            hands.key("return")  # the warning that the enemy may react
            hands.click("decline")
            hands.click(target)
            hands.key("space")
            steps = hands.saved_steps()
        finally:
            hands.close()
    given = [type(step.order) for step in steps[1:]]
    assert [kind for kind in given if kind is not orders.Decline] == [
        orders.Move,
        orders.Attack,
        orders.EndActivation,
    ]
    assert steps == list(twin.battle.steps)
