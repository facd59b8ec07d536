"""Count tag pairs, ambiguous forms and multiwords in SemCor: python tools/fit_tagger.py SEMCOR_ARCHIVE"""

import json
import sys
from collections import Counter, defaultdict
from itertools import pairwise

from semcor import documents

from sensewalk.text.model import MODEL_FILE, tag_model
from sensewalk.text.multiwords import Multiwords
from sensewalk.text.readings import Readings
from sensewalk.text.tags import ALSO_CONTENT, FUNCTION_WORDS, Tag, inflected_tag
from sensewalk.text.words import plain_form, split_words
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.notation import ADJECTIVE, ADVERB, NOUN, VERB

PENN_POS = {"NN": NOUN, "VB": VERB, "JJ": ADJECTIVE, "RB": ADVERB}
PENN_CLOSED = {
    "PRP$": Tag.POSSESSIVE,
    "POS": Tag.POSSESSIVE,
    "DT": Tag.DETERMINER,
    "PRP": Tag.PRONOUN,
    "IN": Tag.PREPOSITION,
    "MD": Tag.MODAL,
    "CD": Tag.NUMBER,
}
LEAST_COUNT = 4


def gold_tag(wordnet, item, following):
    form, pos = plain_form(item.text), PENN_POS.get(item.penn[:2])
    closed = FUNCTION_WORDS.get(form)
    if closed and pos not in ALSO_CONTENT.get(form, ()):
        if form in ("it", "you"):
            return Tag.SUBJECT if following.penn[:2] in ("VB", "MD", "RB") else Tag.PRONOUN
        if form in ("this", "these", "those") and following.penn[:2] not in ("NN", "JJ", "CD"):
            return Tag.PRONOUN
        return PENN_CLOSED[item.penn] if PENN_CLOSED.get(item.penn) in closed else closed[-1]
    if not any(map(str.isalpha, form)):
        return Tag.NUMBER if any(map(str.isdigit, form)) else Tag.SYMBOL
    if item.penn.startswith("NNP"):
        return Tag.NAME
    if pos is None:
        return PENN_CLOSED.get(item.penn, Tag.SYMBOL)
    lemmas = wordnet.morphology.phrase_lemmas(form, pos)
    lemma = item.lemma if item.key else lemmas[-1] if lemmas else form
    if pos == VERB:
        form, lemma = form.split("_")[0], lemma.split("_")[0]
    return inflected_tag(form.replace("-", "_"), lemma.replace("-", "_"), pos)


def count_phrases(multiwords, sentence, phrases):
    words, boundaries = [], {0}
    for item in sentence:
        words += split_words(item.text.replace("_", " ")).words
        boundaries.add(len(words))
    for first, found in multiwords.within(words):
        for lemma, length in {(one.lemma, one.length) for one in found}:
            if {first, first + length} <= boundaries:
                phrases[lemma][any(at in boundaries for at in range(first + 1, first + length))] += 1


def save(pairs, forms, phrases):
    sections = {"pairs": {tag.name: pairs[tag.name] for tag in Tag}, "forms": forms, "phrases": phrases}
    blocks = (
        f'"{name}": {{\n' + ",\n".join(json.dumps({key: rows[key]})[1:-1] for key in sorted(rows)) + "\n}"
        for name, rows in sections.items()
    )
    MODEL_FILE.write_text("{" + ",\n".join(blocks) + "}\n")
    tag_model.cache_clear()


def main(archive):
    wordnet = WordNet()
    corpus = list(documents(archive))
    pairs, forms, phrases = defaultdict(Counter), defaultdict(Counter), defaultdict(lambda: [0, 0])
    for name, sentences in corpus:
        for sentence in filter(None, sentences):
            tags = [gold_tag(wordnet, *pair) for pair in pairwise([*sentence, sentence[-1]])]
            for first, second in pairwise([Tag.BOUNDARY, *tags]):
                pairs[first.name][second.name] += 1
            for item, tag in zip(sentence, tags, strict=True):
                if tag != Tag.NAME and "brownv" not in name:  # Its tags were not checked.
                    forms[plain_form(item.text)][tag.name] += 1
    save(pairs, {}, {})
    readings, multiwords = Readings(wordnet), Multiwords(wordnet)
    for name, sentences in corpus:
        for sentence in sentences if "brownv" not in name else ():
            count_phrases(multiwords, sentence, phrases)
    ambiguous = {
        form: counts
        for form, counts in forms.items()
        if counts.total() >= LEAST_COUNT and form.strip("'").isalpha() and len(readings.of(form)) > 1
    }
    save(pairs, ambiguous, {lemma: uses for lemma, uses in phrases.items() if uses[1] or uses[0] > 1})


if __name__ == "__main__":
    main(sys.argv[1])
