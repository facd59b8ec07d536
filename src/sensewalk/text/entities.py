"""Named entities: runs of capitalised words."""

from collections.abc import Sequence
from typing import NamedTuple

from sensewalk.text.tagger import Token
from sensewalk.text.tags import Tag

_JOINERS = frozenset(("of", "de", "van", "von", "bin", "al", "la", "du", "&"))
TITLES = frozenset(("mr.", "mrs.", "ms.", "dr.", "prof.", "mr", "mrs", "ms", "dr", "sir"))


class Entity(NamedTuple):
    """Tokens `first` to `last`, half-open, and their words in lower case."""

    first: int
    last: int
    words: tuple[str, ...]


def is_name(token: Token, is_first: bool) -> bool:
    return token.tag == Tag.NAME or (token.is_content and not is_first and token.text.istitle())


def entities(tokens: Sequence[Token]) -> list[Entity]:
    named = [token.tag == Tag.NAME for token in tokens]
    for at in range(1, len(tokens) - 1):
        # "Bank of England", "George W. Bush", and the adjective in "European Union"
        if named[at + 1] and (
            (
                named[at - 1]
                and (tokens[at].lemma in _JOINERS or (tokens[at].lemma == "." and len(tokens[at - 1].text) == 1))
            )
            or is_name(tokens[at], False)
        ):
            named[at] = True
    found, first = [], 0
    for at, inside in enumerate([*named, False]):
        if not inside:
            forms = (word for token in tokens[first:at] for word in token.lemma.split("_"))
            if words := tuple(word.replace(".", "") for word in forms if word not in TITLES and word != "."):
                found.append(Entity(first, at, words))
            first = at + 1
    return found
