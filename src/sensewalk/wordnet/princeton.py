"""Finding and reading a Princeton-format database, in a folder or an archive."""

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from sensewalk.core import FormatError, digest
from sensewalk.formats.text import decode_lines
from sensewalk.lang.language import POS_OF_LETTER
from sensewalk.wordnet.compiler import Record, Source
from sensewalk.wordnet.notation import POS_OF_KEY_DIGIT, Relation, comparable_key, without_marker

POS_FILES = ("noun", "verb", "adj", "adv")
DATA_FILES = frozenset(f"data.{pos}" for pos in POS_FILES)
_OTHER_FILES = [name for pos in POS_FILES for name in (f"index.{pos}", f"{pos}.exc")]
WANTED = {*DATA_FILES, *_OTHER_FILES, "index.sense", "cntlist.rev"}
_KINDS = {symbol: relation for relation in Relation for symbol in relation.symbols}
MAX_UNPACKED_BYTES = 1 << 30  # WordNet 3.0 takes 36 MB.
_TITLE = re.compile(r"^ +\d+ (.*?word ?net.*?) copyright", re.IGNORECASE | re.MULTILINE)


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
        folder = _only_database(path, (file for depth in range(3) for file in path.glob("*/" * depth + "data.*")))
        return {name: Path(folder, name).read_bytes() for name in sorted(WANTED) if Path(folder, name).exists()}
    try:
        members = dict(_archive_members(path))
    except tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, OSError:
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


def read_princeton(path: Path) -> Source:
    files = read_files(path)

    def parse[ParsedT](name: str, parse_line: Callable[[str], ParsedT]) -> Iterator[ParsedT]:
        for number, line in enumerate(decode_lines(io.BytesIO(files.get(name, b"")), path / name), 1):
            if line and not line.startswith(" "):  # The licence's lines start with a space.
                try:
                    yield parse_line(line)
                except ValueError, IndexError, KeyError:
                    problem = "is not in Princeton's format, or names a synset that the data files lack"
                    raise FormatError(path / name, number, problem) from None

    def parse_index(line: str) -> tuple[tuple[str, int], list[str]]:
        fields = line.split()
        pos, offsets = POS_OF_LETTER[fields[1]], dict.fromkeys(fields[-int(fields[2]) :])
        return (fields[0].lower(), pos), [source.records[pos, offset].offset for offset in offsets]

    licences = "\n".join(files[name][:5000].decode(errors="replace") for name in sorted(DATA_FILES & set(files)))
    source = Source(title[1] if (title := _TITLE.search(licences)) else path.name)
    for pos, name in enumerate(POS_FILES):
        source.records.update(((one.pos, one.offset), one) for one in parse(f"data.{name}", _parse_synset))
        source.exceptions += (f"{pos} {line}" for line in parse(f"{name}.exc", str.strip) if " " in line)
        if f"data.{name}" in files:
            if f"index.{name}" not in files:
                raise FormatError(path, None, f"has data.{name} but lacks index.{name}")
            source.entries.update(parse(f"index.{name}", parse_index))
    for sense, key, count in parse("index.sense", _parse_sense):
        source.keys[sense] = key
        if count:
            source.counts[comparable_key(key)] = count
    if not source.counts:  # Open English WordNet's index.sense has no counts, and old copies lack the file.
        source.counts.update(parse("cntlist.rev", _parse_count))
    return source


def _parse_synset(line: str) -> Record:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    count_at = 4 + 2 * int(fields[3], 16)
    starts = range(count_at + 1, count_at + 1 + 4 * int(fields[count_at]), 4)
    if count_at <= 4 or not re.fullmatch(r"[0-9]{1,15} [0-9]{1,6}", f"{fields[0]} {fields[1]}"):
        raise ValueError
    offset, lexfile, letter = fields[:3]
    words = [without_marker(word) or word for word in fields[4:count_at:2]]
    lex_ids = [int(lex_id, 16) for lex_id in fields[5:count_at:2]]
    links = [(_KINDS.get(fields[at], Relation.OTHER), POS_OF_LETTER[fields[at + 2]], fields[at + 1]) for at in starts]
    return Record(offset, POS_OF_LETTER[letter], letter == "s", int(lexfile), words, lex_ids, links, gloss.strip())


def _parse_sense(line: str) -> tuple[tuple[str, int, str], str, int]:
    key, offset, _, count = line.split()
    lemma, _, rest = key.rpartition("%")
    return (lemma.lower(), POS_OF_KEY_DIGIT[rest[0]], offset), key, min(abs(int(count)), 10**9)


def _parse_count(line: str) -> tuple[str, int]:
    key, _, count = line.split()
    return comparable_key(key), min(abs(int(count)), 10**9)
