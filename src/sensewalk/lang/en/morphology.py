"""English inflection: from a word to its bases, and back."""

import re
from collections.abc import Iterable
from functools import cached_property

from sensewalk.lang.language import ADJECTIVE, ADVERB, NOUN, VERB, Tag

_ENDINGS = {
    NOUN: (
        ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
        ("men", "man"), ("ies", "y"),
    ),
    VERB: (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")),
    ADJECTIVE: (("er", "e"), ("er", ""), ("est", "e"), ("est", ""), ("ier", "y"), ("iest", "y")),
    ADVERB: (),
}  # fmt: skip
_RULES = [(ending, replacement, pos) for pos, rules in _ENDINGS.items() for ending, replacement in rules]
_BY_END = {end[-2:]: [rule for rule in _RULES if rule[0][-2:] in (end[-2:], end[-1])] for end, _, _ in _RULES}
_IRREGULAR = ("0 people person",)  # Absent from WordNet's lists.
_SIBILANT_OR_O = ("s", "x", "z", "ch", "sh", "o")
# One syllable that ends in one vowel and one consonant doubles it (hop, hopped), so "hoped" is not from it.
_DOUBLES_CONSONANT = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_OWN_PAST = ("put", "set", "cut", "hit", "let", "read", "shut", "hurt", "cost", "spread", "cast", "quit", "split")


class EnglishMorphology:
    """WordNet's exception lists and rules of detachment, with guards against false lemmas."""

    def __init__(self, exceptions: Iterable[str]) -> None:
        self._exceptions: dict[str, list[tuple[str, int]]] = {}
        for line in (*exceptions, *_IRREGULAR):
            pos, form, *bases = line.split()
            self._exceptions.setdefault(form, []).extend([(base, int(pos)) for base in bases])

    def bases(self, form: str) -> list[tuple[str, int]]:
        bases = [
            (base, pos)
            for ending, replacement, pos in _BY_END.get(form[-2:]) or _BY_END.get(form[-1:]) or ()
            if form.endswith(ending) and _inflects_so(base := form[: -len(ending)] + replacement, ending, replacement)
        ]
        if listed := self._exceptions.get(form):  # These overrule the rules for their parts of speech.
            overruled = {pos for _, pos in listed}
            return [one for one in listed if one[0] != form] + [one for one in bases if one[1] not in overruled]
        return bases

    def tags(self, form: str, lemma: str, pos: int) -> tuple[Tag, ...]:
        if pos == NOUN:
            return (Tag.NOUN if form == lemma else Tag.PLURAL,)
        if pos != VERB:
            return (Tag.ADJECTIVE if pos == ADJECTIVE else Tag.ADVERB,)
        if form == lemma:
            return (Tag.VERB, Tag.VERB_ED) if form.endswith(_OWN_PAST) else (Tag.VERB,)
        if form.endswith("ing"):
            return (Tag.VERB_ING,)
        return (Tag.VERB_S if form.endswith("s") and form != "was" else Tag.VERB_ED,)

    def guesses(self, form: str) -> tuple[Tag, ...]:
        if form.endswith("ing"):
            return Tag.VERB_ING, Tag.NOUN, Tag.ADJECTIVE
        if form.endswith(("ed", "ly")):
            return Tag.VERB_ED if form.endswith("ed") else Tag.ADVERB, Tag.ADJECTIVE
        return (Tag.PLURAL, Tag.VERB_S, Tag.ADJECTIVE) if form.endswith("s") else (Tag.NOUN, Tag.ADJECTIVE, Tag.VERB)

    @cached_property
    def _irregular_forms(self) -> dict[tuple[str, int], list[str]]:
        forms: dict[tuple[str, int], list[str]] = {}
        for form, bases in self._exceptions.items():
            for base in bases:
                forms.setdefault(base, []).append(form)
        return forms

    def inflections(self, lemma: str, pos: int) -> list[str]:
        """A phrase inflects its first word if it is a verb, else its last."""
        words = lemma.split("_")
        at = 0 if pos == VERB else len(words) - 1
        word = words[at]
        irregular = [form for form in self._irregular_forms.get((word, pos), ()) if form != word]
        regular = regular_forms(word) if word.isalpha() else {}
        endings = []
        if pos == NOUN and not irregular and not (word.endswith("s") and not word.endswith("ss")):
            endings = ["s"]
        elif pos == VERB:
            has = {"ing" if form.endswith("ing") else "s" if form.endswith("s") else "ed" for form in irregular}
            has |= {"ed"} if word in _OWN_PAST else set()
            endings = [ending for ending in ("s", "ed", "ing") if ending not in has]
        elif pos == ADJECTIVE and not irregular and len(re.findall("[aeiouy]+", word.removesuffix("e"))) == 1:
            endings = ["er", "est"]
        forms = [word, *irregular, *(regular[ending] for ending in endings if ending in regular)]
        return ["_".join([*words[:at], form, *words[at + 1 :]]) for form in dict.fromkeys(forms)]


def regular_forms(lemma: str) -> dict[str, str]:
    """A word with each regular ending."""
    stem = lemma + lemma[-1] if _DOUBLES_CONSONANT.fullmatch(lemma) else lemma.removesuffix("e")
    is_consonant_y = re.search(r"[^aeiou]y$", lemma) is not None
    before_e = lemma[:-1] + "i" if is_consonant_y else stem
    return {
        "s": before_e + "es" if is_consonant_y else lemma + ("es" if lemma.endswith(_SIBILANT_OR_O[:-1]) else "s"),
        "ing": (lemma if lemma.endswith("ee") or len(lemma) < 3 else stem) + "ing",
        **{ending: before_e + ending for ending in ("ed", "er", "est")},
    }


def _inflects_so(base: str, ending: str, replacement: str) -> bool:
    if len(base) < 3:
        return base + ending in {"goes", "going", "does", "doing", "being", "ads", "tvs", "pcs", "cds", "exes"}
    if ending == "s":
        return not base.endswith("s")
    if ending == "es":
        return base.endswith(_SIBILANT_OR_O)
    return bool(replacement) or not _DOUBLES_CONSONANT.fullmatch(base)
