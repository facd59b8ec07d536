import numpy as np
import pytest

from sensewalk import Network, Polarity
from sensewalk.core.errors import FormatError, InputError, NotInWordNetError


@pytest.mark.parametrize("seeds", ["vader", "paradigm"])
def test_scores_are_usable_as_they_stand(seeds):
    lexicon = Polarity(seeds=seeds)
    assert len(lexicon.positivity) == 117_659
    assert min(side.min() for side in lexicon.sides) >= 0
    assert (lexicon.positivity + lexicon.negativity).max() <= 1
    _, respected, computable = lexicon("estimable")
    assert respected.positivity > 0.7
    assert lexicon("dreadful#a#2")[0].negativity > 0.7
    assert all(max(one.positivity, one.negativity) < 0.12 for one in (computable, *lexicon("table#n")))


@pytest.mark.parametrize("flow", ["direct", "inverse", "both"])
def test_pagerank_is_the_papers_formula(make_wordnet, flow):
    network = Network(make_wordnet())
    links = np.zeros((8, 8))
    links[network.gloss_links.sources, network.gloss_links.targets] = 1
    links = {"direct": links, "inverse": links.T, "both": np.maximum(links, links.T)}[flow]
    steps = links / np.maximum(links.sum(axis=1, keepdims=True), 1)
    scores = seeds = np.eye(8)[network.wordnet.synset("bad.a.01").number]
    for _ in range(200):
        scores = 0.6 * scores @ steps + 0.4 * seeds
    ranking = Polarity("pagerank", "e2", flow=flow, alpha=0.6, wordnet=network)
    np.testing.assert_allclose(ranking.negativity, scores / scores.sum(), rtol=1e-8)


def test_the_signed_walk_flips_at_antonyms_and_negations(make_wordnet):
    lexicon = Polarity(positive=["good"], wordnet=make_wordnet(), explain=True)
    leads = {
        word: one.positivity - one.negativity
        for word in ("great", "dog", "bad", "cat", "rock")
        for one in lexicon(word)
    }
    assert min(leads["great"], leads["dog"]) > leads["rock"] == 0 > max(leads["bad"], leads["cat"])
    path = lexicon("bad")[0].paths[0]
    assert (path.names, path.links) == (("good.a.01", "bad.a.01"), ("antonym",))
    assert path.contribution < 0


@pytest.mark.parametrize("name", ["lexicon.swn", "lexicon.csv", "lexicon.xlsx"])
def test_a_written_lexicon_serves_as_seeds(cli, make_wordnet, name):
    folder = make_wordnet()
    assert cli("polarity", "--all", "--seeds", "e2", "--wordnet", folder, "-o", name).status == 0
    original, seeded = Polarity(seeds="e2", wordnet=folder), Polarity("pagerank", name, alpha=0, wordnet=folder)
    np.testing.assert_allclose(seeded.positivity, original.positivity / original.positivity.sum())


def test_a_lexicon_of_another_version_is_refused_until_mapped(cli, make_wordnet, write):
    old, new = make_wordnet(), make_wordnet("new", "WordNet 0.2", shift=100)
    path = write("old.txt", "a\t00000200\t0\t1\tbad#1\tnot good\n")
    with pytest.raises(FormatError, match="another WordNet version"):
        Polarity(seeds=path, wordnet=new)
    assert (
        "Mapped 1 synsets to WordNet 0.2, and lost 0"
        in cli("map", path, "--from", old, "--wordnet", new, "-o", "new.txt").err
    )
    assert Polarity("pagerank", "new.txt", alpha=0, wordnet=new)("bad")[0].negativity == 1


def test_bad_seeds():
    with pytest.raises(NotInWordNetError, match="Did you mean excellent"):
        Polarity(positive=["excelent"])
    with pytest.raises(InputError, match="pagerank"):
        Polarity(seeds="e1")


def test_nltk_and_vader_load_our_lexicons(cli, tmp_path):
    import nltk
    from nltk.corpus.reader import SentiWordNetCorpusReader
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    for name in ("ours.swn", "ours.vader", "ours.dic"):
        assert cli("polarity", "splendid", "loathe", "-o", name).status == 0
    splendid = Polarity()("splendid")[0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(tmp_path)])
        scores = SentiWordNetCorpusReader(str(tmp_path), ["ours.swn"])._db
    assert scores["a", int(splendid.synset[:8])] == (splendid.positivity, splendid.negativity)
    analyser = SentimentIntensityAnalyzer(str(tmp_path / "ours.vader"))
    assert analyser.polarity_scores("splendid")["compound"] > 0 > analyser.polarity_scores("loathed")["compound"]
    assert "loathes\t2" in (tmp_path / "ours.dic").read_text().splitlines()
