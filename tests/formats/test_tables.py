import csv
import gzip
import json
from dataclasses import dataclass
from unittest.mock import Mock

import duckdb
import numpy as np
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from sensewalk.core import Coded
from sensewalk.core.errors import FormatError, InputError
from sensewalk.formats import text as text_files
from sensewalk.formats.tables import joining
from sensewalk.formats.tables.inputs import read_input
from sensewalk.formats.tables.reader import parse_number, read_table
from sensewalk.formats.tables.records import columns_of, values_of
from sensewalk.formats.tables.writer import write_blocks, write_table

ROWS = [("007", "NA"), ("2", 'café, "naïve"; null'), ("3", ""), ("4", "two\nlines")]
CLEAN = 'id,text\n007,NA\n2,"café, ""naïve""; null"\n3,\n4,"two\nlines"\n'


def read(path, needed=("text",), **options):
    return [(row.id, *row.values) for row in read_input(path, needed, **options).rows]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CLEAN),
        ("bom.csv", CLEAN.encode("utf-8-sig")),
        ("utf16.csv", CLEAN.encode("utf-16")),
        ("windows.csv", CLEAN.replace("\n", "\r\n").encode("cp1252")),
        ("mac.csv", CLEAN.replace("\n", "\r")),
        ("packed.csv.gz", gzip.compress(CLEAN.encode())),
        ("titled.csv", "Survey, 2027\n\n" + CLEAN.replace("id,text", " ID , Text ").replace("3,\n", ",\n3,\n\n")),
        ("semicolons.csv", 'id;text\n007;NA\n2;"café, ""naïve""; null"\n3;\n4;"two\nlines"\n'),
        ("piped", "My survey\n" + CLEAN),
        ("bare.tsv", 'id\ttext\n007\tNA\n2\tcafé, "naïve"; null\n3\t\n4\t"two\nlines"\n'),
        ("lines.jsonl", "\n".join(json.dumps({"id": id, "Text": text or None}) for id, text in ROWS)),
    ],
)
def test_files_as_people_save_them(write, name, content):
    assert read(write(name, content)) == ROWS


@pytest.mark.parametrize("ending", ["tsv", "csv", "jsonl", "parquet", "xlsx", "tsv.gz"])
def test_what_is_written_reads_back(tmp_path, ending):
    write_table({"id": str, "text": str}, ROWS, tmp_path / f"out.{ending}")
    assert read(tmp_path / f"out.{ending}") == ROWS


def test_bare_quotes_rows_apart_lose_no_row(write):
    path = write("pairs.tsv", 'a\tb\n"One\tx\ntwo\ty\nthree"\tz\n')
    assert read(path, ("a", "b")) == [("1", '"One', "x"), ("2", "two", "y"), ("3", 'three"', "z")]


def test_bare_quotes_in_neighbouring_cells_lose_no_cell(write):
    path = write("pairs.tsv", 'a\tb\n"Good!\tBad!"\n"x\ty"\tz\n')
    assert read(path, ("a", "b")) == [("1", '"Good!', 'Bad!"'), ("2", "x\ty", "z")]


def test_one_column_files_keep_blank_rows_and_commas(write):
    expected = [("1", "Well, text, then"), ("2", ""), ("3", "b")]
    assert read(write("a.txt", "Well, text, then\n\nb\n\n")) == expected
    assert read(write("a.csv", "text\nWell, text, then\n\nb\n")) == expected


def test_columns_by_name_or_number(write):
    assert read(write("a.csv", "key,review\nk,fine\n"), columns=["review", "key"]) == [("k", "fine")]
    assert read(write("b.tsv", "x\tfine\ny\tgood\textra\n"), columns=["2"]) == [("1", "fine"), ("2", "good")]
    assert read(write("c.csv", '"a; b",1\n"c; d",0\n'), columns=["1"]) == [("1", "a; b"), ("2", "c; d")]


def test_parts_of_a_dataset_are_numbered_through(write, tmp_path):
    for part in (2, 10):
        write(f"data/part-{part}.jsonl", json.dumps({"text": f"from {part}"}))
    write("data/_SUCCESS", "")
    assert read(tmp_path / "data") == [("1", "from 2"), ("2", "from 10")]


def test_a_late_accent_sets_the_encoding(write):
    content = ("plain\n" * 300_000 + "café\n").encode("cp1252")
    assert list(text_files.read_lines(write("long.txt", content)))[-1] == "café"


def test_sheets(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        for name in ("First", "Second"):
            sheet = book.add_worksheet(name)
            sheet.write_row(2, 0, ["id", "text"])
            sheet.write_row(3, 0, [7, name])
    assert read(path, sheet="second") == [("7", "Second")]
    with pytest.raises(FormatError, match="--sheet"):
        read(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,body\n1,x\n", "--columns"),
        ("a.csv", "id,body,type\n1,x,image\n2,y,text\n3,z,video\n", "--columns"),
        ("a.jsonl", '{"body": "x", "type": "text"}\n', "--columns"),
        ("a.txt", "café\n".encode() + "café\n".encode("cp1252"), "mixes"),
        ("a.csv", "id,text\n1,x,y\n", "line 2: has 3 cells"),
        ("a.csv", 'id,text\n1,"open\n2,x\n', "line 2: has a stray quote"),
        ("a.csv", "text,TEXT\nx,y\n", "2 columns named"),
        ("a.jsonl", '{"text": "x"}\n[1]\n', "line 2"),
        ("a.txt", bytes(range(256)), "is not (plain )?text"),
        ("a.txt.gz", gzip.compress(b"text\n" * 99)[:-9], "cannot be read"),
        ("a.parquet", "x", "Parquet"),
        ("a.xlsx", "x", "workbook"),
    ],
)
def test_bad_files_name_the_cause(write, name, content, message):
    with pytest.raises(FormatError, match=message):
        read(write(name, content))


