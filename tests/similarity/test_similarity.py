import numpy as np
import pytest

from sensewalk import Similarity, Vectorizer

TEXTS = ["A man plays the guitar.", "A musician is playing.", "Shares fell 5% in Tokyo.", "car", "blorft", ""]


def score(first, second, method="default"):
    return Similarity(method)(first, second).similarity


@pytest.mark.parametrize("method", ["default", "ppv"])
def test_across_parts_of_speech_it_is_one_bounded_number(method):
    assert 1 > score("destroy", "destruction", method) == pytest.approx(score("destruction", "destroy", method))
    assert score("destroy", "destruction", method) > score("destroy", "banana", method) >= 0
    assert score(TEXTS[0], TEXTS[0], method) == pytest.approx(1, abs=1e-5)


def test_ppv_is_the_cosine_of_the_vectors():
    first, second = Vectorizer(exact=True).matrix(TEXTS[:2]).toarray()
    cosine = first @ second / np.linalg.norm(first) / np.linalg.norm(second)
    assert score(*TEXTS[:2], "ppv") == pytest.approx(cosine, abs=1e-5)


def test_names_and_numbers_count():
    text = "Zorbex hired 50 people"
    assert score(text, "Zorbex hired fifty people") == 1
    assert max(score(text, "Quillon hired 50 people"), score(text, "Zorbex hired 70 people")) < 0.8


def test_ids_pick_senses():
    assert score("bank.n.02", "money") > 2 * score("09213565-n", "money")


@pytest.mark.parametrize("method", ["default", "ppv"])
def test_all_against_all_equals_pair_by_pair(method):
    compare = Similarity(method)
    pairwise = np.array([[compare(first, second).similarity for second in TEXTS] for first in TEXTS], float)
    assert np.isnan(pairwise[4:]).all()
    np.testing.assert_allclose(compare.matrix(TEXTS), pairwise, atol=1e-5)
    np.testing.assert_allclose(compare.matrix(TEXTS[:2], TEXTS[1:]), pairwise[:2, 1:], atol=1e-5)


@pytest.mark.parametrize("method", ["default", "ppv"])
def test_explanations_name_shared_synsets(method):
    result = Similarity(method, explain=True)("violin", "cello")
    assert "bowed_stringed_instrument.n.01" in [one.name for one in result.shared]
    assert 0 < sum(one.contribution for one in result.shared) <= result.similarity


def test_long_texts(wordnet):
    first, second = (" ".join(wordnet.glosses.all[start : start + 40]) for start in (20_000, 20_020))
    assert 0.5 < score(first, second) < 1


def test_words_newer_than_wordnet_have_a_meaning_and_other_strings_have_none():
    newer, unknown = Similarity(explain=True).pipe([("selfie", "photograph"), ("qwzxv", "photograph")])
    assert (newer.status, newer.shared[0].name) == ("ok", "selfie~photograph")
    assert newer.similarity > 2 * score("selfie", "selfish")
    assert (unknown.status, unknown.similarity) == ("unknown", None)


def test_spelling_counts_between_names_but_not_between_words():
    assert score("Zelensky spoke", "Zelenskyy spoke") > score("Zelensky spoke", "Quillon spoke") + 0.1
    assert score("catalase", "catalog") < 0.2
