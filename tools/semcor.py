"""Reading SemCor 3.0, as NLTK distributes it, from a tar archive."""

import html
import re
import tarfile
from typing import NamedTuple

_ITEM = re.compile(r"<(wf|punc)([^>]*)>([^<]*)</")
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')


class Item(NamedTuple):
    """A word, with underscores inside a multiword. `key` is its sense key, if it has one.

    `name` is "person", "group" or "location" for a name that WordNet lacked. `is_checked` is False where nobody
    looked at its tag.
    """

    text: str
    penn: str
    lemma: str | None
    key: str | None
    name: str | None
    is_checked: bool


def documents(archive):
    """(name, sentences) for each file in name order. Those under brownv have only their verbs tagged."""
    with tarfile.open(archive) as tar:
        files = {one.name: tar.extractfile(one).read() for one in tar if one.name.endswith(".xml")}
    for name in sorted(files):
        sentences = files[name].decode().split("<s ")[1:]
        yield name, [[_item(*found) for found in _ITEM.findall(sentence)] for sentence in sentences]


def _item(kind, attributes, text):
    fields = dict(_ATTRIBUTE.findall(attributes))
    tagged = "lexsn" in fields and "pn" not in fields and fields.get("wnsn") != "0"
    key = f"{fields['lemma']}%{fields['lexsn'].split(';')[0]}" if tagged else None
    return Item(
        html.unescape(text),
        fields.get("pos", kind),
        fields.get("lemma"),
        key,
        fields.get("pn"),
        fields.get("cmd") != "tag",
    )
