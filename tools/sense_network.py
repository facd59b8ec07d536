"""Fitting the vectors of senses together with a network that turns a word's context into a query for them."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sensewalk.core import ranges
from sensewalk.senses.surroundings import FIRST_WORD, NOTHING, SHARES, SUMS, WIDTH


class Lessons(NamedTuple):
    """Words with a choice. `features`, `senses` and `chances`, the answer, have a row for each of their candidates.

    `has_prior` is False in usage examples, where rare senses are as frequent as any.
    """

    contexts: np.ndarray
    sizes: np.ndarray
    has_prior: np.ndarray
    features: np.ndarray
    senses: np.ndarray
    chances: np.ndarray

    def candidates(self, words):
        return ranges((np.cumsum(self.sizes) - self.sizes)[words], self.sizes[words])


class Table(nn.Module):
    """A row's vector is a projection of what is known of it, plus learned offsets that it shares with its kin."""

    def __init__(self, known, kin, width, dropout, start=None):
        super().__init__()
        self.known, self.kin, self.dropout = torch.from_numpy(known), torch.from_numpy(kin), dropout
        self.projection = nn.Linear(known.shape[1], width, bias=False)
        self.offsets = nn.Embedding(kin.max() + 1, width, sparse=True)
        nn.init.zeros_(self.offsets.weight)
        if start is not None:
            self.projection.weight.data = torch.from_numpy(start.T.copy())

    def forward(self, rows):
        kin = self.kin.index_select(0, rows)
        kept = functional.dropout(torch.ones(kin.shape), self.dropout, self.training)
        offsets = functional.embedding_bag(kin, self.offsets.weight, mode="sum", sparse=True, per_sample_weights=kept)
        return self.projection(self.known.index_select(0, rows)) + offsets

    def whole(self):
        return self.eval()(torch.arange(len(self.known))).detach().numpy()


class Queries(nn.Module):
    """As `Perceptron`, with its last `passed` inputs going straight to the second layer too."""

    def __init__(self, inputs, units, passed, width, dropout):
        super().__init__()
        self.first, self.second = nn.Linear(inputs, units, bias=False), nn.Linear(units + passed, width, bias=False)
        self.passed, self.dropout = passed, dropout

    def forward(self, inputs):
        inputs = _dropped(inputs, self.dropout * self.training)
        units = _dropped(self.first(inputs).relu(), self.dropout * self.training)
        return self.second(torch.hstack([units, inputs[:, -self.passed :]]))


def _dropped(values, share):
    """Rows share their masks in groups, as drawing a number for each value would take longer than the products."""
    if not share:
        return values
    masks = functional.dropout(torch.ones(64, values.shape[1]), share).to(values.dtype)
    return values * masks.index_select(0, torch.arange(len(values)) % 64)


class Encoded(nn.Module):
    """From an encoder's vectors: standardised, with a constant."""

    def __init__(self, sample):
        super().__init__()
        self.mean, self.scale = (torch.from_numpy(one(sample.astype(np.float32), axis=0)) for one in (np.mean, np.std))

    def forward(self, vectors):
        return functional.pad((vectors.float() - self.mean) / self.scale, (0, 1), value=1)

    def folded(self, weights):
        """The weights that do the same from the vectors as they come."""
        scaled = weights[:-1] / self.scale.numpy()[:, None]
        return np.vstack([scaled, weights[-1] - self.mean.numpy() @ scaled])


class Summed(nn.Module):
    """From the rows of a word's surroundings, as `Surroundings.sums`."""

    def __init__(self, table, dropout):
        super().__init__()
        self.table, self.dropout = table, dropout

    def forward(self, rows):
        if self.training:
            rows = torch.where((rows >= FIRST_WORD) & (torch.rand(rows.shape) < self.dropout), NOTHING, rows)
        distinct, places = map(torch.from_numpy, np.unique(rows.numpy(), return_inverse=True))
        vectors = self.table(distinct.long()).float() * (distinct != NOTHING)[:, None]
        starts = (torch.arange(len(rows))[:, None] * len(SHARES) + torch.from_numpy(SUMS[:-1])).ravel()
        shares = torch.from_numpy(SHARES).float().repeat(len(rows))
        sums = functional.embedding_bag(places.ravel(), vectors, starts, mode="sum", per_sample_weights=shares)
        others, topic = sums.view(len(rows), -1).tensor_split([-WIDTH], dim=1)
        return torch.hstack([others, topic / (1 + topic.square().mean(dim=1, keepdim=True)).sqrt()])


