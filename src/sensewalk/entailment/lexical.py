"""What WordNet says about a word of the hypothesis and a word of the text."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from os.path import commonpath

from sensewalk.core import NotInWordNetError
from sensewalk.lang.en.claims import NEGATIVE_PREFIXES, SYMMETRIC
from sensewalk.lang.language import VERB
from sensewalk.wordnet import NO_ENTRY, Relation, WordNet, ids, pos_of

_REMEMBERED = 1 << 16
_LIKELY_SHARE = 0.15
_MOST_GENERATIONS = 12
_UP = (Relation.HYPERNYM, Relation.INSTANCE_HYPERNYM)
_ACROSS = (Relation.DERIVATION, Relation.PERTAINYM, Relation.PARTICIPLE)


class Link(Enum):
    """How a word of the hypothesis stands to one of the text: its name, and how far that covers it."""

    SAME = "same", 1.0
    ALIAS = "alias", 0.99
    SYNONYM = "synonym", 0.95
    PART = "part of a phrase", 0.9
    GENERAL = "more general", 0.89
    DERIVED = "derived", 0.85
    RARE_SYNONYM = "synonym in a rarer sense", 0.8
    SIMILAR = "similar", 0.6
    SPECIFIC = "more specific", 0.3
    SIBLING = "sibling", 0.2
    OPPOSITE = "opposite", 0.0

    def __init__(self, label: str, strength: float) -> None:
        self.label, self.strength = label, strength
        self.covers = strength >= 0.8


@dataclass(frozen=True, slots=True)
class Kin:
    """A word's lemmas, and sets of synsets. From `parents` on, all but `opposites` come from its likely senses."""

    lemmas: frozenset[str]
    synsets: frozenset[int]
    tagged: frozenset[int]  # Those with the tagged part of speech.
    likely: frozenset[int]
    parents: frozenset[int]
    ancestors: frozenset[int]
    derived: frozenset[int]
    similar: frozenset[int]
    opposites: frozenset[int]
    can_be_verb: bool
    related: frozenset[int]  # All the synsets above.
    spellings: frozenset[str]  # Its lemmas, and the ends of its form.
    file: int  # The lexicographer file of its likely senses, if they have one and the same; else 0.


class Kinship:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.kin = lru_cache(_REMEMBERED)(self._kin)
        self._pointers = lru_cache(_REMEMBERED)(self._pointers_of)
        self._above = lru_cache(_REMEMBERED)(self._above_of)
        self.symmetric = self.named(SYMMETRIC)

    def _pointers_of(self, synset: int) -> dict[int, list[int]]:
        pointers: dict[int, list[int]] = {}
        for kind, target in self.wordnet.pointers(synset):
            pointers.setdefault(kind, []).append(target)
        return pointers

    def follow(self, synsets: Iterable[int], *kinds: Relation) -> frozenset[int]:
        found = [self._pointers(synset) for synset in synsets]
        return frozenset([one for kind in kinds for own in found if kind in own for one in own[kind]])

    def _above_of(self, synset: int, generations: int = _MOST_GENERATIONS) -> frozenset[int]:
        """With a synset, all that it is a kind of. The limit ends the loops that some wordnets have."""
        parents = self.follow([synset], *_UP) if generations else ()
        return frozenset([synset]).union(*(self._above(parent, generations - 1) for parent in parents))

    def named(self, names: str) -> frozenset[int]:
        """The synsets among these names, such as dog.n.01, that this wordnet has."""
        found = set()
        for name in filter(ids.is_id, names.split()):
            with suppress(NotInWordNetError):
                found.add(ids.resolve(self.wordnet, name))
        return frozenset(found)

    def _kin(self, form: str, entry: int) -> Kin:
        """Every lemma that the form can have counts for sameness, since the tagger may have erred."""
        wordnet = self.wordnet
        readings = [(lemma, pos_of(one)) for one, lemma in wordnet.lexicon.analyses(form).items()] if form else []
        likely: frozenset[int] = frozenset()
        if entry != NO_ENTRY:
            readings.append((wordnet.lexicon.lemma(entry), pos_of(entry)))
            own, senses = wordnet.lexicon.synsets_of(*readings[-1]), wordnet.lexicon.entry_senses(entry)
            counts = wordnet.lexicon.sense_counts[senses.start : senses.stop].tolist()
            least = _LIKELY_SHARE * (sum(counts) + len(counts))
            frequent = [synset for synset, count in zip(own, counts, strict=True) if count + 1 >= least]
            likely = frozenset([own[0], *frequent])
        synsets = frozenset(synset for reading in readings for synset in wordnet.lexicon.synsets_of(*reading))
        tagged = frozenset(one for one in synsets if entry == NO_ENTRY or wordnet.pos[one] == pos_of(entry))
        parents = self.follow(likely, *_UP)
        ancestors = parents.union(*map(self._above, parents | self.follow(likely, Relation.ENTAILMENT, Relation.CAUSE)))
        similar = self.follow(likely, Relation.SIMILAR, Relation.VERB_GROUP, Relation.ALSO_SEE)
        # A satellite has no antonym of its own: "huge" is opposed to "small" through "large".
        heads = self.follow([one for one in likely if wordnet.satellites[one]], Relation.SIMILAR)
        opposites = self.follow(synsets | heads, Relation.ANTONYM)
        opposites |= self.follow(self.follow(likely | heads, Relation.ANTONYM), Relation.SIMILAR)
        lemmas = frozenset([form, *(lemma for lemma, _ in readings)])
        is_verb, derived = any(pos == VERB for _, pos in readings), self.follow(likely, *_ACROSS)
        related = synsets.union(ancestors, derived, similar, opposites)
        files = {int(wordnet.lexfiles[one]) for one in likely}
        sets = synsets, tagged, likely, parents, ancestors, derived, similar, opposites
        return Kin(
            lemmas, *sets, is_verb, related, lemmas | {form[:5], form[-4:]}, files.pop() if len(files) == 1 else 0
        )


