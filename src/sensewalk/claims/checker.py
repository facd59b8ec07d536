"""Checking claims against documents, and finding what is new in others."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, starmap, tee
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from sensewalk.claims.corpus import Corpus, Documents, named_texts
from sensewalk.claims.passages import ON_TOPIC, Passage, PassageJudge
from sensewalk.core import InputError, Job, checked, digest
from sensewalk.entailment.learners import apply_linear, probability
from sensewalk.entailment.model import ModelSource, open_model
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource
from sensewalk.text import NO_RESULT, Document, Status, TaggerName, pair_size, sentence_spans, text_size, tokeniser_for

Verdict: TypeAlias = Literal["supported", "conflict", "review", "not found"]

THRESHOLD = 0.75
MAX_CLAIM_CHARACTERS = 5000
_CLAIMS_AT_ONCE = 250
_RELATED = 0.45
_MOST_PASSAGES = 5
_NAMED_WORDS = 6


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence, counted from 1 in its document, with its offsets in the document's text."""

    document: str
    sentence: int
    text: str
    probability: float
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.document}:{self.sentence} {self.text}"


@dataclass(frozen=True, slots=True)
class ClaimCheck:
    """`evidence` holds the sentences behind the verdict: those that support, that conflict, or that come closest."""

    claim: str
    supported: bool
    verdict: Verdict
    reason: str
    probability: float | None
    evidence: tuple[Evidence, ...] = ()
    status: Status = "ok"


@dataclass(frozen=True, slots=True)
class NewSentence:
    """A sentence of a new document, counted from 1, and whether the corpus lacks what it says."""

    document: str
    sentence: int
    text: str
    novel: bool
    evidence: tuple[Evidence, ...]
    reason: str


def _claim_size(claim: object) -> int:
    (text_size if isinstance(claim, str) else pair_size)(claim)
    return 1


