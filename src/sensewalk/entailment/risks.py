"""The judge. A small network gives each word of the hypothesis a risk: minus the log of the chance that it holds.

A claim is as good as all its words, so its risk is their sum. One wrong word sinks a long claim, and the reason can
name it. A difference counts by its surroundings: in a copied stretch it is deliberate, and elsewhere it may be chance.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

import numpy as np

from sensewalk.core import Floats, NamedArrays
from sensewalk.encoders.layers import layer
from sensewalk.entailment.alignment import Alignment
from sensewalk.entailment.findings import Cause, Finding
from sensewalk.entailment.lexical import Link
from sensewalk.entailment.rivals import Slot
from sensewalk.entailment.statement import Item, Kind, Statement
from sensewalk.lang.en.claims import SPEAKERS, STANCES
from sensewalk.lang.language import Tag

LEAST_RISK = 1e-3
_LINKS = (Link.SAME, Link.GENERAL, Link.SPECIFIC, Link.SIBLING, Link.OPPOSITE, None)
_FLAGS = (
    *(cause.value for cause in Cause),
    *(f"{stance} dropped" for stance in (*STANCES, "question", "conditional") if stance),
)
_SIDE = "there anchored in-order jump other-sentence same-token stitched"
TRAITS = (
    *"constant word name number function noun verb adjective adverb rarity speaker pronoun multiword negated".split(),
    *"hedged asked lost-words strength same general specific sibling opposite unlinked parts".split(),
    *"agreeing opposing rival exact-rival marker-same marker-other voice-other sentence-share".split(),
    *(f"{side} {name}" for side in ("left", "right") for name in _SIDE.split()),
    *"covered length in-sequence sentences text-used".split(),
    *"nearest-cosine rival-cosine".split(),
    *_FLAGS,
)
_COLUMN = {name: at for at, name in enumerate(TRAITS)}
_PRONOUNS = (Tag.SUBJECT, Tag.PRONOUN, Tag.POSSESSIVE)
_JOINTS = (Tag.COMMA, Tag.BOUNDARY, Tag.CONJUNCTION, Tag.SUBORDINATOR)
_SAME = _SIDE.split().index("same-token")
_Sides = tuple[tuple[float, ...], tuple[float, ...]]


class Judge(NamedTuple):
    """`head` has the slope and the intercept from the log of a claim's risk to its log odds."""

    first: Floats
    second: Floats
    head: Floats

    @classmethod
    def of(cls, fitted: NamedArrays) -> Judge:
        return cls(*(fitted[f"judge {name}"] for name in cls._fields))

    @property
    def fitted(self) -> NamedArrays:
        return {f"judge {name}": array for name, array in self._asdict().items()}

    @property
    def is_whole(self) -> bool:
        """The kernel that applies it trusts these shapes."""
        units = len(self.second) - 1
        return not units % 32 and [array.shape for array in self] == [(len(TRAITS), units), (units + 1,), (2,)]

    def risks(self, traits: list[Floats]) -> list[Floats]:
        """For each pair, each item's."""
        rows = np.concatenate([np.zeros((0, len(TRAITS)), np.float32), *traits])
        odds = (layer(rows, self.first, 0) * self.second[:-1]).sum(axis=1, dtype=float) + self.second[-1]
        return np.split(np.logaddexp(0, odds) * rows[:, 0], np.cumsum([len(own) for own in traits])[:-1])[: len(traits)]

    def log_odds(self, risks: Floats) -> float:
        return float(self.head[0] * log(risks.sum() + LEAST_RISK) + self.head[1])


def traits(alignment: Alignment, slots: list[Slot], findings: list[Finding], vectors: tuple[Floats, Floats]) -> Floats:
    """A row for each item of the hypothesis. `vectors` has those of the text's items, and of the hypothesis's.

    A word that is copied with the tokens on both sides, and against which nothing was found, has no traits and no risk.
    So a quotation is supported however long it is.
    """
    claimed, stated = alignment.hypothesis.items, alignment.text.items
    rows, doubted = np.zeros((len(claimed), len(TRAITS)), np.float32), {finding.item for finding in findings}
    sides = _sides(alignment)
    is_copied = (
        link is Link.SAME and left[_SAME] and right[_SAME]
        for link, (left, right) in zip(alignment.links, sides, strict=True)
    )
    places = [at for at, copied in enumerate(is_copied) if not copied or claimed[at] in doubted]
    if not places:
        return rows
    first = _COLUMN["nearest-cosine"]
    rows[places, :first] = list(_rows(alignment, slots, sides, places))
    if stated:
        theirs, ours = vectors
        cosines = ours[places] @ theirs.T
        for at, nearest, own in zip(places, cosines.max(axis=1).tolist(), cosines, strict=True):
            # One number's vector is much like another's, and an alias's may be like nothing.
            link, rival = alignment.links[at], slots[at].rival
            rows[at, first] = 1 if link in (Link.SAME, Link.ALIAS) else 0 if claimed[at].value else nearest
            rows[at, first + 1] = own[stated.index(rival)] if rival and not rival.value else 0
    for cause, _, item, _, stance in findings:
        rows[claimed.index(item), _COLUMN[f"{stance} dropped" if stance else cause.value]] = 1
    return rows


