"""Finding and reading what `--language` names: lists of a language's words for WordNet 3.0's synsets."""

import re
from pathlib import Path
from typing import NamedTuple

from sensewalk.core import FormatError, InputError, digest
from sensewalk.formats.omw import WordList, read_tab
from sensewalk.formats.text import FilePath, ending
from sensewalk.lang.others.libraries import standard_code
from sensewalk.wordnet.synsets import Synsets

_SPECIFIER = re.compile(r"[\w-]+(:[\w.+-]+)?")
_MOSTLY_FOUND = 0.5


class Located(NamedTuple):
    """A file with, perhaps, the lexicon chosen in it; or a specifier for `wn`. And a hash of what is there."""

    location: Path | str
    chosen: str
    digest: str


def in_file(name: FilePath) -> tuple[Path, str]:
    """A path and, from `FILE#ID`, the id."""
    path = Path(name).expanduser().absolute()
    file, mark, chosen = str(path).rpartition("#")
    return (Path(file), chosen) if mark and not path.exists() and Path(file).is_file() else (path, "")


def located(name: FilePath) -> list[Located]:
    """A language's code stands for all its installed lexicons."""
    path, chosen = in_file(name)
    if path.is_file():
        return [Located(path, chosen, digest([path.read_bytes(), chosen.encode()]))]
    if not _SPECIFIER.fullmatch(str(name)):
        raise FormatError(name, None, "does not exist. Give a .tab or WN-LMF file, or a language's code")
    from sensewalk.wordnet.lmf import installed

    if lexicons := installed(str(name), str(name)) or installed(str(name), standard_code(str(name))):
        return [Located(one.specifier(), "", f"wn:{one.specifier()}") for one in lexicons]
    raise _not_installed(str(name))


def _not_installed(name: str) -> InputError:
    import wn

    code, projects = standard_code(name), [one for one in wn.projects() if one["language"]]
    fitting = [one for one in projects if name in (one["id"], f"{one['id']}:{one['version']}")]
    fitting = fitting or [one for one in projects if code and standard_code(one["language"]) == code]
    if not fitting:
        return InputError(f"{name!r} is no file, and wn knows no lexicon of it. Give an OMW .tab or a WN-LMF file.")
    command = f"python -m wn download {fitting[0]['id']}:{fitting[0]['version']}"
    return InputError(f"No lexicon for {name!r} is installed. Run: {command}")


def read_word_list(where: Located, bundled: Synsets) -> tuple[str, str, list[tuple[int, str]]]:
    """Its title, its language's standard code, and its words with their synsets in `bundled`."""
    is_lmf = isinstance(where.location, str) or ending(where.location) == ".xml"
    title, language, words = _from_lmf(where, bundled) if is_lmf else read_tab(where.location)
    if (code := standard_code(language)) is None:
        raise FormatError(where.location, None, f"names the language {language!r}, which is no code such as fra or fr")
    found = [(bundled.ids.numbers[synset], word) for synset, word in words if synset in bundled.ids.numbers]
    if len(found) <= _MOSTLY_FOUND * len(words) * (not is_lmf):
        problem = "has no interlingual ids" if is_lmf else "has few or none of WordNet 3.0's offsets"
        raise FormatError(where.location, None, f"{problem}, so its words cannot be linked to the synsets")
    return title, code, found


def _from_lmf(where: Located, bundled: Synsets) -> WordList:
    from sensewalk.wordnet.lmf import Lexicons, concept_of, interlingual_ids

    lexicon, concepts = Lexicons(where.location, where.chosen).main("en"), interlingual_ids(bundled)
    synsets = {name: concept_of(name, one.attributes, concepts, bundled) for name, one in lexicon.synsets.items()}
    senses = ((synsets.get(sense.synset), lexicon.entries[sense.entry].word) for sense in lexicon.senses)
    return WordList(
        lexicon.title, lexicon.language, [(bundled.ids[at], word) for at, word in senses if at is not None and word]
    )
