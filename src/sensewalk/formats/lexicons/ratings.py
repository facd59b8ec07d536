"""Published lists of ratings: VADER's and AFINN's, MPQA's clues, and SentiWordNet's senses taken by word."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from statistics import fmean
from typing import TextIO

from sensewalk.core import PACKAGE, FormatError
from sensewalk.formats.lexicons.entries import POLAR, Entry, WordLexicon
from sensewalk.formats.lexicons.sentiwordnet import read_polarity
from sensewalk.formats.tables.reader import parse_number
from sensewalk.formats.text import FilePath, numbered_lines

VADER_SCALE = 4.0  # Its ratings run from minus this to this.
_VADER = PACKAGE / "data" / "bundled" / "vader"
_RATED = re.compile(r"[^\t]+\t[-+−–]?[\d.,]+(?P<raters>\t[\d.,]+\t\[.*\])?")
_INFLECTED_SHARE, _LEAST_INFLECTED = 0.1, 3
_MPQA_POS = {"noun": "n", "verb": "v", "adj": "a", "adverb": "r"}


def lists_its_forms(path: FilePath, lines: list[str]) -> bool:
    """Whether it is in VADER's format or AFINN's. A list of one's own can look like AFINN's, but has no "abandons"."""
    if not (rated := list(map(_RATED.fullmatch, lines))) or not all(rated):
        return False
    words = {line.partition("\t")[0] for line in lines}
    inflected = sum(
        any(word.endswith(end) and word[: -len(end)] in words for end in ("s", "d", "ed", "ing")) for word in words
    )
    is_named = re.search(r"(afinn|vader)[^/\\]*$", str(path), re.IGNORECASE)
    return bool(
        is_named
        or any(one and one["raters"] for one in rated)
        or inflected >= max(_INFLECTED_SHARE * len(words), _LEAST_INFLECTED)
    )


def read_rated(path: FilePath, name: str) -> WordLexicon:
    rows = ((number, line.split("\t")) for number, line in numbered_lines(path))
    return WordLexicon.of_ratings(
        name, [Entry(cells[0], None, parse_number(cells[1], path, at)) for at, cells in rows], ""
    )


def read_mpqa(path: FilePath, name: str) -> WordLexicon:
    entries = []
    for number, line in numbered_lines(path):
        fields = dict(re.findall(r"(\w+)=(\S+)", line))
        if not {"word1", "priorpolarity"} <= fields.keys():
            raise FormatError(path, number, "should hold word1= and priorpolarity=, as MPQA's other lines do")
        inflects, pos = fields.get("stemmed1") in ("y", "1"), _MPQA_POS.get(fields.get("pos1", ""), "")
        entries.append(Entry(fields["word1"], fields["priorpolarity"], inflects=inflects, pos=pos))
    return WordLexicon.of(name, entries, "")


def read_senses_by_word(path: FilePath, name: str) -> WordLexicon:
    """A word takes its senses' mean, the earlier ones counting more, so that one rare sense does not label it."""
    senses = defaultdict(list)
    for row in read_polarity(path):
        for word, rank in zip(row.lemmas, row.ranks, strict=True):
            senses[word].append((row.positivity - row.negativity, 1 / rank, row.synset))
    entries = []
    for word, own in senses.items():
        leads, weights, _ = zip(*own, strict=True)
        if abs(lead := fmean(leads, weights)) >= POLAR:
            entries.append(Entry(word, None, lead, True, tuple(synset for one, _, synset in own if one * lead > 0)))
    return WordLexicon.of_ratings(name, entries, "")


@cache
def vader_ratings() -> dict[str, float]:
    """From -1 to 1: the mean of ten people's (Hutto and Gilbert, 2014). Emoticons keep their capitals."""
    rows = (line.split("\t") for line in (_VADER / "vader_lexicon.txt").read_text(encoding="utf-8").splitlines())
    return {row[0]: float(row[1]) / VADER_SCALE for row in rows}


def write_vader(file: TextIO, valences: Mapping[str, float], signature: str) -> None:
    """The format has no comments, so the signature is a token rated 0. NLTK's copy of VADER rejects a final newline.

    VADER stops negating or boosting with a word that its lexicon rates, so those are left out.
    """
    modifiers = set((_VADER / "modifiers.txt").read_text(encoding="utf-8").splitlines())
    rows = [(f"#{signature}".replace(" ", "_"), 0.0), *sorted(valences.items())]
    file.write("\n".join(f"{word}\t{valence:.3f}\t0\t[]" for word, valence in rows if word not in modifiers))
