"""The English words that the rules of entailment turn on."""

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
STRONG_FUNCTION_WORDS = UNIVERSALS - {"any", "each"} | {"everyone", "everybody", "everything", "must", "because"}
ONE_WORD_HEDGES = ("almost", "nearly", "fake", "former", "vice", "deputy", "ex", "few")
CLAUSE_HEDGES = ("if", "unless", "?")
HEDGES = frozenset(
    """may might could would should will whether except allegedly reportedly possibly perhaps maybe supposedly deny
    false untrue doubt rumor rumour allege claim believe accuse acquit prevent hope plan propose promise intend want
    try attempt consider expect suspect unlikely threaten pretend falsely wrongly""".split()
).union(ONE_WORD_HEDGES, CLAUSE_HEDGES)
RETRACTIONS = ("false", "untrue", "unfounded", "wrong", "deny", "disprove", "myth", "?")
BOUNDS = {
    **dict.fromkeys(("more_than", "over", "above"), 2),
    "at_least": 1,
    **dict.fromkeys(("at_most", "up_to"), -1),
    **dict.fromkeys(("less_than", "few_than", "fewer_than", "under", "below"), -2),
}
BOUND_NAMES = {2: "more than ", 1: "at least ", 0: "", -1: "at most ", -2: "less than "}
TIMES = frozenset("second minute hour day night week month quarter season year decade century".split())
SYMMETRIC = frozenset("marry wed meet resemble equal border join match divorce date say".split())
LISTING = frozenset("include comprise contain involve mean".split())
NEGATIVE_PREFIXES = ("un", "non", "dis", "anti")
UNSAFE = frozenset(("all", "every", "each", "any", "if"))  # Below these, a hypernym need not follow.
