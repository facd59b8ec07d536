"""An NLI cross-encoder's opinion, as a feature group."""

from typing import Any, cast

import numpy as np

from sensewalk.core import Floats, InputError, batches
from sensewalk.encoders.pretrained import LOCK, load_pretrained
from sensewalk.entailment.analysis import Analysis
from sensewalk.formats.tables.records import mended
from sensewalk.text import sentence_spans, tokeniser_for
from sensewalk.wordnet import open_wordnet

DEFAULT_ENCODER = "cross-encoder/nli-MiniLM2-L6-H768"
_WINDOW_TOKENS = 384
_TOKENS_AT_ONCE = 2048
_PASSAGES, _STEM = 4, 4
_SURE = 8.0


def _load(name: str) -> tuple[Any, Any, dict[str, int]]:
    tokenizer, model = load_pretrained(name, "AutoModelForSequenceClassification")
    labels = {label.lower(): number for number, label in model.config.id2label.items()}
    if "entailment" not in labels:
        raise InputError(f"The encoder {name} is not an NLI model: its labels are {', '.join(labels)}.")
    return tokenizer, model, labels


def _windows(tokenizer: Any, text: str, hypothesis: str, limit: int) -> list[Any]:
    """The pair, encoded. A text that does not fit gives its likeliest passages instead."""
    if len(tokenizer("", hypothesis, verbose=False)["input_ids"]) > 3 * limit // 4:
        raise InputError(f"A hypothesis is too long for the encoder, which reads {limit} tokens in all. Split it.")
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


def log_odds(analysis: Analysis) -> Floats:
    """For each pair, the log odds of entailment in its best window, and those of contradiction there."""
    with LOCK:
        tokenizer, model, labels = _load(analysis.context.encoder or DEFAULT_ENCODER)
        import torch

        limit = min(tokenizer.model_max_length, model.config.max_position_embeddings, _WINDOW_TOKENS)
        encoded = (_windows(tokenizer, mended(text), mended(claim), limit) for text, claim in analysis.pairs)
        windows = [(at, window) for at, own in enumerate(encoded) for window in own]
        windows.sort(key=lambda window: len(window[1]["input_ids"]))
        odds = np.full((len(analysis.pairs), 2), -np.inf)
        if threads := analysis.context.threads:
            torch.set_num_threads(threads)
        for batch in batches(windows, _TOKENS_AT_ONCE, lambda window: len(window[1]["input_ids"])):
            with torch.inference_mode():
                inputs = tokenizer.pad([dict(window) for _, window in batch], return_tensors="pt")
                logits = model(**inputs).logits.numpy()
            # A model with two labels has no opinion of its own on contradiction.
            entails = _against_the_rest(logits, labels["entailment"])
            denies = _against_the_rest(logits, labels["contradiction"]) if "contradiction" in labels else -entails
            for (at, _), both in zip(batch, zip(entails, denies, strict=True), strict=True):
                odds[at] = max(tuple(odds[at]), both)
    return cast(Floats, np.clip(odds, -_SURE, _SURE))


def _against_the_rest(logits: Floats, label: int) -> Floats:
    return cast(Floats, logits[:, label] - np.logaddexp.reduce(np.delete(logits, label, axis=1), axis=1))
