"""How strongly the walks from the surrounding words reach each candidate sense."""

from typing import Any

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.core.compiler import kernel, read_only
from sensewalk.senses.candidates import Candidates, Words
from sensewalk.vectors.term_walks import SenseProfiles
from sensewalk.wordnet import lemma_of

WINDOW = 60  # Content words to each side, within one document.
FEATURES = ("beside", "near", "sentence", "document", "strongest")
_BLOCK, _MOST_LINKED = 160, 60_000  # Words, and their candidates.


class Context:
    """Words with the target's own lemma give no support, since they would only repeat its prior."""

    def __init__(self, profiles: SenseProfiles, rarity: Floats, words: Words) -> None:
        lemmas = lemma_of(words.entries)
        self._stored, slots = profiles.stored(words.terms)
        self._words = np.column_stack([slots, lemmas, words.sentences, words.documents]).astype(np.int32)
        self._weights, self._degrees = read_only(rarity[lemmas], np.float32), profiles.log_degrees

    def features(self, candidates: Candidates) -> list[Floats]:
        """Each of FEATURES, two sums, and how far those fall short of the best rival's."""
        support = np.zeros((len(FEATURES), len(candidates.senses)), np.float32)
        heads, links = np.zeros(len(self._degrees), np.uint16), np.zeros(_MOST_LINKED + 1, np.uint16)
        owners, synsets = read_only(candidates.owners, np.int32), read_only(candidates.synsets, np.int32)
        _add_support(tuple(self._stored), (self._words, self._weights), (owners, synsets), heads, links, support)
        in_sentence = support[0] + support[1] + support[2]
        logs = [np.log(1 + row) for row in (*support, in_sentence, in_sentence + support[3])]
        return [*logs, *(row - candidates.across(np.maximum, row) for row in logs[-2:]), self._degrees[synsets]]


@kernel
def _add_support(stored: Any, context: Any, candidates: Any, heads: Integers, links: Integers, out: Floats) -> None:
    """A block of one text's candidates is listed by synset, so that each profile round it is read once, in order."""
    (columns, values, sizes), (words, weights), (owners, synsets), first = stored, context, candidates, 0
    while first < len(owners):
        last, start, text = first, owners[first], words[owners[first], 3]
        while (
            last < min(len(owners), first + _MOST_LINKED)
            and owners[last] < start + _BLOCK
            and words[owners[last], 3] == text
        ):
            links[last - first + 1], heads[synsets[last]] = heads[synsets[last]], last - first + 1
            last += 1
        end = owners[last - 1]
        while start > max(owners[first] - WINDOW, 0) and words[start - 1, 3] == text:
            start -= 1
        for other in range(start, min(end + WINDOW + 1, len(words))):
            if words[other, 3] != text:
                break
            slot = np.uint32(words[other, 0])
            for at in range(np.uint32(sizes[slot])):
                link = heads[np.uint32(columns[slot, at])]
                while link:
                    candidate: Any = np.uint32(first + link - 1)
                    link = links[link]
                    owner = np.uint32(owners[candidate])
                    distance = abs(other - np.int64(owner))
                    if distance <= WINDOW and words[other, 1] != words[owner, 1]:
                        value = weights[other] * values[slot, at]
                        if words[other, 2] != words[owner, 2]:
                            out[3, candidate] += value
                        else:
                            out[0 if distance == 1 else 1 if distance < 4 else 2, candidate] += value
                            out[4, candidate] = max(out[4, candidate], value)
        for candidate in range(first, last):
            heads[synsets[candidate]] = 0
        first = last
