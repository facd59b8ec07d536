"""Reading text: its sentences, words, lemmas, multiwords, negation and numbers."""

from sensewalk.text.batch import (
    AFTER_HYPHEN,
    ALL_UPPER,
    FALLBACK,
    LEAD_SCALE,
    MIXED_CASE,
    MULTIWORD,
    NEGATED,
    NEGATOR,
    NO_RESULT,
    NOT_PINNED,
    OPENS,
    TOUCHES,
    Status,
    TokenBatch,
    worse_status,
)
from sensewalk.text.forms import LOWER, MARK, TITLE, UPPER, Form
from sensewalk.text.layout import BREAK, sentence_spans
from sensewalk.text.phrases import Matches, Phrases, index_phrases
from sensewalk.text.reader import Reader, TaggerName
from sensewalk.text.tokeniser import CHARACTERS_AT_ONCE, pair_size, text_size, tokeniser_for
from sensewalk.text.usage import TEXT_LAYERS, hashes_of, lemma_rarity
from sensewalk.text.views import Document, Token, documents_of
