"""`polarity`, `rank` and `translate`."""

import logging
from collections import ChainMap, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import click

import sensewalk
from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import combined, flag, job_command, option, refuse_overwriting, require
from sensewalk.jobs.table import LANGUAGE, POLARITY, RANK, WORDNET, Options, column_names, count

LEXICON_FORMATS = ("sentiwordnet", "vader", "dic")
_LEXICON_ENDINGS = {".swn": "sentiwordnet", ".vader": "vader", ".dic": "dic"}
_TOP_POLAR, _TOP_IN_LEXICON = 10, 500

log = logging.getLogger(__name__)

_OUTPUT = combined(flag("--all", "List every synset."), commands.output(*LEXICON_FORMATS), commands.REPORT)
_TOP_OF_EACH = combined(count("top", f"How many of each ranking to show.  [default: {_TOP_POLAR}]"))


def _lexicon_format(options: Options) -> Any:
    """The lexicon format asked for, or None for a table."""
    by_ending = _LEXICON_ENDINGS.get(lazy.ending(options["output"] or ""))
    name = options["format"] or by_ending or lazy.tables.output_format(options)
    return name if name in LEXICON_FORMATS else None


@job_command(POLARITY, _TOP_OF_EACH, commands.INPUT, _OUTPUT, metavar="[WORDS]...")
def polarity(words: tuple[str, ...], options: Options) -> None:
    """WORDS are words, phrases or synset ids; -i takes a list of them, or a table with the column word.
    With none, the top of both rankings is shown.
    """
    top, everything, explain = options["top"], options["all"], options["explain"]
    if sum(map(bool, (words, top, everything, options["input"]))) > 1:
        raise click.UsageError("Give one of WORDS, -i, --top and --all.")
    lexicon_format, omit = _lexicon_format(options), () if explain else ["paths"]
    lexicon = POLARITY.create(options)
    if options["input"]:
        require(options, not lexicon_format, "input", unless="to a lexicon format")
        require(options, False, "report", unless="with -i")
        reading = {"columns": column_names(options), "sheet": options["input_sheet"], "bare_list": True}
        table = lazy.read_input(options["input"], POLARITY.columns, aliases=POLARITY.aliases, **reading)
        lazy.tables.show_results(POLARITY, options, table, lexicon)
        return
    top = None if everything or (lexicon_format and not top) else top or _TOP_POLAR
    synsets = lazy.known_synsets(lexicon.network.wordnet, words) if words else lexicon.order(top).tolist()
    if options["report"]:  # First, since a reader may close the pipe.
        title = f"Polarity of {', '.join(words)}" if words else "WordNet by polarity"
        lazy.write_polarity(options["report"], title, lexicon, synsets)
    if lexicon_format:
        lexicon.save(lazy.tables.output_path(options), lexicon_format, sorted(set(synsets)))
    else:
        lazy.tables.show_records(options, sensewalk.SensePolarity, lexicon.describe(synsets), omit, ["synset"])


@job_command(
    RANK,
    option("-i --input", "FILE", "Seeds from a list or a table, with weights or categories if you like."),
    combined(commands.SHEET, _OUTPUT),
    metavar="SEED...",
)
def rank(seed_words: tuple[str, ...], options: Options) -> None:
    """A SEED is a word, a phrase, a synset id, or a file of those. With a column category, each gets a ranking."""
    top, everything, by_word = options["top"], options["all"], options["words"]
    if top and everything:
        raise click.UsageError("Give --top or --all, not both.")
    lexicon_format, pos, rare, corpus = _lexicon_format(options), options["pos"], options["rare"], options["corpus"]
    require(options, lexicon_format != "sentiwordnet", "corpus", "rare", unless="to a file of senses")
    require(options, not (by_word or corpus), "explain", unless="to words, only to senses")
    require(options, bool(by_word or lexicon_format) and not corpus, "rare", unless="to senses or to a corpus")
    top = None if everything else top or (_TOP_IN_LEXICON if lexicon_format else lazy.rows.TOP_RANKED)
    if not (seeds := seeds_by_category([*seed_words, *filter(None, [options["input"]])], options)):
        raise click.UsageError("Give at least one SEED, such as: sensewalk rank doctor disease medicine")
    is_one = list(seeds) == [""]
    require(options, is_one, "report", unless="to several categories")
    others = [seeds_by_category(options[name], options).values() for name in ("against", "also", "exclude")]
    texts = (text for _, text in lazy.read_documents(corpus)) if corpus else None
    ranker = RANK.create(options, corpus=texts)
    rankings = ranker.categories(seeds, *(dict(ChainMap(*own)) for own in others))
    for category, ranking in rankings.items():
        _log_senses_taken(ranker, category, ranking)
    if options["report"]:
        _report(ranking, options | {"words": by_word or lexicon_format in ("vader", "dic")}, top, bool(lexicon_format))
    if lexicon_format:
        (ranking if is_one else rankings).save(lazy.tables.output_path(options), lexicon_format, top, pos, rare)
    else:
        is_for_people = lazy.tables.output_format(options) == "table"
        lazy.tables.show(options, *lazy.rows.ranking_rows(rankings, options, top, is_for_people))


