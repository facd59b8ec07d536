"""The workbench, in a real browser."""

import csv
import io
import shutil
import zipfile

import pytest
from matplotlib.figure import Figure
from playwright.sync_api import expect, sync_playwright

from sensewalk import LexiconScorer

MARKUP = "<img src=x onerror=alert(1)>"
TEXTS = [
    ("north", f"Their worries and fears grew {MARKUP}"),
    ("south", "Anxiety, dread and panic."),
    ("south", "Fine."),
]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser, server):
    page, faults = browser.new_context().new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text) if "Policy" in message.text else None)
    page.goto(server.address)
    yield page
    assert not faults
    assert not page.locator("img").count()
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.context.close()


def upload(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def start(page, name, language="en"):
    page.locator("#place").wait_for()
    if page.locator("#more").count():
        page.get_by_text("Other dictionaries").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.locator("#place select[name=language]").select_option(language)
    page.get_by_role("button", name="Start a dictionary").click()
    expect(page.get_by_text("Add a category with")).to_be_visible()


def add_category(page, name, seeds):
    page.get_by_label("Category", exact=True).fill(name)
    page.get_by_label("Seeds, with commas").fill(seeds)
    page.get_by_role("button", name="Add category").click()


def saved(page, button, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    download.value.save_as(path)
    return path


def test_deciding_by_keyboard_and_undoing(page, server):
    start(page, MARKUP)
    add_category(page, "fear", "fear, qqqzzz")
    expect(page.get_by_role("alert")).to_contain_text("qqqzzz")
    add_category(page, "fear", "fear, worry")
    current, undo = page.locator(".current b"), page.locator("#undo")
    decided = []
    for key in "ar":
        decided.append(current.inner_text())
        page.keyboard.press(key)
        expect(undo).to_have_text(f"Undo “{decided[-1]}”")
    assert not set(decided) & set(page.locator(".suggestion b").all_inner_texts())
    expect(page.get_by_text("Rejected (1)")).to_be_visible()
    page.keyboard.press("u")
    expect(current).to_have_text(decided[1])
    page.locator(".current summary").click()
    expect(page.locator(".current .path").first).to_be_visible()
    other = page.context.new_page()
    other.goto(server.address)
    expect(other.get_by_text("In the category (3)")).to_be_visible()


def test_correcting_a_seeds_sense(page):
    start(page, "Senses")
    add_category(page, "land", "bank")
    page.locator("#sense-bank").select_option("09213565-n")
    expect(page.locator(".suggestion b").filter(has_text="riverbank")).to_have_count(1)


@pytest.mark.parametrize("format", ["csv", "dic", "xlsx"])
def test_the_pages_counts_are_those_of_the_export(page, tmp_path, format):
    start(page, f"Counts {format}")
    upload(page, "Import a dictionary", "own.csv", b"word,category\nfear,fear\nworry,fear\nanxi*,fear\n")
    csv.writer(table := io.StringIO()).writerows([("region", "text"), *TEXTS])
    upload(page, "Load texts", "texts.csv", table.getvalue().encode())
    page.get_by_label("Only words in my texts").check()
    expect(page.locator(".suggestion").filter(has_text="0 in your texts")).to_have_count(0)
    expect(page.get_by_role("group", name="dread", exact=True)).to_contain_text("Anxiety, dread and panic.")
    page.get_by_label("Accept dread").click()
    page.locator("#choose-format").select_option(format)
    page.locator("#choose-by").select_option("region")
    expect(page.locator("#totals:not(.stale) .total")).to_have_count(2)
    scorer = LexiconScorer(saved(page, "Export", tmp_path / f"saved.{format}"))
    counted = [one.hits for one in scorer.totals([text for _, text in TEXTS], [group for group, _ in TEXTS])]
    assert [int(one.get_attribute("data-hits")) for one in page.locator(".total").all()] == counted == [2, 2]


def test_a_file_chosen_while_the_screen_is_redrawn_is_loaded(page):
    start(page, "Redrawn")
    chooser = page.get_by_label("Load texts").element_handle()
    add_category(page, "fear", "fear")
    expect(page.locator(".current")).to_be_visible()
    assert chooser.evaluate("input => input.isConnected")
    chooser.set_input_files({"name": "own.csv", "mimeType": "text/csv", "buffer": b"text\nI am afraid.\n"})
    expect(page.get_by_text("Loaded 1 texts.")).to_be_visible()


def test_another_language(page):
    start(page, "Français", "fr")
    add_category(page, "finance", "banque")
    expect(page.get_by_role("group", name="prêt", exact=True)).to_be_visible()


def pdf(text):
    figure, file = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, text)
    figure.savefig(file, format="pdf")
    return file.getvalue()


def docx(text):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        body = f"<w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body>"
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{space}">{body}</w:document>')
    return file.getvalue()


def test_claims_from_documents_are_marked_filtered_and_exported(page, tmp_path):
    page.get_by_role("button", name="Claims").click()
    upload(page, "Documents", "sales.pdf", pdf("Sales rose by 15% in March."))
    upload(page, "Documents", "shop.docx", docx("The shop opens on Sundays."))
    upload(page, "Documents", "staff.html", b"<p>The firm employs forty people.</p>")
    answer = (
        f"Sales rose by 5% in March. The shop opens on Sundays. The firm employs forty people. Cats `{MARKUP}` purr."
    )
    page.get_by_label("The answer to check").fill(answer)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#checked mark")).to_have_text(["5%", "15%"])
    expect(page.locator("#checked .row").first).to_contain_text("sales.pdf, page 1")
    page.get_by_label("Verdict").select_option("supported")
    expect(page.locator("#checked .row:visible")).to_have_count(2)
    rows = csv.DictReader(saved(page, "Export .csv", tmp_path / "claims.csv").read_text().splitlines())
    assert [row["id"] for row in rows] == ["2", "3"]


def test_exploring_a_text(page):
    page.get_by_role("button", name="Explore").click()
    page.get_by_label("A text").fill(f"She fished from the lovely bank of the river. {MARKUP}")
    page.get_by_role("button", name="Read").click()
    expect(page.locator("#explored summary").filter(has_text="lovely.s")).to_contain_text("sentiment +")
    page.get_by_text("bank.n.01").click()
    expect(page.locator("#explored .path").first).to_be_visible()
