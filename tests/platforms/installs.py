"""Installing the other systems' programs that the long tests need, and copying the project as a download."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def from_debian(**packages_by_program):
    """Install whichever of these programs are missing."""
    missing = [each for program, each in packages_by_program.items() if not shutil.which(program)]
    if not missing:
        return
    if not shutil.which("apt-get") or os.geteuid() != 0:
        pytest.skip(f"needs Debian's {' '.join(missing)}")
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in (["update"], ["install", "-y", "--no-install-recommends", *" ".join(missing).split()]):
        subprocess.run(
            ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600", *command], check=True, env=environment
        )


def from_conda_forge(folder, *arguments):
    if not shutil.which("micromamba"):
        pytest.skip("needs micromamba")
    command = ["micromamba", "create", "-y", "-q", "-p", folder, "--override-channels", "-c", "conda-forge"]
    subprocess.run([*command, *arguments], check=True)
    return folder


def download(folder):
    """The project's files in a new folder, with nothing installed."""
    names = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT)
    for name in map(os.fsdecode, names.split(b"\0")):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder
