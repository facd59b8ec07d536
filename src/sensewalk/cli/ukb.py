"""`ukb compile`, `ukb ppv` and `ukb wsd`, with UKB's own flags."""

import sys
from pathlib import Path
from typing import Any

import click

import sensewalk
from sensewalk.cli import lazy
from sensewalk.cli.commands import EVERYWHERE, Command, combined, flag, option, refuse_overwriting
from sensewalk.jobs.table import THREADS

_LEFT_OUT = {
    "--daemon --port --client --shutdown --altdict --stdout": "There is no daemon. Give all contexts in a file, or -.",
    "--dgraph_bfs --dgraph_dfs --dgraph_rank --dgraph_maxdepth --dgraph_nocosenses": "Use --ppr_w2w or --ppr.",
    "--nostatic": "UKB gets its sign wrong. Subtract the output of `ukb ppv -S` instead.",
    "--only_synsets --ranks_nonorm --note": "It has no effect in UKB either, so drop it.",
    "--dict_binfile --serialize_dict": "Dictionaries need no compiling. Give the text file as -D.",
    "-I --dump --sPaths -q": "Use `ukb compile -t` to print the graph, or -i for its size.",
}
_ADVICE = {flag: advice for flags, advice in _LEFT_OUT.items() for flag in flags.split()}
_NOT_IN_UKB = ["--alpha", "--encoding", "--quiet", "--threads"]
_INPUT = "--input-file"


class _UkbCommand(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))
        except click.NoSuchOption as error:
            typed, meant = error.option_name, self._meant(error)
        # Without --input-file before it, the file is the argument that it names.
        spelt = (meant + one.removeprefix(typed) if one.partition("=")[0] == typed else one for one in args)
        return self.parse_args(ctx, [one.removeprefix(f"{_INPUT}=") for one in spelt if one != _INPUT])

    def _meant(self, error: click.NoSuchOption) -> str:
        """UKB takes any unambiguous prefix of a flag. Those that its program lacks must not spoil one."""
        typed, ours = error.option_name, _NOT_IN_UKB + ["--dict_weight_smooth"] * (self.name == "wsd")
        flags = [_INPUT, *(flag for one in self.params for flag in one.opts + one.secondary_opts if flag not in ours)]
        found = [flag for flag in flags if flag.startswith(typed)] or [one for one in _ADVICE if one.startswith(typed)]
        if not found:
            raise error
        if advice := _ADVICE.get(typed) or _ADVICE.get(found[0]):
            raise click.UsageError(f"UKB's {typed} is not supported. {advice}")
        if len(found) > 1:
            raise click.UsageError(f"{typed} could be {' or '.join(found)}. Write more of it.")
        return found[0]


_EVERYWHERE = combined(
    flag("--minput", "Skip malformed input instead of stopping."),
    click.option("-v", "--verbose", is_flag=True, expose_value=False, help="Accepted; notices are always shown."),
    click.version_option(sensewalk.__version__, prog_name="sensewalk"),
    EVERYWHERE,
)
_POSITIVE = click.FloatRange(min=0)
_GRAPH = "-K --kb_binfile -M --bcomp_kb_binfile graph"
_SMOOTHING = "--smooth_dict_weight --dict_weight_smooth smoothing"
_SHARED = combined(
    option(_GRAPH, "FILE", "A compiled graph or a relations file.", required=True),
    click.option("-D", "--dict_file", "-W", "--bcomp_dictfile", "dictionary", metavar="FILE", help="The dictionary."),
    flag("-C --only_ctx_words -G --concept_graph", "Accepted; they have no effect in UKB."),
    click.option("--prank_damping", "--alpha", "alpha", default=0.85, help="The chance of following an arc."),
    click.option("--prank_iter", type=click.IntRange(0), help="Be at least as exact as this many steps."),
    click.option("--prank_threshold", type=_POSITIVE, help="The L1 error allowed."),
    flag("--prank_nibble", "Set the tolerance from --nibble_epsilon."),
    click.option("--nibble_epsilon", type=_POSITIVE, default=5e-7, help="For --prank_nibble."),
    flag("-w --prank_weight", "Use the arcs' weights."),
    click.option("--dict_weight/--dict_noweight", " /--nodict_weight", default=True, help="Use the words' counts."),
    option(_SMOOTHING, None, "Added to each count.", type=_POSITIVE, default=1.0),
    flag("--dict_strict", "Stop at a concept that the graph lacks."),
    flag("--ctx_noweight", "Ignore the tokens' weights."),
    flag("--nopos", "Ignore parts of speech."),
    THREADS,
    _EVERYWHERE,
)


def _opened(flags: dict[str, Any]) -> tuple[lazy.Walker, lazy.Resolver]:
    lazy.checked_alpha(flags["alpha"])
    base = lazy.KnowledgeBase.open(flags["graph"])
    epsilon = flags["nibble_epsilon"] if flags["prank_nibble"] else None
    solver = flags["alpha"], flags["prank_threshold"], flags["prank_iter"], epsilon, flags["threads"]
    walker = lazy.Walker(base.graph(flags["prank_weight"]), base.names, *solver)
    reading = lazy.InputFlags(**{name: flags[name] for name in lazy.InputFlags.__annotations__})
    return walker, lazy.Resolver(base, flags["dictionary"], reading)


