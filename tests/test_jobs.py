"""What holds for every job: wrong types are refused, signatures name the settings, and batches change nothing."""

import inspect

import pytest

import sensewalk
from sensewalk import InputError

# Each job's required settings, and the arguments of a good call.
JOBS = {
    "Checker": ({"corpus": {"a": "A dog barked."}}, ("dog", "a")),
    "Concordance": ({"lexicon": {"pets": ["dog"]}}, ("dog",)),
    "Disambiguator": ({}, ("dog",)),
    "Entailment": ({}, ("dog", "cat")),
    "LexiconScorer": ({"lexicon": {"pets": ["dog"]}}, ("dog",)),
    "Polarity": ({}, ("good",)),
    "Ranker": ({}, (["dog"],)),
    "Reader": ({}, ("dog",)),
    "Sentiment": ({}, ("dog",)),
    "Similarity": ({}, ("dog", "cat")),
    "Vectorizer": ({}, ("dog",)),
}
WRONG = [None, 3, b"dog"]
TEXTS = [
    "We fished from the bank of the river.",
    "",
    "It was not",
    "good",
    "She kept a guinea",
    "pigs are awful, but the bank paid 15% interest. Senator Trump was happy.",
    "blorft",
    "APPLE SHARES FALL",
    "An apple a day is <b>wonderful</b> at the café.",
    "bank.n.02",
]


def create(name, **options):
    return getattr(sensewalk, name)(**{**JOBS[name][0], **options})


@pytest.fixture(scope="module", params=JOBS)
def job(request):
    return create(request.param)


@pytest.mark.parametrize("wrong", WRONG)
def test_a_call_refuses_a_wrong_type(job, wrong):
    good = JOBS[type(job).__name__][1]
    for at in range(len(good)):
        with pytest.raises(InputError):
            job(*good[:at], wrong, *good[at + 1 :])


@pytest.mark.parametrize("name", [name for name in JOBS if name != "Ranker"])
def test_a_pipe_refuses_a_wrong_type(name):
    job = create(name)
    for wrong in WRONG:
        for items in (wrong, [wrong], iter([wrong]), [("dog", wrong)], [(wrong, "dog")]):
            with pytest.raises(InputError):
                list(job.pipe(items))


@pytest.mark.parametrize(
    ("name", "option"), [(name, one) for name in JOBS for one in inspect.signature(getattr(sensewalk, name)).parameters]
)
def test_an_option_refuses_a_wrong_type(name, option):
    default = inspect.signature(getattr(sensewalk, name)).parameters[option].default
    allowed = [None] * (default is None) + [3] * (option in ("top", "threads", "width"))
    for wrong in (one for one in WRONG if one not in allowed):
        with pytest.raises(InputError, match=option):
            create(name, **{option: wrong})


TAGGED, ALPHA = {"tagger": "tagged"}, {"alpha": 0.8}
CHANGES = {
    "Checker": [{"corpus": {"a": "A cat purred."}}, {"corpus": {"b": "A dog barked."}}, {"threshold": 0.6}, ALPHA],
    "Disambiguator": [{"method": "first"}, {"method": "ppr"}, {"top": 2}, {"top": 3}, TAGGED, ALPHA],
    "Entailment": [{"model": "sinai"}, {"explain": True}, TAGGED, ALPHA],
    "LexiconScorer": [{"lexicon": {"pets": ["cat"]}}, {"lexicon": {"animals": ["dog"]}}, {"inflect": False}],
    "Polarity": [{"seeds": "e2"}, {"seeds": "e2", "method": "pagerank"}, {"flow": "both"}, {"explain": True}, ALPHA],
    "Sentiment": [TAGGED, ALPHA, {"words": {"dog": 1}}],
    "Similarity": [{"method": "ppv"}, {"explain": True}, TAGGED, ALPHA],
    "Vectorizer": [{"top": 5}, {"exact": True}, TAGGED, ALPHA],
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_signature_changes_with_each_setting_but_not_with_threads(name, make_wordnet):
    tiny = {"wordnet": make_wordnet()}  # Whole lexicons are quick to walk on it.
    plain, *changed = (create(name, **tiny, **options).signature for options in ({}, *CHANGES[name]))
    assert len({plain, *changed}) == 1 + len(changed)
    assert create(name, **tiny, threads=1).signature == plain


@pytest.mark.parametrize(
    ("name", "options"), [("Vectorizer", {}), ("Vectorizer", {"exact": True}), ("Disambiguator", {}), ("Sentiment", {})]
)
def test_a_text_gets_the_same_result_alone_and_in_a_batch(name, options):
    job = create(name, **options)
    alone = [job(text) for text in TEXTS]
    assert list(job.pipe(TEXTS + TEXTS[::-1])) == alone + alone[::-1]


@pytest.mark.parametrize("method", ["default", "ppv"])
def test_a_pair_gets_the_same_similarity_alone_and_in_a_batch(method):
    compare, pairs = sensewalk.Similarity(method), [(text, TEXTS[at - 3]) for at, text in enumerate(TEXTS)]
    alone = [compare(*pair) for pair in pairs]
    assert list(compare.pipe(pairs + pairs[::-1])) == alone + alone[::-1]


def test_a_vector_is_the_same_after_a_thousand_texts():
    alone = [sensewalk.Vectorizer()(text) for text in TEXTS]
    filler = [f"The dog barked{' again' * (at % 3)}{'!' * (at // 3)}" for at in range(1100)]
    found = list(sensewalk.Vectorizer().pipe(iter(TEXTS + filler + TEXTS)))
    assert found[: len(TEXTS)] == found[-len(TEXTS) :] == alone
