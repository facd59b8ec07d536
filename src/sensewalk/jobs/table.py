"""The table of jobs: each one's class, input columns, options and result fields. Importing it imports no job."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import sensewalk
from sensewalk.formats.tables.names import ANSWER_COLUMNS, CONTEXT_COLUMNS

Options = dict[str, Any]


@dataclass(frozen=True)
class Option:
    """`name` is the job's keyword. An option that `is_local` names a file or a model, which no remote caller may."""

    name: str
    help: str
    kind: type = str
    default: Any = None
    choices: tuple[str, ...] = ()
    metavar: str | None = None
    flag: str | None = None  # Where the command's is not the name.
    bounds: tuple[int | None, int | None] = (None, None)
    is_repeated: bool = False
    is_required: bool = False
    is_local: bool = False


@dataclass(frozen=True)
class JobSpec:
    """Classes are given by their exported names, so that listing the jobs imports none of them."""

    name: str
    help: str
    job: str
    record: str  # Its fields are the result's.
    columns: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    shaping: tuple[Option, ...] = ()  # Options that say which rows are wanted, and are not the job's.
    optional_columns: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # Other names for a lone column.
    asked_for: Mapping[str, str] = field(default_factory=dict)  # Fields that come only with an option.
    technical: tuple[str, ...] = ()  # Fields that a table for people leaves out.

    def taking(self, columns: str, *options: Option, **more: Any) -> JobSpec:
        """With these input columns, which have spaces between, these options, and any of the later fields."""
        return replace(self, columns=tuple(columns.split()), options=options, **more)

    def create(self, options: Mapping[str, Any], **more: Any) -> Any:
        """The job, from the values of its options. Those that are missing or None take their defaults."""
        return getattr(sensewalk, self.job)(**settings_of(self.options, options), **more)

    def fields(self, options: Mapping[str, Any], is_for_people: bool = False) -> dict[str, Any]:
        """The result's fields, with their types."""
        from sensewalk.formats.tables.records import columns_of

        hidden = [name for name, option in self.asked_for.items() if not options.get(option)]
        hidden += self.technical if is_for_people else ()
        return {name: hint for name, hint in columns_of(getattr(sensewalk, self.record)).items() if name not in hidden}


def column_names(options: Options) -> list[str]:
    return [name.strip() for name in options["columns"].split(",")] if options.get("columns") else []


def settings_of(known: Iterable[Option], options: Mapping[str, Any]) -> dict[str, Any]:
    """Keyword arguments for a job. A wordnet and its gloss links go in as one network."""
    settings = {one.name: options[one.name] for one in known if options.get(one.name) is not None}
    if GLOSS_LINKS.name in settings:
        settings["wordnet"] = sensewalk.Network(settings.get("wordnet"), settings.pop(GLOSS_LINKS.name))
    return settings


def count(name: str, help: str) -> Option:
    return Option(name, help, int, bounds=(1, None))


def choice(name: str, help: str, *choices: str) -> Option:
    """The first choice is the default."""
    return Option(name, help, default=choices[0], choices=choices)


def local(name: str, help: str, metavar: str = "PATH", **more: Any) -> Option:
    return Option(name, help, metavar=metavar, is_local=True, **more)


TAGGERS = ("default", "spacy", "tagged")
THREADS = count("threads", "How many threads may work.  [default: all cores]")
WORDNET = local("wordnet", "A wordnet's folder, archive or WN-LMF file.  [default: WordNet 3.0]")
GLOSS_LINKS = local("gloss_links", "A file or folder of gloss links, or first-sense.")
ALPHA = Option("alpha", "The chance of following a link, from 0 to below 1.", float)
WALK = (WORDNET, GLOSS_LINKS, ALPHA, THREADS)
_LANGUAGE_HELP = "A code such as fr, for a lexicon installed with wn, or an OMW .tab or WN-LMF file; repeat it."
LANGUAGE = local("language", _LANGUAGE_HELP, "CODE|FILE", is_repeated=True)
_ENGLISH_ONLY = replace(LANGUAGE, help="Only en: the models of entailment are for English.")
TAGGER = choice("tagger", "Who tags the text; tagged is for word/TAG.", *TAGGERS)
ENCODER = local("encoder", "The neural model's NLI cross-encoder.", "NAME|FOLDER")
_MODEL = local("model", "default, sinai, neural, or a file that train wrote.", "NAME|FILE", default="default")
MODEL = (
    _MODEL,
    ENCODER,
    _ENGLISH_ONLY,
    Option("tagger", "Who tags the text.  [default: the model's]", choices=TAGGERS),
)


