"""The pages of `polarity` and `rank`, which show the rows that were printed."""

from collections.abc import Iterable, Sequence
from typing import Any

from sensewalk.formats.text import FilePath
from sensewalk.lexicons.polarity import Polarity
from sensewalk.lexicons.ranked import CorpusWord, RankedSynset
from sensewalk.lexicons.ranking import Ranking
from sensewalk.report.pages import MAX_RANKED_ROWS, RankedRow, write_ranking
from sensewalk.wordnet import ids

_ROLES = {"for": "ranked by", "and": "and by", "against": "against", "exclude": "without"}
_NAMED_SEEDS = 8


def _shown[RowT](rows: Sequence[RowT], both_ends: bool) -> Sequence[RowT]:
    half = MAX_RANKED_ROWS // 2
    return [*rows[:half], *rows[-half:]] if both_ends and len(rows) > MAX_RANKED_ROWS else rows[:MAX_RANKED_ROWS]


def _sense_row(sense: Any, *scores: str) -> RankedRow:
    values, words = {name: getattr(sense, name) for name in scores}, ", ".join(sense.lemmas).replace("_", " ")
    return RankedRow(sense.name, sense.synset, values, words, sense.gloss, sense.paths)


def write_polarity(path: FilePath, title: str, polarity: Polarity, synsets: Sequence[int]) -> None:
    rows = [_sense_row(one, "positivity", "negativity") for one in polarity.describe(_shown(synsets, True), True)]
    write_ranking(path, title, rows, len(synsets), "senses", polarity.signature)


def _row(ranking: Ranking, result: Any) -> RankedRow:
    """A word has the gloss and the paths of its first sense."""
    names = [result.synset] if isinstance(result, RankedSynset) else result.senses[:1]
    sense = next(ranking.describe([ids.resolve(ranking.wordnet, name) for name in names], True), None)
    if isinstance(result, RankedSynset):
        return _sense_row(sense, "score")
    note, words = result.pos or "", ""
    if isinstance(result, CorpusWord):
        note, words = f"{note} × {result.count:,}", f"“{result.example}”"
    gloss, paths = (sense.gloss, sense.paths) if sense else ("", ())
    return RankedRow(result.word, note, {"score": result.score}, words, gloss, paths)


def write_rank(path: FilePath, ranking: Ranking, results: Iterable[Any], kind: str) -> None:
    listed, title = list(results), [kind.capitalize()]
    for role, phrase in _ROLES.items():
        if words := list(dict.fromkeys(seed.word for seed in ranking.seeds if seed.role == role)):
            title += [phrase, ", ".join(words[:_NAMED_SEEDS])]
    rows = [_row(ranking, one) for one in _shown(listed, ranking.is_two_sided)]
    write_ranking(path, " ".join(title), rows, len(listed), kind, ranking.signature)
