"""Does a text entail a hypothesis?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sensewalk.core.streams import batches, pair_size
from sensewalk.entailment.analysis import Analysis
from sensewalk.entailment.learners import probability
from sensewalk.entailment.model import ModelSource, open_model
from sensewalk.graphs.network import NetworkSource
from sensewalk.text.reader import NO_RESULT, Status, TaggerName, worse_status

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
    status: Status
    entails: bool | None
    probability: float | None
    words: tuple[WordCover, ...] = ()
    reasons: tuple[str, ...] = ()


class Entailment:
    """Textual entailment. `model` is "default", "sinai", "neural", a model or a model's file.

    >>> judge = Entailment()
    >>> judge("A dog barked.", "An animal barked.").entails, judge("An animal barked.", "A dog barked.").entails
    (True, False)
    """

    def __init__(
        self,
        model: ModelSource = "default",
        *,
        explain: bool = False,
        encoder: str | None = None,
        tagger: TaggerName | None = None,
        wordnet: NetworkSource = None,
        alpha: float | None = None,
        threads: int | None = None,
    ) -> None:
        self.model, self._context = open_model(model, wordnet, tagger, alpha, threads, encoder)
        self._explain = explain
        settings = self.model.settings
        self.signature = self._context.network.signature(
            model=self.model.digest,
            learner=settings.learner,
            groups="+".join(settings.groups),
            encoder=self._context.encoder,
            alpha=self._context.alpha,
        )

    def __call__(self, text: str, hypothesis: str) -> Judgement:
        return next(self.pipe([(text, hypothesis)]))

    def pipe(self, pairs: Iterable[Sequence[str]]) -> Iterator[Judgement]:
        for batch in batches(pairs, CHARACTERS_AT_ONCE, pair_size):
            analysis = Analysis(self._context, batch)
            statuses = [document.loose_status() for document in analysis.documents]
            for at, chance in enumerate(probability(self.model.log_odds(analysis)).tolist()):
                status = worse_status(*(statuses[place] for place in analysis.places[at]))
                if status in NO_RESULT:
                    yield Judgement(status, None, None)
                else:
                    explanation = _explanation(analysis, at) if self._explain else ((), ())
                    yield Judgement(status, chance >= self.model.settings.threshold, chance, *explanation)


def _explanation(analysis: Analysis, pair: int) -> tuple[tuple[WordCover, ...], tuple[str, ...]]:
    alignment, words = analysis.alignments[pair], []
    for at, (item, place, link) in enumerate(
        zip(alignment.hypothesis.items, alignment.places, alignment.links, strict=True)
    ):
        if not item.weight:
            continue
        if link and place is not None:
            words.append(WordCover(item.text, link.covers, alignment.text.items[place].text, link.label))
        elif reached := analysis.reach[pair].get(at):
            words.append(WordCover(item.text, False, reached[1], f"reached by the walk, {reached[0]:.2f}"))
        else:
            words.append(WordCover(item.text, False, None, "not covered"))
    return tuple(words), tuple(finding.reason for finding in analysis.findings[pair])
