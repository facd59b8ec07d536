"""Training pairs generated from sentences and WordNet, for the differences that RTE's data seldom shows."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sensewalk.entailment.lexical import shared_kinship
from sensewalk.lang.en import TITLES
from sensewalk.lang.en.claims import UNSAFE
from sensewalk.lang.en.morphology import regular_forms
from sensewalk.lang.language import NOUN, VERB, Tag
from sensewalk.text import Reader, Token
from sensewalk.wordnet import NO_ENTRY, Relation, pos_of

_NOUNS = (Tag.NOUN, Tag.PLURAL, Tag.NAME)
_VERBS = (Tag.VERB, Tag.VERB_S, Tag.VERB_ED)
_IN_CONTEXT = 0.3  # The share of the pairs that get one.
_TELLING = ("none", "antonym", "negation", "number", "swap", "passive", "false passive")  # Even in a short hypothesis.
_Edits = dict[int, str] | None  # New words by the places of the old, or None where a change does not apply.


class Variant(NamedTuple):
    """A sentence, a changed copy, whether the sentence entails the copy, and the kind of change."""

    text: str
    hypothesis: str
    entails: bool
    change: str


class Generator:
    def __init__(self, reader: Reader, seed: int = 0) -> None:
        self._reader, self._wordnet = reader, reader.wordnet
        self._kinship = shared_kinship(reader.wordnet)
        self._random = random.Random(seed)
        self._names = ["Canada", "Microsoft", "Maria", "Smith"]
        self.changes: dict[str, tuple[bool, Callable[[Sequence[Token], int], _Edits]]] = {
            "synonym": (True, self._relative()),
            "hypernym": (True, self._relative(Relation.HYPERNYM)),
            "omission": (True, self._omission),
            "hyponym": (False, self._relative(Relation.HYPONYM)),
            "sibling": (False, self._relative(Relation.HYPERNYM, Relation.HYPONYM)),
            "antonym": (False, self._relative(Relation.ANTONYM)),
            "unrelated": (False, self._unrelated),
            "negation": (False, self._negation),
            "number": (False, self._number),
            "name": (False, self._name),
            "swap": (False, self._swap),
            "passive": (True, lambda tokens, at: self._passive(tokens, at, self._swap(tokens, at))),
            "false passive": (False, lambda tokens, at: self._passive(tokens, at, {})),
        }

    def training_set(self, texts: Sequence[str], count: int) -> list[Variant]:
        """Variants of `count` texts and as many usage examples. Few allow a change of roles, so more are tried."""
        verbs = [synset for synset in range(len(self._wordnet)) if self._wordnet.pos[synset] == VERB]
        examples = [one for synset in verbs for one in self._wordnet.examples(synset)]
        examples = [one for one in examples if one[0].isupper() and one.count(" ") > 2]
        self._random.shuffle(examples)
        variants = list(self.variants([*self._random.sample(texts, min(count, len(texts))), *examples[:count]]))
        return [*variants, *self.variants(examples[count : 10 * count], only=("swap", "passive", "false passive"))]

    def in_context(self, variants: list[Variant]) -> list[Variant]:
        """Some of the texts with an unrelated sentence before or after them."""
        padded = []
        for variant in variants:
            parts = [variant.text, self._random.choice(variants).text]
            self._random.shuffle(parts)
            if self._random.random() < _IN_CONTEXT and (
                variant.hypothesis.count(" ") > 5 or variant.change in _TELLING
            ):
                variant = variant._replace(text=". ".join(part.rstrip(".") for part in parts))
            padded.append(variant)
        return padded

    def variants(self, texts: Iterable[str], only: Sequence[str] = ()) -> Iterator[Variant]:
        """For the first sentence of each text: itself, and one change of each kind that applies."""
        for document in self._reader.pipe(texts):
            if not document.sentences:
                continue
            tokens = document.sentences[0]
            sentence = _rewritten(document.text, tokens, {})
            self._names += [token.text for token in tokens if token.tag == Tag.NAME and token.lemma not in TITLES]
            if not only:
                yield Variant(sentence, sentence, True, "none")
            is_upward = not any(token.negated or token.lemma in UNSAFE for token in tokens)
            for name, (entails, change) in self.changes.items():
                if only and name not in only:
                    continue
                places = self._random.sample(range(len(tokens)), len(tokens))
                edits = next(filter(None, (change(tokens, at) for at in places)), None)
                if edits and (is_upward or name not in ("hypernym", "hyponym", "omission")):
                    changed = _rewritten(document.text, tokens, edits)
                    yield Variant(sentence, changed, entails, name)
                    if name in ("omission", "negation"):
                        yield Variant(changed, sentence, False, f"reversed {name}")

    def _relative(self, *path: Relation) -> Callable[[Sequence[Token], int], _Edits]:
        def change(tokens: Sequence[Token], at: int) -> _Edits:
            token, wordnet = tokens[at], self._wordnet
            if not token.is_content or token.entry == NO_ENTRY or (token.text[0].isupper() and at):
                return None
            if Relation.ANTONYM not in path and path and pos_of(token.entry) != NOUN:
                return None
            synsets_of = partial(wordnet.lexicon.synsets_of, pos=pos_of(token.entry))
            own = synsets_of(token.lemma)
            synsets = frozenset(own[:1])
            for relation in path:
                synsets = self._kinship.follow(synsets, relation) - set(own)
            found = ((word, one) for one in sorted(synsets) for word in wordnet.words(one) if word != token.lemma)
            words = [word for word, one in found if word.islower() and word.isalpha() and synsets_of(word)[:1] == [one]]
            return {at: _inflected(self._random.choice(words), token.tag)} if words else None

        return change

    def _unrelated(self, tokens: Sequence[Token], at: int) -> _Edits:
        token, lexicon = tokens[at], self._wordnet.lexicon
        if not token.is_content or token.entry == NO_ENTRY or token.tag in (Tag.NAME, Tag.ADVERB):
            return None
        for sense in self._random.choices(range(len(lexicon.sense_counts)), k=500):
            entry = int(lexicon.sense_entries[sense])
            if lexicon.sense_counts[sense] > 2 and pos_of(entry) == pos_of(token.entry) and entry != token.entry:
                return {at: _inflected(lexicon.lemma(entry).replace("_", " "), token.tag)}
        return None

    def _omission(self, tokens: Sequence[Token], at: int) -> _Edits:
        is_before_noun = at + 1 < len(tokens) and tokens[at + 1].tag in (Tag.NOUN, Tag.PLURAL)
        return {at: ""} if tokens[at].tag == Tag.ADJECTIVE and is_before_noun else None

    def _negation(self, tokens: Sequence[Token], at: int) -> _Edits:
        token, verbs = tokens[at], (Tag.BE, Tag.MODAL, *_VERBS)
        if token.tag not in verbs or any(one.tag in verbs for one in tokens[:at]) or any(one.negated for one in tokens):
            return None
        if token.tag in (Tag.BE, Tag.MODAL):
            return {at: f"{token.text} not"}
        helper = {Tag.VERB: "do", Tag.VERB_S: "does", Tag.VERB_ED: "did"}.get(token.tag)
        return {at: f"{helper} not {token.lemma.replace('_', ' ')}"} if helper and at else None

    def _number(self, tokens: Sequence[Token], at: int) -> _Edits:
        digits = re.search(r"\d+", tokens[at].text) if tokens[at].tag == Tag.NUMBER else None
        if not digits or (at and tokens[at - 1].lemma in ("than", "over", "at_least", "under", "to")):
            return None
        other = int(digits[0][:15]) + self._random.choice((1, 2, 5, 10))
        return {at: tokens[at].text.replace(digits[0], str(other), 1)}

    def _name(self, tokens: Sequence[Token], at: int) -> _Edits:
        other, is_name = self._random.choice(self._names), tokens[at].tag == Tag.NAME and tokens[at].lemma not in TITLES
        return {at: other} if is_name and other not in (token.text for token in tokens) else None

    def _swap(self, tokens: Sequence[Token], at: int) -> _Edits:
        if tokens[at].tag not in _VERBS or not at or tokens[at - 1].tag not in _NOUNS:
            return None
        after = at + 1 + (at + 1 < len(tokens) and tokens[at + 1].tag == Tag.ARTICLE)
        if after >= len(tokens) or tokens[after].tag not in _NOUNS or tokens[after].lemma == tokens[at - 1].lemma:
            return None
        if any(one.tag in _NOUNS for one in (*tokens[max(at - 2, 0) : at - 1], *tokens[after + 1 : after + 2])):
            return None  # Only whole noun phrases change places.
        return {at - 1: tokens[after].text, after: tokens[at - 1].text}

    def _passive(self, tokens: Sequence[Token], at: int, nouns: _Edits) -> _Edits:
        if nouns is None or not tokens[at].text.endswith("ed") or not self._swap(tokens, at):
            return None
        return {**nouns, at: f"was {tokens[at].text} by"}


def _rewritten(text: str, tokens: Sequence[Token], edits: dict[int, str]) -> str:
    parts, done = [], tokens[0].start
    for at in sorted(edits):
        parts += [text[done : tokens[at].start], edits[at]]
        done = tokens[at].end
    return " ".join("".join([*parts, text[done : tokens[-1].end]]).split())


def _inflected(lemma: str, tag: Tag) -> str:
    """Regular endings alone. A wrong one is noise that real claims have too."""
    ending = {Tag.PLURAL: "s", Tag.VERB_S: "s", Tag.VERB_ED: "ed", Tag.VERB_ING: "ing"}.get(tag)
    return regular_forms(lemma)[ending] if ending else lemma
