"""A batch of documents as arrays, which is what every method of choosing senses works on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sensewalk.core.arrays import Integers
from sensewalk.senses.candidates import Candidates, Words
from sensewalk.senses.cues import cue_array, sentence_cues
from sensewalk.text.reader import Document
from sensewalk.text.readings import NO_ENTRY
from sensewalk.text.tags import Tag
from sensewalk.vectors.seeds import Terms
from sensewalk.wordnet.database import WordNet


@dataclass(frozen=True)
class Passage:
    wordnet: WordNet
    documents: Sequence[Document]
    meanwhile: Callable[[], bool] = lambda: False  # What to do while other threads walk.

    @cached_property
    def words(self) -> Words:
        term_of = Terms(self.wordnet).of
        rows = []
        sentences = ((at, sentence) for at, document in enumerate(self.documents) for sentence in document.sentences)
        for number, (document, sentence) in enumerate(sentences):
            is_cased = any(token.text[0].isupper() for token in sentence) and any(
                one.text.islower() for one in sentence
            )
            for at, token in enumerate(sentence):
                if token.entry != NO_ENTRY:
                    if token.text[0].isupper():
                        case = int(token.tag == Tag.NAME or (is_cased and at > 0))
                    else:
                        case = -int(is_cased)
                    rows.append((token.entry, term_of(token), case, number, document))
        return Words(*np.array(rows, np.int64).reshape(-1, 5).T)

    @cached_property
    def cues(self) -> Integers:
        return cue_array(
            [
                cues
                for document in self.documents
                for sentence in document.sentences
                for cues in sentence_cues(sentence, [at for at, one in enumerate(sentence) if one.entry != NO_ENTRY])
            ]
        )

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates.of(self.wordnet, self.words, np.arange(len(self.words.entries)))
