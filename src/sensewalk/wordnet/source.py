"""Finding the files of a Princeton-format database in a folder or an archive."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from sensewalk.core.cache import digest
from sensewalk.core.errors import FormatError

POS_FILES = ("noun", "verb", "adj", "adv")
DATA_FILES = frozenset(f"data.{pos}" for pos in POS_FILES)
WANTED = DATA_FILES | {
    "index.sense",
    "cntlist.rev",
    *(f"index.{pos}" for pos in POS_FILES),
    *(f"{pos}.exc" for pos in POS_FILES),
}
MAX_UNPACKED_BYTES = 1 << 30  # WordNet 3.0 takes 36 MB.
_SEARCH_PATTERNS = ("data.*", "*/data.*", "*/*/data.*")


def source_digest(path: Path) -> str:
    """A hash of what is at `path`, got without unpacking it."""
    if not path.exists():
        raise FormatError(path, None, "does not exist; give a WordNet folder or archive")
    if path.is_file():
        return digest([path.read_bytes()])
    return digest(part for name, content in read_files(path).items() for part in (name.encode(), content))


def read_files(path: Path) -> dict[str, bytes]:
    """The database's files by name. They may lie in a subfolder, such as Princeton's `dict`."""
    if path.is_dir():
        folder = _only_database(path, (file for each in _SEARCH_PATTERNS for file in path.glob(each)))
        return {name: Path(folder, name).read_bytes() for name in sorted(WANTED) if Path(folder, name).exists()}
    try:
        members = dict(_archive_members(path))
    except (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, OSError):
        raise FormatError(path, None, "is not a WordNet folder or a whole .zip or .tar archive") from None
    folder = _only_database(path, iter(members))
    return {member.name: content for member, content in members.items() if member.parent == folder}


def _only_database(path: Path, files: Iterator[Path | PurePosixPath]) -> Path | PurePosixPath:
    folders = sorted({file.parent for file in files if file.name in DATA_FILES})
    if not folders:
        raise FormatError(path, None, "holds no WordNet database (data.noun, data.verb, data.adj, data.adv)")
    if len(folders) > 1:
        raise FormatError(path, None, f"holds several databases; give one of {', '.join(map(str, folders))}")
    return folders[0]


def _archive_members(path: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    unpacked = 0

    def is_wanted(name: str, size: int) -> bool:
        nonlocal unpacked
        unpacked += size
        if unpacked > MAX_UNPACKED_BYTES:
            raise FormatError(path, None, "unpacks to more than 1 GiB; unpack it and give the folder")
        return PurePosixPath(name).name in WANTED

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for entry in zipped.infolist():
                if is_wanted(entry.filename, entry.file_size):
                    yield PurePosixPath(entry.filename), zipped.read(entry)
    else:
        with tarfile.open(path) as archive:
            for member in archive:
                if is_wanted(member.name, member.size) and member.isfile():
                    yield PurePosixPath(member.name), archive.extractfile(member).read()  # type: ignore[union-attr]
