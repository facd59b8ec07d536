"""Fit the tagger: python tools/fit_tagger.py DATA [--hold-out]

SemCor's tags say which readings are right, and spaCy's on today's text narrow them down.
The fit sums over all paths that they allow.
With --hold-out, every tenth text is left out of the fit and scored instead.
"""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from crf import fit_crf
from semcor import documents
from tagger_data import Retyped, taught_texts, usage_examples, with_auxiliaries, written

from sensewalk.core.errors import NotInWordNetError
from sensewalk.lang.en import ENGLISH
from sensewalk.lang.language import ADJECTIVE, ADVERB, LAST_CONTENT_TAG, NOUN, POS_OF_TAG, VERB, Tag
from sensewalk.text.batch import MIXED_CASE
from sensewalk.text.forms import LOWER, TITLE
from sensewalk.text.lattice import PHRASE_SLOTS, READING_TRAITS, phrase_slots
from sensewalk.text.paths import FEATURE_BITS, TEMPLATES, scores_of
from sensewalk.text.readings import LABELS, OTHER_USE
from sensewalk.text.tagger import Tagger, TaggerModel
from sensewalk.text.tokeniser import Tokeniser
from sensewalk.text.usage import usage_levels
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.lexicon import LOWER_CASE, NO_ENTRY, pos_of

PENN_POS = {"NN": NOUN, "VB": VERB, "JJ": ADJECTIVE, "RB": ADVERB}
PENN_CLOSED = {"PRP$": Tag.POSSESSIVE, "POS": Tag.POSSESSIVE, "DT": Tag.DETERMINER, "PRP": Tag.PRONOUN}
PENN_CLOSED |= {"IN": Tag.PREPOSITION, "MD": Tag.MODAL, "EX": Tag.PRONOUN, "WDT": Tag.SUBORDINATOR}
BARE_NAME = Tag.NAME + OTHER_USE
PLACES, PEOPLE = (16, 18), 19  # Lexicographer files, plus one.
CLAUSE_ENDS = {Tag.BOUNDARY, Tag.COMMA, Tag.CONJUNCTION, Tag.PREPOSITION, Tag.TO, Tag.SUBORDINATOR}
_ALSO = {"VBN": (ADJECTIVE,), "VBG": (ADJECTIVE, NOUN)}  # Where SemCor draws the line elsewhere.
PARTICIPLE_LEAN = 30  # SemCor makes adjectives of many passives, as in "is composed of". Chosen on SemEval-2007.
NO_WEIGHTS = np.zeros(1 << FEATURE_BITS, np.int8)


class Arc(NamedTuple):
    number: int
    first: int
    last: int
    end: int
    label: int
    entry: int

    @property
    def pos(self):
        return pos_of(self.entry) if self.entry != NO_ENTRY else POS_OF_TAG.get(self.label % OTHER_USE)


def grammatical_words(corpus):
    """Content words that often stand in a phrase to which SemCor gives no sense, as in "according to"."""
    uses, tags = Counter(), defaultdict(Counter)
    for item in (item for _, sentences in corpus for sentence in sentences for item in sentence if item.is_checked):
        words = item.text.lower().split("_")
        content = [word for word in words if word not in ENGLISH.function_words]
        uses.update(content)
        is_phrase = len(words) > 1 and words[-1] in ENGLISH.function_words and item.penn in ("IN", "TO", "RB")
        if len(content) == 1 and not item.key and not item.name and (is_phrase or item.penn == "MD"):
            tags[content[0]][Tag.MODAL if item.penn == "MD" else Tag.PREPOSITION] += 1
    return {
        word: int(own.most_common(1)[0][0])
        for word, own in sorted(tags.items())
        if word.isalpha() and own.total() >= max(10, 0.04 * uses[word]) and word not in ENGLISH.negation.negators
    }


