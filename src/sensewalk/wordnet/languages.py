"""A wordnet with another language's words: the same synsets, relations and glosses, and a lexicon of its own."""

import logging
from collections.abc import Sequence
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any

from sensewalk.core import InputError, NamedArrays, cached, digest
from sensewalk.formats.text import FilePath
from sensewalk.lang.language import PLAIN_TAGS, Tag
from sensewalk.lang.others import loose, other_language
from sensewalk.wordnet.database import WORDNET_LAYERS, WordNet, open_wordnet
from sensewalk.wordnet.lexicon import Lexicon
from sensewalk.wordnet.strings import SortedStrings, Strings
from sensewalk.wordnet.word_lists import Located, located, read_word_list

type LanguageSource = FilePath | Sequence[FilePath] | None
ENGLISH_NAMES = ("en", "eng", "english")
_RAREST_FORM = 25  # In tenths of the Zipf scale.

log = logging.getLogger(__name__)


class SeveralLanguagesError(InputError):
    """Lexicons of more than one language were given to be merged."""


class TableMorphology:
    """The lemmatiser's table knows no parts of speech, so a form may be any of its lemma's."""

    def __init__(self, arrays: NamedArrays) -> None:
        self._forms, self._bases = SortedStrings(arrays, "forms"), Strings(arrays, "bases")
        self._zipfs = arrays["form_zipfs"]

    def lemmas(self, form: str) -> list[str]:
        number = self._forms.number(key := loose(form))
        return [key] * (key != form) + ([] if number is None else self._bases[number].split())

    def bases(self, form: str) -> list[tuple[str, int]]:
        return [(lemma, pos) for lemma in self.lemmas(form) for pos in range(len(PLAIN_TAGS))]

    def tags(self, form: str, lemma: str, pos: int) -> tuple[Tag, ...]:
        return (PLAIN_TAGS[pos],)

    def guesses(self, form: str) -> tuple[Tag, ...]:
        return PLAIN_TAGS

    @cached_property
    def _written(self) -> dict[str, list[str]]:
        forms: dict[str, list[str]] = {}
        for at in (self._zipfs >= _RAREST_FORM).nonzero()[0].tolist():
            for lemma in self._bases[at].split():
                forms.setdefault(lemma, []).append(self._forms[at])
        return forms

    def inflections(self, lemma: str, pos: int) -> list[str]:
        """Those that people write."""
        return [lemma, *self._written.get(lemma, ())]


class InLanguage(WordNet):
    """`zipfs` has each lemma's frequency. `capitalises` says that every noun has a capital, as in German."""

    def __init__(self, english: WordNet, sources: tuple[Located, ...]) -> None:
        vars(self).update({name: value for name, value in vars(english).items() if name != "has_words"})
        self._english, self._sources = english, sources
        self.digest = digest([english.digest.encode(), *sorted(one.digest.encode() for one in sources)])
        arrays = cached("language", self.digest, WORDNET_LAYERS, self._compile, "Compiling the lexicon")
        title, code = Strings(arrays, "about").all
        self.title, self._words, self.zipfs = f"{english.title} in {title}", Strings(arrays, "words"), arrays["zipfs"]
        self.capitalises, compounds, has_lemmatiser = arrays["traits"].tolist()
        morphology, lemmas = TableMorphology(arrays), SortedStrings(arrays, "lemmas")

        @lru_cache(maxsize=1 << 16)
        def is_word(key: str) -> bool:
            return any(lemmas.number(one) is not None for one in (key, *morphology.lemmas(key)))

        language = other_language(code, morphology, is_word, Strings(arrays, "frequent").all, compounds)
        self.lexicon = Lexicon(arrays, language, self.digest)
        if not has_lemmatiser:
            log.warning("There is no lemmatiser for %r, so a word is found only in the form that is listed.", code)

    @property
    def english(self) -> Any:
        return self._english

    def _compile(self) -> NamedArrays:
        from sensewalk.wordnet.language_compiler import compile_language
        from sensewalk.wordnet.mapping import VersionMap

        bundled = open_wordnet()
        titles, codes, lists = zip(*(read_word_list(where, bundled) for where in self._sources), strict=True)
        if len(set(codes)) > 1:
            raise SeveralLanguagesError(f"Only one language's lexicons merge, but these are of {' and '.join(codes)}.")
        if self._english is not bundled:
            carry = lru_cache(None)(VersionMap(self._english, bundled))
            carried = (((carry(bundled.ids[synset]), word) for synset, word in words) for words in lists)
            lists = tuple([one for one in words if one[0] is not None] for words in carried)
        return compile_language(f"{codes[0]} ({', '.join(sorted(set(titles)))})", codes[0], lists, self._english)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self._english, self._sources)


@lru_cache(maxsize=4)
def _shared(english: WordNet, sources: tuple[Located, ...]) -> InLanguage:
    return InLanguage(english, sources)


def names_in(language: LanguageSource) -> list[FilePath]:
    return [language] if isinstance(language, str | PathLike) else list(language or ())


def is_english(name: FilePath) -> bool:
    return str(name).lower() in ENGLISH_NAMES


def in_language(wordnet: WordNet, language: LanguageSource) -> WordNet:
    """With the words of these lexicons, merged. Without any, the wordnet as it is."""
    if not (names := names_in(language)) or all(map(is_english, names)):
        return wordnet.english if names else wordnet
    if any(map(is_english, names)):
        raise SeveralLanguagesError("English does not merge with another language's lexicon.")
    return _shared(wordnet.english, tuple(dict.fromkeys(one for name in names for one in located(name))))
