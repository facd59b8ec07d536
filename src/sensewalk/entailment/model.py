"""An entailment model: feature groups, a learner, and what was fitted."""

import json
import logging
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from sensewalk.core import Floats, FormatError, InputError, NamedArrays, checked, digest
from sensewalk.entailment import learners
from sensewalk.entailment.analysis import Analysis, Context
from sensewalk.entailment.features import GROUPS
from sensewalk.entailment.risks import TRAITS, Judge
from sensewalk.formats.archive import load_archive, save_archive
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import Network, NetworkSource, open_network
from sensewalk.text import TaggerName
from sensewalk.wordnet.languages import LanguageSource, is_english, names_in

KIND, FORMAT = "entailment model", 2
_FORMAT_1_COLUMNS = Path(__file__).with_name("models") / "format-1-columns.json"  # That format did not name them.

_DEFAULT_GROUPS = ("coverage", "hypernyms", "antonyms", "negation", "numbers", "names", "order", "judge")
type Recipe = tuple[learners.Learner, tuple[str, ...]]
RECIPES: dict[str, Recipe] = {
    "default": ("logistic", _DEFAULT_GROUPS),
    "sinai": ("stack", ("ppv", "entity-counts")),
    "neural": ("logistic", (*_DEFAULT_GROUPS, "neural")),
}
CLAIM_TRAITS = ("model", "judge", "encoder")  # The log odds that `fitted["claims"]` weighs.

log = logging.getLogger(__name__)


@checked
@dataclass(frozen=True)
class ModelSettings:
    """How a model was trained, and where it draws the line."""

    learner: learners.Learner
    groups: tuple[str, ...]
    alpha: float
    tagger: TaggerName
    encoder: str | None
    wordnet: str
    wordnet_fingerprint: str
    signature: str
    threshold: float = 0.5  # A pair entails from this probability on.
    novelty_threshold: float = 0.5  # The same, for the best of a hypothesis's many candidates.
    claim_threshold: float = 0.75  # A claim is supported from this probability on.

    def threshold_for(self, task: str) -> float:
        """For the task "main" or "novelty"."""
        return self.novelty_threshold if task == "novelty" else self.threshold


@checked
@dataclass(frozen=True, eq=False)
class EntailmentModel:
    """What `train_entailment` returns. `fitted` also holds its judge, so that a later one cannot change its answers."""

    settings: ModelSettings
    fitted: NamedArrays

    @property
    def digest(self) -> str:
        """Tells this model from one with other weights or thresholds."""
        thresholds = np.array([self.settings.threshold, self.settings.novelty_threshold, self.settings.claim_threshold])
        arrays = [thresholds, *(self.fitted[name] for name in sorted(self.fitted))]
        return digest(array.tobytes() for array in arrays)[:12]

    def signature(self, context: Context, **more: object) -> str:
        """Names the model, and all else that its results depend on."""
        learner, groups, encoder = self.settings.learner, "+".join(self.settings.groups), context.encoder
        own = {"model": self.digest, "learner": learner, "groups": groups, "encoder": encoder}
        return context.network.signature(**own, tagger=context.reader.name, alpha=context.alpha, **more)

    def log_odds(self, analysis: Analysis) -> Floats:
        """For each of the analysed pairs."""
        groups = [GROUPS[name].compute(analysis) for name in self.settings.groups]
        return learners.log_odds(self.settings.learner, self.fitted, groups)

    def save(self, path: FilePath) -> None:
        """Write it, with the names of its feature columns."""
        columns = {name: GROUPS[name].columns for name in self.settings.groups} | {"words": TRAITS}
        save_archive(path, KIND, FORMAT, {"settings": asdict(self.settings), "columns": columns}, self.fitted)

    @classmethod
    def load(cls, path: FilePath) -> EntailmentModel:
        """What `save` wrote, in this or any earlier release. Its columns must be those that we compute."""
        header, fitted = load_archive(path, KIND, FORMAT)
        try:
            groups = tuple(header["settings"]["groups"])
            stored = {**header["settings"], "groups": groups}
            is_first = header["format"] == 1 and stored.pop("features_version") == 1
            columns = json.loads(_FORMAT_1_COLUMNS.read_bytes()) if is_first else header["columns"]
            model = cls(ModelSettings(**stored), _with_judge(fitted) if is_first else fitted)
            unknown = [name for name in groups if name not in GROUPS or list(GROUPS[name].columns) != columns[name]]
            unknown += ["judge"] * (not is_first and columns["words"] != list(TRAITS))
            if not unknown and not model._is_sound():
                raise ValueError
        except KeyError, IndexError, TypeError, ValueError:
            raise FormatError(path, None, f"is not a sensewalk {KIND}, or is damaged") from None
        if unknown:
            problem = f"has other columns for {unknown[0]!r} than ours, so it needs a newer sensewalk"
            raise FormatError(path, None, problem)
        return model

    def _is_sound(self) -> bool:
        settings, trial = self.settings, [np.ones((2, len(GROUPS[name].columns))) for name in self.settings.groups]
        with np.errstate(all="ignore"):
            odds = learners.log_odds(settings.learner, self.fitted, trial)
        numbers = (odds, np.array([settings.threshold, settings.novelty_threshold]), *self.fitted.values())
        is_whole = self.fitted["claims"].shape == (len(CLAIM_TRAITS) + 1,) and Judge.of(self.fitted).is_whole
        return is_whole and all(np.isfinite(one).all() for one in numbers)