class Labeller:
    """Marks the readings that agree with the tags."""

    def __init__(self, wordnet, tagger):
        self._wordnet, self._lexicon, self._tagger = wordnet, wordnet.lexicon, tagger
        self._tokeniser, self._usage = Tokeniser(wordnet.lexicon), tagger.usage

    def _sense(self, item):
        try:
            return (
                self._wordnet.sense(item.key.partition("%")[0], ids.resolve(self._wordnet, item.key))
                if item.key
                else None
            )
        except NotInWordNetError:
            return None

    def _lattice(self, texts, senses, join=True):
        """WordNet's counts come from SemCor, so a text's own senses are taken out of them."""
        counts = self._lexicon.sense_counts
        others = np.maximum(counts - np.bincount(np.array(senses, int), minlength=len(counts)), 0)
        self._tagger.usage = self._usage._replace(levels=usage_levels(self._lexicon, others))
        words = self._tokeniser(texts)
        lattice = self._tagger.lattice(words, join)
        rows = lattice.arcs[:, 3]
        columns = (np.arange(len(rows)), *lattice.arcs.T[:3], lattice.readings[rows, 0], lattice.entries[rows])
        starting = defaultdict(list)
        for arc in map(Arc._make, np.column_stack(columns).tolist()):
            starting[arc.first].append(arc)
        return words, lattice, starting

    def text(self, sentences):
        text, placed = written(sentences)
        senses = [self._sense(item) for *_, item in placed]
        words, lattice, starting = self._lattice([text], [sense for sense in senses if sense is not None])
        forms, allowed = list(map(words.form, range(len(words)))), np.zeros(len(lattice.arcs), bool)
        spans = np.searchsorted(words.starts, [place[:2] for place in placed]).tolist()
        is_open = np.ones(len(words), bool)  # Where nobody checked whether words belong together.
        kinds = np.full(len(lattice.arcs), "other", object)
        for at, ((first, end), (*_, item), sense) in enumerate(zip(spans, placed, senses, strict=True)):
            is_open[first:end] = not item.is_checked
            arcs = [arc for word in range(first, end) for arc in starting[word] if arc.end <= end]
            following = placed[min(at + 1, len(placed) - 1)][2]
            allowed[[arc.number for arc in self._agreeing(item, sense, arcs, forms, (first, end), following)]] = True
            kinds[[arc.number for word in range(first, end) for arc in starting[word]]] = (
                "name"
                if item.name
                else "other"
                if sense is None
                else "multiword"
                if "_" in item.key.partition("%")[0]
                else "sense"
            )
        for arc in (arc for arcs in starting.values() for arc in arcs if arc.end > arc.first + 1):
            allowed[arc.number] |= is_open[arc.first : arc.end].all() or self._is_newer(arc, forms)
        return lattice, allowed, kinds

    def _is_newer(self, arc, forms):
        """SemCor was tagged with an older WordNet. A compound noun that it never has may be newer."""
        senses = self._lexicon.entry_senses(arc.entry)
        is_compound = all(forms[at].key not in ENGLISH.function_words for at in (arc.first, arc.last))
        return arc.pos == NOUN and is_compound and not self._lexicon.sense_counts[senses.start : senses.stop].any()

    def _agreeing(self, item, sense, arcs, forms, span, following):
        first, end = span
        whole = [arc for arc in arcs if (arc.first, arc.end) == span]
        joined, arcs = ([arc for arc in some if arc.last < arc.end] for some in (whole, arcs))
        if sense is not None:
            entry, is_name = self._lexicon.sense_entries[sense], self._lexicon.sense_spellings[sense] != LOWER_CASE
            exact = [arc for arc in whole if arc.entry == entry]
            if exact and exact[0].last >= end:  # Parted: any later particle of that spelling.
                return exact
            alike = [arc for arc in joined if arc.pos == pos_of(entry) and arc.entry != NO_ENTRY]
            # SemCor joins only some parted verbs, so one whose particle ends the clause may be right too.
            parted = [
                arc for arc in whole if arc.last >= end and pos_of(entry) == VERB and self._ends_clause(forms, arc.last)
            ]
            return ([arc for arc in exact if (arc.label == Tag.NAME) == is_name] or exact or alike or arcs) + parted
        if item.name or (item.penn.startswith("NNP") and item.is_checked):
            return self._names(item, joined, arcs, forms, span)
        if not item.is_checked:  # In these texts every verb was looked at.
            return [arc for arc in arcs if arc.pos != VERB or end > first + 1] or arcs
        pos, closed = PENN_POS.get(item.penn[:2]), [arc for arc in arcs if arc.label % OTHER_USE > LAST_CONTENT_TAG]
        if end > first + 1:
            is_grammar = item.penn in ("IN", "TO", "RB", "MD") and len({arc.first for arc in closed}) == end - first
            return (
                [arc for arc in closed if arc.label < OTHER_USE]
                if is_grammar
                else [arc for arc in arcs if arc.label != BARE_NAME]
            )
        key = forms[first].key if end > first else ""
        if key not in ENGLISH.function_words and item.penn != "MD":
            return [arc for arc in arcs if arc.pos == pos and arc.label != BARE_NAME] or arcs
        wanted = PENN_CLOSED.get(item.penn)
        if key in ("it", "you"):
            wanted = Tag.SUBJECT if following.penn[:2] in ("VB", "MD", "RB") else Tag.PRONOUN
        elif key in ("this", "these", "those"):
            wanted = Tag.DETERMINER if following.penn[:2] in ("NN", "JJ", "CD") else Tag.PRONOUN
        elif key == "that" and item.penn == "IN":
            wanted = Tag.SUBORDINATOR
        elif key == "'s" and pos == VERB:
            wanted = Tag.BE
        closed = [arc for arc in closed if arc.label < OTHER_USE or arc.label == Tag.NUMBER + OTHER_USE]
        return [arc for arc in closed if arc.label == wanted] or closed or arcs

    def _ends_clause(self, forms, at):
        return at + 1 == len(forms) or bool(CLAUSE_ENDS.intersection(ENGLISH.function_words.get(forms[at + 1].key, ())))

    def _names(self, item, whole, arcs, forms, span):
        """A name has a sense only where WordNet has since gained it. A title such as "Judge" keeps its own."""
        first, end = span
        known = [arc for arc in whole if arc.label == Tag.NAME]
        if known and (end > first + 1 or (item.name != "person" and self._usage.files[known[0].entry, 1] != PEOPLE)):
            return known
        agreeing = []
        for word in range(first, end):
            own = [arc for arc in arcs if arc.first == word]
            titles = [
                arc
                for arc in own
                if item.name == "person" and word == first < end - 1 and arc.label == Tag.NOUN and arc.end == word + 1
                if self._usage.files[arc.entry, 0] == PEOPLE and self._usage.levels[arc.entry, 0] > 2
            ]
            places = [
                arc
                for arc in own
                if arc.label == Tag.NAME and item.name != "person" and self._usage.files[arc.entry, 1] in PLACES
            ]
            bare = [arc for arc in own if arc.label == BARE_NAME and forms[word].shape != LOWER]
            agreeing += titles or (bare and bare + places) or own
        return agreeing

    def taught(self, texts):
        """The teacher knows nothing of WordNet's multiwords or names, so it only rules parts of speech out."""
        words, lattice, starting = self._lattice([text for text, _ in texts], [], join=False)
        tags = {(owner, start, end): tag for owner, (_, own) in enumerate(texts) for start, end, tag in own}
        is_mixed, ends_name = words.casings == MIXED_CASE, words.following(words.shapes == LOWER, True)
        allowed = np.ones(len(lattice.arcs), bool)
        for at, place in enumerate(zip(words.owners.tolist(), words.starts.tolist(), words.ends.tolist(), strict=True)):
            tag, singles = tags.get(place, ""), [arc for arc in starting[at] if arc.last == at]
            if words.form(at).key in ENGLISH.function_words or tag[:2] not in PENN_POS:
                continue
            if tag.startswith("NNP"):
                # Inside a name, only a title such as "Senator" keeps its sense.
                titles = [arc for arc in singles if not ends_name[at] and self._usage.files[arc.entry, 0] == PEOPLE]
                right = [arc for arc in singles if arc.label % OTHER_USE == Tag.NAME or arc in titles]
                right = right if is_mixed[at] and words.shapes[at] == TITLE else []
            else:
                parts = {PENN_POS[tag[:2]], *_ALSO.get(tag, ())}
                right = [arc for arc in singles if arc.pos in (*parts, None) and arc.label != BARE_NAME]
            allowed[[arc.number for arc in singles if right and arc not in right]] = False
        return lattice, allowed, None

    def examples(self, examples):
        """SemCor has few parted verbs. These show many, and many verbs that only seem to begin a multiword.

        Their joined multiwords are left out, as they would make the rarest seem common.
        """
        _, lattice, starting = self._lattice([text for text, _ in examples], [])
        owners, allowed = self._tokeniser([text for text, _ in examples]).owners, np.ones(len(lattice.arcs), bool)
        for first, arcs in starting.items():
            right = [arc for arc in arcs if arc.entry in examples[owners[first]][1]]
            is_joined = any(arc.end > first + 1 for arc in right)
            if right and not is_joined and any(arc.last > first and arc.pos == VERB for arc in arcs):
                right = [arc for arc in right if arc.last > first] or right
                allowed[[arc.number for arc in arcs if arc not in right]] = False
        return lattice, allowed, None


