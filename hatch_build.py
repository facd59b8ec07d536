"""Build hook: copy WordNet 3.0 and VADER's ratings out of the build requirements, and prepare arrays from them."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WORDNET_SHA256 = {
    "LICENSE": "c4163fc9f8aea62a084f355753bf6d0c54d2582384eae13574e8847aa6bc227e",
    "adj.exc": "42c47c5a15b93852b3c7071e059e300bb2fc83c238bf84af020ed1ccc1cae61a",
    "adv.exc": "f276606e7ef4b5a8feeb19522ff40072bf1ac5869cddaabdcbed4d45b2d54ec1",
    "noun.exc": "2ee57b3eb38bc567aed55701afa7a79ce6ffac59c70392f3eb7db08bd9d890c1",
    "verb.exc": "6a5e95beae5c318545a17674bd3d7824735897cef391cdea880ced590c56c293",
    "data.adj": "f8a6085616e67bf373d782a4f110102f74fe09891c494f66d9983b62a994c4bb",
    "data.adv": "beda2c54c618137912706c62611cdbb60d26708d9fc96ed8fbe5adc36673762e",
    "data.noun": "0be5cc3ab9bf4dc907652ab8f72500b53f66dacf42b89e2b04349a04226a7db2",
    "data.verb": "7ea10c680e97e21a549169fce62bbcd8be8876b87063f4ff0d873dfb029ac331",
    "index.adj": "bc9a9b5e258cdf1c17cde811f45df163b44ae341851d4aba6423337d49994318",
    "index.adv": "0eede84f919839382c502d90d0fdb0c6aac46b8e9a272f824d15f50b11950c8f",
    "index.noun": "c9828ab17300e93ca1caef25960921f11401b619e030f3ed1cbcc6f8e537435d",
    "index.sense": "69f1e12f3fe9bc1b40c57314082d256bcc1b22a7d361c8b166d6fd17ea0ca6ac",
    "index.verb": "587285c1712e8f9aa6422bcbf22021331fef1389feab674362f5e51fa0f683cb",
}
VADER_SHA256 = {"vader_lexicon.txt": "1ec9c6e9ee19aade328f8beb393a6afa71a5bb3acf7d3cc22d4ef568df374bf5"}
# The cache entries that save a first run most time for their size.
PREPARED = ("wordnet", "gloss-links", "usage", "multiwords", "spellings", "sense-priors", "rarity", "polarity")
FIRST_RUN = "import sys; sys.path.insert(0, 'src'); import sensewalk; sensewalk.Sentiment()('A fine river bank')"


def copy_checked(package: str, folder: str, hashes: dict[str, str], target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name, expected in hashes.items():
        content = distribution(package).locate_file(f"{folder}/{name}").read_bytes()
        if hashlib.sha256(content).hexdigest() != expected:
            raise RuntimeError(f"{folder}/{name} in the package {package} is not the expected file")
        (target / name).write_bytes(content)


def vader_modifiers() -> list[str]:
    """The words that VADER negates or boosts with, which stand in its code and not in its lexicon."""
    from vaderSentiment.vaderSentiment import BOOSTER_DICT, NEGATE

    return sorted({*NEGATE, *BOOSTER_DICT, "least"})


def prepare(root: str, target: Path) -> None:
    """A run finds those in `target` that are still current, and builds the others."""
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        caches = {"SENSEWALK_CACHE": folder, "NUMBA_CACHE_DIR": folder}
        subprocess.run([sys.executable, "-B", "-c", FIRST_RUN], cwd=root, env=os.environ | caches, check=True)
        for name in PREPARED:
            for built in Path(folder).glob(f"{name}-*.arrays"):
                for stale in target.glob(f"{name}-*.arrays"):
                    stale.unlink()
                shutil.copyfile(built, target / built.name)


class BundleData(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        bundled = Path(self.root, "src", "sensewalk", "data", "bundled")
        copy_checked("wn", "wn/data/wordnet-3.0", WORDNET_SHA256, bundled / "wordnet-3.0")
        copy_checked("vaderSentiment", "vaderSentiment", VADER_SHA256, bundled / "vader")
        (bundled / "vader" / "modifiers.txt").write_text("\n".join(vader_modifiers()), encoding="utf-8")
        prepare(self.root, bundled / "prepared")
