"""Valences in another language: each sense takes what the fitted model gives its English words."""

import numpy as np

from sensewalk.core import Floats, NamedArrays, cached
from sensewalk.graphs.network import Network
from sensewalk.lang.language import POS_LETTERS, Tag
from sensewalk.lexicons.seeds import Sides
from sensewalk.scoring.model import fitted_model
from sensewalk.scoring.valences import clues_of
from sensewalk.senses.candidates import Candidates
from sensewalk.senses.choices import Choices
from sensewalk.text import Reader, tokeniser_for
from sensewalk.text.tagged import given_form, listed_words
from sensewalk.wordnet import lemma_of, pos_of

_LAYERS = ("text", "data", "encoders", "lexicons", "scoring")
_LEAST_SHARE = 0.05


def _valences(network: Network, sides: Sides) -> NamedArrays:
    """Each English word stands alone, in one sense. It speaks for the synset as far as that is its usual sense."""
    english = network.wordnet.english
    lexicon = english.lexicon
    senses = np.flatnonzero(network.wordnet.has_words[lexicon.sense_synsets])
    entries, synsets = lexicon.sense_entries[senses], lexicon.sense_synsets[senses]
    named = zip(lexicon.lemmas.take(lemma_of(entries)).tolist(), pos_of(entries).tolist(), strict=True)
    forms = [[[given_form(lexicon.language, lemma, POS_LETTERS[pos], lemma, True)]] for lemma, pos in named]
    batch, every = (
        Reader(english).tag(listed_words(tokeniser_for(lexicon).vocabulary, forms), join=False),
        np.arange(len(senses)),
    )
    choices = Choices(
        batch, every, Candidates(np.ones_like(every), every, senses, synsets), np.ones(len(every)), every < 0
    )
    clues, values = clues_of(choices, english, sides), np.zeros(len(every))
    values[clues.tokens] = fitted_model().valences(clues, english)
    shares = lexicon.sense_shares(by_order=False)[senses] + _LEAST_SHARE
    sums, totals = (np.bincount(synsets, shares * one, len(english)) for one in (values, 1))
    return {"valences": (sums / totals.clip(_LEAST_SHARE)).astype(np.float32)}


def synset_valences(network: Network, sides: Sides) -> Floats:
    inputs = [network.digest, network.wordnet.digest]
    return cached("valences", inputs, _LAYERS, lambda: _valences(network, sides), "Rating the senses")["valences"]


def valences_of(choices: Choices, by_synset: Floats) -> Floats:
    """For each token, the mean over its senses. A name has none."""
    batch, candidates = choices.batch, choices.candidates
    valences = np.zeros(len(batch))
    valences[choices.tokens] = candidates.each(np.add, by_synset[candidates.synsets] * choices.probabilities)
    return np.where(batch.has_tag(Tag.NAME), 0, valences)
