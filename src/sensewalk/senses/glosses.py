"""Our own eXtended WordNet: the sense of each word in each definition."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.encoders.layers import paired_products
from sensewalk.encoders.quantised import restored
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.graphs.gloss_links import GlossLinks, definition_words
from sensewalk.graphs.network import FIRST_SENSE, Network, relation_matrix
from sensewalk.senses.candidates import CAPITAL, SMALL, Candidates, Words, prior_features, sense_priors
from sensewalk.senses.choices import Chooser, LearnedName
from sensewalk.senses.context import Context
from sensewalk.senses.ranker import CandidateRanker, softmax
from sensewalk.text import Reader, lemma_rarity
from sensewalk.vectors.term_walks import ALPHA, MEMORY_BUDGET, SenseProfiles
from sensewalk.walk.rows import SparseRows
from sensewalk.wordnet import Relation, WordNet, lemma_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LIKELY = 0.41  # A word links to each sense this probable: nearly always one, but none or two where in doubt.
_WORDS_AT_ONCE = 30_000
_LEAST_CHANCE = 1e-3
_RELATIVES = (
    (Relation.HYPERNYM, Relation.INSTANCE_HYPERNYM),
    (Relation.DERIVATION, Relation.PERTAINYM, Relation.PARTICIPLE, Relation.ATTRIBUTE, Relation.SIMILAR),
    tuple(Relation),
)

log = logging.getLogger(__name__)


class _WideProfiles(SenseProfiles):
    """The glosses are tagged once, so they can afford longer walks than a text."""

    top, breadth = 1000, 3.2


def ranker_path(method: str) -> Path:
    return Path(__file__).with_name(f"{method}_gloss_ranker.npz")


def defining_text(wordnet: WordNet, synset: int) -> str:
    frame = wordnet.lexicon.language.definition_frames[int(wordnet.pos[synset])]
    return frame.format("".join(wordnet.words(synset)[:1]).replace("_", " "), wordnet.definition(synset))


class GlossFeatures:
    """What a definition's words, and the defined synset's place in the wordnet, say about each candidate."""

    def __init__(self, wordnet: WordNet, method: LearnedName, encoder: str | None, threads: int | None) -> None:
        self._wordnet, network = wordnet, Network(wordnet, FIRST_SENSE)
        self._choose = Chooser(network, method, ALPHA, threads, encoder)
        self.defined = defined = definition_words(wordnet)
        self._priors = sense_priors(wordnet, wordnet.lexicon.sense_counts)
        self._profiles = _WideProfiles(network, threads=threads, budget=2 * MEMORY_BUDGET)
        self._rarity = lemma_rarity(wordnet)
        self._relatives = [self._pointers(kinds) for kinds in _RELATIVES]
        hypernyms, _, every = self._relatives
        self._grandparents = hypernyms @ hypernyms
        self._ancestors = self._grandparents
        for _ in range(4):
            self._ancestors = self._grandparents + self._ancestors @ hypernyms
        topics = self._pointers((Relation.TOPIC,))
        self._topics = _unit_rows(topics + hypernyms @ topics)
        degrees = every.sum(axis=1)
        self._neighbours = (every * (1 / np.sqrt(np.log(2 + degrees)))).tocsr()
        size = (len(wordnet), len(wordnet.lexicon.lemmas))
        self._own_lemmas = _incidence(wordnet.lexicon.sense_synsets, lemma_of(wordnet.lexicon.sense_entries), size)
        self._mentions = _incidence(defined.synsets, lemma_of(defined.entries), size)
        self._bags = _unit_rows((self._own_lemmas + self._mentions) * self._rarity**2)
        # A hub's hundreds of relatives say little about it, and would fill the memory.
        near = (every * ((degrees <= 40) / np.sqrt(np.maximum(degrees, 1)))[:, None]).tocsr()
        self._wide_bags = _unit_rows(self._bags + near @ self._bags)
        self._count_sure_mentions()

    def _pointers(self, kinds: tuple[Relation, ...]) -> csr_array:
        matrix = relation_matrix(self._wordnet, dict.fromkeys(kinds, 1.0), 0.0)
        return cast("csr_array", ((matrix + matrix.T if len(kinds) > 2 else matrix) > 0).astype(np.float32))

    def _count_sure_mentions(self) -> None:
        """Learn the glosses' own habits from the words whose sense is a relative, or the only one."""
        wordnet, defined = self._wordnet, self.defined
        candidates = Candidates.of(wordnet.lexicon, self._words(slice(None)), np.arange(len(defined.entries)))
        sources = defined.synsets[candidates.owners]
        related = _at(self._relatives[-1], sources, candidates.synsets) > 0
        self._as_relative = np.bincount(candidates.senses, related, len(wordnet.lexicon.sense_synsets))
        sure = related | np.repeat(candidates.sizes == 1, candidates.sizes)
        _, self._files = np.unique(wordnet.lexfiles, return_inverse=True)
        pairs = np.ones((self._files.max() + 1,) * 2)
        np.add.at(pairs, (self._files[sources[sure]], self._files[candidates.synsets[sure]]), 1)
        self._file_affinity = np.log(pairs * pairs.sum() / np.outer(pairs.sum(axis=1), pairs.sum(axis=0)))

    def _words(self, span: slice) -> Words:
        entries, synsets = self.defined.entries[span], self.defined.synsets[span]
        return Words(entries, entries, np.where(self.defined.capitalised[span], CAPITAL, SMALL), synsets, synsets)

    def spans(self, first: int, last: int) -> Iterator[slice]:
        """The words of synsets `first` to `last`, in runs of whole definitions."""
        synsets = self.defined.synsets
        start, stop = np.searchsorted(synsets, [first, last]).tolist()
        while start < stop:
            end = int(np.searchsorted(synsets, synsets[min(start + _WORDS_AT_ONCE, stop) - 1], side="right"))
            yield slice(start, end)
            start = end

    def _tagged(self, sources: Integers, candidates: Candidates) -> list[Floats]:
        """Each candidate's probability when the definition is tagged as a text, and whether it was one there."""
        defined = np.unique(sources)
        choices = self._choose(
            Reader(self._wordnet).read([defining_text(self._wordnet, one) for one in defined.tolist()])
        )
        found = defined[choices.batch.owners[choices.tokens[choices.candidates.owners]]].astype(np.int64)
        keys, places = np.unique(
            np.append(sources.astype(np.int64) << 32 | candidates.senses, found << 32 | choices.candidates.senses),
            return_inverse=True,
        )
        chances = np.zeros(len(keys))
        chances[places[len(sources) :]] = choices.probabilities  # A later one stays, so not the defined word's.
        chances = chances[places[: len(sources)]]
        return [chances, np.log(chances + _LEAST_CHANCE) * (chances > 0), chances > 0]

    def _likeness(self, sources: Integers, candidates: Candidates) -> list[Floats]:
        """The cosine of the two synsets' vectors, and how far it falls short of the best rival's."""
        synsets, rows = np.unique(np.append(sources, candidates.synsets), return_inverse=True)
        vectors = restored(synset_vectors(self._wordnet)[synsets])
        cosines = paired_products(vectors, rows[: len(sources)], vectors, rows[len(sources) :])
        return [cosines, cosines - candidates.across(np.maximum, cosines)]

    def of(self, span: slice) -> tuple[Candidates, Floats]:
        wordnet, words = self._wordnet, self._words(span)
        candidates = Candidates.of(wordnet.lexicon, words, np.arange(len(words.entries)))
        sources, targets = words.documents[candidates.owners], candidates.synsets
        is_genus = self.defined.opens[span][candidates.owners] & (wordnet.pos[sources] == wordnet.pos[targets])
        as_relative = self._as_relative[candidates.senses]
        alike = self._neighbours, self._topics, self._own_lemmas, self._bags, self._wide_bags
        pairs = [(self._own_lemmas, self._mentions), *((matrix, matrix) for matrix in alike)]
        overlaps = [np.sqrt(_dots(left, right, sources, targets)) for left, right in pairs]
        features = [
            *prior_features(wordnet.lexicon, self._priors, words, candidates),
            *Context(self._profiles, self._rarity, words).features(candidates),
            *(_at(kin, sources, targets) > 0 for kin in (*self._relatives, self._grandparents, self._ancestors)),
            *self._tagged(sources, candidates),
            *self._likeness(sources, candidates),
            *overlaps,
            overlaps[-1] - candidates.across(np.maximum, overlaps[-1]),
            is_genus,
            sources == targets,
            candidates.senses == wordnet.lexicon.entry_starts[words.entries[candidates.owners]],
            wordnet.lexfiles[sources] == wordnet.lexfiles[targets],
            self._file_affinity[self._files[sources], self._files[targets]],
            np.log((as_relative + 0.5) / candidates.across(np.add, as_relative + 0.5)),
            np.log1p(np.diff(self._neighbours.indptr)[targets]),
        ]
        return candidates, np.array(features, np.float32)


