from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import somersd

from sensewalk.evaluation.entailment import search_metrics
from sensewalk.evaluation.measures import kendall_tau_p, tau_p_interval
from sensewalk.formats.corpora.rte import read_search_task

GOLD = "# begin Group1\n{0}# begin Group2\n{0}".format(
    "1\t0\t0.5\t0\ta00000300\n0\t1\t0\t1\ta00000200\n0\t0\t0\t0\tn00000400\n"
)


def metrics(results):
    return {row["metric"]: row["value"] for row in results}


@pytest.fixture
def search_task(write, tmp_path):
    """Two topics. In each, hypothesis 1 is entailed by sentence 1, and hypothesis 2 is novel."""
    for task in ("Main", "Novelty"):
        gold = ""
        for topic, thing in (("A", "dog"), ("B", "doctor")):
            sentences = f'<S s_id="1">The {thing} slept in Paris.</S><S s_id="2">Snow fell.</S>'
            write(f"rte6/Topic_{topic}/Corpus/d.xml", f'<DOC doc_id="d"><HEADLINE/><TEXT>{sentences}</TEXT></DOC>')
            stem = f"rte6/Topic_{topic}/{task}_Task/{task}"
            claims = f'<H h_id="1"><text>The {thing} slept.</text></H><H h_id="2"><text>Bob won a prize.</text></H>'
            write(f"{stem}_hypotheses.xml", f"<HYPOTHESES>{claims}</HYPOTHESES>")
            both = '<CANDIDATE doc_id="d" s_id="1"/><CANDIDATE doc_id="d" s_id="2"/>'
            write(f"{stem}_evaluation_pairs.xml", f'<topic><H h_id="1">{both}</H><H h_id="2">{both}</H></topic>')
            gold += f'<TOPIC t_id="{topic}"><H h_id="1"><text doc_id="d" s_id="1" evaluation="YES"/></H></TOPIC>'
        write(f"rte6/RTE6_{task}_DEVSET_GS.xml", f"<entailment_corpus>{gold}</entailment_corpus>")
    return tmp_path / "rte6"


def test_tau_p_is_a_rescaled_somers_d():
    gold, predicted = np.random.default_rng(0).integers(0, 5, (2, 200))
    tau = kendall_tau_p(gold, predicted + gold // 2)
    assert tau == pytest.approx((1 - somersd(gold, predicted + gold // 2).statistic) / 2)
    low, high = tau_p_interval(gold, predicted + gold // 2)
    assert tau - 0.1 < low < tau < high < tau + 0.1
    assert [kendall_tau_p(gold, other) for other in (gold, 0 * gold, -gold)] == [0, 0.5, 1]


def test_polarity_of_a_lexicon_file(rows, write, make_wordnet):
    write("gold", GOLD)
    write("swn", "a\t00000300\t0.5\t0\tgreat#1\tg\n\t\t\t\t#\t\n")
    found = metrics(rows("evaluate", "polarity", "--gold", "gold", "--lexicon", "swn", "--wordnet", make_wordnet()))
    assert (found["group2_positivity_tau_p"], found["group2_negativity_tau_p"]) == (0, 0.5)


def test_the_original_micro_wnop_needs_wordnet_2(cli, write, make_wordnet):
    write("gold", "# begin Common\n1\t0\tgood#a#1\n0\t1\tbad#a#1\n")
    assert "WordNet 2.0" in cli("evaluate", "polarity", "--gold", "gold").err
    assert cli("evaluate", "polarity", "--gold", "gold", "--wordnet", make_wordnet(title="WordNet 2.0")).status == 0


def test_the_polarity_experiment(rows, write, make_wordnet, tmp_path):
    write("gold", GOLD)
    write("swn", "a\t00000100\t1\t0\tgood#1\tg\na\t00000200\t0\t1\tbad#1\tg\n")
    table = rows(
        "experiment", "polarity", "--gold", "gold", "--e5", "swn", "--wordnet", make_wordnet(), "--plot", "a.png"
    )
    found = {(row["seeds"], row["flow"], row["side"]): row for row in table}
    assert len(found) == 24
    # "great" mentions "good", so only inverse flow reaches it.
    assert [found["e2", flow, "positivity"]["after"] for flow in ("direct", "inverse")] == [
        0.5,
        pytest.approx(0, abs=0.25),
    ]
    assert found["e4", "direct", "negativity"]["published_after"] == 0.284
    assert "committee" in found["e4", "direct", "negativity"]["substitutes"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_micro_macro_and_novelty_scores(search_task):
    chances = np.array([1, 0, 0, 0, 1, 1, 1, 0])  # Topic A is perfect; B has two false alarms.
    found = search_metrics(read_search_task(search_task, "novelty"), chances, 0.5, "novelty")
    assert [found[name] for name in ("micro_f1", "macro_f1", "novelty_f1")] == pytest.approx([2 / 3, 3 / 4, 2 / 3])


def test_submissions_list_every_hypothesis(cli, search_task):
    assert cli("entail", "-i", search_task, "--submission", "run.xml").status == 0
    assert [len(one) for one in ElementTree.parse("run.xml").iter("H")] == [1, 0, 1, 0]


def test_the_sinai_experiment(rows, search_task):
    found = {(row["task"], row["system"]): row for row in rows("experiment", "sinai", search_task, search_task)}
    assert len(found) == 12
    assert [found["main", system]["micro_f1"] for system in ("all yes", "stack", "default")] == [0.4, 1, 1]
    assert found["main", "stack"]["terms"] == 147_306


def test_the_other_evaluations(rows, write):
    write("pairs", "gem\tjewel\t9\ncar\ttruck\t6\nnoon\tstring\t0\n")
    assert metrics(rows("evaluate", "similarity", "--gold", "pairs"))["spearman"] == 1
    write("a.pos", "A wonderful film.\nAwful.\n")
    write("a.neg", "A dreadful film.\nLovely.\n")
    assert [
        metrics(rows("evaluate", "sentiment", "--gold", "a.pos", "--half", half))["auc"] for half in ("odd", "even")
    ] == [1, 0]
    write("domains.tsv", "violin.n.01\tmusic\ndog.n.01\tmusic animals\ncello.n.01\tother\n")
    assert (
        0.5
        < metrics(rows("evaluate", "rank", "violin", "--domain", "music", "--gold", "domains.tsv"))[
            "mean_average_precision"
        ]
        < 1
    )
    write("rte.xml", '<c><pair id="1" value="FALSE"><t>A dog barked.</t><h>A dog barked.</h></pair></c>')
    assert metrics(rows("evaluate", "entail", "--gold", "rte.xml"))["accuracy"] == 0
