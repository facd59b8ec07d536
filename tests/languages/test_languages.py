import gzip
import pickle

import pytest

from sensewalk import (
    Concordance,
    Disambiguator,
    FormatError,
    InputError,
    LexiconScorer,
    Ranker,
    Sentiment,
    Similarity,
    Translator,
    Vectorizer,
)
from sensewalk.wordnet import ids

WORDS = {
    "fra": """eau water.n.01; côte seashore.n.01; côté side.n.01; bon good.a.01; mauvais bad.a.01; film movie.n.01;
        banque depository_financial_institution.n.01; rive bank.n.01; argent money.n.01; argent silver.n.01;
        prêt loan.n.01; crédit credit.n.02; chien dog.n.01; chat cat.n.01; peur fear.n.01; crainte fear.n.01;
        terreur panic.n.01; pomme_de_terre potato.n.01; son sound.n.04; cheval horse.n.01; or gold.n.03;
        métal metallic_element.n.01; cuivre copper.n.01; investir invest.v.01; investisseur investor.n.01""",
    "deu": """Essen meal.n.01; Essen essen.n.01; essen eat.v.01; Haus house.n.01; Tür door.n.01; Garten garden.n.01;
        Gartenhaus gazebo.n.01; Hund dog.n.01; Hundehaus kennel.n.01; Straße street.n.01; gut good.a.01;
        Stadt city.n.01; Stadtgarten park.n.02; Stadthaus row_house.n.01; Hausgarten garden.n.01; Stadthund dog.n.01""",
    "rus": "соба́ка dog.n.01; ёж hedgehog.n.02; хороший good.a.01",
    "eus": "txakur dog.n.01; txar bad.a.01",
    "jpn": "犬 dog.n.01; 猫 cat.n.01",
}


@pytest.fixture(scope="module")
def lists(tmp_path_factory, wordnet):
    folder = tmp_path_factory.mktemp("lists")
    for code, listed in WORDS.items():
        lines = [f"# Tiny\t{code}\thttps://example.org\tCC0"]
        for word, sense in (one.split() for one in listed.split(";")):
            lines.append(f"{wordnet.ids[ids.resolve(wordnet, sense)]}\t{code}:lemma\t{word.replace('_', ' ')}")
        (folder / f"{code}.tab").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return {code: folder / f"{code}.tab" for code in WORDS}


def senses(language, text):
    return {one.word: one.name for one in Disambiguator(language=language)(text)}


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("fra", "L’eau de la côte, d'un côté", {"eau": "water.n.01", "côte": "seashore.n.01", "côté": "side.n.01"}),
        ("fra", "Ses chevaux et son chien", {"chevaux": "horse.n.01", "chien": "dog.n.01"}),
        ("fra", "des pommes de terre", {"pommes de terre": "potato.n.01"}),
        ("deu", "Wir essen das Essen.", {"essen": "eat.v.01", "Essen": "meal.n.01"}),
        ("deu", "die Stadtstrasse", {"Stadt": "city.n.01", "strasse": "street.n.01"}),
        ("rus", "Собаки и еж", {"Собаки": "dog.n.01", "еж": "hedgehog.n.02"}),
    ],
)
def test_raw_text_is_read(lists, code, text, expected):
    assert senses(lists[code], text) == expected


def test_context_chooses_among_unordered_senses(lists):
    assert senses(lists["fra"], "La banque, le prêt, le crédit et l'argent")["argent"] == "money.n.01"
    assert senses(lists["fra"], "Le cuivre et l'argent sont des métaux")["argent"] == "silver.n.01"


def test_lists_merge_gzipped_or_not(lists, tmp_path):
    more = tmp_path / "more.tab.gz"
    more.write_bytes(gzip.compress(b"# More\tfra\t\t\n02084071-n\tlemma\tclebs\n"))
    assert senses([lists["fra"], more], "un clebs, un chat") == {"clebs": "dog.n.01", "chat": "cat.n.01"}
    with pytest.raises(InputError, match="fr and de"):
        Disambiguator(language=[lists["fra"], lists["deu"]])


