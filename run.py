"""Run Flagplot from a clone, setting up whatever is missing in .venv.

python run.py [--lan]           start the referee, with its campaigns in ./campaigns
python run.py test [OPTIONS]    run the tests
python run.py lint              run ruff, mypy, the import rules and the scripts' linter
python run.py COMMAND...        any flagplot command, such as: odds pax-battle
"""

# An old Python must get as far as saying that it is too old, so this file keeps to Python 3.7's syntax.
from __future__ import annotations

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TOO_OLD = """Flagplot needs Python 3.11 or later, and this is Python {}.
Install the latest from https://www.python.org/downloads/ and then start Flagplot again."""
NO_VENV = """Flagplot could not make its folder {}.
Keep Flagplot in a folder that you can write to. On Debian and Ubuntu, also install python3-venv."""
NOT_INSTALLED = """Flagplot could not fetch the libraries that it needs, for the reason above.
It needs the internet for this, the first time only. Connect, and then start Flagplot again."""


def status_of(*command: object, cwd: Path | None = ROOT) -> int:
    """Run a command to its end. Ctrl-C reaches it too, and it may take its time to stop."""
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call([str(part) for part in command], cwd=cwd)
    finally:
        signal.signal(signal.SIGINT, before)


def run(*command: object) -> None:
    status = status_of(*command)
    if status:
        sys.exit(status)


def hand_over(*command: object) -> None:
    """Become a command, so that signals go straight to it. Windows cannot, and waits for it instead."""
    if os.name == "nt":
        sys.exit(status_of(*command, cwd=None))
    os.execv(str(command[0]), [str(part) for part in command])


def venv_works() -> bool:
    """False if .venv is missing, half made, from another computer, or its Python has been removed."""
    check = f"import sys, importlib.util as u; assert sys.version_info >= {OLDEST_PYTHON}"
    if not any(VENV.glob("installed-*")):
        check += " and u.find_spec('pip')"
    try:
        return subprocess.run([str(PYTHON), "-c", check], capture_output=True).returncode == 0
    except OSError:
        return False


def install(extras: str, *more: str, place: str = "") -> None:
    """Install once for each state of pyproject.toml, and for each `place`."""
    stamp = VENV / f"installed-{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(place)).hexdigest()
    works = venv_works()
    if works and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up. This takes a minute, the first time only.", file=sys.stderr, flush=True)
    if not works and status_of(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(NO_VENV.format(VENV))
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if status_of(*pip, "-e", f".[{extras}]", *more):
        sys.exit(NOT_INSTALLED)
    stamp.write_text(wanted)


def install_chromium() -> None:
    if os.environ.get("FLAGPLOT_CHROMIUM") or any(map(shutil.which, ("chromium-headless-shell", "chromium"))):
        return
    if shutil.which("apt-get") and os.geteuid() == 0 and "ID=debian" in Path("/etc/os-release").read_text():
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium-headless-shell", "fonts-liberation")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def lint() -> None:
    # As modules, since the commands in .venv name the folder in which they were installed.
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(PYTHON, "-c", "from importlinter.cli import lint_imports_command as lint; lint()")
    npm = shutil.which("npm") or sys.exit("The browser scripts' linter needs Node.js and npm.")
    run(npm, "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock")
    run(npm, "run", "--silent", "lint")


def test(options: list[str]) -> None:
    install_chromium()
    # The tests start many processes, which would otherwise each compile the source afresh.
    run(PYTHON, "-m", "compileall", "-q", "src")
    os.chdir(ROOT)
    hand_over(PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=loadscope", *options)


def flagplot(arguments: list[str]) -> None:
    install("notices")
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        (ROOT / "campaigns").mkdir(exist_ok=True)
        arguments = ["serve", str(ROOT / "campaigns"), *arguments]
    # The install names the folder that it was made in. This lets the folder be moved with no internet.
    paths = [str(ROOT / "src"), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    hand_over(PYTHON, "-m", "flagplot", *arguments)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(TOO_OLD.format(platform.python_version()))
    if arguments[:1] not in (["test"], ["lint"]):
        return flagplot(arguments)
    install("dev", "-e", "examples/blockade", place=str(ROOT))
    return lint() if arguments[0] == "lint" else test(arguments[1:])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
