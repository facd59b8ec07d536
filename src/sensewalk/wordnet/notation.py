"""WordNet's notation: its pointers between synsets, its markers on lemmas, and its sense keys."""

import re
from enum import IntEnum

from sensewalk.core import InputError
from sensewalk.lang.language import ADJECTIVE, ADVERB, NOUN, VERB

POS_OF_KEY_DIGIT = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}

_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")


class Relation(IntEnum):
    """After each number come Princeton's pointer symbols, then WN-LMF's names where they differ from ours."""

    OTHER = 0, ""
    ANTONYM = 1, "!", "anto_gradable anto_simple anto_converse"
    HYPERNYM = 2, "@"
    HYPONYM = 3, "~"
    INSTANCE_HYPERNYM = 4, "@i"
    INSTANCE_HYPONYM = 5, "~i"
    HOLONYM = 6, "#m #p #s", "holo_member holo_part holo_substance"
    MERONYM = 7, "%m %p %s", "mero_member mero_part mero_substance"
    ATTRIBUTE = 8, "="
    DERIVATION = 9, "+"
    PERTAINYM = 10, "\\"
    PARTICIPLE = 11, "<"
    SIMILAR = 12, "&"
    ALSO_SEE = 13, "^", "also"
    VERB_GROUP = 14, "$"
    ENTAILMENT = 15, "*", "entails"
    CAUSE = 16, ">", "causes"
    TOPIC = 17, ";c", "domain_topic"
    TOPIC_MEMBER = 18, "-c", "has_domain_topic"
    REGION = 19, ";r", "domain_region"
    REGION_MEMBER = 20, "-r", "has_domain_region"
    USAGE = 21, ";u", "exemplifies"
    USAGE_MEMBER = 22, "-u", "is_exemplified_by"

    def __new__(cls, number: int, *spellings: str) -> Relation:
        relation = int.__new__(cls, number)
        relation._value_ = number
        return relation

    def __init__(self, number: int, symbols: str = "", lmf_names: str = "") -> None:
        self.symbols, self.lmf_names = symbols.split(), [self.name.lower(), *lmf_names.split()]

    @classmethod
    def named(cls, name: str) -> Relation:
        if name.upper() not in cls.__members__:
            raise InputError(f"There is no relation {name!r}. Use one of {', '.join(cls.__members__).lower()}.")
        return cls[name.upper()]


def without_marker(text: str) -> str:
    """Drop the mark, as in `galore(ip)`, that says where an adjective may stand."""
    return _POSITION_MARKER.sub("", text) if "(" in text else text


def comparable_key(sense_key: str) -> str:
    """A sense key without the differences between the corpora that write it."""
    return without_marker(sense_key.lower()).replace("%5", "%3")
