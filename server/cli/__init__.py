"""The `tablelog` command. A subcommand's module is imported only when it is run, which keeps start-up quick."""

import signal
import sys
from importlib.metadata import version
from types import FrameType

from cyclopts import App

from tablelog.server.errors import SetupError

# name: ("module:function" in this package, its line in `tablelog --help`)
COMMANDS = {
    "serve": ("serve:serve", "Run the server, with a Postgres of its own unless you give it one."),
    "doctor": ("doctor:doctor", "Check this machine, the database and the address, and say what to mend."),
    "backup": ("backup:backup", "Save every campaign, seat and webhook to one file."),
    "restore": ("backup:restore", "Bring a backup back."),
}

app = App(
    name="tablelog",
    help="A campaign server for Age of Ambition and Fantasy Craft.",
    version=lambda: version("tablelog"),
)
for position, (name, (target, summary)) in enumerate(COMMANDS.items()):
    app.command(f"{__name__}.{target}", name=name, help=summary, sort_key=position)


def _unwind(signum: int, _frame: FrameType | None) -> None:
    raise SystemExit(128 + signum)


def main() -> None:
    # By default these signals skip every `finally`, and would leave the embedded Postgres running.
    for ending in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, ending, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _unwind)
    try:
        app()
    except SetupError as error:
        sys.exit(str(error))
