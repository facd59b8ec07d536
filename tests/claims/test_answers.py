import json

import pandas as pd
import pytest

from sensewalk import Checker, InputError

PASSAGES = ["Refunds are paid within 14 days.", "Acme was founded in 1990. It employs 500 people in Ohio."]
ANSWER = """Hi there! Here is what I found:

## Facts
1. According to the document, refunds are paid within **14 days** [2].
2. Acme was founded in 1990. [2] It employs 600 people.

Would you like to know more? Let me know if you need anything else."""


@pytest.fixture(scope="module")
def check():
    return Checker()


def test_an_answer_is_parted_into_claims_with_spans_and_citations(check):
    result = check.answer(ANSWER, context=PASSAGES)
    assert [(one.claim, one.verdict, one.cited_supports) for one in result.claims] == [
        ("refunds are paid within 14 days.", "supported", False),
        ("Acme was founded in 1990.", "supported", True),
        ("Acme employs 600 people.", "conflict", None),
    ]
    assert [ANSWER[one.start : one.end] for one in result.claims[1:]] == [PASSAGES[1][:25], "It employs 600 people."]
    assert (result.supported, result.support, result.n_claims) == (False, pytest.approx(2 / 3), 3)


@pytest.mark.parametrize(
    "answer", ["", "Sorry, I couldn't find anything on parking.", "Hello! How can I help?", "# Hi"]
)
def test_an_answer_without_a_claim_has_no_support(check, answer):
    result = check.answer(answer, context=PASSAGES)
    assert (result.supported, result.support, result.n_claims) == (None, None, 0)


def test_a_list_item_takes_its_lead_in(check):
    result = check.answer("The policy does not cover:\n- floods\n- theft", context="The policy does not cover floods.")
    assert [(one.claim, one.supported) for one in result.claims] == [
        ("The policy does not cover: floods", True),
        ("The policy does not cover: theft", False),
    ]


def test_a_claim_of_several_sentences_needs_them_all(check):
    true, false = (f"Acme was founded in 1990. It employs {count} people." for count in (500, 50))
    assert [check(claim, context=PASSAGES).verdict for claim in (true, false)] == ["supported", "conflict"]


@pytest.mark.parametrize(
    ("name", "answer", "context"),
    [
        ("ragas.jsonl", "response", "retrieved_contexts"),
        ("ragas.csv", "answer", "contexts"),
        ("ragas.parquet", "answer", "contexts"),
        ("deepeval.json", "actualOutput", "retrieval_context"),
    ],
)
def test_the_files_of_other_tools(rows, name, answer, context, tmp_path):
    table = pd.DataFrame({"id": ["q1", "q2"], answer: [ANSWER, "I don't know."], context: [PASSAGES, []]})
    if "json" in name:
        table.to_json(tmp_path / name, orient="records", lines=name.endswith("l"))
    else:
        getattr(table, f"to_{name.partition('.')[2]}")(tmp_path / name, index=False)
    assert [(row["id"], row["cited"], row["start"]) for row in rows("check", "-i", name)][1] == (
        "q1",
        [2],
        ANSWER.index("Acme"),
    )
    assert rows("check", "-i", name, "--per", "answer") == [
        {"id": "q1", "supported": False, "support": pytest.approx(2 / 3), "n_claims": 3},
        {"id": "q2", "supported": None, "support": None, "n_claims": 0},
    ]


def test_failing_and_reporting_by_answer(cli, write, tmp_path):
    write("log.jsonl", json.dumps({"answer": ANSWER, "context": PASSAGES}))
    arguments = ("check", "-i", "log.jsonl", "--per", "answer", "--report", "page.html", "--fail-on")
    assert [cli(*arguments, verdict).status for verdict in ("conflict", "not-found")] == [3, 0]
    assert "600 against 500" in (tmp_path / "page.html").read_text()


def test_a_context_is_the_only_source_of_its_row():
    items = [{"claim": "Ann won.", "context": context} for context in ("Bob slept.", "Ann won.", "", None)]
    assert [one.supported for one in Checker({"a": "Ann won."}).pipe(items)] == [False, True, True, True]
    assert next(Checker().pipe(items[2:3])).reason == "its context is empty"


