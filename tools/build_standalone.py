"""Build a folder that runs without Python, for the system that this runs on.

Usage: python tools/build_standalone.py [--out DIR]

It works in an environment of its own, so the folder holds only what the program needs.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECIPES = ROOT / "tools" / "standalone"


def build(out: Path, work: Path) -> Path:
    def run(*command: str | Path) -> None:
        apart = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        subprocess.run(command, cwd=work, env=apart, check=True)

    venv.create(work / "venv", symlinks=os.name != "nt")
    python = work / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--quiet", "--no-compile", ROOT, "pyinstaller>=6.10")
    run(
        python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "--distpath", out,
        "--workpath", work / "build", RECIPES / "wartime.spec",
    )  # fmt: skip
    folder = out / "wartime-sim"
    run(python, RECIPES / "licences.py", folder, work / "build" / "wartime" / "binaries.json")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where wartime-sim/ goes")
    out = parser.parse_args().out.resolve()
    with tempfile.TemporaryDirectory(prefix="wartime-build-") as work:
        try:
            print(f"Built {build(out, Path(work))}")
        except subprocess.CalledProcessError:
            sys.exit("The build failed, as told above.")


if __name__ == "__main__":
    main()
