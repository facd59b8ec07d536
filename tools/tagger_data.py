"""Texts to fit the tagger on: SemCor as it is and as people also type, and WordNet's usage examples."""

import re
from itertools import pairwise

import numpy as np
from semcor import Item

from sensewalk.formats.tables.reader import read_table
from sensewalk.lang.en import FUNCTION_WORDS
from sensewalk.lang.language import NOUN, VERB, Tag
from sensewalk.wordnet.lexicon import ACRONYM, CAPITALISED, LOWER_CASE, pos_of

_JOINS_LEFT = re.compile(r"[,.;:?!)\]%]+|''|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE).fullmatch
_OBJECT = re.compile(r"(?:DT|PRP\$) (?:JJ )?(?:NN ){1,2}(?!NN|POS)").match
_SENTENCES, _MOST_LINES = ("editorials", "products", "tweets"), 20_000
_PLACES, _PEOPLE = 15, 18  # Lexicographer files.
_MOVABLE = ("up", "down", "out", "off", "back", "away", "over")
_DROPPED_IN_HEADLINES = ("a", "an", "the", ".")


def written(sentences):
    """The text, spaced as prose is, and each item with its start and end in it."""
    text, placed = "", []
    for sentence in filter(None, sentences):
        for before, item in pairwise([None, *sentence]):
            is_joined = before is None or _JOINS_LEFT(item.text) or before.text in ("``", "(", "$")
            shown = '"' if item.text in ("``", "''") else item.text.replace("_", " ")
            text += " " * (not is_joined) + shown
            placed.append((len(text) - len(shown), len(text), item))
        text += "\n\n"
    return text, placed


def with_auxiliaries(sentence):
    """SemCor mostly gives "used to go" the sense of using something, and joins some "going to" as a verb."""
    items = list(sentence)
    for at, item in enumerate(items[:-2]):
        first, *rest = item.text.lower().split("_")
        to, verb = [*rest, *(one.text for one in items[at + 1 : at + 2])][0], items[at + 2 - len(rest[:1])]
        after_be = any(Tag.BE in FUNCTION_WORDS.get(one.text.lower(), ()) for one in items[max(at - 3, 0) : at])
        after_subject = at and (items[at - 1].penn in ("PRP", "NNP", "RB", "WP", "WDT", "EX") or item.key is None)
        is_habit = first == "used" and not after_be and after_subject
        if (
            (is_habit or (first == "going" and after_be))
            and to == "to"
            and verb.penn.startswith("VB")
            and not verb.text.endswith("ing")
        ):
            items[at] = Item(item.text, "MD", None, None, None, True)
    return items


class Retyped:
    """SemCor is edited prose of 1961. Today's has more headlines, lower case, acronyms, and names that are words."""

    def __init__(self, wordnet, corpus, random):
        lexicon, self._random = wordnet.lexicon, random
        self._inflections = lexicon.morphology.inflections
        senses = np.flatnonzero(pos_of(lexicon.sense_entries) == NOUN)
        nouns = [(word, sense) for sense in senses if (word := lexicon.lemma(lexicon.sense_entries[sense])).isalpha()]
        self._acronyms = [
            Item(word.upper(), "NN", word, lexicon.sense_keys[sense], None, True)
            for word, sense in nouns
            if lexicon.sense_spellings[sense] == ACRONYM and len(word) > 1
            for _ in range(1 if word not in FUNCTION_WORDS else 25 if word in ("us", "who", "it") else 0)
        ]
        common = [
            word
            for word, sense in nouns
            if lexicon.sense_spellings[sense] == LOWER_CASE and lexicon.sense_counts[sense]
        ]
        self._nouns = [word.title() for word in common if 3 < len(word) < 8 and word not in FUNCTION_WORDS]
        places = [
            sense
            for sense in senses
            if lexicon.sense_spellings[sense] == CAPITALISED
            and wordnet.lexfiles[lexicon.sense_synsets[sense]] == _PLACES
        ]
        self._places = [
            Item(key.partition("%")[0].title(), "NN", None, key, None, True)
            for key in map(lexicon.sense_keys.__getitem__, places)
        ]
        names = (lexicon.sense_keys[sense] for sense in senses if lexicon.sense_spellings[sense] == CAPITALISED)
        famous = (
            key for key in names if re.match(r"[a-z]+(_[a-z]+)+%1:(06|14|18):", key)
        )  # Things, groups and people.
        self._famous = [Item(key.partition("%")[0].title(), "NN", None, key, None, True) for key in famous]
        proper = (lexicon.sense_keys[sense] for sense in senses if lexicon.sense_spellings[sense] == CAPITALISED)
        self._proper = [Item(key.partition("%")[0].title(), "NN", None, key, None, True) for key in proper]
        self._proper += self._acronyms * 5
        self._place_keys = {item.key for item in self._places}
        people = {
            word: sense for word, sense in nouns[::-1] if wordnet.lexfiles[lexicon.sense_synsets[sense]] == _PEOPLE
        }
        pairs = (pair for _, text in corpus for sentence in text for pair in pairwise(sentence))
        titles = sorted({one.lemma for one, name in pairs if name.name == "person" and one.key} & people.keys())
        self._titles = [Item(word.title(), "NN", word, lexicon.sense_keys[people[word]], None, True) for word in titles]

    def __call__(self, sentence):
        (retype,) = self._random.choices((self.lower, self.upper, self.headline, self.renamed), (5, 2, 4, 9))
        return retype(sentence)

    def alone(self, sentences):
        """Single words and names, as in a list or a query. With no context, a capital is no reason to lose a sense."""
        words = [item for sentence in sentences for item in sentence if item.key and self._random.random() < 0.06]
        words = [item._replace(text=self._random.choice((str.lower, str.title))(item.text)) for item in words]
        return [[item] for item in (*words, *self._random.sample(self._proper, 30))]

    def lower(self, sentence):
        return [item._replace(text=item.text.lower()) for item in _parted(sentence)]

    def upper(self, sentence):
        kept = self.headline(sentence) if self._random.random() < 0.5 else sentence
        return [item._replace(text=item.text.upper()) for item in kept]

    def headline(self, sentence):
        small = FUNCTION_WORDS if self._random.random() < 0.7 else ()

        def titled(word):
            return word if (word in small and len(word) < 5) or word == "n't" else word[:1].upper() + word[1:]

        items = [self._in_present(*pair) for pair in pairwise([*sentence[:1], *sentence])]
        kept = [item for item in items if item.text.lower() not in _DROPPED_IN_HEADLINES]
        return [item._replace(text="_".join(map(titled, item.text.split("_")))) for item in kept]

    def _in_present(self, subject, verb):
        is_past = verb.key and verb.penn == "VB" and not verb.text.endswith(("ing", "s"))
        if not is_past or not subject.penn.startswith("NN") or verb.lemma in ("be", "have"):
            return verb
        forms = [form for form in self._inflections(verb.lemma, VERB) if form.split("_")[0].endswith("s")]
        return verb._replace(text=forms[-1] if forms and not subject.text.endswith("s") else verb.lemma)

    def renamed(self, sentence):
        items = []
        for item in _parted(sentence):
            is_titled = (
                item.name == "person" and not item.text.startswith(("Mr", "Dr")) and self._random.random() < 0.15
            )
            items += [self._random.choice(self._titles)] * is_titled + [self._other(item)]
        return items

    def _other(self, item):
        chance = self._random.random()
        is_place = item.name == "location" or item.key in self._place_keys
        if item.text in ("United_States", "U.S.", "U._S.") or (is_place and chance < 0.1):
            return Item("US", "NN", "us", "us%1:15:00::", None, True)
        if is_place and chance < 0.7:
            return self._random.choice(self._places)
        if item.name in ("person", "group") and chance > 0.85:
            return self._random.choice(self._famous)
        if item.name == "group" and chance < 0.4:
            return self._random.choice(self._acronyms)
        if item.name in ("person", "group") and chance < 0.75:
            return item._replace(text="_".join([*item.text.split("_")[:-1][:1], self._random.choice(self._nouns)]))
        return item._replace(text=item.text.upper()) if chance < 0.01 and item.text.islower() else item  # For emphasis.


def _parted(sentence):
    """With its first such verb as in "turned the offer down", for "turned down the offer"."""
    for at, item in enumerate(sentence):
        verb, _, particle = item.text.partition("_")
        tags = "".join(f"{one.penn} " for one in sentence[at + 1 : at + 6])
        if item.key and item.penn == "VB" and particle in _MOVABLE and (phrase := _OBJECT(tags)):
            end, moved = at + 1 + phrase[0].count(" "), Item(particle, "RP", None, None, None, True)
            return [*sentence[:at], item._replace(text=verb), *sentence[at + 1 : end], moved, *sentence[end:]]
    return sentence


def usage_examples(wordnet):
    """Each example, with the entries of its synset's words."""
    for synset in range(len(wordnet)):
        entries = {wordnet.lexicon.entry(word.lower(), int(wordnet.pos[synset])) for word in wordnet.words(synset)}
        yield from ((example, entries) for example in wordnet.examples(synset))


def taught_texts(data, random):
    """Web pages, reviews, editorials and tweets, with the tags that spaCy's English model gives them."""
    import spacy

    texts = [
        row.values[0] for name in _SENTENCES for row in read_table(data / f"sentiment/{name}.csv.gz", ["text"]).rows
    ]
    for name in ("wice", "factcheck", "begin"):
        rows = read_table(data / f"claims/{name}.jsonl.gz", ["claim", "context"]).rows
        lines = sorted({line.strip() for row in rows for value in row.values for line in value.splitlines()})
        texts += random.sample(lines, min(len(lines), _MOST_LINES))
    parsed = spacy.load("en_core_web_sm", exclude=["ner", "parser", "lemmatizer"]).pipe(
        text for text in texts if 0 < len(text) < 600
    )
    taught = [(doc.text, [(one.idx, one.idx + len(one), one.tag_) for one in doc]) for doc in parsed]
    return [taught[first : first + 1000] for first in range(0, len(taught), 1000)]
