"""Fit the neural sense model, and with it as a teacher the default one: python tools/fit_senses.py DATA

A network trusts itself too much on the words that it was fitted on. So each is first fitted without a fifth of SemCor,
and its ranker on that fifth, which also gives the held-out figures that are printed.
"""

import sys
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from embeddings import gloss_embeddings
from ranking import fit_ranker
from scipy.stats import ortho_group
from sense_network import Encoded, Lessons, Queries, SenseNetwork, Summed, Table
from sense_texts import DEFINITIONS, EXAMPLES, SEMCOR, parts_of

from sensewalk.encoders.quantised import of_unit_length, quantised
from sensewalk.encoders.tokens import TokenEncoder
from sensewalk.encoders.words import word_list, word_vectors
from sensewalk.graphs.network import Network, relation_matrix
from sensewalk.senses.candidates import Candidates, Words, sense_priors
from sensewalk.senses.learned import Evidence
from sensewalk.senses.models import BIAS_STEP, model_path
from sensewalk.senses.neural import DEFAULT_ENCODER, fingerprint
from sensewalk.senses.ranker import softmax
from sensewalk.senses.spellings import standards_of
from sensewalk.senses.surroundings import FIRST_WORD, SUMS, WIDTH, StaticContexts
from sensewalk.text import Reader, hashes_of
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import SenseProfiles
from sensewalk.wordnet import Relation

NEURAL = {"width": 256, "units": 512, "dropout": 0.2, "kin_dropout": 0.2}
NEURAL_FIT = {"epochs": 3, "batch": 1024, "rate": 4e-4, "table_rate": 0.015, "decay": 0.1}
DEFAULT = {"units": 128, "kin_dropout": 0.1, "word_dropout": 0.05}
DEFAULT_FIT = {"epochs": 4, "batch": 2048, "rate": 1.5e-3, "table_rate": 0.18, "decay": 0.05}
RANKER = {"units": 16, "epochs": 20, "decay": 1e-3}
LEAST_ZIPF = 2.6  # Of a word that the default has a vector for.
_LIKE = (Relation.HYPERNYM, Relation.INSTANCE_HYPERNYM, Relation.SIMILAR, Relation.PERTAINYM)


