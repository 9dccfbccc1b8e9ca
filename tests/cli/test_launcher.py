"""run.py, with venv and pip stood in for."""

import ast
import importlib.util
import shutil

import pytest

from tests.play.fixtures import ROOT


@pytest.fixture
def launcher(tmp_path):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("launcher", tmp_path / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    done, run.online = [], True

    def succeeds(command):
        if "venv" in command:
            run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            run.PYTHON.touch()
        done.append("venv" if "venv" in command else f"install {command[-1]}")
        return "venv" in command or run.online

    def launch(*arguments):
        done.clear()
        run.main(list(arguments))
        return done

    run.succeeds, run.environment_works, run.launch = succeeds, run.PYTHON.exists, launch
    run.hand_over = lambda command, folder: done.append(" ".join(command))
    return run


def test_it_installs_only_when_it_must(launcher, capsys):
    assert launcher.launch() == ["venv", "install .", "wartime_sim"]
    assert launcher.launch("check", "ford") == ["wartime_sim check ford"]
    assert launcher.launch("test", "-q") == ["install .[test]", "pytest -q"]
    assert launcher.launch("test") == ["pytest -n auto"]
    (launcher.ROOT / "pyproject.toml").write_text("# changed", encoding="utf-8")
    assert launcher.launch() == ["install .", "wartime_sim"]
    launcher.PYTHON.unlink()
    assert launcher.launch() == ["venv", "install .", "wartime_sim"]
    assert capsys.readouterr().out == ""


def test_a_half_made_environment_is_made_again(launcher):
    launcher.online = False
    with pytest.raises(SystemExit, match="installation failed"):
        launcher.launch()
    launcher.online = True
    assert launcher.launch() == ["venv", "install .", "wartime_sim"]


def test_an_environment_made_by_hand_is_not_cleared(launcher):
    launcher.succeeds(["venv"])
    assert launcher.launch() == ["install .", "wartime_sim"]


def test_a_python_without_ensurepip_is_told_what_to_install(launcher, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != "ensurepip")
    with pytest.raises(SystemExit, match="python3-venv"):
        launcher.launch()


def test_old_pythons_can_read_it():
    tree = ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 7))
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))
