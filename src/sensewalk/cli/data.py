"""`export`, `gloss-links`, `precompute` and `map`: commands that write data for other uses."""

import logging
from collections.abc import Iterable
from typing import Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.commands import Command
from sensewalk.cli.options import Options, walk_settings
from sensewalk.jobs.options import GLOSS_LINKS, THREADS, WORDNET

log = logging.getLogger(__name__)


def _write_lines(options: Options, lines: Iterable[str]) -> None:
    from sensewalk.cli.tables import output_path
    from sensewalk.formats.output import text_output

    with text_output(output_path(options)) as file:
        file.writelines(lines)


@click.group()
def export() -> None:
    """Write a wordnet's graph or dictionary in UKB's formats."""


@export.command(cls=Command)
@click.option("--links", type=click.Choice(["all", "relations", "gloss"]), default="all", help="Which links to write.")
@shared.combined(shared.OUTPUT_FILE, WORDNET, GLOSS_LINKS, shared.EVERYWHERE)
def graph(links: Any, **options: Any) -> None:
    """The relations, undirected, and the gloss links, directed from the defined synset."""
    from sensewalk.ukb.knowledge_base import graph_lines

    _write_lines(options, graph_lines(shared.network(options), links))


@export.command(cls=Command)
@shared.combined(shared.OUTPUT_FILE, WORDNET, shared.EVERYWHERE)
def dictionary(**options: Any) -> None:
    """Each lemma with its synsets and their counts."""
    from sensewalk.ukb.knowledge_base import dictionary_lines
    from sensewalk.wordnet import open_wordnet

    _write_lines(options, dictionary_lines(open_wordnet(options["wordnet"])))


@click.command("gloss-links", cls=Command)
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write them; end it in .gz to compress.")
@shared.combined(WORDNET, THREADS, shared.EVERYWHERE)
def gloss_links(output: str, wordnet: str | None, threads: int | None) -> None:
    """Disambiguate a wordnet's glosses, for use as --gloss-links."""
    from sensewalk.core import signature
    from sensewalk.formats.gloss_links import write_gloss_links
    from sensewalk.senses.glosses import disambiguate_glosses
    from sensewalk.wordnet import open_wordnet

    database = open_wordnet(wordnet)
    links = disambiguate_glosses(database, threads)
    write_gloss_links(output, links.rows(database), database.fingerprint, signature(wordnet=database.title))


@click.command(cls=Command)
@click.argument("of", type=click.Choice(["synsets", "lemmas"]), default="synsets")
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write them.")
@click.option(
    "--top", type=click.IntRange(1), default=1000, show_default=True, help="How many synsets to keep in each."
)
@shared.WALK
def precompute(of: Any, output: str, top: int, **options: Any) -> None:
    """Write every synset's or lemma's vector to a file for memory-mapping.

    If it is interrupted, the same command carries on where it stopped.
    """
    from sensewalk.vectors.precomputed import precompute

    precompute(output, of, top, **walk_settings(options))


@click.command("map", cls=Command)
@click.argument("file")
@click.option("--from", "source", metavar="PATH", help="The wordnet that the file is for; 3.0 is the bundled one.")
@click.option("--cili", nargs=2, metavar="FROM TO", help="Map through these two CILI tables instead of sense keys.")
@shared.combined(shared.OUTPUT_FILE, WORDNET, shared.EVERYWHERE)
def map_file(file: str, source: str | None, cili: tuple[str, str] | None, **options: Any) -> None:
    """Rewrite a gold file or a lexicon for another WordNet version, the one given as --wordnet."""
    from sensewalk.cli.tables import output_path
    from sensewalk.lexicons.conversion import convert_file
    from sensewalk.wordnet import open_wordnet
    from sensewalk.wordnet.mapping import VersionMap

    mapping = VersionMap(open_wordnet(options["wordnet"]), open_wordnet(source) if source else None, cili)
    convert_file(file, output_path(options), mapping)
    log.warning(
        "Mapped %s synsets to %s, and lost %s.", f"{mapping.mapped:,}", mapping.target.title, f"{mapping.lost:,}"
    )
