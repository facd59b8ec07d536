import numpy as np
import pytest
import scipy.sparse as sp

from sensewalk import Disambiguator, Graph
from sensewalk.senses.ukb_methods import Questions, UkbMethods
from sensewalk.walk.rows import SparseRows

MONEY, RIVER = "depository_financial_institution.n.01", "bank.n.01"
CORPUS = """<corpus><text id="d"><sentence id="s"><wf lemma="we" pos="PRON">We</wf>
<instance id="t0" lemma="deposit" pos="VERB">deposited</instance>
<instance id="t1" lemma="money" pos="NOUN">money</instance>
<wf lemma="at" pos="ADP">at</wf><instance id="t2" lemma="bank" pos="NOUN">banks</instance></sentence></text></corpus>"""


def sense_of(word, text, method="default"):
    return next(one for one in Disambiguator(method)(text) if one.word == word)


@pytest.mark.parametrize("method", ["default", "w2w"])
def test_textbook_senses(method):
    assert sense_of("bank", "I deposited my money at the bank", method).name == MONEY
    assert sense_of("bank", "We sat on the bank of the river", method).name == RIVER


@pytest.mark.parametrize("method", ["default", "w2w", "ppr", "static", "first"])
def test_unknown_words_and_words_without_context(method):
    (unknown,), (alone,), (empty,) = Disambiguator(method).pipe(["blorft", "bank", " "])
    assert (unknown.status, unknown.word, unknown.synset) == ("unknown", "blorft", None)
    assert (alone.status, alone.name) == ("fallback", RIVER)
    assert empty.status == "empty"


def test_pinned_senses_stay_and_guide_the_rest():
    assert Disambiguator()("bank.n.09 money loan")[0].name == "bank.n.09"
    assert sense_of("bass", "the bass and the pike.n.02").name != sense_of("bass", "the bass and the tenor.n.01").name


def test_ranked_senses():
    (_, bank) = Disambiguator(top=50)("river bank")
    assert len(bank.senses) == 10
    assert bank.senses[0].synset == bank.synset
    assert 0.9 < sum(sense.confidence for sense in bank.senses) <= 1


def test_a_text_gets_the_same_senses_in_any_batch():
    texts = ["The plant makes cars.", "Water the plant.", "She plays the bass."]
    assert list(Disambiguator().pipe(texts)) == list(map(Disambiguator(), texts))


def test_word_to_word_by_linearity_equals_a_walk_for_each_target():
    random = np.random.default_rng(0)
    graph = Graph.from_scipy(sp.random_array((40, 40), density=0.06, rng=random))  # Directed, with sinks.
    priors, weights = sp.csr_array(random.dirichlet(np.full(40, 0.1), 4)), np.array([[1.0, 2, 3, 4]])
    questions = Questions(np.zeros(40, int), np.full(40, 2), np.arange(40))
    scores = UkbMethods(graph, SparseRows.of(priors), SparseRows.of(sp.csr_array(weights)), tol=1e-10).word_to_word(
        questions
    )
    expected = graph.pagerank((weights * [1, 1, 0, 1]) @ priors, tol=1e-10).scores[0]
    np.testing.assert_allclose(scores / scores.sum(), expected, atol=1e-9)


def test_corpus_keys_and_their_evaluation(cli, rows, write):
    write("tiny.data.xml", CORPUS)
    assert cli("wsd", "-i", "tiny.data.xml", "--format", "keys").out.splitlines()[2] == "t2 bank%1:14:00::"
    write("tiny.gold.key.txt", "t1 money%1:21:99::\nt2 bank%1:17:01:: bank%1:14:00::\n")
    for raw in ([], ["--raw"]):
        assert {row["metric"]: row["value"] for row in rows("evaluate", "wsd", "--gold", "tiny.gold.key.txt", *raw)}[
            "f1"
        ] == 0.5


def test_half_an_emoji_counts_as_one_character():
    words = Disambiguator()("\ud83d The dog\ude00 barked")
    assert [(word.lemma, word.start, word.end) for word in words if word.synset] == [("dog", 6, 9), ("bark", 11, 17)]


@pytest.mark.parametrize(
    ("frame", "british", "american"),
    [
        ("{}", "colour", "color"),
        ("The {} of the sky changed at dusk.", "colour", "color"),
        ("She wrote a {} for the computer.", "programme", "program"),
        ("They {} the results of the trial.", "analysed", "analyzed"),
        ("The lawyer spoke for the {}.", "defence", "defense"),
    ],
)
def test_both_spellings_get_one_sense(frame, british, american):
    assert sense_of(british, frame.format(british)).synset == sense_of(american, frame.format(american)).synset


def test_confidence_allows_for_a_wrong_reading():
    clear, unclear = (
        sum(one.confidence for one in Disambiguator(top=50)(text)[0].senses) for text in ("The rivers flow.", "fishing")
    )
    assert unclear < 0.9 < 0.98 < clear <= 1


def test_another_wordnet_takes_the_model_by_sense_key_or_by_gloss(make_wordnet):
    senses = [("a machine that lifts heavy loads on a building site", 100), ("a wading bird with long legs", 200)]
    synsets = [(offset, "n", "zorp", "", gloss) for gloss, offset in senses]
    synsets += [(300, "n", "marsh", "", "wet land"), (400, "n", "steel", "", "a metal")]
    folder = make_wordnet(synsets=synsets)
    index = (folder / "index.noun").read_text().splitlines()[2:]
    (folder / "index.noun").write_text("\n".join(["zorp n 2 0 2 0 00000100 00000200", *index]) + "\n")
    tag = Disambiguator(wordnet=folder, top=2)
    texts = "The zorp spread its wings and feathers in the marsh.", "The zorp hoisted steel girders for the builders."
    bird, machine = ({one.synset: one.confidence for one in tag(text)[0].senses}["00000200-n"] for text in texts)
    assert bird > 1.5 * machine
