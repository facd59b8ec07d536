"""Disambiguating a benchmark corpus, with its given lemmas or from its raw sentences."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from sensewalk.core import batches
from sensewalk.formats.corpora.wsd import CorpusWord
from sensewalk.senses.disambiguator import Disambiguator, WordSense
from sensewalk.text import BREAK, Form, Reader, TokenBatch, tokeniser_for
from sensewalk.text.tagged import given_form, listed_words

Sentences = list[list[CorpusWord]]
_WORDS_AT_ONCE = 60_000


def given_batch(reader: Reader, texts: Sequence[Sentences]) -> TokenBatch:
    """A token for each word. An instance keeps its lemma and part of speech, even if it looks like a function word."""
    lexicon = reader.wordnet.lexicon

    def form(word: CorpusWord) -> Form:
        return given_form(lexicon.language, word.text, word.tag, word.lemma.replace(" ", "_"), bool(word.id))

    forms = [[list(map(form, sentence)) for sentence in text] for text in texts]
    return reader.tag(listed_words(tokeniser_for(lexicon).vocabulary, forms), join=False)


def tag_corpus(job: Disambiguator, texts: Iterable[Sentences], raw: bool = False) -> Iterator[tuple[str, WordSense]]:
    """Each instance's id and sense. With `raw`, only the words' spelling is used."""
    reader = job.reader
    for batch in batches(texts, _WORDS_AT_ONCE, lambda text: sum(map(len, text))):
        written = [BREAK.join(" ".join(word.text for word in sentence) for sentence in text) for text in batch]
        tagged = job.senses_of(reader.read(written) if raw else given_batch(reader, batch))
        for text, senses in zip(batch, tagged, strict=True):
            start, ends = 0, [sense.end or 0 for sense in senses]
            for given in (word for sentence in text for word in sentence):
                end, at = start + len(given.text), bisect_right(ends, start)
                if given.id and at < len(senses) and (senses[at].start or 0) < end:
                    yield given.id, senses[at]
                elif given.id:
                    yield given.id, WordSense("unknown", given.text, start, end, lemma=given.lemma)
                start = end + 1
