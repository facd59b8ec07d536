"""The word forms in a user's own texts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sensewalk.core import Floats, batches
from sensewalk.encoders.quantised import of_unit_length, summed
from sensewalk.encoders.words import word_list, word_vectors
from sensewalk.lang.language import Tag, plain
from sensewalk.text import CHARACTERS_AT_ONCE, LOWER, Reader, TokenBatch, text_size
from sensewalk.text.forms import INITIAL
from sensewalk.wordnet import NO_ENTRY, WordNet

_EXAMPLE_CHARACTERS = 100  # On each side of the word.
_BESIDE, _MOST_CONTEXTS = 5, 60  # Content words to each side, and uses of a word, that give it a vector.


class Usage(NamedTuple):
    """`entry` is NO_ENTRY for a word that the wordnet lacks. `is_name` if it mostly stands as one."""

    form: str
    entry: int
    uses: int
    example: str
    is_name: bool


class Corpus:
    """A word that has no vector of its own gets that of the words round it, less what all contexts share."""

    def __init__(self, wordnet: WordNet, texts: Iterable[str]) -> None:
        self._is_english = wordnet.is_english
        self._counts, self._names = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
        self._examples: dict[tuple[str, int], str] = {}
        self._contexts: dict[str, list[list[str]]] = defaultdict(list)
        self._lemmas: Counter[str] = Counter()
        for batch in map(Reader(wordnet).read, batches(texts, CHARACTERS_AT_ONCE, text_size)):
            self._add(batch)
        found = self._counts.items()
        self.usages = [Usage(*key, count, self._examples[key], 2 * self._names[key] > count) for key, count in found]

    def _add(self, batch: TokenBatch) -> None:
        tokens = np.flatnonzero(batch.is_content & (batch.is_known | (batch.shapes <= INITIAL)))
        written, lemmas = batch.written(tokens), list(batch.lemma_words(tokens))
        forms = list(map(plain, written.values))
        keys = list(zip((forms[code] for code in written.codes.tolist()), batch.entries[tokens].tolist(), strict=True))
        is_name = (batch.has_tag(Tag.NAME) & (batch.shapes != LOWER))[tokens].tolist()
        self._counts.update(keys)
        self._names.update(key for key, named in zip(keys, is_name, strict=True) if named)
        self._lemmas.update(lemmas)
        firsts, lasts = np.flatnonzero(batch.starts_sentence), np.flatnonzero(batch.ends_sentence)
        for key, at in {key: at for at, key in reversed(list(enumerate(keys))) if key not in self._examples}.items():
            token, sentence = tokens[at], batch.sentences[tokens[at]]
            start = max(batch.starts[firsts[sentence]], batch.starts[token] - _EXAMPLE_CHARACTERS)
            end = min(batch.ends[lasts[sentence]], batch.ends[token] + _EXAMPLE_CHARACTERS)
            self._examples[key] = " ".join(batch.texts[batch.owners[token]][start:end].split())
        owners = batch.owners[tokens]
        for at in np.flatnonzero(batch.entries[tokens] == NO_ENTRY).tolist():
            if len(contexts := self._contexts[keys[at][0]]) < _MOST_CONTEXTS:
                near = range(max(at - _BESIDE, 0), min(at + _BESIDE + 1, len(tokens)))
                contexts.append(
                    [lemmas[one] for one in near if owners[one] == owners[at] and lemmas[one] != lemmas[at]]
                )

    def __contains__(self, form: str) -> bool:
        """Whether it is a word of the texts that the wordnet lacks."""
        return form in self._contexts

    def vectors(self, forms: list[str]) -> Floats:
        """Of unit length, for words that the wordnet lacks."""
        vectors = of_unit_length(word_vectors(forms))
        if not self._is_english:  # The vectors are of English words.
            return 0 * vectors
        if unseen := [at for at, form in enumerate(forms) if not word_list().is_whole(form)]:
            common, counts = zip(*self._lemmas.most_common(1000), strict=True)
            usual = np.array(counts) @ word_vectors(common) / max(sum(counts), 1000)
            for at in unseen:
                near = [word for context in self._contexts[forms[at]] for word in context]
                vectors[at] = of_unit_length(summed(word_vectors(near) - usual, np.array([len(near)])))[0]
        return vectors
