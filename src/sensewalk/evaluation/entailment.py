"""Scoring entailment on RTE's pair and search tasks."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core import Array, Floats, FormatError, InputError
from sensewalk.entailment.entailer import Entailment
from sensewalk.entailment.search_tasks import chosen_candidates, is_novel, judged
from sensewalk.evaluation.measures import Evaluation, Scores, calibration_error, set_scores
from sensewalk.formats.corpora.gold import read_labelled
from sensewalk.formats.corpora.rte import SearchTask, Task, read_search_task, tasks_in
from sensewalk.formats.text import FilePath


def pair_metrics(labels: Array, chances: Floats, threshold: float) -> dict[str, float]:
    said = chances >= threshold
    error = calibration_error(chances, labels)
    accuracy, scores = float((said == labels).mean()), set_scores(*(set(np.flatnonzero(one)) for one in (said, labels)))
    return {"accuracy": accuracy, **scores._asdict(), "calibration_error": error, "pairs": len(labels)}


def search_metrics(task: SearchTask, chances: Floats, threshold: float, name: Task) -> dict[str, float]:
    """Micro pools all decisions, and macro is the mean over topics. Novelty adds the scores on novel hypotheses."""
    chosen, gold = chosen_candidates(task, chances, threshold), task.gold or set()
    topics = []
    for topic in dict(task.hypotheses):
        topics.append(set_scores(*({one for one in found if one.topic == topic} for found in (chosen, gold))))
    averages = {"micro": set_scores(chosen, gold), "macro": Scores(*np.mean(topics, axis=0).tolist())}
    if name == "novelty":
        known = {candidate[:2] for candidate in chosen}
        said = {at for at, hypothesis in enumerate(task.hypotheses) if hypothesis not in known and threshold > 0}
        averages = {"novelty": set_scores(said, set(np.flatnonzero(is_novel(task)))), **averages}
    return {f"{kind}_{key}": value for kind, scores in averages.items() for key, value in scores._asdict().items()}


def with_gold(folder: FilePath, name: Task) -> SearchTask:
    task = read_search_task(folder, name)
    if task.gold is None:
        raise FormatError(folder, None, f"has no gold file for the {name} task")
    return task


def evaluate_entailment(
    gold: FilePath,
    entailment: Entailment,
    task: Task = "main",
    columns: Sequence[str] = (),
    positive: str | None = None,
) -> Evaluation:
    """`gold` is an RTE file, a table of labelled pairs, or an RTE-6 or RTE-7 folder."""
    threshold = entailment.model.settings.threshold_for(task)
    if tasks_in(gold):
        search = with_gold(gold, task)
        metrics = search_metrics(search, judged(entailment, search.pairs), threshold, task)
        return Evaluation(metrics, f"{entailment.signature}|task:{task}")
    if task == "novelty":
        raise InputError("The novelty task needs an RTE-6 or RTE-7 folder.")
    if not (pairs := read_labelled(gold, columns, positive=positive)):
        raise FormatError(gold, None, "holds no pairs")
    labels = np.array([pair.entails for pair in pairs])
    return Evaluation(pair_metrics(labels, judged(entailment, pairs), threshold), entailment.signature)
