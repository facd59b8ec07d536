"""The ways to read one form: each a label and an entry."""

from collections.abc import Mapping
from itertools import chain

from sensewalk.core import NotInWordNetError
from sensewalk.lang.language import ADJECTIVE, ADVERB, NOUN, POS_OF_LETTER, POS_OF_TAG, VERB, Tag, plain
from sensewalk.text.forms import ADDRESS, DIGITS, ID, LOWER, MARK, NO_POS, PROPER, UPPER, Form
from sensewalk.text.usage import Usage
from sensewalk.wordnet import ACRONYM, CAPITALISED, LOWER_CASE, NO_ENTRY, Synsets, ids, pos_of

# A label is a tag, plus OTHER_USE for a name with no sense, an auxiliary as a main verb, or a number that counts.
OTHER_USE = 32
LABELS = 2 * OTHER_USE
Reading = tuple[int, int]
_NAME = int(Tag.NAME)
_BARE_NAME = (_NAME + OTHER_USE, NO_ENTRY)


class Readings:
    """`grammatical` has the tags of content words that can also be mere grammar, as in "going to" and "in order to"."""

    def __init__(self, wordnet: Synsets, usage: Usage, grammatical: Mapping[str, int]) -> None:
        self._wordnet, self._lexicon, self._language = wordnet, wordnet.lexicon, wordnet.lexicon.language
        self._tags, self._grammatical = self._lexicon.morphology.tags, grammatical
        self._levels, self._spellings = usage.levels.ravel().data, usage.spellings.ravel().data

    def __call__(self, form: Form) -> list[int]:
        """Labels and entries in turn."""
        if form.shape == ID:
            readings = self._identified(form)
        else:
            readings = self._natural(form.key, form.shape)
            readings = readings if form.pos is None else self._given(form, form.pos, readings)
        return [*chain(*readings)]

    def _natural(self, key: str, shape: int) -> list[Reading]:
        closed = self._language.function_words.get(key)
        if shape >= DIGITS and not closed and (shape != DIGITS or not any(map(str.isalpha, key))):
            return [_BARE_NAME if shape == ADDRESS else (Tag.SYMBOL if shape == MARK else Tag.NUMBER, NO_ENTRY)]
        analyses = {} if len(key) == 1 and key.isascii() else self._lexicon.analyses(key)  # A letter is a label.
        if not key.isascii():  # With its accents folded, a foreign word such as "año" may look like an acronym.
            analyses = {entry: one for entry, one in analyses.items() if self._spellings[2 * entry] != ACRONYM}
        if not analyses and "." in key:  # "Jan.", "U.N" and "U.S"
            found = self._lexicon.analyses(f"{key}.") or self._lexicon.analyses(key.replace(".", ""))
            analyses = {entry: key for entry in found if self._levels[2 * entry + 1]}
        is_capital = LOWER < shape < DIGITS
        if closed:
            return self._closed(key, shape, analyses)
        readings: list[Reading] = []
        for entry, lemma in analyses.items():
            if is_capital and self._levels[2 * entry + 1]:
                # "Roberts" and "AIDS" are no plurals, as the lexicon knows them as they stand.
                readings += [(_NAME, entry)] * (not readings or readings[0][0] != _NAME)
                if self._spellings[2 * entry] != LOWER_CASE:
                    continue
            readings += [(tag, entry) for tag in self._tags(key, lemma, pos_of(entry))]
        if key in self._grammatical:
            readings.append((self._grammatical[key], NO_ENTRY))
        if not readings:
            readings = [(tag, NO_ENTRY) for tag in self._lexicon.morphology.guesses(key)]
        return [*readings, _BARE_NAME] if is_capital else readings

    def _closed(self, key: str, shape: int, analyses: dict[int, str]) -> list[Reading]:
        """A function word is looked up only in its listed parts of speech, or where a capital may make it a name."""
        language, readings = self._language, []
        for tag in language.function_words[key]:
            if tag in language.auxiliaries:
                main = self._lexicon.entry(language.auxiliaries[tag], VERB)
                readings += [(int(tag), NO_ENTRY), (tag + OTHER_USE, NO_ENTRY if main is None else main)]
            elif tag in (Tag.NOT, Tag.NUMBER):
                uses = ((tag, ADVERB),) if tag == Tag.NOT else ((tag, NOUN), (tag + OTHER_USE, ADJECTIVE))
                readings += [(label, self._lexicon.entry(key, pos) or NO_ENTRY) for label, pos in uses]
            else:
                readings.append((tag, NO_ENTRY))
        for entry, lemma in analyses.items():
            if pos_of(entry) in language.also_content.get(key, ()):
                readings += [(tag, entry) for tag in self._tags(key, lemma, pos_of(entry))]
            is_acronym = shape == UPPER and self._spellings[2 * entry + 1] == ACRONYM
            is_proper = shape != LOWER and len(key) > 2 and self._spellings[2 * entry + 1] == CAPITALISED
            if lemma == key and (is_acronym or is_proper):
                readings.append((_NAME, entry))
        return [*readings, _BARE_NAME] if LOWER < shape < DIGITS else readings

    def _given(self, form: Form, pos: int, readings: list[Reading]) -> list[Reading]:
        """The readings that agree with a given part of speech and lemma, or else the others."""
        if pos == NO_POS:
            closed = [one for one in readings if one[0] % OTHER_USE not in POS_OF_TAG]
            return closed or [(Tag.DETERMINER, NO_ENTRY)]
        if pos == PROPER:
            return [one for one in self._natural(form.key, UPPER) if one[0] % OTHER_USE == _NAME] or [_BARE_NAME]
        if pos == VERB and not form.is_target and readings[0][0] in (*self._language.auxiliaries, Tag.MODAL):
            return readings
        lemma = plain(form.lemma or "")
        entry = self._lexicon.entry(lemma, pos)
        agreeing = [one for one in readings if one[1] != NO_ENTRY and pos_of(one[1]) == pos and entry in (None, one[1])]
        if entry is None and not agreeing and form.key not in self._language.function_words:
            entry = next((one for one in self._lexicon.phrase_entries(form.key) if pos_of(one) == pos), None)
        if agreeing or entry is None:
            return agreeing or [one for one in readings if POS_OF_TAG.get(one[0]) == pos] or readings  # type: ignore[call-overload]
        words, lemmas = (one.replace("-", "_").split("_") for one in (form.key, self._lexicon.lemma(entry)))
        head = 0 if pos == VERB else -1
        is_name = form.shape != LOWER and self._levels[2 * entry + 1]
        return [(_NAME if is_name else self._tags(words[head], lemmas[head], pos)[0], entry)]

    def _identified(self, form: Form) -> list[Reading]:
        """The reading of `bank#n`, or of an id such as `bank.n.02`."""
        if not ids.is_id(form.text):
            key, _, letter = form.key.rpartition("#")
            return self._given(Form(key, key, LOWER), POS_OF_LETTER[letter], self._natural(key or letter, LOWER))
        try:
            synset = ids.resolve(self._wordnet, form.text)
        except NotInWordNetError:
            return [(Tag.NOUN, NO_ENTRY)]
        lemmas = [lemma.lower() for lemma in self._wordnet.words(synset)]
        lemma, pos = max(lemmas, key=lambda one: form.key.startswith(one) * len(one)), int(self._wordnet.pos[synset])
        return [(self._tags(lemma, lemma, pos)[0], self._lexicon.entry(lemma, pos) or 0)]
