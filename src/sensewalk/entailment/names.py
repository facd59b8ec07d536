"""Names as entailment's features define them: runs of capitalised words, read by spelling more than by context.

Stored models were fitted to these. A name can also match, by the walk, the words that it is made of.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sensewalk.lang.language import ADJECTIVE, NOUN, Language, Tag
from sensewalk.text import LOWER, MULTIWORD, NOT_PINNED, OPENS, TITLE, UPPER, Token, TokenBatch
from sensewalk.wordnet import LOWER_CASE, NO_ENTRY, Lexicon, lemma_of, pos_of

# How much of its use must be as a noun, for a word before a noun to be one too: within a sentence, and at its start.
_NOUN_SHARES = (0.85, 0.45)


def by_spelling(batch: TokenBatch, lexicon: Lexicon) -> TokenBatch:
    """A name takes the entry of the noun that it is spelled like, and "Iraqi" is a noun or not by its counts."""
    is_capital = ((batch.shapes == TITLE) | (batch.shapes == UPPER)) & batch.is_content
    is_cased = np.bincount(batch.sentences, batch.is_content & (batch.shapes == LOWER))[batch.sentences] > 0
    may_be_name = is_capital & (is_cased | batch.has_tag(Tag.NAME)) & ~batch.has(MULTIWORD)
    goes_on, opens = batch.following(is_capital & (batch.shapes == TITLE)), batch.has(OPENS).tolist()
    before_noun = batch.following(batch.is_content & ~batch.has_tag(Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.ADVERB))
    tags, entries, lemmas = batch.tags.copy(), batch.entries.copy(), batch.lemmas.copy()
    for at in np.flatnonzero(may_be_name & (batch.pins == NOT_PINNED)).tolist():
        key = batch.form(at).key
        found = [] if key in lexicon.language.function_words else list(lexicon.analyses(key))
        noun, adjective = (next((one for one in found if pos_of(one) == pos), NO_ENTRY) for pos in (NOUN, ADJECTIVE))
        is_common = any(lexicon.sense_spellings[lexicon.entry_starts[one]] == LOWER_CASE for one in found)
        modifies = adjective != NO_ENTRY and before_noun[at]
        if modifies and noun != NO_ENTRY:
            own, other = ((lexicon.sense_counts[lexicon.entry_senses(one)] + 0.3).sum() for one in (noun, adjective))
            modifies = float(own / (own + other)) < _NOUN_SHARES[opens[at]]
        if opens[at] and is_common and not (goes_on[at] and noun != NO_ENTRY):
            if tags[at] == Tag.NAME:
                tags[at], entries[at] = (Tag.ADJECTIVE, adjective) if modifies else (Tag.NOUN, noun)
        elif modifies:
            tags[at], entries[at] = Tag.ADJECTIVE, adjective
        elif noun != NO_ENTRY or not found:
            tags[at], entries[at] = Tag.NAME, noun if found else entries[at]
        lemmas[at] = lemmas[at] if entries[at] == NO_ENTRY else lemma_of(entries[at])
    return replace(batch, tags=tags, entries=entries, lemmas=lemmas)


class Entity(NamedTuple):
    """Tokens `first` to `last`, half-open, and their words in lower case."""

    first: int
    last: int
    words: tuple[str, ...]


def is_name(token: Token, is_first: bool) -> bool:
    return token.is_name or (token.is_content and not is_first and token.text.istitle())


def _is_entity(token: Token) -> bool:
    """The tagger gives "Prime Minister" its sense, but with capitals it belongs to the name all the same."""
    is_noun = token.is_name or (token.is_content and token.pos == "n" and " " in token.text)
    return is_noun and token.text[0].isupper() and token.text.split()[-1][0].isupper()


def entities(tokens: Sequence[Token], language: Language) -> list[Entity]:
    # In a headline or in capitals throughout, a capital says nothing.
    is_cased = any(token.text.islower() and (token.is_content or len(tokens) < 7) for token in tokens)
    named = [
        one.text[0].isupper() and _is_entity(one) if is_cased else " " in one.text and one.is_name for one in tokens
    ]
    for at in range(1, len(tokens) - 1):
        if named[at + 1]:  # "Bank of England", "George W. Bush", and the adjective in "European Union"
            lemma = tokens[at].lemma
            joins = lemma in language.name_joiners or (lemma == "." and len(tokens[at - 1].text) == 1)
            named[at] = named[at] or (named[at - 1] and joins) or is_name(tokens[at], False)
    found, first = [], 0
    for at, inside in enumerate([*named, False]):
        if not inside and first < at:
            forms = (word for token in tokens[first:at] for word in token.lemma.split("_"))
            if words := tuple(word.replace(".", "") for word in forms if word not in language.titles and word != "."):
                found.append(Entity(first, at, words))
        first = first if inside else at + 1
    return found
