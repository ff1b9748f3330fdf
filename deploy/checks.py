"""Runs the project's checks inside its virtual environment.

.venv/bin/python deploy/checks.py                  all of them
.venv/bin/python deploy/checks.py lint             all but pytest
.venv/bin/python deploy/checks.py NAME [args]      ruff, mypy, imports, web or pytest
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import build_web
from build_web import ROOT

SCRATCH = ROOT / ".mypy_cache" / "source"
LINKS = {
    "tablelog/events": "events",
    "tablelog/projections": "projections",
    "tablelog/server": "server",
    "tablelog/client": "clients/python/tablelog_client",
    "tablelog_client": "clients/python/tablelog_client",
}


def tool(name: str) -> str:
    return str(Path(sys.executable).with_name(name))


def passes(*command: str) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def ruff(args: list[str]) -> bool:
    """`--fix` also reformats."""
    linted = passes(tool("ruff"), "check", *args)
    paths = [arg for arg in args if not arg.startswith("-")]
    return passes(tool("ruff"), "format", *([] if "--fix" in args else ["--check"]), *paths) and linted


def mypy(args: list[str]) -> bool:
    """mypy names a module by its path, so it reads the source through links laid out as the wheel is."""
    (SCRATCH / "tablelog").mkdir(parents=True, exist_ok=True)
    (SCRATCH / "tablelog" / "__init__.py").touch()
    for name, folder in LINKS.items():
        link = SCRATCH / name
        link.unlink(missing_ok=True)
        if (ROOT / folder).is_dir():
            link.symlink_to(ROOT / folder, target_is_directory=True)
    scripts = [ROOT / "setup.py", *ROOT.glob("deploy/*.py"), *ROOT.glob("clients/python/examples/*.py")]
    targets = [str(path) for path in (*SCRATCH.iterdir(), *scripts)]
    result = subprocess.run([tool("mypy"), *args, *targets], cwd=ROOT, stdout=subprocess.PIPE, text=True)
    report = result.stdout
    for name, folder in LINKS.items():
        report = report.replace(str((SCRATCH / name).relative_to(ROOT)), folder)
    print(report, end="")
    return result.returncode == 0


def imports(args: list[str]) -> bool:
    return passes(tool("lint-imports"), "--no-logo", *args)


def web(args: list[str]) -> bool:
    try:
        build_web.install_packages()
        build_web.npm("run", "check", *args)
    except SystemExit as failure:
        print(failure, file=sys.stderr)
        return False
    return True


def pytest(args: list[str]) -> bool:
    build_web.build()
    # One worker more than there are cores, as tests spend part of their time waiting for servers and browsers.
    workers = min((os.cpu_count() or 1) + 1, 4)
    return passes(tool("pytest"), *(args or ["-q", "-n", str(workers), "--dist", "loadfile", "--no-loadscope-reorder"]))


CHECKS: dict[str, Callable[[list[str]], bool]] = {check.__name__: check for check in (ruff, mypy, imports, web, pytest)}


def everything() -> int:
    """The linters each use one core, so they run beside pytest and report after it."""
    build_web.install_packages()
    build_web.build()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as report:
        with subprocess.Popen([sys.executable, __file__, "lint"], stdout=report, stderr=report) as linting:
            tested = main(["pytest"])
        report.seek(0)
        print(report.read(), end="")
    failed = bool(tested or linting.returncode)
    print("Some checks failed: see above." if failed else "Every check passed.")
    return int(failed)


def main(args: list[str]) -> int:
    match args:
        case []:
            return everything()
        case ["lint"]:
            names, args = [name for name in CHECKS if name != "pytest"], []
        case [name, *args] if name in CHECKS:
            names = [name]
        case _:
            sys.exit(__doc__)
    failed = []
    for name in names:
        print(f"==> {name}", flush=True)
        started = time.monotonic()
        if not CHECKS[name](args):
            failed.append(name)
        print(f"    {name} took {time.monotonic() - started:.0f} s", flush=True)
    print(f"Failed: {', '.join(failed)}." if failed else "All passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
