"""A ranking's results: its senses, its words, the forms in a corpus, and the files that it is saved as."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

import numpy as np

from sensewalk.core import Array, Floats, InputError, Integers, checked, checked_count
from sensewalk.formats.text import FilePath
from sensewalk.graphs.weighted import topical_graph
from sensewalk.lang.language import POS_LETTERS, POS_OF_LETTER
from sensewalk.lexicons.corpus import Corpus
from sensewalk.lexicons.corpus_scores import scored_forms
from sensewalk.lexicons.export import LexiconFormat, form_scores, write_forms, write_senses
from sensewalk.lexicons.paths import PathFinder, checked_number
from sensewalk.lexicons.ranked import CorpusWord, RankedSynset, RankedWord
from sensewalk.lexicons.seed_senses import SeedSense, seed_vector
from sensewalk.lexicons.seeds import Sides
from sensewalk.lexicons.vocabulary import vocabulary_of
from sensewalk.lexicons.word_ranking import Query, WordScores
from sensewalk.walk.system import row_normalised
from sensewalk.wordnet import NO_ENTRY, WordNet, entry_of, lemma_of, pos_of

type Pos = str | Iterable[str]

_POS_NAMES = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "adv": "r", "adverb": "r"}
_LISTED_SENSE = 0.5  # Of the best sense's score.


@checked
@dataclass(frozen=True, eq=False)
class Ranking:
    """`scores`, by synset, go up to 1 and, with an opposite pole, down to -1. `seeds` are the senses taken."""

    scores: Floats
    seeds: tuple[SeedSense, ...]
    signature: str
    _query: Query
    _word_scores: dict[bytes, WordScores] = field(default_factory=dict)

    @property
    def is_two_sided(self) -> bool:
        """Whether it has an opposite pole."""
        return any(seed.role == "against" for seed in self.seeds)

    @property
    def wordnet(self) -> WordNet:
        """The one that it ranks."""
        return self._query.wordnet

    def order(self, top: int | None = None, pos: Pos = ()) -> Integers:
        """The numbers of the synsets that `senses` gives."""
        return _order(self.scores, self._eligible(pos), top)

    def senses(self, top: int | None = None, pos: Pos = (), explain: bool = False) -> Iterator[RankedSynset]:
        """Highest first: the `top` ones, or all. `pos` lists letters or names of parts of speech."""
        return self.describe(self.order(top, pos).tolist(), explain)

    def describe(self, synsets: Iterable[int], explain: bool = False) -> Iterator[RankedSynset]:
        """The results for synsets, by number."""
        for synset in (checked_number(one, len(self.scores)) for one in synsets):
            paths = self._finders[int(self.scores[synset] < 0)](synset) if explain else ()
            yield RankedSynset(*self.wordnet.summary(synset), float(self.scores[synset]), paths)

    def words(self, top: int | None = None, pos: Pos = (), rare: bool = False) -> Iterator[RankedWord]:
        """Highest first, each once. `rare` keeps those that hardly anyone writes."""
        return self.describe_words(self.word_order(top, pos, rare).tolist(), pos)

    def word_order(self, top: int | None = None, pos: Pos = (), rare: bool = False) -> Integers:
        """The numbers of the words that `words` gives."""
        found = self._scored(pos)
        return _order(found.scores, found.kept & (rare | ~found.is_rare), top)

    def describe_words(self, words: Iterable[int], pos: Pos = ()) -> Iterator[RankedWord]:
        """The results for words, by number."""
        found = self._scored(pos)
        return (self._word(found, checked_number(word, len(found.scores))) for word in words)

    def in_corpus(self, texts: Iterable[str] | None = None, top: int | None = None, pos: Pos = ()) -> list[CorpusWord]:
        """The word forms that occur in `texts`, or in the ranker's corpus, with their counts and an example each."""
        corpus = self._query.corpus if texts is None else Corpus(self.wordnet, texts)
        if corpus is None:
            raise InputError("Give the texts, here or as the ranker's corpus.")
        return self._in_corpus(corpus, top, pos, 1)

    def save(
        self, path: FilePath | None, format: LexiconFormat, top: int | None = None, pos: Pos = (), rare: bool = False
    ) -> None:
        """The `top` senses or, in the word-level formats, words; from each pole if there are two."""
        if format == "sentiwordnet":
            is_wanted = self._eligible(pos)
            synsets = np.unique(
                np.concatenate([_order(sign * self.scores, is_wanted, top) for sign in self._poles.values()])
            )
            return write_senses(path, self.wordnet, Sides.of_signed(self.scores), synsets, self.signature)
        forms = {self._name(role): self._forms(sign, top, pos, rare) for role, sign in self._poles.items()}
        return write_forms(path, format, forms, self.signature)

    def _eligible(self, pos: Pos) -> Array:
        return cast(Array, np.isin(self.wordnet.pos, _parts(pos)) & self.wordnet.has_words)

    @property
    def _poles(self) -> dict[str, int]:
        return {"for": 1, "against": -1} if self.is_two_sided else {"for": 1}

    def _name(self, role: str) -> str:
        return "_".join(self._query.of_role(role)[0].word.split())

    def _scored(self, pos: Pos) -> WordScores:
        parts = _parts(pos)
        if parts.tobytes() not in self._word_scores:
            self._word_scores[parts.tobytes()] = self._query.scores(parts)
        return self._word_scores[parts.tobytes()]

    def _senses(self, found: WordScores, word: int) -> Integers:
        """Those that lean its way nearly as far as its best, the likeliest first."""
        vocabulary, lexicon = vocabulary_of(self.wordnet), self.wordnet.lexicon
        if word >= vocabulary.first_new:
            return np.zeros(0, int)
        senses: Integers = np.arange(*lexicon.entry_starts[[entry_of(word, 0), entry_of(word + 1, 0)]])
        senses = senses[found.is_wanted[senses]]
        leanings = self.scores[lexicon.sense_synsets[senses]] * (1 if found.scores[word] >= 0 else -1)
        is_near = leanings >= min(_LISTED_SENSE * leanings.max(), leanings.max())
        order = np.argsort(-(leanings * vocabulary.shares[senses])[is_near], kind="stable")
        return cast(Integers, senses[is_near][order])

    def _word(self, found: WordScores, word: int) -> RankedWord:
        wordnet, senses = self.wordnet, self._senses(found, word)
        parts = tuple(dict.fromkeys(POS_LETTERS[pos] for pos in pos_of(wordnet.lexicon.sense_entries[senses]).tolist()))
        names = tuple(wordnet.names[synset] for synset in wordnet.lexicon.sense_synsets[senses].tolist())
        text = vocabulary_of(wordnet).words[word].replace("_", " ")
        return RankedWord(text, next(iter(parts), None), float(found.scores[word]), parts, names)

    def _in_corpus(self, corpus: Corpus, top: int | None, pos: Pos, sign: int) -> list[CorpusWord]:
        vocabulary, found = vocabulary_of(self.wordnet), self._scored(pos)
        given = {seed.word.lower(): self._poles[seed.role] for seed in self.seeds if seed.role in self._poles}
        usages, words, scores = scored_forms(corpus, vocabulary, found, _parts(pos).tolist(), given)
        rows = []
        for at in _order(sign * scores, found.kept[words] | (words < 0), top).tolist():
            (form, entry, uses, example, _), is_known = usages[at], usages[at].entry != NO_ENTRY
            lemma, letter = (vocabulary.words[words[at]], POS_LETTERS[pos_of(entry)]) if is_known else (form, None)
            senses = self._word(found, int(words[at])).senses if is_known else ()
            rows.append(CorpusWord(form, letter, float(scores[at]), lemma, uses, example, senses))
        return rows

    def _forms(self, sign: int, top: int | None, pos: Pos, rare: bool) -> dict[str, float]:
        """One pole's words as they are written, with their scores."""
        if self._query.corpus is not None:
            return {
                one.word: one.score
                for one in self._in_corpus(self._query.corpus, top, pos, sign)
                if sign * one.score > 0
            }
        vocabulary, found = vocabulary_of(self.wordnet), self._scored(pos)
        words = _order(sign * found.scores, found.kept & (rare | ~found.is_rare) & (sign * found.scores > 0), top)
        senses = np.concatenate([np.zeros(0, int), *(self._senses(found, word) for word in words.tolist())])
        lexicon, least = self.wordnet.lexicon, abs(found.scores[words]).min(initial=1)
        forms = form_scores(
            lexicon, np.unique(lexicon.sense_entries[senses]), found.scores[lemma_of(np.arange(len(lexicon)))]
        )
        forms |= {vocabulary.words[at]: float(found.scores[at]) for at in words[words >= vocabulary.first_new].tolist()}
        return {form: score for form, score in forms.items() if sign * score >= least / 2}

    @cached_property
    def _finders(self) -> list[PathFinder]:
        wordnet, graph, alpha = self.wordnet, topical_graph(self._query.network).graph, self._query.alpha
        inflow = row_normalised(graph.to_scipy()).T.tocsr()
        poles = (("for", "and"), ("against",))[: 1 + self.is_two_sided]
        seeds = (seed_vector([seed for seed in self.seeds if seed.role in roles], len(graph)) for roles in poles)
        return [PathFinder(wordnet, inflow, own / own.sum(), graph.pagerank(own, alpha).scores, alpha) for own in seeds]


