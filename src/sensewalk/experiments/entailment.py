"""Scoring entailment on RTE's pair and search tasks, and the SINAI paper's tables."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from sensewalk.arrays import Array, Floats
from sensewalk.entailment.analysis import Context
from sensewalk.entailment.entailer import Entailment
from sensewalk.entailment.learners import Learner
from sensewalk.entailment.model import Settings
from sensewalk.entailment.training import Trainer, best_of_candidates, is_novel, recipe
from sensewalk.errors import FormatError, InputError
from sensewalk.experiments.evaluation import Evaluation
from sensewalk.experiments.measures import Scores, precision_recall, set_scores
from sensewalk.formats import rte
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.text.reader import TaggerName
from sensewalk.vectors.term_walks import ALPHA

_CALIBRATION_BINS = 10
# Micro F1 on RTE-6 with WordNet 3.0. The paper's table and prose disagree on which ablation is which.
_PUBLISHED = {("main", "stack"): 0.2647, ("novelty", "stack"): 0.2215}

log = logging.getLogger(__name__)


def pair_metrics(labels: Array, chances: Floats, threshold: float) -> dict[str, float]:
    said = chances >= threshold
    bins = np.minimum(chances * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return {
        "accuracy": float((said == labels).mean()),
        **precision_recall(int((said & labels).sum()), int(said.sum()), int(labels.sum()))._asdict(),
        "calibration_error": float(abs(np.bincount(bins, chances - labels)).sum() / len(labels)),
        "pairs": len(labels),
    }


def chosen_candidates(task: rte.SearchTask, chances: Floats, threshold: float) -> set[rte.Candidate]:
    return {
        pair.candidate
        for pair, chance in zip(task.pairs, chances, strict=True)
        if pair.candidate and chance >= threshold
    }


def search_metrics(task: rte.SearchTask, chances: Floats, threshold: float, name: rte.Task) -> dict[str, float]:
    """Micro pools all decisions, and macro is the mean over topics. Novelty adds the scores on novel hypotheses."""
    chosen, gold = chosen_candidates(task, chances, threshold), task.gold or set()
    topics = [
        set_scores({one for one in chosen if one.topic == topic}, {one for one in gold if one.topic == topic})
        for topic in dict(task.hypotheses)
    ]
    averages = {"micro": set_scores(set(chosen), set(gold)), "macro": Scores(*np.mean(topics, axis=0).tolist())}
    if name == "novelty":
        said, novel = best_of_candidates(task, chances) < threshold, is_novel(task)
        averages = {
            "novelty": precision_recall(int((said & novel).sum()), int(said.sum()), int(novel.sum())),
            **averages,
        }
    return {
        f"{average}_{measure}": value
        for average, scores in averages.items()
        for measure, value in scores._asdict().items()
    }


def threshold_for(settings: Settings, task: rte.Task) -> float:
    return settings.novelty_threshold if task == "novelty" else settings.threshold


def judged(entailment: Entailment, pairs: Sequence[rte.LabelledPair]) -> Floats:
    """A pair that cannot be judged counts as not entailing."""
    return np.array([result.probability or 0.0 for result in entailment.pipe(pair[:2] for pair in pairs)])


def _with_gold(folder: FilePath, name: rte.Task) -> rte.SearchTask:
    task = rte.read_search_task(folder, name)
    if task.gold is None:
        raise FormatError(folder, None, f"has no gold file for the {name} task")
    return task


def evaluate_entailment(
    gold: FilePath,
    entailment: Entailment,
    task: rte.Task = "main",
    columns: Sequence[str] = (),
    positive: str | None = None,
) -> Evaluation:
    """`gold` is an RTE file, a table of labelled pairs, or an RTE-6 or RTE-7 folder."""
    threshold = threshold_for(entailment.model.settings, task)
    if rte.is_search_task(gold):
        search = _with_gold(gold, task)
        return Evaluation(
            search_metrics(search, judged(entailment, search.pairs), threshold, task), entailment.signature
        )
    if task == "novelty":
        raise InputError("The novelty task needs an RTE-6 or RTE-7 folder.")
    if not (pairs := rte.read_labelled(gold, columns, positive=positive)):
        raise FormatError(gold, None, "holds no pairs")
    return Evaluation(
        pair_metrics(np.array([pair.entails for pair in pairs]), judged(entailment, pairs), threshold),
        entailment.signature,
    )


@dataclass(frozen=True, slots=True)
class SinaiResult:
    """A row of the paper's Table 1 (task "main") or 3 ("novelty"), with Table 2's counts for its wordnet."""

    task: str
    wordnet: str
    system: str
    micro_precision: float
    micro_recall: float
    micro_f1: float
    macro_precision: float | None
    macro_recall: float | None
    macro_f1: float | None
    novelty_f1: float | None
    accuracy: float | None
    published_micro_f1: float | None
    terms: int
    relations: int
    signature: str


def sinai_experiment(
    dev: Sequence[FilePath],
    test: FilePath,
    wordnets: Sequence[NetworkSource] = (None,),
    *,
    tagger: TaggerName = "default",
    alpha: float = ALPHA,
    threads: int | None = None,
) -> Iterator[SinaiResult]:
    """Train each system on `dev` with each wordnet, and score it on `test`: RTE-6 folders, or files of pairs."""
    training = [pair for path in dev for pair in rte.read_labelled(path)]
    is_search = rte.is_search_task(test)
    tasks = {name: _with_gold(test, name) for name in rte.tasks_in(test)} if is_search else {}
    pairs: dict[rte.Task, list[rte.LabelledPair]] = {name: task.pairs for name, task in tasks.items()} or {
        "main": rte.read_labelled(test)
    }
    novelty = _with_gold(dev[0], "novelty") if "novelty" in rte.tasks_in(dev[0]) else None
    systems: dict[str, tuple[Learner, tuple[str, ...]]] = {
        "stack": recipe("sinai"),
        "ppv only": recipe("sinai", without=["entity-counts"]),
        "entities only": recipe("sinai", without=["ppv"]),
        "word overlap": ("logistic", ("overlap",)),
        "default": recipe("default"),
    }
    for source in wordnets:
        network = open_network(source)
        trainer = Trainer(training, Context.open(network, tagger, alpha, threads), novelty=novelty)
        models = {system: trainer.fit(*settings) for system, settings in systems.items()}
        counts = {"terms": len(network.wordnet.lemmas), "relations": network.relations.n_links // 2}
        for name, tested in pairs.items():
            # To the Novelty task, "all yes" means that every hypothesis is novel.
            runs = {"all yes": (np.full(len(tested), float(name == "main")), 0.5)}
            runs |= {
                system: (trainer.probabilities(model, tested), threshold_for(model.settings, name))
                for system, model in models.items()
            }
            for system, (chances, threshold) in runs.items():
                if is_search:
                    metrics = search_metrics(tasks[name], chances, threshold, name)
                else:
                    metrics = pair_metrics(np.array([pair.entails for pair in tested]), chances, threshold)
                    metrics |= {f"micro_{measure}": metrics[measure] for measure in Scores._fields}
                is_as_published = is_search and network.wordnet.title == "WordNet 3.0"
                row: dict[str, Any] = {column.name: metrics.get(column.name) for column in fields(SinaiResult)}
                row |= {"task": name, "wordnet": network.wordnet.title, "system": system, **counts}
                row["published_micro_f1"] = _PUBLISHED.get((name, system)) if is_as_published else None
                row["signature"] = network.signature(alpha=alpha, tagger=tagger)
                yield SinaiResult(**row)
