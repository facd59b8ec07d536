import random
import subprocess
import sys

import pytest

from sensewalk.core.errors import FormatError, InputError
from sensewalk.formats.lexicons.reading import read_lexicon
from sensewalk.formats.text import read_text, text_encoding

FRENCH = "id,text\n1,L'hôtel était très agréable\n2,Le garçon a été aimable à la réception"
POLISH = "id,text\n1,Pokój był czysty i świeży\n2,Dziękuję i wrócę z rodziną"
RUSSIAN = "id,text\n1,Номер был чистым\n2,Завтрак мог быть лучше"
SAVED = [(FRENCH, "cp1252"), (FRENCH, "mac-roman"), (POLISH, "iso8859-2"), (POLISH, "cp1250"), (RUSSIAN, "cp1251")]


@pytest.mark.parametrize("above", ["", "plain words\n" * 9000], ids=["early", "late"])
@pytest.mark.parametrize(("text", "encoding"), SAVED, ids=[encoding for _, encoding in SAVED])
def test_legacy_encodings_are_read_and_named(write, caplog, text, encoding, above):
    assert read_text(write("a.csv", (above + text).encode(encoding))).removeprefix(above) == text
    [warning] = caplog.messages
    assert f"read as {encoding}." in warning
    assert "--encoding" in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["€", "naïve", "“good”", "😀", "%PDF-é", RUSSIAN])
def test_unicode_needs_no_warning(write, caplog, text, encoding):
    assert read_text(write("a.txt", text.encode(encoding))) == text
    assert not caplog.messages


def test_a_file_that_is_opened_several_times_gets_one_warning(write, caplog):
    assert read_lexicon(write("food.txt", "café\n".encode("cp1252"))).entries[0][:2] == ("café", "food")
    assert len(caplog.messages) == 1


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16-le", "utf-16-be", "cp850"])
def test_a_named_encoding_leaves_unicode_files_alone(write, caplog, encoding):
    with text_encoding(encoding):
        for saved in (encoding, "utf-8", "utf-8-sig", "utf-16"):
            assert read_text(write("a.txt", "naïve £20".encode(saved))) == "naïve £20"
        assert read_text(write("a.txt", "plain".encode(encoding))) == "plain"
    assert not caplog.messages


def test_the_name_holds_only_inside_its_block(write):
    path = write("a.csv", RUSSIAN.encode("cp1251"))
    with text_encoding("latin-1"):
        assert read_text(path) == path.read_text("latin-1")
        with text_encoding(None):
            assert read_text(path) == RUSSIAN
    assert read_text(path) == RUSSIAN


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "undefined", ""])
def test_only_text_encodings_can_be_named(name):
    with pytest.raises(InputError, match="not a text encoding"), text_encoding(name):
        pass


@pytest.mark.parametrize(
    ("encoding", "content"),
    [("utf-8", b"a\ncaf\xe9 x"), ("utf-8", b"a\ncaf\xe9"), ("cp1252", b"a\n\x81"), ("utf-16-le", b"a\0\n\0b")],
)
def test_bytes_that_do_not_fit_name_their_line(write, encoding, content):
    with text_encoding(encoding), pytest.raises(FormatError, match=f"line 2: has bytes that are not {encoding}"):
        read_text(write("a.txt", content))


@pytest.mark.parametrize(
    "content",
    [random.Random(0).randbytes(2000), bytes(64), b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj", b"PK\3\4\x14\0\0\0"],
    ids=["random", "zeros", "pdf", "zip"],
)
def test_binary_files_are_refused(write, content):
    with pytest.raises(FormatError, match=r"is not (plain )?text"):
        read_text(write("a.txt", content))


def test_utf8_does_not_import_the_detector(write):
    code = "import sys, sensewalk.formats.text as t; t.read_text(sys.argv[1]); sys.exit('chardet' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, write("a.txt", "café")], check=True)
