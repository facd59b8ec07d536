"""The expected numbers are what UKB 3.2 prints for this graph."""

import re
from pathlib import Path

import numpy as np
import pytest

EDGES = """bank1-n money-n, bank1-n deposit1-v, money-n deposit1-v, money-n loan-n, bank2-n river-n, river-n water-n,
deposit2-v river-n, water-n thing-n, loan-n thing-n"""
FILES = ("-K", "rels", "-D", "dict")


@pytest.fixture(autouse=True)
def example(write):
    write("rels", "".join("u:{} v:{} s:core\n".format(*edge.split()) for edge in EDGES.split(",")))
    write(
        "dict",
        "bank bank1-n:3 bank2-n:1\ndeposit deposit1-v:2 deposit2-v:0\nmoney money-n\nriver river-n\nwater water-n\n",
    )
    write("ctx", "c1\nbank#n#w1#1 deposit#v#w2#1 money#n#w3#0\nc2\nbank#n#w1#1 river#n#w2#1 water#n#w3#0#2\n")


def vector(path):
    return {line.split("\t")[0]: float(line.split("\t")[1]) for line in Path(path).read_text().splitlines()}


def test_vectors_from_a_compiled_graph(cli):
    assert cli("ukb", "compile", "-o", "kb.bin", "rels").status == 0
    assert cli("ukb", "ppv", "-K", "kb.bin", "-D", "dict", "ctx").status == 0
    expected = [0.181877, 0.247052, 0.184801, 0.0971861, 0.0426279, 0.0911487, 0.0531288, 0.0384612, 0.0637169]
    assert list(vector("c1.ppv"))[:4] == ["bank1-n", "money-n", "deposit1-v", "loan-n"]
    np.testing.assert_allclose(list(vector("c1.ppv").values()), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("--ppr_w2w", [0.943026, 0.0569742, 0.951983, 0.048017, 0.617387, 0.382613, 0]),
        ("--ppr", [0.810125, 0.189875, 0.827731, 0.172269, 0.537982, 0.462018, 1]),
    ],
)
def test_ranks(cli, method, expected):
    header, _, body = cli("ukb", "wsd", method, "--allranks", *FILES, "ctx").out.partition("\n")
    assert header.startswith("!! -v ")
    np.testing.assert_allclose(list(map(float, re.findall(r"/(\S+)", body))), expected, atol=1e-3)
    assert re.sub(r"/\S+", "", body).splitlines()[2] == "c2 w1  bank2-n bank1-n !! bank"


def test_groups_need_no_dictionary_and_ties_are_left_out(cli, write):
    write("groups", "c\nriver-n##a#2 bank#n#w1#3 bank1-n##b#2#1 bank2-n##c#2#3\n")
    assert cli("ukb", "wsd", "-K", "rels", "groups").out.splitlines()[1:] == ["c w1  bank2-n !! bank"]
    write("alone", "c\nbank#n#w1#1\n")
    assert cli("ukb", "wsd", *FILES, "alone").out.splitlines()[1:] == []
    assert cli("ukb", "wsd", "--ties", *FILES, "alone").out.splitlines()[1:] == ["c w1  bank1-n bank2-n !! bank"]


def test_truncation_rescales_and_keeps_node_order(cli):
    cli("ukb", "ppv", "--trunc_topK", "2", "-p", "x", *FILES, "ctx")
    assert vector("xc1.ppv") == pytest.approx({"money-n": 0.572, "deposit1-v": 0.428}, abs=1e-3)


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (("wsd", *FILES, "bad"), "c1\nbank#n#w1\n", "bad, line 2"),
        (("wsd", "-K", "bad", "ctx"), bytes(64), "compile_kb -t"),
        (("ppv", *FILES, "bad"), "../c\nbank#n#w1#1\n", "cannot name a file"),
        (("compile", "bad"), "u:a v:b\nu:a\n", "bad, line 2"),
        (("wsd", "--dgraph_bfs", *FILES, "ctx"), "", "Use --ppr_w2w"),
    ],
)
def test_errors_say_what_to_do(cli, write, arguments, content, message):
    write("bad", content)
    result = cli("ukb", *arguments)
    assert result.status != 0
    assert message in result.err


def test_exports_feed_the_stand_ins(cli, write, make_wordnet):
    folder = make_wordnet()
    assert (
        "u:00000200-n v:00000100-n s:gloss t:gloss d:1"
        in cli("export", "graph", "--links", "gloss", "--wordnet", folder).out
    )
    cli("export", "graph", "--wordnet", folder, "-o", "rels")
    cli("export", "dictionary", "--wordnet", folder, "-o", "dict")
    write("ctx", "c\ndog#n#w#1\n")
    assert cli("ukb", "wsd", *FILES, "ctx").out.splitlines()[1] == "c w  00000200-n !! dog"


@pytest.mark.parametrize(
    "arguments",
    [
        "--all -K rels -D dict ctx",
        "--al --kb=rels --dict_f dict --dict_w --prank_d 0.85 ctx",
        "--allranks -C -G -M rels -W dict --input-file ctx",
        "--allranks --only_ctx_words --concept_graph --bcomp_kb rels --bcomp_dictfile dict --input=ctx",
    ],
)
def test_other_spellings_of_the_flags(cli, arguments):
    lines = cli("ukb", "wsd", *arguments.split()).out.splitlines()[1:]
    assert len(lines) == 4
    assert lines == cli("ukb", "wsd", "--allranks", *FILES, "ctx").out.splitlines()[1:]


@pytest.mark.parametrize(
    ("flag", "message"),
    [("--prank", "could be"), ("--nostat", "sign wrong"), ("--dgraph", "Use --ppr_w2w"), ("--wrong", "No such option")],
)
def test_prefixes_that_name_no_flag(cli, flag, message):
    result = cli("ukb", "wsd", flag, *FILES, "ctx")
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize("program", ["compile", "ppv", "wsd"])
def test_version(cli, program):
    assert cli("ukb", program, "--version").out == cli("--version").out


def test_a_control_line_and_no_truncation(cli):
    assert cli("ukb", "ppv", "--control_line", "--trunc_ppv", "0", "-C", *FILES, "ctx").status == 0
    header, *lines = Path("c1.ppv").read_text().splitlines()
    assert (header[:6], len(lines)) == ("!! -v ", 9)


def test_unknown_targets_are_counted(cli, write):
    write("ctx", "c\nbank#n#a#1 money#n#b#0 Bank#n#c#1 Bank#n#d#1 bank#v#e#1 odd#n#f#0\n")
    result = cli("ukb", "wsd", *FILES, "ctx")
    assert result.out.splitlines()[1:] == ["c a  bank1-n !! bank"]
    assert "no answer: 3 (such as Bank#n, bank#v)" in result.err


def test_the_default_graph_can_be_inspected(cli, write):
    assert cli("ukb", "compile", write("relations.txt", "u:a v:b\n")).status == 0
    assert cli("ukb", "compile", "-i", "kb_wnet.bin").out.startswith("2 vertices")
