"""The closed classes of English that the comparisons turn on, and the synsets from which the open ones grow."""

from itertools import permutations

_MUTUALLY_OPPOSED = """before/after above/below over/under on/under for/against up/down on/off inside/outside into/out
    in/out to/from by/to by/from until/from until/since he/she his/her him/her i/you me/you we/they mr/mrs mr/ms"""
# As (claimed, stated). "Some" follows from "all", and "or" from "and", but not the other way.
OPPOSED_FUNCTION_WORDS = {
    *(pair for words in _MUTUALLY_OPPOSED.split() for pair in permutations(words.split("/"))),
    *(("all", "some"), ("every", "some"), ("and", "or")),
}
OPPOSABLE = frozenset(word for pair in OPPOSED_FUNCTION_WORDS for word in pair)
UNIVERSALS = frozenset(("all", "every", "each", "any"))
PARTIAL = frozenset("most many several some few half".split())
STRONG_FUNCTION_WORDS = UNIVERSALS - {"any", "each"} | {"everyone", "everybody", "everything", "must", "because"}
# Prepositions that say the same, and those that each say something that no other does. The rest are vague.
_SAME_RELATION = """before/until/till after/since/following above below/under/beneath against outside/beyond
    inside/within near/beside despite except behind between during"""
RELATIONS = {word: words for words in _SAME_RELATION.split() for word in words.split("/")}
SPEAKERS = frozenset("i me my we us our".split())
PAST_HELPERS = frozenset("was were had did used".split())
RELATIVES = frozenset("who which whose where when and but while because".split())  # No complement goes on past one.
ASKING = frozenset("what which who whom whose when where why how".split())
SYMMETRIC = "marry.v.01 meet.v.01 resemble.v.01 equal.v.01 border.v.05 join.v.01 divorce.v.02 date.v.01 state.v.01"
NEGATIVE_PREFIXES = ("un", "non", "dis", "anti")
UNSAFE = UNIVERSALS | {"if"}  # Below these, a hypernym need not follow.

# The ways in which a text can hold words without asserting them. A class has the function words that are named here,
# and the words at or next to the synsets.
STANCES = {
    "": "state.v.01 report.v.01 uncover.v.02 detect.v.01",  # What is said or found stands.
    "future": "will shall would",
    "advised": "should ought",
    "possible": """may might could possibly.r.01 probably.r.01 purportedly.r.01 allegedly.r.01 reportedly.r.01
        apparently.r.01 alleged.s.01 potential.a.01 prospective.a.01 suspected.a.01 manque.s.01""",
    "condition": "if whether",
    "exception": "unless except",
    "near": "about.r.07 deputy.n.02 few.a.01",
    "ended": """discontinue.v.01 erstwhile.s.01 former.a.01 previous.s.01 retired.s.01 once.r.03 previously.r.01
        originally.r.02""",
    "false": """deny.v.01 disown.v.02 disprove.v.01 refute.v.01 debunk.v.01 fabricate.v.02 feign.v.01 dismiss.v.01
        disbelieve.v.01 prevent.v.01 avoid.v.01 acquit.v.01 misconception.n.01 falsehood.n.01 myth.n.01 rumor.n.01
        fraud.n.03 false.a.01 incorrect.a.01 baseless.s.01 counterfeit.a.01 fabricated.s.01 improbable.a.01
        unproved.a.01 unsupported.a.01 falsely.r.01 reject.v.01 challenge.v.01 forbid.v.01 cancel.v.01""",
    "held": """claim.v.01 assert.v.01 insist.v.01 argue.v.01 think.v.01 believe.v.01 expect.v.01 guess.v.02
        imagine.v.01 accuse.v.01 fear.v.01 worry.v.01 wonder.v.01 study.v.03 desire.v.01 wish.v.01 intend.v.01
        propose.v.01 promise.v.01 try.v.01 threaten.v.02 ask.v.02 assertion.n.01 allegation.n.02
        hypothesis.n.02 proposal.n.01 impression.n.01 speculate.v.02 vow.v.01""",
}
# Of the wide classes, the group `negation` counts only these. Stored models were fitted to it so.
FIRST_HEDGES = """deny false untrue doubt rumor allege claim believe accuse acquit prevent hope plan propose promise
    intend want try attempt consider expect suspect unlikely threaten pretend falsely fake former ex""".split()
PREFIX_STANCES = {"ex": "ended", "former": "ended", "vice": "near", "deputy": "near"}

# Before a number. 2 and -2 leave the number itself out, and 0 makes it a rough one.
BOUNDS = {
    **dict.fromkeys(("more_than", "greater_than", "over", "above"), 2),
    **dict.fromkeys(("at_least", "no_less_than", "no_fewer_than"), 1),
    **dict.fromkeys(("about", "around", "roughly", "approximately", "nearly", "almost", "approx.", "~"), 0),
    **dict.fromkeys(("at_most", "up_to", "no_more_than"), -1),
    **dict.fromkeys(("less_than", "fewer_than", "under", "below"), -2),
}
BOUND_NAMES = {2: "more than ", 1: "at least ", 0: "", -1: "at most ", -2: "less than "}
HABITUAL = "used"  # Before "to".
ORDINALS = ("first", "second", "third", "fourth")
# What each can stand for, and whether it is possessive.
PRONOUNS = {
    **{"he": ("person", False), "she": ("person", False), "his": ("person", True), "her": ("person", True)},
    **{"it": ("thing", False), "its": ("thing", True), "they": ("several", False), "their": ("several", True)},
}

# What dresses a claim: [1], [2, 3], [^4], (Source 2), "Yes,", "According to the document," and "The text says that".
_SOURCE = "(?:doc|document|documentation|context|passage|source|text|article|information|excerpt|chunk|reference)s?"
_GIVEN = "(?:provided|given|retrieved|above|available|attached|supplied|shared)"
_NAMED = rf"""(?:(?:the|this|these|your|my)\s(?:{_GIVEN}\s)?{_SOURCE}(?:\s(?:(?:that\s)?you\s)?{_GIVEN})?
    | {_SOURCE}(?:\s\d+)?(?=\s*[,.:]|\s(?:stat|say)))"""
_NUMBERS = r"\d{1,3}(?:\s?(?:[,;–-]|and)\s?\d{1,3})*"
CITATION = rf"""\[\^?(?:{_SOURCE}:?\s?)?{_NUMBERS}\](?:\(\S*\))? | \({_SOURCE}:?\s?{_NUMBERS}\) | 【[^】]{{1,40}}】
    | [\[(]sources?:[^])]{{1,80}}[\])]"""
DRESS = rf"""^(?:(?:no|sure|certainly|absolutely|of\scourse|well|actually|however|also|additionally|in\saddition
        |furthermore|moreover|overall|in\s(?:summary|short|conclusion)|to\ssummari[sz]e|first|second|finally|note|answer
        |unfortunately|for\s(?:example|instance))\s?[,:]\s+|(?:yes|yeah?|yep)\b[\s,.!]*)+
    | (?:,\s)?\b(?:according\sto|based\s(?:up)?on|(?:as\s)?per|as\s\w+ed\s(?:in|by))\s{_NAMED}(?:\s?[,:]|(?=\.|$))
    | \b{_NAMED}\s(?:also\s)?
        (?:says?|(?:state|mention|indicate|note|explain|show|confirm|report)s?|specif(?:y|ies))\sthat\b"""