def phrases_of(lattice):
    """The arcs of multiwords, and their slots."""
    arcs = np.flatnonzero(lattice.arcs[:, 1] > lattice.arcs[:, 0])
    traits = lattice.readings[lattice.arcs[arcs, 3]].T
    return arcs, phrase_slots(
        traits[READING_TRAITS.index("lemma")].astype(np.uint32), traits[READING_TRAITS.index("joint")]
    )


def times_apart(lattice, allowed, _):
    """For each slot, at how many places none of its readings was right."""
    arcs, slots = phrases_of(lattice)
    places = slots << 32 | lattice.arcs[arcs, 0]
    return np.bincount(np.setdiff1d(places, places[allowed[arcs]]) >> 32, minlength=PHRASE_SLOTS).astype(np.int16)


def apart_levels(counts):
    return np.ceil(np.log2(counts + 1.0)).astype(np.int8)


def with_apart(labelled, levels):
    arcs, slots = phrases_of(lattice := labelled[0])
    lattice.readings[lattice.arcs[arcs, 3], READING_TRAITS.index("apart")] = levels[slots]
    return labelled


def fit(labelled):
    parts, bounds, size = [], [], 0
    for lattice, allowed, _ in labelled:
        features = np.full((len(lattice.arcs), len(TEMPLATES)), -1, np.int32)
        scores_of(lattice, NO_WEIGHTS, features)
        sentences = lattice.sentences[lattice.arcs[:, 0]]
        useful = np.isin(sentences, sentences[~allowed])
        parts.append(
            [array[useful] for array in (lattice.arcs, lattice.readings[lattice.arcs[:, 3], 0], features, allowed)]
        )
        bounds.append(size + np.flatnonzero(np.diff(sentences[useful], prepend=-1)))
        size += useful.sum()
    return fit_crf(*map(np.concatenate, zip(*parts, strict=True)), np.append(np.concatenate(bounds), size))


