"""From UKB's dictionary and context tokens to weighted items with their priors."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sensewalk.core import FormatError
from sensewalk.formats import ukb
from sensewalk.formats.text import FilePath
from sensewalk.ukb.dictionary import Dictionary
from sensewalk.ukb.knowledge_base import KnowledgeBase
from sensewalk.walk.rows import SparseRows, incidence

_TARGETS = (ukb.TARGET_WORD, ukb.TARGET_GROUP)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class InputFlags:
    dict_weight: bool = True
    smoothing: float = 1.0
    dict_strict: bool = False
    ctx_noweight: bool = False
    nopos: bool = False
    minput: bool = False


class Item(NamedTuple):
    """A word or a concept: its nodes, and their priors, which sum to 1."""

    lemma: str
    pos: str | None  # None for a concept.
    nodes: tuple[int, ...]
    priors: tuple[float, ...]


@dataclass
class Resolved:
    """A context's items with their weights, and its target tokens' ids and items, in order."""

    id: str
    weights: dict[Item, float] = field(default_factory=lambda: defaultdict(float))
    targets: list[tuple[str, Item]] = field(default_factory=list)


def report_skipped(error: FormatError) -> None:
    log.warning("Skipped: %s", error)


def concept_pos(name: str) -> str:
    return name.rpartition("-")[2] if "-" in name else ""


class Resolver:
    def __init__(self, base: KnowledgeBase, dictionary: FilePath | None, flags: InputFlags) -> None:
        self._base, self._flags, self._has_dictionary = base, flags, dictionary is not None
        self._unknown_targets: Counter[str] = Counter()
        self.entries: Mapping[str, dict[int, float]] = {}
        if dictionary:
            self.entries = Dictionary(
                dictionary, base, flags.smoothing if flags.dict_weight else None, flags.dict_strict
            )

    def contexts(self, path: FilePath) -> Iterator[Resolved]:
        skip = report_skipped if self._flags.minput else None
        for context_id, line, tokens in ukb.read_contexts(path, skip):
            resolved = Resolved(context_id)
            items: dict[tuple[str, str | None], tuple[Item, bool]] = {}
            for token, senses in _grouped(tokens):
                try:
                    if (item := self._item(token, senses)) is None:
                        self._unknown_targets[f"{token.lemma}#{token.pos}"] += token.control in _TARGETS
                        continue
                    is_group = token.control > ukb.CONCEPT
                    item, was_group = items.setdefault(item[:2], (item, is_group))
                    if was_group != is_group:
                        raise ValueError(f"{token.lemma} is used both with listed senses and with the dictionary's")
                    resolved.weights[item] += 1.0 if self._flags.ctx_noweight else token.weight
                    if token.control in _TARGETS:
                        resolved.targets.append((token.id, item))
                except ValueError as problem:
                    ukb.malformed(FormatError(path, line, str(problem)), skip)
            if resolved.weights and not any(resolved.weights.values()):
                raise FormatError(path, line, "all its known words have weight 0")
            yield resolved

    def report_unknown_targets(self) -> None:
        if unknown := +self._unknown_targets:
            examples = ", ".join(word for word, _ in unknown.most_common(3))
            log.warning("Targets with no known sense, and so no answer: %d (such as %s).", unknown.total(), examples)

    def _item(self, token: ukb.ContextToken, senses: list[ukb.ContextToken]) -> Item | None:
        base = self._base  # Its `numbers` are made on first use, and most contexts name no concept.
        pos = "" if self._flags.nopos else token.pos
        if token.control == ukb.CONCEPT:
            if token.lemma not in base.numbers:
                raise ValueError(f"the concept {token.lemma} is not in the graph")
            return Item(token.lemma, None, (base.numbers[token.lemma],), (1.0,))
        if token.control > ukb.CONCEPT:
            listed = (one for one in senses if one.lemma in base.numbers)
            weights = {base.numbers[one.lemma]: 1.0 if self._flags.ctx_noweight else one.weight for one in listed}
        elif not self._has_dictionary:
            raise ValueError(f"the word {token.lemma} needs a dictionary; give -D FILE")
        else:
            entry = self.entries.get(token.lemma, {})
            weights = {node: weight for node, weight in entry.items() if pos in ("", concept_pos(base.names[node]))}
        if not (total := sum(weights.values())):
            return None
        return Item(token.lemma, pos, tuple(weights), tuple(weight / total for weight in weights.values()))


def _grouped(tokens: list[ukb.ContextToken]) -> list[tuple[ukb.ContextToken, list[ukb.ContextToken]]]:
    """Each token, with the concepts that follow it if it heads a group."""
    groups: list[tuple[ukb.ContextToken, list[ukb.ContextToken]]] = []
    for token in tokens:
        if token.control == ukb.CONCEPT and groups and groups[-1][0].control > ukb.CONCEPT:
            groups[-1][1].append(token)
        else:
            groups.append((token, []))
    return groups


def as_matrices(contexts: Sequence[Resolved], size: int) -> tuple[dict[Item, int], SparseRows, SparseRows]:
    """The items' numbers, their priors over `size` nodes, and each context's weights over them."""
    numbers: dict[Item, int] = {}
    members = [[numbers.setdefault(item, len(numbers)) for item in context.weights] for context in contexts]
    weights, _ = incidence(members, [weight for context in contexts for weight in context.weights.values()])
    return numbers, SparseRows.stack([(np.array(item.nodes), np.array(item.priors)) for item in numbers], size), weights
