"""Choosing each word's lemma and part of speech: the likeliest path through all readings."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import inf
from typing import NamedTuple

from sensewalk.core.errors import NotInWordNetError
from sensewalk.text.model import tag_model
from sensewalk.text.multiwords import Multiwords
from sensewalk.text.negation import negated
from sensewalk.text.readings import NO_ENTRY, Reading, Readings
from sensewalk.text.tags import AUXILIARY_LEMMAS, FUNCTION_WORDS, POS_OF_TAG, Tag, inflected_tag
from sensewalk.text.words import NO_POS, Run, Word
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.morphology import fold
from sensewalk.wordnet.notation import ADJECTIVE, ADVERB, NOUN, POS_LETTERS, POS_OF_LETTER, VERB

NOT_PINNED = -1
_OPENERS = frozenset('.!?:"“')
_ALWAYS_SENSED = frozenset((Tag.NOT, Tag.NUMBER))
_SOMETIMES_SENSED = _ALWAYS_SENSED | AUXILIARY_LEMMAS.keys()
_LAST_CONTENT_TAG, _FIRST_MARK = Tag.ADVERB, Tag.COMMA  # Looking a member up takes as long as the rest of a word.
_END = (Reading(Tag.BOUNDARY, 0.0, ""),)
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
        return self.tag <= _LAST_CONTENT_TAG


class Tagger:
    """A first-order Markov model over readings. Tags that come with the words narrow the readings down."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._readings = Readings(wordnet)
        self._multiwords = Multiwords(wordnet)
        self._affinity = tag_model().affinity

    def tag(self, run: Run, after: Tag = Tag.BOUNDARY, *, join: bool = True) -> list[Token]:
        """Tokens for one sentence, read as if it followed a word tagged `after`. `join` finds multiwords."""
        words, starts = run
        pins: dict[int, int] = {}
        lattice = self._lattice(words, pins)
        for at, found in self._multiwords.within(words) if join else ():
            lattice[at] = (*lattice[at], *[one for one in found if _fits(one, words[at : at + one.length])])
        path = self._best_path(lattice, after)
        self._revise(path, lattice)
        tokens, at, new = [], 0, tuple.__new__  # Three times as fast as calling the class.
        for reading, is_negated in zip(path, negated(path), strict=True):
            word, start, entry = words[at], starts[at], reading.entry
            if reading.length == 1:
                text, end = word.text, start + len(word.text)
                fallback = word.pos is not None and entry != NO_ENTRY and word.pos not in (NO_POS, entry % 4)
            else:
                text, end, fallback = _written(run, at, at + reading.length), run.end(at + reading.length - 1), False
            pinned = pins.get(at, NOT_PINNED) if pins else NOT_PINNED
            tokens.append(
                new(Token, (text, start, end, reading.lemma, reading.tag, entry, is_negated, pinned, fallback))
            )
            at += reading.length
        return tokens

    def _lattice(self, words: Sequence[Word], pins: dict[int, int]) -> list[Sequence[Reading]]:
        cased, readings_of = _is_cased(words), self._readings.of
        lattice: list[Sequence[Reading]] = []
        opening = True
        for at, word in enumerate(words):
            form = word.form
            as_name = cased and word.text != form and word.text[:1].isupper() and self._is_name(words, at, opening)
            readings: Sequence[Reading] = self._readings.as_name(form) if as_name else readings_of(form)
            if word.is_id:
                readings = self._identified(word, at, pins) or readings
            elif word.pos is not None:
                readings = self._given(word, word.pos, readings)
            lattice.append(readings)
            opening = form in _OPENERS or (opening and readings[0].tag >= _FIRST_MARK)
        return lattice

    def _is_name(self, words: Sequence[Word], at: int, opening: bool) -> bool:
        text, form = words[at].text, words[at].form
        if form in FUNCTION_WORDS:
            return text in ("US", "WHO") or (not opening and text in ("IT", "May", "Will"))
        if not opening:
            return True
        following = words[at + 1] if at + 1 < len(words) else None
        if following and following.text.istitle() and following.form not in FUNCTION_WORDS:
            return Tag.NOUN in (reading.tag for reading in self._readings.of(form))
        return all(self._is_proper(reading.entry) for reading in self._readings.of(form))

    def _is_proper(self, entry: int) -> bool:
        if entry == NO_ENTRY:
            return True
        return bool(self._wordnet.sense_capitals[self._wordnet.entry_senses(entry).start])

    def _identified(self, word: Word, at: int, pins: dict[int, int]) -> Sequence[Reading]:
        """The reading of `bank#n`, or of an id such as `bank.n.02`."""
        wordnet = self._wordnet
        if not ids.is_id(word.text):
            form, _, letter = word.form.rpartition("#")
            return self._given(replace(word, form=form), POS_OF_LETTER[letter], self._readings.of(form))
        try:
            pins[at] = synset = ids.resolve(wordnet, word.text)
        except NotInWordNetError as error:  # It may be a part number that only looks like an id.
            log.warning("%s It is read as an unknown word.", error)
            return [Reading(Tag.NOUN, 0.0, word.form)]
        lemmas = [lemma.lower() for lemma in wordnet.words(synset)]
        lemma = max(lemmas, key=lambda lemma: word.form.startswith(lemma) * len(lemma))
        pos = int(wordnet.pos[synset])
        return [Reading(inflected_tag(lemma, lemma, pos), 0.0, lemma, wordnet.entry(lemma, pos) or 0)]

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
                entry = self._wordnet.entry(lemma, pos) or 0
                agreeing.append(Reading(inflected_tag(word.form, lemma, pos), 0.0, lemma, entry))
        return agreeing or readings

    def _best_path(self, lattice: list[Sequence[Reading]], after: Tag) -> list[Reading]:
        """Viterbi's algorithm. A path is its score, its last tag's affinities, its last reading and the path before."""
        affinity = self._affinity
        paths: list[_Path] = [(0.0, affinity[after], *_END, None)]
        arriving: dict[int, list[_Path]] = {}  # Paths that end in a multiword, by the place of its last word.
        for at, readings in enumerate((*lattice, _END)):
            extended = arriving.pop(at, []) if arriving else []
            for reading in readings:
                tag, best_score = reading.tag, -inf
                for path in paths:
                    if (score := path[0] + path[1][tag]) > best_score:
                        best, best_score = path, score
                ending = extended if reading.length == 1 else arriving.setdefault(at + reading.length - 1, [])
                ending.append((best_score + reading.score, affinity[tag], reading, best))
            paths = extended
        chosen = []
        while best[3] is not None:
            chosen.append(best[2])
            best = best[3]
        return chosen[::-1]

    def _revise(self, path: list[Reading], lattice: list[Sequence[Reading]]) -> None:
        """What a model of tag pairs cannot see, round the function words that have senses."""
        steps = [step for step, reading in enumerate(path) if reading.tag in _SOMETIMES_SENSED]
        if after_be := [step + 1 for step in steps if path[step].tag == Tag.BE]:
            _mend_predicates(path, lattice, after_be)
        for step in steps:
            path[step] = self._with_entry(path[step], path[step + 1 : step + 5])

    def _with_entry(self, reading: Reading, following: list[Reading]) -> Reading:
        """For "not", number words, and main-verb "be", "have" and "do"."""
        if reading.tag in AUXILIARY_LEMMAS:
            lemma, tags = AUXILIARY_LEMMAS[reading.tag], [one.tag for one in following if one.tag not in _BETWEEN_VERBS]
            entry = None if tags and tags[0] in _MAIN_VERB_TAGS[reading.tag] else self._wordnet.entry(lemma, VERB)
            return Reading(reading.tag, 0.0, lemma, NO_ENTRY if entry is None else entry)
        if not reading.lemma.isalpha():
            return reading
        counts_a_noun = bool(following) and following[0].tag in POS_OF_TAG
        pos = ADVERB if reading.tag == Tag.NOT else ADJECTIVE if counts_a_noun else NOUN
        return Reading(reading.tag, 0.0, reading.lemma, self._wordnet.entry(reading.lemma, pos) or NO_ENTRY)


