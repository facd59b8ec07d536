"""From raw text to a tagged batch, and to documents for callers who want objects."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal

from sensewalk.core import batches, checked, checked_items, numbered
from sensewalk.text import tagged
from sensewalk.text.batch import TokenBatch
from sensewalk.text.forms import ID
from sensewalk.text.tokeniser import CHARACTERS_AT_ONCE, text_size, tokeniser_for
from sensewalk.text.views import Document, documents_of
from sensewalk.text.vocabulary import Split
from sensewalk.wordnet import WordNet, WordNetSource, ids, open_wordnet
from sensewalk.wordnet.languages import InLanguage, LanguageSource, in_language

TaggerName = Literal["default", "spacy", "tagged"]

_LONGEST_ID = 120


@checked
class Reader:
    """Splits and tags text. `tagger` is "default", "spacy", or "tagged" for text written as word/TAG.

    >>> [token.lemma for token in Reader()("Two guinea pigs ran").tokens]
    ['two', 'guinea_pig', 'run']
    """

    def __init__(
        self, wordnet: WordNetSource = None, tagger: TaggerName = "default", language: LanguageSource = None
    ) -> None:
        self.wordnet, self.name = in_language(open_wordnet(wordnet), language), tagger

    def __call__(self, text: str) -> Document:
        """One text's sentences and tokens."""
        self.check_ids(text)
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[Document]:
        """A document for each text, lazily."""
        for batch in batches(texts, CHARACTERS_AT_ONCE, text_size):
            yield from documents_of(self.read(batch))

    def distinct(self, texts: Iterable[str]) -> tuple[TokenBatch, list[int]]:
        """One batch of the distinct texts, and where each of `texts` is in it."""
        distinct, places = numbered(text for text in checked_items(texts) if text_size(text))
        return self.read(distinct), places.tolist()

    def read(self, texts: Sequence[str], split: Split | None = None) -> TokenBatch:
        """The texts as one batch of arrays. The default tagger may take its words from another `split`."""
        if self.name == "spacy":
            return self.from_spacy(tagged.spacy_documents(texts, self.wordnet.lexicon.language.code))
        tokeniser = tokeniser_for(self.wordnet.lexicon)
        is_tagged = self.name == "tagged"
        return self.tag(
            tagged.tagged_words(tokeniser, texts) if is_tagged else tokeniser.respelled(tokeniser(texts, split))
        )

    def from_spacy(self, documents: Sequence[Any]) -> TokenBatch:
        """A batch from spaCy's documents, with their tags and sentences if they have them."""
        return self.tag(tagged.spacy_words(tokeniser_for(self.wordnet.lexicon), documents))

    def tag(self, words: TokenBatch, join: bool = True) -> TokenBatch:
        """Tag a batch of words. `join` looks for multiwords."""
        return _tagger_for(self.wordnet)(words, join)

    def check_ids(self, *texts: str) -> None:
        """Refuse a text that is just an id, but none of this wordnet's."""
        for text in texts:
            if self.name != "tagged" and len(text) < _LONGEST_ID and ids.is_id(text):
                # Only the forms that running text can hold count: 12345A may be a product's code.
                forms = tokeniser_for(self.wordnet.lexicon).splitter.forms(text)
                if [form.shape for form in forms] == [ID]:
                    ids.resolve(self.wordnet, text)


@lru_cache(maxsize=4)
def _tagger_for(wordnet: WordNet) -> Callable[[TokenBatch, bool], TokenBatch]:
    """Taggers import Numba, which jobs that read no text do without."""
    from sensewalk.text.lookup import LookupTagger
    from sensewalk.text.tagger import Tagger

    return LookupTagger(wordnet) if isinstance(wordnet, InLanguage) else Tagger(wordnet)
