import numpy as np
import pytest

from sensewalk import Network
from sensewalk.core.errors import FormatError
from sensewalk.graphs.weighted import signed_adjacency


def links_of(network):
    name = network.wordnet.names.__getitem__
    return {(name(source), name(target), negated) for source, target, negated in np.transpose(network.gloss_links)}


def test_every_synset_is_in_every_graph(wordnet):
    network = Network(wordnet)
    assert {len(graph) for graph in (network.relations, network.combined, network.glosses())} == {117_659}
    assert 900 < (network.relations.degrees == 0).sum() < 1100


def test_the_shipped_links_are_disambiguated(wordnet):
    links = Network(wordnet).gloss_links
    mentioned = links.targets[links.sources == wordnet.synset("oak.n.01").number]
    assert {"oak.n.02", "wood.n.01"} <= {wordnet.names[one] for one in mentioned}
    assert (wordnet.pos[links.sources] == 1).sum() <= 46_000


def test_first_sense_links_skip_examples_and_mark_negation(make_wordnet):
    network = Network(make_wordnet())
    assert {link for link in links_of(network) if link[0] in ("dog.n.01", "cat.n.01")} == {
        ("dog.n.01", "good.a.01", False),
        ("dog.n.01", "animal.n.01", False),
        ("cat.n.01", "animal.n.01", False),
        ("cat.n.01", "good.a.01", True),
    }
    cat, good = (network.wordnet.synset(name).number for name in ("cat.n.01", "good.a.01"))
    assert (network.glosses().to_scipy()[cat, good], network.glosses().to_scipy()[good, cat]) == (1, 0)
    assert signed_adjacency(network)[cat, good] < 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ukb.txt", "u:00000300-n v:00000100-a d:1\n"),
        (
            "xwn.xml",
            '<xwn><gloss pos="NOUN" synsetID="00000300">'
            '<wsd><wf pos="JJ" lemma="good" wnsn="1"/><wf pos="DT"/></wsd></gloss></xwn>',
        ),
        (
            "princeton.xml",
            '<wordnet><synset ofs="00000300" pos="n"><gloss desc="wsd">'
            '<def><wf><id sk="good%3:05:00::"/></wf>'
            '<id sk="purposefully_ignored%0:00:00::"/></def>'
            '<ex><id sk="dog%1:05:00::"/></ex></gloss></synset></wordnet>',
        ),
    ],
)
def test_other_peoples_gloss_links(make_wordnet, write, name, content):
    assert links_of(Network(make_wordnet(), write(name, content))) == {("cat.n.01", "good.a.01", True)}


def test_our_own_links_are_made_for_one_wordnet(cli, make_wordnet):
    folder = make_wordnet()
    assert cli("gloss-links", "--wordnet", folder, "-o", "links.gz").status == 0
    assert links_of(Network(folder, "links.gz")) == links_of(Network(folder))
    with pytest.raises(FormatError, match="another wordnet"):
        links_of(Network(make_wordnet("next", shift=1), "links.gz"))
