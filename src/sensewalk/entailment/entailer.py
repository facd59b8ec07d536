"""Does a text entail a hypothesis? For one pair, and for an RTE-6 task's many candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

from sensewalk.core import Job, checked
from sensewalk.encoders.foreign import english_statuses
from sensewalk.entailment.analysis import Analysis
from sensewalk.entailment.learners import probability
from sensewalk.entailment.model import ModelSource, in_english, open_model
from sensewalk.graphs.network import NetworkSource
from sensewalk.text import NO_RESULT, Status, TaggerName, pair_size, worse_status
from sensewalk.wordnet.languages import LanguageSource

CHARACTERS_AT_ONCE = 250_000


@dataclass(frozen=True, slots=True)
class WordCover:
    """A word of the hypothesis, the word of the text that answers to it, and how."""

    word: str
    covered: bool
    by: str | None
    how: str

    def __str__(self) -> str:
        return f"{'+' if self.covered else '-'} {self.word}: {self.how}" + (f" ({self.by})" if self.by else "")


@dataclass(frozen=True, slots=True)
class Judgement:
    """`words` and `reasons` come with `explain`."""

    status: Status
    entails: bool | None
    probability: float | None
    words: tuple[WordCover, ...] = ()
    reasons: tuple[str, ...] = ()


@checked
class Entailment(Job[Sequence[str], Judgement]):
    """Textual entailment. `model` is "default", "sinai", "neural", a model or a model's file.

    >>> judge = Entailment()
    >>> judge("A dog barked.", "An animal barked.").entails, judge("An animal barked.", "A dog barked.").entails
    (True, False)
    """

    record, _size, _batch_size = Judgement, pair_size, CHARACTERS_AT_ONCE

    def __init__(
        self,
        model: ModelSource = "default",
        *,
        explain: bool = False,
        encoder: str | None = None,
        tagger: TaggerName | None = None,
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float | None = None,
        threads: int | None = None,
    ) -> None:
        network = in_english(wordnet, language)
        self.model, self._context = open_model(model, network, tagger, alpha, threads, encoder)
        self.reader, self._explain, self._threads = self._context.reader, explain, threads
        self._holds_gil = self._context.encoder is None
        self.signature = self.model.signature(self._context, explain=explain or None)

    def __call__(self, text: str, hypothesis: str) -> Judgement:
        """Whether the text entails the hypothesis."""
        return self._one((text, hypothesis))

    def _records(self, batch: list[Sequence[str]]) -> list[Judgement]:
        analysis, results = Analysis(self._context, batch), []
        statuses = english_statuses(analysis.batch)
        for at, chance in enumerate(probability(self.model.log_odds(analysis)).tolist()):
            status = worse_status(*(statuses[place] for place in analysis.places[at]))
            if status in NO_RESULT:
                results.append(Judgement(status, None, None))
            else:
                explanation = _explanation(analysis, at) if self._explain else ((), ())
                results.append(Judgement(status, chance >= self.model.settings.threshold, chance, *explanation))
        return results


def _explanation(analysis: Analysis, pair: int) -> tuple[tuple[WordCover, ...], tuple[str, ...]]:
    alignment, words = analysis.alignments[pair], []
    partners = {at: (link.covers, stated.text, link.label) for at, _, _, stated, link in alignment.pairs}
    for at, item in enumerate(alignment.hypothesis.items):
        if item.weight and at not in partners and (reached := analysis.reach[pair].get(at)):
            words.append(WordCover(item.text, False, reached[1], f"reached by the walk, {reached[0]:.2f}"))
        elif item.weight:
            words.append(WordCover(item.text, *partners.get(at, (False, None, "not covered"))))
    return tuple(words), tuple(finding.reason for finding in analysis.findings[pair])
