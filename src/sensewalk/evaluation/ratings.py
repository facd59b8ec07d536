"""`sentiment` and `similarity` against people's ratings."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from sensewalk.core import FormatError
from sensewalk.evaluation.measures import Evaluation
from sensewalk.formats.corpora.gold import read_rated_pairs, read_rated_texts
from sensewalk.formats.text import FilePath
from sensewalk.scoring.sentiment import Sentiment
from sensewalk.similarity.comparer import Similarity

_NEUTRAL_RATING, _NEUTRAL_SCORE = 0.3, 0.05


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
