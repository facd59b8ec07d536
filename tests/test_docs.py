"""The examples in the README, the docs and the docstrings run, and show what they print."""

import doctest
import importlib
import re
import shlex
import shutil
from pathlib import Path

import pytest

import sensewalk

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def loosely(text):
    """Without layout, and with one decimal: the last digits depend on the processor."""
    return re.sub(r"(\d\.\d)\d+|\de-\d+|─+", lambda match: match[1] or "", text).split()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:console|pycon)")], ids=lambda page: page.name
)
def test_pages(page, cli, tmp_path, monkeypatch):
    from sensewalk.cli import tables

    shutil.copytree(ROOT / "docs" / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(tables, "is_terminal", lambda: True)
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ sensewalk (.*)\n((?:[^$\n].*\n|\n)*)", block, re.MULTILINE):
            status, out, err = cli(*shlex.split(command))
            assert status == 0, err
            assert not shown.strip() or loosely(out) == loosely(shown), command
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner().run(examples).failed


@pytest.mark.parametrize("name", [name for name in sensewalk.__all__ if name[0] != "_"])
def test_docstrings(name):
    assert not doctest.testmod(importlib.import_module(getattr(sensewalk, name).__module__)).failed
