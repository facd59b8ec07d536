"""`pagerank` beside SciPy, scikit-network and igraph, at a true L1 error of at most 1e-4."""

from functools import partial

import numpy as np
import scipy.sparse as sp
from timing import best_times, row

from sensewalk import Graph, Network
from sensewalk.walk.batch import WIDTH

TOL = 1e-4
SEEDS_PER_VECTOR = 40


def random_seeds(count, size):
    nodes = np.random.default_rng(0).integers(0, size, count * SEEDS_PER_VECTOR)
    rows = np.repeat(np.arange(count), SEEDS_PER_VECTOR)
    return sp.csr_array((np.full(len(rows), 1 / SEEDS_PER_VECTOR), (rows, nodes)), (count, size))


def power_law(arcs):
    """Directed and weighted, with ten arcs a node, and in- and out-degrees that both have exponent 2.3."""
    random, size = np.random.default_rng(0), arcs // 10
    shares = np.arange(1, size + 1) ** (-1 / 1.3)
    sources, targets = (random.permutation(size)[random.choice(size, arcs, p=shares / shares.sum())] for _ in range(2))
    return sp.csr_array((random.lognormal(size=arcs), (sources, targets)), (size, size))


class PowerIteration:
    """SciPy's float32 product, started at the seeds, with what sinks hold restarting there."""

    def __init__(self, adjacency, alpha):
        degrees = adjacency.sum(axis=1)
        self.alpha, self.sinks = alpha, np.flatnonzero(degrees == 0)
        self.step = (adjacency.T @ sp.diags_array(alpha / np.maximum(degrees, 1e-300))).tocsr().astype(np.float32)
        self.step.indices, self.step.indptr = self.step.indices.astype(np.int32), self.step.indptr.astype(np.int32)

    def iterates(self, seeds):
        seeds = seeds.tocoo()
        scores = np.ascontiguousarray(seeds.toarray().T, np.float32)
        scores = scores[:, 0] if seeds.shape[0] == 1 else scores
        while True:
            restart = 1 - self.alpha + self.alpha * np.atleast_1d(scores[self.sinks].sum(axis=0, dtype=float))
            scores = self.step @ scores
            scores.reshape(len(scores), -1)[seeds.col, seeds.row] += restart[seeds.row] * seeds.data
            yield scores.T

    def fewest_iterations(self, seeds, exact):
        return next(count for count, scores in enumerate(self.iterates(seeds), 1) if error(scores, exact) <= TOL)

    def solve(self, seeds, iterations):
        for _, scores in zip(range(iterations), self.iterates(seeds), strict=False):  # noqa: B007
            pass
        return scores


def error(scores, exact):
    return float(abs(scores - exact).sum(axis=-1).max())


def against_scipy(name, adjacency, count, alpha=0.85, rounds=3):
    """SciPy gets the fewest iterations that each batch of 16 needs. Times are in milliseconds a vector."""
    graph, peer, seeds = (
        Graph.from_scipy(adjacency),
        PowerIteration(adjacency, alpha),
        random_seeds(count, adjacency.shape[0]),
    )
    exact = graph.pagerank(seeds, alpha, 1e-9).scores
    parts = [slice(first, first + WIDTH) for first in range(0, count, WIDTH)]
    needed = [peer.fewest_iterations(seeds[part], exact[part]) for part in parts]
    alone = [peer.fewest_iterations(seeds[[at]], exact[at]) for at in range(4)]
    walk = graph.pagerank(seeds, alpha, TOL)
    assert error(walk.scores, exact) <= TOL
    times = best_times(
        {
            "ours": lambda: graph.pagerank(seeds, alpha, TOL, threads=1),
            "two": lambda: graph.pagerank(seeds, alpha, TOL, threads=2),
            "scipy": lambda: [peer.solve(seeds[part], steps) for part, steps in zip(parts, needed, strict=True)],
            "ours alone": lambda: [graph.pagerank(seeds[[at]], alpha, TOL, threads=1) for at in range(4)],
            "scipy alone": lambda: [peer.solve(seeds[[at]], steps) for at, steps in enumerate(alone)],
        },
        rounds,
    )
    ms = {key: 1000 * seconds / (4 if "alone" in key else count) for key, seconds in times.items()}
    row(
        name,
        f"alpha {alpha}",
        f"{graph.n_links:,} arcs",
        f"sweeps {walk.iterations} against {max(needed)}",
        f"error {error(walk.scores, exact):.0e}",
    )
    row(
        "  batch",
        ms["ours"],
        ms["scipy"],
        f"{ms['scipy'] / ms['ours']:.1f}x",
        f"two threads {ms['ours'] / ms['two']:.2f}x",
    )
    row("  single", ms["ours alone"], ms["scipy alone"], f"{ms['scipy alone'] / ms['ours alone']:.1f}x")
    return ms["ours"], seeds, exact


