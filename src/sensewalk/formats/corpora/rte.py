"""Entailment pairs, and the files of RTE-1 to RTE-5."""

from collections.abc import Iterator
from typing import NamedTuple

from sensewalk.core.errors import FormatError
from sensewalk.formats import xml
from sensewalk.formats.text import FilePath


class RawPair(NamedTuple):
    id: str
    text: str
    hypothesis: str
    label: str


class Candidate(NamedTuple):
    """Where a pair of RTE-6 comes from."""

    topic: str
    hypothesis: str
    document: str
    sentence: str


class LabelledPair(NamedTuple):
    text: str
    hypothesis: str
    entails: bool
    candidate: Candidate | None = None


def read_pairs(path: FilePath) -> Iterator[RawPair]:
    count = 0
    for count, (pair, _) in enumerate(xml.elements(path, "pair"), 1):
        if pair.find("t") is None or pair.find("h") is None:
            raise FormatError(path, None, f"pair {pair.get('id', count)} lacks <t> or <h>")
        label = pair.get("entailment") or pair.get("value") or ""
        yield RawPair(pair.get("id", str(count)), xml.text_of(pair.find("t")), xml.text_of(pair.find("h")), label)
    if not count:
        raise FormatError(path, None, "has no <pair>, so it is not an RTE file")
