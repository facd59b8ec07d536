import json
import os
import signal

import pytest

import sensewalk
from sensewalk.integrations import dask


def test_scikit_learn_pipeline_generalises_by_meaning():
    from sklearn.base import clone
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline

    from sensewalk.integrations.sklearn import PPVTransformer

    pipeline = clone(make_pipeline(PPVTransformer(top=500), KNeighborsClassifier(1, metric="cosine")))
    pipeline.fit(["violin and cello", "doctor and nurse"], ["music", "medicine"])
    assert pipeline.predict(["a surgeon", "a viola"]).tolist() == ["medicine", "music"]


def test_pandas():
    pytest.importorskip("pandas")
    frame = sensewalk.to_pandas(sensewalk.Disambiguator().pipe(["river bank", "dog"]))
    assert frame[["item", "word"]].to_numpy().tolist() == [[0, "river"], [0, "bank"], [1, "dog"]]
    assert len(sensewalk.to_pandas(sensewalk.Sentiment()("good"))) == 1


def test_spacy_component():
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("sensewalk")
    the, guinea, pigs, _, lovely = nlp("The guinea pigs are lovely")
    assert (the._.synset, guinea._.sense_key[:10], guinea._.synset) == (None, "guinea_pig", pigs._.synset)
    assert lovely._.positivity > 0.5


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(set_as_default=False, **settings) as client:
        yield client


@pytest.mark.parametrize("command", ["vector", "similarity", "wsd", "sentiment", "entail"])
def test_a_cluster_gives_the_same_rows(cli, write, cluster, monkeypatch, command):
    monkeypatch.setattr(dask, "ROWS_PER_TASK", 2)
    for part, noun in enumerate(["bank", "plant", "bass", "trial", "court"]):
        text, other = f"The {noun} was good.", f"A fine {noun}."
        write(f"parts/{part}.jsonl", json.dumps({"text": text, "hypothesis": other, "text1": text, "text2": other}))
    alone = cli(command, "-i", "parts").out
    assert len(alone.splitlines()) > 5
    assert cli(command, "-i", "parts", "--scheduler", cluster.scheduler.address).out == alone


def test_a_worker_killed_midway_changes_nothing(cluster, monkeypatch):
    monkeypatch.setattr(dask, "ROWS_PER_TASK", 2)
    job, texts = sensewalk.Sentiment(), [f"A good {noun}." for noun in "dog cat day film book meal".split()] * 6
    results = dask.pipe_on_cluster(job, texts, cluster)
    first = next(results)
    os.kill(next(iter(cluster.run(os.getpid).values())), signal.SIGKILL)
    assert [first, *results] == list(job.pipe(texts))
