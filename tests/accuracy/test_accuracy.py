"""Each job's accuracy on a small set. The labels are model-labelled, and no model is fitted to them.

A floor lies a little below the present figure, and above what the job reaches without its walk.
"""

import csv
from pathlib import Path
from statistics import fmean

import pytest

import sensewalk


def cases(name):
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def has_sense(words, case):
    """`expect` is the allowed names, `not` and the forbidden ones, or `none`."""
    at = case["text"].replace("\\n", "\n").index(case["word"])
    name = next((word.name for word in words if word.word and word.start <= at < word.end), None)
    expected = case["expect"].replace("|", " ").split()
    if expected[0] == "not":
        return name not in expected
    return name is None if expected == ["none"] else name in expected


def sense_accuracy(name, method="default"):
    rows = cases(name)
    tagged = sensewalk.Disambiguator(method).pipe(row["text"].replace("\\n", "\n") for row in rows)
    return fmean(map(has_sense, tagged, rows))


@pytest.mark.parametrize(("method", "floor"), [("default", 0.8), ("w2w", 0.62)])
def test_senses(method, floor):
    assert sense_accuracy("senses", method) >= floor > sense_accuracy("senses", "first")


@pytest.mark.parametrize(("method", "floor"), [("default", 0.95), ("ppv", 0.95)])
def test_similarity(method, floor):
    compare = sensewalk.Similarity(method)
    rows = cases("similarity")
    closer, farther = (compare.pipe([(row["text"], row[side]) for row in rows]) for side in ("closer", "farther"))
    assert fmean(one.similarity > other.similarity for one, other in zip(closer, farther, strict=True)) >= floor


def test_similarity_is_of_meaning_and_not_of_spelling():
    compare, rows = sensewalk.Similarity(), cases("look-alikes")
    closer, farther = (compare.pipe([(row["text"], row[side]) for row in rows]) for side in ("closer", "farther"))
    assert all(one.similarity > other.similarity for one, other in zip(closer, farther, strict=True))


def test_senses_in_everyday_text():
    assert sense_accuracy("everyday") >= 0.75


def test_vectors():
    rows = cases("similarity")
    text, closer, farther = (
        sensewalk.Vectorizer(exact=False).matrix(row[side] for row in rows) for side in ("text", "closer", "farther")
    )
    assert fmean((text * closer).sum(axis=1) > (text * farther).sum(axis=1)) >= 0.95


def test_sentiment():
    rows = cases("sentiment")
    scores = [result.score for result in sensewalk.Sentiment().pipe(row["text"] for row in rows)]
    signs = [1 if row["label"] == "positive" else -1 for row in rows]
    assert fmean(score * sign > 0.05 for score, sign in zip(scores, signs, strict=True)) >= 0.89


def test_sentiment_in_hard_cases():
    rows = cases("hard-sentiment")
    texts = (row["text"].removeprefix("{40x}") * (40 if row["text"][0] == "{" else 1) for row in rows)
    scores = [result.score for result in sensewalk.Sentiment().pipe(texts)]
    kinds = [
        "null" if one is None else ("negative", "neutral", "positive")[(one >= -0.05) + (one > 0.05)] for one in scores
    ]
    assert fmean(kind == row["expect"] for kind, row in zip(kinds, rows, strict=True)) >= 0.9


def test_polarity():
    """None of these words is a seed."""
    lexicon = sensewalk.Polarity()
    leads = [(row["label"], lexicon(row["word"])[0]) for row in cases("polarity")]
    signed = [(one.positivity - one.negativity) * (1 if label == "positive" else -1) for label, one in leads]
    assert fmean(lead > 0.25 for lead in signed) >= 0.9


def test_rank():
    ranker, ordered = sensewalk.Ranker(), []
    for row in cases("categories"):
        scores = {}
        for word in ranker(row["seeds"].split()).words(20_000):
            scores.setdefault(word.word, word.score)
        members, others = ([scores.get(word, 0) for word in row[side].split()] for side in ("members", "others"))
        ordered += [member > other for member in members for other in others]
    assert fmean(ordered) >= 0.95


def test_entailment_prefers_a_word_that_the_walk_reaches():
    """WordNet has no relation that covers either word."""
    judge, rows = sensewalk.Entailment(), cases("related")
    related, unrelated = (judge.pipe([(row["text"], row[side]) for row in rows]) for side in ("related", "unrelated"))
    pairs = zip(related, unrelated, strict=True)
    assert fmean(one.probability > 1.2 * other.probability for one, other in pairs) >= 0.85


@pytest.mark.parametrize("name", ["claims", "more-claims"])
def test_claims(name):
    rows = cases(name)
    checks = sensewalk.Checker().pipe({**row, "context": row["context"].replace("\\n", "\n")} for row in rows)
    assert fmean(one.supported == (row["expect"] == "supported") for one, row in zip(checks, rows, strict=True)) >= 0.95


def test_retrieval_finds_a_sentence_with_no_word_of_the_claim():
    rows = cases("retrieval")
    found = sensewalk.Checker({row["claim"]: row["sentence"] for row in rows}).search([row["claim"] for row in rows], 1)
    assert fmean(best == [(row["claim"], 1)] for best, row in zip(found, rows, strict=True)) >= 0.35


def test_real_prose():
    assert sense_accuracy("reading") >= 0.9
