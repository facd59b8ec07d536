import zipfile

import pytest

from sensewalk import Checker
from sensewalk.core.errors import InputError

REPORT = """# Report
Acme was founded in 1990 by Jane Doe. It employs 500 people in Ohio. Sales rose by 15% in March.

- The plant may close next year
- The board bought a large automobile
"""
CORPUS = {
    "acme/report.md": REPORT,
    "notes.txt": "Ann sold the house. Bob painted a boat. The drug does not cure cancer.",
}


@pytest.fixture(scope="module")
def check():
    return Checker(CORPUS)


@pytest.fixture
def corpus(write, tmp_path):
    for name, text in CORPUS.items():
        write(f"docs/{name}", text)
    return tmp_path / "docs"


@pytest.mark.parametrize(
    ("claim", "sentences"),
    [
        ("Sales rose by 15% in March.", [4]),
        ("The board purchased a big car.", [6]),
        ("Jane Doe founded Acme.", [2]),
        ("Acme was founded in 1990 and employs 500 people.", [2, 3]),
    ],
)
def test_supported_claims(check, claim, sentences):
    result = check(claim)
    assert (result.supported, result.verdict) == (True, "supported")
    assert [(one.document, one.sentence) for one in result.evidence] == [("acme/report.md", at) for at in sentences]
    assert all(REPORT[one.start : one.end] == one.text for one in result.evidence)


@pytest.mark.parametrize(
    ("claim", "verdict", "reason"),
    [
        ("Sales rose by 5% in March.", "conflict", "5% against 15%"),
        ("Sales fell by 15% in March.", "conflict", "fell against rose"),
        ("Sales rose by 15% in June.", "conflict", "June against March"),
        ("The drug cures cancer.", "conflict", "not cure"),
        ("Bob sold the house.", "conflict", "Bob against Ann"),
        ("Acme employs 1990 people.", "conflict", "1990 against 500"),
        ("Acme sold the house.", "conflict", "Acme against Ann"),
        ("The house sold Ann.", "conflict", "swapped"),
        ("Sales rose to 15% in March.", "conflict", "to against by"),
        ("Ann sold a boat.", "review", "boat"),
        ("The plant will close next year.", "review", "may"),
        ("Penguins live in Antarctica.", "not found", "no sentence"),
        ("", "not found", "empty"),
    ],
)
def test_unsupported_claims(check, claim, verdict, reason):
    result = check(claim)
    assert (result.supported, result.verdict) == (False, verdict)
    assert reason in result.reason


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Spain sent trucks to Portugal.", "Portugal sent trucks to Spain."),
        ("Acme is a subsidiary of Globex.", "Globex is a subsidiary of Acme."),
        ("Aspirin is more effective than placebo.", "Placebo is more effective than aspirin."),
        ("The northern bridge remains closed, but the southern bridge is open.", "The southern bridge remains closed."),
        ("His father died of a stroke.", "He died of a stroke."),
        ("Mr. Smith won the prize.", "Mrs. Smith won the prize."),
        ("The vice president resigned.", "The president resigned."),
        ("He has hepatitis B.", "He has hepatitis A."),
        ("He left after five days.", "He left after five weeks."),
        ("Early reports that the hospital had collapsed were false.", "The hospital had collapsed."),
        ("Critics claim that the vaccine causes autism.", "The vaccine causes autism."),
        ("Did the company buy Delta?", "The company bought Delta."),
        ("Acme employs 500 people.", "Acme employs more than 500 people."),
        ("Acme employs at least 500 people.", "Acme employs more than 500 people."),
        ("Acme closed the plant.", "Acme will close the plant."),
        ("The room is 5*3 meters.", "The room is 53 meters."),
        ("Police arrested a man who attacked a journalist.", "Police arrested a journalist."),
        ("The council fined a firm that had dumped the waste.", "The council fined the waste."),
    ],
)
def test_having_all_the_words_is_not_enough(text, claim):
    check = Checker({"a": text})
    assert (check(text).supported, check(claim).supported) == (True, False)
    assert next(check.novelty({"b": claim})).novel


