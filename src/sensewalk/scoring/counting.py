"""Counting a word list's matches in texts, as LIWC does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from sensewalk.core.streams import checked_items
from sensewalk.formats.lexicons.word_lists import WordLexicon, read_lexicon
from sensewalk.formats.text import FilePath
from sensewalk.text.reader import Status
from sensewalk.text.tags import FUNCTION_WORDS
from sensewalk.text.words import Run, check_text, split_words
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet, WordNetSource, open_wordnet

_WILDCARD = "*"


@dataclass(frozen=True, slots=True)
class CategoryCount:
    """No match is a true 0. Only a text with no words has no rate."""

    category: str
    n_words: int
    hits: int
    per_100_words: float | None
    matched: tuple[str, ...]
    status: Status


@dataclass(slots=True)
class _Node:
    """A tree of phrases, word by word. A key that ends in the wildcard matches any word that starts with it."""

    following: dict[str, "_Node"] = field(default_factory=dict)
    categories: set[str] = field(default_factory=set)


class LexiconScorer:
    """`lexicon` is a file, or a mapping from categories to their words, phrases and patterns such as `happ*`.

    >>> LexiconScorer({"pets": ["dog", "guinea pig"]})("Two dogs and a guinea pig")[0].matched
    ('dogs', 'guinea pig')

    Words match in any inflection, except in a .dic, which lists its forms. The longest match in a category wins.
    """

    def __init__(
        self,
        lexicon: FilePath | Mapping[str, Iterable[str]],
        *,
        sheet: str | None = None,
        wordnet: WordNetSource = None,
    ) -> None:
        if isinstance(lexicon, Mapping):
            words = WordLexicon(
                list(lexicon), [(word, name) for name in lexicon for word in checked_items(lexicon[name])], False
            )
        else:
            words = read_lexicon(lexicon, sheet)
        self.categories = tuple(words.categories)
        self._wordnet = None if words.lists_forms else open_wordnet(wordnet)
        self._root = _Node()
        for word, category in words.entries:
            is_id = self._wordnet is not None and ids.is_id(word)
            for phrase in self._wordnet.synset(word).lemmas if self._wordnet and is_id else [word]:
                node = self._root
                for key in _keys(phrase):
                    node = node.following.setdefault(key, _Node())
                node.categories.add(category)

    def __call__(self, text: str) -> tuple[CategoryCount, ...]:
        check_text(text)
        words, starts = run = split_words(text)
        keys = [_variants(self._wordnet, word.form) for word in words]
        matched: dict[str, list[str]] = defaultdict(list)
        free_from: dict[str, int] = defaultdict(int)
        for first in range(len(words)):
            longest, nodes, last = {}, [self._root], first
            while last < len(words) and (
                nodes := [node.following[key] for node in nodes for key in keys[last] if key in node.following]
            ):
                longest.update({category: last for node in nodes for category in node.categories})
                last += 1
            for category, last in longest.items():
                if first >= free_from[category]:
                    matched[category].append(text[starts[first] : run.end(last)])
                    free_from[category] = last + 1
        count = _count_words(run)
        return tuple(
            CategoryCount(
                name,
                count,
                len(hits := matched[name]),
                100 * len(hits) / count if count else None,
                tuple(hits),
                "ok" if count else "empty",
            )
            for name in self.categories
        )

    def pipe(self, texts: Iterable[str]) -> Iterator[tuple[CategoryCount, ...]]:
        return map(self, checked_items(texts))


def _keys(phrase: str) -> list[str]:
    keys: list[str] = []
    run = split_words(phrase.replace("_", " "))
    for at, word in enumerate(run.words):
        if word.form == _WILDCARD and _continues_a_word(run, at):
            keys[-1] += _WILDCARD
        else:
            keys.append(word.form)
    return keys


@lru_cache(maxsize=1 << 15)
def _variants(wordnet: WordNet | None, form: str) -> frozenset[str]:
    """Every key that a word matches."""
    keys = {form, *(form[:end] + _WILDCARD for end in range(1, min(len(form), 40) + 1))}
    if wordnet and form not in FUNCTION_WORDS:
        lemmas = [lemma for pos in range(4) for lemma in wordnet.morphology.lemmas(form, pos)]
        # A word that WordNet lacks, such as "vaxxers", still inflects regularly.
        keys.update(lemmas or (base for pos in range(4) for base in wordnet.morphology.bases(form, pos)))
    return frozenset(keys)


def _continues_a_word(run: Run, at: int) -> bool:
    return run.touches(at) and run.words[at - 1].form[-1:].isalnum()


def _count_words(run: Run) -> int:
    """As people count them: "don't" and "well-known" are one each."""
    return sum(
        any(map(str.isalnum, word.form)) and not word.after_hyphen and not _continues_a_word(run, at)
        for at, word in enumerate(run.words)
    )
