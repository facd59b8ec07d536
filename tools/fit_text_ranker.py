"""Count cues and fit the sense ranker: python tools/fit_text_ranker.py SEMCOR_ARCHIVE

Given a corpus in the unified XML format and its key file instead, it uses no SemCor: cues come from
WordNet's usage examples alone, and a linear ranker is fitted to that corpus.
"""

import sys

import numpy as np
from ranking import fit_ranker
from semcor import documents

from sensewalk.core.errors import NotInWordNetError
from sensewalk.formats.corpora.wsd import CorpusWord, read_corpus, read_keys
from sensewalk.graphs.network import Network
from sensewalk.senses.corpus import given_document
from sensewalk.senses.cues import CUE_COUNTS, CueCounts, cue_array, sentence_cues
from sensewalk.senses.learned import LearnedMethod
from sensewalk.senses.passage import Passage
from sensewalk.senses.ranker import TEXT_RANKER
from sensewalk.text.reader import Document, Reader
from sensewalk.text.readings import NO_ENTRY
from sensewalk.text.words import split_words
from sensewalk.vectors.term_walks import Profiles
from sensewalk.wordnet import ids
from sensewalk.wordnet.notation import POS_LETTERS, POS_OF_KEY_DIGIT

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


def labelled(reader, text, key_of, apart=False):
    """A text's passage, and the right synset of each of its words."""
    document = given_document(reader, text)
    answers = []
    for word, token in zip((word for sentence in text for word in sentence), document.tokens, strict=True):
        if token.entry != NO_ENTRY:
            try:
                answers.append(ids.resolve(reader.wordnet, key_of(word.id)) if word.id else UNTAGGED)
            except NotInWordNetError:
                answers.append(UNTAGGED)
    parts = [Document(document.text, (sentence,)) for sentence in document.sentences] if apart else [document]
    return Passage(reader.wordnet, parts), np.array(answers)


def example_cues(reader):
    """In a synset's usage example, one of its own lemmas has its sense."""
    wordnet, synsets, cues = reader.wordnet, [], []
    for synset in range(len(wordnet)):
        lemmas = {word.lower() for word in wordnet.words(synset)}
        for example in wordnet.examples(synset):
            tokens = reader.tagger.tag(split_words(example))
            places = [at for at, token in enumerate(tokens) if token.lemma in lemmas][:1]
            cues += sentence_cues(tokens, places)
            synsets += [synset] * len(places)
    return np.array(synsets), cue_array(cues)


def main(corpus, key_file=None):
    network = Network()
    wordnet, reader = network.wordnet, Reader(network.wordnet)
    method = LearnedMethod(Profiles(network))
    if key_file:
        keys = read_keys(key_file)
        passages = [labelled(reader, text, lambda instance: keys[instance][0]) for text in read_corpus(corpus)]
    else:
        # Users bring single sentences as well as documents, so every third text is cut up.
        passages = [labelled(reader, text, str, apart=at % 3 == 0) for at, text in enumerate(semcor_texts(corpus))]

    # Cues can only tell senses apart, so a synset whose words have no other sense needs none.
    is_contested = np.bincount(wordnet.sense_synsets, np.diff(wordnet.entry_starts)[wordnet.sense_entries] > 1) > 0

    def counted(synsets, cues):
        kept = (synsets != UNTAGGED) & is_contested[synsets]
        return CueCounts.of(method.hashes[synsets[kept]], cues[kept])

    sources = [example_cues(reader), *((answers, passage.cues) for passage, answers in passages if not key_file)]
    counts = counted(*map(np.concatenate, zip(*sources, strict=True)))
    parts = []
    for passage, answers in passages:
        candidates = passage.candidates
        right = candidates.synsets == answers[candidates.owners]
        if key_file:
            features = method.features(passage, wordnet.sense_counts, counts.__getitem__)
        else:  # WordNet's sense counts come from SemCor too, so a text's own words are taken out of both.
            own_senses = np.bincount(candidates.senses[right], minlength=len(wordnet.sense_counts))
            others, own = np.maximum(wordnet.sense_counts - own_senses, 0), counted(answers, passage.cues)
            features = method.features(passage, others, lambda keys, own=own: counts[keys] - own[keys])
            was_counted = candidates.across(np.add, wordnet.sense_counts[candidates.senses]) > 0
            right &= ~was_counted | (candidates.across(np.add, others[candidates.senses]) > 0)  # Order would leak.
        useful = (candidates.across(np.add, right.astype(int)) > 0) & np.repeat(candidates.sizes > 1, candidates.sizes)
        parts.append((features[useful], candidates.sizes[np.unique(candidates.owners[useful])], right[useful]))
    settings = {"units": 0, "epochs": 500, "decay": 0.03} if key_file else {}
    ranker = fit_ranker(*map(np.concatenate, zip(*parts, strict=True)), **settings)
    counts.save(CUE_COUNTS)
    np.savez(TEXT_RANKER, **vars(ranker))


if __name__ == "__main__":
    main(*sys.argv[1:])
