"""Splitting words as people type them in posts: emoticons, hashtags and stretched words."""

import re
from functools import lru_cache
from itertools import accumulate, product

from sensewalk.encoders.words import word_list
from sensewalk.formats.lexicons.ratings import vader_ratings
from sensewalk.text.forms import INITIAL, LOWER, MARK, Form, Piece
from sensewalk.text.tokeniser import Tokeniser

_STRETCH = re.compile(r"([a-z])\1{2,}")
_EMOTICON = re.compile(r"(?<![\d:])(?:[:;=]['’]?-?(?:\)+|\(+|[DPp](?!\w))|<3+(?!\d))(?![^\W_])")
_REPEATED_MARK = re.compile(r"([()3])\1+$")
_MOST_STRETCHES, _LONGEST_TAG = 3, 40
_ALL_WORDS = 9  # The Zipf frequency of a word that was all that anyone wrote.


class InformalSplitter:
    def __init__(self, tokeniser: Tokeniser) -> None:
        self._split, self._is_english = tokeniser.splitter, tokeniser.language.code == "en"

    def __call__(self, chunk: str) -> list[Piece]:
        if chunk.isalpha() or (len(chunk) > 3 and chunk[:-1].isalpha()):  # Most are a word, alone or with one mark.
            return self._words(chunk, 0) if _STRETCH.search(chunk.lower()) else self._split(chunk)
        if len(chunk) > 1 and chunk in vader_ratings() and not re.search(r"[^\W_]{2}|^\d+$|^[(\[]?\w[).\]]$", chunk):
            return [(Form(chunk, chunk, MARK), 0, len(chunk))]
        pieces, start = [], 0
        for face in _EMOTICON.finditer(chunk):
            pieces += self._words(chunk[start : face.start()], start)
            pieces.append((Form(face[0], _REPEATED_MARK.sub(r"\1", face[0]).replace("’", "'"), MARK), *face.span()))
            start = face.end()
        return pieces + self._words(chunk[start:], start)

    def _words(self, chunk: str, offset: int) -> list[Piece]:
        pieces: list[Piece] = []
        for form, start, end in self._split(chunk) if chunk else ():
            if form.shape <= INITIAL and chunk[start - 1 : start] == "#" and len(form.key) == end - start:
                words = _segmented(form.key) if self._is_english else [form.key]
                cuts = zip(words, accumulate(map(len, words), initial=start), strict=False)
                parts = ((one, at + first, at + last) for word, at in cuts for one, first, last in self._split(word))
                pieces += [
                    (one._replace(text=chunk[first:last]), offset + first, offset + last) for one, first, last in parts
                ]
            else:
                key = _unstretched(form.key) if form.shape <= INITIAL and _STRETCH.search(form.key) else form.key
                pieces.append((form if key == form.key else Form(form.text, key, LOWER), offset + start, offset + end))
        return pieces


def _unstretched(word: str) -> str:
    """The commonest word with one or two of each repeated letter, unless it is itself as common, as "www" is."""
    parts = _STRETCH.split(word, _MOST_STRETCHES)
    choices = ([part, 2 * part] if at % 2 else [part] for at, part in enumerate(parts))
    return max([word, *map("".join, product(*choices))], key=word_list().frequency)


def _segmented(tag: str) -> list[str]:
    """The likeliest words that spell a hashtag."""
    best: list[tuple[float, list[str]] | None] = [(0.0, [])]
    for end in range(1, len(tag) + 1 if len(tag) <= _LONGEST_TAG else 0):
        ways = ((before, tag[start:end], word_list().frequency(tag[start:end])) for start, before in enumerate(best))
        found = (
            (one[0] + zipf - _ALL_WORDS, [*one[1], word])
            for one, word, zipf in ways
            if one and zipf and (len(word) > 1 or word in "ai")
        )
        best.append(max(found, default=None))
    return best[-1][1] if len(best) > 1 and best[-1] else [tag]


informal_splitter = lru_cache(maxsize=2)(InformalSplitter)
