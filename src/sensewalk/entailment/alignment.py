"""Pairing each item of the hypothesis with the item of the text that answers to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sensewalk.core import InputError
from sensewalk.entailment.lexical import Kin, Link, link_between, link_by_spelling
from sensewalk.entailment.statement import Item, Kind, Statement
from sensewalk.entailment.values import is_measure, satisfies
from sensewalk.lang.en.claims import OPPOSED_FUNCTION_WORDS
from sensewalk.lang.language import Tag

_Pair = tuple[int, int]  # Of places, in the hypothesis and in the text.
MAX_ITEM_PAIRS = 4_000_000
# Steps in the hypothesis and in the text to a neighbouring pair, and what a link there adds.
_STEPS = ((1, 1, 0.3), (2, 2, 0.1), (1, 2, 0.1), (2, 1, 0.1))
_CONTEXT = [(side * left, side * right, bonus) for left, right, bonus in _STEPS for side in (-1, 1)]
_FUNCTION, _WORD, _NUMBER = (
    Kind.FUNCTION,
    Kind.WORD,
    Kind.NUMBER,
)  # Looking a member up takes as long as the rest of most pairs.
_LONGEST_GAP = 3  # Items.
_LONG_STRETCH, _LONGEST_COPY = 7, 200  # Words.
_STRENGTH_APPEAL = 5  # Context chooses among equal links, and never a rare synonym over the same word.
_OPPOSITE_APPEAL = 4.75  # An antonym in the right place beats the same word in another.


@dataclass(frozen=True)
class Alignment:
    """For each item of the hypothesis: the place of its partner in the text, and their link, or None for both."""

    text: Statement
    hypothesis: Statement
    places: list[int | None]
    links: list[Link | None]
    covering: set[_Pair]  # All pairs of places at which the text's item covers the claimed one.

    @cached_property
    def used(self) -> set[int]:
        return set(self.anchors.values())

    @cached_property
    def pairs(self) -> list[tuple[int, int, Item, Item, Link]]:
        """For each claimed item that has a partner: their places, the two items, and their link."""
        found = enumerate(zip(self.places, self.links, strict=True))
        claimed, stated = self.hypothesis.items, self.text.items
        return [(at, to, claimed[at], stated[to], link) for at, (to, link) in found if to is not None and link]

    @cached_property
    def anchors(self) -> dict[int, int]:
        """The places, in hypothesis and text, of the items that are covered or opposed and carry weight."""
        firm = (pair for pair in self.pairs if pair[-1].covers or pair[-1] is Link.OPPOSITE)
        return {at: place for at, place, item, _, _ in firm if item.kind != Kind.FUNCTION}

    @cached_property
    def uncovered(self) -> list[Item]:
        found = zip(self.hypothesis.items, self.links, strict=True)
        return [item for item, link in found if item.weight and not (link and link.covers)]

    @property
    def is_compact(self) -> bool:
        """Whether, within each sentence of the text, the partners stand together rather than here and there."""
        items = self.text.items
        steps = pairwise(sorted(self.anchors.values()))
        gaps = (items[place + 1 : later] for place, later in steps if items[place].sentence == items[later].sentence)
        return all(sum(item.weight > 0 for item in gap) <= _LONGEST_GAP for gap in gaps)

    @cached_property
    def copy_likeness(self) -> float:
        """Near 1 where the hypothesis repeats the whole text, or a long stretch of it, with a word or so changed.

        There a single difference is deliberate. In a free paraphrase it may be an accident of the alignment.
        """
        both = (self.hypothesis, self.text)
        claimed, stated = (sum(item.kind != Kind.FUNCTION for item in one.items) for one in both)
        whole = min((len(self.anchors) + 1) / max(claimed, stated, 1), 1.0)
        words, source = ([token.lemma for token in one.document.tokens if token.tag < Tag.COMMA] for one in both)
        copied = _longest_opening(words, source) + _longest_opening(words[::-1], source[::-1])
        stretch = min((copied + 1) / max(len(words), _LONG_STRETCH), 1.0)
        return max((whole - 0.6) / 0.4, (stretch - 0.85) / 0.15, 0.0)


def _longest_opening(words: list[str], source: list[str]) -> int:
    """How many of the first `words` stand in a row somewhere in `source`."""
    starts = list(range(len(source)))
    for length, word in enumerate(words[:_LONGEST_COPY]):
        if not (starts := [start for start in starts if source[start + length : start + length + 1] == [word]]):
            return length
    return len(words)


def align(text: Statement, hypothesis: Statement) -> Alignment:
    if len(text.items) * len(hypothesis.items) > MAX_ITEM_PAIRS:
        raise InputError(
            f"A text of {len(text.items):,} content words and a hypothesis of {len(hypothesis.items):,} are too long "
            f"to judge at once (their product may be {MAX_ITEM_PAIRS:,}). Use check or novelty for documents."
        )
    pairs = sorted(_worth_linking(hypothesis.items, text.items))
    links = {(at, place): link for at, place in pairs if (link := _link(hypothesis.items[at], text.items[place]))}
    for at, claimed in enumerate(hypothesis.items):
        if len(claimed.parts) > 1 and (place := _spelled_out(claimed, text.items)) is not None:
            known = links.get((at, place))
            links[at, place] = known if known and known.covers else Link.PART
    links |= dict.fromkeys(_converted_units(hypothesis.items, text.items, links), Link.ALIAS)
    covering = {pair for pair, link in links.items() if link.covers}

    def appeal(pair: _Pair) -> float:
        (at, place), link = pair, links[pair]
        context = sum(bonus for left, right, bonus in _CONTEXT if (at + left, place + right) in covering)
        is_same = hypothesis.items[at].form == text.items[place].form
        own = _STRENGTH_APPEAL * link.strength
        return _OPPOSITE_APPEAL + context if link is Link.OPPOSITE else own + context + 0.01 * is_same

    ranked, taken = sorted(links, key=appeal, reverse=True), set()
    places: list[int | None] = [None] * len(hypothesis.items)
    for at, place in ranked:
        if places[at] is None and place not in taken:
            places[at] = place
            taken.add(place)
    for at, place in ranked:  # Partners are shared only by the items that are left over.
        if (at, place) in covering and ((current := places[at]) is None or 0 < links[at, current].strength < 0.8):
            places[at] = place
    chosen = [None if place is None else links[at, place] for at, place in enumerate(places)]
    return Alignment(text, hypothesis, places, chosen, covering)


def _converted_units(claimed: list[Item], stated: list[Item], links: dict[_Pair, Link]) -> Iterator[_Pair]:
    """A value is compared with its unit, so "48 hours" covers both words of "two days"."""
    for (at, place), link in links.items():
        want, have = claimed[at].value, stated[place].value
        if link is Link.SAME and want and have and want.unit != have.unit and at + 1 < len(claimed):
            partner = place + (place + 1 < len(stated) and stated[place + 1].position == have.last)
            is_unit = claimed[at + 1].position == want.last and is_measure(want, have)
            if is_unit and links.get((at + 1, partner)) is not Link.SAME:
                yield at + 1, partner


def _worth_linking(claimed: list[Item], stated: list[Item]) -> Iterator[_Pair]:
    """Nineteen pairs in twenty share no synset and no spelling, which sets can tell for all claimed items at once."""
    synsets, related, parents, spellings = set[int](), set[int](), set[int](), set[str]()
    for item in claimed:
        synsets |= item.kin.synsets
        related |= item.kin.related
        parents |= item.kin.parents
        spellings |= item.kin.spellings
    others = [(at, item.kind) for at, item in enumerate(claimed) if item.kind is not _WORD]
    for place, item in enumerate(stated):
        kin = item.kin
        near, spelled = kin.synsets & related | kin.related & synsets | kin.parents & parents, kin.spellings & spellings
        found = {at for at, kind in others if kind is item.kind}
        if near or spelled or item.parts:
            for at, other in enumerate(claimed):
                if item.parts or not (near.isdisjoint(other.kin.related) and spelled.isdisjoint(other.kin.spellings)):
                    found.add(at)
        yield from ((at, place) for at in found)


def _link(claimed: Item, stated: Item) -> Link | None:
    if claimed.kind is _FUNCTION or stated.kind is _FUNCTION:
        if claimed.form == stated.form or {claimed.form, stated.form} <= {"all", "every"}:
            return Link.SAME
        return Link.OPPOSITE if (claimed.form, stated.form) in OPPOSED_FUNCTION_WORDS else None
    if claimed.value and stated.value:
        return Link.SAME if satisfies(stated.value, claimed.value) else None
    if claimed.kind is _NUMBER or stated.kind is _NUMBER:
        return Link.SAME if stated.form == claimed.form else None
    link = link_between(claimed.kin, stated.kin)
    if link is None and not stated.parts and claimed.kind is _WORD:
        return link_by_spelling(claimed.form, stated.form)
    if claimed.kind is Kind.NAME and stated.kind is Kind.NAME:
        if link not in (Link.SAME, Link.SYNONYM, Link.DERIVED, Link.RARE_SYNONYM):
            link = None
        if claimed.form.replace(".", "") in stated.acronyms or stated.form.replace(".", "") in claimed.acronyms:
            link = link or Link.ALIAS
    elif link in (Link.GENERAL, Link.SPECIFIC) and claimed.downward and stated.downward:
        link = Link.SPECIFIC if link is Link.GENERAL else Link.GENERAL
    if link is Link.OPPOSITE or (link and link.covers):
        return link
    wanted = claimed.parts or (claimed.kin,)
    if stated.parts and all(any(_is_same(part, other) for other in stated.parts) for part in wanted):
        return Link.PART
    return link if claimed.kind is Kind.NAME else link_by_spelling(claimed.form, stated.form) or link


def _is_same(part: Kin, other: Kin) -> bool:
    return link_between(part, other) in (Link.SAME, Link.RARE_SYNONYM)


def _spelled_out(multiword: Item, items: list[Item]) -> int | None:
    """Where the text has a multiword's words, or their synonyms, one after another."""
    content = ((place, item) for place, item in enumerate(items) if item.kind is not _FUNCTION)
    words = [(place, kin) for place, item in content for kin in item.parts or (item.kin,)]
    for start in range(len(words) - len(multiword.parts) + 1):
        if all(_is_same(part, words[at][1]) for at, part in enumerate(multiword.parts, start)):
            return words[start][0]
    return None
