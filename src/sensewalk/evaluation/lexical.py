"""Evaluating rankings, sentiment, similarity, senses and gloss links against gold files."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from sensewalk.core import FormatError, InputError, digest
from sensewalk.evaluation.measures import Evaluation, calibration_error, list_scores, precision_recall
from sensewalk.formats.corpora.gold import read_rated_pairs, read_rated_texts
from sensewalk.formats.corpora.wsd import read_corpus, read_keys, read_spans
from sensewalk.formats.gloss_links import link_files
from sensewalk.formats.tables.header import TABLES
from sensewalk.formats.tables.reader import read_table
from sensewalk.formats.text import FilePath, ending
from sensewalk.graphs.gloss_links import load_links
from sensewalk.graphs.network import Network
from sensewalk.lang.language import plain
from sensewalk.lexicons.properties import Ranker
from sensewalk.scoring.sentiment import Sentiment
from sensewalk.senses.corpus import tag_corpus
from sensewalk.senses.disambiguator import Disambiguator
from sensewalk.similarity.comparer import Similarity
from sensewalk.wordnet import comparable_key, ids

_SEEDS, _RANKED = 5, 2000
_NEUTRAL_RATING, _NEUTRAL_SCORE = 0.3, 0.05
DOMAIN_SEEDS = {
    "medicine": ("medicine", "doctor", "disease"),
    "music": ("music", "song", "musician"),
    "law": ("law", "court", "judge"),
    "military": ("military", "army", "weapon"),
}


def evaluate_rank(gold: FilePath, ranker: Ranker, domains: Mapping[str, Sequence[str]] = DOMAIN_SEEDS) -> Evaluation:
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


def evaluate_sentiment(
    gold: Sequence[FilePath], sentiment: Sentiment, half: Literal["odd", "even"] | None = None
) -> Evaluation:
    """A text with no score counts as neutral. `half` keeps the odd or the even records of each file.

    Labels are graded if there are more than two. Their middle is 0 or, if none is below 0, that of their range.
    """
    from scipy.stats import pearsonr, spearmanr
    from sklearn.metrics import roc_auc_score

    texts, given = read_rated_texts(gold, half)
    is_graded, is_signed = len(set(given)) > 2, min(given, default=0) < 0
    ratings = np.array(given) - (0 if is_signed or not given else (min(given) + max(given)) / 2)
    if not (ratings > 0).any() or not (ratings < 0).any():
        raise FormatError(gold[0], None, "needs both positive and negative texts")
    scores = np.array([result.score or 0.0 for result in sentiment.pipe(texts)])
    is_neutral = abs(ratings) <= min(_NEUTRAL_RATING, abs(ratings).max() / 10) if is_graded else ratings == 0
    polar, is_positive = scores[~is_neutral], ratings[~is_neutral] > 0
    metrics = {"auc": float(roc_auc_score(is_positive, polar)), "accuracy": float(np.mean((polar > 0) == is_positive))}
    if is_graded:
        metrics |= {
            "pearson": float(pearsonr(ratings, scores).statistic),
            "spearman": float(spearmanr(ratings, scores).statistic),
        }
        metrics["neutral_kept"] = (
            float((abs(scores[is_neutral]) <= _NEUTRAL_SCORE).mean()) if is_neutral.any() else np.nan
        )
    return Evaluation({**metrics, "texts": len(texts)}, sentiment.signature + (f"|half:{half}" if half else ""))


def evaluate_similarity(gold: FilePath, similarity: Similarity, columns: Sequence[str] = ()) -> Evaluation:
    """A pair with no known word counts as 0, so that every pair is scored."""
    from scipy.stats import pearsonr, spearmanr

    pairs, ratings = read_rated_pairs(gold, columns)
    found = [result.similarity for result in similarity.pipe(pairs)]
    scores = [score or 0.0 for score in found]
    if len(set(ratings)) < 2 or len(set(scores)) < 2:
        raise FormatError(gold, None, "needs pairs with different ratings and scores for a correlation")
    spearman, pearson = (float(measure(ratings, scores).statistic) for measure in (spearmanr, pearsonr))
    metrics = {"spearman": spearman, "pearson": pearson, "pairs": len(pairs), "unknown": found.count(None)}
    return Evaluation(metrics, similarity.signature)


def evaluate_spans(gold: FilePath, disambiguator: Disambiguator) -> Evaluation:
    """From raw text. The last word with a sense in a gold span answers for it, as that is a compound's head."""
    texts, wordnet = list(read_spans(gold)), disambiguator.network.wordnet
    answers: list[tuple[bool, float]] = []
    for (_, spans), senses in zip(texts, disambiguator.pipe(text for text, _ in texts), strict=True):
        tagged = [sense for sense in senses if sense.synset]
        for start, end, synsets in spans:
            inside = [one for one in tagged if (one.start or 0) < end and start < (one.end or 0)]
            wanted = {wordnet.ids[ids.resolve_listed(wordnet, synset)] for synset in synsets}
            answers += [(one.synset in wanted, one.confidence or 0) for one in inside[-1:]]
    count, (right, confidences) = sum(len(spans) for _, spans in texts), np.array(answers).reshape(-1, 2).T
    metrics = precision_recall(int(right.sum()), len(answers), count)._asdict()
    metrics |= {"calibration_error": calibration_error(confidences, right), "instances": count}
    return Evaluation(metrics, disambiguator.signature)


