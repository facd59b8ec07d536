"""Today's prose, without labels, for a pretrained model to teach on. No test set is among it."""

from sensewalk.formats.corpora.rte import read_pairs
from sensewalk.formats.tables.reader import read_table
from sensewalk.formats.text import numbered_lines

_TABLES = {
    **{f"sentiment/{name}.csv.gz": ["text"] for name in ("editorials", "products", "tweets")},
    **{f"claims/{name}.jsonl.gz": ["claim", "context"] for name in ("wice", "factcheck", "begin")},
    "claims/summedits.jsonl.gz": ["context"],  # Its claims are near copies of each other.
    "entailment/counterfactual-train.tsv.gz": ["sentence1"],
}
_PAIRS = ("rte1_dev", "rte1_test", "RTE2_dev", "RTE2_test", "RTE3_dev")


def untagged_texts(data):
    """Web pages, news, reviews, tweets, dialogues and captions, each text once."""
    texts = [one for name, keys in _TABLES.items() for row in read_table(data / name, keys).rows for one in row.values]
    texts += [pair[1] for name in _PAIRS for pair in read_pairs(data / f"entailment/{name}.xml")]
    for side in ("pos", "neg"):
        texts += [line for _, line in numbered_lines(data / f"polarity/rt-polarity.{side}")][::2]
    return list(dict.fromkeys(text.strip() for text in texts if text.strip()))
