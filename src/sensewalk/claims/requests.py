"""What is to be checked, from whatever a caller or a table's row gives."""

import ast
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sensewalk.core import InputError
from sensewalk.formats.tables.header import column_key
from sensewalk.formats.tables.names import ANSWER_COLUMNS, CONTEXT_COLUMNS
from sensewalk.text import pair_size, text_size

type ClaimItem = str | Sequence[str] | Mapping[str, Any]
_CLAIM_COST = 10  # As many characters of context as one of a claim takes time for.
_TEXT_KEYS = ("text", "page_content", "content")  # Of a passage that is an object.


class Request(NamedTuple):
    """`context` is a text, a tuple of passages, or None for the corpus."""

    text: str
    is_answer: bool = False
    document: str = ""
    context: str | tuple[str, ...] | None = None


def request_of(item: Any) -> Request:
    if isinstance(item, Request):
        return item
    if not isinstance(item, Mapping):
        return Request(item) if isinstance(item, str) or not pair_size(item) else Request(item[0], False, item[1])
    given = {column_key(str(name)): value for name, value in item.items() if value is not None}
    name = next((name for name in map(column_key, ("claim", "text", *ANSWER_COLUMNS)) if name in given), None)
    if name is None:
        raise InputError(
            f"An item needs a claim or an answer, but this one has {', '.join(map(str, item)) or 'nothing'}."
        )
    contexts = [context_of(given[key]) for key in map(column_key, CONTEXT_COLUMNS) if key in given]
    text, document = given[name], given.get("document", "")
    pair_size((text, document))
    return Request(
        text, name not in ("claim", "text"), document, next(filter(None, contexts), "" if contexts else None)
    )


def context_of(value: Any) -> str | tuple[str, ...]:
    """A table's cell holds a list as JSON or, if pandas wrote it, as Python does."""
    for parse in (json.loads, ast.literal_eval):
        if isinstance(value, str) and value.lstrip().startswith("[") and value.rstrip().endswith("]"):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                parsed = parse(value.strip())
                value = (
                    parsed if isinstance(parsed, list) and all(isinstance(one, str | dict) for one in parsed) else value
                )
    if isinstance(value, str):
        return value if text_size(value) and value.strip() else ""
    if isinstance(value, Mapping | bytes) or not hasattr(value, "__iter__"):
        raise InputError(f"A context must be a text or a list of texts, not {type(value).__name__}.")
    passages: Any = (
        next((one[key] for key in _TEXT_KEYS if key in one), one) if isinstance(one, Mapping) else one for one in value
    )
    return tuple(passage for passage in passages if text_size(passage))


def request_size(item: Any) -> int:
    text, _, _, context = request_of(item)
    return _CLAIM_COST * text_size(text) + (len(context) if isinstance(context, str) else sum(map(len, context or ())))
