"""Labelled entailment pairs, from any kind of input."""

from collections.abc import Sequence

from sensewalk.core.errors import FormatError
from sensewalk.formats.corpora.rte import LabelledPair, read_pairs
from sensewalk.formats.corpora.rte6 import read_search_task, tasks_in
from sensewalk.formats.tables.inputs import read_input
from sensewalk.formats.text import FilePath, ending

_YES = "true yes entailment entails entailed supported".split()
_NO = "false no not_entailment non_entailment no_entailment unknown neutral contradiction contradicts".split()


def read_labelled(
    path: FilePath, columns: Sequence[str] = (), sheet: str | None = None, positive: str | None = None
) -> list[LabelledPair]:
    """`positive` names the label that means entailment, where the labels do not say."""
    if tasks_in(path):
        task = read_search_task(path)
        if task.gold is None:
            raise FormatError(path, None, "has no gold file, such as RTE6_Main_DEVSET_GS.xml")
        return task.pairs
    rows: list[tuple[int | None, Sequence[str]]]
    if ending(path) == ".xml":
        rows = [(None, pair[1:]) for pair in read_pairs(path)]
    else:
        table = read_input(path, ["text", "hypothesis", "label"], columns=columns, sheet=sheet)
        rows = [(row.line, row.values) for row in table.rows]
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
