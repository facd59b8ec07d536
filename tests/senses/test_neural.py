import pytest

from sensewalk import Disambiguator, InputError, Sentiment
from sensewalk.senses.neural import DEFAULT_ENCODER

transformers = pytest.importorskip("transformers", reason="the neural extra is not installed")
CELL = "The prisoner was locked in his cell."


@pytest.fixture(scope="module")
def tag():
    try:
        return Disambiguator("neural")
    except InputError as error:
        if "Without a connection" not in str(error):
            raise
        pytest.skip("the encoder cannot be downloaded")


def test_it_reads_the_context(tag):
    texts = [CELL, "Each cell of the body has a nucleus."]
    assert [word.name for words in tag.pipe(texts) for word in words if word.lemma == "cell"] == [
        "cell.n.07",
        "cell.n.02",
    ]


def test_a_text_gets_the_same_senses_in_any_batch(tag):
    texts = [CELL, "", "bank", "\ud83d The dog barked at the <b>plant</b>.", "He ran the firm for years. " * 30]
    assert list(tag.pipe(texts)) == list(map(tag, texts))


def test_a_sentence_longer_than_the_encoder_reads(tag):
    words = tag("the mouse and the keyboard and " * 120)
    assert len(words) == 240
    assert all(word.synset for word in words)


def test_sentiment_and_spacy_take_it(tag):
    assert Sentiment(method="neural")("The food was rotten.").score < 0
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("sensewalk", config={"method": "neural"})
    assert nlp(CELL)[-2]._.sense_confidence == pytest.approx(tag(CELL)[-1].confidence)


def test_a_copy_in_a_folder_serves_and_another_model_is_refused(tag, tmp_path):
    tokenizer = transformers.AutoTokenizer.from_pretrained(DEFAULT_ENCODER)
    other = transformers.BertConfig(hidden_size=768, intermediate_size=4, num_hidden_layers=3)
    models = {"copy": transformers.AutoModel.from_pretrained(DEFAULT_ENCODER), "other": transformers.BertModel(other)}
    for name, model in models.items():
        model.save_pretrained(tmp_path / name)
        tokenizer.save_pretrained(tmp_path / name)
    assert Disambiguator("neural", encoder=tmp_path / "copy")(CELL) == tag(CELL)
    with pytest.raises(InputError, match="another model"):
        Disambiguator("neural", encoder=tmp_path / "other")


def test_offline_it_says_what_to_do(spawn, tmp_path):
    run = spawn("wsd", "--method", "neural", CELL, env={"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)})
    _, errors = run.communicate()
    assert run.returncode == 1
    assert "--encoder" in errors
    assert "Traceback" not in errors


def test_an_encoder_needs_the_method():
    with pytest.raises(InputError, match="only for the method neural"):
        Disambiguator(encoder=DEFAULT_ENCODER)
