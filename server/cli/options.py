"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

DataDir = Annotated[
    Path | None,
    Parameter(env_var="TABLELOG_DATA_DIR", help="The server's data directory. By default, your user's."),
]
DatabaseUrl = Annotated[
    str | None,
    Parameter(env_var="TABLELOG_DATABASE_URL", help="A Postgres of your own, in place of the embedded one."),
]