def test_lists_that_cannot_serve_are_refused(lists, tmp_path):
    with pytest.raises(InputError, match="without spaces"):
        Disambiguator(language=lists["jpn"])
    (tmp_path / "old.tab").write_text("# Old\tfra\t\t\n00000001-n\tlemma\tchien\n")
    with pytest.raises(FormatError, match="offsets"):
        Disambiguator(language=tmp_path / "old.tab")


def test_a_language_without_a_lemmatiser_or_negators_says_so(lists, caplog):
    assert Sentiment(language=lists["eus"])("txakur txar").score < 0
    assert "no lemmatiser" in caplog.text
    assert "negation" in caplog.text


def test_sentiment_is_negated_and_strengthened(lists):
    texts = ["Ce film n'est pas bon.", "C'est un film.", "Ce film est bon.", "Ce film est très bon."]
    negated, neutral, good, better = (one.score for one in Sentiment(language=lists["fra"]).pipe(texts))
    assert negated < neutral == 0 < good < better
    assert Sentiment(language=lists["deu"])("Das Haus ist nicht gut.").score < 0


def test_dictionaries_count_inflected_forms(lists):
    lexicon, text = {"bêtes": ["cheval", "chien"]}, "L'un des chevaux n'est pas un chien."
    found = Concordance(lexicon, language=lists["fra"])(text)
    assert [(one.match, one.negated) for one in found] == [("chevaux", False), ("chien", True)]
    assert [one.hits for one in LexiconScorer(lexicon, language=lists["fra"])(text)] == [2]


def test_rankings_and_polarity_show_the_languages_words(lists, cli):
    assert {one.word for one in Ranker(language=lists["fra"])(["peur"]).words(3)} == {"peur", "crainte", "terreur"}
    assert next(Ranker(language=lists["deu"])(["Hund"]).words(1)).word == "Hund"
    [row] = cli("polarity", "mauvais", "--language", lists["fra"], "--format", "jsonl").rows
    assert row["negativity"] > 0.5 > row["positivity"]


def test_vectors_and_similarity_cross_languages(lists, cli):
    assert Vectorizer(language=lists["fra"]).signature != Vectorizer().signature
    alike = Similarity(language=lists["fra"])
    assert alike("la peur", "une crainte").similarity > alike("la peur", "un chien").similarity
    both = "--language", lists["fra"], "--language", lists["rus"], "--format", "jsonl"
    same, other = (cli("similarity", text, "собака", *both).rows[0]["similarity"] for text in ("chiens", "banque"))
    assert same > other


def test_a_job_keeps_its_language_in_another_process(lists):
    assert pickle.loads(pickle.dumps(Disambiguator(language=lists["fra"])))("chiens")[0].name == "dog.n.01"


@pytest.mark.parametrize(
    "arguments", [("entail", "a", "b"), ("check", "a", "--corpus", "x"), ("novelty", "a", "--corpus", "x")]
)
def test_claims_are_for_english_alone(lists, cli, tmp_path, arguments):
    for name in "ax":
        (tmp_path / name).write_text("A dog barked.")
    result = cli(*arguments, "--language", lists["fra"])
    assert result.status == 1
    assert "English" in result.err


def test_a_category_disambiguates_its_translation(lists):
    given = {"finance": ["bank", "loan", "money", "invest*", "zzyzx", "mortgage"], "land": ["bank", "shore", "river"]}
    rows = Translator(lists["fra"])(given)
    words = {name: {one.word for one in rows if one.category == name and one.word} for name in given}
    assert words["finance"] == {"banque", "prêt", "argent", "investir", "investisseur"}
    assert "rive" in words["land"]
    assert "banque" not in words["land"]
    lost = {one.source: one.status for one in rows if one.category == "finance" and not one.word}
    assert lost == {"zzyzx": "unknown", "mortgage": "no word in this sense"}


def test_a_translation_keeps_weights_and_can_be_scored(lists, cli, tmp_path):
    (tmp_path / "own.csv").write_text("word,category,weight\ndog,pets,2\nhorse,farm,-1.5\n")
    assert cli("translate", "own.csv", "--language", lists["fra"], "-o", "fr.csv").status == 0
    counts = LexiconScorer(tmp_path / "fr.csv", language=lists["fra"])("deux chevaux")
    assert {one.category: one.weight for one in counts if one.hits} == {"farm": -1.5}
