import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

FRENCH = Path(__file__).parents[2] / "docs/examples/fra.tab"


@contextmanager
def _serving(folder, *arguments):
    command = [
        sys.executable,
        "-m",
        "sensewalk",
        "serve",
        "--port",
        "0",
        "--no-browser",
        "--folder",
        folder,
        *arguments,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            base, token = address.split("/?token=")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=base, headers=headers, timeout=120, trust_env=False) as client:
                client.address = address
                yield client
        finally:
            process.kill()


@pytest.fixture(scope="session")
def serving():
    """Starts a server, and kills it without warning."""
    return _serving


@pytest.fixture(scope="session")
def server(tmp_path_factory, cache_folder):
    with _serving(tmp_path_factory.mktemp("work"), "--language", FRENCH) as client:
        yield client
