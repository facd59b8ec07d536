"""All the readings of a batch, with the traits by which the tagger judges them."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from sensewalk.core import Integers, Ragged, earliest, shifted
from sensewalk.lang.language import LAST_CONTENT_TAG, NOUN, VERB, Tag
from sensewalk.text.batch import AFTER_HYPHEN, OPENS, TokenBatch
from sensewalk.text.forms import LOWER, TITLE, Form
from sensewalk.text.multiwords import PARTED, Spans
from sensewalk.text.readings import OTHER_USE
from sensewalk.text.usage import Usage
from sensewalk.wordnet import NO_ENTRY, lemma_of, pos_of

# Of a word: its key, last letters, capitals, possible labels and likeliest label; the likeliest label of the next
# word that is no adverb; and the lexicographer files of the next noun, and of the word itself as a verb.
WORD_TRAITS = ("word", "ending", "shape", "case", "labels", "likely", "verb", "object", "action")
# Of a reading. `level` is how common it is, and `lead` how far behind its first word's commonest reading. `apart`
# is how often a multiword's words were seen together without being it.
READING_TRAITS = ("label", "pos", "lemma", "level", "lead", "spelling", "file", "joint", "length", "apart")
PHRASE_SLOTS, NO_WORD = 1 << 19, -7
_GRAMMAR_LEVEL, _MOST_LEAD, _OBJECT_REACH = 20, 12, 4


class Lattice(NamedTuple):
    """`arcs` has a row for each reading, in order: its first word, its last, the next free word, and its row below."""

    arcs: Integers
    entries: Integers
    readings: Integers  # READING_TRAITS.
    words: Integers  # WORD_TRAITS.
    sentences: Integers


def form_hashes(form: Form) -> tuple[int, int]:
    """Of its key, and of that key's last letters."""
    key = form.key.encode(errors="replace")
    return crc32(key), crc32(key[-3:])


def phrase_slots(hashes: Integers, joints: Integers) -> Integers:
    """Where multiwords are in the model's table of how often they stood apart."""
    slots: Integers = (hashes.astype(np.int64) + joints) % PHRASE_SLOTS
    return slots


def lattice_of(batch: TokenBatch, singles: Ragged, spans: Spans, usage: Usage, apart: Integers) -> Lattice:
    """`singles` has each form's labels and entries."""
    distinct, forms = np.unique(batch.forms, return_inverse=True)
    singles = singles.take(distinct)
    count = len(singles.rows)
    labels, entries = (np.append(*parts) for parts in zip(singles.rows.T, (spans.labels, spans.entries), strict=True))
    cells = entries, (labels == Tag.NAME).astype(np.intp)
    is_closed = labels % OTHER_USE > LAST_CONTENT_TAG
    levels, files = usage.levels[cells].astype(np.int32), usage.files[cells].astype(np.int32)

    def best(values: Integers, ranks: Integers) -> Integers:
        """For each word, the value of its highest-ranked reading."""
        chosen: Integers = 255 - np.maximum.reduceat(ranks[:count] << 8 | 255 - values[:count], singles.starts) % 256
        return chosen[forms]

    is_function = is_closed[singles.starts].repeat(singles.sizes)
    likely = best(labels, np.where(is_function & is_closed[:count], _GRAMMAR_LEVEL, levels[:count]))
    parts = np.where(entries == NO_ENTRY, -1, pos_of(entries))
    is_part = [(parts == pos) & ~is_closed for pos in (NOUN, VERB)]
    top = np.maximum.reduceat(levels[:count], singles.starts)
    leads = np.append(top.repeat(singles.sizes), top[forms[spans.firsts]]) - levels
    lemmas, hashes = lemma_of(entries), usage.hashes[lemma_of(entries)]
    of_spans = (
        spans.joints,
        np.minimum(spans.lasts - spans.firsts, 4),
        apart[phrase_slots(hashes[count:], spans.joints)],
    )
    readings = [labels, parts, hashes, levels, np.clip(leads, -1, _MOST_LEAD)]
    readings += [usage.spellings[cells] + 4 * usage.dashes[lemmas], files]
    readings += [np.append(np.zeros(count, int), trait) for trait in of_spans]
    possible = np.bitwise_or.reduceat(1 << labels[:count] % OTHER_USE, singles.starts)[forms]
    words = _word_traits(batch, possible, likely, [best(files * fits, levels * fits) for fits in is_part])

    rows, firsts = singles.spread(forms)
    nexts = np.where(spans.joints == PARTED, spans.firsts, spans.lasts) + 1
    span_rows = count + np.arange(len(nexts))
    arcs = _columns([firsts, firsts, firsts + 1, rows], [spans.firsts, spans.lasts, nexts, span_rows])
    order = np.argsort(arcs[:, 0], kind="stable")
    return Lattice(arcs.take(order, axis=0), entries, _columns(readings), words, batch.sentences)


def _word_traits(batch: TokenBatch, possible: Integers, likely: Integers, files: list[Integers]) -> Integers:
    noun_files, verb_files = files
    shapes, opens, places = batch.shapes, batch.has(OPENS), np.arange(len(batch))
    # A capital that opens a sentence says more if the text has the same word with one elsewhere.
    titled = np.flatnonzero(shapes == TITLE)
    keys, is_echoed = batch.owners[titled] << 32 | batch.forms[titled], np.zeros(len(batch), bool)
    is_echoed[titled] = opens[titled] & np.isin(keys, keys[~opens[titled]])
    cases = np.where(shapes == LOWER, 0, 1 + opens + is_echoed) + 4 * batch.casings + 32 * shapes
    is_aside = np.isin(likely, (Tag.ADVERB, Tag.NOT, Tag.SUBJECT)) & ~batch.ends_sentence
    is_noun = likely % OTHER_USE <= Tag.NAME
    heads = earliest((is_noun & ~batch.following(is_noun)) | (likely % OTHER_USE >= Tag.PRONOUN) | batch.ends_sentence)
    objects = np.where(is_noun[heads] & (heads - places < _OBJECT_REACH), noun_files[heads], -1)
    shapes = shapes + 8 * batch.has(AFTER_HYPHEN) + 16 * shifted(batch.has(AFTER_HYPHEN), 1)
    verbs = likely[earliest(~is_aside)]
    traits = _columns([*batch.by_form(form_hashes, 2), shapes, cases, possible, likely, verbs, objects, verb_files])
    traits[batch.ends_sentence & (likely == Tag.BOUNDARY)] = NO_WORD  # So a sentence reads alike without its stop.
    return traits


def _columns(*blocks: list[Integers]) -> Integers:
    """A 32-bit matrix from blocks of columns, one below the other."""
    matrix, start = np.empty((sum(len(block[0]) for block in blocks), len(blocks[0])), np.int32), 0
    for block in blocks:
        for at, column in enumerate(block):
            matrix[start : start + len(column), at] = column
        start += len(block[0])
    return matrix
