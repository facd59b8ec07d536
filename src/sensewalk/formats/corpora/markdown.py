"""A document's blocks of plain text, with where each came from and what it stands under."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import Any, Literal

NO_BLOCK = -1
_HAS_STRUCTURE = re.compile(r"^[ \t]*+(?:[#>=|`~•*+-]|\d+[.)]\s)|[|*_`<\\&\[~]", re.MULTILINE).search
_HAS_MARKUP = re.compile(r"[*_`<\\&\[~]").search
_BULLET = re.compile(r"^([ \t]*+)[•◦▪](?=\s)", re.MULTILINE)
_STRUCK_TAG = re.compile(r"<(/?)(?:del|s|strike)\b", re.IGNORECASE)
_STRUCK_HTML = re.compile(r"<(del|s|strike)\b[^<>]*>(?:(?!<\1\b).)*?</\1>|<!--(?:(?!-->).)*+(?:-->)?", re.I | re.S)
_TICKS = {**dict.fromkeys("✓✔✅☑", "yes"), **dict.fromkeys([*"✗✘❌×-–—", "n/a", "none"], "no")}


@dataclass(slots=True)
class Block:
    """`heading` and `leader` are the numbers of other blocks: its section's heading, and a list's lead-in."""

    kind: Literal["text", "heading", "item", "cell", "code", "html"]
    text: str = ""
    pieces: list[tuple[int, int]] = field(default_factory=list)  # Where each run starts, in `text` and in the source.
    heading: int = NO_BLOCK
    leader: int = NO_BLOCK
    label: str = ""  # A cell's headers.

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        pieces = (self.pieces[bisect_right(self.pieces, at, key=lambda piece: piece[0]) - 1] for at in (start, end - 1))
        first, last = (source - own for own, source in pieces)
        return start + first, end + last


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    # People indent prose. Inline marks are parsed only in blocks that have some.
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "text_join"])


def blocks_of(source: str) -> list[Block]:
    """Plain text is Markdown too. Struck-out text, comments, images and link targets are left out."""
    # These keep the length, so that offsets hold.
    source = _BULLET.sub(
        r"\1-", source.replace("\r\n", " \n").replace("\r", "\n").replace("\f", "\n").replace("\0", " ")
    )
    if not _HAS_STRUCTURE(source):
        return [Block("text", source, [(0, 0)])]
    return _Reader(source).blocks


class _Reader:
    def __init__(self, source: str) -> None:
        self._source, self._at, self._links = source, 0, dict[str, Any]()
        self.blocks: list[Block] = []
        self._headings: list[tuple[str, int]] = []
        tokens: list[Any] = []
        _parser().block.parse(source, _parser(), self._links, tokens)
        line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        leaders: list[int] = []  # One for each list that is open.
        rows: list[list[Block]] = []
        for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
            self._at = max(self._at, line_starts[token.map[0]]) if token.map else self._at
            if token.type.endswith("list_open"):
                leaders.append(self._leader(is_nested=bool(leaders)))
            elif token.type.endswith("list_close"):
                leaders.pop()
            elif token.type == "tr_open":
                rows.append([])
            elif token.type == "table_close":
                self._add_table(rows)
                rows = []
            elif token.type in ("fence", "html_block"):
                text = _STRUCK_HTML.sub(lambda match: " " * len(match[0]), token.content)
                self._add(self._read("code" if token.type == "fence" else "html", iter([(text, token.content)])))
            elif token.type == "inline" and before.tag in ("td", "th"):
                rows[-1].append(self._read("cell", self._runs(token.content)))
            elif token.type == "inline" and before.type == "heading_open":
                self._headings = [one for one in self._headings if one[0] < before.tag]
                self._add(self._read("heading", self._runs(token.content)))
                self._headings.append((before.tag, len(self.blocks) - 1))
            elif token.type == "inline":
                self._add(self._read("item" if leaders else "text", self._runs(token.content)), *leaders[-1:])

    def _add(self, block: Block, leader: int = NO_BLOCK) -> None:
        block.heading, block.leader = self._headings[-1][1] if self._headings else NO_BLOCK, leader
        self.blocks.append(block)

    def _leader(self, is_nested: bool) -> int:
        """What stands before a list leads into it, unless it is a finished sentence."""
        is_open = self.blocks and (is_nested or not self.blocks[-1].text.rstrip().endswith((".", "!")))
        return len(self.blocks) - 1 if is_open and self.blocks[-1].kind not in ("cell", "code") else NO_BLOCK

    def _runs(self, content: str) -> Iterator[tuple[str, str]]:
        """Each run of text as it is shown, and as it is written. What is not shown has an empty string."""
        if not _HAS_MARKUP(content):
            yield content, content
            return
        tokens: list[Any] = []
        struck = 0
        for token in _parser().inline.parse(content, _parser(), self._links, tokens):
            tag = _STRUCK_TAG.match(token.content) if token.type == "html_inline" else None
            struck = max(struck + (token.nesting if token.tag == "s" else (-1 if tag[1] else 1) if tag else 0), 0)
            if token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
                yield "\n", token.content or "\n"
            elif token.content:
                is_shown = token.type in ("text", "text_special", "code_inline") and not struck
                written = token.markup if token.type == "text_special" else token.content
                yield token.content if is_shown else "", written

    def _read(self, kind: Any, runs: Iterator[tuple[str, str]]) -> Block:
        """The parser gives no offsets within a block, so each run is looked for after the last."""
        block, parts, length = Block(kind), [], 0
        for shown_run, written_run in runs:
            for shown, written in zip(shown_run.splitlines(True) or [""], written_run.splitlines(True), strict=False):
                found = self._source.find(bare := written.strip("\n"), self._at, self._at + len(written) + 2000)
                block.pieces.append((length, self._at if found < 0 else found))
                self._at, length = self._at if found < 0 else found + len(bare), length + len(shown)
                parts.append(shown)
        block.text = "".join(parts)
        return block

    def _add_table(self, rows: list[list[Block]]) -> None:
        """A cell is labelled as in "Plan Pro, Price". Converters give a table with no header an empty one."""
        leader = self._leader(is_nested=False)
        header, *body = rows if any(cell.text.strip() for cell in rows[0]) or len(rows) == 1 else rows[1:]
        names = [cell.text for cell in header]
        figures = [any(map(str.isdigit, row[-1].text)) for row in (header, *body)]
        if header is not rows[0] and len(header) == 2 and (figures[0] or not all(figures[1:])):  # Names and values.
            names, body = ["", ""], rows[1:]
        for first, *rest in body or [header]:
            row = f"{names[0]} {first.text}".strip() if body else first.text
            for name, cell in list(zip(names[1:], rest, strict=True)) or [(names[0], first)]:
                cell.label = ", ".join(filter(None, (row * bool(rest), name * bool(body))))
                cell.text = _TICKS.get(cell.text.strip("\ufe0f ").lower(), cell.text)
                self._add(cell, leader)
