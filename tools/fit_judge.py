"""Fit the judge, and score it on each set of claims with that set left out. `fit_entailment.py` calls this."""

import gzip
import json
import random
from collections import Counter
from itertools import islice

import numpy as np
from near_copies import NearCopies

from sensewalk.claims.answers import claims_in
from sensewalk.claims.corpus import Corpus
from sensewalk.claims.passages import Search
from sensewalk.claims.retrieval import Retriever
from sensewalk.core import batches, numbered
from sensewalk.entailment.analysis import Analysis
from sensewalk.entailment.learners import fit_logistic
from sensewalk.entailment.risks import LEAST_RISK, TRAITS, Judge

SETS = ("wice", "summedits", "factcheck", "begin")
SHARES = {**dict.fromkeys(SETS, 1), "near copies": 2.5, "rte": 3.5, "counterfactual": 1}
UNITS, NETWORKS, STEPS, DECAY = 32, 2, 200, 5e-4
SLOPE = (
    1.2  # Each set has a line of its own from risk to log odds. That of the near copies is fixed, and sets the scale.
)


def read_claims(data, name):
    with gzip.open(data / "claims" / f"{name}.jsonl.gz") as file:
        return [(row["context"], row["claim"], row["label"] == "supported") for row in map(json.loads, file)]


def near_copies(pairs, reader):
    texts, chance = sorted({pair[0] for pair in pairs}), random.Random(0)
    chosen = chance.sample(texts, 150) + chance.sample([text for text in texts if ". " in text], 400)
    return list(NearCopies(reader, 0).examples(chosen + chance.sample(sorted({pair[1] for pair in pairs}), 250)))


class Examples:
    """Rows of text, claim, label and perhaps a kind. Words belong to passages, those to sentences, those to claims."""

    def __init__(self, rows, context, searched=True):
        import torch

        found = [one for batch in batches(rows, 300) for one in (_searched if searched else _paired)(batch, context)]
        kept = [(row, own) for row, own in zip(rows, found, strict=True) if own and all(own)]
        sentences = [sentence for _, own in kept for sentence in own]
        passages = [passage for sentence in sentences for passage in sentence]
        levels = passages, sentences, [own for _, own in kept]
        self.traits = torch.tensor(np.concatenate(passages))
        self.owners = [(torch.tensor(np.repeat(np.arange(len(one)), list(map(len, one)))), len(one)) for one in levels]
        is_risky = self.traits[:, 0] > 0
        self.traits, self.owners[0] = self.traits[is_risky], (self.owners[0][0][is_risky], len(passages))
        self.labels, kinds = np.array([row[2] for row, _ in kept]), Counter(row[2:] for row, _ in kept)
        weights = np.array([kinds[row[2:]] ** -0.7 for row, _ in kept])
        self.weights = weights / np.where(self.labels, weights @ self.labels, weights @ ~self.labels) / 2

    def log_risks(self, network):
        """Each claim's. A sentence has the risk of its best passage."""
        import torch

        risks = torch.nn.functional.softplus(network(self.traits))[:, 0]
        for (owners, size), how in zip(self.owners, ("sum", "amin", "sum"), strict=True):
            risks = torch.zeros(size).scatter_reduce(0, owners, risks, how, include_self=False)
        return torch.log(risks + LEAST_RISK)


def _paired(rows, context):
    return [[[traits]] for traits in Analysis(context, [row[:2] for row in rows]).traits]


def search_of(rows, context):
    """The search for each sentence of these claims, and how many each claim has."""
    texts, places = numbered(row[0] for row in rows)
    parted = claims_in([row[1] for row in rows], [False] * len(rows), context.reader)
    within = [[place] for own, place in zip(parted, places.tolist(), strict=True) for _ in own]
    retriever = Retriever(Corpus((("", text) for text in texts), context.network.wordnet))
    return Search([claim.text for own in parted for claim in own], within, retriever, context), list(map(len, parted))


def _searched(rows, context):
    search, sizes = search_of(rows, context)
    sentences = ([search.analysis.traits[passage.pair] for passage in own] for own in search.passages)
    return [list(islice(sentences, size)) for size in sizes]


def _network(examples, seed):
    import torch

    torch.manual_seed(seed)
    network = torch.nn.Sequential(
        torch.nn.Linear(len(TRAITS), UNITS, bias=False), torch.nn.ReLU(), torch.nn.Linear(UNITS, 1)
    )
    network[2].bias.data -= 3
    lines = {name: torch.zeros(2, requires_grad=name != "near copies") for name in examples}
    optimiser = torch.optim.Adam([*network.parameters(), *lines.values()])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.04, total_steps=STEPS, pct_start=0.1)
    for _ in range(STEPS):
        optimiser.zero_grad()
        loss = DECAY * sum(network[at].weight.square().sum() for at in (0, 2))
        for name, own in examples.items():
            odds = lines[name][0] - (SLOPE + lines[name][1]) * own.log_risks(network)
            labels, weights = (torch.tensor(one, dtype=torch.float32) for one in (own.labels, own.weights))
            loss += SHARES[name] * torch.nn.functional.binary_cross_entropy_with_logits(
                odds, labels, weights, reduction="sum"
            )
        loss.backward()
        optimiser.step()
        schedule.step()
    return [parameter.detach().numpy() for parameter in network.parameters()]


def fit_judge(examples):
    """The mean of several networks is one wider network. Its head is fitted on the real claims, balanced."""
    import torch

    firsts, seconds, biases = zip(*(_network(examples, seed) for seed in range(NETWORKS)), strict=True)
    first, second = (
        np.ascontiguousarray(np.concatenate(firsts).T),
        np.append(np.concatenate(seconds, axis=1) / NETWORKS, np.mean(biases)),
    )

    def network(traits):
        return (traits @ torch.tensor(first)).relu() @ torch.tensor(second[:-1, None]) + second[-1]

    real = [examples[name] for name in SETS if name in examples]
    risks = np.concatenate([own.log_risks(network).numpy() for own in real])[:, None]
    labels, weights = (np.concatenate([getattr(own, name) for own in real]) for name in ("labels", "weights"))
    return Judge(first, second, fit_logistic(risks, labels, 1000 * weights))
