"""`export`, `gloss-links`, `precompute` and `map`: commands that write data for other uses."""

import logging
from collections.abc import Iterable
from typing import Any

import click

from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import EVERYWHERE, combined, command, option, walk_settings
from sensewalk.jobs.table import GLOSS_LINKS, SENSE_ENCODER, SENSE_METHOD, THREADS, WORDNET, Options, choice

_OUTPUT = option("-o --output", "FILE", "Write here instead of to standard output.")

log = logging.getLogger(__name__)


def _write_lines(options: Options, lines: Iterable[str]) -> None:
    with lazy.text_output(lazy.tables.output_path(options)) as file:
        file.writelines(lines)


@click.group()
def export() -> None:
    """Write a wordnet's graph or dictionary in UKB's formats."""


@command("graph", choice("links", "Which links to write.", "all", "relations", "gloss"), group=export)
@combined(_OUTPUT, WORDNET, GLOSS_LINKS, EVERYWHERE)
def graph(links: Any, **options: Any) -> None:
    """The relations, undirected, and the gloss links, directed from the defined synset."""
    _write_lines(options, lazy.graph_lines(commands.network(options), links))


@command("dictionary", _OUTPUT, WORDNET, EVERYWHERE, group=export)
def dictionary(**options: Any) -> None:
    """Each lemma with its synsets and their counts."""
    _write_lines(options, lazy.dictionary_lines(lazy.open_wordnet(options["wordnet"])))


@command("gloss-links", option("-o --output", "FILE", "Where to write them; end it in .gz to compress.", required=True))
@combined(SENSE_METHOD, SENSE_ENCODER, WORDNET, THREADS, EVERYWHERE)
def gloss_links(output: str, method: Any, encoder: str | None, wordnet: str | None, threads: int | None) -> None:
    """Disambiguate a wordnet's glosses, for use as --gloss-links."""
    database = lazy.open_wordnet(wordnet)
    links = lazy.disambiguate_glosses(database, method, encoder, threads)
    lazy.write_gloss_links(output, links.rows(database), database.fingerprint, lazy.signature(wordnet=database.title))


@command("precompute", click.argument("of", type=click.Choice(["synsets", "lemmas"]), default="synsets"))
@option("-o --output", "FILE", "Where to write them.", required=True)
@option("--top", None, "How many synsets to keep in each.", type=click.IntRange(1), default=1000, show_default=True)
@commands.WALK
def precompute(of: Any, output: str, top: int, **options: Any) -> None:
    """Write every synset's or lemma's vector to a file for memory-mapping.

    If it is interrupted, the same command carries on where it stopped.
    """
    lazy.precompute(output, of, top, **walk_settings(options))


@command("map", click.argument("file"))
@click.option("--from", "source", metavar="PATH", help="The wordnet that the file is for; 3.0 is the bundled one.")
@click.option("--cili", nargs=2, metavar="FROM TO", help="Map through these two CILI tables instead of sense keys.")
@combined(_OUTPUT, WORDNET, EVERYWHERE)
def map_file(file: str, source: str | None, cili: tuple[str, str] | None, **options: Any) -> None:
    """Rewrite a gold file or a lexicon for another WordNet version, the one given as --wordnet."""
    target = lazy.open_wordnet(options["wordnet"])
    mapping = lazy.VersionMap(target, lazy.open_wordnet(source) if source else None, cili)
    lazy.convert_file(file, lazy.tables.output_path(options), mapping)
    log.warning("Mapped %s synsets to %s, and lost %s.", f"{mapping.mapped:,}", target.title, f"{mapping.lost:,}")
