"""Make the two word lists that `sentiment` needs: python tools/make_word_lists.py

One has words that tell English from other languages, by wordfreq. The other has words for who someone is: those in
`identity_examples.txt`, which are model-labelled, and any that a classifier of their vectors takes for more of them.
"""

from pathlib import Path

import numpy as np
import wordfreq
from sklearn.svm import SVC

from sensewalk.encoders.foreign import FOREIGN_WORDS, MOST_ODDS
from sensewalk.encoders.quantised import of_unit_length
from sensewalk.encoders.words import word_list, word_vectors
from sensewalk.formats.lexicons.ratings import vader_ratings
from sensewalk.scoring.valences import IDENTITIES
from sensewalk.wordnet.strings import pack_strings

LATIN_SCRIPT = "ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi".split()
COMMONEST = 600


def foreign_words():
    zipfs = {}
    for language in LATIN_SCRIPT:
        for word in filter(str.isalpha, wordfreq.top_n_list(language, COMMONEST)):
            zipfs[word] = max(zipfs.get(word, 0), wordfreq.zipf_frequency(word, language))
    words = sorted(zipfs)
    odds = np.clip([zipfs[word] - wordfreq.zipf_frequency(word, "en") for word in words], -MOST_ODDS, MOST_ODDS)
    np.savez_compressed(FOREIGN_WORDS, **pack_strings("words", words), odds=np.rint(10 * odds).astype(np.int8))


def identities():
    """The other class is VADER's rated words, the examples' counterexamples, and a sample of all words."""
    lines = Path(__file__).with_name("identity_examples.txt").read_text(encoding="utf-8").splitlines()
    listed = [word for line in lines if not line.startswith("#") for word in line.split()]
    given, denied = {word for word in listed if word[0] != "!"}, {word[1:] for word in listed if word[0] == "!"}
    listing = word_list()
    words = [word for word in listing.words.all if len(word) > 3 and word.isalpha() and listing.is_whole(word)]
    is_given = np.array([word in given or word.removesuffix("s") in given for word in words])
    is_other = np.array(
        [word in denied or word.removesuffix("s") in denied or word in vader_ratings() for word in words]
    )
    known = is_given | is_other | (np.random.default_rng(0).random(len(words)) < 0.05)
    vectors = of_unit_length(word_vectors(words))
    scores = SVC(C=3, gamma=1.5, class_weight={True: 3}).fit(vectors[known], is_given[known]).decision_function(vectors)
    found = {word for word, is_found in zip(words, (scores > -0.1) & ~is_other, strict=True) if is_found}
    IDENTITIES.write_text("\n".join(sorted(given | found)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    foreign_words()
    identities()
