"""A text's layout: its markup, where its sentences end, and what the capitals in each one mean."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import cast

import numpy as np

from sensewalk.core import Array, Integers, latest, shifted
from sensewalk.lang.language import Language
from sensewalk.text.batch import ALL_LOWER, ALL_UPPER, HEADLINE, MIXED_CASE, OPENS, TOO_SHORT, TOUCHES, TokenBatch
from sensewalk.text.forms import INITIAL, LOWER, MARK, TITLE, UPPER
from sensewalk.text.vocabulary import Describe

BREAK = "\u2029"  # No sentence goes on past it.
_FILLER = "\u00ad"  # Invisible within a word.
_BLOCKS = frozenset("p br div li ul ol tr td th table h1 h2 h3 h4 h5 h6 hr title blockquote section pre".split())
_HTML = re.compile(
    r"""<!--(?:(?!<!--).)*?--> | <(script|style)\b[^<>]*>(?:(?!<\1\b).)*?</\1> | <!doctype[^<>]*>
    | </?(?P<name>[a-z][\w-]*+)(?:\s++[\w:-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>"']++))*+\s*+/?>""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_LINE_MARK = re.compile(r"^[ \t]*+(?:#{1,6}[ \t](?P<heading>.*\n)?|[-*+•][ \t]|\d{1,2}[.)][ \t]|\|)", re.MULTILINE)
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]++)([-‐\u00ad])([ \t]*+\r?\n[ \t]*+)(?=([^\W\d_]++))")
_has_broken_word = re.compile(r"[-‐\u00ad][ \t]*+\r?\n").search
MAX_SENTENCE_CHARACTERS = 2000
_WRAPPED_SHARE = 0.25
_WORD, _FUNCTION, _COMMA, _STOP, _WIDE_STOP, _PAUSE, _SHORTENED, _CLOSER, _QUOTE, _OPENER = range(10)


def without_markup(text: str, is_word: Callable[[str], bool]) -> str:
    """HTML's tags and Markdown's marks at the start of a line become space, and broken words are mended."""

    def mended(match: re.Match[str]) -> str:
        first, hyphen, space, second = match.groups()
        are_words = second.istitle() or (is_word(first) and is_word(second))
        is_compound = hyphen != _FILLER and are_words and not is_word(first + second)
        return first + (hyphen if is_compound else _FILLER) + _FILLER * len(space)

    if "<" in text:
        text = _HTML.sub(_blank_tag, text)
    if "\n" in text or text[:1] in "#-*+•|":
        text = _LINE_MARK.sub(_blank_mark, _BROKEN_WORD.sub(mended, text) if _has_broken_word(text) else text)
    return text


def _blank_tag(match: re.Match[str]) -> str:
    return (BREAK if (match["name"] or "").lower() in _BLOCKS else " ") * len(match[0])


def _blank_mark(match: re.Match[str]) -> str:
    heading = match["heading"][:-1] + BREAK if match["heading"] else ""
    return BREAK * (len(match[0]) - len(heading)) + heading


@lru_cache(maxsize=2)
def _role_finder(language: Language) -> Describe:
    roles = {
        **{word: _FUNCTION for word in language.function_words if word[-1].isalpha()},
        **{word: _SHORTENED for word in language.abbreviations if word not in language.titles},
        **dict.fromkeys(".!?", _STOP),
        **dict.fromkeys((")", "]", "”", "»", "''", "」", "』"), _CLOSER),
        **dict.fromkeys((":", "“", "``"), _OPENER),
        **dict.fromkeys("\"'*", _QUOTE),
        **{",": _COMMA, "。": _WIDE_STOP, "...": _PAUSE},
    }
    return lambda form: (roles.get(form.key) or _SHORTENED * (form.key[1::2] in ("..", "...")),)


def _roles_in(batch: TokenBatch) -> Integers:
    return cast(Integers, batch.by_form(_role_finder(batch.vocabulary.lexicon.language))[0].astype(np.int8))


def in_sentences(batch: TokenBatch, lines: Integers) -> TokenBatch:
    """`lines` counts the line ends before each token. A run with no sentence end in it is cut."""
    roles = _roles_in(batch)
    begins = batch.starts_sentence | _after_stop(batch, roles) | _after_line(batch, roles, lines)
    stretches = (batch.starts - batch.starts[latest(begins)]) // MAX_SENTENCE_CHARACTERS
    begins |= stretches > shifted(stretches, -1)
    return with_casing(replace(batch, sentences=np.cumsum(begins) - 1), roles)


def _after_stop(batch: TokenBatch, roles: Integers) -> Array:
    shapes, touches = batch.shapes, batch.has(TOUCHES)
    closes = (roles == _CLOSER) | ((roles == _QUOTE) & touches)
    last = shifted(latest(~closes), -1)  # The token before, looking through closing quotes and brackets.
    stop, is_bare = roles[last], last == np.arange(len(last)) - 1
    before_stop = np.where(batch.has(TOUCHES) & ~batch.starts_sentence, shifted(shapes, -1), MARK)[last]
    is_new = (shapes != LOWER) & (roles == _FUNCTION)  # As "The" is, after "in the U.S." or "plan B."
    after_period = np.where(touches, (shapes == TITLE) & (before_stop == LOWER), is_bare | (shapes != LOWER))
    after_period = np.where(is_bare & (before_stop == INITIAL), is_new, after_period)
    kinds = [stop == _STOP, stop == _PAUSE, stop == _SHORTENED]
    ends = np.select(kinds, [after_period, shapes == TITLE, is_new], stop == _WIDE_STOP)
    return cast(Array, ends & ~closes & (roles != _STOP) & (roles != _COMMA))


def _after_line(batch: TokenBatch, roles: Integers, lines: Integers) -> Array:
    """Where few lines go on in lower case, each line is a unit of its own, with or without a full stop."""
    is_lower, joins = batch.shapes == LOWER, (lines == 1) & ~batch.starts_sentence
    is_wrapped = batch.count(joins & is_lower) >= _WRAPPED_SHARE * batch.count(joins)
    is_open = shifted(((roles == _FUNCTION) & is_lower) | (roles == _COMMA), -1)
    return cast(Array, (lines > 1) | (joins & ~(is_wrapped[batch.owners] | is_lower | is_open)))


def _casings(batch: TokenBatch, is_function: Array) -> Integers:
    """For each token, its sentence's casing."""
    content = np.where(is_function, MARK, batch.shapes)
    lower, title, upper = (np.bincount(batch.sentences, content == shape) for shape in (LOWER, TITLE, UPPER))
    capitals = np.bincount(batch.sentences, (batch.shapes > LOWER) & (batch.shapes <= INITIAL))
    small = np.bincount(batch.sentences, (batch.shapes == LOWER) & ~batch.has(TOUCHES))
    tests = [capitals == 0, (small + title == 0) & (capitals > 1), title + upper > 2 + 3 * lower, small + lower > 0]
    kinds = np.select(tests, [ALL_LOWER, ALL_UPPER, HEADLINE, MIXED_CASE], TOO_SHORT)
    return kinds[batch.sentences]


def with_casing(batch: TokenBatch, roles: Integers | None = None) -> TokenBatch:
    roles = _roles_in(batch) if roles is None else roles
    invites = (roles == _OPENER) | (roles == _STOP) | ((roles == _QUOTE) & ~batch.has(TOUCHES))
    opens = latest(batch.starts_sentence | shifted(invites, -1)) >= latest(np.append(False, batch.shapes != MARK))[:-1]
    return replace(batch, casings=_casings(batch, roles == _FUNCTION), flags=batch.flags | opens * OPENS)


def sentence_spans(batch: TokenBatch) -> tuple[Integers, Integers]:
    """The sentences that have a word: their numbers, and the text, start and end of each."""
    firsts, lasts = np.flatnonzero(batch.starts_sentence), np.flatnonzero(batch.ends_sentence)
    worded = np.unique(batch.sentences[batch.shapes != MARK])
    return worded, np.column_stack([batch.owners[firsts], batch.starts[firsts], batch.ends[lasts]])[worded]
