"""The one tokeniser: from texts to a batch of words and marks, in sentences."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sensewalk.core import Array, InputError, shifted
from sensewalk.lang.language import Tag, fold, plain
from sensewalk.text.batch import AFTER_HYPHEN, TOUCHES, TokenBatch
from sensewalk.text.forms import DIGITS, HYPHENS, LOWER, MARK, UPPER, Form, Splitter
from sensewalk.text.layout import BREAK, in_sentences, without_markup
from sensewalk.text.vocabulary import Split, Vocabulary
from sensewalk.wordnet import Lexicon

MAX_TEXT_CHARACTERS = 50_000_000
CHARACTERS_AT_ONCE = 400_000
_MOST_FORMS, _MOST_CHARACTERS = 250_000, 4_000_000
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])  # The last space in Unicode is U+3000.


def text_size(text: object) -> int:
    """What a text counts for in a batch, once it is known to be one."""
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"A text has more than {MAX_TEXT_CHARACTERS:,} characters. Split it.")
    return len(text) + 30


def pair_size(pair: object) -> int:
    if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
        raise InputError(f"Each item must be a pair of strings, not {str(pair)[:60]}.")
    return sum(map(text_size, pair))  # type: ignore[call-overload]


class Tokeniser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self.language = lexicon, lexicon.language
        self.splitter, self._vocabulary = Splitter(self.language), Vocabulary(lexicon)
        self.index_keys = lru_cache(1 << 15)(self._index_keys)

    def __call__(self, texts: Sequence[str], split: Split | None = None) -> TokenBatch:
        return self.split(texts, self._cleaned(texts), split or self.splitter)

    def words(self, texts: Sequence[str], split: Split | None = None) -> TokenBatch:
        """Quicker, for a job that needs no sentences: each text counts as one."""
        return self._words(texts, self._cleaned(texts), split or self.splitter)[0]

    def split(self, texts: Sequence[str], cleaned: Sequence[str], split: Split) -> TokenBatch:
        """`cleaned` has a string as long as each text, and `split` parts what stands between its spaces."""
        batch, codes, starts = self._words(texts, cleaned, split)
        line_ends = np.concatenate([np.flatnonzero(codes == ord("\n")), np.flatnonzero(codes == ord(BREAK)).repeat(2)])
        return in_sentences(batch, np.bincount(np.searchsorted(starts, line_ends), minlength=len(starts) + 1)[:-1])

    @property
    def vocabulary(self) -> Vocabulary:
        """A full one is left to the batches that still use it, which keeps memory bounded."""
        if len(self._vocabulary.forms) > _MOST_FORMS or self._vocabulary.characters > _MOST_CHARACTERS:
            self._vocabulary = Vocabulary(self._lexicon)
        return self._vocabulary

    def _cleaned(self, texts: Sequence[str]) -> list[str]:
        return [without_markup(text, self._is_word) for text in texts]

    def index_key(self, form: Form) -> str:
        """What a search knows a form by: nothing for a mark, or for a function word other than a number."""
        closed = self.language.function_words.get(form.key)
        is_idle = form.shape == MARK or (closed and Tag.NUMBER not in closed and form.shape != UPPER)
        return "" if is_idle else fold(form.key).replace(",", "").rstrip(".")

    def _index_keys(self, text: str) -> list[str]:
        return [key for form in self.splitter.forms(text) if (key := self.index_key(form))]

    def _is_word(self, word: str) -> bool:
        return plain(word) in self.language.function_words or bool(self._lexicon.analyses(plain(word)))

    def _words(self, texts: Sequence[str], cleaned: Sequence[str], split: Split) -> tuple[TokenBatch, Array, Array]:
        """The batch, the characters of all texts end to end, and where its tokens start among those."""
        joined, vocabulary = " ".join(cleaned), self.vocabulary
        codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
        is_space = _IS_SPACE.take(codes, mode="clip")
        pieces, chunks = vocabulary.pieces(joined.split(), split)
        rows, in_chunk = pieces.spread(chunks)
        forms, shapes, *span = pieces.rows.take(rows, axis=0).T
        starts, ends = np.flatnonzero(shifted(is_space, -1, True) > is_space)[in_chunk] + span

        previous_ends, goes_on = shifted(ends, -1), in_chunk == shifted(in_chunk, -1, -1)
        after_hyphen = goes_on & (starts > previous_ends) & np.isin(codes[previous_ends], list(map(ord, HYPHENS)))
        flags = after_hyphen * AFTER_HYPHEN | (goes_on & (starts == previous_ends)) * TOUCHES
        offsets = np.append(0, np.cumsum(np.fromiter(map(len, cleaned), np.intp) + 1))
        owners = np.repeat(np.arange(len(texts)), np.diff(np.searchsorted(starts, offsets)))
        places = starts - offsets[owners], ends - offsets[owners]
        batch = TokenBatch(texts, vocabulary, forms.copy(), shapes.astype(np.int32), *places, owners, owners, flags)
        return batch, codes, starts

    def respelled(self, batch: TokenBatch) -> TokenBatch:
        """After a number "pm" is no autopsy, and "am" no verb."""
        others, closed = self.language.after_number, self.language.function_words
        forms, shapes = batch.forms.copy(), batch.shapes.copy()
        for at in np.flatnonzero(batch.has_key(others) & ~batch.starts_sentence).tolist():
            before, form = batch.form(at - 1), batch.form(at)
            if before.shape == DIGITS or Tag.NUMBER in closed.get(before.key, ()):
                forms[at], shapes[at] = batch.vocabulary.numbers([Form(form.text, others[form.key], LOWER)])[0], LOWER
        return replace(batch, forms=forms, shapes=shapes)


tokeniser_for = lru_cache(maxsize=4)(Tokeniser)
