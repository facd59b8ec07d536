"""Word classes, and the closed classes' members."""

from enum import IntEnum

from sensewalk.wordnet.notation import ADJECTIVE, ADVERB, NOUN, VERB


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
AUXILIARY_LEMMAS = {Tag.BE: "be", Tag.HAVE: "have", Tag.DO: "do"}

_MEMBERS = {
    Tag.ARTICLE: "a an the",
    Tag.DETERMINER: "this that these those each every any some no all both either neither another",
    Tag.POSSESSIVE: "my your his her its our their whose thy 's",
    Tag.SUBJECT: "i you he she we they it who thou",
    Tag.PRONOUN: """me him her us them it you thee mine yours hers ours theirs myself yourself himself herself
        itself oneself ourselves yourselves themselves someone somebody something anyone anybody anything
        everyone everybody everything nobody nothing none there others this these those""",
    Tag.PREPOSITION: """about above across after against along alongside amid among amongst around as at
        before behind below beneath beside besides between beyond by despite during except for from in
        inside into like near on onto outside past per since than through throughout till toward towards
        under underneath unlike until unto upon versus via vs with within without""",
    Tag.OF: "of",
    Tag.TO: "to",
    Tag.PARTICLE: "up down out off over",
    Tag.CONJUNCTION: "and or but nor & etc etc. e.g. i.e.",
    Tag.SUBORDINATOR: """that which whom what when where why how whether if because although though while
        whilst whereas unless lest whatever whenever wherever whoever whichever whereby wherein""",
    Tag.MODAL: "can could may might must shall should will would ought cannot 'll 'd",
    Tag.BE: "be am is are was were been being 'm 're 's ai",
    Tag.HAVE: "have has had having 've",
    Tag.DO: "do does did",
    Tag.NOT: "not",
    Tag.NUMBER: """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred thousand million billion trillion""",
    Tag.COMMA: ", -- – — ( ) [ ]",
    Tag.BOUNDARY: ". ! ? ; : ...",
}
FUNCTION_WORDS: dict[str, list[Tag]] = {}
for _tag, _words in _MEMBERS.items():
    for _word in _words.split():
        FUNCTION_WORDS.setdefault(_word, []).append(_tag)

# Every other function word is never looked up: "in" is no inch, and "as" no arsenic.
ALSO_CONTENT = {
    **dict.fromkeys(("can", "will", "mine"), (NOUN, VERB)),
    **dict.fromkeys(("might", "being", "while"), (NOUN,)),
    **dict.fromkeys(("past", "inside", "outside"), (NOUN, ADJECTIVE, ADVERB)),
    **dict.fromkeys(("above", "below", "behind", "before", "around", "about", "along"), (ADVERB,)),
    **dict.fromkeys(("up", "down", "out", "off", "over", "there"), (ADVERB,)),
    "like": (VERB, ADJECTIVE),
    "near": (VERB, ADJECTIVE, ADVERB),
}


def inflected_tag(form: str, lemma: str, pos: int) -> Tag:
    """The tag of `form` as a form of `lemma`."""
    if pos == NOUN:
        return Tag.NOUN if form == lemma else Tag.PLURAL
    if pos != VERB:
        return Tag.ADJECTIVE if pos == ADJECTIVE else Tag.ADVERB
    if form == lemma:
        return Tag.VERB
    if form.endswith("ing"):
        return Tag.VERB_ING
    return Tag.VERB_S if form.endswith("s") and form != "was" else Tag.VERB_ED
