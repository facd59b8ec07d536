"""A text reduced to the items that entailment turns on: words, names, values and a few function words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from sensewalk.core import Floats
from sensewalk.entailment.lexical import Kin, Kinship
from sensewalk.entailment.names import entities, is_name
from sensewalk.entailment.stances import HELPERS, IN_PHRASE, VERBS, Hedge, Hedges, says_no, shared_stances
from sensewalk.entailment.values import Value, values_in
from sensewalk.lang.en import ENGLISH, FUNCTION_WORDS, TITLES, claims
from sensewalk.lang.language import Tag, fold
from sensewalk.text import Document, Token
from sensewalk.wordnet import NO_ENTRY, lemma_of

_NUMBER_WEIGHT = 0.9
_NOMINAL_TAGS = IN_PHRASE[:3]
_MARKERS = (Tag.PREPOSITION, Tag.OF, Tag.TO)
_BEFORE_NOUN = (*IN_PHRASE, Tag.ARTICLE, Tag.DETERMINER, Tag.POSSESSIVE, Tag.SYMBOL)
_BEFORE_VERB = (*HELPERS, Tag.ADVERB, Tag.NOT, Tag.ARTICLE)


class Kind(Enum):
    WORD = auto()
    NAME = auto()
    NUMBER = auto()
    FUNCTION = auto()


@dataclass(slots=True, eq=False)
class Item:
    kind: Kind
    token: Token
    text: str
    form: str
    kin: Kin
    weight: float  # Its rarity. A function word that a claim can do without has 0.
    parts: tuple[Kin, ...] = ()  # A multiword's words.
    value: Value | None = None
    acronyms: tuple[str, ...] = ()  # Of the name that it is part of.
    sentence: int = 0
    position: int = 0  # Its token's, in the sentence.
    phrase: int = 0  # Shared by the words of a noun phrase, and by a list of such.
    marker: str = ""  # The preposition that governs it.
    negated: bool = False
    cued: bool = False  # It is the word that a negator is about.
    downward: bool = False  # Under "not" or "every", the general implies the specific.
    hedges: Hedges = ()
    past: bool = False  # Its clause is.
    passive: bool = False
    subject: Sequence[Item] = ()  # The phrase that a verb, or what follows "is" or "has", is said of.
    pronoun: str = ""  # Or the pronoun.
    continues: bool = False  # Its clause has no subject of its own, as in "..., and is closed".

    @property
    def is_nominal(self) -> bool:
        return self.kind is Kind.NAME or (self.kind is Kind.WORD and self.token.tag in _NOMINAL_TAGS)

    @property
    def may_be_name(self) -> bool:
        """At the start of a sentence, "Apple" and "Mark" look like common nouns."""
        return self.kind is Kind.NAME or (self.is_nominal and self.text[0].isupper())


@dataclass(frozen=True, slots=True)
class Statement:
    document: Document
    items: list[Item]
    negators: int


def statement_of(document: Document, kinship: Kinship, rarity: Floats) -> Statement:
    items, sentences = list[Item](), document.sentences
    for number, (tokens, following) in enumerate(zip_longest(sentences, sentences[1:], fillvalue=())):
        own = dict(_items(tokens, document.text, kinship, rarity))
        _place(own, tokens, number)
        _qualify(own, tokens, following, shared_stances(kinship).hedges(tokens, following))
        items += own.values()
    return Statement(document, items, sum(token.negator for token in document.tokens))


def _items(tokens: Sequence[Token], text: str, kinship: Kinship, rarity: Floats) -> Iterator[tuple[int, Item]]:
    values, acronyms = values_in(tokens, text), dict[int, tuple[str, ...]]()
    for start, end, name in entities(tokens, ENGLISH):
        initials = "".join(word[:1] for word in name), "".join(word[:1] for word in name if word not in FUNCTION_WORDS)
        acronyms |= dict.fromkeys(range(start, end), initials if len(name) > 1 else ())
    absorbed = {at for value in values.values() for at in range(value.first, value.last)}.difference(values)
    for at, token in enumerate(tokens):
        lemma, is_title, value = token.lemma.rstrip("."), token.lemma in TITLES, values.get(at)
        is_label = at and len(token.text) == 1 and "A" <= token.text < "I" and tokens[at - 1].pos == "n"  # "option A"
        is_word = (token.is_content and not is_title) or is_label
        is_telling = lemma in claims.OPPOSABLE or lemma in claims.STRONG_FUNCTION_WORDS
        is_negator = token.negator or (lemma == "one" and tokens[at - 1].lemma == "no")
        if at in absorbed or is_negator or not (is_word or is_telling or value):
            continue
        form = fold(token.text).replace(" ", "_").replace("-", "_")
        kin = kinship.kin(form if is_word or value else "", token.entry if is_word else NO_ENTRY)
        if value and value.kind not in ("month", "weekday"):
            yield at, Item(Kind.NUMBER, token, value.text, form, kin, _NUMBER_WEIGHT, value=value)
        elif is_word:
            weight = 1.0 if token.entry == NO_ENTRY else float(rarity[lemma_of(token.entry)])
            words = [word for word in form.split("_") if word not in FUNCTION_WORDS] if "_" in form else []
            parts = tuple(kinship.kin(word, NO_ENTRY) for word in words + ["a"] * form.endswith("_a"))  # "hepatitis A"
            kind = Kind.NAME if is_label or is_name(token, at == 0) else Kind.WORD
            yield at, Item(kind, token, token.text, form, kin, weight, parts, value, acronyms.get(at, ()))
        else:
            yield at, Item(Kind.FUNCTION, token, token.text, lemma, kin, 0.5 * (lemma in claims.STRONG_FUNCTION_WORDS))


def _place(items: dict[int, Item], tokens: Sequence[Token], sentence: int) -> None:
    """Give each item its phrase and its clause, as far as word order shows them without a parser."""
    phrase, marker, pronoun, past, continues, helper = 0, "", "", False, False, None
    nouns: list[Item] = []  # The run of nouns that has just ended.
    head = subject = nouns  # The run that those after it hang from, as in "the head of the bank".
    for at, token in enumerate(tokens):
        tag, before, item = token.tag, tokens[at - 1].tag if at else Tag.BOUNDARY, items.get(at)
        if tag not in _BEFORE_NOUN:
            marker = token.lemma if tag in _MARKERS or token.lemma in claims.RELATIONS else ""
            phrase += tag not in (Tag.COMMA, Tag.CONJUNCTION)
        if (tag in HELPERS or tag in VERBS) and helper is None:
            continues, word = before in (Tag.COMMA, Tag.CONJUNCTION), tokens[at - 1 - (before == Tag.ADVERB)]
            is_finite = tag != Tag.VERB_ING and at > 0
            pronoun = word.text if word.tag == Tag.SUBJECT and word.lemma != "who" else ""
            subject = nouns if word.lemma in ("who", "which") else head if is_finite and word.pos == "n" else []
            if before != Tag.TO and tag not in (Tag.VERB, Tag.VERB_ING):
                past = token.text.lower() in claims.PAST_HELPERS or tag == Tag.VERB_ED
        if item and tag in IN_PHRASE:
            if before not in (*IN_PHRASE, Tag.POSSESSIVE):
                is_attached = marker and nouns and 0 < at - nouns[-1].position <= 3 and marker not in claims.RELATIONS
                nouns = []
                head = head if is_attached else nouns
            nouns.append(item)
        if item:
            item.sentence, item.position, item.phrase, item.marker = sentence, at, phrase, marker
            item.past, item.continues = past, continues
            item.subject, item.pronoun = (subject, pronoun) if helper or tag in VERBS else ((), "")
            if tag in (Tag.VERB_ED, Tag.ADJECTIVE):
                following = [one.lemma for one in tokens[at + 1 : at + 3] if one.tag != Tag.ADVERB][:1]
                item.passive = following == ["by"] or (helper == Tag.BE and tag == Tag.VERB_ED)
        helper = tag if tag in HELPERS else helper if tag in _BEFORE_VERB else None


def _qualify(items: dict[int, Item], tokens: Sequence[Token], following: Sequence[Token], hedges: list[Hedges]) -> None:
    """Note what is negated, and what is not asserted."""
    is_denied = says_no(following if tokens[-1].lemma == "?" else tokens[-1:] if len(tokens) > 2 else ())
    is_denied = is_denied and (tokens[-1].lemma == "?" or tokens[-2].lemma == ":")  # "Refunds: no"
    cued = universal = False
    for at, token in enumerate(tokens):
        cued = cued or token.negator or (at > 0 and token.negated and not tokens[at - 1].negated)
        if item := items.get(at):
            # "Found no trace" negates the finding, as "did not find any trace" does.
            after = tokens[min(at + 1, len(tokens) - 1)]
            is_undone = token.tag in VERBS and after.negator and after.tag in (Tag.DETERMINER, Tag.PRONOUN)
            is_undone = is_denied or (is_undone and not token.negated)
            item.negated, item.cued = token.negated != is_undone, cued or is_undone
            item.downward, item.hedges = item.negated != universal, hedges[at]
            if item.parts and (prefix := item.form.partition("_")[0]) in claims.PREFIX_STANCES:
                item.hedges += (Hedge(claims.PREFIX_STANCES[prefix], prefix),)
            cued = cued and item.kind is Kind.FUNCTION
        universal = token.lemma in claims.UNIVERSALS or (
            universal and token.tag in (Tag.ADJECTIVE, Tag.ARTICLE, Tag.OF)
        )