_FLOW_HELP = "Along gloss links or against them.  [default: inverse; direct for pagerank]"
_EXACT_HELP = "Walk for every text, or add up its lemmas' vectors, which is several times faster."
_EXACT_DEFAULT = "[default: approximate, if --top is 1000 and --alpha at most 0.85]"
_EXACT = Option("exact", f"{_EXACT_HELP}  {_EXACT_DEFAULT}", bool, flag="--exact/--approximate")
_WSD_METHODS = ("default", "neural", "w2w", "ppr", "static", "first")
SENSE_METHOD = choice("method", "How senses are chosen.", "default", "neural")
SENSE_ENCODER = local("encoder", "Where the neural method's encoder is.  [default: on the hub]", "NAME|FOLDER")
_THRESHOLD_HELP = "The probability from which a claim is supported.  [default: the model's]"
_CORPUS = local("corpus", "The documents: a folder or a file.")
_CHECKER = (_CORPUS, Option("threshold", _THRESHOLD_HELP, float, bounds=(0, 1)), *MODEL, *WALK)
_RANK_SHAPING = (
    Option("against", "A seed for the opposite pole; repeat it.", metavar="WORD", is_repeated=True),
    Option(
        "also",
        "A seed for a second property that results must have too.",
        metavar="WORD",
        flag="--and",
        is_repeated=True,
    ),
    Option("exclude", "A seed for a branch to stay out of.", metavar="WORD", is_repeated=True),
    Option("pos", "Keep these parts of speech alone.", metavar="n|v|a|r", is_repeated=True),
    Option("words", "Rank words instead of senses.", bool, False),
    Option("rare", "Keep words that are hardly ever written.", bool, False),
    local("corpus", "Rank the word forms in your own texts, with counts and an example."),
    count("top", "How many to show.  [default: 25; 500 in a lexicon format]"),
    Option("explain", "Show the paths that each score came along.", bool, False),
)
_SEED_ALIASES = ("word", "synset", "term", "lemma", "seeds", "words")

