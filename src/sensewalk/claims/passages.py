"""The passages that a claim is judged against: one joined from sentences that may lie apart, and its closest rivals."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from sensewalk.claims.corpus import Corpus
from sensewalk.claims.retrieval import Retriever
from sensewalk.claims.sentences import opening_pronoun, with_subject
from sensewalk.entailment.analysis import Analysis, Context
from sensewalk.entailment.findings import Cause
from sensewalk.entailment.stances import LEAD_IN

_FARTHEST_SUBJECT = 4  # Sentences.
_SHORT_REPLY = 40  # Characters.


class Passage(NamedTuple):
    """Sentences of the corpus, and their pair's place in an analysis."""

    sentences: tuple[int, ...]
    pair: int


class Search:
    """`passages` and `windows` have an entry for each claim. A window is what an encoder reads."""

    def __init__(
        self, claims: Sequence[str], within: Sequence[Sequence[int] | None], retrieve: Retriever, context: Context
    ) -> None:
        self.corpus, self._context, self._matches = retrieve.corpus, context, list(retrieve(claims, within))
        self.claims = claims
        found, numbers = [matches.passages() for matches in self._matches], count()
        read = iter(self._read([passage for own in found for passage in own]))
        read_by_claim = [[next(read) for _ in own] for own in found]
        pairs = [(text, claim) for claim, own in zip(claims, read_by_claim, strict=True) for _, text in own]
        self.analysis = Analysis(context, pairs)
        self.passages = []
        for spans, own in zip(found, read_by_claim, strict=True):
            passages = [Passage(sentences, next(numbers)) for sentences, _ in own]
            # Other sentences may fill a gap in one, but not replace what it says of the very same thing.
            parts = [one for span, one in zip(spans[1:], passages[1:], strict=True) if span[0] in spans[0]]
            self.passages.append(passages[any(self.is_only_contradicted(one, or_reworded=True) for one in parts) :])

    def is_only_contradicted(self, passage: Passage, or_reworded: bool = False) -> bool:
        """Whether it has all of the claim but for a conflict. A name of several words is disputed as a whole."""
        found = self.analysis.findings[passage.pair]
        disputed = [
            one.item for one in found if one.cause.is_conflict or (or_reworded and one.cause is Cause.SUBSTITUTE)
        ]
        phrases, missing = (
            {one.phrase for one in disputed if one.is_nominal},
            self.analysis.alignments[passage.pair].uncovered,
        )
        return bool(disputed) and all(one in disputed or (one.may_be_name and one.phrase in phrases) for one in missing)

    def windows(self, claims: Sequence[int], words: int) -> list[str]:
        """For the claims at these places: the joined passage, and the next best sentences up to so many words."""
        chosen = []
        for matches in (self._matches[at] for at in claims):
            own = list(matches.passages()[0])
            room = words - sum(self.corpus.sentences[at].text.count(" ") + 1 for at in own)
            for at in (at for at in matches.best(words, is_matched=False) if at not in own):
                if (room := room - self.corpus.sentences[at].text.count(" ") - 1) < 0:
                    break
                own.append(at)
            chosen.append(tuple(own))
        return [" ".join(text.replace(f" {LEAD_IN}", "").split()) for _, text in self._read(chosen)]

    def _read(self, passages: list[tuple[int, ...]]) -> list[tuple[tuple[int, ...], str]]:
        """Each one's text, with subjects for its pronouns; and its sentences, with those that gave the subjects."""
        corpus, chosen = self.corpus, {at for passage in passages for at in passage}
        earlier = {at: before for at in chosen if (before := _antecedent(corpus, at)) is not None}
        documents = zip(
            earlier, self._context.reader.pipe(corpus.sentences[at].text for at in earlier.values()), strict=True
        )
        texts = {at: with_subject(corpus.sentences[at].text, one, corpus.wordnet) for at, one in documents}
        found = []
        for passage in passages:
            # "This is false." has none of a claim's words, but bears on the sentence before it.
            read = sorted({*passage, *(at + 1 for at in passage if _is_reply(corpus, at + 1))})
            sources = {earlier[at] for at in passage if at in texts and texts[at] != corpus.sentences[at].text}
            own = {at: texts.get(at) for at in passage}  # A reply stays as written, whoever else has chosen it.
            readings = (
                corpus.reading(at, own.get(at), before) for before, at in zip([None, *read], read, strict=False)
            )
            found.append((tuple(sorted({*passage, *sources})), "\n\n".join(readings)))
        return found


def _antecedent(corpus: Corpus, at: int) -> int | None:
    """For a sentence that opens with a pronoun, the last one before it that does not."""
    first = max(corpus.first_sentences[corpus.sentences[at].document], at - _FARTHEST_SUBJECT)
    found = next((one for one in range(at, first - 1, -1) if not opening_pronoun(corpus.sentences[one].text)), at)
    return found if found != at else None


def _is_reply(corpus: Corpus, at: int) -> bool:
    if at == len(corpus.sentences) or corpus.sentences[at].document != corpus.sentences[at - 1].document:
        return False
    text = corpus.sentences[at].text
    return len(text) < _SHORT_REPLY and text.startswith(("This ", "That", "It "))
