import numpy as np
import pytest
import scipy.sparse as sp

from sensewalk import Graph, Network
from sensewalk.walk.local import LocalWalks
from sensewalk.walk.rows import SparseRows, highest_first, incidence
from sensewalk.walk.sparse_kernels import weighted_sums


def dense(rows, width):
    return SparseRows.stack(rows, width).to_scipy().toarray()


def walked(walks, seeds, threads):
    rows = [(nodes[:size], scores[:size]) for nodes, scores, size in zip(*walks(seeds, threads), strict=True)]
    return dense(rows, seeds.width)


def seeds_of(size, count):
    random = np.random.default_rng(0)
    nodes = np.concatenate([random.choice(size, 3, replace=False) for _ in range(count)])
    return SparseRows.of_sizes([3] * count, nodes, random.dirichlet(np.ones(3), count).ravel(), size)


@pytest.mark.parametrize("alpha", [0, 0.5, 0.85, 0.95])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("lifted", [False, True])
def test_a_small_graph_is_walked_whole(alpha, weighted, lifted):
    links = sp.random_array((300, 300), density=0.004, rng=np.random.default_rng(1))  # Some nodes have no link.
    graph, seeds = Graph.from_scipy(links + links.T if weighted else (links + links.T) > 0), seeds_of(300, 40)
    lift = 1 / np.maximum(graph.to_scipy().sum(axis=1), 1) if lifted else None
    found = walked(LocalWalks(graph, alpha, 1000, 2, lift), seeds, 2) / (1 if lift is None else lift)
    exact = graph.pagerank(seeds, alpha, 1e-9).scores
    assert abs(found - exact).sum(axis=1).max() < 2e-3
    assert not found[exact == 0].any()


def test_an_alpha_near_1_ends():
    pair = Graph.from_scipy([[0, 1], [1, 0]])
    scores = walked(LocalWalks(pair, 1 - 1e-8, 5, 2, None), SparseRows.of(sp.csr_array([[1.0, 0]])), 1)
    np.testing.assert_allclose(scores, 0.5, atol=1e-2)


def test_wordnet_s_largest_lifted_scores_are_found_in_any_batch():
    graph = Network().combined
    seeds, lift = seeds_of(len(graph), 30), 1 / np.maximum(graph.degrees, 1)
    walks = LocalWalks(graph, 0.85, 1000, 3.2, lift)
    found = walked(walks, seeds, 2)
    exact = graph.pagerank(seeds, top=1000, scale=lift).scores.toarray()
    shared = (found > 0) & (exact > 0)
    assert shared.sum() > 0.96 * 30_000
    assert abs(np.log(found[shared] / exact[shared])).mean() < 0.04
    assert np.array_equal(found[7:8], walked(walks, seeds.take(np.array([7])), 1))


@pytest.mark.parametrize("top", [1, 7, 500])
def test_sums_keep_their_largest_entries_and_ties_go_to_the_earlier(top):
    random = np.random.default_rng(top)
    rows, weights = (random.integers(1, 4, shape) * (random.random(shape) < 0.2) for shape in ((20, 200), (50, 20)))
    weights[3] = 0
    absent = random.integers(0, 2, 200) / 2
    sums = (weights @ np.where(rows > 0, rows, absent)) * (weights @ rows > 0)
    np.put_along_axis(sums, np.argsort(-sums, kind="stable")[:, top:], 0, 1)
    columns = np.argsort(rows == 0, kind="stable")
    padded = columns.astype(np.int32), np.take_along_axis(rows, columns, 1).astype(np.float32), (rows > 0).sum(axis=1)
    given = SparseRows.of(sp.csr_array(weights)), padded
    assert np.array_equal(dense(weighted_sums(*given, top, 3, absent), 200), sums)


def test_sparse_rows_agree_with_scipy():
    weights, members = incidence([[7, 3, 7], [], [5]], [1, 2, 4, 8])
    assert (members.tolist(), weights.to_scipy().toarray().tolist()) == ([3, 5, 7], [[2, 0, 5], [0, 0, 0], [0, 8, 0]])
    other = sp.random_array((3, 9), density=0.6, rng=np.random.default_rng(0))
    product = (weights @ SparseRows.of(other)).transposed().to_scipy().toarray()
    np.testing.assert_allclose(product, (weights.to_scipy() @ other).toarray().T)
    assert weights.sums().tolist() == [7, 0, 8]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sorting_by_score_is_stable(dtype):
    places, scores = highest_first(np.array([2, 5, 6, 9]), np.array([0.5, 3, 0.5, 1e-40], dtype))
    assert (places.tolist(), scores[0]) == ([5, 2, 6, 9], 3)
