"""Numbers and dates as values of some kind, and whether a stated one makes a claimed one true."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from dateutil import parser

from sensewalk.lang.en import ENGLISH
from sensewalk.lang.en.claims import BOUND_NAMES, BOUNDS, ORDINALS
from sensewalk.lang.language import Tag
from sensewalk.text import Token
from sensewalk.text.quantities import Quantity, quantities

_SHORT_DATE = re.compile(
    r"(?=[\dQ])(?<![\w/.-])(?:\d{4}([/-])\d\d?\1\d\d?|\d\d?([/.-])\d\d?\2\d{4}|Q(?P<quarter>[1-4]))(?![^\WT]|[/-]|\.\d)"
)
_SYMBOL = re.compile("°[CF]|[kKMGT][A-Z][a-z]?")
_WRITTEN_UNIT = re.compile(r"[ -]?(°[CF]|[^\W\d]+)")
_BOUND = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, BOUNDS)).replace('_', ' ')}) ?$", re.IGNORECASE | re.ASCII)
_CALENDAR = parser.parserinfo()
_MARKED = frozenset(ENGLISH.numbers.units.values())
_HALF_DAYS = {"am": 0, "a.m.": 0, "pm": 12, "p.m.": 12}
_ROUNDED, _ROUGH = 0.05, 0.1  # How far, as a share, a value may be off.


@dataclass(slots=True)
class Value:
    """Tokens `first` to `last`, half-open. `kind` is empty for a count or a measure, which its `unit` tells apart."""

    first: int
    last: int
    amount: float | str
    text: str
    kind: str = ""
    unit: str = ""
    step: float = 0  # The place of its last digit, if it may have been rounded.
    bound: int | None = None  # As in BOUNDS.
    span: tuple[float, float] | None = None  # The range of which it is an end.

    def __str__(self) -> str:
        return "{:,.12g} to {:,.12g}".format(*self.span) if self.span else BOUND_NAMES[self.bound or 0] + self.text


def with_dates_in_words(text: str) -> str:
    """ "2021-03-05" as "March 5, 2021", and "Q3" as "third quarter". 05/03/2021 could be two days, and so stays."""

    def spelled(match: re.Match[str]) -> str:
        if match["quarter"]:
            return f"{ORDINALS[int(match['quarter']) - 1]} quarter"
        with suppress(ValueError):
            day = parser.parse(match[0])
            if match[1] or day == parser.parse(match[0], dayfirst=True):
                return f"{_CALENDAR.MONTHS[day.month - 1][-1]} {day.day}, {day.year} "
        return match[0]

    return _SHORT_DATE.sub(spelled, text)


def values_in(tokens: Sequence[Token], text: str) -> dict[int, Value]:
    """A sentence's values, by the token that stands for each. Months and weekdays are among them."""
    found = {one.first: _value(tokens, one, text) for one in quantities(tokens, ENGLISH)}
    for (_, low), (at, high) in pairwise(found.items()):
        joint = text[tokens[low.last - 1].end : tokens[at].start].strip().removeprefix(low.unit).strip()
        opener = tokens[low.first - 1].lemma if low.first else ""
        if (joint in ("-", "–", "to") and opener != "from") or (opener, joint) == ("between", "and"):
            _join(low, high)
    for at, token in enumerate(tokens):
        if token.is_content and token.text[0].isupper() and len(name := token.text.rstrip(".")) > 2:
            if month := _CALENDAR.month(name):
                days = (one for one in found.values() if at + 1 == one.first or 0 <= at - one.last <= 1)
                for day in (one for one in days if not one.kind and one.amount in range(1, 32)):
                    day.kind, day.unit = "day", ""
                found[at] = Value(at, at + 1, month, token.text, "month")
            elif (weekday := _CALENDAR.weekday(name)) is not None and len(name) > 3:
                found[at] = Value(at, at + 1, weekday, token.text, "weekday")
    return found


