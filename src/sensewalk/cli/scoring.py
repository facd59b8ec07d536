"""`sentiment` and `score`."""

from typing import Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.guard import Command
from sensewalk.cli.options import walk_settings


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option("--lexicon", metavar="FILE", help="A sense-level polarity file to use instead of ours.")
@shared.combined(shared.INPUT, shared.output(), shared.TAGGER, shared.WALK, shared.SCHEDULER)
def sentiment(text: str | None, lexicon: str | None, **options: Any) -> None:
    """Score a text from -1 to 1 by its words' senses in context."""
    from sensewalk.cli.tables import input_table, run_job
    from sensewalk.scoring.sentiment import Sentiment, TextSentiment

    run_job(
        options, input_table(options, ["text"], [text]), Sentiment(lexicon, **walk_settings(options)), TextSentiment
    )


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option(
    "--lexicon", required=True, metavar="FILE", help="A table of words, a plain list, a .dic, or VADER's format."
)
@click.option("--lexicon-sheet", metavar="NAME", help="The lexicon's sheet, if it is a workbook.")
@shared.combined(shared.INPUT, shared.output(), shared.WORDNET, shared.THREADS, shared.QUIET)
def score(text: str | None, lexicon: str, lexicon_sheet: str | None, **options: Any) -> None:
    """Count a lexicon's matches in a text, by category."""
    from sensewalk.cli.tables import input_table, run_job
    from sensewalk.scoring.counting import CategoryCount, LexiconScorer

    table = input_table(options, ["text"], [text])
    run_job(options, table, LexiconScorer(lexicon, sheet=lexicon_sheet, wordnet=options["wordnet"]), CategoryCount)
