"""RTE's files: the pairs of RTE-1 to 5, and the topics, candidates and submissions of RTE-6 and 7."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, get_args
from xml.etree import ElementTree

from sensewalk.core import FormatError
from sensewalk.formats import xml
from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath

Task = Literal["main", "novelty"]


class Candidate(NamedTuple):
    """Where a pair of RTE-6 comes from."""

    topic: str
    hypothesis: str
    document: str
    sentence: str


class LabelledPair(NamedTuple):
    text: str
    hypothesis: str
    entails: bool
    candidate: Candidate | None = None


def read_pairs(path: FilePath) -> Iterator[tuple[str, str, str, str]]:
    """Each pair's id, text, hypothesis and label."""
    count = 0
    for count, (pair, _) in enumerate(xml.elements(path, "pair"), 1):
        if pair.find("t") is None or pair.find("h") is None:
            raise FormatError(path, None, f"pair {pair.get('id', count)} lacks <t> or <h>")
        label = pair.get("entailment") or pair.get("value") or ""
        yield pair.get("id", str(count)), xml.text_of(pair.find("t")), xml.text_of(pair.find("h")), label
    if not count:
        raise FormatError(path, None, "has no <pair>, so it is not an RTE file")


class SearchTask(NamedTuple):
    """An RTE-6 task. `hypotheses` has every (topic, hypothesis), and `gold` every entailing sentence."""

    pairs: list[LabelledPair]
    hypotheses: list[tuple[str, str]]
    gold: set[Candidate] | None


def tasks_in(path: FilePath) -> list[Task]:
    return [name for name in get_args(Task) if any(Path(path).glob(f"**/{name.capitalize()}_Task"))]


def read_search_task(folder: FilePath, task: Task = "main") -> SearchTask:
    root, name = Path(folder), task.capitalize()
    gold = _read_gold(root, name)
    pairs, hypotheses = [], []
    for listing in sorted(root.glob(f"**/{name}_Task/{name}_evaluation_pairs.xml")):
        topic_folder = listing.parent.parent
        topic = topic_folder.name.removeprefix("Topic_")
        sentences = {
            (ancestors[0].get("doc_id", file.stem), sentence.get("s_id")): xml.text_of(sentence)
            for file in sorted(topic_folder.glob("Corpus/*.xml"))
            for sentence, ancestors in xml.elements(file, "S")
        }
        file = listing.with_name(f"{name}_hypotheses.xml")
        texts = {xml.attribute(one, "h_id", file): xml.text_of(one.find("text")) for one, _ in xml.elements(file, "H")}
        hypotheses += [(topic, hypothesis) for hypothesis in texts]
        for element, ancestors in xml.elements(listing, "CANDIDATE"):
            place = xml.attribute(element, "doc_id", listing), xml.attribute(element, "s_id", listing)
            candidate = Candidate(topic, xml.attribute(ancestors[-1], "h_id", listing), *place)
            if place not in sentences or candidate.hypothesis not in texts:
                problem = f"lacks hypothesis {candidate.hypothesis}, or sentence {place[1]} of {place[0]}"
                raise FormatError(listing, None, f"names a pair, but its topic {problem}")
            entails = candidate in (gold or ())
            pairs.append(LabelledPair(sentences[place], texts[candidate.hypothesis], entails, candidate))
    if not hypotheses:
        raise FormatError(folder, None, f"is not RTE-6 or RTE-7: no Topic_*/{name}_Task/{name}_evaluation_pairs.xml")
    return SearchTask(pairs, hypotheses, gold)


def _read_gold(root: Path, name: str) -> set[Candidate] | None:
    if not (files := sorted(root.glob(f"**/*{name}*GS*.xml"), key=lambda file: "correct" not in file.name)):
        return None
    keys = "t_id", "h_id", "doc_id", "s_id"
    return {
        Candidate(*map(partial(xml.attribute, path=files[0]), (topic, hypothesis, text, text), keys))
        for topic, _ in xml.elements(files[0], "TOPIC")
        for hypothesis in topic.iter("H")
        for text in hypothesis.iter("text")
        if text.get("evaluation", "YES").upper() == "YES"
    }


def write_submission(path: FilePath | None, task: SearchTask, chosen: Iterable[Candidate]) -> None:
    """Every topic and hypothesis appears, even with no sentence."""
    sentences = defaultdict(list)
    for candidate in chosen:
        sentences[candidate[:2]].append(candidate)
    root = ElementTree.Element("entailment_corpus")
    topics = {topic: ElementTree.SubElement(root, "TOPIC", t_id=topic) for topic in dict(task.hypotheses)}
    for topic, hypothesis in task.hypotheses:
        element = ElementTree.SubElement(topics[topic], "H", h_id=hypothesis)
        for _, _, document, sentence in sentences[topic, hypothesis]:
            ElementTree.SubElement(element, "text", doc_id=document, s_id=sentence, evaluation="YES")
    ElementTree.indent(root)
    with text_output(path) as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n')
