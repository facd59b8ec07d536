"""From scores for senses to scores for words, and to the lexicon formats that other tools load."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from sensewalk.core import Array, Floats
from sensewalk.formats.lexicons.dic import write_dic
from sensewalk.formats.lexicons.sentiwordnet import write_sentiwordnet
from sensewalk.formats.lexicons.word_lists import VADER_SCALE, write_vader
from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath
from sensewalk.lang.language import POS_LETTERS, plain
from sensewalk.lexicons.seeds import Sides
from sensewalk.text import Reader
from sensewalk.wordnet import LOWER_CASE, NO_ENTRY, WordNet, pos_of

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
    words = []
    for (form, entry), count in counts.items():
        lemma, pos = reader.wordnet.lexicon.lemma(entry), POS_LETTERS[pos_of(entry)]
        words.append(CorpusWord(form, pos, float(scores[entry]), lemma, count, examples[form, entry]))
    return sorted(words, key=lambda word: (-word.score, -word.count))


def form_scores(wordnet: WordNet, entries: Iterable[int], scores: Floats) -> dict[str, float]:
    """The entries' inflected forms. A form that several entries share takes their mean, by sense counts."""
    lexicon, forms = wordnet.lexicon, {}
    usage = np.bincount(lexicon.sense_entries, lexicon.sense_counts + 1.0, len(scores))
    is_common = np.bincount(lexicon.sense_entries, lexicon.sense_spellings == LOWER_CASE, len(scores)) > 0
    for entry in entries:
        inflected = lexicon.morphology.inflections(lexicon.lemma(entry), pos_of(entry))
        forms.update(dict.fromkeys(inflected if is_common[entry] else inflected[:1], entry))  # Names do not inflect.
    scored = {}
    for form, entry in forms.items():
        if form not in lexicon.language.function_words and len(form) > 1:  # "in" must not be counted as indium.
            rivals = list({entry, *lexicon.analyses(form)})
            scored[form] = float(scores[rivals] @ usage[rivals] / usage[rivals].sum())
    return scored


@dataclass(frozen=True)
class ScoredLexicon:
    """What a lexicon file is written from. `categories` names the sides."""

    wordnet: WordNet
    sides: Sides
    categories: Sequence[str]
    signature: str

    def write(
        self, path: FilePath | None, format: LexiconFormat, synsets: Array, least: float, entries: Array | None = None
    ) -> None:
        """These synsets or, in the word-level formats, their words (or `entries`) that score `least` or more."""
        wordnet, (positive, negative) = self.wordnet, self.sides
        with text_output(path) as file:
            if format == "sentiwordnet":
                found = ((wordnet.synset(at), float(positive[at]), float(negative[at])) for at in synsets.tolist())
                rows = ((one.id, good, bad, one.sense_ids, one.gloss) for one, good, bad in found)
                return write_sentiwordnet(file, rows, self.signature)
            scores = entry_scores(wordnet, positive - negative)
            if entries is None:
                entries = np.unique(wordnet.lexicon.sense_entries[np.isin(wordnet.lexicon.sense_synsets, synsets)])
            forms = form_scores(wordnet, entries[abs(scores[entries]) >= least].tolist(), scores)
            forms = {form: score for form, score in forms.items() if score and abs(score) >= least / 2}
            if format == "vader":  # VADER looks up one token at a time, so it could never match a phrase.
                ratings = {form: VADER_SCALE * score for form, score in forms.items() if "_" not in form}
                return write_vader(file, ratings, self.signature)
            sides = [form for form in forms if forms[form] > 0], [form for form in forms if forms[form] < 0]
            return write_dic(file, dict(zip(self.categories, sides, strict=False)))
