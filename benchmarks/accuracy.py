"""Every accuracy figure in docs/measurements.md that compares with a peer or needs more than one command."""

import random
import re
import tempfile
from pathlib import Path

import numpy as np
from rank_bm25 import BM25Okapi
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize
from timing import command, other_sentences, row, sentences, timed
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import sensewalk
from sensewalk.entailment.analysis import Context
from sensewalk.evaluation.ratings import evaluate_sentiment
from sensewalk.formats.corpora.gold import read_labelled, read_rated_texts
from sensewalk.training.entailment import Trainer, recipe
from sensewalk.training.generated import Generator
from sensewalk.wordnet.lexicon import pos_of

ALTERED = ("number", "name", "negation", "antonym")


def sentiment(data):
    gold = [data / "polarity/rt-polarity.pos"]
    texts, labels = read_rated_texts(gold, "even")
    vader = SentimentIntensityAnalyzer()
    theirs = roc_auc_score(labels, [vader.polarity_scores(text)["compound"] for text in texts])
    row("sentiment AUC", evaluate_sentiment(gold, sensewalk.Sentiment(), "even")["auc"], "VADER", float(theirs))


def approximation(data):
    """How far composing moves the cosines of all pairs of 1,500 texts, and how many of the top 1,000 it keeps."""
    wordnet, prose = sensewalk.WordNet(), other_sentences(data, 4500)
    for name, texts in {
        "words": [wordnet.words(synset)[0].replace("_", " ") for synset in range(7, len(wordnet), 78)],
        "definitions": [wordnet.definition(synset) for synset in range(7, len(wordnet), 78)],
        "sentences": prose[:1500],
        "three sentences": [" ".join(prose[at::1500]) for at in range(1500)],
    }.items():
        exact, composed = (normalize(sensewalk.Vectorizer(exact=way).matrix(texts)) for way in (True, False))
        moved = abs(exact @ exact.T - composed @ composed.T)
        kept = exact.multiply(composed).nnz / exact.nnz
        row(name, "most", float(moved.max()), "mean", float(moved.mean()), "kept", kept)


def with_synonyms(text, reader, chance):
    """Every common word that can be is swapped for another word of its first sense."""
    for token in reversed(reader(text).tokens):
        if token.is_content and token.entry >= 0 and token.text.islower():
            first = reader.wordnet.lexicon.synsets_of(token.lemma, pos_of(token.entry))[0]
            if others := [word for word in reader.wordnet.words(first) if word != token.lemma]:
                text = text[: token.start] + chance.choice(others).replace("_", " ") + text[token.end :]
    return text


def claims(data):
    pairs, reader = read_labelled(data / "entailment/RTE3_test.xml"), sensewalk.Reader()
    judge = sensewalk.Entailment()
    judge("A dog barked.", "A cat purred.")
    row("RTE-3 pairs a second", len(pairs) / timed(lambda: list(judge.pipe(pair[:2] for pair in pairs)))[0])

    texts, entailed = [pair.text for pair in pairs], [pair for pair in pairs if pair.entails]
    check = sensewalk.Checker({str(at): text for at, text in enumerate(texts)})
    bm25, chance = BM25Okapi([re.findall(r"\w+", text.lower()) for text in texts]), random.Random(0)
    for name, reword in (("as written", str), ("with synonyms", lambda text: with_synonyms(text, reader, chance))):
        queries = [reword(pair.hypothesis) for pair in entailed]
        ours = [[texts[int(document)] for document, _ in found] for found in check.search(queries, 10)]
        theirs = [bm25.get_top_n(re.findall(r"\w+", query.lower()), texts, 10) for query in queries]
        shares = [
            np.mean([pair.text in top for pair, top in zip(entailed, tops, strict=True)]) for tops in (ours, theirs)
        ]
        row("right text in the top 10", name, float(shares[0]), "BM25", float(shares[1]))

    variants = list(Generator(reader, seed=7).variants(dict.fromkeys(texts)))
    for kinds in (ALTERED, ("none", "synonym"), ("synonym",)):
        chosen = [variant.hypothesis for variant in variants if variant.change in kinds]
        row(
            "supported",
            "/".join(kinds),
            len(chosen),
            float(np.mean([result.supported for result in check.pipe(chosen)])),
        )


def large_corpus(data):
    texts = sentences(data, 100_000)
    changed = [
        one.hypothesis
        for one in Generator(sensewalk.Reader()).variants(texts[:900])
        if one.change in ("synonym", *ALTERED)
    ]
    with tempfile.TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        for first in range(0, len(texts), 100):
            (corpus / f"{first}.txt").write_text(
                f"{folder}\n\n" * (first == 0) + "\n\n".join(texts[first : first + 100])
            )
        Path(folder, "claims.txt").write_text("\n".join(changed[:1000]))
        for state in ("with indexing", "indexed"):
            row(
                "1,000 claims, 100,000 sentences: s, MB",
                state,
                *command("check", "-i", Path(folder, "claims.txt"), "--corpus", corpus),
            )


def ablations(data):
    """Train on RTE-1 and RTE-2, and score on RTE-3's dev set. Roles need spaCy's English model."""
    *training, dev = (
        read_labelled(data / f"entailment/{name}.xml")
        for name in ("rte1_dev", "rte1_test", "RTE2_dev", "RTE2_test", "RTE3_dev")
    )
    trainer = Trainer([pair for pairs in training for pair in pairs], Context.open())
    roles = ("roles", "roles-cosine", "roles-jensen-shannon", "roles-coverage")
    trials = {"default": recipe("default")}
    trials |= {f"with {name}": recipe("default", add=[name]) for name in roles}
    trials |= {f"{name} alone": ("logistic", (name,)) for name in roles}
    trials |= {f"without {name}": recipe("default", without=[name]) for name in recipe("default")[1]}
    everything = (*recipe("default")[1], *roles)
    trainer.probabilities(trainer.fit("logistic", everything), dev)  # One parse serves all the role groups.
    for name, settings in trials.items():
        said = trainer.probabilities(trainer.fit(*settings), dev) >= 0.5
        row(name, float(np.mean(said == [pair.entails for pair in dev])))
