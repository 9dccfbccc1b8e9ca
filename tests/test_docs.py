"""The README and the manual: their examples run, and their links lead somewhere."""

import doctest
import re

import pytest

from tests.play.fixtures import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("assets/rulebook/*/*.md")]


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_the_python_example_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert result.attempted > 5
    assert result.failed == 0


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for path, heading in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (heading and heading not in anchors(target)):
                broken.append((page.name, path, heading))
    assert len(PAGES) > 20
    assert not broken
