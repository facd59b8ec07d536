"""Timers, and the texts that the benchmarks run on."""

import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).parent.parent / "tools"))


class Run(NamedTuple):
    seconds: float
    megabytes: float


def timed(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def best_times(functions, rounds):
    """Taking turns, so that a slow spell of the machine hits all alike."""
    times = [[timed(function)[0] for function in functions.values()] for _ in range(rounds)]
    return dict(zip(functions, map(min, zip(*times, strict=True)), strict=True))


# A child's peak memory starts at its parent's, so a small process stands between this one and the command.
_METER = (
    "import os, resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "seconds = sum(os.times()[2:4]) if os.environ.get('CPU_TIME') else time.perf_counter() - start;"
    "print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
)


def python(*arguments, cold=False, cpu_time=False):
    """A new process, start-up included. A cold one has no cached data and no compiled kernels."""
    with tempfile.TemporaryDirectory() as folder:
        fresh = {"SENSEWALK_CACHE": folder, "NUMBA_CACHE_DIR": folder} if cold else {}
        fresh |= {"CPU_TIME": "1"} if cpu_time else {}
        line = [sys.executable, "-c", _METER, sys.executable, *map(str, arguments)]
        return Run(*map(float, subprocess.check_output(line, env=os.environ | fresh).split()))


def command(*arguments, **options):
    return python("-m", "sensewalk", *arguments, *([] if "--help" in arguments else ["--quiet"]), **options)


def other_sentences(data, count):
    """Captions, news and forum posts from the STS Benchmark and RTE, shuffled. No speed was tuned on these."""
    from sensewalk.formats.corpora.gold import read_labelled, read_rated_pairs

    pairs = [pair for name in ("train", "dev") for pair in read_rated_pairs(data / f"similarity/sts-{name}.csv")[0]]
    pairs += [pair[:2] for file in sorted(data.glob("entailment/*.xml")) for pair in read_labelled(file)]
    return random.Random(0).sample(sorted({text for pair in pairs for text in pair}), count)


def _semcor_and_reviews(data):
    from semcor import documents

    from sensewalk.formats.text import read_lines

    written = (one for _, text in documents(data / "wsd/semcor-3.0.tar.xz") for one in text if one)
    texts = [" ".join(item.text for item in sentence).replace("_", " ") for sentence in written]
    return texts + [
        line.strip() for side in ("pos", "neg") for line in read_lines(data / f"polarity/rt-polarity.{side}")
    ]


def prose(data, count):
    """SemCor's prose, film reviews and the other sentences, shuffled."""
    return random.Random(0).sample(_semcor_and_reviews(data) + other_sentences(data, 21_000), count)


def sentences(data, count):
    """SemCor's prose, film reviews and WordNet's usage examples, shuffled: 96,000 sentences, repeated past that."""
    from sensewalk import WordNet

    wordnet = WordNet()
    texts = _semcor_and_reviews(data) + [
        example for synset in range(len(wordnet)) for example in wordnet.examples(synset)
    ]
    random.Random(0).shuffle(texts)
    return list(islice(cycle(texts), count))


def row(*cells):
    print(" | ".join(map(_shown, cells)), flush=True)


def _shown(cell):
    return format(cell, ".3g" if cell < 1000 else ",.0f") if isinstance(cell, float) else str(cell)
