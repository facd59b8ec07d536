"""From what people write to WordNet's lemmas: spelling and inflection."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import product
from string import ascii_lowercase

from sensewalk.wordnet.notation import ADJECTIVE, ADVERB, NOUN, VERB

_ENDINGS = {
    NOUN: (
        ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
        ("men", "man"), ("ies", "y"),
    ),
    VERB: (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")),
    ADJECTIVE: (("er", "e"), ("er", ""), ("est", "e"), ("est", ""), ("ier", "y"), ("iest", "y")),
    ADVERB: (),
}  # fmt: skip
_BY_LAST_LETTER = [
    {letter: [rule for rule in _ENDINGS[pos] if rule[0][-1] == letter] for letter in ascii_lowercase}
    for pos in range(4)
]
_IRREGULAR = ("0 people person",)  # Absent from WordNet's lists.
_SIBILANT_OR_O = ("s", "x", "z", "ch", "sh", "o")
# One syllable that ends in one vowel and one consonant doubles it (hop, hopped), so "hoped" is not from it.
_DOUBLES_CONSONANT = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_PLAIN_MARKS = str.maketrans("’‘ʼ´`‐‑", "'''''--", "\u00ad\u200b\u200c\u200d\ufeff")
_SEPARATORS = re.compile(r"[\s_-]+")
MAX_PHRASE_WORDS = 9  # WordNet's longest lemma.


def fold(text: str) -> str:
    """Lower case, without accents, with plain apostrophes and hyphens."""
    if not text.isascii() or "`" in text:
        decomposed = unicodedata.normalize("NFKD", text.translate(_PLAIN_MARKS))
        text = "".join(character for character in decomposed if not unicodedata.combining(character))
    return text.lower()


class Morphology:
    """WordNet's exception lists and rules of detachment, with guards against false lemmas."""

    def __init__(self, exceptions: Iterable[str], entry: Callable[[str, int], int | None]) -> None:
        self._entry = entry
        self._exceptions: list[dict[str, list[str]]] = [{}, {}, {}, {}]
        for line in (*exceptions, *_IRREGULAR):
            pos, form, *bases = line.split()
            self._exceptions[int(pos)].setdefault(form, []).extend(bases)

    def lemmas(self, form: str, pos: int) -> list[str]:
        """The lemmas that a folded word can be a form of, the word itself first."""
        return [lemma for lemma, _ in self.entries(form, pos)]

    def entries(self, form: str, pos: int) -> list[tuple[str, int]]:
        """As `lemmas`, each with its entry."""
        return [(base, entry) for base in self.bases(form, pos) if (entry := self._entry(base, pos)) is not None]

    def bases(self, form: str, pos: int) -> list[str]:
        """As `lemmas`, but whether or not WordNet has them: a phrase's words need not be lemmas."""
        if form in self._exceptions[pos]:
            return list(dict.fromkeys([form, *self._exceptions[pos][form]]))
        bases = [form]
        for ending, replacement in _BY_LAST_LETTER[pos].get(form[-1:], ()):
            if form.endswith(ending) and _inflects_so(base := form[: -len(ending)] + replacement, ending, replacement):
                bases.append(base)
        return bases

    @cached_property
    def _irregular_forms(self) -> dict[tuple[str, int], list[str]]:
        forms: dict[tuple[str, int], list[str]] = {}
        for pos, exceptions in enumerate(self._exceptions):
            for form, bases in exceptions.items():
                for base in bases:
                    forms.setdefault((base, pos), []).append(form)
        return forms

    def inflections(self, lemma: str, pos: int) -> list[str]:
        """The lemma and its forms. A phrase inflects its first word if it is a verb, else its last."""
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
            endings = [ending for ending in ("s", "ed", "ing") if ending not in has]
        elif pos == ADJECTIVE and not irregular and len(re.findall("[aeiouy]+", word.removesuffix("e"))) == 1:
            endings = ["er", "est"]
        forms = [word, *irregular, *(regular[ending] for ending in endings if ending in regular)]
        return ["_".join([*words[:at], form, *words[at + 1 :]]) for form in dict.fromkeys(forms)]

    def phrase_lemmas(self, phrase: str, pos: int) -> list[str]:
        """The lemmas of a folded word or phrase, however its words are joined."""
        words = _SEPARATORS.split(phrase)
        found = self.lemmas("_".join(phrase.split()), pos)
        if found or not 1 < len(words) <= MAX_PHRASE_WORDS:
            return found
        # At most one word of a phrase inflects: "guinea pigs", "gave up", "mothers in law".
        variants = (
            [*words[:at], base, *words[at + 1 :]] for at, word in enumerate(words) for base in self.bases(word, pos)
        )
        spellings = (joint.join(variant) for variant, joint in product(variants, ("_", "-", "")))
        return [spelling for spelling in dict.fromkeys(spellings) if self._entry(spelling, pos) is not None]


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
