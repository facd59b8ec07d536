"""Labelled entailment pairs: RTE-1 to RTE-5 files, RTE-6 and RTE-7 folders, and tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias
from xml.etree import ElementTree

from sensewalk.errors import FormatError
from sensewalk.formats import xml
from sensewalk.formats.output import text_output
from sensewalk.formats.table_reader import read_table
from sensewalk.formats.text import FilePath, ending

Task: TypeAlias = Literal["main", "novelty"]

_YES = ("true", "yes", "entailment", "entails", "entailed", "supported")
_NO = (
    "false",
    "no",
    "not_entailment",
    "non_entailment",
    "no_entailment",
    "unknown",
    "neutral",
    "contradiction",
    "contradicts",
)


class RawPair(NamedTuple):
    id: str
    text: str
    hypothesis: str
    label: str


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


class SearchTask(NamedTuple):
    """An RTE-6 task. `hypotheses` has every (topic, hypothesis), and `gold` every entailing sentence."""

    pairs: list[LabelledPair]
    hypotheses: list[tuple[str, str]]
    gold: set[Candidate] | None


def read_pairs(path: FilePath) -> Iterator[RawPair]:
    count = 0
    for count, (pair, _) in enumerate(xml.elements(path, "pair"), 1):
        if pair.find("t") is None or pair.find("h") is None:
            raise FormatError(path, None, f"pair {pair.get('id', count)} lacks <t> or <h>")
        label = pair.get("entailment") or pair.get("value") or ""
        yield RawPair(pair.get("id", str(count)), xml.text_of(pair.find("t")), xml.text_of(pair.find("h")), label)
    if not count:
        raise FormatError(path, None, "has no <pair>, so it is not an RTE file")


def is_search_task(path: FilePath) -> bool:
    return Path(path).is_dir()


def tasks_in(path: FilePath) -> list[Task]:
    names: tuple[Task, ...] = ("main", "novelty")
    return [name for name in names if any(Path(path).glob(f"**/{name.capitalize()}_Task"))]


def read_labelled(
    path: FilePath, columns: Sequence[str] = (), sheet: str | None = None, positive: str | None = None
) -> list[LabelledPair]:
    """`positive` names the label that means entailment, where the labels do not say."""
    if is_search_task(path):
        task = read_search_task(path)
        if task.gold is None:
            raise FormatError(path, None, "has no gold file, such as RTE6_Main_DEVSET_GS.xml")
        return task.pairs
    rows: Iterable[tuple[int | None, Sequence[str]]]
    if ending(path) == ".xml":
        rows = ((None, pair[1:]) for pair in read_pairs(path))
    else:
        rows = (
            (row.line, row.values)
            for row in read_table(path, ["text", "hypothesis", "label"], columns=columns, sheet=sheet).rows
        )
    rows = list(rows)
    if positive is not None and not any(_entails(values[2], positive, path, line) for line, values in rows):
        raise FormatError(path, None, f"has no pair with the label {positive!r}")
    return [
        LabelledPair(text, hypothesis, _entails(label, positive, path, line))
        for line, (text, hypothesis, label) in rows
    ]


def _entails(label: str, positive: str | None, path: FilePath, line: int | None) -> bool:
    name = "_".join(label.casefold().replace("-", " ").split())
    if positive is not None and name:
        return label.strip().casefold() == positive.strip().casefold()
    if name not in (*_YES, *_NO):
        cause = "is ambiguous: 0 means entailment in GLUE, and 1 does elsewhere" if name.isdigit() else "is unknown"
        advice = "Use yes and no, or name the entailing label with --positive-label"
        raise FormatError(path, line, f"the label {label[:40]!r} {cause}. {advice}")
    return name in _YES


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
        stated = listing.with_name(f"{name}_hypotheses.xml")
        texts = {
            xml.attribute(one, "h_id", stated): xml.text_of(one.find("text")) for one, _ in xml.elements(stated, "H")
        }
        hypotheses += [(topic, hypothesis) for hypothesis in texts]
        for element, ancestors in xml.elements(listing, "CANDIDATE"):
            place = xml.attribute(element, "doc_id", listing), xml.attribute(element, "s_id", listing)
            candidate = Candidate(topic, xml.attribute(ancestors[-1], "h_id", listing), *place)
            if place not in sentences or candidate.hypothesis not in texts:
                problem = (
                    f"names hypothesis {candidate.hypothesis} and sentence {place[1]} of {place[0]}, but one is missing"
                )
                raise FormatError(listing, None, problem)
            pairs.append(
                LabelledPair(sentences[place], texts[candidate.hypothesis], candidate in (gold or ()), candidate)
            )
    if not hypotheses:
        raise FormatError(
            folder, None, f"is not an RTE-6 or RTE-7 folder: no Topic_*/{name}_Task/{name}_evaluation_pairs.xml"
        )
    return SearchTask(pairs, hypotheses, gold)


def _read_gold(root: Path, name: str) -> set[Candidate] | None:
    files = sorted(root.glob(f"**/*{name}*GS*.xml"), key=lambda file: "correct" not in file.name)
    if not files:
        return None
    return {
        Candidate(
            *(
                xml.attribute(*source, files[0])
                for source in ((topic, "t_id"), (hypothesis, "h_id"), (text, "doc_id"), (text, "s_id"))
            )
        )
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
        for candidate in sentences[topic, hypothesis]:
            ElementTree.SubElement(
                element, "text", doc_id=candidate.document, s_id=candidate.sentence, evaluation="YES"
            )
    ElementTree.indent(root)
    with text_output(path) as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n')
