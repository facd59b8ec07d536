"""`pagerank`."""

from collections.abc import Iterator
from typing import Any

import click

import sensewalk
from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import flag, option
from sensewalk.jobs.table import THREADS, column_names

_MOST_SCORES = 1 << 22  # Held at once.


@commands.command("pagerank", click.argument("edges"), click.argument("more_seeds", nargs=-1, metavar=""))
@option("--seed", "NODE...", "Where the walk restarts. Several make one query.", multiple=True)
@option("-i --input --seeds input", "FILE", "Many queries: a seed a line, or a table with seed, query and weight.")
@option("--top", "K", "How many nodes to list for each query.  [default: 10]", type=click.IntRange(1), default=10)
@flag("--undirected", "Follow each edge both ways.")
@flag("--approximate", "Search the seeds' neighbourhood alone, which is far faster on a large graph.")
@option("--alpha", None, "The chance of following a link.  [default: 0.85]", type=float, default=0.85)
@option("--columns", "A,B", "The file's own names, or numbers, for source, target and perhaps weight.")
@commands.combined(commands.SHEET, commands.output(), THREADS, commands.EVERYWHERE)
def pagerank(edges: str, more_seeds: tuple[str, ...], seed: tuple[str, ...], top: int, **options: Any) -> None:
    """Rank any graph's nodes by personalised PageRank. EDGES has a source, a target and perhaps a weight a row."""
    if bool(seed) == bool(options["input"]) or (more_seeds and not seed):
        raise click.UsageError("Give either --seed NODE, or -i with a file of seeds.")
    lazy.tables.output_format(options)  # An unknown ending should stop the command before the work.
    typed = dict.fromkeys(map(lazy.node_label, seed + more_seeds), 1.0)
    queries = {"1": typed} if seed else lazy.read_queries(options["input"])
    listed = lazy.read_edges(edges, column_names(options), options["input_sheet"])
    graph = sensewalk.Graph.from_edges(*listed, directed=not options["undirected"])
    walk: Any = graph.nearest if options["approximate"] else graph.pagerank

    def rows() -> Iterator[tuple[Any, ...]]:
        for names in lazy.batches(queries, _MOST_SCORES // min(top, len(graph)) + 1):
            found = walk([queries[name] for name in names], alpha=options["alpha"], threads=options["threads"], top=top)
            yield from ((name, *one) for at, name in enumerate(names) for one in found.ranked(at).items())

    lazy.tables.show(options, {"query": str, "node": str, "score": float}, rows())
