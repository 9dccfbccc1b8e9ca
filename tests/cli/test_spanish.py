import re
import sys

import pytest

from wartime_sim.cli import main
from wartime_sim.cli.app import commands
from wartime_sim.storage.settings import Settings, write_settings
from wartime_sim.text.language import set_language

ENGLISH = re.compile(
    r"\b(usage|options?|arguments?|commands?|args|required|default|the|for|such|missing|value"
    r"|should|must|mean|file|scenario|log|step|side)\b",
    re.IGNORECASE,
)


@pytest.fixture(autouse=True)
def spanish(data_folder):
    write_settings(Settings(language="es"))
    yield
    set_language("en")


def test_all_help_is_in_spanish(wartime):
    names = [each.name or each.callback.__name__ for each in commands().registered_commands]
    for call in ([], *([name] for name in names)):
        ran = wartime(*call, "--help")
        assert ran.status == 0 and ran.out.startswith("Uso: wartime")
        assert not ENGLISH.findall(ran.out), call


@pytest.mark.parametrize(
    ("call", "told"),
    [
        ("pla", "No existe el comando 'pla'. ¿Querías decir 'play', 'replay'?"),
        ("simulate ford --gmes", "No existe la opción: --gmes (Opciones posibles: --games"),
        ("play", "Falta el argumento 'ESCENARIO|REGISTRO'."),
        ("render ford", "Falta la opción '--output' / '-o'."),
        ("play ford mill", "Sobran argumentos (mill)"),
        ("play ford --seed", "La opción '--seed' necesita un valor."),
        ("scenarios --json=1", "La opción '--json' no admite un valor."),
        ("play ford --seed x", "Valor no válido para '--seed': debe ser un número entero."),
        ("simulate ford --games 0", "debe ser 1 o más."),
        ("simulate ford --jobs 999", "debe ser 256 o menos."),
    ],
)
def test_a_wrong_call_is_answered_in_spanish(wartime, call, told):
    ran = wartime(*call.split())
    assert (ran.status, ran.out) == (2, "")
    assert told in ran.err and not ENGLISH.findall(ran.err)


def test_the_systems_reason_is_in_spanish(wartime, tmp_path):
    (tmp_path / "archivo").touch()
    ran = wartime("simulate", "ford", "--logs", tmp_path / "archivo")
    assert ran.status == 1 and "El archivo ya existe" in ran.err


def test_it_runs_without_a_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit) as stopped:
        main(["play"])
    assert stopped.value.code == 2 and not sys.stderr.isatty()
    sys.stdout.close()
    sys.stderr.close()
