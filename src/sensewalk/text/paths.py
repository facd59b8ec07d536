"""Scoring a lattice's readings by hashed features, and finding the best path through them."""

from typing import Any, NamedTuple

import numpy as np

from sensewalk.core import Integers
from sensewalk.core.compiler import kernel, read_only
from sensewalk.lang.language import Tag
from sensewalk.text.lattice import NO_WORD, READING_TRAITS, WORD_TRAITS, Lattice

FEATURE_BITS = 20
NO_RIVAL = -(1 << 29)
# A feature joins up to three traits of a reading and three of words. A word is counted back from the reading's first
# (-1) or on from its last (+1); "<" is the first, "<<" the second, ">" the last and ">>" the one before it.
WORD_FEATURES = """
    label word<, label word-1, label word+1, label word-2, label word+2, label word-1 word<, label word> word+1,
    label ending> shape<, label labels<, label labels+1, label likely-1 likely+1, label likely+1 likely+2,
    label likely-2 likely-1, label word< verb+1, label word< likely+1 likely+2, label word< likely-1,
    label lead, label level case<, label lemma, label spelling file case<, label case< shape-1 shape+1,
    label spelling level case< shape-1 shape+1, label case< likely-1, label case< likely+1,
    label lead labels<, label labels< likely-1 likely+1, label labels< likely+1, label labels< likely-1,
    label labels< case<, label spelling case<, label word< case<, label file level case< case+1"""
PHRASE_FEATURES = """
    joint pos lemma, joint pos length, joint pos level, joint pos lead, joint pos likely< likely>,
    joint pos word> likely+1, joint pos word> object+1, joint pos word<, joint pos word>, lemma joint likely+1,
    lemma joint object+1, lemma joint likely-1, joint pos spelling case< case>, joint likely<< likely>> likely+1,
    joint length likely<< likely>>, joint pos level likely< likely>, joint pos word> word+1, joint word> object<<,
    joint pos apart level, joint pos apart, joint spelling likely<,
    joint action< word> object+1, joint action< likely> likely+1"""
_PLACES = ("-2", "-1", "<<", "<", ">>", ">", "+1", "+2")
_BOUNDARY, _TRAITS = int(Tag.BOUNDARY), 3


def _template(feature: str) -> list[int]:
    """The columns of the reading's traits, then the places and columns of the words'. -1 is none."""
    own = [READING_TRAITS.index(term) for term in feature.split() if term in READING_TRAITS]
    terms = [(term, term.rstrip("<>+-12")) for term in feature.split() if term not in READING_TRAITS]
    places = [_PLACES.index(term.removeprefix(name)) for term, name in terms]
    columns = [WORD_TRAITS.index(name) for _, name in terms]
    return [one for part in (own, places, columns) for one in [*part, -1, -1, -1][:_TRAITS]]


FEATURES = f"{WORD_FEATURES},{PHRASE_FEATURES}".split(",")
TEMPLATES = read_only(np.array(list(map(_template, FEATURES)), np.int32))
_WORD_TEMPLATES = WORD_FEATURES.count(",") + 1


def scores_of(lattice: Lattice, weights: Integers, features: Integers | None = None) -> Integers:
    """Each reading's score. `features`, for fitting, gets the places of its weights."""
    scores, scratch = np.zeros(len(lattice.arcs), np.int32), np.zeros((2, len(TEMPLATES)), np.int64)
    _score(lattice, TEMPLATES, weights, scratch, scores, features)
    return scores


class Path(NamedTuple):
    """The chosen rows of `arcs`, and for each how far the best path with another entry there falls behind."""

    arcs: Integers
    leads: Integers


def best_path(lattice: Lattice, scores: Integers, transitions: Integers) -> Path:
    """`transitions` scores each label after each other."""
    links, ending = np.empty((len(scores), 4), np.int32), np.full(len(lattice.words) + 1, -1, np.int32)
    chosen = np.zeros(len(scores), bool)
    _viterbi(lattice, scores, transitions, links, ending, chosen)
    arcs, words = np.flatnonzero(chosen), np.full((len(lattice.words), 3), NO_RIVAL, np.int32)
    firsts = lattice.arcs[arcs, 0]
    words[firsts, 0] = lattice.entries[lattice.arcs[arcs, 3]]
    _rivals(lattice, scores, transitions, links, ending, words)
    return Path(arcs, words[firsts, 1] - words[firsts, 2])