def test_limits(write, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_LINE_BYTES", 1000)
    with pytest.raises(FormatError, match="line 2: is longer"):
        list(text_files.read_lines(write("long.txt", "a\n" + "x" * 2000)))
    with pytest.raises(FormatError, match="times its size"):
        list(text_files.read_lines(write("bomb.gz", gzip.compress(b"\n" * 20_000_000))))


def test_decimal_commas():
    assert [parse_number(text, "f", 1) for text in ("0,5", "0,125", " -1.5 ")] == [0.5, 0.125, -1.5]
    with pytest.raises(FormatError, match="decimal or thousands"):
        parse_number("1,234", "f", 1)


@dataclass
class Part:
    name: str
    share: float


@dataclass
class Record:
    text: str
    score: float | None
    sure: bool
    parts: tuple[Part, ...]


RECORDS = [Record("=1+1", 0.1 + 0.2, True, (Part("a", 0.5),)), Record("-5", None, False, ())]


def write_records(path):
    write_table(columns_of(Record), map(values_of(columns_of(Record)), RECORDS), path)
    return path


def test_text_formats_spell_values_as_the_contract_says(tmp_path):
    expected = ["=1+1", "0.30000000000000004", "true", '[{"name":"a","share":0.5}]']
    assert [row.values for row in read_table(write_records(tmp_path / "a.tsv"), list(columns_of(Record))).rows] == [
        tuple(expected),
        ("-5", "", "false", "[]"),
    ]
    lines = write_records(tmp_path / "a.csv").read_text().splitlines()
    assert list(csv.reader(lines))[1:] == [["'=1+1", *expected[1:]], ["-5", "", "false", "[]"]]


def test_parquet_has_types_and_workbooks_have_no_formulas(tmp_path):
    table = duckdb.read_parquet(str(write_records(tmp_path / "a.parquet")))
    assert table.fetchall() == [("=1+1", 0.1 + 0.2, True, [{"name": "a", "share": 0.5}]), ("-5", None, False, [])]
    assert (
        CalamineWorkbook.from_path(write_records(tmp_path / "a.xlsx"))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1][0]
        == "=1+1"
    )


@pytest.mark.parametrize("ending", ["tsv", "parquet", "xlsx"])
def test_a_failed_write_leaves_the_old_file_alone(write, tmp_path, ending):
    def failing():
        yield ("one",)
        raise InputError("midway")

    path = write(f"out.{ending}", "old")
    with pytest.raises(InputError, match="midway"):
        write_table({"text": str}, failing(), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(path.name, "old")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["The fine was €5 million.", "£5", "© 2020 Acme", "Add ½ a cup ± 5 g.", "“café”"])
def test_one_symbol_in_a_short_file_is_read_right(write, text, encoding):
    assert list(text_files.read_lines(write("a.txt", text.encode(encoding)))) == [text]


@pytest.mark.parametrize("ending", ["tsv", "jsonl", "parquet", "xlsx"])
def test_half_a_character_is_written_as_a_question_mark(tmp_path, ending):
    write_table({"text": str, "words": tuple[str, ...]}, [("a\ud83d", ("b\ud83d",))], tmp_path / f"a.{ending}")
    [(_, text, words)] = read(tmp_path / f"a.{ending}", ("text", "words"))
    assert (text, words) == ("a?", '["b?"]')


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("'2020-01-02 03:04:05.123456789'::TIMESTAMP_NS", "2020-01-02 03:04:05.123456789"),
        ("'2020-01-02'::TIMESTAMP_NS", "2020-01-02"),
        ("'2020-01-02 03:04:05+00'::TIMESTAMPTZ", "2020-01-02 03:04:05Z"),
        ("'12020-01-02'::DATE", "12020-01-02"),
        ("MAP {'a': 1}", '{"a": 1}'),
        ("'dog'::BLOB", "dog"),
    ],
)
def test_parquet_values_are_read_as_text(tmp_path, value, text):
    duckdb.sql(f"SELECT {value} AS text").write_parquet(str(tmp_path / "a.parquet"))
    assert read(tmp_path / "a.parquet") == [("1", text)]


@pytest.mark.parametrize(("text", "cell"), [("+A1", "'+A1"), ("-A1&B1", "'-A1&B1"), ("-1.5", "-1.5")])
def test_csv_disarms_a_signed_formula_but_not_a_signed_number(tmp_path, text, cell):
    write_table({"text": str}, [(text,)], tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().splitlines() == ["text", cell]


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_a_large_block_is_written_as_its_rows_are(tmp_path, monkeypatch, ending):
    texts = ["dog", "", "año 😀。", 'a "b", c', '"d', "two\nlines", "a\tb", "+A1", "half \ud83d", None]
    columns, numbers = {"word": str | None, "row": int, "share": float | None}, np.arange(20_001)
    block = [Coded(texts, numbers % len(texts)), numbers.tolist(), Coded([0.1 + 0.2, -1.5, None], numbers % 3)]
    monkeypatch.setattr(joining, "joined_lines", joined := Mock(wraps=joining.joined_lines))
    write_blocks(columns, [block], large := tmp_path / f"large.{ending}")
    write_table(columns, zip(*block, strict=True), plain := tmp_path / f"plain.{ending}")
    assert joined.call_count == 1
    assert large.read_bytes().split(b"\n") == plain.read_bytes().split(b"\n")
