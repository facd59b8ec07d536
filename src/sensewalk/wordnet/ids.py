"""From words and every form of id to synset numbers."""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from sensewalk.core.errors import FormatError, NotInWordNetError
from sensewalk.wordnet.morphology import fold
from sensewalk.wordnet.notation import POS_LETTERS, POS_OF_KEY_DIGIT, POS_OF_LETTER, comparable_key

if TYPE_CHECKING:
    from sensewalk.wordnet.database import WordNet

_OFFSET = re.compile(r"(?P<offset>\d{5,9})-?(?P<pos>[nvasr])|(?P<pos_first>[nvasr])(?P<offset_last>\d{8})")
_NUMBERED = re.compile(r"(?P<lemma>.+)(?P<mark>[.#])(?P<pos>[nvasr])(?P=mark)(?P<number>\d{1,4})")
_SENSE_KEY = re.compile(r"(?P<lemma>.+)%(?P<digit>[1-5]):\d+:\d+:.*")
_WITH_POS = re.compile(r"(?P<word>.+)#(?P<pos>[nvasr])")
_Rest = TypeVar("_Rest")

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


def resolve(wordnet: "WordNet", identifier: str) -> int:
    """The synset that an offset, an NLTK name, a `lemma#pos#sense` or a sense key names."""
    text = "_".join(identifier.lower().split())
    if match := _OFFSET.fullmatch(text):
        pos = POS_OF_LETTER[match["pos"] or match["pos_first"]]
        synset = wordnet.at_offset(int(match["offset"] or match["offset_last"]), pos)
    elif match := _SENSE_KEY.fullmatch(text):
        senses = wordnet.senses(match["lemma"], POS_OF_KEY_DIGIT[match["digit"]])
        key = comparable_key(text)
        matching = (sense for sense in senses if comparable_key(wordnet.sense_keys[sense]) == key)
        synset = next((int(wordnet.sense_synsets[sense]) for sense in matching), None)
    elif match := _NUMBERED.fullmatch(text):
        synset = _numbered_sense(wordnet, match)
    else:
        raise NotInWordNetError(
            f"{identifier!r} is not a synset id. Write 02084071-n, dog.n.01, dog#n#1 or dog%1:05:00::."
        )
    if synset is None:
        raise NotInWordNetError(
            f"{identifier} is not in {wordnet.title}. Ids belong to one WordNet version: "
            "if this one is from another, give that version as the wordnet (--wordnet)."
        )
    return synset


def resolve_listed(wordnet: "WordNet", identifier: str) -> int:
    """As `resolve`, but quicker over the thousands of ids in a file."""
    return wordnet.ids.numbers.get(identifier) or resolve(wordnet, identifier)


def resolve_rows(
    wordnet: "WordNet", path: object, rows: Iterable[tuple[int, str, _Rest]]
) -> Iterator[tuple[int, _Rest]]:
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


def _numbered_sense(wordnet: "WordNet", match: re.Match[str]) -> int | None:
    synsets = wordnet.synsets_of(match["lemma"], POS_OF_LETTER[match["pos"]])
    number = int(match["number"])
    satellites = [synset for synset in synsets if wordnet.satellites[synset]]
    if match["mark"] + match["pos"] == ".s" and number <= len(satellites):
        synsets = satellites
    return synsets[number - 1] if 1 <= number <= len(synsets) else None


def word_senses(wordnet: "WordNet", word: str) -> list[int]:
    """The senses of a word or phrase as typed, inflected or not, or of `word#pos`."""
    text, parts_of_speech = fold(word.strip()), range(4)
    if match := _WITH_POS.fullmatch(text):
        pos = POS_OF_LETTER[match["pos"]]
        text, parts_of_speech = match["word"], range(pos, pos + 1)
    entries = (
        wordnet.entry(lemma, pos)
        for pos in parts_of_speech
        # Other languages' lemmas keep their accents.
        for lemma in (word.strip().lower(), *wordnet.morphology.phrase_lemmas(text, pos))
    )
    return [sense for entry in dict.fromkeys(entries) if entry is not None for sense in wordnet.entry_senses(entry)]


def lookup(wordnet: "WordNet", word: str) -> list[int]:
    """The synsets of a word, or the one that an id names. An unknown word has none; an unknown id is an error."""
    if is_id(word):
        return [resolve(wordnet, word)]
    return list(dict.fromkeys(wordnet.sense_synsets[word_senses(wordnet, word)].tolist()))


def unknown_word(wordnet: "WordNet", word: str) -> NotInWordNetError:
    """The error for a word that has no synsets, with near spellings."""
    from difflib import get_close_matches

    text = fold(word.strip())[:50]
    alike = [lemma for lemma in wordnet.lemmas.all if lemma[:1] == text[:1] and abs(len(lemma) - len(text)) < 3]
    near = get_close_matches(text, alike, cutoff=0.8)
    advice = f"Did you mean {' or '.join(near)}?" if near else "Check its spelling, or try a synonym."
    return NotInWordNetError(f"{word!r} is not in {wordnet.title}. {advice}")
