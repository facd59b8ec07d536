"""From a claim's passages to its probability, its verdict and the reason."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sensewalk.claims.passages import Passage, Search
from sensewalk.claims.results import ClaimCheck, Verdict
from sensewalk.core import Floats
from sensewalk.entailment import neural
from sensewalk.entailment.findings import Cause, Finding
from sensewalk.entailment.learners import apply_linear, probability
from sensewalk.entailment.model import EntailmentModel
from sensewalk.entailment.stances import LEAD_IN
from sensewalk.entailment.statement import Kind

SURE = (-2.5, 2.5)  # Outside these log odds from the judge, the encoder is not asked.
_CONVINCED, _WINDOW_WORDS = 3.0, 160
_RELATED = 0.45  # The share of a claim that a passage must cover to be worth a look.
_TELLING, _SERIOUS, _FIRM = 0.15, 0.3, 1.0  # A word's risk, from which it is named, bars support, or is a conflict.
_LITTLE_ELSE = 1.5  # The most risk that a conflict may leave in the other words.
_DOUBTFUL = 0.6  # With a likelier passage than this, a conflict is only a matter for review.
_NAMED_WORDS = 6


class Ruling(NamedTuple):
    check: ClaimCheck
    is_paraphrase: bool = False  # Its best passage differs only in some of the wording.


def claim_traits(model: EntailmentModel, search: Search) -> Floats:
    """For each pair, what `fitted["claims"]` weighs. The encoder's column is NaN where it was not asked."""
    analysis, weights = search.analysis, model.fitted["claims"]
    traits = np.zeros((len(analysis.pairs), len(weights) - 1))
    traits[:, 0], traits[:, 1] = model.log_odds(analysis) if weights[0] else 0, analysis.judged
    if weights[2]:
        best = [max((analysis.judged[one.pair] for one in own), default=SURE[0]) for own in search.passages]
        asked = [at for at, odds in enumerate(best) if SURE[0] < odds < SURE[1]]
        traits[:, 2] = np.nan
        for at, opinion in zip(asked, _opinions(search, asked).tolist(), strict=True):
            traits[[one.pair for one in search.passages[at]], 2] = opinion
    return traits


def _opinions(search: Search, claims: list[int]) -> Floats:
    """The encoder reads the joined passage and, if that does not convince it, a wider window. The better counts."""
    odds, texts = np.full(len(claims), np.nan), [search.claims[at].replace(f" {LEAD_IN}", "") for at in claims]
    places, read = np.arange(len(claims)), set[tuple[int, str]]()
    for words in (0, _WINDOW_WORDS):
        windows = zip(search.windows([claims[at] for at in places], words), places.tolist(), strict=True)
        pairs = {at: (window, texts[at]) for window, at in windows if (at, window) not in read}
        found = neural.log_odds(list(pairs.values()), search.analysis.context, is_strict=False)[:, 0]
        odds[list(pairs)], read = np.fmax(odds[list(pairs)], found), {(at, pair[0]) for at, pair in pairs.items()}
        places = np.flatnonzero(odds < _CONVINCED)
    return odds


def rulings(model: EntailmentModel, search: Search, threshold: float) -> Iterator[Ruling]:
    traits = claim_traits(model, search) if search.analysis.pairs else np.zeros((0, 3))
    odds = apply_linear(model.fitted["claims"], traits)
    bench = _Bench(search, probability(np.where(np.isnan(odds), traits[:, 1], odds)).tolist(), threshold)
    return map(bench.ruling, search.claims, search.passages)


