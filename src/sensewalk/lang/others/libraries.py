"""What simplemma, wordfreq and langcodes know of a language. They are needed only to compile its lexicon."""

from collections.abc import Iterator
from functools import cache
from math import log10

from sensewalk.core import InputError, needs_extra

_LEMMATISED_FROM = 2.5  # The Zipf frequency from which a form is also put through simplemma's rules.
# Where a library has another code than the standard's.
_SIMPLEMMA = {"no": "nb", "fil": "tl", "hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs"}
_WORDFREQ = {"no": "nb", "nn": "nb", "hr": "sh", "sr": "sh", "bs": "sh"}


def standard_code(name: str) -> str | None:
    """As "fr" for fra, fre, fr-CA, and "ar" for arb. None if it is no language's code."""
    try:
        import langcodes
        import simplemma  # noqa: F401
        import wordfreq  # noqa: F401
    except ImportError:
        raise InputError(f"Another language than English {needs_extra('languages')}") from None
    return langcodes.Language.get(name).prefer_macrolanguage().language if langcodes.tag_is_valid(name) else None


@cache
def frequencies(code: str) -> dict[str, float]:
    """Each word's Zipf frequency, if the language has a list."""
    import wordfreq

    code = _WORDFREQ.get(code, code)
    shares = wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}
    return {word: 9 + log10(share) for word, share in shares.items()}


def has_lemmatiser(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _SIMPLEMMA.get(code, code) in SUPPORTED_LANGUAGES


def forms_and_lemmas(code: str) -> Iterator[tuple[str, str]]:
    """The lemmatiser's whole table, and what its rules make of the common words that the table lacks."""
    import simplemma
    from simplemma.strategies import DefaultDictionaryFactory

    if has_lemmatiser(code):
        own = _SIMPLEMMA.get(code, code)
        table = DefaultDictionaryFactory().get_dictionary(own)
        yield from table.items()
        common = (word for word, zipf in frequencies(code).items() if zipf >= _LEMMATISED_FROM and word.isalpha())
        yield from ((word, simplemma.lemmatize(word, own)) for word in common if word not in table)
