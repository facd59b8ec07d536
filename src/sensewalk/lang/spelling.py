"""The plain spellings of a word."""

import unicodedata

_PLAIN_MARKS = str.maketrans("’‘ʼ´`‐‑", "'''''--", "\u00ad\u200b\u200c\u200d\ufeff")


def plain(text: str) -> str:
    """Lower case, with plain apostrophes and hyphens and no ligatures. Accents stay."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS))
    return text.lower()


def fold(text: str) -> str:
    """As `plain`, and without accents."""
    if (text := plain(text)).isascii():
        return text
    return "".join(one for one in unicodedata.normalize("NFD", text) if not unicodedata.combining(one))
