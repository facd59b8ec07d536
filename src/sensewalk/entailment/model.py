"""An entailment model: feature groups, a learner, and what was fitted."""

import logging
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np

from sensewalk.core.arrays import Floats, NamedArrays
from sensewalk.core.cache import digest
from sensewalk.core.errors import FormatError, InputError
from sensewalk.entailment import learners
from sensewalk.entailment.analysis import Analysis, Context
from sensewalk.entailment.features import FEATURES_VERSION, GROUPS
from sensewalk.formats.archive import load_archive, save_archive
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.text.reader import TaggerName

KIND, FORMAT = "entailment model", 1
ModelSource: TypeAlias = "EntailmentModel | FilePath"

_DEFAULT_GROUPS = ("coverage", "hypernyms", "antonyms", "negation", "numbers", "names", "order")
RECIPES: dict[str, tuple[learners.Learner, tuple[str, ...]]] = {
    "default": ("logistic", _DEFAULT_GROUPS),
    "sinai": ("stack", ("ppv", "entity-counts")),
    "neural": ("logistic", (*_DEFAULT_GROUPS, "neural")),
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    learner: learners.Learner
    groups: tuple[str, ...]
    alpha: float
    tagger: TaggerName
    encoder: str | None
    wordnet: str
    wordnet_fingerprint: str
    signature: str
    features_version: int = FEATURES_VERSION
    threshold: float = 0.5  # A pair entails from this probability on.
    novelty_threshold: float = 0.5  # The same, for the best of a hypothesis's many candidates.

    def threshold_for(self, task: str) -> float:
        return self.novelty_threshold if task == "novelty" else self.threshold


@dataclass(frozen=True, eq=False)
class EntailmentModel:
    """What `train_entailment` returns. `fitted["claims"]` calibrates the best of a claim's many candidates."""

    settings: Settings
    fitted: NamedArrays

    @property
    def digest(self) -> str:
        """Tells this model from one with other weights or thresholds."""
        thresholds = np.array([self.settings.threshold, self.settings.novelty_threshold])
        arrays = [thresholds, *(self.fitted[name] for name in sorted(self.fitted))]
        return digest(array.tobytes() for array in arrays)[:12]

    def log_odds(self, analysis: Analysis) -> Floats:
        groups = [GROUPS[name](analysis) for name in self.settings.groups]
        return learners.log_odds(self.settings.learner, self.fitted, groups)

    def save(self, path: FilePath) -> None:
        save_archive(path, KIND, FORMAT, {"settings": asdict(self.settings)}, self.fitted)

    @classmethod
    def load(cls, path: FilePath) -> "EntailmentModel":
        header, fitted = load_archive(path, KIND, FORMAT)
        try:
            settings = Settings(**{**header["settings"], "groups": tuple(header["settings"]["groups"])})
            is_newer = settings.features_version > FEATURES_VERSION or not set(settings.groups) <= set(GROUPS)
            if not all(np.isfinite(array).all() for array in (fitted["claims"], *fitted.values())):
                raise ValueError
        except (KeyError, TypeError, ValueError):
            raise FormatError(path, None, f"is not a sensewalk {KIND}, or is damaged") from None
        if is_newer:
            raise FormatError(path, None, "uses features that need a newer sensewalk")
        return cls(settings, fitted)


def shipped_path(name: str) -> Path:
    return Path(__file__).with_name("models") / f"{name}.npz"


def open_model(
    source: ModelSource,
    wordnet: NetworkSource,
    tagger: TaggerName | None,
    alpha: float | None,
    threads: int | None,
    encoder: str | None,
) -> tuple[EntailmentModel, Context]:
    """A model by name, path or itself, and the context in which it analyses pairs."""
    is_shipped = isinstance(source, str) and source in RECIPES
    if isinstance(source, EntailmentModel):
        model = source
    elif is_shipped or Path(source).expanduser().exists():
        model = EntailmentModel.load(shipped_path(str(source)) if is_shipped else source)
    else:
        raise InputError(f"There is no model {str(source)!r}. Give default, sinai, neural, or a file that train wrote.")
    settings, network = model.settings, open_network(wordnet)
    if settings.wordnet_fingerprint != network.wordnet.fingerprint:
        problem = f"The model was trained with {settings.wordnet}, not with this {network.wordnet.title}."
        if not is_shipped:
            raise InputError(f"{problem} Give the model's own as --wordnet, or train it again.")
        log.warning("%s Its probabilities may be off until you train one for it.", problem)
    if encoder is not None and "neural" not in settings.groups:
        raise InputError("Only a neural model uses an encoder. Add --model neural.")
    alpha = settings.alpha if alpha is None else alpha
    return model, Context.open(network, tagger or settings.tagger, alpha, threads, encoder or settings.encoder)
