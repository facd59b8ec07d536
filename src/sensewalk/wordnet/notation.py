"""How lemmas and sense keys are spelled."""

import re

from sensewalk.lang.tags import ADJECTIVE, ADVERB, NOUN, VERB

POS_OF_KEY_DIGIT = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}

_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)")


def without_marker(text: str) -> str:
    """Drop the mark, as in `galore(ip)`, that says where an adjective may stand."""
    return _POSITION_MARKER.sub("", text) if "(" in text else text


def comparable_key(sense_key: str) -> str:
    """A sense key without the differences between the corpora that write it."""
    return without_marker(sense_key.lower()).replace("%5", "%3")
