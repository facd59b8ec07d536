"""Objects for one text and for one token of a batch. They are made only for code that asks for them."""

from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sensewalk.lang.language import LAST_CONTENT_TAG, POS_LETTERS, POS_OF_TAG, Tag
from sensewalk.text.batch import FALLBACK, NEGATED, NEGATOR, NOT_PINNED, Status, TokenBatch
from sensewalk.wordnet import NO_ENTRY, pos_of

_TAGS = np.array(list(Tag), object)


class Token(NamedTuple):
    """A word or multiword. `entry` is -1 for most function words, and for words and names that WordNet lacks."""

    text: str
    start: int
    end: int
    lemma: str
    tag: Tag
    entry: int
    negated: bool = False
    pinned: int = NOT_PINNED  # The synset, where the text gives it.
    fallback: bool = False  # WordNet lacks the word with the part of speech that was given.
    negator: bool = False

    @property
    def pos(self) -> str | None:
        """WordNet's letter for a content word's part of speech."""
        pos = pos_of(self.entry) if self.entry != NO_ENTRY else POS_OF_TAG.get(self.tag)
        return None if pos is None else POS_LETTERS[pos]

    @property
    def is_content(self) -> bool:
        """Whether it is a noun, adjective, adverb or verb, other than "be", "have" and "do"."""
        return self.tag <= LAST_CONTENT_TAG

    @property
    def is_name(self) -> bool:
        """Whether it is a name or part of one, with or without a sense."""
        return self.tag == Tag.NAME


class _Tokens:
    """What a batch's documents share."""

    def __init__(self, batch: TokenBatch) -> None:
        self.batch = batch

    @cached_property
    def sentences(self) -> list[list[tuple[Token, ...]]]:
        batch, new = self.batch, tuple.__new__  # Three times as fast as calling the class.
        every, more = np.arange(len(batch)), (batch.has(NEGATED), batch.pins, batch.has(FALLBACK), batch.has(NEGATOR))
        columns = batch.written(every), batch.starts.tolist(), batch.ends.tolist(), batch.lemma_words(every)
        rows = zip(*columns, *(array.tolist() for array in (_TAGS[batch.tags], batch.entries, *more)), strict=True)
        tokens, firsts = [new(Token, row) for row in rows], np.flatnonzero(batch.starts_sentence)
        found: list[list[tuple[Token, ...]]] = [[] for _ in batch.texts]
        for owner, span in zip(batch.owners[firsts].tolist(), pairwise([*firsts.tolist(), len(batch)]), strict=True):
            found[owner].append(tuple(tokens[slice(*span)]))
        return found


class Document:
    """One `text`, as it was read."""

    def __init__(self, tokens: _Tokens, number: int) -> None:
        self._tokens, self._number, self.text = tokens, number, tokens.batch.texts[number]

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Document) and (self.text, self.sentences) == (other.text, other.sentences)

    def __hash__(self) -> int:
        return hash(self.text)

    def __getstate__(self) -> dict[str, Any]:
        return {"text": self.text, "sentences": self.sentences, "status": self.status}

    def __repr__(self) -> str:
        return f"Document({self.text[:60]!r})"

    @cached_property
    def sentences(self) -> tuple[tuple[Token, ...], ...]:
        """Each sentence's tokens."""
        return tuple(self._tokens.sentences[self._number])

    @property
    def tokens(self) -> list[Token]:
        """All its words and marks, in order."""
        return [token for sentence in self.sentences for token in sentence]

    @cached_property
    def status(self) -> Status:
        """`fallback` if a given tag was wrong, or if it has only names and numbers."""
        return self._tokens.batch.loose_statuses[self._number]


def documents_of(batch: TokenBatch) -> list[Document]:
    tokens = _Tokens(batch)
    return [Document(tokens, number) for number in range(len(batch.texts))]
