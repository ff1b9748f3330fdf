"""Installs the source folders under one name, `tablelog`, with the web client built in."""

import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import find_namespace_packages, setup
from setuptools.command.build_py import build_py

FOLDERS = {
    "tablelog.events": "events",
    "tablelog.projections": "projections",
    "tablelog.server": "server",
    # The server's own copy of `tablelog-client`: a wheel cannot depend on a package that is in no index, and
    # under this name the two distributions can be installed side by side.
    "tablelog.client": "clients/python/tablelog_client",
}
PRESENT = {package: folder for package, folder in FOLDERS.items() if Path(folder).is_dir()}


class BuildWithWebClient(build_py):
    def run(self) -> None:
        subprocess.run([sys.executable, "deploy/build_web.py"], check=True)
        # An earlier build's files would otherwise end up in this wheel.
        shutil.rmtree(Path(self.build_lib, "tablelog"), ignore_errors=True)
        super().run()


def subpackages(package: str, folder: str) -> list[str]:
    return [f"{package}.{name}" for name in find_namespace_packages(folder, exclude=["web.static*", "*__pycache__"])]


setup(
    packages=[name for package, folder in PRESENT.items() for name in (package, *subpackages(package, folder))],
    package_dir=PRESENT,
    package_data={"": ["*"], "tablelog.server.web": ["static/**/*"]},
    include_package_data=False,
    cmdclass={"build_py": BuildWithWebClient},
)
