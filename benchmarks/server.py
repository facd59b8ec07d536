"""The workbench and the API."""

import csv
import io
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from statistics import mean, median

import httpx
from timing import other_sentences, row, sentences, timed

import sensewalk
from sensewalk.formats.lexicons.word_lists import read_word_list
from sensewalk.jobs.table import JOBS
from sensewalk.lexicons.feedback import Suggester


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sensewalk", "serve", "--port", "0", "--no-browser", "--folder", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            base, token = process.stdout.readline().strip().split("/?token=")
            try:
                client = httpx.Client(base_url=base, headers={"Authorization": f"Bearer {token}"}, timeout=300)
                yield lambda route, **request: client.post(route, **request).raise_for_status()
            finally:
                process.terminate()


def requests(data):
    texts = sentences(data, 1100)
    with serving() as post:

        def seconds(*own):
            return timed(lambda: post("/api/v1/wsd", json={"items": [{"text": text} for text in own]}))[0]

        times = [seconds(text) for text in texts[:300]][100:]
        row("wsd on a new sentence, ms: median, most", 1000 * median(times), 1000 * max(times))
        with ThreadPoolExecutor(8) as pool:
            row("eight clients, requests a second", 800 / timed(lambda: list(pool.map(seconds, texts[300:])))[0])
            long = pool.submit(seconds, *[" ".join(texts[:40])] * 1500)
            times = [seconds(texts[0]) for _ in iter(long.done, True)]
            row("ms beside a long request: median, most; its s", 1000 * median(times), 1000 * max(times), long.result())


def api_jobs(data):
    """Each job on new texts, as the client sees it, once a first request has opened it."""
    texts = other_sentences(data, 3100)
    options = {
        "score": {"lexicon": {"money": ["bank", "rate*"]}},
        "check": {"corpus": {"a": "\n\n".join(texts[:1000])}},
    }
    options |= {"concordance": options["score"], "novelty": options["check"]}
    row("job", "one item, ms", "1,000 items, s")
    with serving() as post:

        def seconds(job, first, count):
            items = [
                dict.fromkeys(("text", "text1"), text) | dict.fromkeys(("text2", "hypothesis"), other)
                for text, other in pairwise(texts[first : first + count + 1])
            ]
            items = (
                [{"word": max(re.findall("[a-z]*", one["text"]), key=len)} for one in items]
                if job == "polarity"
                else items
            )
            return timed(lambda: post(f"/api/v1/{job}", json={"items": items, "options": options.get(job, {})}))[0]

        for job in (job for job in JOBS if job != "rank"):
            times = [seconds(job, first, 1) for first in range(1000, 1050)]
            row(job, 1000 * median(times), seconds(job, 2000, 1000))


def decisions(data):
    csv.writer(table := io.StringIO()).writerows([["text"], *([text] for text in sentences(data, 50_000))])
    place = {"project": 1, "category": 1}
    with serving() as post:
        post("/work/dictionaries/create", json={"name": "study"})
        post("/work/upload/texts", params=place | {"name": "texts.csv"}, content=table.getvalue())
        seeds = place | {"name": "fear", "word": "fear, worry, dread"}
        seconds, page = timed(lambda: post("/work/dictionaries/add-category", json=seeds))
        row("a first category, s", seconds)
        times = []
        for at in range(200):
            word = page.text.partition('role="group" aria-label="')[2].partition('"')[0]
            route = f"/work/dictionaries/{'reject' if at % 3 else 'accept'}"
            seconds, page = timed(lambda route=route, word=word: post(route, json=place | {"word": word}))
            times.append(1000 * seconds)
        row("a decision, ms: median, most", median(times), max(times))
        row("the totals, s", timed(lambda: post("/work/totals", json=place))[0])


def coder(data):
    """One who accepts just the words of the Inquirer's list, and always decides on the first suggestion."""
    lists, seeds, ranker, found = defaultdict(set), defaultdict(set), sensewalk.Ranker(), []
    for own, name in ((lists, "inquirer"), (seeds, "inquirer-seeds")):
        for one in read_word_list(data / f"dictionaries/{name}.csv"):
            own[one.category].add(one.word)
    for category, own in seeds.items():
        suggest, decided = Suggester(ranker(sorted(own))), dict.fromkeys(sorted(own), True)
        first = [word for word in suggest.words if word not in own][:200]
        for _ in first:
            word = suggest(decided, 1)[0].word.word
            decided[word] = word in lists[category]
        found.append((sum(decided.values()) - len(own), len(lists[category].intersection(first))))
    again, first = map(sum, zip(*found, strict=True))
    row("found: again, at first; ratio; mean ratio", again, first, again / first, mean(a / b for a, b in found))