_Path = tuple[float, list[float], Reading, "_Path | None"]


def _is_cased(words: Sequence[Word]) -> bool:
    """In a headline or in capitals throughout, a capital says nothing."""
    for word in words:  # noqa: SIM110  A generator would take longer than the few steps that this does.
        if word.text.islower() and (len(words) < 7 or word.form not in FUNCTION_WORDS):
            return True
    return False


def _mend_predicates(path: list[Reading], lattice: list[Sequence[Reading]], after_be: list[int]) -> None:
    """In "it is awful" the last word is an adjective."""
    places: list[int] = []
    for step in after_be:
        while step < len(path) and path[step].tag in _BETWEEN_VERBS:
            step += 1
        last = path[step - 1]
        if last.tag == Tag.ADVERB and last.length == 1 and (step == len(path) or path[step].tag in _CLAUSE_ENDS):
            places = places or list(accumulate((reading.length for reading in path), initial=0))
            readings = lattice[places[step - 1]]
            path[step - 1] = next((one for one in readings if one.tag == Tag.ADJECTIVE and one.length == 1), last)


def _fits(multiword: Reading, words: Sequence[Word]) -> bool:
    """A multiword needs one word whose given part of speech is its own; adverbs are made of anything."""
    pos = multiword.entry % 4
    return pos > VERB or any(word.pos in (None, pos) for word in words)


def _written(run: Run, first: int, last: int) -> str:
    """The words as they stood, but for the kind of space or hyphen between them."""
    text = run.words[first].text
    for at in range(first + 1, last):
        text += ("-" if run.words[at].after_hyphen else "" if run.touches(at) else " ") + run.words[at].text
    return text
