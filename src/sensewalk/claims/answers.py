"""Parting an answer into claims, and setting aside what only dresses them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sensewalk.claims.sentences import (
    NO_SENTENCE,
    Sentence,
    joined,
    leads_of,
    opening_pronoun,
    sentences_of,
    with_subject,
)
from sensewalk.core import Floats
from sensewalk.encoders.quantised import of_unit_length, summed
from sensewalk.encoders.words import word_vectors
from sensewalk.entailment.learners import apply_linear
from sensewalk.entailment.stances import LEAD_IN
from sensewalk.lang.en.claims import CITATION, DRESS
from sensewalk.text import Reader

ASIDES = Path(__file__).with_name("asides.npy")
_CITATION, _DRESS = (re.compile(pattern, re.IGNORECASE | re.VERBOSE) for pattern in (CITATION, DRESS))
_WORDS = re.compile(r"[^\W_]+")
_OPENING = 3  # Words.


class Claim(NamedTuple):
    """`text` stands alone. `number` counts all the sentences of its source, and `cited` has its citation marks."""

    text: str
    start: int
    end: int
    number: int
    written: str
    cited: tuple[int, ...]

    @property
    def shown(self) -> str:
        return self.text.replace(f" {LEAD_IN}", ":")


def aside_traits(texts: Sequence[str]) -> Floats:
    """The directions of a sentence's words and of its opening, each word weighing the same; its digits and capitals."""
    words = [_WORDS.findall(text)[:60] or ["."] for text in texts]
    parts = []
    for most in (None, _OPENING):
        sizes = np.array([len(own[:most]) for own in words], np.intp)
        parts.append(
            of_unit_length(summed(of_unit_length(word_vectors(one for own in words for one in own[:most])), sizes))
        )
    marks = [
        (
            any(one[0].isdigit() for one in own),
            any(one.istitle() and one != "I" for one in own[1:]),
            "!" in text,
            np.log(len(own)) / 2,
        )
        for own, text in zip(words, texts, strict=True)
    ]
    return np.hstack([*parts, np.array(marks).reshape(-1, 4) / 2])


@cache
def _aside_weights() -> Floats:
    return np.asarray(np.load(ASIDES))


def undressed(text: str) -> str:
    return re.sub(r" (?=[.,;!?](?!\w))", "", " ".join(_DRESS.sub("", _CITATION.sub("", text)).split()))


def claims_in(texts: Sequence[str], are_answers: Sequence[bool], reader: Reader) -> list[list[Claim]]:
    """Each sentence is a claim, but for an answer's greetings, offers, refusals, headings and questions."""
    # A mark after the full stop would be taken for the start of the next sentence, or for a link.
    blanked = [_CITATION.sub(lambda mark: " " * len(mark[0]), text) for text in texts]
    sentences = [one._replace(text=undressed(one.text)) for one in sentences_of(blanked, reader.wordnet)]
    is_aside = np.array([are_answers[one.document] for one in sentences], bool)
    if is_aside.any():
        is_aside &= apply_linear(_aside_weights(), aside_traits([one.text for one in sentences])) > 0
    leaders = {sentence.leader for sentence in sentences}
    found: list[list[Claim]] = [[] for _ in texts]
    number, before = 0, ""
    for at, (sentence, cited) in enumerate(zip(sentences, _citations(texts, sentences), strict=True)):
        is_first = not at or sentences[at - 1].document != sentence.document
        number, before, text = 1 if is_first else number + 1, "" if is_first else before, sentence.text
        if are_answers[sentence.document]:
            is_label = (
                sentence.kind in ("heading", "code")
                or text.endswith((":", "?"))
                or (at in leaders and text[-1:] != ".")
            )
            if is_label or (is_aside[at] and sentence.kind != "cell"):
                continue
        if not _WORDS.search(text) or (at in leaders and text.endswith(":")):
            continue
        if before and opening_pronoun(text):
            text = with_subject(text, next(reader.pipe([before])), reader.wordnet)
        before = text
        if sentence.leader != NO_SENTENCE and not is_aside[sentence.leader]:
            leads = [one for one in leads_of(sentences, at) if one.kind != "heading" and not one.text.endswith("?")]
            text = joined(leads, text, True)
        found[sentence.document].append(Claim(text, sentence.start, sentence.end, number, sentence.text, cited))
    return found


def _citations(texts: Sequence[str], sentences: list[Sentence]) -> Iterator[tuple[int, ...]]:
    """The numbers in each sentence's marks, and in those between it and the next."""
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        end = following.start if following and following.document == sentence.document else None
        marks = _CITATION.finditer(texts[sentence.document][sentence.start : end])
        spans = (span for mark in marks for span in re.findall(r"(\d{1,3})(?:[-–](\d{1,3}))?", mark[0]))
        yield tuple(dict.fromkeys(one for first, last in spans for one in range(int(first), int(last or first) + 1)))
