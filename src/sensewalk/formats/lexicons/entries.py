"""What every format of word-level lexicon is read into."""

from collections.abc import Iterable
from typing import NamedTuple

POLAR = 0.25  # A sense counts as positive, or negative, from this lead on.
BEFORE, AFTER = -1, 1


class Condition(NamedTuple):
    """What stands on one side of a match is, or is not, one of these phrases or in one of these categories."""

    side: int
    phrases: tuple[str, ...]
    categories: tuple[str, ...]
    is_wanted: bool = True


class Entry(NamedTuple):
    """A word, phrase or pattern. One with no category counts nowhere, but overrules shorter ones in a list of ratings.

    `senses` are ids, and `pos` is WordNet's letters.
    """

    word: str
    category: str | None
    weight: float = 1.0
    inflects: bool = False
    senses: tuple[str, ...] = ()
    pos: str = ""
    conditions: tuple[Condition, ...] = ()


class WordLexicon(NamedTuple):
    """In a list of ratings the longest entry wins across the categories. Those of norms are scales."""

    name: str
    categories: list[str]
    entries: list[Entry]
    wildcards: str = "*"
    is_ratings: bool = False
    is_norms: bool = False
    has_weights: bool = False  # The file gives some.

    @classmethod
    def of(cls, name: str, entries: Iterable[Entry], wildcards: str = "*", is_ratings: bool = False) -> WordLexicon:
        """With the categories that its entries have."""
        listed = list(entries)
        categories = list(dict.fromkeys(entry.category for entry in listed if entry.category is not None))
        return cls(name, categories, listed, wildcards, is_ratings)

    @classmethod
    def of_ratings(cls, name: str, entries: list[Entry], wildcards: str, has_weights: bool = True) -> WordLexicon:
        """Entries without a category get one from their weight's sign or, if none is negative, the lexicon's name."""
        unsigned = "positive" if any(entry.weight < 0 for entry in entries) else name

        def category(entry: Entry) -> str | None:
            return None if entry.weight == 0 else entry.category or ("negative" if entry.weight < 0 else unsigned)

        is_ratings = not any(entry.category for entry in entries)
        lexicon = cls.of(name, (entry._replace(category=category(entry)) for entry in entries), wildcards, is_ratings)
        return lexicon._replace(has_weights=has_weights)