def principal(vectors, width):
    """The main directions, scaled to a mean square of 1."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    reduced = centred @ (axes[:, -width:] * variances[-width:] ** -0.25)
    return (reduced / reduced.std()).astype(np.float32)


class Course:
    """All the words that there is a choice about, in all the texts, with what is known of them."""

    def __init__(self, data):
        network = Network()
        self.wordnet = wordnet = network.wordnet
        self.parts = list(parts_of(data, Reader(wordnet)))
        evidence, self.contested = Evidence(SenseProfiles(network)), wordnet.contested()
        columns = zip(*(self._described(evidence, part) for part in self.parts), strict=True)
        sizes, self.is_gold, features, senses, right = map(np.concatenate, columns)
        owners = np.arange(len(self.parts)).repeat([len(part.open_words) for part in self.parts])
        self.kinds = np.array([part.kind for part in self.parts])[owners]
        self.is_held_out = (self.kinds == SEMCOR) & (owners % 5 == 0)
        self.halves = owners % 2
        self.lessons = Lessons(None, sizes, self.kinds != EXAMPLES, features, senses, right.astype(np.float16))

    def _described(self, evidence, part):
        """WordNet's sense counts come from SemCor too, so a text's own words are taken out of them."""
        lexicon, words = self.wordnet.lexicon, Words.of(part.batch, Terms(self.wordnet))
        candidates, priors = Candidates.of(lexicon, words, part.open_words), evidence.priors
        right = candidates.synsets == part.answers[candidates.owners]
        is_gold = candidates.each(np.logical_or, right)
        if part.kind == SEMCOR:
            counts = lexicon.sense_counts
            others = np.maximum(counts - np.bincount(candidates.senses[right], minlength=len(counts)), 0)
            # Where only this text has the word, the order of its senses would give the answer away.
            was_seen, is_seen = (candidates.each(np.add, one[candidates.senses]) > 0 for one in (counts, others))
            is_gold, priors = is_gold & (is_seen | ~was_seen), sense_priors(self.wordnet, others)
        features = np.array(evidence.features(words, candidates, evidence.context(words), priors), np.float16).T
        return candidates.sizes, is_gold, features, candidates.senses.astype(np.int32), right

    @cached_property
    def kin(self):
        """Each synset, two steps up from it, and its lexicographer file."""
        wordnet, own = self.wordnet, np.arange(len(self.wordnet))
        above = relation_matrix(wordnet, dict.fromkeys(_LIKE, 1.0), 0.0)
        above.eliminate_zeros()
        parents = np.where(np.diff(above.indptr) > 0, above.indices.take(above.indptr[:-1], mode="clip"), own)
        return np.column_stack([own, parents, parents[parents], len(own) + wordnet.lexfiles])[self.contested]

    @cached_property
    def descriptions(self):
        """Of each synset: its gloss's embedding, its word's vector before its definition, and its relatives' means."""
        defined = [part.encoded()[len(part.open_words) :] for part in self.parts if part.kind == DEFINITIONS]
        own = [principal(one, 256) for one in (gloss_embeddings(self.wordnet), np.vstack(defined, dtype=np.float32))]
        links = relation_matrix(self.wordnet, {}, 1.0)
        links = (links + links.T > 0).astype(np.float32)
        near = [principal(of_unit_length(links @ one), 192) for one in own]
        return np.hstack([*own, *near])[self.contested]

    def network(self, reading, queries, vectors):
        lexicon, sample = self.wordnet.lexicon, self.lessons.features[::50]
        rows = np.maximum(np.cumsum(self.contested) - 1, 0)[lexicon.sense_synsets]
        return SenseNetwork(reading, queries, vectors, rows, standards_of(lexicon).senses.astype(int), sample)

    def ranker(self, network, lessons):
        """Fitted on the held-out texts. Each half of them is scored by a ranker from the other."""
        words = np.flatnonzero(self.is_held_out & self.is_gold)
        features, sizes = network.features(lessons, words), lessons.sizes[words]
        right, halves = self.lessons.chances[lessons.candidates(words)] > 0, self.halves[words].repeat(sizes)
        scores, starts = np.zeros(len(right)), np.cumsum(sizes) - sizes
        for half in (0, 1):
            ranker = fit_ranker(features, sizes, right & (halves != half), **RANKER)
            scores[halves == half] = ranker.scores(features[halves == half].T)
        is_found = (scores == np.maximum.reduceat(scores, starts).repeat(sizes))[right]
        print(f"held out: accuracy {is_found.mean():.4f}, not the first sense {is_found[~right[starts]].mean():.4f},",
              f"log loss {-np.log(softmax(scores, sizes)[right]).mean():.4f}", flush=True)  # fmt: skip
        return fit_ranker(features, sizes, right, **RANKER)

    def encoded(self):
        return self.lessons._replace(contexts=np.vstack([one.encoded()[: len(one.open_words)] for one in self.parts]))

    def neural(self, lessons, is_used):
        torch.manual_seed(0)
        inputs, width = lessons.contexts.shape[1] + 1, NEURAL["width"]
        queries = Queries(inputs, NEURAL["units"], inputs, width, NEURAL["dropout"])
        vectors = Table(self.descriptions, self.kin, width, NEURAL["kin_dropout"])
        vectors.projection.weight.data *= 0.1
        network = self.network(Encoded(lessons.contexts[::50]), queries, vectors)
        return network.fit(lessons, np.flatnonzero(self.is_gold & is_used), **NEURAL_FIT)

    def taught(self, network, ranker, lessons):
        """The lessons, with the neural model's opinion wherever no person gave one."""
        chances = lessons.chances.copy()
        for words in np.array_split(np.flatnonzero(~self.is_gold), 40):
            scores = ranker.scores(network.features(lessons, words).T)
            chances[lessons.candidates(words)] = softmax(scores, lessons.sizes[words])
        contexts = StaticContexts(self.wordnet, hashes_of(self.words), None)
        rows = [contexts.surroundings(part.batch).rows(part.open_tokens) for part in self.parts]
        return lessons._replace(contexts=np.vstack(rows), chances=chances, has_prior=lessons.has_prior | ~self.is_gold)

    @cached_property
    def words(self):
        """In order of hash: the lemmas and other words that are common in the word list or in the texts."""
        listing, lexicon = word_list(), self.wordnet.lexicon
        common = (word for word, zipf in zip(listing.words.all, listing.zipfs, strict=True) if zipf >= 100 * LEAST_ZIPF)
        words = {word for word in common if word in lexicon.lemmas.numbers or not lexicon.analyses(word)}
        seen = [word for part in self.parts for word in part.batch.lemma_words(np.arange(len(part.batch)))]
        words |= {
            word
            for word, count in zip(*np.unique(np.array(seen, object), return_counts=True), strict=True)
            if count >= 8
        }
        by_hash = dict(zip(hashes_of(ordered := sorted(words)).tolist(), ordered, strict=True))
        return [by_hash[key] for key in sorted(by_hash)]

    def default(self, lessons, is_used, teacher):
        torch.manual_seed(0)
        static = np.vstack(
            [np.zeros((FIRST_WORD, 256), np.float32), principal(of_unit_length(word_vectors(self.words)), 256)]
        )
        table = Table(static, np.arange(len(static))[:, None], WIDTH, DEFAULT["kin_dropout"])
        queries = Queries(WIDTH * (len(SUMS) - 1), DEFAULT["units"], WIDTH, WIDTH, 0)
        known = np.hstack([self.descriptions[:, :256], principal(teacher.vectors.whole(), 128)])
        vectors = Table(known, self.kin, WIDTH, DEFAULT["kin_dropout"])
        vectors.projection.weight.data *= 0.3
        network = self.network(Summed(table, DEFAULT["word_dropout"]), queries, vectors)
        return network.fit(lessons, np.flatnonzero(is_used), **DEFAULT_FIT)


