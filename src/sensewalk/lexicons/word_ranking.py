"""From a ranking's seeds and walks to a score for each word, with its poles, antonyms and excluded branch."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Array, Floats, Integers
from sensewalk.encoders.quantised import of_unit_length, restored
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.encoders.words import word_list, word_vectors
from sensewalk.graphs.network import Network
from sensewalk.lang.language import plain
from sensewalk.lexicons.corpus import Corpus
from sensewalk.lexicons.seed_senses import SeedSense, new_word_vector
from sensewalk.lexicons.vocabulary import RARE, Vocabulary, vocabulary_of
from sensewalk.lexicons.word_scores import Pole, opposed_words, pole_of, worth
from sensewalk.wordnet import WordNet, ids, pos_of

_STRONGER_SHARE = 0.15
_NEAR = 1.0  # A word's meaning, below which it is no part of an excluded branch.
_SYNONYM_SHARE = 0.3  # Of a word's use.


def two_sided(first: Floats, second: Floats) -> Floats:
    """The difference, weighed by the greater. A seed is near the other pole too, so alone it would not lead."""
    return cast(Floats, np.sign(first - second) * np.sqrt(abs(first - second) * np.maximum(first, second).clip(0.1)))


def of_both(scores: Floats) -> Floats:
    """From a row for each of two properties. The weaker decides."""
    return cast(Floats, scores.min(axis=0) + _STRONGER_SHARE * scores.max(axis=0))


class WordScores(NamedTuple):
    """By the vocabulary's words. Those that are not `kept` are antonyms, names, function words or excluded."""

    scores: Floats
    kept: Array
    is_rare: Array
    is_wanted: Array  # By sense: it has a part of speech that was asked for.
    wants_names: bool


@dataclass(frozen=True, eq=False)
class Query:
    """`lifts` are the walks', by role."""

    network: Network
    alpha: float
    seeds: tuple[SeedSense, ...]
    lifts: dict[str, Floats]
    corpus: Corpus | None

    @property
    def wordnet(self) -> WordNet:
        return self.network.wordnet

    def of_role(self, role: str) -> list[SeedSense]:
        return [seed for seed in self.seeds if seed.role == role]

    def pole(self, role: str, shares: Floats) -> Pole:
        seeds, lift = self.of_role(role), self.lifts[role]
        return pole_of(
            vocabulary_of(self.wordnet), seeds, of_unit_length(np.array(list(map(self._usage, seeds)))), lift, shares
        )

    def _usage(self, seed: SeedSense) -> Floats:
        """The static vector of a word that was given by its id would be that of its other senses too."""
        if not self.wordnet.is_english:
            name = " ".join(self.wordnet.english.words(seed.number)[:2])
            return cast(Floats, word_vectors([name])[0])
        if not ids.is_id(seed.word) and word_list().is_whole(seed.word):
            return cast(Floats, word_vectors([seed.word])[0])
        own = None if ids.lookup(self.wordnet, seed.word) else new_word_vector(seed.word, self.corpus)
        return restored(synset_vectors(self.wordnet)[[seed.number]])[0] if own is None else own

    def scores(self, parts_of_speech: Integers) -> WordScores:
        vocabulary, lexicon = vocabulary_of(self.wordnet), self.wordnet.lexicon
        is_wanted = np.isin(pos_of(lexicon.sense_entries), parts_of_speech)
        shares, worths = vocabulary.shares * is_wanted, worth(vocabulary)
        meaning = self.pole("for", shares).meaning
        if self.of_role("and"):
            meaning = of_both(np.array([meaning, self.pole("and", shares).meaning]))
        is_seed, is_synonym = self._own_words(vocabulary, "for")
        has_wanted = np.bincount(vocabulary.owners, is_wanted, len(vocabulary)) > 0
        kept = ~vocabulary.is_idle & (has_wanted | (len(parts_of_speech) == 4))
        if self.of_role("against"):
            other, (is_other_seed, is_other_synonym) = (
                self.pole("against", shares).meaning,
                self._own_words(vocabulary, "against"),
            )
            # A pole's synonyms are as far from the other as its antonyms are: wholly.
            own = meaning * ~(opposed_words(vocabulary, self.of_role("for")) & (meaning > 0) | is_other_synonym)
            other = other * ~(opposed_words(vocabulary, self.of_role("against")) & (other > 0) | is_synonym)
            scores, nearest = two_sided(own, other), np.maximum(meaning, other)
            scores *= np.exp(worths / np.maximum(abs(scores), 2))
        else:
            scores, nearest, is_other_seed = np.logaddexp(0, meaning + worths), meaning, np.zeros(len(vocabulary), bool)
            kept &= ~opposed_words(vocabulary, self.of_role("for")) | is_synonym
        scores /= abs(scores[kept]).max(initial=1e-9)
        if not self.of_role("and"):
            scores[is_seed], scores[is_other_seed] = 1, -1
        if self.of_role("exclude"):
            kept &= (self.pole("exclude", shares).meaning < nearest.clip(_NEAR)) & ~self._own_words(
                vocabulary, "exclude"
            )[0]
        is_given = is_seed | is_other_seed
        wants_names = bool(
            vocabulary.is_name[is_given].any() or vocabulary.is_name[is_synonym].sum() * 2 > is_synonym.sum()
        )
        kept &= wants_names | ~vocabulary.is_name
        kept |= is_given & has_wanted
        return WordScores(scores.clip(-1, 1), kept, (vocabulary.zipfs < RARE) & ~is_given, is_wanted, wants_names)

    def _own_words(self, vocabulary: Vocabulary, role: str) -> tuple[Array, Array]:
        """The seeds themselves; and with them, the words that are much used in the senses taken."""
        seeds, is_seed = self.of_role(role), np.zeros(len(vocabulary), bool)
        numbers = (vocabulary.number(plain(word)) for word in {seed.word for seed in seeds})
        is_seed[[number for number in numbers if number is not None]] = True
        is_taken = np.bincount([seed.number for seed in seeds], minlength=len(self.wordnet)) > 0
        return is_seed, is_seed | (vocabulary.means(is_taken, vocabulary.shares) >= _SYNONYM_SHARE)
