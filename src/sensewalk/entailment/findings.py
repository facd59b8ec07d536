"""What in an alignment speaks against entailment, and how to say it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from sensewalk.entailment.alignment import Alignment
from sensewalk.entailment.lexical import Link
from sensewalk.entailment.statement import OPPOSED_FUNCTION_WORDS, Item, Kind, Statement
from sensewalk.text.tags import POS_OF_TAG, Tag
from sensewalk.wordnet.notation import VERB

_NEAR = 3  # Items.
_SYMMETRIC = frozenset(
    [
        "marry",
        "wed",
        "meet",
        "resemble",
        "equal",
        "border",
        "join",
        "match",
        "divorce",
        "date",
        "say",
        "tell",
        "include",
    ]
)
_SHOWN_CHARACTERS = 60


class Cause(Enum):
    """The first five are conflicts; the rest are doubts."""

    NUMBER = "number"
    NAME = "name"
    NEGATION = "negation"
    ANTONYM = "antonym"
    SWAP = "swap"
    SUBSTITUTE = "substitute"
    SCOPE = "scope"
    HEDGE = "hedge"

    @property
    def is_conflict(self) -> bool:
        return self not in (Cause.SUBSTITUTE, Cause.SCOPE, Cause.HEDGE)


class Finding(NamedTuple):
    cause: Cause
    reason: str
    item: Item | None = None  # Of the hypothesis.


def findings(alignment: Alignment) -> list[Finding]:
    """Conflicts first."""
    found = [*_replacements(alignment), *_polarity(alignment), *_swaps(alignment), *_hedges(alignment)]
    return sorted(
        {finding[:2]: finding for finding in found}.values(), key=lambda finding: not finding.cause.is_conflict
    )


def _against(claimed: Item, stated: Item) -> str:
    bounds = {1: "more than ", -1: "less than ", 0: ""}
    return " against ".join(bounds[item.bound] + item.text[:_SHOWN_CHARACTERS] for item in (claimed, stated))


def _replacements(alignment: Alignment) -> Iterator[Finding]:
    """Items of the hypothesis that stand where the text has something else."""
    anchors, stated = alignment.anchors, alignment.text.items
    order = list(anchors)
    used = Counter(anchors.values())
    for at, item in enumerate(alignment.hypothesis.items):
        if item.kind == Kind.FUNCTION:
            continue
        index = bisect_left(order, at)
        # Where the text should have it, judging from the covered item on each side.
        slots = [(anchors[order[index - 1]], 1, at - order[index - 1])] if index else []
        if later := order[index + (at in anchors) :][:1]:
            slots.append((anchors[later[0]], -1, later[0] - at))
        rivals = [
            place
            for start, step, gap in slots
            for place in range(start + step, start + step * (min(gap, _NEAR) + 2), step)
            if 0 <= place < len(stated) and stated[place].sentence == stated[start].sentence
        ]
        if at in anchors:
            # It is in the text, but is it in this role? "Ann sold it. Bob left." does not say that Bob sold it.
            exact = [start + step * gap for start, step, gap in slots]
            if anchors[at] in rivals and (anchors[at] in exact or item.kind != Kind.NUMBER):
                continue
            rivals = [place for place in rivals if place in exact and (place not in used or item.kind == Kind.NUMBER)]
            is_shared = used[anchors[at]] > 1
            is_precise = item.kind == Kind.NUMBER or item.may_be_name
            if not is_precise or (
                len(rivals) < len(slots) and not is_shared
            ):  # One sentence may order its words otherwise.
                rivals = [place for place in rivals if stated[place].sentence != stated[anchors[at]].sentence]
        else:
            rivals = [place for place in rivals if place not in used]
            if item.quantity:
                rivals += [place for place, one in enumerate(stated) if place not in used and _same_unit(item, one)]
            elif not anchors:
                rivals = list(range(len(stated)))
        for rival in (stated[place] for place in rivals):
            if cause := _cause(item, rival, at in anchors):
                yield Finding(cause, _against(item, rival), item)
                break


def _same_unit(claimed: Item, stated: Item) -> bool:
    return bool(claimed.quantity and stated.quantity and claimed.quantity.unit == stated.quantity.unit != "")


def _cause(item: Item, rival: Item, is_covered: bool) -> Cause | None:
    if item.quantity or rival.quantity:
        return (
            Cause.NUMBER
            if item.quantity
            and rival.quantity
            and (item.form, item.bound, item.text) != (rival.form, rival.bound, rival.text)
            else None
        )
    if item.may_be_name and rival.may_be_name and Kind.NAME in (item.kind, rival.kind):
        return Cause.NAME if item.form != rival.form else None
    if item.token.pos != rival.token.pos or (is_covered and item.may_be_name):  # "The company" may stand for "Acme".
        return None
    return Cause.SCOPE if is_covered else Cause.SUBSTITUTE


def _polarity(alignment: Alignment) -> Iterator[Finding]:
    explained = False
    for at, (claimed, place, link) in enumerate(
        zip(alignment.hypothesis.items, alignment.places, alignment.links, strict=True)
    ):
        if place is None or link is None:
            continue
        stated = alignment.text.items[place]
        differs = claimed.token.negated != stated.token.negated
        if link is Link.OPPOSITE:
            explained = explained or differs
            between = [alignment.anchors.get(at + step) == place + step for step in (-1, 1)]
            near = [abs(alignment.anchors.get(at + step, -9) - place) <= _NEAR for step in (-2, -1, 1, 2)]
            is_placed = any(near) or len(alignment.anchors) == 1
            if not differs and (
                _is_framed(alignment, at, place, between) if claimed.kind == Kind.FUNCTION else is_placed
            ):
                yield Finding(Cause.ANTONYM, _against(claimed, stated), claimed)
        elif differs and link.strength > 0.5 and claimed.kind != Kind.FUNCTION:
            if claimed.cued or stated.cued:
                explained = True
                sides = ("not " * item.token.negated + item.text[:_SHOWN_CHARACTERS] for item in (claimed, stated))
                yield Finding(Cause.NEGATION, " against ".join(sides))
            elif not explained and claimed.kind == Kind.WORD:
                yield Finding(Cause.SCOPE, f"only one of the two has {claimed.text} under a negation")
    if not explained and alignment.hypothesis.negators > alignment.text.negators:
        yield Finding(Cause.NEGATION, "the claim has a negation that the text lacks")
    used = sorted(alignment.anchors.values())
    for place in range(used[0], used[-1]) if used else ():
        dropped = alignment.text.items[place]
        if place not in used and dropped.token.tag == Tag.ADJECTIVE and dropped.downward and place + 1 in used:
            yield Finding(Cause.SCOPE, f"the text speaks only of {dropped.text} {alignment.text.items[place + 1].text}")


def _is_framed(alignment: Alignment, at: int, place: int, between: list[bool]) -> bool:
    """Function words are opposed only between the same neighbours, or at an end beside one."""
    is_at_end = [at == 0 == place, at + 1 == len(alignment.hypothesis.items) and place + 1 == len(alignment.text.items)]
    return any(between) and all(one or other for one, other in zip(between, is_at_end, strict=True))


def _swaps(alignment: Alignment) -> Iterator[Finding]:
    """The nouns on the two sides of a verb or a comparative have changed places, and the voice has not."""
    claimed, stated, anchors = alignment.hypothesis.items, alignment.text.items, alignment.anchors
    marked = [
        claimed[at].text
        for at, place in anchors.items()
        if at and place and frozenset((claimed[at - 1].form, stated[place - 1].form)) in OPPOSED_FUNCTION_WORDS
    ]
    if len(marked) > 1:  # "from Rome to Paris"
        yield Finding(Cause.SWAP, f"{marked[0]} and {marked[1]} have swapped roles")
    for at, place in anchors.items():
        pivot, partner = claimed[at], stated[place]
        if (
            not _relates(pivot, alignment.hypothesis)
            or not _relates(partner, alignment.text)
            or pivot.token.lemma in _SYMMETRIC
        ):
            continue
        subjects = [
            one for one in range(at - 1, max(at - 1 - _NEAR, -1), -1) if one in anchors and claimed[one].is_nominal
        ]
        objects = [one for one in range(at + 1, at + 2 + _NEAR) if one in anchors and claimed[one].is_nominal]
        if not subjects or not objects:
            continue
        first, second = anchors[subjects[0]] - place, anchors[objects[0]] - place
        is_turned = pivot.passive != partner.passive
        is_close = max(abs(first), abs(second)) <= _NEAR + 1
        if is_close and first * second < 0 and (first > 0) != is_turned:
            yield Finding(Cause.SWAP, f"{claimed[subjects[0]].text} and {claimed[objects[0]].text} have swapped roles")


def _relates(item: Item, statement: Statement) -> bool:
    if item.kind != Kind.WORD:
        return False
    tag = item.token.tag
    if POS_OF_TAG[tag] == VERB or (tag == Tag.ADJECTIVE and (item.passive or item.form.endswith("er"))):
        return True
    # In "Dogs chase cats" the tagger may find no verb at all.
    return item.kin.can_be_verb and not any(token.pos == "v" for token in statement.document.sentences[item.sentence])


def _hedges(alignment: Alignment) -> Iterator[Finding]:
    repeated = {token.lemma for token in alignment.hypothesis.document.tokens}
    repeated.update(stated.token.lemma for _, stated, link in alignment.pairs if link.covers)
    for claimed, stated, link in alignment.pairs:
        if (
            stated.hedge
            and not claimed.hedge
            and stated.hedge not in repeated
            and link.covers
            and claimed.kind == Kind.WORD
        ):
            yield Finding(Cause.HEDGE, f'the text qualifies it with "{stated.hedge}"')
        if claimed.quantity and stated.bound and not claimed.bound:
            yield Finding(Cause.HEDGE, _against(claimed, stated))
