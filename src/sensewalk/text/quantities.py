"""Numbers in a sentence, however they are written, with what they count."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sensewalk.text.tagger import Token
from sensewalk.text.tags import Tag

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SMALL = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_ORDINAL_VALUES = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "bn": 1e9, "b": 1e9}
_SIGNS = {"%": "percent", "per_cent": "percent", "$": "dollar", "€": "euro", "£": "pound", "¥": "yen"}
_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*[.,]?\d+)([a-z]{0,4})")


class Quantity(NamedTuple):
    """Tokens `first` to `last`, half-open. `value` is a number or, for such as "10:30" and "3/4", the text."""

    first: int
    last: int
    value: float | str
    unit: str
    text: str


def _simple_value(lemma: str) -> float | None:
    parts = re.split("[-_]", lemma)
    if all(part in _SMALL for part in parts):
        return sum(_SMALL[part] for part in parts)
    if len(parts) == 2 and parts[0] in _SMALL and parts[1] in _SCALES:
        return _SMALL[parts[0]] * _SCALES[parts[1]]
    return None


def quantities(tokens: Sequence[Token]) -> list[Quantity]:
    found: list[Quantity] = []
    at = 0
    while at < len(tokens):
        quantity = _quantity_at(tokens, at)
        found += [quantity] if quantity else []
        at = quantity.last if quantity else at + 1
    return found


def _quantity_at(tokens: Sequence[Token], first: int) -> Quantity | None:
    token, before = tokens[first], tokens[first - 1] if first else None
    lemma, unit, last = token.lemma, "", first + 1
    value: float | str | None
    if token.pinned >= 0:
        return None
    if digits := _DIGITS.fullmatch(lemma):
        number, unit = digits.groups()
        value = float(number.replace(",", "" if re.search(r",\d{3}(?!\d)", number) else "."))
        if unit in _SHORT_SCALES and ((before and before.lemma in _SIGNS) or unit in ("k", "mn", "bn")):
            value, unit = value * _SHORT_SCALES[unit], ""
        unit = "" if unit in ("st", "nd", "rd", "th") else unit
    elif lemma[:1].isdigit() and token.tag == Tag.NUMBER:
        return Quantity(first, last, lemma, "", token.text)
    elif lemma in _SCALES and token.tag != Tag.PLURAL:
        value = float(_SCALES[lemma])
    elif lemma in _ORDINAL_VALUES and token.tag == Tag.ADJECTIVE:
        return Quantity(first, last, _ORDINAL_VALUES[lemma], "", token.text)
    elif (value := _simple_value(lemma)) is None:
        return None
    value, last = _continued(tokens, value, last, spelled=not digits)
    start = first
    if before and before.end == token.start and before.text in ("-", "−"):
        value, start = -value, first - 1
    if start and tokens[start - 1].lemma in _SIGNS and tokens[start - 1].lemma not in ("%", "per_cent"):
        unit, start = _SIGNS[tokens[start - 1].lemma], start - 1
        if last < len(tokens) and tokens[last].lemma in _SHORT_SCALES:
            value, last = value * _SHORT_SCALES[tokens[last].lemma], last + 1
    elif last < len(tokens) and (tokens[last].lemma in _SIGNS or tokens[last].lemma in _SIGNS.values()):
        unit, last = _SIGNS.get(tokens[last].lemma, tokens[last].lemma), last + 1
    elif not unit:
        unit = next((one.lemma for one in tokens[last : last + 1] if one.tag in (Tag.NOUN, Tag.PLURAL)), "")
    parts = [
        " " * (one.start > other.end) + one.text
        for other, one in zip(tokens[start:last], tokens[start + 1 : last], strict=False)
    ]
    return Quantity(start, last, round(value, 9), unit, tokens[start].text + "".join(parts))


def _continued(tokens: Sequence[Token], value: float, last: int, spelled: bool) -> tuple[float, int]:
    """Take in the rest of "3 million" or "two hundred and five"."""
    total = 0.0
    while last < len(tokens):
        lemma = tokens[last].lemma
        small = _simple_value(lemma) if spelled else None
        if lemma in _SCALES:
            value = (value or 1) * _SCALES[lemma]
            if _SCALES[lemma] > 100:
                total, value = total + value, 0
        elif small is not None and (value % 100 == 0 or (value % 10 == 0 and small < 10)) and total + value >= 20:
            value += small
        elif not (
            spelled
            and lemma == "and"
            and total + value >= 100
            and value % 100 == 0
            and last + 1 < len(tokens)
            and _simple_value(tokens[last + 1].lemma)
        ):
            break
        last += 1
    return total + value, last
