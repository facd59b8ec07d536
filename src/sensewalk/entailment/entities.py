"""Named entities: runs of capitalised words."""

from collections.abc import Sequence
from typing import NamedTuple

from sensewalk.lang.language import Language
from sensewalk.text.views import Token


class Entity(NamedTuple):
    """Tokens `first` to `last`, half-open, and their words in lower case."""

    first: int
    last: int
    words: tuple[str, ...]


def is_name(token: Token, is_first: bool) -> bool:
    return token.is_name or (token.is_content and not is_first and token.text.istitle())


def _is_cased(tokens: Sequence[Token]) -> bool:
    """In a headline or in capitals throughout, a capital says nothing."""
    return any(token.text.islower() and (token.is_content or len(tokens) < 7) for token in tokens)


def _is_entity(tokens: Sequence[Token], at: int) -> bool:
    """The tagger gives "Senator" and "Bank" their senses, but with a capital they belong to the name all the same."""
    token, following = tokens[at], tokens[min(at + 1, len(tokens) - 1)]
    is_telling = at > 0 or " " in token.text or (following.is_content and following.text[0].isupper())
    return token.is_name or (
        token.pos == "n" and token.is_content and is_telling and token.text.split()[-1][0].isupper()
    )


def entities(tokens: Sequence[Token], language: Language) -> list[Entity]:
    named = (
        [_is_entity(tokens, at) for at in range(len(tokens))]
        if _is_cased(tokens)
        else [token.is_name and " " in token.text for token in tokens]
    )
    for at in range(1, len(tokens) - 1):
        # "Bank of England", "George W. Bush", and the adjective in "European Union"
        if named[at + 1] and (
            (
                named[at - 1]
                and (
                    tokens[at].lemma in language.name_joiners
                    or (tokens[at].lemma == "." and len(tokens[at - 1].text) == 1)
                )
            )
            or is_name(tokens[at], False)
        ):
            named[at] = True
    found, first = [], 0
    for at, inside in enumerate([*named, False]):
        if not inside:
            forms = (word for token in tokens[first:at] for word in token.lemma.split("_"))
            if words := tuple(word.replace(".", "") for word in forms if word not in language.titles and word != "."):
                found.append(Entity(first, at, words))
            first = at + 1
    return found
