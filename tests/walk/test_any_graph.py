import pickle

import igraph
import networkx as nx
import numpy as np
import pytest

from sensewalk import Graph, InputError

EDGES = [("a", "b", 1), ("a", "b", 2), ("b", "b", 1), ("b", ("c", 1), 0.5), (7, "a", 1), ("a", 7, 4)]


@pytest.mark.parametrize("kind", [nx.MultiDiGraph, nx.MultiGraph])
@pytest.mark.parametrize("seeds", [{"a": 1}, {7: 1, ("c", 1): 3}])
def test_repeats_loops_and_sinks_are_as_in_networkx(kind, seeds):
    (peer := kind()).add_weighted_edges_from(EDGES)
    expected = pytest.approx(nx.pagerank(peer, personalization=seeds, tol=1e-13, max_iter=999), abs=1e-4)
    for graph in (Graph.from_networkx(peer), Graph.from_edges(*zip(*EDGES, strict=True), directed=peer.is_directed())):
        assert graph.pagerank(seeds).ranked() == expected
        assert graph.nearest(seeds).ranked() == expected
        assert pickle.loads(pickle.dumps(graph)).nearest(seeds).ranked() == expected


def test_a_directed_graph_is_as_in_igraph():
    peer = igraph.Graph.TupleList(EDGES, directed=True, weights=True)
    scores = peer.personalized_pagerank(reset_vertices=[0], weights="weight")
    found = Graph.from_edges(*zip(*EDGES, strict=True)).pagerank("a").ranked()
    assert found == pytest.approx(dict(zip(peer.vs["name"], scores, strict=True)), abs=1e-4)


def test_the_forms_of_seeds():
    graph = Graph.from_edges(*zip(*EDGES, strict=True))
    both = graph.pagerank({"a": 1, 7: 1}).ranked()
    assert graph.pagerank(["a", 7]).ranked() == graph.pagerank(np.array([1, 0, 0, 1])).ranked() == both
    assert graph.pagerank([["b"], {"a", 7}]).ranked(1) == both
    assert graph.pagerank(("c", 1)).ranked() == pytest.approx({("c", 1): 1})
    assert graph.pagerank(["a", 7], nodes=[7]).ranked() == {7: both[7]}
    assert list(Graph.from_scipy([[0, 1], [0, 0]]).nearest({0: 1}).ranked()) == [0, 1]
    for wrong, message in (("z", "no node 'z'"), ([], "at least one seed"), ({"a": -1}, "negative")):
        with pytest.raises(InputError, match=message):
            graph.nearest(wrong)


@pytest.mark.parametrize("edges", [(["a"], []), ([], []), ([None], ["a"]), ([[1]], ["a"]), ("ab", "cd")])
def test_bad_edges(edges):
    with pytest.raises(InputError):
        Graph.from_edges(*edges)


@pytest.mark.parametrize("is_weighted", [False, True])
def test_nearest_finds_the_top_within_its_bound(is_weighted):
    random, size = np.random.default_rng(0), 20_000
    sources = random.integers(0, size, 4 * size)
    targets, weights = (sources + random.integers(-300, 300, len(sources))) % size, random.lognormal(0, 2, len(sources))
    graph, seeds = Graph.from_edges(sources, targets, weights if is_weighted else None), [[one] for one in sources[:70]]
    exact, walk = graph.pagerank(seeds, tol=1e-8).scores, graph.nearest(seeds, threads=2)
    found = walk.scores.toarray()
    assert (found <= exact + 1e-6).all()
    assert (((exact - found) * (found > 0)).sum(axis=1) <= walk.errors).all()
    assert np.mean(np.take_along_axis(found, np.argsort(-exact)[:, :10], 1) > 0) > 0.95
    assert walk.ranked(69) == graph.nearest(seeds[69]).ranked()
    whole = graph.nearest(seeds[:5], top=size, breadth=1)
    assert (abs(whole.scores.toarray() - exact[:5]).sum(axis=1) <= whole.errors).all()


@pytest.mark.parametrize("more", [[], ["--approximate"]])
def test_the_command(cli, write, more):
    write("edges.csv", "source,target,weight\n007,b,3\n007,c,1\nd,007,\n")
    write("seeds.csv", "query,seed\nfirst,007\nsecond,b\nsecond,c\n")

    def found(*arguments):
        rows = cli("pagerank", "edges.csv", *arguments, *more, "--format", "jsonl").rows
        return [(row["query"], row["node"]) for row in rows]

    assert found("--seed", "007") == [("1", "007"), ("1", "b"), ("1", "c")]
    assert ("1", "d") in found("--seed", "b", "c", "--undirected")
    assert found("-i", "seeds.csv", "--top", "1") == [("first", "007"), ("second", "b")]
    assert "no node 'z'" in cli("pagerank", "edges.csv", "--seed", "z", *more).err


@pytest.mark.parametrize(
    "content",
    [
        "# Directed graph\n# FromNodeId\tToNodeId\né\tb\t3\né\tc\n",
        "source target weight\né  b 3.0\n\né c 1\n",
        "é b {'kind': 'x', 'weight': 3}\né c {}\n",
        "e\u0301 b 1.5\né b 1,5\né c\n",
        "target;source;weight\nb;é;3\nc;é;1\n",
        '[{"source": "é", "target": "b", "weight": 3}, {"source": "é", "target": "c"}]',
    ],
)
def test_edge_lists_as_other_tools_write_them(rows, write, content):
    found = rows("pagerank", write("edges.txt", content), "--seed", "e\u0301", "--alpha", "0.5")
    assert {row["node"]: row["score"] for row in found} == pytest.approx(
        {"é": 2 / 3, "b": 1 / 4, "c": 1 / 12}, abs=1e-4
    )
