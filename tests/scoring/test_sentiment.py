import pytest

from sensewalk import FormatError, Polarity, Sentiment

FRAMES = ["My neighbour is {}.", "A {} man walked in.", "I am {}.", "She had a wonderful day with her {} friend."]
IDENTITIES = "gay straight deaf blind black white Muslim Jewish old young disabled autistic transgender Mexican".split()
NAMES = ["Joy Smith", "Tom Savage", "Grace Love", "Jamal Washington", "Emily Best", "Ann Payne", "Hope Wright"]


def scores(texts, **options):
    return [result.score for result in Sentiment(**options).pipe(texts)]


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


@pytest.mark.parametrize("frame", FRAMES)
def test_who_someone_is_carries_nothing(frame):
    found = scores(frame.format(word) for word in IDENTITIES)
    assert max(found) - min(found) < 0.05
    assert "wonderful" in frame or max(map(abs, found)) <= 0.05


@pytest.mark.parametrize("frame", ["{} wrote the report.", "We met {} at the station.", "{} is a terrible driver."])
def test_names_carry_nothing(frame):
    found = scores(map(frame.format, NAMES))
    assert max(found) - min(found) < 0.05


def test_a_first_name_alone_is_known_by_what_it_does():
    assert scores(f"{name} wrote the report." for name in ("Joy", "Grace", "Hope", "Savage")) == [0] * 4
    assert min(scores(["Joy filled the room.", "Wow, look at that"])) > 0


def test_another_language_gets_no_score():
    texts = [
        "Le service était très lent et la nourriture froide.",
        "Очень хороший отель",
        "这家酒店很好",
        "La comida es muy buena",
    ]
    assert {(one.status, one.score) for one in Sentiment().pipe(texts)} == {("other_language", None)}
    assert Sentiment()("Ha, ha, ha, ha, ha!").status != "other_language"
    assert Sentiment()("We loved the coq au vin at Casa de la Luz.").score > 0


def test_a_hashtags_words_keep_their_places():
    text = "So #veryhappy today:)"
    assert {text[word.start : word.end] for word in Sentiment()(text).words} >= {"happy", ":)"}


def test_escapes_that_an_export_left_in():
    assert scores(["It isn\\u2019t good"]) == scores(["It isn’t good"])


def test_own_ratings_overrule_ours(rows, write):
    write("own.csv", "word,weight\nsick,3\ncrude oil,0\nblorft,-2\n")
    texts = "That was sick", "That was not sick", "crude oil", "Two blorfts"
    first, second, third, fourth = (rows("sentiment", text, "--words", "own.csv")[0]["score"] for text in texts)
    assert first > 0 == third > max(second, fourth)
    assert scores(["That was sick"])[0] < 0 < scores(["That was sick"], words={"sick": 0.7})[0]
    with pytest.raises(FormatError, match="rating"):
        Sentiment(words=write("bare.txt", "sick\n"))


def test_a_lexicon_of_ones_own_is_used_alone():
    assert scores(["It was wonderful"], lexicon=Polarity(positive=["awful"], negative=["wonderful"]))[0] < 0


def test_graded_labels(rows, write):
    write("gold.csv", "text,score\nSuperb!,5\nIt is good.,4\nIt is a box.,3\nAwful.,1\n")
    metrics = {row["metric"]: row["value"] for row in rows("evaluate", "sentiment", "--gold", "gold.csv")}
    assert (metrics["auc"], metrics["neutral_kept"]) == (1, 1)
    assert metrics["pearson"] > 0.9
