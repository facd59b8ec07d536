"""Each job through the command line and through Python, beside the peers that can be installed."""

import json
import re
import shutil
import tempfile
from collections import deque
from functools import partial
from pathlib import Path

from timing import best_times, command, other_sentences, prose, python, row, sentences, timed

import sensewalk
from sensewalk.wordnet.database import BUNDLED

TEXT, OTHER = "The bank raised its rates again.", "A lender increased its charges."
PROGRAM = "import collections, json, sys, sensewalk; rows = list(map(json.loads, open(sys.argv[1])));"
TEXTS, PAIRS = "row['text'] for row in rows", "(row['text'], row['hypothesis']) for row in rows"
# Each job's Python, for rows as `save` writes them. A file of known text and a word list follow in sys.argv.
JOBS = {
    "polarity": "Polarity().pipe(row['word'] for row in rows)",
    "score": f"LexiconScorer(sys.argv[3]).pipe({TEXTS})",
    "vector": f"Vectorizer().pipe({TEXTS})",
    "wsd": f"Disambiguator().pipe({TEXTS})",
    "sentiment": f"Sentiment().pipe({TEXTS})",
    "similarity": f"Similarity().pipe({PAIRS})",
    "entail": f"Entailment().pipe({PAIRS})",
    "check": f"Checker(sys.argv[2]).pipe({TEXTS})",
}


def save(folder, texts, others=None):
    """One file that serves every command."""
    path = Path(folder, f"{len(texts)}.jsonl")
    with path.open("w") as file:
        for text, other in zip(texts, others or texts[1:] + texts[:1], strict=True):
            word = max(re.findall("[a-z]*", text), key=len)
            print(
                json.dumps({"text": text, "hypothesis": other, "text1": text, "text2": other, "word": word}), file=file
            )
    return path


def both_ways(folder, rows, known):
    """For each job: its name, and the arguments for the command and for Python."""
    (corpus := Path(folder, "known.txt")).write_text("\n\n".join(known))
    (words := Path(folder, "words.txt")).write_text("bank\nrate\n")
    for name, call in JOBS.items():
        more = {"score": ["--lexicon", words], "check": ["--corpus", corpus]}.get(name, [])
        program = f"{PROGRAM} collections.deque(sensewalk.{call}, 0)"
        yield name, [name, "-i", rows, *more], ["-c", program, rows, corpus, words]


def one_item(data):
    row("job", "command: cold s", "MB", "warm s", "MB", "Python: cold s", "warm s")
    seeds = ["doctor", "disease", "medicine"]
    with tempfile.TemporaryDirectory() as folder:
        (new := Path(folder, "new.txt")).write_text(OTHER)
        known = Path(folder, "known.txt")
        for name, arguments, program in [
            ("--help", ["--help"], ["-c", "import sensewalk"]),
            ("rank", ["rank", *seeds], ["-c", f"import sensewalk; list(sensewalk.Ranker()({seeds}).senses(25))"]),
            *both_ways(folder, save(folder, [TEXT], [OTHER]), [f"{TEXT} {OTHER}"]),
            (
                "novelty",
                ["novelty", new, "--corpus", known],
                ["-c", "import sys, sensewalk; list(sensewalk.Checker(sys.argv[1]).novelty(sys.argv[2]))", known, new],
            ),
        ]:
            warm, in_python = min(command(*arguments) for _ in range(6)), min(python(*program) for _ in range(6))
            row(name, *command(*arguments, cold=True), *warm, python(*program, cold=True).seconds, in_python.seconds)
    ranker = sensewalk.Ranker()
    row("rank in a running program, ms", 1000 * best_times({0: lambda: list(ranker(seeds).senses(25))}, 9)[0])


def many_items(data):
    texts, reader = other_sentences(data, 21_000), sensewalk.Reader()
    for part in (texts[:10_000], texts[10_000:]):
        words, documents = sum(text.count(" ") + 1 for text in part), reader.pipe(part)
        row("reading, words a second", len(part), words / timed(lambda: deque(documents, 0))[0])  # noqa: B023
    row("job", "rows", "command s", "MB", "Python s")
    with tempfile.TemporaryDirectory() as folder:
        for count in (1000, 20_000):
            for name, arguments, program in both_ways(folder, save(folder, texts[:count]), texts[20_000:]):
                if count == 1000 or name != "check":  # `large_corpus` is its large case.
                    row(name, count, *command(*arguments), python(*program).seconds)
        peers(texts[:1000], Path(folder))


