"""`wsd` and the gloss links against tagged senses."""

import re
from pathlib import Path

import numpy as np

from sensewalk.core import FormatError, InputError
from sensewalk.evaluation.measures import Evaluation, calibration_error, precision_recall
from sensewalk.formats.corpora.wsd import read_corpus, read_keys, read_spans
from sensewalk.formats.gloss_links import link_files
from sensewalk.formats.tables.header import TABLES
from sensewalk.formats.text import FilePath, ending
from sensewalk.graphs.gloss_links import load_links
from sensewalk.graphs.network import Network
from sensewalk.senses.corpus import tag_corpus
from sensewalk.senses.disambiguator import Disambiguator
from sensewalk.wordnet import comparable_key, ids


def evaluate_spans(gold: FilePath, disambiguator: Disambiguator) -> Evaluation:
    """From raw text. The last word with a sense in a gold span answers for it, as that is a compound's head."""
    texts, wordnet = list(read_spans(gold)), disambiguator.network.wordnet
    answers: list[tuple[bool, float]] = []
    for (_, spans), senses in zip(texts, disambiguator.pipe(text for text, _ in texts), strict=True):
        tagged = [sense for sense in senses if sense.synset]
        for start, end, synsets in spans:
            inside = [one for one in tagged if (one.start or 0) < end and start < (one.end or 0)]
            wanted = {wordnet.ids[ids.resolve_listed(wordnet, synset)] for synset in synsets}
            answers += [(one.synset in wanted, one.confidence or 0) for one in inside[-1:]]
    count, (right, confidences) = sum(len(spans) for _, spans in texts), np.array(answers).reshape(-1, 2).T
    metrics = precision_recall(int(right.sum()), len(answers), count)._asdict()
    metrics |= {"calibration_error": calibration_error(confidences, right), "instances": count}
    return Evaluation(metrics, disambiguator.signature)


def evaluate_wsd(
    gold: FilePath, disambiguator: Disambiguator, corpus: FilePath | None = None, raw: bool = False
) -> Evaluation:
    """`gold` is a key file. The corpus beside it, `X.data.xml` for `X.gold.key.txt`, is found unless it is given."""
    if ending(gold) in TABLES:
        return evaluate_spans(gold, disambiguator)
    if ending(gold) == ".xml":
        gold, corpus = re.sub(r"(\.data)?\.xml", ".gold.key.txt", str(gold)), gold
    corpus = corpus or re.sub(r"(\.gold)?\.key(\.txt)?$", ".data.xml", str(gold))
    if ending(corpus) != ".xml" or not Path(corpus).exists():
        raise InputError(f"There is no corpus beside {gold}. Give its XML file as -i.")
    if not disambiguator.network.wordnet.is_english:
        raise InputError("A key file holds English sense keys. For another language, give a table with text and gold.")
    keys = {instance: set(map(comparable_key, senses)) for instance, senses in read_keys(gold).items()}
    senses = tag_corpus(disambiguator, read_corpus(corpus), raw)
    if not (tagged := {instance: sense for instance, sense in senses if instance in keys}):
        raise FormatError(gold, None, f"has no instance of {corpus}")
    answers = {instance: sense for instance, sense in tagged.items() if sense.sense_key}
    right = {instance for instance, sense in answers.items() if comparable_key(sense.sense_key or "") in keys[instance]}
    lexicon = disambiguator.network.wordnet.lexicon
    firsts = set(map(comparable_key, lexicon.sense_keys.take(lexicon.entry_starts[np.unique(lexicon.sense_entries)])))
    others = {instance for instance, senses in keys.items() if firsts.isdisjoint(senses)}
    metrics = precision_recall(len(right), len(answers), len(keys))._asdict()
    metrics["f1_not_first"] = precision_recall(len(right & others), len(others & answers.keys()), len(others)).f1
    confidences = np.array([sense.confidence for sense in answers.values()], float)
    metrics["calibration_error"] = calibration_error(confidences, np.array([one in right for one in answers], bool))
    return Evaluation({**metrics, "instances": len(keys)}, f"{disambiguator.signature}|raw:{raw}")


def evaluate_glosses(gold: FilePath, network: Network) -> Evaluation:
    """The share of the gold links that the network has, and how many it has from synsets of those parts of speech."""
    wanted, ours = load_links(network.wordnet, link_files(gold))[0], network.gloss_links
    found = np.isin(wanted.pairs, ours.pairs)
    comparable = np.isin(network.wordnet.pos[ours.sources], np.unique(network.wordnet.pos[wanted.sources]))
    metrics = {"recall": float(found.mean()), "gold_links": len(found), "links": int(comparable.sum())}
    return Evaluation(metrics, network.signature())
