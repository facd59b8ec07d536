"""What in an alignment speaks against entailment, and how to say it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from sensewalk.entailment.alignment import MEASURES, Alignment
from sensewalk.entailment.lexical import Link, link_between
from sensewalk.entailment.participants import is_past, misattributed, other_objects, swapped
from sensewalk.entailment.statement import Item, Kind
from sensewalk.lang.en.claims import BOUND_NAMES
from sensewalk.lang.language import Tag
from sensewalk.text.quantities import Quantity

_NEAR = 3  # Items.
_SHOWN_CHARACTERS = 60
_OTHER_UNIT = (Link.SIBLING, Link.SPECIFIC)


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
    found = [*_replacements(alignment), *_polarity(alignment), *_roles(alignment), *_hedges(alignment)]
    return sorted({one[:2]: one for one in found}.values(), key=lambda one: not one.cause.is_conflict)


def _against(claimed: Item, stated: Item) -> str:
    return " against ".join(BOUND_NAMES[item.bound] + item.text[:_SHOWN_CHARACTERS] for item in (claimed, stated))


def _replacements(alignment: Alignment) -> Iterator[Finding]:
    """Items of the hypothesis that stand where the text has something else."""
    anchors, stated = alignment.anchors, alignment.text.items
    order, used = list(anchors), Counter(anchors.values())
    for at, item in enumerate(alignment.hypothesis.items):
        if item.kind == Kind.FUNCTION:
            continue
        index = bisect_left(order, at)
        # Where the text should have it, judging from the covered item on each side.
        slots = [(anchors[order[index - 1]], 1, at - order[index - 1])] if index else []
        if (later := index + (at in anchors)) < len(order):
            slots.append((anchors[order[later]], -1, order[later] - at))
        rivals = [
            place
            for start, step, gap in slots
            for place in range(start + step, start + step * (min(gap, _NEAR) + 2), step)
            if 0 <= place < len(stated) and stated[place].sentence == stated[start].sentence
        ]
        if at in anchors:
            # It is in the text, but is it in this role? "Ann sold it. Bob left." does not say that Bob sold it.
            exact = [start + step * gap for start, step, gap in slots]
            is_behind = index > 0 and anchors[at] < slots[0][0]
            if anchors[at] in rivals and not is_behind and (anchors[at] in exact or item.kind != Kind.NUMBER):
                continue
            exact = [place for place in exact if place != anchors[at]]
            rivals = [place for place in rivals if place in exact and (place not in used or item.kind == Kind.NUMBER)]
            is_shared, is_precise = used[anchors[at]] > 1, item.kind == Kind.NUMBER or item.may_be_name
            # One sentence may order its words otherwise, but not so as to put a word's own kind in its place.
            if not is_precise or (len(rivals) < len(slots) and not is_shared):
                rivals = [place for place in rivals if _is_alternative(stated[anchors[at]], stated[place])]
        else:
            rivals = [place for place in rivals if place not in used]
            if item.quantity:
                rivals += [place for place, one in enumerate(stated) if place not in used and _same_unit(item, one)]
            elif not anchors:
                rivals = list(range(len(stated)))
        is_counted = at - 1 in anchors and alignment.hypothesis.items[at - 1].quantity
        for rival in (stated[place] for place in rivals):
            if cause := _cause(item, rival, at in anchors):
                if cause == Cause.SUBSTITUTE and is_counted and link_between(item.kin, rival.kin) in _OTHER_UNIT:
                    cause = Cause.NUMBER  # Five weeks against five days.
                yield Finding(cause, _against(item, rival), item)
                break


def _same_unit(claimed: Item, stated: Item) -> bool:
    return bool(claimed.quantity and stated.quantity and claimed.quantity.unit == stated.quantity.unit != "")


def _is_alternative(own: Item, rival: Item) -> bool:
    if own.sentence != rival.sentence:
        return True
    if own.quantity or rival.quantity:
        return _same_unit(own, rival)
    are_adverbs = own.token.tag == rival.token.tag == Tag.ADVERB
    return are_adverbs or link_between(own.kin, rival.kin) in (Link.SIBLING, Link.OPPOSITE)


def _measure(number: Quantity) -> str:
    """Only numbers of one kind contradict each other: a year is no rival to a sum of money."""
    is_year = re.fullmatch(r"1[5-9]\d\d|20\d\d", number.text) is not None
    return number.unit if number.unit in MEASURES else "year" if is_year else ""


def _cause(item: Item, rival: Item, is_covered: bool) -> Cause | None:
    if item.quantity and rival.quantity:
        kinds = {_measure(item.quantity), _measure(rival.quantity)}
        is_rival = len(kinds) == 1 or _same_unit(item, rival) or not (is_covered or "year" in kinds)
        return Cause.NUMBER if is_rival and (item.bound, item.text) != (rival.bound, rival.text) else None
    if item.quantity or rival.quantity:
        return None
    if item.may_be_name and rival.may_be_name and Kind.NAME in (item.kind, rival.kind):
        return Cause.NAME if item.form != rival.form else None
    if item.token.pos != rival.token.pos or (is_covered and item.may_be_name):  # "The company" may stand for "Acme".
        return None
    return Cause.SCOPE if is_covered else Cause.SUBSTITUTE


def _polarity(alignment: Alignment) -> Iterator[Finding]:
    explained = False
    for at, place, claimed, stated, link in alignment.pairs:
        differs = claimed.token.negated != stated.token.negated
        if link is Link.OPPOSITE:
            explained = explained or differs
            if not differs and _is_in_place(alignment, at, place):
                yield Finding(Cause.ANTONYM, _against(claimed, stated), claimed)
        elif differs and link.strength > 0.5 and claimed.kind != Kind.FUNCTION:
            if stated.hedge == "deny":
                explained = True
            elif claimed.cued or stated.cued:
                explained = True
                sides = ("not " * item.token.negated + item.text[:_SHOWN_CHARACTERS] for item in (claimed, stated))
                yield Finding(Cause.NEGATION, " against ".join(sides))
            elif not explained and claimed.kind == Kind.WORD:
                yield Finding(Cause.SCOPE, f"only one of the two has {claimed.text} under a negation")
    if not explained and alignment.hypothesis.negators > alignment.text.negators:
        yield Finding(Cause.NEGATION, "the claim has a negation that the text lacks")
    used, items = set(alignment.anchors.values()), alignment.text.items
    for place in sorted(used)[1:]:
        if place - 1 not in used and (dropped := items[place - 1]).token.tag == Tag.ADJECTIVE and dropped.downward:
            yield Finding(Cause.SCOPE, f"the text speaks only of {dropped.text} {items[place].text}")


def _is_in_place(alignment: Alignment, at: int, place: int) -> bool:
    """Function words are opposed only between the same neighbours, at an end beside one, or before a number."""
    claimed, anchors = alignment.hypothesis.items, alignment.anchors
    if claimed[at].kind != Kind.FUNCTION:
        return len(anchors) == 1 or any(abs(anchors.get(at + step, -9) - place) <= _NEAR for step in (-2, -1, 1, 2))
    before, after = (anchors.get(at + step) == place + step for step in (-1, 1))
    if after and claimed[at + 1].quantity and claimed[at].form != "and":  # "by 5%" against "to 5%"
        return True
    is_last = at + 1 == len(claimed) and place + 1 == len(alignment.text.items)
    return (before and (after or is_last)) or (after and at == 0 == place)


def _roles(alignment: Alignment) -> Iterator[Finding]:
    for first, second in swapped(alignment):
        yield Finding(Cause.SWAP, f"{first.text} and {second.text} have swapped roles")
    for ours, theirs in misattributed(alignment):
        yield Finding(Cause.SCOPE, f"the text says it of {theirs}, not of {ours}")
    for verb, noun, other in other_objects(alignment):
        yield Finding(Cause.SCOPE, f"in the text {noun.text} goes with {other.text}, not with {verb.text}")


def _hedges(alignment: Alignment) -> Iterator[Finding]:
    repeated = {token.lemma for token in alignment.hypothesis.document.tokens}
    repeated.update(stated.token.lemma for _, _, _, stated, link in alignment.pairs if link.covers)
    for _, _, claimed, stated, link in alignment.pairs:
        is_dropped = stated.hedge and claimed.hedge in ("", "will") and stated.hedge not in repeated
        if is_dropped and link.covers and (claimed.kind == Kind.WORD or stated.hedge == "except"):
            yield Finding(Cause.HEDGE, f'the text qualifies it with "{stated.hedge}"')
        if claimed.hedge == "will" and not stated.hedge and link.covers and is_past(stated, alignment.text):
            yield Finding(Cause.HEDGE, f"the claim is about the future, but the text has {stated.text}")
        if claimed.quantity and stated.bound and not claimed.bound:
            yield Finding(Cause.HEDGE, _against(claimed, stated))
