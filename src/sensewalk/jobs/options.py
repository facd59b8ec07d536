"""How an option is described, and the options that jobs share. Importing this imports no job."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Option:
    """`name` is the job's keyword. An option that `is_local` names a file or a model, which no remote caller may."""

    name: str
    help: str
    kind: type = str
    default: Any = None
    choices: tuple[str, ...] = ()
    metavar: str | None = None
    flag: str | None = None  # Where the command's is not the name.
    bounds: tuple[int | None, int | None] = (None, None)
    is_repeated: bool = False
    is_required: bool = False
    is_local: bool = False


def count(name: str, help: str, default: int | None = None) -> Option:
    return Option(name, help, int, default, bounds=(1, None))


def choice(name: str, help: str, *choices: str, has_default: bool = True) -> Option:
    """The first choice is the default."""
    return Option(name, help, default=choices[0] if has_default else None, choices=choices)


def local(name: str, help: str, metavar: str = "PATH", **more: Any) -> Option:
    return Option(name, help, metavar=metavar, is_local=True, **more)


TAGGERS = ("default", "spacy", "tagged")
THREADS = count("threads", "How many threads may work.  [default: all cores]")
WORDNET = local("wordnet", "A wordnet's folder, archive or WN-LMF file.  [default: WordNet 3.0]")
GLOSS_LINKS = local("gloss_links", "A file or folder of gloss links, or first-sense.")
ALPHA = Option("alpha", "The chance of following a link, from 0 to below 1.", float)
WALK = (WORDNET, GLOSS_LINKS, ALPHA, THREADS)
TAGGER = choice("tagger", "Who tags the text; tagged is for word/TAG.", *TAGGERS)
ENCODER = local("encoder", "The neural model's NLI cross-encoder.", "NAME|FOLDER")
MODEL = (
    local("model", "default, sinai, neural, or a file that train wrote.", "NAME|FILE", default="default"),
    ENCODER,
    choice("tagger", "Who tags the text.  [default: the model's]", *TAGGERS, has_default=False),
)
