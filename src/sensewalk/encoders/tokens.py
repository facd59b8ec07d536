"""A pretrained encoder's vector for each word of a batch, in its context."""

import logging
import time
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sensewalk.core import Floats, Integers, Ragged, checked_threads
from sensewalk.encoders.pretrained import LOCK, load_pretrained
from sensewalk.encoders.quantised import summed
from sensewalk.formats.tables.records import mended
from sensewalk.text import TokenBatch

_WINDOW = 126  # Word pieces. A longer context gains nothing, and costs more for each piece.
_MOST_PIECES, _LONGEST_WORD = 12, 60
_PIECES_AT_ONCE = 2048
_PADDING = 8  # Few shapes, as torch keeps a plan for each.
_DEPTH = 2 / 3  # The upper layers serve the encoder's own training task, and tell senses apart no better.
_QUIET_SECONDS = 10

log = logging.getLogger(__name__)


class TokenEncoder:
    """A word's vector is the mean over its pieces, in the last two layers that are run."""

    def __init__(self, name: str, threads: int | None = None) -> None:
        self._threads = checked_threads(threads)
        self._tokenizer, self._model = load_pretrained(name, depth=_DEPTH)
        self.width: int = self._model.config.hidden_size
        self._asked, self._done, self._quiet = 0, 0, 0.0
        marks = self._tokenizer("")["input_ids"]
        self._opening, self._closing = marks[:1], marks[1:]

    def __call__(self, batch: TokenBatch, tokens: Integers) -> Iterator[tuple[Integers, Floats]]:
        """Places in `tokens` with their vectors, in no set order, a few at a time."""
        words = batch.written(np.arange(len(batch)))
        with LOCK:
            spelled = [f" {mended(word[:_LONGEST_WORD])}" for word in words.values]
            split = self._tokenizer(spelled, add_special_tokens=False)["input_ids"] if spelled else []
        unknown = [self._tokenizer.unk_token_id or 0]
        pieces = Ragged.of([ids[:_MOST_PIECES] or unknown for ids in split], 1).take(words.codes)
        places = np.full(len(batch), -1)
        places[tokens] = np.arange(len(tokens))
        by_length: dict[int, list[slice]] = {}
        for window in _windows(batch, pieces.sizes):
            if places[window].max() >= 0:
                length = int(pieces.sizes[window].sum()) + len(self._opening) + len(self._closing)
                by_length.setdefault(length + -length % _PADDING, []).append(window)
        self._asked += len(tokens)
        for length, windows in by_length.items():
            for first in range(0, len(windows), step := _PIECES_AT_ONCE // length):
                part, started = windows[first : first + step], time.monotonic()
                found = np.concatenate([places[window] for window in part])
                yield found[found >= 0], self._encoded(pieces, part, length)[found >= 0]
                self._count(int((found >= 0).sum()), time.monotonic() - started)

    def _count(self, words: int, seconds: float) -> None:
        with LOCK:
            self._done, self._quiet = self._done + words, self._quiet + seconds
            if self._quiet > _QUIET_SECONDS:
                log.info("Encoded %s of the %s words read so far", f"{self._done:,}", f"{self._asked:,}")
                self._quiet = 0

    def _encoded(self, pieces: Ragged, windows: list[slice], length: int) -> Floats:
        """A vector for each word of these windows."""
        import torch

        ids = np.full((len(windows), length), self._tokenizer.pad_token_id or 0)
        mask, is_word = np.zeros_like(ids), np.zeros(ids.shape, bool)
        sizes = [pieces.sizes[window] for window in windows]
        for row, (window, own) in enumerate(zip(windows, sizes, strict=True)):
            inner = pieces.rows[pieces.starts[window.start] :][: own.sum(), 0]
            whole = [*self._opening, *inner.tolist(), *self._closing]
            ids[row, : len(whole)], mask[row, : len(whole)] = whole, 1
            is_word[row, len(self._opening) :][: len(inner)] = True
        with LOCK, torch.inference_mode():
            torch.set_num_threads(self._threads)
            given, seen, kept = map(torch.from_numpy, (ids, mask, is_word))
            *_, lower, upper = self._model(
                input_ids=given, attention_mask=seen, output_hidden_states=True
            ).hidden_states
            states = (lower[kept].float() + upper[kept].float()).numpy()
        counts = np.concatenate(sizes)
        vectors: Floats = summed(states, counts) / (2 * counts[:, None]).astype(np.float32)
        return vectors


def _windows(batch: TokenBatch, sizes: Integers) -> Iterator[slice]:
    """Runs of one text's sentences, as many as fit. A sentence that does not fit is cut."""
    ends, start = np.append(0, np.cumsum(sizes)), 0
    for first, last in pairwise([*np.flatnonzero(batch.starts_sentence).tolist(), len(batch)]):
        if first > start and (batch.owners[first] != batch.owners[start] or ends[last] - ends[start] > _WINDOW):
            yield slice(start, first)
            start = first
        while ends[last] - ends[start] > _WINDOW:
            stop = int(np.searchsorted(ends, ends[start] + _WINDOW, side="right")) - 1
            yield slice(start, stop)
            start = stop
    if start < len(batch):
        yield slice(start, len(batch))
