import io
import json
import random
import zipfile

import numpy as np
import pytest

from sensewalk import Entailment, train_entailment
from sensewalk.core.errors import FormatError, InputError
from sensewalk.entailment.model import FORMAT, KIND, EntailmentModel
from sensewalk.formats.archive import load_archive, save_archive

ENTAILED = [
    ("A dog is in the garden.", "An animal is in the garden."),
    ("He is not happy.", "He is not happy."),
    ("The company hired fifty people.", "The company hired 50 people."),
    ("The dog chased the cat.", "The cat was chased by the dog."),
    ("The physician purchased an automobile.", "The doctor bought a car."),
    ("The World Health Organization issued a warning.", "The WHO issued a warning."),
    ("After a long debate, the senate approved the new budget.", "The senate approved the budget."),
]
NOT_ENTAILED = [
    ("An animal is in the garden.", "A dog is in the garden."),
    ("No dog barked.", "No animal barked."),
    ("John bought a car.", "John did not buy a car."),
    ("John didn't buy a car.", "John bought a car."),
    ("Prices rose sharply last year.", "Prices fell sharply last year."),
    ("After a long debate, the senate approved the new budget.", "The senate rejected the budget."),
    ("The company hired 50 people.", "The company hired 15 people."),
    ("Mary lives in Paris.", "Mary lives in London."),
    ("John loves Mary.", "Mary loves John."),
    ("The dog chased the cat.", "The cat chased the dog."),
    ("The dog chased the cat.", "The dog was chased by the cat."),
    ("He flew from Paris to Rome.", "He flew from Rome to Paris."),
    ("A man is playing a guitar.", "The stock market crashed."),
]
NOUNS = "dog doctor violin river engine garden teacher market storm letter bridge apple".split()


def rare_positives(count=250):
    """One pair in 25 entails."""
    chance, pairs = random.Random(0), []
    for at in range(count):
        first, second, third, fourth = chance.sample(NOUNS, 4)
        claimed = f"the {first} in Paris" if at % 25 == 0 else f"the {third} and the {fourth} in Oslo"
        pairs.append((f"We saw the {first} and the {second} in Paris.", f"We saw {claimed}.", at % 25 == 0))
    return pairs


@pytest.fixture(scope="module")
def trained():
    return train_entailment(rare_positives(), "sinai")


@pytest.mark.parametrize("pair", ENTAILED + NOT_ENTAILED)
def test_first_tries(pair):
    assert Entailment()(*pair).entails == (pair in ENTAILED)


def test_explanations_and_statuses():
    result = Entailment(explain=True)("A poodle ate 15 apples.", "A dog ate 5 apples quietly.")
    covers = {word.word: (word.covered, word.by) for word in result.words}
    assert (covers["dog"], covers["quietly"][0], result.reasons[0]) == ((True, "poodle"), False, "5 against 15")
    assert [(one.status, one.probability) for one in Entailment().pipe([("", "dog"), ("dog", "blorft")])] == [
        ("empty", None),
        ("unknown", None),
    ]


def test_the_shipped_sinai_model():
    judge = Entailment("sinai")
    assert judge(*ENTAILED[1]).probability > 0.5 > judge(*NOT_ENTAILED[-1]).probability


def test_the_stack_learns_from_four_percent_positives_and_is_saved_whole(trained, tmp_path):
    trained.save(tmp_path / "model")
    unseen = rare_positives(400)[250:]
    results = list(Entailment(tmp_path / "model").pipe(pair[:2] for pair in unseen))
    assert [result.entails for result in results] == [pair[2] for pair in unseen]
    assert results == list(Entailment(trained).pipe(pair[:2] for pair in unseen))


def test_a_model_from_another_wordnet_is_refused(trained, make_wordnet):
    with pytest.raises(InputError, match=r"trained with WordNet 3\.0"):
        Entailment(trained, wordnet=make_wordnet())