def save(method, network, ranker, **own):
    """The vectors are turned at random, which evens out their numbers for quantising."""
    first, second = (layer.weight.detach().numpy().T for layer in (network.queries.first, network.queries.second))
    vectors, units = network.vectors.whole(), first.shape[1]
    turn = ortho_group.rvs(vectors.shape[1], random_state=0)
    if isinstance(network.reading, Encoded):
        first, second = (
            network.reading.folded(first),
            np.vstack([second[:units], network.reading.folded(second[units:])]),
        )
    else:
        words = network.reading.table.whole()
        words[0] = 0
        own["words"] = quantised(words)
    biases = np.rint(network.biases.weight.detach().numpy()[network.standards, 0] / BIAS_STEP).clip(-127, 127)
    arrays = {"first": first.astype(np.float32), "second": (second @ turn).astype(np.float32)}
    arrays |= {"vectors": quantised((vectors - vectors.mean(axis=0)) @ turn), "biases": biases.astype(np.int8)}
    np.savez_compressed(model_path(method), **arrays, **ranker._asdict(), **own)


def main(data):
    course = Course(data)
    lessons, everything = course.encoded(), np.ones(len(course.kinds), bool)
    first_teacher, teacher = (course.neural(lessons, is_used) for is_used in (~course.is_held_out, everything))
    neural_ranker = course.ranker(first_teacher, lessons)
    save("neural", teacher, neural_ranker, fingerprint=fingerprint(TokenEncoder(DEFAULT_ENCODER)))
    taught = course.taught(first_teacher, neural_ranker, lessons)
    ranker = course.ranker(course.default(taught, ~course.is_held_out, first_teacher), taught)
    student = course.default(course.taught(teacher, neural_ranker, lessons), everything, teacher)
    save("default", student, ranker, hashes=hashes_of(course.words))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
