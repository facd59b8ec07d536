"""Carrying a dictionary into another language by sense. Each category's words disambiguate each other."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import translate
from typing import Literal

import numpy as np

from sensewalk.core import Floats, InputError, Integers, checked
from sensewalk.encoders.quantised import of_unit_length, restored, summed
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.formats.lexicons.entries import Entry, WordLexicon
from sensewalk.formats.lexicons.reading import read_lexicon
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.lang.language import POS_OF_LETTER, plain
from sensewalk.lexicons.export import form_scores, write_forms
from sensewalk.lexicons.vocabulary import RARE, vocabulary_of
from sensewalk.wordnet import ids, lemma_of
from sensewalk.wordnet.languages import LanguageSource

_SHARPNESS, _PRIOR_POWER, _ROUNDS = 14, 0.6, 2
_WORTH_TAKING = 0.4  # Of the best sense's score, and of the best translation's.
_OFF_TOPIC = 0.6  # Of the fit of the best word for a wildcard.
_MOST_WORDS, _MOST_MATCHES = 3, 50  # Translations of a word, and words for a wildcard.
Status = Literal["ok", "unknown", "no word in this sense", "depends on its context"]


@dataclass(frozen=True, slots=True)
class Translation:
    """A word for the entry `source`, in `senses`. Without one, `status` says what was lacking."""

    category: str
    word: str | None
    weight: float
    source: str
    senses: tuple[str, ...] = ()
    status: Status = "ok"


@checked
class Translator:
    """Translates dictionaries into `language` from `source`. Either may be "en"."""

    def __init__(
        self, language: LanguageSource, source: LanguageSource = None, *, wordnet: NetworkSource = None
    ) -> None:
        self._from, self._into = (open_network(wordnet, None, one or "en").wordnet for one in (source, language))
        if self._from.lexicon.language.code == self._into.lexicon.language.code:
            raise InputError(
                "Give the language to translate into and, if it is not English, another to translate from."
            )
        self.signature = open_network(self._into).signature(source=self._from.title)

    def __call__(self, lexicon: FilePath | Mapping[str, Iterable[str]], sheet: str | None = None) -> list[Translation]:
        """`lexicon` is a file in any format that `score` reads, or a mapping from categories to their words."""
        if isinstance(lexicon, Mapping):
            given = WordLexicon.of("", (Entry(word, name) for name in lexicon for word in lexicon[name]))
        else:
            given = read_lexicon(lexicon, sheet)
        entries: dict[str, list[Entry]] = {category: [] for category in given.categories}
        for entry in (entry for entry in given.entries if entry.category is not None):
            entries[entry.category or ""].append(entry)
        return [row for name, own in entries.items() for row in self._category(name, own, given.wildcards)]

    def save(self, translations: Iterable[Translation], path: FilePath | None) -> None:
        """As a .dic, with the forms that people write. That format has no weights."""
        lexicon, words = self._into.lexicon, dict[str, list[int]]()
        for one in translations:
            words.setdefault(one.category, []).extend(lexicon.phrase_entries(one.word)[:1] if one.word else ())
        forms = {name: form_scores(lexicon, np.array(own, int), np.ones(len(lexicon))) for name, own in words.items()}
        write_forms(path, "dic", forms, self.signature)

    def _meanings(self, entry: Entry, wildcards: str) -> list[dict[int, float]]:
        """The synsets, with their counts, of each word that an entry stands for."""
        wordnet, lexicon, word = self._from, self._from.lexicon, plain(entry.word)
        if listed := entry.senses or [word] * ids.is_id(word):
            return [{ids.resolve(wordnet, one): 1.0 for one in listed}]
        words = self._expanded(word) if set(wildcards) & set(word) and re.search(r"\w", word) else [word]
        parts = {POS_OF_LETTER[letter] for letter in entry.pos or "nvar"}
        senses = (ids.word_senses(wordnet, one) for one in words if one not in lexicon.language.function_words)
        found = ({int(lexicon.sense_synsets[at]): lexicon.sense_counts[at] + 1.0 for at in own} for own in senses)
        return list(
            filter(None, ({at: count for at, count in own.items() if wordnet.pos[at] in parts} for own in found))
        )

    def _expanded(self, pattern: str) -> list[str]:
        """The commonest words that fit, with no more spaces than the pattern has; or else the commonest phrase."""
        lemmas, vocabulary = self._from.lexicon.lemmas, vocabulary_of(self._from)
        fits, stem = re.compile(translate(pattern.replace(" ", "_"))).match, re.split(r"[*?\s]", pattern)[0]
        found = [at for at in lemmas.starting_with(stem) if fits(lemmas[at]) and not vocabulary.is_name[at]]
        found.sort(key=lambda at: -vocabulary.zipfs[at])
        alike = [at for at in found if lemmas[at].count("_") == pattern.count(" ")]
        common = [at for at in alike if vocabulary.zipfs[at] >= RARE][:_MOST_MATCHES]
        return [lemmas[at] for at in common or (alike or found)[:1]] or [pattern.rstrip("*?")]

    def _category(self, name: str, entries: list[Entry], wildcards: str) -> Iterator[Translation]:
        meanings = [[] if entry.conditions else self._meanings(entry, wildcards) for entry in entries]
        chosen, given = iter(self._chosen([word for own in meanings for word in own])), set[str]()
        for entry, own in zip(entries, meanings, strict=True):
            found = [next(chosen) for _ in own]  # "Fair*" fits "fairy" too, but a category about justice does not.
            least = _OFF_TOPIC * max((fit for fit, _ in found), default=0)
            senses = [one for at, (fit, one) in enumerate(found) if fit >= least or not at]
            words = {word: synsets for one in senses for word, synsets in self._words(one).items()}
            for word in (word for word in words if word not in given):
                yield Translation(
                    name, word, entry.weight, entry.word, tuple(self._into.names[at] for at in words[word])
                )
            given.update(words)
            if not words:
                lack: Status = (
                    "depends on its context" if entry.conditions else "no word in this sense" if own else "unknown"
                )
                names = tuple(self._into.names[at] for one in senses for at in one)
                yield Translation(name, None, entry.weight, entry.word, names, lack)

    def _chosen(self, words: list[dict[int, float]]) -> list[tuple[float, dict[int, float]]]:
        """Each word's fit, and its senses: by their counts and by how near their glosses are to the other words'."""
        sizes: Integers = np.array(list(map(len, words)), np.intp)
        synsets, starts = np.array([at for own in words for at in own], np.intp), np.cumsum(sizes) - sizes
        priors: Floats = np.array([count for own in words for count in own.values()]) ** _PRIOR_POWER
        vectors, scores, cosines = restored(synset_vectors(self._from)[synsets]), priors, priors
        for _ in range(_ROUNDS if words else 0):
            own = of_unit_length(summed(vectors * scores[:, None].astype(np.float32), sizes))
            cosines = (vectors * of_unit_length(own.sum(axis=0) - own).repeat(sizes, axis=0)).sum(axis=1)
            scores = priors * np.exp(_SHARPNESS * cosines)
        chosen = []
        for span in map(slice, starts.tolist(), (starts + sizes).tolist()):
            shares = zip(synsets[span].tolist(), (scores[span] / scores[span].max()).tolist(), strict=True)
            fit = float(cosines[span][scores[span].argmax()])
            chosen.append((fit, {at: share for at, share in shares if share >= _WORTH_TAKING}))
        return chosen

    def _words(self, senses: dict[int, float]) -> dict[str, list[int]]:
        """The words that are commonly written, and mostly in these senses. A list's mistakes are neither."""
        wordnet, vocabulary = self._into, vocabulary_of(self._into)
        fits: dict[int, dict[int, float]] = {}
        for synset, share in senses.items():
            for sense in (wordnet.sense(plain(word), synset) for word in wordnet.words(synset)):
                word = int(lemma_of(wordnet.lexicon.sense_entries[sense]))
                fits.setdefault(word, {})[synset] = (
                    share * vocabulary.shares[sense] * 2 ** vocabulary.zipfs[word].clip(0, 4.5)
                )
        scores = {word: sum(own.values()) for word, own in fits.items() if not vocabulary.is_idle[word]}
        best = sorted(scores, key=lambda word: -scores[word])[:_MOST_WORDS]
        return {
            vocabulary.words[at].replace("_", " "): list(fits[at])
            for at in best
            if scores[at] >= _WORTH_TAKING * scores[best[0]]
        }
