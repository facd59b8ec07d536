"""How the words round a word shift its sentiment: negation, degree, contrast and mood."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sensewalk.text.negation import NEGATORS
from sensewalk.text.tagger import Token
from sensewalk.text.tags import Tag

_STRONGER = """very really extremely so too absolutely utterly totally completely incredibly highly deeply truly
    terribly awfully remarkably exceptionally especially thoroughly hugely most"""
_WEAKER = "slightly somewhat a_bit a_little fairly rather kind_of sort_of mildly marginally pretty"
_DEGREES = {**dict.fromkeys(_STRONGER.split(), 1.4), **dict.fromkeys(_WEAKER.split(), 0.6)}
_GRADABLE = (Tag.ADJECTIVE, Tag.ADVERB, Tag.VERB_ED, Tag.VERB_ING, Tag.VERB)
_NEGATED = -0.8  # "Not bad" is milder than "good".
_NEGATION_REACH = 5  # Content words.
_BEFORE_BUT, _AFTER_BUT = 0.3, 1.4
_UNREAL = 0.3  # After "would" or "if", praise is not meant.
_UNREAL_CUES = frozenset(("would", "could", "should", "might", "if"))
_EXCESS = -0.4  # "Too long" and "too sweet" are both complaints, but "not too good" is "not very good".


class Shift(NamedTuple):
    token: Token
    factor: float
    is_excess: bool

    def applied(self, polarity: float) -> float:
        return self.factor * (_EXCESS if self.is_excess else polarity)


def shifts(sentence: Sequence[Token]) -> Iterator[Shift]:
    """One for each word that can carry sentiment."""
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
        if token.lemma in _DEGREES and at + 1 < len(sentence) and sentence[at + 1].tag in _GRADABLE:
            degree *= _DEGREES[token.lemma] if degree < 2 else 1
        elif token.is_content and (token.lemma not in NEGATORS or token.lemma.startswith("lack")):
            contrast = 1 if turn is None else _BEFORE_BUT if at < turn else _AFTER_BUT
            # "Not very good" is milder than "not good".
            factor = _NEGATED / degree if 0 < under_negation <= _NEGATION_REACH else degree
            is_excess = at > 0 and sentence[at - 1].lemma == "too" and token.pos == "a" and not token.negated
            yield Shift(token, factor * contrast * mood, is_excess)
            degree = 1.0


def _is_filler(sentence: Sequence[Token], at: int) -> bool:
    """The words of "Please sit", "Well, no" and "a kind of doctor" praise nothing."""
    word, following = sentence[at].text.lower(), "".join(token.lemma for token in sentence[at + 1 : at + 2])
    is_first = at == 0 or sentence[at - 1].tag in (Tag.COMMA, Tag.BOUNDARY)
    return (
        (word == "please" and (is_first or not following.isalpha()))
        or (word, following, is_first) == ("well", ",", True)
        or (word, following) == ("kind", "of")
    )
