"""For each word of the hypothesis, what the text has in its place, judging from the covered word on each side.

"Ann sold it. Bob left." has every word of "Bob sold it", but has Ann where Bob should be.
"""

from bisect import bisect_left
from typing import NamedTuple

from sensewalk.entailment.alignment import Alignment
from sensewalk.entailment.lexical import Link, link_between
from sensewalk.entailment.statement import Item, Kind
from sensewalk.entailment.values import are_of_a_kind

_SLACK = 3  # How many more items than the hypothesis has, the text may have between two neighbours.


class Slot(NamedTuple):
    """How many of the two sides lead to a word that covers this one, and how many to its `rival` instead."""

    agreeing: int = 0
    opposing: int = 0
    rival: Item | None = None
    is_exact: bool = False  # The rival is as near to the neighbours as the word is.


def slots(alignment: Alignment) -> list[Slot]:
    claimed, anchors = alignment.hypothesis.items, alignment.anchors
    order, found = list(anchors), []
    for at, item in enumerate(claimed):
        index = bisect_left(order, at)
        sides = [*order[max(index - 1, 0) : index], *order[index + (at in anchors) :][:1]]
        sides = [side for side in sides if claimed[side].sentence == item.sentence and item.kind is not Kind.FUNCTION]
        places = {side: place for side in sides if (place := _first_alike(alignment, at, side)) is not None}
        others = [place for place in places.values() if (at, place) not in alignment.covering]
        if others:
            gaps = [abs(place - anchors[side]) - abs(at - side) for side, place in places.items() if place == others[0]]
            is_exact = gaps == [0] * len(sides) if at in anchors else min(gaps) <= 1
            found.append(Slot(len(places) - len(others), len(gaps), alignment.text.items[others[0]], is_exact))
        else:
            found.append(Slot(len(places), 0, None if at in anchors else _same_measure(alignment, item)))
    return found


def _are_alike(item: Item, other: Item) -> bool:
    if item.value or other.value:
        return bool(item.value and other.value and item.value.kind == other.value.kind)
    if Kind.NAME in (item.kind, other.kind):
        return other.kind is not Kind.FUNCTION and all(
            one.text[0].isupper() and one.token.pos != "v" for one in (item, other)
        )
    return item.token.pos == other.token.pos and other.kind is Kind.WORD


def _first_alike(alignment: Alignment, at: int, side: int) -> int | None:
    """The first item of its own sort that the text has, going from a neighbour's partner in its direction."""
    item, stated, start = alignment.hypothesis.items[at], alignment.text.items, alignment.anchors[side]
    step, own = 1 if at > side else -1, alignment.anchors.get(at)
    if (
        alignment.hypothesis.items[side].passive != stated[start].passive
        and item.is_nominal
        and item.marker in ("", "by")
    ):
        step = (
            -step if own is not None and (own - start) * step < 0 else step
        )  # The other voice has it on the other side.
    partner = None if own is None or stated[own].sentence != stated[start].sentence else stated[own]
    if own is not None and partner and own < start and step < 0 and stated[start].continues and not partner.marker:
        return own
    skipped = 0
    for place in range(start + step, len(stated) if step > 0 else -1, step):
        other = stated[place]
        if other.sentence != stated[start].sentence or skipped > abs(at - side) + _SLACK:
            break
        if step < 0 and other.marker and not item.marker and item.is_nominal and item.phrase == 0:
            continue  # In "the head of the bank resigned", it was the head who did.
        if (at, place) in alignment.covering:
            return place
        if _are_alike(item, other) and (place not in alignment.used or item.value):
            is_kin = link_between(item.kin, other.kin) in (Link.GENERAL, Link.SPECIFIC) and not item.value
            is_with_it = partner and (other.phrase == partner.phrase or is_kin or item.token.pos in ("v", "r"))
            return own if is_with_it else place
        skipped += other.kind is not Kind.FUNCTION
    return None


def _same_measure(alignment: Alignment, item: Item) -> Item | None:
    """Out of place, a value is still opposed by a spare one that measures the same thing."""
    if not (value := item.value) or not value.unit:
        return None
    spare = (one for place, one in enumerate(alignment.text.items) if place not in alignment.used)
    return next((one for one in spare if one.value and one.value.unit and are_of_a_kind(value, one.value)), None)
