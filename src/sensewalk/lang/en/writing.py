"""How English is written: contractions, abbreviations and numbers."""

import re

from sensewalk.lang.language import Numbers

CLITICS = "['’‘ʼ´`](?:s|re|ve|ll|d|m)\\b"
_CONTRACTION = re.compile(r"(.*?)(n't|'s|'re|'ve|'ll|'d|'m)")
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_WITHOUT_APOSTROPHE = {
    f"{verb}nt": (verb, "nt") for verb in "do does did is are was were has have had could would should ca ai".split()
} | {"gonna": ("gon", "na"), "wanna": ("wan", "na"), "gotta": ("got", "ta"), "im": ("i", "m"), "ive": ("i", "ve")}
_FULL_FORMS = {"n't": "not", "nt": "not", "gon": "going", "wan": "want", "na": "to", "ta": "to", "m": "'m", "ve": "'ve"}

TITLES = frozenset(f"{title}{stop}" for title in "mr mrs ms dr prof sir".split() for stop in ("", ".")) - {"sir."}
ABBREVIATIONS = frozenset(
    f"{word}."
    for word in """mr mrs ms dr prof st jr sr mt sen rep gov gen col capt lt sgt rev pres inc corp ltd co bros dept
    ave blvd etc vs approx cf al vol pp jan feb apr aug sep sept oct nov dec calif""".split()
)
AFTER_NUMBER = {"am": "a.m.", "pm": "p.m.", "a.m": "a.m.", "p.m": "p.m."}
NUMBERS = Numbers(
    scales={"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12},
    short_scales={"k": 1e3, "m": 1e6, "mn": 1e6, "bn": 1e9, "b": 1e9},
    units={"%": "percent", "per_cent": "percent", "$": "dollar", "€": "euro", "£": "pound", "¥": "yen"},
    fractions={"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "quarters": 1 / 4},
    minus=("minus", "negative"),
    plus=("and",),
    links=("of", "a", "an"),
    ordinal_endings=("st", "nd", "rd", "th"),
)


def contraction(word: str) -> list[tuple[int, str]]:
    """The length and the full form of each part, such as (2, "will") and (3, "not") for "won't"."""
    parts = match.groups() if "'" in word and (match := _CONTRACTION.fullmatch(word)) else _WITHOUT_APOSTROPHE.get(word)
    if not parts:
        return []
    (stem, end), full_end = parts, _FULL_FORMS.get(parts[1], parts[1])
    full_stem = (
        _BEFORE_NOT.get(stem, stem) if full_end == "not" else _FULL_FORMS.get(stem, stem) if end == "na" else stem
    )
    return [(len(stem), full_stem), (len(end), full_end)][not stem :]
