"""Capitalised words as entailment's features are defined on them: by their spelling more than by their context.

Stored models were fitted to these features. A name can then also match, by the walk, the words that it is made of.
"""

from dataclasses import replace

import numpy as np

from sensewalk.lang.tags import ADJECTIVE, NOUN, Tag
from sensewalk.text.batch import MULTIWORD, NOT_PINNED, OPENS, TokenBatch
from sensewalk.text.forms import TITLE, UPPER
from sensewalk.wordnet.lexicon import LOWER_CASE, NO_ENTRY, Lexicon, lemma_of, pos_of

# How much of its use must be as a noun, for a word before a noun to be one too: within a sentence, and at its start.
_NOUN_SHARES = (0.85, 0.45)


def by_spelling(batch: TokenBatch, lexicon: Lexicon) -> TokenBatch:
    """A name takes the entry of the noun that it is spelled like, and "Iraqi" is a noun or not by its counts."""
    is_capital = (batch.shapes == TITLE) | (batch.shapes == UPPER)
    may_be_name = (
        batch.has_tag(Tag.NAME, Tag.ADJECTIVE) & is_capital & ~batch.has(MULTIWORD) & (batch.pins == NOT_PINNED)
    )
    stands_alone = batch.has(OPENS) & ~batch.following(is_capital & batch.is_content)
    before_noun = batch.following(batch.is_content & ~batch.has_tag(Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.ADVERB))
    opens = batch.has(OPENS).tolist()
    tags, entries, lemmas = batch.tags.copy(), batch.entries.copy(), batch.lemmas.copy()
    for at in np.flatnonzero(may_be_name).tolist():
        key = batch.form(at).key
        found = [] if key in lexicon.language.function_words else list(lexicon.analyses(key))
        noun, adjective = (next((one for one in found if pos_of(one) == pos), NO_ENTRY) for pos in (NOUN, ADJECTIVE))
        is_common = any(lexicon.sense_spellings[lexicon.entry_starts[one]] == LOWER_CASE for one in found)
        if (
            adjective != NO_ENTRY
            and before_noun[at]
            and (noun == NO_ENTRY or _share(lexicon, noun, adjective) < _NOUN_SHARES[opens[at]])
        ):
            tags[at], entries[at] = Tag.ADJECTIVE, adjective
        elif noun != NO_ENTRY and not (stands_alone[at] and is_common and tags[at] == Tag.ADJECTIVE):
            tags[at], entries[at] = Tag.NOUN if stands_alone[at] and is_common else Tag.NAME, noun
        lemmas[at] = lemmas[at] if entries[at] == NO_ENTRY else lemma_of(entries[at])
    return replace(batch, tags=tags, entries=entries, lemmas=lemmas)


def _share(lexicon: Lexicon, entry: int, rival: int) -> float:
    own, other = ((lexicon.sense_counts[lexicon.entry_senses(one)] + 0.3).sum() for one in (entry, rival))
    return float(own / (own + other))
