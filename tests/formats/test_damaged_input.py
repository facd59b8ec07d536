"""Whatever is done to a file, its reader either reads it or raises our own error, which names the file."""

import random

import pytest

from sensewalk.core.errors import FormatError
from sensewalk.formats import gloss_links, ukb, xml
from sensewalk.formats.corpora import gold
from sensewalk.formats.corpora import wsd as wsd_corpus
from sensewalk.formats.lexicons import reading as lexicons
from sensewalk.formats.lexicons import sentiwordnet
from sensewalk.formats.tables.reader import read_table
from sensewalk.wordnet.compiler import compile_source
from sensewalk.wordnet.lmf import Lexicons
from sensewalk.wordnet.princeton import read_princeton


def table(path):
    return read_table(path, ["text"]).rows


SAMPLES = [
    ("a.csv", table, 'id,text\n1,"a, b"\n2,c\n'),
    ("a.tsv", table, 'id\ttext\n1\t"a\nb"\n2\tc\n'),
    ("a.jsonl", table, '{"id": 1, "text": "a"}\n{"text": "b"}\n'),
    ("rels", ukb.read_relations, "# c\nu:a v:b w:2 d:1\nu:b v:c s:x\n"),
    ("dict", ukb.read_dictionary, "bank a-n:3 b-n:1\nriver c-n\n"),
    ("ctx", ukb.read_contexts, "c1\nbank#n#w1#1 river#n#w2#0#2\n"),
    ("swn.txt", sentiwordnet.read_polarity, "# c\na\t00001740\t0.125\t0\table#1\tgloss\nn\t00001930\t0\t0\tx#1\tg\n"),
    ("gold.txt", gold.read_micrownop, "# begin Common\n1\t0\ta01938508\n0.5\t0\t0\t1\tn01061333\n"),
    ("a.dic", lexicons.read_lexicon, "%\n1\tjoy\n2\tfear\n%\nhapp*\t1\nfreak out\t1\t2\n"),
    ("words.csv", lexicons.read_lexicon, 'word,weight\ngood,0.5\n"bad one",-1\n'),
    ("pairs.txt", gold.read_rated_pairs, "gem\tjewel\t3.9\ncar\tbird\t0.1\n"),
    ("a.key", wsd_corpus.read_keys, "d0.s0.t0 art%1:09:00::\n"),
    ("links", gloss_links.read_gloss_links, "# sensewalk gloss links, format 1, synsets ab\n00000100-n\t!00000200-n\n"),
    ("rte.xml", gold.read_labelled, '<c><pair id="1" value="TRUE"><t>a</t><h>b</h></pair></c>'),
    (
        "xwn.xml",
        gloss_links.read_gloss_links,
        '<x><gloss pos="NOUN" synsetID="1"><wf pos="NN" lemma="a" wnsn="1"/></gloss></x>',
    ),
    (
        "wsd.xml",
        wsd_corpus.read_corpus,
        '<c><text><sentence><instance id="1" lemma="a" pos="NOUN">a</instance></sentence></text></c>',
    ),
    (
        "lmf.xml",
        lambda path: compile_source(Lexicons(path).source(None)),
        '<Lexicon><LexicalEntry><Lemma writtenForm="a"/><Sense id="s" n="1" synset="y"/></LexicalEntry>'
        '<Synset id="y" partOfSpeech="n"><SynsetRelation relType="also" target="y"/></Synset></Lexicon>',
    ),
]
JUNK = [
    b"",
    b"\n",
    b"\t",
    b" ",
    b'"',
    b",",
    b"#",
    b"%",
    b":",
    b"-",
    b"9" * 30,
    b"\xff",
    b"\x00",
    b"<",
    b"nan",
    "²".encode(),
]


def damaged(content, seed):
    chance = random.Random(seed)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content) + 1)
        content = content[:at] + chance.choice(JUNK) + content[at + chance.choice((0, 1, 1, 4, 999)) :]
    return content


def refusals(path, reader, content):
    errors = []
    for seed in range(250):
        path.write_bytes(damaged(content, seed))
        try:
            list(reader(path))
        except FormatError as error:
            errors.append(str(error))
    return errors


@pytest.mark.parametrize(("name", "reader", "sample"), SAMPLES, ids=[sample[0] for sample in SAMPLES])
def test_damage_gives_our_own_error(write, name, reader, sample):
    path = write(name, sample)
    assert list(reader(path))
    errors = refusals(path, reader, sample.encode())
    assert errors
    assert all(error.startswith(str(path)) for error in errors)


@pytest.mark.parametrize("name", ["data.adj", "index.noun"])
def test_damaged_wordnets_give_our_own_error(make_wordnet, name):
    path = make_wordnet() / name
    errors = refusals(path, lambda path: compile_source(read_princeton(path.parent)), path.read_bytes())
    assert any(", line " in error for error in errors)


@pytest.mark.parametrize(
    ("content", "message"),
    [("<a>" * 200 + "</a>" * 200, "deep"), ('<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>', "entities")],
)
def test_xml_limits(write, content, message):
    with pytest.raises(FormatError, match=message):
        list(xml.elements(write("a.xml", content), "a"))
