"""Each record of a table stays one row, with its own cells."""

import json

import numpy as np
import pyarrow as pa
import pytest
import xlsxwriter
from pyarrow import parquet

from sensewalk.core.errors import FormatError
from sensewalk.formats.lexicons.reading import read_lexicon
from sensewalk.formats.tables.inputs import read_input
from sensewalk.formats.tables.writer import write_blocks

pytestmark = pytest.mark.filterwarnings("error::DeprecationWarning")


def read(path, needed=("text",), **options):
    return [(row.id, *row.values) for row in read_input(path, needed, **options).rows]


@pytest.mark.parametrize("blank", [{}, {"text": None, "n": None}, {"text": "", "n": " "}])
@pytest.mark.parametrize("name", ["a.jsonl", "a.txt", "piped", "a.json", "a.parquet"])
def test_a_record_of_nulls_stays_a_row(write, name, blank):
    records = [blank, {"text": "a", "n": "1"}, blank, {"text": "b", "n": "2"}, blank]
    path = write(name, json.dumps(records, indent=1) if name == "a.json" else "\n\n".join(map(json.dumps, records)))
    if name == "a.parquet":
        parquet.write_table(pa.Table.from_pylist(records, pa.schema({"text": pa.string(), "n": pa.string()})), path)
    assert read(path) == [("1", ""), ("2", "a"), ("3", ""), ("4", "b"), ("5", "")]


def test_only_empty_records(write):
    assert read(write("a.jsonl", "{}\n{}\n")) == [("1", ""), ("2", "")]
    assert read(write("b.jsonl", "")) == read(write("c", "[]")) == []


def test_parts_keep_two_columns_of_one_name(write, tmp_path):
    write("data/1.csv", "text,note,note\na,b,c\n")
    write("data/2.csv", "Note,text,note,note\nd,e,f,g\n")
    table = read_input(tmp_path / "data", ["text"], every_column=True)
    assert table.header == ["text", "note", "note", "note"]
    assert [row.cells for row in table.rows] == [["a", "b", "c", ""], ["e", "d", "f", "g"]]


@pytest.mark.parametrize("given", ["data", "data/*"])
def test_notes_among_the_parts_are_left_out(write, tmp_path, caplog, given):
    for name in ("README.md", "LICENSE", "readme.txt", "dataset_info.json", "authors.csv", "part.txt"):
        write(f"data/{name}", f"text\n{name}\n")
    assert read(tmp_path / given) == [("1", "authors.csv"), ("2", "part.txt")]
    assert "left out LICENSE, README.md, dataset_info.json, readme.txt" in caplog.text
    assert read(tmp_path / "data/README*") == [("1", "README.md")]


TIME = "1970-01-01 00:00:01.000000001"
NANOSECONDS = [
    (pa.time64("ns"), "00:00:01.000000001"),
    (pa.duration("ns"), "1000000001 ns"),
    (pa.timestamp("ns"), TIME),
    (pa.timestamp("ns", "+02:00"), "1970-01-01 02:00:01.000000001+0200"),
    (pa.timestamp("ns", "Nowhere/Town"), f"{TIME}Z"),
]
NESTINGS = [
    (pa.list_, lambda value: [value, None]),
    (pa.large_list, lambda value: [value]),
    (lambda kind: pa.list_(kind, 1), lambda value: [value]),
    (lambda kind: pa.struct({"at": pa.list_(kind), "n": pa.int8()}), lambda value: {"at": [value], "n": 1}),
    (lambda kind: pa.map_(pa.string(), kind), lambda value: {"at": value}),
]


@pytest.mark.parametrize(("kind", "text"), NANOSECONDS, ids=str)
def test_nanoseconds_at_any_depth(tmp_path, kind, text):
    columns = [pa.array([nest(10**9 + 1)], nested(kind)) for nested, nest in NESTINGS]
    table = pa.table([["a"], pa.array([10**9 + 1], kind), pa.nulls(1, kind), *columns], ["text", *"abcdefg"])
    parquet.write_table(table, tmp_path / "a.parquet")
    [row] = read_input(tmp_path / "a.parquet", ["text"]).rows
    assert row.cells == ["a", text, "", *(json.dumps(nest(text)) for _, nest in NESTINGS)]


