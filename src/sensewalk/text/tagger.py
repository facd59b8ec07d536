"""Choosing each word's lemma and part of speech: the likeliest path through all readings."""

import itertools
import logging
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sensewalk.errors import NotInWordNetError
from sensewalk.text.model import tag_model
from sensewalk.text.multiwords import Multiwords
from sensewalk.text.negation import negated
from sensewalk.text.readings import NO_ENTRY, Reading, Readings
from sensewalk.text.tags import AUXILIARY_LEMMAS, FUNCTION_WORDS, POS_OF_TAG, Tag, inflected_tag
from sensewalk.text.words import NO_POS, Word
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.morphology import fold
from sensewalk.wordnet.notation import ADJECTIVE, ADVERB, NOUN, POS_LETTERS, POS_OF_LETTER, VERB

NOT_PINNED = -1
_OPENERS = frozenset('.!?:"“')
_ALWAYS_SENSED = frozenset((Tag.NOT, Tag.NUMBER))
_CLAUSE_ENDS = (Tag.BOUNDARY, Tag.COMMA, Tag.CONJUNCTION)
_BETWEEN_VERBS = (Tag.NOT, Tag.ADVERB, Tag.SUBJECT)
_MAIN_VERB_TAGS = {
    Tag.BE: (Tag.VERB_ED, Tag.VERB_ING, Tag.BE, Tag.HAVE),
    Tag.HAVE: (Tag.VERB_ED, Tag.BE, Tag.HAVE, Tag.TO),
    Tag.DO: (Tag.VERB, Tag.HAVE, Tag.DO),
}

log = logging.getLogger(__name__)


class Token(NamedTuple):
    """A word or multiword. `entry` is NO_ENTRY for most function words, and for words that WordNet lacks."""

    text: str
    start: int
    end: int
    lemma: str
    tag: Tag
    entry: int
    negated: bool = False
    pinned: int = NOT_PINNED  # The synset, where the text gives it.
    fallback: bool = False  # WordNet lacks the word with the part of speech that was given.

    @property
    def pos(self) -> str | None:
        """WordNet's letter for a content word's part of speech."""
        pos = self.entry % 4 if self.entry != NO_ENTRY else POS_OF_TAG.get(self.tag)
        return None if pos is None else POS_LETTERS[pos]

    @property
    def is_content(self) -> bool:
        """Whether it is a noun, adjective, adverb or verb, other than "be", "have" and "do"."""
        return self.tag <= Tag.ADVERB


_new_token = partial(tuple.__new__, Token)  # Three times as fast as calling the class.


