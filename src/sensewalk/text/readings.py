"""The ways to read one word, each weighed by WordNet's sense counts."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import log

from sensewalk.text.model import tag_model
from sensewalk.text.tags import ALSO_CONTENT, FUNCTION_WORDS, POS_OF_TAG, Tag, inflected_tag
from sensewalk.text.words import REMEMBERED_FORMS
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.notation import NOUN, VERB

NO_ENTRY = -1
_UNSEEN_SENSE_COUNT = 0.3
_SENSE_COUNT_TRUST = 3.0  # In occurrences of the form itself, where the model has counted those.
_PLURAL_SHARE = 0.4
_NEGLIGIBLE = 1e-3
_OWN_PAST = ("put", "set", "cut", "hit", "let", "read", "shut", "hurt", "cost", "spread", "cast", "quit", "split")
_GUESSES = (
    ("ly", {Tag.ADVERB: 1.0}),
    ("ing", {Tag.VERB_ING: 0.7, Tag.NOUN: 0.3}),
    ("ed", {Tag.VERB_ED: 0.6, Tag.ADJECTIVE: 0.4}),
    ("s", {Tag.PLURAL: 0.9, Tag.VERB_S: 0.1}),
    ("", {Tag.NOUN: 0.7, Tag.ADJECTIVE: 0.25, Tag.VERB: 0.05}),
)


@dataclass(slots=True)
class Reading:
    """Readings are remembered and shared, so nothing may change one. Freezing them would slow reading down."""

    tag: Tag
    score: float
    lemma: str
    entry: int = NO_ENTRY
    length: int = 1


class Readings:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._model = tag_model()
        self._counts = wordnet.sense_counts.data
        shares = self._model.shares
        pos_shares = [sum(shares[tag] for tag in POS_OF_TAG if POS_OF_TAG[tag] == pos) for pos in range(4)]
        self._inflection_shares = {tag: shares[tag] / pos_shares[pos] for tag, pos in POS_OF_TAG.items()}
        self.of = lru_cache(REMEMBERED_FORMS)(self._readings)
        self.as_name = lru_cache(REMEMBERED_FORMS)(self._as_name)

    def frequency(self, entry: int) -> float:
        senses = self._wordnet.entry_senses(entry)
        return sum(self._counts[senses.start : senses.stop]) + _UNSEEN_SENSE_COUNT * len(senses)

    def _readings(self, form: str) -> tuple[Reading, ...]:
        if not any(map(str.isalpha, form)):
            tag = Tag.NUMBER if any(map(str.isdigit, form)) else FUNCTION_WORDS.get(form, [Tag.SYMBOL])[0]
            return (Reading(tag, 0.0, form),)
        weighed = self.content(form, ALSO_CONTENT.get(form, ()) if form in FUNCTION_WORDS else range(4))
        if form in FUNCTION_WORDS:
            weight = 10 * sum(reading.score for reading in weighed) + 1
            weighed += [Reading(tag, weight, form) for tag in FUNCTION_WORDS[form]]
        if not weighed:
            guesses = next(guesses for ending, guesses in _GUESSES if form.endswith(ending))
            weighed = [Reading(tag, weight, form) for tag, weight in guesses.items()]
        if len(weighed) == 1 and form not in self._model.forms:
            return (Reading(weighed[0].tag, 0.0, weighed[0].lemma, weighed[0].entry),)
        total = sum(reading.score for reading in weighed)
        seen = self._model.forms.get(form, {})
        all_seen = sum(seen.values()) + _SENSE_COUNT_TRUST
        shares = [(seen.get(one.tag.name, 0) + _SENSE_COUNT_TRUST * one.score / total) / all_seen for one in weighed]
        least = _NEGLIGIBLE * max(shares)
        return tuple(
            Reading(one.tag, log(share), one.lemma, one.entry)
            for one, share in zip(weighed, shares, strict=True)
            if share > least
        )

    def content(self, form: str, parts_of_speech: range | tuple[int, ...]) -> list[Reading]:
        """The likeliest lemma for each tag, with its expected count as its score."""
        wordnet = self._wordnet
        best: dict[Tag, Reading] = {}
        if len(form) == 1 and form.isascii():  # A letter alone is a label or an initial.
            return []
        spelling = form.rstrip(".") if form.endswith(".") and wordnet.lemmas.number(form) is None else form
        for pos in parts_of_speech:
            for lemma, entry in wordnet.morphology.entries(spelling, pos):
                tags = [inflected_tag(form, lemma, pos)]
                if pos == VERB and form == lemma and form.endswith(_OWN_PAST):
                    tags.append(Tag.VERB_ED)
                for tag in tags:
                    weight = self.frequency(entry) * self._inflection_shares[tag]
                    if tag not in best or weight > best[tag].score:
                        best[tag] = Reading(tag, weight, lemma, entry)
        if Tag.NOUN in best and Tag.PLURAL in best and self._is_own_noun(best[Tag.NOUN], best[Tag.PLURAL]):
            best[Tag.PLURAL] = replace(best[Tag.NOUN], tag=Tag.PLURAL)
        elif Tag.NOUN in best and Tag.PLURAL in best:
            del best[Tag.NOUN]
        return list(best.values())

    def _is_own_noun(self, itself: Reading, plural: Reading) -> bool:
        """Context cannot tell "species" and "people" from "arms" and "years", but the counts can."""
        return self.frequency(itself.entry) > _PLURAL_SHARE * self.frequency(plural.entry) or itself.lemma == "people"

    def _as_name(self, form: str) -> tuple[Reading, ...]:
        """For a word whose capital marks it as part of a name."""
        if not any(map(str.isalpha, form)):
            return self.of(form)
        content = self.content(form, range(4))
        nouns = [one for one in content if POS_OF_TAG[one.tag] == NOUN]
        # "Roberts" is no plural if WordNet knows it as it stands.
        own = self._wordnet.entry(form, NOUN) if len(form) > 1 else None
        lemma, entry = (
            (form, own) if own is not None else (nouns[0].lemma, nouns[0].entry) if nouns else (form, NO_ENTRY)
        )
        total = sum(one.score for one in content)
        others = (one for one in content if POS_OF_TAG[one.tag] != NOUN)
        name_share = 0.3 + 0.7 * sum(one.score for one in nouns) / total if nouns else 0.05 if content else 1.0
        return (
            Reading(Tag.NAME, log(name_share), lemma, entry),
            *(
                replace(one, score=log((0.7 if one.tag == Tag.ADJECTIVE else 0.1) * one.score / total))
                for one in others
            ),
        )
