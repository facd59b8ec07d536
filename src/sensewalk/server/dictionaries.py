"""The screen for building dictionaries. Each action is saved, and answered with the screen as it then is."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel

from sensewalk.core import InputError
from sensewalk.lexicons.feedback import Suggester
from sensewalk.lexicons.ranking import Ranking
from sensewalk.scoring.counting import LexiconScorer
from sensewalk.server import files
from sensewalk.server.store import Decision, Project, State, Store
from sensewalk.server.texts import Occurrences, Texts
from sensewalk.server.warm import WarmJobs
from sensewalk.wordnet import WordNet, ids

_SUGGESTIONS, _LINES, _STAND_IN_SEEDS, _LISTED = 15, 3, 20, 300
_STATES: dict[str, State] = {"accept": "accepted", "reject": "rejected", "sense": "seed"}
_Seeds = tuple[str, ...]


class Place(BaseModel):
    """What a tab shows, and the fields of the form that it sent."""

    project: int = 0
    category: int = 0
    in_texts: bool = False
    by: str = ""
    format: Literal[files.EXPORTS] | None = None  # type: ignore[valid-type]
    name: str = ""
    language: str = "en"
    word: str = ""
    sense: str = ""
    decision: int = 0


class Dictionaries:
    def __init__(self, store: Store, jobs: WarmJobs) -> None:
        self._store, self._jobs = store, jobs
        self._ranked, self._occurrences = lru_cache(16)(self._rank), lru_cache(8)(self._find)
        self._texts = lru_cache(2)(lambda project: Texts(store.texts(project.id)))

    def _rank(self, language: str, seeds: _Seeds) -> tuple[Ranking, Suggester]:
        return (ranking := self._jobs("rank", language=language)(seeds)), Suggester(ranking)

    def _find(self, project: Project, seeds: _Seeds) -> Occurrences:
        words = self._ranked(project.language, seeds)[1].words
        return Occurrences(words, self._texts(project).texts, self._wordnet(project))

    def _wordnet(self, project: Project) -> WordNet:
        return self._jobs.network(project.language).wordnet

    def _project(self, place: Place) -> Project:
        if (project := self._store.projects().get(place.project)) is None:
            raise InputError("That dictionary has been deleted. Reload the page.")
        return project

    def _category(self, place: Place) -> str:
        if (name := self._store.categories(place.project).get(place.category)) is None:
            raise InputError("That category has been deleted. Reload the page.")
        return name

    def act(self, action: str, place: Place) -> None:
        store, name = self._store, " ".join(place.name.split())
        if action in ("create", "add-category") and not name:
            raise InputError("Give it a name.")
        if action == "create":
            self._jobs.network(place.language)
            place.project = store.add_project(name, place.language)
        elif action in ("add-category", "seed"):
            if not (words := [" ".join(one.split()) for one in re.split("[,;\n]", place.word) if one.strip()]):
                raise InputError("Give a few seeds, with commas between.")
            # An unknown seed must not be saved. The screen then finds a new category's ranking ready.
            self._ranked(self._project(place).language, tuple(sorted(set(words))))
            seeds = [Decision(word, "seed") for word in words]
            place.category = store.add(place.project, {name or self._category(place): seeds})
        elif action in _STATES and (word := place.word.strip()):
            self._decide(place, word, _STATES[action])
        elif action == "undo":
            store.undo(place.decision)
        elif action == "delete-category":
            store.delete_category(place.category)
        elif action == "delete":
            store.delete_project(place.project)

    def _decide(self, place: Place, word: str, state: State) -> None:
        """An imported word that is taken out and put back keeps its weight and its way of matching."""
        wordnet, name = self._wordnet(self._project(place)), self._category(place)
        earlier = self._store.decisions(place.category)[0].get(word, Decision(word, state))
        sense = place.sense and wordnet.ids[ids.resolve(wordnet, place.sense)]
        self._store.add(place.project, {name: [earlier._replace(state=state, sense=sense)]})

    def upload(self, kind: str, place: Place, content: bytes) -> str:
        """What to tell the user."""
        project = self._project(place)
        if kind == "texts":
            if not (texts := files.texts_in(place.name, content)):
                raise InputError(f"{place.name} holds no texts.")
            self._store.set_texts(project.id, texts)
            return f"Loaded {len(texts):,} texts."
        dictionary, left_out = files.dictionary_in(place.name, content)
        place.category, place.format = self._store.add(project.id, dictionary), None
        lost = f" Left out {left_out:,} that depend on the words beside them." * bool(left_out)
        return f"Imported {sum(map(len, dictionary.values())):,} entries.{lost}"

    def _dictionary(self, project: int) -> files.Dictionary:
        named = ((name, self._store.decisions(at)[0]) for at, name in self._store.categories(project).items())
        return {name: [one for one in own.values() if one.state != "rejected"] for name, own in named}

    def export(self, place: Place) -> bytes:
        dictionary, wordnet = self._dictionary(place.project), self._wordnet(self._project(place))
        return files.written(
            f"dictionary.{place.format or 'csv'}", lambda path: files.export(path, dictionary, wordnet)
        )

    def totals(self, place: Place) -> dict[str, Any]:
        """By counting the very file that would be exported."""
        project = self._project(place)
        texts, network = self._texts(project), self._jobs.network(project.language)
        if not any((dictionary := self._dictionary(project.id)).values()):
            return {"totals": []}
        with files.as_file(f"dictionary.{place.format or 'csv'}") as path:
            files.export(path, dictionary, network.wordnet)
            scorer = LexiconScorer(path, wordnet=network, threads=1)
        return {"totals": scorer.totals(texts.texts, texts.groups.get(place.by))}

    def _seeds(self, project: Project, decisions: Sequence[Decision]) -> _Seeds:
        """An imported category has none, so some of its words stand in."""
        if seeds := tuple(sorted(one.sense or one.word for one in decisions if one.state == "seed")):
            return seeds
        wordnet = self._wordnet(project)
        words = [one.word.rstrip("*") for one in decisions if one.state == "imported"]
        known = [word for word in words[:: len(words) // _LISTED + 1] if ids.word_senses(wordnet, word)]
        return tuple(known[:: len(known) // _STAND_IN_SEEDS + 1])

    def paths(self, place: Place) -> dict[str, Any]:
        project = self._project(place)
        if not (seeds := self._seeds(project, list(self._store.decisions(place.category)[0].values()))):
            return {"paths": ()}
        ranking = self._ranked(project.language, seeds)[0]
        return {"paths": next(ranking.describe([ids.resolve(ranking.wordnet, place.sense)], True)).paths}

    def screen(self, place: Place) -> dict[str, Any]:
        projects = self._store.projects()
        shown: dict[str, Any] = {"place": place, "projects": projects, "languages": list(self._jobs.networks)}
        if (project := projects.get(place.project) or next(reversed(projects.values()), None)) is None:
            return shown | {"project": None}
        categories, dictionary = self._store.categories(project.id), self._dictionary(project.id)
        place.project = project.id
        place.category = place.category if place.category in categories else next(iter(categories), 0)
        place.format = place.format or (
            "csv" if all(one.inflects for own in dictionary.values() for one in own) else "dic"
        )
        shown |= {
            "project": project,
            "categories": categories,
            "dictionary": dictionary,
            "formats": {one: f".{one}" for one in files.EXPORTS},
        }
        shown |= {"texts": self._texts(project), "is_loaded": project.language in self._jobs.networks}
        return shown | (self._worklist(project, place) if categories and shown["is_loaded"] else {})

    def _worklist(self, project: Project, place: Place) -> dict[str, Any]:
        decisions, latest = self._store.decisions(place.category)
        listed, wordnet = list(decisions.values()), self._wordnet(project)
        shown = {"decisions": listed, "latest": latest, "most_listed": _LISTED, "seeds": [], "suggestions": []}
        if not (seeds := self._seeds(project, listed)):
            return shown
        ranking, suggester = self._ranked(project.language, seeds)
        found = self._occurrences(project, seeds) if self._texts(project).texts else None
        allowed = np.flatnonzero(found.counts) if found and place.in_texts else None
        suggestions = []
        for word, near in suggester({one.word: one.state != "rejected" for one in listed}, _SUGGESTIONS, allowed):
            synset = ids.resolve(wordnet, word.senses[0]) if word.senses else None
            count, lines = found(word.word, _LINES) if found else (None, [])
            sense, gloss = ("", "") if synset is None else (wordnet.ids[synset], wordnet.definition(synset))
            suggestions.append(
                {"word": word, "near": near, "sense": sense, "gloss": gloss, "count": count, "lines": lines}
            )
        taken = []
        for seed in (one for one in listed if one.state == "seed"):
            own = [one.number for one in ranking.seeds if one.word == (seed.sense or seed.word)]
            senses = {wordnet.ids[at]: wordnet.definition(at) for at in (*ids.lookup(wordnet, seed.word), *own)}
            taken.append({"seed": seed, "taken": [wordnet.definition(at) for at in own], "senses": senses})
        return shown | {"seeds": taken, "suggestions": suggestions}