class SenseNetwork(nn.Module):
    """`rows` has each sense's row of `vectors`, and `standards` the sense whose bias it takes."""

    def __init__(self, reading, queries, vectors, rows, standards, sample):
        super().__init__()
        self.reading, self.queries, self.vectors, self.rows, self.standards = reading, queries, vectors, rows, standards
        self.mean, self.scale = (torch.from_numpy(one(sample.astype(np.float32), axis=0)) for one in (np.mean, np.std))
        self.evidence, self.biases = nn.Linear(sample.shape[1], 1), nn.Embedding(len(rows), 1, sparse=True)
        for weights in (self.evidence.weight, self.biases.weight):
            nn.init.zeros_(weights)

    def fits(self, contexts, owners, senses):
        distinct, places = map(torch.from_numpy, np.unique(self.rows[senses], return_inverse=True))
        with torch.autocast("cpu", enabled=self.training):
            queries, vectors = self.queries(self.reading(torch.from_numpy(contexts))), self.vectors(distinct.long())
        return (queries.float().index_select(0, owners) * vectors.float().index_select(0, places)).sum(dim=1)

    def loss(self, lessons, words, rows):
        owners = torch.from_numpy(np.arange(len(words)).repeat(lessons.sizes[words]))
        features = (torch.from_numpy(lessons.features[rows]).float() - self.mean) / (self.scale + 0.05)
        priors = self.evidence(features) + self.biases(torch.from_numpy(self.standards[lessons.senses[rows]]))
        scores = self.fits(lessons.contexts[words], owners, lessons.senses[rows])
        scores = scores + priors[:, 0] * torch.from_numpy(lessons.has_prior[words])[owners]
        scores = scores - torch.full([len(words)], -1e9).scatter_reduce(0, owners, scores.detach(), "amax")[owners]
        totals = torch.zeros(len(words)).index_add(0, owners, scores.exp())
        return (totals.log().sum() - scores @ torch.from_numpy(lessons.chances[rows]).float()) / len(words)

    def fit(self, lessons, words, epochs, batch, rate, table_rate, decay):
        tables = [module.weight for module in self.modules() if isinstance(module, nn.Embedding)]
        others = [one for one in self.parameters() if not any(one is table for table in tables)]
        optimisers = (
            torch.optim.AdamW(others, rate, weight_decay=decay),
            torch.optim.Adagrad(tables, table_rate, eps=1e-10, initial_accumulator_value=1 / batch**2),
        )
        steps, random, starts = len(words) // batch, np.random.default_rng(0), np.cumsum(lessons.sizes) - lessons.sizes
        schedules = [
            torch.optim.lr_scheduler.LambdaLR(one, lambda step: min((step + 1) / 50, 1 - step / (epochs * steps)))
            for one in optimisers
        ]
        self.train()
        for _ in range(epochs):
            for part in np.array_split(random.permutation(words), steps):
                self.zero_grad()
                self.loss(lessons, part, ranges(starts[part], lessons.sizes[part])).backward()
                for one in (*optimisers, *schedules):
                    one.step()
        return self.eval()

    @torch.no_grad()
    def features(self, lessons, words):
        """The ranker's features for these words' candidates, as `LearnedMethod` has them."""
        parts, starts = [], np.cumsum(lessons.sizes) - lessons.sizes
        for part in np.array_split(words, len(words) // 8000 + 1):
            sizes = lessons.sizes[part]
            rows, owners = ranges(starts[part], sizes), torch.from_numpy(np.arange(len(part)).repeat(sizes))
            fits = self.fits(lessons.contexts[part], owners, lessons.senses[rows]).numpy()
            behind = fits - np.maximum.reduceat(fits, np.cumsum(sizes) - sizes).repeat(sizes)
            biases = self.biases.weight.numpy()[self.standards[lessons.senses[rows]]]
            parts.append(np.column_stack([lessons.features[rows], biases, behind]))
        return np.concatenate(parts)
