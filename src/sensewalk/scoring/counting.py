"""Counting a word list's matches in texts, as LIWC does."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sensewalk.core import Array, Column, Integers, Job, Results, checked, digest, grouped, shifted, signature
from sensewalk.formats.lexicons.word_lists import WordLexicon, read_lexicon
from sensewalk.formats.text import FilePath
from sensewalk.text import CHARACTERS_AT_ONCE, MARK, Form, text_size, tokeniser_for
from sensewalk.text.batch import AFTER_HYPHEN, TOUCHES, Status, TokenBatch
from sensewalk.text.phrases import Matches, Phrases, index_phrases
from sensewalk.wordnet import WordNetSource, ids, open_wordnet

_WILDCARD = "*"


@dataclass(frozen=True, slots=True)
class CategoryCount:
    """No match is a true 0. Only a text with no words has no rate."""

    category: str
    n_words: int
    hits: int
    per_100_words: float | None
    matched: tuple[str, ...]
    status: Status


@checked
class LexiconScorer(Job[str, tuple[CategoryCount, ...]]):
    """`lexicon` is a file, or a mapping from categories to their words, phrases and patterns such as `happ*`.

    >>> LexiconScorer({"pets": ["dog", "guinea pig"]})("Two dogs and a guinea pig")[0].matched
    ('dogs', 'guinea pig')

    Words match in any inflection, except in a .dic, which lists its forms. The longest match in a category wins.
    """

    record, _size, _batch_size = CategoryCount, text_size, CHARACTERS_AT_ONCE

    def __init__(
        self,
        lexicon: FilePath | Mapping[str, Iterable[str]],
        *,
        sheet: str | None = None,
        wordnet: WordNetSource = None,
        threads: int | None = None,
    ) -> None:
        if isinstance(lexicon, Mapping):
            listed = WordLexicon(list(lexicon), [(word, name) for name in lexicon for word in lexicon[name]], False)
        else:
            listed = read_lexicon(lexicon, sheet)
        self.categories, self._inflects, self._threads = tuple(listed.categories), not listed.lists_forms, threads
        self._wordnet, numbers = open_wordnet(wordnet), {name: at for at, name in enumerate(self.categories)}
        entries = [(phrase, numbers[category]) for word, category in listed.entries for phrase in self._spelled(word)]
        keys = self._keys([phrase for phrase, _ in entries])
        self._phrases = Phrases(index_phrases(zip(keys, (at for _, at in entries), strict=True)))
        self._stem_lengths = sorted({len(key) - 1 for key in self._phrases.numbers if key.endswith(_WILDCARD)} - {0})
        self.signature = signature(wordnet=self._wordnet.title, lexicon=digest([json.dumps(listed).encode()])[:12])

    def __call__(self, text: str) -> tuple[CategoryCount, ...]:
        """A count for each category."""
        return self._one(text)

    def _spelled(self, entry: str) -> list[str]:
        is_id = text_size(entry) and self._inflects and ids.is_id(entry)
        return [phrase.replace("_", " ") for phrase in (self._wordnet.synset(entry).lemmas if is_id else [entry])]

    def _keys(self, phrases: list[str]) -> list[list[str]]:
        tokeniser = tokeniser_for(self._wordnet.lexicon)
        batch = tokeniser.split(phrases, phrases, tokeniser.splitter)
        keys: list[list[str]] = [[] for _ in phrases]
        for at, (owner, continues) in enumerate(zip(batch.owners.tolist(), _continues_a_word(batch), strict=True)):
            key = batch.form(at).key
            keys[owner].append(keys[owner].pop() + key if continues and key == _WILDCARD else key)
        return keys

    def _variants(self, form: Form) -> list[int]:
        """Every word of the list that a word matches."""
        key, lexicon, numbers = form.key, self._wordnet.lexicon, self._phrases.numbers
        keys = [key, *[key[:length] + _WILDCARD for length in self._stem_lengths if length <= len(key)]]
        if self._inflects and key not in lexicon.language.function_words:
            bases = [base for base, _ in lexicon.morphology.bases(key) if base in numbers]
            if bases or not key.isascii():  # A word that WordNet lacks, such as "vaxxers", still inflects regularly.
                keys = list(dict.fromkeys([*keys, *(lexicon.analyses(key).values() or bases)]))
        return [number for one in keys if one in numbers for number in (numbers[one], 0)]

    def _columns(self, batch: list[str]) -> Results:
        words, width = tokeniser_for(self._wordnet.lexicon).words(batch), len(self.categories)
        variants = words.vocabulary.table(self._variants, 2, words.forms)
        matches = self._phrases.find(variants, words.forms, ~words.ends_sentence)
        cells = words.owners[matches.firsts] * width + matches.values
        kept = np.fromiter(_longest(matches, cells), np.intp)
        spans = words.owners[matches.firsts[kept]], words.starts[matches.firsts[kept]], words.ends[matches.lasts[kept]]
        matched = [batch[owner][start:end] for owner, start, end in zip(*(one.tolist() for one in spans), strict=True)]
        hits = np.bincount(cells[kept], minlength=len(batch) * width)
        # As people count them: "don't" and "well-known" are one each.
        is_word = (words.shapes != MARK) & ~words.has(AFTER_HYPHEN) & ~_continues_a_word(words)
        counts = words.count(is_word).repeat(width)
        columns: dict[str, Column] = {
            "category": self.categories * len(batch),
            "n_words": counts.tolist(),
            "hits": hits.tolist(),
            "per_100_words": np.where(counts > 0, 100 * hits / np.maximum(counts, 1), np.array(None)).tolist(),
            "matched": grouped(matched, hits.tolist()),
            "status": np.array(["empty", "ok"], object)[np.minimum(counts, 1)].tolist(),
        }
        return Results(columns, [width] * len(batch))


def _longest(matches: Matches, cells: Integers) -> Iterator[int]:
    """In each text and category, from the left: the longest match that overlaps none that was taken."""
    order = np.lexsort((-matches.lasts, matches.firsts, cells))
    current, taken = -1, -1
    for at, cell, first, last in zip(
        *(one.tolist() for one in (order, cells[order], matches.firsts[order], matches.lasts[order])), strict=True
    ):
        if cell != current or first > taken:
            current, taken = cell, last
            yield at


def _continues_a_word(batch: TokenBatch) -> Array:
    return batch.has(TOUCHES) & shifted(batch.shapes != MARK, -1)
