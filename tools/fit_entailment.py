"""Train the shipped models: python tools/fit_entailment.py RTE_FOLDER default sinai neural"""

import logging
import sys
from pathlib import Path

from sensewalk.entailment.model import shipped_path
from sensewalk.formats.corpora.gold import read_labelled
from sensewalk.training.entailment import train_entailment

TRAINING_FILES = ("rte1_dev", "rte1_test", "RTE2_dev", "RTE2_test", "RTE3_dev")


def main(folder, *names):
    logging.basicConfig(format="%(message)s")
    logging.getLogger("sensewalk").setLevel(logging.INFO)
    pairs = [pair for name in TRAINING_FILES for pair in read_labelled(Path(folder, f"{name}.xml"))]
    for name in names:
        train_entailment(pairs, name, generated=name != "sinai").save(shipped_path(name))


if __name__ == "__main__":
    main(*sys.argv[1:])