class _Bench:
    def __init__(self, search: Search, chances: list[float], threshold: float) -> None:
        self._search, self._analysis, self._chances, self._threshold = search, search.analysis, chances, threshold

    def ruling(self, claim: str, passages: list[Passage]) -> Ruling:
        def ruled(verdict: Verdict, reason: str, shown: Sequence[Passage], words: Sequence[str] = ()) -> Ruling:
            chances = {at: self._chances[one.pair] for one in reversed(shown) for at in one.sentences}
            order = dict.fromkeys(at for one in shown for at in one.sentences)
            evidence = tuple(self._search.corpus.evidence(at, chances[at]) for at in order)
            check = ClaimCheck(claim, verdict == "supported", verdict, reason, chance, evidence, words=tuple(words))
            return Ruling(check, bool(shown) and verdict == "review" and self._is_paraphrase(shown))

        ranked = sorted(passages, key=lambda one: (-self._chances[one.pair], len(one.sentences)))
        chance = self._chances[ranked[0].pair] if ranked else 0.0
        if not ranked:
            return ruled("not found", "no sentence has any of its words", ())
        conflicts = {one: found for one in ranked if (found := self._conflicts(one))}
        likely = (one for one in ranked if self._chances[one.pair] >= self._threshold)
        if backing := [one for one in likely if not self._is_barred(one, conflicts.get(one, []))]:
            best = backing[0]
            for other in (one for one in conflicts if self._dissents(one, conflicts[one], best)):
                (name, number), (reason, words) = (
                    self._search.corpus.position(other.sentences[-1]),
                    _said(conflicts[other]),
                )
                return ruled("review", f"{name}:{number} says otherwise: {reason}", [best, other], words)
            gap, words = self._gap(best)
            backing = [one for one in backing if len(one.sentences) <= len(best.sentences)]
            return ruled("supported", f"it probably follows; {gap}" if gap else "every word is covered", backing, words)
        for passage, found in conflicts.items():
            reason, words = _said(found)
            return ruled("conflict" if chance < _DOUBTFUL else "review", reason, [passage], words)
        if chance < 0.5 and max(self._covered(one) for one in ranked) < _RELATED:
            return ruled("not found", "no sentence covers enough of it", ())
        gap, words = self._gap(ranked[0], is_owed=True)
        return ruled("review", gap or "it is below the threshold", ranked[:1], words)

    def _covered(self, passage: Passage) -> float:
        alignment = self._analysis.alignments[passage.pair]
        total = sum(item.weight for item in alignment.hypothesis.items)
        return 1 - sum(item.weight for item in alignment.uncovered) / total if alignment.anchors else 0

    def _is_barred(self, passage: Passage, conflicts: list[Finding]) -> bool:
        """However likely, a claim is not supported without its values, nor by a sentence with its words at odds.

        Across several sentences, most findings are slips of the alignment, and the probability decides.
        """
        alignment, risks = self._analysis.alignments[passage.pair], self._analysis.risks[passage.pair]
        doubted = [item for item in alignment.uncovered if item.value]
        is_single = len({alignment.text.items[place].sentence for place in alignment.used}) == 1
        if is_single and not alignment.uncovered:
            doubted += [one.item for one in self._analysis.findings[passage.pair]]
        is_serious = any(risks[alignment.hypothesis.items.index(item)] > _SERIOUS for item in doubted)
        return is_serious or any(is_single or one.cause is Cause.NUMBER for one in conflicts)

    def _conflicts(self, passage: Passage) -> list[Finding]:
        """Those found, if they are all that is wrong. Amid other gaps: a value, or a word between two matches."""
        items, risks = self._analysis.alignments[passage.pair].hypothesis.items, self._analysis.risks[passage.pair]
        found = [one for one in self._analysis.findings[passage.pair] if one.cause.is_conflict and one.stated]
        if found and self._search.is_only_contradicted(passage):
            is_exact = any(one.item.value or one.cause in (Cause.NEGATION, Cause.ANTONYM) for one in found)
            return found if is_exact or max(risks[items.index(one.item)] for one in found) > _FIRM else []
        slots, places = self._analysis.slots[passage.pair], [items.index(one.item) for one in found]
        firm = (at for at in places if risks[at] > _FIRM and risks.sum() - risks[at] < _LITTLE_ELSE)
        chosen = {items[at] for at in firm if items[at].value or slots[at].opposing == 2}
        return [one for one in found if one.item in chosen]

    def _dissents(self, passage: Passage, found: list[Finding], backing: Passage) -> bool:
        """Within one document, another name, or another number with other words beside it, is another fact."""
        sentences = self._search.corpus.sentences
        differences = {one.item for one in found if one.item.value or one.cause is Cause.NAME}
        if set(passage.sentences) & set(backing.sentences) or not self._search.is_only_contradicted(passage):
            return False
        if sentences[passage.sentences[0]].document != sentences[backing.sentences[0]].document:
            return len({item if item.value else item.phrase for item in differences}) <= 1
        ours, theirs = (
            {item.form for item in self._analysis.alignments[one.pair].text.items if item.weight}
            for one in (backing, passage)
        )
        return not differences or (len(theirs - ours) == 1 and all(one.cause is Cause.NUMBER for one in found))

    def _is_paraphrase(self, passages: Sequence[Passage]) -> bool:
        missing, found = (
            self._analysis.alignments[passages[0].pair].uncovered,
            self._analysis.findings[passages[0].pair],
        )
        is_reworded = all(one.cause in ((Cause.SUBSTITUTE, Cause.DISPLACED) if missing else ()) for one in found)
        return is_reworded and all(item.kind is Kind.WORD for item in missing)

    def _gap(self, passage: Passage, is_owed: bool = False) -> tuple[str, list[str]]:
        """What the riskiest words lack. If a reason `is_owed`, the worst of them is named however slight its risk."""
        alignment = self._analysis.alignments[passage.pair]
        risks = dict(zip(alignment.hypothesis.items, self._analysis.risks[passage.pair].tolist(), strict=True))
        least = min(_TELLING, max(risks.values(), default=0)) if is_owed else _TELLING
        found = sorted(
            (one for one in self._analysis.findings[passage.pair] if risks[one.item] >= least),
            key=lambda one: -risks[one.item],
        )
        found = [one for one in found if one.cause is not Cause.SUBSTITUTE or len(alignment.uncovered) == 1]
        missing = [item for item in alignment.uncovered if item not in (one.item for one in found[:2])]
        missing = [item for item in missing if item in sorted(missing, key=risks.__getitem__)[-_NAMED_WORDS:]]
        reason, words = _said(found[:2])
        parts = [reason, "not in the text: " * bool(missing) + ", ".join(item.text for item in missing)]
        if is_owed and not found and not missing and risks:
            worst = max(risks, key=risks.__getitem__)
            return f"its words are there, but {worst.text} stands otherwise", [worst.text]
        return "; ".join(filter(None, parts)), [*words, *(item.text for item in missing)]


