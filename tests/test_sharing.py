import multiprocessing
import operator
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import sensewalk

TEXTS = [f"The {noun} was good." for noun in "bank plant bass trial match court suit spring".split()]


@pytest.fixture(scope="module")
def calls():
    singles = [
        sensewalk.Disambiguator(),
        sensewalk.Vectorizer(9),
        sensewalk.Sentiment(),
        sensewalk.Checker({"a": TEXTS[0]}),
    ]
    pairs = [sensewalk.Similarity(), sensewalk.Entailment()]
    return [
        *((job, text) for job in singles for text in TEXTS),
        *((job, text, TEXTS[0]) for job in pairs for text in TEXTS),
        (sensewalk.Polarity(), "good"),
        (sensewalk.LexiconScorer({"a": ["good"]}), TEXTS[0]),
    ]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("kind", ["threads", *({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))])
def test_objects_give_the_same_results_when_shared(calls, kind):
    with (
        ThreadPoolExecutor(8)
        if kind == "threads"
        else ProcessPoolExecutor(1, multiprocessing.get_context(kind)) as pool
    ):
        futures = [pool.submit(operator.call, *call) for call in calls]
        assert [future.result() for future in futures] == [operator.call(*call) for call in calls]


def test_a_job_travels_without_its_wordnet():
    assert len(pickle.dumps(sensewalk.Disambiguator())) < 10_000
    assert len(pickle.dumps(sensewalk.Ranker())) < 10_000
