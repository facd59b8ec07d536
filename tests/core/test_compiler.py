import os
import subprocess
import sys

import pytest

# A kernel's cache is keyed by its layer, which is the second part of its module's name.
KERNEL = """from sensewalk.core.compiler import kernel

@kernel
def double(number):
    return 2 * number
"""
PROGRAM = "from tiny.core import double; print(double(21), sum(double.stats.cache_hits.values()))"


@pytest.mark.parametrize("ending", ["nbi", "nbc"], ids=["index", "code"])
def test_a_truncated_file_in_the_kernel_cache_heals(write, tmp_path, ending):
    def result_and_hits():
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "kernels")}
        return subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment).split()

    write("tiny/core.py", KERNEL)
    assert result_and_hits() == [b"42", b"0"]
    (file,) = tmp_path.glob(f"kernels/**/*.{ending}")
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert [result_and_hits(), result_and_hits()] == [[b"42", b"0"], [b"42", b"1"]]
