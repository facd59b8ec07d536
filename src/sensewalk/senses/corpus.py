"""Disambiguating a benchmark corpus, with its given lemmas or from its raw sentences."""

from collections.abc import Iterable, Iterator
from itertools import tee

from sensewalk.formats.wsd_corpus import CorpusWord
from sensewalk.senses.disambiguator import Disambiguator, WordSense
from sensewalk.text.reader import Document, Reader
from sensewalk.text.tagged import given_word
from sensewalk.text.tags import AUXILIARY_LEMMAS, POS_OF_TAG, inflected_tag
from sensewalk.text.words import Word

Sentences = list[list[CorpusWord]]


def _laid_out(sentences: Sentences) -> tuple[str, list[list[Word]]]:
    """The text that the words make with a space after each and a sentence a paragraph, and their places in it."""
    at = 0
    placed: list[list[Word]] = []
    for sentence in sentences:
        placed.append([])
        for word in sentence:
            placed[-1].append(given_word(word.text, at, word.tag, word.lemma.replace(" ", "_")))
            at += len(word.text) + 1
        at += 1
    return "\n\n".join(" ".join(word.text for word in sentence) for sentence in sentences), placed


def given_document(reader: Reader, sentences: Sentences) -> Document:
    """An instance keeps its lemma and part of speech, even where our tagger would call it a function word."""
    text, placed = _laid_out(sentences)
    tagged = []
    for sentence, words in zip(sentences, placed, strict=True):
        tokens = reader.tagger.tag(words, join=False)
        for at, (given, word, token) in enumerate(zip(sentence, words, tokens, strict=True)):
            lemma, pos = (word.lemma or "").lower(), word.pos or 0
            if given.id and pos >= 0 and (entry := reader.wordnet.entry(lemma, pos)) not in (None, token.entry):
                fits = POS_OF_TAG.get(token.tag) == pos or token.tag in AUXILIARY_LEMMAS
                tag = token.tag if fits else inflected_tag(word.form, lemma, pos)
                tokens[at] = token._replace(lemma=lemma, tag=tag, entry=entry or 0, fallback=False)
        tagged.append(tuple(tokens))
    return Document(text, tuple(tagged))


def tag_corpus(
    disambiguator: Disambiguator, texts: Iterable[Sentences], raw: bool = False
) -> Iterator[tuple[str, WordSense]]:
    """Each instance's id and sense. With `raw`, only the words' spelling is used."""
    reader = disambiguator.reader
    sources, kept = tee(texts)
    if raw:
        documents = reader.pipe(_laid_out(sentences)[0] for sentences in sources)
    else:
        documents = (given_document(reader, sentences) for sentences in sources)
    for sentences, (_, choices) in zip(kept, disambiguator.choose(documents), strict=True):
        remaining = iter(choices)
        choice = next(remaining, None)
        for sentence, words in zip(sentences, _laid_out(sentences)[1], strict=True):
            for given, word in zip(sentence, words, strict=True):
                while choice and choice.token.end <= word.start:
                    choice = next(remaining, None)
                if given.id and choice and choice.token.start < word.end:
                    yield given.id, disambiguator.describe(choice)
                elif given.id:
                    yield given.id, WordSense("unknown", word.text, word.start, word.end, lemma=given.lemma)
