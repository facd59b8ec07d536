"""What `check` and `novelty` return."""

from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from sensewalk.text import Status

Verdict = Literal["supported", "conflict", "review", "not found"]


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence or a table's cell, counted from 1 in its document, with its offsets in the document's text.

    `under` has the headings, lead-in or question that it was read with. Only a PDF has pages.
    """

    document: str
    sentence: int
    text: str
    probability: float
    start: int
    end: int
    under: str = ""
    page: int | None = None

    def __str__(self) -> str:
        return f"{self.document}:{self.sentence} {f'(page {self.page}) ' * bool(self.page)}{self.text}"


@dataclass(frozen=True, slots=True)
class ClaimCheck:
    """`evidence` holds the sentences behind the verdict: those that support, that conflict, or that come closest.

    `start` and `end` place a claim in its answer. `cited` has the passages that its marks name, and `cited_supports`
    says whether those support it. `words` are the ones, in the claim or the evidence, that the reason points to.
    """

    claim: str
    supported: bool
    verdict: Verdict
    reason: str
    probability: float | None
    evidence: tuple[Evidence, ...] = ()
    status: Status = "ok"
    start: int | None = None
    end: int | None = None
    cited: tuple[int, ...] = ()
    cited_supports: bool | None = None
    words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AnswerCheck:
    """`support` is the share of its claims that are supported, and `supported` that all are. Both need a claim."""

    supported: bool | None
    support: float | None
    n_claims: int
    claims: tuple[ClaimCheck, ...]

    @classmethod
    def of(cls, claims: tuple[ClaimCheck, ...]) -> AnswerCheck:
        """From the checks of its claims."""
        support = fmean(claim.supported for claim in claims) if claims else None
        return cls(None if support is None else support == 1, support, len(claims), claims)


@dataclass(frozen=True, slots=True)
class NewSentence:
    """A sentence of a new document, counted from 1, and whether the corpus lacks what it says."""

    document: str
    sentence: int
    text: str
    novel: bool
    evidence: tuple[Evidence, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class NewDocument:
    """`novelty` is the share that are new, of the `n_sentences` that claim anything."""

    document: str
    novelty: float | None
    n_sentences: int
    sentences: tuple[NewSentence, ...]
