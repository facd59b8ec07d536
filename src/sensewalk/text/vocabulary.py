"""The forms that have been seen, by number, and what has been worked out for each. So a batch needs no strings."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count, islice

import numpy as np

from sensewalk.core import Integers, Ragged
from sensewalk.text.forms import Form, Piece
from sensewalk.wordnet import Lexicon

Split = Callable[[str], Sequence[Piece]]
Describe = Callable[[Form], Sequence[int]]
_MOST_TABLES = 32


class Vocabulary:
    """It only grows, so a batch's numbers hold for good. Threads may share it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.characters = lexicon, 0
        self.forms: list[Form] = []
        self._numbers: dict[Form, int] = {}
        self._chunks: dict[Split, tuple[dict[str, int], Ragged]] = {}
        self._tables: dict[Describe, Ragged] = {}
        self._other_lemmas: dict[str, int] = {}
        self._lemma_list: list[str] = []
        self._lock = threading.RLock()
        self.lemma_numbers = cache(self._lemma_numbers)

    def numbers(self, forms: Iterable[Form]) -> Integers:
        with self._lock:
            return np.fromiter(map(self._number, forms), np.intp)

    def _number(self, form: Form) -> int:
        if (number := self._numbers.get(form)) is None:
            self.forms.append(form)
            number = self._numbers[form] = len(self.forms) - 1
        return number

    def pieces(self, chunks: list[str], split: Split) -> tuple[Ragged, Integers]:
        """Rows of form, shape, start and end for all chunks so far; and the groups of these chunks among them."""
        with self._lock:
            known, table = self._chunks.setdefault(split, (defaultdict(count().__next__), Ragged.of([], 4)))
            groups, number = np.fromiter(map(known.__getitem__, chunks), np.intp, len(chunks)), self._number
            if fresh := list(islice(reversed(known), len(known) - len(table.sizes)))[::-1]:
                rows = [
                    [one for form, *at in split(chunk) for one in (number(form), form.shape, *at)] for chunk in fresh
                ]
                table = table.updated(len(table.sizes) + np.arange(len(fresh)), Ragged.of(rows, 4))
                self._chunks[split], self.characters = (known, table), self.characters + sum(map(len, fresh))
            return table, groups

    def table(self, describe: Describe, width: int, forms: Integers) -> Ragged:
        """The rows that `describe` gives, end to end, for at least these forms. It is called once for each."""
        with self._lock:
            table = self._tables.pop(describe, None) or Ragged.of([], width)
            is_missing = (forms >= len(table.sizes)) | (np.append(table.starts, 0).take(forms, mode="clip") < 0)
            if len(missing := np.unique(forms[is_missing])):
                table = table.updated(missing, Ragged.of([describe(self.forms[at]) for at in missing.tolist()], width))
            self._tables[describe] = table
            if len(self._tables) > _MOST_TABLES:
                del self._tables[next(iter(self._tables))]
            return table

    def lemma_number(self, lemma: str) -> int:
        """The lexicon's number for it or, for a word that the lexicon lacks, a negative one."""
        if (number := self.lexicon.lemmas.number(lemma)) is not None:
            return number
        with self._lock:
            if lemma not in self._other_lemmas:
                self._lemma_list.append(lemma)
                self._other_lemmas[lemma] = -len(self._lemma_list)
            return self._other_lemmas[lemma]

    def _lemma_numbers(self, lemmas: tuple[str, ...]) -> Integers:
        return np.array(list(map(self.lemma_number, lemmas)), np.int64)

    def lemmas(self, numbers: Integers) -> list[str]:
        """For numbers in order."""
        others = [self._lemma_list[-1 - number] for number in numbers[numbers < 0].tolist()]
        return [*others, *self.lexicon.lemmas.take(numbers[len(others) :])]

    def key_number(self, form: Form) -> tuple[int]:
        return (self.lemma_number(form.key),)
