"""Count cues and fit the sense ranker: python tools/fit_text_ranker.py SEMCOR_ARCHIVE [--hold-out]

With --hold-out, every tenth text is left out of the ranker's fit and scored instead.
"""

import sys
from dataclasses import replace

import numpy as np
from ranking import fit_ranker
from semcor import documents

from sensewalk.core.errors import NotInWordNetError
from sensewalk.formats.corpora.wsd import CorpusWord
from sensewalk.graphs.network import Network
from sensewalk.lang.language import POS_LETTERS
from sensewalk.senses.candidates import Candidates, Words, sense_priors
from sensewalk.senses.corpus import given_batch
from sensewalk.senses.cues import CUE_COUNTS, CueCounts, cues_of
from sensewalk.senses.learned import TEXT_RANKER, LearnedMethod, softmax
from sensewalk.text.reader import Reader
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import SenseProfiles
from sensewalk.wordnet import ids
from sensewalk.wordnet.lexicon import lemma_of
from sensewalk.wordnet.notation import POS_OF_KEY_DIGIT

UNTAGGED = -1


def semcor_texts(archive):
    """Each text, with a word's sense key as its id."""

    def word(item):
        if item.key is None:
            return CorpusWord(item.text.replace("_", " "), "", item.penn, None)
        lemma, _, rest = item.key.partition("%")
        return CorpusWord(item.text.replace("_", " "), lemma, POS_LETTERS[POS_OF_KEY_DIGIT[rest[0]]], item.key)

    for _, sentences in documents(archive):
        yield [[word(item) for item in sentence] for sentence in sentences if sentence]


def labelled(reader, text, apart):
    """A text's batch, and the right synset of each of its known words."""

    def answer(word):
        try:
            return ids.resolve(reader.wordnet, word.id) if word.id else UNTAGGED
        except NotInWordNetError:
            return UNTAGGED

    batch = given_batch(reader, [text])
    answers = np.array([answer(word) for sentence in text for word in sentence])[batch.is_known]
    return replace(batch, owners=batch.sentences) if apart else batch, answers


def example_cues(reader):
    """In a synset's usage example, one of its own lemmas has its sense."""
    wordnet, lexicon = reader.wordnet, reader.wordnet.lexicon
    sources, texts = zip(*((one, text) for one in range(len(wordnet)) for text in wordnet.examples(one)), strict=True)
    batch = reader.read(texts)
    owners, lemmas = batch.owners[batch.is_known], lemma_of(batch.entries[batch.is_known])
    synsets = np.array(sources)[owners]
    own = np.flatnonzero(
        np.isin(synsets << 32 | lemmas, lexicon.sense_synsets.astype(int) << 32 | lemma_of(lexicon.sense_entries))
    )
    firsts = own[np.unique(owners[own], return_index=True)[1]]
    return synsets[firsts], cues_of(batch)[firsts]


def examples_of(method, wordnet, batch, answers, counts, own):
    """WordNet's sense counts come from SemCor too, so a text's own words are taken out of both kinds of count."""
    lexicon, words = wordnet.lexicon, Words.of(batch, Terms(wordnet))
    every = Candidates.of(lexicon, words, np.arange(len(answers)))
    right = every.synsets == answers[every.owners]
    others = np.maximum(lexicon.sense_counts - np.bincount(every.senses[right], minlength=len(lexicon.sense_counts)), 0)
    # Where only this text has the word, the order of its senses would give the answer away.
    is_fair = (every.each(np.add, lexicon.sense_counts[every.senses]) == 0) | (
        every.each(np.add, others[every.senses]) > 0
    )
    candidates = Candidates.of(
        lexicon, words, np.flatnonzero(is_fair & every.each(np.logical_or, right) & (every.sizes > 1))
    )
    features = method.features(
        words, candidates, method.context(words), cues_of(batch), sense_priors(wordnet, others),
        lambda *asked: counts.of_pairs(*asked) - own.of_pairs(*asked),
    )  # fmt: skip
    return np.array(features, np.float32).T, candidates.sizes, candidates.synsets == answers[candidates.owners]


def main(archive, holds_out):
    network = Network()
    wordnet, reader, method = network.wordnet, Reader(network.wordnet), LearnedMethod(SenseProfiles(network))
    # Users bring single sentences as well as documents, so every third text is cut up.
    texts = [labelled(reader, text, at % 3 == 0) for at, text in enumerate(semcor_texts(archive))]
    is_contested = wordnet.contested()

    def counted(synsets, cues):
        kept = (synsets != UNTAGGED) & is_contested[synsets]
        return CueCounts.of(method.hashes[synsets[kept]], cues[kept])

    sources = [(answers, cues_of(batch)) for batch, answers in texts]
    counts = counted(*map(np.concatenate, zip(example_cues(reader), *sources, strict=True)))
    parts = [
        examples_of(method, wordnet, *text, counts, counted(*own)) for text, own in zip(texts, sources, strict=True)
    ]
    fitted = [part for at, part in enumerate(parts) if at % 10 or not holds_out]
    ranker = fit_ranker(*map(np.concatenate, zip(*fitted, strict=True)), units=64, epochs=20, decay=3e-4)
    counts.save(CUE_COUNTS)
    np.savez(TEXT_RANKER, **ranker._asdict())
    if holds_out:
        features, sizes, right = map(np.concatenate, zip(*parts[::10], strict=True))
        odds = softmax(ranker.scores(features.T), sizes)
        is_best = odds == np.repeat(np.maximum.reduceat(odds, np.cumsum(sizes) - sizes), sizes)
        is_rare = right & ~np.isin(np.arange(len(right)), np.cumsum(sizes) - sizes)
        print(f"not the first sense: {is_best[is_rare].mean():.4f}")
        print(f"held out: accuracy {right[is_best].mean():.4f}, log loss {-np.log(odds[right]).mean():.4f}")


if __name__ == "__main__":
    main(sys.argv[1], "--hold-out" in sys.argv)
