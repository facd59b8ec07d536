import pytest

from sensewalk import Ranker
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


def words(seeds, top=200, **options):
    return [one.word for one in Ranker()(seeds.split(), **options).words(top)]


def test_words_are_those_that_people_write_and_come_once():
    ranking = Ranker()(["pain", "suffering", "grief", "misery", "anguish"])
    common, every = ([one.word for one in ranking.words(300, rare=rare)] for rare in (False, True))
    assert len(set(common)) == 300
    assert {"agony", "sorrow"} < set(common[:15])
    assert "miserableness" in set(every) - set(common)
    sorrow = next(one for one in ranking.words() if one.word == "sorrow")
    assert (sorrow.parts_of_speech, sorrow.senses[0]) == (("n", "v"), "sorrow.n.01")


def test_antonyms_stay_out_unless_the_seeds_have_both_sides():
    assert {"unhappy", "sad", "unhappiness"}.isdisjoint(words("happy"))
    assert "sister" in words("mother father brother", 50)


def test_each_pole_has_its_own_words_at_its_end():
    ranked = words("cheap inexpensive", None, against=["expensive"])
    assert {"cheap", "inexpensive", "affordable"} < set(ranked[:6])
    assert {"expensive", "costly", "pricey"} < set(ranked[-6:])


def test_excluding_only_takes_away():
    plain, steered = (
        words("pain suffering grief misery anguish"),
        words("pain suffering grief misery anguish", 100, exclude=["pity"]),
    )
    assert "pity" in set(plain) - set(steered)
    assert steered == [word for word in plain if word in steered]


def test_words_that_wordnet_lacks():
    assert {"selfie", "photo"} < set(words("selfie", 20))
    texts = [
        "We drank zorbel with our beer, wine and whisky.",
        "A glass of zorbel or vodka?",
        "The blorft engine has pistons.",
    ]
    ranked = [one.word for one in Ranker(corpus=texts)(["brandy", "rum"]).in_corpus()]
    assert ranked.index("zorbel") < ranked.index("blorft")
    assert Ranker(corpus=texts)(["zorbel"]).in_corpus()[0].word == "zorbel"
    with pytest.raises(NotInWordNetError):
        Ranker()(["zorbel"])


def test_one_file_builds_many_categories(cli, rows, write):
    (
        write("seeds.csv", "word,category\nviolin,music\ncello,music\nrifle,arms\n"),
        write("notes.txt", "Two guitars and a pistol."),
    )
    assert [row["category"] for row in rows("rank", "-i", "seeds.csv", "--words", "--top", 2)] == ["music"] * 2 + [
        "arms"
    ] * 2
    for more in (["--top", 30], ["--top", 1, "--corpus", "notes.txt"]):
        cli("rank", "-i", "seeds.csv", "-o", "both.dic", *more)
        found = rows("score", "guitars, pistol", "--lexicon", "both.dic")
        assert {row["category"]: row["matched"] for row in found} == {"music": ["guitars"], "arms": ["pistol"]}
    assert "one scale" in cli("rank", "-i", "seeds.csv", "-o", "both.vader").err


def test_exports_hold_real_forms_and_no_names(cli):
    lines = cli("rank", "cut corners", "physics", "physicist", "--format", "dic").out.splitlines()
    forms = {line.split("\t")[0] for line in lines}
    assert {"cutting corners", "physicists"} < forms
    assert {"cutted corners", "einstein"}.isdisjoint(forms)
    assert "galileo" in words("einstein newton", 30)


def test_vader_still_negates_with_our_lexicon(cli, tmp_path):
    vader = pytest.importorskip("vaderSentiment.vaderSentiment")
    cli("polarity", "-o", "ours.vader")
    assert (
        vader.SentimentIntensityAnalyzer(str(tmp_path / "ours.vader")).polarity_scores("nowhere good")["compound"] < 0
    )


def test_evaluating_word_lists(rows, write):
    write("gold.csv", "word,category\nviolin,music\nguitar,music\ncello,music\ngravel,music\n")
    write("gold-seeds.csv", "word,category\nviolin,music\n")
    assert {row["metric"]: row["value"] for row in rows("evaluate", "rank", "--gold", "gold.csv")}[
        "precision_at_50"
    ] == 2 / 50


@pytest.mark.parametrize(("seed", "part"), [("animal", "dog"), ("fruit", "apple"), ("vehicle", "car")])
def test_excluding_a_kind_of_the_seed_keeps_the_seed(seed, part):
    assert Ranker()([seed], exclude=[part]).seeds[0].name == f"{seed}.n.01"


@pytest.mark.parametrize("number", [-1, 10**7])
def test_a_number_out_of_range_is_refused(number):
    ranking = Ranker()(["dog"])
    for describe in (ranking.describe, ranking.describe_words):
        with pytest.raises(NotInWordNetError, match="run from 0"):
            list(describe([number]))
