"""The table of jobs: each one's class, input columns, options and result fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from sensewalk.jobs.options import GLOSS_LINKS, MODEL, TAGGER, THREADS, WALK, WORDNET, Option, choice, count, local


def _exported(name: str) -> Any:
    return getattr(import_module("sensewalk"), name)


@dataclass(frozen=True)
class JobSpec:
    """Classes are given by their exported names, so that listing the jobs imports none of them."""

    name: str
    help: str
    job: str
    record: str  # Its fields are the result's.
    columns: tuple[str, ...]
    options: tuple[Option, ...]
    optional_columns: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # Other names for a lone column.
    asked_for: Mapping[str, str] = field(default_factory=dict)  # Fields that come only with an option.
    technical: tuple[str, ...] = ()  # Fields that a table for people leaves out.

    def create(self, options: Mapping[str, Any], **more: Any) -> Any:
        """The job, from the values of its options. Those that are missing or None take their defaults."""
        return _exported(self.job)(**settings_of(self.options, options), **more)

    def fields(self, options: Mapping[str, Any], is_for_people: bool = False) -> dict[str, Any]:
        """The result's fields, with their types."""
        from sensewalk.formats.tables.records import columns_of

        hidden = [name for name, option in self.asked_for.items() if not options.get(option)]
        hidden += self.technical if is_for_people else ()
        return {name: hint for name, hint in columns_of(_exported(self.record)).items() if name not in hidden}


def settings_of(known: Iterable[Option], options: Mapping[str, Any]) -> dict[str, Any]:
    """Keyword arguments for a job. A wordnet and its gloss links go in as one network."""
    settings = {one.name: options[one.name] for one in known if options.get(one.name) is not None}
    if GLOSS_LINKS.name in settings:
        settings["wordnet"] = _exported("Network")(settings.get("wordnet"), settings.pop(GLOSS_LINKS.name))
    return settings


def _explain(help: str) -> Option:
    return Option("explain", help, bool, False)


def _seed_words(name: str) -> Option:
    return Option(name, f"A {name} seed of your own; repeat it.", metavar="WORD", is_repeated=True)


_CHECKER = (
    local("corpus", "The documents: a folder or a file.", is_required=True),
    Option("threshold", "The probability from which a claim is supported.  [default: 0.75]", float, bounds=(0, 1)),
    *MODEL,
    *WALK,
)

POLARITY = JobSpec(
    *("polarity", "Say how positive and how negative each sense is.", "Polarity", "WordPolarity", ("word",)),
    options=(
        choice("method", "Our signed walk, or the paper's PageRank.", "signed", "pagerank"),
        choice(
            *("flow", "Along gloss links or against them.  [default: inverse; direct for pagerank]"),
            *("direct", "inverse", "both"),
            has_default=False,
        ),
        local("seeds", "vader (default), paradigm, e1, e2, e3, e4, or a SentiWordNet-format file.", "NAME|FILE"),
        _seed_words("positive"),
        _seed_words("negative"),
        _explain("Show the paths that each score came along."),
        *WALK,
    ),
    aliases=("text", "synset"),
    asked_for={"paths": "explain"},
)
RANK = JobSpec(
    *("rank", "Rank senses by any property that a few seeds share.", "Ranker", "RankedSynset", ("seed",), WALK),
    aliases=("word", "synset", "term", "lemma", "seeds", "words"),
    asked_for={"paths": "explain"},
    technical=("synset",),
)
SENTIMENT = JobSpec(
    *("sentiment", "Score a text from -1 to 1 by its words' senses in context.", "Sentiment", "TextSentiment"),
    columns=("text",),
    options=(local("lexicon", "A sense-level polarity file to use instead of ours.", "FILE"), TAGGER, *WALK),
)
SCORE = JobSpec(
    *("score", "Count a lexicon's matches in a text, by category.", "LexiconScorer", "CategoryCount", ("text",)),
    options=(
        local("lexicon", "A table of words, a plain list, a .dic, or VADER's format.", "FILE", is_required=True),
        Option("sheet", "The lexicon's sheet, if it is a workbook.", metavar="NAME", flag="--lexicon-sheet"),
        WORDNET,
        THREADS,
    ),
)
VECTOR = JobSpec(
    *("vector", "Give a text's personalised PageRank vector.", "Vectorizer", "TextVector", ("text",)),
    options=(
        count("top", "How many synsets to keep.  [default: 1000]"),
        Option(
            "exact",
            "Walk for every text, or add up its lemmas' vectors, which is several times faster.  "
            "[default: approximate, if --top is 1000 and --alpha at most 0.85]",
            bool,
            flag="--exact/--approximate",
        ),
        TAGGER,
        *WALK,
    ),
)
SIMILARITY = JobSpec(
    *("similarity", "Compare two synsets, words or texts.", "Similarity", "Comparison", ("text1", "text2")),
    options=(
        choice("method", "Ours, or the paper's cosine of PPVs.", "default", "ppv"),
        _explain("List the shared synsets that carry the score."),
        TAGGER,
        *WALK,
    ),
    asked_for={"shared": "explain"},
)
WSD = JobSpec(
    *("wsd", "Tag each word with its sense.", "Disambiguator", "WordSense", ("text",)),
    options=(
        choice(
            "method",
            "Ours; UKB's word-to-word, ppr or static; or the first sense.",
            *"default w2w ppr static first".split(),
        ),
        count("top", "Also list this many ranked senses, with their glosses."),
        TAGGER,
        *WALK,
    ),
    asked_for={"senses": "top"},
    technical=("start", "end", "sense_key", "lemma", "pos"),
)
ENTAIL = JobSpec(
    *("entail", "Say whether a text entails a hypothesis.", "Entailment", "Judgement", ("text", "hypothesis")),
    options=(*MODEL, _explain("Show which words are covered by what, and which are not."), *WALK),
    asked_for={"words": "explain", "reasons": "explain"},
)
CHECK = JobSpec(
    *("check", "Check claims against documents.", "Checker", "ClaimCheck", ("claim",), _CHECKER),
    optional_columns=("document",),
    aliases=("text",),
    technical=("supported", "status"),
)
NOVELTY = JobSpec(
    *("novelty", "Tell which sentences of new documents the corpus does not already say.", "Checker", "NewSentence"),
    columns=("text",),
    options=_CHECKER,
)
JOBS = {job.name: job for job in (POLARITY, RANK, SENTIMENT, SCORE, VECTOR, SIMILARITY, WSD, ENTAIL, CHECK, NOVELTY)}
