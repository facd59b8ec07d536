"""The sentiment of a text, from the polarity of its words' senses in context."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt

from sensewalk.core.cache import digest
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource
from sensewalk.lexicons import seeds
from sensewalk.lexicons.polarity import Polarity
from sensewalk.scoring.shifters import shifts
from sensewalk.senses.disambiguator import Choice, Disambiguator
from sensewalk.text.reader import Status, TaggerName
from sensewalk.vectors.term_walks import ALPHA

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


class Sentiment:
    """Scores texts with the default polarity lexicon, or with `lexicon`: a Polarity or a sense-level file.

    >>> sentiment = Sentiment()
    >>> sentiment("It isn't good.").score < 0 < sentiment("That was not a bad plan.").score
    True
    """

    def __init__(
        self,
        lexicon: Polarity | FilePath | None = None,
        *,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        if isinstance(lexicon, Polarity):
            wordnet = lexicon.network
        self._disambiguator = Disambiguator(tagger=tagger, wordnet=wordnet, alpha=alpha, threads=threads)
        network = self._disambiguator.network
        self._wordnet = network.wordnet
        lexicon = lexicon or Polarity(wordnet=network, threads=threads)
        sides = lexicon.sides if isinstance(lexicon, Polarity) else seeds.of_file(self._wordnet, lexicon)
        self._valences = (sides.positive - sides.negative)[self._wordnet.sense_synsets]
        polarity = digest([self._valences.tobytes()])[:12]
        self.signature = network.signature(lexicon=polarity, tagger=tagger, alpha=alpha)

    def __call__(self, text: str) -> TextSentiment:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[TextSentiment]:
        for document, choices in self._disambiguator.choose(self._disambiguator.reader.pipe(texts)):
            chosen = {choice.token.start: choice for choice in choices if choice.senses}
            if not chosen:
                yield TextSentiment(document.status(known=False), None, None)
                continue
            weighed = [
                (choice, polarity, value)
                for sentence in document.sentences
                for shift in shifts(sentence)
                if (choice := chosen.get(shift.token.start))
                and (value := shift.applied(polarity := self._polarity(choice)))
            ]
            total = sum(value for *_, value in weighed)
            scale = 1 / sqrt(total**2 + _SATURATION)
            words = tuple(self._word(choice, polarity, value * scale) for choice, polarity, value in weighed)
            yield TextSentiment(document.status(known=True), total * scale, words)

    def _polarity(self, choice: Choice) -> float:
        """The mean over the word's senses, by their confidence. Faint values are mostly noise, and are shrunk."""
        mean = sum(
            self._valences.item(sense) * confidence
            for sense, confidence in zip(choice.senses, choice.confidences, strict=True)
        )
        return mean * abs(mean) / (abs(mean) + _FAINT) if abs(mean) >= _FAINT / 3 else 0.0

    def _word(self, choice: Choice, polarity: float, contribution: float) -> WordSentiment:
        sense = self._disambiguator.describe(choice)
        token = choice.token
        return WordSentiment(
            token.text, token.start, token.end, sense.synset or "", sense.name or "", polarity, contribution
        )
