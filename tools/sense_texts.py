"""The texts that the sense models are fitted on, and a pretrained encoder's vectors for their words."""

from functools import cache
from typing import NamedTuple

import numpy as np
from semcor import documents
from steps import kept
from untagged import untagged_texts

from sensewalk.core import NotInWordNetError, batches
from sensewalk.encoders.tokens import TokenEncoder
from sensewalk.formats.corpora.wsd import CorpusWord
from sensewalk.lang.language import POS_LETTERS
from sensewalk.senses.corpus import given_batch
from sensewalk.senses.glosses import defining_text
from sensewalk.senses.neural import DEFAULT_ENCODER
from sensewalk.text import TokenBatch
from sensewalk.wordnet import ids
from sensewalk.wordnet.notation import POS_OF_KEY_DIGIT

UNTAGGED = -1
SEMCOR, EXAMPLES, DEFINITIONS, PROSE = range(4)
_CHARACTERS_AT_ONCE = 500_000
_encoder = cache(TokenEncoder)


class Part(NamedTuple):
    """`answers` has the right synset, or UNTAGGED, for each of the batch's known words."""

    kind: int
    batch: TokenBatch
    answers: np.ndarray

    @property
    def open_words(self):
        """The known words that have several senses."""
        starts, entries = self.batch.vocabulary.lexicon.entry_starts, self.batch.entries[self.batch.is_known]
        return np.flatnonzero(starts[entries + 1] - starts[entries] > 1)

    @property
    def open_tokens(self):
        return np.flatnonzero(self.batch.is_known)[self.open_words]

    def encoded(self):
        """The vectors of `open_words`. For definitions, those of the defined words follow."""
        batch, tokens = self.batch, self.open_tokens

        def build():
            vectors = np.zeros((len(batch), _encoder(DEFAULT_ENCODER).width), np.float16)
            for places, found in _encoder(DEFAULT_ENCODER)(batch, np.arange(len(batch))):
                vectors[places] = found
            if self.kind != DEFINITIONS:
                return vectors[tokens]
            is_defined = batch.starts < np.array([text.index(":") for text in batch.texts])[batch.owners]
            is_defined &= ~(batch.has_key(["to"]) & (batch.starts == 0) & (batch.count(is_defined)[batch.owners] > 1))
            sizes = batch.count(is_defined)
            return np.vstack(
                [
                    vectors[tokens],
                    np.add.reduceat(vectors[is_defined], np.cumsum(sizes) - sizes) / sizes[:, None].astype(np.float16),
                ]
            )

        return kept("words", [DEFAULT_ENCODER, *batch.texts, tokens, batch.owners], build)


def parts_of(data, reader):
    wordnet = reader.wordnet
    # Users bring single sentences as well as documents, so every third text is cut up.
    for at, text in enumerate(_semcor_texts(data / "wsd/semcor-3.0.tar.xz")):
        batch = given_batch(reader, [[sentence] for sentence in text] if at % 3 == 0 else [text])
        answers = [_synset(wordnet, word.id) for sentence in text for word in sentence]
        yield Part(SEMCOR, batch, np.array(answers)[batch.is_known])
    yield _examples(reader)
    definitions = [defining_text(wordnet, synset) for synset in range(len(wordnet))]
    for kind, texts in ((DEFINITIONS, definitions), (PROSE, untagged_texts(data))):
        for batch in map(reader.read, batches(texts, _CHARACTERS_AT_ONCE, len)):
            yield Part(kind, batch, np.full(batch.is_known.sum(), UNTAGGED))


def _semcor_texts(archive):
    """Each text, with a word's sense key as its id."""

    def word(item):
        if item.key is None:
            return CorpusWord(item.text.replace("_", " "), "", item.penn, None)
        lemma, _, rest = item.key.partition("%")
        return CorpusWord(item.text.replace("_", " "), lemma, POS_LETTERS[POS_OF_KEY_DIGIT[rest[0]]], item.key)

    for _, sentences in documents(archive):
        yield [[word(item) for item in sentence] for sentence in sentences if sentence]


def _synset(wordnet, key):
    try:
        return ids.resolve(wordnet, key) if key else UNTAGGED
    except NotInWordNetError:
        return UNTAGGED


def _examples(reader):
    """In a synset's usage example, one of its own lemmas has its sense."""
    wordnet, lexicon = reader.wordnet, reader.wordnet.lexicon
    sources, texts = zip(*((one, text) for one in range(len(wordnet)) for text in wordnet.examples(one)), strict=True)
    batch = reader.read(texts)
    owners, entries = batch.owners[batch.is_known], batch.entries[batch.is_known]
    synsets, answers = np.array(sources)[owners], np.full(len(owners), UNTAGGED)
    own = np.flatnonzero(
        np.isin(synsets << 32 | entries, lexicon.sense_synsets.astype(int) << 32 | lexicon.sense_entries)
    )
    firsts = own[np.unique(owners[own], return_index=True)[1]]
    answers[firsts] = synsets[firsts]
    return Part(EXAMPLES, batch, answers)