def test_newer_and_damaged_models_are_refused(trained, write, tmp_path):
    trained.save(tmp_path / "model")
    with pytest.raises(FormatError, match="damaged"):
        EntailmentModel.load(write("cut", (tmp_path / "model").read_bytes()[:-40]))
    np.save(
        header := io.BytesIO(), np.frombuffer(json.dumps({"kind": "entailment model", "format": 99}).encode(), np.uint8)
    )
    with zipfile.ZipFile(tmp_path / "newer", "w") as archive:
        archive.writestr("header.npy", header.getvalue())
    with pytest.raises(FormatError, match="newer sensewalk"):
        EntailmentModel.load(tmp_path / "newer")


@pytest.mark.parametrize(
    ("labels", "message"),
    [("yes yes", "both classes"), ("yes maybe", "line 3: the label 'maybe'"), ("1 0", "ambiguous")],
)
def test_bad_training_sets(cli, write, labels, message):
    write("pairs.csv", "text,hypothesis,label\n" + "".join(f"a dog,a cat,{label}\n" for label in labels.split()))
    assert message in cli("train", "-i", "pairs.csv", "-o", "model").err


def test_training_with_an_ablation(cli, write):
    lines = [f"{text}\t{claim}\t{int((text, claim) in ENTAILED)}" for text, claim in ENTAILED + NOT_ENTAILED]
    write("pairs.tsv", "\n".join(["text\thypothesis\tlabel", *lines]))
    assert cli("train", "-i", "pairs.tsv", "-o", "model", "--positive-label", "1", "--without", "order").status == 0
    assert "order" not in EntailmentModel.load("model").settings.groups


def test_roles_undo_passives(spacy_model):
    from sensewalk.entailment.analysis import Analysis
    from sensewalk.entailment.roles import role_scores

    text = "The doctor visited the teacher."
    pairs = [(text, "The teacher was visited by the doctor."), (text, "The teacher visited the doctor.")]
    passive, swapped = role_scores(Analysis(Entailment()._context, pairs))
    np.testing.assert_allclose(passive[:3], 1, atol=1e-5)
    assert swapped[[0, 2]].max() < 0.5 < swapped[3:].min()


def test_the_neural_model_reads_past_its_window():
    pytest.importorskip("transformers", reason="the neural extra is not installed")
    judge = Entailment("neural")
    long_text = "The committee met again and talked about the weather. " * 70 + "Maria has never eaten meat."
    pairs = [(long_text, "Maria does not eat meat."), (long_text, "Maria eats meat.")]
    odds = [result.probability for result in judge.pipe(pairs)]
    assert odds[0] > 0.5 > odds[1]


def test_an_encoder_without_a_tokenizer_is_refused(tmp_path):
    transformers = pytest.importorskip("transformers", reason="the neural extra is not installed")
    sizes = {"hidden_size": 4, "intermediate_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=100, id2label={0: "entailment", 1: "neutral"}, **sizes)
    transformers.BertForSequenceClassification(config).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="tokenizer"):
        Entailment("neural", encoder=str(tmp_path))("A dog barked.", "An animal barked.")


def test_half_an_emoji_leaves_the_decision_alone():
    pairs = [(f"{text} \ud83d", f"\ude00 {claim}") for text, claim in (ENTAILED[0], NOT_ENTAILED[0])]
    assert [result.entails for result in Entailment(explain=True).pipe(pairs)] == [True, False]


def test_a_model_with_a_renamed_column_is_refused(tmp_path):
    Entailment().model.save(tmp_path / "model")
    header, fitted = load_archive(tmp_path / "model", KIND, FORMAT)
    header["columns"]["negation"][0] = "renamed"
    save_archive(tmp_path / "model", KIND, FORMAT, header, fitted)
    with pytest.raises(FormatError, match="other columns for 'negation'"):
        Entailment(tmp_path / "model")


@pytest.mark.parametrize("damage", [lambda array: array[:-1], lambda array: array * np.nan], ids=["short", "nan"])
def test_a_whole_file_with_a_damaged_array_is_refused(tmp_path, damage):
    model = Entailment().model
    for name, array in model.fitted.items():
        EntailmentModel(model.settings, {**model.fitted, name: damage(np.atleast_1d(array))}).save(tmp_path / "model")
        with pytest.raises(FormatError, match="damaged"):
            Entailment(tmp_path / "model")
