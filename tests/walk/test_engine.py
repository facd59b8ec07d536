import pickle

import igraph
import numpy as np
import pytest
import scipy.sparse as sp
from scipy.sparse.linalg import splu

from sensewalk import Graph
from sensewalk.core.errors import ConvergenceError, InputError

ALPHAS = (0, 0.3, 0.5, 0.85, 0.95, 0.99)


def direct_solve(adjacency, seeds, alpha):
    degrees = adjacency.sum(axis=1)
    steps = sp.diags_array(1 / np.where(degrees > 0, degrees, 1)) @ adjacency
    scores = splu(sp.csc_array(sp.eye_array(len(degrees)) - alpha * steps.T)).solve(np.atleast_2d(seeds).T).T
    return scores / scores.sum(axis=1, keepdims=True)


def awkward_graph(random, undirected, weighted):
    """A random part, a cycle, a star, a bipartite part and a chain to a sink; self loops; isolated nodes."""
    nodes = np.split(random.permutation(260), [60, 60 + random.integers(2, 12), 200, 215, 230, 250])
    mixed, cycle, star, left, right, chain, _ = nodes
    arcs = [
        random.choice(mixed, (150, 2)),
        np.c_[cycle, np.roll(cycle, 1)],
        np.c_[star, np.full(len(star), star[0])],
        np.c_[np.full(40, star[0]), star[1:41]],
        np.c_[random.choice(left, 30), random.choice(right, 30)],
        np.c_[random.choice(right, 30), random.choice(left, 30)],
        np.c_[chain[:-1], chain[1:]],
        np.c_[mixed[:4], mixed[:4]],
        random.choice(np.concatenate(nodes[:-1]), (random.integers(0, 6), 2)),
    ]
    sources, targets = np.concatenate(arcs).T
    matrix = sp.csr_array((random.lognormal(0, 2, len(sources)), (sources, targets)), (260, 260))
    matrix = matrix + matrix.T if undirected else matrix
    return matrix if weighted else (matrix > 0).astype(float)


def random_seeds(random, count, size):
    seeds = random.random((count, size)) * (random.random((count, size)) < random.choice([0, 0.02, 1], (count, 1)))
    seeds[np.arange(count), random.integers(0, size, count)] += 1
    return seeds


