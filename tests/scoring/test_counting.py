import re
from fnmatch import fnmatchcase

import pytest

from sensewalk import Concordance, FormatError, InputError, LexiconScorer

LIWC = """%
1\taffect
\t2\tposemo
3\tfiller
4\tpronoun
5\ttentat
%
i\t4
happy\t2
kind\t<of>5/2
like\t(4)2/3
(did not) care*\t5
sort\t1
sort (of)\t5
don't\t5
do\t3
"""
MASTER = """Word,Seq_num,Word Count,Word Proportion,Doc Count,Negative,Positive,Modal,Syllables,Source
LOSS,1,90,0.1,9,2009,0,0,1,12of12inf
TABLE,2,50,0.2,3,0,0,0,2,12of12inf
GREAT,3,20,0.1,2,0,-2020,1,1,12of12inf
GAIN,4,70,0.1,5,0,2009,0,1,12of12inf
"""


def matches(lexicon, text, **options):
    return {one.category: list(one.matched) for one in LexiconScorer(lexicon, **options)(text) if one.hits}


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


@pytest.mark.parametrize(
    ("name", "content", "text", "expected"),
    [
        ("a.dic", LIWC, "A kind, happy soul", {"affect": ["kind", "happy"], "posemo": ["kind", "happy"]}),
        ("a.dic", LIWC, "kind of, sort of", {"tentat": ["kind", "sort"]}),
        (
            "a.dic",
            LIWC,
            "I like it, like",
            {"affect": ["like"], "posemo": ["like"], "filler": ["like"], "pronoun": ["I"]},
        ),
        ("a.dic", LIWC, "We care, he did not care. Don’t.", {"tentat": ["care", "Don’t"]}),
        (
            "a.cat",
            "A\n\tB\n\t\tCIVIL_WAR (1)\n\tPEOPL* (1)\n",
            "civil wars, civil war, people",
            {"A.B": ["civil war"], "A": ["people"]},
        ),
        (
            "a.yml",
            "a:\n  b: [no, '*ing', 'wom?n']\nc:\n  - tax*\n",
            "No women sing taxis",
            {"a.b": ["No", "women", "sing"], "c": ["taxis"]},
        ),
        (
            "a.dicx",
            "DicTerm,joy,fear\nsmile,X,\nshiver*,,2\n",
            "smiles, a smile, shivers",
            {"joy": ["smile"], "fear": ["shivers"]},
        ),
        ("a.csv", MASTER, "A great loss, losses, a gain, a table", {"Negative": ["loss"], "Positive": ["gain"]}),
        (
            "a.txt",
            "type=weaksubj len=1 word1=abandon pos1=verb stemmed1=y priorpolarity=negative\n",
            "abandons",
            {"negative": ["abandons"]},
        ),
        (
            "afinn.txt",
            "good\t3\nnot good\t–2\nkind\t2\nsome kind\t0\n",
            "not good, some kind, goods",
            {"negative": ["not good"]},
        ),
        (
            "a.txt",
            "[:\t1.3\t0.5\t[1, 2]\n):\t-2\t0.5\t[-2]\n:*\t2\t1\t[2]\n",
            "[: in (2010): so :* ):",
            {"positive": ["[:", ":*"], "negative": ["):"]},
        ),
        (
            "own.txt",
            "# mine\n#metoo\nto-do\nano\ncafe\n",
            "#MeToo metoo, to do, to-do, año, cafés",
            {"own": ["#MeToo", "to-do", "cafés"]},
        ),
    ],
)
def test_published_formats(write, name, content, text, expected):
    assert matches(write(name, content), text) == expected


def test_what_cannot_be_honoured_is_named_and_counted(write, caplog):
    assert matches(write("a.cat", "A\n\t@NEAR [TAX NEAR CUT /S5] (1)\n\tCUT (1)\n"), "tax cut") == {"A": ["cut"]}
    assert "left out 1 proximity rules" in caplog.text
    assert "@NEAR" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yml", "a: [*ing]"),
        ("a.yml", "a: &x [*x]"),
        ("a.dic", "%\n1\ta\n%\nb\t<c>1/9\n"),
        ("a.cat", "A\n"),
        ("a.txt", "good\t2\nbad\tn/a\n"),
        ("a.csv", "word,size,age\ndog,2,1\ncat,#REF!,3\n"),
    ],
)
def test_a_damaged_dictionary_is_refused(write, name, content):
    with pytest.raises(FormatError):
        LexiconScorer(write(name, content))


def test_it_agrees_with_a_plain_count(wordnet):
    patterns = {"a": ["ab*", "the", "con*", "cons*"], "b": ["water", "pl*", "a"]}
    texts = [" ".join(re.findall("[a-z]+", gloss.lower())) for gloss in wordnet.glosses.all[::200]]
    for text, counts in zip(texts, LexiconScorer(patterns, inflect=False).pipe(texts), strict=True):
        expected = [
            sum(any(fnmatchcase(word, one) for one in own) for word in text.split()) for own in patterns.values()
        ]
        assert [count.hits for count in counts] == expected


