"""`ukb compile`, `ukb ppv` and `ukb wsd`, with UKB's own flags."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sensewalk
from sensewalk.cli.commands import Command
from sensewalk.cli.options import EVERYWHERE, Decorator, combined
from sensewalk.jobs.options import THREADS
from sensewalk.version import __version__

if TYPE_CHECKING:
    from sensewalk.ukb.contexts import Resolver
    from sensewalk.ukb.programs import Walker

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
            typed, flag = error.option_name, self._meant(error)
        # Without --input-file before it, the file is the argument that it names.
        spelt = (flag + one.removeprefix(typed) if one.partition("=")[0] == typed else one for one in args)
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


def _flag(*names: str, help: str) -> Decorator[Any]:
    return click.option(*names, is_flag=True, help=help)


_EVERYWHERE = combined(
    _flag("--minput", help="Skip malformed input instead of stopping."),
    click.option("-v", "--verbose", is_flag=True, expose_value=False, help="Accepted; notices are always shown."),
    click.version_option(__version__, prog_name="sensewalk"),
    EVERYWHERE,
)
_POSITIVE = click.FloatRange(min=0)
_GRAPH = "-K", "--kb_binfile", "-M", "--bcomp_kb_binfile"
_SMOOTHING = "--smooth_dict_weight", "--dict_weight_smooth"
_SHARED = combined(
    click.option(*_GRAPH, "graph", required=True, metavar="FILE", help="A compiled graph or a relations file."),
    click.option("-D", "--dict_file", "-W", "--bcomp_dictfile", "dictionary", metavar="FILE", help="The dictionary."),
    _flag("-C", "--only_ctx_words", "-G", "--concept_graph", help="Accepted; they have no effect in UKB."),
    click.option("--prank_damping", "--alpha", "alpha", default=0.85, help="The chance of following an arc."),
    click.option("--prank_iter", type=click.IntRange(0), help="Be at least as exact as this many steps."),
    click.option("--prank_threshold", type=_POSITIVE, help="The L1 error allowed."),
    _flag("--prank_nibble", help="Set the tolerance from --nibble_epsilon."),
    click.option("--nibble_epsilon", type=_POSITIVE, default=5e-7, help="For --prank_nibble."),
    _flag("-w", "--prank_weight", help="Use the arcs' weights."),
    click.option("--dict_weight/--dict_noweight", " /--nodict_weight", default=True, help="Use the words' counts."),
    click.option(*_SMOOTHING, "smoothing", type=_POSITIVE, default=1.0, help="Added to each count."),
    _flag("--dict_strict", help="Stop at a concept that the graph lacks."),
    _flag("--ctx_noweight", help="Ignore the tokens' weights."),
    _flag("--nopos", help="Ignore parts of speech."),
    THREADS,
    _EVERYWHERE,
)


def _opened(flags: dict[str, Any]) -> tuple["Walker", "Resolver"]:
    from sensewalk.ukb.contexts import InputFlags, Resolver
    from sensewalk.ukb.knowledge_base import KnowledgeBase
    from sensewalk.ukb.programs import Walker
    from sensewalk.walk.inputs import checked_alpha

    checked_alpha(flags["alpha"])
    base = KnowledgeBase.open(flags["graph"])
    epsilon = flags["nibble_epsilon"] if flags["prank_nibble"] else None
    solver = flags["alpha"], flags["prank_threshold"], flags["prank_iter"], epsilon, flags["threads"]
    walker = Walker(base.graph(flags["prank_weight"]), base.names, *solver)
    reading = InputFlags(**{name: flags[name] for name in InputFlags.__annotations__})
    return walker, Resolver(base, flags["dictionary"], reading)


def _header() -> str:
    return f"!! -v {__version__} sensewalk {' '.join(' '.join(sys.argv[1:]).split())}\n"


@click.group()
def ukb() -> None:
    """Stand in for UKB's programs, on any graph."""


