import json
from typing import NamedTuple

import pytest

from tests.play.fixtures import EXAMPLE, data_folder  # noqa: F401
from wartime_sim.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


@pytest.fixture
def wartime(capsys, monkeypatch):
    monkeypatch.setenv("WARTIME_DEBUG", "1")

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        return Ran(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def variant(tmp_path):
    """The example scenario with some text replaced."""

    def write(old, new):
        path = tmp_path / "variant.toml"
        path.write_text(EXAMPLE.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        return path

    return write
