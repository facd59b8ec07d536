"""The kinds of pointer between synsets."""

from enum import IntEnum

from sensewalk.core.errors import InputError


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