def _value(tokens: Sequence[Token], number: Quantity, source: str) -> Value:
    first, last, amount, unit, text = number
    value, digits = Value(first, last, amount, text, unit=unit), re.search(r"[\d,]*\d(?:\.(\d+))?(?::(\d\d))?", text)
    half = _HALF_DAYS.get(unit, _HALF_DAYS.get("".join(token.lemma for token in tokens[last : last + 1])))
    written = _WRITTEN_UNIT.match(source, tokens[last - 1].end - len(unit) * text.lower().endswith(unit))
    is_symbol = written and (written[1].lower() == unit or _SYMBOL.fullmatch(written[1]))  # Its case matters: MW, mW.
    is_count = unit and (tokens[min(last, len(tokens) - 1)].tag == Tag.PLURAL or tokens[first - 1].pos == "v")
    if digits and (half is not None or digits[2]) and (clock := re.fullmatch(r"(\d\d?)(?::(\d\d))?", digits[0])):
        hours = int(clock[1]) if half is None else int(clock[1]) % 12 + half
        value.amount, value.kind, value.unit = hours + int(clock[2] or 0) / 60, "time", ""
        value.last += half is not None and not text.lower().endswith("m")
        value.text = source[tokens[first].start : tokens[value.last - 1].end].removesuffix(".")
    elif unit in _MARKED:
        value.kind = "percent" if unit == "percent" else "money"
    elif re.fullmatch(r"1[5-9]\d\d|20\d\d", text) and not is_count and not (is_symbol and not unit):
        value.kind, value.unit = "year", ""
    elif (
        not unit
        and not is_symbol
        and digits
        and digits[1]
        and first
        and tokens[first - 1].is_content
        and text == digits[0]
    ):
        value.amount = text  # "Version 3.10" is a label, and not 3.1.
    elif written and is_symbol:
        value.unit, value.last = written[1], last + 2 * (written[1][0] == "°")
    if digits and not isinstance(value.amount, str) and value.kind in ("", "percent", "money") and not digits[2]:
        shown = float(digits[0].replace(",", ""))
        value.step = 10.0 ** -len(digits[1] or "") * (abs(value.amount) / shown if shown else 1)
    start = tokens[first].start
    if bound := _BOUND.search(source, max(start - 16, 0), start):
        # "Repaid over ten years" is a span of time, not more than ten.
        is_span = bound[1] == "over" and unit in ENGLISH.numbers.times and tokens[max(first - 2, 0)].lemma != "for"
        value.bound = 1 if is_span else BOUNDS["_".join(bound[1].lower().split())]
        value.first -= sum(token.start >= bound.start() for token in tokens[max(first - 3, 0) : first])
    return value


def _join(low: Value, high: Value) -> None:
    """The ends of "4-7%" and "$3 to 5 million" share their unit and their scale."""
    if isinstance(low.amount, str) or isinstance(high.amount, str) or "year" in (low.kind, high.kind):
        return
    if low.amount < high.amount and (low.unit == high.unit or not low.unit or not high.unit):
        scale = 1000 ** round(len(f"{high.step:.0f}") // 3) if low.step <= 1 else 1
        low.amount *= scale if low.amount * scale < high.amount else 1
        low.kind, low.unit = high.kind, high.unit = high.kind or low.kind, high.unit or low.unit
        low.span = high.span = low.amount, high.amount


@cache
def _registry() -> Any:
    import pint  # It takes 0.4 s, and most runs never meet two units.

    registry: Any = pint.UnitRegistry(on_redefinition="ignore")
    registry.define("decade = 10 * year")  # To pint it is a ratio of frequencies.
    return registry


@lru_cache(maxsize=1 << 12)
def _conversion(unit: str, into: str) -> tuple[float, float] | None:
    """The factor and the offset from one unit to another of its dimension."""
    if not all(re.fullmatch(r"°?[^\W\d]{1,30}", one) for one in (unit, into)):
        return None
    names = [re.sub(r"(?<=^degree_).", lambda first: first[0].upper(), one) for one in (unit, into)]
    with suppress(AttributeError, TypeError, ValueError):  # Each of pint's errors is one of these.
        zero, one = (_registry().Quantity(amount, names[0]).to(names[1]).magnitude for amount in (0, 1))
        return one - zero, zero
    return None


def is_measure(value: Value, other: Value) -> bool:
    """Whether both have units of one dimension."""
    return not value.kind and not other.kind and _conversion(value.unit, other.unit) is not None


def are_of_a_kind(value: Value, other: Value) -> bool:
    """Only such values contradict each other: a year is no rival to a sum of money, nor people to days."""
    if value.kind or other.kind:
        return value.kind == other.kind
    return value.unit == other.unit or not value.unit or not other.unit or is_measure(value, other)


def satisfies(stated: Value, claimed: Value) -> bool:
    have, want, bound, slack = stated.amount, claimed.amount, claimed.bound or 0, 0.0
    if isinstance(have, str) or isinstance(want, str):
        return have == want or stated.text == claimed.text
    if claimed.kind != stated.kind:  # A bare number may leave out what the text gives it.
        is_plain = not {claimed.kind, stated.kind} & {"month", "weekday", "percent"} and claimed.kind != "money"
        is_plain = is_plain and not ("year" in (claimed.kind, stated.kind) and (claimed.unit or stated.unit))
        return have == want and is_plain and not (claimed.kind and stated.kind)
    if stated.unit != claimed.unit and stated.unit and claimed.unit:
        if conversion := not claimed.kind and _conversion(stated.unit, claimed.unit):
            have, slack = have * conversion[0] + conversion[1], max(claimed.step / 2, 1e-9 * abs(want))
        elif claimed.kind or have != want:
            return False
    if (stated.bound or 0) * bound < 0:
        return False
    if bound and stated.span:
        have += (stated.span[bound < 0] - stated.amount) * (have / stated.amount if stated.amount else 1)  # type: ignore[operator]
    if claimed.bound == 0:
        zeros = len(whole := f"{abs(want):.0f}") - len(whole.rstrip("0"))
        slack = max(min(max(claimed.step, 10**zeros * (want > 9)) / 2, _ROUGH * abs(want)), _ROUNDED * abs(want))
    else:
        slack = min(claimed.step / 2 if claimed.step > stated.step > 0 else slack, _ROUNDED * abs(want))
    if bound and have != want:
        return (have - want) * bound > 0
    # 500 is at least 500, but not more.
    return abs(have - want) <= slack and (abs(bound) < 2 or abs(stated.bound or 0) == 2)
