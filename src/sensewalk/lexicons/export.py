"""Writing scores in the lexicon formats that other tools load."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.encoders.words import word_list
from sensewalk.formats.lexicons.dic import write_dic
from sensewalk.formats.lexicons.ratings import VADER_SCALE, write_vader
from sensewalk.formats.lexicons.sentiwordnet import write_sentiwordnet
from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath
from sensewalk.lexicons.seeds import Sides
from sensewalk.wordnet import LOWER_CASE, Lexicon, WordNet, pos_of

LexiconFormat = Literal["sentiwordnet", "vader", "dic"]
_RAREST_FORM = 2.3  # On the Zipf scale, below its lemma. "Cutted" and "informations" are written, but by mistake.


def entry_scores(lexicon: Lexicon, scores: Floats) -> Floats:
    """For each entry, the mean over its senses, weighted by their counts. One with no senses gets 0."""
    weights = lexicon.sense_counts + 1.0
    totals = np.bincount(lexicon.sense_entries, weights * scores[lexicon.sense_synsets], len(lexicon))
    return totals / np.maximum(np.bincount(lexicon.sense_entries, weights, len(lexicon)), 1)


def _is_written(form: str, lemma: str) -> bool:
    words = zip(*(one.replace("-", "_").split("_") for one in (form, lemma)), strict=False)
    frequency = word_list().frequency
    return all(one == base or frequency(one) > max(frequency(base) - _RAREST_FORM, 0) for one, base in words)


def form_scores(lexicon: Lexicon, entries: Integers, scores: Floats) -> dict[str, float]:
    """The entries' forms that people write. One that several entries share takes their mean, by sense counts."""
    usage, forms = np.bincount(lexicon.sense_entries, lexicon.sense_counts + 1.0, len(lexicon)), {}
    is_common = np.bincount(lexicon.sense_entries, lexicon.sense_spellings == LOWER_CASE, len(lexicon)) > 0
    for entry in entries.tolist():
        lemma = lexicon.lemma(entry)
        inflected = lexicon.morphology.inflections(lemma, pos_of(entry)) if is_common[entry] else [lemma]
        forms.update({form: entry for form in inflected if lexicon.language.code != "en" or _is_written(form, lemma)})
    scored = {}
    for form, entry in forms.items():
        if form not in lexicon.language.function_words and len(form) > 1:  # "in" must not be counted as indium.
            rivals = list({entry, *lexicon.analyses(form)})
            scored[form] = float(scores[rivals] @ usage[rivals] / usage[rivals].sum())
    return scored


def write_senses(path: FilePath | None, wordnet: WordNet, sides: Sides, synsets: Integers, signature: str) -> None:
    found = ((wordnet.synset(at), float(sides.positive[at]), float(sides.negative[at])) for at in synsets.tolist())
    with text_output(path) as file:
        write_sentiwordnet(file, ((one.id, good, bad, one.sense_ids, one.gloss) for one, good, bad in found), signature)


def write_forms(
    path: FilePath | None, format: LexiconFormat, categories: Mapping[str, Mapping[str, float]], signature: str
) -> None:
    """Each category's forms, with their scores."""
    with text_output(path) as file:
        if format == "dic":
            return write_dic(file, categories)
        # VADER looks up one token at a time, so it could never match a phrase.
        scores = (one for forms in categories.values() for one in forms.items() if not {"_", " "} & set(one[0]))
        return write_vader(file, {form: VADER_SCALE * score for form, score in scores}, signature)
