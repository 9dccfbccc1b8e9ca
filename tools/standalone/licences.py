"""Collect the licences of all that a stand-alone folder holds. It runs in the build's environment.

Usage: python licences.py FOLDER BINARIES.json
"""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LICENCE = re.compile(r"(licen[sc]e|copying|notice|lgpl)", re.IGNORECASE)
PREAMBLE = """\
This folder holds the licence of everything that comes with Wartime Sim. See also ../NOTICE.md.

Some libraries are under the GNU LGPL: pygame-ce, GEOS (inside Shapely) and, where present,
FluidSynth, libsndfile, mpg123 and alsa-lib (inside pygame-ce) and libquadmath (inside NumPy).
They are unchanged, and are separate files in ../_internal, which you may replace with your own
builds. Their source is at:

  pygame-ce    https://github.com/pygame-community/pygame-ce
  GEOS         https://libgeos.org
  FluidSynth   https://github.com/FluidSynth/fluidsynth
  libsndfile   https://github.com/libsndfile/libsndfile
  mpg123       https://www.mpg123.de
  alsa-lib     https://www.alsa-project.org
  libquadmath  https://gcc.gnu.org

"""


def collect(folder: Path, binaries: list[Path]) -> None:
    licences = folder / "licences"
    for name in ("LICENSE", "NOTICE.md"):
        _copy(ROOT / name, folder / name)
    _copy(ROOT / "assets/fonts/OFL.txt", licences / "Inter/OFL.txt")
    _copy(HERE / "pygame-ce-libraries.txt", licences / "pygame-ce/libraries.txt")
    _copy(_pythons_licence(), licences / "Python/LICENSE.txt")
    listed = [f"Python {platform.python_version()}", "Inter (the typeface)"]
    # PyInstaller's loader is the start of the program's own file.
    for name in sorted(_needed_by("wartime-sim") | {"pyinstaller"}):
        listed.append(_of_package(metadata.distribution(name), licences / name))
    ours = (Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve())
    for library in sorted(binaries):
        if not any(map(library.resolve().is_relative_to, ours)):
            listed.append(_of_system(library, licences / "system"))
    (licences / "README.txt").write_text(PREAMBLE + "\n".join(listed) + "\n", encoding="utf-8")


def _needed_by(name: str) -> set[str]:
    wanted = map(Requirement, metadata.requires(name) or ())
    names = {e.name.lower() for e in wanted if not e.marker or e.marker.evaluate({"extra": ""})}
    return names.union(*map(_needed_by, names))


def _of_package(package: metadata.Distribution, target: Path) -> str:
    files = [
        each
        for each in package.files or ()
        if LICENCE.match(each.name) and each.suffix not in (".py", ".pyc")
    ]
    if not files:
        sys.exit(f"{package.name} has no licence file. Add one before passing the folder on.")
    for each in files:
        parts = [part for part in each.parts[1:] if part != "licenses"] or [each.name]
        _copy(Path(each.locate()), target.joinpath(*parts))
    return f"{package.name} {package.version}, from https://pypi.org/project/{package.name}/"


def _pythons_licence() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(file for place in places if (file := place / "LICENSE.txt").is_file())


def _of_system(library: Path, target: Path) -> str:
    """Only Debian's family of systems can say where a library's licence is."""
    if shutil.which("dpkg-query"):
        asked = ["dpkg-query", "--search", f"*/{library.name}"]
        package = subprocess.run(asked, capture_output=True, text=True).stdout.split(":")[0]
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.is_file():
            _copy(notice, target / f"{package}.txt")
            cited = re.findall(rb"/usr/share/common-licenses/[\w.-]*\w", notice.read_bytes())
            for text in filter(Path.is_file, (Path(each.decode()) for each in cited)):
                _copy(text, target / text.name)
            return f"{library.name}, from the system's package {package}"
    print(f"No licence was found for {library}. Add it to {target}.", file=sys.stderr)
    return f"{library.name}, from the system"


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


if __name__ == "__main__":
    collect(Path(sys.argv[1]), list(map(Path, json.loads(Path(sys.argv[2]).read_bytes()))))
