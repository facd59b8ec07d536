"""Links from each synset to the senses of the words in its definition."""

import logging
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Array, Floats, FormatError, Integers, NotInWordNetError, cached, checked, shifted
from sensewalk.formats.gloss_links import NEGATION_MARK, GlossRow, own_fingerprint, read_gloss_links
from sensewalk.lang.language import NOUN
from sensewalk.text import LOWER, NEGATED, TEXT_LAYERS, Reader
from sensewalk.wordnet import WordNet, ids

_SYNSETS_AT_ONCE = 30_000
SHIPPED_LINKS = Path(__file__).with_name("wordnet-3.0.links.gz")
_TOLERATED_LOSS = 0.02  # Tagged corpora have a few stale keys; another version's ids nearly all fail.

log = logging.getLogger(__name__)


class DefinitionWords(NamedTuple):
    """Parallel arrays, in order of synset and then of place. `opens` marks a clause's first content word."""

    synsets: Integers
    entries: Integers
    negated: Array
    capitalised: Array
    opens: Array


def _clauses(wordnet: WordNet, synset: int) -> Iterator[tuple[int, str, str]]:
    """Each clause, with its synset and its lead-in. What is in brackets is a clause of its own, after the others."""
    lead_ins, asides = wordnet.lexicon.language.definition_lead_ins, []
    for clause in wordnet.definition(synset).split(";"):
        first, *bracketed = clause.split("(")
        parts = [part.partition(")") for part in bracketed]
        yield synset, lead_ins[wordnet.pos[synset]], " ".join([first, *(after for *_, after in parts)])
        asides += [(synset, lead_ins[NOUN], inside) for inside, *_ in parts]
    yield from asides


def _words(wordnet: WordNet, synsets: range) -> DefinitionWords:
    sources, lead_ins, clauses = zip(*(one for synset in synsets for one in _clauses(wordnet, synset)), strict=True)
    batch = Reader(wordnet).read(list(map(" ".join, zip(lead_ins, clauses, strict=True))))
    is_own = batch.ends > np.array(list(map(len, lead_ins)))[batch.owners]
    kept = batch.take(np.flatnonzero(batch.is_content & batch.is_known & is_own))
    log.info("  %s of %s", f"{synsets.stop:,}", f"{len(wordnet):,}")
    opens = kept.owners != shifted(kept.owners, -1, -1)
    owners = np.array(sources, np.int32)[kept.owners]
    return DefinitionWords(owners, kept.entries, kept.has(NEGATED), kept.shapes != LOWER, opens)


def definition_words(wordnet: WordNet) -> DefinitionWords:
    def build() -> dict[str, Array]:
        synsets = range(len(wordnet))
        parts = (_words(wordnet, synsets[first : first + _SYNSETS_AT_ONCE]) for first in synsets[::_SYNSETS_AT_ONCE])
        return DefinitionWords(*map(np.concatenate, zip(*parts, strict=True)))._asdict()

    return DefinitionWords(**cached("definitions", wordnet.digest, TEXT_LAYERS, build, "Reading the glosses"))


@checked
class GlossLinks(NamedTuple):
    """Parallel arrays, in order of source."""

    sources: Integers
    targets: Integers
    negated: Array

    @classmethod
    @checked
    def distinct(cls, sources: Integers, targets: Integers, negated: Array) -> GlossLinks:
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
        return cast(Floats, 1 - np.log(np.bincount(self.targets)[self.targets]) / np.log(size + 1))

    def rows(self, wordnet: WordNet) -> Iterator[GlossRow]:
        """A row for each source, as a file of gloss links has it."""
        names = wordnet.ids.all
        links = zip(*(column.tolist() for column in self), strict=True)
        for source, group in groupby(links, key=lambda link: link[0]):
            mentions = [NEGATION_MARK * negated + names[target] for _, target, negated in group]
            yield GlossRow(None, names[source], mentions)


def first_sense_links(wordnet: WordNet) -> GlossLinks:
    words, lexicon = definition_words(wordnet), wordnet.lexicon
    return GlossLinks.distinct(words.synsets, lexicon.sense_synsets[lexicon.entry_starts[words.entries]], words.negated)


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
                target = mention.removeprefix(NEGATION_MARK)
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
    words, senses, synsets = definition_words(wordnet), wordnet.lexicon.entry_senses, wordnet.lexicon.sense_synsets
    mentions = zip(words.synsets[words.negated].tolist(), words.entries[words.negated], strict=True)
    negated = [source << 32 | int(synsets[sense]) for source, entry in mentions for sense in senses(entry)]
    return links._replace(negated=np.isin(links.pairs, negated))
