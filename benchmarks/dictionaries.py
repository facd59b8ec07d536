"""Building and counting dictionaries."""

import csv
import gzip
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from scipy.stats import spearmanr
from timing import command, other_sentences, row, timed

import sensewalk
from sensewalk.formats.corpora.wsd import read_corpus, read_keys
from sensewalk.formats.lexicons.word_lists import read_word_list

SCALES = {
    "valence": ("happy pleased good", "unhappy annoyed bad"),
    "arousal": ("excited stimulated frenzied", "calm relaxed sleepy"),
    "dominance": ("controlling powerful influential", "helpless weak submissive"),
}


def building(data):
    ranker, seeds = sensewalk.Ranker(), defaultdict(list)
    for one in read_word_list(data / "dictionaries/inquirer-seeds.csv"):
        seeds[one.category].append(one.word)
    times = [timed(lambda own=own: list(ranker(own).words(200)))[0] for own in 2 * [*seeds.values()]][len(seeds) :]
    row("seconds a category: mean, most", sum(times) / len(times), max(times))
    with gzip.open(data / "dictionaries/warriner.csv.gz", "rt") as file:
        norms = list(csv.DictReader(file))
    for scale, (high, low) in SCALES.items():
        scores = {one.word: one.score for one in ranker(high.split(), low.split()).words(rare=True)}
        pairs = [(scores[one["word"]], float(one[scale])) for one in norms if one["word"] in scores]
        row(scale, float(spearmanr(pairs).statistic), f"{len(pairs)} of {len(norms)} words")


def counting(data):
    """Beside a count by regular expressions, on texts reduced to plain words."""
    texts = [" ".join(re.findall("[a-z]+", text.lower())) for text in other_sentences(data, 3000)]
    for name in ("RID.CAT", "Laver_and_Garry_2000.cat", "AFINN-111.txt"):
        path, patterns, headings = data / "dictionaries" / name, defaultdict(dict), []
        for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
            depth, (word, _, rating) = len(line) - len(line.lstrip("\t")), line.strip().partition("\t")
            if rating:
                patterns[""][word] = "positive" if int(rating) > 0 else "negative" if int(rating) else None
            elif word.endswith("(1)"):
                patterns[".".join(headings[:depth])][word[:-3].strip().lower().replace("_", " ")] = None
            else:
                headings[depth:] = [word]
        expected = Counter()
        for category, own in patterns.items():
            ordered = sorted(own, key=lambda word: -word.count(" "))
            find = re.compile(
                rf"\b(?:{'|'.join(re.escape(word).replace(chr(92) + '*', '[a-z]*') for word in ordered)})\b"
            )
            expected.update(category or own[match] for text in texts for match in find.findall(text))
        found = {one.category: one.hits for one in sensewalk.LexiconScorer(path).totals(texts)}
        row(name, f"{sum(found.values())} hits", f"{sum(abs(found[one] - expected[one]) for one in found)} differ")


def listed_senses(data):
    """A match is right if people tagged it with a sense that the dictionary lists. The tagger was fitted on SemCor."""
    sys.path.append(str(Path(__file__).parents[1] / "tools"))
    from semcor import documents

    keys = read_keys(data / "wsd/ALL.gold.key.txt")
    corpora = {
        "SemCor": [
            [(one.text, one.key) for own in text for one in own]
            for _, text in documents(data / "wsd/semcor-3.0.tar.xz")
        ],
        "ALL": [
            [(one.text, keys.get(one.id, [None])[0]) for own in text for one in own]
            for text in read_corpus(data / "wsd/ALL.data.xml")
        ],
    }
    with tempfile.TemporaryDirectory() as folder:
        path, wordnet = Path(folder, "words.csv"), sensewalk.WordNet()
        command("rank", "-i", data / "dictionaries/inquirer-seeds.csv", "--words", "--top", 100, "-o", path)
        listed = {
            (one.category, one.word): {key for name in one.senses for key in wordnet.synset(name).sense_keys}
            for one in read_word_list(path)
        }
        for name, corpus in corpora.items():
            for senses in (False, True):
                right, tagged = Counter(), sensewalk.Concordance(path, senses=senses)
                for text, lines in zip(
                    corpus, tagged.pipe(" ".join(word for word, _ in own) for own in corpus), strict=True
                ):
                    tags, start = {}, 0
                    for word, key in text:
                        tags[start, start + len(word)], start = key, start + len(word) + 1
                    for line in (line for line in lines if tags.get((line.start, line.end))):
                        right[tags[line.start, line.end] in listed[line.category, line.entry]] += 1
                row(name, f"senses: {senses}", f"precision {right[True] / right.total():.3f}", f"{right[True]} right")