def disambiguate_glosses(
    wordnet: WordNet, method: LearnedName = "default", encoder: str | None = None, threads: int | None = None
) -> GlossLinks:
    """Gloss links for any wordnet, starting from its first-sense graph."""
    features = GlossFeatures(wordnet, method, encoder, threads)
    with np.load(ranker_path(method)) as arrays:
        ranker = CandidateRanker(**arrays)
    defined = features.defined
    words: list[Integers] = [np.zeros(0, np.int64)]
    targets: list[Integers] = [np.zeros(0, np.int32)]
    for span in features.spans(0, len(wordnet)):
        candidates, matrix = features.of(span)
        likely = softmax(ranker.scores(matrix), candidates.sizes) >= LIKELY
        words.append(span.start + candidates.owners[likely])
        targets.append(candidates.synsets[likely])
        log.info("Disambiguated %s of %s gloss words", f"{span.stop:,}", f"{len(defined.entries):,}")
    linked = np.concatenate(words)
    return GlossLinks.distinct(defined.synsets[linked], np.concatenate(targets), defined.negated[linked])


def _incidence(rows: Integers, columns: Integers, shape: tuple[int, int]) -> csr_array:
    from scipy.sparse import csr_array

    return cast("csr_array", csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape).astype(np.float32))


def _unit_rows(matrix: csr_array) -> csr_array:
    return SparseRows.of(matrix.tocsr().astype(np.float32).sorted_indices()).of_unit_length().to_scipy()


def _at(matrix: csr_array, rows: Integers, columns: Integers) -> Floats:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0)


def _dots(left: csr_array, right: csr_array, left_rows: Integers, right_rows: Integers) -> Floats:
    return np.asarray(left[left_rows].multiply(right[right_rows]).sum(axis=1))
