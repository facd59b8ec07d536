"""The sentiment of a text, from the polarity of its words' senses in context."""

from dataclasses import dataclass

import numpy as np

from sensewalk.core.arrays import Floats
from sensewalk.core.cache import digest
from sensewalk.core.checks import checked
from sensewalk.core.job import Job, Results, grouped
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.lexicons import seeds
from sensewalk.lexicons.polarity import Polarity
from sensewalk.scoring.shifters import shifted_polarities
from sensewalk.senses.choices import Choices, Chooser
from sensewalk.text.batch import NO_RESULT, Status
from sensewalk.text.reader import Reader, TaggerName
from sensewalk.text.tokeniser import CHARACTERS_AT_ONCE, text_size
from sensewalk.vectors.term_walks import ALPHA
from sensewalk.walk.inputs import checked_alpha

_FAINT = 0.1
_SATURATION = 1.0


@dataclass(frozen=True, slots=True)
class WordSentiment:
    """A word's sense, that sense's polarity, and what it adds to the score after negation and intensifiers."""

    word: str
    start: int
    end: int
    synset: str
    name: str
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
    """Scores texts with the default polarity lexicon, or with `lexicon`: a Polarity or a sense-level file.

    >>> sentiment = Sentiment()
    >>> sentiment("It isn't good.").score < 0 < sentiment("That was not a bad plan.").score
    True
    """

    record, _size, _batch_size = TextSentiment, text_size, CHARACTERS_AT_ONCE

    def __init__(
        self,
        lexicon: Polarity | FilePath | None = None,
        *,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        network = lexicon.network if isinstance(lexicon, Polarity) else open_network(wordnet)
        self.reader, self._threads = Reader(network.wordnet, tagger), threads
        self._choose = Chooser(network, "default", checked_alpha(alpha), threads)
        lexicon = lexicon or Polarity(wordnet=network, threads=threads)
        sides = lexicon.sides if isinstance(lexicon, Polarity) else seeds.of_file(network.wordnet, lexicon)
        self._valences = sides.positive - sides.negative
        self.signature = network.signature(lexicon=digest([self._valences.tobytes()])[:12], tagger=tagger, alpha=alpha)

    def __call__(self, text: str) -> TextSentiment:
        """One text's score, and the words that make it up."""
        return self._one(text)

    def _columns(self, batch: list[str]) -> Results:
        tokens, wordnet = self.reader.read(batch), self.reader.wordnet
        choices, polarities = self._choose(tokens), np.zeros(len(tokens))
        polarities[choices.tokens] = self._polarities(choices)
        values = shifted_polarities(tokens, polarities, wordnet.lexicon.language.shifters)[choices.tokens]
        chosen = np.flatnonzero(values)
        places, synsets = choices.tokens[chosen], choices.candidates.synsets[choices.best[chosen]]
        owners = tokens.owners[places]
        totals = np.bincount(owners, values[chosen], len(batch))
        scales = 1 / np.sqrt(totals**2 + _SATURATION)
        fields = (
            *(tokens.starts[places], tokens.ends[places]),
            *(
                wordnet.ids.take(synsets),
                wordnet.names.take(synsets),
                polarities[places],
                values[chosen] * scales[owners],
            ),
        )
        words = map(WordSentiment, tokens.written(places), *(field.tolist() for field in fields))
        statuses = tokens.statuses(tokens.is_known)
        found = {
            "score": (totals * scales).tolist(),
            "words": grouped(words, np.bincount(owners, minlength=len(batch)).tolist()),
        }
        for at in (at for at, status in enumerate(statuses) if status in NO_RESULT):
            found["score"][at] = found["words"][at] = None
        return Results({"status": statuses, **found})

    def _polarities(self, choices: Choices) -> Floats:
        """The mean over each word's senses, by their confidence. Faint values are mostly noise, and are shrunk."""
        means = choices.candidates.each(np.add, self._valences[choices.candidates.synsets] * choices.probabilities)
        return np.where(abs(means) >= _FAINT / 3, means * abs(means) / (abs(means) + _FAINT), 0.0)