def _header() -> str:
    return f"!! -v {sensewalk.__version__} sensewalk {' '.join(' '.join(sys.argv[1:]).split())}\n"


@click.group()
def ukb() -> None:
    """Stand in for UKB's programs, on any graph."""


@ukb.command("compile", cls=_UkbCommand)
@click.argument("source", metavar="RELATIONS")
@option("-o --output", "FILE", "The compiled graph.  [default: kb_wnet.bin]")
@option("-f --filter_src only", "LABELS", "Keep the relations with these s: labels.", default="")
@flag("-U --undirected", "Make every relation undirected.")
@flag("-i --info", "Print a graph's size instead.")
@flag("-t --text", "Print a graph's arcs instead.")
@click.option("-r", "--rtypes", is_flag=True, expose_value=False, help="Accepted; types never affect scores.")
@_EVERYWHERE
def compile_graph(
    source: str, output: str | None, only: str, undirected: bool, info: bool, text: bool, minput: bool
) -> None:
    """Compile a relations file, as compile_kb does."""
    labels, skip = only.replace(",", " ").split(), lazy.report_skipped if minput else None
    is_inspecting = (info or text) and not (labels or undirected or minput)
    bases = lazy.KnowledgeBase
    base = bases.open(source) if is_inspecting else bases.compile(source, labels, undirected, skip)
    if not info and not text:
        refuse_overwriting({"output": output or "kb_wnet.bin"}, source)
        base.save(output or "kb_wnet.bin")
    elif info:
        click.echo(f"{len(base.names)} vertices and {len(base.sources)} edges.")
    else:
        arcs = sorted(zip(base.sources.tolist(), base.targets.tolist(), strict=True))
        sys.stdout.writelines(f"u:{base.names[source]} v:{base.names[target]} d:1\n" for source, target in arcs)


@ukb.command(cls=_UkbCommand)
@click.argument("contexts", required=False)
@click.option("-O", "--out_dir", default=".", type=click.Path(exists=True, file_okay=False), help="For the .ppv files.")
@click.option("-p", "--prefix", default="", help="Put this before each file's name.")
@click.option("--trunc_topK", "top", type=click.IntRange(1), help="Keep this many nodes, rescaled.")
@click.option("--trunc_ppv", type=_POSITIVE, help="As --trunc_topK or, below 1, cut where scores level off.")
@flag("--nozero", "Leave out zero scores.")
@flag("-l --control_line --log with_header", "Begin with the command line.")
@flag("-r --variants", "Add each concept's words.")
@flag("-S --static", "Print static PageRank instead.")
@_SHARED
def ppv(contexts: str | None, out_dir: str, prefix: str, **flags: Any) -> None:
    """Write a vector for each context, as ukb_ppv does."""
    if contexts is None and not flags["static"]:
        raise click.UsageError("Give a context file, or -S for static PageRank.")
    walker, resolver = _opened(flags)
    limit = float(flags["top"] or flags["trunc_ppv"] or 0)
    variants = lazy.concept_variants(resolver, walker.names) if flags["variants"] else None
    vectors = (
        [(None, walker.static(limit))] if flags["static"] else walker.vectors(resolver.contexts(contexts or ""), limit)
    )
    written = set()
    for name, vector in vectors:
        if name is not None and (Path(name).name != name or "\\" in name):
            raise sensewalk.InputError(f"The context id {name!r} cannot name a file. Take the slashes out of it.")
        if name in written:
            raise sensewalk.InputError(f"Two contexts have the id {name!r}, so they would share one file. Rename one.")
        written.add(name)
        with lazy.text_output(None if name is None else Path(out_dir, f"{prefix}{name}.ppv")) as file:
            file.write(_header() * flags["with_header"])
            zeros = not flags["nozero"] and limit < 1
            file.write(lazy.vector_lines(*vector, walker.names, zeros, variants))


@ukb.command(cls=_UkbCommand)
@click.argument("contexts")
@click.option("--ppr_w2w", "method", flag_value="ppr_w2w", default=True, help="One walk for each word (default).")
@click.option("--ppr", "method", flag_value="ppr", help="One walk for each context.")
@click.option("--static", "method", flag_value="static", help="Static PageRank.")
@flag("--noprior", "Do not multiply word-to-word scores by the priors.")
@flag("--allranks", "Print every sense with its score.")
@flag("--rank_nonorm", "Do not divide the scores by their sum.")
@flag("--ties", "Also print words whose senses all tie.")
@flag("--no-monosemous", "Leave out words with one sense.")
@_SHARED
def wsd(contexts: str, **flags: Any) -> None:
    """Disambiguate each context's targets, as ukb_wsd does."""
    walker, resolver = _opened(flags)
    prior, normalise, monosemous = (not flags[name] for name in ("noprior", "rank_nonorm", "no_monosemous"))
    printing = lazy.WsdFlags(flags["method"], prior, flags["allranks"], normalise, flags["ties"], monosemous)
    sys.stdout.write(_header())
    sys.stdout.writelines(lazy.wsd_lines(walker, resolver.contexts(contexts), printing))
    resolver.report_unknown_targets()
