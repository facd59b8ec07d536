"""The sentiment of a text, from the polarity of its words' senses in context."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource
from sensewalk.ranking import seeds
from sensewalk.ranking.polarity import Polarity
from sensewalk.senses.disambiguator import Choice, Disambiguator
from sensewalk.text.negation import NEGATORS
from sensewalk.text.reader import Status, TaggerName
from sensewalk.text.tagger import Token
from sensewalk.text.tags import Tag
from sensewalk.vectors.term_walks import ALPHA

DEGREES = {
    **dict.fromkeys(
        """very really extremely so too absolutely utterly totally completely incredibly highly deeply truly
        terribly awfully remarkably exceptionally especially thoroughly hugely most""".split(),
        1.4,
    ),
    **dict.fromkeys(
        [
            "slightly",
            "somewhat",
            "a_bit",
            "a_little",
            "fairly",
            "rather",
            "kind_of",
            "sort_of",
            "mildly",
            "marginally",
            "pretty",
        ],
        0.6,
    ),
}
_NEGATED = -0.8  # "Not bad" is milder than "good".
_NEGATION_REACH = 5  # Content words.
_BEFORE_BUT, _AFTER_BUT = 0.3, 1.4
_UNREAL = 0.3  # After "would" or "if", praise is not meant.
_UNREAL_CUES = frozenset(("would", "could", "should", "might", "if"))
_EXCESS = -0.4  # "Too long" and "too sweet" are both complaints.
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
        self.signature = lexicon.signature if isinstance(lexicon, Polarity) else network.signature(lexicon=lexicon)

    def __call__(self, text: str) -> TextSentiment:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[TextSentiment]:
        for document, choices in self._disambiguator.choose(self._disambiguator.reader.pipe(texts)):
            chosen = {choice.token.start: choice for choice in choices if choice.senses}
            if not chosen:
                yield TextSentiment(document.status(known=False), None, None)
                continue
            weighed = [
                (choice, polarity, _EXCESS * factor if is_excess else factor * polarity)
                for sentence in document.sentences
                for token, factor, is_excess in _factors(sentence)
                if (choice := chosen.get(token.start)) and ((polarity := self._polarity(choice)) or is_excess)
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


def _is_filler(sentence: Sequence[Token], at: int) -> bool:
    """The words of "Please sit", "Well, no" and "a kind of doctor" praise nothing."""
    word, following = sentence[at].text.lower(), "".join(token.lemma for token in sentence[at + 1 : at + 2])
    is_first = at == 0 or sentence[at - 1].tag in (Tag.COMMA, Tag.BOUNDARY)
    return (
        (word == "please" and (is_first or not following.isalpha()))
        or (word, following, is_first) == ("well", ",", True)
        or (word, following) == ("kind", "of")
    )


def _factors(sentence: Sequence[Token]) -> Iterator[tuple[Token, float, bool]]:
    """Each word that can carry sentiment, what the words round it multiply that by, and whether it follows "too"."""
    turn = max((at for at, token in enumerate(sentence) if token.lemma in ("but", "however")), default=None)
    degree, mood, under_negation = 1.0, 1.0, 0
    for at, token in enumerate(sentence):
        if _is_filler(sentence, at):
            continue
        under_negation = under_negation + token.is_content if token.negated else 0
        if token.tag in (Tag.COMMA, Tag.BOUNDARY) or at == turn:
            mood = 1.0
        elif token.lemma in _UNREAL_CUES:
            mood = _UNREAL
        if (
            token.lemma in DEGREES
            and at + 1 < len(sentence)
            and sentence[at + 1].tag in (Tag.ADJECTIVE, Tag.ADVERB, Tag.VERB_ED, Tag.VERB_ING, Tag.VERB)
        ):
            degree *= DEGREES[token.lemma] if degree < 2 else 1
        elif token.is_content and (token.lemma not in NEGATORS or token.lemma.startswith("lack")):
            contrast = 1 if turn is None else _BEFORE_BUT if at < turn else _AFTER_BUT
            # "Not very good" is milder than "not good".
            factor = _NEGATED / degree if 0 < under_negation <= _NEGATION_REACH else degree
            yield token, factor * contrast * mood, at > 0 and sentence[at - 1].lemma == "too" and token.pos == "a"
            degree = 1.0
