"""Parts of speech, and the finer classes that the tagger chooses among."""

from enum import IntEnum

POS_LETTERS = "nvar"
NOUN, VERB, ADJECTIVE, ADVERB = range(4)
POS_OF_LETTER = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "s": ADJECTIVE, "r": ADVERB}


class Tag(IntEnum):
    """Finer than WordNet's parts of speech, because inflection and function words are the tagger's context."""

    NOUN = 0
    PLURAL = 1
    NAME = 2
    VERB = 3
    VERB_S = 4
    VERB_ED = 5
    VERB_ING = 6
    ADJECTIVE = 7
    ADVERB = 8
    ARTICLE = 9
    DETERMINER = 10
    POSSESSIVE = 11
    SUBJECT = 12
    PRONOUN = 13
    PREPOSITION = 14
    OF = 15
    TO = 16
    PARTICLE = 17
    CONJUNCTION = 18
    SUBORDINATOR = 19
    MODAL = 20
    BE = 21
    HAVE = 22
    DO = 23
    NOT = 24
    NUMBER = 25
    COMMA = 26
    SYMBOL = 27
    BOUNDARY = 28


POS_OF_TAG = {
    **dict.fromkeys((Tag.NOUN, Tag.PLURAL, Tag.NAME), NOUN),
    **dict.fromkeys((Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING), VERB),
    Tag.ADJECTIVE: ADJECTIVE,
    Tag.ADVERB: ADVERB,
}
LAST_CONTENT_TAG, FIRST_MARK = int(Tag.ADVERB), int(Tag.COMMA)