@ukb.command("compile", cls=_UkbCommand)
@click.argument("source", metavar="RELATIONS")
@click.option("-o", "--output", default="kb_wnet.bin", show_default=True, help="The compiled graph.")
@click.option(
    "-f", "--filter_src", "only", default="", metavar="LABELS", help="Keep the relations with these s: labels."
)
@_flag("-U", "--undirected", help="Make every relation undirected.")
@_flag("-i", "--info", help="Print a graph's size instead.")
@_flag("-t", "--text", help="Print a graph's arcs instead.")
@click.option("-r", "--rtypes", is_flag=True, expose_value=False, help="Accepted; types never affect scores.")
@_EVERYWHERE
def compile_graph(source: str, output: str, only: str, undirected: bool, info: bool, text: bool, minput: bool) -> None:
    """Compile a relations file, as compile_kb does."""
    from sensewalk.ukb.contexts import report_skipped
    from sensewalk.ukb.knowledge_base import KnowledgeBase

    labels, skip = only.replace(",", " ").split(), report_skipped if minput else None
    is_inspecting = (info or text) and not (labels or undirected or minput)
    base = KnowledgeBase.open(source) if is_inspecting else KnowledgeBase.compile(source, labels, undirected, skip)
    if not info and not text:
        base.save(output)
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
@_flag("--nozero", help="Leave out zero scores.")
@_flag("-l", "--control_line", "--log", "with_header", help="Begin with the command line.")
@_flag("-r", "--variants", help="Add each concept's words.")
@_flag("-S", "--static", help="Print static PageRank instead.")
@_SHARED
def ppv(contexts: str | None, out_dir: str, prefix: str, **flags: Any) -> None:
    """Write a vector for each context, as ukb_ppv does."""
    from sensewalk.formats.output import text_output
    from sensewalk.ukb.programs import concept_variants, truncated, vector_lines

    if contexts is None and not flags["static"]:
        raise click.UsageError("Give a context file, or -S for static PageRank.")
    walker, resolver = _opened(flags)
    limit = float(flags["top"] or flags["trunc_ppv"] or 0)
    variants = concept_variants(resolver, walker.names) if flags["variants"] else None
    vectors = [(None, walker.static())] if flags["static"] else walker.vectors(resolver.contexts(contexts or ""))
    written = set()
    for name, scores in vectors:
        if name is not None and (Path(name).name != name or "\\" in name):
            raise sensewalk.InputError(f"The context id {name!r} cannot name a file. Take the slashes out of it.")
        if name in written:
            raise sensewalk.InputError(f"Two contexts have the id {name!r}, so they would share one file. Rename one.")
        written.add(name)
        with text_output(None if name is None else Path(out_dir, f"{prefix}{name}.ppv")) as file:
            file.write(_header() * flags["with_header"])
            zeros = not flags["nozero"] and limit < 1
            file.write(vector_lines(truncated(scores, limit) if limit else scores, walker.names, zeros, variants))


@ukb.command(cls=_UkbCommand)
@click.argument("contexts")
@click.option("--ppr_w2w", "method", flag_value="ppr_w2w", default=True, help="One walk for each word (default).")
@click.option("--ppr", "method", flag_value="ppr", help="One walk for each context.")
@click.option("--static", "method", flag_value="static", help="Static PageRank.")
@_flag("--noprior", help="Do not multiply word-to-word scores by the priors.")
@_flag("--allranks", help="Print every sense with its score.")
@_flag("--rank_nonorm", help="Do not divide the scores by their sum.")
@_flag("--ties", help="Also print words whose senses all tie.")
@_flag("--no-monosemous", help="Leave out words with one sense.")
@_SHARED
def wsd(contexts: str, **flags: Any) -> None:
    """Disambiguate each context's targets, as ukb_wsd does."""
    from sensewalk.ukb.programs import WsdFlags, wsd_lines

    walker, resolver = _opened(flags)
    prior, normalise, monosemous = (not flags[name] for name in ("noprior", "rank_nonorm", "no_monosemous"))
    printing = WsdFlags(flags["method"], prior, flags["allranks"], normalise, flags["ties"], monosemous)
    sys.stdout.write(_header())
    sys.stdout.writelines(wsd_lines(walker, resolver.contexts(contexts), printing))
    resolver.report_unknown_targets()
