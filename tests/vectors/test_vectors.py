import json

import numpy as np
import pytest
from sklearn.preprocessing import normalize

from sensewalk import Network, VectorFile, Vectorizer
from sensewalk.core.errors import FormatError
from sensewalk.formats.tables.reader import read_table
from sensewalk.vectors import precomputed
from sensewalk.vectors.term_walks import TermWalks

TEXTS = ["The violinist played a sonata.", "A doctor treats the disease.", "Doctors play music.", "blorft", ""]


def test_a_vector_is_the_mean_of_its_sentences_walks(make_wordnet):
    network = Network(make_wordnet())
    seeds = np.zeros((2, 8))
    for row, names in zip(seeds, (["dog.n.01", "bark.v.01"], ["cat.n.01", "rock.n.01"]), strict=True):
        row[[network.wordnet.synset(name).number for name in names]] = 1
    expected = network.combined.pagerank(seeds, tol=1e-10).scores.mean(axis=0)
    for exact, tolerance in ((True, 5e-4), (False, 1e-2)):
        matrix = Vectorizer(exact=exact, wordnet=network).matrix(["The dog barked. The cat and the rock."])
        assert abs(matrix.toarray()[0] - expected).sum() < tolerance


def test_results_and_statuses():
    results = list(Vectorizer().pipe(TEXTS))
    assert [result.status for result in results] == ["ok", "ok", "ok", "unknown", "empty"]
    assert len(results[0].synsets) == 1000
    assert list(results[0].weights) == sorted(results[0].weights, reverse=True)
    assert str(results[0]).startswith("[10754578-n:0.0")
    assert results[3].weights is None


def test_texts_are_composed_only_where_cosines_keep_within_a_hundredth(wordnet):
    texts = [wordnet.definition(synset) for synset in range(0, len(wordnet), 400)] + TEXTS
    texts += [" ".join(texts[at : at + 9]) for at in range(0, 180, 9)]
    exact = normalize(Vectorizer(exact=True).matrix(texts))
    composed = normalize(Vectorizer().matrix(texts))
    assert (exact != composed).nnz
    assert abs(exact @ exact.T - composed @ composed.T).max() < 0.01
    for settings in ({"top": 100}, {"alpha": 0.95}):
        assert not (Vectorizer(**settings).matrix(TEXTS) != Vectorizer(exact=True, **settings).matrix(TEXTS)).nnz


def test_walks_past_the_budget_are_forgotten_and_made_again():
    walks = TermWalks(Network(), budget=3 * 8 * TermWalks.top)
    terms = walks.terms.first_synset + np.arange(10)
    first = np.array(walks(terms))
    for term in terms + 10:
        walks([term])
    assert len(walks._stored.sizes) == 3
    assert np.array_equal(walks(terms[::-1])[::-1], first)


def test_precomputing_resumes_and_gives_the_walks(make_wordnet, tmp_path, monkeypatch):
    network, path = Network(make_wordnet()), tmp_path / "vectors"
    whole = precomputed.precompute(tmp_path / "whole", "lemmas", 3, wordnet=network)
    assert whole("dog").synsets == Vectorizer(3, wordnet=network)("dog").synsets
    content = (tmp_path / "whole").read_bytes()
    (tmp_path / "vectors.partial").write_bytes(content[:-30])
    with pytest.raises(FormatError, match="not a whole file"):
        VectorFile(tmp_path / "vectors.partial")
    walked, walk = [], network.combined.pagerank
    monkeypatch.setattr(
        network.combined, "pagerank", lambda seeds, *a, **k: walked.append(len(seeds)) or walk(seeds, *a, **k)
    )
    precomputed.precompute(path, "lemmas", 3, wordnet=network)
    assert (walked, path.read_bytes()) == ([2], content)


@pytest.mark.parametrize("ending", ["tsv", "jsonl", "parquet", "xlsx"])
def test_the_command_writes_what_python_gives(cli, write, tmp_path, ending):
    write("texts.jsonl", "".join(json.dumps({"text": text, "note": "\ud83d"}) + "\n" for text in TEXTS))
    assert cli("vector", "-i", "texts.jsonl", "--top", 9, "--keep", "-o", f"out.{ending}").status == 0
    written = read_table(tmp_path / f"out.{ending}", ["synsets", "weights"]).rows
    found = [[tuple(json.loads(cell)) if cell else None for cell in row.values] for row in written]
    for (synsets, weights), expected in zip(found, Vectorizer(9).pipe(TEXTS), strict=True):
        assert (synsets, weights and tuple(map(float, weights))) == (expected.synsets, expected.weights)