def against_libraries(adjacency, ours, seeds, exact):
    """These take one vector at a time, so a few vectors give their time."""
    import igraph
    from sknetwork.ranking import PageRank

    matrix, vectors = sp.csr_matrix(adjacency), seeds[:4].toarray()

    def sknetwork(steps):
        return np.array([PageRank(n_iter=steps, tol=0).fit_predict(matrix, vector) for vector in vectors])

    steps = next(steps for steps in range(15, 99) if error(sknetwork(steps), exact[:4]) <= TOL)
    rival = igraph.Graph(adjacency.shape[0], np.transpose(sp.triu(adjacency).nonzero()))

    def prpack():
        return np.array([rival.personalized_pagerank(reset=vector.tolist()) for vector in vectors])

    assert error(prpack(), exact[:4]) <= TOL
    for name, seconds in best_times({"scikit-network": lambda: sknetwork(steps), "igraph": prpack}, 2).items():
        row(f"  {name}", 250 * seconds, f"{250 * seconds / ours:.0f}x")


def shuffled(adjacency):
    order = np.random.default_rng(0).permutation(adjacency.shape[0])
    return adjacency[order][:, order]


def wordnet(data):
    against_scipy("WordNet, shuffled", shuffled(Network().combined.to_scipy()), 64)
    adjacency = Network().combined.to_scipy()
    ours, seeds, exact = against_scipy("WordNet", adjacency, 64)
    against_libraries(adjacency, ours, seeds, exact)


def graphs(data):
    for alpha in (0.5, 0.95):
        against_scipy("WordNet", Network().combined.to_scipy(), 64, alpha)
    against_scipy("WordNet's relations alone", Network().relations.to_scipy(), 64)
    directed = power_law(10**6)
    against_scipy("undirected power law", ((directed + directed.T) > 0).astype(float), 64)
    for alpha in (0.85, 0.5, 0.95):
        against_scipy("power law", directed, 64, alpha)
    against_scipy("power law", power_law(10**7), 32, rounds=2)


def mostly_local(size, arcs, far_share):
    """Directed and shuffled. An arc goes to a node nearby, at a distance with a long tail, or to a popular one."""
    random = np.random.default_rng(0)
    sources, steps = random.integers(0, size, arcs), np.ceil(20 * random.pareto(1.5, arcs)).astype(int)
    targets = (sources + steps * random.choice([-1, 1], arcs)) % size
    targets = np.where(random.random(arcs) < far_share, (size * random.random(arcs) ** 3).astype(int), targets)
    order = random.permutation(size)
    return sp.csr_array((np.ones(arcs), (order[sources], order[targets])), (size, size))


def nearest(data):
    graphs = {f"{share:.0%} far arcs": partial(mostly_local, 2_000_000, 12_000_000, share) for share in (0.02, 0.2)}
    graphs |= {"power law": partial(power_law, 10**6), "WordNet": lambda: Network().combined.to_scipy()}
    for name, make in graphs.items():
        graph, count = Graph.from_scipy(make()), 32
        seeds = [{node: 1} for node in np.random.default_rng(1).choice(np.flatnonzero(graph.degrees), count)]
        walks = {"whole": partial(graph.pagerank, seeds, top=10, threads=1)}
        walks["nearest"] = partial(graph.nearest, seeds, threads=1)
        exact, ours = (walk().scores.astype(bool) for walk in walks.values())
        whole, local = best_times(walks, 2).values()
        found = exact.multiply(ours).nnz / exact.nnz
        row(f"{name}: found; ms, and whole", found, 1000 * local / count, 1000 * whole / count, f"{whole / local:.0f}x")
