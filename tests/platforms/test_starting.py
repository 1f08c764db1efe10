"""run.py, and the files that a host double-clicks on macOS and Linux. test_wine.py has Windows's."""

import ast
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv

import pytest

from tests.platforms.installs import ROOT, download, from_conda_forge

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses sh and process groups")
LAUNCHERS = ["Start on Mac.command", "Start on Linux.sh"]
# Stands for a study, which takes a while to write its report after Ctrl-C.
STAND_IN = """
import sys, time
try:
    print(__file__, *sys.argv[1:], flush=True)
    time.sleep(60 if "wait" in sys.argv else 0)
except KeyboardInterrupt:
    time.sleep(0.6)
    print("The report")
    sys.exit(130)
"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, input="\n", **options)


@pytest.fixture
def clone(tmp_path):
    """A clone that has been set up, with a stand-in for the package."""
    clone = tmp_path / "My games (é)"
    (clone / "src" / "flagplot").mkdir(parents=True)
    (clone / "src" / "flagplot" / "__init__.py").touch()
    (clone / "src" / "flagplot" / "__main__.py").write_text(STAND_IN)
    for name in ("run.py", "pyproject.toml", *LAUNCHERS):
        shutil.copy(ROOT / name, clone)
    venv.create(clone / ".venv", symlinks=True)
    [packages] = clone.glob(".venv/lib/*/site-packages")
    (packages / "flagplot.pth").write_text(str(clone / "src"), encoding="utf-8")
    stamp = hashlib.sha256((clone / "pyproject.toml").read_bytes()).hexdigest()
    (clone / ".venv" / "installed-notices").write_text(stamp)
    return clone


@pytest.mark.parametrize("way", ["becomes the command", "waits, as on Windows"])
def test_ctrl_c_gives_the_command_time_to_report(clone, way):
    waiting = "import run, sys; sys.exit(run.status_of(run.PYTHON, '-m', 'flagplot', 'wait'))"
    arguments = ["run.py", "wait"] if way == "becomes the command" else ["-c", waiting]
    options = {"cwd": clone, "stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    # As in a terminal. A suite that is run in the background inherits a Ctrl-C that is ignored.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([sys.executable, *arguments], **options) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("The report\n", 130)


@pytest.mark.parametrize("change", [shutil.move, lambda *paths: shutil.copytree(*paths, symlinks=True)])
def test_a_moved_or_copied_clone_runs_its_own_code_and_installs_nothing(clone, tmp_path, change):
    change(clone, tmp_path / "moved")
    ran = run(sys.executable, tmp_path / "moved" / "run.py", "scenarios")
    assert (ran.stdout, ran.stderr) == (f"{tmp_path}/moved/src/flagplot/__main__.py scenarios\n", "")


def test_a_venv_whose_python_has_gone_is_not_trusted(clone):
    check = (sys.executable, "-c", "import run; print(run.venv_works())")
    assert run(*check, cwd=clone).stdout == "True\n"
    (clone / ".venv" / "bin" / "python").unlink()
    assert run(*check, cwd=clone).stdout == "False\n"


def test_run_py_is_written_so_that_an_old_python_reaches_its_message():
    source = (ROOT / "run.py").read_text(encoding="utf-8")
    assert (
        ast.unparse(ast.parse(source, feature_version=(3, 7)).body[1]) == "from __future__ import annotations"
    )


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_a_launcher_starts_the_referee_from_any_folder(clone, launcher):
    ran = run(clone / launcher, cwd="/", env=os.environ | {"PATH": str(clone / ".venv" / "bin")})
    assert ran.stdout.endswith(f"__main__.py serve {clone}/campaigns\n")


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_a_launcher_says_plainly_that_python_is_missing(clone, tmp_path, launcher):
    ran = run(clone / launcher, env={"PATH": str(tmp_path), "FLAGPLOT_PYTHON_FOLDERS": str(tmp_path)})
    assert (ran.returncode, ran.stderr) == (1, "")
    assert "needs Python 3.11 or later" in ran.stdout
    assert "https://www.python.org/downloads/" in ran.stdout


@pytest.mark.long
def test_python_3_9_is_told_that_it_is_too_old(clone, tmp_path):
    old = from_conda_forge(tmp_path / "old", "python=3.9") / "bin"
    ran = run(old / "python3", clone / "run.py")
    assert ran.stderr.startswith("Flagplot needs Python 3.11 or later, and this is Python 3.9.")
    ran = run(clone / LAUNCHERS[0], env={"PATH": str(old), "FLAGPLOT_PYTHON_FOLDERS": str(old)})
    assert "needs Python 3.11 or later" in ran.stdout


@pytest.mark.long
def test_a_download_sets_itself_up_and_can_then_be_moved_with_no_internet(tmp_path):
    first = download(tmp_path / "Downloads" / "flagplot")
    # As if it had come from a Windows computer.
    (first / ".venv" / "Scripts").mkdir(parents=True)
    offline = os.environ | {"PIP_NO_INDEX": "1"}
    assert "It needs the internet" in run(first / LAUNCHERS[0], "--version", env=offline).stderr
    assert run(first / LAUNCHERS[0], "--version").stdout.startswith("Flagplot ")
    moved = first.rename(tmp_path / "My games")
    ran = run(moved / LAUNCHERS[0], "scenarios", env=offline)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "close-action" in ran.stdout