@kernel
def _score(
    lattice: Lattice, templates: Integers, weights: Integers, scratch: Integers, scores: Integers, features: Any
) -> None:
    arcs, _, readings, words, sentences = lattice
    places, contexts = scratch[0], scratch[1]
    known_first, known_last, reach = -1, -1, -1
    for arc in range(len(arcs)):
        first, last, row = arcs[arc, 0], arcs[arc, 1], arcs[arc, 3]
        is_alone = first > reach and (arc + 1 == len(arcs) or arcs[arc + 1, 0] != first)
        reach = max(reach, last)
        if is_alone:  # Every path takes it.
            continue
        count = len(templates) if last > first else _WORD_TEMPLATES
        if first != known_first or last != known_last:  # A word's readings share their context.
            known_first, known_last = first, last
            for at, place in enumerate(
                (first - 2, first - 1, first + 1, first + 0, last - 1, last + 0, last + 1, last + 2)
            ):
                places[at] = place if 0 <= place < len(words) and sentences[place] == sentences[first] else -1
            for one in range(count):
                mixed = one + 1
                for term in range(_TRAITS):
                    if templates[one, _TRAITS + term] >= 0:
                        place = places[np.uint32(templates[one, _TRAITS + term])]
                        column = np.uint32(templates[one, 2 * _TRAITS + term])
                        value = words[np.uint32(place), column] if place >= 0 else NO_WORD
                        mixed = mixed * 0x2545F4914F6CDD1D + value
                contexts[one] = mixed
        total = 0
        for one in range(count):
            mixed = contexts[one]
            for term in range(_TRAITS):
                if templates[one, term] >= 0:
                    mixed = mixed * 0x2545F4914F6CDD1D + readings[np.uint32(row), np.uint32(templates[one, term])]
            feature = np.uint64(mixed * 0x5851F42D4C957F2D) >> np.uint64(64 - FEATURE_BITS)
            total += weights[feature]
            if features is not None:
                features[arc, one] = feature
        scores[arc] = total


@kernel
def _viterbi(
    lattice: Lattice, scores: Integers, steps: Integers, links: Integers, ending: Integers, chosen: Any
) -> None:
    """`links` holds each arc's best score, its label, the arc before it, and another arc that ends where it does."""
    arcs, _, readings, _, sentences = lattice
    for arc in range(len(arcs) + 1):
        first = arcs[arc, 0] if arc < len(arcs) else len(sentences)
        begins = first == 0 or first == len(sentences) or sentences[first] != sentences[first - 1]
        label = readings[arcs[arc, 3], 0] if arc < len(arcs) else _BOUNDARY
        best, before, other = -(1 << 30), -1, ending[first]
        while other >= 0:
            score = links[other, 0] + steps[links[other, 1], _BOUNDARY if begins else label]
            if score > best:
                best, before = score, other
            other = links[other, 3]
        if begins:  # The sentence before is whole.
            while before >= 0:
                chosen[before] = True
                before = links[before, 2]
            best, ending[first] = steps[_BOUNDARY, label], -1
        if arc < len(arcs):
            links[arc, 0], links[arc, 1], links[arc, 2] = best + scores[arc], label, before
            links[arc, 3], ending[arcs[arc, 2]] = ending[arcs[arc, 2]], arc


@kernel
def _rivals(
    lattice: Lattice, scores: Integers, steps: Integers, links: Integers, starting: Integers, words: Integers
) -> None:
    """The pass back. `words` has each word's chosen entry, and gets the best scores with and without that entry.

    An arc's link to the one before it gives way to the best score from its start to the sentence's end.
    """
    arcs, entries, _, _, sentences = lattice
    for arc in range(len(arcs) - 1, -1, -1):
        first, following, label = arcs[arc, 0], arcs[arc, 2], links[arc, 1]
        rest = steps[label, _BOUNDARY]
        if following < len(sentences) and sentences[following] == sentences[first]:
            rest, other = NO_RIVAL, starting[following]
            while other < len(arcs) and arcs[other, 0] == following:
                rest, other = max(rest, steps[label, links[other, 1]] + links[other, 2]), other + 1
        links[arc, 2], starting[first] = scores[arc] + rest, arc
        for word in range(first, following):
            column = 1 if entries[arcs[arc, 3]] == words[word, 0] else 2
            words[word, column] = max(words[word, column], links[arc, 0] + rest)
