import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

import sensewalk
from sensewalk.cli.main import run

# offset, part of speech, words, pointers, gloss
TINY = [
    (100, "n", "animal", "~ 200 n,~ 300 n", "a living thing"),
    (200, "n", "dog", "@ 100 n", 'a good animal; "the dog barked"'),
    (300, "n", "cat", "@ 100 n", "an animal that is not good"),
    (400, "n", "rock", "", "stone"),
    (100, "v", "bark", "", "sound like a dog"),
    (100, "a", "good", "! 200 a,& 300 a", "of high quality"),
    (200, "a", "bad", "! 100 a", "not good"),
    (300, "s", "great", "& 100 a", "very good"),
]


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """A fresh cache, unless SENSEWALK_CACHE names one to reuse between runs."""
    os.environ.setdefault("SENSEWALK_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def wordnet(cache_folder):
    return sensewalk.Reader().wordnet


@pytest.fixture
def make_wordnet(tmp_path):
    """Writes a Princeton-format folder. `shift` moves every offset, as a new version does."""

    def make(name="tiny", title="WordNet 0.1", shift=0, synsets=TINY):
        folder = tmp_path / name
        folder.mkdir()
        for letters, suffix in (("n", "noun"), ("v", "verb"), ("as", "adj")):
            data, index = [f"  1 {title} Copyright 2027"], []
            for offset, pos, word, pointers, gloss in (one for one in synsets if one[1] in letters):
                links = [link.split() for link in pointers.split(",") if link]
                listed = "".join(f" {kind} {int(target) + shift:08d} {at} 0000" for kind, target, at in links)
                data.append(f"{offset + shift:08d} 05 {pos} 01 {word} 0 {len(links):03d}{listed} | {gloss}")
                index.append(f"{word} {letters[0]} 1 0 1 0 {offset + shift:08d}")
            (folder / f"data.{suffix}").write_text("\n".join(data) + "\n")
            (folder / f"index.{suffix}").write_text("\n".join(index) + "\n")
        return folder

    return make


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run(list(map(str, arguments)))
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture
def rows(cli):
    return lambda *arguments: cli(*arguments, "--format", "jsonl").rows


@pytest.fixture
def spawn(tmp_path):
    """Starts the real program."""

    def start(*arguments, env=None, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [sys.executable, "-m", "sensewalk", *map(str, arguments)]
        return subprocess.Popen(command, cwd=tmp_path, env={**os.environ, **(env or {})}, text=True, **pipes)

    return start


@pytest.fixture
def write(tmp_path):
    def to_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return to_file


@pytest.fixture
def spacy_model():
    return pytest.importorskip("en_core_web_sm", reason="spaCy's English model is not installed")
