"""From words and every form of id to synset numbers."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from sensewalk.core import FormatError, NotInWordNetError
from sensewalk.lang.language import POS_LETTERS, POS_OF_LETTER, fold, plain
from sensewalk.wordnet.lexicon import pos_of
from sensewalk.wordnet.notation import POS_OF_KEY_DIGIT, comparable_key
from sensewalk.wordnet.synsets import Synsets

_OFFSET = re.compile(r"(?P<offset>\d{5,9})-?(?P<pos>[nvasr])|(?P<pos_first>[nvasr])(?P<offset_last>\d{8})")
_NUMBERED = re.compile(r"(?P<lemma>.+)(?P<mark>[.#])(?P<pos>[nvasr])(?P=mark)(?P<number>\d{1,4})")
_SENSE_KEY = re.compile(r"(?P<lemma>.+)%(?P<digit>[1-5]):\d+:\d+:.*")
_WITH_POS = re.compile(r"(?P<word>.+)#(?P<pos>[nvasr])")

log = logging.getLogger(__name__)


def is_id(text: str) -> bool:
    text = fold(text.strip())
    return any(pattern.fullmatch(text) for pattern in (_OFFSET, _NUMBERED, _SENSE_KEY))


def pos_letter(identifier: str) -> str:
    """The part of speech that an offset or a numbered id names; empty for anything else."""
    match = _OFFSET.fullmatch(identifier) or _NUMBERED.fullmatch(identifier)
    return (match["pos"] or match["pos_first"]).replace("s", "a") if match else ""


def plain_offset(identifier: str) -> str | None:
    """An offset, however it is written, as `01123148-a`."""
    match = _OFFSET.fullmatch(identifier)
    return f"{match['offset'] or match['offset_last']:0>8}-{pos_letter(identifier)}" if match else None


def resolve(wordnet: Synsets, identifier: str) -> int:
    """The synset that an offset, an NLTK name, a `lemma#pos#sense` or a sense key names.

    Names are English in every language, and are tried first. Sense numbers are the language's own.
    """
    if not wordnet.is_english:
        first, second = (wordnet.english, wordnet)[:: -1 if "#" in identifier else 1]
        with suppress(NotInWordNetError):
            return _resolve(first, identifier)
        return _resolve(second, identifier)
    return _resolve(wordnet, identifier)


def _resolve(wordnet: Synsets, identifier: str) -> int:
    text = "_".join(plain(identifier).split())
    if match := _OFFSET.fullmatch(text):
        pos = POS_OF_LETTER[match["pos"] or match["pos_first"]]
        synset = wordnet.at_offset(int(match["offset"] or match["offset_last"]), pos)
    elif match := _SENSE_KEY.fullmatch(text):
        lexicon, key = wordnet.lexicon, comparable_key(text)
        senses = lexicon.senses(match["lemma"], POS_OF_KEY_DIGIT[match["digit"]])
        matching = (sense for sense in senses if comparable_key(lexicon.sense_keys[sense]) == key)
        synset = next((int(lexicon.sense_synsets[sense]) for sense in matching), None)
    elif match := _NUMBERED.fullmatch(text):
        synsets, number = wordnet.lexicon.synsets_of(match["lemma"], POS_OF_LETTER[match["pos"]]), int(match["number"])
        satellites = [synset for synset in synsets if wordnet.satellites[synset]]
        if match["mark"] + match["pos"] == ".s" and number <= len(satellites):
            synsets = satellites
        synset = synsets[number - 1] if 1 <= number <= len(synsets) else None
    else:
        advice = "Write 02084071-n, dog.n.01, dog#n#1 or dog%1:05:00::."
        raise NotInWordNetError(f"{identifier!r} is not a synset id. {advice}")
    if synset is None:
        advice = "if this one is from another, give that version as the wordnet (--wordnet)."
        raise NotInWordNetError(f"{identifier} is not in {wordnet.title}. Ids belong to one WordNet version: {advice}")
    return synset


def resolve_listed(wordnet: Synsets, identifier: str) -> int:
    """As `resolve`, but quicker over the thousands of ids in a file."""
    return wordnet.ids.numbers.get(identifier) or resolve(wordnet, identifier)


def resolve_rows[RestT](
    wordnet: Synsets, path: object, rows: Iterable[tuple[int, str, RestT]]
) -> Iterator[tuple[int, RestT]]:
    """From a file's (line, id, rest) to (synset, rest), less any parts of speech that the wordnet lacks."""
    skipped, lacks_some = 0, len(wordnet.pos_letters) < len(POS_LETTERS)
    for line, identifier, rest in rows:
        if lacks_some and pos_letter(identifier) not in wordnet.pos_letters:
            skipped += 1
            continue
        try:
            yield resolve_listed(wordnet, identifier), rest
        except NotInWordNetError as error:
            raise FormatError(path, line, str(error)) from None
    if skipped:
        log.warning("%s: left out %d synsets of parts of speech that %s lacks.", path, skipped, wordnet.title)


def word_senses(wordnet: Synsets, word: str) -> list[int]:
    """The senses of a word or phrase as typed, inflected or not, or of `word#pos`."""
    text, wanted = plain(word.strip()), None
    if match := _WITH_POS.fullmatch(text):
        text, wanted = match["word"], POS_OF_LETTER[match["pos"]]
    entries = sorted(wordnet.lexicon.phrase_entries(text), key=pos_of)
    return [one for entry in entries if wanted in (None, pos_of(entry)) for one in wordnet.lexicon.entry_senses(entry)]


def lookup(wordnet: Synsets, word: str) -> list[int]:
    """The synsets of a word, or the one that an id names. An unknown word has none; an unknown id is an error."""
    if is_id(word):
        return [resolve(wordnet, word)]
    return list(dict.fromkeys(wordnet.lexicon.sense_synsets[word_senses(wordnet, word)].tolist()))


def lookup_or_warn(wordnet: Synsets, word: str) -> list[int]:
    """For a row among many, which an unknown id must not stop."""
    try:
        return lookup(wordnet, word)
    except NotInWordNetError as error:
        log.warning("%s", error)
        return []


def unknown_word(wordnet: Synsets, word: str) -> NotInWordNetError:
    """The error for a word that has no synsets, with near spellings."""
    from difflib import get_close_matches

    text = plain(word.strip())[:50]
    alike = [lemma for lemma in wordnet.lexicon.lemmas.all if lemma[:1] == text[:1] and abs(len(lemma) - len(text)) < 3]
    near = get_close_matches(text, alike, cutoff=0.8)
    advice = f"Did you mean {' or '.join(near)}?" if near else "Check its spelling, or try a synonym."
    return NotInWordNetError(f"{word!r} is not in {wordnet.title}. {advice}")


def known_synsets(wordnet: Synsets, words: Sequence[str]) -> list[int]:
    """The words' synsets. An unknown word gets a notice, or an error if no word is known."""
    found = {word: lookup(wordnet, word) for word in words}
    unknown = [unknown_word(wordnet, word) for word, synsets in found.items() if not synsets]
    if len(unknown) == len(found):
        raise unknown[0]
    for error in unknown:
        log.warning("%s", error)
    return list(dict.fromkeys(synset for synsets in found.values() for synset in synsets))