class Tagger:
    """A first-order Markov model over readings. Tags that come with the words narrow the readings down."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._readings = Readings(wordnet)
        self._multiwords = Multiwords(wordnet)
        self._affinity = tag_model().affinity

    def tag(self, words: Sequence[Word], after: Tag = Tag.BOUNDARY, *, join: bool = True) -> list[Token]:
        """Tokens for one sentence, read as if it followed a word tagged `after`. `join` finds multiwords."""
        pins: dict[int, int] = {}
        lattice = self._lattice(words, pins)
        for at, found in self._multiwords.within(words) if join else ():
            lattice[at] = (*lattice[at], *(one for one in found if _fits(one, words[at : at + one.length])))
        path = self._with_entries(_predicates(self._best_path(lattice, after), lattice))
        tokens, at = [], 0
        for (tag, _, lemma, entry, length), is_negated in zip(path, negated(path), strict=True):
            text, start, end, _, given, _, _, _ = words[at]
            if length > 1:
                text, end, given = _written(words[at : at + length]), words[at + length - 1].end, None
            fallback = given is not None and entry != NO_ENTRY and given not in (NO_POS, entry % 4)
            tokens.append(
                _new_token((text, start, end, lemma, tag, entry, is_negated, pins.get(at, NOT_PINNED), fallback))
            )
            at += length
        return tokens

    def _lattice(self, words: Sequence[Word], pins: dict[int, int]) -> list[Sequence[Reading]]:
        # In a headline or in capitals throughout, a capital says nothing.
        cased = any(word.text.islower() and word.form not in FUNCTION_WORDS for word in words) or (
            len(words) < 7 and any(word.text.islower() for word in words)
        )
        readings_of = self._readings.of
        lattice: list[Sequence[Reading]] = []
        opening = True
        for at, word in enumerate(words):
            as_name = cased and word.text[:1].isupper() and self._is_name(words, at, opening)
            readings: Sequence[Reading] = readings_of(word.form, as_name)
            if word.is_id:
                readings = self._identified(word, at, pins) or readings
            elif word.pos is not None:
                readings = self._given(word, word.pos, readings)
            lattice.append(readings)
            opening = word.form in _OPENERS or (opening and readings[0].tag >= Tag.COMMA)
        return lattice

    def _is_name(self, words: Sequence[Word], at: int, opening: bool) -> bool:
        text, form = words[at].text, words[at].form
        if form in FUNCTION_WORDS:
            return text in ("US", "WHO") or (not opening and text in ("IT", "May", "Will"))
        if not opening:
            return True
        following = words[at + 1] if at + 1 < len(words) else None
        if following and following.text.istitle() and following.form not in FUNCTION_WORDS:
            return Tag.NOUN in (reading.tag for reading in self._readings.of(form, False))
        return all(self._is_proper(reading.entry) for reading in self._readings.of(form, False))

    def _is_proper(self, entry: int) -> bool:
        if entry == NO_ENTRY:
            return True
        return bool(self._wordnet.sense_capitals[self._wordnet.entry_senses(entry).start])

    def _identified(self, word: Word, at: int, pins: dict[int, int]) -> Sequence[Reading]:
        """The reading of `bank#n`, or of an id such as `bank.n.02`."""
        wordnet = self._wordnet
        if not ids.is_id(word.text):
            form, _, letter = word.form.rpartition("#")
            return self._given(word._replace(form=form), POS_OF_LETTER[letter], self._readings.of(form, False))
        try:
            pins[at] = synset = ids.resolve(wordnet, word.text)
        except NotInWordNetError as error:  # It may be a part number that only looks like an id.
            log.warning("%s It is read as an unknown word.", error)
            return [Reading(Tag.NOUN, 0.0, word.form)]
        lemmas = [lemma.lower() for lemma in wordnet.words(synset)]
        lemma = max(lemmas, key=lambda lemma: word.form.startswith(lemma) * len(lemma))
        pos = int(wordnet.pos[synset])
        return [Reading(inflected_tag(lemma, lemma, pos), 0.0, lemma, 4 * wordnet.lemma_numbers[lemma] + pos)]

    def _given(self, word: Word, pos: int, readings: Sequence[Reading]) -> Sequence[Reading]:
        """The readings that agree with a given part of speech, or else the others."""
        if pos == NO_POS:
            closed = [reading for reading in readings if reading.tag not in POS_OF_TAG]
            return closed or [Reading(Tag.DETERMINER, 0.0, word.form)]
        lemma = fold(word.lemma or "")
        if pos == VERB and readings[0].tag in (*AUXILIARY_LEMMAS, Tag.MODAL):
            return readings
        if (entry := self._wordnet.entry(lemma, pos)) is not None:
            is_name = readings[0].tag == Tag.NAME and POS_OF_TAG[Tag.NAME] == pos
            return [Reading(Tag.NAME if is_name else inflected_tag(word.form, lemma, pos), 0.0, lemma, entry)]
        agreeing = [one for one in readings if one.entry != NO_ENTRY and one.entry % 4 == pos]
        if not agreeing and word.form not in FUNCTION_WORDS:
            for lemma in self._wordnet.morphology.phrase_lemmas(word.form, pos)[:1]:
                entry = 4 * self._wordnet.lemma_numbers[lemma] + pos
                agreeing.append(Reading(inflected_tag(word.form, lemma, pos), 0.0, lemma, entry))
        return agreeing or readings

    def _best_path(self, lattice: list[Sequence[Reading]], after: Tag) -> list[Reading]:
        """Viterbi's algorithm. A path is its score, its last tag's affinities, its last reading and the rest."""
        affinity = self._affinity
        ending: list[list[_Path]] = [[] for _ in range(len(lattice) + 2)]
        ending[0].append((0.0, affinity[after], None))
        for at, readings in enumerate((*lattice, [Reading(Tag.BOUNDARY, 0.0, "")])):
            paths = ending[at]
            for reading in readings:
                tag, own, _, _, length = reading
                best, best_score = paths[0], -1e300
                for path in paths:
                    if (score := path[0] + path[1][tag]) > best_score:
                        best, best_score = path, score
                ending[at + length].append((best_score + own, affinity[tag], (reading, best[2])))
        chosen = []
        chain = ending[-1][0][2]
        while chain:
            reading, chain = chain
            chosen.append(reading)
        return chosen[:0:-1]

    def _with_entries(self, path: list[Reading]) -> list[Reading]:
        """Entries for the function words that have senses: "not", number words, and main-verb "be", "have" and "do"."""
        for at, reading in enumerate(path):
            if reading[0] in AUXILIARY_LEMMAS:
                lemma = AUXILIARY_LEMMAS[reading.tag]
                following = (one.tag for one in path[at + 1 : at + 5] if one.tag not in _BETWEEN_VERBS)
                helps = next(following, None) in _MAIN_VERB_TAGS[reading.tag]
                entry = None if helps else self._wordnet.entry(lemma, VERB)
                path[at] = Reading(reading.tag, 0.0, lemma, NO_ENTRY if entry is None else entry)
            elif reading[0] in _ALWAYS_SENSED and reading.lemma.isalpha():
                counts_a_noun = any(one.tag in POS_OF_TAG for one in path[at + 1 : at + 2])
                pos = ADVERB if reading.tag == Tag.NOT else ADJECTIVE if counts_a_noun else NOUN
                path[at] = reading._replace(entry=self._wordnet.entry(reading.lemma, pos) or NO_ENTRY)
        return path


_Chain = tuple[Reading, "_Chain"] | None
_Path = tuple[float, list[float], _Chain]


def _predicates(path: list[Reading], lattice: list[Sequence[Reading]]) -> list[Reading]:
    """In "it is awful" the last word is an adjective. A model of tag pairs cannot see both the verb and the end."""
    at, after_be = 0, False
    for step, (tag, _, _, _, length) in enumerate(path):
        if (
            after_be
            and tag == Tag.ADVERB
            and length == 1
            and all(one.tag in _CLAUSE_ENDS for one in path[step + 1 : step + 2])
        ):
            path[step] = next((one for one in lattice[at] if one.tag == Tag.ADJECTIVE and one.length == 1), path[step])
        after_be = tag == Tag.BE or (after_be and tag in _BETWEEN_VERBS)
        at += length
    return path


def _fits(multiword: Reading, words: Sequence[Word]) -> bool:
    """A multiword needs one word whose given part of speech is its own; adverbs are made of anything."""
    pos = multiword.entry % 4
    return pos > VERB or any(word.pos in (None, pos) for word in words)


def _written(words: Sequence[Word]) -> str:
    """The words as they stood, but for the kind of space or hyphen between them."""
    parts = [words[0].text]
    for before, word in itertools.pairwise(words):
        parts += ["-" if word.after_hyphen else " " * (word.start > before.end), word.text]
    return "".join(parts)