def test_the_right_one_of_many_near_copies_is_found():
    check = Checker({f"{year}": f"The club had {year - 1900} members in {year}." for year in range(1950, 2000)})
    assert [one.document for one in check("The club had 77 members in 1977.").evidence] == ["1977"]
    assert not check("The club had 78 members in 1977.").supported


def test_a_document_column_ties_claims(rows, write, corpus):
    write(
        "claims.csv",
        "claim,document\n" + "".join(f"Ann sold the house.,{name}\n" for name in ("notes", "report.md", "x", "")),
    )
    results = rows("check", "-i", "claims.csv", "--corpus", corpus)
    assert [row["supported"] for row in results] == [True, False, False, True]
    assert "named 'x'" in results[2]["reason"]


def test_pipelines(cli, corpus):
    arguments = ("check", "Ann sold the house.", "--corpus", corpus, "--fail-on", "unsupported")
    assert [cli(*arguments).status, cli(*arguments, "--threshold", "1").status] == [0, 3]


def test_claims_inside_the_corpus_do_not_support_themselves(rows, write, corpus):
    path = write("docs/claims.txt", "Penguins live in Antarctica.")
    assert not rows("check", "-i", path, "--corpus", corpus)[0]["supported"]


def test_the_cached_index_follows_the_content():
    filler = "The committee met and talked. " * 1000
    assert Checker({"a": filler + "Ann won."})("Ann won.").supported
    assert not Checker({"a": filler + "Ann lost"})("Ann won.").supported


def test_unreadable_files_are_named_and_an_empty_corpus_is_an_error(write, corpus, caplog):
    write("docs/photo.png", bytes(range(256)))
    assert Checker(corpus)("Ann sold the house.").supported
    assert "photo.png" in caplog.text
    with pytest.raises(InputError, match="corpus is empty"):
        Checker({"a": " "})


def test_html_docx_and_pdf(write, tmp_path):
    pytest.importorskip("markitdown")
    from matplotlib.figure import Figure

    write("docs/page.html", "<script>Dogs fly.</script><p>The <b>café</b> opened.</p>".encode("cp1252"))
    figure = Figure()
    figure.text(0.1, 0.5, "The bridge closed.")
    figure.savefig(tmp_path / "docs/notice.pdf")
    with zipfile.ZipFile(tmp_path / "docs/letter.docx", "w") as docx:
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        docx.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{namespace}">'
            "<w:body><w:p><w:r><w:t>The river froze.</w:t></w:r></w:p></w:body></w:document>",
        )
    claims = ["The cafe opened.", "The bridge closed.", "The river froze.", "Dogs fly."]
    assert [result.supported for result in Checker(tmp_path / "docs").pipe(claims)] == [True, True, True, False]


def test_novelty(rows, write, corpus):
    write("docs/new.txt", "Ann sold the house. Sales rose by 25% in March. Penguins live in Antarctica.")
    results = rows("novelty", corpus / "new.txt", "--corpus", corpus)
    assert [(row["sentence"], row["novel"]) for row in results] == [(1, False), (2, True), (3, True)]
    assert results[0]["evidence"][0]["document"] == "notes.txt"


def test_ids_and_codes_in_a_corpus_are_just_text():
    check = Checker({"C# notes.txt": "12345A\n\n99999999-n\n\nAcme employs **500** people."})
    assert check("Acme employs at least 500 people.", "C# notes").supported
    assert check("The part is 99999999-n or 12345A.").verdict != "supported"


def test_a_corpus_that_vouches_for_itself_gets_a_warning(cli, corpus):
    assert "the same files" in cli("novelty", corpus, "--corpus", corpus).err


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("He founded a company called Acme.", "He founded Acme."),
        ("She bought fruit, which included apples.", "She bought apples."),
        ("The plant produces energy saving lamps.", "The plant produces lamps."),
        ("The loan is repaid in 10 years.", "The loan is repaid over 10 years."),
        ("Acme is to be closed.", "Acme will be closed."),
    ],
)
def test_names_lists_and_spans_of_time_are_no_objection(text, claim):
    assert Checker({"a": text})(claim).supported


def test_a_search_for_won_does_not_find_wont():
    corpus = {"refusal": "They won't.", "victory": "After a long and tiring season the team won.", "other": "It rains."}
    assert Checker(corpus).search(["won", "They won."], 1) == [[("victory", 1)]] * 2
