"""Fitting an entailment model to labelled pairs."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from sensewalk.core import Array, Floats, InputError, batches, checked
from sensewalk.entailment import learners
from sensewalk.entailment.analysis import Analysis, Context
from sensewalk.entailment.entailer import CHARACTERS_AT_ONCE
from sensewalk.entailment.features import EMPHASIS, GROUPS
from sensewalk.entailment.model import RECIPES, EntailmentModel, ModelSettings, Recipe, shipped_judge
from sensewalk.entailment.neural import DEFAULT_ENCODER
from sensewalk.entailment.search_tasks import is_novel
from sensewalk.formats.corpora.rte import LabelledPair, SearchTask
from sensewalk.graphs.network import NetworkSource
from sensewalk.text import Reader, TaggerName, pair_size
from sensewalk.training.generated import Generator, Variant
from sensewalk.vectors.term_walks import ALPHA

_GENERATED_SENTENCES = 300
_GENERATED_SHARE = 0.45  # Of the weight of the labelled pairs.
_CLAIMS = (0.5, 0.5, 0.0, 0.0)  # A claim gets the mean of the log odds from the model and from the judge.
_NEURAL_THRIFT = 4  # A cross-encoder is thirty times slower, so it gets fewer generated pairs.
_FEW_PAIRS = 50
_RARE = 0.35

log = logging.getLogger(__name__)


@checked
def train_entailment(
    pairs: Iterable[LabelledPair | tuple[str, str, bool]],
    model: str = "default",
    *,
    add: Collection[str] = (),
    without: Collection[str] = (),
    generated: bool = False,
    novelty: SearchTask | None = None,
    encoder: str | None = None,
    tagger: TaggerName = "default",
    wordnet: NetworkSource = None,
    alpha: float = ALPHA,
    threads: int | None = None,
) -> EntailmentModel:
    """Fit "default", "sinai" or "neural" to (text, hypothesis, entails), with feature groups added or taken away.

    `generated` adds pairs made from WordNet, which teach negation, antonyms, numbers, names and roles.
    `novelty` is an RTE-6 Novelty task on which to set that task's threshold.
    """
    if generated and model == "sinai":
        raise InputError("The paper's stack weighs all pairs alike, so it takes no generated ones.")
    listed = list(pairs)
    if not all(isinstance(pair, Sequence) and len(pair) in (3, 4) and pair_size(pair[:2]) for pair in listed):
        raise InputError("Each pair must be a text, a hypothesis and a label.")
    labelled = [LabelledPair(*pair) for pair in listed]
    trainer = Trainer(labelled, Context.open(wordnet, tagger, alpha, threads, encoder), generated, novelty)
    return trainer.fit(*recipe(model, add, without))


def recipe(model: str, add: Collection[str] = (), without: Collection[str] = ()) -> Recipe:
    if model not in RECIPES:
        raise InputError(f"The model to train must be one of {', '.join(RECIPES)}, not {model!r}.")
    learner, groups = RECIPES[model]
    unknown = [name for name in add if name not in GROUPS] + [name for name in without if name not in (*groups, *add)]
    if unknown:
        own, known = ", ".join(groups), ", ".join(GROUPS)
        raise InputError(f"{model} has the feature groups {own} and can take any of {known}, but not {unknown[0]!r}.")
    if not (chosen := tuple(name for name in dict.fromkeys((*groups, *add)) if name not in without)):
        raise InputError("A model needs at least one feature group.")
    return learner, chosen


class Trainer:
    """Fits several models to one set of pairs, computing each feature group once."""

    def __init__(
        self, pairs: list[LabelledPair], context: Context, generated: bool = False, novelty: SearchTask | None = None
    ) -> None:
        if not all(isinstance(pair.entails, bool | np.bool_) for pair in pairs):
            raise InputError("Each pair's label must be True (it entails) or False.")
        self._pairs = [pair for pair in pairs if pair.text.strip() and pair.hypothesis.strip()]
        if len(self._pairs) < len(pairs):
            log.warning("Left out %d pairs with an empty text or hypothesis.", len(pairs) - len(self._pairs))
        if len({pair.entails for pair in self._pairs}) < 2:
            need = "Training needs both classes, pairs that entail and pairs that do not"
            raise InputError(f"{need}, but these {len(self._pairs)} have one class or none.")
        if len(self._pairs) < _FEW_PAIRS:
            log.warning("%d pairs are too few to train a model that can be trusted.", len(self._pairs))
        self._judge, self._generated, self._novelty = context.judge or shipped_judge(), generated, novelty
        self.context = replace(context, judge=self._judge)
        self._columns: dict[tuple[str, int], Floats] = {}

    def fit(self, learner: learners.Learner, groups: tuple[str, ...]) -> EntailmentModel:
        context, pairs = self.context, self._pairs
        variants = self._variants(groups) if self._generated else []
        everything: list[LabelledPair | Variant] = [*pairs, *variants]
        labels = np.array([pair.entails for pair in everything])
        weights = np.append(np.ones(len(pairs)), _balanced(variants) * _GENERATED_SHARE * len(pairs))
        emphasis = [EMPHASIS.get(name, 1.0) for name in groups]
        fitted, held_out = learners.fit(learner, self._features(groups, everything), emphasis, labels, weights)
        encoder = (context.encoder or DEFAULT_ENCODER) if "neural" in groups else None
        wordnet = context.network.wordnet.title, context.network.wordnet.fingerprint
        signature = context.network.signature(pairs=len(pairs), generated=len(variants))
        settings = ModelSettings(learner, groups, context.alpha, context.reader.name, encoder, *wordnet, signature)
        labels, held_out = labels[: len(pairs)], held_out[: len(pairs)]
        if pairs[0].candidate or labels.mean() < _RARE:  # Finding the few that entail is then the task.
            threshold = best_f1_threshold(learners.probability(held_out), labels, weights[: len(pairs)])
            settings = replace(settings, threshold=threshold, novelty_threshold=threshold)
        model = EntailmentModel(settings, {**fitted, **self._judge.fitted, "claims": np.array(_CLAIMS)})
        return self._with_novelty_threshold(model, self._novelty) if self._novelty else model

    def _variants(self, groups: Sequence[str]) -> list[Variant]:
        generator = Generator(Reader(self.context.network.wordnet))
        texts = sorted({text for pair in self._pairs for text in pair[:2]})
        variants = generator.training_set(texts, _GENERATED_SENTENCES // (_NEURAL_THRIFT if "neural" in groups else 1))
        return generator.in_context(variants)

    def _features(self, groups: Sequence[str], pairs: Sequence[LabelledPair | Variant]) -> list[Floats]:
        texts = tuple((pair.text, pair.hypothesis) for pair in pairs)
        missing: dict[str, list[Floats]] = {name: [] for name in groups if (name, hash(texts)) not in self._columns}
        done = 0
        for batch in batches(texts if missing else (), CHARACTERS_AT_ONCE, pair_size):
            analysis = Analysis(self.context, batch)
            for name, parts in missing.items():
                parts.append(GROUPS[name].compute(analysis))
            log.info("Analysed %s of %s pairs", f"{(done := done + len(batch)):,}", f"{len(texts):,}")
        self._columns.update({(name, hash(texts)): np.concatenate(parts) for name, parts in missing.items()})
        return [self._columns[name, hash(texts)] for name in groups]

    def probabilities(self, model: EntailmentModel, pairs: Sequence[LabelledPair]) -> Floats:
        features = self._features(model.settings.groups, pairs)
        return learners.probability(learners.log_odds(model.settings.learner, model.fitted, features))

    def _with_novelty_threshold(self, model: EntailmentModel, task: SearchTask) -> EntailmentModel:
        """Few hypotheses are novel, but each is one without its entailing sentences, and so counts on both sides."""
        pairs = [pair for pair in self._pairs if pair.candidate] or task.pairs
        numbers = defaultdict[object, int](count().__next__)
        owners = np.array([numbers[(pair.candidate or ())[:2]] for pair in pairs])
        entails, best = np.array([pair.entails for pair in pairs], int), np.zeros((len(numbers), 2))
        np.maximum.at(best, (owners, entails), self.probabilities(model, pairs))  # By hypothesis and label.
        known, novel = best[np.unique(owners[entails == 1])].max(axis=1), best[:, 0]
        share = (is_novel(task).sum() + 0.5) / (len(task.hypotheses) + 1)
        labels = np.repeat([False, True], [len(known), len(novel)])
        weights = np.where(labels, share / len(novel), (1 - share) / max(len(known), 1))
        # The threshold for "novel" on the negated scores is, negated, the one for "known".
        threshold = -best_f1_threshold(-np.append(known, novel), labels, weights)
        return replace(model, settings=replace(model.settings, novelty_threshold=threshold))


def _balanced(variants: list[Variant]) -> Floats:
    """Weights that sum to 1: half for each label, shared equally among its kinds of change."""
    sizes = Counter((one.entails, one.change) for one in variants)
    kinds = Counter(entails for entails, _ in sizes)
    return np.array([0.5 / (sizes[one.entails, one.change] * kinds[one.entails]) for one in variants])


def best_f1_threshold(scores: Floats, labels: Array, weights: Floats) -> float:
    """Halfway between the two scores at which saying yes to all above gives the best F1."""
    values, places = np.unique(-scores, return_inverse=True)
    f1 = np.cumsum(np.bincount(places, weights * labels)) / (np.cumsum(np.bincount(places, weights)) + weights @ labels)
    best = int(f1.argmax())
    return -float(values[best : best + 2].mean())