shared_kinship = lru_cache(maxsize=2)(Kinship)


def link_between(claimed: Kin, stated: Kin) -> Link | None:
    if not claimed.lemmas.isdisjoint(stated.lemmas):
        return Link.SAME
    if claimed.synsets.isdisjoint(stated.related) and stated.synsets.isdisjoint(claimed.related):  # Nearly all pairs.
        return None if claimed.parents.isdisjoint(stated.parents) else Link.SIBLING
    if not claimed.likely.isdisjoint(stated.likely):
        return Link.SYNONYM
    if not (claimed.opposites.isdisjoint(stated.likely) and stated.opposites.isdisjoint(claimed.likely)):
        return Link.OPPOSITE
    if not claimed.likely.isdisjoint(stated.ancestors):
        return Link.GENERAL
    if not (claimed.tagged.isdisjoint(stated.synsets) and stated.tagged.isdisjoint(claimed.synsets)):
        return Link.RARE_SYNONYM
    if not claimed.opposites.isdisjoint(stated.synsets):
        return Link.OPPOSITE
    if not stated.likely.isdisjoint(claimed.ancestors):
        return Link.SPECIFIC
    if not (claimed.derived.isdisjoint(stated.synsets) and stated.derived.isdisjoint(claimed.synsets)):
        return Link.DERIVED
    if not claimed.likely.isdisjoint(stated.similar):
        return Link.SIMILAR
    return None if claimed.parents.isdisjoint(stated.parents) else Link.SIBLING


def link_by_spelling(claimed: str, stated: str) -> Link | None:
    """For what WordNet misses: "unsigned" and "signed", or "privatisation" and "privatised"."""
    if claimed[:5] != stated[:5] and claimed[-4:] != stated[-4:]:
        return None
    short, long = (claimed, stated) if len(claimed) < len(stated) else (stated, claimed)
    if len(short) > 3 and long.endswith(short) and long[: -len(short)].rstrip("_") in NEGATIVE_PREFIXES:
        return Link.OPPOSITE
    is_stem = len(short) > 4 and long.startswith(short[:5])
    return Link.SIMILAR if is_stem and len(commonpath([short, long])) >= max(len(short) - 2, 0.6 * len(long)) else None
