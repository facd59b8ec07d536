"""`rank` against word lists, and against synsets with domains."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from sensewalk.core import FormatError, digest
from sensewalk.evaluation.measures import Evaluation, list_scores
from sensewalk.formats.tables.reader import read_table
from sensewalk.formats.text import FilePath
from sensewalk.lang.language import plain
from sensewalk.lexicons.properties import Ranker
from sensewalk.wordnet import ids

_SEEDS, _RANKED = 5, 2000
DOMAIN_SEEDS = {
    "medicine": ("medicine", "doctor", "disease"),
    "music": ("music", "song", "musician"),
    "law": ("law", "court", "judge"),
    "military": ("military", "army", "weapon"),
}


def evaluate_rank(gold: FilePath, ranker: Ranker, domains: Mapping[str, Sequence[str]]) -> Evaluation:
    """Average precision for each domain, over the synsets that `gold` lists with their domains."""
    from sklearn.metrics import average_precision_score

    wordnet = ranker.network.wordnet
    labels: dict[int, set[str]] = defaultdict(set)
    rows = read_table(gold, ["synset"], ["domains", "domain", "label"], bare_list=True).rows
    for synset, row in ids.resolve_rows(wordnet, gold, ((row.line, row.values[0], row) for row in rows)):
        labels[synset].update(" ".join(row.values[1:]).replace(",", " ").lower().split())
    metrics = {}
    for domain, seeds in domains.items():
        if not any(wanted := [domain.lower() in own for own in labels.values()]):
            raise FormatError(gold, None, f"has no synset in the domain {domain!r}")
        scores = ranker(seeds).scores[list(labels)]
        metrics[f"{domain}_average_precision"] = float(average_precision_score(wanted, scores))
    made_by = ranker.network.signature(alpha=ranker.alpha, seeds=";".join(map(",".join, domains.values())))
    return Evaluation({**metrics, "mean_average_precision": float(np.mean(list(metrics.values())))}, made_by)


def evaluate_word_lists(
    gold: FilePath, ranker: Ranker, seeds: Mapping[str, Mapping[str, float]] | None = None
) -> Evaluation:
    """Each category's ranking against its list, both without its seeds. By default those are its first five words."""
    lists: dict[str, list[str]] = defaultdict(list)
    for row in read_table(gold, ["word", "category"]).rows:
        lists[row.values[1].strip()].append(" ".join(plain(row.values[0]).replace("_", " ").split()))
    seeds = seeds or {category: dict.fromkeys(words[:_SEEDS], 1.0) for category, words in lists.items()}
    metrics: dict[str, dict[str, float]] = {}
    for category, own in seeds.items():
        if not (wanted := set(lists.get(category, ())) - (given := set(map(plain, own)))):
            raise FormatError(gold, None, f"has no word in the category {category!r}, other than its seeds")
        ranked = (one.word for one in ranker(own).words(_RANKED + len(given)) if one.word not in given)
        metrics[category] = list_scores(np.array([word in wanted for word in ranked][:_RANKED]), len(wanted))
    named = {f"{category}_{name}": value for category, own in metrics.items() for name, value in own.items()}
    means = {name: float(np.mean([own[name] for own in metrics.values()])) for name in metrics[category]}
    return Evaluation(named | means, ranker.network.signature(alpha=ranker.alpha, seeds=digest([repr(seeds).encode()])))
