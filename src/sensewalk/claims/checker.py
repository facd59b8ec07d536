"""Checking claims and answers against their sources, and finding what is new in documents."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from sensewalk.claims.answers import Claim, claims_in
from sensewalk.claims.corpus import Corpus, Documents, named_texts
from sensewalk.claims.passages import Search
from sensewalk.claims.requests import ClaimItem, Request, context_of, request_of, request_size
from sensewalk.claims.results import AnswerCheck, ClaimCheck, NewDocument, NewSentence, Verdict
from sensewalk.claims.retrieval import Retriever
from sensewalk.claims.verdicts import Ruling, combined, rulings
from sensewalk.core import InputError, Job, Results, checked, digest
from sensewalk.encoders.foreign import english_statuses
from sensewalk.entailment.model import ModelSource, in_english, open_model
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource
from sensewalk.text import CHARACTERS_AT_ONCE, NO_RESULT, Status, TaggerName
from sensewalk.wordnet.languages import LanguageSource

MAX_CLAIM_CHARACTERS = 5000
_CLAIMS_AT_ONCE = 400
_UNREAD = {"empty": "it is empty", "unknown": "it has no known word", "other_language": "it is not in English"}


class _Source(NamedTuple):
    """Where a claim may find support: in these `documents` of a corpus, or in all. Or why it can find none."""

    retriever: Retriever | None
    documents: Sequence[int] | None = None
    lack: str = ""
    is_numbered: bool = False  # A citation mark can name one of its documents.


@checked
class Checker(Job[ClaimItem, ClaimCheck | AnswerCheck]):
    """Checks claims against their own contexts, or a corpus: a folder, a file, or a mapping from names to texts.

    >>> check = Checker({"report": "Sales rose by 15% in March."})
    >>> (result := check("Sales rose by 5% in March.")).verdict, result.reason
    ('conflict', '5% against 15%')

    A claim is supported from a probability of `threshold` on, which by default is the model's, and never against a
    conflict. `exclude` lists files in the folder that are not part of the corpus. An item for `pipe` is a claim, a
    claim and its document, or a mapping with a `claim` or an `answer`, and perhaps a `context` or a `document`.
    """

    record, _size, _batch_size = ClaimCheck, request_size, CHARACTERS_AT_ONCE

    def __init__(
        self,
        corpus: Documents | None = None,
        model: ModelSource = "default",
        *,
        threshold: float | None = None,
        exclude: Collection[FilePath] = (),
        encoder: str | None = None,
        tagger: TaggerName | None = None,
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float | None = None,
        threads: int | None = None,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"threshold is a probability, from 0 to 1, not {threshold}.")
        network = in_english(wordnet, language)
        self._model, self._context = open_model(model, network, tagger, alpha, threads, encoder)
        self.threshold = self._model.settings.claim_threshold if threshold is None else threshold
        self.reader, self._threads, self._corpus, documents = self._context.reader, threads, None, None
        self._holds_gil = self._context.encoder is None
        if corpus is not None:
            texts = named_texts(corpus, {Path(file).expanduser().resolve() for file in exclude})
            self._corpus = Corpus(texts, self.reader.wordnet, lasts=True)
            if not self._corpus.sentences:
                raise InputError("The corpus is empty: no document in it has any text that could be read.")
            documents = digest(part.encode(errors="replace") for named in texts for part in named)[:12]
        self.signature = self._model.signature(self._context, threshold=self.threshold, corpus=documents)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_retriever"}

    @cached_property
    def _retriever(self) -> Retriever:
        if self._corpus is None:
            raise InputError("There is nothing to check against. Give a context, or a corpus (--corpus).")
        return Retriever(self._corpus)

    def __call__(self, claim: str, document: str = "", *, context: str | Sequence[str] | None = None) -> ClaimCheck:
        """With `document`, only that one of the corpus counts; with `context`, only that text or those passages."""
        self.check_ids(claim)
        return self._checks([Request(claim, False, document, None if context is None else context_of(context))])[0][0]

    def answer(self, answer: str, document: str = "", *, context: str | Sequence[str] | None = None) -> AnswerCheck:
        """Each claim in an answer, and the share of them that is supported."""
        return AnswerCheck.of(
            self._checks([Request(answer, True, document, None if context is None else context_of(context))])[0]
        )

    def _records(self, batch: list[ClaimItem]) -> list[ClaimCheck | AnswerCheck]:
        requests = list(map(request_of, batch))
        return [
            AnswerCheck.of(own) if one.is_answer else own[0]
            for one, own in zip(requests, self._checks(requests), strict=True)
        ]

    def _columns(self, batch: list[ClaimItem]) -> Results:
        return self._as_columns(self._checks(list(map(request_of, batch))))

    def search(self, claims: Sequence[str], top: int = 10) -> list[list[tuple[str, int]]]:
        """Retrieval alone: each claim's best candidates, as (document, sentence)."""
        found = (matches.best(top) for matches in self._retriever(claims, [None] * len(claims), top))
        return [list(map(self._retriever.corpus.position, sentences)) for sentences in found]

    def novelty(self, documents: Documents) -> Iterator[NewSentence]:
        """Each sentence of `documents` that claims anything, and whether it says something that the corpus does not."""
        return chain.from_iterable(document.sentences for document in self.novelty_by_document(documents))

    def novelty_by_document(self, documents: Documents) -> Iterator[NewDocument]:
        """Each document's share of new sentences, and those sentences."""
        if not (named := named_texts(documents)):
            raise InputError("There is no new document that could be read.")
        source, likely = _Source(self._retriever), self._model.settings.novelty_threshold
        parted = claims_in([text for _, text in named], [True] * len(named), self.reader)
        claims = (claim.text for own in parted for claim in own)

        def judged(texts: list[Any]) -> list[Ruling]:
            return self._rulings([(text, source) for text in texts])

        ruled = chain.from_iterable(self._in_batches(judged, claims))
        for (name, _), own in zip(named, parted, strict=True):
            sentences = []
            for claim, (check, is_paraphrase) in zip(own, ruled, strict=False):
                # A paraphrase that probably follows is no news, though it would be too doubtful to call supported.
                is_known = check.supported or (is_paraphrase and (check.probability or 0) >= likely)
                sentences.append(
                    NewSentence(name, claim.number, claim.written, not is_known, check.evidence, check.reason)
                )
            yield NewDocument(name, fmean(one.novel for one in sentences) if own else None, len(own), tuple(sentences))

    def _sources(self, requests: list[Request]) -> Iterator[_Source]:
        """The batch's contexts are indexed together. An empty one leaves a claim to the corpus, if there is one."""
        named, places = list[tuple[str, str]](), {}
        for given in dict.fromkeys(request.context for request in requests if request.context):
            own = (
                [("context", given)]
                if isinstance(given, str)
                else [(f"passage {at}", one) for at, one in enumerate(given, 1)]
            )
            places[given] = range(len(named), len(named) + len(own))
            named += own
        retriever = Retriever(Corpus(named, self.reader.wordnet)) if named else None
        for _, _, name, context in requests:
            if context:
                yield _Source(retriever, places[context], is_numbered=not isinstance(context, str))
            elif context is not None and self._corpus is None:
                yield _Source(None, lack="its context is empty")
            elif (documents := self._retriever.corpus.documents_named(name) if name.strip() else None) == []:
                yield _Source(None, lack=f"no single document of the corpus is named {name!r}")
            else:
                yield _Source(self._retriever, documents)

    def _checks(self, requests: list[Request]) -> list[tuple[ClaimCheck, ...]]:
        texts = [one.text if one.is_answer or len(one.text) <= MAX_CLAIM_CHARACTERS else "" for one in requests]
        parted = claims_in(texts, [request.is_answer for request in requests], self.reader)
        claims = [(claim, source) for own, source in zip(parted, self._sources(requests), strict=True) for claim in own]
        checks = [ruling.check for ruling in self._rulings([(claim.text, source) for claim, source in claims])]
        cited, found = iter(self._with_citations(claims, checks)), list[tuple[ClaimCheck, ...]]()
        for request, own in zip(requests, parted, strict=True):
            parts = list(islice(cited, len(own)))
            if request.is_answer:
                found.append(
                    tuple(
                        replace(one, claim=at.shown, start=at.start, end=at.end)
                        for one, at in zip(parts, own, strict=True)
                    )
                )
            elif len(request.text) > MAX_CLAIM_CHARACTERS:
                reason = f"it has over {MAX_CLAIM_CHARACTERS:,} characters; split it, or give it as an answer"
                found.append((_unjudged(request.text, reason, "ok", "review"),))
            elif known := [part for part in parts if part.probability is not None] or parts:
                whole = combined(request.text, known, self.threshold) if len(known) > 1 else known[0]
                found.append((replace(whole, claim=request.text),))
            else:
                found.append((_unjudged(request.text, "", "unknown" if request.text.strip() else "empty"),))
        return found

    def _rulings(self, claims: Sequence[tuple[str, _Source]]) -> list[Ruling]:
        statuses = english_statuses(self.reader.read([text for text, _ in claims]))
        found = [
            Ruling(_unjudged(text, source.lack, status))
            for (text, source), status in zip(claims, statuses, strict=True)
        ]
        for retriever in {source.retriever for _, source in claims} - {None}:
            own = [
                at
                for at, (_, source) in enumerate(claims)
                if source.retriever is retriever and statuses[at] not in NO_RESULT
            ]
            for places in (own[first : first + _CLAIMS_AT_ONCE] for first in range(0, len(own), _CLAIMS_AT_ONCE)):
                texts, within = [claims[at][0] for at in places], [claims[at][1].documents for at in places]
                search = Search(texts, within, retriever, self._context)  # type: ignore[arg-type]
                for at, ruling in zip(places, rulings(self._model, search, self.threshold), strict=True):
                    found[at] = ruling._replace(check=replace(ruling.check, status=statuses[at]))
        return found

    def _with_citations(self, claims: list[tuple[Claim, _Source]], checks: list[ClaimCheck]) -> list[ClaimCheck]:
        """A claim whose marks name passages is judged again, against those alone."""
        marked = [at for at, (claim, source) in enumerate(claims) if claim.cited and source.is_numbered]
        narrowed = []
        for claim, source in (claims[at] for at in marked):
            passages = source.documents or ()
            narrowed.append(
                (
                    claim.text,
                    source._replace(documents=[passages[n - 1] for n in claim.cited if 0 < n <= len(passages)]),
                )
            )
        for at, (own, _) in zip(marked, self._rulings(narrowed), strict=True):
            check, cited = checks[at], claims[at][0].cited
            note = f"; but not by the cited {list(cited)}" * (check.supported and not own.supported)
            checks[at] = replace(check, reason=check.reason + note, cited=cited, cited_supports=own.supported)
        return checks


def _unjudged(claim: str, reason: str, status: Status, verdict: Verdict = "not found") -> ClaimCheck:
    return ClaimCheck(claim, False, verdict, _UNREAD.get(status, reason), None, (), status)
