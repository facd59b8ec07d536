"""`pagerank` on a GPU beside the sparse products of CuPy and PyTorch, at a true L1 error of at most 1e-4."""

from functools import partial

from engine import TOL, PowerIteration, error, power_law, random_seeds, shuffled
from timing import best_times, row

from sensewalk import Graph, Network

TOP = 10
WIDTHS = (32, 128, 512)


class GpuPowerIteration:
    """The product is the library's. Both restart and find the top with PyTorch, which shares CuPy's memory."""

    def __init__(self, peer, library):
        import cupy
        import torch
        from cupyx.scipy.sparse import csr_matrix

        self.alpha, self.sinks, self.library = peer.alpha, torch.from_numpy(peer.sinks).cuda(), library
        if library == "CuPy":
            step = csr_matrix(peer.step)
            self.product = lambda scores: torch.from_dlpack(step @ cupy.from_dlpack(scores))
        else:
            parts = (torch.from_numpy(part).cuda() for part in (peer.step.indptr, peer.step.indices, peer.step.data))
            self.product = torch.sparse_csr_tensor(*parts, peer.step.shape).matmul

    def walked(self, seeds, iterations):
        import torch

        seeds = seeds.tocoo()
        lanes, nodes = (torch.from_numpy(part).cuda().long() for part in seeds.coords)
        values = torch.from_numpy(seeds.data).cuda().float()
        scores = values.new_zeros(seeds.shape[::-1])
        scores[nodes, lanes] = values
        for _ in range(iterations):
            restart = 1 - self.alpha + self.alpha * scores[self.sinks].sum(0)
            scores = self.product(scores)
            scores[nodes, lanes] += restart[lanes] * values
        return scores.T.contiguous()

    def tops(self, seeds, iterations, width):
        found = (self.walked(seeds[first : first + width], iterations) for first in range(0, seeds.shape[0], width))
        return [[part.cpu() for part in scores.topk(TOP, sorted=False)] for scores in found]


def against_gpu_peers(name, adjacency, count=2048):
    """Peers get their best width, and the fewest iterations that 32 of the vectors need. Microseconds a vector."""
    graph, seeds = Graph.from_scipy(adjacency), random_seeds(count, adjacency.shape[0])
    exact, peer = graph.pagerank(seeds[:32], tol=1e-9).scores, PowerIteration(adjacency, 0.85)
    needed, walk = peer.fewest_iterations(seeds[:32], exact), graph.pagerank(seeds[:512], device="cuda")
    assert error(walk.scores[:32], exact) <= walk.error <= TOL
    runs = {"ours": partial(graph.pagerank, seeds, top=TOP, device="cuda")}
    for library in ("CuPy", "PyTorch"):
        rival = GpuPowerIteration(peer, library)
        assert error(rival.walked(seeds[:32], needed).cpu().numpy(), exact) <= 1.1 * TOL
        runs |= {(library, width): partial(rival.tops, seeds, needed, width) for width in WIDTHS}
    times = {key: 1e6 * seconds / count for key, seconds in best_times(runs, 3).items()}
    peers = [min(times[library, width] for width in WIDTHS) for library in ("CuPy", "PyTorch")]
    row(name, f"{graph.n_links:,} arcs", f"sweeps {walk.iterations} against {needed}")
    row("  ours, CuPy, PyTorch", times["ours"], *peers, f"{min(peers) / times['ours']:.1f}x")
    others = {
        "whole vectors": (512, partial(graph.pagerank, seeds[:512], device="cuda")),
        "one vector": (1, partial(graph.pagerank, seeds[[0]], top=TOP, device="cuda")),
        "one core": (32, partial(graph.pagerank, seeds[:32], top=TOP, threads=1)),
    }
    for key, seconds in best_times({key: run for key, (_, run) in others.items()}, 3).items():
        row(f"  {key}", 1e6 * seconds / others[key][0])


def gpu(data):
    against_gpu_peers("WordNet, shuffled", shuffled(Network().combined.to_scipy()))
    against_gpu_peers("power law", power_law(10**6))
    against_gpu_peers("power law", power_law(10**7), 1024)
