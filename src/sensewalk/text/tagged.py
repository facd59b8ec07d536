"""Words whose tags come from elsewhere: spaCy, or text written as word/TAG."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from sensewalk.core.errors import InputError, needs_extra
from sensewalk.text.words import NO_POS, Run, Word, plain_form, split_words
from sensewalk.wordnet.notation import ADJECTIVE, ADVERB, NOUN, POS_OF_LETTER, VERB

SPACY_MODEL = "en_core_web_sm"
_UNIVERSAL = {"NOUN": NOUN, "PROPN": NOUN, "VERB": VERB, "AUX": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB}
_PENN = {"NN": NOUN, "VB": VERB, "JJ": ADJECTIVE, "RB": ADVERB}
_TAGGED = re.compile(r"(?P<word>.+?)[/_|](?P<tag>[A-Z]{2,5}\$?|[nvasr]|[^\w\s]{1,2}|-[A-Z]{3}-)(?:[/|](?P<lemma>.+))?")


def pos_of_tag(tag: str) -> int:
    """A part of speech from a universal tag, a Penn tag or WordNet's letter."""
    return _UNIVERSAL.get(tag, POS_OF_LETTER.get(tag, _PENN.get(tag[:2], NO_POS)))


def given_word(text: str, tag: str, lemma: str | None = None) -> Word:
    return Word(text, "_".join(plain_form(text).split()), pos_of_tag(tag), lemma)


def tagged_sentences(text: str) -> Iterator[Run]:
    """`word/TAG` or `word/TAG/lemma`. A line end or a tagged full stop ends a sentence; a bare word is tagged here."""
    run = Run([], [])
    for item in re.finditer(r"\S+|\n", text):
        if len(item[0]) < 200 and (match := _TAGGED.fullmatch(item[0])):
            words, starts = [given_word(match["word"], match["tag"], match["lemma"])], [item.start()]
        else:
            words, starts = split_words(text, *item.span())
        run.words.extend(words)
        run.starts.extend(starts)
        if run.words and (item[0] == "\n" or run.words[-1].form in (".", "!", "?")):
            yield run
            run = Run([], [])
    yield run


def spacy_sentences(document: Any) -> Iterator[Run]:
    """The words of a spaCy Doc, with its tags and lemmas if it has them."""
    text = document.text
    for sentence in document.sents if document.has_annotation("SENT_START") else [document[:]]:
        tokens = {token.idx: token for token in sentence if token.pos_}
        # Our own splitting keeps ids, hyphens and contractions as the rest of the route expects them.
        run = split_words(text, sentence.start_char, sentence.end_char)
        for at, (word, start) in enumerate(zip(*run, strict=True)):
            if (token := tokens.get(start)) is not None and token.text == word.text:
                run.words[at] = replace(word, pos=pos_of_tag(token.pos_), lemma=token.lemma_)
        yield run


@cache
def spacy_pipeline() -> Any:
    try:
        import spacy
    except ImportError:
        raise InputError(f"This {needs_extra('spacy')}") from None
    try:
        return spacy.load(SPACY_MODEL, exclude=["ner"])
    except OSError:
        raise InputError(f"This needs spaCy's English model: python -m spacy download {SPACY_MODEL}") from None


def spacy_documents(texts: list[str]) -> Iterator[Any]:
    pipeline = spacy_pipeline()
    if any(len(text) > pipeline.max_length for text in texts):
        raise InputError(
            f"spaCy takes at most {pipeline.max_length:,} characters a text. Split it, or use the default tagger."
        )
    yield from pipeline.pipe(texts, batch_size=64)
