"""The closed classes of English."""

from sensewalk.lang.language import ADJECTIVE, ADVERB, NOUN, VERB, Tag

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
    Tag.BE: "be am is are was were been being 'm 're 's",
    Tag.HAVE: "have has had having 've",
    Tag.DO: "do does did",
    Tag.NOT: "not",
    Tag.NUMBER: """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred thousand million billion trillion""",
    Tag.COMMA: ", -- – — ( ) [ ]",
    Tag.BOUNDARY: ". ! ? ; : ... 。",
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


AUXILIARIES = {Tag.BE: "be", Tag.HAVE: "have", Tag.DO: "do"}
PARTICLES = frozenset("up down out off over in on back away around along through apart aside together".split())
# As WordNet writes them in its phrases: "make up one's mind".
PLACEHOLDERS = {
    **dict.fromkeys("my your his her its our their".split(), "one's"),
    **dict.fromkeys("myself yourself himself herself itself ourselves yourselves themselves".split(), "oneself"),
}
NAME_JOINERS = frozenset(("of", "de", "van", "von", "bin", "al", "la", "du", "&"))
# A definition reads as if it followed these, by part of speech. None of them begins a multiword.
DEFINITION_LEAD_INS = ("despite", "they might", "it seems", "they spoke")
