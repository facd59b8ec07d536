"""Checking the arguments of public calls, so that a wrong one gets our own error and not one from deep inside."""

import inspect
import os
from annotationlib import Format, get_annotations
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, wraps
from numbers import Integral, Real
from types import NoneType
from typing import Any, Literal, TypeAliasType, Union, cast, get_args, get_origin

import numpy as np

from sensewalk.core.errors import InputError

_ACCEPTED: dict[Any, Any] = {int: Integral, float: Real, bool: (bool, np.bool_)}
_NAMES = {str: "a string", int: "a whole number", float: "a number", bool: "True or False", NoneType: "None"}
_NAMES |= {os.PathLike: "a path"}


def checked[CheckedT: Callable[..., Any]](target: CheckedT) -> CheckedT:
    """Hold a function's arguments, or those of a class's public methods, to their annotations."""
    if isinstance(target, type):
        for name, member in list(vars(target).items()):
            if inspect.isfunction(member) and (name[0] != "_" or name in ("__init__", "__call__")):
                setattr(target, name, checked(member))
        return cast(CheckedT, target)
    names = target.__code__.co_varnames[: target.__code__.co_argcount]

    @cache
    def hints() -> dict[str, Any]:
        """Late, since importing must be quick. What it returns may be a type that is not imported at all."""
        return get_annotations(target, format=Format.FORWARDREF)

    @wraps(target)
    def call(*arguments: Any, **keywords: Any) -> Any:
        for name, value in (*zip(names, arguments, strict=False), *keywords.items()):
            if name in hints() and not _fits(value, hints()[name]):
                raise InputError(f"{name} must be {_described(hints()[name])}, not {repr(value)[:60]}.")
        return target(*arguments, **keywords)

    return cast(CheckedT, call)


def _parsed(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    kind = get_origin(hint) or hint
    return _parsed(kind.__value__) if isinstance(kind, TypeAliasType) else (kind, get_args(hint))


def _fits(value: Any, hint: Any) -> bool:
    kind, parts = _parsed(hint)
    if kind is Union:
        return any(_fits(value, part) for part in parts)
    if kind is Literal:
        return isinstance(value, str) and value in parts
    if kind is Any or not isinstance(kind, type):
        return True
    if kind is Mapping:
        return isinstance(value, Mapping) and all(all(map(_fits, item, parts)) for item in value.items())
    if parts and issubclass(kind, Iterable):  # The items of a stream are checked as they come.
        is_listed = isinstance(value, Collection) and kind is not Iterable and kind is not np.ndarray
        is_iterable = isinstance(value, Iterable) and not isinstance(value, str | bytes)
        return is_iterable and (not is_listed or all(_fits(one, parts[0]) for one in value))
    return isinstance(value, _ACCEPTED.get(kind, kind))


def _described(hint: Any) -> str:
    kind, parts = _parsed(hint)
    if kind is Union:
        return " or ".join(map(_described, parts))
    if kind is Literal:
        return f"one of {', '.join(parts)}"
    if parts and isinstance(kind, type) and issubclass(kind, Iterable):
        return f"a {'mapping' if kind is Mapping else 'list'} whose items are each {_described(parts[-1])}"
    return _NAMES.get(kind) or f"a {getattr(kind, '__name__', 'value')}"


def checked_count(count: object, name: str) -> int:
    if not isinstance(count, Integral) or int(count) < 1:
        raise InputError(f"{name} must be a whole number, at least 1, not {count!r}.")
    return int(count)


def checked_threads(threads: int | None) -> int:
    if threads is not None:
        return checked_count(threads, "threads")
    return os.process_cpu_count() or 1
