import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

CONTRACT = {
    ("polarity", "amazing"): "synset name lemmas gloss positivity negativity",
    ("rank", "violin"): "synset name lemmas gloss score",
    ("rank", "violin", "--words"): "word pos score",
    ("sentiment", "good"): "id status score words",
    ("score", "good", "--lexicon", "words.txt"): "id category n_words hits per_100_words matched",
    ("vector", "dog"): "id status synsets weights",
    ("similarity", "dog", "cat"): "id status similarity",
    ("wsd", "dog"): "id status word start end synset sense_key name confidence",
    ("entail", "dog", "cat"): "id status entails probability",
    ("check", "good", "--corpus", "words.txt"): "id claim supported verdict reason probability evidence",
    ("novelty", "words.txt", "--corpus", "words.txt"): "document sentence text novel evidence",
}


@pytest.mark.parametrize(("arguments", "fields"), CONTRACT.items())
def test_fields_in_every_format(cli, write, arguments, fields):
    write("words.txt", "dog\n")
    assert cli(*arguments).out.split("\n")[0].split("\t")[: len(fields.split())] == fields.split()
    assert cli(*arguments, "--format", "table").out.strip()
    assert cli(*arguments, "-o", "out.parquet").status == 0


def test_ids_order_statuses_and_kept_columns(rows, write):
    write("in.csv", "id,text,score\nb,Lovely.,007\na,,NA\nc,blorft,\n")
    found = [(row["id"], row["status"], row["input_score"]) for row in rows("sentiment", "-i", "in.csv", "--keep")]
    assert found == [("b", "ok", "007"), ("a", "empty", "NA"), ("c", "unknown", "")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("polarity", "wonderfull"), "Did you mean wonderful"),
        (("polarity", "good", "--alpha", "1"), "alpha"),
        (("polarity", "good", "--wordnet", "./nowhere"), "does not exist"),
        (("wsd", "-i", "missing.txt"), "missing.txt: cannot be read"),
        (("wsd", "dog", "-o", "out.doc"), "Cannot tell the format"),
        (("wsd", "-i", "in.tsv", "-o", "./in.tsv"), "would replace"),
        (("wsd", "-i", "*.tsv", "-o", "in.tsv"), "would replace"),
        (("similarity", "dog"), "TEXT1 and TEXT2"),
    ],
)
def test_errors_are_one_message(cli, write, arguments, message):
    path = write("in.tsv", "text\ndog\n")
    status, out, err = cli(*arguments)
    assert (status != 0, out, path.read_text()) == (True, "", "text\ndog\n")
    assert message in err


@pytest.mark.parametrize("command", ["similarity", "wsd", "vector", "sentiment", "entail", "polarity"])
def test_a_bad_id_stops_one_row_alone(cli, write, command):
    write(
        "rows.csv",
        "text,hypothesis,text1,text2\n"
        + "".join(f"{one},cat,{one},cat\n" for one in ("dog.n.01", "dog.n.99", "cat.n.01")),
    )
    result = cli(command, "-i", "rows.csv", "--format", "jsonl")
    assert [row["status"] for row in result.rows] == ["ok", "unknown", "ok"]
    assert "dog.n.99 is not in" in result.err
    assert cli(command, "dog.n.99", *["cat"] * (command in ("similarity", "entail"))).status == 1


def test_half_an_emoji(cli, write):
    write("tweets.jsonl", '{"text": "so good \\ud83d"}')
    assert cli("sentiment", "-i", "tweets.jsonl", "--keep", "-o", "out.xlsx").status == 0


def test_a_lexicon_from_a_pipe(spawn):
    with spawn("score", "a good dog", "--lexicon", "-", stdin=subprocess.PIPE) as process:
        assert '["good"]' in process.communicate("good\nbad\n")[0]


def test_help_and_import_load_nothing_heavy():
    code = "import sys, sensewalk.cli.main; print({'numpy', 'numba', 'scipy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_warm_lookup_needs_no_numba_and_no_network(cli):
    cli("polarity", "good")
    code = (
        "import sys; sys.addaudithook(lambda event, _: event == 'socket.connect' and sys.exit('network'));"
        "from sensewalk.cli.main import run; run(['polarity', 'good']); sys.exit('numba' in sys.modules)"
    )
    assert "good.a.01" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_a_closed_pipe_ends_quietly(spawn):
    with spawn("polarity", "--all", "--quiet") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_message(spawn):
    with Path("/dev/full").open("w") as full, spawn("polarity", "good", "--quiet", stdout=full) as process:
        assert (process.stderr.read(), process.wait()) == (
            "Error: cannot write the output: No space left on device.\n",
            1,
        )


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_run_leaves_no_file(spawn, write, tmp_path, sent, status):
    write("words.dic", "%\n1\tpets\n%\ndog\t1\n")
    arguments = ("score", "-i", "-", "--lexicon", "words.dic", "-o", "out.tsv")
    with spawn(
        *arguments, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.stdin.write("a dog and a cat and a bird and a fish and a mouse\n" * 22_000)
        process.stdin.flush()
        while not list(tmp_path.glob("*.partial")) and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(sent)
        assert process.wait() == status
        assert "Traceback" not in process.stderr.read()
    assert [file.name for file in tmp_path.iterdir()] == ["words.dic"]


def test_keep_carries_the_columns_of_every_part(rows, write):
    write("parts/1.csv", "text,shop\n12345A,a\n")
    write("parts/2.csv", "stars,text\n5,The food was not too good.\n")
    first, second = rows("sentiment", "-i", "parts", "--keep")
    assert (first["status"], first["shop"], first["stars"], second["stars"]) == ("unknown", "a", "", "5")
    assert second["score"] < 0


def test_numbered_categories_stay_categories(rows, write):
    write("words.csv", "word,category\ndog,1\nrain,0\n")
    assert [(row["category"], row["hits"]) for row in rows("score", "rain", "--lexicon", "words.csv")] == [
        ("1", 0),
        ("0", 1),
    ]


def test_a_quote_elsewhere_in_a_line_leaves_a_cell_as_typed(rows, write):
    write("a.csv", 'id,text\n1, a dog\n"2", a dog\n3, "a dog, yes"\n')
    assert [row["start"] for row in rows("wsd", "-i", "a.csv") if row["word"] == "dog"] == [3, 3, 2]


def test_a_total_row_is_no_word_and_no_pair(cli, rows, write):
    write("words.csv", "word,weight\ngood,2\nfine,1.5\nTotal,3.5\n")
    assert rows("score", "a good total", "--lexicon", "words.csv")[0]["matched"] == ["good"]
    write("gold.csv", "text1,text2,score\ncar,bus,3\ncar,fish,1\nTotal,,4\n")
    assert "line 4: lacks one" in cli("evaluate", "similarity", "--gold", "gold.csv").err


def test_polarity_reads_a_folder_of_lists(rows, write):
    write("words/a.txt", "selfless\n"), write("words/b.txt", "heinous\n")
    assert {row["word"] for row in rows("polarity", "-i", "words")} == {"selfless", "heinous"}


def test_a_dash_is_never_a_file(cli, tmp_path):
    assert "standard output" in cli("polarity", "good", "--report", "-").err
    assert not (tmp_path / "-").exists()


def test_a_wide_readable_table_loses_no_digits(cli, write):
    write("many.csv", "word,category\n" + "".join(f"dog,category_{at}\n" for at in range(30)))
    out = cli(
        "score", "a dog", "--lexicon", "many.csv", "--wide", "--measure", "per_100_words", "--format", "table"
    ).out
    assert out.split().count("50.000") == 30
