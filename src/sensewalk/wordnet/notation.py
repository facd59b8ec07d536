"""WordNet's notation: its pointers between synsets, its markers on lemmas, and its sense keys."""

import re
from enum import IntEnum

from sensewalk.core import InputError
from sensewalk.lang.language import ADJECTIVE, ADVERB, NOUN, VERB

POS_OF_KEY_DIGIT = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}

_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")


class Relation(IntEnum):
    OTHER = 0
    ANTONYM = 1
    HYPERNYM = 2
    HYPONYM = 3
    INSTANCE_HYPERNYM = 4
    INSTANCE_HYPONYM = 5
    HOLONYM = 6
    MERONYM = 7
    ATTRIBUTE = 8
    DERIVATION = 9
    PERTAINYM = 10
    PARTICIPLE = 11
    SIMILAR = 12
    ALSO_SEE = 13
    VERB_GROUP = 14
    ENTAILMENT = 15
    CAUSE = 16
    TOPIC = 17
    TOPIC_MEMBER = 18
    REGION = 19
    REGION_MEMBER = 20
    USAGE = 21
    USAGE_MEMBER = 22

    @classmethod
    def named(cls, name: str) -> "Relation":
        if name.upper() not in cls.__members__:
            raise InputError(f"There is no relation {name!r}. Use one of {', '.join(cls.__members__).lower()}.")
        return cls[name.upper()]


POINTER_SYMBOLS = {
    "!": Relation.ANTONYM,
    "@": Relation.HYPERNYM,
    "~": Relation.HYPONYM,
    "@i": Relation.INSTANCE_HYPERNYM,
    "~i": Relation.INSTANCE_HYPONYM,
    **dict.fromkeys(("#m", "#p", "#s"), Relation.HOLONYM),
    **dict.fromkeys(("%m", "%p", "%s"), Relation.MERONYM),
    "=": Relation.ATTRIBUTE,
    "+": Relation.DERIVATION,
    "\\": Relation.PERTAINYM,
    "<": Relation.PARTICIPLE,
    "&": Relation.SIMILAR,
    "^": Relation.ALSO_SEE,
    "$": Relation.VERB_GROUP,
    "*": Relation.ENTAILMENT,
    ">": Relation.CAUSE,
    ";c": Relation.TOPIC,
    "-c": Relation.TOPIC_MEMBER,
    ";r": Relation.REGION,
    "-r": Relation.REGION_MEMBER,
    ";u": Relation.USAGE,
    "-u": Relation.USAGE_MEMBER,
}


def without_marker(text: str) -> str:
    """Drop the mark, as in `galore(ip)`, that says where an adjective may stand."""
    return _POSITION_MARKER.sub("", text) if "(" in text else text


def comparable_key(sense_key: str) -> str:
    """A sense key without the differences between the corpora that write it."""
    return without_marker(sense_key.lower()).replace("%5", "%3")