def test_a_result_does_not_depend_on_its_batch(check):
    filler = " ".join(f"The club had {year % 97} members in {year}." for year in range(1000, 2500))
    items = [{"answer": ANSWER, "context": context} for context in (PASSAGES, [filler, *PASSAGES], "Acme is old.")]
    assert list(check.pipe(items)) == [next(check.pipe([item])) for item in items]


def test_the_program_gives_the_same_rows_on_several_processes(spawn, write):
    lines = (json.dumps({"claim": f"Ann has {at} cats.", "context": "Ann has 7 cats. " * 400}) for at in range(200))
    write("log.jsonl", "\n".join(lines))
    one, two = (spawn("check", "-i", "log.jsonl", "--threads", count).communicate()[0] for count in (1, 2))
    assert one == two
    assert one.count("\tsupported\t") == 2  # The header's, and the seventh.


@pytest.mark.parametrize("item", ["Ann won.", {"context": "a"}, {"claim": "Ann won.", "context": 5}, {"claim": 5}])
def test_bad_items(check, item):
    with pytest.raises(InputError):
        list(check.pipe([item]))


def test_a_source_is_asked_for(cli):
    assert "--corpus" in cli("check", "Ann won.").err


def test_evaluating(rows, write):
    cases = [("Ann won.", "supported"), ("Ann slept well.", "supported"), ("Ann did not win.", "unsupported")]
    write("gold.csv", "context,claim,label\n" + "".join(f"Ann won.,{claim},{label}\n" for claim, label in cases))
    found = {row["metric"]: row["value"] for row in rows("evaluate", "check", "--gold", "gold.csv")}
    assert (found["true_supported"], found["false_conflict"], found["balanced_accuracy"]) == (0.5, 1, 0.75)


def test_novelty_by_document(cli, rows, write):
    write("old.txt", "Ann won the race.")
    write("new/a.md", "# News\n\nHello! Ann won the race. Bob painted a boat. Who was second?")
    write("new/b.md", "# Empty")
    arguments = ("novelty", "new", "--corpus", "old.txt")
    assert [(row["sentence"], row["novel"]) for row in rows(*arguments)] == [(3, False), (4, True)]
    assert [tuple(row.values()) for row in rows(*arguments, "--per", "document")] == [
        ("a.md", 0.5, 2),
        ("b.md", None, 0),
    ]
    assert cli(*arguments, "--fail-on", "novel").status == 3


def test_a_claim_is_read_alike_beside_an_answer():
    item = {"claim": "Here is what I found:\n- Refunds are paid within 14 days.", "context": PASSAGES}
    assert next(Checker().pipe([item])) == next(Checker().pipe([item, {"answer": ANSWER, "context": PASSAGES}]))


@pytest.mark.parametrize(
    ("claim", "context", "verdict", "reason"),
    [
        ("It opened on July 4, 2021.", "It opened on 4 July 2021.", "supported", "every word is covered"),
        ("It opened on 25 March 2021.", "It opened on 25/03/2021.", "supported", "every word is covered"),
        ("It opened on September 11, 2021.", "It opened on September 14, 2021.", "conflict", "11 against 14"),
        ("The shop opens at 9 am.", "The shop opens at 9 pm.", "conflict", "9 am against 9 pm"),
    ],
)
def test_days_that_wordnet_lists_and_times_are_values(claim, context, verdict, reason):
    (found,) = Checker().pipe([{"claim": claim, "context": context}])
    assert (found.verdict, found.reason) == (verdict, reason)


def test_another_document_lends_facts_but_no_lone_word():
    first = "The board of the company approved the sale of its northern factories to a rival in Leeds."
    others = ["Heavy rain flooded several villages on Monday.", "Shipping is free.", "The rival is profitable."]
    claims = [first.replace("in Leeds", "on Monday"), f"{first[:-1]}, and shipping is free."]
    found = Checker().pipe({"claim": claim, "context": [first, *others]} for claim in claims)
    assert [one.supported for one in found] == [False, True]
