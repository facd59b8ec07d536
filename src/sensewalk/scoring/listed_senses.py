"""Whether a match has one of the senses, or the part of speech, that its entry lists."""

import logging

import numpy as np

from sensewalk.core import Array, InputError, Integers, ranges
from sensewalk.formats.lexicons.entries import Entry
from sensewalk.graphs.network import Network
from sensewalk.lang.language import POS_OF_LETTER
from sensewalk.scoring.patterns import Found
from sensewalk.senses.choices import Chooser
from sensewalk.text import Reader, tokeniser_for
from sensewalk.vectors.term_walks import ALPHA
from sensewalk.wordnet import ids, pos_of

_LIKELY = 0.4  # For the listed senses together.

log = logging.getLogger(__name__)


class ListedSenses:
    """A phrase is not tested, as it hardly has another sense."""

    def __init__(self, network: Network, entries: list[Entry], sizes: Integers) -> None:
        wordnet = network.wordnet
        self._reader, self._choose = Reader(wordnet), Chooser(network, "default", ALPHA, 1)
        pairs = (
            at << 32 | ids.resolve_listed(wordnet, one) for at, entry in enumerate(entries) for one in entry.senses
        )
        self._listed = np.fromiter(pairs, np.int64)
        self._parts = np.array([sum(1 << POS_OF_LETTER[letter] for letter in entry.pos) for entry in entries], int)
        lists = np.array([bool(entry.senses or entry.pos) for entry in entries], bool)
        if not lists.any():
            advice = "Give it a column senses or synset, as rank writes them, or ids such as bank.n.02 for words."
            raise InputError(f"The lexicon lists no senses. {advice}")
        if not lists.all():
            log.warning("%d entries list no sense, and count in any.", (~lists).sum())
        self._is_tested = lists & (sizes == 1)

    def __call__(self, found: Found) -> Array:
        fits: Array = ~self._is_tested[found.entries]
        if not len(asked := np.flatnonzero(~fits)):
            return fits
        owners, starts, _ = found.take(asked).spans
        used, owners = np.unique(owners, return_inverse=True)
        tokeniser = tokeniser_for(self._reader.wordnet.lexicon)
        # Without multiwords, so that the "bank" of "bank loan" has a sense of its own.
        batch = self._reader.tag(tokeniser([found.words.texts[at] for at in used.tolist()]), join=False)
        choices, places = self._choose(batch), owners << 32 | starts
        known = np.append((batch.owners << 32 | batch.starts)[choices.tokens], -1)
        words = np.searchsorted(known[:-1], places)
        asked, words = asked[known[words] == places], words[known[words] == places]
        sizes, entries = choices.candidates.sizes[words], found.entries[asked]
        own = ranges(choices.candidates.starts[words], sizes)
        is_listed = np.isin(entries.repeat(sizes) << 32 | choices.candidates.synsets[own], self._listed)
        chances = np.bincount(np.arange(len(asked)).repeat(sizes), choices.probabilities[own] * is_listed, len(asked))
        fits[asked] = (chances >= _LIKELY) | (
            self._parts[entries] >> pos_of(batch.entries[choices.tokens[words]]) & 1 > 0
        )
        return fits