@pytest.mark.parametrize("case", range(16))
@pytest.mark.parametrize("tol", [1e-2, 1e-4, 1e-10])
def test_the_error_bound_is_true(case, tol):
    random = np.random.default_rng(case)
    adjacency, seeds = awkward_graph(random, case % 2, case // 2 % 2), random_seeds(random, 19, 260)
    graph = Graph.from_scipy(adjacency)
    for alpha in ALPHAS:
        walk = graph.pagerank(seeds, alpha, tol)
        assert (abs(walk.scores - direct_solve(adjacency, seeds, alpha)).sum(axis=1) <= walk.errors).all()
        assert walk.error <= tol
        assert walk.scores.min() >= 0
        np.testing.assert_allclose(walk.scores.sum(axis=1, dtype=float), 1, atol=min(tol, 2e-6))


@pytest.mark.parametrize("case", range(4))
def test_agrees_with_igraph(case):
    random = np.random.default_rng(case)
    adjacency, seeds = awkward_graph(random, case % 2, case // 2).tocoo(), random_seeds(random, 1, 260)[0]
    rival = igraph.Graph(260, np.c_[adjacency.row, adjacency.col].tolist(), directed=True)
    expected = rival.personalized_pagerank(reset=seeds.tolist(), weights=adjacency.data.tolist())
    scores = Graph.from_scipy(adjacency).pagerank(seeds, tol=1e-10).scores
    assert scores.shape == (260,)
    assert abs(scores - expected).sum() < 1e-8


def test_rounding_on_a_large_star_stays_within_the_bound():
    size, alpha = 100_001, 0.85
    spokes = sp.csr_array((np.ones(size - 1), (np.zeros(size - 1, int), np.arange(1, size))), (size, size))
    walk = Graph.from_scipy(spokes + spokes.T).pagerank(np.eye(1, size)[0], alpha)
    exact = np.r_[1, np.full(size - 1, alpha / (size - 1))] / (1 + alpha)
    assert walk.scores.dtype == np.float32
    assert abs(walk.scores - exact).sum() <= walk.error <= 1e-4


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("case", range(4))
def test_bits_do_not_depend_on_batch_threads_or_sparsity(case, dtype):
    random = np.random.default_rng(case)
    graph, seeds = Graph.from_scipy(awkward_graph(random, case % 2, case // 2)), random_seeds(random, 50, 260)
    together = graph.pagerank(seeds, threads=1, dtype=dtype).scores
    assert together.dtype == dtype
    assert np.array_equal(together[::-1], graph.pagerank(sp.csr_matrix(seeds[::-1]), threads=3, dtype=dtype).scores)
    assert np.array_equal(together[:9], [graph.pagerank(row, dtype=dtype).scores for row in seeds[:9]])
    assert np.array_equal(together, pickle.loads(pickle.dumps(graph)).pagerank(seeds, dtype=dtype).scores)


def test_dangling_nodes_restart_and_unreachable_ones_get_zero():
    adjacency = [[0, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0], [1, 0, 0, 0]]
    walk = Graph.from_scipy(adjacency).pagerank([1, 0, 0, 0], tol=1e-10)
    leaky = np.array([1, 0.85, 0.85**2 / 2, 0]) * 0.15 / (1 - 0.85**2 / 2)
    np.testing.assert_allclose(walk.scores, leaky / leaky.sum(), atol=1e-10)
    assert walk.scores[3] == 0
    assert walk.retained[0] == pytest.approx(leaky.sum())


@pytest.mark.parametrize("step", [1, -1])
def test_a_directed_cycle_converges_at_alpha_0_999(step):
    cycle = sp.csr_array(np.roll(np.eye(7), step, axis=1))
    scores = Graph.from_scipy(cycle).pagerank(np.eye(7)[0], 0.999, 1e-6).scores
    assert abs(scores - direct_solve(cycle, np.eye(7)[0], 0.999)).sum() <= 1e-6


def test_a_tolerance_out_of_reach_is_an_error():
    with pytest.raises(ConvergenceError, match="cannot converge"):
        Graph.from_scipy(np.ones((2, 2))).pagerank([1, 0], tol=1e-30)


def test_top_nodes_and_scale_trim_the_dense_result():
    random = np.random.default_rng(0)
    graph, seeds = Graph.from_scipy(awkward_graph(random, True, True)), random_seeds(random, 20, 260)
    dense, scale = graph.pagerank(seeds).scores, random.random(260)
    assert np.array_equal(graph.pagerank(seeds, nodes=[7, 3, 7]).scores, dense[:, [7, 3, 7]])
    np.testing.assert_allclose(graph.pagerank(seeds, scale=scale).scores, dense * scale, rtol=1e-6, atol=1e-30)
    for top in (1, 5, 1000):
        expected = np.zeros_like(dense)
        best = np.argsort(-dense, kind="stable")[:, :top]
        np.put_along_axis(expected, best, np.take_along_axis(dense, best, 1), 1)
        assert np.array_equal(graph.pagerank(seeds, top=top).scores.toarray(), expected)


def test_the_relaxation_factor_suits_the_graph():
    """With a factor from alpha alone, each takes a third more sweeps or worse."""
    random, size = np.random.default_rng(0), 5000
    tree = sp.csr_array((np.ones(size - 1), (np.arange(1, size), random.integers(0, np.arange(1, size)))), (size, size))
    mixed = sp.random_array((size, size), density=0.002, rng=random)
    for links, most in ((tree, 30), (mixed, 10)):
        assert Graph.from_scipy((links + links.T) > 0).pagerank(np.eye(1, size, 7)[0], 0.95).iterations <= most


@pytest.mark.parametrize("case", range(4))
def test_one_series_gives_every_alpha(case):
    random = np.random.default_rng(case)
    adjacency, seeds = awkward_graph(random, case % 2, case // 2), random_seeds(random, 1, 260)[0]
    alphas = np.arange(100) / 100
    walk = Graph.from_scipy(adjacency).alpha_sweep(seeds, alphas, 1e-7)
    exact = np.concatenate([direct_solve(adjacency, seeds, alpha) for alpha in alphas])
    assert (abs(walk.scores - exact).sum(axis=1) <= walk.errors).all()
    assert walk.error <= 1e-7


@pytest.mark.parametrize("case", range(6))
def test_propagate_solves_the_signed_system(case):
    random = np.random.default_rng(case)
    adjacency, values = awkward_graph(random, case % 2, case // 2 % 2), random.normal(size=(3, 260))
    adjacency.data *= random.choice([-1, 1, 1], adjacency.nnz)
    dense = adjacency.toarray()
    mean = dense / np.maximum(abs(dense).sum(axis=1, keepdims=True), 1e-300)
    for alpha in ALPHAS:
        walk = Graph.from_scipy(adjacency).propagate(values, alpha, 1e-6)
        exact = np.linalg.solve(np.eye(260) - alpha * mean, (1 - alpha) * values.T).T
        assert abs(walk.scores - exact).sum(axis=1).max() <= walk.error <= 1e-6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seeds": [1, -1]}, "negative"),
        ({"seeds": [1, np.nan]}, "NaN"),
        ({"seeds": [[1, 0], [0, 0]]}, "vector 1 is all zero"),
        ({"seeds": sp.csr_array((1, 2))}, "all zero"),
        ({"seeds": [1, 0, 0]}, "value for each node"),
        ({"seeds": ["a", "b"]}, "real numbers"),
        *(({"seeds": [1, 0], "alpha": alpha}, "alpha") for alpha in (-0.1, 1, 1.5, np.nan)),
        ({"seeds": [1, 0], "tol": 0}, "tol"),
        ({"seeds": [1, 0], "threads": 0}, "threads"),
        ({"seeds": [1, 0], "nodes": [2]}, "nodes"),
    ],
)
def test_bad_arguments_get_a_clear_error(arguments, message):
    with pytest.raises(InputError, match=message):
        Graph.from_scipy(np.ones((2, 2))).pagerank(**arguments)


@pytest.mark.parametrize(
    ("adjacency", "message"),
    [(np.ones((2, 3)), "square"), ([[np.inf, 1], [1, 0]], "finite"), ([[0, -1], [1, 0]], "propagate")],
)
def test_bad_graphs_get_a_clear_error(adjacency, message):
    with pytest.raises(InputError, match=message):
        Graph.from_scipy(adjacency).pagerank([1, 0])


@pytest.mark.parametrize("directed", [True, False])
def test_a_head_start_gives_no_score_to_what_cannot_be_reached(directed):
    sources, targets = np.random.default_rng(0).integers(0, 200, (2, 3000)).tolist()
    graph = Graph.from_edges([*sources, "a", "b", "in", 0], [*targets, "b", "a", 0, "out"], directed=directed)
    assert "settled" in graph.to_arrays()
    walk = graph.pagerank([["a"], [0], ["out"]])
    assert set(walk.ranked(0)) == {"a", "b"}
    assert set(graph.labels) - set(walk.ranked(1)) == ({"a", "b", "in"} if directed else {"a", "b"})
    assert not directed or list(walk.ranked(2)) == ["out"]
