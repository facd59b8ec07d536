"""Documents split into sentences, and indexed by the stems of their words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

import numpy as np

from sensewalk.claims.results import Evidence
from sensewalk.claims.sentences import NO_SENTENCE, Sentence, joined, leads_of, sentences_of
from sensewalk.core import Integers, NamedArrays, Ragged, batches, cached, digest, numbered
from sensewalk.entailment.values import with_dates_in_words
from sensewalk.formats.corpora.documents import read_documents, split_row_id
from sensewalk.formats.tables.records import mended
from sensewalk.formats.text import FilePath, ending
from sensewalk.text import CHARACTERS_AT_ONCE, TEXT_LAYERS, Form, text_size, tokeniser_for
from sensewalk.wordnet import Lexicon, Strings, WordNet, pack_strings

type Documents = FilePath | Mapping[str, str]

_INDEXES_KEPT = 8
_WORTH_CACHING = 20_000  # Characters.


def named_texts(documents: Documents, exclude: Collection[Path] = ()) -> list[tuple[str, str]]:
    return list(documents.items() if isinstance(documents, Mapping) else read_documents(documents, exclude))


@lru_cache(maxsize=1 << 17)
def _stem(lexicon: Lexicon, form: Form) -> str:
    """Its shortest lemma. A mark has none, nor has a function word other than a number."""
    key = tokeniser_for(lexicon).index_key(form)
    return key and min([key.lstrip("0") or key, *lexicon.analyses(key).values()], key=lambda one: (len(one), one))


def stems_of(texts: Sequence[str], lexicon: Lexicon) -> tuple[list[str], Ragged]:
    """The distinct stems, and for each text the numbers of its own."""
    stems, pairs, done = list[str](), [np.zeros((0, 2), np.int64)], 0
    for group in batches(texts, CHARACTERS_AT_ONCE, text_size):
        words = tokeniser_for(lexicon).words(list(map(with_dates_in_words, group)))
        forms, places = np.unique(words.forms, return_inverse=True)
        pairs.append(np.column_stack([done + words.owners, len(stems) + places]))
        stems += [_stem(lexicon, words.vocabulary.forms[form]) for form in forms.tolist()]
        done += len(group)
    (distinct, numbers), (owners, places) = numbered(["", *stems]), np.concatenate(pairs).T
    found = np.unique((owners << 32 | numbers[1:][places] - 1)[numbers[1:][places] > 0])
    sizes = np.bincount(found >> 32, minlength=len(texts))
    return distinct[1:], Ragged(found.astype(np.int32)[:, None], np.cumsum(sizes) - sizes, sizes)


class Corpus:
    """Sentences are numbered through all the documents. A corpus that `lasts` is cached by its content."""

    def __init__(self, documents: Iterable[tuple[str, str]], wordnet: WordNet, lasts: bool = False) -> None:
        named = list(documents)
        self.names, self.texts = [name for name, _ in named], [text for _, text in named]
        self.wordnet = wordnet
        if not lasts or sum(map(len, self.texts)) < _WORTH_CACHING:
            self._index()
        else:
            layers = [*TEXT_LAYERS, "formats", "entailment", "claims"]
            key = wordnet.digest, digest(text.encode(errors="replace") for text in self.texts)
            arrays = cached("corpus", key, layers, self._packed, "Indexing the corpus", _INDEXES_KEPT)
            columns = *arrays["places"].T.tolist(), Strings(arrays, "kinds").all, Strings(arrays, "texts").all
            self.sentences, self.stems = list(map(Sentence, *columns)), Strings(arrays, "stems").all
            self.index = Ragged(*(arrays[name] for name in Ragged._fields))
        owners = [sentence.document for sentence in self.sentences]
        self.first_sentences: Integers = np.searchsorted(owners, np.arange(len(self.texts) + 1))

    def _index(self) -> None:
        self.sentences = sentences_of(self.texts, self.wordnet)
        self.stems, self.index = stems_of(list(map(self.reading, range(len(self.sentences)))), self.wordnet.lexicon)

    def _packed(self) -> NamedArrays:
        self._index()
        strings = {"kinds": (one.kind for one in self.sentences), "texts": (one.text for one in self.sentences)}
        packed = (pack_strings(name, map(mended, own)) for name, own in {**strings, "stems": self.stems}.items())
        places = np.array([sentence[:5] for sentence in self.sentences], np.int32).reshape(-1, 5)
        return {
            "places": places,
            **self.index._asdict(),
            **{key: one for arrays in packed for key, one in arrays.items()},
        }

    def reading(self, at: int, text: str | None = None, before: int | None = None) -> str:
        """A sentence, or `text` in its place, with its lead-in and the headings that one `before` it has not given."""
        sentence, leads = self.sentences[at], leads_of(self.sentences, at)
        if before is not None and sentence.leader == NO_SENTENCE:
            given = leads_of(self.sentences, before)
            leads = [lead for lead in leads if lead not in given or lead.text.endswith("?")]
        return joined(leads, text or sentence.text, sentence.leader != NO_SENTENCE)

    def position(self, at: int) -> tuple[str, int]:
        """A sentence's document, and its number there."""
        document = self.sentences[at].document
        return self.names[document], at - int(self.first_sentences[document]) + 1

    def evidence(self, at: int, chance: float) -> Evidence:
        sentence, (name, number) = self.sentences[at], self.position(at)
        page = self.texts[sentence.document].count("\f", 0, sentence.start) + 1 if ending(name) == ".pdf" else None
        under = " > ".join(lead.text for lead in leads_of(self.sentences, at))
        return Evidence(name, number, sentence.text, chance, sentence.start, sentence.end, under, page)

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
