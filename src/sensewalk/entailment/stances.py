"""What a text holds without asserting it: questions, conditions, myths, allegations, and what is no longer so."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sensewalk.entailment.lexical import Kinship
from sensewalk.lang.en import claims
from sensewalk.lang.language import Tag
from sensewalk.text import Token
from sensewalk.wordnet import NO_ENTRY, Relation

LEAD_IN = "›"  # Joins a list's lead-in to an item. Unlike a colon, it ends no negation.
VERBS = (Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING)
HELPERS = (Tag.BE, Tag.HAVE, Tag.DO, Tag.MODAL)
IN_PHRASE = (Tag.NOUN, Tag.PLURAL, Tag.NAME, Tag.ADJECTIVE, Tag.NUMBER)
_VERBAL_COMPLEMENTS = ((Tag.TO, Tag.VERB), (Tag.TO, Tag.BE), (Tag.TO, Tag.HAVE), (Tag.OF, Tag.VERB_ING))
_FIGURES = (Tag.NUMBER, Tag.SYMBOL)
_PAUSES = (Tag.COMMA, Tag.BOUNDARY)
_BESIDE = (Relation.DERIVATION, Relation.PERTAINYM, Relation.SIMILAR)
_WIDE = ("false", "held")  # What is merely like "former", as "recent" is, asserts well enough.
_SHORT_CLAUSE = 6  # Tokens.


class Hedge(NamedTuple):
    """`stance` is a key of STANCES, "question", or "conditional" for a clause that depends on a condition."""

    stance: str
    word: str


Hedges = tuple[Hedge, ...]


class Stances:
    def __init__(self, kinship: Kinship) -> None:
        self._kinship = kinship
        self._roots = {stance: kinship.named(names) for stance, names in claims.STANCES.items()}
        self._named = {word: stance for stance, names in claims.STANCES.items() for word in names.split()}
        self.of_entry = lru_cache(1 << 16)(self._of_entry)

    def _of_entry(self, entry: int, in_any_sense: bool = False) -> tuple[str, bool]:
        """A class has the words with a likely sense at a root, which are central, or just below or beside one."""
        kinship, lexicon = self._kinship, self._kinship.wordnet.lexicon
        kin, first = kinship.kin("", entry), [int(lexicon.sense_synsets[lexicon.entry_starts[entry]])]
        rings = [(kin.likely, self._roots), (kin.parents, self._roots), (kinship.follow(first, *_BESIDE), _WIDE)]
        for near, stances in rings + [(kin.tagged, ("", *_WIDE))] * in_any_sense:
            for stance in stances:
                if not self._roots[stance].isdisjoint(near):
                    return stance, near is kin.likely
        return "", False

    def of(self, token: Token, is_before_that: bool = False) -> tuple[str, bool]:
        """Its class, and whether it is central to it. "That" picks out even a rare sense, as of "maintain"."""
        if token.lemma in claims.PREFIX_STANCES or not token.is_content:
            return claims.PREFIX_STANCES.get(token.lemma) or self._named.get(token.lemma, ""), False
        if token.entry == NO_ENTRY or token.is_name:
            return "", False
        return self.of_entry(token.entry, is_before_that and token.tag in VERBS)

    def hedges(self, tokens: Sequence[Token], following: Sequence[Token]) -> list[Hedges]:
        """For each token of a sentence, those that it stands under. The next sentence may answer or deny this one."""
        found: list[Hedges] = [()] * len(tokens)

        def cover(span: range, stance: str, word: str) -> None:
            for at in span:
                found[at] += (Hedge(stance, word),)

        for at, (token, after) in enumerate(pairwise([*tokens, tokens[-1]])):
            stance, is_central = self.of(token, after.lemma == "that")
            if stance:
                cover(_scope(tokens, at, stance, is_central), stance, token.lemma)
                cover(range(len(tokens) * (token.lemma in ("if", "unless"))), "conditional", token.lemma)
            elif token.text == claims.HABITUAL and after.tag == Tag.TO and at and tokens[at - 1].tag != Tag.BE:
                cover(range(at + 2, len(tokens)), "ended", f"{token.text} {after.text}")
            elif token.lemma == "until" and any(one.text.lower() in claims.PAST_HELPERS for one in tokens):
                cover(range(len(tokens)), "ended", token.lemma)
        if tokens[-1].lemma == "?" and not _is_answered(tokens, following):
            cover(range(len(tokens)), "question", "?")
        elif 1 < len(following) <= _SHORT_CLAUSE + 2 and following[0].lemma in ("this", "that", "it"):
            last = _last_word(following)
            if (self.of(last)[0] == "false") != last.negated and (last.lemma == "true" or not last.negated):
                cover(range(len(tokens)), "false", "not " * last.negated + last.lemma)
        return found


shared_stances = lru_cache(maxsize=2)(Stances)


def _last_word(tokens: Sequence[Token]) -> Token:
    return next((token for token in reversed(tokens) if token.is_content), tokens[0])


def _is_answered(question: Sequence[Token], answer: Sequence[Token]) -> bool:
    """A question such as "Where is it made?" takes it to be made, and "Yes" or "No" settles any other."""
    asked = question[max((at + 1 for at, one in enumerate(question) if one.lemma == ":"), default=0)]
    return bool(answer) and (asked.lemma in claims.ASKING or answer[0].lemma == "yes" or says_no(answer))


def says_no(tokens: Sequence[Token]) -> bool:
    return bool(tokens) and tokens[0].lemma == "no" and (len(tokens) == 1 or tokens[1].tag in _PAUSES)


def _scope(tokens: Sequence[Token], at: int, stance: str, is_central: bool) -> range:
    """The tokens that the word at a place qualifies."""
    token, after = tokens[at], tokens[at + 1 : at + 2]
    ends = (end for end in range(at + 1, len(tokens)) if tokens[end].tag in _PAUSES or tokens[end].lemma == "but")
    end = next(ends, len(tokens))
    if after and after[0].lemma in (":", LEAD_IN) and token.is_content:  # "Myth:", but not the heading "Plans:".
        return range(at + 1, len(tokens) if stance in ("false", "ended") or token.tag != Tag.PLURAL else 0)
    is_some = (tokens[at - 1].lemma, token.lemma) == ("a", "few")
    if stance == "near" and (is_some or any(one.tag in _FIGURES for one in after)):  # "Nearly 300" is a rough number.
        return range(0)
    is_before_noun = token.tag in IN_PHRASE and after and after[0].tag in IN_PHRASE
    if stance == "near" or (is_before_noun and (token.pos != "n" or token.lemma in claims.PREFIX_STANCES)):
        first = next((one for one in range(at + 1, end) if tokens[one].is_content), end)
        last = next((one for one in range(first + 1, end) if tokens[one].tag not in IN_PHRASE[:2] + IN_PHRASE[3:]), end)
        return range(first, last)
    if stance == "condition" or token.lemma == "unless":
        return range(at + 1, next((one for one in range(at + 2, len(tokens)) if tokens[one].tag in _PAUSES), end))
    if not token.is_content or token.tag == Tag.ADVERB:
        return range(at + 1, end if end > at + 1 or at else len(tokens))  # "Previously, ..."
    clause = next((one for one in range(at + 1, end) if tokens[one].lemma in claims.RELATIVES), end)
    tags = [one.tag for one in tokens[at + 1 : at + 3]]
    opens = tags[:1] == [Tag.SUBORDINATOR] or tuple(tags) in _VERBAL_COMPLEMENTS
    has_clause = (opens or token.pos == "v") and any(one.tag in (*VERBS, *HELPERS) for one in tokens[at + 1 : clause])
    has_object = is_central and token.pos == "v" and token is not _last_word(tokens)
    if has_clause or has_object or tuple(tags) == (Tag.TO, Tag.ADJECTIVE):  # The tagger may miss a verb after "to".
        return range(at + 1, end)
    # "Reports that ... were false", and "..., critics argue": the end takes back what came before.
    if stance in ("false", "held") and not token.negated:
        is_tag = token.pos == "v" and token is _last_word(tokens) and token.tag != Tag.VERB_ING
        if is_tag and any(one.tag == Tag.COMMA for one in tokens[max(at - _SHORT_CLAUSE, 0) : at]):
            return range(at)
        if stance == "false" and any(one.tag == Tag.BE or one.pos == "v" for one in tokens[max(at - 4, 0) : at]):
            return range(next((one for one in range(at) if tokens[one].lemma == "that"), at), at)
    return range(0)
