import pytest

from sensewalk import LexiconScorer, Ranker, Sentiment
from sensewalk.core.errors import NotInWordNetError


@pytest.fixture
def scores(wordnet):
    return lambda ranking, *names: [ranking.scores[wordnet.synset(name).number] for name in names]


def test_seeds_disambiguate_each_other():
    taken = [Ranker()(["bank", other]).seeds[0].name for other in ("loan", "river")]
    assert taken == ["depository_financial_institution.n.01", "bank.n.01"]


def test_one_sided_two_sided_and_excluded(scores):
    surgeon, violin = scores(Ranker()(["doctor", "disease", "medicine"]), "surgeon.n.01", "violin.n.01")
    assert surgeon > 2 * violin >= 0
    panic, serene = scores(Ranker()(["fear"], against=["calm"]), "panic.n.01", "calm.s.01")
    assert panic > 0 > serene
    plain, steered = (
        scores(Ranker()(["dog", "cat"], exclude=exclude), "poodle.n.01")[0] for exclude in ([], ["poodle"])
    )
    assert steered < plain / 2


def test_excluding_a_branch_also_drops_its_seed_senses():
    assert "bank.n.01" not in [seed.name for seed in Ranker()(["bank"], exclude=["river"]).seeds]


def test_and_asks_for_both(scores):
    both, first, second = scores(
        Ranker()(["doctor"], also=["animal"]), "veterinarian.n.01", "surgeon.n.01", "insect.n.01"
    )
    assert both > max(first, second)


def test_phrases_are_split_and_unknown_words_get_near_spellings(caplog):
    assert {seed.word for seed in Ranker()(["economic anxiety"]).seeds} == {"economic", "anxiety"}
    assert "split into economic, anxiety" in caplog.text
    with pytest.raises(NotInWordNetError, match="Did you mean medicine"):
        Ranker()(["medecine"])


def test_words_parts_of_speech_and_seed_files(rows, write):
    write("seeds.csv", "Word;Weight\nviolin;1,5\nrifle;-1\n".encode("utf-16"))
    ranked = rows("rank", "seeds.csv", "--words", "--pos", "noun", "--all")
    assert {row["pos"] for row in ranked} == {"n"}
    assert "violin" in [row["word"] for row in ranked[:20]]
    assert "rifle" in [row["word"] for row in ranked[-20:]]


def test_forms_in_a_corpus(rows, write):
    write("notes.txt", "Two surgeons came. The surgeons ate lunch.")
    first = rows("rank", "doctor", "medicine", "--corpus", "notes.txt")[0]
    assert (first["word"], first["count"], first["example"]) == ("surgeons", 2, "Two surgeons came.")


def test_a_ranking_feeds_score(cli, rows):
    for name in ("music.xlsx", "music.dic"):
        cli("rank", "violin", "cello", "--top", "40", "-o", name)
        assert rows("score", "Violins and hammers", "--lexicon", name)[0]["matched"] == ["Violins"]


def test_dic_phrases_wildcards_and_true_zeros(write):
    scorer = LexiconScorer(write("a.dic", "%\n1\tjoy\n2\tfear\n%\nhapp*\t1\nover the moon\t1\nmoon\t1\nscared\t2\n"))
    joy, fear = scorer("I'm HAPPY, over the moon, well-fed")
    assert (joy.n_words, joy.matched, joy.per_100_words) == (6, ("HAPPY", "over the moon"), pytest.approx(100 / 3))
    assert (fear.hits, fear.per_100_words) == (0, 0)
    assert scorer("")[0].per_100_words is None


def test_a_lexicon_edited_in_a_spreadsheet(write):
    path = write("pets.csv", 'synset,lemmas,score\n02084071-n,"[""dog"", ""domestic_dog""]",1\n,"cat, guinea pig",\n')
    assert LexiconScorer(path)("dogs, cats and guinea pigs")[0].hits == 3


@pytest.mark.parametrize(
    "content",
    [
        "Term,Class\ngood,positive\nbad,negative\n",
        "word;value\ngood;0,5\nbad;-3\n",
        "good\tpositive\t1\ngood\tnegative\t0\nbad\tnegative\t1\n",
        "good\t1.9\t0.9\t[2, 1]\nbad\t-2.5\t0.6\t[-3, -2]\n",
    ],
)
def test_lexicons_in_common_layouts(write, content):
    counts = LexiconScorer(write("lexicon.txt", content))("good, not bad")
    assert {one.category: one.matched for one in counts} == {"positive": ("good",), "negative": ("bad",)}


def test_sentiment_handles_negation_and_degree():
    def score(text):
        return Sentiment()(text).score

    assert score("It isn't good") < 0 < score("That was not a bad plan")
    assert 1 > score("The film was very good") > score("The film was good") > score("The film was slightly good") > 0
    assert score("The acting is good but the plot is awful") < 0
    assert score("Too expensive.") < 0
    assert abs(score("Please put the book on the shelf.")) < 0.1
    assert abs(score("The table is in the room")) < 0.1
    assert [score("blorft"), score("")] == [None, None]


def test_contributions_sum_to_the_score():
    result = Sentiment()("A wonderful meal, and rude waiters.")
    assert sum(word.contribution for word in result.words) == pytest.approx(result.score)
    assert {word.word: word.contribution > 0 for word in result.words}.items() >= {
        "wonderful": True,
        "rude": False,
    }.items()