POLARITY = JobSpec("polarity", "Say how positive and how negative each sense is.", "Polarity", "WordPolarity").taking(
    "word",
    choice("method", "Our signed walk, or the paper's PageRank.", "signed", "pagerank"),
    Option("flow", _FLOW_HELP, choices=("direct", "inverse", "both")),
    local("seeds", "vader (default), paradigm, e1, e2, e3, e4, or a SentiWordNet-format file.", "NAME|FILE"),
    Option("positive", "A positive seed of your own; repeat it.", metavar="WORD", is_repeated=True),
    Option("negative", "A negative seed of your own; repeat it.", metavar="WORD", is_repeated=True),
    Option("explain", "Show the paths that each score came along.", bool, False),
    LANGUAGE,
    *WALK,
    aliases=("text", "synset"),
    asked_for={"paths": "explain"},
)
RANK = JobSpec("rank", "Rank senses by any property that a few seeds share.", "Ranker", "RankedSynset").taking(
    "seed",
    LANGUAGE,
    *WALK,
    shaping=_RANK_SHAPING,
    aliases=_SEED_ALIASES,
    asked_for={"paths": "explain"},
    technical=("synset",),
)
SENTIMENT = JobSpec(
    "sentiment", "Score a text from -1 to 1 by its words' senses in context.", "Sentiment", "TextSentiment"
).taking(
    "text",
    local("lexicon", "A sense-level polarity file to use instead of ours.", "FILE"),
    local("words", "Your own ratings of words and phrases, which overrule ours.", "FILE"),
    SENSE_METHOD,
    SENSE_ENCODER,
    TAGGER,
    LANGUAGE,
    *WALK,
)
_COUNTING = (
    local(
        "lexicon", "A dictionary, a table of words or a list; repeat it.", "FILE", is_required=True, is_repeated=True
    ),
    Option("sheet", "The lexicon's sheet, if it is a workbook.", metavar="NAME", flag="--lexicon-sheet"),
    Option(
        "inflect", "Match any inflection, or as written.  [default: by format]", bool, flag="--inflect/--no-inflect"
    ),
    Option("senses", "Count a word only in the senses that the lexicon lists.", bool, False),
    LANGUAGE,
    WORDNET,
    THREADS,
)
SCORE = JobSpec("score", "Count a lexicon's matches in a text, by category.", "LexiconScorer", "CategoryCount").taking(
    "text", *_COUNTING
)
CONCORDANCE = JobSpec(
    "concordance", "Show each match of a lexicon in its context.", "Concordance", "ConcordanceLine"
).taking(
    "text", count("width", "Characters to each side.  [default: 60]"), *_COUNTING, technical=("start", "end", "entry")
)
VECTOR = JobSpec("vector", "Give a text's personalised PageRank vector.", "Vectorizer", "TextVector").taking(
    "text", count("top", "How many synsets to keep.  [default: 1000]"), _EXACT, TAGGER, LANGUAGE, *WALK
)
SIMILARITY = JobSpec("similarity", "Compare two synsets, words or texts.", "Similarity", "Comparison").taking(
    "text1 text2",
    choice("method", "Ours, or the paper's cosine of PPVs.", "default", "ppv"),
    Option("explain", "List the matched words and shared synsets that carry the score.", bool, False),
    TAGGER,
    LANGUAGE,
    *WALK,
    asked_for={"shared": "explain"},
)
WSD = JobSpec("wsd", "Tag each word with its sense.", "Disambiguator", "WordSense").taking(
    "text",
    choice("method", "Ours, alone or with an encoder; UKB's three; or the first sense.", *_WSD_METHODS),
    SENSE_ENCODER,
    count("top", "Also list this many ranked senses, with their glosses."),
    TAGGER,
    LANGUAGE,
    *WALK,
    asked_for={"senses": "top"},
    technical=("start", "end", "sense_key", "lemma", "pos"),
)
_COVERS = Option("explain", "Show which words are covered by what, and which are not.", bool, False)
ENTAIL = JobSpec("entail", "Say whether a text entails a hypothesis.", "Entailment", "Judgement").taking(
    "text hypothesis", *MODEL, _COVERS, *WALK, asked_for={"words": "explain", "reasons": "explain"}
)
CHECK = JobSpec("check", "Check claims or whole answers against their sources.", "Checker", "ClaimCheck").taking(
    "claim",
    *_CHECKER,
    shaping=(choice("per", "A row for each claim, or for each whole answer.", "claim", "answer"),),
    optional_columns=("document", *CONTEXT_COLUMNS),
    aliases=("text", *ANSWER_COLUMNS),
    technical=("supported", "status", "start", "end", "cited", "cited_supports"),
)
NOVELTY = JobSpec(
    "novelty", "Tell which sentences of new documents the corpus does not already say.", "Checker", "NewSentence"
).taking(
    "text",
    replace(_CORPUS, is_required=True),
    *_CHECKER[1:],
    shaping=(choice("per", "A row for each sentence, or each document.", "sentence", "document"),),
)
_JOBS = POLARITY, RANK, SENTIMENT, SCORE, CONCORDANCE, VECTOR, SIMILARITY, WSD, ENTAIL, CHECK, NOVELTY
JOBS = {job.name: job for job in _JOBS}