def evaluate_wsd(
    gold: FilePath, disambiguator: Disambiguator, corpus: FilePath | None = None, raw: bool = False
) -> Evaluation:
    """`gold` is a key file. The corpus beside it, `X.data.xml` for `X.gold.key.txt`, is found unless it is given."""
    if ending(gold) in TABLES:
        return evaluate_spans(gold, disambiguator)
    if ending(gold) == ".xml":
        gold, corpus = re.sub(r"(\.data)?\.xml", ".gold.key.txt", str(gold)), gold
    corpus = corpus or re.sub(r"(\.gold)?\.key(\.txt)?$", ".data.xml", str(gold))
    if ending(corpus) != ".xml" or not Path(corpus).exists():
        raise InputError(f"There is no corpus beside {gold}. Give its XML file as -i.")
    if disambiguator.network.english is not disambiguator.network:
        raise InputError("A key file holds English sense keys. For another language, give a table with text and gold.")
    keys = {instance: set(map(comparable_key, senses)) for instance, senses in read_keys(gold).items()}
    senses = tag_corpus(disambiguator, read_corpus(corpus), raw)
    if not (tagged := {instance: sense for instance, sense in senses if instance in keys}):
        raise FormatError(gold, None, f"has no instance of {corpus}")
    answers = {instance: sense for instance, sense in tagged.items() if sense.sense_key}
    right = {instance for instance, sense in answers.items() if comparable_key(sense.sense_key or "") in keys[instance]}
    lexicon = disambiguator.network.wordnet.lexicon
    firsts = set(map(comparable_key, lexicon.sense_keys.take(lexicon.entry_starts[np.unique(lexicon.sense_entries)])))
    others = {instance for instance, senses in keys.items() if firsts.isdisjoint(senses)}
    metrics = precision_recall(len(right), len(answers), len(keys))._asdict()
    metrics["f1_not_first"] = precision_recall(len(right & others), len(others & answers.keys()), len(others)).f1
    confidences = np.array([sense.confidence for sense in answers.values()], float)
    metrics["calibration_error"] = calibration_error(confidences, np.array([one in right for one in answers], bool))
    return Evaluation({**metrics, "instances": len(keys)}, f"{disambiguator.signature}|raw:{raw}")


def evaluate_glosses(gold: FilePath, network: Network) -> Evaluation:
    """The share of the gold links that the network has, and how many it has from synsets of those parts of speech."""
    wanted, ours = load_links(network.wordnet, link_files(gold))[0], network.gloss_links
    found = np.isin(wanted.pairs, ours.pairs)
    comparable = np.isin(network.wordnet.pos[ours.sources], np.unique(network.wordnet.pos[wanted.sources]))
    metrics = {"recall": float(found.mean()), "gold_links": len(found), "links": int(comparable.sum())}
    return Evaluation(metrics, network.signature())
