"""The SINAI paper's next step: compare the PPVs of agent, action and patient, from spaCy's parse."""

from bisect import bisect_left
from functools import lru_cache
from typing import Any
from zlib import crc32

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.entailment.analysis import Analysis
from sensewalk.text import Document
from sensewalk.text.tagged import spacy_documents
from sensewalk.vectors.term_walks import TermWalks, shared
from sensewalk.walk.rows import shared_entries

MEASURES = ("cosine", "jensen-shannon", "coverage")
ROLES = ("agent", "action", "patient", "agent as patient", "patient as agent")
_PATIENTS = ("dobj", "attr", "acomp", "oprd", "nsubjpass")
_PHRASE = ("compound", "amod", "appos", "conj", "poss", "nummod")
_FRAMES_COMPARED = 30
_Vector = tuple[Integers, Floats]
Frame = tuple[list[int], list[int], list[int]]  # The character offsets of the words of agent, action and patient.


def frames(parse: Any) -> list[Frame]:
    """A frame for each verb, the root's first, with passives undone."""
    found = []
    for verb in parse:
        if verb.pos_ not in ("VERB", "AUX") or verb.dep_ in ("aux", "auxpass"):
            continue
        children = {child.dep_: child for child in verb.children}
        subject = children.get("nsubj")
        patients = [children[role] for role in _PATIENTS if role in children]
        if verb.dep_ in ("relcl", "acl"):  # "the man who ran", "the car bought by Ann"
            if verb.tag_ == "VBN" and subject is None:
                patients = [verb.head]
            elif subject is None or subject.tag_ in ("WP", "WDT"):
                subject = verb.head
        elif subject is None and verb.dep_ in ("conj", "xcomp", "advcl") and "nsubjpass" not in children:
            subject = next((child for child in verb.head.children if child.dep_ == "nsubj"), None)
        agents = list(children["agent"].children) if "agent" in children else [subject] if subject is not None else []
        patients = patients or [child for one in verb.children if one.dep_ == "prep" for child in one.children]
        found.append((verb.dep_ != "ROOT", (_phrases(agents), [verb.idx], _phrases(patients))))
    return [frame for _, frame in sorted(found, key=lambda pair: pair[0])]


def _phrases(heads: list[Any]) -> list[int]:
    words, waiting = [], list(heads)
    while waiting:
        words.append((word := waiting.pop()).idx)
        waiting += [child for child in word.children if child.dep_ in _PHRASE]
    return words


def compare(claimed: _Vector, stated: _Vector) -> tuple[float, float, float]:
    """MEASURES, each from 0 to 1, for vectors that sum to 1. Coverage is the claimed mass that the text's reaches."""
    _, p, q = shared_entries(claimed, stated)
    if not len(p):
        return 0.0, 0.0, 0.0
    cosine = (p * q).sum() / np.sqrt((claimed[1] ** 2).sum() * (stated[1] ** 2).sum())
    agreement = (p * np.log2((p + q) / p) + q * np.log2((p + q) / q)).sum() / 2  # One minus the divergence.
    return float(cosine), float(agreement), float(np.minimum(p, 4 * q).sum())


@lru_cache(maxsize=1)
def role_scores(analysis: Analysis) -> Floats:
    """For each pair, role and measure: the score in the text's best frame."""
    context = analysis.context
    walks = shared(TermWalks, context.network, context.alpha, context.threads)
    parses = spacy_documents([document.text for document in analysis.documents])
    worded = [
        [[_terms(walks, document, role) for role in frame] for frame in frames(parse)[:_FRAMES_COMPARED]]
        for document, parse in zip(analysis.documents, parses, strict=True)
    ]
    terms = {term for found in worded for frame in found for role in frame for term in role if term >= 0}
    walks(list(terms))  # In one batch.
    vectors = [[[_vector(walks, role) for role in frame] for frame in found] for found in worded]
    scores = np.zeros((len(analysis.places), len(ROLES), len(MEASURES)))
    for at, (text, hypothesis) in enumerate(analysis.places):
        for agent, action, patient in vectors[hypothesis][:1]:
            for other in vectors[text]:
                pairs = zip((agent, action, patient, agent, patient), (*other, other[2], other[0]), strict=True)
                found = np.array([compare(*pair) for pair in pairs])
                if found.sum() + found[1].sum() > scores[at].sum() + scores[at, 1].sum():
                    scores[at] = found
    return scores


def _terms(walks: TermWalks, document: Document, offsets: list[int]) -> list[int]:
    """A word that WordNet lacks gets a negative number of its own, so that names can still match."""
    starts, terms = sorted(offsets), []
    for token in document.tokens:
        if token.is_content and bisect_left(starts, token.start) < bisect_left(starts, token.end):
            term = walks.terms.of_token(token)
            terms.append(term if term >= 0 else -1 - crc32(token.lemma.encode(errors="replace")))
    return terms


def _vector(walks: TermWalks, terms: list[int]) -> _Vector:
    unknown = [(np.array([term]), np.full(1, 0.5)) for term in terms if term < 0]
    rows = [*walks([term for term in terms if term >= 0]), *unknown]
    if not rows:
        return np.zeros(0, np.int64), np.zeros(0)
    synsets, places = np.unique(np.concatenate([row[0] for row in rows]), return_inverse=True)
    weights = np.bincount(places, np.concatenate([row[1] for row in rows]))
    return synsets, weights / weights.sum()
