"""Questions about meaning, answered by personalised PageRank over WordNet.

Names are imported when they are first used, so that importing the package is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sensewalk.version import __version__ as __version__

if TYPE_CHECKING:
    from sensewalk.claims.checker import Checker as Checker
    from sensewalk.core.errors import SensewalkError as SensewalkError
    from sensewalk.entailment.entailer import Entailment as Entailment
    from sensewalk.graphs.network import Network as Network
    from sensewalk.integrations.pandas import to_pandas as to_pandas
    from sensewalk.lexicons.polarity import Polarity as Polarity
    from sensewalk.lexicons.properties import Ranker as Ranker
    from sensewalk.scoring.counting import LexiconScorer as LexiconScorer
    from sensewalk.scoring.sentiment import Sentiment as Sentiment
    from sensewalk.senses.disambiguator import Disambiguator as Disambiguator
    from sensewalk.similarity.comparer import Similarity as Similarity
    from sensewalk.text.reader import Reader as Reader
    from sensewalk.training.entailment import train_entailment as train_entailment
    from sensewalk.vectors.precomputed import VectorFile as VectorFile
    from sensewalk.vectors.vectorizer import Vectorizer as Vectorizer
    from sensewalk.walk.graph import Graph as Graph
    from sensewalk.wordnet.database import WordNet as WordNet

_MODULES = {
    "Graph": "walk.graph",
    "WordNet": "wordnet.database",
    "Network": "graphs.network",
    "Reader": "text.reader",
    "Polarity": "lexicons.polarity",
    "Ranker": "lexicons.properties",
    "Sentiment": "scoring.sentiment",
    "LexiconScorer": "scoring.counting",
    "Vectorizer": "vectors.vectorizer",
    "VectorFile": "vectors.precomputed",
    "Similarity": "similarity.comparer",
    "Disambiguator": "senses.disambiguator",
    "Entailment": "entailment.entailer",
    "Checker": "claims.checker",
    "train_entailment": "training.entailment",
    "to_pandas": "integrations.pandas",
    "SensewalkError": "core.errors",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'sensewalk' has no attribute {name!r}")
    return getattr(import_module(f"sensewalk.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
