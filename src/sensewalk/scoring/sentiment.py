"""The sentiment of a text: its senses' polarity, as negation, degree, contrast and mood shift it."""

from dataclasses import dataclass

import numpy as np

from sensewalk.core import Array, Floats, Job, Results, checked, count_since, digest, grouped
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.lang.language import Shifters, Tag
from sensewalk.lexicons import seeds
from sensewalk.lexicons.polarity import Polarity
from sensewalk.senses.choices import Choices, Chooser, LearnedName
from sensewalk.text import CHARACTERS_AT_ONCE, MARK, Reader, TaggerName, text_size
from sensewalk.text.batch import NEGATED, NEGATOR, NO_RESULT, Status, TokenBatch
from sensewalk.vectors.term_walks import ALPHA
from sensewalk.walk.inputs import checked_alpha

_FAINT = 0.1
_SATURATION = 1.0
_STRONGER, _MOST_STRONGER, _WEAKER = 1.4, 3, 0.6
_GRADABLE = (Tag.ADJECTIVE, Tag.ADVERB, Tag.VERB_ED, Tag.VERB_ING, Tag.VERB)
_NEGATED = -0.8  # "Not bad" is milder than "good".
_NEGATION_REACH = 5  # Content words.
_BEFORE_BUT, _AFTER_BUT = 0.3, 1.4
_UNREAL = 0.3  # After "would" or "if", praise is not meant.
_EXCESS = -0.4  # "Too long" and "too sweet" are both complaints, but "not too good" is "not very good".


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

    `method` and `encoder` say how senses are chosen, as for `Disambiguator`.

    >>> sentiment = Sentiment()
    >>> sentiment("It isn't good.").score < 0 < sentiment("That was not a bad plan.").score
    True
    """

    record, _size, _batch_size = TextSentiment, text_size, CHARACTERS_AT_ONCE

    def __init__(
        self,
        lexicon: Polarity | FilePath | None = None,
        *,
        method: LearnedName = "default",
        encoder: FilePath | None = None,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        network = lexicon.network if isinstance(lexicon, Polarity) else open_network(wordnet)
        self.reader, self._threads = Reader(network.wordnet, tagger), threads
        self._choose = Chooser(
            network, method, checked_alpha(alpha), threads, None if encoder is None else str(encoder)
        )
        lexicon = lexicon or Polarity(wordnet=network, threads=threads)
        sides = lexicon.sides if isinstance(lexicon, Polarity) else seeds.of_file(network.wordnet, lexicon)
        self._valences = sides.positive - sides.negative
        settings = {"method": method, "encoder": encoder, "tagger": tagger, "alpha": alpha}
        self.signature = network.signature(lexicon=digest([self._valences.tobytes()])[:12], **settings)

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
        fields = [tokens.starts[places], tokens.ends[places], wordnet.ids.take(synsets), wordnet.names.take(synsets)]
        fields += [polarities[places], values[chosen] * scales[owners]]
        words = map(WordSentiment, tokens.written(places), *(field.tolist() for field in fields))
        statuses = tokens.statuses(tokens.is_known)
        counts = np.bincount(owners, minlength=len(batch)).tolist()
        found = {"score": (totals * scales).tolist(), "words": grouped(words, counts)}
        for at in (at for at, status in enumerate(statuses) if status in NO_RESULT):
            found["score"][at] = found["words"][at] = None
        return Results({"status": statuses, **found})

    def _polarities(self, choices: Choices) -> Floats:
        """The mean over each word's senses, by their confidence. Faint values are mostly noise, and are shrunk."""
        means = choices.candidates.each(np.add, self._valences[choices.candidates.synsets] * choices.probabilities)
        return np.where(abs(means) >= _FAINT / 3, means * abs(means) / (abs(means) + _FAINT), 0.0)


def shifted_polarities(batch: TokenBatch, polarities: Floats, words: Shifters) -> Floats:
    """What each token's polarity comes to in its sentence."""
    is_gradable, is_negated = batch.following(batch.has_tag(*_GRADABLE)), batch.has(NEGATED)
    stronger, weaker = (batch.has_lemma(lemmas) & is_gradable for lemmas in (words.stronger, words.weaker))
    is_break = batch.has_tag(Tag.COMMA, Tag.BOUNDARY)
    carries = batch.is_content & ~stronger & ~weaker & ~_is_filler(batch, words, is_break)
    carries &= ~batch.has(NEGATOR) | batch.has_lemma(words.polar_negators)

    afresh = batch.starts_sentence | batch.preceding(carries)
    degrees = _STRONGER ** np.minimum(count_since(stronger, afresh), _MOST_STRONGER)
    degrees *= _WEAKER ** np.minimum(count_since(weaker, afresh), _MOST_STRONGER)
    is_flipped = is_negated & (count_since(batch.is_content & is_negated, ~is_negated) <= _NEGATION_REACH)
    factors = np.where(is_flipped, _NEGATED / degrees, degrees)  # "Not very good" is milder than "not good".

    places, turns = np.arange(len(batch)), np.full(len(batch), -1)
    contrasts = np.flatnonzero(batch.has_lemma(words.contrasts))
    np.maximum.at(turns, batch.sentences[contrasts], contrasts)
    turns = turns[batch.sentences]
    factors *= np.where(turns < 0, 1, np.where(places < turns, _BEFORE_BUT, _AFTER_BUT))
    is_unreal = count_since(batch.has_lemma(words.unreal), batch.starts_sentence | is_break | (places == turns)) > 0
    is_excess = batch.preceding(batch.has_lemma(words.excess)) & batch.has_tag(Tag.ADJECTIVE) & ~is_negated
    return np.where(carries, factors * np.where(is_unreal, _UNREAL, 1) * np.where(is_excess, _EXCESS, polarities), 0)


def _is_filler(batch: TokenBatch, words: Shifters, is_break: Array) -> Array:
    """The words of "Please sit", "Well, no" and "a kind of doctor" praise nothing."""
    is_first, is_last = batch.preceding(is_break, True), batch.following(batch.shapes == MARK, True)
    is_interjection = batch.has_key(words.interjections) & (is_first | is_last)
    is_filler: Array = is_interjection | (batch.begins_pair(words.fillers) & (is_first | ~is_last))
    return is_filler