def _with_judge(fitted: NamedArrays) -> NamedArrays:
    """Format 1 weighed a claim by its log odds and by three marks of a flawless match, for which the judge stands."""
    own, *flawless, _, intercept = fitted["claims"].reshape(6)
    slope, offset = 0.2, 0.4  # From the judge's log odds to such a mark.
    weights = [own, sum(flawless) * slope, 0, intercept + sum(flawless) * offset]
    return {**fitted, **shipped_judge().fitted, "claims": np.array(weights)}


def shipped_judge() -> Judge:
    return Judge.of(EntailmentModel.load(shipped_path("default")).fitted)


type ModelSource = EntailmentModel | FilePath


def shipped_path(name: str) -> Path:
    return Path(__file__).with_name("models") / f"{name}.npz"


def in_english(wordnet: NetworkSource, language: LanguageSource) -> Network:
    network = open_network(wordnet)
    if not network.wordnet.is_english or not all(map(is_english, names_in(language))):
        raise InputError("entail, check and novelty are for English alone: their comparisons and models know no other.")
    return network


def stored_model(source: ModelSource) -> EntailmentModel:
    """By name, by path, or itself."""
    if isinstance(source, EntailmentModel):
        return source
    if isinstance(source, str) and source in RECIPES:
        return EntailmentModel.load(shipped_path(source))
    if not Path(source).expanduser().exists():
        raise InputError(f"There is no model {str(source)!r}. Give default, sinai, neural, or a file that train wrote.")
    return EntailmentModel.load(source)


def open_model(
    source: ModelSource,
    wordnet: NetworkSource,
    tagger: TaggerName | None,
    alpha: float | None,
    threads: int | None,
    encoder: str | None,
) -> tuple[EntailmentModel, Context]:
    """A model, and the context in which it analyses pairs."""
    model, is_shipped = stored_model(source), isinstance(source, str) and source in RECIPES
    settings, network = model.settings, open_network(wordnet)
    if settings.wordnet_fingerprint != network.wordnet.fingerprint:
        problem = f"The model was trained with {settings.wordnet}, not with this {network.wordnet.title}."
        if not is_shipped:
            raise InputError(f"{problem} Give the model's own as --wordnet, or train it again.")
        log.warning("%s Its probabilities may be off until you train one for it.", problem)
    if encoder is not None and "neural" not in settings.groups:
        raise InputError("Only a neural model uses an encoder. Add --model neural.")
    alpha = settings.alpha if alpha is None else alpha
    return model, Context.open(
        network, tagger or settings.tagger, alpha, threads, encoder or settings.encoder, Judge.of(model.fitted)
    )