def test_overlapping_phrases_are_taken_from_the_left():
    lexicon = {"a": ["red wine", "wine glass", "glass", "glass house roof", "roof"]}
    assert matches(lexicon, "red wine glass house roof") == {"a": ["red wine", "glass house roof"]}


def test_an_option_overrules_the_format(write):
    assert matches(write("a.dic", "%\n1\tpet\n%\ndog\t1\n"), "dogs", inflect=True) == {"pet": ["dogs"]}
    assert matches({"pet": ["dog"]}, "dogs", inflect=False) == {}


def test_several_lexicons_with_weights(rows, write):
    (
        write("pets.txt", "dog\ncat\n"),
        write("a.csv", "word,weight\ngood,2\nbad,-1.5\n"),
        write("b.txt", "good\tpositive\n"),
    )
    found = rows(
        "score", "A bad, bad dog; a good cat", *(f"--lexicon={name}" for name in ("pets.txt", "a.csv", "b.txt"))
    )
    assert {row["category"]: row["weight"] for row in found} == {
        "pets": 2,
        "a.positive": 2,
        "negative": -3,
        "b.positive": 1,
    }


def test_norms_give_a_mean_for_each_scale(rows, write):
    write("norms.csv", "word,valence,arousal\ndog,7,5\nwar,2,6\n")
    (row,) = rows("score", "Dogs of war", "--lexicon", "norms.csv", "--wide")
    assert (row["valence"], row["arousal"]) == (4.5, 5.5)


def test_senses_skip_the_rivers_bank(write):
    path = write("a.csv", "word,senses\nbank,depository_financial_institution.n.01\n")
    texts = "She paid the cheque into her bank.", "We fished from the bank of the river."
    assert [counts[0].hits for counts in LexiconScorer(path, senses=True).pipe(texts)] == [1, 0]
    with pytest.raises(InputError, match="lists no senses"):
        LexiconScorer({"money": ["bank"]}, senses=True)


@pytest.fixture
def study(write):
    write("d.csv", "word,category\ndog,pets\ncat,pets\nrain,status\n")
    write("t.csv", "text,party\nDogs and a dog,a\nrain,b\nno cat,a\n,b\n")
    return "-i", "t.csv", "--lexicon", "d.csv"


def test_wide_totals_and_terms(rows, cli, study):
    assert [(row["pets"], row["category_status"]) for row in rows("score", *study, "--wide")] == [
        (2, 0),
        (0, 1),
        (1, 0),
        (0, 0),
    ]
    first, *_ = totals = rows("score", *study, "--by", "party")
    assert [(row["party"], row["hits"], row["n_words"]) for row in totals] == [
        ("a", 3, 6),
        ("a", 0, 6),
        ("b", 0, 1),
        ("b", 1, 1),
    ]
    assert first["low"] < first["per_100_words"] == 50 < first["high"]
    assert [row["pets"] for row in rows("score", *study, "--by", "party", "--wide")] == [3, 0]
    assert [(row["term"], row["hits"]) for row in rows("score", *study, "--terms")] == [
        ("cat", 1),
        ("dog", 1),
        ("dogs", 1),
        ("rain", 1),
    ]
    assert "no column 'age'" in cli("score", *study, "--by", "age").err


def test_intervals_hold_the_true_rate_though_words_come_in_bursts():
    random, scorer = pytest.importorskip("numpy").random.default_rng(0), LexiconScorer({"a": ["dog"]})
    hits = (random.random(200 * 60) < 0.25) * 8
    texts = ("dog " * count + "the " * (20 - count) for count in hits)
    totals = scorer.totals(texts, (str(at // 60) for at in range(len(hits))))
    assert 0.91 < sum(one.low < 10 < one.high for one in totals) / 200 < 0.995


def test_a_concordance_and_its_sample(rows, study):
    lines = rows("concordance", *study)
    assert [(row["id"], row["left"], row["match"], row["right"], row["negated"]) for row in lines] == [
        ("1", "", "Dogs", "and a dog", False), ("1", "Dogs and a", "dog", "", False),
        ("2", "", "rain", "", False), ("3", "no", "cat", "", True),
    ]  # fmt: skip
    drawn = [rows("concordance", *study, "--sample", 2, "--seed", seed) for seed in (1, 1, 2, 3, 4)]
    assert all(len(own) == 2 and all(row in lines for row in own) for own in drawn)
    assert drawn[0] == drawn[1]
    assert any(own != drawn[0] for own in drawn)


def test_context_is_cut_between_words():
    (line,) = Concordance({"a": ["dog"]}, width=8)("an enormous big dog ran\nhomewards")
    assert (line.left, line.right, line.start) == ("big", "ran", 16)
