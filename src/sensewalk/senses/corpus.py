"""Disambiguating a benchmark corpus, with its given lemmas or from its raw sentences."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, tee

from sensewalk.formats.corpora.wsd import CorpusWord
from sensewalk.senses.disambiguator import Disambiguator, WordSense
from sensewalk.text.reader import Document, Reader
from sensewalk.text.tagged import given_word
from sensewalk.text.tags import AUXILIARY_LEMMAS, POS_OF_TAG, inflected_tag
from sensewalk.text.words import Run

Sentences = list[list[CorpusWord]]


def _text(sentences: Sentences) -> str:
    return "\n\n".join(" ".join(word.text for word in sentence) for sentence in sentences)


def _starts(sentences: Sentences) -> Iterator[list[int]]:
    """Where each sentence's words are in `_text`."""
    at = 0
    for sentence in sentences:
        *starts, end = accumulate((len(word.text) + 1 for word in sentence), initial=at)
        at = end + (1 if sentence else 2)
        yield starts


def given_document(reader: Reader, sentences: Sentences) -> Document:
    """An instance keeps its lemma and part of speech, even where our tagger would call it a function word."""
    tagged = []
    for sentence, starts in zip(sentences, _starts(sentences), strict=True):
        words = [given_word(word.text, word.tag, word.lemma.replace(" ", "_")) for word in sentence]
        tokens = reader.tagger.tag(Run(words, starts), join=False)
        for at, (given, word, token) in enumerate(zip(sentence, words, tokens, strict=True)):
            lemma, pos = (word.lemma or "").lower(), word.pos or 0
            if given.id and pos >= 0 and (entry := reader.wordnet.entry(lemma, pos)) not in (None, token.entry):
                fits = POS_OF_TAG.get(token.tag) == pos or token.tag in AUXILIARY_LEMMAS
                tag = token.tag if fits else inflected_tag(word.form, lemma, pos)
                tokens[at] = token._replace(lemma=lemma, tag=tag, entry=entry or 0, fallback=False)
        tagged.append(tuple(tokens))
    return Document(_text(sentences), tuple(tagged))


def tag_corpus(
    disambiguator: Disambiguator, texts: Iterable[Sentences], raw: bool = False
) -> Iterator[tuple[str, WordSense]]:
    """Each instance's id and sense. With `raw`, only the words' spelling is used."""
    reader = disambiguator.reader
    sources, kept = tee(texts)
    if raw:
        documents = reader.pipe(map(_text, sources))
    else:
        documents = (given_document(reader, sentences) for sentences in sources)
    for sentences, (_, choices) in zip(kept, disambiguator.choose(documents), strict=True):
        remaining = iter(choices)
        choice = next(remaining, None)
        for sentence, starts in zip(sentences, _starts(sentences), strict=True):
            for given, start in zip(sentence, starts, strict=True):
                end = start + len(given.text)
                while choice and choice.token.end <= start:
                    choice = next(remaining, None)
                if given.id and choice and choice.token.start < end:
                    yield given.id, disambiguator.describe(choice)
                elif given.id:
                    yield given.id, WordSense("unknown", given.text, start, end, lemma=given.lemma)
