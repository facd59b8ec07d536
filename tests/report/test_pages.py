import html
import os
import re
import shutil
import subprocess
import sys

import pytest

MARKUP = "<script>document.title='run'</script><img src=x>"


@pytest.fixture
def browse(tmp_path):
    """The page's DOM after its script has run."""
    if not (browser := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync" + " --no-sandbox" * (
        hasattr(os, "geteuid") and os.geteuid() == 0
    )

    def dump(name, fragment=""):
        command = [browser, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
        return subprocess.run(
            [*command, (tmp_path / name).as_uri() + fragment], capture_output=True, text=True, timeout=90
        ).stdout

    return dump


@pytest.mark.parametrize("arguments", [("rank", "violin", "cello"), ("polarity", "good")])
def test_rankings_are_self_contained_and_draw_paths(cli, tmp_path, arguments):
    assert cli(*arguments, "--report", "page.html").status == 0
    page = (tmp_path / "page.html").read_text()
    assert '<span class="step seed">' in page
    assert not re.search(r"(src|href)=|url\(|@import", page)


def test_search_filters_rows(cli, browse):
    cli("rank", "violin", "cello", "--top", "30", "--report", "page.html")
    rows = re.findall(
        r'<details class="row" data-text="[^"]*"([^>]*)>\s*<summary(.*?)</summary>',
        browse("page.html", "#search=stradivari"),
        re.DOTALL,
    )
    assert len(rows) == 30
    assert {("hidden" in attributes, "stradivari" in text.lower()) for attributes, text in rows} == {
        (True, False),
        (False, True),
    }


@pytest.mark.parametrize("command", ["check", "novelty"])
def test_users_text_stays_text(cli, write, browse, command):
    """Only as code is markup part of a document's text."""
    write("known.txt", f"The dog `{MARKUP}` barked.")
    write("new.txt", f"The dog `{MARKUP}` barked.\nPenguins swim.")
    cli(command, *["-i"] * (command == "check"), "new.txt", "--corpus", "known.txt", "--report", "page.html")
    page = browse("page.html")
    assert "&lt;img src=x&gt;" in page
    assert "<title>run" not in page
    assert ("<mark>Penguins swim.</mark>" in page) == (command == "novelty")


@pytest.mark.parametrize("more", [["--words"], ["--words", "--against", "calm"], ["--corpus", "own.txt"], []])
def test_a_page_has_the_rows_that_were_printed(cli, write, tmp_path, more):
    write("own.txt", "Her trepidation and dread grew.")
    rows = cli("rank", "fear", "worry", *more, "--format", "jsonl", "--report", "page.html").rows
    shown = re.findall('<span class="name"><b>(.*?)</b>', html.unescape((tmp_path / "page.html").read_text()))
    assert shown == [row.get("word") or row["name"] for row in rows] != []


@pytest.mark.parametrize("arguments", [["rank", "fear", "--top", "900"], ["check", "It is.", "--context", "It is."]])
def test_a_closed_pipe_still_gets_its_page(tmp_path, arguments):
    command = [sys.executable, "-m", "sensewalk", *arguments, "--report", tmp_path / "page.html"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert "</html>" in (tmp_path / "page.html").read_text()


def test_claims_have_ids_and_marks_and_are_filtered_by_verdict(cli, write, browse):
    write("sales.txt", "Sales rose by 15% in March. The shop is open.")
    write("claims.csv", "id,claim\nq7,Sales rose by 5% in March.\nq8,The shop is open.\n")
    cli("check", "-i", "claims.csv", "--corpus", "sales.txt", "--report", "page.html")
    page = browse("page.html", "#verdict=supported")
    assert re.findall(r'data-verdict="(\w+)" data-text="(q\d)[^"]*"( hidden)?', page) == [
        ("conflict", "q7", " hidden"),
        ("supported", "q8", ""),
    ]
    assert re.findall("<mark>(.*?)</mark>", page) == ["5%", "15%"]
