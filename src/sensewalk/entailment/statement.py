"""A text reduced to the items that entailment turns on: words, names, numbers and a few function words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from sensewalk.core import Floats
from sensewalk.entailment.lexical import Kin, Kinship
from sensewalk.entailment.names import entities, is_name
from sensewalk.lang.en import ENGLISH, FUNCTION_WORDS, TITLES, claims
from sensewalk.lang.language import Tag, fold
from sensewalk.text import Document, Token
from sensewalk.text.quantities import Quantity, quantities
from sensewalk.wordnet import NO_ENTRY, lemma_of

_NUMBER_WEIGHT = 0.9
_NOMINAL_TAGS = (Tag.NOUN, Tag.PLURAL, Tag.NAME)


class Kind(Enum):
    WORD = auto()
    NAME = auto()
    NUMBER = auto()
    FUNCTION = auto()


@dataclass(slots=True)
class Item:
    kind: Kind
    token: Token
    text: str
    form: str
    kin: Kin
    weight: float  # Its rarity. A function word that a claim can do without has 0.
    sentence: int
    parts: tuple[Kin, ...] = ()  # A multiword's words.
    quantity: Quantity | None = None
    bound: int = 0  # A key of BOUND_NAMES.
    acronyms: tuple[str, ...] = ()  # Of the name that it is part of.
    cued: bool = False  # It comes first after a negator.
    downward: bool = False  # Under "not" or "every", the general implies the specific.
    hedge: str = ""
    passive: bool = False

    @property
    def is_nominal(self) -> bool:
        return self.kind == Kind.NAME or (self.kind == Kind.WORD and self.token.tag in _NOMINAL_TAGS)

    @property
    def may_be_name(self) -> bool:
        """At the start of a sentence, "Apple" and "Mark" look like common nouns."""
        return self.kind == Kind.NAME or (self.is_nominal and self.text[0].isupper())


@dataclass(frozen=True, slots=True)
class Statement:
    document: Document
    items: list[Item]
    negators: int


def statement_of(document: Document, kinship: Kinship, rarity: Floats) -> Statement:
    items = [item for at, sentence in enumerate(document.sentences) for item in _items(sentence, at, kinship, rarity)]
    return Statement(document, items, sum(token.negator for token in document.tokens))


def _items(tokens: Sequence[Token], sentence: int, kinship: Kinship, rarity: Floats) -> Iterator[Item]:
    numbers = {quantity.first: quantity for quantity in quantities(tokens, ENGLISH)}
    acronyms: dict[int, tuple[str, ...]] = {}
    for start, end, name in entities(tokens, ENGLISH):
        initials = "".join(word[:1] for word in name), "".join(word[:1] for word in name if word not in FUNCTION_WORDS)
        acronyms |= dict.fromkeys(range(start, end), initials if len(name) > 1 else ())
    bounds = {first: _bound(tokens, first, number.unit) for first, number in numbers.items()}
    absorbed = {at for first, number in numbers.items() for at in range(first - bounds[first][1], number.last)}
    absorbed -= set(numbers)
    cued, universal, hedge = False, False, ""
    # "Reports that ... were false", or a question: the end takes back all that came before.
    last = next((token.lemma for token in reversed(tokens) if token.is_content or token.lemma == "?"), "")
    is_retracted = last in claims.RETRACTIONS and (last == "?" or any(one.lemma == "that" for one in tokens))
    retraction = last if is_retracted else ""
    for at, token in enumerate(tokens):
        lemma = token.lemma
        cued = cued or token.negator or (at > 0 and token.negated and not tokens[at - 1].negated)
        ends_hedge = token.tag == Tag.BOUNDARY or (token.tag == Tag.COMMA and hedge not in claims.CLAUSE_HEDGES)
        if ends_hedge or lemma == "but":
            hedge = ""
        if at in absorbed or token.negator or (lemma in TITLES and lemma.rstrip(".") not in claims.OPPOSABLE):
            continue
        lemma = lemma.rstrip(".") if lemma in TITLES else lemma
        form = fold(token.text).replace(" ", "_").replace("-", "_")
        kin = kinship.kin(form if token.is_content else "", token.entry if token.is_content else NO_ENTRY)
        item = None
        if number := numbers.get(at):
            item = Item(Kind.NUMBER, token, number.text, form, kin, _NUMBER_WEIGHT, sentence, (), number, bounds[at][0])
        elif token.is_content and lemma not in TITLES:
            weight = 1.0 if token.entry == NO_ENTRY else float(rarity[lemma_of(token.entry)])
            words = [word for word in form.split("_") if word not in FUNCTION_WORDS] if "_" in form else []
            words += ["a"] * form.endswith("_a")  # "hepatitis A"
            parts = tuple(kinship.kin(word, NO_ENTRY) for word in words)
            kind = Kind.NAME if is_name(token, at == 0) else Kind.WORD
            item = Item(kind, token, token.text, form, kin, weight, sentence, parts, acronyms=acronyms.get(at, ()))
            item.passive = _is_passive(tokens, at)
        elif lemma in claims.OPPOSABLE or lemma in claims.STRONG_FUNCTION_WORDS:
            weight = 0.5 if lemma in claims.STRONG_FUNCTION_WORDS else 0.0
            item = Item(Kind.FUNCTION, token, token.text, lemma, kin, weight, sentence)
        if item:
            item.cued, item.downward, item.hedge = cued, token.negated != universal, hedge or retraction
            if item.parts and (prefix := form.partition("_")[0]) in claims.ONE_WORD_HEDGES:
                item.hedge = prefix
            cued = cued and item.kind == Kind.FUNCTION
            yield item
        universal = lemma in claims.UNIVERSALS or (universal and token.tag in (Tag.ADJECTIVE, Tag.ARTICLE, Tag.OF))
        if lemma in claims.HEDGES and (token.tag not in _NOMINAL_TAGS or lemma in claims.ONE_WORD_HEDGES):
            hedge = "" if lemma == "few" and at and tokens[at - 1].lemma == "a" else lemma
        elif item and hedge in claims.ONE_WORD_HEDGES:
            hedge = ""


def _bound(tokens: Sequence[Token], first: int, unit: str) -> tuple[int, int]:
    """The direction of the "more than" before a number, and how many tokens it takes."""
    for length in (2, 1):
        phrase = "_".join(fold(token.text).replace(" ", "_") for token in tokens[max(first - length, 0) : first])
        if first >= length and phrase in claims.BOUNDS:
            # "Repaid over ten years" is a span of time, not more than ten.
            is_span = phrase == "over" and unit in claims.TIMES and tokens[max(first - 2, 0)].lemma != "for"
            return 1 if is_span else claims.BOUNDS[phrase], length
    return 0, 0


def _is_passive(tokens: Sequence[Token], at: int) -> bool:
    if tokens[at].tag not in (Tag.VERB_ED, Tag.ADJECTIVE):
        return False
    following = [token.lemma for token in tokens[at + 1 : at + 3] if token.tag != Tag.ADVERB][:1]
    before = [token.tag for token in tokens[max(at - 3, 0) : at] if token.tag not in (Tag.ADVERB, Tag.NOT)][-1:]
    return following == ["by"] or (before == [Tag.BE] and tokens[at].tag == Tag.VERB_ED)
