"""Which words stand under a negation."""

from collections.abc import Sequence

from sensewalk.text.readings import Reading
from sensewalk.text.tags import POS_OF_TAG, Tag

NEGATORS = frozenset(
    """not no never without neither nor none nothing nobody nowhere cannot hardly scarcely barely seldom
    non no_longer no_more by_no_means lack lacking""".split()
)
_NEGATING_PAIRS = frozenset(
    tuple(pair.split("+"))
    for pair in """devoid+of free+of free+from absence+of absent+of fail+to failure+to unable+to inability+to
    incapable+of refuse+to deficient+in wanting+in far+from instead+of rather+than""".split()
)
_CUES = NEGATORS | {first for first, _ in _NEGATING_PAIRS}
_NOT_NEGATING = frozenset(("only", "just", "merely", "doubt", "wonder", "matter"))  # After a negator.
_CLAUSE_OPENERS = frozenset(
    """but yet because although though while whereas however unless until when which who so except""".split()
)
_CLAUSE_TAGS = (Tag.SUBJECT, Tag.BE, Tag.HAVE, Tag.DO, Tag.MODAL, Tag.ARTICLE, Tag.VERB_S, Tag.VERB_ED)


def negated(readings: Sequence[Reading]) -> list[bool]:
    """A negation runs from the word after its cue to the end of the clause. A second one cancels it."""
    if _CUES.isdisjoint([reading.lemma for reading in readings]):
        return [False] * len(readings)
    flags = []
    active = False
    previous = ""
    for at, reading in enumerate(readings):
        lemma, tag = reading.lemma, reading.tag
        following = readings[at + 1] if at + 1 < len(readings) else reading
        if active and _ends_scope(reading, following, previous):
            active = False
        if lemma in NEGATORS or (previous, lemma) in _NEGATING_PAIRS:
            flags.append(False)
            if following.lemma not in _NOT_NEGATING and not (lemma == "no" and following.tag == Tag.NUMBER):
                active = lemma in ("nor", "neither") or not active
        else:
            flags.append(active)
            if previous == "non" and tag in POS_OF_TAG:  # The prefix negates one word.
                active = not active
        previous = lemma
    return flags


def _ends_scope(reading: Reading, following: Reading, previous: str) -> bool:
    if reading.lemma in _CLAUSE_OPENERS:
        return previous not in NEGATORS  # "not yet" and "not so good" go on.
    if reading.lemma == "and":
        return following.tag in _CLAUSE_TAGS
    return reading.tag in (Tag.COMMA, Tag.BOUNDARY)
