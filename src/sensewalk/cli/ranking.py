"""`polarity` and `rank`."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.commands import job_command, refuse_overwriting
from sensewalk.cli.options import Options, require
from sensewalk.jobs.table import POLARITY, RANK

if TYPE_CHECKING:
    from sensewalk.lexicons.properties import Ranking

LEXICON_FORMATS = ("sentiwordnet", "vader", "dic")
_LEXICON_ENDINGS = {".swn": "sentiwordnet", ".vader": "vader", ".dic": "dic"}
_TOP_POLAR, _TOP_RANKED, _TOP_IN_LEXICON = 10, 25, 500
_TOP_HELP = f"How many to show.  [default: {_TOP_RANKED}; {_TOP_IN_LEXICON} in a lexicon format]"

log = logging.getLogger(__name__)

_RANKING_OUTPUT = shared.combined(
    click.option("--all", is_flag=True, help="List every synset."), shared.output(*LEXICON_FORMATS), shared.REPORT
)


def _lexicon_format(options: Options) -> Any:
    """The lexicon format asked for, or None for a table."""
    from sensewalk.cli.tables import output_format
    from sensewalk.formats.text import ending

    name = options["format"] or _LEXICON_ENDINGS.get(ending(options["output"] or "")) or output_format(options)
    return name if name in LEXICON_FORMATS else None


def _report(
    options: Options,
    title: str,
    synsets: Sequence[int],
    describe: Callable[[Sequence[int]], Any],
    scores: list[str],
    signature: str,
) -> None:
    if options["report"]:
        from sensewalk.report.pages import MAX_RANKED_ROWS, write_ranking

        half = MAX_RANKED_ROWS // 2
        both_ends = len(scores) > 1 and len(synsets) > MAX_RANKED_ROWS
        shown = [*synsets[:half], *synsets[-half:]] if both_ends else synsets[:MAX_RANKED_ROWS]
        write_ranking(options["report"], title, list(describe(shown)), scores, len(synsets), signature)


@job_command(
    POLARITY,
    click.option("--top", type=click.IntRange(1), help=f"How many of each ranking to show.  [default: {_TOP_POLAR}]"),
    shared.combined(shared.INPUT, _RANKING_OUTPUT),
    metavar="[WORDS]...",
)
def polarity(words: tuple[str, ...], options: Options) -> None:
    """WORDS are words, phrases or synset ids; -i takes a list of them, or a table with the column word.
    With none, the top of both rankings is shown.
    """
    import numpy as np

    from sensewalk.cli.tables import output_path, show_records, show_results
    from sensewalk.formats.tables.reader import read_table
    from sensewalk.lexicons.polarity import SensePolarity
    from sensewalk.wordnet.ids import known_synsets

    top, everything, explain = options["top"], options["all"], options["explain"]
    if sum(map(bool, (words, top, everything, options["input"]))) > 1:
        raise click.UsageError("Give one of WORDS, -i, --top and --all.")
    lexicon_format, omit = _lexicon_format(options), () if explain else ["paths"]
    lexicon = POLARITY.create(options)
    if options["input"]:
        require(options, not lexicon_format, "input", unless="to a lexicon format")
        require(options, False, "report", unless="with -i")
        reading = {"columns": shared.column_names(options), "sheet": options["input_sheet"], "bare_list": True}
        show_results(
            POLARITY,
            options,
            read_table(options["input"], POLARITY.columns, aliases=POLARITY.aliases, **reading),
            lexicon,
        )
        return
    is_whole = everything or (lexicon_format and not top)
    synsets = (
        known_synsets(lexicon.network.wordnet, words)
        if words
        else lexicon.order(None if is_whole else top or _TOP_POLAR).tolist()
    )
    if lexicon_format:
        lexicon.save(output_path(options), lexicon_format, np.unique(synsets))
    else:
        show_records(options, SensePolarity, lexicon.describe(synsets), omit, ["synset"])
    title = f"Polarity of {', '.join(words)}" if words else "WordNet by polarity"
    _report(
        options,
        title,
        synsets,
        lambda shown: lexicon.describe(shown, explain=True),
        ["positivity", "negativity"],
        lexicon.signature,
    )


def _seed_option(flag: str, name: str, help: str) -> Any:
    return click.option(flag, name, multiple=True, metavar="WORD", help=help)


@job_command(
    RANK,
    click.option("-i", "--input", metavar="FILE", help="Seeds from a list or a table, with weights if you like."),
    _seed_option("--against", "against", "A seed for the opposite pole; repeat it."),
    _seed_option("--and", "also", "A seed for a second property that results must have too."),
    _seed_option("--exclude", "exclude", "A seed for a branch to stay out of."),
    click.option("--pos", multiple=True, metavar="n|v|a|r", help="Keep these parts of speech alone."),
    click.option("--words", is_flag=True, help="Rank words instead of senses."),
    click.option("--corpus", metavar="PATH", help="Rank the word forms in your own texts, with counts and an example."),
    click.option("--top", type=click.IntRange(1), help=_TOP_HELP),
    click.option("--explain", is_flag=True, help="Show the paths that each score came along."),
    shared.combined(shared.SHEET, _RANKING_OUTPUT),
    metavar="SEED...",
)
def rank(seed_words: tuple[str, ...], options: Options) -> None:
    """A SEED is a word, a phrase, a synset id, or a file of those."""
    from sensewalk.cli.tables import fields_of, output_path, show, show_records
    from sensewalk.formats.corpora.documents import read_documents
    from sensewalk.formats.tables.records import values_of
    from sensewalk.lexicons.words import CorpusWord, RankedWord

    top, everything, explain, by_word = (options[name] for name in ("top", "all", "explain", "words"))
    if top and everything:
        raise click.UsageError("Give --top or --all, not both.")
    lexicon_format, pos = _lexicon_format(options), options["pos"]
    require(options, not lexicon_format, "corpus", unless="to a lexicon format")
    require(options, not (by_word or options["corpus"]), "explain", unless="to words, only to senses")
    top = None if everything else top or (_TOP_IN_LEXICON if lexicon_format else _TOP_RANKED)
    seeds = _seed_weights([*seed_words, *filter(None, [options["input"]])], options)
    if not seeds:
        raise click.UsageError("Give at least one SEED, such as: sensewalk rank doctor disease medicine")
    others = (_seed_weights(options[name], options) for name in ("against", "also", "exclude"))
    ranking = RANK.create(options)(seeds, *others)
    for line in _senses_taken(ranking):
        log.info("%s", line)
    if lexicon_format:
        ranking.save(output_path(options), lexicon_format, top, pos)
    elif options["corpus"]:
        show_records(
            options, CorpusWord, ranking.in_corpus((text for _, text in read_documents(options["corpus"])), top, pos)
        )
    elif by_word:
        show_records(options, RankedWord, ranking.words(top, pos))
    else:
        fields = fields_of(RANK, options)
        show(options, fields, map(values_of(fields), ranking.senses(top, pos, explain)))
    if options["report"]:
        title = f"Senses ranked by {', '.join(list(seeds)[:8])}"
        _report(
            options,
            title,
            ranking.order(top, pos).tolist(),
            lambda shown: ranking.describe(shown, True),
            ["score"],
            ranking.signature,
        )


def _seed_weights(seeds: Sequence[str], options: Options) -> dict[str, float]:
    from sensewalk.formats.lexicons.word_lists import read_word_list
    from sensewalk.formats.tables.header import TABLES
    from sensewalk.formats.text import ending

    weights = {}
    for seed in seeds:
        # A bare word stays a word, even beside a file of that name.
        if seed == options["input"] or ending(seed) in (".txt", *TABLES):
            refuse_overwriting(options, seed)
            listed = read_word_list(seed, options["input_sheet"], (*RANK.columns, *RANK.aliases))
            weights.update({one.word: 1.0 if one.weight is None else one.weight for one in listed})
        else:
            weights[seed] = 1.0
    return weights


def _senses_taken(ranking: "Ranking") -> Iterator[str]:
    from itertools import groupby

    wordnet = ranking.ranker.network.wordnet
    for (role, word), senses in groupby(ranking.seeds, key=lambda seed: (seed.role, seed.word)):
        taken = "; ".join(f"{one.name} ({wordnet.definition(one.number)[:45]})" for one in senses)
        yield f"{word}{'' if role == 'for' else f' [{role}]'}: {taken}"