@checked
class Rankings(dict[str, Ranking]):
    """A ranking for each category."""

    def save(
        self, path: FilePath | None, format: LexiconFormat, top: int | None = None, pos: Pos = (), rare: bool = False
    ) -> None:
        """As one .dic. A category's opposite pole is named after it and its first seed, as in `cheap_expensive`."""
        if format != "dic":
            raise InputError(f"The format {format} has one scale, and no categories. Write a .dic or a table.")
        forms = {
            name if sign > 0 else f"{name}_{ranking._name(role)}": ranking._forms(sign, top, pos, rare)
            for name, ranking in self.items()
            for role, sign in ranking._poles.items()
        }
        write_forms(path, format, forms, "")


def _parts(wanted: Pos) -> Integers:
    listed = [wanted] if isinstance(wanted, str) else wanted
    names = [name.strip().lower() for one in listed for name in str(one).split(",")]
    if unknown := [name for name in names if _POS_NAMES.get(name, name) not in POS_OF_LETTER]:
        raise InputError(f"A part of speech is n, v, a or r (noun, verb, adjective, adverb), not {unknown[0]!r}.")
    return np.unique([POS_OF_LETTER[_POS_NAMES.get(name, name)] for name in names] or range(len(POS_LETTERS)))


def _order(scores: Floats, eligible: Array, top: int | None) -> Integers:
    places = np.flatnonzero(eligible)
    if top is not None and checked_count(top, "top") < len(places):
        places = places[scores[places] >= np.partition(scores[places], -top)[-top]]
    return places[np.argsort(-scores[places], kind="stable")][:top]