def report(title, labelled, tagger):
    right = defaultdict(list)
    for lattice, allowed, kinds in labelled:
        path = tagger.path(lattice).arcs
        for kind, is_right in zip(kinds[path], allowed[path], strict=True):
            right[kind].append(is_right)
    right["all"] = [one for own in right.values() for one in own]
    print(title, *(f"{kind} {np.mean(own):.4f} of {len(own):,}" for kind, own in sorted(right.items())), sep="; ")


def main(data, holds_out=False):
    wordnet = WordNet()
    corpus = [
        (name, list(map(with_auxiliaries, sentences))) for name, sentences in documents(data / "wsd/semcor-3.0.tar.xz")
    ]
    grammatical = grammatical_words(corpus)
    print("Can be mere grammar:", *grammatical)
    words = np.array(list(grammatical)), np.array(list(grammatical.values()))
    unfitted = TaggerModel(NO_WEIGHTS, np.zeros((LABELS, LABELS), np.int32), np.zeros(PHRASE_SLOTS, np.int8), *words)
    labeller, retyped = (
        Labeller(wordnet, tagger := Tagger(wordnet, unfitted)),
        Retyped(wordnet, corpus, random.Random(0)),
    )
    whole = [text for name, text in corpus if "brownv" not in name]
    held_out = whole[::10] if holds_out else []
    texts = [(text, labeller.text(text)) for _, text in corpus if text not in held_out]
    apart = sum(times_apart(*one) for _, one in texts)
    labelled = [with_apart(labeller.examples(list(usage_examples(wordnet))), apart_levels(apart))]
    labelled += [
        with_apart(labeller.taught(some), apart_levels(apart)) for some in taught_texts(data, random.Random(0))
    ]
    for text, one in texts:
        copies = [labeller.text(list(map(retyped, text))) for _ in range(2) if text in whole]
        copies += [labeller.text(retyped.alone(text))] if text in whole else []
        labelled += [with_apart(copy, apart_levels(apart - times_apart(*one))) for copy in (one, *copies)]
    tagger.model = model = TaggerModel(*fit(labelled), apart_levels(apart), *words)
    model.transitions[:, Tag.VERB_ED] += PARTICIPLE_LEAN
    np.savez_compressed(ENGLISH.tagger_model, **model._asdict())
    if held_out:
        report("as written", map(labeller.text, held_out), tagger)
        for name in ("lower", "upper", "headline", "renamed"):
            report(name, (labeller.text(list(map(getattr(retyped, name), text))) for text in held_out), tagger)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--hold-out" in sys.argv)
