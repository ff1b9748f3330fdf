import contextlib
import importlib
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.server import eventually

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def script(monkeypatch):
    """Imports a script of deploy/ by name."""
    monkeypatch.syspath_prepend(DEPLOY)
    return importlib.import_module


@pytest.fixture
def run_program(script, tmp_path):
    """Starts nginx or PgBouncer, and waits until it listens."""
    processes = []

    def start(name, *args, port):
        program = script("programs").server_program(name)
        assert program, f"There is no {name}. `python3 deploy/bootstrap.py test` installs it."
        output = tmp_path / f"{name}.out"
        with output.open("w") as out:
            processes.append(process := subprocess.Popen([program, *map(str, args)], stdout=out, stderr=out))

        def listening():
            assert process.poll() is None, output.read_text()
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True

        eventually(listening)

    yield start
    for process in processes:
        process.terminate()
        process.wait()
