"""Who does what, and when, as far as word order shows it without a parser."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, pairwise

from sensewalk.entailment.alignment import Alignment
from sensewalk.entailment.statement import Item, Kind, Statement
from sensewalk.lang.en.claims import LISTING, OPPOSED_FUNCTION_WORDS, SYMMETRIC
from sensewalk.lang.language import Tag
from sensewalk.text import Token

_NEAR = 4  # Items.
_VERBS = (Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING)
_HELPERS = (Tag.BE, Tag.HAVE, Tag.DO, Tag.MODAL)
_IN_PHRASE = (Tag.NOUN, Tag.PLURAL, Tag.NAME, Tag.ADJECTIVE, Tag.POSSESSIVE, Tag.NUMBER)
_DETERMINERS = (Tag.ARTICLE, Tag.DETERMINER)
_OF_TIME = ("after", "before", "as", "since", "until")


def swapped(alignment: Alignment) -> Iterator[tuple[Item, Item]]:
    """Nouns that have changed places round a verb, a comparative or "the father of", while the voice has not."""
    claimed, stated, anchors = alignment.hypothesis.items, alignment.text.items, alignment.anchors
    marked = [
        claimed[at]
        for at, place in anchors.items()
        if at and place and (claimed[at - 1].form, stated[place - 1].form) in OPPOSED_FUNCTION_WORDS
        if claimed[at - 1].token.tag in (Tag.TO, Tag.PREPOSITION) and claimed[at].is_nominal
    ]
    if len(marked) > 1:  # "from Rome to Paris"
        yield marked[0], marked[1]
    for at, place in anchors.items():
        pivot, partner = claimed[at], stated[place]
        is_relation = _relates(pivot, alignment.hypothesis) and _relates(partner, alignment.text)
        if pivot.token.lemma in SYMMETRIC or not is_relation:
            continue
        # In another voice every noun changes sides, so only the nearest two tell.
        sign, most = (1, 1) if pivot.passive != partner.passive else (-1, None)
        sides = []
        for step in (-1, 1):
            near = range(at + step, at + step * (_NEAR + 1), step)
            nouns = [one for one in near if one in anchors and claimed[one].is_nominal][:most]
            sides.append([claimed[one] for one in nouns if 0 < (anchors[one] - place) * step * sign <= _NEAR + 1])
        if all(sides):
            yield sides[0][0], sides[1][0]


def _place_of(item: Item, statement: Statement) -> tuple[Sequence[Token], int]:
    tokens = statement.document.sentences[item.sentence]
    return tokens, bisect_left(tokens, item.token.start, key=lambda token: token.start)


def _relates(item: Item, statement: Statement) -> bool:
    if item.kind != Kind.WORD:
        return False
    tag = item.token.tag
    if tag in _VERBS or (tag == Tag.ADJECTIVE and item.passive):
        return True
    tokens, at = _place_of(item, statement)
    following = "".join(token.lemma for token in tokens[at + 1 : at + 2])
    if following == "than" or (following == "of" and Tag.BE in (token.tag for token in tokens[max(at - 3, 0) : at])):
        return True
    # In "Dogs chase cats" the tagger may find no verb at all.
    return item.kin.can_be_verb and not any(token.pos == "v" for token in tokens)


def subject_of(item: Item, statement: Statement) -> Sequence[Token]:
    """The words of the phrase that a verb, or what follows "is" or "has", is said of; none where that is unclear."""
    tokens, at = _place_of(item, statement)
    end = at
    while end and tokens[end - 1].tag in (*_HELPERS, Tag.NOT, Tag.ADVERB, Tag.ARTICLE, Tag.SYMBOL):
        end -= 1
    has_helper = any(token.tag in _HELPERS for token in tokens[end:at])
    if not end or not (has_helper or (item.token.tag in _VERBS[:3] and tokens[at - 1].tag != Tag.ARTICLE)):
        return ()
    is_relative = tokens[end - 1].lemma in ("who", "which")
    if is_relative:
        end -= 1 + (end > 1 and tokens[end - 2].tag == Tag.COMMA)
    elif tokens[end - 1].tag == Tag.SUBJECT:
        return tokens[end - 1 : end]
    while True:
        start = end
        while start and tokens[start - 1].tag in _IN_PHRASE:
            start -= 1
        before = start - (start > 0 and tokens[start - 1].tag in _DETERMINERS)
        # In "the head of the bank resigned" it was the head who did.
        is_attached = before > 1 and tokens[before - 1].tag in (Tag.OF, Tag.PREPOSITION)
        is_attached = is_attached and tokens[before - 2].pos == "n" and tokens[before - 1].lemma not in _OF_TIME
        if is_relative or not is_attached or start == end:
            return tokens[start:end] if end and tokens[end - 1].pos == "n" else ()
        end = before - 1


def misattributed(alignment: Alignment) -> Iterator[tuple[str, str]]:
    """Where the hypothesis says something of one subject and the text says it of another: both subjects."""
    partners = {claimed.token.start: stated for _, _, claimed, stated, link in alignment.pairs if link.covers}
    for _, _, claimed, stated, link in alignment.pairs:
        if not link.covers or claimed.kind != Kind.WORD or claimed.passive != stated.passive:
            continue
        ours, theirs = subject_of(claimed, alignment.hypothesis), subject_of(stated, alignment.text)
        if ours and theirs and not _same_subject(ours, theirs, partners, alignment.text):
            yield " ".join(token.text for token in ours), " ".join(token.text for token in theirs)


def _same_subject(ours: Sequence[Token], theirs: Sequence[Token], partners: dict[int, Item], text: Statement) -> bool:
    if ours[-1].tag == Tag.SUBJECT:
        return theirs[-1].tag in (Tag.SUBJECT, Tag.NAME) or Tag.POSSESSIVE not in (token.tag for token in theirs)
    found = [partners[token.start] for token in ours if token.start in partners and token.is_content]
    lemmas = {token.lemma for token in theirs}
    strays = [item for item in found if item.token.lemma not in lemmas]
    if not strays:
        return True
    # "It" and "the company" may stand for what an earlier sentence or clause began with.
    first = theirs[0]
    is_definite = text.document.text[max(first.start - 6, 0) : first.start].lower().split()[-1:] in (["the"], ["this"])
    is_description = is_definite and len(theirs) == 1 and first.tag != Tag.NAME and strays[0].may_be_name
    can_refer_back = theirs[-1].tag == Tag.SUBJECT or is_description
    if can_refer_back and all(item.token.start < first.start and _opens(item, text) for item in strays):
        return True
    # Other words may describe the right head, unless this phrase describes it otherwise.
    others = {token.lemma for token in theirs if token.is_content} - {item.token.lemma for item in found}
    return found[-1].token.lemma == theirs[-1].lemma and not others


def _opens(item: Item, statement: Statement) -> bool:
    tokens, at = _place_of(item, statement)
    return not any(token.tag in (*_VERBS[:3], *_HELPERS) for token in tokens[:at])


def other_objects(alignment: Alignment) -> Iterator[tuple[Item, Item, Item]]:
    """A verb, its object, and the later verb that the text gives that object to.

    "Police arrested a man who attacked a journalist" does not say that they arrested a journalist.
    """
    claimed, stated, anchors = alignment.hypothesis.items, alignment.text.items, alignment.anchors
    used = set(anchors.values())
    for (at, place), (later, far) in pairwise(anchors.items()):
        if claimed[at].token.tag not in _VERBS or later != at + 1 or stated[place].sentence != stated[far].sentence:
            continue
        between = [stated[one] for one in range(place + 1, far) if one not in used]
        after_noun = dropwhile(lambda item: not item.is_nominal, between)
        if others := [item for item in after_noun if _begins_a_clause(item, alignment.text)]:
            (tokens, verb), (_, noun) = (_place_of(item, alignment.text) for item in (others[-1], stated[far]))
            if all(token.tag in (*_IN_PHRASE, *_DETERMINERS) for token in tokens[verb + 1 : noun]):  # Its own phrase.
                yield claimed[at], claimed[later], others[-1]


def _begins_a_clause(item: Item, statement: Statement) -> bool:
    """As in "who attacked" and "and had sold", but not in "a company called", or with a verb that only lists."""
    if item.token.tag not in _VERBS[:3] or item.passive or item.token.lemma in LISTING:
        return False
    tokens, at = _place_of(item, statement)
    before = (tokens[one] for one in reversed(range(at)) if tokens[one].tag not in (*_HELPERS, Tag.ADVERB))
    return any(token.lemma in ("who", "which", "that", "and", "but") for token in islice(before, 1))


def is_past(item: Item, statement: Statement) -> bool:
    """Whether it is a verb for what has happened, as in "closed" and "was closed", but not "is to be closed"."""
    if item.token.tag != Tag.VERB_ED:
        return False
    tokens, at = _place_of(item, statement)
    helpers = {token.text.lower() for token in tokens[max(at - 3, 0) : at] if token.tag in _HELPERS}
    return not helpers & {"be", "being", "is", "are", "'ll"}
