"""Links from each synset to the senses of the words in its definition."""

import logging
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core.arrays import Array, Floats, Integers
from sensewalk.core.errors import FormatError, NotInWordNetError
from sensewalk.formats.gloss_links import NEGATED, GlossRow, own_fingerprint, read_gloss_links
from sensewalk.text.definitions import definition_words
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet

SHIPPED_LINKS = Path(__file__).with_name("wordnet-3.0.links.gz")
_TOLERATED_LOSS = 0.02  # Tagged corpora have a few stale keys; another version's ids nearly all fail.

log = logging.getLogger(__name__)


class GlossLinks(NamedTuple):
    """Parallel arrays, in order of source."""

    sources: Integers
    targets: Integers
    negated: Array

    @classmethod
    def distinct(cls, sources: Integers, targets: Integers, negated: Array) -> "GlossLinks":
        """Sorted, without self links, and with the first mention of each pair alone."""
        _, first = np.unique(sources.astype(np.int64) << 32 | targets, return_index=True)
        kept = first[sources[first] != targets[first]]
        return cls(sources[kept].astype(np.int32), targets[kept].astype(np.int32), negated[kept])

    @property
    def pairs(self) -> Integers:
        """Each link as one number."""
        return cast(Integers, self.sources.astype(np.int64) << 32 | self.targets)

    def specificity(self, size: int) -> Floats:
        """For each link: 1 if no other gloss mentions its target, falling to 0 if all `size` do."""
        specificity: Floats = 1 - np.log(np.bincount(self.targets)[self.targets]) / np.log(size + 1)
        return specificity

    def rows(self, wordnet: WordNet) -> Iterator[GlossRow]:
        names = wordnet.ids.all
        links = zip(*(column.tolist() for column in self), strict=True)
        for source, group in groupby(links, key=lambda link: link[0]):
            yield GlossRow(None, names[source], [NEGATED * negated + names[target] for _, target, negated in group])


def first_sense_links(wordnet: WordNet) -> GlossLinks:
    words = definition_words(wordnet)
    return GlossLinks.distinct(
        words.synsets, wordnet.lexicon.sense_synsets[wordnet.lexicon.entry_starts[words.entries]], words.negated
    )


def load_links(wordnet: WordNet, files: list[Path]) -> tuple[GlossLinks, bool]:
    """The links in `files`, and whether they mark negation, as only our format does."""
    fingerprints = [own_fingerprint(file) for file in files]
    links = []
    for file, fingerprint in zip(files, fingerprints, strict=True):
        if fingerprint not in (None, wordnet.fingerprint):
            raise FormatError(file, 1, f"was made for another wordnet than {wordnet.title}; give that one as --wordnet")
        found, lost = [], []
        for line, synset, mentions in read_gloss_links(file):
            for mention in mentions:
                target = mention.removeprefix(NEGATED)
                try:
                    pair = [ids.resolve_listed(wordnet, one) for one in (synset, target)]
                    found.append((*pair, target != mention))
                except NotInWordNetError as error:
                    lost.append((line, str(error)))
        if len(lost) > _TOLERATED_LOSS * len(found):
            raise FormatError(file, *lost[0])
        if not found:
            raise FormatError(file, None, "holds no gloss links")
        if lost:
            log.warning("%s: left out %d links to senses that %s lacks.", file, len(lost), wordnet.title)
        links += found
    sources, targets, negated = np.array(links, np.int32).T
    return GlossLinks.distinct(sources, targets, negated.astype(bool)), all(fingerprints)


def with_negation(wordnet: WordNet, links: GlossLinks) -> GlossLinks:
    """Mark the links to any sense of a word that is negated in the source's definition."""
    words = definition_words(wordnet)
    negated = [
        source << 32 | int(wordnet.lexicon.sense_synsets[sense])
        for source, entry in zip(words.synsets[words.negated].tolist(), words.entries[words.negated], strict=True)
        for sense in wordnet.lexicon.entry_senses(entry)
    ]
    return links._replace(negated=np.isin(links.pairs, negated))
