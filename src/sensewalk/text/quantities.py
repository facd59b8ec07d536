"""Numbers in a sentence, however they are written, with what they count."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from text_to_num import alpha2digit

from sensewalk.lang.language import Language, Numbers, Tag
from sensewalk.text.batch import NOT_PINNED
from sensewalk.text.views import Token

_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*+(?:[.,]\d++)?)(?<=\d)([a-z]{0,4})")
_WORD_JOINTS = re.compile("[-_]")
_DASHES = ("-", "−", "–")
_LONGEST = 16  # Tokens in a number, which is ample.
_MOST_DIGITS = 30


class Quantity(NamedTuple):
    """Tokens `first` to `last`, half-open. `value` is a number or, for such as "10:30" and "3/4", the text."""

    first: int
    last: int
    value: float | str
    unit: str
    text: str


class _Amount(NamedTuple):
    value: float
    used: int  # Words.
    suffix: str = ""


def quantities(tokens: Sequence[Token], language: Language) -> list[Quantity]:
    found: list[Quantity] = []
    at = 0
    while at < len(tokens):
        may_count = tokens[at].tag == Tag.NUMBER or _may_open(tokens[at].lemma, language)
        quantity = _quantity_at(tokens, at, found[-1].last if found else 0, language) if may_count else None
        found += [quantity] if quantity else []
        at = quantity.last if quantity else at + 1
    return found


@lru_cache(maxsize=1 << 15)
def _parsed(words: str, code: str) -> tuple[float, str] | None:
    """The value and the ending of what is one number, in digits or in words."""
    written = alpha2digit(words, code, 0) if words[:1].isalpha() and words.isascii() and code == "en" else words
    if len(written) > _MOST_DIGITS or not (match := _DIGITS.fullmatch(written)):
        return None
    return float(match[1].replace(",", "" if re.search(r",\d{3}(?!\d)", match[1]) else ".")), match[2]


def _plain_amount(words: Sequence[str], tags: Sequence[Tag], code: str) -> _Amount | None:
    """Digits, or the longest run of number words that is one number."""
    best = None
    for used, tag in enumerate(tags, 1):
        if (parsed := _parsed(" ".join(words[:used]), code)) and tag != Tag.PLURAL:
            # "Second" and "third" are ordinals only as adjectives.
            if not parsed[1] or not words[0].isalpha() or tag == Tag.ADJECTIVE or (best and tag != Tag.NOUN):
                best = _Amount(parsed[0], used, parsed[1])
        elif best is None or used > best.used + 1:  # One word, such as "and" or "point", may lead on.
            break
    return best


def _fraction(words: Sequence[str], numbers: Numbers) -> tuple[float, int, bool]:
    """As in "a half" and "quarters of a": the fraction or 0, how many words it takes, and whether a scale follows."""
    at = int(bool(words) and words[0] in numbers.links)
    fraction = numbers.fractions.get(words[at], 0) if at < len(words) else 0
    end = next((end for end in range(at + 1, len(words)) if words[end] not in numbers.links), None)
    return (fraction, end, True) if end and words[end] in numbers.scales else (fraction, at + 1, False)


def _amount(words: Sequence[str], tags: Sequence[Tag], language: Language) -> _Amount | None:
    """With what the library does not read: fractions, "dozen", and a scale after digits."""
    numbers, plain = language.numbers, _plain_amount(words, tags, language.code)
    value, used, suffix = _Amount(1, 0) if plain is None or words[0] in numbers.fractions else plain
    is_sum = 0 < used < len(words) and words[used] in numbers.plus
    fraction, length, is_scaled = _fraction(words[used + is_sum :], numbers)
    is_share = used and words[used + length : used + length + 1] == list(numbers.share)  # "two thirds of"
    if fraction and not suffix and (is_sum or is_scaled or is_share):
        value, used = value + fraction if is_sum else value * fraction, used + is_sum + length
    while used < len(words) and words[used] in numbers.scales and tags[used] != Tag.PLURAL and not suffix:
        value, used = value * numbers.scales[words[used]], used + 1
    return _Amount(value, used, suffix) if used else plain


@lru_cache(maxsize=1 << 16)
def _may_open(lemma: str, language: Language) -> bool:
    opening, numbers = _WORD_JOINTS.split(lemma, 1)[0], language.numbers
    return opening in numbers.fractions or opening in numbers.scales or _parsed(opening, language.code) is not None


def _amount_at(tokens: Sequence[Token], first: int, language: Language) -> tuple[float, int, str] | None:
    """Its value, the token after it, and its ending or unit. A multiword may hold either, as in "a half hour"."""
    if not _may_open(tokens[first].lemma, language):
        return None
    places = range(first, min(first + _LONGEST, len(tokens)))
    parts = [(word, at) for at in places for word in _WORD_JOINTS.split(tokens[at].lemma)]
    if not (amount := _amount([word for word, _ in parts], [tokens[at].tag for _, at in parts], language)):
        return None
    last = parts[amount.used - 1][1]
    rest = [word for word, at in parts[amount.used :] if at == last]
    if (unit := "_".join(rest).removesuffix("s")) in language.numbers.times:  # "Two weeks" is a word of WordNet's.
        return amount.value, last + 1, unit
    return None if rest and last == first else (amount.value, last + 1, amount.suffix or "_".join(rest))


def _quantity_at(tokens: Sequence[Token], first: int, free: int, language: Language) -> Quantity | None:
    """Tokens before `free` belong to another number."""
    token, numbers = tokens[first], language.numbers
    if token.pinned != NOT_PINNED or not (token.is_content or token.tag == Tag.NUMBER):
        return None
    if (amount := _amount_at(tokens, first, language)) is None:
        is_code = token.tag == Tag.NUMBER and token.lemma[0].isdigit()
        return Quantity(first, first + 1, token.lemma, "", token.text) if is_code else None
    (value, last, unit), start = amount, first
    currencies = {sign: name for sign, name in numbers.units.items() if name != numbers.units["%"]}
    currency = ""
    while start > max(free, first - 2):  # "-$5" and "$-5" alike.
        before = tokens[start - 1]
        if before.lemma in currencies and not currency:
            currency = currencies[before.lemma]
        elif value > 0 and _is_minus(tokens, start - 1, free, language):
            value = -value
        else:
            break
        start -= 1
    following = tokens[last].lemma if last < len(tokens) else ""
    if unit in numbers.short_scales and (currency or unit not in ("m", "b")):  # Else they are metres and bytes.
        value, unit = value * numbers.short_scales[unit], ""
    elif currency and following in numbers.short_scales:
        value, last = value * numbers.short_scales[following], last + 1
    unit = "" if unit in numbers.ordinal_endings else unit
    if currency:
        unit = currency
    elif following in numbers.units or following in numbers.units.values():
        unit, last = numbers.units.get(following, following), last + 1
    elif not unit and following and tokens[last].tag in (Tag.NOUN, Tag.PLURAL):
        unit = following
    spaced = (" " * (one.start > other.end) + one.text for other, one in pairwise(tokens[start:last]))
    return Quantity(start, last, round(float(value), 9), unit, tokens[start].text + "".join(spaced))


def _is_minus(tokens: Sequence[Token], at: int, free: int, language: Language) -> bool:
    """Not in a range, or "ten minus five"."""
    sign = tokens[at]
    if sign.text in _DASHES:
        is_joined = at and tokens[at - 1].end == sign.start and tokens[at - 1].text[-1] not in "([=:$€£"
        return sign.end == tokens[at + 1].start and not is_joined
    return sign.lemma in language.numbers.minus and not (at and at == free)
