"""`polarity`, `rank` and `translate`."""

import logging
from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeAlias

import click

import sensewalk
from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import combined, flag, job_command, option, refuse_overwriting, require
from sensewalk.jobs.table import LANGUAGE, POLARITY, RANK, WORDNET, Options, column_names, count

LEXICON_FORMATS = ("sentiwordnet", "vader", "dic")
_LEXICON_ENDINGS = {".swn": "sentiwordnet", ".vader": "vader", ".dic": "dic"}
_TOP_POLAR, _TOP_RANKED, _TOP_IN_LEXICON = 10, 25, 500
_TOP_HELP = f"How many to show.  [default: {_TOP_RANKED}; {_TOP_IN_LEXICON} in a lexicon format]"
_Ranked: TypeAlias = "sensewalk.Polarity | sensewalk.Ranking"

log = logging.getLogger(__name__)

_OUTPUT = combined(flag("--all", "List every synset."), commands.output(*LEXICON_FORMATS), commands.REPORT)
_TOP_OF_EACH = combined(count("top", f"How many of each ranking to show.  [default: {_TOP_POLAR}]"))


def _lexicon_format(options: Options) -> Any:
    """The lexicon format asked for, or None for a table."""
    by_ending = _LEXICON_ENDINGS.get(lazy.ending(options["output"] or ""))
    name = options["format"] or by_ending or lazy.tables.output_format(options)
    return name if name in LEXICON_FORMATS else None


def _report(path: str, title: str, ranking: _Ranked, synsets: Sequence[int], scores: list[str]) -> None:
    most = lazy.pages.MAX_RANKED_ROWS
    both_ends = len(scores) > 1 and len(synsets) > most
    shown = [*synsets[: most // 2], *synsets[-(most // 2) :]] if both_ends else synsets[:most]
    lazy.pages.write_ranking(path, title, list(ranking.describe(shown, True)), scores, len(synsets), ranking.signature)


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
        table = lazy.read_table(options["input"], POLARITY.columns, aliases=POLARITY.aliases, **reading)
        lazy.tables.show_results(POLARITY, options, table, lexicon)
        return
    top = None if everything or (lexicon_format and not top) else top or _TOP_POLAR
    synsets = lazy.known_synsets(lexicon.network.wordnet, words) if words else lexicon.order(top).tolist()
    if lexicon_format:
        lexicon.save(lazy.tables.output_path(options), lexicon_format, sorted(set(synsets)))
    else:
        lazy.tables.show_records(options, sensewalk.SensePolarity, lexicon.describe(synsets), omit, ["synset"])
    if options["report"]:
        title = f"Polarity of {', '.join(words)}" if words else "WordNet by polarity"
        _report(options["report"], title, lexicon, synsets, ["positivity", "negativity"])


@job_command(
    RANK,
    option("-i --input", "FILE", "Seeds from a list or a table, with weights or categories if you like."),
    option("--against", "WORD", "A seed for the opposite pole; repeat it.", multiple=True),
    option("--and also", "WORD", "A seed for a second property that results must have too.", multiple=True),
    option("--exclude", "WORD", "A seed for a branch to stay out of.", multiple=True),
    option("--pos", "n|v|a|r", "Keep these parts of speech alone.", multiple=True),
    flag("--words", "Rank words instead of senses."),
    flag("--rare", "Keep words that are hardly ever written."),
    option("--corpus", "PATH", "Rank the word forms in your own texts, with counts and an example."),
    option("--top", None, _TOP_HELP, type=click.IntRange(1)),
    flag("--explain", "Show the paths that each score came along."),
    combined(commands.SHEET, _OUTPUT),
    metavar="SEED...",
)
def rank(seed_words: tuple[str, ...], options: Options) -> None:
    """A SEED is a word, a phrase, a synset id, or a file of those. With a column category, each gets a ranking."""
    top, everything, explain, by_word = (options[name] for name in ("top", "all", "explain", "words"))
    if top and everything:
        raise click.UsageError("Give --top or --all, not both.")
    lexicon_format, pos, rare, corpus = _lexicon_format(options), options["pos"], options["rare"], options["corpus"]
    require(options, lexicon_format != "sentiwordnet", "corpus", "rare", unless="to a file of senses")
    require(options, not (by_word or corpus), "explain", unless="to words, only to senses")
    require(options, bool(by_word or lexicon_format) and not corpus, "rare", unless="to senses or to a corpus")
    top = None if everything else top or (_TOP_IN_LEXICON if lexicon_format else _TOP_RANKED)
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
    if lexicon_format:
        (ranking if is_one else rankings).save(lazy.tables.output_path(options), lexicon_format, top, pos, rare)
    elif corpus:
        _show(options, lazy.columns_of(sensewalk.CorpusWord), rankings, lambda one: one.in_corpus(None, top, pos))
    elif by_word:
        _show(options, lazy.columns_of(sensewalk.RankedWord), rankings, lambda one: one.words(top, pos, rare))
    else:
        _show(options, lazy.tables.fields_of(RANK, options), rankings, lambda one: one.senses(top, pos, explain))
    if options["report"]:
        title = f"Senses ranked by {', '.join(list(seeds[''])[:8])}"
        _report(options["report"], title, ranking, ranking.order(top, pos).tolist(), ["score"])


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


def _show(
    options: Options, fields: Any, rankings: "sensewalk.Rankings", results: Callable[[Any], Iterable[Any]]
) -> None:
    values = lazy.values_of(fields)
    if list(rankings) == [""]:
        return lazy.tables.show(options, fields, map(values, results(rankings[""])))
    rows = ((category, *values(one)) for category, ranking in rankings.items() for one in results(ranking))
    return lazy.tables.show(options, {"category": str, **fields}, rows)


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
    if "" in weights and len(weights) > 1:
        raise sensewalk.InputError(f"The seed {next(iter(weights['']))!r} has no category, though others have one.")
    return dict(weights)


def _log_senses_taken(ranker: "sensewalk.Ranker", category: str, ranking: "sensewalk.Ranking") -> None:
    wordnet = ranker.network.wordnet
    for (role, word), senses in groupby(ranking.seeds, key=lambda seed: (seed.role, seed.word)):
        taken = "; ".join(f"{one.name} ({wordnet.definition(one.number)[:45]})" for one in senses)
        log.info("%s%s%s: %s", category and f"{category}: ", word, "" if role == "for" else f" [{role}]", taken)
