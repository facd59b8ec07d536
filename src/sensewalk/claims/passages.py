"""Judging a claim against the best sentences of a corpus, alone and with their neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sensewalk.claims.corpus import Corpus
from sensewalk.claims.retrieval import Retriever
from sensewalk.core import Floats
from sensewalk.entailment.analysis import Analysis, Context
from sensewalk.entailment.findings import Cause, Finding
from sensewalk.entailment.model import EntailmentModel
from sensewalk.entailment.statement import Kind
from sensewalk.text import Document

CANDIDATES = 10
_WORTH_JUDGING = 0.4  # Of the best candidate's retrieval score.
_WIDENED = 3
_WINDOWS = ((-1, 0), (0, 1), (-1, 1), (0, 2), (-2, 0))
ON_TOPIC = 0.75


@dataclass(frozen=True, slots=True)
class Passage:
    """Sentences `first` to `last` of the corpus, and how they stand to a claim."""

    first: int
    last: int
    log_odds: float
    findings: list[Finding]
    missing: list[str]
    can_support: bool  # Nothing rules it out, whatever the model says.
    is_compact: bool
    has_details: bool  # None of the claim's names and numbers is missing.
    overlap: float  # The claim's share, by rarity, that is covered or contradicted.

    @property
    def conflicts(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.cause.is_conflict]

    @property
    def contradicts(self) -> bool:
        """Another name or number may be another fact, but a negation or an antonym is not."""
        return any(finding.cause in (Cause.NEGATION, Cause.ANTONYM) for finding in self.findings)

    @property
    def is_paraphrase(self) -> bool:
        """Whether it differs from the claim only in some of its wording."""
        is_reworded = all(finding.cause == Cause.SUBSTITUTE for finding in self.findings)
        return is_reworded and self.has_details and self.overlap >= ON_TOPIC

    @property
    def is_flawless(self) -> bool:
        return not self.findings and not self.missing

    @property
    def closeness(self) -> tuple[float, bool, int, int]:
        """For choosing the one to show when none supports the claim."""
        return round(self.overlap, 2), self.is_flawless, -len(self.findings), self.first - self.last

    def features(self) -> Floats:
        """What the probability for a claim is calibrated on."""
        traits = [self.can_support, self.is_flawless, self.is_flawless and self.is_compact, self.last > self.first]
        return np.array([np.clip(self.log_odds, -5, 5), *traits], float)


class PassageJudge:
    def __init__(self, model: EntailmentModel, context: Context, corpus: Corpus) -> None:
        self._model, self._context, self._corpus = model, context, corpus
        self.retrieve = Retriever(context, corpus)

    def __call__(self, claims: Sequence[Document], within: Sequence[Sequence[int] | None]) -> list[list[Passage]]:
        singles = []
        for sentences, scores in self.retrieve(claims, CANDIDATES, within):
            singles.append([(at, at) for at in sentences[scores >= _WORTH_JUDGING * scores.max(initial=0)].tolist()])
        judged = self._judge(claims, singles)
        widened = zip(judged, self._judge(claims, list(map(self._windows, judged))), strict=True)
        return [own + [window for window in windows if _adds_to(window, own)] for own, windows in widened]

    def _windows(self, passages: list[Passage]) -> list[tuple[int, int]]:
        """A claim may fuse neighbouring sentences, so widen the best that leave something uncovered."""
        if any(passage.is_flawless for passage in passages):
            return []
        documents, spans = self._corpus.documents, []
        for rank, best in enumerate(sorted(passages, key=lambda passage: -passage.overlap)[:_WIDENED]):
            if best.missing:
                spans += [(best.first + back, best.last + forth) for back, forth in _WINDOWS[: 2 if rank else None]]
        inside = ((first, last) for first, last in dict.fromkeys(spans) if first >= 0 and last < len(documents))
        return [(first, last) for first, last in inside if documents[first] == documents[last]]

    def _judge(self, claims: Sequence[Document], spans: list[list[tuple[int, int]]]) -> list[list[Passage]]:
        places = [(at, first, last) for at, own in enumerate(spans) for first, last in own]
        judged: list[list[Passage]] = [[] for _ in claims]
        if not places:
            return judged
        pairs = [(self._corpus.passage(first, last), claims[at].text) for at, first, last in places]
        analysis = Analysis(self._context, pairs)
        # Only a neural model can vouch for a paraphrase that WordNet does not know.
        pardoned = (Kind.WORD, Cause.SUBSTITUTE) if "neural" in self._model.settings.groups else ()
        results = zip(self._model.log_odds(analysis).tolist(), analysis.alignments, analysis.findings, strict=True)
        for (at, first, last), (log_odds, alignment, findings) in zip(places, results, strict=True):
            missing, total = alignment.uncovered, sum(item.weight for item in alignment.hypothesis.items)
            disputed = {id(finding.item) for finding in findings if finding.cause.is_conflict}
            lost = sum(item.weight for item in missing if id(item) not in disputed)
            overlap = 1 - lost / total if total and alignment.anchors else 0.0
            flaws = {*(item.kind for item in missing), *(finding.cause for finding in findings)}
            traits = flaws.issubset(pardoned), alignment.is_compact, flaws.isdisjoint((Kind.NAME, Kind.NUMBER))
            judged[at].append(Passage(first, last, log_odds, findings, [one.text for one in missing], *traits, overlap))
        return judged


def _adds_to(window: Passage, singles: list[Passage]) -> bool:
    """A neighbour may fill a gap, but not overrule a sentence that is about the same thing and contradicts it."""
    inside = [single for single in singles if window.first <= single.first <= window.last]
    overrules = window.can_support and any(single.conflicts and single.overlap > 0.99 for single in inside)
    return not overrules and all(len(window.missing) < len(single.missing) for single in inside)