@checked
class Checker(Job[str | Sequence[str], ClaimCheck]):
    """Checks claims against a corpus: a folder, a file, or a mapping from names to texts.

    >>> check = Checker({"report": "Sales rose by 15% in March."})
    >>> (result := check("Sales rose by 5% in March.")).verdict, result.reason
    ('conflict', '5% against 15%')

    A claim is supported from a probability of `threshold` on, and never against a conflict or without all its
    names and numbers. `exclude` lists files in the folder that are not part of the corpus. An item for `pipe` is a
    claim, or a claim and its document.
    """

    record, _size, _batch_size = ClaimCheck, _claim_size, _CLAIMS_AT_ONCE

    def __init__(
        self,
        corpus: Documents,
        model: ModelSource = "default",
        *,
        threshold: float = THRESHOLD,
        exclude: Collection[FilePath] = (),
        encoder: str | None = None,
        tagger: TaggerName | None = None,
        wordnet: NetworkSource = None,
        alpha: float | None = None,
        threads: int | None = None,
    ) -> None:
        if not 0 <= threshold <= 1:
            raise InputError(f"threshold is a probability, from 0 to 1, not {threshold}.")
        self._threshold = threshold
        self._model, self._context = open_model(model, wordnet, tagger, alpha, threads, encoder)
        texts = named_texts(corpus, {Path(file).resolve() for file in exclude})
        self._corpus = Corpus(texts, self._context.network.wordnet)
        self._judge = PassageJudge(self._model, self._context, self._corpus)
        self.reader, self._threads = self._context.reader, threads
        documents = digest(part.encode(errors="replace") for part in (*self._corpus.names, *self._corpus.texts))[:12]
        self.signature = self._model.signature(self._context, threshold=threshold, corpus=documents)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_judge"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._judge = PassageJudge(self._model, self._context, self._corpus)

    def __call__(self, claim: str, document: str = "") -> ClaimCheck:
        """With `document`, only that document counts."""
        return self._one((claim, document))

    def _records(self, batch: list[str | Sequence[str]]) -> list[ClaimCheck]:
        return [check for check, _ in self._checks(batch)]

    def search(self, claims: Sequence[str], top: int = 10) -> list[list[tuple[str, int]]]:
        """Retrieval alone: each claim's best candidates, as (document, sentence)."""
        found = self._judge.retrieve(list(self._context.reader.pipe(claims)), top)
        return [[self._position(sentence) for sentence in sentences.tolist()] for sentences, _ in found]

    def novelty(self, documents: Documents) -> Iterator[NewSentence]:
        """Each sentence of `documents`, and whether it says something that the corpus does not."""
        if not (named := named_texts(documents)):
            raise InputError("There is no new document that could be read.")
        tokeniser, threshold = tokeniser_for(self.reader.wordnet.lexicon), self._model.settings.novelty_threshold
        sentences, texts = tee(
            (name, number, " ".join(text[start:end].split()))
            for name, text in named
            for number, (_, start, end) in enumerate(sentence_spans(tokeniser([text]))[1].tolist(), 1)
        )
        checks = chain.from_iterable(self._in_batches(self._checks, (text for *_, text in texts)))
        for place, (check, best) in zip(sentences, checks, strict=True):
            # A paraphrase that probably follows is no news, though it would be too doubtful to call supported.
            is_likely = best and best.is_paraphrase and probability(np.array(best.log_odds)) >= threshold
            yield NewSentence(*place, not (check.supported or is_likely), check.evidence, check.reason)

    def _checks(self, claims: list[str | Sequence[str]]) -> list[tuple[ClaimCheck, Passage | None]]:
        tied = [(claim, "") if isinstance(claim, str) else claim for claim in claims]
        documents = list(self.reader.pipe(claim for claim, _ in tied))
        within = [self._corpus.documents_named(name) if name.strip() else None for _, name in tied]
        refusals = list(map(_refusal, documents, (name for _, name in tied), within))
        judgeable = [at for at, refusal in enumerate(refusals) if refusal is None]
        judged = iter(self._judge([documents[at] for at in judgeable], [within[at] for at in judgeable]))
        results = zip(documents, refusals, strict=True)
        return [(refusal, None) if refusal else self._verdict(document, next(judged)) for document, refusal in results]

    def _verdict(self, claim: Document, passages: list[Passage]) -> tuple[ClaimCheck, Passage | None]:
        def check(verdict: Verdict, reason: str, shown: list[tuple[float, Passage]], chance: float) -> ClaimCheck:
            sentences = {at: own for own, passage in shown[::-1] for at in range(passage.first, passage.last + 1)}
            evidence = starmap(self._evidence, sentences.items())
            ordered = tuple(sorted(evidence, key=lambda one: (-one.probability, one.document, one.sentence)))
            return ClaimCheck(claim.text, verdict == "supported", verdict, reason, chance, ordered, claim.status)

        if not passages:
            return check("not found", "no sentence has any of its words", [], 0.0), None
        features = np.array([passage.features() for passage in passages])
        chances = probability(apply_linear(self._model.fitted["claims"], features)).tolist()
        ranked = sorted(zip(chances, passages, strict=True), key=lambda pair: (-pair[0], -pair[1].log_odds))
        if supporting := [pair for pair in ranked if pair[0] >= self._threshold and pair[1].can_support]:
            narrowest = min(passage.last - passage.first for _, passage in supporting)
            supporting = [pair for pair in supporting if pair[1].last - pair[1].first == narrowest][:_MOST_PASSAGES]
            chance, best = supporting[0]
            dissent = next((one for one in passages if one.overlap > 0.99 and one.contradicts), None)
            note = "; but {}:{} says otherwise".format(*self._position(dissent.first)) if dissent else ""
            return check("supported", (_gap(best) or "every word is covered") + note, supporting, chance), best
        chance, best = max(ranked, key=lambda pair: pair[1].closeness)
        if best.conflicts and best.overlap >= ON_TOPIC:
            reason = "; ".join(one.reason for one in best.conflicts[:3])
            return check("conflict", reason, [(chance, best)], chance), best
        if best.overlap >= _RELATED or chance >= 0.5 or best.log_odds > 0:
            doubt = "it is below the threshold" if best.is_compact else "its words are there, but far apart"
            return check("review", _gap(best) or doubt, [(chance, best)], chance), best
        return check("not found", "no sentence covers enough of it", [], chance), best

    def _position(self, sentence: int) -> tuple[str, int]:
        document = self._corpus.documents[sentence]
        return self._corpus.names[document], sentence - int(self._corpus.first_sentences[document]) + 1

    def _evidence(self, sentence: int, chance: float) -> Evidence:
        span = int(self._corpus.starts[sentence]), int(self._corpus.ends[sentence])
        return Evidence(*self._position(sentence), self._corpus.sentence(sentence), chance, *span)


def _gap(passage: Passage) -> str:
    explained = {finding.item.text for finding in passage.findings if finding.item}
    missing = [word for word in passage.missing if word not in explained][:_NAMED_WORDS]
    reasons = [finding.reason for finding in passage.findings[:2]]
    return "; ".join([*reasons, f"not in the text: {', '.join(missing)}"] if missing else reasons)


def _refusal(claim: Document, name: str, documents: list[int] | None) -> ClaimCheck | None:
    """The result for a claim that cannot be judged."""
    status = claim.status
    verdict: Verdict = "not found"
    if status in NO_RESULT:
        reason = "it is empty" if status == "empty" else "it has no known word"
    elif len(claim.text) > MAX_CLAIM_CHARACTERS:
        verdict, reason = "review", f"it has over {MAX_CLAIM_CHARACTERS:,} characters; split it"
    elif documents == []:
        reason = f"no single document of the corpus is named {name!r}"
    else:
        return None
    return ClaimCheck(claim.text, False, verdict, reason, None, (), status)
