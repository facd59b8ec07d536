"""Words whose tags come from elsewhere: spaCy, a corpus, or text written as word/TAG."""

import re
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from sensewalk.core import InputError, needs_extra
from sensewalk.formats.tables.records import mended
from sensewalk.lang.language import ADJECTIVE, ADVERB, NOUN, POS_OF_LETTER, VERB, Language, plain
from sensewalk.text.batch import TokenBatch
from sensewalk.text.forms import ADDRESS, NO_POS, PROPER, Form, Piece, shape_of
from sensewalk.text.layout import BREAK, with_casing
from sensewalk.text.tokeniser import Tokeniser
from sensewalk.text.vocabulary import Split, Vocabulary

_WHOLE_TAGS = {"NOUN": NOUN, "VERB": VERB, "AUX": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB, **POS_OF_LETTER}
_WHOLE_TAGS |= dict.fromkeys(("PROPN", "NNP", "NNPS"), PROPER)
_PENN = {"NN": NOUN, "VB": VERB, "JJ": ADJECTIVE, "RB": ADVERB}
_TAGGED = re.compile(r"(?P<word>.+?)[/_|](?P<tag>[A-Z]{2,5}\$?|[nvasr]|[^\w\s]{1,2}|-[A-Z]{3}-)(?:[/|](?P<lemma>.+))?")
_spacy_lock = threading.Lock()


def _pos_of_tag(tag: str) -> int:
    """From a universal tag, a Penn tag or WordNet's letter."""
    return _WHOLE_TAGS.get(tag, _PENN.get(tag[:2], NO_POS))


@lru_cache(maxsize=1 << 16)
def given_form(language: Language, text: str, tag: str, lemma: str | None = None, is_target: bool = False) -> Form:
    key, pos = "_".join(plain(text).split()) or "_", _pos_of_tag(tag)
    key = parts[0][1] if len(parts := language.contraction(key)) == 1 else key
    return Form(text, key, shape_of(text), NOUN if is_target and pos == PROPER else pos, lemma, is_target)


def tagged_words(tokeniser: Tokeniser, texts: Sequence[str]) -> TokenBatch:
    """`word/TAG` or `word/TAG/lemma`. A line end or a full stop ends a sentence; a bare word is tagged here."""
    return tokeniser.split(texts, [text.replace("\n", BREAK) for text in texts], _tagged_splitter(tokeniser))


@lru_cache(maxsize=2)
def _tagged_splitter(tokeniser: Tokeniser) -> Split:
    def split(chunk: str) -> list[Piece]:
        if len(chunk) < 200 and (match := _TAGGED.fullmatch(chunk)):
            return [(given_form(tokeniser.language, *match.groups()), *match.span("word"))]
        return tokeniser.splitter(chunk)

    return split


def listed_words(vocabulary: Vocabulary, texts: Sequence[Sequence[Sequence[Form]]]) -> TokenBatch:
    """From each text's sentences, as forms. The offsets are those of the words with a space between them."""
    sentences = [sentence for text in texts for sentence in text if sentence]
    forms = [form for sentence in sentences for form in sentence]
    shapes, lengths = np.array([(form.shape, len(form.text)) for form in forms], np.int32).reshape(-1, 2).T
    owners = np.repeat(np.arange(len(texts)), [sum(map(len, text)) for text in texts])
    starts = np.cumsum(lengths + 1) - lengths - 1
    starts -= starts[np.searchsorted(owners, owners)]
    written = [" ".join(form.text for sentence in text for form in sentence) for text in texts]
    places = starts, starts + lengths, owners, np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
    return with_casing(TokenBatch(written, vocabulary, vocabulary.numbers(forms), shapes, *places, 0 * owners))


def spacy_words(tokeniser: Tokeniser, documents: Sequence[Any]) -> TokenBatch:
    """Our own words, which keep ids, hyphens and contractions as expected, with spaCy's tags and sentences."""
    batch = tokeniser.respelled(tokeniser([document.text for document in documents]))
    given = {(owner, token.idx): token for owner, document in enumerate(documents) for token in document}
    parted = [document.has_annotation("SENT_START") for document in documents]
    forms, begins = [], batch.starts_sentence.copy()
    for at, place in enumerate(zip(batch.owners.tolist(), batch.starts.tolist(), strict=True)):
        form, token = batch.form(at), given.get(place)
        if token is not None and token.pos_ and token.text == form.text and form.shape < ADDRESS:
            form = form._replace(pos=_pos_of_tag(token.pos_), lemma=token.lemma_)
        if at and batch.owners[at - 1] == place[0] and parted[place[0]]:
            begins[at] = token is not None and bool(token.is_sent_start)
        forms.append(form)
    return replace(batch, forms=batch.vocabulary.numbers(forms), sentences=np.cumsum(begins) - 1)


@cache
def _spacy_pipeline(code: str) -> Any:
    try:
        import spacy
    except ImportError:
        raise InputError(f"This {needs_extra('spacy')}") from None
    model = "en_core_web_sm" if code == "en" else f"{code}_core_news_sm"
    own = sorted(name for name in spacy.util.get_installed_models() if name.startswith(f"{code}_core_"))
    try:
        return spacy.load(own[0] if own and model not in own and code != "en" else model, exclude=["ner"])
    except OSError:
        raise InputError(f"This needs spaCy's model of the language: python -m spacy download {model}") from None


def spacy_documents(texts: Sequence[str], code: str = "en") -> list[Any]:
    with _spacy_lock:
        pipeline = _spacy_pipeline(code)
        if any(len(text) > pipeline.max_length for text in texts):
            advice = "Split it, or use the default tagger."
            raise InputError(f"spaCy takes at most {pipeline.max_length:,} characters a text. {advice}")
        return list(pipeline.pipe(map(mended, texts), batch_size=64))
