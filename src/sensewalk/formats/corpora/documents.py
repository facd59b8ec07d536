"""A user's documents, from a file or a folder, as named texts."""

import io
import logging
import os
from collections.abc import Collection, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from sensewalk.core import FormatError, needs_extra
from sensewalk.formats import xml
from sensewalk.formats.tables.grids import check_expansion
from sensewalk.formats.tables.header import TABLES
from sensewalk.formats.tables.reader import read_table
from sensewalk.formats.text import STANDARD_INPUT, FilePath, ending, read_text

PAGE_END = "\f\n\n"
_CONVERTED = {".pdf": "PdfConverter", ".docx": "DocxConverter", ".html": "HtmlConverter", ".htm": "HtmlConverter"}

log = logging.getLogger(__name__)


def document_files(path: FilePath) -> dict[str, Path]:
    """Files by their names relative to `path`. Hidden ones, such as `.git`, are not documents."""
    root = Path(path).expanduser()
    if not root.is_dir():
        if not root.exists() and path != STANDARD_INPUT:
            raise FormatError(path, None, "does not exist; give a file or a folder of documents")
        return {root.name: root}
    files, report = [], partial(log.warning, "Left out: %s: %s")
    for folder, subfolders, names in os.walk(root, onerror=lambda error: report(error.filename, error.strerror)):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for link in (Path(folder, name) for name in subfolders if Path(folder, name).is_symlink()):
            report(link, "links to folders are not followed")
        files += [Path(folder, name) for name in names if name[0] != "."]
    return dict(sorted((file.relative_to(root).as_posix(), file) for file in files))


def read_documents(path: FilePath, exclude: Collection[Path] = ()) -> Iterator[tuple[str, str]]:
    """(name, text) pairs. Each row of a table is a document, named `file#id`."""
    is_folder = Path(path).expanduser().is_dir()
    for name, file in document_files(path).items():
        if is_folder and file.resolve() in exclude:
            log.warning("%s is this command's own input or output, so it is left out of the corpus.", name)
            continue
        try:
            if is_folder and not file.is_file():
                raise FormatError(file, None, "is not a plain file")
            yield from list(_documents(name, file if path != STANDARD_INPUT else path))
        except FormatError as error:
            if not is_folder:
                raise
            log.warning("Left out: %s", error)


def split_row_id(name: str) -> tuple[str, str]:
    """A document's file and, if that is a table, its row's id. Both may have a # of their own."""
    at = next((at for at, mark in enumerate(name) if mark == "#" and ending(name[:at]) in TABLES), len(name))
    return name[:at], name[at + 1 :]


def _documents(name: str, file: FilePath) -> Iterator[tuple[str, str]]:
    kind = ending(file)
    if kind in TABLES:
        yield from ((f"{name}#{row.id}", row.values[0]) for row in read_table(file, ["text"]).rows)
    elif kind in _CONVERTED:
        yield name, _converted(Path(file), kind)
    elif kind == ".xml":
        if not (sentences := [xml.text_of(sentence) for sentence, _ in xml.elements(file, "S")]):
            raise FormatError(file, None, "is XML without RTE-6's <S> sentences; save it as text")
        yield name, "\n\n".join(sentences)
    else:
        yield name, read_text(file)


def _pages(file: Path) -> Iterator[bytes]:
    """Each as a PDF of its own. In a file with a table, the converter does not mark where pages end."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument(file)) as whole:
        for number in range(len(whole)):
            with closing(pypdfium2.PdfDocument.new()) as page, io.BytesIO() as saved:
                page.import_pages(whole, [number])
                page.save(saved)
                yield saved.getvalue()


def _converted(file: Path, kind: str) -> str:
    try:
        from markitdown import StreamInfo, converters
    except ImportError:
        raise FormatError(file, None, needs_extra("documents")) from None
    try:
        check_expansion(file)
        converter, is_html = getattr(converters, _CONVERTED[kind])(), _CONVERTED[kind] == "HtmlConverter"
        parts = _pages(file) if kind == ".pdf" else [read_text(file).encode() if is_html else file.read_bytes()]
        about = StreamInfo(extension=kind, charset="utf-8")
        texts = (str(converter.convert(io.BytesIO(part), about).markdown) for part in parts)
        text = PAGE_END.join(part.replace("\f", "") for part in texts)
    except FormatError:
        raise
    except Exception as error:  # Each format's parser has errors of its own.
        raise FormatError(file, None, f"cannot be converted ({type(error).__name__}: {str(error)[:100]})") from None
    if not text.strip():
        raise FormatError(file, None, "holds no text; if it is a scan, run OCR on it first")
    return text
