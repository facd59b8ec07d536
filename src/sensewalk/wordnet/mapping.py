"""Carrying synset ids from one version of WordNet to another."""

import re
from collections import Counter
from functools import cached_property

from sensewalk.core import FormatError, InputError, NotInWordNetError
from sensewalk.formats.text import FilePath, numbered_lines
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.notation import comparable_key

_CiliTables = tuple[FilePath, FilePath]


class VersionMap:
    """From `source` to `target`, through sense keys or, given both versions' CILI tables, through interlingual ids.

    It counts what it maps and what it loses.
    """

    def __init__(self, target: WordNet, source: WordNet | None = None, cili: _CiliTables | None = None) -> None:
        if source is None and cili is None:
            advice = "give that wordnet (--from), or two CILI tables (--cili)"
            raise InputError(f"Say which version the ids are from: {advice}.")
        self.target, self._source, self._by_offset = target, source, None
        if cili:
            old, new = map(_read_cili, cili)
            self._by_offset = {offset: new.get(concept) for concept, offset in old.items()}
            if sum(offset in self.target.ids.numbers for offset in new.values()) < 0.9 * min(len(new), len(target)):
                raise FormatError(cili[1], None, f"is not the CILI table of {target.title}")
        self.mapped, self.lost = 0, 0

    def __call__(self, identifier: str) -> int | None:
        """The target's synset for an id of the source, or None if it has none."""
        try:
            synset = self._find(identifier)
        except NotInWordNetError:
            synset = None
        self.mapped, self.lost = self.mapped + (synset is not None), self.lost + (synset is None)
        return synset

    @cached_property
    def _by_key(self) -> dict[str, int]:
        keys, synsets = self.target.lexicon.sense_keys.all, self.target.lexicon.sense_synsets.tolist()
        return dict(zip(map(comparable_key, keys), synsets, strict=True))

    def _find(self, identifier: str) -> int | None:
        offset = ids.plain_offset(identifier)
        if self._by_offset is None or offset is None:
            if self._source is None:
                raise InputError(f"{identifier} is not an offset, so mapping it needs its own wordnet (--from).")
            synset = self._source.synset(identifier)
            offset = synset.id
        if self._by_offset is not None:
            return self.target.ids.numbers.get(self._by_offset.get(offset) or "")
        votes = Counter(self._by_key[key] for key in map(comparable_key, synset.sense_keys) if key in self._by_key)
        return votes.most_common(1)[0][0] if votes else None


def _read_cili(path: FilePath) -> dict[str, str]:
    table = {}
    for number, line in numbered_lines(path):
        if not (match := re.match(r"(i\d+)\s+(\S+)", line)) or not (offset := ids.plain_offset(match[2])):
            raise FormatError(path, number, "should hold an interlingual id and an offset, such as: i1 00001740-a")
        table[match[1]] = offset
    return table
