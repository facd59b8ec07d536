"""From a language's word lists to the arrays of a lexicon, with its forms, frequencies and function words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from sensewalk.core import Floats, InputError, NamedArrays
from sensewalk.lang.en import FUNCTION_WORDS
from sensewalk.lang.language import ADJECTIVE, NOUN, plain
from sensewalk.lang.others import compound, libraries, loose, unpointed
from sensewalk.wordnet.lexicon import ACRONYM, CAPITALISED, LOWER_CASE, entry_of
from sensewalk.wordnet.priors import Priors, fitted_weights
from sensewalk.wordnet.strings import pack_strings
from sensewalk.wordnet.synsets import Synsets

COUNT_SCALE = 1000  # A word's senses share this many made-up uses.
# A function word is at least this frequent, on the Zipf scale, and by so much more than what it means is in English.
_FREQUENT, _MORE_FREQUENT, _ALWAYS = 5.2, 1.0, 6.4
_UNSPACED = re.compile("[\u0e00-\u0eff\u0f00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]").search
_CAPITALISED_NOUNS, _COMPOUNDING = 0.8, 0.2  # Shares of the nouns.
_LONGEST_WORD, _SHORTEST_STEM, _SAMPLED = 80, 3, 2000
Words = Sequence[tuple[int, str]]


class Merged:
    """Several lists as one. Each spreads one vote over a word's senses, so a careful list counts for more."""

    def __init__(self, code: str, lists: Iterable[Words], english: Synsets) -> None:
        self.senses: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self.written: dict[tuple[str, int], str] = {}
        for words in lists:
            own: dict[str, set[int]] = defaultdict(set)
            for synset, word in words:
                if (word := "_".join(unpointed(word).split())) and len(word) <= _LONGEST_WORD:
                    own[lemma := plain(word)].add(synset)
                    self.written[lemma, synset] = max(self.written.get((lemma, synset), word), word)  # Lower case wins.
            for lemma, synsets in own.items():
                for synset in sorted(synsets):
                    self.senses[lemma][synset] += len(synsets) ** -0.5
        listed = libraries.frequencies(code)
        self.listed = {loose(word): zipf for word, zipf in reversed(listed.items())}
        self.zipfs = {lemma: self._zipf(lemma) for lemma in self.senses} if listed else {}
        self.priors = Priors(english, self.zipfs, libraries.frequencies("en"))
        self.synonyms: dict[int, list[str]] = defaultdict(list)
        for lemma in sorted(self.senses, key=lambda one: (-self.zipfs.get(one, 0), one)):
            for synset in self.senses[lemma]:
                self.synonyms[synset].append(lemma)

    def _zipf(self, lemma: str) -> float:
        """A phrase is taken to be far rarer than its rarest word."""
        parts = re.split("[_'-]", loose(lemma))
        rarest = min(self.listed.get(part, 1.0) for part in parts)
        return self.listed.get(loose(lemma), rarest if len(parts) == 1 else max(min(rarest, 4.6) - 2, 1))

    def features(self, lemma: str) -> Floats:
        return np.array(list(self.priors.features(lemma, self.senses[lemma], self.synonyms)))

    def shares(self, lemma: str, weights: Floats) -> dict[int, float]:
        """Of a word's use, the likeliest sense first."""
        odds = np.exp(self.features(lemma) @ weights) if len(self.senses[lemma]) > 1 else np.ones(1)
        return dict(sorted(zip(self.senses[lemma], (odds / odds.sum()).tolist(), strict=True), key=lambda one: -one[1]))


def compile_language(title: str, code: str, lists: Iterable[Words], english: Synsets) -> NamedArrays:
    merged, weights = Merged(code, lists, english), fitted_weights()
    if 2 * sum(bool(_UNSPACED(lemma)) for lemma in merged.senses) > len(merged.senses):
        raise InputError(f"{title} is written without spaces between words, and sensewalk has no segmenter for it.")
    lemmas, parts = sorted(merged.senses), english.pos.tolist()
    shares = {lemma: merged.shares(lemma, weights) for lemma in lemmas}
    # Without a list of frequencies, a word is taken to be as common as its first sense is in English.
    concepts = {lemma: merged.priors.english_zipf(next(iter(own))) for lemma, own in shares.items()}
    senses = [
        (entry_of(at, parts[synset]), lemma, synset) for at, lemma in enumerate(lemmas) for synset in shares[lemma]
    ]
    senses.sort(key=lambda sense: sense[0])
    entries = np.array([sense[0] for sense in senses])
    places = (np.arange(len(entries)) - np.searchsorted(entries, entries)).tolist()
    keys = (f"{lemma}%{parts[at] + 1}:99:{place:02d}::" for (_, lemma, at), place in zip(senses, places, strict=True))
    written = [(merged.written[lemma, synset], synset) for _, lemma, synset in senses]
    capitalises, compounds = _habits(merged, [word for word, at in written if parts[at] == NOUN and word.isalpha()])
    # Where every noun has a capital, English says which are names.
    spellings = [
        LOWER_CASE if capitalises and english.words(synset)[0].islower() else _spelling(word)
        for word, synset in written
    ]
    words = (
        sorted(
            merged.synonyms.get(synset, ()), key=lambda lemma: -shares[lemma][synset] * 3 ** merged.zipfs.get(lemma, 0)
        )
        for synset in range(len(english))
    )
    adjectives = {lemma for _, lemma, synset in senses if parts[synset] == ADJECTIVE}
    forms, frequent = _forms(code, merged, _function_lemmas(merged, shares, english), adjectives)
    return {
        "entry_starts": np.searchsorted(entries, np.arange(4 * len(lemmas) + 1)).astype(np.int32),
        "sense_synsets": np.array([synset for *_, synset in senses], np.int32),
        "sense_spellings": np.array(spellings, np.uint8),
        "sense_counts": np.array([COUNT_SCALE * shares[lemma][synset] for _, lemma, synset in senses], np.int32),
        "zipfs": np.array([merged.zipfs.get(lemma, concepts[lemma]) for lemma in lemmas], np.float32),
        "traits": np.array([capitalises, compounds, libraries.has_lemmatiser(code)]),
        **pack_strings("about", [title, code]),
        **pack_strings("lemmas", lemmas),
        **pack_strings("sense_keys", keys),
        **pack_strings("exceptions", ()),
        **pack_strings("words", (" ".join(merged.written[lemma, at] for lemma in own) for at, own in enumerate(words))),
        **pack_strings("frequent", sorted(frequent)),
        **forms,
    }


