"""Tables for people to read."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TextIO

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_PAGE_ROWS = 200
_LISTED = 12
_SHORT = 24
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def print_table(columns: Iterable[str], rows: Iterable[Sequence[Any]], file: TextIO) -> None:
    console = Console(file=file, width=None if file.isatty() else 110)
    remaining = iter(rows)
    while page := [[_shown(value) for value in row] for row in islice(remaining, _PAGE_ROWS)]:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for place, name in enumerate(columns):
            is_short = all(len(row[place]) <= _SHORT for row in page)
            table.add_column(Text(name), no_wrap=is_short, overflow="fold")
        for row in page:
            table.add_row(*map(Text, row))
        with console.capture() as drawn:
            console.print(table)
        file.writelines(line.rstrip() + "\n" for line in drawn.get().splitlines())


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.0005 else f"{value:.0e}"
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, tuple | np.ndarray):
        shown = [_shown(one) for one in value[:_LISTED]] + ["…"] * (len(value) > _LISTED)
        return ("\n" if max(map(len, shown), default=0) > 2 * _SHORT else ", ").join(shown)
    return "" if value is None else _CONTROL.sub(" ", str(value))
