"""Entries that are one word in two spellings, as "centre" and "center" are. The rarer takes the other's evidence."""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sensewalk.core import Integers, NamedArrays, cached, numbered
from sensewalk.wordnet import Lexicon, lemma_of, pos_of

_LEAST_SHARED = 0.5  # Of the senses of the entry that has fewer.
_LEAST_ALIKE = 0.6  # Of their letters, as in "plough" and "plow".


class Standards(NamedTuple):
    """For each entry and each sense, the same in the commoner spelling. Mostly that is itself."""

    entries: Integers
    senses: Integers

    def pooled(self, counts: Integers) -> Integers:
        """Each sense's count in all its spellings."""
        return np.bincount(self.senses, counts, len(counts))[self.senses]


@lru_cache(maxsize=2)
def standards_of(lexicon: Lexicon) -> Standards:
    """Two entries are one word if their consonants sound alike and they share most of their senses."""

    def build() -> NamedArrays:
        sizes, synsets = np.diff(lexicon.entry_starts), lexicon.sense_synsets
        entries, senses = np.arange(len(lexicon), dtype=np.int32), np.arange(len(synsets), dtype=np.int32)
        uses, several = (
            np.bincount(lexicon.sense_entries, lexicon.sense_counts, len(lexicon)),
            np.flatnonzero(sizes > 1),
        )
        several = several[np.lexsort((-sizes[several], -uses[several]))]
        outlines = map(lexicon.language.outline, lexicon.lemmas.take(lemma_of(several)))
        _, groups = numbered(zip(outlines, pos_of(several).tolist(), strict=True))
        has_like = np.bincount(groups)[groups] > 1
        commoner: dict[int, list[tuple[int, dict[int, int]]]] = {}
        for entry, group in zip(several[has_like].tolist(), groups[has_like].tolist(), strict=True):
            own = {int(synsets[sense]): sense for sense in lexicon.entry_senses(entry)}
            for standard, other in commoner.setdefault(group, []):
                shared = own.keys() & other.keys()
                likeness = SequenceMatcher(None, lexicon.lemma(entry), lexicon.lemma(standard)).ratio()
                if len(shared) >= _LEAST_SHARED * min(len(own), len(other)) and likeness >= _LEAST_ALIKE:
                    senses[[own[one] for one in shared]] = [other[one] for one in shared]
                    entries[entry] = standard
                    break
            else:
                commoner[group].append((entry, own))
        return Standards(entries, senses)._asdict()

    return Standards(
        **cached("spellings", lexicon.digest, ["formats", "lang", "wordnet", "senses"], build, "Pairing spellings")
    )
