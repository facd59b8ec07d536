import pytest

from sensewalk import Reader
from sensewalk.core.errors import InputError, NotInWordNetError
from sensewalk.entailment.names import by_spelling, entities
from sensewalk.lang.en import ENGLISH
from sensewalk.text import documents_of, tokeniser
from sensewalk.text.quantities import quantities


def lemmas(text, tagger="default"):
    return [token.lemma for token in Reader(tagger=tagger)(text).tokens]


def test_no_false_lemmas():
    tokens = Reader()("He told us that the sun shines, lest it was his in name as well").tokens
    known = {token.lemma for token in tokens if token.entry >= 0}
    assert "shine" in known
    assert known.isdisjoint({"u", "us", "shin", "l", "wa", "hi", "in", "inch", "as", "arsenic"})


@pytest.mark.parametrize(
    ("text", "lemma", "span"),
    [
        ("Two guinea pigs ran", "guinea_pig", "guinea pigs"),
        ("She gave up smoking", "give_up", "gave up"),
        ("a well-known  non-profit", "well-known", "well-known"),
        ("my mothers-in-law came", "mother-in-law", "mothers-in-law"),
    ],
)
def test_multiwords_keep_their_spans(text, lemma, span):
    (token,) = (token for token in Reader()(text).tokens if token.lemma == lemma)
    assert text[token.start : token.end] == span


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("It isn’t John’s", "It is not John 's"),
        ("I DON'T like it", "I do not like it"),
        ("i dont like it", "i do not like it"),
        ("the café\tand the cafe\u0301", "the cafe and the cafe"),
        ("a well‐known cook", "a well-known cook"),
        ("We won't and can't", "We will not and can not"),
    ],
)
def test_typed_text_reads_as_the_plain_form(typed, plain):
    assert lemmas(typed) == lemmas(plain)


def test_offsets_are_code_points_in_the_original():
    text = "😀 “Café” dogs\tbark. Dr. Who isn’t here!\n\nThe end"
    document = Reader()(text)
    assert len(document.sentences) >= 3
    assert all(text[token.start : token.end] == token.text for token in document.tokens)


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("That was not a bad plan", {"bad", "plan"}),
        ("It isn't good, it is awful", {"good"}),
        ("not only good but cheap", set()),
        ("a day free of pain", {"pain"}),
        ("He never smiles but he is kind", {"smile"}),
    ],
)
def test_negation(text, negated):
    assert {token.lemma for token in Reader()(text).tokens if token.negated and token.is_content} == negated


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("about 1,250 people", 1250, "people"),
        ("twenty-five dogs", 25, "dog"),
        ("two hundred and five dogs", 205, "dog"),
        ("for $1.5 million", 1.5e6, "dollar"),
        ("up 15 percent", 15, "percent"),
        ("up 15%", 15, "percent"),
        ("at -3 degrees", -3, "degree"),
        ("take 5mg", 5, "mg"),
        ("half a million people", 5e5, "people"),
        ("a quarter of a billion dollars", 2.5e8, "dollar"),
        ("three quarters of a million", 7.5e5, ""),
        ("two and a half million homes", 2.5e6, "home"),
        ("one and a half hours", 1.5, "hour"),
        ("half a dozen pears", 6, "pear"),
        ("two dozen eggs", 24, "egg"),
        ("a million reasons", 1e6, "reason"),
        ("5 trillion", 5e12, ""),
        ("three point five percent", 3.5, "percent"),
        ("it was minus 5", -5, ""),
        ("minus twelve degrees", -12, "degree"),
        ("it fell to –5", -5, ""),
        ("a loss of -$3m", -3e6, "dollar"),
        ("the twenty-first century", 21, "century"),
        ("her thirty-second birthday", 32, "birthday"),
        ("the 21st century", 21, "century"),
        ("one thousand two hundred and six", 1206, ""),
    ],
)
def test_numbers(text, value, unit):
    assert [(one.value, one.unit) for one in quantities(Reader()(text).tokens, ENGLISH)] == [(value, unit)]


def test_entities():
    batch = Reader().read(["Yesterday, Dr. Jane Qwerty left the Bank of Zorbia for New York"])
    tokens = documents_of(by_spelling(batch, batch.vocabulary.lexicon))[0].tokens
    assert [" ".join(one.words) for one in entities(tokens, ENGLISH)] == ["jane qwerty", "bank of zorbia", "new york"]


def test_given_tags_are_used_and_a_wrong_one_falls_back():
    document = Reader(tagger="tagged")("the/DT saw/NN and/CC table/JJ")
    assert [(token.pos, token.fallback) for token in document.tokens if token.is_content] == [("n", False), ("n", True)]
    assert document.status == "fallback"


def test_spacy_takes_the_same_route(spacy_model):
    assert lemmas("Two guinea pigs didn't run.", "spacy") == ["two", "guinea_pig", "do", "not", "run", "."]


def test_an_id_alone_must_exist_but_a_part_number_need_not():
    with pytest.raises(NotInWordNetError):
        Reader()("12345678-n")
    assert Reader()("Order part 12345678-n today").tokens[2].entry == -1


def test_a_text_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tokeniser, "MAX_TEXT_CHARACTERS", 10)
    with pytest.raises(InputError, match="more than 10 characters"):
        Reader()("a rather long text")


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            "# Title\nOne line is\nwrapped here. Next.\n- an item\n- another",
            ["Title", "One line is\nwrapped here.", "Next.", "an item", "another"],
        ),
        ("Dogs bark\nCats purr\nBirds sing", ["Dogs bark", "Cats purr", "Birds sing"]),
    ],
)
def test_document_layout(text, sentences):
    assert [text[one[0].start : one[-1].end] for one in Reader()(text).sentences] == sentences


def test_a_word_keeps_its_spelling_and_accents_are_folded_only_to_find_it():
    tokens = {token.text: token for token in Reader()("They met Zoë at the café").tokens}
    assert tokens["Zoë"].lemma == "zoë"
    assert tokens["café"].entry == Reader()("the cafe").tokens[1].entry >= 0


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ('<p class="table">The <b>dog</b> chased&nbsp;a cat</p>', ["dog", "chased", "cat"]),
        ("The **dog** chased a [cat](https://example.org/table)", ["dog", "chased", "cat"]),
        ("The govern-\nment chased a cat", ["govern-\nment", "chased", "cat"]),
        ("The govern-\r\nment chased a cat", ["govern-\r\nment", "chased", "cat"]),
    ],
)
def test_markup_and_broken_words_keep_their_offsets(text, spans):
    known = [token for token in Reader()(text).tokens if token.entry >= 0]
    assert [text[token.start : token.end] for token in known] == spans
    assert [token.lemma for token in known] == ["government" if "govern" in text else "dog", "chase", "cat"]


def test_folding_accents_does_not_make_a_word_an_acronym():
    assert Reader()("año").tokens[0].lemma == "año"


@pytest.mark.parametrize("mark", ["[", "-", "..."])
def test_a_text_that_opens_with_a_mark_reads_alike_first_and_later(mark):
    text = f"{mark} Watch: The Brightest Quasar Explained ] A newly discovered quasar is the brightest object"
    reader = Reader()
    assert reader.read([text]).flags.tolist() == reader.read(["Yes", text]).flags.tolist()[1:]
