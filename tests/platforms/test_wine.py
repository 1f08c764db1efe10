"""Windows's Python under Wine: the file that a host double-clicks, and then the core tests."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.platforms.installs import download, from_conda_forge, from_debian

pytestmark = pytest.mark.long
LAUNCHER = "Start on Windows.bat"
CORE = [
    *(f"tests/{name}" for name in ("kernel", "campaign", "files", "cli", "web", "trust", "platforms")),
    "tests/analysis/test_engines.py",
    "tests/project/test_reported_faults.py",
]
# Libraries written in Rust call this for random bytes. Wine 8 has it only under an older name.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


@dataclass
class Wine:
    prefix: Path

    def run(self, *command, program="wine", cwd=None, **variables):
        """Its status and all that it printed."""
        environment = os.environ | {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # NumPy needs Microsoft's C library, which comes with this Python. Wine 8's own lacks `crealf`.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",
            **variables,
        }
        pipes = {"input": "\n", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        ran = subprocess.run(
            [program, *command], cwd=cwd, env=environment, encoding="utf-8", errors="replace", **pipes
        )
        return ran.returncode, ran.stdout


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    from_debian(wine="wine wine64", **{"x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64"})
    wine = Wine(tmp_path_factory.mktemp("wine"))
    wine.run("winecfg", "-v", "win10")
    library = wine.prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        (definition := wine.prefix / "forwarder.def").write_text(FORWARDER)
        subprocess.run(
            ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, definition], check=True
        )
    yield wine
    # This stops only what runs in this prefix.
    wine.run("-k", program="wineserver")


@pytest.fixture(scope="module")
def folder(wine):
    return download(wine.prefix / "drive_c" / "My games (new)" / "flagplot")


@pytest.fixture(scope="module")
def installed(wine, folder):
    """The download, set up by its launcher, and then moved."""
    python = from_conda_forge(wine.prefix / "drive_c" / "Python", "--platform", "win-64", "python=3.11")
    # On Linux, micromamba puts pip in a `lib` beside Windows's `Lib`, and Wine takes one for the other.
    shutil.rmtree(python / "lib", ignore_errors=True)
    status, printed = wine.run("cmd", "/c", LAUNCHER, "--version", cwd=folder, WINEPATH=r"C:\Python")
    assert (status, "Flagplot 0." in printed) == (0, True), printed
    return folder.rename(wine.prefix / "drive_c" / "Flagplot")


def test_the_launcher_says_plainly_what_is_missing(wine, folder, tmp_path):
    status, printed = wine.run("cmd", "/c", LAUNCHER, cwd=folder)
    assert (status, "needs Python 3.11 or later" in printed) == (1, True), printed
    # Windows runs a file in a zip by copying it out alone.
    shutil.copy(folder / LAUNCHER, tmp_path)
    assert "Extract All" in wine.run("cmd", "/c", LAUNCHER, cwd=tmp_path)[1]


def test_the_launcher_runs_flagplot_after_its_folder_is_moved(wine, installed):
    status, printed = wine.run("cmd", "/c", LAUNCHER, "rules", "1898", cwd=installed, WINEPATH=r"C:\Python")
    assert (status, "Cámara" in printed, "Setting up" in printed) == (0, True, False), printed


def test_the_core_tests_pass_on_windows_python(wine, installed):
    python = (r".venv\Scripts\python.exe", "-m")
    needed = ["-e", ".", "-e", "examples/blockade", "pytest", "hypothesis", "httpx", "playwright"]
    status, printed = wine.run(*python, "pip", "install", "-q", *needed, cwd=installed)
    assert status == 0, printed
    wine.run(*python, "compileall", "-q", "src", cwd=installed)
    # Wine shows this folder as a share, with no network.
    (wine.prefix / "dosdevices/unc/localhost/games").mkdir(parents=True)
    share = {"FLAGPLOT_TEST_SHARE": r"\\localhost\games"}
    status, printed = wine.run(*python, "pytest", "-q", "--tb=short", *CORE, cwd=installed, **share)
    print(printed)
    assert status == 0, printed
