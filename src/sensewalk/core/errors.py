"""The errors that sensewalk raises on purpose. Each message says what went wrong and what to do."""


class SensewalkError(Exception):
    """The base of all of them."""


class InputError(SensewalkError, ValueError):
    """An argument cannot be used."""


class FormatError(InputError):
    """A file does not hold what it should."""

    def __init__(self, file: object, line: int | None, problem: str) -> None:
        super().__init__(file, line, problem)

    def __str__(self) -> str:
        file, line, problem = self.args
        return f"{file}: {problem}" if line is None else f"{file}, line {line}: {problem}"


class NotInWordNetError(InputError):
    """A word or an id names nothing in the wordnet in use."""


class ConvergenceError(SensewalkError):
    """A walk could not certify the tolerance that was asked for."""


def needs_extra(extra: str) -> str:
    """The end of a message about an optional part that is not installed."""
    return f"needs sensewalk's extra {extra!r}. In its clone, run: pip install '.[{extra}]'"
