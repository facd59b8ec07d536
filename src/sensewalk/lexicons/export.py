"""Writing a ranking as a lexicon that other tools load."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.core.errors import InputError
from sensewalk.formats.lexicons.dic import write_dic
from sensewalk.formats.lexicons.sentiwordnet import write_sentiwordnet
from sensewalk.formats.lexicons.word_lists import VADER_SCALE, write_vader
from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath
from sensewalk.lexicons.seeds import Sides
from sensewalk.lexicons.words import entry_scores, form_scores
from sensewalk.wordnet.database import WordNet

LexiconFormat: TypeAlias = Literal["sentiwordnet", "vader", "dic"]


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
