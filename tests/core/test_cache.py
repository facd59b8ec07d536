import numpy as np
import pytest

from sensewalk.core import cache


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSEWALK_CACHE", str(tmp_path / "cache"))
    builds = []

    def build():
        builds.append(1)
        return {"numbers": np.arange(1000), "none": np.zeros((0, 3))}

    def get(inputs="same", keep=None):
        assert cache.cached("test", inputs, ["walk"], build, "Building", keep)["numbers"].tolist() == list(range(1000))
        return len(builds)

    return get


def test_an_entry_is_built_once(entry):
    assert (entry(), entry(), entry("other")) == (1, 1, 2)


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:-9], lambda old: old[:-99] + b"x" + old[-98:]])
def test_a_damaged_entry_rebuilds_itself(entry, tmp_path, damage):
    entry()
    (file,) = tmp_path.glob("cache/*.arrays")
    file.write_bytes(damage(file.read_bytes()))
    assert (entry(), entry()) == (2, 2)


def test_other_code_makes_an_entry_stale(entry, monkeypatch):
    entry()
    monkeypatch.setattr(cache, "layer_digest", lambda layer: "changed")
    assert entry() == 2


@pytest.mark.parametrize(("is_checkout", "builds"), [(True, 2), (False, 1)])
def test_a_prepared_entry_goes_stale_only_in_a_checkout(entry, tmp_path, monkeypatch, is_checkout, builds):
    entry()
    monkeypatch.setattr(cache, "PREPARED", (tmp_path / "cache").rename(tmp_path / "prepared"))
    monkeypatch.setattr(cache, "_IS_CHECKOUT", is_checkout)
    assert entry() == 1
    monkeypatch.setattr(cache, "layer_digest", lambda layer: "changed")
    assert entry() == builds


def test_old_entries_are_pruned(entry, tmp_path):
    for inputs in range(4):
        entry(inputs, keep=2)
    assert len(list(tmp_path.glob("cache/*.arrays"))) == 2


def test_an_unwritable_folder_still_works(entry, write, monkeypatch, caplog):
    monkeypatch.setenv("SENSEWALK_CACHE", str(write("a-file", "") / "cache"))
    assert entry() == 1
    assert "SENSEWALK_CACHE" in caplog.text


def test_first_runs_at_once_after_a_killed_one_agree(spawn, make_wordnet, tmp_path):
    arguments = ("polarity", "--all", "--seeds", "e2", "--wordnet", make_wordnet())
    environment = {"SENSEWALK_CACHE": str(tmp_path / "cache")}
    with spawn(*arguments, env=environment) as killed:
        assert "Compiling" in killed.stderr.readline()  # It holds the lock now.
        killed.kill()
    runs = [spawn(*arguments, env=environment) for _ in range(2)]
    outputs = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0]
    assert outputs[0] == outputs[1]
    assert len(outputs[0].splitlines()) == 9
