"""An NLI cross-encoder's opinion of pairs."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from sensewalk.core import Floats, InputError, grouped
from sensewalk.encoders.pretrained import LOCK, load_pretrained
from sensewalk.entailment.analysis import Context
from sensewalk.formats.tables.records import mended
from sensewalk.text import sentence_spans, tokeniser_for
from sensewalk.wordnet import open_wordnet

DEFAULT_ENCODER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_WINDOW_TOKENS = 384
_PADDED_TO = 32  # torch keeps buffers for each new shape, and so memory would grow by gigabytes.
_PASSAGES, _STEM = 4, 4
_SURE = 8.0
_OTHER_LABELS = {
    "entails": "entailment",
    "supports": "entailment",
    "supported": "entailment",
    "refutes": "contradiction",
}


@lru_cache(maxsize=1)
def _load(name: str) -> tuple[Any, Any, dict[str, int]]:
    tokenizer, model = load_pretrained(name, "AutoModelForSequenceClassification")
    labels = {label.lower(): number for number, label in model.config.id2label.items()}
    labels |= {meaning: labels[label] for label, meaning in _OTHER_LABELS.items() if label in labels}
    if "entailment" not in labels:
        raise InputError(f"The encoder {name} is not an NLI model: its labels are {', '.join(labels)}.")
    return tokenizer, model, labels


def _windows(tokenizer: Any, text: str, hypothesis: str, limit: int) -> list[Any]:
    """The pair, encoded. A text that does not fit gives its likeliest passages instead."""
    if len(tokenizer("", hypothesis, verbose=False)["input_ids"]) > 3 * limit // 4:
        return []
    whole = tokenizer(text, hypothesis, verbose=False)
    if len(whole["input_ids"]) <= limit:
        return [whole]
    passages = _passages(text, hypothesis)
    return [tokenizer(passage, hypothesis, truncation="only_first", max_length=limit) for passage in passages]


def _passages(text: str, hypothesis: str) -> list[str]:
    """The sentences that share most with the hypothesis, each with its neighbours.

    The best of all windows would not do: on a long stretch about something else, an encoder's answer is noise.
    """
    tokeniser = tokeniser_for(open_wordnet().lexicon)
    sentences = [text[start:end] for _, start, end in sentence_spans(tokeniser([text]))[1]] or [text]
    wanted, *stems = ({key[:_STEM] for key in tokeniser.index_keys(one)} for one in (hypothesis, *sentences))
    shared = [len(wanted & own) for own in stems]
    best = sorted(range(len(sentences)), key=lambda at: -shared[at])[:_PASSAGES]
    kept = [at for at in best if at == best[0] or 2 * shared[at] > shared[best[0]]]
    return [" ".join(sentences[max(at - 1, 0) : at + 2]) for at in kept]


def log_odds(pairs: Sequence[Sequence[str]], context: Context, is_strict: bool = True) -> Floats:
    """For each pair, the log odds of entailment in its best window, and those of contradiction there.

    A hypothesis that is too long is refused or, unless it `is_strict`, gets NaN.
    """
    with LOCK:
        tokenizer, model, labels = _load(context.encoder or DEFAULT_ENCODER)
        limit = min(tokenizer.model_max_length, model.config.max_position_embeddings, _WINDOW_TOKENS)
        windows = [_windows(tokenizer, mended(text), mended(claim), limit) for text, claim in pairs]
        if is_strict and not all(windows):
            raise InputError(f"A hypothesis is too long for the encoder, which reads {limit} tokens in all. Split it.")
        logits = _logits(tokenizer, model, list(chain.from_iterable(windows)), context)
    entails = _against_the_rest(logits, labels["entailment"])
    # A model with two labels has no opinion of its own on contradiction.
    contradicts = _against_the_rest(logits, labels["contradiction"]) if "contradiction" in labels else -entails
    opinions = grouped(zip(entails.tolist(), contradicts.tolist(), strict=True), list(map(len, windows)))
    return np.array([max(own, default=(np.nan, np.nan)) for own in opinions]).reshape(-1, 2).clip(-_SURE, _SURE)


def _logits(tokenizer: Any, model: Any, windows: list[Any], context: Context) -> Floats:
    """Each window is read alone. That is hardly slower, and in bfloat16 a batch would move the result."""
    import torch

    torch.set_num_threads(context.threads or torch.get_num_threads())
    logits = np.empty((len(windows), model.config.num_labels), np.float32)
    with torch.inference_mode():
        for at, window in enumerate(windows):
            inputs = tokenizer.pad([dict(window)], pad_to_multiple_of=_PADDED_TO, return_tensors="pt")
            logits[at] = model(**inputs).logits[0].float().numpy()
    return logits


def _against_the_rest(logits: Floats, label: int) -> Floats:
    odds: Floats = logits[:, label] - np.logaddexp.reduce(np.delete(logits, label, axis=1), axis=1)
    return odds
