"""Run the benchmarks: python benchmarks/run.py DATA_FOLDER [NAME...]

docs/measurements.md lists what the folder holds. `wordnet`, `graphs` and `one_item` need nothing in it.
"""

import os
import sys
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The peers get one thread, as we do.

import accuracy
import dictionaries
import engine
import jobs
import server

BENCHMARKS = (
    *(engine.wordnet, engine.graphs, engine.nearest),
    *(jobs.one_item, jobs.many_items, jobs.text_path, jobs.vectors, jobs.scaling),
    *(dictionaries.building, dictionaries.counting, dictionaries.listed_senses),
    *(server.requests, server.api_jobs, server.decisions, server.coder),
    *(accuracy.approximation, accuracy.sentiment, accuracy.claims, accuracy.large_corpus, accuracy.ablations),
)

if __name__ == "__main__":
    data, *names = sys.argv[1:]
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    for name in names or by_name:
        print(f"\n# {name}")
        by_name[name](Path(data))