def _rows(
    alignment: Alignment, slots: list[Slot], sides: list[_Sides], places: list[int]
) -> Iterator[tuple[float, ...]]:
    claimed, stated, anchors = alignment.hypothesis.items, alignment.text.items, alignment.anchors
    sentences = Counter(stated[place].sentence for place in anchors.values())
    lemmas = {word for token in alignment.text.document.tokens for word in token.lemma.split("_")}
    content = [item.weight for item in claimed if item.kind is not Kind.FUNCTION]
    covered = sum(claimed[at].weight for at in anchors) / (sum(content) or 1)
    in_sequence = sum(left[2] + right[2] for left, right in sides) / max(2 * len(content) - 2, 1)
    whole = (
        covered,
        log1p(len(content)) / 3,
        in_sequence,
        log1p(len(sentences)),
        len(alignment.used) / (len(stated) + 1),
    )
    for at in places:
        item, place, link, slot = claimed[at], alignment.places[at], alignment.links[at], slots[at]
        kind, pos, partner = item.kind, item.token.pos, None if place is None else stated[place]
        tokens, stances = alignment.hypothesis.document.sentences[item.sentence], [one.stance for one in item.hedges]
        since = claimed[at - 1].position + 1 if at and claimed[at - 1].sentence == item.sentence else 0
        between = tokens[since : item.value.first if item.value else item.position if at + 1 < len(claimed) else None]
        lost = [
            one
            for one in between
            if Tag.DETERMINER <= one.tag <= Tag.MODAL and one.tag != Tag.OF and one.lemma not in lemmas
        ]
        yield (
            *(1, kind is Kind.WORD, kind is Kind.NAME, kind is Kind.NUMBER, kind is Kind.FUNCTION),
            *(pos == "n", pos == "v", pos == "a", pos == "r", item.weight),
            any(one.lemma in SPEAKERS for one in (item.token, *lost)),
            *(item.token.tag in _PRONOUNS, bool(item.parts), item.negated, bool(stances), "question" in stances),
            *(log1p(len(lost)), link.strength if link else 0, *(link is one for one in _LINKS)),
            sum(not lemmas.isdisjoint(part.lemmas) for part in item.parts) / (len(item.parts) or 1),
            *(slot.agreeing / 2, slot.opposing / 2, slot.rival is not None, slot.is_exact),
            *(_with_partner(item, partner, sentences[partner.sentence] / (len(anchors) or 1)) if partner else (0,) * 4),
            *sides[at][0],
            *sides[at][1],
            *whole,
        )


def _with_partner(item: Item, partner: Item, share: float) -> tuple[float, ...]:
    is_same = item.marker == partner.marker
    return bool(item.marker) and is_same, not is_same, item.passive != partner.passive, share


def _sides(alignment: Alignment) -> list[_Sides]:
    content = [at for at, item in enumerate(alignment.hypothesis.items) if item.kind is not Kind.FUNCTION]
    before, after = dict(pairwise(reversed(content))), dict(pairwise(content))
    places = range(len(alignment.places))
    return [(_side(alignment, at, before.get(at), -1), _side(alignment, at, after.get(at), 1)) for at in places]


def _side(alignment: Alignment, at: int, other: int | None, step: int) -> tuple[float, ...]:
    """How the text joins a word to its neighbour on one side."""
    (claimed, stated), place = (alignment.hypothesis.items, alignment.text.items), alignment.places[at]
    ours = _beside(alignment.hypothesis, claimed[at], step)
    is_same = place is not None and ours == _beside(alignment.text, stated[place], step)
    if other is None or place is None or (far := alignment.anchors.get(other)) is None:
        return other is not None, other in alignment.anchors, 0, 0, 0, is_same, 0
    is_apart, jump = stated[far].sentence != stated[place].sentence, (far - place) * step
    is_parted = is_apart or _has_joint(alignment.text, stated[place], stated[far])
    is_stitched = is_parted and not _has_joint(alignment.hypothesis, claimed[at], claimed[other])
    if is_apart:
        return 1, 1, 0, 0, 1, 0, is_stitched
    return (
        1,
        1,
        0 < jump <= abs(other - at) + 1,
        log1p(abs(jump)) / 2,
        0,
        is_same and jump == abs(other - at),
        is_stitched,
    )


def _has_joint(statement: Statement, item: Item, other: Item) -> bool:
    first, last = sorted((item.position, other.position))
    return any(token.tag in _JOINTS for token in statement.document.sentences[item.sentence][first:last])


def _beside(statement: Statement, item: Item, step: int) -> str:
    first, last = (item.value.first, item.value.last) if item.value else (item.position, item.position + 1)
    tokens, position = statement.document.sentences[item.sentence], first - 1 if step < 0 else last
    return tokens[position].lemma if 0 <= position < len(tokens) else "."
