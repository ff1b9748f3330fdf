"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

Port = Annotated[int, Parameter(env_var="TABLELOG_PORT", validator=validators.Number(gte=0, lte=65535))]
DataDir = Annotated[
    Path | None,
    Parameter(env_var="TABLELOG_DATA_DIR", help="The server's data directory. By default, your user's."),
]
DatabaseUrl = Annotated[
    str | None,
    Parameter(env_var="TABLELOG_DATABASE_URL", help="A Postgres of your own, in place of the embedded one."),
]
