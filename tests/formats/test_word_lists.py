import pytest

from sensewalk.core.errors import FormatError
from sensewalk.formats.lexicons.word_lists import read_word_list


@pytest.mark.parametrize("weight", ["(0.5)", "0.5-", "1 200", "n/a", "#DIV/0!", "about 2"])
def test_a_weight_that_is_no_number_is_not_dropped(write, weight):
    with pytest.raises(FormatError, match=r"line 3: .* is not a number"):
        read_word_list(write("a.csv", f"word,category,weight\ngood,joy,1\nbad,fear,{weight}\n"))


def test_an_accountants_minus_is_no_category(write):
    with pytest.raises(FormatError, match=r"line 2: .* is not a number"):
        read_word_list(write("a.txt", "good\t1\nbad\t(2)\n"))


def test_full_width_digits(write):
    assert read_word_list(write("a.csv", "word,weight\ngood,１．５\n"))[0].weight == 1.5


def test_a_header_without_words_is_no_entry(write):
    with pytest.raises(FormatError, match="header without the column word"):
        read_word_list(write("a.csv", "token,category\ngood,joy\n"))
