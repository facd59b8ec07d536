"""WN-LMF, against what the `wn` package reads from the same files."""

import pytest
import wn

from sensewalk import Disambiguator, FormatError, InputError, Network, Polarity
from sensewalk.wordnet import Relation

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""


def lexicon(name, body, language="en", tag="Lexicon"):
    about = f'id="{name}" label="{name}" language="{language}" email="a@example.org" license="CC0" version="1"'
    return f"<{tag} {about}>\n{body}</{tag}>\n"


def entry(name, word, pos, *senses, index=None, forms=()):
    listed = "".join(f'<Form writtenForm="{form}"/>' for form in forms)
    for synset, _, rank in (sense.partition("@") for sense in senses):
        listed += f'<Sense id="{name}-{synset}" synset="{synset}"' + (f' n="{rank}"/>' if rank else "/>")
    opening = f'<LexicalEntry id="{name}"' + (f' index="{index}">' if index else ">")
    return f'{opening}<Lemma writtenForm="{word}" partOfSpeech="{pos}"/>{listed}</LexicalEntry>\n'


def synset(name, gloss, pos="n", ili="", **relations):
    links = "".join(f'<SynsetRelation relType="{kind}" target="{end}"/>' for kind, end in relations.items())
    part = f' partOfSpeech="{pos}"' if pos else ""
    return f'<Synset id="{name}" ili="{ili}"{part}><Definition>{gloss}</Definition>{links}</Synset>\n'


BASE = lexicon(
    "base",
    entry("e1", "china", "n", "porcelain@2", index="china")
    + entry("e2", "China", "n", "country@1", index="china")
    + entry("e3", "mouse", "n", "rodent", forms=["mice"])
    + entry("e4", "mouse", "n", "device", forms=["mousen"])
    + entry("e5", "animal", "n", "animal")
    + entry("e6", "hot", "a", "hot")
    + entry("e7", "cold", "a", "cold")
    + entry("e8", "café", "n", "cafe")
    + synset("porcelain", "fine ware")
    + synset("country", "a country")
    + synset("rodent", "a small rodent", ili="i1", hypernym="gap")
    + synset("gap", "a gnawer", ili="i2", hypernym="animal")
    + synset("animal", "a living thing", pos=None, ili="i3")
    + synset("device", "a pointing device")
    + synset("hot", "of high heat", "a", anto_gradable="cold")
    + synset("cold", "of low heat", "a")
    + synset("cafe", "a small restaurant"),
)
REQUIRING = lexicon(
    "other",
    '<Requires ref="base" version="1"/>'
    + entry("f1", "souris", "n", "souris")
    + entry("f2", "bête", "n", "bete")
    + synset("souris", "un rongeur", ili="i1")
    + synset("bete", "un être vivant", ili="i3"),
    "fr",
)
EXTENSION = lexicon(
    "more",
    '<Extends ref="base" version="1"/>'
    + entry("x1", "hamster", "n", "hamster")
    + entry("x2", "beast", "n", "animal")
    + '<ExternalSynset id="animal"/>'
    + synset("hamster", "a pet rodent", hypernym="animal"),
    tag="LexiconExtension",
)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Writes lexicons as one file, and installs them in a `wn` of its own."""
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)

    def save(*lexicons, install=True):
        path = tmp_path / f"{len(list(tmp_path.glob('*.xml')))}.xml"
        path.write_text(HEAD + "".join(lexicons) + "</LexicalResource>\n", encoding="utf-8")
        if install:
            wn.add(path, progress_handler=None)
        return path

    return save


def glosses(source, word):
    wordnet = Network(source).wordnet
    lexicon = wordnet.lexicon
    starts = [lexicon.entry_starts[entry : entry + 2] for entry in lexicon.phrase_entries(word)]
    return [wordnet.glosses[at] for first, end in starts for at in lexicon.sense_synsets[first:end]]


def reached(source, gloss, relation):
    wordnet, found = Network(source).wordnet, []
    at = wordnet.glosses.all.index(gloss)
    while ends := [end for kind, end in wordnet.pointers(at) if kind == relation and wordnet.glosses[end] not in found]:
        found.append(wordnet.glosses[at := ends[0]])
    return found


@pytest.mark.parametrize("installed", [False, True])
def test_senses_forms_and_gaps_are_as_wn_reads_them(saved, installed):
    path = saved(BASE)
    source, peer = "base:1" if installed else path, wn.Wordnet("base:1")
    for word in ("china", "mouse", "animal", "café"):
        assert glosses(source, word) == [one.definition() for one in peer.synsets(word)]
    assert glosses(source, "china") == ["a country", "fine ware"]
    assert "a small rodent" in glosses(source, "mice")
    assert "a pointing device" in glosses(source, "mousen")
    [above] = peer.synset("rodent").hypernym_paths()
    assert reached(source, "a small rodent", Relation.HYPERNYM) == [one.definition() for one in above]
    assert reached(source, "of high heat", Relation.ANTONYM)[0] == "of low heat"


def test_an_accented_lemma_is_reached_from_text(saved):
    found = Disambiguator(method="first", wordnet=saved(BASE))("A Café.")
    assert [(one.lemma, one.status) for one in found] == [("café", "ok")]


@pytest.mark.parametrize("together", [False, True])
def test_a_lexicon_takes_relations_from_the_one_it_requires(saved, together):
    path = saved(BASE, REQUIRING) if together else [saved(BASE), saved(REQUIRING)][1]
    [above] = wn.Wordnet("other:1").synset("souris").hypernym_paths()
    found = reached(path, "un rongeur", Relation.HYPERNYM)
    assert (len(found), found[-1]) == (len(above), above[-1].definition())
    assert glosses(path, "mouse") == []


def test_an_extension_adds_to_its_base(saved):
    saved(BASE)
    path, peer = saved(EXTENSION), wn.Wordnet("base:1 more:1")
    for word in ("hamster", "beast", "mouse"):
        assert glosses(path, word) == [one.definition() for one in peer.synsets(word)] != []
    assert reached(path, "a pet rodent", Relation.HYPERNYM) == ["a living thing"]


@pytest.mark.parametrize("needy", [REQUIRING, EXTENSION], ids=["requires", "extends"])
def test_a_missing_base_is_named(saved, needy):
    with pytest.raises(FormatError, match="python -m wn download base:1"):
        Network(saved(needy.replace("CC0", "MIT"), install=False))


def test_several_lexicons_of_a_file_stay_apart(saved):
    path = saved(BASE, lexicon("second", entry("s1", "mouse", "n", "shy") + synset("shy", "a timid person")))
    with pytest.raises(FormatError, match="base:1, second:1"):
        Network(path)
    assert glosses(f"{path}#second", "mouse") == ["a timid person"]


def test_a_language_comes_from_a_file_or_from_wn_by_interlingual_ids(saved):
    with pytest.raises(InputError, match="python -m wn download omw-it:"):
        Polarity(language="ita")
    path = saved(lexicon("it", entry("c", "cane", "n", "s") + synset("s", "", ili="i46360"), "it"))
    for language in (path, "it:1", "ita"):
        assert [one.name for one in Disambiguator(language=language)("i cani")] == ["dog.n.01"]
