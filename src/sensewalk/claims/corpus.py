"""Documents split into sentences and indexed by lemma."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TypeAlias

import numpy as np

from sensewalk.core import InputError, Integers, NamedArrays, batches, cached, digest
from sensewalk.formats.corpora.documents import read_documents, split_row_id
from sensewalk.formats.text import FilePath
from sensewalk.text import CHARACTERS_AT_ONCE, TEXT_LAYERS, Form, sentence_spans, text_size, tokeniser_for
from sensewalk.walk.rows import NO_ROW
from sensewalk.wordnet import Strings, WordNet, pack_strings

Documents: TypeAlias = FilePath | Mapping[str, str]

_EMPHASIS = re.compile(r"(?<![^\W_])(?:\*+|__)|(?:\*+|__)(?![^\W_])")  # Not inside a word, as in 5*3.
_PARTS = re.compile(r"[\d.]+|[^\W\d_]+")
_INDEXES_KEPT = 8
_WORTH_CACHING = 20_000  # Characters.


def key_variants(wordnet: WordNet, key: str) -> set[str]:
    """An index key, its lemmas, and the parts of such as "5mg"."""
    return {key, *wordnet.lexicon.analyses(key).values(), *(_PARTS.findall(key) if key[0].isdigit() else ())}


def named_texts(documents: Documents, exclude: Collection[Path] = ()) -> list[tuple[str, str]]:
    return list(documents.items() if isinstance(documents, Mapping) else read_documents(documents, exclude))


class Corpus:
    """Sentences are numbered through all the documents. The index is cached by the texts' content."""

    def __init__(self, documents: Iterable[tuple[str, str]], wordnet: WordNet) -> None:
        named = list(documents)
        self.names, self.texts = [name for name, _ in named], [text for _, text in named]
        self.wordnet = wordnet
        if sum(map(len, self.texts)) < _WORTH_CACHING:
            arrays = self._index()
        else:
            content = digest(text.encode(errors="replace") for text in self.texts)
            layers, key = [*TEXT_LAYERS, "walk", "claims"], [wordnet.digest, content]
            arrays = cached("corpus", key, layers, self._index, "Indexing the corpus", _INDEXES_KEPT)
        self.documents, self.starts, self.ends = arrays["spans"].T
        if not len(self.documents):
            raise InputError("The corpus is empty: no document in it has any text that could be read.")
        self.lengths = arrays["lengths"]
        self._posting_starts, self._postings = arrays["posting_starts"], arrays["postings"]
        self._keys = {key: number for number, key in enumerate(Strings(arrays, "keys").all)}
        self.first_sentences = np.searchsorted(self.documents, np.arange(len(self.texts) + 1))

    def _index(self) -> NamedArrays:
        tokeniser, keys = tokeniser_for(self.wordnet.lexicon), defaultdict[str, int](count().__next__)

        def numbers(form: Form) -> list[int]:
            key = tokeniser.index_key(form)
            return [keys[one] for one in sorted(key_variants(self.wordnet, key))] if key else []

        spans, lengths, postings, texts, sentences = [np.zeros((0, 3), np.int64)], [NO_ROW[0]], [NO_ROW[0]], 0, 0
        for group in batches(self.texts, CHARACTERS_AT_ONCE, text_size):
            words = tokeniser(group)
            worded, own = sentence_spans(words)
            variants = words.vocabulary.table(numbers, 1, words.forms)
            (rows, tokens), places = variants.spread(words.forms), np.searchsorted(worded, words.sentences)
            spans.append(own + np.array([texts, 0, 0]))
            lengths.append(np.bincount(places[variants.sizes[words.forms] > 0], minlength=len(own)))
            postings.append(variants.rows[rows, 0].astype(np.int64) << 32 | sentences + places[tokens])
            texts, sentences = texts + len(group), sentences + len(own)
        pairs = np.unique(np.concatenate(postings))
        return {
            "spans": np.concatenate(spans),
            "lengths": np.concatenate(lengths, dtype=np.int32),
            "posting_starts": np.searchsorted(pairs >> 32, np.arange(len(keys) + 1)),
            "postings": pairs.astype(np.int32),
            **pack_strings("keys", keys),
        }

    def __len__(self) -> int:
        return len(self.documents)

    def sentence(self, number: int) -> str:
        """With any line break in it as a space."""
        return " ".join(self.texts[self.documents[number]][self.starts[number] : self.ends[number]].split())

    def passage(self, first: int, last: int) -> str:
        """Sentences as they are judged: a paragraph each, without Markdown's emphasis."""
        return _EMPHASIS.sub("", "\n\n".join(map(self.sentence, range(first, last + 1))))

    def postings(self, key: str) -> Integers:
        """The sentences that have a lemma, in order."""
        number, starts = self._keys.get(key), self._posting_starts
        return self._postings[:0] if number is None else self._postings[starts[number] : starts[number + 1]]

    def documents_named(self, name: str) -> list[int]:
        """By relative path or, where that is unambiguous, by file name, with or without its ending, or by row id."""
        wanted = name.strip().replace("\\", "/").removeprefix("./")
        exact, loose = self._aliases
        if wanted in exact:
            return exact[wanted]
        paths = loose.get(wanted.casefold(), set())
        if not paths and "/" in wanted:  # A path that starts above the corpus.
            paths = {tail for at, mark in enumerate(wanted) if mark == "/" and (tail := wanted[at + 1 :]) in exact}
        return exact[next(iter(paths))] if len(paths) == 1 else []

    @cached_property
    def _aliases(self) -> tuple[dict[str, list[int]], dict[str, set[str]]]:
        exact: dict[str, list[int]] = defaultdict(list)
        loose: dict[str, set[str]] = defaultdict(set)
        for number, name in enumerate(self.names):
            file, row = split_row_id(name)
            for known in {name, file}:
                exact[known].append(number)
            for alias in (file, PurePosixPath(file).name, PurePosixPath(file).stem, file.rpartition(".")[0]):
                loose[alias.casefold()].add(file)
            loose[row.casefold()].add(name)
        return dict(exact), dict(loose)
