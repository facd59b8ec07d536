"""Fit the sentiment model: python tools/fit_sentiment.py DATA [--hold-out]

People's ratings are few, so a regression on two pretrained models' outputs learns from them first, and then rates
other sentences for the model to learn from too. With --hold-out each rated set is scored by a model
whose fit saw none of it, beside VADER.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from embeddings import embeddings, opinions
from make_vectors import sentences_of
from sklearn.linear_model import Ridge
from torch import nn
from untagged import untagged_texts

from sensewalk import Sentiment
from sensewalk.core import ranges
from sensewalk.encoders.quantised import mapped, of_unit_length, restored
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.encoders.words import WORD_VECTORS
from sensewalk.formats.corpora.gold import read_rated_texts
from sensewalk.formats.lexicons.ratings import VADER_SCALE, vader_ratings
from sensewalk.formats.text import numbered_lines
from sensewalk.scoring import model as shipped
from sensewalk.scoring.shifters import REACH, WEAKER, shifts_of
from sensewalk.scoring.valences import clues_of

RATED, ONLY_SCORED = ("tweets", "products", "editorials"), "semeval-tweets"
SETTINGS = {"epochs": 6, "taught": 1.0, "words": 0.05, "sparsity": 1e-3, "decay": 1e-5}
SETTINGS |= {"first": 0.35, "neutral": 0.15, "gain": 1.45}  # How the teacher's ratings are made.
UNITS, DIRECTIONS, BATCH = 32, 8, 256
STRETCH = 2.6  # So that a plain opinion scores high. People's mean ratings seldom pass half of their scale.


class Texts:
    """The clues and shifts of some texts, as tensors."""

    def __init__(self, job, texts):
        wordnet, choices = job.reader.wordnet, job._read(texts)
        batch, clues = choices.batch, clues_of(choices, wordnet, job._sides)
        shifts = shifts_of(batch, wordnet.lexicon.language.shifters).take(clues.tokens)
        columns = (
            clues.features,
            clues.rows,
            clues.synsets,
            *shifts,
            shipped.as_valences(clues.faces),
            batch.sentences[clues.tokens],
        )
        self.columns = [torch.from_numpy(np.ascontiguousarray(column)) for column in columns]
        self.sizes = np.bincount(batch.owners[clues.tokens], minlength=len(texts))
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.divisors = torch.from_numpy(shipped.divisors(batch)).float()
        self.floors = torch.from_numpy(shipped.floors(batch)).float()


class Model(nn.Module):
    """As `SentimentModel`."""

    def __init__(self, tables, start, texts):
        super().__init__()
        width, self.tables = texts.columns[0].shape[1] + 2 * DIRECTIONS, tables
        directions = torch.randn(2, len(start), DIRECTIONS) * 0.05
        directions[:, :, 0] = torch.from_numpy(start)
        self.start, self.directions = directions.clone(), nn.Parameter(directions)
        self.linear, self.hidden, self.output = (
            nn.Linear(width, 1, False),
            nn.Linear(width, UNITS),
            nn.Linear(UNITS, 1, False),
        )
        self.linear.weight.data[:] = 0
        self.linear.weight.data[0, [0, 1, 3, -2 * DIRECTIONS]] = torch.tensor([0.2, -0.2, 0.3, 0.3])
        self.output.weight.data *= 0.1
        self.shifts, self.added = (
            nn.Parameter(torch.zeros(texts.columns[3].shape[1])),
            nn.Parameter(torch.tensor([-0.8, 1.5])),
        )
        self.turned = nn.Parameter(torch.linspace(-0.8, 0, REACH).repeat(2, 1))

    @property
    def negations(self):
        return nn.functional.pad(self.turned, (1, 0), value=1)

    @property
    def frames(self):
        return nn.functional.pad(self.added, (1, 0))

    def forward(self, texts, chosen):
        """The texts' scores, and the sizes of their words' valences. `leak` lets a fit see into the dead zones."""
        tokens, leak = torch.from_numpy(ranges(texts.starts[chosen], texts.sizes[chosen])), 0.1 * self.training
        features, rows, synsets, shifts, distances, frames, is_idle, faces, sentences = (
            one[tokens] for one in texts.columns
        )
        readings = [
            table[at] @ along for table, at, along in zip(self.tables, (rows, synsets), self.directions, strict=True)
        ]
        inputs = torch.hstack([features, *readings])
        raw = (self.linear(inputs) + self.output(self.hidden(inputs).relu()))[:, 0]
        raw = torch.where(features[:, -1] > 0, raw.clip(-shipped.NEGATOR_MOST, 0), raw)
        valences = raw - (1 - leak) * raw.clip(-shipped.FAINT_WORD, shipped.FAINT_WORD)
        valences = torch.where(faces != 0, faces, valences)
        turned = valences * self.negations[(valences < 0).long(), distances]
        values = (turned + self.frames[frames]) * (shifts @ self.shifts).exp() * ~is_idle
        distinct, places = sentences.unique(return_inverse=True)
        owners = torch.zeros(len(distinct), dtype=torch.long)
        owners[places] = torch.from_numpy(np.arange(len(chosen)).repeat(texts.sizes[chosen]))
        sums = torch.zeros(len(distinct)).index_add(0, places, values)
        sums = sums - (1 - leak) * sums.clip(-texts.floors[distinct], texts.floors[distinct])
        totals = torch.zeros(len(chosen)).index_add(0, owners, sums) / texts.divisors[chosen]
        return totals / (1 + totals**2).sqrt(), valences.abs().sum()

    def save(self):
        hidden = {"linear": self.linear.weight[0], "hidden": self.hidden.weight.T, "bias": self.hidden.bias}
        names = ("directions", "shifts", "negations", "frames")
        arrays = {**hidden, "output": self.output.weight[0], **{name: getattr(self, name) for name in names}}
        np.savez(shipped.MODEL, **{name: array.detach().contiguous().numpy() for name, array in arrays.items()})


class Course:
    def __init__(self, data):
        job = Sentiment()
        wordnet = job.reader.wordnet
        self.sets = {
            name: read_rated_texts([data / f"sentiment/{name}.csv.gz"], None) for name in (*RATED, ONLY_SCORED)
        }
        vectors = (of_unit_length(restored(rows)) for rows in (mapped(WORD_VECTORS), synset_vectors(wordnet)))
        self.tables = [torch.from_numpy(np.pad(one, [(0, 1), (0, 0)])) for one in vectors]
        rated_words = _rated_words(data)
        sentences = sentences_of(wordnet, untagged_texts(data))
        groups = {name: texts for name, (texts, _) in self.sets.items()} | {
            "taught": sentences,
            "words": list(rated_words),
        }
        self.kinds = np.repeat(list(groups), list(map(len, groups.values())))
        self.texts = Texts(job, [text for texts in groups.values() for text in texts])
        self.targets = np.zeros(len(self.kinds), np.float32)
        for name, (_, ratings) in self.sets.items():
            self.targets[self.kinds == name] = np.array(ratings) / VADER_SCALE
        self.targets[self.kinds == "words"] = list(rated_words.values())
        self.embedded = {name: _described(name, groups[name]) for name in RATED}
        self.embedded["taught"] = _described("sentences", sentences)
        self.sources = {
            name: np.isin(np.array(sentences, object), sentences_of(wordnet, groups[name])) for name in RATED
        }
        rows = self.texts.columns[1][self.texts.starts[is_word := (self.kinds == "words") & (self.texts.sizes == 1)]]
        self.start = Ridge(3, fit_intercept=False).fit(self.tables[0][rows], self.targets[is_word]).coef_

    def fit(self, names):
        """On these rated sets. The teacher is the regression together with a first fit, which knows negation better."""
        ratings = np.concatenate([self.targets[self.kinds == name] for name in names])
        regression = Ridge(3).fit(np.vstack([self.embedded[name] for name in names]), ratings)
        targets, is_taught = self.targets.copy(), self.kinds == "taught"
        weights = np.isin(self.kinds, names) + SETTINGS["words"] * (self.kinds == "words")
        first_model = self._fit(targets, weights.astype(np.float32))
        first = first_model(self.texts, np.flatnonzero(is_taught))[0].detach().numpy()
        guesses = regression.predict(self.embedded["taught"]) + SETTINGS["first"] * first / STRETCH
        targets[is_taught] = shipped.shrunk(guesses, SETTINGS["neutral"]) * SETTINGS["gain"]
        weights[is_taught] = SETTINGS["taught"] * ~np.any(list(self.sources.values()), axis=0)
        return self._fit(targets, weights.astype(np.float32), first_model)

    def _fit(self, targets, weights, first=None):
        """The shifts of a `first` fit are kept, as only people's ratings show them truly."""
        torch.manual_seed(0)
        targets, used = torch.from_numpy((STRETCH * targets).clip(-0.95, 0.95)), np.flatnonzero(weights)
        model, random, steps = Model(self.tables, self.start, self.texts), np.random.default_rng(0), len(used) // BATCH
        for name in ("shifts", "turned", "added") if first else ():
            setattr(model, name, getattr(first, name).requires_grad_(False))
        optimiser = torch.optim.Adam(model.parameters(), 0.01)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, SETTINGS["epochs"] * steps)
        for _ in range(SETTINGS["epochs"]):
            for part in np.array_split(random.permutation(used), steps):
                scores, sizes = model(self.texts, part)
                errors = nn.functional.smooth_l1_loss(scores, targets[part], reduction="none", beta=0.3)
                loss = (
                    errors @ torch.from_numpy(weights[part]) + SETTINGS["sparsity"] * sizes * weights[part].mean()
                ) / BATCH
                optimiser.zero_grad()
                (loss + SETTINGS["decay"] * (model.directions - model.start).square().sum()).backward()
                optimiser.step()
                model.shifts.data[WEAKER].clamp_(max=-0.3)  # The sets have too few to tell.
                schedule.step()
        return model.eval()

    def report(self, model, name):
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        (texts, ratings), vader = self.sets[name], SentimentIntensityAnalyzer().polarity_scores
        ours = model(self.texts, np.flatnonzero(self.kinds == name))[0].detach().numpy()
        both = (ours, np.array([vader(text)["compound"] for text in texts]))
        is_neutral = np.abs(ratings) <= 0.3
        figures = [(np.corrcoef(one, ratings)[0, 1], (abs(one) <= 0.05)[is_neutral].mean()) for one in both]
        print(name, "r {:.3f}, neutral kept {:.2f}; VADER {:.3f}, {:.2f}".format(*figures[0], *figures[1]), flush=True)


def _described(name, texts):
    return np.hstack([embeddings(name, texts), opinions(name, texts) / 10])


def _rated_words(data):
    """VADER's ratings, and Hu and Liu's words at a middling strength."""
    words = {}
    for side, rating in (("positive", 0.4), ("negative", -0.4)):
        words |= {line: rating for _, line in numbered_lines(data / f"polarity/{side}-words.txt") if line.isalpha()}
    return words | vader_ratings()


def main(data, holds_out):
    course = Course(data)
    for name in RATED if holds_out else ():
        course.report(course.fit([other for other in RATED if other != name]), name)
    course.report(model := course.fit(RATED), ONLY_SCORED)
    model.save()


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--hold-out" in sys.argv)