def _report(ranking: sensewalk.Ranking, options: Options, top: int | None, is_lexicon: bool) -> None:
    """A lexicon has the `top` of each pole."""
    has_two_ends = is_lexicon and ranking.is_two_sided
    results = list(lazy.rows.ranked(ranking, options | {"explain": False}, None if has_two_ends else top))
    if has_two_ends and top and len(results) > 2 * top:
        del results[top:-top]
    lazy.write_rank(options["report"], ranking, results, "words" if options["words"] or options["corpus"] else "senses")


@commands.command("translate", click.argument("paths", nargs=-1, metavar="LEXICON"))
@option("--lexicon", "FILE", "The dictionary, if it is not given as LEXICON.")
@combined(replace(LANGUAGE, help=f"What to translate into. {LANGUAGE.help}", is_required=True))
@option("--from source", "CODE|FILE", "The dictionary's own language.  [default: en]", multiple=True)
@combined(commands.SHEET, commands.output("dic"), WORDNET, commands.EVERYWHERE)
def translate(paths: tuple[str, ...], lexicon: str | None, **options: Any) -> None:
    """Turn a dictionary into another language, by sense. What cannot be carried over gets a row without a word."""
    if len(given := [*paths, *filter(None, [lexicon])]) != 1:
        raise click.UsageError("Give one LEXICON: a dictionary in any format that score reads.")
    translator = sensewalk.Translator(options["language"], options["source"], wordnet=options["wordnet"])
    rows = translator(given[0], options["input_sheet"])
    lost = [row for row in rows if row.word is None]
    if _lexicon_format(options) == "dic":
        translator.save(rows, lazy.tables.output_path(options))
        for row in lost:
            log.warning("Left out %s, of %s: %s.", row.source, row.category, row.status)
        if any(row.weight != 1 for row in rows):
            log.warning("A .dic has no weights. Write a table to keep them.")
    else:
        lazy.tables.show_records(options, sensewalk.Translation, rows)
    log.info("%d entries could not be carried over.", len(lost))


def seeds_by_category(seeds: Sequence[str], options: Options) -> dict[str, dict[str, float]]:
    """Each seed's weight. Without categories they are all under the empty name."""
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for seed in seeds:
        # A bare word stays a word, even beside a file of that name.
        if seed == options["input"] or lazy.ending(seed) in (".txt", *lazy.TABLES):
            refuse_overwriting(options, seed)
            for one in lazy.read_word_list(seed, options.get("input_sheet"), (*RANK.columns, *RANK.aliases)):
                weights[one.category or ""][one.word] = 1.0 if one.weight is None else one.weight
        else:
            weights[""][seed] = 1.0
    return dict(weights)


def _log_senses_taken(ranker: sensewalk.Ranker, category: str, ranking: sensewalk.Ranking) -> None:
    wordnet = ranker.network.wordnet
    for (role, word), senses in groupby(ranking.seeds, key=lambda seed: (seed.role, seed.word)):
        taken = "; ".join(f"{one.name} ({wordnet.definition(one.number)[:45]})" for one in senses)
        log.info("%s%s%s: %s", category and f"{category}: ", word, "" if role == "for" else f" [{role}]", taken)
