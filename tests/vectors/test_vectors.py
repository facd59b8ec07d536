import numpy as np
import pytest
from sklearn.preprocessing import normalize

from sensewalk import Network, VectorFile, Vectorizer
from sensewalk.errors import FormatError
from sensewalk.vectors import precomputed, vectorizer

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


def test_composed_vectors_keep_their_cosines(monkeypatch):
    exact = normalize(Vectorizer().matrix(TEXTS[:3]))
    monkeypatch.setattr(vectorizer, "COMPOSE_FROM", 3)
    composed = normalize(Vectorizer().matrix(TEXTS[:3]))
    assert (exact != composed).nnz
    assert abs(exact @ exact.T - composed @ exact.T).max() < 0.01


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
