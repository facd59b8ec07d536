import pytest

from sensewalk import Checker

PAGE = """# Guide &amp; terms\r
\r
The **basic** plan costs [ten dollars](https://example.org/a_b) a month. <!-- It was free. -->\r
\r
> Backups are\r
> kept for `7` days.\r
\r
| Plan | Seats |\r
|---|---|\r
| Team | *25* |\r
"""


@pytest.mark.parametrize(
    ("claim", "quoted", "written"),
    [
        ("The basic plan costs $10 a month.", "The basic plan costs ten dollars a month.", PAGE[23:95]),
        ("Backups are kept for a week.", "Backups are kept for 7 days.", "Backups are\r\n> kept for `7` days."),
        ("The Team plan has 25 seats.", "Plan Team, Seats: 25", "25"),
    ],
)
def test_evidence_is_quoted_without_markup_and_placed_in_the_source(claim, quoted, written):
    (evidence,) = Checker({"guide.md": PAGE})(claim).evidence
    assert (evidence.text, PAGE[evidence.start : evidence.end], evidence.under) == (quoted, written, "Guide & terms")


def test_a_pdf_names_its_page(tmp_path):
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with PdfPages(tmp_path / "notice.pdf") as pdf:
        for text in ("The river froze.", "", "The bridge closed."):
            (figure := Figure()).text(0.1, 0.5, text)
            pdf.savefig(figure)
    assert [one.page for one in Checker(tmp_path)("The bridge closed.").evidence] == [3]


def test_a_table_in_html(write):
    rows = (
        "<tr><td>City</td><td>Population</td></tr><tr><td>Arden</td><td>520</td></tr><tr><td>Bly</td><td>84</td></tr>"
    )
    check = Checker(write("towns.html", f"<table>{rows}</table><p>The fee is <del>40</del> 55 euros.</p>"))
    claims = [
        "Bly has a population of 84.",
        "Bly has a population of 520.",
        "The fee is 55 euros.",
        "The fee is 40 euros.",
    ]
    assert [result.supported for result in check.pipe(claims)] == [True, False, True, False]


@pytest.mark.parametrize("other", ["The fee is 50 euros.", "The fee is not 40 euros."])
def test_sources_that_disagree_are_both_shown(other):
    check = Checker({"a": "The fee is 40 euros.", "b": other})
    result = check("The fee is 40 euros.")
    assert (result.verdict, [one.document for one in result.evidence]) == ("review", ["a", "b"])
    assert check("The fee is 40 euros.", "a").supported


def test_another_fact_is_no_disagreement():
    check = Checker(
        {"a": "Sales rose by 5% in March. Sales rose by 7% in April. Ann joined in 2020. Bob joined in 2020."}
    )
    assert all(result.supported for result in check.pipe(["Sales rose by 5% in March.", "Ann joined in 2020."]))


def test_a_conflict_pairs_things_of_one_kind():
    assert Checker()("The prize went to Hillary.", context="The prize was given in November.").verdict != "conflict"


@pytest.mark.parametrize(
    "text", ["[" * 20_000, "> " * 5000 + "a", "|a" * 3000 + "\n" + "|-" * 3000, "<!--" * 20_000, "\ud83d ~~"]
)
def test_odd_markup_is_just_text(text):
    assert not Checker()("Ann won.", context=text).supported
    assert not Checker().answer(text, context="Ann won.").supported
