"""From raw text to sentences of tokens."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, Literal, TypeAlias, get_args

from sensewalk.core.errors import InputError
from sensewalk.core.streams import batches, checked_items
from sensewalk.text import tagged
from sensewalk.text.readings import NO_ENTRY
from sensewalk.text.tagger import Tagger, Token
from sensewalk.text.tags import Tag
from sensewalk.text.words import Run, check_text, sentence_spans, split_words
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet, WordNetSource, open_wordnet

TaggerName: TypeAlias = Literal["default", "spacy", "tagged"]
Status: TypeAlias = Literal["ok", "fallback", "unknown", "empty"]
NO_RESULT = ("unknown", "empty")

_LONGEST_ID = 120
_FALLBACK = attrgetter("fallback")


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    sentences: tuple[tuple[Token, ...], ...]

    @property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence]

    def size(self) -> int:
        return 1 + sum(map(len, self.sentences))

    def status(self, known: bool) -> Status:
        """Its status, for a job that did or did not find a word that it knows."""
        if not known:
            return "unknown" if self.text.strip() else "empty"
        return "fallback" if any(map(_FALLBACK, chain(*self.sentences))) else "ok"

    def loose_status(self) -> Status:
        """Its status for a job that, without a content word that WordNet knows, can still use names and numbers."""
        tokens = self.tokens
        if any(token.is_content and token.entry != NO_ENTRY for token in tokens):
            return self.status(known=True)
        if any(token.tag in (Tag.NAME, Tag.NUMBER) or token.entry != NO_ENTRY for token in tokens):
            return "fallback"
        return self.status(known=False)


class Reader:
    """Splits and tags text. `tagger` is "default", "spacy", or "tagged" for text written as word/TAG.

    >>> [token.lemma for token in Reader()("Two guinea pigs ran").tokens]
    ['two', 'guinea_pig', 'run']
    """

    def __init__(self, wordnet: WordNetSource = None, tagger: TaggerName = "default") -> None:
        if tagger not in get_args(TaggerName):
            raise InputError(f"tagger must be default, spacy or tagged, not {tagger!r}.")
        self.wordnet, self.name = open_wordnet(wordnet), tagger

    @property
    def tagger(self) -> Tagger:
        return _shared_tagger(self.wordnet)

    def __call__(self, text: str) -> Document:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str], *, checks_ids: bool = True) -> Iterator[Document]:
        """With `checks_ids`, a text that is just an id must be one of this wordnet's."""
        for batch in batches(texts, 256 if self.name == "spacy" else 1):
            for text in batch:
                check_text(text)
                if checks_ids and self.name != "tagged" and _is_lone_id(text):
                    ids.resolve(self.wordnet, text)
            if self.name == "spacy":
                yield from map(self.from_spacy, tagged.spacy_documents(batch))
            elif self.name == "tagged":
                yield self.from_words(batch[0], tagged.tagged_sentences(batch[0]))
            else:
                yield self.from_words(batch[0], (split_words(batch[0], *span) for span in sentence_spans(batch[0])))

    def distinct(
        self, texts: Iterable[str], known: Mapping[str, Document] | None = None
    ) -> tuple[list[Document], list[int]]:
        """Each distinct text read once, unless it is `known`, and where each of `texts` is among those."""
        numbers: dict[str, int] = {}
        places, known = [numbers.setdefault(text, len(numbers)) for text in checked_items(texts)], known or {}
        read = self.pipe(text for text in numbers if text not in known)
        return [known.get(text) or next(read) for text in numbers], places

    def from_spacy(self, document: Any) -> Document:
        return self.from_words(document.text, tagged.spacy_sentences(document))

    def from_words(self, text: str, sentences: Iterable[Run]) -> Document:
        tag = self.tagger.tag
        return Document(text, tuple([tuple(tag(run)) for run in sentences if run.words]))


def _is_lone_id(text: str) -> bool:
    """Only the forms that running text can hold count: 12345A may be a product's code."""
    if len(text) >= _LONGEST_ID or " " in text.strip():
        return False
    return [word.is_id for word in split_words(text).words] == [True] and ids.is_id(text)


def worse_status(first: Status, second: Status) -> Status:
    return max(first, second, key=get_args(Status).index)


@lru_cache(maxsize=2)
def _shared_tagger(wordnet: WordNet) -> Tagger:
    return Tagger(wordnet)
