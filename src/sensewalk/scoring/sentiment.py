"""The sentiment of a text: its words' valences, as negation, degree, contrast and mood shift them."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sensewalk.core import Coded, Job, Results, checked, digest, grouped
from sensewalk.encoders.foreign import is_foreign
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.lang.language import Tag
from sensewalk.lexicons import seeds
from sensewalk.lexicons.polarity import Polarity
from sensewalk.scoring.informal import informal_splitter
from sensewalk.scoring.model import FAINT_WORD, as_valences, contributions, fitted_model, shrunk, squashed
from sensewalk.scoring.other_languages import synset_valences, valences_of
from sensewalk.scoring.own_ratings import OwnRatings
from sensewalk.scoring.shifters import shifts_of
from sensewalk.scoring.valences import clues_of
from sensewalk.senses.choices import Choices, Chooser, LearnedName
from sensewalk.text import CHARACTERS_AT_ONCE, NO_RESULT, Reader, Status, TaggerName, text_size, tokeniser_for
from sensewalk.vectors.term_walks import ALPHA
from sensewalk.walk.inputs import checked_alpha
from sensewalk.wordnet.languages import LanguageSource

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class WordSentiment:
    """A word's sense, if it has one; its polarity out of context; and what it adds to the score."""

    word: str
    start: int
    end: int
    synset: str | None
    name: str | None
    polarity: float
    contribution: float

    def __str__(self) -> str:
        return f"{self.word} {self.contribution:+.2f}"


@dataclass(frozen=True, slots=True)
class TextSentiment:
    """`score` lies from -1 to 1, and is the sum of the words' contributions."""

    status: Status
    score: float | None
    words: tuple[WordSentiment, ...] | None


@checked
class Sentiment(Job[str, TextSentiment]):
    """Scores texts with our fitted model or, given `lexicon` (a Polarity or a sense-level file), by that alone.

    >>> sentiment = Sentiment()
    >>> sentiment("It isn't good.").score < 0 < sentiment("That was not a bad plan.").score
    True

    `words` rates words and phrases, overruling us. `method` and `encoder` choose senses, as for `Disambiguator`.
    """

    record, _size, _batch_size = TextSentiment, text_size, CHARACTERS_AT_ONCE

    def __init__(
        self,
        lexicon: Polarity | FilePath | None = None,
        *,
        words: FilePath | Mapping[str, float] | None = None,
        method: LearnedName = "default",
        encoder: FilePath | None = None,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        network = open_network(lexicon.network if isinstance(lexicon, Polarity) else wordnet, None, language)
        self.reader, self._threads, self._is_fitted = Reader(network.wordnet, tagger), threads, lexicon is None
        self._holds_gil = method == "default"
        self._choose = Chooser(network, method, checked_alpha(alpha), threads, encoder)
        lexicon = lexicon or Polarity(wordnet=network, threads=threads)
        self._sides = (
            lexicon.sides if isinstance(lexicon, Polarity) else seeds.of_file(network.english.wordnet, lexicon)
        )
        self._is_english = network.wordnet.is_english
        self._by_synset = None if self._is_english or not self._is_fitted else synset_valences(network, self._sides)
        if not network.wordnet.lexicon.language.negation.negators:
            log.warning("There is no list of this language's negators, so sentiment cannot see negation.")
        self._own = None if words is None else OwnRatings(words, network.wordnet)
        label = "fitted" if self._is_fitted else digest(side.tobytes() for side in self._sides)[:12]
        settings = {"method": method, "encoder": encoder, "tagger": tagger, "alpha": alpha}
        self.signature = network.signature(lexicon=label, words=self._own and self._own.digest, **settings)

    def __call__(self, text: str) -> TextSentiment:
        """One text's score, and the words that make it up."""
        return self._one(text)

    def _read(self, texts: list[str]) -> Choices:
        batch = self.reader.read(texts, informal_splitter(tokeniser_for(self.reader.wordnet.lexicon)))
        return self._choose(batch, batch.is_content & ~batch.has_tag(Tag.NAME))

    def _columns(self, batch: list[str]) -> Results:
        choices, wordnet, model = self._read(batch), self.reader.wordnet, fitted_model()
        tokens, clues = choices.batch, clues_of(choices, wordnet, self._sides)
        shifts, ends = shifts_of(tokens, wordnet.lexicon.language.shifters), tokens.ends.copy()
        valences, synsets, is_usable = np.zeros(len(tokens)), np.full(len(tokens), -1), tokens.is_known.copy()
        valences[clues.tokens] = (
            model.valences(clues, wordnet) if self._is_fitted else as_valences(shrunk(clues.polarities, FAINT_WORD))
        )
        synsets[clues.tokens], is_usable[clues.tokens] = clues.synsets, self._is_english or clues.is_rated
        if self._by_synset is not None:  # Emoji, and English words that the lexicon lacks, keep their ratings.
            valences = np.where(tokens.is_known, valences_of(choices, self._by_synset), valences * is_usable)
            synsets[choices.tokens] = choices.candidates.synsets[choices.best]
        is_usable |= tokens.is_known
        if self._own:
            firsts, ratings, own_ends, covered = self._own(tokens)
            valences[covered], shifts.is_idle[covered], shifts.frames[covered] = 0, False, 0
            valences[firsts], ends[firsts], synsets[firsts], is_usable[firsts] = (
                as_valences(ratings),
                own_ends,
                -1,
                True,
            )

        foreign = is_foreign(tokens) & self._is_english
        places = np.flatnonzero(((valences != 0) | (shifts.frames > 0)) & ~foreign[tokens.owners])
        values, owners = model.shifted(valences[places], shifts.take(places)), tokens.owners[places]
        parts = contributions(values, tokens, places)
        places, owners, parts = places[parts != 0], owners[parts != 0], parts[parts != 0]
        spans = owners.tolist(), tokens.starts[places].tolist(), ends[places].tolist()
        written = (" ".join(batch[owner][start:end].split()) for owner, start, end in zip(*spans, strict=True))
        known = np.flatnonzero(synsets[places] >= 0)
        senses = (
            Coded.of(synsets[places[known]], one.take).scattered(known, len(places))
            for one in (wordnet.ids, wordnet.names)
        )
        words = map(WordSentiment, written, *spans[1:], *senses, squashed(valences[places]).tolist(), parts.tolist())
        statuses = [
            "other_language" if other else one for one, other in zip(tokens.statuses(is_usable), foreign, strict=True)
        ]
        counts = np.bincount(owners, minlength=len(batch)).tolist()
        found = {"score": (np.bincount(owners, parts, len(batch)) + 0.0).tolist(), "words": grouped(words, counts)}
        for at in (at for at, status in enumerate(statuses) if status in NO_RESULT):
            found["score"][at] = found["words"][at] = None
        return Results({"status": statuses, **found})
