"""The sentences of a whole document, where line ends and Markdown's marks also part them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sensewalk.text.tags import FUNCTION_WORDS, Tag
from sensewalk.text.words import check_text, sentence_spans
from sensewalk.wordnet.morphology import fold

MAX_SENTENCE_CHARACTERS = 2000
_MARK = re.compile(r"[ \t]*(?:#{1,6}[ \t]|[-*+•][ \t]|\d{1,2}[.)][ \t]|\|)")
_WRAPPED_SHARE = 0.25


def document_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence's start and end. A run with no sentence end in it is cut at a space."""
    check_text(text)
    for first, last in _blocks(text):
        for start, end in sentence_spans(text[first:last]):
            start, end = first + start, first + end
            while end - start > MAX_SENTENCE_CHARACTERS:
                limit = start + MAX_SENTENCE_CHARACTERS
                cut = text.rfind(" ", start + MAX_SENTENCE_CHARACTERS // 2, limit) + 1 or limit
                yield start, cut
                start = cut
            if any(map(str.isalnum, text[start:end])):
                yield start, end


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    lines = [line for line in re.finditer(r"[^\n]+", text) if not line[0].isspace()]
    joins = [after[0].lstrip()[0] for before, after in pairwise(lines) if after.start() == before.end() + 1]
    # Where few lines go on in lower case, each line is a unit of its own, with or without a full stop.
    is_wrapped = sum(map(str.islower, joins)) >= _WRAPPED_SHARE * len(joins)
    first = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if first is None:
            first = mark.end() if (mark := _MARK.match(text, line.start())) else line.start()
        last_word = line[0].rsplit(None, 1)[-1]
        goes_on = (
            following is not None
            and following.start() == line.end() + 1
            and not _MARK.match(following[0])
            and not line[0].lstrip().startswith("#")
            and (
                is_wrapped
                or last_word in FUNCTION_WORDS
                or last_word.endswith(",")
                or following[0].lstrip()[0].islower()
            )
        )
        if not goes_on:
            yield first, line.end()
            first = None


_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_UNINDEXED = frozenset(word for word, tags in FUNCTION_WORDS.items() if Tag.NUMBER not in tags) | {"s", "t"}


def index_words(text: str) -> list[str]:
    """Indexing needs no tagger, which would be five times slower."""
    return [word for word in _WORD.findall(fold(text)) if word not in _UNINDEXED]
