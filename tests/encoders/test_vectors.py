import numpy as np
import pytest

from sensewalk import WordNet
from sensewalk.encoders.layers import Perceptron, paired_products
from sensewalk.encoders.quantised import of_unit_length, quantised, restored
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.encoders.words import word_list, word_vectors

RANDOM = np.random.default_rng(0)


def test_quantising_keeps_lengths_and_cosines():
    vectors = RANDOM.normal(size=(50, 256)) * RANDOM.uniform(0, 9, (50, 1))
    back = restored(quantised(vectors))
    np.testing.assert_allclose(np.linalg.norm(back, axis=1), np.linalg.norm(vectors, axis=1), rtol=1e-5)
    assert (of_unit_length(back) * of_unit_length(vectors)).sum(axis=1).min() > 0.985


@pytest.mark.parametrize("rows", [1, 6, 64])
def test_the_products_equal_numpys(rows):
    inputs, first, second = (RANDOM.normal(size=shape).astype(np.float32) for shape in ((rows, 9), (9, 64), (67, 32)))
    queries = Perceptron(first, second)(inputs)
    np.testing.assert_allclose(queries, np.hstack([np.maximum(inputs @ first, 0), inputs[:, -3:]]) @ second, atol=1e-3)
    left, right = RANDOM.integers(0, rows, 20), RANDOM.integers(0, 67, 20)
    expected = (queries[left] * second[right]).sum(axis=1)
    np.testing.assert_allclose(paired_products(queries, left, second, right), expected, rtol=1e-3, atol=1e-2)


def test_a_vector_is_no_proof_of_a_word():
    assert word_vectors(["qwzxv"]).any()
    assert [word_list().knows(word) for word in ("qwzxv", "selfie", "Café", "")] == [False, True, True, False]
    assert word_list().frequency("the") > word_list().frequency("dog") > word_list().frequency("podalgia")


def test_another_wordnet_gets_vectors_by_key_or_from_its_glosses(wordnet, make_wordnet):
    synsets = [(100, "n", "dog", "", "anything at all"), (200, "n", "zorp", "", "a violin with five strings")]
    dog, zorp = restored(synset_vectors(WordNet(make_wordnet(synsets=synsets))))
    bundled = restored(synset_vectors(wordnet))
    assert (dog == bundled[wordnet.synset("dog.n.01").number]).all()
    assert wordnet.synset("violin.n.01").number in np.argsort(-bundled @ zorp)[:30]
