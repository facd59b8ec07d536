"""Everything that feature groups share about a batch of pairs, worked out once and only when asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from sensewalk.core import Floats, numbered
from sensewalk.encoders.quantised import of_unit_length
from sensewalk.encoders.words import word_vectors
from sensewalk.entailment.alignment import Alignment, align
from sensewalk.entailment.findings import Finding, findings
from sensewalk.entailment.lexical import shared_kinship
from sensewalk.entailment.names import by_spelling
from sensewalk.entailment.risks import Judge, traits
from sensewalk.entailment.rivals import Slot, slots
from sensewalk.entailment.statement import Kind, statement_of
from sensewalk.entailment.values import with_dates_in_words
from sensewalk.graphs.network import Network, NetworkSource, open_network
from sensewalk.text import Reader, TaggerName, documents_of, lemma_rarity
from sensewalk.vectors.term_walks import ALPHA, Profiles, shared
from sensewalk.walk.inputs import checked_alpha
from sensewalk.wordnet import NO_ENTRY

_FULL_REACH = 5.0  # The log of the profile's value for a near-synonym.


@dataclass(frozen=True)
class Context:
    """What analysing a pair depends on."""

    network: Network
    reader: Reader
    alpha: float
    threads: int | None
    encoder: str | None = None
    judge: Judge | None = None

    @classmethod
    def open(
        cls,
        wordnet: NetworkSource = None,
        tagger: TaggerName = "default",
        alpha: float = ALPHA,
        threads: int | None = None,
        encoder: str | None = None,
        judge: Judge | None = None,
    ) -> Context:
        network = open_network(wordnet)
        return cls(network, Reader(network.wordnet, tagger), checked_alpha(alpha), threads, encoder, judge)

    @cached_property
    def rarity(self) -> Floats:
        return lemma_rarity(self.network.wordnet)

    @property
    def profiles(self) -> Profiles:
        return shared(Profiles, self.network, self.alpha, self.threads)


class Analysis:
    def __init__(self, context: Context, pairs: Sequence[Sequence[str]]) -> None:
        """`batch` has each distinct text or hypothesis, and `places` says where each pair's two are."""
        self.context, self.pairs = context, pairs
        spell = str if context.reader.name == "tagged" else with_dates_in_words
        batch, places = context.reader.distinct(spell(text) for pair in pairs for text in pair)
        self.batch = by_spelling(batch, context.network.wordnet.lexicon)
        self.documents, self.places = documents_of(self.batch), list(zip(places[::2], places[1::2], strict=True))

    @cached_property
    def alignments(self) -> list[Alignment]:
        kinship = shared_kinship(self.context.network.wordnet)
        statements = [statement_of(document, kinship, self.context.rarity) for document in self.documents]
        return [align(statements[text], statements[hypothesis]) for text, hypothesis in self.places]

    @cached_property
    def slots(self) -> list[list[Slot]]:
        return list(map(slots, self.alignments))

    @cached_property
    def findings(self) -> list[list[Finding]]:
        symmetric = shared_kinship(self.context.network.wordnet).symmetric
        return [findings(alignment, own, symmetric) for alignment, own in zip(self.alignments, self.slots, strict=True)]

    @cached_property
    def traits(self) -> list[Floats]:
        """For the judge: a row for each item of each hypothesis."""
        sides = [side for alignment in self.alignments for side in (alignment.text, alignment.hypothesis)]
        forms, places = numbered(item.form for side in sides for item in side.items)
        vectors = of_unit_length(word_vectors(forms))
        own = iter(vectors[part] for part in np.split(places, np.cumsum([len(side.items) for side in sides])))
        return list(map(traits, self.alignments, self.slots, self.findings, zip(own, own, strict=False)))

    @cached_property
    def risks(self) -> list[Floats]:
        return cast(Judge, self.context.judge).risks(self.traits)

    @cached_property
    def judged(self) -> Floats:
        """The judge's log odds."""
        return np.array(list(map(cast(Judge, self.context.judge).log_odds, self.risks)))

    @cached_property
    def reach(self) -> list[dict[int, tuple[float, str]]]:
        """For each word that no relation covers, by place: how well the text's walk reaches it, and from which word.

        The graph is undirected, so the walk from a word of the text to this one equals, after dividing by degree,
        the walk back. Walking from the few uncovered words saves walking from all of the text's.
        """
        wanted = []
        for alignment in self.alignments:
            loose = ((at, item) for at, item in enumerate(alignment.hypothesis.items) if at not in alignment.anchors)
            entries = ((at, item.token.entry) for at, item in loose if item.kind in (Kind.WORD, Kind.NAME))
            wanted.append({at: entry for at, entry in entries if entry != NO_ENTRY})
        profiles = iter(self.context.profiles([entry for words in wanted for entry in words.values()]))
        reached: list[dict[int, tuple[float, str]]] = []
        for alignment, words in zip(self.alignments, wanted, strict=True):
            reached.append({})
            senses = [(synset, item.text) for item in alignment.text.items if words for synset in item.kin.likely]
            synsets = np.array([synset for synset, _ in senses], np.int32)
            for at, (columns, values) in zip(words, profiles, strict=False):
                places = np.minimum(np.searchsorted(columns, synsets), len(columns) - 1)
                found = np.where(columns[places] == synsets, values[places], 1)
                if len(found) and found.max() > 1:
                    reached[-1][at] = (min(float(np.log(found.max())) / _FULL_REACH, 1.0), senses[found.argmax()][1])
        return reached
