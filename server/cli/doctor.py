"""`tablelog doctor`."""

import platform
import sys
from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated

from cyclopts import Parameter

from tablelog.server.cli.options import DatabaseUrl, DataDir, Port
from tablelog.server.config import DEFAULT_PORT
from tablelog.server.postgres import default_data_dir
from tablelog.server.upkeep import checkup


def doctor(
    *,
    host: Annotated[str, Parameter(env_var="TABLELOG_HOST")] = "127.0.0.1",
    port: Port = DEFAULT_PORT,
    public_url: Annotated[str | None, Parameter(env_var="TABLELOG_PUBLIC_URL")] = None,
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Check what `tablelog serve` needs, given the same flags. It changes no data, and exits 1 if anything fails.

    Parameters
    ----------
    host
        The address that the server listens on.
    port
        The port that it listens on.
    public_url
        Also check that a running server answers at this address.
    """
    folder = data_dir or default_data_dir()

    def findings() -> Iterator[checkup.Finding]:
        yield checkup.check_web_client()
        yield (place := checkup.check_data_dir(folder))
        if database_url or place.verdict == "ok":
            yield from checkup.check_database(folder, database_url)
        yield checkup.check_port(host, port)
        if public_url:
            yield checkup.check_public_url(public_url)
        yield from checkup.check_open_files()

    print(f"Tablelog {version('tablelog')}, Python {platform.python_version()}, {platform.platform(terse=True)}\n")
    failures = 0
    for finding in findings():
        print(f"{finding.verdict:<5} {finding.subject:<15} {' '.join(finding.text.split())}", flush=True)
        failures += finding.verdict == "FAIL"
    print(f"\n{failures} to mend." if failures else "\nNothing to mend.")
    sys.exit(1 if failures else 0)