def _said(found: list[Finding]) -> tuple[str, list[str]]:
    words = (word for one in found for word in (one.item.text * (not one.stance), one.stated) if word)
    return "; ".join(list(dict.fromkeys(one.reason for one in found))[:3]), list(dict.fromkeys(words))


def combined(claim: str, parts: Sequence[ClaimCheck], threshold: float) -> ClaimCheck:
    """A claim of several sentences holds if all do. The worst of them gives the reason."""
    chance = float(np.prod([part.probability or 0 for part in parts]))
    worst = min(parts, key=lambda part: (part.verdict != "conflict", part.supported, part.probability))
    is_mixed = worst.verdict == "not found" and any(part.verdict != "not found" for part in parts)
    verdict: Verdict = "review" if is_mixed or (worst.supported and chance < threshold) else worst.verdict
    reason = "each sentence is likely, but not all together" if worst.supported and chance < threshold else worst.reason
    evidence = {(one.document, one.sentence): one for part in (worst, *parts) for one in part.evidence}
    cited = tuple(dict.fromkeys(number for part in parts for number in part.cited))
    citations = [part.cited_supports for part in parts if part.cited_supports is not None]
    whole = ClaimCheck(claim, verdict == "supported", verdict, reason, chance, tuple(evidence.values()), worst.status)
    return replace(whole, cited=cited, cited_supports=all(citations) if citations else None, words=worst.words)
