"""What the package exports is documented and complete, and its modules import each other one way only."""

import ast
import inspect
import re
import sys
from functools import cached_property
from graphlib import TopologicalSorter
from typing import get_args, get_origin

import pytest

import sensewalk

EXPORTED = {name: getattr(sensewalk, name) for name in sensewalk.__all__ if not name.startswith("_")}


def is_ours(value):
    return getattr(value, "__module__", "").startswith("sensewalk.")


def public_calls():
    """Exported functions, and the methods and properties of exported classes, inherited ones included."""
    for name, value in EXPORTED.items():
        if not inspect.isclass(value):
            yield name, inspect.unwrap(value)
            continue
        for member in (one for one in dir(value) if one == "__call__" or not one.startswith("_")):
            found = inspect.getattr_static(value, member)
            found = found.fget if isinstance(found, property) else found
            found = found.func if isinstance(found, cached_property) else getattr(found, "__func__", found)
            if inspect.isfunction(found) and is_ours(found):
                yield f"{name}.{member}", inspect.unwrap(found)


def classes_in(hint, scope):
    """A name that is imported only for type checkers is looked for among all our classes."""
    hint = getattr(hint, "__forward_arg__", hint)
    if isinstance(hint, str):
        modules = [module for name, module in list(sys.modules.items()) if name.startswith("sensewalk.")]
        for name in re.findall(r"\w+", hint):
            for found in [scope[name]] if name in scope else [vars(module).get(name) for module in modules]:
                if not isinstance(found, str):
                    yield from classes_in(found, scope)
    elif origin := get_origin(hint):
        for part in (origin, *get_args(hint)):
            if not isinstance(part, str):
                yield from classes_in(part, scope)
    elif inspect.isclass(hint) and is_ours(hint):
        yield hint


def test_every_public_class_has_a_docstring():
    """From the source, since dataclasses and named tuples make one up."""
    classes = {name: value for name, value in EXPORTED.items() if inspect.isclass(value)}
    written = {name: ast.get_docstring(ast.parse(inspect.getsource(one)).body[0]) for name, one in classes.items()}
    assert [name for name, docstring in written.items() if not docstring] == []


def test_every_public_call_has_a_docstring():
    calls = dict(public_calls())
    assert {"Vectorizer.pipe", "EntailmentModel.load", "Document.sentences", "to_pandas"} <= set(calls)
    assert [name for name, call in calls.items() if not call.__doc__] == []


def test_every_type_that_a_public_call_returns_is_exported():
    returned = {
        (name, kind)
        for name, call in public_calls()
        for kind in classes_in(call.__annotations__.get("return"), call.__globals__)
    }
    assert {("Ranker.__call__", sensewalk.Ranking), ("Checker.novelty", sensewalk.NewSentence)} <= returned
    assert sorted(f"{name}: {kind.__name__}" for name, kind in returned if kind not in EXPORTED.values()) == []


def test_there_is_no_import_circle():
    """Imports inside functions and those for type checkers count too."""
    grimp = pytest.importorskip("grimp", reason="the lint extra is not installed")
    graph = grimp.build_graph("sensewalk", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "sensewalk.core.errors" in imports["sensewalk.core.checks"]
    TopologicalSorter(imports).prepare()  # Its error lists the circle.
