"""Documents and answers as sentences, each with those that it must be read with."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sensewalk.core import batches
from sensewalk.entailment.stances import HELPERS, IN_PHRASE, LEAD_IN, VERBS
from sensewalk.formats.corpora.markdown import NO_BLOCK, Block, blocks_of
from sensewalk.lang.en.claims import PRONOUNS
from sensewalk.lang.language import Tag
from sensewalk.text import CHARACTERS_AT_ONCE, Document, Token, sentence_spans, text_size, tokeniser_for
from sensewalk.text.layout import without_markup
from sensewalk.wordnet import PEOPLE, WordNet

NO_SENTENCE = -1
_MOST_LEADS, _LONGEST_LEAD = 6, 300  # Characters.
_LONGEST_SUBJECT = 10  # Tokens.
_FIRST_WORD = re.compile(r"(?:(?:\w+ ){0,3}\w+, )?(\w+)\b(?!-)")
# The "it" of "It is hard to ...", "It seems that ..." and "It takes a day" stands for nothing.
_EMPTY_IT = re.compile(
    r"it(?:'s|’s| is| was| seems| appears) (?:\w+ ){0,2}(?:to|that|whether|if|who|what|how|why)\b|it takes", re.I
)


class Sentence(NamedTuple):
    """`heading` and `leader` are other sentences' numbers: of its heading, and of its lead-in or its question."""

    document: int
    start: int
    end: int
    heading: int
    leader: int
    kind: str
    text: str  # Without markup. A cell has its headers before it.


def _spans(texts: Sequence[str], wordnet: WordNet) -> Iterator[tuple[int, int, Block, int, int]]:
    """For each sentence: the numbers of its text and its block, the block, and its start and end there."""
    owned = ((number, at, block) for number, text in enumerate(texts) for at, block in enumerate(blocks_of(text)))
    for group in batches(owned, CHARACTERS_AT_ONCE, lambda one: text_size(one[2].text)):
        spans = sentence_spans(tokeniser_for(wordnet.lexicon)([block.text for *_, block in group]))[1]
        yield from ((*group[owner], start, end) for owner, start, end in spans.tolist())


def sentences_of(texts: Sequence[str], wordnet: WordNet) -> list[Sentence]:
    found: list[Sentence] = []
    last: dict[tuple[int, int], int] = {}  # Each block's last sentence.
    for number, at, block, start, end in _spans(texts, wordnet):
        text = block.text[start:end]
        text = " ".join((without_markup(text, bool) if "<" in text and block.kind == "html" else text).split())
        heading, leader = (last.get((number, one), NO_SENTENCE) for one in (block.heading, block.leader))
        if found and found[-1].document == number and found[-1].text.endswith("?") and block.kind != "heading":
            leader = len(found) - 1 if block.leader == NO_BLOCK else leader
        text = f"{block.label}: {text}" if block.label else text
        last[number, at] = len(found)
        found.append(Sentence(number, *block.source_span(start, end), heading, leader, block.kind, text))
    return found


def leads_of(sentences: Sequence[Sentence], at: int) -> list[Sentence]:
    """The headings, lead-ins and question above a sentence, outermost first."""
    leads, sentence = list[Sentence](), sentences[at]
    while len(leads) < _MOST_LEADS and max(sentence.leader, sentence.heading) != NO_SENTENCE:
        leads.append(sentence := sentences[sentence.heading if sentence.leader == NO_SENTENCE else sentence.leader])
    return [lead for lead in reversed(leads) if len(lead.text) <= _LONGEST_LEAD]


def joined(leads: Sequence[Sentence], text: str, is_led: bool) -> str:
    """A lead-in's negation reaches what follows. A heading's does so only where a list stands right under it."""
    for lead in reversed(leads):
        mark = f" {LEAD_IN}" if lead.kind != "heading" or (is_led and lead is leads[-1]) else ":"
        text = f"{lead.text} {text}" if lead.text.endswith("?") else f"{lead.text.rstrip(':. ')}{mark} {text}"
    return text


def opening_pronoun(text: str) -> re.Match[str] | None:
    """The pronoun that a sentence begins with, perhaps after such as "In 2020,"."""
    match = _FIRST_WORD.match(text)
    return match if match and match[1].lower() in PRONOUNS and not _EMPTY_IT.match(text, match.start(1)) else None


def with_subject(text: str, before: Document, wordnet: WordNet) -> str:
    """With the subject of the sentence before in place of its opening pronoun, if the two agree."""
    if not (match := opening_pronoun(text)) or not before.sentences:
        return text
    kind, is_possessive = PRONOUNS[match[1].lower()]
    for first, head, end in _subjects(before):
        senses = wordnet.lexicon.entry_senses(head.entry) if head.entry >= 0 else ()
        is_person = any(wordnet.lexfiles[wordnet.lexicon.sense_synsets[sense]] == PEOPLE for sense in senses[:1])
        fits = {
            "person": is_person or head.is_name,
            "thing": head.tag != Tag.PLURAL and (head.is_name or not is_person),
        }
        if fits.get(kind, head.tag in (Tag.PLURAL, Tag.NAME)):
            subject = before.text[first:end] + "'s" * is_possessive
            subject = subject[0].upper() + subject[1:] if not match.start(1) else subject
            return text[: match.start(1)] + subject + text[match.end(1) :]
    return text


def _subjects(document: Document) -> Iterator[tuple[int, Token, int]]:
    """The first noun phrase that no preposition governs, if a verb or a comma follows: its start, head and end."""
    tokens = document.sentences[-1]
    opens = (at for at, token in enumerate(tokens) if not at or tokens[at - 1].tag in (Tag.COMMA, Tag.BOUNDARY))
    for first in opens:
        inside = (*IN_PHRASE, Tag.ARTICLE, Tag.DETERMINER, Tag.POSSESSIVE, Tag.OF, Tag.CONJUNCTION)
        end = next((at for at in range(first, len(tokens)) if tokens[at].tag not in inside), len(tokens))
        words = tokens[first:end]
        heads = [
            one
            for one in words[: next((at for at, one in enumerate(words) if one.tag == Tag.OF), None)]
            if one.pos == "n"
        ]
        if (
            heads
            and not words[0].negator
            and len(words) <= _LONGEST_SUBJECT
            and any(one.tag in (*VERBS, *HELPERS) for one in tokens[end:])
        ):
            yield words[0].start, heads[-1], words[-1].end
            return
