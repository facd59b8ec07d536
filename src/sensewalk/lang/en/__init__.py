"""English: its contractions, and the rest from `words.toml`, `morphology` and the tagger's model."""

import re
from pathlib import Path

from sensewalk.lang.en.morphology import EnglishMorphology
from sensewalk.lang.language import fold, load_language

_CONTRACTION = re.compile(r"(.*?)(n't|'s|'re|'ve|'ll|'d|'m)")
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_WITHOUT_APOSTROPHE = {
    f"{verb}nt": (verb, "nt") for verb in "do does did is are was were has have had could would should ca ai".split()
} | {"gonna": ("gon", "na"), "wanna": ("wan", "na"), "gotta": ("got", "ta"), "im": ("i", "m"), "ive": ("i", "ve")}
_FULL_FORMS = {"n't": "not", "nt": "not", "gon": "going", "wan": "want", "na": "to", "ta": "to", "m": "'m", "ve": "'ve"}
_ALIKE = str.maketrans("ckqzwj", "ssssfg", "aeiouy-_")


def contraction(word: str) -> list[tuple[int, str]]:
    """The length and the full form of each part, such as (2, "will") and (3, "not") for "won't"."""
    parts = match.groups() if "'" in word and (match := _CONTRACTION.fullmatch(word)) else _WITHOUT_APOSTROPHE.get(word)
    if not parts:
        return []
    (stem, end), full_end = parts, _FULL_FORMS.get(parts[1], parts[1])
    full_stem = (_BEFORE_NOT if full_end == "not" else _FULL_FORMS if end == "na" else {}).get(stem, stem)
    return [(len(stem), full_stem), (len(end), full_end)][not stem :]


def outline(word: str) -> str:
    """Its consonants, without the choices between them that British and American spelling make differently."""
    return re.sub(r"(.)\1+", r"\1", word.replace("gh", "f").replace("ph", "f")).translate(_ALIKE)


# Accents are folded only to look a word up, as WordNet writes "cafe" and "naive".
ENGLISH = load_language(Path(__file__).parent, EnglishMorphology, fold, outline, contraction, lambda word: [])
FUNCTION_WORDS, TITLES = ENGLISH.function_words, ENGLISH.titles
