"""Files that a release wrote, with the answers that it gave from them. The folder is named for its commit."""

import csv
import json
from pathlib import Path
from statistics import fmean

import pytest

import sensewalk

RELEASE = Path(__file__).with_name("368358f")
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
ANSWERS = json.loads((RELEASE / "answers.json").read_text())


@pytest.mark.parametrize("name", ["default", "sinai", "own"])
def test_a_stored_model_decides_as_it_did(name):
    with (RELEASE / "decisions.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    results = sensewalk.Entailment(RELEASE / f"{name}.model").pipe((row["text"], row["hypothesis"]) for row in rows)
    assert fmean(bool(result.entails) == int(row[name]) for result, row in zip(results, rows, strict=True)) >= 0.95


def test_a_stored_model_checks_claims():
    check = sensewalk.Checker({"a": "Sales rose by 15% in March."}, RELEASE / "default.model")
    assert [check(f"Sales rose by {share} in March.").verdict for share in ("15%", "5%")] == ["supported", "conflict"]


def test_stored_vectors():
    vectors = sensewalk.VectorFile(RELEASE / "tiny.vectors")
    found = {key: dict(zip(vectors(key).synsets, vectors(key).weights, strict=True)) for key in vectors.keys}
    assert found == ANSWERS["vectors"]


def test_stored_gloss_links(cli, make_wordnet):
    links = RELEASE / "tiny.links"
    exported = cli("export", "graph", "--links", "gloss", "--wordnet", make_wordnet(), "--gloss-links", links)
    assert exported.out.splitlines() == ANSWERS["graph"]


def test_a_stored_ukb_graph(cli):
    files = "-K", RELEASE / "kb.bin", "-D", EXAMPLES / "dictionary.txt"
    assert cli("ukb", "wsd", *files, "--allranks", EXAMPLES / "contexts.txt").out.splitlines()[1:] == ANSWERS["ukb"]
