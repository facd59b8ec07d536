"""Each job through the command line and through Python, beside the peers that can be installed."""

import json
import shutil
import tempfile
from collections import deque
from pathlib import Path

from timing import best_times, command, row, sentences, timed

import sensewalk
from sensewalk.vectors import term_walks
from sensewalk.wordnet.database import BUNDLED

TEXT, OTHER = "The bank raised its rates again.", "A lender increased its charges."
PAIR_JOBS = {"similarity": sensewalk.Similarity, "entail": sensewalk.Entailment}
TEXT_JOBS = {"vector": sensewalk.Vectorizer, "wsd": sensewalk.Disambiguator, "sentiment": sensewalk.Sentiment}


def save(folder, texts):
    """One file that serves every command."""
    path = Path(folder, f"{len(texts)}.jsonl")
    pairs = zip(texts, texts[1:] + texts[:1], strict=True)
    path.write_text("".join(json.dumps({"text": a, "hypothesis": b, "text1": a, "text2": b}) + "\n" for a, b in pairs))
    return path


def drain(results):
    term_walks._shared.cache_clear()  # No job may profit from another's walks.
    return timed(lambda: deque(results(), 0))[0]


def one_item(data):
    row("command", "cold s", "cold MB", "warm s", "warm MB")
    with tempfile.TemporaryDirectory() as folder:
        (known := Path(folder, "known.txt")).write_text(TEXT)
        (words := Path(folder, "words.txt")).write_text("bank\nrate\n")
        for arguments in [
            ("--help",),
            ("polarity", "good"),
            ("rank", "doctor", "disease", "medicine"),
            ("score", TEXT, "--lexicon", words),
            *((name, TEXT) for name in TEXT_JOBS),
            *((name, TEXT, OTHER) for name in PAIR_JOBS),
            ("check", OTHER, "--corpus", known),
            ("novelty", words, "--corpus", known),
        ]:
            row(arguments[0], *command(*arguments, cold=True), *min(command(*arguments) for _ in range(4)))
    ranker = sensewalk.Ranker()
    row(
        "rank in Python, ms",
        1000 * best_times({0: lambda: list(ranker(["doctor", "disease", "medicine"]).senses(25))}, 9)[0],
    )


def many_items(data):
    corpus, reader = sentences(data, 50_000), sensewalk.Reader()
    everything = corpus[:10_000]
    for part in (everything, corpus[10_000:]):
        words = sum(text.count(" ") + 1 for text in part)
        row("reading, words a second", len(part), words / drain(lambda: reader.pipe(part)))  # noqa: B023
    row("job", "rows", "command s", "Python s")
    with tempfile.TemporaryDirectory() as folder:
        for texts in (everything[:1000], everything):
            path, pairs = save(folder, texts), list(zip(texts, texts[1:] + texts[:1], strict=True))
            for name, job in {**TEXT_JOBS, **PAIR_JOBS}.items():
                seconds = drain(lambda: job().pipe(pairs if name in PAIR_JOBS else texts))  # noqa: B023
                row(name, len(texts), command(name, "-i", path).seconds, seconds)
        peers(everything[:1000], Path(folder))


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
    texts = sentences(data, 100_000)
    for part in (texts[:2000], texts):
        row("vectors a second", len(part), len(part) / drain(lambda: [sensewalk.Vectorizer(threads=2).matrix(part)]))  # noqa: B023


def scaling(data):
    texts = sentences(data, 200_000)
    row("command", "20,000 rows: CPU s", "MB", "200,000 rows: CPU s", "MB")
    with tempfile.TemporaryDirectory() as folder:
        paths = [save(folder, texts[:count]) for count in (20_000, 200_000)]
        for arguments in (("sentiment",), ("wsd",), ("vector", "--top", "100")):
            small, large = (command(*arguments, "-i", path, cpu_time=True) for path in paths)
            row(
                arguments[0],
                *small,
                *large,
                f"{large.seconds / small.seconds:.1f}x",
                f"{large.megabytes / small.megabytes:.2f}x",
            )
