"""A spaCy component: `nlp.add_pipe("sensewalk")` sets senses and polarity on tokens."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, Token

from sensewalk.core import batches
from sensewalk.lexicons.polarity import Polarity
from sensewalk.senses.choices import Method
from sensewalk.senses.disambiguator import Disambiguator

EXTENSIONS = ("synset", "synset_name", "sense_key", "sense_confidence", "positivity", "negativity")


class SenseTagger:
    """Uses the pipeline's tags and sentences where it has them. All tokens of a multiword get its sense."""

    def __init__(self, method: Method = "default", wordnet: str | None = None, encoder: str | None = None) -> None:
        self._disambiguator = Disambiguator(method, encoder=encoder, wordnet=wordnet)
        self._polarity = Polarity(wordnet=self._disambiguator.network)

    def __call__(self, doc: Doc) -> Doc:
        """The document, with its tokens' extensions set."""
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        """The same for many, a batch at a time."""
        disambiguator, wordnet = self._disambiguator, self._disambiguator.network.wordnet
        for batch in batches(docs, batch_size):
            for doc, senses in zip(batch, disambiguator.senses_of(disambiguator.reader.from_spacy(batch)), strict=True):
                for sense in (sense for sense in senses if sense.synset):
                    sides = (float(side[wordnet.ids.numbers[sense.synset or ""]]) for side in self._polarity.sides)
                    values = (sense.synset, sense.name, sense.sense_key, sense.confidence, *sides)
                    for token in doc.char_span(sense.start or 0, sense.end or 0, alignment_mode="expand") or ():
                        for name, value in zip(EXTENSIONS, values, strict=True):
                            token._.set(name, value)
                yield doc


for _name in EXTENSIONS:
    if not Token.has_extension(_name):
        Token.set_extension(_name, default=None)


@Language.factory("sensewalk", default_config={"method": "default", "wordnet": None, "encoder": None})  # type: ignore[untyped-decorator, unused-ignore]
def make_component(nlp: Language, name: str, method: Method, wordnet: str | None, encoder: str | None) -> SenseTagger:
    return SenseTagger(method, wordnet, encoder)