@pytest.mark.parametrize("content", ['[{"text": "a"}, {"text": "b"}]', '[\n "a",\n "b"\n]\n', '["a", "b"]'])
def test_a_json_array_is_a_table(write, content):
    assert read(write("piped", content)) == [("1", "a"), ("2", "b")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,review\n1,"Good, really"\n2,"two\nlines"\n', "header 'id,review'.*--columns"),
        ("Survey\n\nReview text;Stars\nGood, really;5\nBad;1\n", "header 'Review text;Stars'"),
        (",review\n0,good\n", "--columns"),
        ("review\tstars\nGood, really\t5\n", "--columns"),
        ('"id","review"\n1,"good"\n', "header 'id,review'"),
        ('[{"review": "a"}]', "--columns"),
        ('[{"text": "a"}, {"te', "one whole JSON array"),
        ('[["a", 1], ["b", 2]]', "array of objects"),
        ('{\n "rows": [{"text": "a"}]\n}', "on one line"),
    ],
)
def test_other_tables_are_not_taken_for_prose(write, content, message):
    with pytest.raises(FormatError, match=message):
        read(write("piped", content))


def test_a_header_of_pairs_is_not_a_pair(write):
    with pytest.raises(FormatError, match="--columns"):
        read(write("piped", "sentence1\tsentence2\na\tb\n"), ["text1", "text2"])
    assert read(write("piped", "theory\thypothesis\n"), ["text1", "text2"]) == [("1", "theory", "hypothesis")]


def test_what_may_be_a_table_without_a_header_gets_a_warning(write, caplog):
    assert read(write("piped", "1,Good film\n2,Bad film\n")) == [("1", "1,Good film"), ("2", "2,Bad film")]
    assert "--columns" in caplog.text


@pytest.mark.parametrize(
    "lines",
    [
        ["Well, yes", "No, thanks"],
        ["Roses are red,", "Violets are blue,"],
        ["It cost 1,000 pounds", "We paid 2,500 more"],
        ["good,bad"],
        ["Yes,please", "I would like that."],
        ["\tIndented", "\tAgain"],
        ['"Stop," she said', '"No," he said'],
        ["[1] Smith, 2020", "[2] Jones, 2021"],
        ["[laughs]", "[]"],
        ['["Yes"] he said'],
        ['{"Hello" she said}', "{sighs}"],
    ],
)
def test_prose_stays_prose(write, caplog, lines):
    assert [text for _, text in read(write("piped", "\n".join(lines)))] == lines
    assert not caplog.messages


def test_merged_cells_hold_for_each_row_but_titles_do_not_spread(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "words.xlsx") as book:
        sheet = book.add_worksheet()
        merged = {
            "A1:C2": "Mine",
            "A3:A4": "category",
            "B3:B4": "word",
            "A5:A6": "joy",
            "A7:A12": "fear",
            "B8:B9": "shy",
        }
        for cells, text in merged.items():
            sheet.merge_range(cells, text)
        sheet.write_column("B5", ["glad", "merry", "afraid"])
    expected = [("glad", "joy"), ("merry", "joy"), ("afraid", "fear"), ("shy", "fear")]
    assert [entry[:2] for entry in read_lexicon(path).entries] == expected


def test_words_without_a_category_get_a_warning(write, caplog):
    read_lexicon(write("words.csv", "category,word\njoy,glad\n,merry\n"))
    assert "1 of its words have no category, the first on line 3" in caplog.text


def test_short_rows_are_named_without_a_flood(write, caplog):
    assert read(write("a.csv", "id,text\n1,a\n" + "2\n" * 50))[:2] == [("1", "a"), ("2", "")]
    assert "line 3: has 1 of 2 cells" in caplog.messages[0]
    assert "50 rows in all" in caplog.messages[-1]
    assert len(caplog.messages) == 4
    read(write("b.csv", "1,a\n2\n3,b\n"), columns=["2"])
    assert "line 2: has 1 of 2 cells" in caplog.messages[-1]


def test_trailing_delimiters_are_no_columns(write):
    table = read_input(write("a.csv", "id,text,{0}\n1,a,b{0}\n".format("," * 40_000)), ["text"])
    assert (table.header, next(table.rows).values) == (["id", "text", ""], ("a",))


def test_quotes_that_never_close_stay_as_typed(write):
    assert read(write("a.tsv", "id\ttext\n" + 'a"\t"b\n' * 40_000)) == [('a"', '"b')] * 40_000


def test_parquet_takes_a_block_with_more_than_16_mb_of_ids(tmp_path):
    ids = np.full(1000, b"01234567-n")
    write_blocks({"synsets": tuple[str, ...]}, iter([[[ids] * 2000]]), tmp_path / "a.parquet", "parquet")
    column = parquet.read_table(tmp_path / "a.parquet")["synsets"]
    assert len(column) == 2000
    assert column[-1].as_py() == ["01234567-n"] * 1000
