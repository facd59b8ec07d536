"""The workbench's dictionaries and texts, in SQLite. Each change is a transaction of its own, on disk when it ends."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sensewalk.core import FormatError, InputError

VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, language TEXT NOT NULL, uploads INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS categories (
    id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    name TEXT NOT NULL, UNIQUE (project, name));
CREATE TABLE IF NOT EXISTS decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, category INTEGER NOT NULL REFERENCES categories ON DELETE CASCADE,
    word TEXT NOT NULL, state TEXT NOT NULL, sense TEXT NOT NULL, weight REAL NOT NULL, inflects INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS by_category ON decisions (category);
CREATE TABLE IF NOT EXISTS texts (
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE, text TEXT NOT NULL, columns TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
State = Literal["seed", "accepted", "rejected", "imported"]


class Project(NamedTuple):
    id: int
    name: str
    language: str
    uploads: int  # Counts the changes to its texts.


class Decision(NamedTuple):
    """A word's latest one holds. `sense` is a synset's id, if one was chosen."""

    word: str
    state: State
    sense: str = ""
    weight: float = 1.0
    inflects: bool = True


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path = folder / "workbench.sqlite"
        try:
            with self._transaction() as database:
                if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                    raise FormatError(self._path, None, f"has the format {version}. Upgrade sensewalk to open it")
                database.executescript(_SCHEMA)
        except sqlite3.DatabaseError as error:
            raise FormatError(self._path, None, f"cannot be opened ({error}). Give another --folder") from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            try:
                yield database
            except sqlite3.IntegrityError as error:
                is_taken = error.sqlite_errorname == "SQLITE_CONSTRAINT_UNIQUE"
                raise InputError("That name is taken." if is_taken else "That has been deleted. Reload.") from None

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return database.execute(statement, values).fetchall()

    def projects(self) -> dict[int, Project]:
        return {row[0]: Project(*row) for row in self._run("SELECT * FROM projects ORDER BY id")}

    def add_project(self, name: str, language: str) -> int:
        return int(self._run("INSERT INTO projects (name, language) VALUES (?, ?) RETURNING id", name, language)[0][0])

    def delete_project(self, project: int) -> None:
        self._run("DELETE FROM projects WHERE id = ?", project)

    def categories(self, project: int) -> dict[int, str]:
        return dict(self._run("SELECT id, name FROM categories WHERE project = ? ORDER BY id", project))

    def add(self, project: int, categories: dict[str, list[Decision]]) -> int:
        """To the categories of these names, which are made if need be. It gives the last one's id."""
        with self._transaction() as database:
            for name, decisions in categories.items():
                adding = "INSERT INTO categories VALUES (NULL, ?, ?) ON CONFLICT DO UPDATE SET name = name RETURNING id"
                [(category,)] = database.execute(adding, (project, name)).fetchall()
                rows = ((category, *one) for one in decisions)
                database.executemany("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows)
        return int(category)

    def delete_category(self, category: int) -> None:
        self._run("DELETE FROM categories WHERE id = ?", category)

    def decisions(self, category: int) -> tuple[dict[str, Decision], int | None]:
        """Those that hold, the latest last; and the id of that, if it can be undone."""
        rows = self._run("SELECT * FROM decisions WHERE category = ? ORDER BY id", category)
        holding: dict[str, Decision] = {}
        for row in rows:
            holding.pop(row[2], None)
            holding[row[2]] = Decision(*row[2:])
        return holding, rows[-1][0] if rows and rows[-1][3] != "imported" else None

    def undo(self, decision: int) -> None:
        """By its id, so that one tab never undoes what another has done since."""
        self._run("DELETE FROM decisions WHERE id = ?", decision)

    def set_texts(self, project: int, texts: Iterable[tuple[str, dict[str, str]]]) -> None:
        rows = [(project, text, json.dumps(columns)) for text, columns in texts]
        with self._transaction() as database:
            database.execute("DELETE FROM texts WHERE project = ?", (project,))
            database.executemany("INSERT INTO texts VALUES (?, ?, ?)", rows)
            database.execute("UPDATE projects SET uploads = uploads + 1 WHERE id = ?", (project,))

    def texts(self, project: int) -> list[tuple[str, dict[str, str]]]:
        """Each with its row's other columns."""
        rows = self._run("SELECT text, columns FROM texts WHERE project = ? ORDER BY rowid", project)
        return [(text, json.loads(columns)) for text, columns in rows]
