"""How far two words are each other's opposites. Their vectors are alike, since they are used alike."""

from functools import lru_cache

import numpy as np

from sensewalk.core import Integers
from sensewalk.walk.rows import SparseRows
from sensewalk.wordnet import Relation, Synsets

_STANDS_FOR = (Relation.SIMILAR, Relation.DERIVATION, Relation.PERTAINYM)


@lru_cache(maxsize=2)
def poles(wordnet: Synsets) -> tuple[SparseRows, SparseRows]:
    """For each synset, those with antonyms that it is or stands for, as "tiny" does for "small"; and their antonyms."""
    sources, targets, kinds = wordnet.relation_sources, wordnet.relation_targets, wordnet.relation_kinds
    is_antonym = kinds == Relation.ANTONYM
    has_antonym = np.bincount(sources[is_antonym], minlength=len(wordnet)) > 0
    stands, own = (
        np.isin(kinds, _STANDS_FOR) & has_antonym[targets] & ~has_antonym[sources],
        np.flatnonzero(has_antonym),
    )

    def rows(owners: Integers, members: Integers) -> SparseRows:
        order = np.argsort(owners, kind="stable")
        sizes = np.bincount(owners, minlength=len(wordnet))
        return SparseRows.of_sizes(sizes, members[order], np.ones(len(order)), len(wordnet))

    sides = rows(np.append(own, sources[stands]), np.append(own, targets[stands]))
    return sides, sides @ rows(sources[is_antonym], targets[is_antonym])
