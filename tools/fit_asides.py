"""Fit what tells an answer's greetings, offers and refusals from its claims: python tools/fit_asides.py DATA"""

import random
import sys
from pathlib import Path

import numpy as np
from fit_judge import SETS, read_claims
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from sensewalk.claims.answers import ASIDES, aside_traits, undressed

STRENGTH = 10
CAUTION = 0.5  # In log odds. A claim that is set aside goes unchecked, which is the worse mistake.


def main(data):
    lines = [line for line in Path(__file__).with_name("asides.txt").read_text().splitlines() if line[0] != "#"]
    rows = [(text, at < lines.index("-----"), at) for at, line in enumerate(lines) for text in line.split("|")]
    own = [row for row in rows if row[0] != "-----"]
    # A supported claim is a claim for sure. BEGIN's other replies are often small talk.
    real = [claim for name in SETS for _, claim, label in read_claims(data, name) if label and ". " not in claim]
    real = [(claim, False, -at) for at, claim in enumerate(random.Random(0).sample(real, 1200), 1)]
    texts, labels, groups = map(np.array, zip(*own, *real, strict=True))
    traits, weights = aside_traits([undressed(text) or text for text in texts]), np.where(groups < 0, 0.3, 1)
    model, fitting = LogisticRegression(alpha=1 / STRENGTH, max_iter=2000), {"sample_weight": weights}
    held_out = cross_val_predict(
        model, traits, labels, groups=groups, cv=GroupKFold(10), method="decision_function", params=fitting
    )
    for name, chosen in (("asides", labels), ("hard claims", ~labels & (groups >= 0)), ("real claims", groups < 0)):
        print(f"Held out, {np.mean(held_out[chosen] > CAUTION):.1%} of {name} are set aside")
    model.fit(traits, labels, **fitting)
    np.save(ASIDES, np.append(model.coef_[0], model.intercept_[0] - CAUTION).astype(np.float32))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
