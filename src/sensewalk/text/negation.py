"""Which words negate, and which stand under a negation."""

from dataclasses import replace

from sensewalk.core import count_since
from sensewalk.lang.language import Language, Tag
from sensewalk.text.batch import NEGATED, NEGATOR, TokenBatch
from sensewalk.text.forms import DIGITS

_CLAUSE_TAGS = (Tag.SUBJECT, Tag.BE, Tag.HAVE, Tag.DO, Tag.MODAL, Tag.ARTICLE, Tag.VERB_S, Tag.VERB_ED)


def with_negation(batch: TokenBatch, language: Language) -> TokenBatch:
    """A negation runs from the word after its cue to the end of the clause. A second one cancels it."""
    words = language.negation
    negators, prefixes = batch.has_lemma(words.negators), batch.has_lemma(words.prefixes)
    cues = negators | batch.preceding(batch.begins_pair(words.pairs))
    is_idle = batch.following(batch.has_lemma(words.disarming))
    is_idle |= batch.has_lemma(words.numbering) & batch.following(batch.shapes == DIGITS)
    restarts = batch.starts_sentence | batch.has_tag(Tag.COMMA, Tag.BOUNDARY) | batch.has_lemma(words.continuing)
    restarts |= batch.has_lemma(words.clause_openers) & ~batch.preceding(negators)  # "not yet" and "not so good" go on.
    restarts |= batch.has_lemma(words.joiners) & batch.following(batch.has_tag(*_CLAUSE_TAGS))
    is_odd = count_since(cues & ~is_idle & ~prefixes, restarts) % 2 == 1
    negated = (is_odd ^ batch.preceding(prefixes)) & ~cues
    return replace(batch, flags=batch.flags | negators * NEGATOR | negated * NEGATED)
