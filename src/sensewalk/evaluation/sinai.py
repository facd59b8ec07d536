"""The SINAI paper's tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from sensewalk.entailment.analysis import Context
from sensewalk.entailment.model import Recipe
from sensewalk.evaluation.entailment import pair_metrics, search_metrics, with_gold
from sensewalk.evaluation.measures import Scores
from sensewalk.formats.corpora.gold import read_labelled
from sensewalk.formats.corpora.rte import tasks_in
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource
from sensewalk.text import TaggerName
from sensewalk.training.entailment import Trainer, recipe
from sensewalk.vectors.term_walks import ALPHA

# Micro F1 on RTE-6 with WordNet 3.0. The paper's table and prose disagree on which ablation is which.
_PUBLISHED = {("main", "stack"): 0.2647, ("novelty", "stack"): 0.2215}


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
    training = [pair for path in dev for pair in read_labelled(path)]
    tasks = {name: with_gold(test, name) for name in tasks_in(test)}
    pairs = {name: task.pairs for name, task in tasks.items()} or {"main": read_labelled(test)}
    novelty = with_gold(dev[0], "novelty") if "novelty" in tasks_in(dev[0]) else None
    systems: dict[str, Recipe] = {
        "stack": recipe("sinai"),
        "ppv only": recipe("sinai", without=["entity-counts"]),
        "entities only": recipe("sinai", without=["ppv"]),
        "word overlap": ("logistic", ("overlap",)),
        "default": recipe("default"),
    }
    for source in wordnets:
        context = Context.open(source, tagger, alpha, threads)
        network, trainer = context.network, Trainer(training, context, novelty=novelty)
        models = {system: trainer.fit(*settings) for system, settings in systems.items()}
        counts = {"terms": len(network.wordnet.lexicon.lemmas), "relations": network.relations.n_links // 2}
        for name, tested in pairs.items():
            # To the Novelty task, "all yes" means that every hypothesis is novel.
            runs = {"all yes": (np.full(len(tested), float(name == "main")), 0.5)}
            for system, model in models.items():
                runs[system] = trainer.probabilities(model, tested), model.settings.threshold_for(name)
            for system, (chances, threshold) in runs.items():
                if tasks:
                    metrics = search_metrics(tasks[name], chances, threshold, name)
                else:
                    metrics = pair_metrics(np.array([pair.entails for pair in tested]), chances, threshold)
                    metrics |= {f"micro_{measure}": metrics[measure] for measure in Scores._fields}
                is_as_published = tasks and network.wordnet.title == "WordNet 3.0"
                row: dict[str, Any] = {column.name: metrics.get(column.name) for column in fields(SinaiResult)}
                row |= {"task": name, "wordnet": network.wordnet.title, "system": system, **counts}
                row["published_micro_f1"] = _PUBLISHED.get((name, system)) if is_as_published else None
                row["signature"] = network.signature(alpha=alpha, tagger=tagger)
                yield SinaiResult(**row)
