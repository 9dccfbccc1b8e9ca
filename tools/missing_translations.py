"""Compare the templates in the source with the Spanish catalogues.

Usage: python tools/missing_translations.py

Templates without Spanish are printed as entries to paste into a .po file and fill in. Other
faults are printed as comments. The exit status is 1 if anything was printed.
"""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from wartime_sim.text.language import CATALOGUES, forms_of

SOURCE = Path(__file__).resolve().parent.parent / "wartime_sim"
KEYWORDS = {"tr": (1,), "trn": (1, 2), "phrase": (1,), "Refused": (2,)}

Forms = tuple[str, ...]


def faults(source: Path = SOURCE, catalogues: Path = CATALOGUES / "es") -> list[str]:
    templates = _templates(source)
    found = []
    translated = set()
    first_seen: dict[str, tuple[str, Forms]] = {}
    for file, english, spanish in _entries(catalogues):
        if english not in templates:
            found.append(f"# {file}: stale: {_quoted(english[0])}")
        if not all(spanish):
            continue
        translated.add(english)
        if not _same_placeholders(english, spanish):
            found.append(f"# {file}: placeholders differ: {_quoted(english[0])}")
        other_file, other = first_seen.setdefault(english[0], (file, spanish))
        if other != spanish:
            found.append(
                f"# {file}: disagrees with {other_file}: {_quoted(english[0])} "
                f"is {_quoted(spanish[0])} here and {_quoted(other[0])} there"
            )
    missing = [_blank(forms, file) for forms, file in templates.items() if forms not in translated]
    return found + missing


def _templates(source: Path) -> dict[Forms, str]:
    """Each template, with the first file that uses it."""
    templates: dict[Forms, str] = {}
    for path in sorted(source.rglob("*.py")):
        for _, message, _, _ in extract_from_file("python", path, KEYWORDS):
            templates.setdefault(forms_of(message), path.relative_to(source.parent).as_posix())
    return templates


def _entries(catalogues: Path) -> Iterator[tuple[str, Forms, Forms]]:
    for path in sorted(catalogues.glob("*.po")):
        # One entry at a time, because Babel merges a file's duplicates without a word.
        for entry in re.split(r"(?m)^(?=msgid )", path.read_text(encoding="utf-8-sig")):
            for message in read_po(io.StringIO(entry)):
                if message.id:
                    yield path.name, forms_of(message.id), forms_of(message.string)


def _same_placeholders(english: Forms, spanish: Forms) -> bool:
    try:
        ours, theirs = ([_placeholders(form) for form in forms] for forms in (english, spanish))
    except ValueError:  # a brace without its pair
        return False
    if len(ours) > 1:  # a singular may spell its number out
        ours[0].discard("n")
        theirs[0].discard("n")
    return ours == theirs


def _placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def _blank(forms: Forms, file: str) -> str:
    entry = f"#: {file}\nmsgid {_quoted(forms[0])}\n"
    if len(forms) == 1:
        return entry + 'msgstr ""\n'
    return entry + f'msgid_plural {_quoted(forms[1])}\nmsgstr[0] ""\nmsgstr[1] ""\n'


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


if __name__ == "__main__":
    report = faults()
    sys.stdout.buffer.write("".join(f"{fault}\n" for fault in report).encode())
    sys.exit(1 if report else 0)
