"""Setting aside what is layout and not language. Each character is replaced by one, so offsets still hold."""

import re
from collections.abc import Callable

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


def without_markup(text: str, is_word: Callable[[str], bool]) -> str:
    """HTML's tags and Markdown's marks at the start of a line become space, and broken words are mended."""

    def mended(match: re.Match[str]) -> str:
        first, hyphen, space, second = match.groups()
        is_compound = (
            hyphen != _FILLER
            and not is_word(first + second)
            and (second.istitle() or (is_word(first) and is_word(second)))
        )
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