def _spelling(word: str) -> int:
    return LOWER_CASE if word == word.lower() else ACRONYM if word.isupper() else CAPITALISED


def _habits(merged: Merged, nouns: list[str]) -> tuple[bool, bool]:
    """Whether the language gives every noun a capital, and whether it writes compounds as one word."""
    sample = sorted({word.lower() for word in nouns})[:: len(nouns) // _SAMPLED + 1]
    compounds = sum(bool(compound(merged.senses.__contains__, word)) for word in sample)
    capitals = sum(word != word.lower() for word in nouns)
    return capitals > _CAPITALISED_NOUNS * len(nouns), compounds > _COMPOUNDING * len(sample)


def _function_lemmas(merged: Merged, shares: Mapping[str, Mapping[int, float]], english: Synsets) -> set[str]:
    """French "son" may be a sound, but it is written far more often than that explains."""

    spelt = {loose(lemma): lemma for lemma in shares} | {lemma: lemma for lemma in shares}

    def is_grammar(key: str, zipf: float) -> bool:
        word = spelt.get(key, key)
        if word not in shares or zipf >= _ALWAYS or len(word) == 1:
            return True
        commonest = max(merged.priors.english_zipf(synset) for synset in shares[word])
        return zipf - commonest > _MORE_FREQUENT or english.words(next(iter(shares[word])))[0] in FUNCTION_WORDS

    return {
        word for word, zipf in merged.listed.items() if zipf >= _FREQUENT and word.isalpha() and is_grammar(word, zipf)
    }


def _cited(merged: Merged, pairs: list[tuple[str, str]], adjectives: set[str]) -> dict[str, str]:
    """The lemmatiser may cite a word by another form than the lists do: another of its forms, or "buen" for "bueno"."""
    listed = [(form, lemma) for form, lemma in pairs if form in merged.senses and form.startswith(lemma[:-1])]
    listed += [(word, word[:-1]) for word in adjectives if len(word) > _SHORTEST_STEM]
    listed.sort(key=lambda pair: (merged.zipfs.get(pair[0], 0), pair))
    return {lemma: form for form, lemma in listed if lemma not in merged.senses}


def _forms(code: str, merged: Merged, closed: set[str], adjectives: set[str]) -> tuple[NamedArrays, set[str]]:
    """Each form's lemmas, in a table that opens at once as the lemmatiser's does not; and all the function words."""
    lemmas = sorted(merged.senses)
    known = {*lemmas, *(part for lemma in lemmas for part in re.split("[_'-]", lemma))}
    table: dict[str, dict[str, None]] = defaultdict(dict)
    for lemma in (lemma for lemma in lemmas if loose(lemma) != lemma):
        table[loose(lemma)][lemma] = None
    bases: dict[str, set[str]] = defaultdict(set)
    pairs = [(form.lower(), lemma.lower()) for form, lemma in libraries.forms_and_lemmas(code)]
    cited = _cited(merged, pairs, adjectives)
    for form, given in pairs:
        for lemma in (given, cited.get(given, given)):
            if merged.listed.get(key := loose(form), 0) >= _FREQUENT - 1 and form != lemma:
                bases[form].add(lemma)
            if lemma in known and key != lemma:
                table[key][lemma] = None
    # "Sont" is a function word because "être" is one, and "jours" is none because "jour" is not.
    listed_bases = ((form, own & merged.senses.keys()) for form, own in bases.items() if form not in merged.senses)
    content = {form for form, own in listed_bases if own - closed}
    inflected = {form for form, own in bases.items() if own <= closed and form not in merged.senses} - content
    forms = sorted(table)
    arrays = pack_strings("forms", forms) | pack_strings("bases", (" ".join(table[form]) for form in forms))
    zipfs = np.array([10 * merged.listed.get(form, 0) for form in forms], np.uint8)
    kept = {form for form in closed if form not in content or merged.listed[form] >= _ALWAYS - 0.4}
    return arrays | {"form_zipfs": zipfs}, kept | inflected
