# PyInstaller's recipe, which tools/build_standalone.py runs.
import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

import wartime_sim

package = Path(wartime_sim.__file__).parent
languages = {"root", "en", *(each.name for each in (package / "bundled/assets/locale").iterdir())}

found = Analysis(
    [str(package / "__main__.py")],
    datas=collect_data_files("wartime_sim") + copy_metadata("wartime-sim"),
    hiddenimports=collect_submodules("wartime_sim"),
    # None is used, and readline would bring the GPL with it.
    excludes=["readline", "tkinter", "setuptools", "pkg_resources", "_distutils_hack"],
    # The LGPL asks that the library can be replaced, so it stays outside the archive.
    module_collection_mode={"pygame": "py"},
)
# Babel knows a thousand locales, in 30 MB.
datas = [
    each
    for each in found.datas
    if Path(each[0]).parent.name != "locale-data"
    or Path(each[0]).suffix != ".dat"
    or Path(each[0]).stem in languages
]
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="wartime",
    # Opened with the mouse it shows no console; in a terminal, its commands still print.
    hide_console="hide-early" if sys.platform == "win32" else None,
)
COLLECT(program, found.binaries, datas, name="wartime-sim")

sources = [source for _, source, kind in found.binaries if kind == "BINARY"]
Path(workpath, "binaries.json").write_text(json.dumps(sources), encoding="utf-8")
