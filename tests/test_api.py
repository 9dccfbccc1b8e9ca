import subprocess
import sys
from typing import get_args

import pytest

import wartime_sim


def loaded_by(statement):
    code = f"import sys; {statement}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_the_promised_names():
    promised = {"Battle", "Refused", "BadFile", "load_scenario", "load_log", "orders", "bots"}
    assert set(wartime_sim.__all__) == promised
    assert promised <= set(dir(wartime_sim))
    with pytest.raises(AttributeError):
        _ = wartime_sim.Session


def test_every_order_is_offered():
    orders = wartime_sim.orders
    assert set(orders.__all__) == {"Order", *(each.__name__ for each in get_args(orders.Order))}


def test_the_api_needs_no_pygame():
    modules = loaded_by("from wartime_sim import *")
    assert "wartime_sim.engine.battle" in modules
    assert "pygame" not in modules


def test_the_model_needs_no_geometry():
    assert not {"numpy", "shapely"} & {*loaded_by("import wartime_sim.model.fold")}
