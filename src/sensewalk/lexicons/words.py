"""From scores for senses to scores for words, and to the lexicon formats that other tools load."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from sensewalk.core import Floats, InputError, Integers
from sensewalk.formats.lexicons.dic import write_dic
from sensewalk.formats.lexicons.sentiwordnet import write_sentiwordnet
from sensewalk.formats.lexicons.word_lists import VADER_SCALE, write_vader
from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath
from sensewalk.lang.language import POS_LETTERS, plain
from sensewalk.lexicons.seeds import Sides
from sensewalk.text import Reader
from sensewalk.wordnet import LOWER_CASE, NO_ENTRY, WordNet, lemma_of, pos_of

_EXAMPLE_CHARACTERS = 100  # On each side of the word.
LexiconFormat: TypeAlias = Literal["sentiwordnet", "vader", "dic"]


@dataclass(frozen=True, slots=True)
class RankedWord:
    """A lemma with one part of speech, and the mean of its senses' scores."""

    word: str
    pos: str
    score: float


@dataclass(frozen=True, slots=True)
class CorpusWord:
    """A word form as a user's texts have it."""

    word: str
    pos: str
    score: float
    lemma: str
    count: int
    example: str


def entry_scores(wordnet: WordNet, scores: Floats) -> Floats:
    """For each entry, the mean over its senses, weighted by their counts. One with no senses gets 0."""
    weights, size = wordnet.lexicon.sense_counts + 1.0, len(wordnet.lexicon.entry_starts) - 1
    totals = np.bincount(wordnet.lexicon.sense_entries, weights * scores[wordnet.lexicon.sense_synsets], size)
    return totals / np.maximum(np.bincount(wordnet.lexicon.sense_entries, weights, size), 1)


def ranked_words(wordnet: WordNet, entries: Integers, scores: Floats) -> Iterator[RankedWord]:
    for entry in entries.tolist():
        yield RankedWord(
            wordnet.lexicon.lemma(entry).replace("_", " "), POS_LETTERS[pos_of(entry)], float(scores[entry])
        )


def corpus_words(reader: Reader, texts: Iterable[str], scores: Floats) -> list[CorpusWord]:
    """Every content word form in `texts` that WordNet knows, by its entry's score, highest first."""
    counts: Counter[tuple[str, int]] = Counter()
    examples: dict[tuple[str, int], str] = {}
    for document in reader.pipe(texts):
        for sentence in document.sentences:
            for token in sentence:
                if token.is_content and token.entry != NO_ENTRY:
                    key = plain(token.text), token.entry
                    counts[key] += 1
                    if key not in examples:
                        start = max(sentence[0].start, token.start - _EXAMPLE_CHARACTERS)
                        end = min(sentence[-1].end, token.end + _EXAMPLE_CHARACTERS)
                        examples[key] = " ".join(document.text[start:end].split())
    lemmas = reader.wordnet.lexicon.lemmas
    words = [
        CorpusWord(
            form,
            POS_LETTERS[pos_of(entry)],
            float(scores[entry]),
            lemmas[lemma_of(entry)],
            count,
            examples[form, entry],
        )
        for (form, entry), count in counts.items()
    ]
    return sorted(words, key=lambda word: (-word.score, -word.count))


def form_scores(wordnet: WordNet, entries: Iterable[int], scores: Floats) -> dict[str, float]:
    """The entries' inflected forms. A form that several entries share takes their mean, by sense counts."""
    usage = np.bincount(wordnet.lexicon.sense_entries, wordnet.lexicon.sense_counts + 1.0, len(scores))
    lexicon = wordnet.lexicon
    is_common = (
        np.bincount(wordnet.lexicon.sense_entries, lexicon.sense_spellings == LOWER_CASE, len(scores)) > 0
    )  # Names do not inflect.
    forms = {
        form: entry
        for entry in entries
        for form in lexicon.morphology.inflections(wordnet.lexicon.lemma(entry), pos_of(entry))[
            : None if is_common[entry] else 1
        ]
    }
    scored = {}
    for form, entry in forms.items():
        if form not in lexicon.language.function_words and len(form) > 1:  # "in" must not be counted as indium.
            rivals = list({entry, *lexicon.analyses(form)})
            scored[form] = float(scores[rivals] @ usage[rivals] / usage[rivals].sum())
    return scored


def write_lexicon(
    path: FilePath | None,
    format: LexiconFormat,
    wordnet: WordNet,
    sides: Sides,
    synsets: Integers,
    categories: Sequence[str],
    least: float,
    signature: str,
    entries: Integers | None = None,
) -> None:
    """These synsets or, in the word-level formats, their words (or `entries`) that score `least` or more."""
    with text_output(path) as file:
        if format == "sentiwordnet":
            rows = (
                (one.id, float(sides.positive[one.number]), float(sides.negative[one.number]), one.sense_ids, one.gloss)
                for one in map(wordnet.synset, synsets.tolist())
            )
            write_sentiwordnet(file, rows, signature)
            return
        scores: Floats = entry_scores(wordnet, sides.positive - sides.negative)
        if entries is None:
            entries = np.unique(wordnet.lexicon.sense_entries[np.isin(wordnet.lexicon.sense_synsets, synsets)])
        forms = form_scores(wordnet, entries[abs(scores[entries]) >= least].tolist(), scores)
        forms = {form: score for form, score in forms.items() if score and abs(score) >= least / 2}
        if format == "vader":
            # VADER looks up one token at a time, so it could never match a phrase.
            write_vader(
                file, {form: VADER_SCALE * score for form, score in forms.items() if "_" not in form}, signature
            )
        elif format == "dic":
            write_dic(
                file,
                {name: [form for form in forms if (forms[form] < 0) == side] for side, name in enumerate(categories)},
            )
        else:
            raise InputError(f"A lexicon's format must be sentiwordnet, vader or dic, not {format!r}.")
