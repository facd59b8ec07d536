"""The jobs, kept warm. Files, languages and models are those that were named when the server started."""

import json
from collections import defaultdict
from functools import lru_cache
from typing import Any

from sensewalk.core import InputError
from sensewalk.entailment.model import stored_model
from sensewalk.graphs.network import Network, open_network
from sensewalk.jobs.table import JOBS, Options
from sensewalk.wordnet import open_wordnet
from sensewalk.wordnet.languages import is_english
from sensewalk.wordnet.word_lists import located, read_word_list

_KEPT_JOBS = 32


class WarmJobs:
    def __init__(self, started: Options) -> None:
        self.started, self._job = started, lru_cache(_KEPT_JOBS)(self._created)
        lists: dict[str, list[str]] = defaultdict(list)
        for name in (name for name in started["language"] if not is_english(name)):
            lists[read_word_list(located(name)[0], open_wordnet())[1]].append(name)
        given = started["wordnet"], started["gloss_links"]
        self.networks = {code: open_network(*given, names) for code, names in {"en": [], **lists}.items()}

    def network(self, code: str | None) -> Network:
        if (code := code or "en") not in self.networks:
            raise InputError(f"The language {code!r} is not loaded. Start sensewalk serve with --language.")
        return self.networks[code]

    def __call__(self, name: str, **options: Any) -> Any:
        """The job with these of its options, in which a lexicon or a corpus is the content itself."""
        own = {one.name: options[one.name] for one in JOBS[name].options if options.get(one.name) not in (None, [])}
        return self._job(name, json.dumps(own))

    def _created(self, name: str, given: str) -> Any:
        spec, options = JOBS[name], json.loads(given)
        for field in ("method", "model"):
            if options.get(field) == "neural" and not self.started["neural"] and self.started.get(field) != "neural":
                raise InputError(f"options.{field}: neural needs a model. Start sensewalk serve with --neural.")
        shared = {"score": ["lexicon"], "concordance": ["lexicon"], "entail": ["model"]}
        names = ["corpus", "model"] if spec.job == "Checker" else shared.get(name, [])
        options = {one: self.started[one] or None for one in (*names, "threads")} | options
        if "model" in names and "neural" in stored_model(options["model"] or "default").settings.groups:
            options["encoder"] = self.started["encoder"]
        if lacking := [one.name for one in spec.options if one.is_required and not options.get(one.name)]:
            raise InputError(f"options.{lacking[0]}: give one, or start sensewalk serve with --{lacking[0]}.")
        network = self.network(options.pop("language", None))
        return spec.create(options | {"wordnet": network})
