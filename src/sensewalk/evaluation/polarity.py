"""Scoring rankings against Micro-WNOp."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sensewalk.core import FormatError, Integers, signature
from sensewalk.evaluation.measures import Evaluation, kendall_tau_p
from sensewalk.formats.corpora.gold import read_micrownop
from sensewalk.formats.text import FilePath
from sensewalk.lexicons.polarity import Polarity
from sensewalk.lexicons.seeds import Sides, of_file
from sensewalk.wordnet import WordNet, WordNetSource, ids, open_wordnet

SIDES = ("positivity", "negativity")


class GoldGroup(NamedTuple):
    synsets: Integers
    sides: Sides


def is_version_2(wordnet: WordNet) -> bool:
    return re.search(r"WordNet[- ]2\.0\b", wordnet.title) is not None


def read_gold(path: FilePath, wordnet: WordNet) -> dict[str, GoldGroup]:
    rows, groups = list(read_micrownop(path)), defaultdict(list)
    if (numbered := next((row for row in rows if "#" in row.ids[0]), None)) and not is_version_2(wordnet):
        problem = f"names senses by their numbers in WordNet 2.0, which differ in {wordnet.title}"
        advice = "Give 2.0 as --wordnet, or use Micro-WNOp's file for WordNet 3.0"
        raise FormatError(path, numbered.line, f"{problem}. {advice}")
    for synset, row in ids.resolve_rows(wordnet, path, ((row.line, row.ids[0], row) for row in rows)):
        groups[row.group].append((synset, row.positivity, row.negativity))
    if not groups:
        raise FormatError(path, None, "holds no judgements")
    tables = {group: np.array(judged).T for group, judged in groups.items()}
    return {group: GoldGroup(table[0].astype(int), Sides(table[1], table[2])) for group, table in tables.items()}


def evaluate_polarity(
    gold: FilePath, lexicon: Polarity | FilePath | None = None, wordnet: WordNetSource = None
) -> Evaluation:
    """Kendall's tau_p on each group of Micro-WNOp, for a ranking, a lexicon file, or the default."""
    lexicon = lexicon or Polarity(wordnet=wordnet)
    if isinstance(lexicon, Polarity):
        database, sides, made_by = lexicon.network.wordnet, lexicon.sides, lexicon.signature
    else:
        database = open_wordnet(wordnet)
        sides, made_by = (of_file(database, lexicon), signature(wordnet=database.title, lexicon=Path(lexicon).name))
    metrics = {
        f"{name.lower()}_{side}_tau_p": kendall_tau_p(judged, scores[group.synsets])
        for name, group in read_gold(gold, database).items()
        for side, judged, scores in zip(SIDES, group.sides, sides, strict=True)
    }
    return Evaluation(metrics, made_by)
