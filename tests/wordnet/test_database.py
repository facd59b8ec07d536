import gzip
import shutil

import pytest

from sensewalk import WordNet
from sensewalk.core.errors import FormatError, NotInWordNetError
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import BUNDLED
from sensewalk.wordnet.mapping import VersionMap
from sensewalk.wordnet.princeton import read_princeton

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="toy" label="Toy Wordnet" language="en" email="" license="" version="1">
<LexicalEntry id="e1"><Lemma writtenForm="field mouse" partOfSpeech="n"/><Form writtenForm="field mice"/>
<Sense id="toy-field_mouse__1.05.00.." synset="toy-00000020-n"><Count>3</Count></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="animal" partOfSpeech="n"/>
<Sense id="s2" synset="toy-00000010-n" dc:identifier="animal%1:03:00::"/></LexicalEntry>
<Synset id="toy-00000010-n" ili="" partOfSpeech="n"><Definition>a living thing</Definition></Synset>
<Synset id="toy-00000020-n" ili="" partOfSpeech="n"><Definition>a small animal</Definition>
<SynsetRelation relType="hypernym" target="toy-00000010-n"/><Example>it squeaks</Example></Synset>
</Lexicon></LexicalResource>"""


def test_the_bundled_wordnet_has_princetons_counts(wordnet):
    assert (len(wordnet), len(wordnet.lexicon.lemmas), len(wordnet.lexicon.sense_keys)) == (117_659, 147_306, 206_941)
    dog = wordnet.synset("dog.n.01")
    assert (dog.id, dog.sense_keys[0], dog.sense_counts[0]) == ("02084071-n", "dog%1:05:00::", 42)
    assert [one.name for one in wordnet.related("dog#n#1", "hypernym")] == ["canine.n.02", "domestic_animal.n.01"]


def test_every_id_of_every_synset_round_trips(wordnet):
    for number in range(len(wordnet)):
        synset = wordnet.synset(number)
        forms = (synset.id, synset.name, *synset.sense_keys, *synset.sense_ids)
        assert {ids.resolve(wordnet, form) for form in forms} == {number}


def test_sense_keys_made_without_index_sense_are_princetons(wordnet, tmp_path):
    for name in ("data.adj", "index.adj"):
        shutil.copy(BUNDLED / name, tmp_path)
    source = read_princeton(tmp_path)
    made = {source.sense_key(word.lower(), record) for record in source.records.values() for word in record.words}
    assert made == {key for key in wordnet.lexicon.sense_keys.all if "%3" in key or "%5" in key}


@pytest.mark.parametrize(
    "form",
    [
        "02359789-a",
        "02359789-s",
        "a02359789",
        "amazing.s.01",
        "amazing.a.01",
        "amazing#s#1",
        "amazing%3:00:00:surprising:00",
    ],
)
def test_satellites_are_found_with_s_or_a(wordnet, form):
    assert wordnet.synset(form).id == "02359789-a"


def test_an_offset_of_another_version_names_the_likely_cause(wordnet):
    with pytest.raises(NotInWordNetError, match="one WordNet version"):
        wordnet.synset("02086723-n")


@pytest.mark.parametrize(
    ("typed", "name"),
    [("geese", "goose.n.01"), ("Guinea Pigs", "guinea_pig.n.02"), ("gave up", "forfeit.v.01"), ("CAFÉ", "cafe.n.01")],
)
def test_words_are_found_as_typed(wordnet, typed, name):
    assert name in [synset.name for synset in wordnet.synsets(typed)]


@pytest.mark.parametrize("kind", ["zip", "gztar", "xztar"])
def test_archives_equal_the_folder(make_wordnet, tmp_path, kind):
    folder = make_wordnet()
    packed = WordNet(shutil.make_archive(tmp_path / "packed", kind, tmp_path, folder.name))
    assert packed.title == "WordNet 0.1"
    assert packed.synset("great%5:05:00:good:00") == WordNet(folder).synset("00000300-s")


def test_a_copy_without_nouns_opens(make_wordnet):
    folder = make_wordnet()
    (folder / "data.noun").unlink()
    assert WordNet(folder).pos_letters == "va"


def test_a_damaged_line_is_named(make_wordnet):
    folder = make_wordnet()
    (folder / "data.verb").write_text("00000100 05 v 02 bark\n")
    with pytest.raises(FormatError, match=r"data\.verb, line 1"):
        WordNet(folder)


def check_toy(toy):
    mouse = toy.synsets("field mice")[0]
    assert (mouse.id, mouse.sense_keys, mouse.sense_counts) == ("00000020-n", ("field_mouse%1:05:00::",), (3,))
    assert mouse.gloss == 'a small animal; "it squeaks"'
    assert toy.related(mouse.id, "hypernym") == [toy.synset("animal%1:03:00::")]


def test_wn_lmf(write):
    check_toy(WordNet(write("toy.xml.gz", gzip.compress(LMF.encode()))))


def test_a_lexicon_installed_with_wn(write, tmp_path, monkeypatch):
    wn = pytest.importorskip("wn")
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    wn.add(write("toy.xml", LMF), progress_handler=None)
    check_toy(WordNet("toy:1"))
    with pytest.raises(FormatError, match="toy:1"):
        WordNet("other")


def test_ids_map_through_sense_keys_or_cili(make_wordnet, write):
    old, new = WordNet(make_wordnet()), WordNet(make_wordnet("new", shift=7))
    by_keys = VersionMap(new, old)
    assert [by_keys("00000200-n"), by_keys("00000999-n")] == [new.synset("dog.n.01").number, None]
    assert (by_keys.mapped, by_keys.lost) == (1, 1)
    by_cili = VersionMap(new, cili=(write("old.tab", "i1\t00000200-n\n"), write("new.tab", "i1\t00000207-n\n")))
    assert by_cili("n00000200") == new.synset("dog.n.01").number