def text_path(data):
    """Whole commands on 60,000 sentences, as multiples of VADER's loop over them. Each is the best of three turns."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    vader, rid = SentimentIntensityAnalyzer().polarity_scores, data / "dictionaries/RID.CAT"
    with tempfile.TemporaryDirectory() as folder:
        lines, whole, words = (Path(folder, f"{name}.txt") for name in ("lines", "whole", "words"))
        words.write_text("good\nbad\nhapp*\nguinea pig\nmoney\nlove\n")
        for name, texts in (("prose", prose(data, 60_000)), ("with usage examples", sentences(data, 60_000))):
            lines.write_text("\n".join(texts)), whole.write_text(" ".join(texts))
            runs = {
                "wsd": ("wsd", "-i", lines, "--threads", 1),
                "sentiment": ("sentiment", "-i", lines, "--threads", 1),
                "score": ("score", "-i", lines, "--lexicon", words, "--threads", 1),
                "score, RID": ("score", "-i", lines, "--lexicon", rid, "--threads", 1),
                "score, RID, wide": ("score", "-i", lines, "--lexicon", rid, "--wide", "--threads", 1),
                "wsd, two threads": ("wsd", "-i", lines, "--threads", 2),
                "wsd, one text": ("wsd", "-i", whole, "--threads", 1),
            }
            calls = {job: partial(command, *arguments) for job, arguments in runs.items()}
            times = best_times({"VADER": lambda: deque(map(vader, texts), 0), **calls}, 3)  # noqa: B023
            for job, seconds in times.items():
                row(name, job, seconds, f"{seconds / times['VADER']:.2f}x VADER", f"{seconds / times['wsd']:.2f}x wsd")


def peers(texts, folder):
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader
    from nltk.wsd import lesk
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    # NLTK seeks by offset, so it needs the files with Unix line ends.
    root = shutil.copytree(BUNDLED, folder / "wordnet")
    for file in root.iterdir():
        file.write_bytes(file.read_bytes().replace(b"\r", b""))
    (root / "lexnames").write_text("".join(f"{number:02d} file{number} 0\n" for number in range(45)))
    nltk.data.path.append(str(folder))
    WordNetCorpusReader.map_wn = lambda *_, **__: None  # It would look for a downloaded copy.
    seconds, theirs = timed(lambda: WordNetCorpusReader(str(root), None))
    row("opening WordNet, s", "NLTK", seconds, "ours", timed(lambda: sensewalk.WordNet().synsets("dog"))[0])
    split = [text.lower().split() for text in texts]
    row(
        "NLTK's Lesk",
        len(texts),
        timed(
            lambda: [
                lesk(words, word, synsets=theirs.synsets(word)) for words in split for word in words if len(word) > 2
            ]
        )[0],
    )
    row("VADER", len(texts), timed(lambda: list(map(SentimentIntensityAnalyzer().polarity_scores, texts)))[0])


def vectors(data):
    """Raw text to top-1,000 vectors on two threads, start-up included."""
    texts = sentences(data, 100_000)
    for exact in (True, False):
        sensewalk.Vectorizer(exact=exact)(TEXT)  # Fills the caches on disk, which hold no walks.
    with tempfile.TemporaryDirectory() as folder:
        for count, exact in ((2000, True), (2000, None), (100_000, None)):
            call = f"{PROGRAM} sensewalk.Vectorizer(exact={exact}, threads=2).matrix({TEXTS})"
            run = python("-c", call, rows := save(folder, texts[:count]))
            row("matrix, a second; MB", count, "exact" if exact else "default", count / run.seconds, run.megabytes)
        for output in (["--format", "tsv"], ["-o", Path(folder, "vectors.parquet")]):
            run = command("vector", "-i", rows, "--threads", 2, *output)
            row("command, a second; MB", count, Path(output[1]).name, count / run.seconds, run.megabytes)


def scaling(data):
    texts = sentences(data, 200_000)
    row("command", "20,000 rows: CPU s", "MB", "200,000 rows: CPU s", "MB")
    with tempfile.TemporaryDirectory() as folder:
        paths = [save(folder, texts[:count]) for count in (20_000, 200_000)]
        for name in ("sentiment", "wsd", "vector"):
            small, large = (command(name, "-i", path, cpu_time=True) for path in paths)
            row(
                name,
                *small,
                *large,
                f"{large.seconds / small.seconds:.1f}x",
                f"{large.megabytes / small.megabytes:.2f}x",
            )
