import pytest

from tests.ui.hands import Hands
from wartime_sim.storage.file_names import unreserved
from wartime_sim.ui.file_dialogs import SaveAs


@pytest.mark.parametrize(
    ("name", "told"),
    [("¿Quién gana?", "cannot hold"), ("Acto 1: el vado", "cannot hold"), ("Aux", "Windows keeps"),
     ("con.todo", "Windows keeps"), ("Con todo", None), ("Íñigo 戦", None)],
)  # fmt: skip
def test_a_name_that_windows_refuses_is_refused_everywhere(documents, name, told):
    hands, saved = Hands(), []
    dialog = SaveAs(hands.shell, "", documents / f"{name}.toml", saved.append)
    hands.shell.open(dialog)
    hands.key("return")
    assert saved == ([] if told else [documents / f"{name}.toml"])
    assert told is None or told in dialog.trouble


def test_a_suggested_name_is_never_a_devices():
    assert [unreserved(each) for each in ("nul", "com1", "convoy")] == ["_nul", "_com1", "convoy"]


def test_the_names_that_are_taken_are_listed_and_a_click_on_one_saves_nothing(documents):
    (documents / "vado.toml").touch()
    hands, saved = Hands(), []
    hands.shell.open(dialog := SaveAs(hands.shell, "", documents / "otro.toml", saved.append))
    hands.send()
    hands.click("file:vado.toml")
    assert (dialog.entry.text, saved) == ("vado", [])
