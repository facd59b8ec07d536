"""The exact comparisons: what in an alignment speaks against entailment, and how to say it."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from sensewalk.entailment.alignment import Alignment
from sensewalk.entailment.lexical import Link
from sensewalk.entailment.rivals import Slot
from sensewalk.entailment.stances import VERBS
from sensewalk.entailment.statement import Item, Kind, Statement
from sensewalk.entailment.values import are_of_a_kind, is_measure
from sensewalk.lang.en.claims import OPPOSED_FUNCTION_WORDS, PARTIAL, RELATIONS, UNIVERSALS
from sensewalk.lang.language import Tag

_NEAR = 4  # Items.
_SHOWN_CHARACTERS = 60
_OVER_NAMES = ("exception", "false", "ended")
_WEAK = {"possible", "held", "false", "question", "condition"}  # A claim under one of these needs no other hedge.


class Cause(Enum):
    """The first five are conflicts; the rest are doubts."""

    NUMBER = "number"
    NAME = "name"
    NEGATION = "negation"
    ANTONYM = "antonym"
    SWAP = "swap"
    SUBSTITUTE = "substitute"
    SCOPE = "scope"
    HEDGE = "hedge"
    DISPLACED = "displaced"
    LIMIT = "limit"  # It holds only under a condition, or not of this name or value.
    RELATION = "relation"
    TENSE = "tense"

    @property
    def is_conflict(self) -> bool:
        return self.value in ("number", "name", "negation", "antonym", "swap")


class Finding(NamedTuple):
    cause: Cause
    reason: str
    item: Item  # Of the hypothesis.
    stated: str = ""  # The text's word that the reason points to.
    stance: str = ""  # Of a hedge.


def findings(alignment: Alignment, slots: list[Slot], symmetric: frozenset[int]) -> list[Finding]:
    """Conflicts first. With a verb that has one of the `symmetric` senses, such as "marry", order says nothing."""
    found = *_replacements(alignment, slots), *_polarity(alignment), *_swaps(alignment, symmetric)
    found += *_other_subjects(alignment), *_hedges(alignment)
    return sorted(found, key=lambda one: not one.cause.is_conflict)


def _against(cause: Cause, claimed: Item, stated: Item) -> Finding:
    sides = (
        "not " * (item.negated and cause is Cause.NEGATION) + str(item.value or item.text) for item in (claimed, stated)
    )
    return Finding(cause, " against ".join(side[:_SHOWN_CHARACTERS] for side in sides), claimed, stated.text)


def _replacements(alignment: Alignment, slots: list[Slot]) -> Iterator[Finding]:
    """Items that stand where the text has something else."""
    claimed, anchors = alignment.hypothesis.items, alignment.anchors
    for at, (item, (agreeing, _, rival, is_exact)) in enumerate(zip(claimed, slots, strict=True)):
        if not rival or agreeing or alignment.links[at] is Link.OPPOSITE:
            continue
        if item.value and rival.value:
            is_counted_alike = at + 1 in anchors and alignment.text.items[anchors[at + 1] - 1] is rival
            if at in anchors and not is_exact:
                yield _against(Cause.DISPLACED, item, rival)
            elif is_counted_alike or (are_of_a_kind(item.value, rival.value) and (is_exact or rival.value.unit)):
                finding = _against(Cause.NAME if item.kind is Kind.NAME else Cause.NUMBER, item, rival)
                if item.value.unit != rival.value.unit and is_measure(item.value, rival.value):
                    finding = finding._replace(
                        reason=f"{item.value} {item.value.unit} against {rival.value} {rival.value.unit}"
                    )
                yield finding
        elif Kind.NAME in (item.kind, rival.kind) and is_exact and len({item.kin.file, rival.kin.file} - {0}) < 2:
            yield _against(Cause.NAME, item, rival)
        elif at in anchors or is_exact:
            yield _against(Cause.DISPLACED if at in anchors else Cause.SUBSTITUTE, item, rival)


def _polarity(alignment: Alignment) -> Iterator[Finding]:
    explained = False
    for at, place, claimed, stated, link in alignment.pairs:
        differs = claimed.negated != stated.negated
        if link is Link.OPPOSITE:
            explained = explained or differs
            if not differs and _is_in_place(alignment, at, place):
                yield _against(Cause.ANTONYM, claimed, stated)
        elif differs and link.strength > 0.5 and claimed.kind is not Kind.FUNCTION:
            if any(hedge.stance == "false" for hedge in stated.hedges):
                explained = True
            elif claimed.cued or stated.cued:
                explained = True
                yield _against(Cause.NEGATION, claimed, stated)
            elif not explained and claimed.kind is Kind.WORD:
                yield Finding(Cause.SCOPE, f"only one of the two has {claimed.text} under a negation", claimed)
    if not explained and alignment.hypothesis.negators > alignment.text.negators:
        for item in [item for item in alignment.hypothesis.items if item.cued][:1]:
            yield Finding(Cause.NEGATION, "the claim has a negation that the text lacks", item)
    items = alignment.text.items
    for at, place in alignment.anchors.items():
        dropped, item = items[place - 1], alignment.hypothesis.items[at]
        every = alignment.hypothesis.items[at - 1]
        if at and place and every.form in UNIVERSALS and every in alignment.uncovered and dropped.form in PARTIAL:
            yield _against(Cause.ANTONYM, every, dropped)
        elif place and place - 1 not in alignment.used and dropped.token.tag == Tag.ADJECTIVE and dropped.downward:
            yield Finding(
                Cause.SCOPE, f"the text speaks only of {dropped.text} {items[place].text}", item, dropped.text
            )


def _is_in_place(alignment: Alignment, at: int, place: int) -> bool:
    """Function words are opposed only between the same neighbours, at an end beside one, or before a number."""
    claimed, anchors = alignment.hypothesis.items, alignment.anchors
    if claimed[at].kind is not Kind.FUNCTION:
        return len(anchors) == 1 or any(abs(anchors.get(at + step, -9) - place) < _NEAR for step in (-2, -1, 1, 2))
    before, after = (anchors.get(at + step) == place + step for step in (-1, 1))
    if after and claimed[at + 1].kind is Kind.NUMBER and claimed[at].form != "and":  # "by 5%" against "to 5%"
        return True
    is_last = at + 1 == len(claimed) and place + 1 == len(alignment.text.items)
    return (before and (after or is_last)) or (after and at == 0 == place)


def _swaps(alignment: Alignment, symmetric: frozenset[int]) -> Iterator[Finding]:
    """Nouns that have changed prepositions, or places round a verb or a comparative while the voice has not."""
    claimed, stated, anchors = alignment.hypothesis.items, alignment.text.items, alignment.anchors
    nouns = [at for at in anchors if claimed[at].is_nominal or claimed[at].value]
    turned = [at for at in nouns if (claimed[at].marker, stated[anchors[at]].marker) in OPPOSED_FUNCTION_WORDS]
    pairs = [(turned[0], at) for at in turned if claimed[at].marker == stated[anchors[turned[0]]].marker][:1]
    for at, place in anchors.items():
        pivot, partner = claimed[at], stated[place]
        if (
            not (_relates(pivot, alignment.hypothesis) and _relates(partner, alignment.text))
            or symmetric & pivot.kin.likely
        ):
            continue
        # In another voice every noun changes sides, so only the nearest two tell.
        sign, most = (1, 1) if pivot.passive != partner.passive else (-1, None)
        sides = []
        for step in (-1, 1):
            near = [
                one
                for one in range(at + step, at + step * (_NEAR + 1), step)
                if one in anchors and claimed[one].is_nominal
            ]
            near = [one for one in near if stated[anchors[one]].sentence == partner.sentence]
            sides.append([one for one in near[:most] if 0 < (anchors[one] - place) * step * sign <= _NEAR + 1])
        pairs += [(sides[0][0], sides[1][0])] if all(sides) else []
    for first, second in ((claimed[one], claimed[other]) for one, other in pairs):
        yield Finding(Cause.SWAP, f"{first.text} and {second.text} have swapped roles", first, second.text)
    for at in nouns:
        ours, theirs = claimed[at].marker, stated[anchors[at]].marker
        is_head = at + 1 not in nouns or claimed[at + 1].phrase != claimed[at].phrase
        if is_head and ours and RELATIONS.get(ours) != RELATIONS.get(theirs) and (theirs or ours in RELATIONS):
            is_opposed = ours in RELATIONS and theirs in RELATIONS and (ours, theirs) in OPPOSED_FUNCTION_WORDS
            reason = f"{ours} against {theirs}" if theirs else f"the text lacks {ours} {claimed[at].text}"
            yield Finding(Cause.ANTONYM if is_opposed else Cause.RELATION, reason, claimed[at], theirs)


def _relates(item: Item, statement: Statement) -> bool:
    """Whether it is a verb, or stands as in "larger than" and "is the father of"."""
    if item.kind is not Kind.WORD or item.token.tag in VERBS or item.passive:
        return item.kind is Kind.WORD
    tokens, at = statement.document.sentences[item.sentence], item.position
    following = "".join(token.lemma for token in tokens[at + 1 : at + 2])
    if following == "than" or (following == "of" and Tag.BE in (token.tag for token in tokens[max(at - 3, 0) : at])):
        return True
    return item.kin.can_be_verb and not any(token.pos == "v" for token in tokens)  # The tagger found no verb at all.


def _other_subjects(alignment: Alignment) -> Iterator[Finding]:
    partners = {claimed: stated for _, _, claimed, stated, link in alignment.pairs if link.covers}
    for claimed, stated in partners.items():
        ours, theirs = [partners[one] for one in claimed.subject if one in partners], stated.subject
        lemmas = {one.token.lemma for one in theirs}
        strays = [one for one in ours if lemmas.isdisjoint((one.token.lemma, *one.form.split("_")))]
        before = alignment.text.document.sentences[stated.sentence][theirs[0].position - 1] if theirs else None
        if claimed.pronoun and before and before.tag == Tag.POSSESSIVE:  # "His father" is not "he".
            yield Finding(
                Cause.SCOPE, f"{claimed.pronoun} against {before.text} {theirs[-1].text}", claimed, theirs[-1].text
            )
        if claimed.kind is not Kind.WORD or claimed.passive != stated.passive or not strays:
            continue
        # "It" and "the company" may stand for what an earlier sentence or clause began with.
        is_description = len(theirs) == 1 and not theirs[0].may_be_name and strays[0].may_be_name
        is_earlier = all(not one.phrase and one.token.start < stated.token.start for one in strays)
        # Other words may describe the right head, unless this phrase describes it otherwise.
        is_same = (
            theirs and ours[-1].token.lemma == theirs[-1].token.lemma and lemmas <= {one.token.lemma for one in ours}
        )
        if (theirs or stated.pronoun) and not is_same and not (is_earlier and (stated.pronoun or is_description)):
            said, meant = (" ".join(one.text for one in side) or stated.pronoun for side in (theirs, claimed.subject))
            yield Finding(Cause.SCOPE, f"the text says it of {said}, not of {meant}", claimed, said)


def _hedges(alignment: Alignment) -> Iterator[Finding]:
    repeated = {token.lemma for token in alignment.hypothesis.document.tokens}
    repeated.update(stated.token.lemma for _, _, _, stated, link in alignment.pairs if link.covers)
    past = {item.sentence for item in alignment.hypothesis.items if item.past}
    repeated.update(("may",) if "can" in repeated else ())
    for _, _, claimed, stated, link in alignment.pairs:
        if not link.covers or claimed.kind is Kind.FUNCTION:
            continue
        own = {hedge.stance for hedge in claimed.hedges}
        for stance, word in stated.hedges:
            is_kept = stance in own or word in repeated or (stance == "ended" and claimed.sentence in past)
            is_kept = is_kept or (claimed.kind is Kind.NAME and stance not in _OVER_NAMES)
            if not is_kept and (stance == "exception" or own.isdisjoint(_WEAK)):
                cause = Cause.LIMIT if stance == "conditional" or claimed.kind is not Kind.WORD else Cause.HEDGE
                yield Finding(cause, f'the text qualifies it with "{word}"', claimed, word, stance)
        if claimed.token.tag in VERBS and stated.past and claimed.sentence not in past and not stated.hedges:
            when = "future" if "future" in own else "present"
            reason = f"the claim is about the {when}, but the text is about the past"
            yield Finding(Cause.TENSE, reason, claimed, stated.text, "future" * (when == "future"))
        if (want := claimed.value) and (have := stated.value) and not want.bound and claimed.kind is Kind.NUMBER:
            is_narrowed = (
                have.span
                and not want.span
                and not set(have.span) <= {one.value and one.value.amount for one in alignment.hypothesis.items}
            )
            if have.bound or is_narrowed:
                yield _against(Cause.HEDGE, claimed, stated)
