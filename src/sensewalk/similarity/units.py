"""What is compared in a text: its distinct words, names and numbers, each with a weight."""

from typing import NamedTuple

from sensewalk.core import Floats
from sensewalk.encoders.words import word_list
from sensewalk.lang.language import Language, Tag, fold
from sensewalk.text import NOT_PINNED, Document, Token
from sensewalk.text.quantities import quantities
from sensewalk.vectors.seeds import Terms
from sensewalk.wordnet import NO_ENTRY, lemma_of

_NUMBER_WEIGHT, _NEGATION_WEIGHT, FUNCTION_WEIGHT = 1.1, 0.5, 0.05
_NEGATION = "¬"
_RARITY_POWER = 1.4


class Unit(NamedTuple):
    """Units with one `key` are the same. `word` is what has a static vector, and `term` what has a walk, if any.

    Only a content word can match another unit than itself, and only a name or an unknown word by its spelling.
    """

    key: str
    word: str
    term: int = NO_ENTRY
    is_content: bool = False
    is_spelled: bool = False
    lexicon: int = 0  # Which of two languages' it is from.


class Bag(NamedTuple):
    """A text's distinct units, each with its weight and the first token that it came from."""

    units: list[Unit]
    weights: list[float]
    tokens: list[Token]


def _content_unit(token: Token, terms: Terms, any_pos: bool, is_english: bool) -> Unit:
    if token.pinned != NOT_PINNED:
        return Unit(str(token.pinned), "", terms.of_token(token), True)
    key = fold(token.lemma) if is_english else token.lemma
    if token.entry == NO_ENTRY:
        is_known = is_english and word_list().knows(key)
        return Unit(key, key * is_known, NO_ENTRY, True, token.is_name or not (is_known and token.text.islower()))
    term = terms.first_lemma + lemma_of(token.entry) if any_pos and "#" not in token.text else token.entry
    return Unit(key, key, term, True, token.is_name)


def in_language(bag: Bag, code: str, lexicon: int) -> Bag:
    """Only English words have static vectors, and across languages only names and numbers are the same by spelling."""

    def moved(unit: Unit) -> Unit:
        is_word = not unit.is_spelled and unit.key[0] not in ("#", _NEGATION) and not unit.key.isdigit()
        has_vector = code == "en" or unit.key[0] == "#"
        return unit._replace(
            key=f"{code} {unit.key}" if is_word else unit.key, word=unit.word * has_vector, lexicon=lexicon
        )

    return bag._replace(units=list(map(moved, bag.units)))


def bag_of(document: Document, language: Language, terms: Terms, rarity: Floats, any_pos: bool) -> Bag:
    """Rare words weigh most, and a name or word that WordNet lacks is as rare as can be."""
    found: dict[Unit, tuple[float, Token]] = {}
    for sentence in document.sentences:
        numbers = {at: one for one in quantities(sentence, language) for at in range(one.first, one.last)}
        for at, token in enumerate(sentence):
            if number := numbers.get(at):
                unit = Unit(f"#{number.value}", str(number.value).removesuffix(".0"))
                found.setdefault(unit, (_NUMBER_WEIGHT, token._replace(text=number.text)))
            elif token.is_content:
                weight = 1.0 if token.entry == NO_ENTRY else float(rarity[lemma_of(token.entry)])
                found.setdefault(
                    _content_unit(token, terms, any_pos, language.code == "en"), (weight**_RARITY_POWER, token)
                )
            elif token.negator:
                found.setdefault(Unit(_NEGATION, ""), (_NEGATION_WEIGHT, token))
            elif token.tag < Tag.COMMA:
                found.setdefault(Unit(token.lemma, token.lemma), (FUNCTION_WEIGHT, token))
    return Bag(list(found), [weight for weight, _ in found.values()], [token for _, token in found.values()])
