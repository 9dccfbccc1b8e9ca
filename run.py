#!/usr/bin/env python3
"""Run Wartime Sim from this folder, installing it into .venv when that is needed.

python3 run.py                      open the game
python3 run.py test [ARGUMENT...]   run the tests, with any arguments for pytest
python3 run.py ARGUMENT...          the same as: wartime ARGUMENT...
"""

import sys

# Old Pythons must get as far as this message, so the file keeps to syntax that they can read.
if sys.version_info < (3, 11):
    sys.exit("Wartime Sim needs Python 3.11 or later, and this is %d.%d." % sys.version_info[:2])

import hashlib
import importlib.util
import locale
import os
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "wartime-installed"  # says what was installed, once that has succeeded
UNFINISHED = "unfinished"


def main(arguments):
    testing = arguments[:1] == ["test"]
    try:
        prepare(testing)
        if testing:
            return hand_over(["pytest"] + (for_pytest(arguments[1:]) or ["-n", "auto"]), ROOT)
        return hand_over(["wartime_sim"] + arguments, None)
    except OSError as error:
        return "Wartime Sim cannot be set up in %s: %s" % (VENV, error)
    except KeyboardInterrupt:
        return 130


def prepare(testing):
    # The folder counts too, as an install that is moved still points to the old place.
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = STAMP.read_text(encoding="ascii", errors="replace").split() if STAMP.is_file() else []
    if stamp[:1] == [project] and PYTHON.exists() and ("test" in stamp or not testing):
        return
    # A sound environment is brought up to date, and keeps whatever else its owner put there.
    if UNFINISHED in stamp or not environment_works():
        make_environment()
    progress(
        "Installing Wartime Sim and its libraries. This takes a minute, once.",
        "Instalando Wartime Sim y sus bibliotecas. Tarda un minuto, solo esta vez.",
    )
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if not succeeds([PYTHON] + pip + [".[test]" if testing else "."]):
        sys.exit("The installation failed, as told above. Check the network and run this again.")
    STAMP.write_text(project + (" test" if testing else ""), encoding="ascii")


def environment_works():
    probe = "import sys, pip; sys.exit(sys.version_info < (3, 11))"
    try:
        return subprocess.run([PYTHON, "-I", "-c", probe], capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment():
    if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
        sys.exit(
            "This Python lacks its venv or ensurepip module. On Debian or Ubuntu, "
            "run: sudo apt install python3-venv"
        )
    if Path(sys.prefix).resolve() == VENV.resolve():
        return  # it cannot be cleared while it is running us; installing brings it up to date
    progress(
        "Making a Python environment in %s" % VENV, "Creando un entorno de Python en %s" % VENV
    )
    if not succeeds([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("The environment could not be made, as told above.")
    STAMP.write_text(UNFINISHED, encoding="ascii")


def for_pytest(arguments):
    """The tests run in the project's folder, so paths from elsewhere are spelt out in full."""
    spelt = []
    for argument in arguments:
        path, mark, test = argument.partition("::")
        is_path = path.endswith(".py") or "/" in path or os.sep in path
        found = is_path and os.path.exists(path)
        spelt.append(os.path.abspath(path) + mark + test if found else argument)
    return spelt


def hand_over(module_and_arguments, folder):
    # -P keeps files in the current folder from standing in for libraries.
    command = [str(PYTHON), "-P", "-m"] + module_and_arguments
    if folder:
        os.chdir(folder)
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the program itself answers Ctrl+C
    return subprocess.call(command)


def succeeds(command):
    """Standard output is left for the command that was asked for."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def speaks_spanish():
    """The catalogues cannot be read before the program is installed."""
    chosen = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    language = next(filter(None, chosen), None) or locale.getlocale()[0] or ""
    return language.lower().startswith(("es", "spanish"))


def progress(english, spanish):
    sys.stderr.write((spanish if speaks_spanish() else english) + "\n")
    sys.stderr.flush()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
